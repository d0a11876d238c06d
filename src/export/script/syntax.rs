//! One writer makes both scripts. A syntax holds what differs between R and Python.

use super::source::{PlainFile, Source};
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::procedure::ThresholdMethod;
use crate::text::numbers::plain;
use crate::views::decision::origin_text;

pub struct Syntax {
    pub assign: &'static str,
    pub infinity: &'static str,
    pub missing: &'static str,
    pub null: &'static str,
    /// These stand before and after the values of an array.
    pub array: [&'static str; 2],
    /// These are the name of the rows' weights, and their value where there are none.
    pub weights: [&'static str; 2],
    /// The function reads the file into `table`, and its labels into `y`. It gets the texts of the two classes.
    pub read_labels: fn(&PlainFile, [String; 2]) -> String,
    pub read_scores: fn(usize) -> String,
    /// The function calls `report` with a threshold and its origin.
    pub report: fn(&ModelAtThreshold, [String; 2]) -> String,
}

/// Only printable ASCII is written as it is, so no text can leave its string, in any locale.
pub fn string(text: &str) -> String {
    let letter = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        ' '..='~' => c.into(),
        _ => format!("\\U{:08x}", u32::from(c).max(1)),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(letter)))
}

fn wrapped(values: impl Iterator<Item = String>) -> String {
    Vec::from_iter(Vec::from_iter(values).chunks(12).map(|line| line.join(", "))).join(",\n    ")
}

impl Syntax {
    fn number(&self, value: f64) -> String {
        if value.is_nan() { self.missing.into() } else { plain(value).replace("Infinity", self.infinity) }
    }

    pub fn array(&self, values: &[f64]) -> String {
        self.array.join(&wrapped(values.iter().map(|&value| self.number(value))))
    }

    /// Returns the lines that get a source's rows and report each of its models.
    pub fn lines(&self, source: &Source, context: Context) -> Vec<String> {
        let Self { assign, weights: [weights, ones], .. } = *self;
        let labels = match &source.file {
            Some(file) => {
                let texts = |texts: &Vec<String>| wrapped(texts.iter().map(|text| string(text)));
                (self.read_labels)(file, file.classes.each_ref().map(texts))
            }
            None => format!(
                "# These are the rows as ROC Explorer read them.\ny {assign} {}",
                self.array(&source.labels())
            ),
        };
        let values = source.weights().map_or(ones.into(), |values| self.array(values));
        let mut lines = vec![labels, format!("{weights} {assign} {values}")];
        for &(index, model) in &source.models {
            let scores = if source.file.is_some() {
                (self.read_scores)(model.column)
            } else {
                self.array(&model.scores)
            };
            lines.push(format!("score {assign} {scores}"));
            let model = context.model(index);
            let origin = origin_text(ThresholdMethod::of(context, index), context);
            // No case reaches a threshold of NaN.
            let point = [self.number(model.threshold_value().unwrap_or(f64::NAN)), string(&origin)];
            lines.push((self.report)(
                &model,
                if context.has_point(index) { point } else { [self.null; 2].map(String::from) },
            ));
        }
        lines
    }
}
