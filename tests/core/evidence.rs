//! In one file, a name proposes a role and the values must bear it out. Most intended models have an AUC of 0.75.

use proptest::prelude::*;

use super::given::*;
use crate::input::infer::choices::Choices;

#[track_caller]
fn assert_read(text: &str, wanted: &str) {
    assert_outcome(&[("f.csv", text)], &[], wanted);
}

#[track_caller]
fn assert_with(text: &str, options: &[(&str, &str)], wanted: &str) {
    assert_outcome(&[("f.csv", text)], options, wanted);
}

#[check]
fn the_label_is_borne_out_by_its_values() {
    assert_read("status,sick,s/ok,1,.9/ok,0,.7/ok,1,.6/ok,0,.1", "1: s 0.750");
    assert_read("label,gold,s/1,1,.9/1,0,.7/1,1,.6/0,0,.1", "1: s 0.750");
    assert_read("y,y_true,s/0,1,.9/1,0,.7/1,1,.6/0,0,.1", "1: s 0.750");
    assert_read("code,word,s/2,sick,.9/1,healthy,.7/2,sick,.6/1,healthy,.1", "sick: s 0.750");
    assert_read("ill,well,s/1,0,.9/0,1,.7/1,0,.6/0,1,.1", "refused: could be any of");
    assert_read(
        "churn,vip,p_churn/1,0,.9/0,0,.7/1,1,.6/0,1,.1",
        "1: vip 0.500, *p_churn 0.750; hard_predictions",
    );
    assert_read("sex,crp/F,9/M,7/F,6/M,1", "refused: does not look like an outcome");
}

#[check]
fn a_stray_outcome_does_not_make_sex_the_label() {
    for (sex, [sick, well]) in [("sex", ["malignant", "benign"]), ("smoker", ["AD", "CN"])] {
        let text = lines(&format!("{sex},biopsy,s"), 21, |row| {
            let outcome = if row == 20 { "unclear" } else { [sick, well][row % 2] };
            format!("{},{outcome},{}", row / 2 % 2, [0.9, 0.7, 0.6, 0.1][row % 4])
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
        let left_out = dataset.left_out.iter().filter(|it| it.file == "scores.csv").map(|it| it.rows);
        assert_eq!(dataset.models[0].sample().cases().count() + left_out.sum::<usize>(), scores.len());
    });
}
