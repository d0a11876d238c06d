//! These files have columns named after the classes, or more than two classes. A `/` stands for a line break.

use super::given::*;
use crate::input::choices::Choices;
use crate::model::evaluation::{Evaluation, Summary};

fn summary(text: &str, choices: &Choices) -> Summary {
    let dataset = read(&[("f.csv", &text.replace('/', "\n"))], choices);
    Evaluation::new(&dataset.unwrap_or_else(|error| panic!("{text}: {error:?}"))).summary
}

/// Returns the only model's confusion matrix as a text such as "a 10, b 01".
fn matrix(text: &str, choices: &Choices) -> String {
    let [report] = &summary(text, choices).class_reports[..] else { panic!("{text} is not one model") };
    let rows = report.classes.iter().zip(&report.matrix).map(|(class, cells)| {
        format!("{} {}", class.name, String::from_iter(cells.iter().map(|cell| cell.count.text.as_str())))
    });
    Vec::from_iter(rows).join(", ")
}

#[check]
fn three_numbered_classes_in_any_spelling_and_on_any_scale() {
    for header in
        ["0,1,2", "score_0,score_1,score_2", "class_0_prob,class_1_prob,class_2_prob", "pred_0,pred_1,pred_2"]
    {
        for rows in [
            "0,.7,.2,.1/1,.1,.6,.3/2,.5,.2,.3",
            "0,2.5,0.5,-1.5/1,0.5,3.5,1.5/2,4.5,0.25,2.25",
            "0,1,0,0/1,0,1,0/2,1,0,0",
        ] {
            assert_eq!(matrix(&format!("label,{header}/{rows}"), &Choices::default()), "0 100, 1 010, 2 100");
        }
    }
    let three_models = "label,pred_0,pred_1,pred_2/0,0,1,0/1,1,2,2/2,2,0,1";
    assert_eq!(summary(three_models, &Choices::default()).class_reports.len(), 3);
}

#[check]
fn a_class_may_have_no_rows() {
    for (text, wanted) in [
        (
            "label,cat,dog,fox,age/cat,.7,.2,.1,30/dog,.1,.6,.3,41/cat,.3,.2,.5,52",
            "cat 101, dog 010, fox 000",
        ),
        ("y_true,y_pred/0,0/1,1/2,3/2,2/1,2", "0 1000, 1 0110, 2 0011, 3 0000"),
    ] {
        assert_eq!(matrix(text, &Choices::default()), wanted);
    }
}

#[check]
fn distances_predict_the_nearest_class() {
    let (text, lower) = (
        "label,cat,dog,fox/fox,5,4,1/cat,1,4,6/dog,3,2,7",
        Choices { lower: vec!["cat".into()], ..Choices::default() },
    );
    assert_eq!(matrix(text, &lower), "cat 100, dog 010, fox 001");
    assert_eq!(summary(text, &lower).class_reports[0].hand_till.value, Some(1.0));
}

#[check]
fn a_model_of_two_columns_keeps_its_key_when_the_positive_class_changes() {
    let text = "label,p0_rf,p1_rf,lr_0,lr_1/1,.1,.9,.3,.7/0,.8,.2,.6,.4/0,.7,.3,.2,.8";
    for (positive, names) in [("1", ["p1_rf", "lr_1"]), ("0", ["p0_rf", "lr_0"])] {
        let models = summary(text, &Choices::of_positive(positive)).models;
        let got = models.iter().map(|model| (&*model.name, &*model.key));
        assert!(got.eq(names.into_iter().zip(["f.csv:p*_rf", "f.csv:lr_*"])));
    }
}
