//! This module reads flags into a call by the table of options, checks that call, and writes it as flags again.

use super::options::{all, scripted};
use super::strict;
use crate::input::error::InputError;
use crate::model::call::{Call, OptionName};
use crate::model::context::Context;
use crate::model::option::CommandOption;
use crate::text::words::quoted;

/// A flag is an option's name, and its value if it has one.
pub type Flag = (String, Option<String>);

/// Reads each option by itself. A later one overrules an earlier one.
pub fn read(flags: &[Flag]) -> Result<Call, InputError> {
    let see_help = |text: String| InputError::new(text).advice("See roc-explorer --help.");
    let mut call = Call::default();
    for (name, value) in flags {
        let unknown = || see_help(format!("Unknown option --{name}."));
        let option = all().find(|option| option.name == name).ok_or_else(unknown)?;
        let text = match (option.placeholder, value.as_deref()) {
            ("", None | Some("")) => "",
            ("", _) => return Err(see_help(format!("--{name} takes no value."))),
            (_, text) => text.ok_or_else(|| see_help(format!("--{name} needs a value.")))?,
        };
        let refusal =
            |wanted: String| format!("--{name} must be {}, not {}.", wanted.replace('\n', " "), quoted(text));
        (option.read)(&mut call, text).map_err(|wanted| InputError::new(refusal(wanted)))?;
        call.given.push(OptionName(option.name));
    }
    Ok(call)
}

/// The options of a stored report come first, so that those that were typed overrule them.
pub fn parse(stored: &[Flag], typed: &[Flag]) -> Result<Call, InputError> {
    let mut call = read(&[stored, typed].concat())?;
    let implied = Vec::from_iter(all().filter(|option| (option.is_implied)(&call)));
    call.given.extend(implied.iter().map(|option| OptionName(option.name)));
    strict::check_options(typed)?;
    match all().find(|option| option.is_given(&call) && !(option.applies)(&call)) {
        Some(option) => Err(InputError::new(format!("--{} {}.", option.name, option.refusal))),
        None => Ok(call),
    }
}

/// Returns the flags that a script leaves out.
pub fn unscripted(flags: &[Flag]) -> Vec<Flag> {
    flags.iter().filter(|(name, _)| scripted().all(|option| option.name != name)).cloned().collect()
}

pub fn check_for_many_classes(call: &Call) -> Result<(), InputError> {
    let Some(option) = all().find(|option| (option.needs_positive_class)(call) && option.is_given(call))
    else {
        return Ok(());
    };
    if call.choices.multi_label {
        let error =
            InputError::new(format!("There are several labels, and --{} needs one of them.", option.name));
        return Err(error.advice("Name it with --label COLUMN."));
    }
    let message =
        format!("There are more than two classes, and --{} needs one against the rest.", option.name);
    Err(InputError::new(message).advice("Name it with --positive VALUE."))
}

pub fn check_needs(call: &Call, context: Context) -> Result<(), InputError> {
    let check = |option: &CommandOption| {
        (option.needs)(context).map_err(|lack| InputError::new(format!("--{} needs {lack}.", option.name)))
    };
    all().filter(|option| option.is_given(call)).try_for_each(check)
}

/// Returns the flags that repeat a call. It leaves out those that are at their defaults or have no effect.
pub fn flags_of(call: &Call, context: Option<Context>) -> Vec<Flag> {
    let (mut flags, default) = (Vec::new(), Call::default());
    let fits = |option: &CommandOption, context: Context| {
        (context.evaluation.summary.has_positive || !(option.needs_positive_class)(call))
            && (option.needs)(context).is_ok()
    };
    for option in
        all().filter(|option| (option.applies)(call) && context.is_none_or(|context| fits(option, context)))
    {
        let values = Some((option.write)(call)).filter(|values| *values != (option.write)(&default));
        let flag = |value| (option.name.into(), Some(value).filter(|_| !option.placeholder.is_empty()));
        flags.extend(values.into_iter().flatten().map(flag));
    }
    flags
}
