//! Text taken many bytes at a time: with AVX2 where the processor has it, and otherwise in words.
//! The results do not depend on which.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod digits;
mod find;
#[cfg(target_arch = "x86_64")]
mod rounding;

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

pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

#[cfg(test)]
mod tests {
    use super::*;
    use grid_core::Random;

    #[test]
    fn every_mark_is_found_once() {
        let mut random = Random::new(1);
        for length in 0..400 {
            let rarity = 1 + random.below(20);
            let byte = |_| if random.below(rarity) == 0 { b',' } else { random.next_u64() as u8 };
            let text: Vec<u8> = (0..length).map(byte).collect();
            let expected: Vec<u32> = (0..length).filter(|&at| text[at as usize] == b',').collect();
            for search in [find, find::in_words] {
                let (mut all, mut from, mut found) = (Vec::new(), 0, [0; _]);
                while from < text.len() {
                    let count;
                    (count, from) = search(&text, from, b',', &mut found);
                    all.extend_from_slice(&found[..count]);
                }
                assert_eq!(all, expected);
            }
        }
    }

    #[test]
    fn oddities_are_found_as_a_loop_finds_them() {
        let mut random = Random::new(5);
        for mark in [b',', b'\t'].repeat(500) {
            let block: [u8; 64] = std::array::from_fn(|_| random.next_u64() as u8);
            let bits =
                |is: &dyn Fn(u8) -> bool| (0..64).map(|at| u64::from(is(block[at])) << at).sum();
            let is_odd = |byte| byte != mark && (byte == b'"' || !(b' '..0x80).contains(&byte));
            let expected = (bits(&|byte| byte == mark), bits(&is_odd));
            assert_eq!(marks_and_oddities(&block, mark), expected);
            assert_eq!(find::marks_and_oddities(&block, mark), expected);
        }
    }

    #[test]
    fn short_decimals_agree_with_the_standard_parser() {
        let mut random = Random::new(6);
        for _ in 0..50_000 {
            let alphabet = b"0011223456789999..,/:-\xB1\xFF";
            let (length, kinds) = (random.below(10), 17 + random.below(8));
            let text: Vec<u8> = (0..length).map(|_| alphabet[random.below(kinds)]).collect();
            let spelled = String::from_utf8_lossy(&text);
            let places = spelled.split_once('.').map_or(0, |(_, fraction)| fraction.len());
            let digits = spelled.replacen('.', "", 1).parse().ok();
            let digits = digits.filter(|_| length <= 8 && !spelled.ends_with('.'));
            assert_eq!(
                short_decimal(&text, Some(b'.')),
                digits.map(|it| (it, places)),
                "{spelled}"
            );
        }
    }

    #[test]
    fn short_integers_agree_with_the_standard_parser() {
        let mut random = Random::new(4);
        let mut taken = 0;
        for _ in 0..30_000 {
            let alphabet = b"0011223456789999-- \t.+/:\xB1";
            let (length, kinds) = (random.below(12), 16 + random.below(10));
            let line: Vec<u8> = (0..length).map(|_| alphabet[random.below(kinds)]).collect();
            let text = [b"7\n", &line[..], b"\n1234567"].concat();
            let (mut spans, lane) = ([Span::new(0..1); BATCH], random.below(BATCH));
            spans[lane] = Span::new(2..2 + length);
            let word = line.split(|&byte| is_blank(byte)).next().unwrap();
            let expected = String::from_utf8_lossy(word).parse::<i32>().ok();
            let expected = expected
                .filter(|_| word[0] != b'+' && word.len() < 8 + usize::from(word == line))
                .map(|integer| (integer, Span::new(2 + length.min(word.len() + 1)..2 + length)));
            let (mut rests, mut integers) = (spans, [0; BATCH]);
            let portable = digits::in_words(&text, &mut rests, &mut integers);
            assert_eq!(portable.map(|()| (integers[lane], rests[lane])), expected, "{line:?}");
            let found = take_integers(&text, &mut spans);
            assert_eq!(found.map(|integers| (integers[lane], spans[lane])), expected, "{line:?}");
            taken += usize::from(expected.is_some());
        }
        assert!(taken > 8_000, "only {taken} were integers");
    }

    /// How many of `spellings` the kernel takes. Those are held to the standard parser.
    #[cfg(target_arch = "x86_64")]
    fn taken(spellings: &[String]) -> usize {
        let mut text = "9".repeat(40);
        let mut place = |spelling: &String| {
            let start = text.len();
            text += &format!("{spelling};99");
            Span::new(start..start + spelling.len())
        };
        let spans: Vec<Span> = spellings.iter().map(&mut place).collect();
        text += &"9".repeat(40);
        let (mut points, mut commas) = ([0.0; BATCH], [0.0; BATCH]);
        floats(text.as_bytes(), &spans, b'.', &mut points);
        floats(text.replace('.', ",").as_bytes(), &spans, b',', &mut commas);
        let found = spellings.iter().zip(points).zip(commas).filter(|((_, it), _)| !it.is_nan());
        let check = |((spelling, point), comma): &((&String, f64), f64)| {
            let expected = spelling.parse().map(|float: f64| (float + 0.0).to_bits());
            assert_eq!(expected, Ok(point.to_bits()), "{spelling}");
            assert_eq!(point.to_bits(), comma.to_bits(), "{spelling}");
            // The digits of a larger integer could be lost.
            assert!(point.abs() <= 1e15 || spelling.contains(['e', 'E']), "{spelling}");
        };
        found.inspect(check).count()
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn floats_agree_with_the_standard_parser_to_the_last_bit() {
        let mut random = Random::new(2);
        let mut count = 0;
        for _ in 0..40_000 {
            let scale = if random.below(4) == 0 { 240 } else { 24 };
            let float =
                (random.unit() - 0.3) * 10_f64.powi(random.below(scale) as i32 - scale as i32 / 2);
            // Odd multiples of 1/16 just above 2^49 lie exactly between two floats.
            let (whole, sixteenths) = ((1 << 49) + random.below(1 << 30), 1 + 2 * random.below(8));
            let places = random.below(26);
            count += taken(&[
                format!("{float}"),
                format!("{float:.0}"),
                format!("{float:.places$}"),
                format!("{float:e}"),
                format!("{float:.places$E}"),
                format!("{whole}.{:04}", 625 * sixteenths),
                format!("{whole}.{:08}", 6_250_000 * sixteenths + 2 * random.below(2) - 1),
            ]);
        }
        assert!(count > 180_000 || !avx2::is_detected(), "the kernel took only {count}");
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn odd_spellings_are_read_rightly_or_left_alone() {
        let mut random = Random::new(3);
        let mut spelling = |_| {
            let (length, kinds) = (random.below(40) >> random.below(4), 20 + random.below(9));
            let alphabet = b"00000011123456789999..--+eE ";
            (0..length).map(|_| char::from(alphabet[random.below(kinds)])).collect()
        };
        let count: usize =
            (0..2_000).map(|_| taken(&std::array::from_fn::<_, BATCH, _>(&mut spelling))).sum();
        assert!(count > 20_000 || !avx2::is_detected(), "the kernel took only {count}");
    }
}
