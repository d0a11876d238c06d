//! A question lists the ways in which the files could be read. The page shows each answer as a button, and the
//! command names its options.

use serde::Serialize;

use super::choices::{Choices, Role};

/// TypeScript has one namespace, which the analyses' questions and answers share, so these two are renamed there.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "ReadingQuestion"))]
pub struct Question {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "ReadingAnswer[]"))]
    pub answers: Vec<Answer>,
    /// These are the full names of the columns in doubt.
    pub columns: Vec<String>,
    /// The answers cannot all be listed. This is the pattern of the option that gives any of them.
    pub other: Option<String>,
    /// The labels or the scores may be in a file that has not been opened yet.
    pub lacks_file: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "ReadingAnswer"))]
pub struct Answer {
    pub text: String,
    /// The answer adds these choices to the user's own.
    #[serde(skip)]
    pub change: Choices,
    /// The files are read with these choices next. The session fills them in.
    pub choices: Choices,
    /// These options of the command give the answer. The session fills them in.
    pub flags: Vec<(String, Option<String>)>,
    /// This answer is a workbook's name and one of its sheets, so the file is read again.
    pub sheet: Option<(String, String)>,
}

impl Answer {
    pub fn new(text: impl Into<String>, change: Choices) -> Self {
        Self { text: text.into(), change, ..Self::default() }
    }

    pub fn role(text: impl Into<String>, column: &str, role: Role) -> Self {
        Self::new(text, Choices::of_role(column, role))
    }
}

impl Question {
    pub fn new(answers: impl IntoIterator<Item = Answer>) -> Self {
        Self { answers: answers.into_iter().collect(), ..Self::default() }
    }

    /// Asks which of some roles a column has. Each role comes with the text of its answer.
    pub fn of_roles(column: String, roles: &[(&str, Role)]) -> Self {
        Self::new(roles.iter().map(|&(text, role)| Answer::role(text, &column, role))).about([column])
    }

    pub fn about(self, columns: impl IntoIterator<Item = String>) -> Self {
        Self { columns: columns.into_iter().collect(), ..self }
    }

    pub fn or(self, option: impl Into<String>) -> Self {
        Self { other: Some(option.into()), ..self }
    }

    pub fn or_another_file(self) -> Self {
        Self { lacks_file: true, ..self }
    }
}
