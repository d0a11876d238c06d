//! This module finds which ROC curve is highest at each false positive rate (FPR).

use serde::{Deserialize, Serialize};

use super::roc::Segment;
use super::search::{Search, Shape};
use super::sweep::Sweep;
use super::{Value, roc};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Region {
    pub from: f64,
    pub to: f64,
    pub leader: Option<usize>,
}

pub fn extend(regions: &mut Vec<Region>, from: f64, to: f64, leader: Option<usize>) {
    match regions.last_mut() {
        Some(last) if last.leader == leader => last.to = to,
        _ => regions.push(Region { from, to, leader }),
    }
}

/// A clear lead is followed in leaps of at least this many steps.
pub const LEAP: usize = 32;

/// Compares two curves. Each region's leader is 0 for `a`, 1 for `b`, or `None` where they coincide.
#[inline(never)]
pub fn regions(a: &Sweep, b: &Sweep, leap: usize) -> Value<Vec<Region>> {
    a.both_classes()?;
    b.both_classes()?;
    let (curves, mut regions, mut left, mut steps) = ([a, b], Vec::new(), 0.0, [1; 2]);
    let leader = |gap: f64| (gap.abs() > 1e-12).then_some(usize::from(gap < 0.0));
    while left < 1.0 {
        // Each step is the end of the segment that continues to the right of `left`.
        steps = [0, 1].map(|side| {
            curves[side].first_step_from(steps[side], |step| roc::point(curves[side], step).0 > left)
        });
        let segments =
            [0, 1].map(|side| Segment([1, 0].map(|back| roc::point(curves[side], steps[side] - back))));
        let ([a, b], mut right) = (segments, segments[0].0[1].0.min(segments[1].0[1].0));
        let (start, end) = (a.at(left) - b.at(left), a.at(right) - b.at(right));
        match (leader(start), leader(end)) {
            // Weights summed in a different order leave tiny gaps, which are only rounding errors.
            _ if right - left < 1e-14 => {}
            (Some(first), Some(second)) if first != second => {
                let crossing = left + (right - left) * start / (start - end);
                extend(&mut regions, left, crossing, Some(first));
                extend(&mut regions, crossing, right, Some(second));
            }
            (_, Some(ahead)) => {
                // No curve falls, so the lead lasts at least until the other curve reaches this height.
                let (height, other) = (segments[ahead].at(right) - 1e-9, curves[1 - ahead]);
                let (far, reaches) =
                    (steps[1 - ahead].saturating_add(leap), |step| roc::point(other, step).1 >= height);
                if far <= other.last() && !reaches(far) {
                    right = right.max(roc::point(other, other.first_step_from(far, reaches) - 1).0);
                }
                extend(&mut regions, left, right, Some(ahead));
            }
            (first, None) => extend(&mut regions, left, right, first),
        }
        left = right;
    }
    Ok(regions)
}

/// Returns the upper convex hull of several ROC curves, omitting corners that add less than `tolerance`.
pub fn hull(sweeps: &[&Sweep], tolerance: f64) -> Vec<(f64, f64)> {
    let (mut corners, mut ends) = (vec![(0.0, 0.0)], vec![(1.0, 1.0)]);
    while let (Some(from), Some(to)) = (corners.last(), ends.last()) {
        let (across, up): (f64, f64) = (to.0 - from.0, to.1 - from.1);
        let height =
            |(fpr, tpr): (f64, f64)| ((tpr - from.1) * across - (fpr - from.0) * up) / across.hypot(up);
        let mut highest = (tolerance, None);
        for sweep in sweeps {
            let Ok((positives, negatives)) = sweep.both_classes() else { continue };
            let value = |tp: f64, fp: f64| Some(height((fp / negatives, tp / positives)));
            let search = Search::new(sweep, Shape::LinearRatio, value);
            if let Some((value, step)) = search.highest_above(highest.0) {
                highest = (value, Some(roc::point(sweep, step)));
            }
        }
        match highest.1 {
            Some(corner) => ends.push(corner),
            None => corners.extend(ends.pop()),
        }
    }
    corners
}
