//! This module gives equal texts one spelling. An accent may be part of its letter, or a character of its own.

use std::borrow::Cow;

/// Returns the text in Normalization Form C, which is the form of every name and cell in a table.
pub fn nfc(text: &str) -> Cow<'_, str> {
    use unicode_normalization::{UnicodeNormalization, is_nfc};
    // These bytes make up the Latin and Cyrillic letters.
    let is_european = text.bytes().fold(true, |all, byte| all & (byte < 0xcc || byte | 1 == 0xd1));
    if is_european || text.chars().all(is_stable) || is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}

/// Latin, Cyrillic, kana, Han and Hangul letters never change, and testing ranges is faster than the library.
pub fn is_stable(letter: char) -> bool {
    matches!(u32::from(letter), ..0x300 | 0x400..0x483 | 0x3041..0x3097 | 0x30a0..0x3100 | 0x4e00..0xa000 | 0xac00..0xd7a4)
}

/// Returns the text of a decoded cell. Concatenated files can have a byte order mark in the middle.
/// A no-break space becomes a plain one, because a reader cannot tell two such cells apart.
pub fn text_of(cell: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(cell).unwrap_or("\u{fffd}");
    if text.is_ascii() {
        return text.into();
    }
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\u{a0}') { nfc(text).replace('\u{a0}', " ").into() } else { nfc(text) }
}
