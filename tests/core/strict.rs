//! These tests cover options that are mistyped, repeated or contradictory. tests/cases has more of them.

use serde_json::json;

use super::given::*;
use crate::api::report::PageState;
use crate::input::choices::{Choices, Role};
use crate::input::infer::Checks;
use crate::model::settings::Settings;
use crate::text::words::is_near_miss;

const TEXT: &str =
    "label,other,score,kind\n1,0,.9,ct|mri\n0,1,.2,ct|mri\n1,1,.6,ct\n0,0,.7,mri\nunclear,0,.5,ct";
const MISSING: (&str, &str) = ("missing", "unclear");

fn refusal(options: &[(&str, &str)]) -> String {
    open(TEXT).report(options).unwrap_err().to_string()
}

#[check]
fn a_near_miss_is_one_edit_or_swap_in_a_word() {
    for (typed, known) in
        [("nrth", "north"), ("nortth", "North"), ("nroth", "north"), ("norch", "north"), ("tst", "test")]
    {
        assert!(is_near_miss(typed, known), "{typed}");
    }
    for (typed, known) in [
        ("south", "north"),
        ("cat", "car"),
        ("site3", "site2"),
        ("2024", "2025"),
        ("male", "female"),
        ("North", "north"),
    ] {
        assert!(!is_near_miss(typed, known), "{typed}");
    }
    assert!(refusal(&[MISSING, ("missing", "unclaer")]).contains("Did you mean \"unclear\""));
    assert!(refusal(&[MISSING, ("missing", "scroe=0")]).contains("no column \"scroe\""));
}

#[check]
fn each_piece_of_advice_on_a_bar_works() {
    let message = refusal(&[MISSING, ("where", "kind=ct|mri")]);
    for (value, auc) in [("ct\\|mri", 1.0), ("ct | mri", 0.0)] {
        assert!(message.contains(value), "{message}");
        assert_eq!(report(TEXT, &[MISSING, ("where", &format!("kind={value}"))])["models"][0]["auc"], auc);
    }
}

#[check]
fn a_gate_needs_a_possible_bound_and_takes_the_leading_interval() {
    for gate in ["auc<=80", "tpr_ci.0>=-0.1", "mcc<=2", "fp>=-1", "average_precision<1.5"] {
        assert!(refusal(&[MISSING, ("require", gate)]).contains("cannot be"), "{gate}");
    }
    let got =
        report(TWENTY, &[("require", "auc_ci.0>=0.5"), ("require", "fpr<=50%"), ("require", "lift>=1.2")]);
    let model = &got["models"][0];
    assert_like(
        &got["requirements"],
        &json!([{ "value": model["auc_ci_score"][0] }, { "met": true }, { "met": true }]),
        0.0,
    );
    assert_ne!(model["auc_ci"][0], model["auc_ci_score"][0]);
}

#[check]
fn a_stored_report_may_hold_what_cannot_be_typed() {
    let flags = |options: &[(&str, &str)]| {
        Vec::from_iter(options.iter().map(|&(name, value)| (name.into(), Some(value.into()))))
    };
    let stored = flags(&[
        MISSING,
        ("level", "0.8"),
        ("level", "0.9"),
        ("label", "other"),
        ("label", "label"),
        ("where", "kind!=mrii"),
    ]);
    assert!(open(TEXT).run(&[], &stored, Checks::Skip).is_err());
    assert_eq!(open(TEXT).run(&stored, &[], Checks::Skip).unwrap().settings.level, 0.9);
    assert_eq!(
        open(TEXT).run(&stored, &flags(&[("level", "0.99")]), Checks::Skip).unwrap().settings.level,
        0.99
    );
}

#[check]
fn the_command_accepts_the_options_of_a_page_on_which_the_user_changed_their_mind() {
    let roles = [("other", Role::Label), ("label", Role::Label), ("kind", Role::Unused)];
    let mut choices =
        roles.iter().fold(Choices::default(), |all, &(column, role)| all.and(&with_role(column, role)));
    (choices.missing, choices.lower) = (vec!["unclear".into()], vec!["closed.csv:score".into()]);
    (choices.cluster, choices.independent) = (Some("kind".into()), true);
    let mut session = open(TEXT);
    session.evaluate(&choices, Checks::Skip).unwrap();
    let settings = Settings::starting(session.evaluation().unwrap());
    let of_page =
        session.run_page(PageState { choices, sheets: Vec::new(), settings, answers: Vec::new() }).unwrap();
    assert_eq!(open(TEXT).run(&[], &of_page.flags, Checks::Skip).unwrap().report.json, of_page.report.json);
}
