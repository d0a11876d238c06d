//! The rank plot sets each case's rank under the challenger against its rank under the baseline.

use rand::RngExt;

use super::corners::{Corner, Corners, UNPAIRED};
use super::style_of;
use crate::analyses::Question;
use crate::analyses::comparison::Mcnemar;
use crate::analyses::comparison::pairs::{baseline_and_challenger, named_baseline};
use crate::analyses::prelude::{Analysis, Context, Deserialize, RowEvaluation, Scope, Serialize, Value};
use crate::analyses::results::results_of;
use crate::charts::kit::prelude::*;
use crate::model::rows::Order;
use crate::stats::random::stream;

/// More cases than this become a density.
const MOST_DOTS: f64 = 6000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RankPlot([usize; 2]);

#[derive(Serialize, Deserialize)]
pub enum Ranks {
    /// Each dot has its two ranks, from 0 to 1, and says whether its case is positive.
    Dots(Vec<([f32; 2], bool)>),
    /// Each cell has the weight of its positive and of its negative cases. The cells go row by row from the lower left.
    Density(Vec<[f32; 2]>),
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RankPlotView {
    key: String,
}

impl Analysis for RankPlot {
    type Output = Ranks;
    type View = RankPlotView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let is_shown =
            !matches!(scope, Scope::Report(call) if !call.has_figures || named_baseline(context).is_none());
        Vec::from_iter(baseline_and_challenger(context).filter(|_| is_shown).map(Self))
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<Ranks> {
        let (ranked, mut random) = (rows.ranked_pair(self.0, Order::Any).ok_or(UNPAIRED)?, stream(0, 0));
        let shares = self.0.map(|model| {
            let sweep = &rows.evaluation.sweeps[model];
            Vec::from_iter((0..=sweep.last()).map(|step| sweep.share(step) as f32))
        });
        // Tied cases are spread over the ranks that they share, so each stays on its side of a threshold.
        let mut place = |row: usize| {
            [0, 1].map(|model| {
                let (step, shares) = (ranked.models[model].step(row), &shares[model]);
                1.0 - shares[step] + (shares[step] - shares[step - 1]) * random.random_range(0.04..0.96)
            })
        };
        let (all, is_positive) = (0..ranked.population.rows, |row| row < ranked.population.positive_rows);
        let cases = all.clone().map(|row| ranked.count(row)).sum::<f64>();
        if cases <= MOST_DOTS {
            let cases = all.rev().flat_map(|row| std::iter::repeat_n(row, ranked.count(row) as usize));
            return Ok(Ranks::Dots(cases.map(|row| (place(row), is_positive(row))).collect()));
        }
        // With few cases in a cell, the density would show mostly noise.
        let side = ((cases / 20.0).sqrt() as usize).clamp(20, 48);
        // One row of a frequency table may cover many cells.
        let (mut cells, draws) = (vec![[0.0; 2]; side * side], (200_000 / all.len()).max(1));
        for row in all.flat_map(|row| std::iter::repeat_n(row, draws)) {
            let [x, y] = place(row).map(|rank| ((rank * side as f32) as usize).min(side - 1));
            cells[y * side + x][usize::from(!is_positive(row))] += ranked.weight(row) as f32;
        }
        Ok(Ranks::Density(cells))
    }

    fn view(&self, ranks: &Ranks, context: Context) -> RankPlotView {
        let summary = &context.evaluation.summary;
        let (positive, negative) = (&summary.positive_noun, &summary.negative_noun);
        let key = match ranks {
            Ranks::Dots(_) => format!("Orange: {positive}. Blue: {negative}."),
            Ranks::Density(_) => format!("Orange: denser for {positive}. Blue: denser for {negative}."),
        };
        RankPlotView { key }
    }
}

pub const CHART: Definition = Definition {
    overlay: draw_corners,
    caption: |_, scene| {
        let rule = |model: usize| format!("{} {}", scene.legend_name(model), scene.model(model).rule_text());
        let lines = |pair: [usize; 2]| format!("Lines: the thresholds, {}.", pair.map(rule).join(" and "));
        current(scene).map_or(Vec::new(), |(plot, ranks)| {
            vec![Some(plot.view(&ranks, scene.context).key), Some(lines(plot.0))]
        })
    },
    figures: |scene| one_if(current(scene).is_some()),
    ..Definition::square("Which cases change?", draw)
};

fn current<'a>(scene: Scene<'a>) -> Option<(&'a RankPlot, Ranks)> {
    let pair = baseline_and_challenger(scene.context)?;
    results_of::<RankPlot>(scene.answers).find(|(plot, _)| plot.0 == pair)
}

/// www/panels/verdict/verdict.css places the corners' buttons by these margins.
fn grid(frame: Frame) -> Grid {
    let area = Area {
        left: 1.7 * frame.font,
        top: 0.9 * frame.font,
        right: frame.width - 1.0,
        bottom: frame.height - 1.9 * frame.font,
    };
    Grid { area, x: Axis::UNIT, y: Axis::UNIT, strip: 0.0 }
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, theme, font) = (grid(pen.frame), pen.theme, pen.frame.font);
    let Some((RankPlot(pair), ranks)) = current(scene) else { return };
    match ranks {
        Ranks::Dots(dots) => {
            let radius = pen.weight((70.0 / (dots.len() as f64).sqrt()).clamp(1.2, 3.0));
            for ([x, y], is_positive) in dots {
                pen.disc(grid.at((x.into(), y.into())), radius, theme.class(is_positive));
            }
        }
        Ranks::Density(cells) => draw_density(pen, &grid, &cells),
    }
    let (area, (x, y)) = (grid.area, grid.area.centre());
    let titles = [0, 1].map(|side| {
        pen.axis_titles[side].clone().unwrap_or(format!("Rank by {} →", scene.legend_name(pair[side])))
    });
    let how = TextFormat::centred(theme.ink);
    pen.text(&pen.frame.fitted(&titles[0], area.width()), (x, area.bottom + 1.2 * font), how);
    pen.text(
        &pen.frame.fitted(&titles[1], area.height()),
        (0.7 * font, y),
        TextFormat { upright: true, ..how },
    );
}

