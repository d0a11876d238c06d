//! The decision report gives the verdict, the design, the pictures, the losing groups and the limits.

use serde::Serialize;

use super::figures::{Medium, figure_file, svg};
use super::markup::Markup;
use crate::charts::Chart;
use crate::charts::kit::scene::Scene;
use crate::model::context::Context;
use crate::report::decision::DecisionParts;
use crate::report::parts::ReportParts;
use crate::text::words::{capitalised, listed, quoted, shortened};
use crate::views::design;

const STYLE: &str = "body{font:15px/1.45 Inter,system-ui,sans-serif;color:#17181d;max-width:64em;margin:2em auto;padding:0 1em}\
h1{font-size:1em;color:#5b6270}h2{font-size:1.5em;margin:.6em 0 .2em}h3{margin:1.2em 0 .3em}p,ul{margin:.3em 0}\
.pictures{display:grid;grid-template-columns:repeat(auto-fit,minmax(14em,1fr));gap:1em;margin-top:1em}\
svg{width:100%;height:auto;max-width:30em}table{border-color:#d5d8de}@media print{body{font-size:11px;margin:0}}";

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DecisionReport {
    markdown: String,
    html: String,
}

/// Takes the analyses' parts, and adds the data, the design and the warnings.
pub fn completed(context: Context, parts: &mut ReportParts, files: &[&str]) -> DecisionParts {
    let (mut decision, summary) = (std::mem::take(&mut parts.decision), &context.evaluation.summary);
    let rows = match summary.class_reports.first().filter(|_| !summary.has_positive) {
        Some(report) => &report.rows,
        None => &context.selected().summary.rows,
    };
    let files = shortened(&listed(files.iter().map(|&file| file.into()).collect()), 200);
    let data = format!("Data: {files}, with the label {}. {rows}.", quoted(&summary.label));
    decision.design.splice(0..0, [data, capitalised(&design::parts(context)) + "."]);
    decision.limits.extend(parts.warnings.iter().map(|warning| warning.message.clone()));
    decision
}

/// Markdown cannot hold a picture, so it links to the figures if it is given their folder.
pub fn write(parts: &DecisionParts, scene: Scene, folder: Option<&str>) -> DecisionReport {
    let charts = parts
        .pictures
        .iter()
        .filter_map(|id| Chart::named(id))
        .filter(|chart| !(chart.figures)(scene).is_empty());
    let figures = Vec::from_iter(charts.map(|chart| (chart, figure_file(chart, scene, Medium::Paper))));
    let links = figures.iter().filter_map(|(chart, file)| {
        Some(format!("![{}]({}/{}.svg)", chart.title, as_link(folder?.trim_end_matches('/')), file.name))
    });
    let drawn = String::from_iter(figures.iter().map(|(chart, file)| svg(*chart, scene, file.frame)));
    let head = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
        <title>{}</title>\n<style>{STYLE}</style>\n",
        Markup::Html.escaped(&parts.question)
    );
    DecisionReport {
        markdown: body(parts, Markup::Markdown, Vec::from_iter(links).join(" ")),
        html: head
            + &body(parts, Markup::Html, format!("<div class=\"pictures\">{drawn}</div>"))
            + "\n</html>",
    }
}

/// Percent-encodes all that could end a link, or give it a scheme.
fn as_link(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte);
    let path = path.replace('\\', "/");
    path.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect()
}

fn body(parts: &DecisionParts, markup: Markup, pictures: String) -> String {
    let is_html = matches!(markup, Markup::Html);
    let heading = |rank: usize, text: &str| match (is_html, markup.escaped(text)) {
        (true, text) => format!("<h{rank}>{text}</h{rank}>"),
        (false, text) => format!("{} {text}", "#".repeat(rank)),
    };
    let section = |title: &str, items: &[String]| {
        let ([before, after], items) = (if is_html { ["<li>", "</li>"] } else { ["- ", ""] }, items.iter());
        let list =
            Vec::from_iter(items.map(|item| format!("{before}{}{after}", markup.escaped(item)))).join("\n");
        let whole = [heading(3, title), if is_html { format!("<ul>\n{list}\n</ul>") } else { list.clone() }];
        if list.is_empty() { String::new() } else { whole.join("\n\n") }
    };
    let mut blocks = vec![heading(1, &parts.question)];
    blocks.extend(
        parts
            .answers
            .iter()
            .flat_map(|answer| [heading(2, &answer.headline), markup.paragraph(&answer.evidence)]),
    );
    blocks.extend([
        section("Requirements", &parts.requirements),
        pictures,
        section("For whom?", &parts.findings),
    ]);
    blocks.extend(markup.tables(&parts.tables));
    blocks.extend([section("Design", &parts.design), section("Limits", &parts.limits)]);
    blocks.push(markup.paragraph(&format!("Made by ROC Explorer {}.", env!("CARGO_PKG_VERSION"))));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}
