//! Lines of entries with nothing unusual about them, as nearly all are. Their ends are found first,
//! and then each column of words is read as a whole. Any doubt leaves the batch to the general
//! reader, which knows the place of an error.

use super::header::{Field, Header};
use crate::Error;
use crate::entries::{Entries, Mirror};
use crate::number::{HARMLESS_PART, Value, parse};
use crate::values::Values;
use crate::vector::{self, BATCH, Found, Span, Spans, is_blank};

/// The search for line ends goes no further, since a file may have none.
const REACH: usize = 128 * BATCH;
/// Integers are loaded a word at a time, which may reach beyond their line.
const MARGIN: usize = 8;

pub(super) struct Batch {
    len: usize,
    feeds: Found,
    /// What is still to be read of each line. Those beyond `len` repeat the first.
    spans: Spans,
    /// Whether the file was seen to have more than one blank between its words, or any around them.
    is_padded: bool,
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
            feeds: [0; _],
            spans: [Span::default(); _],
            is_padded: false,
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
        self.len = vector::find(searched, from, b'\n', &mut self.feeds).0.min(most).min(BATCH);
        let end = *self.feeds[..self.len].last()? as usize + 1;
        while self.read(text, from, header).is_none() {
            if std::mem::replace(&mut self.is_padded, true) {
                return None;
            }
        }
        Some(end)
    }

    fn read(&mut self, text: &[u8], from: usize, header: &Header) -> Option<()> {
        self.find_lines(text, from);
        if header.sparse {
            self.rows = self.take_indices(text, header.shape.0)?;
            self.cols = self.take_indices(text, header.shape.1)?;
            let is_skew = header.mirror == Some(Mirror::Negated);
            if is_skew && self.rows.iter().zip(&self.cols).any(|(row, col)| row == col) {
                return None;
            }
        }
        match header.field {
            Field::Pattern => self.is_used_up().then_some(()),
            Field::Integer => {
                match self.take_short_integers(text) {
                    Some(short) => self.integers = short.map(i64::from),
                    None => self.integers = self.take_integers(text)?,
                }
                self.is_used_up().then_some(())
            }
            Field::Real => {
                self.skip_padding(text);
                read_floats(text, &self.spans[..self.len], &mut self.real)
            }
            Field::Complex => {
                self.skip_padding(text);
                read_floats(text, &self.take_words(text)[..self.len], &mut self.real)?;
                self.skip_padding(text);
                read_floats(text, &self.spans[..self.len], &mut self.imaginary)
            }
        }
    }

    fn find_lines(&mut self, text: &[u8], from: usize) {
        let first = Span { start: from as u32, end: self.feeds[0] };
        for (span, feeds) in self.spans[1..].iter_mut().zip(self.feeds.windows(2)) {
            *span = Span { start: feeds[0] + 1, end: feeds[1] };
        }
        self.spans[0] = first;
        self.spans[self.len..].fill(first);
        if self.is_padded || text[first.range()].ends_with(b"\r") {
            for span in &mut self.spans {
                span.end -= u32::from(text[span.range()].ends_with(b"\r"));
                while text[span.range()].last().is_some_and(|&last| is_blank(last)) {
                    span.end -= 1;
                }
            }
        }
    }

    fn skip_padding(&mut self, text: &[u8]) {
        if self.is_padded {
            for span in &mut self.spans {
                let blanks = text[span.range()].iter().take_while(|&&byte| is_blank(byte));
                span.start += blanks.count() as u32;
            }
        }
    }

    fn is_used_up(&self) -> bool {
        self.spans.iter().fold(true, |all, span| all & (span.start == span.end))
    }

    /// Takes the next word of each line, and the blank after it.
    fn take_words(&mut self, text: &[u8]) -> Spans {
        let mut words = self.spans;
        for (word, rest) in words.iter_mut().zip(&mut self.spans) {
            if let Some(length) = memchr::memchr2(b' ', b'\t', &text[word.range()]) {
                word.end = word.start + length as u32;
            }
            rest.start = rest.end.min(word.end + 1);
        }
        words
    }

    fn take_short_integers(&mut self, text: &[u8]) -> Option<[i32; BATCH]> {
        self.skip_padding(text);
        vector::take_integers(text, &mut self.spans)
    }

    fn take_integers<T: Copy + Default + TryFrom<i64>>(
        &mut self,
        text: &[u8],
    ) -> Option<[T; BATCH]> {
        let mut integers = [T::default(); BATCH];
        for (integer, word) in integers.iter_mut().zip(self.take_words(text)) {
            let Value::Small(small) = parse(&text[word.range()])? else { return None };
            *integer = small.try_into().ok()?;
        }
        Some(integers)
    }

    /// The next word of each line as one of `count` things, renumbered from 0.
    fn take_indices(&mut self, text: &[u8], count: usize) -> Option<[u32; BATCH]> {
        let numbers = self.take_short_integers(text).or_else(|| self.take_integers(text))?;
        let indices = numbers.map(|number| number.cast_unsigned().wrapping_sub(1));
        indices.iter().fold(true, |all, &index| all & (index < count as u32)).then_some(indices)
    }

    pub fn add_to_entries(&self, field: Field, entries: &mut Entries<'_>) -> Result<(), Error> {
        let imaginary = if field == Field::Complex { &self.imaginary[..self.len] } else { &[] };
        entries.extend(&self.rows[..self.len], &self.cols[..self.len], imaginary)?;
        self.add_values(field, &mut entries.values)
    }

    pub fn add_to_array(&mut self, field: Field, values: &mut Values<'_>) -> Result<(), Error> {
        if field == Field::Complex {
            vector::magnitudes(&mut self.real, &self.imaginary[..self.len]);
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

fn read_floats(text: &[u8], spans: &[Span], floats: &mut [f64; BATCH]) -> Option<()> {
    if vector::floats(text, spans, b'.', floats) {
        return Some(());
    }
    for (span, float) in spans.iter().zip(floats).filter(|(_, float)| float.is_nan()) {
        *float = match parse(&text[span.range()])? {
            Value::Small(integer) => integer as f64,
            Value::Float(float) if float.abs() < HARMLESS_PART || float.is_infinite() => float,
            _ => return None,
        };
    }
    Some(())
}
