//! In one file, a name proposes a role and the values must bear it out. Most intended models have an AUC of 0.75.

use proptest::prelude::*;

use super::given::*;
use crate::input::choices::Choices;

#[track_caller]
fn assert_read(text: &str, wanted: &str) {
    assert_outcome(&[("f.csv", text)], &[], wanted);
}

#[track_caller]
fn assert_with(text: &str, options: &[(&str, &str)], wanted: &str) {
    assert_outcome(&[("f.csv", text)], options, wanted);
}

fn file(header: &str, cells: impl Fn(Case) -> String) -> String {
    lines(header, CASES, |row| cells(case(row)))
}

fn offered(text: &str) -> Vec<String> {
    let error = read(&[("f.csv", &text.replace('/', "\n"))], &Choices::default()).err().unwrap();
    answers(&error).into_iter().map(String::from).collect()
}

#[check]
fn a_word_for_truth_does_not_make_a_column_the_label() {
    let hits = file("label,s,pred,true_positive", |case| {
        format!(
            "{},{},{},{}",
            case.label,
            case.score,
            case.predicted,
            case.label * u8::from(case.score > 0.8)
        )
    });
    assert_read(&hits, "1: s 0.750");
    assert_read("label,actual_amount,s/1,30,.9/0,20,.7/1,40,.6/0,10,.1", "1: actual_amount 1.000, *s 0.750");
    let cut = file("true_mood,label,s", |case| format!("{},{},{}", case.label, case.predicted, case.score));
    assert_read(&cut, "1: s 0.750");
    assert_read("true_mood,label,s/1,0,.9/0,1,.7/1,1,.6/0,0,.1", "refused: could be any of");
    let pipeline = file("is_spam,label,score", |case| {
        format!("{},LABEL_{},{}", case.label, case.predicted, case.confidence)
    });
    assert_read(&pipeline, "refused: could be any of \"is_spam\", \"label\"");
    assert_with(&pipeline, &[("label", "is_spam")], "1: score 0.750; confidence_converted");
}

#[check]
fn a_refusal_of_many_classes_names_the_other_ways() {
    let text = "class,survived,s/1,1,.9/2,0,.7/3,1,.6/3,0,.1";
    assert!(offered(text).contains(&"survived is the label".into()));
    let misspelt = "y,p_cat,p_dog,p_fx/cat,.7,.2,.1/dog,.1,.6,.3/fox,.2,.3,.5";
    assert_read(misspelt, "refused: No column of scores is named after \"fox\"");
}

#[check]
fn a_confidence_is_known_by_its_values_and_its_place() {
    let with =
        |header: &str| file(header, |case| format!("{},{},{}", case.label, case.predicted, case.confidence));
    for (header, name) in [
        ("y,pred,max_softmax", "max_softmax"),
        ("gold,answer,confidence", "confidence"),
        ("label,output.label,output.score", "output.score"),
    ] {
        let wanted = format!("1: {name} 0.750; confidence_converted");
        assert_read(&with(header), &wanted);
        assert_with(&with(header), &[("score", name)], &wanted);
    }
    let low = with("y,pred,conf").replacen("0,1,0.7", "0,1,0.4", 1);
    assert_read(&low, "1: conf 0.792; confidence_converted");
    let unclear = with("y,answer,score");
    assert_read(&unclear, "refused: Is it the confidence in that class");
    assert_with(&unclear, &[("role", "confidence=score")], "1: score 0.750; confidence_converted");
    assert_with(
        &with("y,pred,conf"),
        &[("role", "score=conf")],
        "1: conf 0.500, pred 0.750; hard_predictions",
    );
    let rare = lines("y,pred,prob", 40, |row| match row {
        0 => "0,0,.2".into(),
        1 => "0,0,.62".into(),
        _ => format!("1,1,{}", [0.6, 0.9][row % 2]),
    });
    assert_read(&rare, "1: prob 0.750");
}

