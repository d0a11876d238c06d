//! The paragraph gives Methods and Results as a paper would have them.

use super::methods::{methods, sample};
use super::results::results;
use crate::input::warning::{Warning, WarningCode};
use crate::model::context::Context;
use crate::model::evaluation::Summary;
use crate::model::labels::LabelSummary;
use crate::report::parts::{ReportParts, Section};
use crate::text::words::{listed, quoted, shortened};

pub fn paragraph(context: Context, parts: &ReportParts) -> String {
    let summary = &context.evaluation.summary;
    let (mut methods, mut results) = match summary.has_positive {
        true => (methods(context, parts), results(context, parts)),
        false if summary.class_reports.is_empty() => labels(summary),
        false => classes(summary),
    };
    if !summary.has_positive {
        methods.extend(sample(context, parts).into_iter().chain(parts.methods.of(Section::AllModels)));
        methods.extend(
            summary.class_reports.is_empty().then(|| "No confidence intervals were computed.".into()),
        );
        results.extend(parts.results.of(Section::AllModels));
    }
    methods.push(format!("We used ROC Explorer {}.", env!("CARGO_PKG_VERSION")));
    let limitations = parts.warnings.iter().filter_map(|warning| limitation(warning, context)).collect();
    let sections = [("Methods", methods), ("Results", results), ("Limitations", limitations)];
    let sections = sections.into_iter().filter(|(_, sentences)| !sentences.is_empty());
    with_references(
        Vec::from_iter(sections.map(|(heading, sentences)| format!("{heading}. {}", sentences.join(" "))))
            .join("\n\n"),
        parts,
    )
}

/// Says in a paper's words what a reader should know of a warning.
fn limitation(warning: &Warning, context: Context) -> Option<String> {
    let noun = context.noun();
    Some(match warning.code {
        WarningCode::RepeatedIds => format!(
            "We treated {noun} with the same {} as independent, so the intervals may be too narrow and the p-values too small.",
            quoted(context.conditions().design.declined.as_ref()?)
        ),
        WarningCode::SplitsPooled => format!(
            "The results include {noun} from the training or validation data, and so may be optimistic."
        ),
        WarningCode::ClustersShared | WarningCode::CensoredScores => warning.message.clone(),
        _ => return None,
    })
}

/// A letter after a year, as in 1998a, stays only if it tells two cited sources apart.
fn with_references(text: String, parts: &ReportParts) -> String {
    let cited = parts.cited();
    let list = String::from_iter(cited.values().map(|reference| format!("\n{reference}")));
    let mut text = if cited.is_empty() { text } else { format!("{text}\n\nReferences.{list}") };
    for (citation, reference) in &cited {
        let stem = citation.trim_end_matches(char::is_alphabetic);
        if stem != *citation && cited.keys().filter(|other| other.starts_with(stem)).count() == 1 {
            let year = &citation[stem.len() - 4..];
            text = text.replace(citation, stem).replace(reference, &reference.replace(year, &year[..4]));
        }
    }
    text
}

fn classes(summary: &Summary) -> (Vec<String>, Vec<String>) {
    let methods = format!(
        "We assessed the predicted classes against {}; where there are scores, the highest is the prediction. \
         Macro means are plain means over the classes that have rows, each taken against the rest.",
        quoted(&summary.label)
    );
    let results = summary.class_reports.iter().map(|report| {
        let (name, means) = (shortened(&report.name, 60), &report.macro_means);
        let areas = format!(", macro AUC {}, Hand and Till's AUC {}", means.auc.text, report.hand_till.text);
        let areas = if report.hand_till.value.is_some() { &areas } else { "" };
        let (rows, accuracy, f1) = (&report.rows, &report.accuracy.text, &means.f1.text);
        let result = format!("On {rows}, {name} had accuracy {accuracy}{areas} and macro F1 {f1}.");
        [result].into_iter().chain(report.notes.clone()).collect::<Vec<_>>().join(" ")
    });
    (vec![methods], results.collect())
}

fn labels(summary: &Summary) -> (Vec<String>, Vec<String>) {
    let methods = "We assessed each label as a problem of two classes. The macro mean is the plain mean over the labels, \
        and the micro mean pools all pairs of a case and a label.";
    let results = summary.label_reports.iter().map(|report| {
        let [of_macro, micro] = report.means.each_ref().map(|mean| &mean.auc.text);
        let (rows, name) = (&report.rows, shortened(&report.name, 60));
        let auc = |label: &LabelSummary| format!("{} for {}", label.auc.text_or("undefined"), shortened(&label.name, 60));
        let each = listed(report.labels.iter().map(auc).collect());
        let note = report.note.as_ref().map_or(String::new(), |note| format!(" {note}"));
        format!("On {rows}, {name} had a macro AUC of {of_macro} and a micro AUC of {micro}. The AUC was {each}.{note}")
    });
    (vec![methods.into()], results.collect())
}
