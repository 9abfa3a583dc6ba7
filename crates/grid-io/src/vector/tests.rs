//! Each kernel, and its portable twin, against the standard library.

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
        let bits = |is: &dyn Fn(u8) -> bool| (0..64).map(|at| u64::from(is(block[at])) << at).sum();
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
        assert_eq!(short_decimal(&text, Some(b'.')), digits.map(|it| (it, places)), "{spelled}");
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

#[test]
fn magnitudes_are_exact_for_right_triangles_and_close_to_hypot() {
    let mut random = Random::new(7);
    for _ in 0..20_000 {
        let scale = 2_f64.powi(random.below(1950) as i32 - 1000);
        let [m, n] = [(); 2].map(|()| random.below(1 << 26) as f64);
        let mut real = [(m * m - n * n) * scale, random.unit() * scale].repeat(4);
        let imaginary = [2.0 * m * n * scale, -random.unit() * scale].repeat(4);
        let (alone, system) = (magnitude([real[1], imaginary[1]]), real[1].hypot(imaginary[1]));
        magnitudes(&mut real, &imaginary);
        assert_eq!(real, [(m * m + n * n) * scale, alone].repeat(4));
        assert!(alone.to_bits().abs_diff(system.to_bits()) <= 1, "{alone} against {system}");
    }
    for part in [0.0, 5e-324, 0.1, f64::MAX, f64::INFINITY] {
        assert_eq!([magnitude([-part, 0.0]), magnitude([0.0, part])], [part; 2]);
        assert!(magnitude([part, f64::NAN]).is_nan() && magnitude([f64::NAN, part]).is_nan());
    }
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