#[check]
fn each_confidence_goes_with_its_own_prediction() {
    let (paired, grouped) = (
        "1,1,.9,1,.6/0,1,.7,0,.7/1,1,.6,1,.9/0,0,.8,0,.8",
        "1,1,1,.9,.6/0,1,0,.7,.7/1,1,1,.6,.9/0,0,0,.8,.8",
    );
    for (header, rows, [a, b]) in [
        ("y,a_pred,a_conf,b_pred,b_conf", paired, ["a_conf", "b_conf"]),
        ("y,pred,conf,predicted,certainty", paired, ["conf", "certainty"]),
        ("y,pred_rf,pred_lr,conf_rf,conf_lr", grouped, ["conf_rf", "conf_lr"]),
    ] {
        let wanted = format!("1: {a} 0.750, {b} 1.000; confidence_converted; confidence_converted");
        assert_read(&format!("{header}/{rows}"), &wanted);
    }
    assert_read(&format!("y,pred,predicted,conf,certainty/{grouped}"), "refused: which predicted class");
}

#[check]
fn class_columns_may_count_from_one_or_lack_a_sum() {
    assert_read("y,score_1,score_2/1,.1,.9/0,.3,.7/1,.4,.6/0,.9,.1", "1: score_2 0.750; class_order_guessed");
    assert_read("y,logit1,logit2/1,9,9/0,7,3/1,6,8/0,1,2", "1: logit1 0.750, logit2 1.000");
    let three = "y,s1,s2,s3/0,.7,.2,.1/1,.1,.6,.3/2,.2,.3,.5/2,.5,.2,.3";
    assert_read(three, "classes: scores 0.750; class_order_guessed");
    for first in [0, 1] {
        let header = (0..11).fold("y".to_string(), |header, at| format!("{header},Class_{}", first + at));
        let spelled = lines(&header, 11, |row| {
            (0..11).fold(format!("Class_{}", first + row), |line, at| {
                format!("{line},{}", if at == row { 0.9 } else { 0.01 })
            })
        });
        assert_read(&spelled, "classes: scores 1.000");
    }
    let logits = "y,logit0,logit1,logit2/0,2.5,.2,.1/1,.1,1.5,.3/2,.2,-.3,.5/2,3.5,.2,.3";
    assert_read(logits, "classes: logit 0.750; logits_converted");
}

#[check]
fn exports_of_weka_orange_and_broom() {
    let weka = "inst#,actual,predicted,error,distribution,/1,1:yes,1:yes,,*0.9,0.1/2,2:no,1:yes,+,*0.7,0.3\
        /3,1:yes,1:yes,,*0.6,0.4/4,2:no,2:no,,0.1,*0.9";
    assert_read(weka, "yes: distribution_yes 0.750");
    assert_read(
        "sick\tforest/0 1\tcontinuous/class\tmeta/1\t.9/0\t.7/1\t.6/0\t.1",
        "1: forest 0.750; label_guessed",
    );
    assert_read("y,.fitted,.hat/1,.9,.2/0,.7,.1/1,.6,.3/0,.1,.1", "1: .fitted 0.750, .hat 1.000");
}

#[check]
fn cases_that_come_again_under_any_column_are_a_question() {
    let row = |row: usize| format!("{},{}", case(row).label, case(row).score);
    let methods = lines("method,y,s", 2 * CASES, |at| format!("{},{}", ["rf", "lr"][at / CASES], row(at)));
    assert_read(&methods, "refused: The same cases are repeated for each value of \"method\"");
    assert_with(&methods, &[("model", "method")], "1: rf 0.750, lr 0.750");
    assert_with(&methods, &[("ignore", "method")], "1: s 0.750");
    let readers =
        lines("reader,case,y,s", 2 * CASES, |at| format!("{},{},{}", at / CASES + 1, at % CASES, row(at)));
    assert_with(&readers, &[("model", "reader")], "1: reader 1 0.750, reader 2 0.750");
    let alternating = |at: usize| format!("{},{}", 1 - at % 2, [0.9, 0.7, 0.6, 0.1][at % 4]);
    let visits = lines("id,visit,y,s", 8, |at| format!("p{},v{},{}", at % 4, at / 4, alternating(at)));
    assert_read(&visits, "refused: repeated for each value of \"visit\"");
    assert_with(&visits, &[("role", "repeat=visit")], "1: s 0.750; few_clusters");
    assert_with(&visits, &[("ignore", "visit")], "1: s 0.750");
    let balanced = |header: &str| lines(header, 40, |at| format!("K{at},m{},{}", at / 20, alternating(at)));
    assert_read(&balanced("serial,site,y,s"), "1: s 0.750");
    assert_read(&balanced("serial,model,y,s"), "1: s 0.750; models_pooled");
    let coded = lines("uuid,model,y,s", 2 * CASES, |at| format!("u{at},m{},{}", at / CASES, row(at)));
    assert_read(&coded, "1: m0 0.750, m1 0.750; models_stacked");
}

