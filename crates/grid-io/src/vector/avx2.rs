//! The kernels for AVX2 and the instructions that came with it.

use super::find::by_blocks;
use super::rounding::{Groups, POWERS, Pair, Powers, nearest};
use super::{BATCH, Found, Span, Spans};
use std::arch::x86_64::*;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

/// Digits are loaded by where they end, so a load may begin before the number does.
const BEHIND: usize = 33;
/// Room for an exponent after the longest run of digits.
const AHEAD: usize = 40;
/// An integer with more digits may be one that no float equals.
const MOST_WHOLE_DIGITS: usize = 15;

type Window = [u8; BEHIND + AHEAD];

pub(super) fn is_detected() -> bool {
    static IS_DETECTED: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt")
    });
    *IS_DETECTED
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8], at: usize) -> __m256i {
    // SAFETY: the slice has the 32 bytes that are read, and this load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes[at..at + 32].as_ptr().cast()) }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(super) fn find(text: &[u8], from: usize, mark: u8, found: &mut Found) -> (usize, usize) {
    let marks = _mm256_set1_epi8(mark as i8);
    by_blocks((text, from), mark, found, |block| {
        let half = |at| _mm256_movemask_epi8(_mm256_cmpeq_epi8(load(block, at), marks)) as u32;
        u64::from(half(0)) | u64::from(half(32)) << 32
    })
}

#[target_feature(enable = "avx2")]
pub(super) fn marks_and_oddities(block: &[u8; 64], mark: u8) -> (u64, u64) {
    let half = |at: usize| {
        let (bytes, each) = (load(block, at), |byte: u8| _mm256_set1_epi8(byte as i8));
        let bits = |test| u64::from(_mm256_movemask_epi8(test) as u32) << at;
        // Bytes beyond ASCII are negative.
        let odd = _mm256_or_si256(
            _mm256_cmpgt_epi8(each(b' '), bytes),
            _mm256_cmpeq_epi8(bytes, each(b'"')),
        );
        (bits(_mm256_cmpeq_epi8(bytes, each(mark))), bits(odd))
    };
    let (low, high) = (half(0), half(32));
    (low.0 | high.0, (low.1 | high.1) & !(low.0 | high.0))
}

#[target_feature(enable = "avx2,fma")]
pub(super) fn magnitudes(real: &mut [f64], imaginary: &[f64]) {
    super::complex::magnitudes(real, imaginary);
}

/// Four spans at a time, each in a lane of 64 bits, where a comparison that holds gives -1.
#[target_feature(enable = "avx2")]
pub(super) fn take_integers(
    text: &[u8],
    spans: &mut Spans,
    integers: &mut [i32; BATCH],
) -> Option<()> {
    let (lanes, last) = (_mm256_set1_epi64x, text.len().checked_sub(8)?);
    let mut are_valid = lanes(-1);
    for (spans, integers) in
        spans.as_chunks_mut::<4>().0.iter_mut().zip(integers.as_chunks_mut::<4>().0)
    {
        let word = |lane: usize| {
            let start = Some(spans[lane].start as usize).filter(|&start| start <= last)?;
            text[start..].first_chunk().copied().map(i64::from_le_bytes)
        };
        let words = _mm256_setr_epi64x(word(0)?, word(1)?, word(2)?, word(3)?);
        let low_byte = |lane| _mm256_and_si256(lane, lanes(0xFF));
        let minus = _mm256_cmpeq_epi64(low_byte(words), lanes(b'-'.into()));
        let digits =
            _mm256_andnot_si256(low_byte(minus), _mm256_xor_si256(words, _mm256_set1_epi8(0x30)));
        let are_digits = _mm256_cmpeq_epi8(_mm256_min_epu8(digits, _mm256_set1_epi8(9)), digits);
        // The carry runs through the leading digits and clears just those.
        let leading = _mm256_andnot_si256(_mm256_add_epi64(are_digits, lanes(1)), are_digits);
        let length = _mm256_sad_epu8(_mm256_abs_epi8(leading), lanes(0));
        let bits = _mm256_slli_epi64::<3>(length);
        let next = low_byte(_mm256_srlv_epi64(words, bits));
        let is = |byte: u8| _mm256_cmpeq_epi64(next, lanes(byte.into()));
        // SAFETY: both types are 32 bytes, of which any pattern is valid.
        let bounds: __m256i = unsafe { std::mem::transmute(*spans) };
        let bounds = _mm256_add_epi64(bounds, length);
        let (start, end) =
            (_mm256_and_si256(bounds, lanes(u32::MAX.into())), _mm256_srli_epi64::<32>(bounds));
        let goes_on =
            _mm256_and_si256(_mm256_or_si256(is(b' '), is(b'\t')), _mm256_cmpgt_epi64(end, start));
        let stops = _mm256_or_si256(goes_on, _mm256_cmpeq_epi64(start, end));
        let has_digits = _mm256_cmpgt_epi64(_mm256_add_epi64(length, minus), lanes(0));
        are_valid = _mm256_and_si256(are_valid, _mm256_and_si256(stops, has_digits));
        // SAFETY: as above.
        *spans =
            unsafe { std::mem::transmute::<__m256i, [Span; 4]>(_mm256_sub_epi64(bounds, goes_on)) };
        let magnitudes = by_eights(_mm256_sllv_epi64(digits, _mm256_sub_epi64(lanes(64), bits)));
        let signs = _mm256_permutevar8x32_epi32(minus, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0));
        let signs = _mm256_castsi256_si128(signs);
        *integers = to_array(_mm_sub_epi32(_mm_xor_si128(magnitudes, signs), signs));
    }
    (_mm256_movemask_epi8(are_valid) == -1).then_some(())
}

