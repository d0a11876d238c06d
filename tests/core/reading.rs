//! These tests turn tables into models. In most files the intended model has an AUC of 0.75.

use super::given::*;
use crate::input::cell::DecimalMark;
use crate::input::choices::{Choices, Role};
use crate::input::error::InputError;
use crate::model::evaluation::{Evaluation, Summary};

fn summary(files: &[(&str, &str)], choices: &Choices) -> Summary {
    Evaluation::new(&read(files, choices).unwrap_or_else(|error| panic!("{files:?}: {error:?}"))).summary
}

/// Returns a text such as "yes: a 0.750, b 0.250; a_warning".
fn outline(files: &[(&str, &str)], choices: &Choices) -> String {
    let summary = summary(files, choices);
    let models: Vec<String> =
        summary.models.iter().map(|model| format!("{} {}", model.name, model.auc.text)).collect();
    let warnings: String = summary
        .warnings
        .iter()
        .map(|warning| format!("; {}", serde_json::json!(warning.code).as_str().unwrap()))
        .collect();
    format!("{}: {}{warnings}", summary.positive, models.join(", "))
}

/// A `/` in the text stands for a line break.
#[track_caller]
fn assert_read(text: &str, wanted: &str) {
    assert_eq!(outline(&[("f.csv", &text.replace('/', "\n"))], &Choices::default()), wanted, "{text}");
}

fn refusal(files: &[(&str, &str)], choices: &Choices) -> InputError {
    read(files, choices).err().unwrap_or_else(|| panic!("{files:?} was read"))
}

fn refusal_of(text: &str) -> InputError {
    refusal(&[("f.csv", &text.replace('/', "\n"))], &Choices::default())
}

#[check]
fn bookkeeping_columns_are_not_models() {
    assert_read(",patient_id,fold,y,s/0,17,1,1,.9/1,12,1,0,.7/2,19,2,1,.6/3,11,2,0,.1", "1: s 0.750");
    assert_read(
        "Obs,PassengerId,died,s/1,17,1,.9/2,12,0,.7/3,19,1,.6/4,11,0,.1",
        "1: s 0.750; label_guessed",
    );
    assert_read("label,label.1,pred,s/1,1,1,.9/0,0,1,.7/1,1,1,.6/0,0,0,.1", "1: s 0.750");
    assert_read(
        "y,s,timestamp,seed/1,.9,1700000004,7/0,.7,1700000003,7/1,.6,1700000002,7/0,.1,1700000009,7",
        "1: s 0.750",
    );
}

#[check]
fn the_positive_class_follows_convention_and_never_the_auc() {
    assert_read("y,s/Yes,.9/ no ,.7/YES,.6/No,.1", "Yes: s 0.750");
    assert_read("y,s/+1,.9/-1.0,.7/1,.6/-1,.1", "1: s 0.750");
    assert_read("y,s/M,.9/B,.7/M,.6/B,.1", "M: s 0.750");
    assert_read("y,s/AD,.9/control,.7/AD,.6/control,.1", "AD: s 0.750; positive_guessed");
    assert_read("y,s/VRAI,.9/FAUX,.7/VRAI,.6/FAUX,.1", "VRAI: s 0.750");
    assert_read("y,s/0,.9/1,.7/0,.6/1,.1", "1: s 0.250; below_chance");
    assert_read("y,s/1,.9/2,.7/1,.6/2,.1", "2: s 0.250; positive_guessed; below_chance");
    assert_read("y,s/F,.9/M,.7/M,.6/M,.1", "F: s 1.000; positive_guessed");
    assert_read("y,s/0,.9/0,.7", "1: s undefined: there are no positive rows; one_class");
}

#[check]
fn columns_named_after_the_classes_are_one_model() {
    assert_read("y,p0,p1/1,.1,.9/0,.3,.7/1,.4,.6/0,.9,.1", "1: p1 0.750");
    assert_read("y,p1,p0/yes,.9,.1/no,.7,.3/yes,.6,.4/no,.1,.9", "yes: p1 0.750");
    assert_read("y,p0,p1/1,.1,.9/-1,.3,.7/1,.4,.6/-1,.9,.1", "1: p1 0.750");
    assert_read("y,prob_pos,prob_neg/1,.9,.1/0,.7,.3/1,.6,.4/0,.1,.9", "1: prob_pos 0.750");
    assert_read(
        "y,a_0,a_1,b_0,b_1/1,.1,.9,0,1/0,.3,.7,.8,.2/1,.4,.6,0,1/0,.9,.1,1,0",
        "1: a_1 0.750, b_1 1.000",
    );
    assert_read("y,model_0,model_1/1,.9,.9/0,.7,.3/1,.6,.8/0,.1,.2", "1: model_0 0.750, model_1 1.000");
    assert_read(
        "y,p[0],p[1]/case,.9,.1/control,.7,.3/case,.6,.4/control,.1,.9",
        "case: p[0] 0.750; class_order_guessed",
    );
    assert_read("y,logit_0,logit_1/1,0.5,9/0,2.5,7/1,1.5,6/0,4.5,1", "1: logit_1 0.875; logits_subtracted");
    assert_read(
        "label;features;rawPrediction;probability/1;[5,1];[-2,2];[.1,.9]/0;[2,2];[-1,1];[.3,.7]/1;[3,4];[0,0];[.4,.6]/0;[1,7];[2,-2];[.9,.1]",
        "1: probability[1] 0.750",
    );
}