#[check]
fn a_table_of_counts_is_known_by_its_shape() {
    let grid = "y,grade,patients/1,2,3/1,1,1/0,2,1/0,1,3";
    assert_read(grid, "refused: Is \"patients\" a count of cases");
    assert_with(grid, &[("count", "patients")], "1: grade 0.750");
    assert_read("y,s,Freq/1,.9,3/0,.7,1/1,.6,4/0,.1,2", "refused: Is \"Freq\" a count of cases");
    assert_read("rating,cases,controls,total/1,1,3,4/2,3,1,4", "cases: rating 0.750; count_guessed");
    assert_read("id,cases,controls/1,1,3/2,3,1/3,2,2", "refused: no label column");
    let two_by_two = "test,y,n/positive,yes,3/positive,no,1/negative,yes,1/negative,no,3";
    assert_read(two_by_two, "yes: test 0.750; count_guessed; hard_predictions");
    let thousands = "y;grade;count/1;2;1.500/1;1;500/0;2;500/0;1;1.500";
    assert_with(thousands, &[("decimal", "comma")], "1: grade 0.750; count_guessed");
    assert_read("y,s,count/1,.9,/0,.7,/1,.6,/0,.1,", "1: s 0.750; count_empty");
}

#[check]
fn a_refusal_names_the_column_that_could_be_the_score() {
    assert_eq!(offered("ward,y,count/a,1,9/b,0,7/c,1,6/b,0,1").last().unwrap(), "count is the score");
    for text in
        ["y,x/1,hoch/0,mittel/1,mittel/0,niedrig", "y,x,count/1,hoch,5/0,mittel,3/1,mittel,2/0,niedrig,9"]
    {
        assert_eq!(offered(text)[0], "x is the score", "{text}");
    }
    assert_eq!(offered("y,x/1,5/0,4a/1,4a/0,3"), ["3 < 4a < 5"]);
    assert_with("y,x/1,5/0,4a/1,4a/0,3", &[("order", "x=3,4a,5")], "1: x 0.875; words_ordered");
    assert_eq!(offered("y,x/1,5/0,timeout/1,timeout/0,3"), ["Leave out such rows"]);
}

#[check]
fn the_label_is_borne_out_by_its_values() {
    assert_read("status,sick,s/ok,1,.9/ok,0,.7/ok,1,.6/ok,0,.1", "1: s 0.750; label_guessed");
    assert_read("label,gold,s/1,1,.9/1,0,.7/1,1,.6/0,0,.1", "1: s 0.750");
    assert_read("y,y_true,s/0,1,.9/1,0,.7/1,1,.6/0,0,.1", "1: s 0.750");
    assert_read("code,word,s/2,sick,.9/1,healthy,.7/2,sick,.6/1,healthy,.1", "sick: s 0.750; label_guessed");
    assert_read("ill,well,s/1,0,.9/0,1,.7/1,0,.6/0,1,.1", "refused: could be any of");
    assert_read("churn,vip,p_churn/1,0,.9/0,0,.7/1,1,.6/0,1,.1", "1: p_churn 0.750");
    assert_read("sex,crp/F,9/M,7/F,6/M,1", "refused: does not look like an outcome");
}

