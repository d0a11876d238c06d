//! A row list shows the rows in one cell of the confusion matrix, or those on which two models make given predictions.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::comparison::Mcnemar;
use super::prelude::*;
use crate::input::build::models::Model;
use crate::input::cell::Cell;
use crate::report::table::{line, text};

pub const DEFINITION: Definition = Definition::EMPTY;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RowList {
    selection: RowSelection,
    /// Without an order, the worst mistakes come first.
    order: Option<RowOrder>,
    /// The list skips `first` rows, and then has at most `most`.
    first: usize,
    most: usize,
    /// The same two numbers pick among the file's other columns. Without them, the list has them all.
    columns: Option<[usize; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum RowSelection {
    Cell {
        model: usize,
        step: usize,
        is_positive: bool,
        is_predicted_positive: bool,
    },
    /// Each of the two models does or does not predict these rows positive.
    Corner {
        test: Mcnemar,
        are_predicted: [bool; 2],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RowOrder {
    column: usize,
    is_descending: bool,
}

/// The columns are the row's place, its true class, the models' scores, and then the file's other columns.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RowListView {
    pub headings: Vec<String>,
    /// A row has only the columns that were asked for.
    pub rows: Vec<Vec<String>>,
    total: usize,
    others: usize,
}

const FIRST_SCORE: usize = 2;

/// A listed case has the score of each model.
type Listed = (usize, [f64; 2]);

impl RowList {
    pub fn csv(&self, rows: &RowEvaluation, context: Context) -> String {
        let Ok(found) = self.compute(rows, &[]) else { return String::new() };
        let list = self.view(&found, context);
        let lines = [&list.headings].into_iter().chain(&list.rows);
        lines.map(|cells| line(cells.iter().map(|cell| text(cell)))).collect()
    }

    fn models(&self) -> &[usize] {
        match &self.selection {
            RowSelection::Cell { model, .. } => std::slice::from_ref(model),
            RowSelection::Corner { test, .. } => &test.pair,
        }
    }

    fn cases(&self, rows: &RowEvaluation) -> Value<Vec<Listed>> {
        let mut cases = Vec::new();
        match self.selection {
            RowSelection::Corner { ref test, are_predicted } => {
                test.visit(rows, |case, are_right, scored| {
                    let is_in_corner =
                        are_right.map(|is_right| is_right == scored[0].positive) == are_predicted;
                    cases.extend(is_in_corner.then(|| (case, scored.map(|side| side.score))));
                })?
            }
            RowSelection::Cell { model, step, is_positive, is_predicted_positive } => {
                let classify = rows.classifier(model, step);
                cases.extend((0..rows.dataset.models[model].scores.len()).filter_map(|case| {
                    let (scored, is_predicted) = classify(case)?;
                    let is_in_cell = (scored.positive, is_predicted) == (is_positive, is_predicted_positive);
                    is_in_cell.then_some((case, [scored.score; 2]))
                }));
            }
        }
        Ok(cases)
    }

    /// A lower value is a worse mistake: a positive case with a low score, or a negative case with a high one.
    fn goodness(&self, rows: &RowEvaluation, &(case, scores): &Listed) -> f64 {
        let model = &rows.dataset.models[self.models()[0]];
        let is_positive = model.cases.classes[case] == model.positive;
        if is_positive == model.lower { -scores[0] } else { scores[0] }
    }
}

/// Sorts only as much as it takes to know the entries up to `end`.
fn first_in_order<T>(mut all: Vec<T>, end: usize, order: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    if end < all.len() {
        all.select_nth_unstable_by(end, &order);
        all.truncate(end);
    }
    all.sort_unstable_by(order);
    all
}

impl Analysis for RowList {
    type Output = RowListView;
    type View = RowListView;
    type Job = ();

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<RowListView> {
        let (model, scores) = (&rows.dataset.models[self.models()[0]], self.models().len());
        let table = &rows.tables[model.table];
        // With many classes, the scores of the other classes help to explain a mistake.
        let is_shown = |at: usize| {
            let is_score =
                |other: &Model| (other.table, other.column) == (model.table, at) && other.per_class.is_none();
            table.columns[at].name == rows.dataset.classes.label
                || self.models().iter().any(|&listed| is_score(&rows.dataset.models[listed]))
        };
        let others =
            table.columns.iter().enumerate().filter(|&(at, _)| !is_shown(at)).map(|(_, column)| column);
        let others = Vec::from_iter(others.filter(|column| column.unread_head().is_none()));
        let cell = |&(case, scored): &Listed, column: usize| -> Cow<str> {
            match column {
                0 => rows.place(self.models()[0], case).into(),
                1 => rows.dataset.classes.all[usize::from(model.cases.classes[case])].name.as_str().into(),
                _ if column < FIRST_SCORE + scores => plain(scored[column - FIRST_SCORE]).into(),
                _ => others[column - FIRST_SCORE - scores].text(model.cases.row(case)),
            }
        };
        let (cases, width) = (self.cases(rows)?, FIRST_SCORE + scores + others.len());
        let order = self.order.filter(|order| order.column < width);
        // Numbers come before text, and the file's order settles ties.
        let key = |listed: &Listed| match order.map(|order| order.column) {
            None => (self.goodness(rows, listed), Cow::from("")),
            Some(0) => (listed.0 as f64, "".into()),
            Some(column) => {
                let text = cell(listed, column);
                Cell::read_either(&text).value().map_or((f64::NAN, text), |number| (number, "".into()))
            }
        };
        let keyed = Vec::from_iter(cases.iter().map(|listed| (key(listed), listed)));
        let page = first_in_order(keyed, self.first.saturating_add(self.most), |(a, of_a), (b, of_b)| {
            let rising = a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1));
            let wanted =
                if order.is_some_and(|order| order.is_descending) { rising.reverse() } else { rising };
            a.0.is_nan().cmp(&b.0.is_nan()).then(wanted).then(of_a.0.cmp(&of_b.0))
        });
        let [skipped, most] = self.columns.unwrap_or([0, width]);
        let columns = (0..FIRST_SCORE + scores).chain((FIRST_SCORE + scores..width).skip(skipped).take(most));
        let line =
            |(_, listed): &(_, &Listed)| columns.clone().map(|column| cell(listed, column).into()).collect();
        let headings =
            ["Place", "True class"].into_iter().chain(others.iter().map(|column| column.name.as_str()));
        let rows = page.iter().skip(self.first).map(line).collect();
        Ok(RowListView {
            headings: headings.map(String::from).collect(),
            rows,
            total: cases.len(),
            others: others.len(),
        })
    }

    fn view(&self, list: &RowListView, context: Context) -> RowListView {
        let (mut list, names) = (list.clone(), self.models().iter().map(|&model| context.short_name(model)));
        list.headings.splice(FIRST_SCORE..FIRST_SCORE, names);
        list
    }
}
