//! McNemar's test compares two models at their thresholds, by the cases that only one of them gets right.
//!
//! Gains in one class can cancel losses in the other, so each class has a test of its own too.

use super::agreement::{Agreement, PairedTest};
use super::pairs::{challenger_first, pairs_in};
use crate::analyses::prelude::*;
use crate::input::build::pairing::Pairing;
use crate::metrics::goal::Aim;
use crate::model::settings::ThresholdLink;
use crate::stats::blocks::in_blocks;
use crate::stats::sample::Case;
use crate::text::numbers::points;
use crate::text::words::capitalised;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mcnemar {
    pub pair: [usize; 2],
    pub steps: [usize; 2],
    level: f64,
}

pub const NEWCOMBE_PAIRED: Source = Source {
    citation: "Newcombe 1998b",
    reference: "Newcombe RG. Improved confidence intervals for the difference between binomial proportions based on paired data. Stat Med 1998b;17:2635-2650.",
};

/// The first two tests compare these rates. The third covers both classes.
const RATES: [&str; 2] = ["sensitivity", "specificity"];

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct McnemarView {
    /// The two sentences compare the sensitivities and the specificities.
    by_class: Vec<String>,
    overall: String,
}

impl Mcnemar {
    /// Calls `visit` for each shared case, with whether each model is right and with both models' scores.
    pub fn visit(
        &self,
        rows: &RowEvaluation,
        mut visit: impl FnMut(usize, [bool; 2], [Case; 2]),
    ) -> Value<()> {
        let pairing = Some(rows.pairing(self.pair)).filter(|pairing| **pairing != Pairing::Unpaired);
        let pairing = pairing.ok_or(Undefined("The models are unpaired, so no case can be compared."))?;
        let [first, second] = [0, 1].map(|side| rows.classifier(self.pair[side], self.steps[side]));
        in_blocks(rows.dataset.models[self.pair[0]].scores.len(), (), |(), block| {
            for case in block {
                if let Some(((a, by_a), (b, by_b))) = first(case).zip(pairing.partner(case).and_then(&second))
                {
                    visit(case, [by_a == a.positive, by_b == a.positive], [a, b]);
                }
            }
        });
        Ok(())
    }

    /// Ties, or a goal that stops at the last positive, can leave two models with the same budget unequal counts.
    fn counts_at_budget(&self, context: Context) -> Option<String> {
        let is_budget = matches!(context.settings.goal.aim, Aim::MaxCount | Aim::MaxFlagged)
            && self.pair.iter().all(|&model| context.follows_goal(model));
        let [a, b] = self.pair.map(|model| context.short_name(model));
        let [of_a, of_b] =
            [0, 1].map(|side| count(context.model(self.pair[side]).at_step(self.steps[side]).alerts()));
        (is_budget || context.settings.link == Some(ThresholdLink::Flagged))
            .then(|| format!("With {of_a} predicted positives for {a} and {of_b} for {b}"))
    }

    /// Returns the challenger's name and the baseline's, and a test's difference and interval in that order.
    fn as_gain(&self, test: &PairedTest, context: Context) -> ([String; 2], Option<(f64, Interval)>) {
        let pair = challenger_first(context, self.pair);
        let turned = |(difference, [low, high]): (f64, Interval)| {
            if pair == self.pair { (difference, [low, high]) } else { (-difference, [-high, -low]) }
        };
        (pair.map(|model| context.short_name(model)), test.difference.zip(test.interval).map(turned))
    }

    /// A paper keeps to its own vocabulary, in which the second rate may be the FPR.
    fn results(&self, tests: &[PairedTest], context: Context) -> String {
        let (terms, [a, b]) = (context.settings.terms, self.as_gain(&tests[0], context).0);
        let stated = |(rate, test): (Metric, &PairedTest)| {
            let (difference, [low, high]) = self.as_gain(test, context).1?;
            let (difference, ends) =
                if rate == Metric::Fpr { (-difference, [-high, -low]) } else { (difference, [low, high]) };
            let evidence =
                format!("{} CI {}; {}", level(self.level), range(ends, points), Voice::Paper.p(test.p));
            Some(format!("{} percentage points in {} ({evidence})", points(difference), terms.short(rate)))
        };
        let differences = listed(terms.main_metrics().into_iter().zip(tests).filter_map(stated).collect());
        let opening = self.counts_at_budget(context).unwrap_or("At their thresholds".into());
        format!("{opening}, {a} differed from {b} by {differences}.")
    }