#[check]
fn predictions_and_confidences_become_scores() {
    assert_read("actual,predicted/yes,yes/no,yes/yes,yes/no,no", "yes: predicted 0.750; hard_predictions");
    assert_read(
        "actual,predicted,prediction/1:yes,1:yes,.9/2:no,1:yes,.7/1:yes,1:yes,.6/2:no,2:no,.9",
        "yes: prediction 0.750; confidence_converted",
    );
    assert_read("y,pred,confidence/1,1,.9/0,1,.7/1,1,.6/0,0,.8", "1: confidence 0.750; confidence_converted");
    assert_read("y,pred,score/1,1,.9/0,1,.7/1,0,.6/0,0,.55", "1: score 0.750");
}

#[check]
fn stacked_models_are_spread_out() {
    assert_read(
        "model,y,s/a,1,.9/b,1,.9/a,0,.7/b,0,.1/a,1,.6/a,0,.1/b,1,.8/b,0,.2",
        "1: a 0.750, b 1.000; models_stacked",
    );
    assert_read(
        "rowIndex,obs,yes,no,mtry/1,yes,.9,.1,2/2,no,.7,.3,2/1,yes,.2,.8,4/2,no,.2,.8,4",
        "yes: mtry 2 1.000, mtry 4 0.500; models_stacked",
    );
}

#[check]
fn missing_values_drop_rows_for_the_models_that_they_touch() {
    let summary = summary(
        &[("f.csv", "y,a,b,count\n1,.9,.9,1\nNA,.8,.8,1\n0,,.7,3\n1,.6,.6,0\n0,.1,.1,1\n")],
        &Choices::default(),
    );
    assert_eq!(summary.models.iter().map(|model| model.dropped).collect::<Vec<_>>(), [4.0, 1.0]);
    let left_out: Vec<String> = summary
        .left_out
        .iter()
        .map(|rows| format!("{} at {}", rows.reason, rows.places.join(", ")))
        .collect();
    assert_eq!(
        left_out,
        ["no label at line 3", "a count or weight of zero at line 5", "no score in \"a\" at line 4"]
    );
}

#[check]
fn a_bad_row_is_an_error_with_its_place_until_it_is_skipped() {
    for (text, place, word) in [
        ("y,s\n1,.9\n\n0,timeout\n0,.7\n1,.6\n0,.1", "f.csv, line 4, column \"s\"", "timeout"),
        ("y,s\n1,.9\n0,.7\n1,.6\n0,.1\n1", "f.csv, line 6, column \"s\"", "1 cell"),
        ("y,s\n1,.9\n0,.7,8\n0,.7\n1,.6\n0,.1", "f.csv, line 3, column 3", "3 cells"),
    ] {
        let error = refusal(&[("f.csv", text)], &Choices::default());
        assert_eq!((error.place.as_str(), answers(&error)), (place, vec!["Leave out such rows"]));
        assert!(error.message.contains(word), "{error:?}");
        assert_eq!(
            outline(&[("f.csv", text)], &Choices { skip_bad_rows: true, ..Choices::default() }),
            "1: s 0.750; rows_skipped"
        );
    }
    assert_eq!(refusal_of("y,s,weight/1,.9,1/0,.7,-1").place, "f.csv, line 3, column \"weight\"");
}

#[check]
fn what_can_be_read_in_two_ways_is_asked() {
    let text = "smoker,sick,s\n1,1,.9\n1,0,.7\n0,1,.6\n0,0,.1";
    assert_eq!(answers(&refusal_of(text)), ["smoker is the label", "sick is the label"]);
    assert_eq!(
        outline(&[("f.csv", text)], &with_role("sick", Role::Label)),
        "1: smoker 0.500, s 0.750; hard_predictions"
    );
    assert_eq!(
        answers(&refusal_of("status,outcome,s/1,1,.9/1,0,.7/0,1,.6")),
        ["status is the label", "outcome is the label"]
    );
    assert_eq!(answers(&refusal_of("outcome,sex,s/1.5,1,.9/2.5,0,.7/0.5,1,.6")), ["sex is the label"]);
    assert!(refusal_of("labels 1 -1/1 .9 .1/-1 .2 .8").question.unwrap().lacks_file);
    assert!(
        refusal_of("y,s/1,.9/0,.7/1,.6/0,.1/7,.5")
            .message
            .contains("\"7\", is in 1 row, first at f.csv, line 6")
    );

    let thousands = [("f.tsv", "y\ts\n1\t1,900\n0\t700\n1\t1,600\n0\t100")];
    assert_eq!(answers(&refusal(&thousands, &Choices::default())), ["The comma", "The point"]);
    assert_eq!(
        outline(&thousands, &Choices { decimal: Some(DecimalMark::Point), ..Choices::default() }),
        "1: s 1.000"
    );
    assert_read("y;a;b/1;0,9;1.900/0;0,7;700/1;0,6;1.600/0;0,1;100", "1: a 0.750, b 1.000");
}

