//! scripts/make_verdict_fixtures.py writes the reference values of these tests.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::given::*;
use crate::Session;
use crate::analyses::verdict::gain::Ruling;
use crate::analyses::{Answer, Question, QuestionKind};
use crate::model::context::Context;
use crate::model::settings::Settings;
use crate::model::threshold::Threshold;

const WEIGHTED: &str = include_str!("../cases/verdict/weighted.csv");
const CLASSES: &str = include_str!("../cases/verdict/class-scores.csv");
const MODELS: &str = include_str!("../cases/verdict/models.csv");

#[derive(Deserialize)]
struct Case {
    file: String,
    options: BTreeMap<String, String>,
    wanted: Json,
    /// This is the gain's standard error by NumPy's bootstrap.
    error: Option<f64>,
}

fn verdict(text: &str, options: &[(&str, &str)]) -> Json {
    report(text, options)["verdicts"][0].take()
}

fn refusal(text: &str, options: &[(&str, &str)]) -> String {
    open(text).report(options).unwrap_err().to_string()
}

#[check]
fn every_gain_agrees_with_scikit_learn_and_its_interval_with_a_plain_bootstrap() {
    for Case { file, options, wanted, error } in fixture(include_str!("../fixtures/verdicts.json")) {
        let options = Vec::from_iter(options.iter().map(|(name, value)| (name.as_str(), value.as_str())));
        let got = report(if file == "classes" { CLASSES } else { WEIGHTED }, &options);
        assert_like(&got, &wanted, 1e-7);
        if let Some(error) = error {
            let [low, high] = [0, 1].map(|end| got["verdicts"][0]["gain_ci"][end].as_f64().unwrap());
            let ratio = (high - low) / (2.0 * 1.96 * error);
            assert!((0.88..1.2).contains(&ratio), "{options:?}: {ratio}");
        }
    }
}

#[check]
fn the_first_rule_that_applies_gives_the_verdict() {
    let rulings = [
        (Some([0.01, 0.2]), None, Ruling::Better),
        (Some([0.0, 0.2]), None, Ruling::Undecided),
        (Some([-0.02, -0.01]), Some(0.03), Ruling::NoWorse),
        (Some([-0.03, -0.01]), Some(0.03), Ruling::Worse),
        (Some([-0.04, 0.01]), Some(0.03), Ruling::Undecided),
        (None, Some(0.03), Ruling::Undecided),
    ];
    for (interval, margin, wanted) in rulings {
        assert_eq!(Ruling::of(interval, margin), wanted, "{interval:?} {margin:?}");
    }
}

#[check]
fn the_design_chooses_the_test() {
    let tests = [
        (&[("independent", "")][..], "delong"),
        (&[("cluster", "visit_of")], "obuchowski"),
        (&[("unpaired", "")], "welch"),
        (&[("measure", "accuracy")], "mcnemar"),
        (&[("measure", "accuracy"), ("prevalence", "0.1")], "bootstrap"),
        (&[("measure", "accuracy"), ("unpaired", "")], "bootstrap"),
    ];
    for (options, test) in tests {
        let got = verdict(WEIGHTED, &[options, &[("baseline", "prob_old")]].concat());
        assert_eq!((&got["test"], &got["verdict"]), (&json!(test), &json!("better")), "{options:?}");
    }
}

#[check]
fn swapping_the_baseline_only_turns_the_sign() {
    for measure in ["auc", "fpr", "brier", "f1"] {
        let [a, b] = ["prob_old", "prob_new"]
            .map(|name| verdict(WEIGHTED, &[("baseline", name), ("measure", measure)]));
        assert_close(a["gain"].as_f64().unwrap(), -b["gain"].as_f64().unwrap());
        let ends = [1, 0].map(|end| -b["gain_ci"][end].as_f64().unwrap());
        assert_like(&a["gain_ci"], &json!(ends), 0.15);
    }
}

