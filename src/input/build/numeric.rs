//! This module chooses a column's decimal mark and reads the column as numbers.

use std::rc::Rc;

use super::skipped_rows::SkippedRows;
use crate::input::cell::{Cell, DecimalMark};
use crate::input::prelude::*;
use crate::input::scale::Scale;

/// This counts the cells that can be read with only one of the decimal marks.
#[derive(Default)]
struct MarkCounts<'a> {
    only_point: usize,
    only_comma: usize,
    /// This is an ambiguous cell such as 1,234, which is a different number with each mark.
    either: Option<&'a str>,
}

impl<'a> MarkCounts<'a> {
    fn of(column: &'a Column) -> Self {
        if column.holds_plain_numbers() {
            return Self { only_point: column.len(), ..Self::default() };
        }
        let mut counts = Self::default();
        for text in column.stored_texts().filter(|text| text.bytes().any(|byte| byte == b',' || byte == b'.'))
        {
            let value = |mark| Cell::read(text, mark).value();
            match (value(DecimalMark::Point), value(DecimalMark::Comma)) {
                (Some(_), None) => counts.only_point += 1,
                (None, Some(_)) => counts.only_comma += 1,
                (Some(a), Some(b)) if a != b => counts.either = counts.either.or(Some(text)),
                _ => {}
            }
            if counts.only_point + counts.only_comma > 1000 {
                break;
            }
        }
        counts
    }

    fn mark(&self) -> Option<DecimalMark> {
        let mark = if self.only_comma > self.only_point { DecimalMark::Comma } else { DecimalMark::Point };
        (self.only_point + self.only_comma > 0).then_some(mark)
    }
}

/// Decides from the column's own cells, then the user's choice, then the other columns, then the delimiter.
pub fn decimal_mark(table: &Table, column: &Column, choices: &Choices) -> Result<DecimalMark> {
    let own = MarkCounts::of(column);
    if let Some(mark) = own.mark() {
        return Ok(mark);
    }
    let Some(example) = own.either else { return Ok(DecimalMark::Point) };
    let has_comma = example.contains(',');
    let by_delimiter = match table.delimiter == Some(b';') {
        true => has_comma.then_some(DecimalMark::Comma),
        false => (!has_comma).then_some(DecimalMark::Point),
    };
    let by_neighbours = || table.columns.iter().find_map(|other| MarkCounts::of(other).mark());
    let answer = |text, mark| Answer::new(text, Choices { decimal: Some(mark), ..Choices::default() });
    choices.decimal.or_else(by_neighbours).or(by_delimiter).ok_or_else(|| {
        let message = format!(
            "Numbers such as {} could have a decimal mark or a thousands separator.",
            quoted(example)
        );
        let answers = [answer("The comma", DecimalMark::Comma), answer("The point", DecimalMark::Point)];
        let question = Question::new(answers).about([format!("{}:{}", table.name, column.name)]);
        InputError::ask(message, "Which is the decimal mark?", question)
            .in_column(&column.name)
            .within(&table.name)
    })
}

/// Returns the column's values, with NaN where there is no number. A row with other text is a bad row.
pub fn read(column: usize, choices: &Choices, skipped: &mut SkippedRows) -> Result<Rc<Vec<f64>>> {
    let column = &skipped.table.columns[column];
    let numbers = column.numbers(decimal_mark(skipped.table, column, choices)?);
    let missing = Vec::from_iter(choices.missing.iter().map(|word| label_key(word)));
    let text_rows = numbers.text_rows.iter().map(|&row| row as usize);
    for row in text_rows.filter(|&row| !missing.contains(&label_key(&column.text(row)))) {
        skipped.bad_cell(row, column, "is not a number")?;
    }
    if numbers.censored > 0 {
        let message = format!(
            "{} has {} written with < or > (censored). Such a value is ranked just beyond its limit.",
            quoted(&column.name),
            counted(numbers.censored, "value")
        );
        skipped.warnings.push(Warning::new(WarningCode::CensoredScores, message).about(&column.name));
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
    at: usize,
    choices: &Choices,
    classes: &Classes,
    skipped: &mut SkippedRows,
) -> Result<Rc<Vec<f64>>> {
    let (values, mut codes) = (read(at, choices, skipped)?, missing_numbers(skipped.table, at, choices));
    let is_label = |code: f64| classes.unknown.contains(&label_key(&code.to_string()));
    codes.retain(|code| {
        values.contains(code) && (!is_label(*code) || Scale::of(&values, |_| true).codes.contains(code))
    });
    if codes.is_empty() {
        return Ok(values);
    }
    Ok(Rc::new(values.iter().map(|&value| if codes.contains(&value) { f64::NAN } else { value }).collect()))
}
