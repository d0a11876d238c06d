//! This module warns when training, validation and test rows are evaluated together.

use crate::input::prelude::*;
use crate::input::reading::is_excluded;

const SPLITS: [&str; 3] = [
    "train training trainset derivation development",
    "val valid validation dev devel tune tuning calib calibration",
    "test testing testset holdout eval evaluation external",
];

fn split_of(text: &str) -> Option<usize> {
    let name = Name::of(text);
    SPLITS.iter().position(|words| name.has_word(words)).filter(|_| name.words().count() <= 2)
}

/// Tells whether every value of a column names a split, and whether there are several splits.
pub fn holds_splits(column: &Column) -> bool {
    let texts = column.few_texts().unwrap_or_default().iter().filter(|text| !text.is_empty());
    let splits = texts.map(|text| split_of(text)).collect::<Option<Vec<_>>>().unwrap_or_default();
    splits.iter().any(|&split| split != splits[0])
}

pub fn warning(table: &Table, file: &FileReading, mask: &[bool]) -> Option<Warning> {
    let unused = (0..table.columns.len()).filter(|&at| matches!(file.role(at), Role::Unused | Role::Fold));
    let column = unused.map(|at| &table.columns[at]).find(|column| holds_splits(column))?;
    let distinct = column.distinct();
    let mut is_used = vec![false; distinct.texts.len()];
    (0..table.rows).filter(|&row| !is_excluded(mask, row)).for_each(|row| is_used[distinct.code(row)] = true);
    let texts = distinct.texts.iter().zip(is_used);
    let used =
        Vec::from_iter(texts.filter_map(|(text, is_used)| (is_used && !text.is_empty()).then_some(text)));
    let message = format!(
        "The rows of {} in {} are pooled. Rows that a model has seen make it look better, so keep only the test rows.",
        quoted_list(&used),
        quoted(&column.name)
    );
    let are_pooled = used.iter().any(|text| split_of(text) != split_of(used[0]));
    are_pooled.then(|| Warning::new(WarningCode::SplitsPooled, message))
}
