//! Numbers as programs write them.

use crate::Error;
use crate::error::quoted;
use crate::source::Line;
use crate::vector::{magnitude, short_decimal};

/// Every integer up to this size is an `f64`.
pub(crate) const EXACT_IN_FLOAT: i64 = 1 << 53;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Value {
    /// An integer within [`EXACT_IN_FLOAT`] of zero.
    Small(i64),
    Large(i128),
    Float(f64),
}

impl Value {
    #[inline]
    pub fn integer(integer: i128) -> Self {
        if integer.unsigned_abs() <= EXACT_IN_FLOAT as u128 {
            Self::Small(integer as i64)
        } else {
            Self::Large(integer)
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Small(integer) => Self::Small(-integer),
            Self::Large(integer) => Self::Large(-integer),
            Self::Float(float) => Self::Float(float.negated()),
        }
    }

    pub fn to_float(self) -> f64 {
        match self {
            Self::Small(integer) => integer as f64,
            Self::Large(integer) => integer as f64,
            Self::Float(float) => float,
        }
    }
}

/// What merging and mirroring do with a cost.
pub(crate) trait Arithmetic: Copy {
    fn sum(self, other: Self) -> Option<Self>;

    fn negated(self) -> Self;
}

impl Arithmetic for i64 {
    fn sum(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    fn negated(self) -> Self {
        -self
    }
}

impl Arithmetic for i128 {
    fn sum(self, other: Self) -> Option<Self> {
        self.checked_add(other).filter(|&sum| sum != Self::MIN)
    }

    fn negated(self) -> Self {
        -self
    }
}

impl Arithmetic for f64 {
    fn sum(self, other: Self) -> Option<Self> {
        let sum = self + other;
        let overflowed = sum.is_infinite() && self.is_finite() && other.is_finite();
        (!sum.is_nan() && !overflowed).then_some(sum)
    }

