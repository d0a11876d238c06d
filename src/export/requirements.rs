//! A requirement bounds one number of the JSON report, so that a build can fail on it.

use serde::Serialize;
use serde_json::Value as Json;

use crate::analyses::DEFINITIONS;
use crate::analyses::definition::Gates;
use crate::input::cell::Cell;
use crate::input::error::InputError;
use crate::input::filter::{Filter, Operator};
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::metrics::terms::id_of_synonym;
use crate::text::numbers::{plain, significant};
use crate::text::words::quoted;

/// A name may leave out these parts of its path.
fn sections() -> impl Iterator<Item = &'static str> {
    let of_analyses = DEFINITIONS.iter().flat_map(|analysis| analysis.short_paths).copied();
    ["", "/point", "/classes", "/labels"].into_iter().chain(of_analyses)
}

/// These numbers lie from 0 to 1, and the next ones cannot be negative. Each metric knows its own range.
const SHARES: &str = "auc hand_till_auc partial_auc raw standardized recall auc_p p brier ece miscalibration \
    discrimination uncertainty mean sd share share_exceeding power original logistic";
const AMOUNTS: &str =
    "tp fp fn tn positives negatives dropped rows periods exceeding highest ratio oe_ratio log_loss";

#[derive(Debug, Serialize)]
pub struct Requirement {
    text: String,
    model: String,
    #[serde(skip)]
    shown: String,
    /// The value is a number or a word, or null if it is undefined.
    value: Json,
    pub met: bool,
}

impl Requirement {
    pub fn line(&self) -> String {
        let verdict = if self.met { "Met" } else { "NOT MET" };
        format!("{verdict}: {} for {}, which has {}.", quoted(&self.text), quoted(&self.model), self.shown)
    }
}

fn gates() -> impl Iterator<Item = &'static Gates> {
    DEFINITIONS.iter().flat_map(|analysis| &analysis.gates)
}

/// Returns the words that meet a requirement such as `verdict=better`.
fn words_meeting(filter: &Filter) -> Option<&'static [&'static str]> {
    let typed = filter.typed().to_lowercase().replace(['-', ' '], "_");
    gates().flat_map(|gates| gates.words).find(|(own, _)| *own == typed).map(|&(_, words)| words)
}

/// Says what a requirement must look like, unless it does.
pub fn check_form(text: &str) -> Result<(), String> {
    let is_known =
        parse(text).is_some() || Filter::parse(text).is_some_and(|filter| words_meeting(&filter).is_some());
    let words = String::from_iter(gates().flat_map(|gates| gates.words).map(|(text, _)| format!(", {text}")));
    if is_known { Ok(()) } else { Err(format!("like auc>=0.8{words} or fpr<=0.05, in quotes")) }
}

fn parse(text: &str) -> Option<(Filter, f64)> {
    let filter = Filter::parse(text)?;
    // In "auc=>0.5" the value would be a censored number.
    let is_plain = !filter.value.starts_with(['<', '>', '=', '≤', '≥']);
    Cell::read_either(&filter.value).value().filter(|_| is_plain).map(|bound| (filter, bound))
}

fn pointer_of(name: &str) -> String {
    name.to_lowercase().replace(['.', '['], "/").replace(']', "")
}

/// Also replaces each synonym with the name that the JSON has.
fn path_of(name: &str) -> String {
    let step = |step: &str| {
        let (stem, ending) = step.strip_suffix("_ci").map_or((step, ""), |stem| (stem, "_ci"));
        format!("{}{ending}", id_of_synonym(stem))
    };
    Vec::from_iter(pointer_of(name).split('/').map(step)).join("/")
}

/// Returns the values that a number can have, going by the last name in its path.
fn possible(path: &str) -> [f64; 2] {
    let last = path.rsplit('/').find(|step| step.parse::<usize>().is_err()).unwrap_or_default();
    let name = last
        .split("_ci")
        .next()
        .unwrap_or_default()
        .trim_start_matches("macro_")
        .trim_start_matches("micro_");
    let is_among = |names: &str| names.split(' ').any(|own| own == name);
    let of_curve = CurveMetric::ALL.iter().find(|metric| metric.id() == name).map(|metric| metric.range);
    match Metric::ALL.iter().find(|metric| metric.id() == name).map(|metric| metric.range).or(of_curve) {
        Some(range) => range,
        None if is_among(SHARES) => [0.0, 1.0],
        None if is_among(AMOUNTS) => [0.0, f64::INFINITY],
        None if name == "difference" => [-1.0, 1.0],
        None if is_among("net_benefit net_benefit_all scaled_brier") => [f64::NEG_INFINITY, 1.0],
        None => [f64::NEG_INFINITY, f64::INFINITY],
    }
}

