//! A source says how a script gets the rows of the models that share their cases.

use std::rc::Rc;

use crate::input::build::models::Model;
use crate::input::cell::{Cell, DecimalMark};
use crate::input::clusters::NO_ID;
use crate::input::error::InputError;
use crate::input::table::Table;
use crate::model::context::Context;
use crate::model::rows::RowEvaluation;
use crate::stats::sample::LEFT_OUT;

const MOST_WRITTEN: usize = 200_000;

pub struct Source<'a> {
    /// Each model comes with its index.
    pub models: Vec<(usize, &'a Model)>,
    pub file: Option<PlainFile<'a>>,
}

pub struct PlainFile<'a> {
    pub path: &'a str,
    pub separator: char,
    pub rows: usize,
    pub label: usize,
    /// This column holds the clusters, and has an ID in every row.
    pub cluster: Option<usize>,
    /// These are the label's texts for the positive and for the negative class.
    pub classes: [Vec<String>; 2],
}

impl Source<'_> {
    /// Returns 1 for a positive case, 0 for a negative one, and NaN for one that is left out.
    pub fn labels(&self) -> Vec<f64> {
        let model = self.models[0].1;
        let label = |&class| if class == LEFT_OUT { f64::NAN } else { f64::from(class == model.positive) };
        model.cases.classes.iter().map(label).collect()
    }

    pub fn weights(&self) -> Option<&[f64]> {
        self.models[0].1.sample().weights
    }
}

/// Tells whether a common CSV reader finds the same scores in the model's column.
fn has_plain_scores(table: &Table, model: &Model) -> bool {
    let column = &table.columns[model.column];
    let is_plain = |text: &str| text.parse::<f64>().is_ok() || Cell::read_either(text) == Cell::Missing;
    let read = column.numbers(DecimalMark::Point).values;
    column.stored_texts().all(is_plain)
        && read.iter().zip(model.scores.iter()).all(|(a, b)| a == b || a.is_nan() && b.is_nan())
}

fn plain_file<'a>(
    rows: &RowEvaluation,
    models: &[(usize, &Model)],
    paths: &'a [(String, String)],
) -> Option<PlainFile<'a>> {
    let (first, table) = (models[0].1, &rows.tables[models[0].1.table]);
    let separator =
        char::from(table.delimiter.filter(|delimiter| b",;\t".contains(delimiter) && !table.is_utf16)?);
    let path = &paths.iter().find(|named| named.0 == table.name)?.1;
    [".csv", ".tsv", ".txt"].iter().find(|ending| path.to_lowercase().ends_with(*ending))?;
    let label = table.columns.iter().position(|column| column.name == rows.dataset.classes.label)?;
    let has_a_row_on_each_line = table.line(0) == 2 && table.line(table.rows - 1) as usize == table.rows + 1;
    let is_whole =
        first.cases.origin == first.table && first.cases.rows.is_none() && first.cases.weights.is_none();
    let is_plain = has_a_row_on_each_line
        && is_whole
        && table.totals.is_empty()
        && table.ragged_count + table.comment_count == 0;
    (is_plain && models.iter().all(|indexed| has_plain_scores(table, indexed.1))).then_some(())?;
    // Each text of the label must always mean the same class.
    let distinct = table.columns[label].few_texts().map(|_| table.columns[label].distinct())?;
    let mut meanings = vec![None; distinct.texts.len()];
    let means_the_same =
        |(row, &class): (usize, &u16)| *meanings[distinct.code(row)].get_or_insert(class) == class;
    first.cases.classes.iter().enumerate().all(means_the_same).then_some(())?;
    let classes = [true, false].map(|is_positive| {
        let is_wanted = |class: u16| class != LEFT_OUT && (class == first.positive) == is_positive;
        let texts = distinct.texts.iter().zip(&meanings).filter(|(_, class)| class.is_some_and(is_wanted));
        Vec::from_iter(texts.map(|(text, _)| text.trim().to_string()))
    });
    let is_complete =
        first.cases.covariates.clusters.as_ref().is_some_and(|all| !all.hashes.contains(&NO_ID));
    let cluster =
        rows.dataset.design.cluster.as_ref().filter(|_| is_complete).and_then(|name| table.position(name));
    classes.iter().flatten().all(|text| text.is_ascii() && !text.contains('"')).then_some(PlainFile {
        rows: table.rows,
        cluster,
        path,
        separator,
        label,
        classes,
    })
}

pub fn sources<'a>(
    rows: &'a RowEvaluation,
    context: Context,
    paths: &'a [(String, String)],
) -> Result<Vec<Source<'a>>, InputError> {
    let models =
        Vec::from_iter(context.visible().map(|model| (model.index, &rows.dataset.models[model.index])));
    let sharing = models.chunk_by(|a, b| Rc::ptr_eq(&a.1.cases, &b.1.cases));
    let sources = Vec::from_iter(
        sharing.map(|models| Source { file: plain_file(rows, models, paths), models: models.into() }),
    );
    let written = sources.iter().filter(|source| source.file.is_none()).flat_map(|source| &source.models);
    if written.map(|indexed| indexed.1.scores.len()).sum::<usize>() > MOST_WRITTEN {
        let message = "A script can hold at most 200,000 scores, and these files are not plain enough for it to read them.";
        return Err(InputError::new(message).advice("Export the label and the scores as one CSV file."));
    }
    Ok(sources)
}
