//! The entries of a sparse file, put into compressed lines where they lie.

mod grouping;
mod indices;
mod pattern;

pub(crate) use indices::Indices;

use crate::error::counted;
use crate::limits::{append, check_empty_lines, extend};
use crate::number::{Arithmetic, Value};
use crate::values::{Store, Values, check_nan, count_infinite, finished, with_list};
use crate::{Costs, Description, Error, Options, Place, vector};
use grid_core::{Matrix, Number, Sense};
use grouping::{Column, group};
use pattern::{Mirroring, Pattern, Repeat, remove};

/// What to do with a cell that is listed again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Repeats {
    Sum,
    Better(Sense),
    /// Refuse the file, unless the costs agree.
    MustAgree,
}

/// How the entries that a file leaves out follow from those across the diagonal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mirror {
    Same,
    Negated,
    Conjugated,
}

impl Repeats {
    fn merge<T: Number + Arithmetic>(self, first: T, second: T) -> Option<T> {
        match self {
            Self::Sum => first.sum(second),
            Self::Better(sense) => {
                Some(if sense.prefers(&second, &first) { second } else { first })
            }
            Self::MustAgree => (first == second).then_some(first),
        }
    }

    fn note(self, count: usize) -> String {
        let fate = match self {
            Self::Sum => "summed with the first for its cell, as SciPy does",
            Self::Better(_) => "compared with the first for its cell, and the better one kept",
            Self::MustAgree => "the same as the first for its cell",
        };
        format!("{}, each {fate}", counted(count, "duplicate entry", "duplicate entries"))
    }
}

pub(crate) struct Entries<'a> {
    options: &'a Options,
    repeats: Repeats,
    pub rows: Indices,
    pub cols: Indices,
    pub values: Values<'a>,
    /// Empty unless the file is complex. Duplicates are summed before magnitudes are taken.
    imaginary: Vec<f64>,
    /// The line of each entry in the file, kept only where a repeat is an error.
    lines: Vec<u32>,
}

impl<'a> Entries<'a> {
    pub fn new(options: &'a Options, floats: bool, repeats: Repeats) -> Self {
        let (values, (rows, cols)) = (Values::declared(options, floats), Default::default());
        Self { options, repeats, rows, cols, values, imaginary: Vec::new(), lines: Vec::new() }
    }

    /// Adds the entry on `line` of the file, unless it is a NaN that stands for a forbidden cell.
    #[inline(always)]
    pub fn push(&mut self, row: u32, col: u32, value: Value, line: u64) -> Result<(), Error> {
        if matches!(value, Value::Float(float) if float.is_nan()) {
            return check_nan(self.options);
        }
        self.options.limits.check_cells(self.values.len() as u64 + 1)?;
        self.values.push(value)?;
        if self.repeats == Repeats::MustAgree {
            append(&mut self.lines, u32::try_from(line).unwrap_or(u32::MAX))?;
        }
        self.rows.push(row)?;
        self.cols.push(col)
    }

    pub fn push_complex(&mut self, row: u32, col: u32, parts: [f64; 2]) -> Result<(), Error> {
        if parts.iter().any(|part| part.is_nan()) {
            return check_nan(self.options);
        }
        self.push(row, col, Value::Float(parts[0]), 0)?;
        append(&mut self.imaginary, parts[1])
    }

    /// Completes entries whose `values` the caller adds, within a count that was checked.
    pub fn extend(&mut self, rows: &[u32], cols: &[u32], imaginary: &[f64]) -> Result<(), Error> {
        self.rows.extend(rows)?;
        self.cols.extend(cols)?;
        extend(&mut self.imaginary, imaginary)
    }

    pub fn into_sparse(
        self,
        shape: (usize, usize),
        mirror: Option<Mirror>,
        description: &mut Description,
    ) -> Result<Costs, Error> {
        let (options, repeats) = (self.options, self.repeats);
        check_empty_lines(shape, self.values.len())?;
        let mut lines = self.compress(shape)?;
        let width = if lines.pattern.by_cols { shape.0 } else { shape.1 };
        let mut merged = lines.merge(width, repeats)?;
        if let Some(mirror) = mirror {
            let mirroring = Mirroring::new(&lines.pattern);
            options.limits.check_cells(mirroring.cells())?;
            lines.mirror(&mirroring, mirror)?;
            if mirroring.is_two_sided {
                merged += lines.merge(width, repeats)?;
            }
        }
        let Lines { pattern, mut store, imaginary, .. } = lines;
        if let Store::Float(real) = &mut store {
            vector::magnitudes(real, &imaginary);
        }
        let Pattern { by_cols, offsets, mut positions } = pattern;
        positions.shrink_to_fit();
        description.features.push(counted(positions.len(), "entry", "entries"));
        description.count_forbidden(count_infinite(&store, options));
        description.notes.extend((merged > 0).then(|| repeats.note(merged)));
        with_list!(store, list, wrap => {
            let mut list = list;
            list.shrink_to_fit();
            let layout = if by_cols { Matrix::csc } else { Matrix::csr };
            finished(layout(shape.0, shape.1, offsets, positions, list), options).map(wrap)
        })
    }

