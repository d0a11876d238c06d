//! This module splits JSON into tokens, because serde_json cannot read chunks and rejects Python's NaN.

use crate::input::prelude::*;
use crate::input::unicode::text_of;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Open {
        is_object: bool,
    },
    Close,
    /// The text of a key or a scalar is in [`Tokens::text`].
    Key,
    Scalar,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Expected {
    #[default]
    Value,
    FirstValue,
    Key,
    FirstKey,
    Colon,
    Comma,
}

#[derive(Default)]
pub struct Tokens {
    /// Each open bracket has an entry, which is true for an object and false for an array.
    pub open: Vec<bool>,
    pub text: Vec<u8>,
    expected: Expected,
    lines: u32,
    column: usize,
}

impl Tokens {
    /// Takes the next token from `rest`. Returns `None` at the end, or if more text is needed.
    pub fn next(&mut self, rest: &mut &[u8], at_end: bool) -> Result<Option<Token>> {
        use Expected::*;
        while let Some(&byte) = rest.first() {
            let in_object = self.open.last().copied();
            let (token, length) = match (byte, self.expected) {
                (b' ' | b'\t' | b'\r' | b'\n', _) => (None, 1),
                // A Markdown fence or a comment line may stand around the JSON.
                (b'`' | b'/', Value) if self.open.is_empty() => {
                    let window = &rest[..rest.len().min(limits::LINE_BYTES)];
                    match memchr::memchr2(b'\n', b'\r', window) {
                        None if !at_end && window.len() == rest.len() => break,
                        end if rest.starts_with(b"```") || rest.starts_with(b"//") => {
                            (None, end.unwrap_or(window.len()))
                        }
                        _ => return Err(self.unexpected(&rest[..1])),
                    }
                }
                (b':', Colon) => self.expect(Value),
                (b',', Comma) => self.expect(if in_object == Some(true) { Key } else { Value }),
                (b'{' | b'[', Value | FirstValue) if self.open.len() == limits::JSON_DEPTH => {
                    return Err(self.placed(limits::nested_too_deep()));
                }
                (b'{' | b'[', Value | FirstValue) => {
                    self.open.push(byte == b'{');
                    self.expected = if byte == b'{' { FirstKey } else { FirstValue };
                    (Some(Token::Open { is_object: byte == b'{' }), 1)
                }
                (b'}' | b']', Comma | FirstKey | FirstValue) if in_object == Some(byte == b'}') => {
                    self.open.pop();
                    (Some(self.ended(Token::Close)), 1)
                }
                (b'"', Key | FirstKey) | (_, Value | FirstValue) => {
                    let window = &rest[..rest.len().min(limits::LINE_BYTES)];
                    let length = if byte == b'"' {
                        self.string(window)?
                    } else {
                        self.word(window, at_end && window.len() == rest.len())?
                    };
                    match length {
                        Some(length) if matches!(self.expected, Key | FirstKey) => {
                            self.expected = Colon;
                            (Some(Token::Key), length)
                        }
                        Some(length) => (Some(self.ended(Token::Scalar)), length),
                        None if rest.len() > window.len() => {
                            return Err(self.placed(limits::value_too_long()));
                        }
                        None => break,
                    }
                }
                _ => return Err(self.unexpected(&rest[..1])),
            };
            self.lines = self.lines.saturating_add(u32::from(byte == b'\n'));
            self.column = if byte == b'\n' { 0 } else { self.column + length };
            *rest = &rest[length..];
            if token.is_some() {
                return Ok(token);
            }
        }
        if at_end && !(rest.is_empty() && self.open.is_empty()) {
            let advice = "The file may be incomplete. Export it again.";
            return Err(self.placed(InputError::new("The JSON ends too soon.").advice(advice)));
        }
        Ok(None)
    }

    fn expect(&mut self, expected: Expected) -> (Option<Token>, usize) {
        self.expected = expected;
        (None, 1)
    }

    /// Ends a value. At the top level, the next value may follow without a comma, as in JSON Lines.
    fn ended(&mut self, token: Token) -> Token {
        self.expected = if self.open.is_empty() { Expected::Value } else { Expected::Comma };
        token
    }

    pub fn placed(&self, error: InputError) -> InputError {
        error.within(&format!("column {}", self.column + 1)).at_line(self.lines.saturating_add(1))
    }

    fn unexpected(&self, found: &[u8]) -> InputError {
        let message = format!("{} is not valid JSON here.", quoted(&text_of(found)));
        self.placed(InputError::new(message).advice("Correct the file, or export it again."))
    }

    fn word(&mut self, text: &[u8], at_end: bool) -> Result<Option<usize>> {
        let length =
            text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
        if length == text.len() && !at_end {
            return Ok(None);
        }
        let word = &text[..length];
        let is_literal = [&b"true"[..], b"false", b"null"].contains(&word);
        if !is_literal && fast_float2::parse::<f64, _>(word).is_err() {
            return Err(self.unexpected(&text[..length.max(1)]));
        }
        self.text.clear();
        self.text.extend_from_slice(if word == b"null" { b"" } else { word });
        Ok(Some(length))
    }

    fn string(&mut self, text: &[u8]) -> Result<Option<usize>> {
        self.text.clear();
        let mut at = 1;
        // Consecutive escapes are decoded together, because one character may be a surrogate pair.
        let mut units: Vec<u16> = Vec::new();
        while let Some(stop) = memchr::memchr3(b'"', b'\\', b'\n', &text[at..]).map(|offset| at + offset) {
            if stop > at || text[stop] == b'"' {
                self.text.extend_from_slice(String::from_utf16_lossy(&std::mem::take(&mut units)).as_bytes());
                self.text.extend_from_slice(&text[at..stop]);
            }
            let (unit, length) = match text[stop..] {
                [b'"', ..] => return Ok(Some(stop + 1)),
                [b'\\', b'u', a, b, c, d, ..] => (hexadecimal(&[a, b, c, d]), 6),
                [b'\\'] | [b'\\', b'u', ..] => break,
                [b'\\', letter, ..] => (unescaped(letter), 2),
                _ => (None, 1),
            };
            units.push(unit.ok_or_else(|| self.unexpected(&text[..stop + length]))?);
            at = stop + length;
        }
        Ok(None)
    }
}

fn hexadecimal(digits: &[u8]) -> Option<u16> {
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

fn unescaped(letter: u8) -> Option<u16> {
    Some(b"\"\\/\x08\x0c\n\r\t"[b"\"\\/bfnrt".iter().position(|&own| own == letter)?].into())
}
