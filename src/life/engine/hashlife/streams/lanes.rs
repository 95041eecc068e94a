//! Whether all of a square merely moves one way, and on which lanes.
//!
//! A block does if one period gives the same cells, moved, wherever they can be worked out: all but the outer four. A
//! larger square does if the nine overlapping squares of half its side do. It then goes on doing so for as long as its
//! result can see.

use super::bands::{Band, BandLists, Lanes, are_clear, bands_of};
use super::heading::{Heading, PERIOD};
use crate::engine::hashlife::leaves::LeafStepper;
use crate::engine::hashlife::step::Step;
use crate::pattern::quadtree::{BLOCK_LEVEL, Full, Node, NodeId};

const BLOCK_WORK: u64 = 30;
const BRANCH_WORK: u64 = 12;
/// What a table says of a square. Greater numbers are its [`Lanes`], counted from the last of these.
const UNKNOWN: u32 = 0;
const MIXED: u32 = 1;
const FIRST_LANES: u32 = 2;

/// What is known of the squares for one heading.
struct Table {
    heading: Heading,
    /// By level and number.
    entries: Vec<Vec<u32>>,
    lists: BandLists,
    bytes: usize,
}

impl Table {
    #[inline(always)]
    fn lanes_of(&mut self, step: &mut Step<LeafStepper>, node: Node) -> Result<Option<Lanes>, Full> {
        if node.is_empty() {
            return Ok(Some(Lanes::NONE));
        }
        match self.entries.get(node.level as usize).and_then(|level| level.get(node.id.0 as usize)) {
            None | Some(&UNKNOWN) => self.work_out(step, node),
            Some(&MIXED) => Ok(None),
            Some(&entry) => Ok(Some(Lanes(entry - FIRST_LANES))),
        }
    }

    fn work_out(&mut self, step: &mut Step<LeafStepper>, node: Node) -> Result<Option<Lanes>, Full> {
        let lanes =
            if node.level == BLOCK_LEVEL { self.of_block(step, node) } else { self.of_branch(step, node)? };
        let entry = lanes.map_or(MIXED, |lanes| FIRST_LANES + lanes.0);
        let (level, id) = (node.level as usize, node.id.0 as usize);
        self.entries.resize_with(self.entries.len().max(level + 1), Vec::new);
        let entries = &mut self.entries[level];
        if id >= entries.len() {
            let more = id + 1 + id.min(1024) - entries.len();
            entries.try_reserve(more).map_err(|_| Full)?;
            entries.resize(entries.len() + more, UNKNOWN);
            self.bytes += more * size_of::<u32>();
        }
        entries[id] = entry;
        Ok(lanes)
    }

    fn of_block(&mut self, step: &mut Step<LeafStepper>, node: Node) -> Option<Lanes> {
        const INNER: u64 = u64::MAX << PERIOD & u64::MAX >> PERIOD;
        step.work += BLOCK_WORK;
        let now = LeafStepper::tile_of(step.nodes, step.nodes.quarters(node));
        let later = step.base.stepped(&now, PERIOD).to_plane();
        let moved = self.heading.moved(&now.to_plane());
        let inner_rows = PERIOD as usize..64 - PERIOD as usize;
        if inner_rows.fold(0, |differences, y| differences | later[y] ^ moved[y]) & INNER != 0 {
            return None;
        }
        let mut ever = now;
        let mut phase = now;
        for _ in 1..PERIOD {
            phase = step.base.stepped(&phase, 1);
            ever.combine(&phase, |ever, phase| ever | phase);
        }
        Some(self.lists.add(bands_of(&ever.to_plane(), self.heading.lane_steps())))
    }

    fn of_branch(&mut self, step: &mut Step<LeafStepper>, node: Node) -> Result<Option<Lanes>, Full> {
        let (across, down) = self.heading.lane_steps();
        let level = node.level - 1;
        // The quarters come first, as most squares that are mixed have one that is known to be.
        for id in step.nodes.quarters(node) {
            if self.lanes_of(step, Node { level, id })?.is_none() {
                return Ok(None);
            }
        }
        step.work += BRANCH_WORK;
        let mut bands: Vec<Band> = Vec::new();
        for (index, id) in (0..).zip(step.nine_of(node)?) {
            let Some(own) = self.lanes_of(step, Node { level, id })? else { return Ok(None) };
            let offset = (across * (index % 3) + down * (index / 3)) << (level - 1);
            bands.extend(self.lists.get(own).iter().map(|band| band.moved(offset)));
        }
        Ok(Some(self.lists.add(bands)))
    }
}

/// For each heading of the second tree, a table for the opposite one and a table for that.
pub(super) struct LaneTables(Vec<[Table; 2]>);

impl LaneTables {
    pub fn new(headings: &[Heading]) -> Self {
        let table = |heading| Table { heading, entries: Vec::new(), lists: BandLists::default(), bytes: 0 };
        Self(headings.iter().map(|&heading| [table(heading.opposite()), table(heading)]).collect())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().flatten().map(|table| table.bytes + table.lists.bytes()).sum()
    }

    /// Whether the two squares hold nothing but ships that fly opposite ways, and will never touch.
    #[inline(always)]
    pub fn pass(
        &mut self,
        step: &mut Step<LeafStepper>,
        level: u32,
        [first, second]: [NodeId; 2],
    ) -> Result<bool, Full> {
        for [against, along] in &mut self.0 {
            if let Some(own) = against.lanes_of(step, Node { level, id: first })?
                && let Some(other) = along.lanes_of(step, Node { level, id: second })?
                && are_clear(against.lists.get(own), along.lists.get(other), along.heading.lane_steps())
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
