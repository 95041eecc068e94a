//! One row of tiles, in two generations, with the flags that let quiet tiles be skipped.
//!
//! A step overwrites the generation before last. If nothing in or around a tile differs from two generations
//! ago, what is about to be overwritten is the right answer already. So tiles that are empty, still or of
//! period 2 cost nothing, and a tile is *awake* only if it or a cell next to it has just broken that rhythm.
//! Vectors narrower than a slice take a tile's upper and lower half apart, so each half wakes by itself.

use bytes::{Buf, Bytes, BytesMut};

use super::tile::{SIDE, Tile};
use crate::pattern::{low_bits, set_bits};

/// Which of a band's two buffers is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Phase(bool);

impl Phase {
    pub const BOTH: [Self; 2] = [Self(false), Self(true)];

    #[inline(always)]
    pub fn other(self) -> Self {
        Self(!self.0)
    }

    pub fn after(self, generations: u64) -> Self {
        Self(self.0 != (generations % 2 == 1))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A bit for each of 64 neighbouring tiles: a *group*.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flags {
    /// Is a tile of the world.
    pub real: u64,
    /// Is not filled by the world, so that ghost cells may lie in it.
    pub clipped: u64,
    /// Must be stepped when this phase is the current one: the tile's upper half, and its lower.
    pub awake: [[u64; 2]; 2],
    /// May hold cells in this phase.
    pub filled: [u64; 2],
    /// So busy at the last review that it is stepped without looking for changes.
    pub restless: u64,
    /// Written from outside since the last step.
    pub edited: u64,
}

impl Flags {
    /// For a group whose left side lies `width` cells from the world's right, in a band with so many `rows`.
    fn new(width: i64, rows: i64) -> Self {
        let (real, whole) = (low_bits((width + SIDE - 1) / SIDE), low_bits(width / SIDE));
        Self { real, clipped: if rows < SIDE { real } else { real & !whole }, ..Self::default() }
    }

    /// The tiles of which either half is awake.
    #[inline(always)]
    pub fn awake_tiles(&self, phase: Phase) -> u64 {
        self.awake[phase.index()][0] | self.awake[phase.index()][1]
    }
}

pub(super) struct Band {
    /// The tiles of each phase.
    memory: [BytesMut; 2],
    pub columns: usize,
    /// How many rows belong to the world: 64 except in the last band, and 0 in a ghost band.
    pub rows: i64,
    pub flags: Vec<Flags>,
    /// Whether any tile is awake in each phase.
    pub is_awake: [bool; 2],
    /// Whether all its tiles count as restless. Such a band keeps itself awake until the next review, so its
    /// neighbours need not wake it. That goes for ghost bands too.
    pub is_restless: bool,
}

impl Band {
    /// One band for each of the `heights`; `None` if there is no memory for them.
    ///
    /// They share one allocation, because the system hands out a large one as zero pages that cost nothing until a
    /// cell is born in them.
    pub fn stack(
        width: i64,
        planes: usize,
        heights: impl ExactSizeIterator<Item = i64>,
    ) -> Option<Vec<Self>> {
        let columns = ((width + SIDE - 1) / SIDE) as usize;
        let phase_bytes = planes * (columns + 2) * size_of::<Tile>();
        let bytes = phase_bytes.checked_mul(2 * heights.len())?.checked_add(align_of::<Tile>())?;
        let mut memory = BytesMut::from(Bytes::from(bytemuck::try_zeroed_vec::<u8>(bytes).ok()?));
        memory.advance(memory.as_ptr().addr().wrapping_neg() % align_of::<Tile>());
        let mut bands = Vec::new();
        bands.try_reserve_exact(heights.len()).ok()?;
        for rows in heights {
            let mut flags = Vec::new();
            flags.try_reserve_exact(columns.div_ceil(64)).ok()?;
            flags.extend((0..width).step_by(64 * SIDE as usize).map(|x| Flags::new(width - x, rows)));
            let memory = Phase::BOTH.map(|_| memory.split_to(phase_bytes));
            bands.push(Self { memory, columns, rows, flags, is_awake: [false; 2], is_restless: rows == 0 });
        }
        Some(bands)
    }

    /// Plane after plane, each with a ghost tile at both ends.
    #[inline(always)]
    pub fn tiles(&self, phase: Phase) -> &[Tile] {
        bytemuck::cast_slice(&self.memory[phase.index()])
    }

    #[inline(always)]
    pub fn tiles_mut(&mut self, phase: Phase) -> &mut [Tile] {
        bytemuck::cast_slice_mut(&mut self.memory[phase.index()])
    }

    /// The tiles of `phase` to read, and those of the other phase to write.
    #[inline(always)]
    pub fn split(&mut self, phase: Phase) -> (&[Tile], &mut [Tile]) {
        let [first, second] = &mut self.memory;
        let (read, write) = if phase.0 { (second, first) } else { (first, second) };
        (bytemuck::cast_slice(read), bytemuck::cast_slice_mut(write))
    }

    /// Where in [`Self::tiles`] a tile of the world is.
    #[inline(always)]
    pub fn place(&self, plane: usize, column: usize) -> usize {
        plane * (self.columns + 2) + column + 1
    }

    /// The columns whose tiles may hold cells.
    #[inline(always)]
    pub fn filled_columns(&self, phase: Phase) -> impl Iterator<Item = usize> + '_ {
        let groups = self.flags.iter().enumerate();
        groups.flat_map(move |(group, flags)| {
            set_bits(flags.filled[phase.index()]).map(move |bit| 64 * group + bit)
        })
    }

    #[inline(always)]
    pub fn is_filled(&self, phase: Phase, column: usize) -> bool {
        self.flags[column / 64].filled[phase.index()] >> (column % 64) & 1 == 1
    }

    pub fn is_tile_awake(&self, phase: Phase, column: usize) -> bool {
        self.flags[column / 64].awake_tiles(phase) >> (column % 64) & 1 == 1
    }

    pub fn awake_tiles(&self, phase: Phase) -> u64 {
        self.flags.iter().map(|flags| u64::from(flags.awake_tiles(phase).count_ones())).sum()
    }

    /// Notes that every tile was stepped from `phase` unwatched, and so may hold cells and must be stepped again.
    #[inline(always)]
    pub fn note_all_stepped(&mut self, phase: Phase) {
        for flags in &mut self.flags {
            flags.awake[phase.index()] = [0; 2];
            flags.awake[phase.other().index()] = [flags.real; 2];
            flags.filled[phase.other().index()] = flags.real;
        }
        (self.is_awake[phase.index()], self.is_awake[phase.other().index()]) = (false, true);
    }

    /// Clears a tile's `filled` flags if it has no cells within `mask` in either phase. A tile that changes is
    /// stepped again, so it is enough to ask this of one that has just stayed as it was.
    #[inline(always)]
    pub fn note_if_empty(&mut self, column: usize, mask: &Tile) {
        for phase in Phase::BOTH {
            for tile in self.tiles(phase).iter().skip(column + 1).step_by(self.columns + 2) {
                if (0..64).fold(0, |any, word| any | tile[word] & mask[word]) != 0 {
                    return;
                }
            }
        }
        self.flags[column / 64].filled.iter_mut().for_each(|filled| *filled &= !(1 << (column % 64)));
    }

    pub fn mark_edited(&mut self, phase: Phase, column: usize) {
        let flags = &mut self.flags[column / 64];
        flags.filled[phase.index()] |= 1 << (column % 64);
        flags.edited |= 1 << (column % 64);
    }

    #[inline(always)]
    pub fn wake_tile(&mut self, phase: Phase, column: usize) {
        self.wake(phase, column / 64, [1 << (column % 64); 2]);
    }

    /// Wakes the upper and the lower halves of some tiles of a group.
    #[inline(always)]
    pub fn wake(&mut self, phase: Phase, group: usize, [upper, lower]: [u64; 2]) {
        let awake = &mut self.flags[group].awake[phase.index()];
        *awake = [awake[0] | upper, awake[1] | lower];
        self.is_awake[phase.index()] |= upper | lower != 0;
    }

    /// Wakes the columns that are awake in another band.
    pub fn wake_like(&mut self, other: &Self, phase: Phase) {
        for (group, flags) in other.flags.iter().enumerate() {
            self.wake(phase, group, [flags.awake_tiles(phase); 2]);
        }
    }

    #[inline(always)]
    pub fn wake_all(&mut self, phase: Phase) {
        self.flags.iter_mut().for_each(|flags| flags.awake[phase.index()] = [flags.real; 2]);
        self.is_awake[phase.index()] = true;
    }
}
