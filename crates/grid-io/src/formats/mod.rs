//! The formats that have a specification, each with a test on its first bytes and a reader.

pub(crate) mod dimacs;
pub(crate) mod json;
pub(crate) mod matrix_market;
pub(crate) mod npy;
pub(crate) mod or_library;
pub(crate) mod tsplib;
pub(crate) mod xlsx;

use crate::source::{Line, Source};
use crate::values::Values;
use crate::{Costs, Description, Error, Input, Names};

/// Whether `line` is blank, or a comment that begins with `mark`.
#[inline]
fn is_idle(line: &mut Line<'_>, mark: u8) -> bool {
    line.rest().first().is_none_or(|&first| first == mark)
}

/// Checks the number of entries in a file against the number that its header announced.
fn check_count(found: usize, announced: usize) -> Result<(), Error> {
    if found < announced {
        let cause = format!("the header announces {announced} entries, but the file has {found}");
        return Err(Error::invalid(cause));
    }
    Ok(())
}

#[cold]
fn surplus(line: &Line<'_>, announced: usize) -> Error {
    line.locate(Error::invalid(format!(
        "one entry more than the {announced} that the header announces"
    )))
}

/// Appends the numbers on the rest of `line`, of which the whole file has `count`.
fn push_numbers(line: &mut Line<'_>, count: usize, values: &mut Values<'_>) -> Result<(), Error> {
    while !line.rest().is_empty() {
        if values.len() == count {
            return Err(surplus(line, count));
        }
        let value = line.value()?;
        values.push_cell(Some(value)).map_err(|error| line.locate(error))?;
    }
    Ok(())
}

/// Says that a file ended too soon, at its last line.
fn at_end(source: &Source<'_>, error: Error) -> Error {
    error.at(crate::Place::line(source.lines_read().max(1)))
}

fn unnamed(costs: Costs, kind: &str, mut description: Description) -> Input {
    description.subject = format!("{} x {} {kind}", costs.rows(), costs.cols());
    Input { costs, names: Names::default(), description }
}
