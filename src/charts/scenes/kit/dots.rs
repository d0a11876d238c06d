//! Each dot is one case. A large or weighted file is shown by a seeded sample of its cases.

use rand::RngExt;

use crate::model::context::ModelAtThreshold;
use crate::stats::random::stream;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    /// This is the dot's place in the list of all dots.
    pub id: usize,
    /// The case is predicted positive from this step on.
    pub step: usize,
    pub is_positive: bool,
    /// This share of the dots of its class comes before the dot's centre.
    pub share: f64,
}

/// Returns at most so many dots in the order of their steps, or none if a class is missing.
pub fn dots(model: ModelAtThreshold, most: usize, seed: u32) -> Vec<Dot> {
    let (sweep, has_weights) = (model.sweep, model.summary.has_weights);
    let Ok((positives, negatives)) = sweep.both_classes() else { return Vec::new() };
    let available = |rows: f64| if has_weights { most } else { rows as usize };
    // A rare class gets a fifth of the dots, so that its scores can be seen.
    let in_proportion = (most as f64 * positives / (positives + negatives)).round() as usize;
    let wanted = in_proportion.clamp(most / 5, most - most / 5);
    let of_negatives = (most - wanted.min(available(positives))).min(available(negatives));
    let of_positives = (most - of_negatives).min(available(positives));
    let (mut all, mut random) = (Vec::new(), stream(seed, 0));
    for (is_positive, total, drawn) in [(true, positives, of_positives), (false, negatives, of_negatives)] {
        let reached = |step: usize| if is_positive { sweep.tp_fp(step).0 } else { sweep.tp_fp(step).1 };
        // One case is drawn from each of some equal strata of the ranks, so that the dots follow the distribution.
        let edge = |stratum: usize| {
            let edge = stratum as f64 * total / drawn as f64;
            if has_weights { edge } else { edge.floor() }
        };
        for at in 0..drawn {
            let rank = edge(at) + f64::from(random.random::<f32>()) * (edge(at + 1) - edge(at));
            let step = sweep.first_step(|step| reached(step) > rank).min(sweep.last());
            all.push(Dot { id: 0, step, is_positive, share: (at as f64 + 0.5) / drawn as f64 });
        }
    }
    all.sort_by_key(|dot| dot.step);
    all.into_iter().enumerate().map(|(id, dot)| Dot { id, ..dot }).collect()
}
