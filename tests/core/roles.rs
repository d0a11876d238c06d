//! Each column gets its role without a question, so that the rows give the same result in any form.

use super::forms::*;
use super::given::*;
use crate::input::choices::{Choices, Role};
use crate::input::infer::{self, Checks};
use crate::input::reason::Reason;
use crate::stats::logistic::expit;

#[check]
fn the_files_own_predictions_fix_the_starting_threshold() {
    for cut in [0.3, 0.5, 0.7] {
        let predicted = |row: Row| u8::from(row.p >= cut);
        let scored = file("y,pred,p", |row| format!("{},{},{}", row.label, predicted(row), row.p));
        let confident = file("y,pred,score", |row| {
            format!("{},{},{:.4}", row.label, predicted(row), if row.p >= cut { row.p } else { 1.0 - row.p })
        });
        for text in [scored, confident] {
            assert_same(&model(&text, &[]), &plain(&cut.to_string()));
            assert!(open(&text).report(&[]).unwrap().text.contains("Threshold: it reproduces \"pred\"."));
        }
    }
}

#[check]
fn probabilities_that_sum_to_one_are_one_model_under_any_names() {
    let wanted = model(&trees("y,p_pine,p_oak,p_ash", false, false), &[]);
    let initials = trees("y,elo_pinus,elo_quercus,elo_fraxinus", false, false)
        .replace("pine", "P")
        .replace("oak", "Q")
        .replace("ash", "F");
    assert_eq!(model(&initials, &[])["classes"]["accuracy"], wanted["classes"]["accuracy"]);
    let words = file("y,pred,prob_fake,prob_real", |row| {
        format!("{},{},{},{:.4}", row.label, u8::from(row.p >= 0.5), row.p, 1.0 - row.p)
    });
    assert_same(&model(&words, &[]), &plain("0.5"));
}

#[check]
fn records_of_class_and_score_go_by_their_class_and_not_their_place() {
    let text = file("", |row| {
        let mut records = [("1", row.p), ("0", 1.0 - row.p)];
        records.sort_by(|a, b| b.1.total_cmp(&a.1));
        let records = records.map(|(label, score)| serde_json::json!({ "label": label, "score": score }));
        serde_json::json!({ "gold": row.label, "output": records }).to_string()
    });
    assert_same(&model(&text, &[]), &plain("0.5"));
}

#[check]
fn files_of_one_fold_or_one_class_are_one_table() {
    assert_outcome(
        &[("oof_fold0.csv", "y,s/1,.9/0,.7"), ("oof_fold1.csv", "y,s/1,.6/0,.1")],
        &[],
        "1: s 0.750; shards_joined",
    );
    assert_outcome(&[("a.csv", "label,s/1,.9/1,.6"), ("b.csv", "label,s/0,.7/0,.1")], &[], "1: s 0.750");
    let trials = [("f.csv", "probe_id,reference_id,score/a,a,.9/a,b,.7/b,b,.6/b,a,.1")];
    assert_outcome(&trials, &[], "refused: probe_id==reference_id");
}

#[check]
fn one_hot_labels_are_one_column() {
    let text = "y_true;p/[1,0,0];[.7,.2,.1]/[0,1,0];[.1,.6,.3]/[0,0,1];[.2,.3,.5]/[0,0,1];[.5,.2,.3]";
    assert_outcome(&[("f.csv", text)], &[], "classes: scores 0.750");
}

#[check]
fn sorted_labels_are_paired_only_if_the_scores_correlate() {
    let sorted = |score: fn(Row) -> f64| {
        file("y,s", |row| format!("{},{}", row.at * 2 / ROWS, score(row) + (row.at * 2 / ROWS) as f64))
    };
    let is_paired = |a: fn(Row) -> f64, b: fn(Row) -> f64| {
        run(&[("a.csv", &sorted(a)), ("b.csv", &sorted(b))], &[]).unwrap()["comparisons"][0]["paired"] == true
    };
    assert!(is_paired(|row| row.logit, |row| row.logit + row.noise));
    assert!(!is_paired(|row| row.logit, |row| row.noise));
    assert!(!is_paired(|row| row.at as f64, |row| 2.0 * row.at as f64));
}

