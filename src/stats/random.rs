use rand::SeedableRng;

/// Gives the same numbers on every platform.
pub type Random = rand_pcg::Pcg64Mcg;

/// One of many independent streams under a seed, so that work can be split without changing its result.
pub fn stream(seed: u32, index: u32) -> Random {
    Random::seed_from_u64(u64::from(seed) << 32 | u64::from(index))
}
