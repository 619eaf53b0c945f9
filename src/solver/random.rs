//! Random numbers.

use rand::SeedableRng;

/// A generator whose output for a seed is the same on every machine.
pub(crate) type Seeded = rand_pcg::Pcg64Mcg;

pub(crate) fn seeded(seed: u64) -> Seeded {
    Seeded::seed_from_u64(seed)
}
