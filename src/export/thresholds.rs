//! The table of thresholds has a line for each distinct score, so it can have millions.

use crate::metrics::Metric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::threshold::NO_THRESHOLD;
use crate::report::table::{conditions, direction, line, number, point_columns, text};
use crate::stats::roc::thinned;
use crate::text::shortest::{Decimal, ROOM};

const LINES_PER_PIECE: usize = 2_500;
/// A line has the threshold, the four counts, the metrics and the assumed prevalence.
const NUMBERS: usize = Metric::ALL.len() + 6;

/// Many cells repeat the one above, so each column keeps its last value and that value's text.
#[derive(Clone, Copy)]
struct Cell {
    bits: u64,
    text: [u8; ROOM],
    length: usize,
}

impl Cell {
    #[inline(never)]
    fn set_text(&mut self, text: &str) {
        self.text[..text.len()].copy_from_slice(text.as_bytes());
        self.length = text.len();
    }
}

/// Filling or copying a list is a call in wasm, so the lists are kept from line to line.
struct Writer {
    conditions: Vec<String>,
    lines: Vec<u8>,
    cells: [Cell; NUMBERS],
    changed: [usize; NUMBERS],
    decimals: [Option<Decimal>; NUMBERS],
    /// A line is put together here. It starts with the end of the line before and the model's name, which never change.
    line: Vec<u8>,
}

impl Writer {
    fn new(context: Context, has_header: bool) -> Self {
        let (columns, conditions): (Vec<_>, Vec<_>) = conditions(context).into_iter().unzip();
        let lines = if has_header { line(point_columns().chain(columns)).into() } else { Vec::new() };
        let cells = [Cell { bits: f64::NAN.to_bits(), text: [0; ROOM], length: 0 }; NUMBERS];
        Self { conditions, lines, cells, changed: [0; _], decimals: [None; _], line: Vec::new() }
    }

    fn add(&mut self, model: ModelAtThreshold, steps: impl Iterator<Item = usize>) {
        // Every line ends with its model's direction and the conditions.
        let ending = line([String::new(), direction(&model)].into_iter().chain(self.conditions.clone()));
        self.line = (ending.clone() + &text(model.name)).into();
        let (start, mut from) = (self.line.len(), ending.len());
        self.line.resize(start + NUMBERS * (ROOM + 1), 0);
        for step in steps {
            self.set_cells(&model, step);
            self.add_line(std::mem::take(&mut from), start);
        }
        self.lines.extend_from_slice(&ending.as_bytes()[from..]);
    }

    /// NaN stands for an empty cell.
    #[inline(never)]
    fn set_cells(&mut self, model: &ModelAtThreshold, step: usize) {
        let Self { cells, changed, decimals, .. } = self;
        let (c, params, threshold) =
            (model.sweep.confusion(step), model.params_at(step), model.sweep.threshold(step));
        let first = [threshold.unwrap_or(f64::NAN), c.tp, c.fn_, c.fp, c.tn];
        // The changed columns are listed without a branch, which would be mispredicted.
        let (mut column, mut count) = (0, 0);
        let mut set = |&value: &f64| {
            changed[count] = column;
            count +=
                usize::from(std::mem::replace(&mut cells[column].bits, value.to_bits()) != value.to_bits());
            column += 1;
        };
        first.iter().for_each(&mut set);
        Metric::all_of(&c, &params).iter().for_each(&mut set);
        set(&params.prevalence.unwrap_or(f64::NAN));
        for (decimal, &column) in decimals.iter_mut().zip(&changed[..count]) {
            *decimal = Decimal::of(f64::from_bits(cells[column].bits));
        }
        for (decimal, &column) in decimals.iter().zip(&changed[..count]) {
            let cell = &mut cells[column];
            match decimal {
                Some(decimal) => cell.length = decimal.write(&mut cell.text),
                None => {
                    cell.set_text(&number(Some(f64::from_bits(cell.bits)).filter(|value| !value.is_nan())))
                }
            }
        }
        if threshold.is_none() {
            cells[0].set_text(NO_THRESHOLD);
        }
    }

    /// Adds the line from one of its bytes on. Its numbers begin at `start`.
    #[inline(never)]
    fn add_line(&mut self, from: usize, start: usize) {
        let (line, mut length) = (self.line.as_mut_slice(), start);
        for cell in &self.cells {
            // A copy of a fixed size needs no call.
            let room = &mut line[length..=length + ROOM];
            room[0] = b',';
            room[1..].copy_from_slice(&cell.text);
            length += 1 + cell.length;
        }
        self.lines.extend_from_slice(&line[from..length]);
    }
}

pub fn piece(context: Context, piece: usize) -> Vec<u8> {
    let mut writer = Writer::new(context, piece == 0);
    let (mut first, mut left) = (piece * LINES_PER_PIECE, LINES_PER_PIECE);
    for model in context.visible() {
        let steps = (first..model.sweep.last() + 1).take(left);
        (first, left) = (first.saturating_sub(model.sweep.last() + 1), left - steps.len());
        writer.lines.reserve(450 * steps.len());
        writer.add(model, steps);
    }
    writer.lines
}

/// Estimates the size of the whole table from a hundred lines of each model.
pub fn bytes(context: Context) -> f64 {
    let of_model = |model: ModelAtThreshold| {
        let (mut writer, stride) = (Writer::new(context, false), model.sweep.last() / 100 + 1);
        writer.add(model, (0..=model.sweep.last()).step_by(stride));
        writer.lines.len() as f64 * stride as f64
    };
    Writer::new(context, true).lines.len() as f64 + context.visible().map(of_model).sum::<f64>()
}

/// Leaves out thresholds only between two lines whose four counts differ by at most 0.5%, so the tails stay whole.
pub fn thinned_table(context: Context) -> String {
    let mut writer = Writer::new(context, true);
    for model in context.visible() {
        let counts = |step: usize| model.sweep.confusion(step).into_array();
        let is_close = |(a, b): (f64, f64)| (a - b).abs() <= 0.005 * a.min(b);
        let is_small = |from, to| counts(from).into_iter().zip(counts(to)).all(is_close);
        writer.add(model, thinned(0, model.sweep.last(), is_small).into_iter());
    }
    String::from_utf8(writer.lines).expect("every part is text")
}
