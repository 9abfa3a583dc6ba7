//! The positions of a separator. Fields are so short that a search for each would cost more than a
//! bit mask for 64 bytes at a time.

use super::{BATCH, Found};

/// [`find`](super::find), where `marks` gives a bit for each byte of a block that is `mark`.
#[inline(always)]
pub(super) fn by_blocks(
    (text, mut at): (&[u8], usize),
    mark: u8,
    found: &mut Found,
    marks: impl Fn(&[u8; 64]) -> u64,
) -> (usize, usize) {
    let mut count = 0;
    while count < BATCH {
        let rest = text.get(at..).unwrap_or_default();
        let Some(block) = rest.first_chunk() else {
            return (count + list(in_short(rest, mark), at, &mut found[count..]), text.len());
        };
        (count, at) = (count + list(marks(block), at, &mut found[count..]), at + 64);
    }
    (count, at)
}

/// Lists the positions of `bits`, counted from `at`, and returns their number.
#[inline(always)]
fn list(mut bits: u64, at: usize, found: &mut [u32]) -> usize {
    let count = bits.count_ones() as usize;
    // Four at a time, needed or not, because the processor cannot guess how many there are.
    for slots in found.as_chunks_mut::<4>().0 {
        for slot in slots {
            *slot = at as u32 + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
    count
}

/// A bit for each of up to 64 bytes that is `mark`.
#[inline(always)]
pub(crate) fn in_short(text: &[u8], mark: u8) -> u64 {
    const LOW_BITS: u64 = 0x7F7F_7F7F_7F7F_7F7F;
    let in_word = |word: &[u8; 8]| {
        let differences = u64::from_le_bytes(*word) ^ u64::from_le_bytes([mark; 8]);
        let equal = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
        // The product gathers the high bit of each byte in its top byte.
        equal.wrapping_mul(0x0002_0408_1020_4081) >> 56
    };
    let Some(last) = text.last_chunk() else {
        return text.iter().rfold(0, |bits, &byte| bits << 1 | u64::from(byte == mark));
    };
    let words = text[..text.len() - 1].as_chunks().0.iter();
    words.rfold(0, |bits, word| bits << 8 | in_word(word)) | in_word(last) << (text.len() - 8)
}

pub(super) fn in_words(text: &[u8], from: usize, mark: u8, found: &mut Found) -> (usize, usize) {
    by_blocks((text, from), mark, found, |block| in_short(block, mark))
}
