//! The positions of a separator. Fields are so short that a search for each would cost more than a
//! bit mask for 64 bytes at a time.

use super::{BATCH, Found, in_word};

const LOW_BITS: u64 = 0x7F7F_7F7F_7F7F_7F7F;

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
            let marks = mask(rest, |word| equal(word, mark));
            return (count + list(marks, at, &mut found[count..]), text.len());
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

/// A bit for each of up to 64 bytes, which `test` gives as the high bit of each byte in a word.
#[inline(always)]
fn mask(text: &[u8], test: impl Fn(u64) -> u64) -> u64 {
    // The product gathers the high bit of each byte in its top byte.
    let gathered = |word| (test(word) & !LOW_BITS).wrapping_mul(0x0002_0408_1020_4081) >> 56;
    let (words, tail) = text.as_chunks();
    let last = if tail.is_empty() { 0 } else { gathered(in_word(tail)) >> (8 - tail.len()) };
    words.iter().rfold(last, |bits, &word| bits << 8 | gathered(u64::from_le_bytes(word)))
}

#[inline(always)]
fn equal(word: u64, byte: u8) -> u64 {
    let differences = word ^ u64::from_le_bytes([byte; 8]);
    !(((differences & LOW_BITS) + LOW_BITS) | differences)
}

pub(super) fn marks_and_oddities(block: &[u8; 64], mark: u8) -> (u64, u64) {
    let marks = mask(block, |word| equal(word, mark));
    let control = |word: u64| equal(word & 0xE0E0_E0E0_E0E0_E0E0, 0);
    (marks, mask(block, |word| word | control(word) | equal(word, b'"')) & !marks)
}

pub(super) fn in_words(text: &[u8], from: usize, mark: u8, found: &mut Found) -> (usize, usize) {
    by_blocks((text, from), mark, found, |block| mask(block, |word| equal(word, mark)))
}
