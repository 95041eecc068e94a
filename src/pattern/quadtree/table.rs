//! A hash table that gives each different value a small number.
//!
//! Values lie in a list in the order of their arrival, and a number is a place in that list. An open-addressed index
//! leads from a value to its number. Each slot of the index holds six bits of the hash above the number, so that a
//! probe seldom has to fetch a value that turns out to be another.

use std::hint::{black_box, select_unpredictable};

use bytemuck::{Pod, Zeroable};

/// The number of a square among those of its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct NodeId(pub u32);

impl NodeId {
    /// The square with no cells, on every level.
    pub const EMPTY: Self = Self(0);
    /// The bits above these are free for tags.
    pub const BITS: u32 = 26;
    pub const MASK: u32 = (1 << Self::BITS) - 1;
}

/// The system refused memory, or a table has run out of numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Full;

/// A large index is rebuilt in parts, so that no insertion takes long.
const SLOTS_PER_PART: usize = 1 << 17;
const VALUES_PER_PART: usize = 1 << 15;
const INSERTIONS_PER_PART: usize = 1 << 10;

/// A value is a few `T`s, as many for each. The size of `T` is a multiple of 16 bytes.
#[derive(Clone)]
pub(super) struct Table<T> {
    values: Vec<T>,
    len: usize,
    /// 0 marks a free slot. Its length is a power of two.
    index: Vec<u32>,
    /// The index that is being built to replace it, and how many values that has so far.
    larger: Option<(Vec<u32>, usize)>,
    /// The length at which the list or the index next needs attention.
    grows_at: usize,
}

#[inline(always)]
fn hash_of<T: Pod>(value: &[T]) -> u64 {
    const KEYS: [u64; 3] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93, 0x2545_f491_4f6c_dd1d];
    let (mut hash, mut key) = (0u64, KEYS[0]);
    for pair in bytemuck::cast_slice::<T, u8>(value).chunks_exact(16) {
        let [a, b]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
        let product = u128::from(a ^ key) * u128::from(b ^ KEYS[1]);
        hash = hash.wrapping_add((product >> 64) as u64 ^ product as u64);
        key = key.wrapping_add(KEYS[2]);
    }
    hash
}

#[inline(always)]
fn first_slot(index: &[u32], hash: u64) -> usize {
    (hash >> 32) as usize & (index.len() - 1)
}

#[inline(always)]
fn tag_of(hash: u64) -> u32 {
    hash as u32 & !NodeId::MASK
}

#[inline(always)]
fn file(index: &mut [u32], hash: u64, id: usize) {
    let mut slot = first_slot(index, hash);
    while index[slot] != 0 {
        slot = (slot + 1) & (index.len() - 1);
    }
    index[slot] = tag_of(hash) | id as u32;
}

impl<T: Pod + Eq> Table<T> {
    /// It starts with the value of `width` zeros, as [`NodeId::EMPTY`].
    pub fn new(width: usize) -> Self {
        Self { values: vec![T::zeroed(); width], len: 1, index: vec![0; 4], larger: None, grows_at: 1 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, id: NodeId, width: usize) -> &[T] {
        &self.values[id.0 as usize * width..][..width]
    }

    /// Loads what a lookup of each value will need. The loads do not wait for each other, as the lookups would.
    #[inline(always)]
    pub fn prefetch<const N: usize>(&self, values: &[T; N]) {
        let mut likely = [0; N];
        for (likely, value) in likely.iter_mut().zip(values) {
            let hash = hash_of(std::slice::from_ref(value));
            *likely = self.index[first_slot(&self.index, hash)] ^ tag_of(hash);
        }
        let mut loaded = 0;
        for likely in likely {
            let id = select_unpredictable(likely < self.len as u32, likely, 0);
            loaded |= bytemuck::bytes_of(&self.values[id as usize])[0];
        }
        black_box(loaded);
    }

    /// The number of `value`, which must not be all zeros.
    #[inline(always)]
    pub fn intern(&mut self, value: &[T]) -> Result<NodeId, Full> {
        let hash = hash_of(value);
        let mut slot = first_slot(&self.index, hash);
        while self.index[slot] != 0 {
            let id = NodeId(self.index[slot] ^ tag_of(hash));
            if id.0 <= NodeId::MASK && self.get(id, value.len()) == value {
                return Ok(id);
            }
            slot = (slot + 1) & (self.index.len() - 1);
        }
        if self.len == self.grows_at {
            self.grow(value.len())?;
            file(&mut self.index, hash, self.len);
        } else {
            self.index[slot] = tag_of(hash) | self.len as u32;
        }
        value.iter().for_each(|&item| self.values.push(item));
        self.len += 1;
        Ok(NodeId(self.len as u32 - 1))
    }

    /// Makes room for at least one more value.
    #[cold]
    fn grow(&mut self, width: usize) -> Result<(), Full> {
        if self.len > NodeId::MASK as usize {
            return Err(Full);
        }
        if self.values.len() == self.values.capacity() {
            // Doubling would ask for much that is never used, which counts where address space is limited.
            self.values.try_reserve_exact((self.len / 2).max(8) * width).map_err(|_| Full)?;
        }
        let max_load = |index: &[u32]| index.len() * 5 / 8;
        let mut next_look = max_load(&self.index);
        if self.len >= next_look {
            let slots = (2 * self.index.len()).max(32);
            let (mut larger, mut done) = self.larger.take().unwrap_or((Vec::new(), 1));
            larger.try_reserve_exact(slots - larger.len()).map_err(|_| Full)?;
            // Filing touches pages all over it, and having them all mapped at once would be slow.
            larger.resize(slots.min(larger.len() + SLOTS_PER_PART), 0);
            if larger.len() == slots {
                let end = self.len.min(done + VALUES_PER_PART);
                (done..end).for_each(|id| file(&mut larger, hash_of(self.get(NodeId(id as u32), width)), id));
                done = end;
            }
            if done == self.len {
                (next_look, self.index) = (max_load(&larger), larger);
            } else {
                (next_look, self.larger) = (self.len + INSERTIONS_PER_PART, Some((larger, done)));
            }
        }
        self.grows_at = next_look.min(self.values.capacity() / width).min(NodeId::MASK as usize + 1);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_keep_their_numbers_while_the_index_is_rebuilt_in_parts() {
        let mut table = Table::<[u32; 4]>::new(1);
        for number in 1..6 * VALUES_PER_PART as u32 {
            for number in [number, number.div_ceil(2), number] {
                assert_eq!(table.intern(&[[number, 0, 7, 0]]).unwrap(), NodeId(number));
            }
        }
    }
}
