//! The charts of groups share their legend, their caption and their axis of rates.

use super::rates::{GroupAtThreshold, GroupRates};
use crate::charts::kit::prelude::*;

/// More curves than this cannot be told apart.
pub const MOST_CURVES: usize = 8;

pub fn groups<'a>(scene: Scene<'a>) -> Option<GroupRates<'a>> {
    GroupRates::of(scene.context, scene.settings.selected)
}

pub fn shown<'a>(scene: Scene<'a>, most: usize) -> Vec<GroupAtThreshold<'a>> {
    groups(scene)
        .map_or(Vec::new(), |groups| groups.largest(most).into_iter().map(|at| groups.all[at]).collect())
}

pub fn legend(frame: Frame, shown: &[GroupAtThreshold], sample_value: &str) -> Legend {
    Legend::new(frame, shown.iter().map(GroupAtThreshold::name), sample_value)
}

pub fn caption(scene: Scene, most: usize, key: String) -> Vec<Option<String>> {
    let (model, columns) = (scene.selected(), scene.conditions().groups.clone().unwrap_or_default());
    let (name, threshold) = (scene.short_name(model.index), model.rule_text());
    let subject = format!("{name} by {columns}, predicted positive at {threshold}.");
    vec![Some(subject), Some(key), groups(scene).and_then(|groups| groups.omission(most))]
}

/// Says what the bars or bands are, and names any assumed prevalence.
pub fn key_of_rates(scene: Scene, marks: &str) -> String {
    let name = scene.interval_name(Metric::Tpr, &scene.selected());
    let intervals = format!("{marks}: {} {name} intervals.", level(scene.settings.level));
    let assumed = scene.settings.params.prevalence.map(|share| {
        format!(" The assumed prevalence is {}, so precision has log-method intervals.", level(share))
    });
    intervals + &assumed.unwrap_or_default()
}

/// The axis has only a few possible ends, so that it seldom jumps while the slider moves.
pub fn rate_axis(values: impl Iterator<Item = f64>) -> Axis {
    let highest = values.fold(0.0, f64::max);
    Axis::linear(0.0, [0.002, 0.01, 0.04, 0.2].into_iter().find(|&end| highest <= end).unwrap_or(1.0))
}
