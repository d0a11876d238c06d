//! This chart shows the one-versus-rest ROC curve of each class.

use super::prelude::*;

/// More curves than this cannot be told apart, so they are drawn alike.
const MOST_NAMED: usize = 12;

pub const DEFINITION: Definition = Definition {
    figures: |scene| {
        let reports = &scene.evaluation.summary.class_reports;
        (0..reports.len()).filter(|&at| reports[at].hand_till.value.is_some()).collect()
    },
    ..Definition::square("Each class against the rest", draw)
};

fn draw(pen: &mut Pen, scene: Scene) {
    let summary = &scene.evaluation.summary;
    let (grid, theme, font) = (Grid::square(pen.frame, Axis::UNIT, Axis::UNIT), pen.theme, pen.frame.font);
    grid.draw(pen, "FPR: share of the rest flagged", "TPR: share of the class found");
    let classes = &summary.class_reports[scene.index].classes;
    let drawn: Vec<_> = classes.iter().filter(|class| !class.curve.is_empty()).collect();
    if drawn.is_empty() {
        return grid.explain_empty(pen, "curves need a score for each class");
    }
    pen.path(&grid.line(&[(0.0, 0.0), (1.0, 1.0)]), theme.muted.mix(0.6), pen.weight(1.0), Some((4.0, 4.0)));
    let (is_named, area) = (drawn.len() <= MOST_NAMED, grid.area);
    let pitch = (1.25 * font).min(0.7 * area.height() / (drawn.len() + 1) as f64);
    let size = if is_named { (pitch / font / 1.1).min(1.0) } else { 1.0 };
    let widest = pen.frame.widest(drawn.iter().map(|class| &class.short)).min(0.35 * area.width());
    let (left, right) = (area.right - widest - 6.5 * font, area.right - 0.4 * font);
    let line_at = |place: usize| area.bottom - (drawn.len() - place) as f64 * pitch + 0.3 * pitch;
    if is_named {
        let (top, bottom) = (line_at(0) - 1.6 * pitch, area.bottom - 1.0);
        pen.rectangle(Area { left: left - 0.3 * font, top, bottom, ..area }, theme.paper.mix(0.88));
        pen.text("AUC", (right, line_at(0) - pitch), TextFormat::right(theme.muted).sized(size));
    }
    for (style, class) in drawn.iter().enumerate() {
        let is_chosen = summary.has_positive && class.name == summary.positive;
        let color = if is_named || is_chosen { theme.model(style) } else { theme.muted.mix(0.45) };
        let width = pen.weight(if is_chosen { 3.0 } else { 1.5 });
        let dashes = Theme::dashes(style).filter(|_| is_named);
        pen.path(&grid.line(&class.curve), color, width, dashes);
        if is_named {
            let y = line_at(style);
            let how = TextFormat { size, bold: is_chosen, ..TextFormat::left(theme.ink) };
            pen.path(&[(left, y), (left + 1.8 * font, y)], color, width, dashes);
            pen.text(&pen.frame.fitted(&class.short, widest), (left + 2.3 * font, y), how);
            pen.text(&class.metrics.auc.text, (right, y), TextFormat { align: HPos::Right, ..how });
        }
    }
}
