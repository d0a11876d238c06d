//! The search runs as a job, so that the page can show its progress and cancel it.

use std::cell::OnceCell;
use std::ops::Range;

use serde_bytes::ByteBuf;

use super::Search;
use super::column::{Column, Condition, Shape, places};
use super::ranking::{Candidate, Target, by_merit, distinct};
use super::rows::{Half, Slice};
use super::test::{Tested, test};
use crate::analyses::prelude::*;
use crate::analyses::verdict::gain::Uncertainty;
use crate::analyses::verdict::measure::Measure;
use crate::analyses::verdict::sample::Source;
use crate::model::rows::population;
use crate::resample::job::ResampleJob;
use crate::stats::interval::holm;
use crate::stats::sample::picked;
use crate::stats::split::{Method, SplitPlan, Splitter};

/// A report tests at most so many slices.
pub const MOST_TESTS: usize = 20;
/// Two conditions are tried for the pairs of so many columns, which are those with the weakest single slices.
const MOST_PAIRED: usize = 20;
/// A replicate has a slice's measure and its two conditions, and then the numbers of its test.
const VALUES: usize = 11;

/// The first replicates only rank slices, and the later ones each test one. A step that a worker has not run is made up when it is needed.
#[derive(Serialize, Deserialize)]
pub struct SearchJob {
    search: Search,
    /// Each column has its place in the list of places, and its shape.
    columns: Vec<usize>,
    shapes: Vec<Shape>,
    halves: [Half; 2],
    #[serde(skip)]
    singles: OnceCell<Singles>,
    #[serde(skip)]
    pairs: [OnceCell<Vec<Candidate>>; MOST_PAIRED],
    #[serde(skip)]
    chosen: OnceCell<Vec<Candidate>>,
}

struct Singles {
    targets: Vec<Target>,
    candidates: Vec<Candidate>,
    paired: Vec<usize>,
}

fn source<'a>(search: &Search, rows: &'a RowEvaluation) -> Value<Source<'a>> {
    let mut sources = Source::of(rows, &search.models);
    require(sources.len() == 1, "the models scored different cases")?;
    sources[0].anchor().check_resampling().map(|()| sources.remove(0))
}

/// Adds a column to each case's hash. Browsers optimise a function only between its calls, so this is not inlined.
#[inline(never)]
fn mix(hashes: &mut [u64], codes: &[u8]) {
    hashes
        .iter_mut()
        .zip(codes)
        .for_each(|(hash, &code)| *hash = hash.wrapping_mul(0x100_0000_01b3) ^ u64::from(code));
}

#[inline(never)]
fn of_cases(codes: &[u8], cases: &[u32]) -> ByteBuf {
    picked(codes, cases).into()
}

impl SearchJob {
    pub fn new(search: &Search, rows: &RowEvaluation) -> Value<Self> {
        let source = source(search, rows)?;
        let (all, (cases, positives)) = (&source.anchor().cases, source.cases());
        let (mut columns, mut shapes, mut codes) = (Vec::new(), Vec::new(), Vec::new());
        for (at, place) in places(&source, &search.compared).into_iter().enumerate() {
            let Some(column) = Column::new(&source, place) else { continue };
            let bins = column.bins(&cases);
            let own = column.codes(&bins);
            if cases.iter().any(|&case| own[case as usize] != own[cases[0] as usize]) {
                columns.push(at);
                shapes.push(bins.shape);
                codes.push(own);
            }
        }
        require(!columns.is_empty(), "no other column describes the cases")?;
        let mut details = vec![0; all.classes.len()];
        codes.iter().for_each(|column| mix(&mut details, column));
        let cases = source.canonical_cases(|case| details[case]);
        let mut population = population(all, &cases, positives);
        population.folds = None;
        let plan = SplitPlan { method: Method::Holdout, train_share: 0.5, ..SplitPlan::default() };
        let split = Splitter::new(&population, plan).split(search.seed, 0);
        let half = |copies: Vec<f64>| {
            let (own, counts): (Vec<u32>, Vec<f64>) =
                cases.iter().zip(copies).filter(|&(_, copies)| copies > 0.0).unzip();
            let mut sample = source.sample(&own, search.measures[0]);
            sample.ranked.population.counts = population.counts.as_ref().map(|_| counts);
            Half {
                sample,
                codes: codes.iter().map(|codes| of_cases(codes, &own)).collect(),
                orders: OnceCell::new(),
            }
        };
        let halves = [split.train, split.test].map(half);
        Ok(Self {
            search: search.clone(),
            columns,
            shapes,
            halves,
            singles: OnceCell::new(),
            pairs: Default::default(),
            chosen: OnceCell::new(),
        })
    }

