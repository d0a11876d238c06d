//! This chart shows the scores of each class, cut by the rule-out and the rule-in threshold.

use super::Zones;
use crate::charts::kit::lanes::{Plot, draw_axis, draw_marks};
use crate::charts::kit::prelude::*;

pub const CHART: Definition = Definition {
    caption: |_, scene| {
        let name = scene.short_name(scene.settings.selected);
        vec![Some(format!("Scores of {name}. Solid marks are ruled in."))]
    },
    figures: |scene| {
        one_if(scene.settings.analyses.zones.goals.is_some() && scene.evaluation.summary.has_positive)
    },
    has_axes: false,
    ..Definition::wide("Rule-out and rule-in zones", draw)
};

fn draw(pen: &mut Pen, scene: Scene) {
    let (plot, model, theme, frame) = (Plot::new(pen.frame, scene), scene.selected(), pen.theme, pen.frame);
    draw_axis(pen, &plot);
    let Some(Ok(steps)) = Zones::of(scene.context, model.index).map(|zones| zones.steps(model.sweep)) else {
        return;
    };
    let ([out, rule_in], area) = (steps.map(|step| plot.x(plot.axis.of_step(step))), plot.area);
    if steps[0] > steps[1] {
        pen.rectangle(Area { left: out.min(rule_in), right: out.max(rule_in), ..area }, theme.ink.mix(0.12));
    }
    draw_marks(pen, &plot, scene, steps[1], rule_in);
    let summary = &scene.evaluation.summary;
    let classes = [(&summary.positive_noun, theme.positive), (&summary.negative_noun, theme.negative)];
    for (lane, (noun, color)) in plot.lanes.iter().zip(classes) {
        pen.text(noun, (area.left, lane.area.top - frame.font), TextFormat::left(color).bold());
    }
    // Each name lies on the side of its line that faces away from the other line.
    for (name, x, is_left) in [("Rule out", out, out <= rule_in), ("Rule in", rule_in, out > rule_in)] {
        pen.rule((x, area.top), (x, area.bottom), theme.ink, pen.weight(2.0));
        let width = frame.text_width(name) + frame.font;
        let middle =
            (x + if is_left { -width } else { width } / 2.0).min(frame.width - width / 2.0).max(width / 2.0);
        pen.text(name, (middle, area.top - 0.7 * frame.font), TextFormat::centred(theme.ink).bold());
    }
}
