//! The decision curve shows each model's net benefit at each threshold, against treating all and treating none.

use crate::charts::kit::prelude::*;
use crate::model::net_benefit::NetBenefit;

pub const CHART: Definition = Definition {
    overlay: |pen, scene| {
        let (grid, model) = (grid(pen.frame, scene), scene.selected());
        curve_chart::draw_threshold(pen, scene, &grid);
        let point = model.threshold_value().zip(model.net_benefit().ok().map(|benefit| benefit.of_model));
        if let Some((x, y)) = point.filter(|&(x, y)| grid.x.holds(x) && grid.y.holds(y)) {
            pen.disc(grid.at((x, y)), 0.35 * pen.frame.font, pen.theme.model(model.style));
        }
    },
    hit: |frame, scene, (x, _), _| {
        let model = scene.with_probabilities().find(|model| model.index == scene.settings.selected)?;
        let step = model.sweep.step_at(grid(frame, scene).x_at(x));
        Some(Hit { model: model.index, step, is_held: false })
    },
    figures: |scene| one_if(scene.with_probabilities().next().is_some() && scene.settings.are_probabilities),
    ..Definition::square("Decision curve", draw)
};

fn legend(frame: Frame, scene: Scene) -> Legend {
    Legend::new(frame, scene.with_probabilities().map(|model| scene.legend_name(model.index)), "")
}

/// No net benefit can exceed the prevalence.
fn grid(frame: Frame, scene: Scene) -> Grid {
    let prevalences = scene.with_probabilities().map(|model| model.prevalence());
    let top = scene.settings.params.prevalence.unwrap_or(prevalences.fold(1e-9, f64::max));
    let y = Axis::linear(-0.12 * top, 1.05 * top);
    Grid::wide(legend(frame, scene).above, curve_chart::probability_axis(scene), y, [4.4, 0.9, 1.0])
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, theme, font) = (grid(pen.frame, scene), pen.theme, pen.frame.font);
    grid.draw(pen, "Threshold probability", &at_prevalence("Net benefit", scene.settings.params.prevalence));
    let Some(lead) = scene.probability_lead() else {
        return grid.explain_empty(pen, "it needs probabilities");
    };
    // A curve may leave the plot at its foot and come back, so it is drawn in pieces.
    let pieces = |model: &ModelAtThreshold, strategy: fn(NetBenefit) -> f64| {
        let thresholds = (0..=200).map(|at| grid.x.value(f64::from(at) / 200.0).clamp(1e-9, 1.0 - 1e-9));
        let benefit = |x: f64| Some((x, strategy(NetBenefit::at(model.sweep, Some(x), &model.params).ok()?)));
        let points = Vec::from_iter(thresholds.filter_map(benefit));
        Vec::from_iter(points.chunk_by(|a, b| a.1.max(b.1) >= grid.y.low).map(|piece| grid.line(piece)))
    };
    let (zero, label) = (grid.at((0.0, 0.0)).1, TextFormat::left(theme.muted).sized(0.9));
    pen.rule((grid.area.left, zero), (grid.area.right, zero), theme.muted, pen.weight(1.5));
    // Treating all crosses zero at the prevalence, and a model's curve often dips at the far end.
    let crossing = grid.at((scene.settings.params.prevalence.unwrap_or(lead.prevalence()), 0.0)).0;
    let x = ((crossing + grid.area.right) / 2.0).min(grid.area.right - 2.5 * font);
    pen.text("treat none", (x, zero + 0.7 * font), TextFormat { align: HPos::Center, ..label });
    for line in pieces(&lead, |benefit| benefit.of_treating_all).iter().filter(|line| !line.is_empty()) {
        pen.path(line, theme.muted, pen.weight(1.5), None);
        let &(x, y) = line.iter().find(|point| point.1 > zero - 1.2 * font).unwrap_or(&line[line.len() - 1]);
        let has_room_left = x - grid.area.left > 5.0 * font;
        let (x, align) =
            if has_room_left { (x - 0.5 * font, HPos::Right) } else { (x + 0.5 * font, HPos::Left) };
        pen.text("treat all", (x, y.min(zero - 0.7 * font)), TextFormat { align, ..label });
    }
    let mut entries = Vec::new();
    for model in scene.with_probabilities() {
        let (color, dashes) = (theme.model(model.style), Theme::dashes(model.style));
        for line in pieces(&model, |benefit| benefit.of_model) {
            pen.path(&line, color, pen.weight(2.2), dashes);
        }
        entries.push(Entry::of(scene, &model, String::new()));
    }
    legend(pen.frame, scene).draw(pen, &entries);
}
