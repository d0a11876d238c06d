//! This chart shows the one-versus-rest ROC curve of each class.

use super::kit::prelude::*;
use crate::model::classes::ClassSummary;

/// More curves than this cannot be told apart, so they are drawn alike.
const MOST_NAMED: usize = 12;

pub const CHART: Definition = Definition {
    figures: |scene| {
        let reports = &scene.evaluation.summary.class_reports;
        (0..reports.len()).filter(|&at| reports[at].hand_till.value.is_some()).collect()
    },
    ..Definition::square("Each class against the rest", draw)
};

fn draw(pen: &mut Pen, scene: Scene) {
    let (summary, terms, theme) = (&scene.evaluation.summary, scene.settings.terms, pen.theme);
    let classes = &summary.class_reports[scene.index].classes;
    let drawn = Vec::from_iter(classes.iter().filter(|class| !class.curve.is_empty()));
    let named = if drawn.len() <= MOST_NAMED { &drawn[..] } else { &[] };
    let entry = |(style, class): (usize, &&ClassSummary)| Entry {
        style,
        name: pen.frame.fitted(&class.short, 0.25 * pen.frame.width),
        value: class.metrics.auc.text.clone(),
    };
    let entries = Vec::from_iter(named.iter().enumerate().map(entry));
    let longest = entries.iter().map(|entry| entry.value.as_str()).max_by_key(|value| value.len());
    let legend = Legend::new(pen.frame, entries.iter().map(|entry| &entry.name), longest.unwrap_or(""));
    let grid = Grid::square(legend.above, Axis::UNIT, Axis::UNIT);
    grid.draw(pen, terms.name(Metric::Fpr), terms.name(Metric::Tpr));
    if drawn.is_empty() {
        return grid.explain_empty(pen, "curves need a score for each class");
    }
    let mut labels = grid.draw_reference(pen, DIAGONAL, None);
    for (style, class) in drawn.iter().enumerate() {
        let is_chosen = summary.has_positive && class.name == summary.positive;
        let color = if style < named.len() || is_chosen { theme.model(style) } else { theme.muted.mix(0.45) };
        let dashes = Theme::dashes(style).filter(|_| style < named.len());
        let line = grid.line(&class.curve);
        pen.path(&line, color, pen.weight(if is_chosen { 3.0 } else { 1.5 }), dashes);
        labels.name(&line, &class.short, color, drawn.len());
    }
    labels.draw(pen);
    legend.draw(pen, &entries);
}
