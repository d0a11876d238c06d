//! This module picks the sheet that holds the cases, by trying each one. A cover or a summary often comes first.

use crate::fault::{Fault, Result};
use crate::output::{Output, Remarks, Warning, listed};

/// A trial reads this many rows. All longer sheets count as equally long, so the first of them is picked.
const TRIED_ROWS: usize = 200;
/// A header and two rows say nothing, because any two words look like two classes.
const FEW_ROWS: usize = 3;

pub struct Request<'a> {
    pub file: String,
    pub sheet: Option<String>,
    pub output: &'a dyn Output,
}

/// A sheet is one of a file's tables: a workbook's sheet, a data frame, or the arrays of one length.
pub trait Sheets {
    fn names(&self) -> Vec<String>;

    /// Writes about the first `most_rows` rows of a sheet.
    fn write(&mut self, index: usize, most_rows: usize, output: &dyn Output) -> Result<Written>;

    /// Returns the refusal, if any, for a file in which no sheet gives a result.
    fn refusal(&self) -> Option<Fault> {
        None
    }

    /// Returns whether the user knows the file by its sheets, even if it has only one.
    fn has_named_sheets(&self) -> bool;
}

pub struct Written {
    /// The header is one of these rows.
    pub rows: usize,
    /// Each message continues a sentence that starts with the file's name.
    pub warnings: Vec<Warning>,
}

struct Trial {
    index: usize,
    rows: usize,
    gives_result: bool,
}

pub fn read(sheets: &mut dyn Sheets, request: &Request) -> Result<()> {
    let (names, output) = (sheets.names(), request.output);
    let has_sheets = sheets.has_named_sheets() || names.len() > 1;
    let trials =
        if request.sheet.is_none() && names.len() > 1 { try_all(sheets, output)? } else { Vec::new() };
    let index = match &request.sheet {
        Some(asked) if has_sheets => find(&names, asked)?,
        _ => best(&trials),
    };
    let mut warnings = sheets.write(index, usize::MAX, output)?.warnings;
    let others = || trials.iter().filter(|trial| trial.index != index);
    if others().next().is_some() {
        let unread = listed(others().map(|trial| format!("\"{}\"", names[trial.index])));
        let message = format!("was read from \"{}\". It also holds {unread}.", names[index]);
        warnings.push(Warning { code: "sheet_guessed", message });
    }
    warnings.iter_mut().for_each(|warning| warning.message = format!("{} {}", request.file, warning.message));
    let rivals = others().filter(|trial| trial.gives_result).map(|trial| names[trial.index].clone());
    let mut rival_sheets = Vec::from_iter(rivals);
    if !rival_sheets.is_empty() {
        rival_sheets.insert(0, names[index].clone());
    }
    if has_sheets {
        output.list_sheets(&names[index], &names);
    }
    output.remark(&Remarks { warnings, rival_sheets })
}

fn find(names: &[String], asked: &str) -> Result<usize> {
    names.iter().position(|name| name == asked).ok_or_else(|| {
        let quoted = Vec::from_iter(names.iter().map(|name| format!("\"{name}\""))).join(",");
        Fault::refused(format!("There is no sheet \"{asked}\"."), format!("The sheets are {quoted}."))
    })
}

/// Returns a trial of each sheet that is not empty.
fn try_all(sheets: &mut dyn Sheets, output: &dyn Output) -> Result<Vec<Trial>> {
    let all = (0..sheets.names().len()).map(|index| try_one(sheets, index, TRIED_ROWS, output));
    let mut trials = all.collect::<Result<Vec<_>>>()?;
    trials.retain(|trial| trial.rows > 0);
    let may_give_result = |trial: &Trial| trial.gives_result || trial.rows == TRIED_ROWS;
    // The first rows may all be of one class, so a long sheet loses to another only after a trial of all its rows.
    if trials.iter().filter(|trial| may_give_result(trial)).count() > 1 {
        for trial in trials.iter_mut().filter(|trial| !trial.gives_result && may_give_result(trial)) {
            *trial = try_one(sheets, trial.index, usize::MAX, output)?;
        }
    }
    match sheets.refusal() {
        Some(refusal) if !trials.iter().any(|trial| trial.gives_result) => Err(refusal),
        _ => Ok(trials),
    }
}

fn try_one(sheets: &mut dyn Sheets, index: usize, most_rows: usize, output: &dyn Output) -> Result<Trial> {
    let rows = match sheets.write(index, most_rows, output) {
        Ok(written) => written.rows.min(TRIED_ROWS),
        // The core refused the sheet. If that is the sheet of cases, the user must hear why.
        Err(Fault::Thrown(_)) => TRIED_ROWS,
        Err(fault) => return Err(fault),
    };
    Ok(Trial { index, rows, gives_result: output.end_trial()? && rows > FEW_ROWS })
}

/// Returns the first sheet that is not much shorter than the others. Those that give a result come before all others.
fn best(trials: &[Trial]) -> usize {
    let (gives_result, rows) =
        trials.iter().map(|trial| (trial.gives_result, trial.rows)).max().unwrap_or_default();
    let first = trials.iter().find(|trial| trial.gives_result == gives_result && 2 * trial.rows >= rows);
    first.map_or(0, |trial| trial.index)
}
