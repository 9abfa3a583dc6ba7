//! Text and numbers taken many at a time: with AVX2 where the processor has it, and otherwise in words.
//! The results do not depend on which.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod complex;
mod digits;
mod find;
#[cfg(target_arch = "x86_64")]
mod rounding;
#[cfg(test)]
mod tests;

pub(crate) use complex::magnitude;
pub(crate) use digits::{in_word, short_decimal};

use std::ops::Range;

/// So many numbers are converted together.
pub(crate) const BATCH: usize = 64;

/// Room for a batch of positions, and for the surplus of the block in which the last one lies.
pub(crate) type Found = [u32; 2 * BATCH];

/// Where a number or a field lies. The limit on a row's length keeps its bounds in 32 bits.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

pub(crate) type Spans = [Span; BATCH];

impl Span {
    #[inline(always)]
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Lists the positions of `mark` in `text` from `from` on, until there are at least [`BATCH`].
/// Returns their number, and where the search would go on.
#[inline]
pub(crate) fn find(text: &[u8], from: usize, mark: u8, found: &mut Found) -> (usize, usize) {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_detected() {
        // SAFETY: the processor has the features that the kernel enables.
        return unsafe { avx2::find(text, from, mark, found) };
    }
    find::in_words(text, from, mark, found)
}

/// Bit masks of the bytes in `block` that are `mark`, and of the others that are a quote, a control
/// character or not ASCII.
#[inline]
pub(crate) fn marks_and_oddities(block: &[u8; 64], mark: u8) -> (u64, u64) {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_detected() {
        // SAFETY: the processor has the features that the kernel enables.
        return unsafe { avx2::marks_and_oddities(block, mark) };
    }
    find::marks_and_oddities(block, mark)
}

/// The float in each of up to [`BATCH`] spans of `text`, with `mark` for its decimal mark, or NaN
/// for a span that is left to a general parser. The kernel reads a little on both sides of a span,
/// so it leaves those near the ends of `text`. Returns whether it left none.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn floats(text: &[u8], spans: &[Span], mark: u8, floats: &mut [f64; BATCH]) -> bool {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_detected() {
        // SAFETY: the processor has the features that the kernel enables.
        return unsafe { avx2::floats(text, spans, mark, floats) };
    }
    floats.fill(f64::NAN);
    false
}

/// Takes an integer off the front of each span, with the blank that follows it. Each must have at
/// most seven characters, or else be the whole span with eight; otherwise the spans stay as they are.
#[inline]
pub(crate) fn take_integers(text: &[u8], spans: &mut Spans) -> Option<[i32; BATCH]> {
    let (mut rests, mut integers) = (*spans, [0; BATCH]);
    let mut take = || {
        #[cfg(target_arch = "x86_64")]
        if avx2::is_detected() {
            // SAFETY: the processor has the features that the kernel enables.
            return unsafe { avx2::take_integers(text, &mut rests, &mut integers) };
        }
        digits::in_words(text, &mut rests, &mut integers)
    };
    take()?;
    *spans = rests;
    Some(integers)
}

/// Replaces each of `real` by its [`magnitude`] with the `imaginary` part.
pub(crate) fn magnitudes(real: &mut [f64], imaginary: &[f64]) {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_detected() {
        // SAFETY: the processor has the features that the kernel enables.
        return unsafe { avx2::magnitudes(real, imaginary) };
    }
    complex::magnitudes(real, imaginary);
}

pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}
