//! One row of the table of options gives the parser, the help, and the command line that a record names.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::call::{Call, OptionName};
use super::context::Context;

/// The error says what the value must be, such as "between 0 and 1".
pub type Parsed<T = ()> = Result<T, String>;

pub struct CommandOption {
    pub name: &'static str,
    /// The placeholder names the value in the help. A switch has none.
    pub placeholder: &'static str,
    pub help: &'static str,
    pub read: fn(&mut Call, &str) -> Parsed,
    /// The function gives the values that would repeat a call. A switch gives an empty string when it is on.
    pub write: fn(&Call) -> Vec<String>,
    /// Where this test fails the option would have no effect, so it is refused with `refusal`.
    pub applies: fn(&Call) -> bool,
    pub refusal: &'static str,
    /// An option may be given once for each subject that its values have. Without a subject, it may be given freely.
    pub subject: fn(&str) -> Option<&str>,
    pub needs_positive_class: fn(&Call) -> bool,
    /// The help leads with the options that most people need.
    pub is_common: bool,
    /// The exported scripts follow this option. They name any other that changes a result as left out.
    pub is_scripted: bool,
    /// The command acts as if the option had been given where this test passes.
    pub is_implied: fn(&Call) -> bool,
    /// This test runs once the files are read. Its error says what the option needs and lacks.
    pub needs: fn(Context) -> Parsed,
}

pub const fn option(name: &'static str, placeholder: &'static str, help: &'static str) -> CommandOption {
    CommandOption {
        name,
        placeholder,
        help,
        read: |_, _| Ok(()),
        write: |_| Vec::new(),
        applies: |_| true,
        refusal: "",
        subject: |_| Some(""),
        needs_positive_class: |_| false,
        is_common: false,
        is_scripted: false,
        is_implied: |_| false,
        needs: |_| Ok(()),
    }
}

impl OptionName {
    pub const fn option(self, placeholder: &'static str, help: &'static str) -> CommandOption {
        option(self.0, placeholder, help)
    }
}

impl CommandOption {
    pub fn is_given(&self, call: &Call) -> bool {
        call.has(OptionName(self.name))
    }

    pub const fn common(self) -> Self {
        Self { is_common: true, ..self }
    }

    pub const fn scripted(self) -> Self {
        Self { is_scripted: true, ..self }
    }

    pub const fn implied_if(self, is_implied: fn(&Call) -> bool) -> Self {
        Self { is_implied, ..self }
    }

    pub const fn repeated(self) -> Self {
        self.once_for_each(|_| None)
    }

    pub const fn once_for_each(self, subject: fn(&str) -> Option<&str>) -> Self {
        Self { subject, ..self }
    }

    pub const fn read(self, read: fn(&mut Call, &str) -> Parsed) -> Self {
        Self { read, ..self }
    }

    pub const fn write(self, write: fn(&Call) -> Vec<String>) -> Self {
        Self { write, ..self }
    }

    pub const fn only_if(self, applies: fn(&Call) -> bool, refusal: &'static str) -> Self {
        Self { applies, refusal, ..self }
    }

    pub const fn needs(self, needs: fn(Context) -> Parsed) -> Self {
        Self { needs, ..self.for_two_classes() }
    }

    pub const fn for_two_classes(self) -> Self {
        self.for_two_classes_if(|_| true)
    }

    pub const fn for_any_classes(self) -> Self {
        self.for_two_classes_if(|_| false)
    }

    pub const fn for_two_classes_if(self, needs_positive_class: fn(&Call) -> bool) -> Self {
        Self { needs_positive_class, ..self }
    }
}

pub fn set<T>(field: &mut T, value: impl Into<T>) -> Parsed {
    *field = value.into();
    Ok(())
}

pub fn add<T>(list: &mut Vec<T>, value: impl Into<T>) -> Parsed {
    list.push(value.into());
    Ok(())
}

/// Reads a list such as `fn=5,fp=1`, in which no name may come twice.
pub fn entries<'a>(text: &'a str, wanted: &str) -> Parsed<Vec<(&'a str, &'a str)>> {
    let mut entries: Vec<(&str, &str)> = Vec::new();
    for entry in text.split(',') {
        let (name, value) =
            entry.split_once('=').map(|(name, value)| (name.trim(), value.trim())).ok_or(wanted)?;
        if entries.iter().any(|(known, _)| known.eq_ignore_ascii_case(name)) {
            return Err(format!("a list that gives {name} once"));
        }
        entries.push((name, value));
    }
    Ok(entries)
}

/// Reads an enum's variant by its name in JSON.
pub fn named<T: DeserializeOwned>(text: &str, wanted: &str) -> Parsed<T> {
    serde_json::from_value(text.into()).map_err(|_| wanted.into())
}

/// Writes a number or an enum's variant as JSON does, but without quotes. `None` gives no value.
pub fn written(value: impl Serialize) -> Vec<String> {
    match serde_json::json!(value) {
        serde_json::Value::Null | serde_json::Value::Bool(false) => Vec::new(),
        serde_json::Value::Bool(true) => vec![String::new()],
        serde_json::Value::String(text) => vec![text],
        other => vec![other.as_f64().map_or_else(|| other.to_string(), crate::text::numbers::plain)],
    }
}
