//! This module chooses a column's decimal mark and reads the column as numbers.

use std::rc::Rc;

use super::skipped_rows::SkippedRows;
use crate::input::cell::{Cell, DecimalMark, label_key};
use crate::input::choices::Choices;
use crate::input::classes::Classes;
use crate::input::column::Column;
use crate::input::error::InputError;
use crate::input::lookup::find_column;
use crate::input::question::{Answer, Question};
use crate::input::scale::Scale;
use crate::input::table::Table;
use crate::input::warning::{Warning, WarningCode};
use crate::text::words::{counted, quoted};

#[derive(Default)]
struct Evidence<'a> {
    only_point: usize,
    only_comma: usize,
    /// This is an ambiguous cell such as 1,234, which is a different number with each mark.
    either: Option<&'a str>,
}

impl<'a> Evidence<'a> {
    fn of(column: &'a Column) -> Self {
        if column.holds_plain_numbers() {
            return Self { only_point: column.len(), ..Self::default() };
        }
        let mut evidence = Self::default();
        for text in column.stored_texts().filter(|text| text.bytes().any(|it| it == b',' || it == b'.')) {
            match (Cell::read(text, DecimalMark::Point).value(), Cell::read(text, DecimalMark::Comma).value())
            {
                (Some(_), None) => evidence.only_point += 1,
                (None, Some(_)) => evidence.only_comma += 1,
                (Some(a), Some(b)) if a != b => evidence.either = evidence.either.or(Some(text)),
                _ => {}
            }
            if evidence.only_point + evidence.only_comma > 1000 {
                break;
            }
        }
        evidence
    }

    fn mark(&self) -> Option<DecimalMark> {
        let mark = if self.only_comma > self.only_point { DecimalMark::Comma } else { DecimalMark::Point };
        (self.only_point + self.only_comma > 0).then_some(mark)
    }
}

/// Decides from the column's own cells, then the user's choice, then the other columns, then the delimiter.
pub fn decimal_mark(table: &Table, column: &Column, choices: &Choices) -> Result<DecimalMark, InputError> {
    let own = Evidence::of(column);
    if let Some(mark) = own.mark() {
        return Ok(mark);
    }
    let Some(example) = own.either else { return Ok(DecimalMark::Point) };
    let has_comma = example.contains(',');
    let by_delimiter = match table.format.starts_with("semicolon") {
        true => has_comma.then_some(DecimalMark::Comma),
        false => (!has_comma).then_some(DecimalMark::Point),
    };
    let by_neighbours = || table.columns.iter().find_map(|other| Evidence::of(other).mark());
    let answer = |text, mark| Answer::new(text, Choices { decimal: Some(mark), ..Choices::default() });
    choices.decimal.or_else(by_neighbours).or(by_delimiter).ok_or_else(|| {
        InputError::new(format!(
            "Numbers such as {} could have a decimal mark or a thousands separator.",
            quoted(example)
        ))
        .in_column(&column.name)
        .within(&table.name)
        .advice("Which is the decimal mark?")
        .asking(
            Question::new([answer("The comma", DecimalMark::Comma), answer("The point", DecimalMark::Point)])
                .about([format!("{}:{}", table.name, column.name)]),
        )
    })
}

/// Returns the column's values, with NaN where there is no number. A row with other text is a bad row.
pub fn read(
    table: &Table,
    column: usize,
    choices: &Choices,
    skipped: &mut SkippedRows,
) -> Result<Rc<Vec<f64>>, InputError> {
    let column = &table.columns[column];
    let numbers = column.numbers(decimal_mark(table, column, choices)?);
    let missing = Vec::from_iter(choices.missing.iter().map(|word| label_key(word)));
    for row in numbers
        .text_rows
        .iter()
        .map(|&row| row as usize)
        .filter(|&row| !missing.contains(&label_key(&column.text(row))))
    {
        skipped.bad_cell(row, column, "is not a number")?;
    }
    if numbers.censored > 0 {
        let message = format!(
            "{} has {} written with < or > (censored). Such a value is ranked just beyond its limit.",
            quoted(&column.name),
            counted(numbers.censored, "value")
        );
        skipped.warnings.push(Warning::new(WarningCode::CensoredScores, message));
    }
    Ok(numbers.values)
}

/// Returns the numbers that the user has called missing: in every column, or as `COLUMN=NUMBER` in this one.
pub fn missing_numbers(table: &Table, column: usize, choices: &Choices) -> Vec<f64> {
    let number = |text: &String| {
        let own = text.rsplit_once('=').filter(|(name, _)| find_column(table, name) == Some(column));
        Cell::read_either(own.map_or(text, |(_, number)| number)).value()
    };
    choices.missing.iter().filter_map(number).collect()
}

/// Reads a column of scores. A missing label such as 2 may also be a real score, so it counts only far off the scale.
pub fn read_scores(
    table: &Table,
    column: usize,
    choices: &Choices,
    classes: &Classes,
    skipped: &mut SkippedRows,
) -> Result<Rc<Vec<f64>>, InputError> {
    let (values, mut codes) =
        (read(table, column, choices, skipped)?, missing_numbers(table, column, choices));
    let is_label = |code: f64| classes.unknown.contains(&label_key(&code.to_string()));
    codes.retain(|code| {
        values.contains(code) && (!is_label(*code) || Scale::of(&values, |_| true).codes.contains(code))
    });
    if codes.is_empty() {
        return Ok(values);
    }
    Ok(Rc::new(values.iter().map(|&value| if codes.contains(&value) { f64::NAN } else { value }).collect()))
}
