//! McNemar's test compares two models at their thresholds, by the cases that only one of them gets right.
//!
//! Gains in one class can cancel losses in the other, so each class has a test of its own too.

use std::collections::BTreeMap;

use super::pairs::pairs_in;
use crate::analyses::prelude::*;
use crate::input::build::pairing::Pairing;
use crate::metrics::goal::Aim;
use crate::stats::clusters;
use crate::stats::interval::{mcnemar, paired_difference};
use crate::stats::sample::Case;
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
    p: Value,
    /// This is the first model's share of right answers minus the second's.
    difference: Option<f64>,
    interval: Option<Interval>,
    has_clusters: bool,
}

const NEWCOMBE_PAIRED: Source =
    Source { citation: "Newcombe 1998b", reference: "Newcombe RG. Stat Med 1998b;17:2635-2650." };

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
        for case in 0..rows.dataset.models[self.pair[0]].scores.len() {
            if let Some(((a, by_a), (b, by_b))) = first(case).zip(pairing.partner(case).and_then(&second)) {
                visit(case, [by_a == a.positive, by_b == a.positive], [a, b]);
            }
        }
        Ok(())
    }

    fn sentence(&self, rate: &str, test: &PairedTest, context: Context) -> Option<String> {
        let (difference, [a, b]) = (test.difference?, self.pair.map(|model| context.short_name(model)));
        let interval =
            test.interval.map(|ends| format!("{} CI {}; ", level(self.level), range(ends, points)));
        let evidence = interval.unwrap_or_default() + &test_text(test);
        Some(format!("{rate} of {a} minus {b}: {} percentage points ({evidence}).", points(difference)))
    }
}

fn test_text(test: &PairedTest) -> String {
    let kind = if test.has_clusters { "cluster-adjusted" } else { "exact" };
    match test.p {
        Ok(p) => format!("McNemar's {kind} p {}", equals(&p_value(p))),
        Err(reason) => format!("no test, because {}", reason.0),
    }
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
        let (clusters, has_weights) = (model.cases.covariates.clusters.as_ref(), model.has_weights());
        // Each cluster has its cases, and the first model's lead among them, in each of the three tests.
        let (mut tables, mut by_cluster) = ([[0.0; 4]; 3], BTreeMap::<u32, [[f64; 2]; 3]>::new());
        if rows.is_plain_pair(self.pair) {
            let [a, b] = [0, 1].map(|side| rows.outcomes(self.pair[side], self.steps[side]));
            let [positives, negatives] = a.tables(&b);
            tables = [positives, negatives, std::array::from_fn(|cell| positives[cell] + negatives[cell])];
        } else {
            self.visit(rows, |at, [a, b], [case, _]| {
                for test in [usize::from(!case.positive), 2] {
                    tables[test][2 * usize::from(!a) + usize::from(!b)] += case.weight;
                    if let Some(clusters) = clusters {
                        let [cases, lead] = &mut by_cluster.entry(clusters[at]).or_default()[test];
                        *cases += case.weight;
                        *lead += case.weight * (f64::from(a) - f64::from(b));
                    }
                }
            })?;
        }
        Ok(std::array::from_fn(|test| {
            let table @ [_, only_a, only_b, _] = tables[test];
            let cases = Some(table.iter().sum::<f64>()).filter(|&cases| cases > 0.0);
            let clustered =
                clusters.map(|_| clusters::mcnemar(table, by_cluster.values().map(|cluster| cluster[test])));
            let (p, design_effect) =
                clustered.unwrap_or_else(|| (if has_weights { 1.0 } else { mcnemar(only_a, only_b) }, 1.0));
            PairedTest {
                only: [only_a, only_b],
                p: if has_weights { Err(WEIGHTED) } else { Ok(p) },
                difference: cases.map(|cases| (only_a - only_b) / cases),
                interval: cases
                    .filter(|_| !has_weights)
                    .map(|_| paired_difference(table.map(|cell| cell / design_effect), self.level)),
                has_clusters: clusters.is_some(),
            }
        }))
    }

    fn view(&self, [classes @ .., all]: &[PairedTest; 3], context: Context) -> McnemarView {
        let is_budget = matches!(context.settings.goal.aim, Aim::MaxCount | Aim::MaxFlagged)
            && self.pair.iter().all(|&model| context.follows_goal(model));
        let mut rates = RATES.map(capitalised);
        if is_budget {
            rates[0] = format!("At an equal budget, {}", context.settings.terms.recall().to_lowercase());
        }
        let by_class =
            rates.iter().zip(classes).filter_map(|(rate, test)| self.sentence(rate, test, context));
        let ([a, b], [of_a, of_b]) = (self.pair.map(|model| context.short_name(model)), all.only.map(count));
        let overall =
            format!("Cases that only one gets right: {of_a} for {a}, {of_b} for {b} ({}).", test_text(all));
        McnemarView { by_class: by_class.collect(), overall }
    }

    fn write(&self, tests: Value<[PairedTest; 3]>, context: Context, parts: &mut ReportParts) {
        let Ok(tests) = tests else { return };
        let fields = |test: &PairedTest| {
            json!({
                "only_a": test.only[0], "only_b": test.only[1], "p": test.p.ok(),
                "difference": test.difference, "difference_ci": test.interval,
            })
        };
        let all = &mut parts.pair(self.pair)["mcnemar"];
        *all = fields(&tests[2]);
        RATES.into_iter().zip(&tests).for_each(|(rate, test)| all[rate] = fields(test));
        let McnemarView { by_class, overall } = self.view(&tests, context);
        parts.print(Section::Pair(self.pair), by_class.iter().chain([&overall]));
        // The paragraph would grow with the square of the number of models.
        if tests[2].p.is_ok() && context.visible().count() == 2 {
            let test = if tests[2].has_clusters { "test for clustered data" } else { "exact test" };
            let method = format!(
                "Sensitivities and specificities were compared by McNemar's {test}, with Newcombe's interval for each difference ({}).",
                parts.cite(&NEWCOMBE_PAIRED)
            );
            parts.methods.add(Section::AllModels, method);
            by_class.into_iter().for_each(|sentence| parts.results.add(Section::AllModels, sentence));
        }
    }
}
