//! McNemar's test compares two models at their thresholds, by the cases that only one of them gets right.
//!
//! Gains in one class can cancel losses in the other, so each class has a test of its own too.

use super::pairs::pairs_in;
use crate::analyses::prelude::*;
use crate::input::build::pairing::Pairing;
use crate::metrics::goal::Aim;
use crate::model::settings::ThresholdLink;
use crate::stats::blocks::in_blocks;
use crate::stats::interval::{mcnemar, paired_difference};
use crate::stats::sample::Case;
use crate::stats::tails;
use crate::stats::units::{Observation, Products, freedom};
use crate::text::numbers::points;
use crate::text::words::capitalised;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mcnemar {
    pub pair: [usize; 2],
    steps: [usize; 2],
    level: f64,
}

#[derive(Serialize, Deserialize)]
pub struct PairedTest {
    only: [f64; 2],
    p: f64,
    /// This is the first model's share of right answers minus the second's.
    difference: Option<f64>,
    interval: Option<Interval>,
}

const NEWCOMBE_PAIRED: Source = Source {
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

    /// A paper keeps to its own vocabulary, in which the second rate may be the FPR.
    fn results(&self, tests: &[PairedTest], context: Context) -> String {
        let (terms, [a, b]) = (context.settings.terms, self.pair.map(|model| context.short_name(model)));
        let stated = |(rate, test): (Metric, &PairedTest)| {
            let (difference, [low, high]) = test.difference.zip(test.interval)?;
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
        let (difference, [a, b]) = (test.difference?, self.pair.map(|model| context.short_name(model)));
        let interval =
            test.interval.map(|ends| format!("{} CI {}; ", level(self.level), range(ends, points)));
        let evidence = interval.unwrap_or_default() + &self.test_text(test, context);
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

/// The three tests are of these classes, where the positive one is 0.
const CLASSES: [&[usize]; 3] = [&[0], &[1], &[0, 1]];

/// Returns the p-value for clusters or weights, and the design effect of the difference. Each unit's totals are its
/// cases of each class, and then the first model's lead in each. `squares` is the sum of the rows' squared weights.
fn adjusted(
    table: [f64; 4],
    (units, classes): (Products<4>, &[usize]),
    squares: Option<f64>,
    clusters: bool,
    level: f64,
) -> (f64, f64) {
    let ([_, first, second, _], cases) = (table, table.iter().sum::<f64>());
    let sum = |a: usize, b: usize| -> f64 {
        classes.iter().flat_map(|own| classes.iter().map(move |other| units.sums[a + own][b + other])).sum()
    };
    let (lead, of_cases, of_both, of_leads) = (first - second, sum(0, 0), sum(0, 2), sum(2, 2));
    let (mean, floor) = (lead / cases, squares.map_or(1.0, |squares| squares / cases));
    let (centred, independent) =
        (of_leads - 2.0 * mean * of_both + mean * mean * of_cases, first + second - lead * mean);
    let p = if of_leads > 0.0 { tails::normal(lead / of_leads.sqrt()) } else { 1.0 };
    // Where no case differs, the cases of a cluster are taken to be fully dependent.
    let design_effect = if independent > 0.0 { centred / independent } else { of_cases / cases };
    let with_cases = if let &[class] = classes { units.with_value[class] } else { units.with_any };
    let freedom = if clusters { freedom(with_cases) } else { f64::INFINITY };
    (
        p,
        design_effect.max(floor)
            * (tails::student_quantile(level, freedom) / tails::normal_quantile(level)).powi(2),
    )
}

impl Analysis for Mcnemar {
    type Output = [PairedTest; 3];
    type View = McnemarView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let has_point = |&model: &usize| matches!(scope, Scope::Screen) || context.has_point(model);
        let pairs = pairs_in(context, scope).into_iter().filter(|pair| pair.iter().all(has_point));
        let level = context.settings.level;
        pairs.map(|pair| Self { pair, steps: pair.map(|model| context.model(model).step), level }).collect()
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<[PairedTest; 3]> {
        let model = &rows.dataset.models[self.pair[0]];
        let (units, mut tables, mut squares) = (model.units(), [[0.0; 4]; 2], [0.0; 2]);
        let mut totals = units.map(|units| (units, units.totals()));
        if units.is_none() && rows.is_plain_pair(self.pair) {
            let [a, b] = [0, 1].map(|side| rows.outcomes(self.pair[side], self.steps[side]));
            tables = a.tables(&b);
        } else {
            self.visit(rows, |at, [a, b], [Case { positive, weight, .. }, _]| {
                tables[usize::from(!positive)][2 * usize::from(!a) + usize::from(!b)] += weight;
                squares[usize::from(!positive)] += weight * weight;
                if let Some((units, totals)) = &mut totals {
                    let Observation { cluster, weights: [p, n] } = units.observation(at, positive, weight);
                    let lead = f64::from(a) - f64::from(b);
                    totals.add(cluster, [p, n, p * lead, n * lead]);
                }
            })?;
        }
        let products = totals.map(|(_, totals)| totals.products());
        let has_clusters = rows.evaluation.summary.models[self.pair[0]].has_clusters;
        Ok(CLASSES.map(|classes| {
            let table @ [_, only_a, only_b, _] =
                std::array::from_fn(|cell| classes.iter().map(|&class| tables[class][cell]).sum());
            let cases = Some(table.iter().sum::<f64>()).filter(|&cases| cases > 0.0);
            let (p, design_effect) = match products {
                Some(all) => adjusted(
                    table,
                    (all, classes),
                    model.has_weights().then(|| classes.iter().map(|&class| squares[class]).sum()),
                    has_clusters,
                    self.level,
                ),
                None => (mcnemar(only_a, only_b), 1.0),
            };
            PairedTest {
                only: [only_a, only_b],
                p,
                difference: cases.map(|cases| (only_a - only_b) / cases),
                interval: cases
                    .map(|_| paired_difference(table.map(|cell| cell / design_effect), self.level)),
            }
        }))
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
