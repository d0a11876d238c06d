//! This module stores a sweep's cumulative counts in about two bytes a step, since most steps add only a few rows.

use std::ops::Range;

const BLOCK: usize = 32;
/// No count is this high.
const WIDE: u32 = u32::MAX;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PackedCounts {
    /// Each block has its first counts. If it adds too many rows, it has [`WIDE`] and its place in `wide`.
    bases: Vec<[u32; 2]>,
    /// Each step has what it adds to its block's base.
    offsets: Vec<[u8; 2]>,
    wide: Vec<[u32; 2]>,
    /// These steps do not fill a block yet.
    open: Vec<[u32; 2]>,
}

impl PackedCounts {
    pub fn with_capacity(steps: usize) -> Self {
        Self {
            bases: Vec::with_capacity(steps / BLOCK),
            offsets: Vec::with_capacity(steps),
            ..Self::default()
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.bases.shrink_to_fit();
        self.offsets.shrink_to_fit();
    }

    pub fn len(&self) -> usize {
        self.offsets.len() + self.open.len()
    }

    #[inline(never)]
    pub fn extend(&mut self, counts: &[[u32; 2]]) {
        self.open.extend_from_slice(counts);
        let (blocks, rest) = self.open.as_chunks::<BLOCK>();
        for block in blocks {
            let (first, last) = (block[0], block[BLOCK - 1]);
            if (last[0] - first[0]) | (last[1] - first[1]) <= u8::MAX.into() {
                self.bases.push(first);
            } else {
                self.bases.push([WIDE, self.wide.len() as u32]);
                self.wide.extend_from_slice(block);
            }
            self.offsets.extend(block.iter().map(|[tp, fp]| [(tp - first[0]) as u8, (fp - first[1]) as u8]));
        }
        self.open.drain(..self.open.len() - rest.len());
    }

    #[inline]
    pub fn get(&self, index: usize) -> [u32; 2] {
        match self.bases.get(index / BLOCK) {
            Some(&[WIDE, place]) => self.wide[place as usize + index % BLOCK],
            Some(&base) => plus(base, self.offsets[index]),
            None => self.open[index % BLOCK],
        }
    }

    #[inline(never)]
    pub fn unpacked(&self, range: Range<usize>) -> Vec<[u32; 2]> {
        let [from, to] = [range.start / BLOCK, range.end.div_ceil(BLOCK)];
        let mut counts = vec![[0; 2]; (to - from) * BLOCK];
        for (block, counts) in (from..to).zip(counts.as_chunks_mut::<BLOCK>().0) {
            match self.bases.get(block) {
                Some(&[WIDE, place]) => counts.copy_from_slice(&self.wide[place as usize..][..BLOCK]),
                Some(&base) => widen(base, &self.offsets.as_chunks().0[block], counts),
                None => counts[..self.open.len()].copy_from_slice(&self.open),
            }
        }
        counts.truncate(range.end - from * BLOCK);
        counts.drain(..range.start % BLOCK);
        counts
    }
}

/// Four lanes at a time compile to vector instructions.
#[inline(always)]
fn widen(base: [u32; 2], offsets: &[[u8; 2]; BLOCK], counts: &mut [[u32; 2]; BLOCK]) {
    let bases = [base[0], base[1], base[0], base[1]];
    let fours = counts.as_flattened_mut().as_chunks_mut::<4>().0;
    for (four, offsets) in fours.iter_mut().zip(offsets.as_flattened().as_chunks::<4>().0) {
        *four = std::array::from_fn(|lane| bases[lane] + u32::from(offsets[lane]));
    }
}

#[inline(always)]
fn plus([tp, fp]: [u32; 2], offset: [u8; 2]) -> [u32; 2] {
    [tp + u32::from(offset[0]), fp + u32::from(offset[1])]
}