    /// Groups the entries by line, in the file's order within each.
    fn compress(self, shape: (usize, usize)) -> Result<Lines, Error> {
        let Self { options, rows, cols, values, mut imaginary, mut lines, .. } = self;
        let by_cols = cols.is_rising() && !rows.is_rising();
        let (keys, positions, count) =
            if by_cols { (cols, rows, shape.1) } else { (rows, cols, shape.0) };
        let (mut positions, mut store) = (positions.into_list()?, values.into_store());
        let offsets = match keys {
            Indices::Rising(mut offsets) => {
                offsets.insert(0, 0);
                offsets.resize(count + 1, 0);
                offsets.shrink_to_fit();
                (1..=count).for_each(|line| offsets[line] = offsets[line].max(offsets[line - 1]));
                offsets
            }
            Indices::Listed(keys) => {
                let mut columns: Vec<&mut dyn Column> =
                    vec![&mut positions, with_list!(&mut store, list, _ => list)];
                if !imaginary.is_empty() {
                    columns.push(&mut imaginary);
                }
                if !lines.is_empty() {
                    columns.push(&mut lines);
                }
                group(keys, count, &mut columns, &options.control)?
            }
        };
        let pattern = Pattern { by_cols, offsets, positions };
        Ok(Lines { pattern, store, imaginary, in_file: lines })
    }
}

/// Entries in compressed lines.
struct Lines {
    pattern: Pattern,
    store: Store,
    imaginary: Vec<f64>,
    in_file: Vec<u32>,
}

impl Lines {
    /// Leaves one entry for each cell, and returns how many went.
    fn merge(&mut self, width: usize, rule: Repeats) -> Result<usize, Error> {
        let repeats = self.pattern.repeats(width);
        let mut merged = with_list!(&mut self.store, list, _ => merge(list, &repeats, rule));
        if !self.imaginary.is_empty() {
            merged = merged.and_then(|()| merge(&mut self.imaginary, &repeats, rule));
        }
        merged.map_err(|slot| self.clash(slot))?;
        self.pattern.remove(&repeats);
        self.in_file = Vec::new();
        Ok(repeats.len())
    }

    fn clash(&self, slot: u32) -> Error {
        let (row, col) = self.pattern.cell(slot);
        match self.in_file.get(slot as usize) {
            Some(&line) => Error::invalid("this pair was listed before, with another cost")
                .at(Place::line(line.into())),
            None => Error::invalid(format!(
                "the duplicate entries for row {}, column {} have no sum that a cost can hold",
                row + 1,
                col + 1
            )),
        }
    }

    fn mirror(&mut self, mirroring: &Mirroring, mirror: Mirror) -> Result<(), Error> {
        if !self.imaginary.is_empty() {
            let image = |part: f64| if mirror == Mirror::Same { part } else { part.negated() };
            mirroring.apply(&mut self.pattern.clone(), &mut self.imaginary, image)?;
        }
        if mirror == Mirror::Negated {
            self.store.allow_negation();
        }
        with_list!(&mut self.store, list, _ => {
            let image = |it| if mirror == Mirror::Negated { Arithmetic::negated(it) } else { it };
            mirroring.apply(&mut self.pattern, list, image)
        })
    }
}

/// Merges each of `repeats` into the first entry for its cell, or gives the slot of one that fails.
fn merge<T: Number + Arithmetic>(
    list: &mut Vec<T>,
    repeats: &[Repeat],
    rule: Repeats,
) -> Result<(), u32> {
    for &Repeat { slot, first } in repeats {
        let first = first as usize;
        list[first] = rule.merge(list[first], list[slot as usize]).ok_or(slot)?;
    }
    remove(list, repeats);
    Ok(())
}
