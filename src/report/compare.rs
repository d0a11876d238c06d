//! Which of two models has the higher AUC, and whether these data can tell.

use serde::Serialize;

use super::areas::partial_areas;
use super::study::Study;
use super::view::View;
use crate::input::infer::pairing::Pairing;
use crate::stats::delong::{self, Test};
use crate::stats::interval::{Interval, WEIGHTED, holm};
use crate::stats::ranked_rows::RankedRows;
use crate::stats::regions::{Region, regions};
use crate::stats::{Value, roc};
use crate::text::numbers::{self, count, decimal, level, p_value};

/// Pairs grow with the square of the models.
pub const MOST_MODELS: usize = 50;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Comparison {
    pub pair: [usize; 2],
    pub paired: bool,
    /// That both scored, or else of the two together.
    pub rows: f64,
    pub aucs: [Option<f64>; 2],
    pub difference: Option<f64>,
    pub interval: Option<Interval>,
    pub p: Option<f64>,
    pub p_holm: Option<f64>,
    pub sentence: String,
    /// Which rows were compared, and how.
    pub basis: String,
    /// Difference, interval, p and adjusted p, for the table of pairs.
    pub cells: [String; 4],
}

struct Tested {
    pair: [usize; 2],
    paired: bool,
    rows: f64,
    aucs: [Value; 2],
    test: Value<Test>,
    is_too_narrow: bool,
}

fn test(study: &Study, pair: [usize; 2], level: f64) -> Tested {
    let deck = study.paired_deck(pair);
    let has_all_rows = |deck: &RankedRows| {
        let rows: f64 = (0..deck.population.rows).map(|row| deck.count(row)).sum();
        deck.weights.is_none()
            && pair.iter().all(|&model| study.analysis.sweeps[model].confusion(0).total() == rows)
    };
    let shared = deck
        .as_ref()
        .filter(|deck| !has_all_rows(deck))
        .map(|deck| [0, 1].map(|model| deck.whole_sweep(model)));
    let sweeps =
        shared.as_ref().map_or(pair.map(|model| &study.analysis.sweeps[model]), |both| both.each_ref());
    let test = match &deck {
        _ if pair.iter().any(|&model| study.reading.models[model].has_weights()) => Err(WEIGHTED),
        Some(deck) => delong::paired(deck, sweeps, level),
        None => delong::unpaired(sweeps[0], sweeps[1], level),
    };
    let ([a, b], aucs) =
        (sweeps.map(|sweep| sweep.confusion(0).total()), sweeps.map(|sweep| roc::auc(sweep)));
    let is_too_narrow =
        (0..2).any(|at| aucs[at].is_ok_and(|auc| delong::is_too_narrow(auc, sweeps[at].totals())));
    Tested {
        pair,
        paired: deck.is_some(),
        rows: if deck.is_some() { a } else { a + b },
        aucs,
        test,
        is_too_narrow,
    }
}

/// Every pair of the drawn models, in their order.
pub fn comparisons(study: &Study, view: &View) -> Vec<Comparison> {
    let shown: Vec<usize> = view.shown(&study.analysis).map(|model| model.index).collect();
    let pairs = shown.iter().flat_map(|&a| shown.iter().filter(move |&&b| b > a).map(move |&b| [a, b]));
    let tested: Vec<Tested> =
        pairs.filter(|_| shown.len() <= MOST_MODELS).map(|pair| test(study, pair, view.level)).collect();
    let adjusted = holm(&tested.iter().map(|it| Some(it.test.ok()?.p)).collect::<Vec<_>>());
    tested
        .iter()
        .zip(adjusted)
        .map(|(it, p_holm)| describe(study, view, it, p_holm, tested.len() > 1))
        .collect()
}

