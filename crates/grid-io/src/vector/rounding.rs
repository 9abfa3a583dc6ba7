//! The float nearest to an integer times a power of ten. The product is carried in two floats
//! (Dekker, 1971), and accepted if its error cannot change the rounding (Ziv, 1991). Nothing
//! branches, so the compiler does four at a time.

use std::sync::LazyLock;

/// The sum of a float and a far smaller one.
pub(super) type Pair = [f64; 2];

/// An integer in four groups of eight digits, the highest first.
pub(super) type Groups = [i32; 4];

/// The table covers the exponents from minus this to just below it.
const REACH: usize = 128;

/// A bound on the product's relative error. Each of the 128 steps to a power adds under 2^-104.
const ERROR: f64 = 1.0 / (1_u128 << 90) as f64;

/// Each power of ten and its negative.
pub(super) struct Powers([[Pair; 2]; 2 * REACH]);

pub(super) static POWERS: LazyLock<Powers> = LazyLock::new(|| {
    let normal = |high: f64, low: f64| [high + low, low - ((high + low) - high)];
    let mut powers = [[1.0, 0.0]; 2 * REACH];
    for at in REACH + 1..2 * REACH {
        let [high, low]: Pair = powers[at - 1];
        let product = high * 10.0;
        powers[at] = normal(product, low.mul_add(10.0, high.mul_add(10.0, -product)));
    }
    for at in (0..REACH).rev() {
        let [high, low] = powers[at + 1];
        let quotient = high / 10.0;
        powers[at] = normal(quotient, (quotient.mul_add(-10.0, high) + low) / 10.0);
    }
    Powers(powers.map(|[high, low]| [[high, low], [-high, -low]]))
});

impl Powers {
    #[inline(always)]
    pub fn get(&self, exponent: isize, negative: bool) -> Option<Pair> {
        Some(self.0.get(REACH.wrapping_add_signed(exponent))?[usize::from(negative)])
    }
}

/// The rounded product, or NaN if there are over 23 digits or it is nearly a tie.
#[inline(always)]
pub(super) fn nearest([beyond, high, middle, low]: Groups, [power, rest]: Pair) -> f64 {
    // Every step to `integer + remainder` is exact.
    let leading = f64::from(high).mul_add(1e8, middle.into());
    let shifted = leading * 1e8;
    let small = leading.mul_add(1e8, -shifted) + f64::from(low);
    let integer = shifted + small;
    let remainder = small - (integer - shifted);
    let product = integer * power;
    let tail = remainder.mul_add(power, integer.mul_add(rest, integer.mul_add(power, -product)));
    let [one, other] = [ERROR, -ERROR].map(|error| product + product.mul_add(error, tail));
    if (one == other) & (beyond == 0) & (high < 10_000_000) { one } else { f64::NAN }
}
