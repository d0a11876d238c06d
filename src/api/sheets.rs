//! `--sheet` gives a sheet to one file as FILE:NAME, or to all the others as NAME.

use crate::input::error::{InputError, Result};
use crate::text::words::quoted;

fn owner<'a>(sheet: &str, files: &'a [String]) -> Option<&'a String> {
    files.iter().find(|file| sheet.strip_prefix(*file).is_some_and(|rest| rest.starts_with(':')))
}

/// Returns each file's sheet.
pub fn of_files(sheets: &[String], files: &[String]) -> Vec<Option<String>> {
    let given_to = |file| sheets.iter().rfind(|sheet| owner(sheet, files) == file);
    let sheet_of = |file: &String| {
        let own = sheets.iter().rev().find_map(|sheet| sheet.strip_prefix(file)?.strip_prefix(':'));
        own.map(String::from).or_else(|| given_to(None).cloned())
    };
    files.iter().map(sheet_of).collect()
}

/// Refuses a sheet that no file has, which would otherwise be passed over. `workbooks` are the files with sheets.
pub fn check(sheets: &[String], files: &[String], workbooks: &[String]) -> Result<()> {
    let is_used = |sheet| workbooks.iter().any(|file| owner(sheet, files).is_none_or(|own| own == file));
    sheets.iter().find(|sheet| !is_used(sheet)).map_or(Ok(()), |unused| {
        let message = format!("--sheet names {}, but that file has no sheets.", quoted(unused));
        Err(InputError::new(message).advice("See roc-explorer --help."))
    })
}
