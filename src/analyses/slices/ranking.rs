//! This module ranks slices on the first half of the rows, by the standardised gap to their complement.
//!
//! The AUC's gap is approximated here by placement values among all rows, which add up by bin. The test is exact.

use std::ops::{Add, Range};

use super::column::Shape;
use super::rows::{Half, Slice};
use crate::analyses::verdict::measure::Measure;

/// A slice needs so many cases of each class that its measure uses, and so does its complement.
pub const FEWEST_CASES: f64 = 10.0;
/// A slice with a smaller standardised gap than this would only weaken the tests of the others.
const LEAST_GAP: f64 = 2.0;
/// Each further value of a set must widen the gap by this much, and so must a second condition by the next.
const VALUE_PENALTY: f64 = 0.25;
const PAIR_PENALTY: f64 = 1.25;
/// So many of the best slices are checked for repeats.
const MOST_CHECKED: usize = 80;

/// Each of at most two strata has a weight, and a weighted sum of centred merits.
#[derive(Clone, Copy, Default)]
struct Sums([[f64; 2]; 2]);

impl Add for Sums {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1].map(|stratum| [0, 1].map(|at| self.0[stratum][at] + other.0[stratum][at])))
    }
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub slice: Slice,
    /// This is the measure's place in the search's list.
    pub measure: usize,
    pub gap: f64,
    /// This is the gap less the penalties.
    pub merit: f64,
}

struct Stratum {
    rows: Range<usize>,
    /// Each row has its weight and its weighted centred merit. The weights are scaled to count cases.
    terms: Vec<[f32; 2]>,
    cases: f64,
    variance: f64,
}

/// A target is one measure on the first half.
pub struct Target {
    measure: usize,
    strata: Vec<Stratum>,
}

impl Target {
    pub fn new(half: &Half, measures: &[Measure], measure: usize, steps: &[usize]) -> Self {
        let (merits, ranked) =
            (half.merits(measures[measure], steps, &vec![false; half.sample.rows()]), &half.sample.ranked);
        let stratum = |rows: Range<usize>| {
            let sum = |term: &dyn Fn(usize) -> f64| rows.clone().map(term).sum::<f64>();
            let (cases, total) = (sum(&|row| ranked.count(row)), sum(&|row| ranked.weight(row)));
            let mean = sum(&|row| ranked.weight(row) * merits[row]) / total;
            let variance = sum(&|row| ranked.weight(row) * (merits[row] - mean).powi(2)) / total;
            let term = |row: usize| {
                [1.0, merits[row] - mean].map(|value| (value * ranked.weight(row) * cases / total) as f32)
            };
            Stratum { terms: rows.clone().map(term).collect(), rows, cases, variance }
        };
        Self { measure, strata: half.strata(measures[measure]).into_iter().map(stratum).collect() }
    }

    /// Returns how many standard errors a slice lies below its complement, or 0 if either is too small.
    fn gap(&self, sums: Sums) -> f64 {
        let (mut gap, mut variance) = (0.0, 0.0);
        for (stratum, [cases, sum]) in self.strata.iter().zip(sums.0) {
            if cases.min(stratum.cases - cases) < FEWEST_CASES {
                return 0.0;
            }
            let spread = cases.recip() + (stratum.cases - cases).recip();
            (gap, variance) = (gap - sum * spread, variance + stratum.variance * spread);
        }
        if variance > 0.0 { gap / variance.sqrt() } else { 0.0 }
    }

    /// Adds up the rows by the bins of two columns. The second column's bins are adjacent.
    #[inline(never)]
    fn table(&self, [a, b]: [&[u8]; 2], [height, width]: [usize; 2]) -> Vec<Sums> {
        let mut table = vec![Sums::default(); height * width];
        for (at, Stratum { rows, terms, .. }) in self.strata.iter().enumerate() {
            for ((&a, &b), &[weight, merit]) in a[rows.clone()].iter().zip(&b[rows.clone()]).zip(terms) {
                let sums = &mut table[usize::from(a) * width + usize::from(b)].0[at];
                *sums = [sums[0] + f64::from(weight), sums[1] + f64::from(merit)];
            }
        }
        table
    }

    fn by_bin(&self, half: &Half, shapes: &[Shape], column: usize) -> Vec<Sums> {
        let bins = shapes[column].bins + 2;
        let table = self.table([&half.codes[column]; 2], [bins; 2]);
        (0..bins).map(|bin| table[bin * bins + bin]).collect()
    }

