//! This module stores many texts with little waste. One growing string would need up to twice their size.

use std::ops::Range;

use super::heap::make_room;

const BLOCK: usize = 256;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Texts {
    /// Each full block joins [`BLOCK`] texts, and `open` joins the rest.
    blocks: Vec<Box<str>>,
    open: String,
    /// Each text ends at this place in its block.
    ends: Vec<u32>,
    full_bytes: usize,
}

impl Texts {
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.open.push_str(text);
        self.ends.push(self.open.len() as u32);
        if self.ends.len().is_multiple_of(BLOCK) {
            self.blocks.push(self.open.as_str().into());
            self.full_bytes += self.open.len();
            self.open.clear();
            if self.blocks.len().is_multiple_of(16) {
                make_room((self.full_bytes / 4).min(1 << 25));
            }
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        let start = if index.is_multiple_of(BLOCK) { 0 } else { self.ends[index - 1] };
        let block = self.blocks.get(index / BLOCK).map_or(self.open.as_str(), |block| block);
        &block[start as usize..self.ends[index] as usize]
    }

    /// Calls `visit` with the bytes of each text in a range. This is much faster than calling [`Self::get`].
    #[inline(always)]
    pub fn visit(&self, range: Range<usize>, mut visit: impl FnMut(&[u8])) {
        let mut start = range.start.checked_sub(1).map_or(0, |before| self.ends[before] as usize);
        for (index, &end) in range.clone().zip(&self.ends[range]) {
            let block = self.blocks.get(index / BLOCK).map_or(self.open.as_bytes(), |block| block.as_bytes());
            visit(&block[if index.is_multiple_of(BLOCK) { 0 } else { start }..end as usize]);
            start = end as usize;
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn reserve(&mut self, more: usize) {
        self.ends.reserve_exact(more);
    }

    pub fn bytes(&self) -> usize {
        self.full_bytes + self.open.len() + 4 * self.len()
    }
}
