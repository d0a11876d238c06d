//! This module reads a header of several rows, in which merged cells name groups of columns.

use super::dialect::Line;
use super::header::{self, Body, Header};

pub fn find_header(mut lines: Vec<Line>, merged_rows: &[u32]) -> Header {
    let first_number = lines.iter().position(|line| line.has_number).unwrap_or(0);
    if let [.., upper, lower] = lines.get_mut(..=first_number).unwrap_or_default()
        && merged_rows.contains(&upper.number)
        && numbers_classes(lower, upper)
    {
        let name = |(cell, group): (&String, &String)| format!("{group} {cell}").trim().into();
        *lower = Line::new(lower.number, lower.cells.iter().zip(&upper.cells).map(name).collect());
    }
    let body = Body::new(&lines);
    let above_rows = lines.windows(2).take_while(|pair| !body.is_row(&pair[0])).take(header::SEARCHED_LINES);
    let is_group = |pair: &&[Line]| merged_rows.contains(&pair[0].number) && body.is_like_names(&pair[1]);
    let groups: Vec<u32> = above_rows.filter(is_group).map(|pair| pair[0].number).collect();
    let (groups, lines): (Vec<Line>, Vec<Line>) =
        lines.into_iter().partition(|line| groups.contains(&line.number));
    let mut header = header::find(&lines);
    let mut top = header.first_row.saturating_sub(1);
    while let Some(upper) = groups.iter().find(|line| line.number + 1 == top) {
        header.names.resize(upper.cells.len(), String::new());
        header.names = qualified(&header.names, &upper.cells);
        top = upper.number;
    }
    header
}

/// Detects class numbers such as 0 and 1 under each group's name, which would otherwise look like a row.
fn numbers_classes(lower: &Line, upper: &Line) -> bool {
    let place_in_group =
        |at: usize| upper.cells[..at].iter().filter(|name| **name == upper.cells[at]).count();
    let is_grouped = |at: usize| upper.cells.iter().filter(|name| **name == upper.cells[at]).count() > 1;
    let fits = |(at, cell): (usize, &String)| {
        cell.is_empty()
            || *cell == upper.cells[at]
            || is_grouped(at) && *cell == place_in_group(at).to_string()
    };
    lower.cells.iter().enumerate().all(fits)
}

/// A column keeps its own name, unless that is empty or another column has it too.
fn qualified(names: &[String], groups: &[String]) -> Vec<String> {
    let name = |(name, group): (&String, &String)| match names.iter().filter(|other| *other == name).count() {
        _ if name.is_empty() => group.clone(),
        2.. if group != name => format!("{group} {name}"),
        _ => name.clone(),
    };
    names.iter().zip(groups).map(name).collect()
}