/// Returns `None` for an unknown name, and `Some(None)` for a number that is undefined.
fn lookup(model: &Json, name: &str) -> Option<Option<f64>> {
    // Classes have a "recall" of their own.
    let paths = [pointer_of(name), path_of(name)];
    // A gate must not pass on an interval that is known to be too narrow.
    let paths = paths.map(|path| {
        path.replace("auc_ci/", "auc_ci_leading/").replace("partial_auc_ci_leading", "partial_auc_ci")
    });
    let mut all = paths.iter().flat_map(|path| sections().map(move |section| format!("{section}/{path}")));
    let found = all.find_map(|full| {
        model.pointer(&full).or_else(|| is_within_null(model, &full).then_some(&Json::Null))
    });
    match found? {
        Json::Null => Some(None),
        Json::Number(number) => Some(number.as_f64()),
        Json::String(text) if text.ends_with("Infinity") => Some(text.parse().ok()),
        _ => None,
    }
}

/// An undefined interval has no ends, and a goal that is not met has no point.
fn is_within_null(model: &Json, path: &str) -> bool {
    let Some((parent, last)) = path.rsplit_once('/') else { return false };
    let is_of_point = |name: &str| {
        ["threshold", "tp", "fp", "fn", "tn", "net_benefit", "net_benefit_all"].contains(&name)
            || Metric::ALL.iter().any(|metric| metric.id() == name)
    };
    let owner = parent.rsplit('/').next().unwrap_or_default();
    let fits = match last {
        "0" | "1" => owner.contains("_ci"),
        "corrected" => owner == "point",
        _ => ["point", "corrected"].contains(&owner) && is_of_point(last.trim_end_matches("_ci")),
    };
    fits && model.pointer(parent).map_or_else(|| is_within_null(model, parent), Json::is_null)
}

fn unknown(model: &Json, name: &str) -> InputError {
    let sections = sections().filter_map(|section| model.pointer(section)?.as_object());
    let numbers = sections.flatten().filter(|(_, value)| value.is_number());
    let names = Vec::from_iter(numbers.map(|(name, _)| name.as_str())).join(", ");
    InputError::new(format!("A requirement names {}, which is not a number of this report.", quoted(name)))
        .advice(format!("Use one of {names}, or a path in the JSON, such as auc_ci.0 or gaps.fpr."))
}

/// Checks each requirement for each model, or for each entry of the list that has its name.
pub fn check(texts: &[String], report: &Json) -> Result<Vec<Requirement>, InputError> {
    let mut checked = Vec::new();
    for text in texts {
        let filter = check_form(text).ok().and(Filter::parse(text)).ok_or_else(|| {
            InputError::new(format!("{} is not a requirement.", quoted(text)))
                .advice("Write one such as auc>=0.8.")
        })?;
        let path = path_of(&filter.column);
        let name = path.split('/').next().unwrap_or_default();
        let gate = gates().find_map(|gates| Some((gates, gates.names.iter().find(|own| own.0 == name)?.1)));
        let (list, subject) = gate.map_or(("models", "name"), |(gates, _)| (gates.list, gates.subject));
        let entries = report[list].as_array().map_or(&[][..], Vec::as_slice);
        if let Some((_, options)) = gate.filter(|_| entries.iter().all(|entry| entry.get(name).is_none())) {
            return Err(InputError::new(format!("--require {} needs {options}.", quoted(text))));
        }
        let is_number = entries.iter().any(|entry| lookup(entry, &filter.column).is_some());
        for entry in entries {
            let (value, shown, met) = match (words_meeting(&filter), parse(text)) {
                (Some(words), _) => {
                    let word = entry[name].as_str().unwrap_or_default();
                    (word.into(), format!("the {name} {word}"), words.contains(&word))
                }
                (None, Some((_, bound))) if is_number => {
                    check_bound(
                        text,
                        bound,
                        gate.map_or(possible(&path), |(gates, _)| (gates.possible)(entry, name)),
                    )?;
                    let value = lookup(entry, &filter.column).flatten();
                    let shown = value.map_or("no value".into(), |value| plain(significant(value, 6)));
                    (value.into(), shown, value.is_some_and(|value| meets(value, filter.operator, bound)))
                }
                _ => return Err(unknown(entry, &filter.column)),
            };
            let model = entry[subject].as_str().unwrap_or_default().into();
            checked.push(Requirement { text: text.clone(), model, shown, value, met });
        }
    }
    Ok(checked)
}

/// Rounding error must not decide, here as in the goals.
fn meets(value: f64, operator: Operator, bound: f64) -> bool {
    operator.holds(if (value - bound).abs() <= 1e-12 * bound.abs() { bound } else { value }, bound)
}

fn check_bound(text: &str, bound: f64, [low, high]: [f64; 2]) -> Result<(), InputError> {
    if (low..=high).contains(&bound) {
        return Ok(());
    }
    let (side, end) = if bound < low { ("below", low) } else { ("above", high) };
    let message =
        format!("--require {} has a bound {side} {}, which that number cannot be.", quoted(text), plain(end));
    Err(InputError::new(message).advice("Write a rate as a share or in percent, such as 0.05 or 5%."))
}
