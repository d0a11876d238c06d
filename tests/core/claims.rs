//! A report may claim only what was done, and must name what it assumes.

use serde_json::json;

use super::given::*;
use crate::analyses::Question;
use crate::analyses::analysis::Scope;
use crate::analyses::results::Answer;
use crate::api::report::PageState;
use crate::charts::kit::pen::Frame;
use crate::export::thresholds;
use crate::export::{csv as tables, figures};
use crate::input::choices::Choices;
use crate::input::infer::Checks;
use crate::model::bounds::{COST, RATE, RESAMPLES};
use crate::model::context::Context;
use crate::model::settings::Settings;
use crate::stats::random::stream;

fn two_models() -> String {
    let mut random = stream(1, 0);
    let [a, b] = [0.8, 0.9].map(|auc| binormal(&mut random, [40, 40], auc));
    csv(&a.classes, &[("a", &a.scores), ("b", &b.scores)])
}

#[check]
fn rows_that_share_an_id_get_no_assurance() {
    let row = |at: usize| format!("\np{},{},{}.5", at % 40, at % 2, at);
    let text = format!("id,label,score{}", String::from_iter((0..400).map(row)));
    let options = [("goal", "min-tpr=0.9"), ("assure", "0.95"), ("validate", "holdout"), ("id", "id")];
    let report = open(&text).report(&options).unwrap();
    assert!(report.paragraph.contains("the rows form clusters"), "{}", report.paragraph);
    assert!(!report.paragraph.contains("was chosen") && !report.paragraph.contains("order statistics"));
    assert!(report.json.contains(r#""point":null"#) && report.json.contains("goal_unmet"));
    assert!(
        open(&text)
            .report(&[options[0], options[1], ("ignore", "id")])
            .unwrap()
            .paragraph
            .contains("was chosen")
    );
}

#[check]
fn only_a_pinned_threshold_is_called_prespecified_and_no_goal_moves_it() {
    let options = [("pin", "a=0.3"), ("goal", "youden"), ("validate", "holdout")];
    let paragraph = open(&two_models()).report(&options).unwrap().paragraph;
    for claim in [
        "For a, the threshold was prespecified.",
        "For b, the threshold was chosen",
        "For a, the threshold was tested",
        "For b, the choice of the threshold was repeated",
    ] {
        assert!(paragraph.contains(claim), "{paragraph}");
    }
    let wanted = json!([{ "point": { "threshold": 0.3, "prespecified": true }, "bootstrap": null }, { "point": { "prespecified": false } }]);
    assert_like(&report(&two_models(), &options)["models"], &wanted, 0.0);
}

#[check]
fn the_page_claims_a_validation_only_for_the_model_that_had_one() {
    let mut session = open(&two_models());
    session.evaluate(&Choices::default(), Checks::Skip).unwrap();
    let settings = following_goal(session.evaluation().unwrap());
    let questions = Question::all(session.context(&settings).unwrap(), Scope::Screen).into_iter();
    let validations = questions.filter(|question| matches!(question, Question::Validation(_)));
    let answers = validations.map(|question| Answer::new(question, session.rows().unwrap(), None)).collect();
    let state = PageState { choices: Choices::default(), sheets: Vec::new(), settings, answers };
    let paragraph = session.run_page(state).unwrap().report.paragraph;
    assert!(paragraph.contains("For a, the choice of the threshold was repeated"), "{paragraph}");
    assert_eq!(paragraph.matches("tested on held-out cases, by").count(), 1, "{paragraph}");
    assert!(paragraph.contains(
        "The threshold was chosen from these data, for the highest Youden's J (Youden 1950). The optimism"
    ));
}

#[check]
fn an_assumed_prevalence_is_named_in_tables_and_charts() {
    let evaluation = evaluate("label,score\n1,.9\n0,.8\n1,.7\n0,.1\n");
    let mut settings = Settings::starting(&evaluation);
    settings.params.prevalence = Some(0.2);
    for table in &tables::tables()[..2] {
        let text =
            String::from_utf8(table.piece(Context { evaluation: &evaluation, settings: &settings }, 0))
                .unwrap();
        let mut columns =
            text.lines().next().unwrap().split(',').zip(text.lines().nth(1).unwrap().split(','));
        assert!(columns.any(|cell| cell == ("assumed_prevalence", "0.2")), "{text}");
    }
    let frame = Frame { width: 500.0, height: 500.0, font: 13.0, ratio: 1.0, dark: false };
    let svg = figures::svg(chart("pr"), scene(&evaluation, &settings, &[]), frame);
    // Each negative counts four times, so the two precisions are 1 and 2/6.
    assert!(svg.contains("at 20% prevalence") && svg.contains("0.667"), "{svg}");
}

#[check]
fn a_macro_mean_names_the_class_that_is_never_predicted() {
    let report = open("label,predicted\ncat,cat\ndog,dog\nfox,dog\nowl,owl\ncat,owl\n").report(&[]).unwrap();
    for text in [report.json.replace('\\', ""), report.text, report.paragraph] {
        assert!(text.contains("never predicted: \"fox\""), "{text}");
    }
}

#[check]
fn reversing_one_class_leaves_the_others() {
    let text = "label,p_cat,p_dog,p_fox\ncat,.8,.1,.1\ndog,.1,.7,.2\nfox,.2,.2,.6\ncat,.5,.3,.2\n";
    let mut session = open(text);
    let for_class =
        |class: &str, lower| Choices { positive: Some(class.into()), lower, ..Choices::default() };
    let key = session.evaluate(&for_class("dog", Vec::new()), Checks::Skip).unwrap().models[0]
        .direction_key
        .clone();
    for (class, auc) in [("dog", 0.0), ("cat", 1.0)] {
        let summary = session.evaluate(&for_class(class, vec![key.clone()]), Checks::Skip).unwrap();
        assert_eq!(
            [summary.models[0].auc.value, summary.class_reports[0].accuracy.value],
            [Some(auc), Some(1.0)]
        );
    }
}

#[check]
fn a_typed_number_is_taken_as_meant_or_refused() {
    for (text, bounds, wanted) in [
        ("1,000", RESAMPLES, Ok(1000.0)),
        ("10.000", RESAMPLES, Ok(10_000.0)),
        ("2 500", RESAMPLES, Ok(2500.0)),
        ("2,5", RESAMPLES, Err("a whole number from 2 to 100000")),
        ("200,000", RESAMPLES, Err("a whole number from 2 to 100000")),
        ("10,000", COST, Ok(10_000.0)),
        ("−1,5", COST, Ok(-1.5)),
        ("1.250", COST, Ok(1.25)),
        ("1,250", COST, Err("either 1250 or 1.25")),
        ("10.000", COST, Err("either 10 or 10000")),
        ("0,250", RATE, Ok(0.25)),
        ("5%", RATE, Ok(0.05)),
        ("", RATE, Err("a number from 0 to 1")),
    ] {
        assert_eq!(bounds.parse(text), wanted.map_err(String::from), "{text}");
    }
    for (scores, typed, wanted) in
        [("900", "1,000", 1000.0), ("900", "1,250", 1250.0), ("3.5", "1,250", 1.25)]
    {
        let got = report(&format!("label,score\n1,{scores}\n0,0.5\n"), &[("threshold", typed)]);
        assert_eq!(got["models"][0]["point"]["threshold"], wanted);
    }
}

#[check]
fn the_thinned_table_keeps_the_tails_and_the_size_is_known_beforehand() {
    let evaluation = binormal(&mut stream(1, 0), [20_000, 20_000], 0.9).evaluation();
    let context = Context { evaluation: &evaluation, settings: &Settings::starting(&evaluation) };
    let pieces =
        (0..).map(|piece| tables::tables()[1].piece(context, piece)).take_while(|piece| !piece.is_empty());
    let all = String::from_utf8(pieces.flatten().collect()).unwrap();
    assert_eq!(all.lines().count(), 40_002);
    assert!((thresholds::bytes(context) / all.len() as f64 - 1.0).abs() < 0.05);
    let (thinned, mut lines) = (thresholds::thinned_table(context), all.lines());
    assert!(thinned.lines().all(|line| lines.any(|known| known == line)) && lines.next().is_none());
    assert!(thinned.len() < all.len() / 4 && thinned.lines().take(200).eq(all.lines().take(200)));
}

#[check]
fn a_typed_threshold_is_validated_at_its_own_rates() {
    let got = report(&two_models(), &[("threshold", "0.3"), ("validate", "kfold")])["models"][0].take();
    // Stratified folds of equal size average to the rates of all the rows.
    let rates = json!({ "tpr": got["point"]["tpr"], "fpr": got["point"]["fpr"] });
    assert_like(&got["validation"]["held_out"], &rates, 1e-12);
    let paragraph =
        open(&two_models()).report(&[("threshold", "0.3"), ("validate", "kfold")]).unwrap().paragraph;
    assert!(paragraph.contains("likely to be optimistic") && !paragraph.contains("choice was repeated"));
}

#[check]
fn a_goal_that_fails_on_held_out_rows_gets_its_cause_and_a_remedy() {
    for (positives, is_explained) in [(12, true), (3000, false)] {
        let rows = binormal(&mut stream(1, 0), [positives, 3000], 0.8);
        let options = [("goal", "min-tpr=0.95"), ("validate", "bootstrap"), ("repeats", "100")];
        let text = open(&csv(&rows.classes, &[("a", &rows.scores)])).report(&options).unwrap().text;
        assert_eq!(
            text.contains("The goal is missed because") && text.contains("confidence level"),
            is_explained
        );
    }
}