#[check]
fn chosen_models_come_in_the_order_given() {
    let files = [("f.csv", "y,a,b,junk\n1,.9,.9,1\n0,.7,.3,oops\n1,.6,.8,2\n0,.1,.2,3")];
    let choices =
        Choices { only: vec!["b".into(), "a".into()], lower: vec!["a".into()], ..Choices::default() };
    assert_eq!(outline(&files, &choices), "1: b 1.000, a 0.250; below_chance");
    assert!(refusal(&files, &with_role("z", Role::Count)).advice.contains("\"junk\""));
}

const TRUTH: (&str, &str) = ("truth.csv", "id,target\n01,1\n1,0\n3,1\n4,0\n5,0");

#[check]
fn files_are_joined_by_id_as_text() {
    let scores = ("run.csv", "id,target\n4,.1\n3,.6\n1,.7\n01,.9\n9,.5");
    assert_eq!(outline(&[scores, TRUTH], &Choices::default()), "1: target 0.750; rows_dropped; rows_dropped");
    assert_eq!(summary(&[TRUTH, scores], &with_role("target", Role::Label)).models[0].dropped, 2.0);
    assert_eq!(
        refusal(&[TRUTH, ("run.csv", "id,s\n4,.1\n3,.6\n4,.7")], &Choices::default()).place,
        "run.csv, line 4, column \"id\""
    );
    let without_ids = refusal(&[TRUTH, ("run.csv", "s\n.1\n.2\n.3\n.4\n.5")], &Choices::default());
    assert_eq!(answers(&without_ids), ["The rows are in the same order"]);
    let hard = [TRUTH, ("run.csv", "id,target\n01,1\n1,1\n3,1\n4,0\n5,0")];
    assert_eq!(answers(&refusal(&hard, &Choices::default())), ["target in truth.csv", "target in run.csv"]);
    assert_eq!(
        outline(&hard, &with_role("truth.csv:target", Role::Label)),
        "1: target 0.833; hard_predictions"
    );
}

#[check]
fn several_files_make_models_parts_or_classes() {
    let plain = Choices::default();
    let (first, second) = ("y,s\n1,.9\n0,.7", "y,s\n1,.6\n0,.1");
    assert_eq!(
        outline(&[("a.csv", first), ("b.csv", "y,s\nyes,.1\nno,.6")], &plain),
        "1: a 1.000, b 0.000; pairing_unknown; below_chance"
    );
    assert_eq!(
        outline(
            &[("part-0.csv", first), ("part-1.csv", ""), ("part-2.csv", second), ("_SUCCESS", "")],
            &plain
        ),
        "1: s 0.750; shards_joined"
    );
    assert_eq!(
        outline(&[("negatives.txt", "0,7\n0,1"), ("positives.txt", "0,9\n0,6")], &plain),
        "positives: score 0.750"
    );
    assert_eq!(
        outline(&[("y.txt", "1\n0\n1\n0"), ("s.txt", ".9\n.7\n.6\n.1")], &plain),
        "1: column 1 0.750; matched_by_position"
    );
    assert_eq!(
        refusal(&[("part-0.csv", first), ("part-1.csv", "y,s\n1,.6\n0,oops")], &plain).place,
        "part-1.csv, line 3, column \"s\""
    );
}

#[check]
fn exports_of_pycaret_and_mlr3() {
    assert_read(
        "label,prediction_label,prediction_score/1,1,.9/0,1,.7/1,1,.6/0,0,.65",
        "1: prediction_score 0.750; confidence_converted",
    );
    assert_read(
        "row_ids,truth,response,correct,prob.1,prob.0/7,1,1,1,.9,.1/2,0,1,0,.7,.3/9,1,1,1,.6,.4/4,0,0,1,.1,.9",
        "1: prob.1 0.750",
    );
    assert_read("response,predictor/1,.9/0,.7/1,.6/0,.1", "1: predictor 0.750; label_guessed");
}

#[check]
fn models_are_removed_and_reversed_by_name_and_a_wrong_name_is_refused() {
    let files = [("f.csv", "y,a,b\n1,.9,.1\n0,.7,.3\n1,.6,.4\n0,.1,.9")];
    let choices = |removed: &str, lower: &str| Choices {
        removed: vec![removed.into()],
        lower: vec![lower.into()],
        ..Choices::default()
    };
    assert_eq!(outline(&files, &choices("a", "b")), "1: b 0.750");
    for wrong in [choices("aa", "b"), choices("a", "bb")] {
        assert!(refusal(&files, &wrong).advice.contains("The models are"));
    }
}

#[check]
fn an_unmatched_id_loses_as_many_rows_as_its_count() {
    let files = [("t.csv", "id,label,count\na,1,2\nb,0,3\nc,0,50"), ("s.csv", "id,score\na,.9\nb,.2")];
    assert_eq!(summary(&files, &Choices::default()).models[0].dropped, 50.0);
}
