//! This module adds a verdict to the JSON, the text, the paragraph and the decision report.

use serde_json::Value as Json;

use super::gain::{Gain, Ruling, TestName};
use super::measure::Measure;
use super::question::{Outcome, UNMET, Verdict};
use super::words::{VerdictView, Words, group_name, level_text};
use crate::analyses::comparison::NEWCOMBE_PAIRED;
use crate::analyses::comparison::over_folds::NADEAU_BENGIO;
use crate::analyses::comparison::pairs::{compared, name};
use crate::analyses::prelude::*;
use crate::input::error::InputError;
use crate::metrics::params::at_prevalence;
use crate::model::procedure::ThresholdMethod;
use crate::report::decision::Conclusion;
use crate::report::parts::PaperTable;
use crate::report::sources::{DELONG, OBUCHOWSKI};
use crate::text::words::{aligned, quoted};

/// Of more groups than this, the decision report lists only those that lose.
const MOST_LISTED: usize = 12;

pub fn write(question: &Verdict, outcome: &Outcome, context: Context, parts: &mut ReportParts) {
    let (words, view) = (Words { question, outcome, context }, VerdictView::new(question, outcome, context));
    let [baseline, challenger] = words.names();
    // A goal that is not met fails a gate, and is no fault of the options.
    if let Some(reason) = outcome.whole.gain.err().filter(|&reason| reason != UNMET) {
        let (measure, [baseline, challenger]) =
            (question.measure.id(), words.names().map(|name| quoted(&name)));
        let message =
            format!("{challenger} cannot be compared with {baseline} by {measure}, because {}.", reason.0);
        parts
            .refusals
            .insert("measure", InputError::new(message).advice("Name another measure with --measure."));
    }
    parts.lists.entry("verdicts").or_default().push(json(words));
    let values = outcome.whole.values.map(|values| {
        let [of_baseline, of_challenger] = values.map(|value| question.measure.text(value));
        format!(": {of_challenger} for {challenger} against {of_baseline} for {baseline}")
    });
    let mean = if outcome.whole.test == TestName::CorrectedT { "mean " } else { "" };
    let gain = |is: &str| {
        let unit = if outcome.whole.gain.is_ok() { question.measure.unit() } else { "" };
        let stated = format!("{}{unit} {}", view.gain, view.interval);
        format!(
            "The gain in {mean}{} {is} {}{}.",
            words.measure(),
            stated.trim_end(),
            values.as_deref().unwrap_or("")
        )
    };
    let margin = words
        .margin()
        .map(|margin| format!("{}{}", question.measure.gap_text(margin), question.measure.unit()));
    let tolerance =
        margin.as_ref().map_or(String::new(), |margin| format!(" A loss of {margin} is tolerated."));
    let evidence = format!("{}{tolerance} {}", gain("is"), view.test).trim_end().to_string();
    let table = groups_table(words);
    parts.text.add(Section::AllModels, format!("Verdict: {}\n  {evidence}", view.headline));
    parts.print(Section::AllModels, table.iter().flat_map(|table| aligned(&table.rows)));
    parts.results.add(Section::AllModels, format!("{} {}", words.headline(Voice::Paper), gain("was")));
    if parts.decision.answers.is_empty() {
        write_method(words, margin, parts);
    }
    let decision = &mut parts.decision;
    decision.question = match compared(context).len() {
        2 => format!("Should {challenger} replace {baseline}?"),
        _ => format!("Should another model replace {baseline}?"),
    };
    decision.pictures =
        ["verdict_roc", "verdict_ranks", "verdict_matrix", "verdict_gains"].map(String::from).into();
    decision.findings.extend(context.conditions().groups.as_ref().map(|column| match words.worse_groups() {
        worse if worse.is_empty() => format!("In no group by {column} is {challenger} shown to be worse."),
        worse => format!("By {column}, {challenger} is worse in: {}.", listed(worse)),
    }));
    decision.tables.extend(table);
    let rules = question
        .pair
        .into_iter()
        .filter(|_| matches!(question.measure, Measure::Point(_)) && question.steps.is_some());
    for (list, lines) in [
        (&mut decision.design, rules.map(|model| rule(context, model)).collect()),
        (&mut decision.limits, view.limits),
    ] {
        let new = Vec::from_iter(lines.into_iter().filter(|line| !list.contains(line)));
        list.extend(new);
    }
    decision.answers.push(Conclusion {
        challenger: question.pair[1],
        headline: view.headline,
        opening: view.opening,
        evidence,
    });
}

fn rule(context: Context, model: usize) -> String {
    let note =
        ThresholdMethod::of(context, model).note(context).map_or(String::new(), |note| format!(" ({note})"));
    format!("The threshold of {} is {}{note}.", context.short_name(model), context.model(model).rule_text())
}