#[check]
fn a_label_may_be_a_condition() {
    let rated = file("rating,p", |row| format!("{},{}", 1 + 3 * usize::from(row.label) + row.at % 2, row.p));
    assert_same(&model(&rated, &[("label", "rating>=4")]), &plain("0.5"));
    let quiz = file("gold,answer,confidence", |row| {
        format!(
            "{},{},{}",
            ["a", "b", "c"][row.at % 3],
            ["A", "B", "C"][(row.at + 1 - usize::from(row.label)) % 3],
            row.p
        )
    });
    assert_same(&model(&quiz, &[("label", "answer==gold")]), &plain("0.5"));
    assert!(
        run(&[("f.csv", &quiz)], &[("label", "answer==glod")])
            .unwrap_err()
            .contains("neither a column nor a value")
    );
    assert!(run(&[("f.csv", &rated)], &[("label", "rate>=4")]).unwrap_err().contains("no column \"rate\""));
}

#[check]
fn two_lists_are_two_classes() {
    let (high, low) = (".9/.6/.8", ".7/.1");
    assert_outcome(&[("non_members.txt", low), ("members.txt", high)], &[], "members: score 0.833");
    assert_outcome(&[("run_id.txt", low), ("run_ood.txt", high)], &[], "refused: which is positive?");
    assert_outcome(&[("run_id.txt", low), ("run_ood.txt", high)], &[("positive", "ood")], "ood: score 0.833");
    assert_outcome(&[("f.csv", "model,genuine,impostor/m,.9,.7/m,.6,.1/m,.8,")], &[], "genuine: score 0.833");
    assert_outcome(
        &[("f.csv", "human,judge/.9,.9/.1,.7/.8,.6/.2,.1")],
        &[("label", "human>=0.5")],
        "true: judge 0.750",
    );
}

#[check]
fn tables_of_other_shapes_become_rows_of_cases() {
    assert_outcome(
        &[("f.csv", "risk,n,events/.8,4,3/.2,4,1/.5,2,2")],
        &[],
        "events: risk 0.750; count_guessed",
    );
    assert_outcome(
        &[("f.csv", "band,goods,bads/1,3,1/2,1,3/3,0,0")],
        &[("positive", "bads")],
        "bads: band 0.750; count_guessed",
    );
    let long = "id,true_label,class,p/a,x,x,.7/a,x,y,.2/a,x,z,.1/b,y,z,.3/b,y,y,.6/b,y,x,.1/c,z,x,.5/c,z,y,.2/c,z,z,.3";
    assert_outcome(&[("f.csv", long)], &[], "classes: scores 0.667; macro_incomplete");
    let four =
        [("a_genuine", ".9/.6"), ("b_genuine", ".9/.8"), ("b_impostor", ".3/.1/.2"), ("a_impostor", ".7/.1")];
    assert_outcome(&four, &[], "genuine: a score 0.750, b score 1.000");
}

#[check]
fn the_scores_of_other_labels_are_no_models_in_another_file_either() {
    let files = [
        ("t.csv", "id,mel,bcc/a,0,1/b,1,0/c,1,1/d,0,0"),
        ("s.csv", "id,mel,bcc/a,.2,.9/b,.8,.7/c,.7,.6/d,.3,.1"),
    ];
    assert_outcome(&files, &[("label", "t.csv:bcc")], "1: bcc 0.750");
}

#[check]
fn a_confidence_is_a_plain_score_where_the_label_is_correctness() {
    let text = file("label,pred,confidence,correct", |row| {
        format!(
            "{},{},{},{}",
            row.at % 2,
            (row.at + 1 - usize::from(row.label)) % 2,
            0.5 + row.p / 2.0,
            row.label
        )
    });
    assert_eq!(model(&text, &[("label", "correct")])["auc"], plain("0.5")["auc"]);
    let of_truth = file("y,prob_true_class", |row| {
        format!("{},{:.4}", row.label, if row.label == 1 { row.p } else { 1.0 - row.p })
    });
    assert_same(&model(&of_truth, &[]), &plain("0.5"));
}

#[check]
fn a_key_may_be_several_columns() {
    let truth = ("t.csv", "question_id,system,label/7,a,1/7,b,0/8,a,1/8,b,0");
    assert_outcome(
        &[truth, ("s.csv", "system,question_id,s/b,8,.1/a,8,.6/b,7,.7/a,7,.9")],
        &[],
        "1: s 0.750",
    );
}

#[check]
fn a_risk_in_percent_is_divided_and_a_marker_is_not() {
    let with = |header: &str| model(&file(header, |row| format!("{},{:.2}", row.label, 100.0 * row.p)), &[]);
    assert_same(&with("y,Risk (%)"), &plain("0.5"));
    assert!(with("y,HbA1c (%)")["point"]["threshold"].as_f64().unwrap() > 1.0);
}