#[check]
fn a_group_has_the_verdict_of_its_own_rows_at_a_corrected_level() {
    for design in [
        ("independent", ""),
        ("cluster", "visit_of"),
        ("unpaired", ""),
        ("weight", "share"),
        ("measure", "tpr"),
    ] {
        let grouped = verdict(WEIGHTED, &[("baseline", "prob_old"), ("group", "ward"), design]);
        let alone = verdict(
            WEIGHTED,
            &[("baseline", "prob_old"), ("where", "ward=east"), ("level", "0.975"), design],
        );
        assert_like(
            &grouped["groups"][0],
            &json!({ "gain": alone["gain"], "gain_ci": alone["gain_ci"] }),
            1e-9,
        );
    }
}

#[check]
fn the_order_of_the_rows_changes_no_interval() {
    let (header, rows) = WEIGHTED.split_once('\n').unwrap();
    let reversed = format!("{header}\n{}", Vec::from_iter(rows.lines().rev()).join("\n"));
    let options = [("baseline", "prob_old"), ("measure", "cost"), ("costs", "fn=amount"), ("group", "ward")];
    assert_like(&verdict(&reversed, &options), &verdict(WEIGHTED, &options), 1e-9);
}

#[check]
fn only_the_shared_rows_are_compared_also_across_files() {
    let rows = || MODELS.lines().skip(1).map(|line| Vec::from_iter(line.split(','))).enumerate();
    let file = |column: usize, skipped: usize| {
        let lines = rows()
            .filter(|(at, _)| at % 7 != skipped)
            .map(|(at, cells)| format!("c{at},{},{}\n", cells[0], cells[column]));
        format!("id,label,score\n{}", String::from_iter(Vec::from_iter(lines).into_iter().rev()))
    };
    let shared = rows().filter(|(at, _)| at % 7 > 1).map(|(_, cells)| cells[..3].join(",") + "\n");
    let (shared, [old, new]) =
        (format!("label,old,new\n{}", String::from_iter(shared)), [file(1, 0), file(2, 1)]);
    for measure in ["auc", "accuracy", "brier"] {
        let session = Session::open(&[("old.csv", old.as_bytes()), ("new.csv", new.as_bytes())]).unwrap();
        let options = [("baseline", "old"), ("measure", measure)];
        let (got, wanted) = (report_of(session, &options), verdict(&shared, &options));
        assert_like(
            &got["verdicts"][0],
            &json!({ "gain": wanted["gain"], "gain_ci": wanted["gain_ci"], "rows": 642 }),
            1e-9,
        );
    }
}

#[check]
fn a_frequency_table_has_the_verdict_of_its_rows() {
    let cells =
        [("1,.9,.8", 30), ("1,.2,.7", 12), ("1,.6,.3", 5), ("0,.6,.2", 14), ("0,.2,.3", 40), ("0,.3,.7", 6)];
    let counted = format!(
        "label,a,b,count\n{}",
        String::from_iter(cells.map(|(row, count)| format!("{row},{count}\n")))
    );
    let expanded = format!(
        "label,a,b\n{}",
        String::from_iter(cells.map(|(row, count)| format!("{row}\n").repeat(count)))
    );
    for (measure, tolerance) in [("auc", 1e-9), ("accuracy", 1e-9), ("f1", 0.2)] {
        let [got, wanted] =
            [&counted, &expanded].map(|text| verdict(text, &[("baseline", "a"), ("measure", measure)]));
        assert_like(&got, &json!({ "gain": wanted["gain"], "rows": 107 }), 1e-9);
        assert_like(&got["gain_ci"][1], &wanted["gain_ci"][1], tolerance);
    }
}

