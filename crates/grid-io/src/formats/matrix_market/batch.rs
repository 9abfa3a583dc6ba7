//! Lines of entries with nothing unusual about them, as nearly all are. Their ends are found first,
//! so no line waits for the one before. Any doubt leaves the whole batch to the general reader,
//! which knows the place of an error.

use super::header::{Field, Header};
use crate::Error;
use crate::digits::short_integer;
use crate::entries::{Entries, Mirror};
use crate::number::{Value, parse};
use crate::values::Values;
use crate::vector::{self, BATCH, Found, Span};

/// The search for line ends goes no further, since a file may have none.
const REACH: usize = 128 * BATCH;
/// Integers are loaded a word at a time, which may reach beyond their line.
const MARGIN: usize = 16;

pub(super) struct Batch {
    len: usize,
    ends: Found,
    /// What is still to be read of each line.
    spans: [Span; BATCH],
    rows: [u32; BATCH],
    cols: [u32; BATCH],
    /// All are 1 in a pattern.
    integers: [i64; BATCH],
    real: [f64; BATCH],
    imaginary: [f64; BATCH],
}

impl Batch {
    pub fn new() -> Self {
        Self {
            len: 0,
            ends: [0; _],
            spans: [Span::default(); _],
            rows: [0; _],
            cols: [0; _],
            integers: [1; _],
            real: [0.0; _],
            imaginary: [0.0; _],
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Reads up to `most` lines of `text` from `from` on, and returns where they end.
    pub fn fill(
        &mut self,
        text: &[u8],
        from: usize,
        header: &Header,
        most: usize,
    ) -> Option<usize> {
        let searched = &text[..text.len().saturating_sub(MARGIN).min(from + REACH)];
        self.len = vector::find(searched, from, b'\n', &mut self.ends).0.min(most).min(BATCH);
        let end = *self.ends[..self.len].last()? as usize + 1;
        self.trim_lines(text, from);
        if header.sparse {
            self.read_cells(text, header)?;
        }
        let spans = &self.spans[..self.len];
        match header.field {
            Field::Pattern => spans.iter().all(|span| span.start >= span.end).then_some(()),
            Field::Integer => read_integers(text, spans, &mut self.integers),
            Field::Real => read_floats(text, spans, &mut self.real),
            Field::Complex => self.read_complex(text),
        }
        .map(|()| end)
    }

    fn trim_lines(&mut self, text: &[u8], mut next: usize) {
        for (span, &feed) in self.spans.iter_mut().zip(&self.ends[..self.len]) {
            let (start, mut end) = (after_blanks(text, next), feed as usize);
            if text[end.saturating_sub(1)] <= b' ' {
                end -= usize::from(end > start && text[end - 1] == b'\r');
                while end > start && is_blank(text[end - 1]) {
                    end -= 1;
                }
            }
            (*span, next) = (Span::new(start..end), feed as usize + 1);
        }
    }

    fn read_cells(&mut self, text: &[u8], header: &Header) -> Option<()> {
        let (rows, cols) = (&mut self.rows[..self.len], &mut self.cols[..self.len]);
        for ((span, row), col) in self.spans.iter_mut().zip(&mut *rows).zip(&mut *cols) {
            let mut at = span.start as usize;
            (*row, *col) = (index(text, &mut at, span.end)?, index(text, &mut at, span.end)?);
            span.start = at as u32;
        }
        let is_within = |indices: &[u32], count: usize| {
            indices.iter().fold(true, |within, &index| within & (index < count as u32))
        };
        let is_skew = header.mirror == Some(Mirror::Negated);
        let needs_zero = is_skew && rows.iter().zip(&*cols).any(|(row, col)| row == col);
        (is_within(rows, header.shape.0) && is_within(cols, header.shape.1) && !needs_zero)
            .then_some(())
    }

    fn read_complex(&mut self, text: &[u8]) -> Option<()> {
        let mut real = self.spans;
        for (real, rest) in real.iter_mut().zip(&mut self.spans[..self.len]) {
            real.end = real.start + memchr::memchr2(b' ', b'\t', text.get(real.range())?)? as u32;
            rest.start = after_blanks(text, real.end as usize) as u32;
        }
        read_floats(text, &real[..self.len], &mut self.real)?;
        read_floats(text, &self.spans[..self.len], &mut self.imaginary)
    }

    pub fn add_to_entries(&self, field: Field, entries: &mut Entries<'_>) -> Result<(), Error> {
        let imaginary = if field == Field::Complex { &self.imaginary[..self.len] } else { &[] };
        entries.extend(&self.rows[..self.len], &self.cols[..self.len], imaginary)?;
        self.add_values(field, &mut entries.values)
    }

    pub fn add_to_array(&mut self, field: Field, values: &mut Values<'_>) -> Result<(), Error> {
        if field == Field::Complex {
            let parts = self.real.iter_mut().zip(&self.imaginary[..self.len]);
            parts.for_each(|(real, &imaginary)| *real = real.hypot(imaginary));
        }
        self.add_values(field, values)
    }

    fn add_values(&self, field: Field, values: &mut Values<'_>) -> Result<(), Error> {
        match field {
            Field::Pattern | Field::Integer => values.extend_integers(&self.integers[..self.len]),
            Field::Real | Field::Complex => values.extend_floats(&self.real[..self.len]),
        }
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The line feed stops this.
#[inline(always)]
fn after_blanks(text: &[u8], mut at: usize) -> usize {
    while text[at] <= b' ' && is_blank(text[at]) {
        at += 1;
    }
    at
}

/// The index at `at`, counted from 0, in a line that stops at `end`. Moves `at` to the next word.
/// A missing index comes out larger than any other.
#[inline(always)]
fn index(text: &[u8], at: &mut usize, end: u32) -> Option<u32> {
    let word: &[u8; 9] = text.get(*at..)?.first_chunk()?;
    let (index, length) = short_integer(word.first_chunk()?);
    *at += length;
    if is_blank(word[length]) {
        *at = after_blanks(text, *at + 1);
    } else if *at != end as usize {
        return None;
    }
    Some(index.wrapping_sub(1))
}

fn read_integers(text: &[u8], spans: &[Span], integers: &mut [i64; BATCH]) -> Option<()> {
    for (span, integer) in spans.iter().zip(integers) {
        let negative = text[span.start as usize] == b'-';
        let start = span.start as usize + usize::from(negative);
        let (magnitude, length) = short_integer(text[start..].first_chunk()?);
        *integer = if length > 0 && start + length == span.end as usize {
            if negative { -i64::from(magnitude) } else { magnitude.into() }
        } else {
            let Value::Small(integer) = parse(text.get(span.range())?)? else { return None };
            integer
        };
    }
    Some(())
}

fn read_floats(text: &[u8], spans: &[Span], floats: &mut [f64; BATCH]) -> Option<()> {
    if vector::floats(text, spans, b'.', floats) {
        return Some(());
    }
    for (span, float) in spans.iter().zip(floats).filter(|(_, float)| float.is_nan()) {
        *float = match parse(text.get(span.range())?)? {
            Value::Small(integer) => integer as f64,
            Value::Float(float) if !float.is_nan() => float,
            _ => return None,
        };
    }
    Some(())
}
