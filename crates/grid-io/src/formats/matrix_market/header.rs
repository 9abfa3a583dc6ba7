//! The banner and the line of sizes.

use crate::entries::Mirror;
use crate::error::quoted;
use crate::formats::{at_end, is_idle};
use crate::source::{Line, Source};
use crate::triangle::Triangle;
use crate::values::check_complex;
use crate::{Description, Error, Options};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Real,
    Integer,
    Pattern,
    Complex,
}

const LAYOUTS: &[(&str, bool)] = &[("coordinate", true), ("array", false)];
const FIELDS: &[(&str, Field)] = &[
    ("real", Field::Real),
    ("double", Field::Real),
    ("integer", Field::Integer),
    ("unsigned-integer", Field::Integer),
    ("pattern", Field::Pattern),
    ("complex", Field::Complex),
];
const SYMMETRIES: &[(&str, Option<Mirror>)] = &[
    ("general", None),
    ("symmetric", Some(Mirror::Same)),
    ("skew-symmetric", Some(Mirror::Negated)),
    ("hermitian", Some(Mirror::Conjugated)),
];

pub(super) struct Header {
    pub sparse: bool,
    pub field: Field,
    pub mirror: Option<Mirror>,
    pub shape: (usize, usize),
    /// How many entries the file lists.
    pub listed: usize,
}

fn keyword<T: Copy>(
    line: &mut Line<'_>,
    choices: &[(&'static str, T)],
) -> Result<(&'static str, T), Error> {
    let word = line.word();
    let found = choices.iter().find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes()));
    found.copied().ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let cause = format!("expected {}, found {}", names.join(" or "), quoted(word));
        line.locate(Error::invalid(cause))
    })
}

pub(super) fn read_header(
    source: &mut Source<'_>,
    options: &Options,
    description: &mut Description,
) -> Result<Header, Error> {
    let ((layout, sparse), (kind, field), (symmetry, mirror)) = loop {
        let mut line = source.next_line()?.ok_or(Error::Empty)?;
        let banner = line.word();
        if banner.is_empty() {
            continue;
        }
        if banner.iter().all(|&byte| byte == b'%') {
            line.word();
        }
        keyword(&mut line, &[("matrix", ())])?;
        let (layout, field) = (keyword(&mut line, LAYOUTS)?, keyword(&mut line, FIELDS)?);
        if field.1 == Field::Complex {
            check_complex(options).map_err(|error| line.locate(error))?;
        } else if field.1 == Field::Pattern && !layout.1 {
            return Err(line.locate(Error::invalid("an array cannot be a pattern")));
        }
        break (layout, field, keyword(&mut line, SYMMETRIES)?);
    };
    description.features.push(format!("{layout} {kind} {symmetry}"));
    while let Some(mut line) = source.next_line()? {
        if is_idle(&mut line, b'%') {
            continue;
        }
        let (rows, cols, limits) = (line.size()?, line.size()?, options.limits);
        let (shape, listed) = if sparse {
            (
                (limits.check_side(rows)?, limits.check_side(cols)?),
                limits.check_cells(line.size()?)?,
            )
        } else {
            let shape = limits.check_dense(rows, cols)?;
            (shape, stored_half(mirror, shape.0).map_or(shape.0 * shape.1, Triangle::cells))
        };
        if mirror.is_some() && rows != cols {
            let cause = format!("a {symmetry} matrix must be square, not {rows} x {cols}");
            return Err(line.locate(Error::invalid(cause)));
        }
        return line.finish().map(|()| Header { sparse, field, mirror, shape, listed });
    }
    Err(at_end(source, Error::invalid("the line with the matrix's size is missing")))
}

/// The lower triangle by columns is the upper one by rows.
pub(super) fn stored_half(mirror: Option<Mirror>, side: usize) -> Option<Triangle> {
    mirror.map(|mirror| Triangle { side, upper: true, diagonal: mirror != Mirror::Negated })
}