    /// Lists a column's conditions with their sums and penalties: each bin, and each range or each set of the weakest bins.
    fn conditions(&self, Shape { bins, is_ordered }: Shape, sums: &[Sums]) -> Vec<(u64, Sums, f64)> {
        let mut all = Vec::from_iter((0..=bins).map(|bin| (1 << bin, sums[bin], 0.0)));
        let mut extend = |order: &[usize], penalty: f64| {
            let mut own = (1 << order[0], sums[order[0]], 0.0);
            for &bin in &order[1..] {
                own = (own.0 | 1 << bin, own.1 + sums[bin], own.2 + penalty);
                all.push(own);
            }
        };
        if is_ordered {
            // A range of all values would be no condition.
            (0..bins).for_each(|first| {
                extend(&Vec::from_iter(first..(bins - usize::from(first == 0)).max(first + 1)), 0.0)
            });
        } else {
            let weakness = |&bin: &usize| {
                sums[bin].0.iter().map(|[cases, sum]| sum / (cases + FEWEST_CASES)).sum::<f64>()
            };
            let mut order = Vec::from_iter((0..=bins).filter(|bin| weakness(bin) < 0.0));
            order.sort_by(|a, b| weakness(a).total_cmp(&weakness(b)));
            order.first().into_iter().for_each(|_| extend(&order, VALUE_PENALTY));
        }
        all
    }

    /// Returns a column's weakest slice. A second one may lie at its other end, so that is returned too.
    pub fn singles(&self, half: &Half, shapes: &[Shape], column: usize) -> Vec<Candidate> {
        let conditions = self.conditions(shapes[column], &self.by_bin(half, shapes, column));
        let best = |taken: u64| {
            let free = conditions.iter().filter(|condition| condition.0 & taken == 0);
            free.map(|&(bins, sums, penalty)| self.candidate(Slice::single(column, bins), sums, penalty))
                .max_by(by_merit)
        };
        let first = best(0);
        first.into_iter().chain(first.and_then(|first| best(first.slice.0[0].1))).collect()
    }

    /// Returns the weakest slice of two columns that is clearly weaker than each of its conditions alone.
    pub fn pair(&self, half: &Half, shapes: &[Shape], [a, b]: [usize; 2]) -> Option<Candidate> {
        let sizes @ [height, width] = [a, b].map(|column| shapes[column].bins + 2);
        let table = self.table([&half.codes[a], &half.codes[b]], sizes);
        let total = |sums: &mut dyn Iterator<Item = Sums>| sums.fold(Sums::default(), Sums::add);
        let within = |bins: u64| {
            Vec::from_iter((0..width).map(|at| total(&mut set_bits(bins).map(|bin| table[bin * width + at]))))
        };
        let of_a = Vec::from_iter(table.chunks(width).map(|row| total(&mut row.iter().copied())));
        let (of_b, mut best) = (within((1 << height) - 1), None::<Candidate>);
        for (first, parent, penalty) in self.conditions(shapes[a], &of_a) {
            for (second, sums, own) in self.conditions(shapes[b], &within(first)) {
                let candidate =
                    self.candidate(Slice([(a, first), (b, second)]), sums, penalty + own + PAIR_PENALTY);
                let parents =
                    || self.gap(parent).max(self.gap(total(&mut set_bits(second).map(|bin| of_b[bin]))));
                if best.is_none_or(|best| candidate.merit > best.merit)
                    && candidate.gap - PAIR_PENALTY > parents()
                {
                    best = Some(candidate);
                }
            }
        }
        best
    }

    fn candidate(&self, slice: Slice, sums: Sums, penalty: f64) -> Candidate {
        let gap = self.gap(sums);
        Candidate { slice, measure: self.measure, gap, merit: gap - penalty }
    }
}

fn set_bits(set: u64) -> impl Iterator<Item = usize> {
    (0..(64 - set.leading_zeros()) as usize).filter(move |bin| set >> bin & 1 == 1)
}

pub fn by_merit(a: &Candidate, b: &Candidate) -> std::cmp::Ordering {
    a.merit.total_cmp(&b.merit)
}

/// Returns the best slices. One is dropped if its overlap with a better one explains most of its gap.
pub fn distinct(half: &Half, mut candidates: Vec<Candidate>, most: usize) -> Vec<Candidate> {
    candidates.retain(|candidate| candidate.merit >= LEAST_GAP);
    candidates.sort_by(|a, b| by_merit(b, a));
    let (rows, mut kept) = (half.sample.rows() as f64, Vec::<(Candidate, Vec<u64>)>::new());
    let share = |a: &[u64], b: &[u64]| {
        f64::from(a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum::<u32>()) / rows
    };
    for candidate in candidates.into_iter().take(MOST_CHECKED) {
        let word =
            |members: &[bool]| members.iter().fold(0, |word, &is_member| word << 1 | u64::from(is_member));
        let own = Vec::from_iter(half.members(candidate.slice).chunks(64).map(word));
        let repeats = |(better, theirs): &(Candidate, Vec<u64>)| {
            let (a, b) = (share(&own, &own), share(theirs, theirs));
            let correlation = (share(&own, theirs) - a * b) / (a * (1.0 - a) * b * (1.0 - b)).sqrt();
            let left = (candidate.gap - correlation * better.gap) / (1.0 - correlation * correlation).sqrt();
            correlation > 0.7 || correlation > 0.0 && left < LEAST_GAP.max(0.7 * candidate.gap)
        };
        if kept.len() < most && !kept.iter().any(repeats) {
            kept.push((candidate, own));
        }
    }
    kept.into_iter().map(|(candidate, _)| candidate).collect()
}
