//! In a sweep the time moves the threshold. This clock converts between the two.

use crate::stats::sweep::Sweep;

/// With more distinct scores than this, one beat passes several of them.
const MOST_BEATS: usize = 30;
/// The threshold moves during this first part of a beat, and the dots fly during the rest.
const GLIDE: f64 = 0.3;

pub struct Clock {
    /// Each beat ends at one of these steps. The first is step 0.
    stops: Vec<usize>,
}

impl Clock {
    pub fn new(sweep: &Sweep) -> Self {
        let last = sweep.last();
        if last <= MOST_BEATS || sweep.both_classes().is_err() {
            return Self { stops: (0..=last.min(MOST_BEATS)).collect() };
        }
        // Each beat draws an equal length of the curve, however rare a class is.
        let stop = |beat: usize| {
            sweep.first_step(|step| sweep.balanced_share(step) >= beat as f64 / MOST_BEATS as f64)
        };
        let mut stops = Vec::from_iter((0..MOST_BEATS).map(stop).chain([last]));
        stops.dedup();
        Self { stops }
    }

    pub fn beats(&self) -> usize {
        self.stops.len() - 1
    }

    /// Tells whether each distinct score has a beat of its own.
    pub fn is_stepwise(&self) -> bool {
        self.stops[self.beats()] == self.beats()
    }

    pub fn step_at(&self, beat: f64) -> usize {
        if self.is_stepwise() {
            return ((beat + 1.0 - GLIDE) as usize).min(self.beats());
        }
        let done = (beat as usize).min(self.beats() - 1);
        let (from, to) = (self.stops[done], self.stops[done + 1]);
        // The small term keeps a rounding error of the time from losing a step.
        from + ((beat - done as f64) * (to - from) as f64 + 1e-5) as usize
    }

    pub fn beat_of(&self, step: usize) -> f64 {
        let after = self.stops.partition_point(|&stop| stop < step).min(self.beats());
        let (from, to) = (self.stops[after.saturating_sub(1)], self.stops[after]);
        after as f64 - (to as f64 - step as f64) / (to - from).max(1) as f64
    }

    /// Returns how far the threshold has come from its step towards the next one.
    pub fn glide(&self, beat: f64) -> f64 {
        let share = beat.fract() / GLIDE;
        if self.is_stepwise() && self.step_at(beat) == beat as usize { share } else { 0.0 }
    }

    /// Returns how far the dots of a step have flown, from 0 to 1.
    pub fn flight(&self, beat: f64, step: usize) -> f64 {
        let (passed, end) = (self.beat_of(step), self.beats() as f64);
        let (from, to) = if self.is_stepwise() {
            (passed - 1.0 + GLIDE, passed)
        } else {
            (passed, (passed + 2.0).min(end))
        };
        if beat >= to - 1e-9 { 1.0 } else { ((beat - from) / (to - from)).clamp(0.0, 1.0) }
    }

    /// Returns how much of the curve's segment at the threshold's step is drawn.
    pub fn drawn(&self, beat: f64) -> f64 {
        if self.is_stepwise() { self.flight(beat, self.step_at(beat)) } else { 1.0 }
    }
}