fn json(words @ Words { question, outcome, context }: Words) -> Json {
    let fields = |mut fields: Json, gain: &Gain| {
        (fields["gain"], fields["gain_ci"]) = (json!(gain.gain.ok()), json!(gain.interval()));
        (fields["test"], fields["verdict"]) = (json!(gain.test), json!(gain.ruling(words.margin())));
        fields["rows"] = json!(gain.cases);
        fields
    };
    let ([baseline, challenger], values) =
        (question.pair.map(|model| name(context, model)), outcome.whole.values.ok());
    let mut all = json!({
        "baseline": baseline, "challenger": challenger, "measure": question.measure.id(),
        "margin": words.margin(), "level": question.level,
        "baseline_value": values.map(|values| values[0]), "challenger_value": values.map(|values| values[1]),
    });
    all = fields(all, &outcome.whole);
    all["rows_needed"] = json!(outcome.whole.cases_needed(words.margin(), question.level));
    if !outcome.groups.is_empty() {
        // A gate on the groups must not pass where none was compared.
        all["worse_groups"] = json!(outcome.whole.gain.ok().map(|_| words.worse_groups().len()));
        all["groups"] =
            outcome.groups.iter().map(|(name, gain)| fields(json!({ "name": name }), gain)).collect();
    }
    if !outcome.classes.is_empty() {
        let names = &context.evaluation.summary.classes;
        all["classes"] = outcome
            .classes
            .iter()
            .map(|(class, gain)| fields(json!({ "name": names[*class] }), gain))
            .collect();
    }
    all
}

fn groups_table(words @ Words { question, outcome, context }: Words) -> Option<PaperTable> {
    let (column, groups) = (context.conditions().groups.clone()?, &outcome.groups);
    let interval = format!("{} CI", level_text(question.level_among(groups.len())));
    let mut rows = vec![vec![column, "Rows".into(), "Gain".into(), interval, "Verdict".into()]];
    for (name, gain) in groups {
        let ruling = gain.ruling(words.margin());
        if groups.len() <= MOST_LISTED || ruling == Ruling::Worse {
            let value = gain.gain.map_or("undefined".into(), |gain| question.measure.gain_text(gain));
            rows.push(vec![
                group_name(name),
                count(gain.cases),
                value,
                words.interval(gain).unwrap_or("none".into()),
                ruling.text().into(),
            ]);
        }
    }
    let title = format!(
        "The gain of {} in {}{}",
        words.names()[1],
        words.measure(),
        question.measure.unit().replacen(' ', ", in ", 1)
    );
    (rows.len() > 1).then_some(PaperTable { title: Some(title), rows })
}

fn write_method(
    words @ Words { question, outcome, context }: Words,
    margin: Option<String>,
    parts: &mut ReportParts,
) {
    let source = match outcome.whole.test {
        TestName::CorrectedT => parts.cite(&NADEAU_BENGIO).into(),
        TestName::Delong | TestName::Welch => parts.cite(&DELONG).into(),
        TestName::Obuchowski => parts.cite(&OBUCHOWSKI).into(),
        TestName::Mcnemar => parts.cite(&NEWCOMBE_PAIRED).into(),
        TestName::Bootstrap => format!(
            "a t interval from {} resamples with seed {}",
            count(outcome.resamples as f64),
            question.seed
        ),
    };
    let measure = match question.measure {
        Measure::PartialAuc(fprs) => {
            format!("standardised partial AUC over {} {}", context.settings.terms.fpr(), range(fprs, plain))
        }
        Measure::Point(metric) => {
            at_prevalence(&words.measure(), metric.assumed_prevalence(&question.params))
        }
        _ => words.measure(),
    };
    let margin = margin.map_or(String::new(), |margin| format!(" The non-inferiority margin was {margin}."));
    let is_corrected = compared(context).len() > 2 || !outcome.groups.is_empty();
    let correction = if is_corrected {
        " The intervals have Bonferroni's correction for the challengers and any groups."
    } else {
        ""
    };
    let test = outcome
        .whole
        .uncertainty
        .map_or(String::new(), |_| format!(" by {} ({source})", words.test_name(&outcome.whole)));
    let method = format!(
        "The gain in {measure} over the baseline, {}, was assessed{test}.{margin}{correction}",
        words.names()[0]
    );
    parts.methods.add(Section::AllModels, method.clone());
    parts.decision.design.push(method);
    if let Measure::Point(metric) = question.measure {
        let symbols = Vec::from_iter(
            (metric.symbols)(&question.params)
                .into_iter()
                .map(|(symbol, value)| format!("{symbol} = {}", plain(value))),
        );
        let columns = context
            .conditions()
            .costs
            .each_ref()
            .into_array()
            .into_iter()
            .flatten()
            .filter(|_| metric == Metric::Cost);
        let columns = String::from_iter(
            columns.map(|column| format!(" The column {} replaces one of these costs.", quoted(column))),
        );
        parts
            .decision
            .design
            .extend((!symbols.is_empty()).then(|| format!("The measure has {}.{columns}", listed(symbols))));
    }
}
