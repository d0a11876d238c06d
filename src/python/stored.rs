//! A record and a saved page hold the settings in format 1, which is frozen. www/state/stored-settings.ts reads it, and
//! writes it for the page, whose first screen has no room for this code.

use serde_json::{Map, Value as Json, json};

use crate::analyses::Question;
use crate::api::report::Run;
use crate::model::origin::Origin;
use crate::model::settings::{ModelSettings, Settings};
use crate::model::threshold::Threshold;

/// This is the version of the rules for reading files, as in www/state/stored.ts.
pub const RULES: u32 = 2;

/// Format 1 has these settings of the analyses at its top level.
const OWN_SETTINGS: [[&str; 3]; 6] = [
    ["zones", "zones", "goals"],
    ["recalibrates", "calibration", "recalibrates"],
    ["planning", "sample_size", "planning"],
    ["reference", "groups", "reference"],
    ["pair", "comparison", "pair"],
    ["lab_threshold", "lab", "threshold"],
];

/// Returns what the page needs to open the analysis of a report, apart from its files.
pub fn of_run(run: &Run) -> Json {
    let mut finished = Vec::new();
    crate::input::error::extend_distinct(
        &mut finished,
        run.answers.iter().map(|answer| name_of(&answer.question)),
    );
    json!({ "choices": run.choices, "view": view(&run.settings), "models": run.models, "sheets": {}, "finished": finished, "rules": RULES })
}

pub fn name_of(question: &Question) -> String {
    json!(question).as_object().and_then(|one| one.keys().next().cloned()).unwrap_or_default()
}

fn threshold(threshold: &Threshold) -> Json {
    if *threshold == Threshold::None { "nobody".into() } else { json!(threshold) }
}

fn model(model: &ModelSettings) -> Json {
    let mut fields = json!({
        "name": model.name, "style": model.style, "origin": model.origin, "threshold": threshold(&model.threshold),
        "is_prespecified": model.origin == Origin::Prespecified,
        "before_link": model.replaced.as_ref().map(|replaced| threshold(&replaced.threshold)),
    });
    if let Some(replaced) = &model.replaced {
        fields["origin_before_link"] = json!(replaced.origin);
    }
    fields
}

pub fn view(settings: &Settings) -> Json {
    let fields =
        |value: Option<Json>| if let Some(Json::Object(fields)) = value { fields } else { Map::new() };
    let mut view = fields(Some(json!(settings)));
    let mut analyses = fields(view.remove("analyses"));
    let mut plan = fields(analyses.remove("validation"));
    plan.extend(view.remove_entry("seed"));
    for [name, analysis, field] in OWN_SETTINGS {
        let mut own = fields(analyses.remove(analysis));
        view.extend(own.remove(field).map(|value| (name.into(), value)));
        analyses.extend((!own.is_empty()).then(|| (analysis.into(), own.into())));
    }
    let follows_goal = settings.models[settings.selected].origin == Origin::Goal;
    view.retain(|name, _| !["params", "link", "are_probabilities"].contains(&name.as_str()));
    view.extend(fields(Some(json!({
        "models": Vec::from_iter(settings.models.iter().map(model)),
        "stakes": settings.params,
        "hold": settings.link.map_or(json!(follows_goal.then_some("goal")), |link| json!(link)),
        "plan": plan,
        "omits_calibration": !settings.are_probabilities,
        "analyses": analyses,
    }))));
    view.into()
}
