//! DeLong's test compares the AUCs of every pair of visible models, with Holm's correction across the pairs.

use super::crossings::{regions_json, regions_of};
use super::pairs::{MOST_COMPARED, pairs_of};
use crate::analyses::prelude::*;
use crate::input::build::pairing::Pairing;
use crate::report::sources::{DELONG, OBUCHOWSKI};
use crate::stats::delong;
use crate::stats::interval::holm;
use crate::stats::ranked_rows::RankedRows;
use crate::views::hull;

const HOLM: Source = Source { citation: "Holm 1979", reference: "Holm S. Scand J Stat 1979;6:65-70." };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Comparison {
    models: Vec<usize>,
    level: f64,
}

#[derive(Serialize, Deserialize)]
pub struct PairTest {
    pair: [usize; 2],
    paired_by: Option<PairedBy>,
    is_unpaired_on_request: bool,
    /// These are the rows that both models scored, or the rows of both together if they are unpaired.
    rows: f64,
    aucs: [Value; 2],
    difference: Value,
    interval_and_p: Value<(Interval, f64)>,
    p_holm: Option<f64>,
    is_too_narrow: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum PairedBy {
    Row,
    Order,
    Id,
}

impl PairTest {
    fn pairing(&self) -> &'static str {
        if self.paired_by.is_some() { "paired" } else { "unpaired" }
    }
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PairView {
    pair: [usize; 2],
    sentence: String,
    /// The basis says which rows were compared.
    basis: String,
    difference: String,
    interval: String,
    p: String,
    p_holm: String,
    pairing: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ComparisonView {
    /// With three or more models, the headline names the best one and those that it is shown to beat.
    headline: Option<String>,
    pairs: Vec<PairView>,
}

fn test(rows: &RowEvaluation, pair: [usize; 2], level: f64) -> PairTest {
    let whole = pair.map(|model| &rows.evaluation.sweeps[model]);
    let totals = whole[0].both_classes().ok().filter(|_| rows.is_plain_pair(pair));
    let quick = totals
        .and_then(|totals| delong::paired_quickly(pair.map(|model| rows.placements(model)), totals, level));
    let ranked = if quick.is_some() { None } else { rows.ranked_pair(pair) };
    let has_all_rows = |ranked: &RankedRows| {
        let total: f64 = (0..ranked.population.rows).map(|row| ranked.count(row)).sum();
        ranked.weights.is_none() && whole.iter().all(|sweep| sweep.confusion(0).total() == total)
    };
    let shared = ranked
        .as_ref()
        .filter(|ranked| !has_all_rows(ranked))
        .map(|ranked| [0, 1].map(|at| ranked.whole_sweep(at)));
    let sweeps = shared.as_ref().map_or(whole, |both| both.each_ref());
    let summaries = pair.map(|model| &rows.evaluation.summary.models[model]);
    let test = match &ranked {
        _ if pair.iter().any(|&model| rows.dataset.models[model].has_weights()) => Err(WEIGHTED),
        Some(ranked) => {
            let clusters = ranked.population.clusters.as_deref().filter(|_| summaries[0].has_clusters);
            delong::paired(ranked, sweeps, clusters, level)
        }
        None => quick.unwrap_or_else(|| {
            delong::unpaired(sweeps, summaries.map(|summary| summary.auc_variance), level)
        }),
    };
    let [a, b] = sweeps.map(|sweep| sweep.confusion(0).total());
    let known = |at: usize| summaries[at].auc.value.filter(|_| shared.is_none());
    let aucs = [0, 1].map(|at| known(at).map_or_else(|| roc::auc(sweeps[at]), Ok));
    let is_too_narrow = |at: usize| aucs[at].is_ok_and(|auc| delong::is_too_narrow(auc, sweeps[at].totals()));
    PairTest {
        pair,
        is_unpaired_on_request: rows.dataset.paired == Some(false),
        paired_by: match *rows.pairing(pair) {
            Pairing::SameRows => Some(PairedBy::Row),
            Pairing::SameOrder => Some(PairedBy::Order),
            Pairing::ById(_) => Some(PairedBy::Id),
            Pairing::Unpaired => None,
        },
        rows: if ranked.is_some() || quick.is_some() { a } else { a + b },
        aucs,
        difference: aucs[0].and_then(|a| Ok(a - aucs[1]?)),
        interval_and_p: test.map(|test| (test.interval, test.p)),
        p_holm: None,
        is_too_narrow: (0..2).any(is_too_narrow),
    }
}

impl Analysis for Comparison {
    type Output = Vec<PairTest>;
    type View = ComparisonView;
    type Job = ();

    fn questions(context: Context, _: Scope) -> Vec<Self> {
        vec![Self { models: context.visible_indices(), level: context.settings.level }]
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<Vec<PairTest>> {
        let tests =
            Vec::from_iter(pairs_of(&self.models).into_iter().map(|pair| test(rows, pair, self.level)));
        let corrected = holm(&Vec::from_iter(tests.iter().map(|test| Some(test.interval_and_p.ok()?.1))));
        Ok(tests.into_iter().zip(corrected).map(|(test, p_holm)| PairTest { p_holm, ..test }).collect())
    }

    fn view(&self, tests: &Vec<PairTest>, context: Context) -> ComparisonView {
        let view = |test: &PairTest| {
            let (interval, p) = test.interval_and_p.ok().unzip();
            let cell = |text: Option<String>| text.unwrap_or("none".into());
            PairView {
                pair: test.pair,
                sentence: self.sentence(test, "has", context),
                basis: basis(test),
                difference: cell(test.difference.ok().map(decimal)),
                interval: cell(interval.map(|ends| range(ends, decimal))),
                p: cell(p.map(p_value)),
                p_holm: cell(test.p_holm.map(p_value)),
                pairing: test.pairing(),
            }
        };
        ComparisonView { headline: self.headline(tests, context), pairs: tests.iter().map(view).collect() }
    }

    fn write(&self, tests: Value<Vec<PairTest>>, context: Context, parts: &mut ReportParts) {
        let tests = tests.unwrap_or_default();
        if self.models.len() > MOST_COMPARED {
            let message = format!("Pairs are compared for at most {MOST_COMPARED} models. Pick some.");
            parts.warnings.push(Warning::new(WarningCode::TooManyToCompare, message));
        }
        if tests.iter().any(|test| test.interval_and_p.is_ok()) {
            let holm = (tests.len() > 1).then(|| format!(", with Holm's correction ({})", parts.cite(&HOLM)));
            let (test, source) = match context.selected().summary.has_clusters {
                true => ("Obuchowski's two-sided test for clustered data", &OBUCHOWSKI),
                false => ("DeLong's two-sided test", &DELONG),
            };
            let (citation, holm) = (parts.cite(source), holm.unwrap_or_default());
            parts
                .methods
                .add(Section::AllModels, format!("AUCs were compared by {test} ({citation}){holm}."));
        }
        if !tests.is_empty() {
            parts.text.add(Section::AllPairs, format!("\n{}", hull::describe(context)));
        }
        let ComparisonView { headline, pairs } = self.view(&tests, context);
        if let Some(headline) = headline {
            parts.text.add(Section::AllModels, headline.clone());
            parts.results.add(Section::AllModels, headline);
        }
        for (test, PairView { pair, sentence, basis, .. }) in tests.iter().zip(pairs) {
            let ([first, second], aucs) = (pair.map(|model| context.model(model)), test.aucs.map(Result::ok));
            let (interval, p) = test.interval_and_p.ok().unzip();
            parts.corrected_p.extend(test.p_holm.map(|p| (pair, p)));
            *parts.pair(pair) = json!({
                "a": first.name, "b": second.name, "paired": test.paired_by.is_some(), "rows": test.rows,
                "auc_a": aucs[0], "auc_b": aucs[1], "difference": test.difference.ok(), "difference_ci": interval,
                "p": p, "p_holm": test.p_holm, "mcnemar": null,
                "regions": regions_json(&regions_of(context.evaluation, pair), context),
            });
            let [a, b] = pair.map(|model| context.short_name(model));
            parts.text.add(Section::Pair(pair), format!("\n{a} against {b}\n  {sentence}\n  {basis}"));
            // The paragraph repeats the AUCs where the shared rows give others than those that it has stated.
            let opening = match aucs.map(|auc| auc.map(decimal)) {
                [Some(of_a), Some(of_b)] if aucs != [first, second].map(|model| model.summary.auc.value) => {
                    let shared = format!("the {} that both scored", context.cases(test.rows));
                    format!("On {shared}, the AUC was {of_a} for {a} and {of_b} for {b}. ")
                }
                _ if tests.len() > 1 => format!("{a} against {b}: "),
                _ => String::new(),
            };
            parts.results.add(Section::AllModels, opening + &self.sentence(test, "had", context));
        }
    }
}

impl Comparison {
    fn headline(&self, tests: &[PairTest], context: Context) -> Option<String> {
        let summary = |model: usize| &context.evaluation.summary.models[model];
        let best = self.models.iter().copied().min_by_key(|&model| summary(model).rank)?;
        let auc = summary(best).auc.value.filter(|_| self.models.len() > 2)?;
        let (mut beaten, mut close, mut untested) = (Vec::new(), Vec::new(), Vec::new());
        for test in tests.iter().filter(|test| test.pair.contains(&best)) {
            let is_first = test.pair[0] == best;
            let leads = test.difference.is_ok_and(|difference| (difference > 0.0) == is_first);
            let others = match test.p_holm {
                Some(p) if p >= 1.0 - self.level => &mut close,
                Some(_) if leads => &mut beaten,
                _ => &mut untested,
            };
            others.push(context.short_name(test.pair[usize::from(is_first)]));
        }
        let clause = |opening: &str, names: Vec<String>, ending: &str| match names.len() {
            0 => String::new(),
            1..=5 => format!(" {opening} {}{ending}.", listed(names)),
            many => format!(" {opening} {many} other models{ending}."),
        };
        let is_shared =
            self.models.iter().any(|&model| model != best && summary(model).auc.value == Some(auc));
        let (name, has) = (context.short_name(best), if is_shared { "shares" } else { "has" });
        let test = format!(" ({}'s test with Holm's correction)", summary(best).variance_method());
        let sentences = [
            format!("Of {} models, {name} {has} the highest AUC, {}.", self.models.len(), decimal(auc)),
            clause("It is significantly higher than for", beaten, &test),
            clause("These data cannot tell it from", close, ""),
            clause("No test confirms its lead over", untested, ""),
        ];
        Some(sentences.concat())
    }

    /// The screen says that a model "has" the higher AUC, and a paper that it "had".
    fn sentence(&self, test: &PairTest, has: &str, context: Context) -> String {
        let [a, b] = test.pair.map(|model| context.short_name(model));
        let difference = match test.difference {
            Ok(difference) => difference,
            Err(reason) => return format!("{a} and {b} cannot be compared, because {}.", reason.0),
        };
        let leader = if difference < 0.0 { &b } else { &a };
        let lead = match difference {
            0.0 => "both have the same AUC here".into(),
            _ => format!("{leader} {has} the higher AUC by {}", decimal(difference.abs())),
        };
        let ([low, high], p) = match test.interval_and_p {
            Err(reason) => return format!("In these rows {lead}. There is no test, because {}.", reason.0),
            Ok(([0.0, 0.0], _)) => {
                return format!("{a} and {b} rank these rows alike, so their curves are the same (p = 1).");
            }
            Ok(found) => found,
        };
        let corrected = test.p_holm.filter(|_| self.models.len() > 2);
        let holm = corrected.map_or(String::new(), |p| format!(", after Holm's correction {}", p_value(p)));
        let interval = range(if difference < 0.0 { [-high, -low] } else { [low, high] }, decimal);
        let method = context.selected().summary.variance_method();
        let delong = format!("{} {method} p {}{holm}", test.pairing(), equals(&p_value(p)));
        let evidence = format!("{lead} ({} CI {interval}; {delong})", level(self.level));
        match [test.p_holm, Some(p)].map(|p| p.is_some_and(|p| p < 1.0 - self.level)) {
            [true, _] => format!("{evidence}."),
            [false, true] => format!("{evidence}. That is not significant after Holm's correction."),
            [false, false] => format!("By AUC, these data cannot tell {a} from {b}: {evidence}."),
        }
    }
}

fn basis(test: &PairTest) -> String {
    let [a, b] = test.aucs.map(|auc| decimal_or_undefined(auc.ok()));
    let shared = format!("both scored {} rows, on which their AUCs are {a} and {b}", count(test.rows));
    let basis = match test.paired_by {
        Some(PairedBy::Row) => format!("Paired: {shared}."),
        Some(PairedBy::Order) => format!("Paired, since the labels come in the same order: {shared}."),
        Some(PairedBy::Id) => format!("Paired by ID: {shared}."),
        None if test.is_unpaired_on_request => "Unpaired, as requested.".into(),
        None => "Unpaired, since neither IDs nor the order of the labels link the rows.".into(),
    };
    let is_doubtful = test.is_too_narrow && test.interval_and_p.is_ok_and(|(_, p)| p < 1.0);
    let caution = " With so few cases or errors, the test is only approximate.";
    if is_doubtful { basis + caution } else { basis }
}
