//! These marks show, on any chart along the FPR axis, where two curves cross and where each one is better.

use super::crossings::Crossings;
use super::difference::{Difference, DifferenceBand};
use super::pairs::chosen_pair;
use crate::analyses::results::results_of;
use crate::analyses::verdict::style_in;
use crate::charts::kit::prelude::*;
use crate::resample::curves::BandSettings;
use crate::stats::roc;

/// Returns the band of the chosen pair, if it has been resampled for the present settings.
pub fn current_band<'a>(scene: Scene<'a>) -> Option<(&'a Difference, DifferenceBand)> {
    (!scene.layers.hides_strip).then_some(())?;
    let current = Difference { pair: chosen_pair(scene.context)?, band: BandSettings::of(scene.context) };
    results_of(scene.answers).find(|(question, _)| **question == current)
}

pub fn strip_caption(scene: Scene) -> Option<String> {
    let [a, b] = current_band(scene)?.0.pair.map(|model| scene.legend_name(model));
    Some(format!("Strip: {a} against {b}, by a {} simultaneous bootstrap band.", level(scene.settings.level)))
}

pub fn crossings(scene: Scene) -> impl Iterator<Item = f64> {
    let all = results_of::<Crossings>(scene.answers).flat_map(|(_, found)| found.fprs);
    let axis = scene.fpr_axis();
    all.filter(move |&fpr| axis.holds(fpr))
}

pub fn draw_crossings(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let Some(pair) = chosen_pair(scene.context) else { return };
    for fpr in crossings(scene) {
        let [a, b] = pair.map(|model| roc::tpr_at(&scene.evaluation.sweeps[model], fpr));
        cross(pen, grid.at((fpr, a.min(b))));
    }
}

pub fn cross(pen: &mut Pen, (x, y): Point) {
    let arm = 0.24 * pen.frame.font;
    for slope in [-arm, arm] {
        pen.path(&[(x - arm, y - slope), (x + arm, y + slope)], pen.theme.ink, pen.weight(1.2), None);
    }
}

/// Lays out a grid in the frame, leaving room for the strip if there is one.
pub fn above_strip(frame: Frame, scene: Scene, lay_out: impl FnOnce(Frame) -> Grid) -> Grid {
    let strip = if current_band(scene).is_some() { (1.35 * frame.font).round() } else { 0.0 };
    Grid { strip, ..lay_out(Frame { height: frame.height - strip, ..frame }) }
}

pub fn draw_strip(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let Some((_, band)) = current_band(scene) else { return };
    // Each point of the band stands for the FPRs that are nearest to it.
    let half = grid.area.width() / (band.points.len() + 1) as f64 / 2.0;
    let (top, bottom) = (grid.area.bottom + 3.0, grid.area.bottom + grid.strip + 1.0);

    for region in &band.regions {
        let (left, right) = (grid.at((region.from, 0.0)).0 - half, grid.at((region.to, 0.0)).0 + half);
        let color = region.leader.map(|model| pen.theme.model(style_in(scene, model)));
        pen.rectangle(Area { left, top, right, bottom }, color.unwrap_or(pen.theme.grid));
        let texts = match region.leader.map(|model| scene.legend_name(model)) {
            Some(name) => [format!("{name} is better"), name, "better".into()],
            None => ["these data cannot tell", "cannot tell", "?"].map(String::from),
        };
        let ink = if color.is_some() { pen.theme.paper } else { pen.theme.muted };
        let how = TextFormat { size: 0.85, bold: color.is_some(), ..TextFormat::centred(ink) };
        if let Some(text) = texts.iter().find(|text| 0.9 * pen.frame.text_width(text) < right - left) {
            pen.text(text, ((left + right) / 2.0, (top + bottom) / 2.0 + 0.5), how);
        }
    }
}
