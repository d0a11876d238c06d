//! These fits relate the share of positives to the predicted probability: by deciles, isotonic and logistic.

use crate::stats::logistic::{self, Fit, MOST_TERMS, Observation, Vector, logit};
use crate::stats::probabilities::observations;
use crate::stats::sweep::Sweep;
use crate::stats::{Value, require};

/// Pools the scores between the deciles. A score on an edge goes to the lower bin.
pub fn decile_bins(sweep: &Sweep, has_weights: bool) -> Vec<Observation> {
    let total = sweep.confusion(0).total();
    // An interpolated decile lies just above the case with this index, counted from 0.
    let edge = |tenths: f64| {
        if has_weights { tenths * total / 10.0 } else { (tenths * (total - 1.0) / 10.0).floor() }
    };
    let (mut bins, mut below, mut tenths) = (Vec::<Observation>::new(), 0.0, 0.0);
    for observation in observations(sweep) {
        match bins.last_mut().filter(|_| below <= edge(tenths) || tenths == 10.0) {
            Some(bin) => *bin = bin.pooled(observation),
            None => {
                bins.push(observation);
                tenths = (1..10).map(f64::from).find(|&tenths| below <= edge(tenths)).unwrap_or(10.0);
            }
        }
        below += observation.cases();
    }
    bins
}

/// Fits an isotonic regression by pooling adjacent violators. Each block's `x` is its lowest score.
pub fn isotonic(data: impl Iterator<Item = Observation>) -> Vec<Observation> {
    let mut blocks: Vec<Observation> = Vec::new();
    for mut next in data {
        while let Some(last) =
            blocks.pop_if(|last| last.positives * next.cases() >= next.positives * last.cases())
        {
            next = Observation { x: last.x, ..last.pooled(next) };
        }
        blocks.push(next);
    }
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
    pub fn new(data: impl Iterator<Item = Observation>) -> Self {
        let uncertain = data.filter(|tied| tied.x > 0.0 && tied.x < 1.0);
        let exact = Vec::from_iter(uncertain.map(|tied| Observation { x: logit(tied.x), ..tied }));
        let chunks = exact.chunks(exact.len() / 2000 + 1);
        let pooled = chunks.filter_map(|chunk| chunk.iter().copied().reduce(Observation::pooled)).collect();
        Self { pooled, exact }
    }

    pub fn is_constant(&self) -> bool {
        self.exact.len() == 1
    }

    pub fn cases(&self) -> f64 {
        self.pooled.iter().map(Observation::cases).sum()
    }

    fn fit(&self, size: usize, model: impl Fn(f64) -> (f64, Vector) + Copy) -> Value<Fit> {
        require(!self.exact.is_empty(), "every score is exactly 0 or 1")?;
        let start = logistic::fit(&self.pooled, size, Vector::default(), model)?;
        logistic::fit(&self.exact, size, start.coefficients, model)
    }

    /// Fits an intercept, with the log odds as an offset.
    pub fn in_the_large(&self) -> Value<Fit> {
        self.fit(1, |x| (x, INTERCEPT))
    }

    /// Fits an intercept and a slope.
    pub fn line(&self) -> Value<Fit> {
        self.fit(2, |x| (0.0, terms(1.0, x)))
    }

    /// Returns the log likelihood of the probabilities as they are.
    pub fn log_likelihood(&self) -> f64 {
        let loss = |x: f64| x.max(0.0) + (-x.abs()).exp().ln_1p();
        -self.exact.iter().map(|tied| tied.cases() * loss(tied.x) - tied.positives * tied.x).sum::<f64>()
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
                logistic::fit(&self.pooled, knots.len(), Vector::default(), |x| (0.0, basis(&knots, x)))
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
