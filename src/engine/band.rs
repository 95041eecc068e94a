//! One row of tiles, in two generations, with the flags that let quiet tiles be skipped.
//!
//! A step overwrites the generation before last. If nothing in or around a tile differs from two generations
//! ago, what is about to be overwritten is the right answer already. So tiles that are empty, still or of
//! period 2 cost nothing, and a tile is *awake* only if it or a cell next to it has just broken that rhythm.

use super::tile::Tile;
use crate::pattern::set_bits;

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
    /// The tiles of which either half is awake.
    #[inline(always)]
    pub fn awake_tiles(&self, phase: Phase) -> u64 {
        self.awake[phase.index()][0] | self.awake[phase.index()][1]
    }
}

pub(super) struct Band {
    /// Plain words rather than tiles, because the allocator hands those out as untouched zero pages.
    words: Vec<u64>,
    /// The first word that is aligned for a tile.
    start: usize,
    /// Words in one phase: every plane, ghost tiles included.
    phase_words: usize,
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
    /// `None` if there is no memory for it.
    pub fn new(columns: usize, planes: usize, rows: i64) -> Option<Self> {
        const ALIGNMENT: usize = align_of::<Tile>();
        let phase_words = (columns + 2) * planes * 64;
        let words: Vec<u64> = bytemuck::try_zeroed_vec(2 * phase_words + ALIGNMENT / 8).ok()?;
        let start = words.as_ptr().addr().wrapping_neg() % ALIGNMENT / 8;
        let mut flags = Vec::new();
        flags.try_reserve_exact(columns.div_ceil(64)).ok()?;
        flags.resize(columns.div_ceil(64), Flags::default());
        Some(Self {
            words,
            start,
            phase_words,
            columns,
            rows,
            flags,
            is_awake: [false; 2],
            is_restless: rows == 0,
        })
    }

    /// Plane after plane, each with a ghost tile at both ends.
    #[inline(always)]
    pub fn tiles(&self, phase: Phase) -> &[Tile] {
        bytemuck::cast_slice(&self.words[self.start + phase.index() * self.phase_words..][..self.phase_words])
    }

    #[inline(always)]
    pub fn tiles_mut(&mut self, phase: Phase) -> &mut [Tile] {
        self.split(phase.other()).1
    }

    /// The tiles of `phase` to read, and those of the other phase to write.
    #[inline(always)]
    pub fn split(&mut self, phase: Phase) -> (&[Tile], &mut [Tile]) {
        let (first, second) = self.words[self.start..][..2 * self.phase_words].split_at_mut(self.phase_words);
        let (read, write) = if phase.0 { (second, first) } else { (first, second) };
        (bytemuck::cast_slice(read), bytemuck::cast_slice_mut(write))
    }

    /// Where in [`Self::tiles`] a tile of the world is.
    #[inline(always)]
    pub fn place(&self, plane: usize, column: usize) -> usize {
        plane * (self.columns + 2) + column + 1
    }

    /// The bits of `group` that stand for real tiles.
    #[inline(always)]
    pub fn group_mask(&self, group: usize) -> u64 {
        crate::pattern::low_bits((self.columns - 64 * group) as i64)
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
        for group in 0..self.flags.len() {
            let (all, flags) = (self.group_mask(group), &mut self.flags[group]);
            flags.awake[phase.index()] = [0; 2];
            (flags.awake[phase.other().index()], flags.filled[phase.other().index()]) = ([all; 2], all);
        }
        (self.is_awake[phase.index()], self.is_awake[phase.other().index()]) = (false, true);
    }

    /// Clears a tile's `filled` flags if it has no cells within `mask` in either phase. A tile that changes is
    /// stepped again, so it is enough to ask this of one that has just stayed as it was.
    #[inline(always)]
    pub fn note_if_empty(&mut self, column: usize, mask: &Tile) {
        // The planes of one phase are followed by those of the other.
        let (tiles, mut place) = (self.all_tiles(), column + 1);
        while let Some(tile) = tiles.get(place) {
            if tile.iter().zip(mask.iter()).fold(0, |any, (cells, mask)| any | cells & mask) != 0 {
                return;
            }
            place += self.columns + 2;
        }
        self.flags[column / 64].filled.iter_mut().for_each(|filled| *filled &= !(1 << (column % 64)));
    }

    #[inline(always)]
    fn all_tiles(&self) -> &[Tile] {
        bytemuck::cast_slice(&self.words[self.start..][..2 * self.phase_words])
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
        for group in 0..self.flags.len() {
            self.flags[group].awake[phase.index()] = [self.group_mask(group); 2];
        }
        self.is_awake[phase.index()] = true;
    }
}
