//! This module finds the ends of cells, with one search for all the cells in 64 bytes.

use bytemuck::cast;
use wide::i8x16;

const BLOCK: usize = 64;

/// A stop is the delimiter, or a byte that may need the full rules: a control character, a space, `!`, a quote, `#`,
/// or a byte that is not ASCII.
#[derive(Clone, Copy)]
pub struct Stops {
    delimiter: i8x16,
    first_plain: i8x16,
}

impl Stops {
    pub fn new(delimiter: u8) -> Self {
        // Chromium would build each constant anew for every search.
        std::hint::black_box(Self {
            delimiter: i8x16::splat(delimiter as i8),
            first_plain: i8x16::splat(b'$' as i8),
        })
    }

    /// Returns a bit for each of the bytes from `start` on, which is set at a stop and past the end of the text.
    #[inline(always)]
    pub fn marks(self, text: &[u8], start: usize) -> u64 {
        let rest = &text[start..];
        let block: [i8x16; 4] =
            rest.first_chunk::<BLOCK>().map_or_else(|| padded(rest), |&block| cast(block));
        let [a, b, c, d] =
            block.map(|bytes| (bytes.simd_eq(self.delimiter) | bytes.simd_lt(self.first_plain)).to_bitmask());
        u64::from(a | b << 16) | u64::from(c | d << 16) << 32
    }
}

#[cold]
fn padded(rest: &[u8]) -> [i8x16; 4] {
    let mut block = [0; BLOCK];
    block[..rest.len()].copy_from_slice(rest);
    cast(block)
}
