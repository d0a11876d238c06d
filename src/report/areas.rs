//! Each AUC with its interval, and a warning where that interval is known to be too narrow.

use super::analysis::{Analysis, ModelSummary};
use super::view::View;
use crate::input::error::Warning;
use crate::stats::interval::Interval;
use crate::stats::sweep::Sweep;
use crate::stats::{delong, roc};
use crate::text::numbers::{self, decimal, level};
use crate::text::words::quoted;

/// Otherwise why there is none.
pub fn auc_interval(model: &ModelSummary, level: f64) -> Result<Interval, String> {
    match (model.auc.value, model.auc_variance.value) {
        (Some(auc), Some(variance)) => {
            delong::interval(auc, variance, level).map_err(|reason| reason.0.into())
        }
        _ => Err(model.auc_variance.text.trim_start_matches("undefined: ").into()),
    }
}

/// Such as "95% DeLong interval 0.693 to 0.781".
pub fn auc_interval_text(model: &ModelSummary, share: f64) -> String {
    match auc_interval(model, share) {
        Ok(interval) => format!("{} DeLong interval {}", level(share), numbers::range(interval, decimal)),
        Err(reason) => format!("no interval, because {reason}"),
    }
}

/// Raw and standardised, over the zoomed range; none for the whole curve.
pub fn partial_area(sweep: &Sweep, view: &View) -> Option<[String; 2]> {
    if view.zoom == [0.0, 1.0] {
        return None;
    }
    let (raw, standardised) = roc::partial_auc(sweep, view.zoom).ok()?;
    Some([numbers::plain(numbers::significant(raw, 3)), decimal(standardised)])
}

/// Of each drawn model, after its name.
pub fn partial_areas(analysis: &Analysis, view: &View) -> Vec<[String; 3]> {
    let areas = view.shown(analysis).filter_map(|model| {
        let [raw, standardised] = partial_area(model.sweep, view)?;
        Some([view.short_name(model.index), raw, standardised])
    });
    areas.collect()
}

pub fn partial_text(analysis: &Analysis, view: &View) -> Option<String> {
    let areas = Vec::from_iter(
        partial_areas(analysis, view).into_iter().map(|[name, _, area]| format!("{area} for {name}")),
    );
    let range = numbers::range(view.zoom, numbers::plain);
    (!areas.is_empty()).then(|| {
        format!(
            "Over FPR {range}, the partial AUC (standardised after McClish) is {}.",
            crate::text::words::listed(areas)
        )
    })
}

pub fn narrow_intervals(analysis: &Analysis, view: &View) -> Vec<Warning> {
    let warnings = view.shown(analysis).filter_map(|model| {
        let summary = &analysis.summary.models[model.index];
        let auc = summary.auc.value.filter(|_| auc_interval(summary, view.level).is_ok())?;
        let message = format!(
            "The AUC interval of {} is likely too narrow: its smaller class has few rows, or few that are out of order.",
            quoted(model.name)
        );
        delong::is_too_narrow(auc, model.sweep.totals()).then(|| Warning::new("interval_too_narrow", message).about(model.name))
    });
    warnings.collect()
}

/// One line for beside the curves, when some interval is missing or too narrow.
pub fn caveat(analysis: &Analysis, view: &View) -> Option<String> {
    let summary = &analysis.summary.models[view.selected];
    match auc_interval(summary, view.level) {
        Err(reason) if summary.auc.value.is_some() => Some(format!("No AUC interval: {reason}.")),
        _ if narrow_intervals(analysis, view).is_empty() => None,
        _ => Some("Few rows, or few errors: AUC intervals run too narrow.".into()),
    }
}
