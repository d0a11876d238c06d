//! A file holds the evidence against a wrong reading. These files raise a question, whose answer gives the plain result.

use super::forms::*;
use super::given::*;
use crate::input::choices::Choices;

#[check]
fn a_confidence_on_another_scale_takes_its_sign_from_the_prediction() {
    let (predicted, sure) = (|row: Row| u8::from(row.logit > 0.0), |row: Row| row.p.max(1.0 - row.p));
    let rated = file("y,pred,confidence", |row| {
        format!("{},{},{}", row.label, predicted(row), 1.0 + row.logit.abs())
    });
    let logged = file("y,pred,logprob", |row| format!("{},{},{}", row.label, predicted(row), sure(row).ln()));
    assert_same(&model(&rated, &[]), &plain("0.5"));
    assert_eq!(model(&logged, &[])["point"]["tp"], plain("0.5")["point"]["tp"]);
    let unnamed = rated.replace("confidence", "score");
    assert_asks(&[("f.csv", &unnamed)], &["confidence=score", "score=score"]);
    assert_same(&model(&unnamed, &[("role", "confidence=score")]), &plain("0.5"));
}

#[check]
fn logits_start_at_zero_and_two_rising_margins_are_a_question() {
    assert_same(&model(&file("y,logit", |row| format!("{},{}", row.label, row.logit)), &[]), &plain("0.5"));
    let pair = file("y,out_0,out_1", |row| {
        format!("{},{:.3},{:.3}", row.label, row.noise.round(), row.noise.round() + row.logit)
    });
    assert_same(&model(&pair, &[]), &plain("0.5"));
    let rivals =
        file("y,svm_0,svm_1", |row| format!("{},{},{}", row.label, row.logit + row.noise, row.logit));
    assert_asks(&[("f.csv", &rivals)], &["Two models", "One model's logits"]);
}

#[check]
fn numbered_classes_follow_the_predictions_or_the_user_and_logits_pass_through_softmax() {
    let auc =
        |text: &str, options: &[(&str, &str)]| model(text, options)["classes"]["macro_auc"].as_f64().unwrap();
    let wanted = auc(&trees("y,p_pine,p_oak,p_ash", false, false), &[]);
    assert_close(auc(&trees("y,z_pine,z_oak,z_ash", true, false), &[]), wanted);
    assert_close(auc(&trees("y,p0,p1,p2,pred", false, true), &[]), wanted);
    for as_logits in [false, true] {
        let numbered = trees("y,p0,p1,p2", as_logits, false);
        assert_asks(&[("f.csv", &numbered)], &["y=pine,oak,ash", "y=ash,oak,pine"]);
        assert_close(auc(&numbered, &[("order", "y=pine,oak,ash")]), wanted);
    }
    assert_close(auc(&trees("species,pine,oak,ash", false, false), &[]), wanted);
}

#[check]
fn a_lead_model_below_chance_is_a_question_that_one_answer_settles_for_all() {
    let text = file("y,near,far", |row| {
        format!("{},{},{}", row.label, 5.0 - row.logit, 9.0 - row.logit + row.noise / 9.0)
    });
    assert_asks(
        &[("f.csv", &text)],
        &["(\"reverse\", \"near\"), (\"reverse\", \"far\")", "(\"positive\", \"0\")", "\"higher\""],
    );
    let kept = run(&[("f.csv", &text)], &[("higher", "near")]).unwrap();
    assert_close(1.0 - kept["models"][0]["auc"].as_f64().unwrap(), plain("0.5")["auc"].as_f64().unwrap());
    assert!(read(&[("f.csv", &text)], &Choices::default()).is_ok());
}

#[check]
fn a_label_that_the_model_does_not_fit_is_a_question_if_it_fits_another() {
    let text =
        file("status,sick,prob", |row| format!("{},{},{}", u8::from(row.noise > 0.0), row.label, row.p));
    assert_asks(&[("f.csv", &text)], &["sick is the label", "status is the label"]);
}

#[check]
fn a_code_far_off_the_scale_is_a_question() {
    for (code, scale) in [("-1", 1.0), ("9999", 800.0), ("-99", 100.0)] {
        let with = |missing: &str| {
            file("y,score", |row| {
                format!(
                    "{},{}",
                    row.label,
                    if row.at.is_multiple_of(9) { missing.into() } else { (row.p * scale).to_string() }
                )
            })
        };
        assert_asks(&[("f.csv", &with(code))], &[&format!("(\"missing\", \"{code}\")")]);
        assert_same(&model(&with(code), &[("missing", code)]), &model(&with(""), &[]));
    }
    let coded = |row: Row| ["-8".into(), "-9".into(), row.p.to_string()][row.at.min(4) / 2].clone();
    assert_asks(
        &[("f.csv", &file("y,p", |row| format!("{},{}", row.label, coded(row))))],
        &["-9 and -8 means missing"],
    );
    // A code that is also a class leaves the labels alone.
    let signed = |missing: &str| {
        file("label,score", |row| {
            let score = if row.at.is_multiple_of(9) { missing.into() } else { row.p.to_string() };
            format!("{},{score}", 2 * i32::from(row.label) - 1)
        })
    };
    assert_same(&model(&signed("-1"), &[("missing", "-1")]), &model(&signed(""), &[]));
    // A missing label may be a real rating.
    let rated = "y,rating\n1,3\n0,2\n1,2\n0,1\n2,3";
    assert_eq!(model(rated, &[("missing", "2")])["positives"], 2.0);
}