#[check]
fn what_the_data_cannot_give_is_refused_by_name() {
    let points = "label,a,b\n1,5,3\n1,4,6\n0,2,1\n0,3,4\n";
    let certain = "label,a,b\n1,.9,0\n1,.8,.9\n1,.7,.8\n0,.2,.1\n0,.3,.4\n";
    let refusals = [
        (MODELS, &[("baseline", "curent")][..], "\"curent\" is none"),
        (MODELS, &[("baseline", "current"), ("score", "current")], "another model"),
        (MODELS, &[("baseline", "current"), ("margin", "5")], "--margin needs a number below 1"),
        (MODELS, &[("baseline", "current"), ("margin", "-0.01")], "--margin must be"),
        (MODELS, &[("measure", "f1")], "--measure goes with --baseline"),
        (MODELS, &[("decision", "html")], "--decision goes with --baseline"),
        (MODELS, &[("baseline", "current"), ("measure", "macro_f1")], "\"macro_f1\" is none"),
        (MODELS, &[("baseline", "current"), ("measure", "flagged")], "\"flagged\" is none"),
        (MODELS, &[("baseline", "current"), ("measure", "partial_auc")], "--partial-fpr"),
        (MODELS, &[("baseline", "current"), ("measure", "tpr-at-fpr=0.0001")], "too few"),
        (MODELS, &[("baseline", "current"), ("require", "gain>=5")], "above 1"),
        (MODELS, &[("baseline", "current"), ("require", "verdict=good")], "verdict=no_worse"),
        (MODELS, &[("baseline", "current"), ("require", "worse_groups<=0")], "--group"),
        (MODELS, &[("require", "verdict=better")], "needs --baseline"),
        (points, &[("baseline", "a"), ("measure", "brier")], "brier: in \"a\", the scores do not all lie"),
        (certain, &[("baseline", "a"), ("measure", "log_loss")], "by log_loss, because it is infinite"),
        (CLASSES, &[("baseline", "old"), ("measure", "auc")], "macro_auc"),
    ];
    for (text, options, wanted) in refusals {
        assert!(refusal(text, options).contains(wanted), "{options:?}: {}", refusal(text, options));
    }
}

#[check]
fn a_gate_fails_where_a_model_cannot_meet_its_goal() {
    let goal =
        [("goal", "min-tpr=0.999"), ("assure", "0.99"), ("measure", "precision"), ("baseline", "current")];
    let got = report(MODELS, &[&goal[..], &[("require", "verdict=no_worse"), ("margin", "0.5")]].concat());
    assert_like(&got["verdicts"][0], &json!({ "gain": null, "verdict": "undecided" }), 0.0);
    assert!(got["requirements"].as_array().unwrap().iter().all(|requirement| requirement["met"] == false));
}

#[check]
fn the_corners_count_the_shared_rows_at_any_two_thresholds() {
    assert_corners(MODELS);
    assert_corners(&MODELS.replace("\n1,0.5", "\n1,,0.5,0.5,0.5\n1,0.5"));
}

fn assert_corners(text: &str) {
    let rows = evaluate_rows(text);
    let question: Question = serde_json::from_value(json!({ "corners": [0, 1] })).unwrap();
    Answer::new(question, &rows, None).keep(&rows.evaluation);
    let cells = Vec::from_iter(
        text.lines()
            .skip(1)
            .filter_map(|line| line.split(',').map(|cell| cell.parse().ok()).collect::<Option<Vec<f64>>>()),
    );
    for (thresholds, pair) in [([0.5, 0.5], [0, 1]), ([0.3699, 0.8], [1, 0]), ([2.0, 0.0], [0, 1])] {
        let mut settings = Settings::starting(&rows.evaluation);
        (0..2).for_each(|model| {
            settings.models[model].threshold = Threshold::Typed(thresholds[model].to_string())
        });
        settings.analyses.verdict.baseline = Some(settings.models[pair[0]].name.clone());
        settings.analyses.comparison.pair = Some([0, 1]);
        let view = json!(
            QuestionKind::Corners.live_view(Context { evaluation: &rows.evaluation, settings: &settings })
        );
        let corners = view["corners"]["corners"].as_array().unwrap();
        assert_eq!(corners.len(), 4);
        for (corner, (class, label)) in
            corners.iter().flat_map(|corner| [(corner, (0, 1.0)), (corner, (1, 0.0))])
        {
            let is_within = |row: &&Vec<f64>| {
                row[0] == label
                    && json!(pair.map(|model| row[1 + model] >= thresholds[model])) == corner["are_predicted"]
            };
            assert!(
                corner["counts"][class]
                    .as_str()
                    .unwrap()
                    .starts_with(&format!("{} ", cells.iter().filter(is_within).count()))
            );
        }
    }
}
