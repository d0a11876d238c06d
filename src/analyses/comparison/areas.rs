//! This analysis ranks the visible models by AUC and tests every pair, with Holm's correction across the pairs.

use super::crossings::{regions_json, regions_of};
use super::over_folds::{FoldTest, NADEAU_BENGIO};
use super::pair_test::{KnownFolds, PairTest, PairedBy};
use super::pairs::{MOST_COMPARED, challenger_first, pairs_of};
use super::standings::Standings;
use crate::analyses::prelude::*;
use crate::report::sources::{DELONG, OBUCHOWSKI};
use crate::stats::delong::Test;
use crate::stats::interval::holm;

pub const HOLM: Source = Source {
    citation: "Holm 1979",
    reference: "Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat 1979;6:65-70.",
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Comparison {
    models: Vec<usize>,
    level: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Compared {
    standings: Standings,
    tests: Vec<PairTest>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PairView {
    /// The difference is the first model's AUC less the second's.
    pair: [usize; 2],
    sentence: String,
    /// The basis says which rows were compared, and gives any other test.
    basis: String,
    /// A basis is plain if it is simply all the rows, paired. Any other is part of the answer.
    is_plain: bool,
    difference: String,
    interval: String,
    p: String,
    p_holm: String,
    test: String,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ComparisonView {
    /// With three or more models, these sentences name the best one and those that it is shown to beat.
    headline: Vec<String>,
    pairs: Vec<PairView>,
}

fn pooled_name(test: &PairTest, context: Context) -> String {
    let pairing = if test.paired_by.is_some() { "paired" } else { "unpaired" };
    format!("{pairing} {}", context.model(test.pair[0]).summary.auc_test())
}

fn leading_name(test: &PairTest, context: Context) -> String {
    if test.fold_test().is_some() { "corrected t-test".into() } else { pooled_name(test, context) }
}

impl Analysis for Comparison {
    type Output = Compared;
    type View = ComparisonView;
    type Job = ();

    fn questions(context: Context, _: Scope) -> Vec<Self> {
        vec![Self { models: context.visible_indices(), level: context.settings.level }]
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<Compared> {
        let mut known = KnownFolds::new();
        let pairs = pairs_of(&self.models).into_iter();
        let mut tests = Vec::from_iter(pairs.map(|pair| PairTest::new(rows, pair, self.level, &mut known)));
        let pooled = holm(&Vec::from_iter(tests.iter().map(|test| Some(test.pooled.ok()?.p))));
        let leading = holm(&Vec::from_iter(tests.iter().map(|test| Some(test.leading().1.ok()?.p))));
        for (test, (pooled, leading)) in tests.iter_mut().zip(pooled.into_iter().zip(leading)) {
            (test.pooled_p_holm, test.folds_p_holm) = (pooled, test.fold_test().and(leading));
        }
        Ok(Compared { standings: Standings::new(rows, &self.models), tests })
    }

    fn view(&self, compared: &Compared, context: Context) -> ComparisonView {
        let view = |test: &PairTest| {
            let (difference, found, p_holm) = test.leading();
            let cell = |text: Option<String>| text.unwrap_or("none".into());
            let pair = challenger_first(context, test.pair);
            let turned = |[low, high]: Interval| if pair == test.pair { [low, high] } else { [-high, -low] };
            PairView {
                pair,
                sentence: self.finding(test, Voice::Screen, context),
                basis: Vec::from_iter([basis(test, context)].into_iter().chain(self.other_test(
                    test,
                    Voice::Screen,
                    context,
                )))
                .join(" "),
                is_plain: test.paired_by.is_some() && !test.lacks_rows && test.over_folds.is_none(),
                difference: cell(difference.ok().map(|difference| decimal(turned([difference; 2])[0]))),
                interval: cell(found.ok().map(|found| range(turned(found.interval), decimal))),
                p: cell(found.ok().map(|found| p_value(found.p))),
                p_holm: cell(p_holm.map(p_value)),
                test: leading_name(test, context),
            }
        };
        ComparisonView {
            headline: self.headline(compared, Voice::Screen, context).unwrap_or_default(),
            pairs: compared.tests.iter().map(view).collect(),
        }
    }

    fn write(&self, compared: Value<Compared>, context: Context, parts: &mut ReportParts) {
        let compared = compared.unwrap_or_default();
        let Compared { standings, tests } = &compared;
        if self.models.len() > MOST_COMPARED {
            let message = format!("Pairs are compared for at most {MOST_COMPARED} models. Pick some.");
            parts.warnings.push(Warning::new(WarningCode::TooManyToCompare, message));
        }
        write_methods(tests, context, parts);
        (parts.standings, parts.shared_rows) = (standings.models.clone(), standings.shared_rows);
        for standing in standings.models.iter().filter(|_| standings.shared_rows.is_some()) {
            parts.model(standing.model)["shared"] =
                json!({ "rows": standings.shared_rows, "auc": standing.auc });
        }
        let headline = |voice| self.headline(&compared, voice, context).map(|sentences| sentences.join(" "));
        headline(Voice::Screen).into_iter().for_each(|headline| parts.text.add(Section::AllModels, headline));
        headline(Voice::Paper)
            .into_iter()
            .for_each(|headline| parts.results.add(Section::AllModels, headline));
        for (test, PairView { sentence, basis, is_plain, .. }) in
            tests.iter().zip(self.view(&compared, context).pairs)
        {
            let pair = test.pair;
            parts.corrected_p.extend(test.leading().2.map(|p| (pair, p)));
            *parts.pair(pair) = pair_json(test, context);
            if !parts.omits_regions {
                parts.pair(pair)["regions"] = regions_json(&regions_of(context.evaluation, pair), context);
            }
            let [a, b] = pair.map(|model| context.short_name(model));
            // Of two models, the comparison is part of the answer, unless a verdict gives that.
            let is_answer = tests.len() == 1 && parts.decision.answers.is_empty();
            for (line, is_answer) in [(sentence, is_answer), (basis, is_answer && !is_plain)] {
                if is_answer {
                    parts.text.add(Section::AllModels, line)
                } else {
                    parts.details.add(Section::Pair(pair), format!("  {line}"))
                }
            }
            // The paragraph repeats the AUCs where the shared rows give others than those that it has stated.
            let opening = match test.aucs.map(|auc| auc.map(decimal)) {
                [Ok(of_a), Ok(of_b)] if test.lacks_rows => {
                    let shared = format!("the {} that both scored", context.cases(test.rows));
                    format!("On {shared}, the AUC was {of_a} for {a} and {of_b} for {b}. ")
                }
                _ => String::new(),
            };
            parts.results.add(Section::AllModels, opening + &self.finding(test, Voice::Paper, context));
            self.other_test(test, Voice::Paper, context)
                .into_iter()
                .for_each(|other| parts.results.add(Section::AllModels, other));
        }
    }
}

fn pair_json(test: &PairTest, context: Context) -> serde_json::Value {
    let ([a, b], pooled) = (test.pair.map(|model| context.model(model).name), test.pooled.ok());
    let folds = test.fold_test().map(|FoldTest { folds, difference, test: Test { interval, p, .. } }| {
        json!({ "count": folds, "difference": difference, "difference_ci": interval, "p": p, "p_holm": test.folds_p_holm })
    });
    json!({
        "a": a, "b": b, "paired": test.paired_by.is_some(), "rows": test.rows,
        "auc_a": test.aucs[0].ok(), "auc_b": test.aucs[1].ok(), "difference": test.difference.ok(),
        "difference_ci": pooled.map(|test| test.interval), "p": pooled.map(|test| test.p), "p_holm": test.pooled_p_holm,
        "folds": folds, "mcnemar": null,
    })
}

fn write_methods(tests: &[PairTest], context: Context, parts: &mut ReportParts) {
    let Some(first) = tests.iter().find(|test| test.leading().1.is_ok()) else { return };
    let summary = context.model(first.pair[0]).summary;
    let pooled = match (summary.has_clusters, summary.has_weights) {
        (true, _) => format!("Obuchowski's two-sided test for clustered data ({})", parts.cite(&OBUCHOWSKI)),
        (_, true) => {
            format!("DeLong's two-sided test ({}) with a robust variance for weights", parts.cite(&DELONG))
        }
        _ => format!("DeLong's two-sided test ({})", parts.cite(&DELONG)),
    };
    let holm = if tests.len() > 1 {
        format!(", with Holm's correction ({})", parts.cite(&HOLM))
    } else {
        String::new()
    };
    let method = match tests.iter().any(|test| test.fold_test().is_some()) {
        true => format!(
            "The methods' AUCs were compared over the folds by the corrected resampled t-test ({}), and their pooled scores by {pooled}{holm}.",
            parts.cite(&NADEAU_BENGIO)
        ),
        false => format!("AUCs were compared by {pooled}{holm}."),
    };
    parts.methods.add(Section::AllModels, method);
}

impl Comparison {
    fn headline(
        &self,
        Compared { standings, tests }: &Compared,
        voice: Voice,
        context: Context,
    ) -> Option<Vec<String>> {
        let [best, second, _, ..] = standings.models[..] else { return None };
        let (mut beaten, mut close, mut untested) = (Vec::new(), Vec::new(), Vec::new());
        let own = Vec::from_iter(tests.iter().filter(|test| test.pair.contains(&best.model)));
        for test in &own {
            let (is_first, (difference, _, p_holm)) = (test.pair[0] == best.model, test.leading());
            let leads = difference.is_ok_and(|difference| (difference > 0.0) == is_first);
            let others = match p_holm {
                Some(p) if p >= 1.0 - self.level => &mut close,
                Some(_) if leads => &mut beaten,
                _ => &mut untested,
            };
            others.push(context.short_name(test.pair[usize::from(is_first)]));
        }
        let clause = |opening: &str, names: Vec<String>, ending: &str| match names.len() {
            0 => None,
            1..=5 => Some(format!("{opening} {}{ending}.", listed(names))),
            many => Some(format!("{opening} {many} other models{ending}.")),
        };
        let (name, has) = (
            context.short_name(best.model),
            if second.auc == best.auc { voice.tense("shares", "shared") } else { voice.tense("has", "had") },
        );
        let test = match own.iter().any(|test| test.fold_test().is_some()) {
            true => "the corrected t-test over folds".into(),
            false => format!("{}'s test", context.model(best.model).summary.auc_test()),
        };
        let shared =
            standings.shared_rows.map(|rows| format!(" on the {} that all scored", context.cases(rows)));
        let (shown, all, shared) =
            (self.models.len(), context.settings.models.len(), shared.unwrap_or_default());
        let among = if shown < all {
            format!("the {shown} models {}, out of {all}", voice.tense("shown", "reported"))
        } else {
            format!("{all} models")
        };
        let sentences = [
            Some(format!("Of {among}, {name} {has} the highest AUC{shared}, {}.", decimal(best.auc?))),
            clause(
                voice.tense("It is significantly higher than for", "It was significantly higher than for"),
                beaten,
                &format!(" ({test} with Holm's correction)"),
            ),
            clause("These data cannot tell it from", close, ""),
            clause("No test confirms its lead over", untested, ""),
            standings.coverage(context),
        ];
        Some(sentences.into_iter().flatten().collect())
    }

    fn finding(&self, test: &PairTest, voice: Voice, context: Context) -> String {
        let ([a, b], (difference, found, p_holm)) =
            (test.pair.map(|model| context.short_name(model)), test.leading());
        let difference = match difference {
            Ok(difference) => difference,
            Err(reason) => {
                return format!("{a} and {b} cannot be compared, because {}.", reason.0);
            }
        };
        let ([leader, other], has) =
            (if difference < 0.0 { [&b, &a] } else { [&a, &b] }, voice.tense("has", "had"));
        let measure =
            test.fold_test().map_or("AUC".into(), |test| format!("mean AUC of {} folds", test.folds));
        let lead = match difference {
            0.0 => format!("{a} and {b} {} the same {measure}", voice.tense("have", "had")),
            _ => format!("{leader} {has} a higher {measure} than {other} by {}", decimal(difference.abs())),
        };
        let Test { interval: [low, high], p, .. } = match found {
            Err(reason) => {
                return format!("In these rows {lead}. There is no test, because {}.", reason.0);
            }
            Ok(_) if test.pooled.is_ok_and(|pooled| pooled.interval == [0.0; 2]) => {
                return format!("{a} and {b} rank these rows alike, so their curves are the same (p = 1).");
            }
            Ok(found) => found,
        };
        let corrected = p_holm.filter(|_| self.models.len() > 2);
        let holm =
            corrected.map_or(String::new(), |p| format!(", after Holm's correction {}", voice.p_value(p)));
        let interval = range(if difference < 0.0 { [-high, -low] } else { [low, high] }, decimal);
        let result = format!("{} {}{holm}", leading_name(test, context), voice.p(p));
        let evidence = format!("{lead} ({} CI {interval}; {result})", level(self.level));
        match [p_holm, Some(p)].map(|p| p.is_some_and(|p| p < 1.0 - self.level)) {
            [true, _] => format!("{evidence}."),
            [false, true] => format!(
                "{evidence}. That {} not significant after Holm's correction.",
                voice.tense("is", "was")
            ),
            [false, false] if voice == Voice::Paper => format!("{evidence}, which was not significant."),
            [false, false] => format!("By AUC, these data cannot tell {a} from {b}: {evidence}."),
        }
    }

    /// With folds, the test of the pooled scores answers another question.
    fn other_test(&self, test: &PairTest, voice: Voice, context: Context) -> Option<String> {
        let question = "about these fitted models' scores, and not about the methods";
        Some(match test.over_folds? {
            Ok(_) => {
                let (name, p) = (pooled_name(test, context), voice.p(test.pooled.ok()?.p));
                format!("The {name} test of the pooled rows ({p}) is {question}.")
            }
            Err(reason) => format!("The folds are pooled, because {}. So the test is {question}.", reason.0),
        })
    }
}

fn basis(test: &PairTest, context: Context) -> String {
    let [a, b] = test.aucs.map(|auc| decimal_or_undefined(auc.ok()));
    let [of_a, of_b] = test.pair.map(|model| count(context.model(model).confusion.total()));
    let coverage = if test.lacks_rows { format!(" (of their {of_a} and {of_b})") } else { String::new() };
    let unit = if context.model(test.pair[0]).summary.has_weights { "by weight" } else { "rows" };
    let shared =
        format!("both scored {} {unit}{coverage}, on which their AUCs are {a} and {b}", count(test.rows));
    match test.paired_by {
        Some(PairedBy::Row) => format!("Paired: {shared}."),
        Some(PairedBy::Order) => format!("Paired, since the labels come in the same order: {shared}."),
        Some(PairedBy::Id) => format!("Paired by ID: {shared}."),
        None if test.is_unpaired_on_request => "Unpaired, as requested.".into(),
        None => "Unpaired, since neither IDs nor the order of the labels link the rows.".into(),
    }
}
