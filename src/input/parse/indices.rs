//! This module unpacks Parquet's dictionary indices, which is slow in JavaScript. They come in runs, each of one
//! repeated value or of bit-packed values.

/// Returns the first so many indices, each of `width` bits. It fails if there are too few.
pub fn indices_of(mut bytes: &[u8], width: usize, count: usize) -> Option<Vec<u32>> {
    if width == 0 {
        return Some(vec![0; count]);
    }
    let mut indices = Vec::with_capacity(count);
    while indices.len() < count {
        // Parquet writes a header as postcard writes a number, with seven bits in each byte.
        let header: u32;
        (header, bytes) = postcard::take_from_bytes(bytes).ok().filter(|_| width <= 32)?;
        let (length, left) = (header as usize / 2, count - indices.len());
        if header.is_multiple_of(2) {
            let value = bytes.split_off(..width.div_ceil(8))?;
            indices.resize(indices.len() + length.min(left), word_of(value) as u32);
        } else {
            // A writer may leave out the padding of the last group of eight.
            let values = length.saturating_mul(8).min(left);
            let packed = bytes;
            bytes = bytes.get(values.checked_mul(width)?.div_ceil(8)..)?;
            unpack(packed, width, values, &mut indices);
        }
    }
    Some(indices)
}

#[inline(never)]
fn unpack(packed: &[u8], width: usize, values: usize, indices: &mut Vec<u32>) {
    let mask = (1u64 << width) - 1;
    let value = |bit: usize| ((word_of(&packed[bit / 8..]) >> (bit % 8)) & mask) as u32;
    indices.extend((0..values).map(|at| value(at * width)));
}

/// Reads up to eight bytes, the lowest first.
#[inline(always)]
fn word_of(bytes: &[u8]) -> u64 {
    let short = || bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    bytes.first_chunk().map_or_else(short, |&word| u64::from_le_bytes(word))
}