    fn negated(self) -> Self {
        0.0 - self
    }
}

/// `float` as an integer, if it is one that fits.
pub(crate) fn whole(float: f64) -> Option<i128> {
    (float.fract() == 0.0 && float.abs() < i128::MAX as f64).then_some(float as i128)
}

/// The number that `text` is, if it is a short run of digits with at most a minus and a decimal
/// `mark`. Most are, and the quotient of two exact floats rounds rightly (Clinger, 1990).
#[inline(always)]
pub(crate) fn short(text: &[u8], mark: Option<u8>) -> Option<Value> {
    const POWERS: [f64; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    let minus = usize::from(text.first() == Some(&b'-'));
    let (sign, digits) = (1 - 2 * minus as i64, &text[minus..]);
    let (magnitude, places) = if digits.len() <= 8 {
        short_decimal(digits, mark).map(|(magnitude, places)| (i64::from(magnitude), places))?
    } else if digits.len() <= 15 {
        let (high, low) = digits.split_at(digits.len() - 8);
        let ((high, _), (low, places)) = (short_decimal(high, None)?, short_decimal(low, mark)?);
        (
            i64::from(high) * if places == 0 { 100_000_000 } else { 10_000_000 } + i64::from(low),
            places,
        )
    } else {
        return None;
    };
    Some(match places {
        0 => Value::Small(sign * magnitude),
        _ => Value::Float((sign * magnitude) as f64 / POWERS[places]),
    })
}

/// The number that `text` is, if it has a decimal point or an exponent and is no large integer.
#[inline(never)]
pub(crate) fn fractional(text: &[u8]) -> Option<f64> {
    let float: f64 = fast_float2::parse(text).ok()?;
    let is_written_as_float = || text.iter().any(|byte| b".eE".contains(byte));
    // The sum takes the sign off a zero.
    (float.abs() < EXACT_IN_FLOAT as f64 && is_written_as_float()).then_some(float + 0.0)
}

/// The number that `text` is, with a decimal point if any. Neither an integer that would lose
/// digits nor a float that would overflow is one.
#[inline]
pub(crate) fn parse(text: &[u8]) -> Option<Value> {
    short(text, Some(b'.'))
        .or_else(|| fractional(text).map(Value::Float))
        .or_else(|| parse_unusual(text))
}

fn parse_unusual(text: &[u8]) -> Option<Value> {
    // Some tables are full of it.
    if text.eq_ignore_ascii_case(b"inf") {
        return Some(Value::Float(f64::INFINITY));
    }
    let text = std::str::from_utf8(text).ok()?;
    // Fortran writes 1.5D+03, whereas 1D3 is more likely a name.
    let fortran = text.contains('.') && text.contains(['D', 'd']);
    let float: f64 =
        if fortran { text.replace(['D', 'd'], "e").parse() } else { text.parse() }.ok()?;
    let (before_point, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = before_point.trim_start_matches(['+', '-']);
    let is_integer = digits.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0')
        && (before_point == text || float.abs() >= EXACT_IN_FLOAT as f64);
    if !is_integer {
        let overflowed = float.is_infinite() && text.contains(|it: char| it.is_ascii_digit());
        return (!overflowed).then_some(Value::Float(float));
    }
    match before_point.parse::<i128>() {
        Ok(integer) if integer != i128::MIN => Some(Value::integer(integer)),
        _ => [format!("{float:.0}"), format!("{float}")]
            .contains(&before_point.to_owned())
            .then_some(Value::Float(float)),
    }
}

/// Parts below this have a finite magnitude.
pub(crate) const HARMLESS_PART: f64 = 1e308;

/// Refuses a complex number whose magnitude overflows, which would pass for a forbidden cell.
pub(crate) fn check_magnitude(parts @ [real, imaginary]: [f64; 2]) -> Result<(), Error> {
    let is_large = real.abs().max(imaginary.abs()) >= HARMLESS_PART;
    if is_large && real.is_finite() && imaginary.is_finite() && magnitude(parts).is_infinite() {
        let cause = format!("the magnitude of {real:e} {imaginary:+e}i is too large to hold");
        return Err(Error::invalid(cause));
    }
    Ok(())
}

/// The error for `text` that stands where a number must.
#[cold]
pub(crate) fn not_a_number(text: &[u8]) -> Error {
    Error::invalid(if text.is_empty() {
        "a number is missing".into()
    } else if fast_float2::parse::<f64, _>(text).is_ok() {
        format!("{} is too large a number to hold exactly", quoted(text))
    } else {
        format!("{} is not a number", quoted(text))
    })
}

impl Line<'_> {
    /// The next word as a number.
    #[inline]
    pub fn value(&mut self) -> Result<Value, Error> {
        let word = self.word();
        parse(word).ok_or_else(|| self.locate(not_a_number(word)))
    }

    /// The next word as a size. One beyond any limit is still a size, so the limit gets named.
    pub fn size(&mut self) -> Result<u64, Error> {
        let word = self.word();
        let digits = std::str::from_utf8(word).ok();
        match digits.filter(|_| !word.is_empty() && word.iter().all(u8::is_ascii_digit)) {
            Some(digits) => Ok(digits.parse().unwrap_or(u64::MAX)),
            None if word.is_empty() => Err(self.locate(Error::invalid("a size is missing"))),
            None => Err(self.locate(Error::invalid(format!("{} is not a size", quoted(word))))),
        }
    }

    /// The next word as one of `count` things numbered from 1, renumbered from 0.
    #[inline]
    pub fn index(&mut self, what: &str, count: usize) -> Result<u32, Error> {
        match self.value()? {
            Value::Small(index) if (1..=count as i64).contains(&index) => Ok(index as u32 - 1),
            other => Err(self.outside(what, other, count)),
        }
    }

    #[cold]
    fn outside(&self, what: &str, index: Value, count: usize) -> Error {
        let index = index.to_float();
        self.locate(Error::invalid(format!(
            "{what} {index} is not a whole number from 1 to {count}"
        )))
    }

    /// Refuses whatever else is on the line.
    #[inline]
    pub fn finish(&mut self) -> Result<(), Error> {
        match self.rest() {
            [] => Ok(()),
            rest => Err(self.locate(Error::invalid(format!("unexpected {}", quoted(rest))))),
        }
    }
}
