//! This module makes one table of two lists of scores, one for each class, or of two columns of counts.

use super::content::{Content, looks_unique, rough_numbers};
use super::shards::{constant_column, have_same_header};
use crate::input::column::Column;
use crate::input::names::{Name, class_of_file, distinct_words, is_noun, polarity, stem};
use crate::input::table::Table;

pub fn join(mut tables: Vec<Table>) -> Vec<Table> {
    if let [table] = &tables[..] {
        return of_columns(table).or_else(|| of_counts(table)).map_or(tables, |table| vec![table]);
    }
    let [a, b] = &mut tables[..] else { return tables };
    let has_label = a.columns.iter().any(|column| Name::of(&column.name).is_label());
    let are_bare = a.columns.len() == 1 && b.columns.len() == 1;
    let Some(classes) =
        classes_of([&a.name, &b.name]).filter(|_| are_bare || have_same_header(a, b) && !has_label)
    else {
        return tables;
    };
    if are_bare && (a.columns[0].name != b.columns[0].name || a.columns[0].name == "column 1") {
        a.columns[0].name = "score".into();
    }
    for (table, class) in [a, b].into_iter().zip(classes) {
        table.columns.push(constant_column("label", &class, table.rows));
    }
    let second = tables.remove(1);
    tables[0].append(second);
    tables
}

/// Returns the classes that two names stand for, if one is positive by convention and the other is negative.
fn classes_of(names: [&str; 2]) -> Option<[String; 2]> {
    if let [Some(a), Some(b)] = names.map(class_of_file) {
        return (a.1 != b.1).then_some([a.0, b.0]);
    }
    let names = names.map(|name| Name::of(stem(name)));
    let words = distinct_words(names.each_ref().map(Name::as_str));
    let are_words = words.iter().all(|word| word.parse::<i32>().is_err());
    (are_words && polarity(&words[0])? != polarity(&words[1])?).then_some(words)
}

/// Statistics programs keep cases and controls side by side, with blanks below the shorter list.
fn of_columns(table: &Table) -> Option<Table> {
    let [a, b] = &table.columns[..] else { return None };
    let classes =
        classes_of([&a.name, &b.name]).filter(|classes| classes.iter().all(|class| is_noun(class)))?;
    if table.ragged_count > 0
        || ![a, b].map(Content::of).iter().all(|it| it.is_numeric && !it.is_two_valued())
    {
        return None;
    }
    // The probabilities of two classes look the same, but they add up to 1.
    let [own, other] = [a, b].map(rough_numbers);
    if own.iter().zip(other.iter()).all(|(own, other)| (own + other - 1.0).abs() < 0.02) {
        return None;
    }
    let mut long = Table::new(&table.name, &table.format, table.unit);
    let [mut labels, mut scores] = ["label", "score"].map(|name| Column::new(name.into(), false));
    for (column, class) in [a, b].into_iter().zip(classes) {
        for row in (0..table.rows).filter(|&row| !column.text(row).is_empty()) {
            labels.push(class.as_bytes());
            scores.push(column.text(row).as_bytes());
            long.end_row(table.line(row));
        }
    }
    long.columns = vec![labels, scores];
    Some(long)
}

/// A textbook's table has a row for each rating, and a column of counts for each class.
fn of_counts(table: &Table) -> Option<Table> {
    let columns = Vec::from_iter(table.columns.iter().filter(|it| Name::of(&it.name).as_str() != "total"));
    let [ratings, a, b] = columns[..] else { return None };
    let classes =
        classes_of([&a.name, &b.name]).filter(|classes| classes.iter().all(|class| is_noun(class)))?;
    let name = Name::of(&ratings.name);
    let are_counts = |column: &Column| rough_numbers(column).iter().all(|&it| it >= 0.0 && it.fract() == 0.0);
    let are_levels =
        !name.is_label() && ratings.name != "column 1" && Content::of(ratings).could_be_levels(&name);
    if table.ragged_count > 0 || !(are_levels && looks_unique(&[ratings]) && are_counts(a) && are_counts(b)) {
        return None;
    }
    let mut long = table.clone();
    long.truncate(0);
    long.columns = ["label", &ratings.name, "count"].map(|name| Column::new(name.into(), false)).into();
    for (counts, class) in [a, b].into_iter().zip(classes) {
        for row in 0..table.rows {
            let cells = [class.as_str().into(), ratings.text(row), counts.text(row)];
            long.columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell.as_bytes()));
            long.end_row(table.line(row));
        }
    }
    Some(long)
}
