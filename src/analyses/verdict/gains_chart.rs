//! This forest plot shows the gain with its interval: for all rows, and for each group, class, fold or slice.

use super::gain::{Gain, Ruling};
use super::measure::Measure;
use super::question::{Outcome, Verdict};
use super::style_of;
use super::words::{Words, group_name, level_text};
use crate::analyses::comparison::pairs::baseline_and_challenger;
use crate::analyses::results::results_of;
use crate::analyses::slices;
use crate::charts::kit::prelude::*;
use crate::stats::interval::Interval;
use crate::text::numbers::significant;
use crate::text::words::shortened;

pub const CHART: Definition = Definition {
    caption: |_, scene| {
        let Some((question, outcome)) = current(scene) else { return Vec::new() };
        let words = Words { question, outcome: &outcome, context: scene.context };
        let ([baseline, challenger], level) = (words.names(), level_text(question.level));
        vec![
            Some(format!(
                "The gain of {challenger} over {baseline} in {}{}.",
                words.measure(),
                question.measure.unit().replacen(' ', ", in ", 1)
            )),
            Some(format!("Bars: {level} intervals, corrected for the number of parts under each heading.")),
            words.margin().map(|_| "Yellow: the tolerated loss.".into()),
        ]
    },
    figures: |scene| one_if(current(scene).is_some()),
    has_axes: false,
    ..Definition::square("For whom?", draw)
};

pub fn current<'a>(scene: Scene<'a>) -> Option<(&'a Verdict, Outcome)> {
    let pair = baseline_and_challenger(scene.context)?;
    results_of::<Verdict>(scene.answers).find(|(question, _)| question.pair == pair)
}

pub enum Row {
    Heading(String),
    Gain { name: String, gain: Option<f64>, text: String, interval: Option<Interval>, ruling: Ruling },
    Folds(Vec<f64>),
}

impl Row {
    fn new(
        name: String,
        measure: Measure,
        gain: Option<f64>,
        interval: Option<Interval>,
        margin: Option<f64>,
    ) -> Self {
        let text = gain.map_or("undefined".into(), |gain| measure.gain_text(gain));
        Self::Gain { name, gain, text, interval, ruling: Ruling::of(interval, margin) }
    }

    pub fn spoken(&self) -> Option<String> {
        match self {
            Self::Heading(text) => Some(format!("{text}: ")),
            Self::Gain { name, text, ruling, .. } => Some(format!("{name} {text}, {}. ", ruling.text())),
            Self::Folds(_) => None,
        }
    }

    /// Where not all rows fit, those whose intervals end lowest stay.
    fn urgency(&self) -> f64 {
        if let Self::Gain { interval, .. } = self {
            interval.map_or(f64::MAX, |ends| ends[1])
        } else {
            f64::MIN
        }
    }
}

pub fn rows(words @ Words { question, outcome, context }: Words) -> Vec<Row> {
    let row = |name: String, measure: Measure, gain: &Gain, margin| {
        Row::new(name, measure, gain.gain.ok(), gain.interval(), margin)
    };
    let (measure, margin, folds) = (question.measure, words.margin(), outcome.whole.fold_gains());
    let mut rows = vec![row("All rows".into(), measure, &outcome.whole, margin)];
    rows.extend((!folds.is_empty()).then(|| Row::Folds(folds.into())));
    if let Some(column) = context.conditions().groups.as_ref().filter(|_| !outcome.groups.is_empty()) {
        rows.push(Row::Heading(format!("By {column}")));
        rows.extend(outcome.groups.iter().map(|(name, gain)| row(group_name(name), measure, gain, margin)));
    }
    if !outcome.classes.is_empty() {
        rows.push(Row::Heading(format!(
            "{} by class, in percentage points",
            context.settings.terms.recall()
        )));
        let name = |class: usize| shortened(&context.evaluation.summary.classes[class], 40);
        let margin = margin.filter(|_| measure == Measure::ClassAccuracy);
        rows.extend(
            outcome
                .classes
                .iter()
                .map(|(class, gain)| row(name(*class), Measure::ClassAccuracy, gain, margin)),
        );
    }
    rows
}

/// Leaves out the least urgent rows, and says so.
fn fitted(mut rows: Vec<Row>, most: usize) -> Vec<Row> {
    let all = rows.len();
    if all > most {
        let mut urgencies = Vec::from_iter(rows.iter().map(Row::urgency).zip(0..).skip(1));
        urgencies.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (kept, mut places) = (Vec::from_iter(urgencies.iter().take(most - 2).map(|own| own.1)), 0..);
        rows.retain(|_| places.next().is_some_and(|at| at == 0 || kept.contains(&at)));
        rows.push(Row::Heading(format!(
            "{} more, whose intervals end higher or are absent",
            all - rows.len()
        )));
    }
    rows
}

