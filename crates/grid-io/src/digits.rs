//! Short integers, read a word at a time. A loop over their digits would spend most of its time
//! guessing wrong about their lengths.

const EACH: u64 = 0x0101_0101_0101_0101;

/// The value and the length of the digits that `bytes` begin with, without a branch.
#[inline(always)]
pub(crate) fn short_integer(bytes: &[u8; 8]) -> (u32, usize) {
    let digits = u64::from_le_bytes(*bytes) ^ (0x30 * EACH);
    // A byte above 9 has its high bit set, or gets it from the sum.
    let others = (digits.wrapping_add(0x76 * EACH) | digits) & (0x80 * EACH);
    let length = others.trailing_zeros() / 8;
    let pairs = digits.unbounded_shl(64 - 8 * length).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00FF_00FF_00FF_00FF).wrapping_mul(100 << 16 | 1) >> 16;
    let eights = (fours & 0x0000_FFFF_0000_FFFF).wrapping_mul(10_000 << 32 | 1) >> 32;
    (eights as u32, length as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use grid_core::Random;

    #[test]
    fn short_integers_agree_with_the_standard_parser() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let mut byte = || {
                if random.below(5) > 0 {
                    b'0' + random.below(10) as u8
                } else {
                    random.next_u64() as u8
                }
            };
            let bytes: [u8; 8] = std::array::from_fn(|_| byte());
            let length = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let value = str::from_utf8(&bytes[..length]).unwrap().parse().unwrap_or(0);
            assert_eq!(short_integer(&bytes), (value, length), "{bytes:?}");
        }
    }
}
