//! One row of a table, split into fields that still know their place in the file.

use crate::encoding::narrow_text;
use crate::vector::Span;
use crate::{Description, Error, Place, Separator};
use std::ops::Range;

/// A supply of rows.
pub(crate) trait Records {
    /// Replaces `record` by the next row, or returns false.
    fn next(&mut self, record: &mut Record) -> Result<bool, Error>;

    fn describe(&self, description: &mut Description);

    fn separator(&self) -> Option<Separator> {
        None
    }

    /// Whether a short row merely ends in empty cells.
    fn omits_trailing_blanks(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Bare,
    /// Between quotes, where a quote is doubled.
    Quoted,
    /// A JSON string.
    Escaped,
    /// A worksheet's text.
    Text,
    /// A number by its format's own account, so no locale applies.
    Typed,
}

/// A piece of a record's text.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub span: Span,
    pub style: Style,
}

impl Field {
    #[inline]
    pub fn new(range: Range<usize>, style: Style) -> Self {
        Self { span: Span::new(range), style }
    }

    /// The field in `range` of `text`, without the blanks around it.
    #[inline]
    pub fn trimmed(text: &[u8], Range { mut start, mut end }: Range<usize>, style: Style) -> Self {
        while start < end && text[start].is_ascii_whitespace() {
            start += 1;
        }
        while start < end && text[end - 1].is_ascii_whitespace() {
            end -= 1;
        }
        Self::new(start..end, style)
    }

    #[inline]
    pub fn of(self, text: &[u8]) -> &[u8] {
        &text[self.span.range()]
    }
}

pub(crate) struct Record {
    pub start: Place,
    pub text: Vec<u8>,
    pub fields: Vec<Field>,
    /// Whether an empty row comes just before this one.
    pub after_gap: bool,
}

impl Default for Record {
    fn default() -> Self {
        Self { start: Place::line(1), text: Vec::new(), fields: Vec::new(), after_gap: false }
    }
}

impl Record {
    pub fn begin(&mut self, start: Place) {
        self.start = start;
        self.text.clear();
        self.fields.clear();
    }

    /// The field in `column`, which is empty beyond the end of the row.
    #[inline]
    pub fn bytes(&self, column: usize) -> &[u8] {
        self.fields.get(column).map_or(&[], |field| field.of(&self.text))
    }

    #[inline]
    pub fn style(&self, column: usize) -> Style {
        self.fields.get(column).map_or(Style::Bare, |field| field.style)
    }

    pub fn name(&self, column: usize) -> String {
        let text = narrow_text(self.bytes(column));
        match self.style(column) {
            Style::Quoted => text.trim().replace("\"\"", "\""),
            Style::Escaped => unescaped(text.trim()),
            _ => text.trim().to_owned(),
        }
    }

    /// Where the field in `column` begins, or else where the row ends.
    pub fn place(&self, column: usize) -> Place {
        match (self.start, self.fields.get(column)) {
            (Place::Sheet { row, .. }, _) => {
                Place::Sheet { row, column: column.saturating_add(1) as u64 }
            }
            (start, Some(field)) => start.after(&self.text[..field.span.start as usize]),
            (start, None) => start.after(&self.text),
        }
    }

    /// The columns that are not blank.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.fields.len()).filter(|&column| !self.bytes(column).is_empty())
    }

    pub fn left(&self) -> usize {
        self.filled().next().unwrap_or(0)
    }

    /// The number of columns up to the last that is not blank.
    pub fn extent(&self) -> usize {
        self.filled().next_back().map_or(0, |column| column + 1)
    }

    /// Whether this is a lone remark: one that is set apart, follows another, or reads as a
    /// sentence. A name without costs is none.
    pub fn may_be_footnote(&self, follows_one: bool) -> bool {
        if self.filled().nth(1).is_some() || !super::spelling::is_text(self.bytes(self.left())) {
            return false;
        }
        let text = self.name(self.left());
        let is_sentence = text.contains(": ") || text.split_whitespace().nth(3).is_some();
        text.starts_with(|first: char| first.is_alphabetic() || "*(".contains(first))
            && (follows_one || self.after_gap || is_sentence)
    }
}

/// The content of a JSON string.
fn unescaped(text: &str) -> String {
    let mut units = Vec::new();
    let mut characters = text.chars();
    while let Some(mut character) = characters.next() {
        if character == '\\' {
            character = match characters.next().unwrap_or('\\') {
                'u' => {
                    let digits: String = characters.by_ref().take(4).collect();
                    units.push(u16::from_str_radix(&digits, 16).unwrap_or(0xFFFD));
                    continue;
                }
                'b' => '\u{8}',
                'f' => '\u{C}',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                other => other,
            };
        }
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16_lossy(&units)
}
