//! This table gives each score its recalibrated probabilities.

use super::fit::{LogOdds, isotonic};
use super::recalibration::Maps;
use crate::model::context::Context;
use crate::report::table::{Content, Table, conditions, line, number, text};
use crate::stats::probabilities::observations;
use crate::text::numbers::plain;

pub const TABLE: Table = Table {
    name: "recalibration.csv",
    title: |context| {
        let applies =
            context.settings.analyses.calibration.recalibrates && context.probability_lead().is_some();
        applies.then(|| "Recalibration".into())
    },
    content: Content::Whole(lines),
};

/// Maps each distinct score to its new probabilities. Of very many scores, it takes 100,000 and each isotonic block's start.
fn lines(context: Context) -> String {
    let (columns, values): (Vec<_>, Vec<_>) = conditions(context).into_iter().unzip();
    let mut lines =
        line(["model", "score", "logistic", "isotonic"].map(String::from).into_iter().chain(columns));
    for model in context.with_probabilities() {
        let data = observations(model.sweep);
        let maps = Maps::new(&LogOdds::new(data.clone()), &isotonic(&data));
        let starts_block =
            |score: f64| maps.blocks.binary_search_by(|block| block.0.total_cmp(&score)).is_ok();
        let stride = data.len().div_ceil(100_000);
        let scores = data.iter().map(|tied| tied.x).enumerate();
        for (_, score) in scores.filter(|&(at, score)| at % stride == 0 || starts_block(score)) {
            let (logistic, isotonic) = (number(maps.logistic(score).ok()), plain(maps.isotonic(score)));
            lines +=
                &line([text(model.name), plain(score), logistic, isotonic].into_iter().chain(values.clone()));
        }
    }
    lines
}
