//! A budget limits the memory of what is read, so that a small file cannot expand without end.

use std::io::Read;

use crate::fault::{Fault, Result};

/// A string takes about this much memory besides its letters.
pub const STRING_BYTES: usize = 40;

pub struct Budget {
    bytes: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { bytes: 1_000_000_000 }
    }
}

impl Budget {
    /// Pays for `count` things of one size. Call it with a stated size, before anything is read or allocated.
    pub fn spend(&mut self, count: u64, size: usize) -> Result<usize> {
        let left = count.checked_mul(size.max(1) as u64).and_then(|bytes| self.bytes.checked_sub(bytes));
        self.bytes = left.ok_or_else(|| {
            let advice = "Save only the labels and the scores. If the file should be small, it is damaged.";
            Fault::refused("This file expands to more than 1 GB, which is the limit.", advice)
        })?;
        Ok(count as usize)
    }

    /// Reads `count` things of one size. The memory grows only as they arrive.
    pub fn take(&mut self, stream: &mut dyn Read, count: u64, size: usize) -> Result<Vec<u8>> {
        let length = self.spend(count, size)? * size;
        let mut bytes = Vec::with_capacity(length.min(1 << 24));
        if stream.take(length as u64).read_to_end(&mut bytes)? < length {
            return Err(Fault::ends_early());
        }
        Ok(bytes)
    }

    pub fn take_all(&mut self, stream: &mut dyn Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        stream.take(self.bytes + 1).read_to_end(&mut bytes)?;
        self.spend(bytes.len() as u64, 1).map(|_| bytes)
    }
}

/// A decompressor verifies its checksum only when it is asked for more than there is.
pub fn expect_end(stream: &mut dyn Read) -> Result<()> {
    let mut rest = Vec::new();
    stream.take(3).read_to_end(&mut rest)?;
    match rest[..] {
        // An editor may have added a line's end.
        [] | [b'\n'] | [b'\r', b'\n'] => Ok(()),
        _ => Err(Fault::refused(
            "This file has more data after its end. It is damaged, or several arrays were saved one after another.",
            "Save each array in a file of its own, or all of them in one .npz or .RData file.",
        )),
    }
}