    fn sentence(&self, rate: &str, test: &PairedTest, context: Context) -> Option<String> {
        let ([a, b], gain) = self.as_gain(test, context);
        let (difference, ends) = gain?;
        let evidence =
            format!("{} CI {}; {}", level(self.level), range(ends, points), self.test_text(test, context));
        Some(format!("{rate} of {a} minus {b}: {} percentage points ({evidence}).", points(difference)))
    }

    fn kind(&self, context: Context) -> &'static str {
        Some(context.model(self.pair[0]).summary.adjustment().trim())
            .filter(|words| !words.is_empty())
            .unwrap_or("exact")
    }

    fn test_text(&self, test: &PairedTest, context: Context) -> String {
        format!("McNemar's {} p {}", self.kind(context), equals(&p_value(test.p)))
    }
}

impl Analysis for Mcnemar {
    type Output = [PairedTest; 3];
    type View = McnemarView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let has_point = |&model: &usize| matches!(scope, Scope::Screen) || context.has_point(model);
        let shown =
            if matches!(scope, Scope::Report(call) if call.omits_pairs) { Scope::Screen } else { scope };
        let pairs = pairs_in(context, shown).into_iter().filter(|pair| pair.iter().all(has_point));
        let level = context.settings.level;
        pairs.map(|pair| Self { pair, steps: pair.map(|model| context.model(model).step), level }).collect()
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<[PairedTest; 3]> {
        let units = rows.dataset.models[self.pair[0]].units();
        let mut agreement = Agreement::new(units);
        if units.is_none() && rows.is_plain_pair(self.pair) {
            let [a, b] = [0, 1].map(|side| rows.outcomes(self.pair[side], self.steps[side]));
            agreement.tables = a.tables(&b);
        } else {
            self.visit(rows, |at, are_right, [case, _]| {
                agreement.add(at, are_right, case.positive, case.weight)
            })?;
        }
        Ok(agreement.tests(self.level))
    }

    fn view(&self, [classes @ .., all]: &[PairedTest; 3], context: Context) -> McnemarView {
        let ([a, b], [of_a, of_b]) = (self.pair.map(|model| context.short_name(model)), all.only.map(count));
        let mut rates = RATES.map(capitalised);
        if let Some(counts) = self.counts_at_budget(context) {
            rates[0] = format!("{counts}, {}", context.settings.terms.recall().to_lowercase());
        }
        let by_class =
            rates.iter().zip(classes).filter_map(|(rate, test)| self.sentence(rate, test, context));
        let unit = if context.model(self.pair[0]).summary.has_weights { ", by weight" } else { "" };
        let overall = format!(
            "Cases that only one gets right{unit}: {of_a} for {a}, {of_b} for {b} ({}).",
            self.test_text(all, context)
        );
        McnemarView { by_class: by_class.collect(), overall }
    }

    fn write(&self, tests: Value<[PairedTest; 3]>, context: Context, parts: &mut ReportParts) {
        let Ok(tests) = tests else { return };
        let fields = |test: &PairedTest| {
            json!({
                "only_a": test.only[0], "only_b": test.only[1], "p": test.p,
                "difference": test.difference, "difference_ci": test.interval,
            })
        };
        let all = &mut parts.pair(self.pair)["mcnemar"];
        *all = fields(&tests[2]);
        RATES.into_iter().zip(&tests).for_each(|(rate, test)| all[rate] = fields(test));
        let McnemarView { by_class, overall } = self.view(&tests, context);
        let is_pair = context.visible().count() == 2;
        // At a budget, the positives that each model finds are part of the answer.
        let answers = usize::from(is_pair && self.counts_at_budget(context).is_some());
        for (at, line) in by_class.into_iter().chain([overall]).enumerate() {
            if at < answers {
                parts.text.add(Section::AllModels, line)
            } else {
                parts.details.add(Section::Pair(self.pair), format!("  {line}"))
            }
        }
        // The paragraph would grow with the square of the number of models.
        if is_pair {
            let (test, source) = (self.kind(context), parts.cite(&NEWCOMBE_PAIRED));
            let method = format!(
                "The rates at the thresholds were compared by McNemar's {test} test, with Newcombe's interval for each difference ({source})."
            );
            parts.methods.add(Section::AllModels, method);
            parts.results.add(Section::AllModels, self.results(&tests[..2], context));
        }
    }
}