#[check]
fn none_is_a_word_only_among_words() {
    assert_outcome(&[("f.csv", "y,s/toxic,.9/none,.7/toxic,.6/None,.1")], &[], "toxic: s 0.750");
    assert_outcome(
        &[("f.csv", "y,s/True,.9/False,.7/True,.6/False,.1/None,.5")],
        &[],
        "True: s 0.750; rows_dropped",
    );
    assert_outcome(&[("f.csv", "y,s/NA,.9/EU,.7/NA,.6/EU,.1")], &[("positive", "NA")], "NA: s 0.750");
}

#[check]
fn every_role_has_its_reason() {
    let text = file("id,y_tree,y_tree_prob,amount,other,readmitted", |row| {
        format!(
            "c{},{},{},{},{:.2},{}",
            row.at,
            u8::from(row.p >= 0.5),
            row.p,
            7 * row.at % 50,
            expit(row.noise),
            row.label
        )
    });
    let reading =
        infer::read(&tables(&[("f.csv", &text)]).unwrap().into(), &Choices::default(), Checks::Run).reading;
    let wanted = [
        (Role::Id, Reason::NamedId),
        (Role::Prediction, Reason::Reproduced),
        (Role::Score, Reason::NamedOutput),
        (Role::Unused, Reason::Feature),
        (Role::Score, Reason::Numbers),
        (Role::Label, Reason::TwoValues),
    ];
    assert_eq!(reading.files[0].roles, wanted.map(Some));
    let added = run(&[("f.csv", &text)], &[("role", "score=amount")]).unwrap();
    assert_eq!(added["models"].as_array().unwrap().len(), 3);
}

#[check]
fn a_stored_analysis_gets_its_models_back() {
    let text =
        file("y,Risk (%),age", |row| format!("{},{:.2},{}", row.label, 100.0 * row.p, 40 + row.at % 31));
    let keys = ["f.csv:Risk (%)", "f.csv:age"].map(String::from);
    let choices = infer::restoring(&tables(&[("f.csv", &text)]).unwrap().into(), &Choices::default(), &keys);
    let models = read(&[("f.csv", &text)], &choices).unwrap().models;
    assert!(models.iter().map(|model| &model.key).eq(&keys));
    assert!(models[0].scores.iter().any(|&percent| percent > 50.0));
}

#[check]
fn a_marker_whose_name_starts_with_p_is_no_probability() {
    for name in ["PSAD", "pre_albumin", "PCT"] {
        let text =
            file(&format!("y,CRP,{name}"), |row| format!("{},{},{}", row.label, 9.0 + row.logit, row.p));
        assert_eq!(run(&[("f.csv", &text)], &[]).unwrap()["models"].as_array().unwrap().len(), 2, "{name}");
    }
    for name in ["PSA", "p_tau", "pO2", "PD_L1"] {
        let text = file(&format!("y,CRP,{name}"), |row| {
            format!("{},{},{}", row.label, 9.0 + row.logit, 9.0 * row.p)
        });
        assert_eq!(run(&[("f.csv", &text)], &[]).unwrap()["selected"], "CRP", "{name}");
    }
}

#[check]
fn the_probability_of_the_true_class_explains_its_predictions() {
    let text = file("label,pred,prob_true_class", |row| {
        format!(
            "{},{},{:.4}",
            row.label,
            u8::from(row.p >= 0.5),
            if row.label == 1 { row.p } else { 1.0 - row.p }
        )
    });
    assert_same(&model(&text, &[]), &plain("0.5"));
}

#[check]
fn noise_does_not_lead_whatever_the_design() {
    let text = file("y,a,b,site", |row| {
        format!("{},{},{},{}", row.label, 2 + row.at * 7 % 11, 9.0 + row.logit, 1 + row.at % 30)
    });
    for option in [("ignore", "site"), ("cluster", "site"), ("weight", "site")] {
        assert_eq!(run(&[("f.csv", &text)], &[option]).unwrap()["selected"], "b", "{option:?}");
    }
}

#[check]
fn free_text_beside_the_labels_is_no_score() {
    let texts =
        (0..300).fold("sentence\tlabel".to_string(), |text, row| format!("{text}\nfilm {row}\t{}", row % 2));
    let scores = (0..300).fold("p".to_string(), |text, row| format!("{text}\n0.{}{}", 3 + row % 2, row % 7));
    assert_eq!(run(&[("t.tsv", &texts), ("s.csv", &scores)], &[]).unwrap()["models"][0]["auc"], 1.0);
    assert_asks(&[("t.tsv", &texts)], &["no column of scores"]);
}

