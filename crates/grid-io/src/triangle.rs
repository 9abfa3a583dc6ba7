//! Symmetric matrices of which a file lists one half.

use crate::limits::make_room;
use crate::{Control, Error};
use std::ops::Range;

/// A square of this side and its mirror image fit the cache.
const TILE: usize = 32;

/// One half of a square, listed row by row.
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub side: usize,
    pub upper: bool,
    pub diagonal: bool,
}

impl Triangle {
    pub fn cells(self) -> usize {
        (self.side * self.side - self.side) / 2 + if self.diagonal { self.side } else { 0 }
    }

    /// The columns that are listed for `row`.
    fn listed(self, row: usize) -> Range<usize> {
        let gap = usize::from(!self.diagonal);
        if self.upper { row + gap..self.side } else { 0..row + 1 - gap }
    }

    /// Turns `list` into the whole square, with `filler` on a diagonal that is not listed and the
    /// `image` of each item across from it. Items that `list` lacks at its end are the default.
    pub fn unfold<T: Copy + Default>(
        self,
        list: &mut Vec<T>,
        filler: T,
        image: impl Fn(T) -> T,
        control: &Control,
    ) -> Result<(), Error> {
        let (side, mut end) = (self.side, self.cells());
        make_room(list, side * side - list.len())?;
        list.resize(side * side, T::default());
        for row in (0..side).rev() {
            let cols = self.listed(row);
            list.copy_within(end - cols.len()..end, row * side + cols.start);
            end -= cols.len();
        }
        for top in (0..side).step_by(TILE) {
            control.check()?;
            for left in (0..side).step_by(TILE) {
                for row in top..side.min(top + TILE) {
                    let missing = if self.upper { 0..row } else { row + 1..side };
                    for col in missing.start.max(left)..missing.end.min(left + TILE) {
                        list[row * side + col] = image(list[col * side + row]);
                    }
                }
            }
        }
        if !self.diagonal {
            list.iter_mut().step_by(side + 1).for_each(|item| *item = filler);
        }
        Ok(())
    }
}
