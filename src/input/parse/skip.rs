//! This module passes over cells that are not read, which is much faster than parsing them.

use super::split::is_line_end;

const BLOCK: usize = 16;

/// Returns the place of the delimiter or line break that ends this number of cells, or `None` if they are not plain.
#[inline]
pub fn skip_cells(text: &[u8], start: usize, mut cells: usize, delimiter: u8) -> Option<usize> {
    let is_stop = |byte: u8| (byte == b'"') | (byte == b'\n') | (byte == b'\r');
    let mut at = start;
    loop {
        // These two folds have no branch, so they compile to vector instructions.
        while let Some(block) = text[at..].first_chunk::<BLOCK>() {
            let ends = usize::from(block.iter().fold(0, |ends, &byte| ends + u8::from(byte == delimiter)));
            if ends >= cells || block.iter().fold(false, |any, &byte| any | is_stop(byte)) {
                break;
            }
            (at, cells) = (at + BLOCK, cells - ends);
        }
        at += text[at..].iter().position(|&byte| byte == delimiter || is_stop(byte))?;
        if text[at] == b'"' {
            let opens_cell = at == start || text[at - 1] == delimiter;
            at = past_quoted(text, at)
                .filter(|&end| opens_cell && (text[end] == delimiter || is_line_end(text[end])))?;
        }
        if cells == 1 || text[at] != delimiter {
            return (cells == 1).then_some(at);
        }
        (at, cells) = (at + 1, cells - 1);
    }
}

/// Returns the place after the closing quote. A line break or a backslashed quote needs the full rules.
fn past_quoted(text: &[u8], mut at: usize) -> Option<usize> {
    while *text.get(at)? == b'"' {
        at += 1 + memchr::memchr3(b'"', b'\n', b'\r', &text[at + 1..])?;
        if text[at] != b'"' || text[at - 1] == b'\\' {
            return None;
        }
        at += 1;
    }
    Some(at)
}