fn axis(rows: &[Row], margin: Option<f64>) -> Axis {
    let values = rows.iter().flat_map(|row| match row {
        Row::Heading(_) => Vec::new(),
        Row::Gain { gain, interval, .. } => interval.iter().flatten().chain(gain).copied().collect(),
        Row::Folds(gains) => gains.clone(),
    });
    let (low, high) = values
        .fold((-margin.unwrap_or(0.0), 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
    let span = (high - low).max(1e-9);
    Axis::linear(low.min(-0.2 * span) - 0.04 * span, high.max(0.2 * span) + 0.04 * span)
}

fn draw(pen: &mut Pen, scene: Scene) {
    let Some((question, outcome)) = current(scene) else { return };
    let (words, frame, font, theme) =
        (Words { question, outcome: &outcome, context: scene.context }, pen.frame, pen.frame.font, pen.theme);
    let (mut rows, margin) = (rows(words), words.margin());
    let found = slices::gains(scene, question.pair, question.measure);
    rows.extend((!found.is_empty()).then(|| Row::Heading("Slices, on half of the rows".into())));
    rows.extend(
        found.into_iter().map(|(name, gain, interval)| {
            Row::new(name, question.measure, Some(gain), Some(interval), margin)
        }),
    );
    let room = frame.height - 4.0 * font;
    let rows = fitted(rows, ((room / (1.3 * font)) as usize).max(5));
    // www/panels/verdict/verdict.css gives the chart its height by the same pitch.
    let pitch = (room / rows.len() as f64).min(4.0 * font);
    let is_tall = pitch > 2.3 * font;
    let names =
        rows.iter().filter_map(|row| if let Row::Gain { name, .. } = row { Some(name) } else { None });
    let left = frame.widest(names).min(0.36 * frame.width).max(4.0 * font) + font;
    let right = frame.width - if is_tall { 6.0 } else { 9.6 } * font;
    let area = Area { left, top: 0.9 * font, right, bottom: 0.9 * font + pitch * rows.len() as f64 };
    let grid = Grid { area, x: axis(&rows, margin), y: Axis::UNIT, strip: 0.0 };
    let (x, color) =
        (|gain: f64| grid.at((gain, 0.0)).0, theme.model(style_of(scene.context, question.pair[1])));
    if let Some(margin) = margin {
        pen.rectangle(Area { left: x(-margin), right: x(0.0), ..area }, RGBAColor(240, 200, 60, 0.4));
    }
    pen.rule((x(0.0), area.top), (x(0.0), area.bottom), theme.ink, 1.0);
    for (at, row) in rows.iter().enumerate() {
        let y = area.top + (at as f64 + 0.5) * pitch;
        match row {
            Row::Heading(text) => {
                let (text, y) =
                    (frame.fitted(text, frame.width / 0.9), y + if is_tall { 0.2 * pitch } else { 0.0 });
                pen.rectangle(
                    Area {
                        left: 0.0,
                        right: 0.9 * frame.text_width(&text),
                        top: y - 0.6 * font,
                        bottom: y + 0.6 * font,
                    },
                    theme.paper,
                );
                pen.text(&text, (1.0, y), TextFormat::left(theme.muted).sized(0.9));
            }
            Row::Folds(gains) => {
                pen.text("Folds", (1.0, y), TextFormat::left(theme.ink));
                pen.scatter(gains.iter().take(200).map(|&gain| x(gain)), y, 0.5 * pitch, color.mix(0.55));
            }
            Row::Gain { name, gain, text, interval, ruling } => {
                let ink = [color, color, theme.ink, theme.muted][*ruling as usize];
                let how =
                    TextFormat { bold: at == 0 || *ruling == Ruling::Worse, ..TextFormat::left(theme.ink) };
                pen.text(&frame.fitted(name, left - 0.5 * font), (1.0, y), how);
                interval
                    .iter()
                    .for_each(|&[low, high]| pen.rule((x(low), y), (x(high), y), ink, pen.weight(2.0)));
                gain.iter().for_each(|&gain| pen.disc((x(gain), y), 0.36 * font, ink));
                let (end, apart) =
                    (frame.width - 1.0, if is_tall { (0.0, 0.55 * font) } else { (5.6 * font, 0.0) });
                let word = if interval.is_some() { ruling.text() } else { "no test" };
                pen.text(word, (end, y - apart.1), TextFormat::right(ink).bold().sized(0.95));
                pen.text(text, (end - apart.0, y + apart.1), TextFormat::right(theme.muted).sized(0.9));
            }
        }
    }
    draw_axis(pen, &grid, words, color);
}

fn draw_axis(pen: &mut Pen, grid: &Grid, words: Words, color: RGBAColor) {
    let (area, frame, font, muted) = (grid.area, pen.frame, pen.frame.font, pen.theme.muted);
    let scale = if words.question.measure.is_percentage() { 100.0 } else { 1.0 };
    pen.rule((area.left, area.bottom), (area.right, area.bottom), pen.theme.axis(), 1.0);
    for tick in grid.x.ticks(((area.width() / (3.6 * font)) as usize).min(5)) {
        let text = plain(significant(scale * tick + 0.0, 6));
        pen.text(
            &text,
            (grid.at((tick, 0.0)).0, area.bottom + 0.85 * font),
            TextFormat::centred(muted).sized(0.85),
        );
    }
    let (names, room) = (words.names(), frame.width / 0.9 - 12.0 * font);
    let [baseline, challenger] = [0, 1]
        .map(|side| frame.fitted(&names[side], (room - frame.text_width(&names[1 - side])).max(room / 2.0)));
    let (texts, y) =
        ([format!("← {baseline} is better"), format!("{challenger} is better →")], area.bottom + 2.3 * font);
    let [before, after] = texts.each_ref().map(|text| 0.9 * frame.text_width(text) + 0.6 * font);
    let middle = grid.at((0.0, 0.0)).0.min(frame.width - after).max(before);
    pen.text(&texts[0], (middle - 0.5 * font, y), TextFormat::right(muted).sized(0.9));
    pen.text(&texts[1], (middle + 0.5 * font, y), TextFormat::left(color).sized(0.9));
}