fn describe(
    study: &Study,
    view: &View,
    tested: &Tested,
    p_holm: Option<f64>,
    is_one_of_many: bool,
) -> Comparison {
    let Tested { pair, paired, rows, aucs, test, .. } = *tested;
    let [a, b] = pair.map(|model| view.short_name(model));
    let difference = aucs[0].and_then(|a| Ok(a - aucs[1]?));
    let sentence = match (difference, test) {
        (Err(reason), _) => format!("{a} and {b} cannot be compared, because {}.", reason.0),
        (Ok(difference), test) => {
            let (leader, sign) = if difference < 0.0 { (&b, -1.0) } else { (&a, 1.0) };
            let lead = match difference == 0.0 {
                true => "both have the same AUC here".into(),
                false => format!("{leader} has the higher AUC by {}", decimal(difference.abs())),
            };
            match test {
                Err(reason) => format!("In these rows {lead}. There is no test, because {}.", reason.0),
                Ok(Test { interval: [0.0, 0.0], .. }) => {
                    format!("{a} and {b} rank these rows alike, so their curves are the same (p = 1).")
                }
                Ok(Test { interval: [low, high], p }) => {
                    let adjusted = p_holm
                        .filter(|_| is_one_of_many)
                        .map(|p| format!(", after Holm's adjustment {}", p_value(p)));
                    let evidence = format!(
                        "{lead} ({} interval {}; {} DeLong p {}{})",
                        level(view.level),
                        numbers::range(if sign < 0.0 { [-high, -low] } else { [low, high] }, decimal),
                        if paired { "paired" } else { "unpaired" },
                        numbers::equals(&p_value(p)),
                        adjusted.unwrap_or_default()
                    );
                    match p_holm.is_some_and(|p| p < 1.0 - view.level) {
                        true => format!("{evidence}."),
                        false if p < 1.0 - view.level => {
                            format!("{evidence}. That is not enough once all pairs are allowed for.")
                        }
                        false => format!("By AUC, these data cannot tell {a} from {b}: {evidence}."),
                    }
                }
            }
        }
    };
    let or_none = |text: Option<String>| text.unwrap_or("none".into());
    let (interval, p) = (test.ok().map(|test| test.interval), test.ok().map(|test| test.p));
    Comparison {
        pair,
        paired,
        rows,
        aucs: aucs.map(Result::ok),
        difference: difference.ok(),
        interval,
        p,
        p_holm,
        sentence,
        basis: basis(study, tested),
        cells: [
            difference.ok().map(decimal),
            interval.map(|interval| numbers::range(interval, decimal)),
            p.map(p_value),
            p_holm.map(p_value),
        ]
        .map(or_none),
    }
}

fn basis(study: &Study, tested: &Tested) -> String {
    let [a, b] = tested.aucs.map(|auc| auc.map_or("undefined".into(), decimal));
    let shared = format!("both scored {} rows, on which their AUCs are {a} and {b}", count(tested.rows));
    let basis = match *study.pairing(tested.pair) {
        Pairing::SameRows => format!("Paired: {shared}."),
        Pairing::SameOrder => format!("Paired, since the labels come in the same order: {shared}."),
        Pairing::ById(_) => format!("Paired by id: {shared}."),
        Pairing::Unpaired => {
            "Unpaired, since neither ids nor the order of the labels match the rows up.".into()
        }
    };
    let is_doubtful = tested.is_too_narrow && tested.test.is_ok_and(|test| test.p < 1.0);
    basis
        + if is_doubtful { " With so few rows, or so few out of order, take the test as rough." } else { "" }
}

/// Of the whole curves, as they are drawn. Leaders are the models' numbers.
pub fn regions_of(study: &Study, pair: [usize; 2]) -> Vec<Region> {
    let [a, b] = pair.map(|model| &study.analysis.sweeps[model]);
    let mut regions = regions(a, b).unwrap_or_default();
    regions.iter_mut().for_each(|region| region.leader = region.leader.map(|side| pair[side]));
    regions
}

/// All that the Compare tab shows and that no threshold changes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Overview {
    pub comparisons: Vec<Comparison>,
    /// The FPRs at which the pair's lead changes hands; an even pick of them, when there are very many.
    pub crossings: Vec<f64>,
    pub crossings_text: String,
    /// Name, raw and standardised area over the zoomed range.
    pub partial: Vec<[String; 3]>,
}

pub fn overview(study: &Study, view: &View) -> Overview {
    let mut led = view.pair().map_or_else(Vec::new, |pair| regions_of(study, pair));
    led.retain(|region| region.leader.is_some());
    let crossings: Vec<f64> =
        led.windows(2).filter(|two| two[0].leader != two[1].leader).map(|two| two[1].from).collect();
    let mut places: Vec<String> = crossings.iter().take(5).map(|&fpr| numbers::rate(fpr)).collect();
    places.dedup();
    Overview {
        comparisons: comparisons(study, view),
        crossings_text: match crossings.len() {
            0 => "The curves do not cross.".into(),
            1..=5 => format!("The curves cross at FPR {} (×).", crate::text::words::listed(places)),
            many => format!("The curves cross {} times (×). Most crossings are noise.", count(many as f64)),
        },
        crossings: crossings.iter().copied().step_by(crossings.len() / 200 + 1).collect(),
        partial: partial_areas(&study.analysis, view),
    }
}