#[target_feature(enable = "avx2,fma,bmi1")]
pub(super) fn floats(text: &[u8], spans: &[Span], mark: u8, floats: &mut [f64; BATCH]) -> bool {
    let table = &*POWERS;
    let (mut integers, mut powers) = ([[0; 4]; BATCH], [[0.0; 2]; BATCH]);
    for ((span, integer), power) in spans.iter().zip(&mut integers).zip(&mut powers) {
        let around = text.get((span.start as usize).wrapping_sub(BEHIND)..);
        let length = span.end.wrapping_sub(span.start) as usize;
        match around.and_then(<[u8]>::first_chunk).and_then(|it| split(it, length, mark, table)) {
            Some(found) => (*integer, *power) = found,
            None => power[0] = f64::NAN,
        }
    }
    // In a loop of its own, which waits for no text.
    for ((float, &integer), &power) in floats.iter_mut().zip(&integers).zip(&powers) {
        *float = nearest(integer, power);
    }
    floats[..spans.len()].iter().fold(true, |all, float| all & !float.is_nan())
}

/// The number in the first `length` bytes of `window`, as an integer and a signed power of ten.
#[inline]
#[target_feature(enable = "avx2,bmi1")]
fn split(window: &Window, length: usize, mark: u8, table: &Powers) -> Option<(Groups, Pair)> {
    let negative = window[BEHIND] == b'-';
    // The sum makes the digits the ten lowest signed bytes.
    let moved = _mm256_add_epi8(load(window, BEHIND), _mm256_set1_epi8((0x80 - b'0') as i8));
    let others = _mm256_movemask_epi8(_mm256_cmpgt_epi8(moved, _mm256_set1_epi8(i8::MIN + 9)));
    let others = others as u32 ^ u32::from(negative);
    let point = others.trailing_zeros() as usize;
    let whole = point.wrapping_sub(negative.into());
    if !(1..=MOST_WHOLE_DIGITS).contains(&whole) {
        return None;
    }
    // Where the mark is, or would be, the digits are joined.
    let (mut end, mut places, mut kept) = (point, 0, whole);
    if window[BEHIND + point] == mark && point != length {
        end = (others & others.wrapping_sub(1)).trailing_zeros() as usize;
        places = end.wrapping_sub(point + 1);
        kept = places;
        if !(1..32 - point - 1).contains(&places) {
            return None;
        }
    }
    let exponent = if end == length { 0 } else { exponent(window, end, length)? };
    let power = table.get(exponent - places as isize, negative)?;
    Some((groups(window, end, whole + places, kept), power))
}

/// The exponent of one or two digits that takes up `start..end` of `window`.
#[inline(always)]
fn exponent(window: &Window, start: usize, end: usize) -> Option<isize> {
    let [b'e' | b'E', sign, ..] = window[BEHIND + start..] else { return None };
    let first = start + 1 + usize::from((sign == b'-') | (sign == b'+'));
    let magnitude = isize::from(match (end.wrapping_sub(first), &window[BEHIND + first..]) {
        (2, &[tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..]) => 10 * (tens - b'0') + (ones - b'0'),
        (1, &[ones @ b'0'..=b'9', ..]) => ones - b'0',
        _ => return None,
    });
    Some(select_unpredictable(sign == b'-', -magnitude, magnitude))
}

/// The `digits` digits before `end`, skipping the byte before the last `kept` of them.
#[inline]
#[target_feature(enable = "avx2")]
fn groups(window: &Window, end: usize, digits: usize, kept: usize) -> Groups {
    static RAMP: [[u8; 32]; 2] = [[0; 32], [0xFF; 32]];
    let last = |count: usize| load(RAMP.as_flattened(), count % 32);
    let joined = _mm256_blendv_epi8(load(window, end), load(window, end + 1), last(kept));
    let ones = _mm256_and_si256(_mm256_and_si256(joined, _mm256_set1_epi8(0x0F)), last(digits));
    to_array(by_eights(ones))
}

/// The four numbers of which `ones` holds eight digits each.
#[inline]
#[target_feature(enable = "avx2")]
fn by_eights(ones: __m256i) -> __m128i {
    let pairs = _mm256_maddubs_epi16(ones, _mm256_set1_epi16(1 << 8 | 10));
    let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
    let fours =
        _mm_packs_epi32(_mm256_castsi256_si128(fours), _mm256_extracti128_si256::<1>(fours));
    _mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000))
}

#[inline(always)]
fn to_array(lanes: __m128i) -> [i32; 4] {
    // SAFETY: both types are 16 bytes, of which any pattern is valid.
    unsafe { std::mem::transmute(lanes) }
}
