//! A student's number is marked against the operating point. A wrong one is matched with the common mistakes.

use serde::Serialize;

use super::arithmetic::calculated;
use super::metric::describe;
use super::slips::slip_values;
use crate::input::cell::Cell;
use crate::metrics::Metric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::stats::roc::pairs_in_order;
use crate::text::numbers::count;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mark {
    pub is_right: bool,
    /// A text that is no number does not use up the student's attempt.
    pub is_attempt: bool,
    /// The reason names the mistake, if it is a common one, and then the rule. It does not give the number away.
    pub reason: String,
    pub solution: String,
}

/// A key has the right number, and those that the common mistakes give.
pub struct Key {
    pub value: f64,
    pub rule: String,
    /// This is the rule with the numbers filled in.
    pub worked: String,
    solution: String,
    /// The likeliest come first.
    pub mistakes: Vec<(f64, String)>,
}

/// Each cell has its id, its name and its meaning.
pub const CELLS: [(&str, &str, &str); 4] = [
    ("tp", "true positives", "positive cases that are predicted positive"),
    ("fn", "false negatives", "positive cases that are predicted negative"),
    ("fp", "false positives", "negative cases that are predicted positive"),
    ("tn", "true negatives", "negative cases that are predicted negative"),
];
const STRICT: &str = "A score that equals the threshold is predicted positive too.";

/// `name` is a cell, a metric or "auc". Returns `None` for any other name, and for a metric that is undefined.
pub fn key(context: Context, name: &str) -> Option<Key> {
    let model = context.selected();
    let is_at_score = model.step > 0 && model.sweep.threshold(model.step) == model.threshold_value();
    let strict = is_at_score.then(|| model.at_step(model.step - 1));
    match CELLS.iter().position(|&(id, ..)| id == name) {
        Some(cell) => Some(cell_key(cell, model, strict)),
        None if name == "auc" => auc_key(model),
        None => metric_key(context, *Metric::ALL.iter().find(|metric| metric.id() == name)?, model, strict),
    }
}

pub fn mark(context: Context, name: &str, typed: &str) -> Option<Mark> {
    let Key { value, rule, solution, mistakes, .. } = key(context, name)?;
    let is_cell = CELLS.iter().any(|&(id, ..)| id == name);
    let Some((number, slack)) = typed_number(typed, !is_cell && value.abs() <= 1.0) else {
        let reason = "Type a number, such as 3, 0.75, 75% or 3/(3+1).".into();
        return Some(Mark { is_right: false, is_attempt: false, reason, solution });
    };
    let is_given = |value: f64| (number - value).abs() < slack;
    // A count that is typed for a share has been read as a percentage.
    let is_made = |wrong: f64| is_given(wrong) || wrong > 2.0 && is_given(wrong / 100.0);
    let mistake = mistakes.into_iter().find(|&(wrong, _)| is_made(wrong) && !is_given(value));
    let reason = mistake.map_or(rule.clone(), |(_, cause)| format!("{cause} {rule}"));
    Some(Mark { is_right: is_given(value), is_attempt: true, reason, solution })
}

/// Returns the number, and how far it may be from a value that was rounded or cut to its digits.
fn typed_number(text: &str, is_share: bool) -> Option<(f64, f64)> {
    // The last part of "TPR = 6/8 = 0.75" is the answer, and a noun may follow it.
    let text =
        text.rsplit(['=', '≈']).next()?.trim_end_matches(|c: char| c.is_alphabetic() || " .".contains(c));
    let digits = text.trim().trim_end_matches(['%', ' ']);
    let Some(number) = Cell::read_either(digits).value().filter(|number| number.is_finite()) else {
        // A calculation may start from rounded numbers, such as a precision of 0.67.
        let slack = if text.contains(['.', ',', '%']) { 0.005 } else { 1e-9 };
        return calculated(text).map(|value| {
            (if is_share && value > 2.0 && text.contains("100") { value / 100.0 } else { value }, slack)
        });
    };
    let unit = if text.contains('%') || is_share && number > 2.0 { 0.01 } else { 1.0 };
    let decimals = digits.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len() as i32);
    let last_digit = unit * 0.1f64.powi(decimals);
    // One decimal is too rough to tell a right answer from a wrong one, unless it is nearly exact.
    Some((unit * number, if last_digit > 0.011 { 0.005 } else { 0.999 * last_digit }))
}