#[check]
fn the_points_of_a_curve_are_no_lists_of_scores() {
    let saved = r#"{"scores":{"genuine":[0.9,0.6,0.8],"impostor":[0.7,0.1]},"curve":{"fpr":[0,0,0.5,0.5,1],"tpr":[0,0.6,0.6,1,1]}}"#;
    assert_close(run(&[("r.json", saved)], &[]).unwrap()["models"][0]["auc"].as_f64().unwrap(), 5.0 / 6.0);
    assert_asks(&[("c.csv", "fpr,tpr\n0.1,0.5\n0.3,0.8\n0.6,0.95")], &["no label column"]);
}

#[check]
fn a_percentage_in_a_name_is_neither_a_unit_nor_a_class() {
    let got = model(
        &file("y,Min_20.0% Prob", |row| format!("{},{}", row.label, 9.0 + row.logit)),
        &[("threshold", "9")],
    );
    assert_same(&got, &plain("0.5"));
}

#[check]
fn a_measurement_that_the_label_was_cut_from_is_no_model() {
    let text = file("fitness_score,fitness_score_bin,esm", |row| {
        format!("{},{},{}", 9.0 * f64::from(row.label) + row.p, row.label, row.p)
    });
    assert_same(&model(&text, &[]), &plain("0.5"));
}

#[check]
fn the_score_that_gives_the_predictions_leads_under_any_name() {
    let text = file("密度,真实,概率,预测", |row| {
        format!("{},{},{},{}", expit(row.logit + row.noise), row.label, row.p, u8::from(row.p >= 0.5))
    });
    assert_eq!(run(&[("f.csv", &text)], &[]).unwrap()["selected"], "概率");
}

#[check]
fn a_prediction_with_one_positive_is_not_the_label() {
    let row = |at: usize| {
        format!(
            "{},{},{}",
            u8::from(at == 0),
            0.6 / (1.0 + at as f64),
            u8::from(at < 40 && at.is_multiple_of(3))
        )
    };
    let text = format!("y_tree,y_tree_prob,died\n{}", Vec::from_iter((0..200).map(row)).join("\n"));
    assert_eq!(run(&[("f.csv", &text)], &[]).unwrap()["label"], "died");
}

#[check]
fn a_short_list_of_metrics_in_json_is_no_column() {
    let (labels, scores) = (
        Vec::from_iter((0..40).map(|row| row / 20)),
        Vec::from_iter((0..40).map(|row| f64::from(row) / 40.0)),
    );
    let saved =
        serde_json::json!({ "targets": labels, "scores": scores, "auc_scores": [0.8, 0.7] }).to_string();
    assert_eq!(run(&[("r.json", &saved)], &[]).unwrap()["models"][0]["auc"], 1.0);
}

#[check]
fn thousands_of_unused_columns_change_nothing() {
    let names = Vec::from_iter((0..2500).map(|bit| format!("bit{bit}x")));
    let text = file(&format!("y,prob,{}", names.join(",")), |row| {
        let bits = Vec::from_iter((0..2500).map(|bit| ["0", "1"][usize::from((row.at + bit) % 7 == 0)]));
        format!("{},{},{}", row.label, row.p, bits.join(","))
    });
    assert_same(&model(&text, &[]), &plain("0.5"));
}

#[check]
fn features_that_go_with_the_predictions_do_not_hide_them() {
    let text = file("label,predicted,a,b,c,d", |row| {
        let rates = [1.5, 2.0, 3.0, 4.0].map(|noise| expit(row.logit + noise * row.noise).to_string());
        format!("{},{},{}", row.label, u8::from(row.p >= 0.5), rates.join(","))
    });
    let report = run(&[("f.csv", &text)], &[]).unwrap();
    assert!(report["models"].as_array().unwrap().iter().any(|model| model["name"] == "predicted"));
}

#[check]
fn a_model_with_its_own_copy_of_the_labels_stays_a_model() {
    assert_outcome(
        &[("f.csv", "svm_label,svm_score,net_label,net_score/1,.9,1,.9/0,.7,0,.3/1,.6,1,.8/0,.1,0,.1")],
        &[],
        "1: svm_score 0.750, net_score 1.000",
    );
}

#[check]
fn the_other_sides_score_is_no_model_even_where_there_are_draws() {
    let games =
        "prob1,prob1_outcome,prob2,prob2_outcome/.9,1,.1,0/.7,0,.3,1/.6,1,.4,0/.1,0,.9,1/.5,0.5,.5,0.5";
    assert_outcome(
        &[("f.csv", games)],
        &[("label", "prob1_outcome"), ("missing", "0.5")],
        "1: prob1 0.750; rows_dropped",
    );
}