#[check]
fn a_stray_outcome_does_not_make_sex_the_label() {
    for (sex, [sick, well]) in [("sex", ["malignant", "benign"]), ("smoker", ["AD", "CN"])] {
        let text = lines(&format!("{sex},biopsy,s"), 21, |row| {
            let outcome = if row == 20 { "unclear" } else { [sick, well][row % 2] };
            format!("{},{outcome},{}", row / 3 % 2, [0.9, 0.7, 0.6, 0.1][row % 4])
        });
        assert_read(
            &text,
            if sex == "sex" { "refused: The rarest, \"unclear\"" } else { "refused: \"smoker\", \"biopsy\"" },
        );
        let options = [("label", "biopsy"), ("missing", "Unclear"), ("positive", sick), ("score", "s")];
        assert_with(&text, &options, &format!("{sick}: s 0.750; rows_dropped"));
    }
}

#[check]
fn the_positive_class_is_known_by_the_words_that_differ() {
    for [positive, negative] in [
        ["HER2+", "HER2-"],
        ["ER positive", "ER negative"],
        ["LABEL_1", "LABEL_0"],
        ["target", "nontarget"],
        ["fake", "real"],
    ] {
        let text = format!("y,s/{positive},.9/{negative},.7/{positive},.6/{negative},.1");
        assert_read(&text, &format!("{positive}: s 0.750"));
    }
    assert_read("y,s,count/b,.9,1/a,.7,50/b,.6,1/a,.1,50", "b: s 0.750; count_guessed; positive_guessed");
}

#[check]
fn a_score_that_names_its_class_is_for_that_class() {
    let text = "y,prob_real/fake,.1/real,.3/fake,.4/real,.9";
    assert_read(text, "fake: prob_real 0.750; direction_from_name");
    assert_with(text, &[("positive", "real")], "real: prob_real 0.750");
    assert_with(text, &[("lower", "prob_real")], "fake: prob_real 0.750");
    assert_with(text, &[("higher", "prob_real")], "fake: prob_real 0.250; below_chance");
    assert_read("y,p0/1,.1/0,.3/1,.4/0,.9", "1: p0 0.750; direction_from_name");
    assert_read("y,.pred_ash/ash,.9/elm,.7/ash,.6/elm,.1", "ash: .pred_ash 0.750; positive_guessed");
    assert_read("y,score_0/1,.9/0,.7/1,.6/0,.1", "1: score_0 0.750");
    assert_read("y,prob_benign/1,.9/0,.7/1,.6/0,.1", "1: prob_benign 0.750");
    let labels = "a,b,a_score,b_score/1,1,.9,.2/0,1,.7,.4/1,0,.6,.3/0,0,.1,.5";
    assert_with(labels, &[("label", "a")], "1: a_score 0.750");
    assert_read(labels, "refused: could be any of \"a\", \"b\"");
}

#[check]
fn outputs_lead_and_features_follow() {
    assert_read("age,y,forest/50,1,.9/40,0,.7/60,1,.6/30,0,.1", "1: age 1.000, *forest 0.750");
    assert_read("age,y,crp/50,1,9/40,0,7/60,1,6/30,0,1", "1: age 1.000, *crp 0.750");
    assert_read("y,died,crp/1,1,9/0,0,7/1,1,6/0,0,1", "1: died 1.000, *crp 0.750; hard_predictions");
    assert_read("ratio,y,proba/.8,1,.9/.2,0,.7/.9,1,.6/.1,0,.1", "1: ratio 1.000, *proba 0.750");
    assert_read("fee,y,y_pred/50,1,1/60,0,1/70,1,1/55,0,0", "1: fee 0.500, *y_pred 0.750; hard_predictions");
    let chosen = "y,guess,score/1,yes,.9/0,yes,.7/1,yes,.6/0,no,.1";
    assert_with(chosen, &[("predicted", "guess")], "1: score 0.750, guess 0.750; hard_predictions");
}

