//! Most questions have one of two forms: which role a column has, or which column has a role.

use crate::input::prelude::*;
use crate::input::profile::full_names;

/// Each role comes with the text of its answer.
pub fn ask_role(column: &Profile, message: String, advice: &str, roles: &[(&str, Role)]) -> InputError {
    InputError::ask(message, advice, Question::of_roles(column.full_name(), roles)).within(&column.table.name)
}

pub fn which_column(columns: &[&Profile], role: Role, text: impl Fn(&Profile) -> String) -> Question {
    let answers = columns.iter().map(|column| Answer::role(text(column), &column.full_name(), role));
    Question::new(answers).about(full_names(columns))
}
