//! Short numbers, read a word at a time. A loop over their digits would spend most of its time
//! guessing wrong about their lengths.

use super::{BATCH, Spans, is_blank};

const EACH: u64 = 0x0101_0101_0101_0101;

/// The high bit of each byte above 9, which has it already or gets it from the sum. Only the
/// lowest is certain, since the sum may carry.
#[inline(always)]
fn others(digits: u64) -> u64 {
    (digits.wrapping_add(0x76 * EACH) | digits) & (0x80 * EACH)
}

/// The number whose last digit is the top byte.
#[inline(always)]
fn value(digits: u64) -> u32 {
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00FF_00FF_00FF_00FF).wrapping_mul(100 << 16 | 1) >> 16;
    ((fours & 0x0000_FFFF_0000_FFFF).wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

/// The bytes of `text`, which has one to eight, as the top of a word.
#[inline(always)]
pub(crate) fn in_word(text: &[u8]) -> u64 {
    let unused = 64 - 8 * text.len();
    match (text.first_chunk(), text.last_chunk()) {
        (Some(&first), Some(&last)) => {
            u64::from(u32::from_le_bytes(first)) << unused
                | u64::from(u32::from_le_bytes(last)) << 32
        }
        _ => {
            let byte = |at: usize| u64::from(text[at]) << (unused + 8 * at);
            byte(0) | byte(text.len() / 2) | byte(text.len() - 1)
        }
    }
}

/// The digits of `text` as an integer, and how many follow the `mark`, if `text` has at most eight
/// bytes and is nothing else. A mark needs a digit after it.
#[inline(always)]
pub(crate) fn short_decimal(text: &[u8], mark: Option<u8>) -> Option<(u32, usize)> {
    if !(1..=8).contains(&text.len()) {
        return None;
    }
    let digits = in_word(text) ^ (0x30 * EACH) << (64 - 8 * text.len());
    let others = others(digits);
    if others == 0 {
        return Some((value(digits), 0));
    }
    let at = others.trailing_zeros() - 7;
    let is_mark = Some((digits >> at) as u8 ^ 0x30) == mark && others.is_power_of_two();
    let (before, after) = (digits & ((1 << at) - 1), digits & (!0xFF << at));
    (is_mark && at < 56).then(|| (value(before << 8 | after), 7 - at as usize / 8))
}

/// [`take_integers`](super::take_integers) on any processor.
pub(super) fn in_words(text: &[u8], spans: &mut Spans, integers: &mut [i32; BATCH]) -> Option<()> {
    for (span, integer) in spans.iter_mut().zip(integers) {
        let word = u64::from_le_bytes(*text.get(span.start as usize..)?.first_chunk()?);
        let minus = word as u8 == b'-';
        let digits = (word ^ (0x30 * EACH)) & !(0xFF * u64::from(minus));
        let length = others(digits).trailing_zeros() / 8;
        span.start += length;
        let goes_on = span.start < span.end && is_blank(word.unbounded_shr(8 * length) as u8);
        if length == u32::from(minus) || !goes_on && span.start != span.end {
            return None;
        }
        span.start += u32::from(goes_on);
        let magnitude = value(digits << (64 - 8 * length)) as i32;
        *integer = if minus { -magnitude } else { magnitude };
    }
    Some(())
}