    fn singles(&self) -> &Singles {
        self.singles.get_or_init(|| {
            let (Search { measures, steps, .. }, half) = (&self.search, &self.halves[0]);
            let targets =
                Vec::from_iter((0..measures.len()).map(|at| Target::new(half, measures, at, steps)));
            let of_column = |column: usize| {
                targets.iter().flat_map(move |target| target.singles(half, &self.shapes, column))
            };
            let mut candidates = Vec::from_iter((0..self.shapes.len()).flat_map(of_column));
            candidates.sort_by(|a, b| by_merit(b, a));
            let mut paired = Vec::new();
            for column in candidates.iter().map(|candidate| candidate.slice.0[0].0) {
                paired.extend((paired.len() < MOST_PAIRED && !paired.contains(&column)).then_some(column));
            }
            paired.sort_unstable();
            Singles { targets, candidates, paired }
        })
    }

    /// Returns the best slices that pair one column with each earlier one.
    fn pairs(&self, at: usize) -> &[Candidate] {
        self.pairs[at].get_or_init(|| {
            let Singles { targets, paired, .. } = self.singles();
            let pairs = paired.get(at).into_iter().flat_map(|&b| paired[..at].iter().map(move |&a| [a, b]));
            pairs
                .flat_map(|pair| {
                    targets.iter().filter_map(move |target| target.pair(&self.halves[0], &self.shapes, pair))
                })
                .collect()
        })
    }

    fn tested(&self, at: usize) -> Option<[f64; VALUES]> {
        let chosen = self.chosen.get_or_init(|| {
            let all = (0..MOST_PAIRED).flat_map(|at| self.pairs(at)).chain(&self.singles().candidates);
            distinct(&self.halves[0], all.copied().collect(), (MOST_TESTS / self.search.subjects()).max(1))
        });
        let &Candidate { slice, measure, .. } = chosen.get(at)?;
        let Tested { means, error, freedom, p, cases } =
            test(&self.halves[1], slice, self.search.measures[measure], &self.search.steps)?;
        let [(a, of_a), (b, of_b)] = slice.0.map(|(column, bins)| (self.columns[column] as f64, bins as f64));
        Some([measure as f64, a, of_a, b, of_b, means[0], means[1], error, freedom, p, cases])
    }
}

impl ResampleJob for SearchJob {
    fn replicates(&self) -> u32 {
        (MOST_PAIRED + MOST_TESTS) as u32
    }

    /// A second worker would have to repeat the ranking.
    fn effort(&self) -> usize {
        1
    }

    /// The first replicate has the number of columns.
    fn run(&self, replicates: Range<u32>) -> Vec<f64> {
        let values = |index: usize| match index.checked_sub(MOST_PAIRED) {
            Some(at) => self.tested(at).unwrap_or([f64::NAN; VALUES]),
            None => {
                self.pairs(index);
                [self.columns.len() as f64; VALUES]
            }
        };
        replicates.flat_map(|index| values(index as usize)).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Findings {
    pub columns: usize,
    pub tests: usize,
    /// The strongest comes first.
    pub slices: Vec<Finding>,
}

#[derive(Serialize, Deserialize)]
pub struct Finding {
    pub conditions: Vec<Condition>,
    pub measure: Measure,
    pub cases: f64,
    /// These are the measure, or the gain in it, in the slice and in the rest.
    pub estimates: [f64; 2],
    pub interval: Interval,
    pub p_holm: f64,
}

impl Findings {
    pub fn new(search: &Search, rows: &RowEvaluation, replicates: &[f64]) -> Value<Self> {
        let (source, tested) = (source(search, rows)?, &replicates.as_chunks::<VALUES>().0[MOST_PAIRED..]);
        let (places, cases) = (places(&source, &search.compared), source.cases().0);
        let tested = Vec::from_iter(tested.iter().filter(|values| !values[0].is_nan()));
        let (alpha, subjects) = (1.0 - search.level, search.subjects() as f64);
        let finding = |(&&[measure, a, of_a, b, of_b, own, rest, error, freedom, _, size], p): (
            &&[f64; VALUES],
            Option<f64>,
        )| {
            let (p_holm, measure) =
                (Some(p? * subjects).filter(|&p| p < alpha)?, search.measures[measure as usize]);
            let slice = Slice([(a, of_a), (b, of_b)].map(|(column, bins)| (column as usize, bins as u64)));
            let condition = |&(at, bins): &(usize, u64)| {
                Column::new(&source, places[at]).map(|column| column.condition(&column.bins(&cases), bins))
            };
            // One model's merit is its share of right answers, and an error rate is the rest.
            let is_error = search.models.len() == 1 && measure.sign() < 0.0;
            let estimates = [own, rest].map(|merit| if is_error { 1.0 - merit } else { merit });
            let level = 1.0 - alpha / (subjects * tested.len() as f64);
            let interval = Uncertainty::new(estimates[0], error, freedom, level, 1.0).interval;
            Some(Finding {
                conditions: slice.conditions().iter().map(condition).collect::<Option<_>>()?,
                measure,
                cases: size,
                estimates,
                interval,
                p_holm,
            })
        };
        let corrected = holm(&Vec::from_iter(tested.iter().map(|values| Some(values[9]))));
        let mut slices = Vec::from_iter(tested.iter().zip(corrected).filter_map(finding));
        slices.sort_by(|a, b| a.p_holm.total_cmp(&b.p_holm));
        Ok(Self { columns: replicates[0] as usize, tests: tested.len(), slices })
    }
}
