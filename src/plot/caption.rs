//! The key under an exported figure, which has no page around it to explain it.

use plotters::style::text_anchor::HPos;

use super::curve::Kind;
use super::curves::points_in_view;
use super::pen::{Frame, Pen, Type};
use super::{Chart, Scene};
use crate::report::areas::partial_text;
use crate::report::view::letter;
use crate::text::numbers::level;
use crate::text::words::listed;

const SIZE: f64 = 0.85;

pub fn of(chart: &Chart, frame: Frame, scene: Scene) -> String {
    let (view, findings) = (scene.view, scene.findings);
    let threshold = |model: usize| view.models[model].threshold.shown(&scene.analysis.sweeps[model]);
    let points = |kind: Kind| {
        let in_view = points_in_view(frame, scene, kind);
        let points = view
            .shown(scene.analysis)
            .filter(|it| in_view.contains(&it.index))
            .take(8)
            .map(|it| format!("{} at {}", letter(it.style), threshold(it.index)));
        let bars = if findings.intervals {
            format!(", with {} Wilson intervals", level(view.level))
        } else {
            String::new()
        };
        let is_counted = !scene.analysis.summary.models[view.selected].has_weights;
        (!in_view.is_empty())
            .then(|| format!("Points: {}{}.", listed(points.collect()), if is_counted { &bars } else { "" }))
    };
    let said = match chart {
        Chart::Scores => vec![
            Some(format!(
                "Scores of {}. Solid is flagged, at the threshold {}.",
                view.short_name(view.selected),
                threshold(view.selected)
            )),
            scene
                .validation()
                .map(|_| "The bar on the axis is the middle of the thresholds chosen in validation.".into()),
        ],
        Chart::Pr => vec![points(Kind::Pr)],
        Chart::Roc => vec![
            partial_text(scene.analysis, view),
            points(Kind::Roc),
            scene.difference().map(|band| {
                let [a, b] = band.pair.map(|model| letter(scene.style(model)));
                format!("Strip: {a} against {b}, by a {} simultaneous bootstrap band.", level(view.level))
            }),
            findings
                .bands
                .first()
                .map(|_| format!("Shading: {} pointwise bootstrap bands.", level(view.level))),
            findings
                .folds
                .first()
                .map(|_| "Faint: folds. Dotted: their mean, shaded by one SD. Bold: pooled.".into()),
            (findings.hull || findings.cost_line).then(|| "Wide grey line: convex hull.".into()),
            findings
                .crossings
                .iter()
                .find(|&&fpr| scene.fpr_axis().holds(fpr))
                .map(|_| "×: a crossing.".into()),
        ],
        Chart::Difference => vec![scene.difference().map(|band| format!("Shading: {}", band.method))],
        Chart::Trade => vec![crate::report::decision::describe(scene.analysis, view).near],
        Chart::HeldOut => {
            vec![scene.validation().map(|it| format!("{}, by {}.", view.short_name(it.model), it.method))]
        }
        Chart::Learning(_) => vec![Some("Lines are means, and shading the range, over the repeats.".into())],
        _ => Vec::new(),
    };
    said.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// At the foot of the frame. Gives the height that it took.
pub fn draw(pen: &mut Pen, text: &str) -> f64 {
    let (frame, mut lines) = (pen.frame, Vec::<String>::new());
    for word in text.split_whitespace() {
        match lines
            .last_mut()
            .filter(|line| SIZE * frame.text_width(&format!("{line} {word}")) < frame.width - frame.font)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    let pitch = 1.25 * SIZE * frame.font;
    let height = (pitch * (lines.len() as f64 + 0.7)).round();
    for (at, line) in lines.iter().enumerate() {
        let y = frame.height - height + (at as f64 + 0.9) * pitch;
        pen.text(line, (0.5 * frame.font, y), Type { size: SIZE, ..Type::new(pen.theme.muted, HPos::Left) });
    }
    height
}
