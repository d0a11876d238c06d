//! These fits relate the share of positives to the predicted probability: by deciles, isotonic and logistic.

use crate::stats::blocks::in_blocks;
use crate::stats::logistic::{self, Fit, MOST_TERMS, Observation, PRECISE, Vector, logit};
use crate::stats::{Value, require};

/// Pools the scores between the deciles. A score on an edge goes to the lower bin.
pub fn decile_bins(data: &[Observation], total: f64, has_weights: bool) -> Vec<Observation> {
    // An interpolated decile lies just above the case with this index, counted from 0.
    let edge = |tenths: f64| {
        if has_weights { tenths * total / 10.0 } else { (tenths * (total - 1.0) / 10.0).floor() }
    };
    let (mut bins, mut below, mut rest) = (Vec::new(), 0.0, data);
    while !rest.is_empty() {
        let end =
            (1..10).map(|tenths| edge(tenths.into())).find(|&end| below <= end).unwrap_or(f64::INFINITY);
        let mut length = 0;
        while let Some(tied) = rest.get(length).filter(|_| below <= end) {
            (below, length) = (below + tied.cases(), length + 1);
        }
        bins.extend(rest.split_off(..length).map(pooled));
    }
    bins
}

/// The pooled observation has the mean predictor.
#[inline(never)]
pub fn pooled(data: &[Observation]) -> Observation {
    let [mut positives, mut negatives, mut excess] = [0.0; 3];
    for tied in data {
        (positives, negatives) = (positives + tied.positives, negatives + tied.negatives);
        excess += (tied.x - data[0].x) * tied.cases();
    }
    Observation { x: data[0].x + excess / (positives + negatives), positives, negatives }
}

/// Fits an isotonic regression by pooling adjacent violators. Each block's `x` is its lowest score.
pub fn isotonic(data: &[Observation]) -> Vec<Observation> {
    let falls =
        |from: &Observation, to: &Observation| from.positives * to.cases() >= to.positives * from.cases();
    let mut blocks: Vec<Observation> = Vec::new();
    // A run in which the share never rises lies within one block, and most runs are long.
    let mut runs = Vec::new();
    in_blocks(data.len(), (), |(), block| {
        let (data, mut count, mut sums) = (&data[block], 0, (0.0, 0.0));
        runs.resize(data.len(), (0, (0.0, 0.0)));
        for (at, tied) in data.iter().enumerate() {
            sums = (sums.0 + tied.positives, sums.1 + tied.negatives);
            runs[count] = (at + 1, sums);
            let ends = data.get(at + 1).is_none_or(|next| !falls(tied, next));
            let kept = f64::from(u8::from(!ends));
            (count, sums) = (count + usize::from(ends), (sums.0 * kept, sums.1 * kept));
        }
        let mut start = 0;
        for &(end, (positives, negatives)) in &runs[..count] {
            let mut next =
                Observation { x: data[std::mem::replace(&mut start, end)].x, positives, negatives };
            while let Some(last) = blocks.pop_if(|last| falls(last, &next)) {
                let (positives, negatives) =
                    (last.positives + next.positives, last.negatives + next.negatives);
                next = Observation { x: last.x, positives, negatives };
            }
            blocks.push(next);
        }
    });
    blocks
}

/// These are the log odds of all scores other than 0 and 1.
pub struct LogOdds {
    exact: Vec<Observation>,
    /// Neighbours are pooled here, which gives a quick start for an exact fit and enough detail for a drawn curve.
    pooled: Vec<Observation>,
}

const fn terms(first: f64, second: f64) -> Vector {
    [first, second, 0.0, 0.0, 0.0]
}

const INTERCEPT: Vector = terms(1.0, 0.0);

impl LogOdds {
    pub fn new(mut data: Vec<Observation>) -> Self {
        in_blocks(data.len(), (), |(), block| data[block].iter_mut().for_each(|tied| tied.x = logit(tied.x)));
        Self::of_log_odds(data)
    }

    /// The log odds must ascend, so that only the first and the last can be infinite.
    pub fn of_log_odds(mut exact: Vec<Observation>) -> Self {
        exact.pop_if(|last| last.x.is_infinite());
        if exact.first().is_some_and(|first| first.x.is_infinite()) {
            exact.remove(0);
        }
        Self { pooled: exact.chunks(exact.len() / 2000 + 1).map(pooled).collect(), exact }
    }

    pub fn is_constant(&self) -> bool {
        self.exact.len() == 1
    }

    pub fn cases(&self) -> f64 {
        self.pooled.iter().map(Observation::cases).sum()
    }

    fn fit<const N: usize>(&self, tolerance: f64, model: impl Fn(f64) -> (f64, Vector) + Copy) -> Value<Fit> {
        require(!self.exact.is_empty(), "every score is exactly 0 or 1")?;
        let start = logistic::fit::<N>(&self.pooled, N, (Vector::default(), PRECISE), model)?;
        logistic::fit::<N>(&self.exact, N, (start.coefficients, tolerance), model)
    }

    /// Fits an intercept, with the log odds as an offset.
    pub fn in_the_large(&self) -> Value<Fit> {
        self.fit::<1>(PRECISE, |x| (x, INTERCEPT))
    }

    /// Fits an intercept and a slope.
    pub fn line(&self, tolerance: f64) -> Value<Fit> {
        self.fit::<2>(tolerance, |x| (0.0, terms(1.0, x)))
    }

    pub fn quantile(&self, share: f64) -> f64 {
        let (mut left, last) = (share * self.cases(), self.pooled.last());
        let reaches = |pool: &&Observation| {
            left -= pool.cases();
            left <= 0.0
        };
        self.pooled.iter().find(reaches).or(last).map_or(0.0, |pool| pool.x)
    }

    /// Fits a restricted cubic spline with Harrell's knots. It takes fewer knots where there are few cases.
    pub fn spline(&self) -> Option<impl Fn(f64) -> (f64, f64)> {
        const KNOTS: [(f64, &[f64]); 4] = [
            (500.0, &[0.05, 0.275, 0.5, 0.725, 0.95]),
            (50.0, &[0.05, 0.35, 0.65, 0.95]),
            (15.0, &[0.1, 0.5, 0.9]),
            (0.0, &[0.0, 1.0]),
        ];
        let positives: f64 = self.pooled.iter().map(|pool| pool.positives).sum();
        let smaller = positives.min(self.cases() - positives);
        KNOTS.into_iter().filter(|&(needed, _)| smaller >= needed).find_map(|(_, shares)| {
            let knots = Vec::from_iter(shares.iter().map(|&share| self.quantile(share)));
            knots.is_sorted_by(|a, b| a < b).then_some(())?;
            let fit =
                logistic::fit::<MOST_TERMS>(&self.pooled, knots.len(), (Vector::default(), PRECISE), |x| {
                    (0.0, basis(&knots, x))
                })
                .ok()?;
            Some(move |x: f64| fit.predict(&basis(&knots, x)))
        })
    }
}

/// The spline is linear beyond its outer knots.
fn basis(knots: &[f64], x: f64) -> Vector {
    let (inner, &[before, last]) = knots.split_last_chunk().expect("a spline has two outer knots");
    let cube = |knot: f64| (x - knot).max(0.0).powi(3) / (last - knots[0]).powi(2);
    let mut all = terms(1.0, x);
    for (term, &knot) in all[2..MOST_TERMS].iter_mut().zip(inner) {
        *term = cube(knot) - (cube(before) * (last - knot) - cube(last) * (before - knot)) / (last - before);
    }
    all
}
