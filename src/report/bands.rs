//! What the bootstrap says of each curve, and of where one lies above another.

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::study::Study;
use super::view::{ModelView, View, letter};
use crate::stats::bootstrap::simultaneous_band;
use crate::stats::interval::{Interval, Spread, WEIGHTED};
use crate::stats::regions::{self, Region};
use crate::stats::{Undefined, Value};
use crate::text::numbers::{self, count, decimal, level, span};

/// Resampling fewer rows of a class than this would show a certainty that is not there.
const FEWEST_ROWS: f64 = 5.0;
pub const PLACES: usize = 99;

pub fn job(study: &Study, view: &View, models: &[usize], pairs: bool) -> Value<Job> {
    if models.iter().any(|&model| study.reading.models[model].has_weights()) {
        return Err(WEIGHTED);
    }
    let paired = pairs.then(|| study.paired_deck([models[0], models[1]])).flatten();
    let mut decks =
        paired.map_or_else(|| models.iter().map(|&model| study.deck(model)).collect(), |deck| vec![deck]);
    for deck in &mut decks {
        deck.population.folds = None;
        deck.models.iter_mut().for_each(|ranking| ranking.merge_runs(true));
        deck.condense();
        deck.sort_rows();
        let (positives, negatives) = deck.whole_sweep(0).both_classes()?;
        if positives.min(negatives) < FEWEST_ROWS {
            return Err(Undefined("a class has fewer than five rows"));
        }
    }
    Ok(Job::Curves {
        decks,
        fprs: view.fprs(&study.analysis),
        seed: view.plan.seed,
        resamples: view.resamples,
    })
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CurveBand {
    pub model: usize,
    pub auc: Option<Interval>,
    pub text: String,
    /// FPR, and the lowest and highest TPR of the interval there.
    pub band: Vec<[f64; 3]>,
}

pub fn curves(study: &Study, view: &View, models: &[usize], values: &[f64]) -> Vec<CurveBand> {
    let (width, fprs) = (PLACES + 1, view.fprs(&study.analysis));
    let curve = |(at, &model): (usize, &usize)| {
        let interval = |column: usize| {
            let resamples = values.chunks(width * models.len()).skip(1);
            Spread::new(resamples.map(|values| values[at * width + column])).middle(view.level).ok()
        };
        let auc = interval(0).filter(|[low, high]| low < high);
        let band = (1..)
            .zip(&fprs)
            .filter_map(|(column, &fpr)| interval(column).map(|[low, high]| [fpr, low, high]));
        let text = auc.map_or("none, because no resample differs".into(), |auc| numbers::range(auc, decimal));
        CurveBand { model, auc, text, band: band.collect() }
    };
    models.iter().enumerate().map(curve).collect()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DifferenceBand {
    pub pair: [usize; 2],
    /// FPR, the first's TPR minus the second's, and the band's half-width.
    pub points: Vec<[f64; 3]>,
    /// With no leader where these data cannot tell.
    pub stretches: Vec<Region>,
    pub verdict: String,
    /// The same for beside the curves, with letters for long names.
    pub brief: String,
    pub method: String,
}

pub fn difference(study: &Study, view: &View, pair: [usize; 2], values: &[f64]) -> DifferenceBand {
    let gaps = |values: &[f64]| -> Vec<f64> {
        (1..=PLACES).map(|at| values[at] - values[PLACES + 1 + at]).collect()
    };
    let (fprs, replicates) =
        (view.fprs(&study.analysis), values.chunks(2 * (PLACES + 1)).map(gaps).collect::<Vec<_>>());
    let halves = simultaneous_band(&replicates[0], &replicates[1..], view.level);
    let (mut points, mut stretches) = (Vec::new(), Vec::new());
    for ((&fpr, &gap), half) in fprs.iter().zip(&replicates[0]).zip(halves) {
        let leader = half.filter(|&half| gap.abs() > half).map(|_| pair[usize::from(gap < 0.0)]);
        regions::extend(&mut stretches, fpr, fpr, leader);
        points.push([fpr, gap, half.unwrap_or(0.0)]);
    }
    let briefly = |model: usize| match &view.models[model] {
        ModelView { name, style: Some(style), .. } if name.chars().count() > 20 => letter(*style),
        ModelView { name, .. } => name.clone(),
    };
    DifferenceBand {
        pair,
        points,
        verdict: verdict(&stretches, pair, |model| view.short_name(model), 4),
        brief: verdict(&stretches, pair, briefly, 2),
        stretches,
        method: format!(
            "{} band, simultaneous over FPR {}, from {} stratified bootstrap resamples with seed {}.",
            level(view.level),
            numbers::range([fprs[0], fprs[PLACES - 1]], numbers::rate),
            count(view.resamples.into()),
            view.plan.seed
        ),
    }
}

fn verdict(stretches: &[Region], pair: [usize; 2], name: impl Fn(usize) -> String, most: usize) -> String {
    let lead = |model: usize| {
        let won: Vec<&Region> = stretches.iter().filter(|it| it.leader == Some(model)).collect();
        let (first, last) = (won.first()?, won.last()?);
        let places = match won.len() > most {
            true => format!("in parts of FPR {}", span(first.from, last.to)),
            false => {
                format!(
                    "at FPR {}",
                    crate::text::words::listed(won.iter().map(|it| span(it.from, it.to)).collect())
                )
            }
        };
        Some((name(model), places))
    };
    let rest = if stretches.iter().any(|it| it.leader.is_none()) {
        " Elsewhere these data cannot tell."
    } else {
        ""
    };
    match pair.map(lead) {
        [Some((a, of_a)), Some((b, of_b))] => format!("{a} is better {of_a}; {b} {of_b}.{rest}"),
        [Some((only, places)), None] | [None, Some((only, places))] => {
            format!("{only} is better {places}.{rest}")
        }
        [None, None] => {
            format!("These data cannot tell {} from {} at any one FPR.", name(pair[0]), name(pair[1]))
        }
    }
}
