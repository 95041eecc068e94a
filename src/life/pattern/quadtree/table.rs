//! A hash table that gives each different value a small number.
//!
//! Values lie in a list in the order of their arrival, and a number is a place in that list. An open-addressed index
//! leads from a value to its number. Each slot of the index holds six bits of the hash above the number, so that a
//! probe seldom has to fetch a value that turns out to be another.
//!
//! A large index is slow, as each probe waits for memory. But most new branches are the first to have their newest
//! quarter in its place. So each quarter has a *home* for one such branch, tagged like a slot, and only the others go
//! into the index. New quarters have their homes side by side, in the cache.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use crate::pattern::set_bits;

/// The number of a square among those of its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct NodeId(pub u32);

impl NodeId {
    /// The square with no cells, on every level.
    pub const EMPTY: Self = Self(0);
    /// How many bits a number takes. Those above are free for tags.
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
    /// The slots that are tried before the index, by [`home_of`].
    homes: Vec<u32>,
    /// The numbers that are in the index.
    indexed: Vec<u32>,
    /// 0 marks a free slot. Its length is a power of two.
    index: Vec<u32>,
    /// The index that is being built to replace it, and how many values that has so far.
    larger: Option<(Vec<u32>, usize)>,
    /// The number of values in the index at which it next needs attention.
    grows_at: usize,
}

#[inline(always)]
fn hash_of<T: Pod>(value: &[T]) -> u64 {
    const KEYS: [u64; 3] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93, 0x2545_f491_4f6c_dd1d];
    let mut hash = 0u64;
    let mut key = KEYS[0];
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

/// Puts `id` in the first free slot for its `hash`.
#[inline(always)]
fn insert_slot(index: &mut [u32], hash: u64, id: u32) {
    let mut slot = first_slot(index, hash);
    while index[slot] != 0 {
        slot = (slot + 1) & (index.len() - 1);
    }
    index[slot] = tag_of(hash) | id;
}

impl<T: Pod + Eq> Table<T> {
    /// A table starts with the value of `width` zeros, as [`NodeId::EMPTY`].
    pub fn new(width: usize) -> Self {
        Self {
            values: vec![T::zeroed(); width],
            len: 1,
            homes: Vec::new(),
            indexed: Vec::new(),
            index: vec![0; 4],
            larger: None,
            grows_at: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, id: NodeId, width: usize) -> &[T] {
        &self.values[id.0 as usize * width..][..width]
    }

    /// The number of `value`, which must not be all zeros.
    #[inline(always)]
    pub fn intern(&mut self, value: &[T]) -> Result<NodeId, Full> {
        self.intern_in_index(value, hash_of(value))
    }

    #[inline(always)]
    fn intern_in_index(&mut self, value: &[T], hash: u64) -> Result<NodeId, Full> {
        let mut slot = first_slot(&self.index, hash);
        while self.index[slot] != 0 {
            let id = NodeId(self.index[slot] ^ tag_of(hash));
            if id.0 <= NodeId::MASK && self.get(id, value.len()) == value {
                return Ok(id);
            }
            slot = (slot + 1) & (self.index.len() - 1);
        }
        let has_grown = self.indexed.len() == self.grows_at;
        if has_grown {
            self.grow_index(value.len())?;
        }
        let id = self.push(value)?;
        if has_grown {
            insert_slot(&mut self.index, hash, id.0);
        } else {
            self.index[slot] = tag_of(hash) | id.0;
        }
        self.indexed.push(id.0);
        Ok(id)
    }

    #[inline(always)]
    fn push(&mut self, value: &[T]) -> Result<NodeId, Full> {
        if self.values.len() == self.values.capacity() {
            self.grow_list(value.len())?;
        }
        for &item in value {
            self.values.push(item);
        }
        self.len += 1;
        Ok(NodeId(self.len as u32 - 1))
    }

    #[cold]
    fn grow_list(&mut self, width: usize) -> Result<(), Full> {
        // Doubling would ask for much that is never used, which counts where address space is limited.
        let more = (self.len / 2).max(8).min(NodeId::MASK as usize + 1 - self.len);
        if more == 0 { Err(Full) } else { self.values.try_reserve_exact(more * width).map_err(|_| Full) }
    }

    /// Makes room for at least one more value.
    #[cold]
    fn grow_index(&mut self, width: usize) -> Result<(), Full> {
        let max_load = |slots: usize| slots * 5 / 8;
        let count = self.indexed.len();
        let slots = (2 * self.index.len()).max(32);
        self.indexed.try_reserve_exact(max_load(slots) - count).map_err(|_| Full)?;
        let (mut larger, mut done) = self.larger.take().unwrap_or_default();
        larger.try_reserve_exact(slots - larger.len()).map_err(|_| Full)?;
        // Inserting touches pages all over it, and having them all mapped at once would be slow.
        larger.resize(slots.min(larger.len() + SLOTS_PER_PART), 0);
        if larger.len() == slots {
            let end = count.min(done + VALUES_PER_PART);
            for &id in &self.indexed[done..end] {
                insert_slot(&mut larger, hash_of(self.get(NodeId(id), width)), id);
            }
            done = end;
        }
        if done == count {
            self.grows_at = max_load(larger.len());
            self.index = larger;
        } else {
            self.grows_at = count + INSERTIONS_PER_PART;
            self.larger = Some((larger, done));
        }
        Ok(())
    }
}

/// The home of a branch: the highest number among its quarters, times four, plus that quarter's place.
#[inline(always)]
fn home_of([a, b, c, d]: [NodeId; 4]) -> usize {
    (a.0 << 2).max(b.0 << 2 | 1).max((c.0 << 2 | 2).max(d.0 << 2 | 3)) as usize
}

impl Table<[NodeId; 4]> {
    /// The numbers of several branches, which may be empty. A table `has_homes` always, or never.
    #[inline(always)]
    pub fn intern_branches<const N: usize>(
        &mut self,
        branches: &[[NodeId; 4]; N],
        has_homes: bool,
    ) -> Result<[NodeId; N], Full> {
        // Most are in the first place that is tried. Trying them all without a branch lets the waits for memory overlap.
        let mut hashes = [0; N];
        let mut likely = [0; N];
        for index in 0..N {
            let hash = hash_of(&[branches[index]]);
            let slot = if has_homes {
                self.likely_slot(branches[index], hash)
            } else {
                self.index[first_slot(&self.index, hash)]
            };
            hashes[index] = hash;
            likely[index] = slot ^ tag_of(hash);
        }
        let mut ids = [NodeId::EMPTY; N];
        let mut missed = 0;
        for index in 0..N {
            let id = select_unpredictable((likely[index] as usize) < self.values.len(), likely[index], 0);
            let found: u128 = bytemuck::cast(self.values[id as usize]);
            ids[index] = NodeId(id);
            missed |= u64::from(found != bytemuck::cast::<_, u128>(branches[index])) << index;
        }
        for index in set_bits(missed) {
            ids[index] = self.intern_hashed(branches[index], hashes[index], has_homes)?;
        }
        Ok(ids)
    }

