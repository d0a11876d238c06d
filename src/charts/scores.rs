//! This chart gives each class a lane of scores. The threshold cuts the lanes into the four cells of the matrix.

use super::kit::lanes::{Plot, draw_axis, draw_marks};
use super::kit::prelude::*;
use crate::analyses::validation::chart::{choices_caption, draw_choices};

pub const CHART: Definition = Definition {
    overlay: draw_scores,
    hit: |frame, scene, (x, _), _| {
        let plot = Plot::new(frame, scene);
        let step = plot.axis.nearest((x - plot.area.left) / plot.area.width());
        Some(Hit { model: scene.settings.selected, step, is_held: false })
    },
    caption: |_, scene| {
        let model = scene.selected();
        let (name, rule) = (scene.short_name(model.index), model.rule_text());
        let key = format!(
            "Scores of {name}; solid marks are predicted positive ({rule}). TP, FP, TN, FN: true and false positives and negatives."
        );
        vec![Some(key), choices_caption(scene)]
    },
    figures: one_for_two_classes,
    has_axes: false,
    ..Definition::wide("Scores", |pen, scene| {
        let plot = Plot::new(pen.frame, scene);
        draw_axis(pen, &plot);
        draw_choices(pen, &plot, scene);
    })
};

fn draw_scores(pen: &mut Pen, scene: Scene) {
    let plot = Plot::new(pen.frame, scene);
    let (theme, area) = (pen.theme, plot.area);
    let step = scene.selected().threshold.step(plot.sweep);
    let line = plot.x(plot.axis.of_threshold(scene.selected().threshold));
    let flagged = if plot.sweep.lower() { Area { right: line, ..area } } else { Area { left: line, ..area } };
    pen.rectangle(flagged, theme.ink.mix(0.05));
    let colors = [theme.positive, theme.negative];
    draw_marks(pen, &plot, scene, step, line);
    pen.rule((line, area.top), (line, area.bottom + 0.3 * pen.frame.font), theme.ink, pen.weight(2.0));
    draw_headings(pen, &plot, scene, line, colors);
    let half = 0.55 * pen.frame.text_width("Threshold");
    let at = (line.min(pen.frame.width - half).max(half), area.top - 0.7 * pen.frame.font);
    pen.text("Threshold", at, TextFormat::centred(theme.ink).bold());
}

fn draw_headings(pen: &mut Pen, plot: &Plot, scene: Scene, line: f64, colors: [RGBAColor; 2]) {
    let (summary, c, frame) = (&scene.evaluation.summary, scene.selected().confusion, pen.frame);
    let alarms = if c.fp == 1.0 { "false alarm" } else { "false alarms" };
    // The words give way to the abbreviations where the largest counts would leave the class no room.
    let widest = |words: [&str; 2]| {
        frame.text_width(&format!(
            "{0} {1} {0} {2}",
            count(c.positives().max(c.negatives())),
            words[0],
            words[1]
        ))
    };
    let class_width = 1.08 * frame.widest([&summary.positive_noun, &summary.negative_noun]);
    let is_short =
        scene.layers.is_plain || class_width + widest(["correct", "false alarms"]) > plot.area.width();
    let [tp, fn_, fp, tn] =
        if is_short { ["TP", "FN", "FP", "TN"] } else { ["found", "missed", alarms, "correct"] };
    let room = (plot.area.width() - widest([tn, fp]) - frame.font).max(3.0 * frame.font);
    let words = [
        (&summary.positive_noun, (c.fn_, fn_), (c.tp, tp)),
        (&summary.negative_noun, (c.tn, tn), (c.fp, fp)),
    ];
    for ((lane, color), (class, unflagged, flagged)) in plot.lanes.into_iter().zip(colors).zip(words) {
        let sides = if plot.sweep.lower() { [flagged, unflagged] } else { [unflagged, flagged] };
        let [left, right] = sides.map(|(rows, word)| format!("{} {word}", count(rows)));
        let (y, pad) = (lane.area.top - frame.font, 0.3 * frame.font);
        let label = |pen: &mut Pen, text: &str, (x, y): Point, how: TextFormat| {
            let width = frame.text_width(text) * if how.bold { 1.05 } else { 0.95 };
            let left = if matches!(how.align, HPos::Left) { x } else { x - width };
            let backing =
                Area { left, right: left + width, top: y - 0.6 * frame.font, bottom: y + 0.6 * frame.font };
            if backing.contains((line, y)) {
                let gap = Area { left: line - pad / 2.0, right: line + pad / 2.0, ..backing };
                pen.rectangle(gap, pen.theme.paper.mix(0.85));
            }
            pen.text(text, (x, y), how);
        };
        let (x, counts) = (plot.area.left + pad, TextFormat::left(pen.theme.ink));
        let class = if is_short { frame.fitted(class, room) } else { class.clone() };
        label(pen, &class, (x, y), TextFormat::left(color).bold());
        if scene.layers.hides_counts {
            continue;
        }
        let x = x + frame.text_width(&class) * 1.08 + 0.5 * frame.font;
        // A count that has no room on its own side of the line points there.
        let left = if line < x { format!("← {left}") } else { left };
        let right = if line > plot.area.right - pad { format!("{right} →") } else { right };
        label(pen, &left, (x, y), counts);
        label(pen, &right, (plot.area.right - pad, y), TextFormat { align: HPos::Right, ..counts });
    }
}
