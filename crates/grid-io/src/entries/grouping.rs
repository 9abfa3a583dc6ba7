//! A stable sort of entries by line that needs no second copy of them. Moving each entry straight
//! to its place would wait for memory every time, so they are first dealt into buckets, a block at
//! a time, until a bucket fits the cache. The blocks are those of in-place samplesort (Axtmann,
//! Witt, Ferizovic and Sanders, 2017).

use crate::{Control, Error};

const BUCKET_BITS: u32 = 8;
const BUCKETS: usize = 1 << BUCKET_BITS;
/// A block for each bucket fits the cache.
const BLOCK: usize = 128;
/// So do this many entries.
const MOST_SORTED_AT_ONCE: usize = 1 << 16;

/// One part of every entry.
pub(super) trait Column {
    /// Groups the items from `start` on by the buckets of their `keys`.
    fn deal(&mut self, start: usize, keys: &[u32], lines: Lines);

    /// Moves each item from `start` on to its slot, counted from there.
    fn scatter(&mut self, start: usize, slots: &[u32]);

    /// Drops the items in `slots`, which rise.
    fn remove(&mut self, slots: &[u32]);

    fn is_empty(&self) -> bool;
}

impl<T: Copy + Default> Column for Vec<T> {
    fn deal(&mut self, start: usize, keys: &[u32], lines: Lines) {
        deal(&mut self[start..start + keys.len()], |at, _| lines.bucket(keys[at]));
    }

    fn scatter(&mut self, start: usize, slots: &[u32]) {
        let items = &mut self[start..start + slots.len()];
        let copy = items.to_vec();
        slots.iter().zip(copy).for_each(|(&slot, item)| items[slot as usize] = item);
    }

    fn remove(&mut self, slots: &[u32]) {
        for (before, &slot) in slots.iter().enumerate() {
            let end = slots.get(before + 1).map_or(self.len(), |&next| next as usize);
            self.copy_within(slot as usize + 1..end, slot as usize - before);
        }
        self.truncate(self.len() - slots.len());
    }

    fn is_empty(&self) -> bool {
        Vec::is_empty(self)
    }
}

/// A run of 2^`bits` lines.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    first: u32,
    bits: u32,
}

impl Lines {
    fn bucket_bits(self) -> u32 {
        self.bits.saturating_sub(BUCKET_BITS)
    }

    #[inline(always)]
    fn bucket(self, key: u32) -> u8 {
        ((key - self.first) >> self.bucket_bits()) as u8
    }
}

/// Sorts `columns` by `keys`, which are below `count`, and returns the offsets of the lines.
pub(super) fn group(
    mut keys: Vec<u32>,
    count: usize,
    columns: &mut [&mut dyn Column],
    control: &Control,
) -> Result<Vec<u32>, Error> {
    let mut offsets = vec![0; count + 1];
    let all = Lines { first: 0, bits: count.next_power_of_two().ilog2() };
    let mut pending = vec![(all, 0..keys.len())];
    while let Some((lines, range)) = pending.pop() {
        control.check()?;
        let first = lines.first as usize;
        let ends = &mut offsets[first + 1..=count.min(first + (1 << lines.bits))];
        let (start, end, keys) = (range.start, range.end, &mut keys[range]);
        if let [only] = ends {
            *only = end as u32;
        } else if keys.len() <= MOST_SORTED_AT_ONCE {
            turn_into_slots(keys, lines.first, start as u32, ends);
            columns.iter_mut().for_each(|column| column.scatter(start, keys));
        } else {
            columns.iter_mut().for_each(|column| column.deal(start, keys, lines));
            let bounds = deal(keys, |_, key| lines.bucket(key));
            let bits = lines.bucket_bits();
            let firsts = (lines.first..lines.first + ends.len() as u32).step_by(1 << bits);
            let ranges = bounds.windows(2).map(|bounds| start + bounds[0]..start + bounds[1]);
            pending.extend(firsts.map(|first| Lines { first, bits }).zip(ranges));
        }
    }
    Ok(offsets)
}