#[check]
fn predicted_classes_are_known_by_their_values() {
    assert_read("y,svm,tree/0,0,2/1,1,1/2,2,0/2,1,2", "classes: svm 0.750, tree 0.500");
    assert_read(
        "y,gpt/cat,cat/dog,cat/cat,cat/dog,dog/dog,dog",
        "cat: gpt 0.833; positive_guessed; hard_predictions",
    );
    let cut = lines("y,s,alarm", 20, |row| {
        format!("{},{},{}", 1 - row % 2, [0.9, 0.7, 0.6, 0.1][row % 4], u8::from(row % 4 < 2))
    });
    assert_read(&cut, "1: s 0.750");
    assert_read("y,pred,certainty/1,1,90/0,1,70/1,1,60/0,0,80", "1: certainty 0.750; confidence_converted");
    assert_read(
        "true_label,label,score/1,LABEL_1,.9/0,LABEL_1,.7/1,LABEL_1,.6/0,LABEL_0,.8",
        "1: score 0.750; confidence_converted",
    );
    assert_read("y,pred,conf/a,a,.9/b,b,.4/c,c,.6/c,a,.5", "classes: pred 0.750; confidence_unused");
    assert_read(
        "actual,predicted/1:yes,1:yes/2:no,1:yes/1:yes,1:yes/2:no,2:no/1:?,2:no",
        "yes: predicted 0.750; rows_dropped; hard_predictions",
    );
}

#[check]
fn numbered_models_are_not_classes() {
    for (models, classes) in [(75, 2), (200, 2), (12, 3)] {
        let header = (0..models).fold("y".to_string(), |header, at| format!("{header},model_{at}"));
        let text = lines(&header, 6, |row| {
            (0..models)
                .fold((row % classes).to_string(), |line, at| format!("{line},0.{}", 45 + (at + row) % 10))
        });
        let choices = Choices { positive: Some("1".into()), ..Choices::default() };
        assert_eq!(read(&[("f.csv", &text.replace('/', "\n"))], &choices).unwrap().models.len(), models);
    }
}

#[check]
fn a_count_must_look_like_one() {
    assert_read("y,grade,Freq/1,2,3/1,1,1/0,2,1/0,1,3", "1: grade 0.750; count_guessed");
    assert_read("y,frequency,s/1,3,.9/0,1,.7/1,4,.6/0,2,.1", "1: frequency 1.000, *s 0.750");
    assert_read("y,count/1,9/0,7/1,6/0,1", "1: count 0.750");
    let measured = "id,y,count,crp/a,1,4,.9/b,0,3,.7/c,1,5,.6/d,0,2,.1";
    assert_read(measured, "refused: Is that a count of cases");
    assert_with(measured, &[("role", "score=count")], "1: count 1.000, crp 0.750");
    assert_with(measured, &[("ignore", "f.csv:count")], "1: crp 0.750");
}

#[check]
fn a_model_column_splits_the_rows_only_if_the_models_share_cases() {
    let row = |row: usize| format!("{},{}", 1 - row % 2, [0.9, 0.7, 0.6, 0.1][row % 4]);
    let many = lines("model,y,s", 1200, |at| format!("m{},{}", at / 4, row(at)));
    assert_eq!(read(&[("f.csv", &many.replace('/', "\n"))], &Choices::default()).unwrap().models.len(), 300);
    let products = lines("id,model,y,s", 24, |at| {
        format!("p{at},{},{}", ["Pixel", "iPhone"][usize::from(at > 8)], row(at))
    });
    assert_read(&products, "1: s 0.750; models_pooled");
    let trials = lines("model,test,y,s", 16, |at| format!("spk{},utt{},{}", at % 4, at / 4, row(at)));
    assert_read(&trials, "1: s 0.750; models_pooled");
    let unknown = lines("model,y,s", 24, |at| format!("{},{}", ["a", "b"][usize::from(at > 7)], row(at)));
    assert_read(&unknown, "refused: Does it name models to compare");
    assert_with(&unknown, &[("model", "f.csv:model")], "1: a 0.750, b 0.750");
    assert_with(&unknown, &[("ignore", "f.csv:model")], "1: s 0.750");
    let spelled =
        "model,y,s/Tree,1,.9/tree.,0,.7/ｔｒｅｅ,1,.6/tree,0,.1/net,1,.9/net,0,.2/net,1,.6/net,0,.1";
    assert_read(spelled, "1: Tree 0.750, net 1.000; models_stacked");
    assert_read("y,model/1,90/0,70/1,60/0,10/1,90/0,70/1,60/0,10", "1: model 0.750");
}

