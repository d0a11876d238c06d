//! The contest says who is compared and by what, so that the page can offer the choices.

use super::margin;
use super::measure::Measure;
use super::words::short_name;
use crate::analyses::comparison::pairs::{baseline_and_challenger, compared};
use crate::analyses::prelude::*;
use crate::charts::kit::scene::Scene;
use crate::charts::kit::theme::BASELINE_STYLE;
use crate::model::bounds::Bounds;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ContestView {
    /// The baseline comes first. There is no pair with fewer than two models.
    pair: Option<[usize; 2]>,
    baseline: Option<String>,
    /// Each model has its index, its name, and the text that makes it the baseline.
    models: Vec<(usize, String, String)>,
    /// Each measure has its id and its name.
    measures: Vec<(String, String)>,
    measure: String,
    /// The TPR at an FPR has this FPR.
    fpr: Option<f64>,
    is_percentage: bool,
    margin: f64,
    margins: Bounds,
}

pub fn describe(context: Context) -> ContestView {
    let (shown, terms) = (Measure::shown(context), context.settings.terms);
    let fpr = if let Measure::TprAtFpr(fpr) = shown { Some(fpr) } else { None };
    let offer = |measure: Measure| match measure {
        Measure::TprAtFpr(_) => {
            let own = if fpr.is_some() { shown } else { measure };
            own.check(context).ok().map(|()| (own.id(), format!("{} at {}", terms.tpr(), terms.fpr())))
        }
        // The page zooms in when this one is picked.
        Measure::PartialAuc(_) => Some((measure.id(), measure.name(terms))),
        _ => measure.check(context).ok().map(|()| (measure.id(), measure.name(terms))),
    };
    // A name reads better in a command, but only a key stays the same among several files.
    let models = &context.evaluation.summary.models;
    let is_one_file =
        models.iter().all(|model| model.key.split(':').next() == models[0].key.split(':').next());
    let id = |model: usize| if is_one_file { &models[model].name } else { &models[model].key }.clone();
    ContestView {
        baseline: baseline_and_challenger(context).map(|[baseline, _]| id(baseline)),
        pair: baseline_and_challenger(context),
        models: compared(context)
            .into_iter()
            .map(|model| (model, short_name(context, model), id(model)))
            .collect(),
        measures: Measure::all(context).into_iter().filter_map(offer).collect(),
        measure: shown.id(),
        fpr,
        is_percentage: shown.is_percentage(),
        margin: margin(context).ok().flatten().unwrap_or(0.0),
        margins: Bounds::closed(0.0, (0.99 * shown.width()).min(super::MARGIN.max)),
    }
}

/// The baseline is grey. A model that would be grey too takes the baseline's own style.
pub fn style_of(context: Context, model: usize) -> usize {
    let own = |model: usize| context.model(model).style;
    match baseline_and_challenger(context) {
        Some([baseline, _]) if model == baseline => BASELINE_STYLE,
        Some([baseline, _]) if own(model) % 6 == BASELINE_STYLE => {
            own(baseline) + usize::from(own(baseline) % 6 == BASELINE_STYLE)
        }
        _ => own(model),
    }
}

/// A chart that also stands in other views has these styles only in Compare.
pub fn style_in(scene: Scene, model: usize) -> usize {
    let is_compared = cfg!(feature = "full") && scene.layers.compares;
    if is_compared { style_of(scene.context, model) } else { scene.model(model).style }
}
