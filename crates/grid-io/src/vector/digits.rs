//! Short integers, read a word at a time. A loop over their digits would spend most of its time
//! guessing wrong about their lengths.

use super::{BATCH, Spans, is_blank};

const EACH: u64 = 0x0101_0101_0101_0101;

/// [`take_integers`](super::take_integers) on any processor.
pub(super) fn in_words(text: &[u8], spans: &mut Spans, integers: &mut [i32; BATCH]) -> Option<()> {
    for (span, integer) in spans.iter_mut().zip(integers) {
        let word = u64::from_le_bytes(*text.get(span.start as usize..)?.first_chunk()?);
        let minus = word as u8 == b'-';
        let digits = (word ^ (0x30 * EACH)) & !(0xFF * u64::from(minus));
        // A byte above 9 has its high bit set, or gets it from the sum.
        let others = (digits.wrapping_add(0x76 * EACH) | digits) & (0x80 * EACH);
        let length = others.trailing_zeros() / 8;
        span.start += length;
        let goes_on = span.start < span.end && is_blank(word.unbounded_shr(8 * length) as u8);
        if length == u32::from(minus) || !goes_on && span.start != span.end {
            return None;
        }
        span.start += u32::from(goes_on);
        let pairs = (digits << (64 - 8 * length)).wrapping_mul(10 << 8 | 1) >> 8;
        let fours = (pairs & 0x00FF_00FF_00FF_00FF).wrapping_mul(100 << 16 | 1) >> 16;
        let eights = ((fours & 0x0000_FFFF_0000_FFFF).wrapping_mul(10_000 << 32 | 1) >> 32) as i32;
        *integer = if minus { -eights } else { eights };
    }
    Some(())
}
