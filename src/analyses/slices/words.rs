//! This module puts the found slices into words, for the page and for the reports.

use super::column::Condition;
use super::job::{Finding, Findings};
use super::{GainSlices, SLICES, Search};
use crate::analyses::comparison::HOLM;
use crate::analyses::comparison::pairs::name;
use crate::analyses::prelude::*;
use crate::analyses::results::results_of;
use crate::analyses::verdict::gain::Ruling;
use crate::analyses::verdict::margin;
use crate::analyses::verdict::measure::Measure;
use crate::charts::kit::scene::Scene;
use crate::input::error::InputError;
use crate::input::filter::Filter;
use crate::text::words::{counted, shortened};

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SlicesView {
    /// This says what was searched, and whether anything was found.
    summary: String,
    /// These words end the verdict's headline. They name the strongest slice in which the challenger is shown to lose.
    loss: Option<String>,
    slices: Vec<SliceView>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SliceView {
    name: String,
    evidence: String,
    filters: Vec<Filter>,
}

impl Finding {
    fn name(&self) -> String {
        Vec::from_iter(self.conditions.iter().map(Condition::text)).join(" and ")
    }
}

impl Search {
    fn is_of_gain(&self) -> bool {
        self.models.len() == 2
    }

    fn subject<'a>(&self, context: Context<'a>) -> &'a str {
        name(context, self.models[self.models.len() - 1])
    }
}

/// Returns the name, the gain and the interval of each slice that was found for this pair by this measure.
pub fn gains(scene: Scene, pair: [usize; 2], measure: Measure) -> Vec<(String, f64, Interval)> {
    let found = results_of::<GainSlices>(scene.answers).filter(|(question, _)| question.0.models == pair);
    let slices = found.flat_map(|(_, findings)| findings.slices).filter(|slice| slice.measure == measure);
    slices.map(|slice| (slice.name(), slice.estimates[0], slice.interval)).collect()
}

impl SlicesView {
    pub fn new(search: &Search, findings: &Findings, context: Context) -> Self {
        let slice = |slice: &Finding| {
            let adjusted = if slice.measure == Measure::ClassAccuracy { "class-adjusted " } else { "" };
            let measure = format!("{adjusted}{}", slice.measure.name(context.settings.terms));
            let (measure, [own, rest], unit) = match search.is_of_gain() {
                true => (
                    format!("gain in {measure}"),
                    slice.estimates.map(|gain| slice.measure.gain_text(gain)),
                    slice.measure.unit(),
                ),
                false => (measure, slice.estimates.map(|value| slice.measure.text(value)), ""),
            };
            let (cases, p) = (context.cases(slice.cases), Voice::Screen.p(slice.p_holm));
            SliceView {
                name: slice.name(),
                evidence: format!("{measure} {own}{unit} against {rest} elsewhere ({cases}; Holm {p})"),
                filters: slice.conditions.iter().flat_map(Condition::filters).collect(),
            }
        };
        let (subject, columns) =
            (shortened(search.subject(context), 40), counted(findings.columns, "column"));
        let subject = if search.is_of_gain() { format!("the gain of {subject}") } else { subject };
        let summary = match findings.slices.len() {
            0 => format!("A search of {columns} found no slice where {subject} is weaker, beyond chance."),
            found => format!(
                "A search of {columns} found {} where {subject} is weaker, confirmed on a second half of the rows.",
                counted(found, "slice")
            ),
        };
        let is_own = |slice: &Finding| slice.measure == Measure::shown(context);
        let tolerated = margin(context).ok().flatten();
        let loses = |slice: &Finding| {
            Ruling::of(Some(slice.interval), tolerated.filter(|_| is_own(slice))) == Ruling::Worse
        };
        let loss = findings.slices.iter().find(|slice| search.is_of_gain() && loses(slice)).map(|slice| {
            let measure = if is_own(slice) {
                String::new()
            } else {
                format!("in {} ", slice.measure.name(context.settings.terms))
            };
            format!("{measure}where {}.", slice.name())
        });
        Self { summary, loss, slices: findings.slices.iter().map(slice).collect() }
    }
}

pub fn write(search: &Search, findings: Value<Findings>, context: Context, parts: &mut ReportParts) {
    let is_first = !parts.lists.contains_key("slices");
    let findings = match findings {
        Ok(findings) => findings,
        Err(reason) => {
            let refusal = InputError::new(format!("--slices cannot search, because {}.", reason.0));
            parts.refusals.extend(is_first.then_some((SLICES.0, refusal)));
            return parts.not_resampled(
                context,
                &search.models[search.models.len() - 1..],
                "search for slices",
                reason,
            );
        }
    };
    // The option is refused only if it can search for no model.
    parts.refusals.remove(SLICES.0);
    let list = parts.lists.entry("slices").or_default();
    list.extend(findings.slices.iter().map(|slice| {
        let (id, of_gain) = (slice.measure.id(), search.is_of_gain());
        json!({
            "model": search.subject(context), "conditions": Vec::from_iter(slice.conditions.iter().map(Condition::json)),
            "measure": if of_gain { "gain" } else { &id }, "gain_in": of_gain.then_some(&id), "rows": slice.cases,
            "estimate": slice.estimates[0], "rest": slice.estimates[1], "p_holm": slice.p_holm,
        })
    }));
    let p = |slice: &serde_json::Value| slice["p_holm"].as_f64().unwrap_or(1.0);
    list.sort_by(|a, b| p(a).total_cmp(&p(b)));
    let SlicesView { summary, loss, slices } = SlicesView::new(search, &findings, context);
    let lines =
        Vec::from_iter(slices.iter().map(|slice| format!("Where {}: {}.", slice.name, slice.evidence)));
    parts.text.add(Section::AllModels, summary.clone());
    parts.print(Section::AllModels, &lines);
    let all = Vec::from_iter([summary].into_iter().chain(lines));
    parts.results.add(Section::AllModels, all.join(" "));
    parts.decision.findings.extend(all);
    for answer in
        parts.decision.answers.iter_mut().filter(|answer| search.models.last() == Some(&answer.challenger))
    {
        answer
            .opening
            .iter()
            .zip(&loss)
            .for_each(|(opening, loss)| answer.headline = format!("{opening} {loss}"));
    }
    if is_first {
        let method = format!(
            "Slices of one or two conditions were ranked on a random half of the rows (seed {}). The best were tested on the other half, which gave their estimates, with Holm's correction ({}).",
            search.seed,
            parts.cite(&HOLM)
        );
        parts.methods.add(Section::AllModels, method.clone());
        parts.decision.design.push(method);
        parts
            .decision
            .limits
            .push("The search can miss a small slice, or one that no column describes.".into());
    }
}
