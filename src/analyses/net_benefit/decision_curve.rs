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
    Legend::of_models(frame, scene, scene.with_probabilities(), "")
}

/// No net benefit can exceed the prevalence.
fn grid(frame: Frame, scene: Scene) -> Grid {
    let prevalences = scene.with_probabilities().map(|model| model.prevalence());
    let top = scene.settings.params.prevalence.unwrap_or(prevalences.fold(1e-9, f64::max));
    let y = Axis::linear(-0.12 * top, 1.05 * top);
    Grid::wide(legend(frame, scene).above, curve_chart::probability_axis(scene), y, [4.4, 0.9, 1.0])
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, theme) = (grid(pen.frame, scene), pen.theme);
    grid.draw(pen, "Threshold probability", &at_prevalence("Net benefit", scene.settings.params.prevalence));
    let Some(lead) = scene.probability_lead() else {
        return grid.explain_empty(pen, "it needs probabilities");
    };
    // A curve may leave the plot at its foot and come back, so it is drawn in pieces.
    let pieces = |model: &ModelAtThreshold, strategy: fn(NetBenefit) -> f64| {
        let thresholds = (0..=200).map(|at| grid.x.value(f64::from(at) / 200.0).clamp(1e-9, 1.0 - 1e-9));
        let benefit = |x: f64| Some((x, strategy(NetBenefit::at(model.sweep, Some(x), &model.params).ok()?)));
        let points = Vec::from_iter(thresholds.filter_map(benefit));
        let pieces = points.chunk_by(|a, b| a.1.max(b.1) >= grid.y.low).map(|piece| grid.line(piece));
        Vec::from_iter(pieces.filter(|line| !line.is_empty()))
    };
    let (mut labels, mut entries) = (Labels::new(pen, grid.area), Vec::new());
    let zero = [grid.x.low, grid.x.high].map(|x| grid.at((x, 0.0)));
    pen.rule(zero[0], zero[1], theme.muted, pen.weight(1.5));
    labels.note(&zero, "treat none", theme.muted);
    for line in pieces(&lead, |benefit| benefit.of_treating_all) {
        pen.path(&line, theme.muted, pen.weight(1.5), None);
        labels.note(&line, "treat all", theme.muted);
    }
    let models = scene.with_probabilities().count();
    for model in scene.with_probabilities() {
        let (color, dashes) = (theme.model(model.style), Theme::dashes(model.style));
        for (piece, line) in pieces(&model, |benefit| benefit.of_model).iter().enumerate() {
            pen.path(line, color, pen.weight(2.2), dashes);
            match piece {
                0 => labels.name(line, &scene.legend_name(model.index), color, models),
                _ => labels.avoid(line),
            }
        }
        entries.push(Entry::of(scene, &model, String::new()));
    }
    curve_chart::threshold_line(scene, &grid).iter().for_each(|line| labels.avoid(line));
    labels.draw(pen);
    legend(pen.frame, scene).draw(pen, &entries);
}