fn cell_key(cell: usize, model: ModelAtThreshold, strict: Option<ModelAtThreshold>) -> Key {
    let (counts, (_, name, meaning)) = (model.confusion.into_array(), CELLS[cell]);
    let others = CELLS
        .iter()
        .zip(counts)
        .map(|((_, name, _), count)| (count, format!("That is the number of {name}.")));
    let strict = strict.map(|strict| (strict.confusion.into_array()[cell], STRICT.into()));
    Key {
        value: counts[cell],
        rule: format!("The {name} are the {meaning}."),
        worked: count(counts[cell]),
        solution: count(counts[cell]),
        mistakes: strict.into_iter().chain(others).collect(),
    }
}

fn metric_key(
    context: Context,
    metric: Metric,
    model: ModelAtThreshold,
    strict: Option<ModelAtThreshold>,
) -> Option<Key> {
    use Metric::*;
    let terms = context.settings.terms;
    let other = |other: Metric| {
        Some((model.value(other).ok()?, format!("That is {}, the {}.", other.formula, terms.short(other))))
    };
    let likely = [Tpr, Precision].into_iter().filter_map(other);
    let others = [Specificity, Fpr, Fnr, Npv, Accuracy].into_iter().filter_map(other);
    let of_all = metric
        .fraction(&model.confusion)
        .map(|(part, _)| (part / model.confusion.total(), "That divides by all the cases.".into()));
    let strict = strict.and_then(|strict| Some((strict.value(metric).ok()?, STRICT.into())));
    let slips = slip_values(&model.confusion).into_iter().filter(|slip| slip.meant == metric);
    let slips = slips.filter_map(|slip| {
        let cause = match slip.id {
            "jaccard" => "That is TP / (TP + FN + FP), the Jaccard index.".into(),
            _ => format!("That follows from a common slip: “{}”.", slip.claim),
        };
        Some((slip.gives.ok()?, cause))
    });
    let mean = model.value(Precision).ok().zip(model.value(Tpr).ok()).filter(|_| metric == F1);
    let mean = mean
        .map(|(a, b)| ((a + b) / 2.0, "That is the arithmetic mean, and F1 is the harmonic mean.".into()));
    let worked = describe(context, &model, metric).worked;
    Some(Key {
        value: model.value(metric).ok()?,
        rule: format!("{} = {}.", terms.heading(metric), metric.formula),
        solution: format!("{worked} = {}", model.text(metric)),
        worked,
        mistakes: mean
            .into_iter()
            .chain(likely)
            .chain(slips)
            .chain(of_all)
            .chain(others)
            .chain(strict)
            .collect(),
    })
}

fn auc_key(model: ModelAtThreshold) -> Option<Key> {
    let (value, sweep) = (model.summary.auc.value?, model.sweep);
    let (pairs, in_order) =
        (model.confusion.positives() * model.confusion.negatives(), pairs_in_order(sweep, sweep.last()));
    let tied_at = |step: usize| {
        let (before, now) = (sweep.tp_fp(step - 1), sweep.tp_fp(step));
        (now.0 - before.0) * (now.1 - before.1)
    };
    let half = (1..=sweep.last()).map(tied_at).sum::<f64>() / pairs / 2.0;
    let mistakes = [
        (value - half, "That leaves out the tied pairs."),
        (value + half, "That counts the tied pairs in full."),
        (1.0 - value, "That is the area above the curve."),
        (in_order, "That counts the pairs, but does not divide by all pairs."),
        (model.value(Metric::Accuracy).ok()?, "That is the accuracy at one threshold."),
    ];
    let worked = format!("{} / {}", count(in_order), count(pairs));
    Some(Key {
        value,
        rule: "The AUC is the share of positive-negative pairs in which the positive scores higher. A tie counts half.".into(),
        solution: format!("{worked} = {}", model.summary.auc.text),
        worked,
        mistakes: mistakes.map(|(value, text)| (value, text.into())).into(),
    })
}
