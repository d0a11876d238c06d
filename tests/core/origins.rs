//! Every statement about a threshold follows from its origin, and never from its value.

use serde_json::{Value as Json, json};

use super::given::*;
use crate::api::report::{PageState, Run};
use crate::input::choices::Choices;
use crate::input::infer::Checks;
use crate::model::context::Context;
use crate::model::linked_thresholds::linked_thresholds;
use crate::model::origin::Origin;
use crate::model::settings::{Settings, ThresholdLink};
use crate::model::threshold::Threshold;
use crate::views::slider::{Move, moved};

/// Youden's J is highest at 60 for `a`, and at 55 for `b`.
const MARKERS: &str =
    "label,a,b\n1,90,75\n1,80,35\n0,70,45\n1,65,85\n1,60,55\n0,50,25\n0,40,65\n1,30,95\n0,20,15\n0,10,5\n";

fn paragraph(text: &str, options: &[(&str, &str)]) -> String {
    open(text).report(options).unwrap().paragraph
}

#[check]
fn a_typed_threshold_is_tested_as_it_is_even_at_youdens_point() {
    let options = [("score", "a"), ("validate", "kfold"), ("threshold", "60")];
    let [default, typed] =
        [&options[..2], &options].map(|options| report(MARKERS, options)["models"][0].clone());
    assert_eq!([&default["point"]["threshold"], &typed["point"]["threshold"]], [60.0, 60.0]);
    assert_eq!([&default["point"]["origin"], &typed["point"]["origin"]], ["default", "manual"]);
    assert_eq!(typed["validation"]["threshold_range"], json!([60.0, 60.0]));
    assert_ne!(default["validation"]["threshold_range"], json!([60.0, 60.0]));
    assert!(paragraph(MARKERS, &options[..2]).contains("chosen from these data, for the highest Youden's J"));
    let text = paragraph(MARKERS, &options);
    assert!(text.contains("set manually") && !text.contains("Youden"), "{text}");
}

#[check]
fn each_default_is_called_what_it_is() {
    let predicted = "label,marker,predicted\n1,90,1\n0,70,1\n1,65,0\n1,60,0\n0,50,0\n0,20,0\n";
    for (text, wanted) in [
        ("label,probability\n1,.9\n0,.6\n1,.7\n0,.1\n", "left at the usual 0.5"),
        ("label,logit\n1,2\n0,1\n1,3\n0,-2\n", "left at 0, as is usual for logits"),
        (predicted, "the one that reproduces the predicted classes in \"predicted\""),
    ] {
        let text = paragraph(text, &[]);
        assert!(text.contains(wanted) && !text.contains("Youden"), "{text}");
    }
}

fn after_move(settings: &Settings, how: Move) -> Settings {
    let (evaluation, mut next) = (&evaluate(MARKERS), settings.clone());
    next.models[settings.selected] = moved(Context { evaluation, settings }, &how).unwrap();
    linked_thresholds(evaluation, &next)
}

fn origins(settings: &Settings) -> Vec<Origin> {
    settings.models.iter().map(|model| model.origin).collect()
}

#[check]
fn a_move_ends_the_goal_only_for_the_moved_model() {
    let evaluation = &evaluate(MARKERS);
    let settings = Settings { selected: 0, ..following_goal(evaluation) };
    let step = Context { evaluation, settings: &settings }.selected().step;
    assert_eq!(after_move(&settings, Move::Near(step)), settings);
    assert_eq!(origins(&after_move(&settings, Move::Typed("60".into()))), [Origin::Manual, Origin::Goal]);
}

#[check]
fn a_link_follows_a_lead_that_follows_the_goal_and_spares_a_prespecified_threshold() {
    let evaluation = &evaluate(MARKERS);
    let mut settings =
        Settings { selected: 0, link: Some(ThresholdLink::Score), ..following_goal(evaluation) };
    let linked = linked_thresholds(evaluation, &settings);
    assert_eq!(origins(&linked), [Origin::Goal, Origin::Linked]);
    assert_eq!(linked.models[1].threshold, Threshold::Typed("60".into()));
    settings.models[1].origin = Origin::Prespecified;
    assert_eq!(linked_thresholds(evaluation, &settings).models[1], settings.models[1]);
}

#[check]
fn the_command_that_the_page_names_repeats_any_mix_of_origins() {
    let all = [Origin::Default, Origin::Manual, Origin::Prespecified, Origin::Goal];
    for mix in all.into_iter().flat_map(|a| all.map(|b| [a, b])) {
        let mut session = open(MARKERS);
        session.evaluate(&Choices::default(), Checks::Skip).unwrap();
        let mut settings = Settings::starting(session.evaluation().unwrap());
        settings.goal.aim = crate::metrics::goal::Aim::MinTpr;
        for (model, origin) in settings.models.iter_mut().zip(mix) {
            (model.threshold, model.origin) = (Threshold::Typed("42".into()), origin);
        }
        let settings = linked_thresholds(session.evaluation().unwrap(), &settings);
        let state =
            PageState { choices: Choices::default(), sheets: Vec::new(), settings, answers: Vec::new() };
        let Run { report: of_page, flags, .. } = session.run_page(state).unwrap();
        let of_command = session.run(&[], &flags, Checks::Skip).unwrap().report;
        assert_eq!(
            (&of_page.json, &of_page.paragraph),
            (&of_command.json, &of_command.paragraph),
            "{flags:?}"
        );
        let json: Json = serde_json::from_str(&of_page.json).unwrap();
        assert_eq!(
            [0, 1].map(|at| json["models"][at]["point"]["origin"].clone()),
            mix.map(|origin| json!(origin))
        );
    }
}

#[check]
fn a_name_that_looks_like_a_citation_adds_no_reference() {
    let text = paragraph("label,Holm 1979\n1,9\n0,6\n1,7\n0,1\n", &[("threshold", "5")]);
    assert!(text.contains("Wilson EB") && !text.contains("Holm S"), "{text}");
}

#[check]
fn the_command_that_a_linked_page_names_gives_the_same_points() {
    let mut session = open(MARKERS);
    let run = session.run(&[], &[("link".into(), Some("b=tpr".into()))], Checks::Skip).unwrap();
    let points = |run: &Run| {
        let report: Json = serde_json::from_str(&run.report.json).unwrap();
        [0, 1].map(|model| report["models"][model]["point"].clone())
    };
    let [a, b] = points(&run);
    assert_eq!([&a["origin"], &b["origin"]], ["linked", "default"]);
    assert_eq!(a["tpr"], b["tpr"]);
    let (choices, settings) = (Choices::default(), run.settings);
    let page =
        session.run_page(PageState { choices, sheets: Vec::new(), settings, answers: Vec::new() }).unwrap();
    assert_eq!(points(&session.run(&[], &page.flags, Checks::Skip).unwrap()), [a, b]);
}

#[check]
fn typing_the_default_number_makes_the_threshold_manual() {
    let mut session = open("label,score\n1,0.9\n0,0.2\n");
    let settings = session.run(&[], &[], Checks::Skip).unwrap().settings;
    let model = moved(session.context(&settings).unwrap(), &Move::Typed("0.5".into())).unwrap();
    assert_eq!((&model.threshold, model.origin), (&settings.models[0].threshold, Origin::Manual));
}
