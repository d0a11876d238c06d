//! This module refuses files that are not text, and names their format where it can.

use crate::input::error::{InputError, Result};

pub const MAGIC_BYTES: usize = 16;

const PICKLE: &str = "a pickled Python object";
const FORMATS: [(&[u8], &str); 16] = [
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"%PDF", "a PDF document"),
    (b"\x89HDF", "an HDF5 file"),
    (b"ARROW1", "an Arrow file"),
    (b"SQLite format", "an SQLite database"),
    (b"\xff\xfe\0\0", "UTF-32 text"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd"),
    (b"\x80\x02", PICKLE),
    (b"\x80\x03", PICKLE),
    (b"\x80\x04", PICKLE),
    (b"\x80\x05", PICKLE),
    // The readers of these formats would have taken the file, had it not been packed.
    (b"PK\x03\x04", "a workbook or archive inside an archive"),
    (b"\xd0\xcf\x11\xe0", "a workbook inside an archive"),
    (b"\x1f\x8b", "a gzip file inside an archive"),
    (b"PAR1\x15", "a Parquet file inside an archive"),
];

pub fn check_magic(start: &[u8]) -> Result<()> {
    FORMATS.iter().find(|(magic, _)| start.starts_with(magic)).map_or(Ok(()), |(_, kind)| Err(refusal(kind)))
}

pub fn check_text(text: &[u8]) -> Result<()> {
    let start = &text[..text.len().min(512)];
    let is_control = |byte: &&u8| **byte < 32 && !b"\t\n\r\x0b\x0c\x1a\x1b".contains(byte);
    if start.contains(&0) || start.iter().filter(is_control).count() > 4 {
        return Err(refusal("binary data, or UTF-16 text without a byte order mark"));
    }
    Ok(())
}

fn refusal(kind: &str) -> InputError {
    InputError::new(format!("This file is {kind}, a format that cannot be read here."))
        .advice("Save the labels and scores as CSV text, and open that.")
}