    /// Like [`Self::intern_branches`], for one.
    #[inline(always)]
    pub fn intern_branch(&mut self, quarters: [NodeId; 4], has_homes: bool) -> Result<NodeId, Full> {
        self.intern_hashed(quarters, hash_of(&[quarters]), has_homes)
    }

    /// What is in the home of a branch, or in its first slot of the index if the home has another.
    #[inline(always)]
    fn likely_slot(&self, quarters: [NodeId; 4], hash: u64) -> u32 {
        let home = self.homes.get(home_of(quarters)).copied().unwrap_or(0);
        let is_elsewhere = (home != 0) & (home ^ tag_of(hash) > NodeId::MASK);
        let slot = self.index[select_unpredictable(is_elsewhere, first_slot(&self.index, hash), 0)];
        select_unpredictable(is_elsewhere, slot, home)
    }

    #[inline(always)]
    fn intern_hashed(&mut self, quarters: [NodeId; 4], hash: u64, has_homes: bool) -> Result<NodeId, Full> {
        if quarters == [NodeId::EMPTY; 4] {
            return Ok(NodeId::EMPTY);
        }
        if !has_homes {
            return self.intern_in_index(&[quarters], hash);
        }
        let home = home_of(quarters);
        if home >= self.homes.len() {
            self.add_homes(home)?;
        }
        let entry = self.homes[home];
        let tag = tag_of(hash);
        if entry == 0 {
            let id = self.push(&[quarters])?;
            self.homes[home] = tag | id.0;
            return Ok(id);
        }
        if entry ^ tag <= NodeId::MASK && self.values[(entry ^ tag) as usize] == quarters {
            return Ok(NodeId(entry ^ tag));
        }
        self.intern_in_index(&[quarters], hash)
    }

    #[cold]
    fn add_homes(&mut self, last: usize) -> Result<(), Full> {
        let length = last + 4 + last.min(4096);
        self.homes.try_reserve(length - self.homes.len()).map_err(|_| Full)?;
        self.homes.resize(length, 0);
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
