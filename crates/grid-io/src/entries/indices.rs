//! The row, or the column, of each entry. Most files are sorted by one of them, which then takes
//! a number for each line and none for each entry.

use crate::Error;
use crate::limits::{append, extend, make_room};

/// One early entry on a far line must not take memory for all the lines before it.
const MOST_LINES_BEYOND_ENTRIES: usize = 1 << 16;

pub(crate) enum Indices {
    /// Where each line's entries end, or 0 if it has none. The last line has some.
    Rising(Vec<u32>),
    Listed(Vec<u32>),
}

impl Default for Indices {
    fn default() -> Self {
        Self::Rising(Vec::new())
    }
}

impl Indices {
    #[inline(always)]
    pub fn push(&mut self, index: u32) -> Result<(), Error> {
        match self {
            Self::Listed(list) => append(list, index),
            Self::Rising(ends) if ends.len() == index as usize + 1 => {
                ends[index as usize] += 1;
                Ok(())
            }
            Self::Rising(_) => self.extend(&[index]),
        }
    }

    pub fn extend(&mut self, indices: &[u32]) -> Result<(), Error> {
        let (Some(&first), Some(&last)) = (indices.first(), indices.last()) else { return Ok(()) };
        let ends = match self {
            Self::Listed(list) => return extend(list, indices),
            Self::Rising(ends) => ends,
        };
        let (count, lines) = (ends.last().copied().unwrap_or(0), last as usize + 1);
        if first as usize + 1 >= ends.len()
            && indices.is_sorted()
            && lines <= count as usize + indices.len() + MOST_LINES_BEYOND_ENTRIES
        {
            make_room(ends, lines - ends.len())?;
            ends.resize(lines, 0);
            // Plain stores, because counting would make each entry wait for the one before.
            indices.iter().zip(count + 1..).for_each(|(&index, end)| ends[index as usize] = end);
            return Ok(());
        }
        *self = Self::Listed(std::mem::take(self).into_list()?);
        self.extend(indices)
    }

    /// Replaces each index by the number that stands there in `numbers`.
    pub fn renumber(&mut self, numbers: &[u32]) -> Result<(), Error> {
        let mut list = std::mem::take(self).into_list()?;
        list.iter_mut().for_each(|index| *index = numbers[*index as usize]);
        if list.is_sorted() {
            return self.extend(&list);
        }
        *self = Self::Listed(list);
        Ok(())
    }

    pub fn is_rising(&self) -> bool {
        matches!(self, Self::Rising(_))
    }

    pub fn into_list(self) -> Result<Vec<u32>, Error> {
        let ends = match self {
            Self::Listed(list) => return Ok(list),
            Self::Rising(ends) => ends,
        };
        let mut list = Vec::new();
        make_room(&mut list, ends.last().map_or(0, |&count| count as usize))?;
        for (index, &end) in (0..).zip(&ends) {
            list.resize(list.len().max(end as usize), index);
        }
        Ok(list)
    }
}
