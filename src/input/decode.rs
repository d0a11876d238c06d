//! This module decodes bytes to text. It converts UTF-16 as it arrives. UTF-8 and Windows-1252 have the same
//! delimiters, so it chooses between them cell by cell and never has to undo an early guess.

use std::borrow::Cow;

use crate::input::error::InputError;

const SNIFFED_BYTES: usize = 512;

#[derive(Default)]
pub struct Decoder {
    encoding: Option<Encoding>,
    held: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl Decoder {
    pub fn push(&mut self, bytes: &[u8], at_end: bool, text: &mut Vec<u8>) -> Result<(), InputError> {
        if let Some(Encoding::Bytes) = self.encoding {
            text.extend_from_slice(bytes);
            return Ok(());
        }
        self.held.extend_from_slice(bytes);
        if self.encoding.is_none() && (at_end || self.held.len() >= SNIFFED_BYTES) {
            let (encoding, mark) = sniff(&self.held[..self.held.len().min(SNIFFED_BYTES)])?;
            self.held.drain(..mark);
            self.encoding = Some(encoding);
        }
        match self.encoding {
            None => {}
            Some(Encoding::Bytes) => text.append(&mut self.held),
            Some(Encoding::Utf16(unit_of)) => {
                let mut units: Vec<u16> = self.held.as_chunks().0.iter().copied().map(unit_of).collect();
                units.pop_if(|last| !at_end && (0xd800..0xdc00).contains(last));
                text.extend_from_slice(String::from_utf16_lossy(&units).as_bytes());
                self.held.drain(..2 * units.len());
            }
        }
        Ok(())
    }
}

/// Detects the encoding. Also returns the length of the byte order mark.
fn sniff(start: &[u8]) -> Result<(Encoding, usize), InputError> {
    let zeros = |parity: usize| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let is_high_half = |parity: usize| zeros(1 - parity) == 0 && zeros(parity) * 4 > start.len();
    let is_control = |byte: &&u8| **byte < 32 && !b"\t\n\r\x0b\x0c\x1a\x1b".contains(byte);
    match start {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err(not_text("UTF-32 text")),
        [0xef, 0xbb, 0xbf, ..] => Ok((Encoding::Bytes, 3)),
        [0xff, 0xfe, ..] => Ok((Encoding::Utf16(u16::from_le_bytes), 2)),
        [0xfe, 0xff, ..] => Ok((Encoding::Utf16(u16::from_be_bytes), 2)),
        _ if is_high_half(1) => Ok((Encoding::Utf16(u16::from_le_bytes), 0)),
        _ if is_high_half(0) => Ok((Encoding::Utf16(u16::from_be_bytes), 0)),
        _ => match BINARY.iter().find(|(magic, _)| start.starts_with(magic)) {
            Some((_, kind)) => Err(not_text(kind)),
            None if start.contains(&0) || start.iter().filter(is_control).count() > 4 => {
                Err(not_text("binary data"))
            }
            None => Ok((Encoding::Bytes, 0)),
        },
    }
}

const BINARY: [(&[u8], &str); 9] = [
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"%PDF", "a PDF document"),
    (b"\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password"),
    (b"\x93NUMPY", "a NumPy array file"),
    (b"$FL2", "an SPSS .sav file"),
    (b"ARROW1", "an Arrow file"),
    (b"SQLite format", "an SQLite database"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd"),
];

fn not_text(kind: &str) -> InputError {
    InputError::new(format!("This file is {kind}, a format that cannot be read here."))
        .advice("Save the labels and scores as CSV text, and open that.")
}

pub fn cell_text(bytes: &[u8]) -> Cow<'_, str> {
    const FROM_0X80: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    let windows =
        |&byte: &u8| FROM_0X80.chars().nth(usize::from(byte).wrapping_sub(0x80)).unwrap_or(byte.into());
    match str::from_utf8(bytes) {
        // Concatenated files can have a byte order mark in the middle.
        Ok(text) => text.trim_start_matches('\u{feff}').into(),
        Err(_) => bytes.iter().map(windows).collect::<String>().into(),
    }
}