/// A counting sort's slot for each key. Each of `ends` becomes `start` plus the end of its line.
fn turn_into_slots(keys: &mut [u32], first: u32, start: u32, ends: &mut [u32]) {
    keys.iter().for_each(|key| ends[(key - first) as usize] += 1);
    ends.iter_mut().fold(start, |next, end| next + std::mem::replace(end, next));
    for key in keys {
        let end = &mut ends[(*key - first) as usize];
        (*key, *end) = (*end - start, *end + 1);
    }
}

/// Groups `items` by bucket, keeping their order within each, and returns the buckets' bounds.
fn deal<T: Copy + Default>(
    items: &mut [T],
    bucket_of: impl Fn(usize, T) -> u8,
) -> [usize; BUCKETS + 1] {
    // The extra items keep the blocks out of each other's cache sets.
    let mut open = vec![[T::default(); BLOCK + 16]; BUCKETS].into_boxed_slice();
    let mut counts = [0_usize; BUCKETS];
    // A full block goes back over items that were already dealt.
    let mut places: Vec<(usize, usize)> = Vec::with_capacity(items.len() / BLOCK);
    for at in 0..items.len() {
        let bucket = usize::from(bucket_of(at, items[at]));
        let count = counts[bucket];
        (open[bucket][count % BLOCK], counts[bucket]) = (items[at], count + 1);
        if count % BLOCK == BLOCK - 1 {
            items[places.len() * BLOCK..][..BLOCK].copy_from_slice(&open[bucket][..BLOCK]);
            places.push((bucket, count / BLOCK));
        }
    }
    let (mut bounds, mut first_blocks) = ([0; BUCKETS + 1], [0; BUCKETS + 1]);
    for (bucket, count) in counts.into_iter().enumerate() {
        bounds[bucket + 1] = bounds[bucket] + count;
        first_blocks[bucket + 1] = first_blocks[bucket] + count / BLOCK;
    }
    let mut sources = vec![0; places.len()];
    for (source, (bucket, rank)) in places.into_iter().enumerate() {
        sources[first_blocks[bucket] + rank] = source;
    }
    gather(items.as_chunks_mut::<BLOCK>().0, &mut sources);
    for bucket in (0..BUCKETS).rev() {
        let full = first_blocks[bucket] * BLOCK..first_blocks[bucket + 1] * BLOCK;
        let rest = bounds[bucket] + full.len()..bounds[bucket + 1];
        items.copy_within(full, bounds[bucket]);
        items[rest.clone()].copy_from_slice(&open[bucket][..rest.len()]);
    }
    bounds
}

/// Replaces each block by the one that was at its source.
fn gather<T: Copy>(blocks: &mut [T], sources: &mut [usize]) {
    for start in 0..sources.len() {
        if sources[start] == start {
            continue;
        }
        let (first, mut at) = (blocks[start], start);
        while sources[at] != start {
            blocks[at] = blocks[sources[at]];
            at = std::mem::replace(&mut sources[at], at);
        }
        (blocks[at], sources[at]) = (first, at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use grid_core::Random;

    #[test]
    fn grouping_agrees_with_a_stable_sort() {
        let mut random = Random::new(1);
        for (length, count) in
            [(0, 0), (0, 3), (900, 1), (900, 70), (150_000, 5), (150_000, 257), (300_000, 200_001)]
        {
            // Half the entries crowd into a few lines, whose bucket must be dealt again.
            let mut key = |at: usize| match at % 2 {
                0 => random.below(count),
                _ => count - 1 - random.below(count.min(3)),
            };
            let keys: Vec<u32> = (0..length).map(|at| key(at) as u32).collect();
            let mut items: Vec<usize> = (0..length).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|&at| keys[at]);
            let offsets = group(keys.clone(), count, &mut [&mut items], &Control::new()).unwrap();
            assert!(items == expected, "{length} entries in {count} lines");
            let start = |line| expected.partition_point(|&at| keys[at] < line) as u32;
            assert!(offsets.into_iter().eq((0..=count as u32).map(start)));
        }
    }
}
