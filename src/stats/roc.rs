use super::Value;
use super::blocks::in_blocks;
use super::tally::Tally;

/// Returns the AUC by the trapezoidal rule. It is the fraction of correctly ranked pairs, with ties as half.
pub fn auc(tally: &Tally) -> Value {
    let (positives, negatives) = tally.both_classes()?;
    Ok((pairs_in_order(tally, tally.last()) / (positives * negatives)).min(1.0))
}

/// Counts the correctly ranked pairs whose negative case is a false positive at step `last`.
#[inline(never)]
pub fn pairs_in_order(tally: &Tally, last: usize) -> f64 {
    if tally.is_whole() && last > 0 {
        // Integers are exact, and can be summed in any order, which lets the compiler use vector instructions.
        let area = |[tp_before, fp_before]: [u32; 2], [tp, fp]: [u32; 2]| {
            u64::from(fp - fp_before) * u64::from(tp + tp_before)
        };
        let doubled = in_blocks(last - 1, area([0; 2], tally.whole_counts(0..1)[0]), |sum, block| {
            let counts = tally.whole_counts(block.start..block.end + 1);
            sum + counts.iter().zip(&counts[1..]).map(|(&before, &after)| area(before, after)).sum::<u64>()
        });
        return doubled as f64 / 2.0;
    }
    tally.sums(last, |before, (tp, fp)| [(fp - before.1) * (tp + before.0)])[0] / 2.0
}

/// Returns (FPR, TPR) at a step. The tally must have both classes.
pub fn point(tally: &Tally, step: usize) -> (f64, f64) {
    let ((tp, fp), (positives, negatives)) = (tally.tp_fp(step), tally.totals());
    (fp / negatives, tp / positives)
}

/// Returns the TPR at an FPR, or the highest TPR where the curve is vertical. Both classes must be present.
pub fn tpr_at(tally: &Tally, fpr: f64) -> f64 {
    let after = tally.first_step(|step| point(tally, step).0 > fpr * (1.0 + 1e-12));
    if after > tally.last() {
        return 1.0;
    }
    Segment([point(tally, after - 1), point(tally, after)]).at(fpr)
}

/// A segment is a straight piece of the ROC curve that is not vertical.
#[derive(Clone, Copy)]
pub struct Segment(pub [(f64, f64); 2]);

impl Segment {
    pub fn at(&self, fpr: f64) -> f64 {
        let [(left, low), (right, high)] = self.0;
        low + (high - low) * ((fpr - left) / (right - left)).clamp(0.0, 1.0)
    }
}

/// Returns the segments in order, from FPR 0 to 1. The tally must have both classes.
pub fn segments(tally: &Tally) -> impl Iterator<Item = Segment> {
    let ((positives, negatives), mut before) = (tally.totals(), (0.0, 0.0));
    tally.tallies().filter_map(move |(tp, fp)| {
        let after = (fp / negatives, tp / positives);
        let segment = (after.0 > before.0).then_some(Segment([before, after]));
        before = after;
        segment
    })
}

/// Returns the raw partial AUC over an FPR range, and McClish's standardised value, where chance gives 0.5.
pub fn partial_auc(tally: &Tally, [from, to]: [f64; 2]) -> Value<(f64, f64)> {
    tally.both_classes()?;
    let areas = segments(tally).take_while(|segment| segment.0[0].0 < to).map(|segment| {
        let (left, right) = (segment.0[0].0.max(from), segment.0[1].0.min(to));
        (right - left).max(0.0) * (segment.at(left) + segment.at(right)) / 2.0
    });
    let (raw, chance): (f64, _) = (areas.sum(), (to * to - from * from) / 2.0);
    Ok((raw, (1.0 + (raw - chance) / (to - from - chance)) / 2.0))
}

/// Returns the area under the curve from 0 to each FPR, in one pass. The FPRs must ascend.
#[inline(never)]
pub fn areas_up_to(tally: &Tally, fprs: impl Iterator<Item = f64>) -> Vec<f64> {
    let ((positives, negatives), last) = (tally.totals(), tally.last());
    let (mut step, mut doubled, mut before) = (1, 0.0, (0.0, 0.0));
    let area = |fpr: f64| {
        let (limit, mut after) = (fpr * negatives, tally.tp_fp(step));
        while step < last && after.1 <= limit {
            doubled += (after.1 - before.1) * (after.0 + before.0);
            (before, after, step) = (after, tally.tp_fp(step + 1), step + 1);
        }
        let (width, run) = (limit - before.1, after.1 - before.1);
        let rise = if run > 0.0 { (after.0 - before.0) * width / run } else { 0.0 };
        (doubled + width * (2.0 * before.0 + rise)) / (2.0 * positives * negatives)
    };
    fprs.map(area).collect()
}

/// Returns enough points to draw a small curve, with an error of at most `tolerance` on each axis.
pub fn outline(tally: &Tally, tolerance: f64) -> Vec<(f64, f64)> {
    if tally.both_classes().is_err() {
        return Vec::new();
    }
    let is_small = |from: usize, to: usize| {
        let (start, end) = (point(tally, from), point(tally, to));
        start.0 == end.0 || start.1 == end.1 || (end.0 - start.0).max(end.1 - start.1) < tolerance
    };
    thinned(0, tally.last(), is_small).into_iter().map(|step| point(tally, step)).collect()
}

/// Selects steps by halving ranges until each is small, so the cost depends on pixels and not on rows.
pub fn thinned(first: usize, last: usize, is_small: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let (mut kept, mut ends) = (vec![first], vec![last]);
    while let (Some(&from), Some(&to)) = (kept.last(), ends.last()) {
        if to <= from + 1 || is_small(from, to) {
            kept.extend(ends.pop().filter(|&to| to > from));
        } else {
            ends.push(from + (to - from) / 2);
        }
    }
    kept
}
