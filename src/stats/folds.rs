//! This module deals units into folds at random, by repeatedly halving the range of folds.

use rand::{Rng, SeedableRng};

use super::random::{Random, without_replacement};

/// Returns the copies that are not in a part.
#[inline(never)]
pub fn less(mut all: Vec<f64>, part: &[f64]) -> Vec<f64> {
    all.iter_mut().zip(part).for_each(|(all, part)| *all -= part);
    all
}

/// These are some units, and the number of copies of each.
#[derive(Clone)]
pub struct Members {
    pub units: Vec<u32>,
    pub copies: Vec<f64>,
}

impl Members {
    /// Adds a stratum's members to each of the folds. `assigned` copies have gone before, and it has `size` more.
    pub fn deal(self, all: &mut [Vec<Self>], seed: u64, [assigned, size]: [f64; 2]) {
        let folds = all.len() as u32;
        // Each stratum continues where the last one stopped, so fold sizes differ by at most one.
        let in_folds_below = |fold: u32| {
            let (fold, folds) = (f64::from(fold), f64::from(folds));
            let of = |total: f64| (total / folds).floor() * fold + (total % folds).min(fold);
            of(assigned + size) - of(assigned)
        };
        let mut pending = vec![(0, folds, seed, self)];
        while let Some((low, high, seed, members)) = pending.pop() {
            if high - low == 1 {
                all[low as usize].push(members);
                continue;
            }
            let (middle, mut random) = (low.midpoint(high), Random::seed_from_u64(seed));
            let [left, right] = members.divided(&mut random, in_folds_below(middle) - in_folds_below(low));
            let seed = random.next_u64();
            pending.extend([(low, middle, seed ^ 1, left), (middle, high, seed, right)]);
        }
    }

    /// Returns a sample of so many copies, and the rest.
    fn divided(self, random: &mut Random, wanted: f64) -> [Self; 2] {
        let mut drawn = self.clone();
        without_replacement(random, &mut drawn.copies, wanted);
        let rest = Self { copies: less(self.copies, &drawn.copies), ..self };
        [drawn, rest].map(Self::without_absent)
    }

    /// Every unit is written, and only those with copies are kept, since a branch would be mispredicted.
    #[inline(never)]
    fn without_absent(mut self) -> Self {
        let mut kept = 0;
        for at in 0..self.units.len() {
            (self.units[kept], self.copies[kept]) = (self.units[at], self.copies[at]);
            kept += usize::from(self.copies[kept] > 0.0);
        }
        Self { units: self.units[..kept].into(), copies: self.copies[..kept].into() }
    }
}
