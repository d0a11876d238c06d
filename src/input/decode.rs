//! This module turns a stream of bytes into UTF-8 text. The chunk boundaries never change the result.

use std::collections::HashSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::warning::{Warning, WarningCode};

/// The encoding is chosen from this much text, counted from the first byte that is not ASCII.
const WINDOW_BYTES: usize = 1 << 20;
/// The detector is slow, and repeated labels would mislead it. It gets this much of the distinct cells.
const SAMPLE_BYTES: usize = 1 << 14;

#[derive(Default)]
pub struct Decoder {
    /// The detector uses the two letters before the window as context.
    before: Vec<u8>,
    held: Vec<u8>,
    decoder: Option<encoding_rs::Decoder>,
    pub warning: Option<Warning>,
}

impl Decoder {
    pub fn push(&mut self, mut bytes: &[u8], at_end: bool, text: &mut Vec<u8>) {
        if self.decoder.is_some() {
            self.decode(bytes, at_end, text);
            return;
        }
        if self.held.is_empty() {
            let length = if bytes.is_ascii() { bytes.len() } else { Encoding::ascii_valid_up_to(bytes) };
            text.extend_from_slice(&bytes[..length]);
            self.before.extend_from_slice(&bytes[length.saturating_sub(2)..length]);
            self.before.drain(..self.before.len().saturating_sub(2));
            bytes = &bytes[length..];
        }
        self.held.extend_from_slice(bytes);
        if self.held.len() > WINDOW_BYTES || at_end && !self.held.is_empty() {
            // This decoder obeys a byte order mark, whichever encoding was detected.
            self.decoder = Some(self.detect().new_decoder());
            let held = std::mem::take(&mut self.held);
            self.decode(&held, at_end, text);
        }
    }

    /// Returns whether all text so far has been given out, and ASCII after a line break would stay as it is.
    pub fn keeps_ascii(&self) -> bool {
        let encoding = self.decoder.as_ref().map(encoding_rs::Decoder::encoding);
        self.held.is_empty() && encoding.is_none_or(Encoding::is_ascii_compatible)
    }

    fn detect(&self) -> &'static Encoding {
        let window = &self.held[..self.held.len().min(WINDOW_BYTES)];
        let mut seen = HashSet::new();
        let cells = window.split_inclusive(|byte| b",;\t\n\r".contains(byte));
        let cells = cells.filter(|cell| !cell.is_ascii() && seen.insert(*cell));
        let sample: Vec<u8> = self.before.iter().chain(cells.flatten()).take(SAMPLE_BYTES).copied().collect();
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, sample.len() < SAMPLE_BYTES && window.len() == self.held.len());
        detector.guess(None, Utf8Detection::Allow)
    }

    fn decode(&mut self, bytes: &[u8], at_end: bool, text: &mut Vec<u8>) {
        let Some(decoder) = &mut self.decoder else { return };
        let (mut rest, mut buffer) = (bytes, [0; 1 << 16]);
        loop {
            let (result, read, written, is_malformed) = decoder.decode_to_utf8(rest, &mut buffer, at_end);
            text.extend_from_slice(&buffer[..written]);
            rest = &rest[read..];
            if is_malformed {
                let name = decoder.encoding().name();
                let message =
                    format!("Some bytes are not {name} text like the rest, and were read as \u{fffd}.");
                self.warning = Some(Warning::new(WarningCode::MixedEncodings, message));
            }
            if result == encoding_rs::CoderResult::InputEmpty {
                return;
            }
        }
    }
}
