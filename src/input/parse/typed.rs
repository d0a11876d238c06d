//! A format that stores types gives its cells in batches: an array of numbers, and one string of texts.

use crate::input::column::Column;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Number(f64),
    Text(&'a str),
}

/// Each NaN stands for the next text. A text ends with a null character, and past the last one all are empty.
pub fn values<'a>(numbers: &'a [f64], texts: &'a str) -> impl Iterator<Item = Value<'a>> {
    let mut texts = texts.split('\0');
    numbers.iter().map(move |&number| match number.is_nan() {
        true => Value::Text(texts.next().unwrap_or_default()),
        false => Value::Number(number),
    })
}

impl Value<'_> {
    #[inline]
    pub fn push_to(self, column: &mut Column) {
        match self {
            Self::Number(number) => column.push_value(number),
            Self::Text(text) => column.push(text.trim_ascii().as_bytes()),
        }
    }
}

/// Returns the first texts of a page of Parquet, in which each follows its length. It fails if there are too few.
pub fn texts_of(mut page: &[u8], count: usize) -> Option<Vec<&[u8]>> {
    let mut next = || {
        let (length, rest) = page.split_first_chunk()?;
        let text;
        (text, page) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(text)
    };
    (0..count).map(|_| next()).collect()
}

/// A control character becomes a space, as in www/io/cells.ts.
#[inline]
pub fn push_bytes(text: &[u8], column: &mut Column) {
    if text.iter().all(|byte| (b' '..=b'~').contains(byte)) {
        column.push(text.trim_ascii());
    } else {
        Value::Text(&String::from_utf8_lossy(text).replace(char::is_control, " ")).push_to(column);
    }
}
