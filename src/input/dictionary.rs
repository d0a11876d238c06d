//! A dictionary numbers the distinct cells of a column that has at most 256 of them.

use super::unicode::text_of;

#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    pub texts: Vec<String>,
    pub raw: Vec<Box<[u8]>>,
    /// This open-addressing hash table holds code + 1. A `HashMap` would double the parsing time.
    slots: Vec<u16>,
    /// This table finds the code of a one-byte cell directly, because most labels are one byte long.
    pub of_byte: Vec<Option<u8>>,
}

impl Dictionary {
    const SLOTS: usize = 1024;

    /// Returns the cell's code, or `None` if the cell is new and the dictionary is full.
    #[inline]
    pub fn code(&mut self, cell: &[u8]) -> Option<u8> {
        if self.slots.is_empty() {
            (self.slots, self.of_byte) = (vec![0; Self::SLOTS], vec![None; 256]);
        }
        let hash = cell.iter().fold(0u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x9e37_79b1));
        let mut slot = (hash >> 22) as usize;
        while let Some(code) = self.slots[slot].checked_sub(1) {
            if self.raw[usize::from(code)].iter().eq(cell) {
                return Some(code as u8);
            }
            slot = (slot + 1) % Self::SLOTS;
        }
        let text = text_of(cell);
        if text.as_bytes() != cell {
            return self.code(text.as_bytes());
        }
        let code = u8::try_from(self.raw.len()).ok()?;
        self.slots[slot] = u16::from(code) + 1;
        if let &[byte] = cell {
            self.of_byte[usize::from(byte)] = Some(code);
        }
        self.raw.push(cell.into());
        self.texts.push(text.trim().into());
        Some(code)
    }
}
