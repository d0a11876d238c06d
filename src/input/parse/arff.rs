//! This module reads the header of Weka's ARFF format, whose rows are comma-separated text.

use crate::input::error::{InputError, Result};
use crate::input::unicode::text_of;

pub fn is_arff(text: &[u8]) -> bool {
    let mut lines = text.split(|byte| b"\r\n".contains(byte));
    lines
        .find(|line| !is_comment(line) && !line.trim_ascii().is_empty())
        .is_some_and(|line| after(line, "@relation").is_some())
}

pub fn is_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"%")
}

/// Returns the attributes' names, and the number of the line that follows `@data`.
pub fn header(head: &[u8]) -> Result<(Vec<String>, u32)> {
    let mut names = Vec::new();
    let mut lines = (1..).zip(head.split(|&byte| byte == b'\n'));
    while let Some((number, line)) = lines.next() {
        names.extend(after(line, "@attribute").map(|declaration| name(&text_of(declaration))));
        if after(line, "@data").is_some() {
            if let Some((number, _)) = lines.find(|(_, line)| line.starts_with(b"{")) {
                let error =
                    InputError::new("This row is in the sparse form of ARFF, which cannot be read here.");
                return Err(error.advice("Save the data as CSV in Weka, and open that.").at_line(number));
            }
            return Ok((names, number + 1));
        }
    }
    Err(InputError::new("This ARFF file has no @data line.").advice("It may be incomplete. Export it again."))
}

fn after<'a>(line: &'a [u8], keyword: &str) -> Option<&'a [u8]> {
    let (start, rest) = line.trim_ascii().split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword.as_bytes()).then_some(rest.trim_ascii())
}

fn name(declaration: &str) -> String {
    let name = match declaration.chars().next() {
        Some(quote @ ('\'' | '"')) => declaration[1..].split(quote).next(),
        _ => declaration.split([' ', '\t', '{']).next(),
    };
    name.unwrap_or_default().into()
}
