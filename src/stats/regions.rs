//! This module finds which ROC curve is highest at each false positive rate (FPR).

use serde::{Deserialize, Serialize};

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

/// Compares two curves. Each region's leader is 0 for `a`, 1 for `b`, or `None` where they coincide.
pub fn regions(a: &Sweep, b: &Sweep) -> Value<Vec<Region>> {
    a.both_classes()?;
    b.both_classes()?;
    let (mut of_a, mut of_b) = (roc::segments(a).peekable(), roc::segments(b).peekable());
    let (mut regions, mut left) = (Vec::new(), 0.0);
    let leader = |gap: f64| (gap.abs() > 1e-12).then_some(usize::from(gap < 0.0));
    while let (Some(&a), Some(&b)) = (of_a.peek(), of_b.peek()) {
        let right = a.0[1].0.min(b.0[1].0);
        let (start, end) = (a.at(left) - b.at(left), a.at(right) - b.at(right));
        match (leader(start), leader(end)) {
            // Weights summed in a different order leave tiny gaps, which are only rounding errors.
            _ if right - left < 1e-14 => {}
            (Some(first), Some(second)) if first != second => {
                let crossing = left + (right - left) * start / (start - end);
                extend(&mut regions, left, crossing, Some(first));
                extend(&mut regions, crossing, right, Some(second));
            }
            (first, second) => extend(&mut regions, left, right, first.or(second)),
        }
        of_a.next_if(|segment| segment.0[1].0 <= right);
        of_b.next_if(|segment| segment.0[1].0 <= right);
        left = right;
    }
    Ok(regions)
}

/// A corner is a vertex of the convex hull. The two end points lie on every curve, so they have no `curve`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    pub at: (f64, f64),
    pub curve: Option<usize>,
}

/// Returns the upper convex hull of several ROC curves, omitting corners that add less than `tolerance`.
pub fn hull(sweeps: &[&Sweep], tolerance: f64) -> Vec<Corner> {
    let end = |at: f64| Corner { at: (at, at), curve: None };
    let (mut corners, mut ends) = (vec![end(0.0)], vec![end(1.0)]);
    while let (Some(from), Some(to)) = (corners.last(), ends.last()) {
        let (across, up) = (to.at.0 - from.at.0, to.at.1 - from.at.1);
        let height =
            |(fpr, tpr): (f64, f64)| ((tpr - from.at.1) * across - (fpr - from.at.0) * up) / across.hypot(up);
        let mut highest = (tolerance, None);
        for (curve, sweep) in sweeps.iter().enumerate() {
            let Ok((positives, negatives)) = sweep.both_classes() else { continue };
            let value = |tp: f64, fp: f64| Some(height((fp / negatives, tp / positives)));
            let search = Search::new(sweep, Shape::LinearRatio, value);
            if let Some((value, step)) = search.highest_above(highest.0) {
                highest = (value, Some(Corner { at: roc::point(sweep, step), curve: Some(curve) }));
            }
        }
        match highest.1 {
            Some(corner) => ends.push(corner),
            None => corners.extend(ends.pop()),
        }
    }
    corners
}