/// Each class is scaled to its own size, so that rare positives show too.
fn draw_density(pen: &mut Pen, grid: &Grid, cells: &[[f32; 2]]) {
    let side = cells.len().isqrt();
    let totals = [0, 1]
        .map(|class| cells.iter().map(|cell| f64::from(cell[class])).sum::<f64>().max(f64::MIN_POSITIVE));
    for (at, cell) in cells.iter().enumerate().filter(|(_, cell)| **cell != [0.0; 2]) {
        let [positive, negative] =
            [0, 1].map(|class| f64::from(cell[class]) / totals[class] * cells.len() as f64);
        let corner = |step: usize| {
            grid.at(((at % side + step) as f64 / side as f64, (at / side + step) as f64 / side as f64))
        };
        let ((left, bottom), (right, top)) = (corner(0), corner(1));
        let (color, density) =
            if positive > negative { (pen.theme.positive, positive) } else { (pen.theme.negative, negative) };
        pen.rectangle(Area { left, top, right, bottom }, color.mix((0.4 * density.sqrt()).min(1.0)));
    }
}

fn draw_corners(pen: &mut Pen, scene: Scene) {
    let (grid, theme) = (grid(pen.frame), pen.theme);
    let is_drawn = || {
        scene
            .answers
            .iter()
            .any(|answer| matches!(answer.question, Question::RankPlot(_)) && answer.output().is_ok())
    };
    let Some(pair) = baseline_and_challenger(scene.context).filter(|_| is_drawn()) else { return };
    let [x, y] = pair.map(|model| 1.0 - scene.model(model).sweep.share(scene.model(model).step));
    let (area, (x, y), styles) =
        (grid.area, grid.at((x, y)), pair.map(|model| style_of(scene.context, model)));
    // The cases on which the models agree are pale.
    pen.rectangle(
        Area { left: x, bottom: y, top: area.top - 3.0, right: area.right + 1.0 },
        theme.paper.mix(0.62),
    );
    pen.rectangle(
        Area { right: x, top: y, left: area.left - 3.0, bottom: area.bottom + 3.0 },
        theme.paper.mix(0.62),
    );
    pen.rectangle(Area { right: x, bottom: y, ..area }, theme.model(styles[1]).mix(0.08));
    pen.rectangle(Area { left: x, top: y, ..area }, theme.model(styles[0]).mix(0.08));
    for (line, style) in
        [[(x, area.top), (x, area.bottom)], [(area.left, y), (area.right, y)]].iter().zip(styles)
    {
        pen.rule(line[0], line[1], theme.model(style), pen.weight(1.8));
    }
    corners(scene, pair).into_iter().flatten().for_each(|corner| label(pen, &corner, area));
}

/// The page counts all four corners. A report has only the two in which the models differ, from McNemar's test.
fn corners(scene: Scene, pair: [usize; 2]) -> Option<Vec<Corner>> {
    if let Some(view) = Corners::live_view(scene.context) {
        return Some(view.corners);
    }
    let is_current = |test: &Mcnemar| {
        pair.iter().all(|model| test.pair.contains(model))
            && test.steps == test.pair.map(|model| scene.model(model).step)
    };
    let (test, [positives, negatives, _]) =
        results_of::<Mcnemar>(scene.answers).find(|(test, _)| is_current(test))?;
    let corner = |side: usize| {
        // A model that alone predicts a case positive is alone right for a positive case, and alone wrong for a negative one.
        let own = usize::from(test.pair[1] == pair[side]);
        Corner::new(
            scene.context,
            pair,
            [side == 0, side == 1],
            [positives.only[own], negatives.only[1 - own]],
        )
    };
    Some(vec![corner(0), corner(1)])
}

fn label(pen: &mut Pen, Corner { are_predicted: [is_right, is_upper], title, counts }: &Corner, area: Area) {
    let (font, theme, title) = (pen.frame.font, pen.theme, pen.frame.fitted(title, 0.5 * area.width()));
    let (width, height) = (pen.frame.widest([&title, &counts[0], &counts[1]]) + 0.5 * font, 4.0 * font);
    let left = if *is_right { area.right - width - 3.0 } else { area.left + 3.0 };
    let top = if *is_upper { area.top + 3.0 } else { area.bottom - height - 3.0 };
    pen.rectangle(Area { left, top, right: left + width, bottom: top + height }, theme.paper.mix(0.86));
    let (x, align) =
        if *is_right { (left + width - 0.3 * font, HPos::Right) } else { (left + 0.3 * font, HPos::Left) };
    for (line, (text, color)) in
        [(&title, theme.ink), (&counts[0], theme.positive), (&counts[1], theme.negative)]
            .into_iter()
            .enumerate()
    {
        let how = TextFormat { bold: line == 0, align, ..TextFormat::left(color) };
        pen.text(text, (x, top + (0.8 + 1.22 * line as f64) * font), how);
    }
}