#[check]
fn a_weight_is_known_by_its_name_and_its_values() {
    let by_class = |header: &str| {
        file(header, |row| format!("{},{},{},{}", row.label, row.p, 40 + row.at % 31, 20 - 19 * row.label))
    };
    let wanted = model(&by_class("y,prob,age,x"), &[("weight", "x")]);
    for name in ["sampling_weight", "weight", "SurveyWeight"] {
        assert_same(&model(&by_class(&format!("y,prob,age,{name}")), &[]), &wanted);
    }
    assert_asks(&[("f.csv", &by_class("y,prob,age,w"))], &["(\"weight\", \"w\")"]);
    let body = file("y,prob,age,weight", |row| {
        format!("{},{},{},{:.1}", row.label, row.p, 40 + row.at % 31, 75.0 + 9.0 * row.noise)
    });
    assert_same(&model(&body, &[]), &plain("0.5"));
    let counted = file("y,prob,age,count", |row| {
        format!("{},{},{},{}", row.label, row.p, 40 + row.at % 31, row.at % 7)
    });
    assert_asks(&[("f.csv", &counted)], &["(\"count\", \"count\")", "(\"ignore\", \"count\")"]);
}

#[check]
fn files_that_may_not_belong_together_are_a_question() {
    let truth = file("y", |row| row.label.to_string());
    assert_asks(
        &[("t.csv", &truth), ("s.csv", &file("p", |row| format!("0.{:03}", 999 - row.at)))],
        &["sorted", "row-order"],
    );
    assert_asks(
        &[("t-0-of-3.csv", "y,s\n1,.9\n0,.7"), ("t-1-of-3.csv", "y,s\n1,.6\n0,.1")],
        &["missing-shards"],
    );
    let with = |changed: usize| {
        file("id,y,p", |row| format!("c{},{},{}", row.at, row.label ^ u8::from(row.at == changed), row.p))
    };
    let (a, b) = (with(ROWS), with(5));
    assert_asks(&[("a.csv", &a), ("b.csv", &b)], &["a.csv:y", "b.csv:y", "unpaired"]);
    let report = run(&[("a.csv", &a), ("b.csv", &b)], &[("label", "a.csv:y")]).unwrap();
    assert_eq!(report["comparisons"][0]["paired"], true);
    assert_same(&report["models"][1], &plain("0.5"));
}

#[check]
fn noise_does_not_lead_beside_a_marker() {
    let text = file("y,noise,marker", |row| format!("{},{},{}", row.label, 9.0 + row.noise, 9.0 - row.logit));
    assert_asks(&[("f.csv", &text)], &["(\"reverse\", \"marker\")"]);
}

#[check]
fn a_repeated_outlier_is_no_code() {
    let with = |far: f64| {
        file("y,income", |row| {
            format!("{},{}", row.label, if row.at < 2 { far } else { (row.p * 9e4).round() })
        })
    };
    assert_eq!(model(&with(502_000.0), &[])["auc"], model(&with(502_000.5), &[])["auc"]);
    for code in [999_998.0, 888_888.0, 1e6] {
        assert_asks(&[("f.csv", &with(code))], &["means missing"]);
    }
}

#[check]
fn the_label_that_the_model_fits_best_is_offered_first_and_a_risk_group_never() {
    let text = file("risk_group,history,cancer,prob", |row| {
        let group = ["low", "middle", "high"][usize::from(row.p > 0.5) + usize::from(row.p > 0.9)];
        format!("{group},{},{},{}", u8::from(row.noise > 0.0), row.label, row.p)
    });
    assert_asks(&[("f.csv", &text)], &["any of \"cancer\", \"history\"."]);
}

#[check]
fn a_score_is_no_confidence_in_the_predictions_of_another_model() {
    let text = |header: &str, has_other: bool| {
        file(header, |row| {
            let other = if has_other { format!(",{}", row.p) } else { String::new() };
            format!("{},{},{}{other}", row.label, u8::from(row.p >= 0.5), 1.0 + row.logit.abs())
        })
    };
    assert_asks(&[("f.csv", &text("y,pred,score", false))], &["confidence=score"]);
    assert_eq!(run(&[("f.csv", &text("y,pred,score,prob", true))], &[]).unwrap()["selected"], "prob");
}

#[check]
fn a_code_is_missing_only_in_its_own_column_if_it_is_real_in_another() {
    let with = |code: &str| {
        file("y,births,pressure", |row| {
            let pressure =
                if row.at.is_multiple_of(9) { code.into() } else { (80.0 + 9.0 * row.logit).to_string() };
            format!("{},{},{pressure}", row.label, row.at % 3 + usize::from(row.label))
        })
    };
    let report = |code: &str, options: &[(&str, &str)]| run(&[("f.csv", &with(code))], options).unwrap();
    assert_asks(&[("f.csv", &with("0"))], &["(\"missing\", \"pressure=0\")"]);
    let (got, wanted) = (report("0", &[("missing", "pressure=0")]), report("", &[]));
    (0..2).for_each(|model| assert_same(&got["models"][model], &wanted["models"][model]));
    // The other answer leaves the lead as it was.
    assert_eq!(report("0", &[("role", "score=pressure")])["selected"], "births");
}

#[check]
fn a_guessed_positive_class_is_a_question_if_most_markers_point_the_other_way() {
    let text = file("group,a,b,c,d,e,f,g", |row| {
        let markers = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, -1.0]
            .map(|slope| (50.0 + slope * row.logit + row.noise).to_string());
        format!("{},{}", 2 - row.label, markers.join(","))
    });
    assert_asks(&[("f.csv", &text)], &["1 is the positive class"]);
    assert!(
        run(&[("f.csv", &text)], &[("positive", "1")]).is_ok()
            && run(&[("f.csv", &text)], &[("positive", "2")]).is_ok()
    );
}
