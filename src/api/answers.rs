//! This module completes a question's answers, so that the page and the command can act on them.

use super::flags::flags_of;
use crate::input::choices::Choices;
use crate::input::error::InputError;
use crate::input::table::Table;
use crate::model::call::Call;

/// `choices` are those that raised the question.
pub fn completed(mut error: InputError, tables: &[Table], choices: &Choices) -> InputError {
    // With one file, a column needs no file's name before it.
    let prefix = if let [only] = tables { format!("{}:", only.name) } else { String::new() };
    for answer in error.question.iter_mut().flat_map(|question| &mut question.answers) {
        let sheets = answer.sheet.iter().map(|(file, sheet)| format!("{file}:{sheet}")).collect();
        let flags = flags_of(&Call { choices: answer.change.clone(), sheets, ..Call::default() }, None);
        answer.flags = flags
            .into_iter()
            .map(|(name, value)| (name, value.map(|value| value.replacen(&prefix, "", 1))))
            .collect();
        answer.choices = choices.and(&answer.change);
    }
    error
}
