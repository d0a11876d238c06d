//! A requirement bounds one number of the JSON report, so that a build can fail on it.

use serde::Serialize;
use serde_json::Value as Json;

use crate::analyses::DEFINITIONS;
use crate::input::cell::Cell;
use crate::input::error::InputError;
use crate::input::filter::Filter;
use crate::metrics::Metric;
use crate::text::numbers::{plain, significant};
use crate::text::words::quoted;

/// A name may leave out these parts of its path.
fn sections() -> impl Iterator<Item = &'static str> {
    let of_analyses = DEFINITIONS.iter().flat_map(|analysis| analysis.short_paths).copied();
    ["", "/point", "/classes", "/labels"].into_iter().chain(of_analyses)
}

const SYNONYMS: [(&str, &str); 3] = [("recall", "tpr"), ("sensitivity", "tpr"), ("ppv", "precision")];

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Requirement {
    text: String,
    model: String,
    value: Option<f64>,
    pub met: bool,
}

impl Requirement {
    pub fn line(&self) -> String {
        let value = self.value.map_or("no value".into(), |value| plain(significant(value, 6)));
        let verdict = if self.met { "Met" } else { "NOT MET" };
        format!("{verdict}: {} for {}, which has {value}.", quoted(&self.text), quoted(&self.model))
    }
}

pub fn parse(text: &str) -> Option<(Filter, f64)> {
    let filter = Filter::parse(text)?;
    Cell::read_either(&filter.value).value().map(|bound| (filter, bound))
}

/// Returns `None` for an unknown name, and `Some(None)` for a number that is undefined.
fn lookup(model: &Json, name: &str) -> Option<Option<f64>> {
    let name = name.to_lowercase();
    let name = SYNONYMS.iter().find(|&&(synonym, _)| synonym == name).map_or(name.as_str(), |(_, id)| id);
    let path = name.replace(['.', '['], "/").replace(']', "");
    let found = sections().find_map(|section| {
        let full = format!("{section}/{path}");
        // An undefined interval has no ends, and a goal that is not met has no point.
        model.pointer(&full).or_else(|| {
            model.pointer(full.rsplit_once('/')?.0).filter(|parent| parent.is_null() && is_inner(&full))
        })
    });
    match found? {
        Json::Null => Some(None),
        Json::Number(number) => Some(number.as_f64()),
        Json::String(text) if text.ends_with("Infinity") => Some(text.parse().ok()),
        _ => None,
    }
}

fn is_inner(path: &str) -> bool {
    let last = path.rsplit('/').next().unwrap_or_default();
    ["0", "1", "threshold", "tp", "fp", "fn", "tn"].contains(&last)
        || Metric::ALL.iter().any(|metric| metric.id() == last)
}

fn unknown(model: &Json, name: &str) -> InputError {
    let sections = sections().filter_map(|section| model.pointer(section)?.as_object());
    let numbers = sections.flatten().filter(|(_, value)| value.is_number());
    let names = Vec::from_iter(numbers.map(|(name, _)| name.as_str())).join(", ");
    InputError::new(format!("A requirement names {}, which is not a number of this report.", quoted(name)))
        .advice(format!("Use one of {names}, or a path in the JSON, such as auc_ci.0 or gaps.fpr."))
}

/// Checks each requirement for each model. A number that is undefined meets none.
pub fn check(texts: &[String], report: &Json) -> Result<Vec<Requirement>, InputError> {
    let mut checked = Vec::new();
    for text in texts {
        let (filter, bound) = parse(text).ok_or_else(|| {
            InputError::new(format!("{} is not a requirement.", quoted(text)))
                .advice("Write one such as auc>=0.8.")
        })?;
        let models = report["models"].as_array().map_or(&[][..], Vec::as_slice);
        if let Some(first) =
            models.first().filter(|_| models.iter().all(|model| lookup(model, &filter.column).is_none()))
        {
            return Err(unknown(first, &filter.column));
        }
        for model in models {
            let value = lookup(model, &filter.column).flatten();
            // Rounding error must not decide, here as in the goals.
            let rounded =
                |value: f64| if (value - bound).abs() <= 1e-12 * bound.abs() { bound } else { value };
            let met = value.is_some_and(|value| filter.operator.holds(rounded(value), bound));
            let model = model["name"].as_str().unwrap_or_default().into();
            checked.push(Requirement { text: text.clone(), model, value, met });
        }
    }
    Ok(checked)
}