#[check]
fn ordered_words_are_scores() {
    assert_read("y,risk/1,Very high/0,High risk/1,moderate/0,low", "1: risk 0.750; words_ordered");
    assert_with(
        "y,g/1,grade 10/0,grade 3/1,grade 2/0,grade 1",
        &[("score", "g")],
        "1: g 0.750; words_ordered",
    );
    let colours = "y,triage/1,red/0,orange/1,yellow/0,green";
    assert_with(colours, &[("score", "triage")], "refused: The order of the words");
    assert_with(colours, &[("order", "triage=Green,yellow,orange,red")], "1: triage 0.750; words_ordered");
    assert_with(colours, &[("order", "triage=green,yellow,red")], "refused: The order of the words");
}

#[check]
fn totals_at_the_foot_are_left_out() {
    let rows = lines("who,y,s", 8, |row| format!("p{row},{},{}", 1 - row % 2, [0.9, 0.7, 0.6, 0.1][row % 4]));
    for foot in ["Total,4,4.6", "Grand total,0,0", ",4,4.6", "Mean,0.5,0.575/SD,0.53,0.32", "合計,4,4.6"] {
        assert_read(&format!("{rows}/{foot}"), "1: s 0.750; totals_dropped");
    }
    assert_read(&format!("{rows}/Total cases,4,4.6"), "1: s 0.750; totals_dropped");
    assert_read(&format!("{rows}/Total hip,1,0.95"), "1: s 0.800");
    assert_read(&format!("{rows}/Max,1,0.95"), "1: s 0.800");
    assert_read("y,s/1,０．９/0,.7/1,.6/0,－１", "1: s 0.750");
}

#[check]
fn a_thousand_classes_open() {
    let text = lines("label,pred", 3000, |row| {
        format!("{},{}", row % 1000, if row < 2250 { row % 1000 } else { (row + 1) % 1000 })
    });
    assert_read(&text, "classes: pred 0.750");
    assert_read(&lines("label,pred", 3003, |row| format!("{0},{0}", row % 1001)), "refused: 1,000");
}

#[check]
fn every_row_is_used_or_counted_as_left_out() {
    let pick = |cells: &'static [&'static str]| prop::sample::select(cells);
    let row = (
        pick(&["0", "1", "0", "1", "", "NA"]),
        pick(&[".1", ".5", ".9", ".3", "", "oops"]),
        pick(&["1", "2", "1", "0", "", "x"]),
        0..10u8,
    );
    for_all(300, (prop::collection::vec(row, 0..30), any::<bool>()), |(rows, is_joined)| {
        let mut scores = Vec::from_iter((0..40).map(|at| format!("r{at},{},0.{at},1", at % 2)));
        let mut truth = Vec::from_iter((0..40).map(|at| format!("r{at},{}", at % 2)));
        for (at, (label, score, weight, fate)) in rows.iter().enumerate() {
            scores.push(format!("x{at},{label},{score},{weight}{}", if *fate == 0 { ",extra" } else { "" }));
            truth.extend((*fate != 1).then(|| format!("x{at},{label}")));
        }
        let header = if is_joined { "id,correct,score,weight" } else { "id,label,score,weight" };
        let texts = [format!("{header}\n{}", scores.join("\n")), format!("id,label\n{}", truth.join("\n"))];
        let files = [("scores.csv", texts[0].as_str()), ("truth.csv", texts[1].as_str())];
        let choices = Choices { skip_bad_rows: true, ..Choices::default() };
        let dataset = read(&files[..1 + usize::from(is_joined)], &choices).unwrap();
        let left_out = dataset.left_out.iter().filter(|left| left.file == "scores.csv").map(|left| left.rows);
        assert_eq!(dataset.models[0].sample().cases().count() + left_out.sum::<usize>(), scores.len());
    });
}
