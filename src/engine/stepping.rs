//! Steps one tile, or a part of one, through a circuit.

use std::ops::Range;

use super::circuit::{Circuit, Sink, Sums};
use super::decay::{Ageing, planes_for};
use super::lanes::Lanes;
use super::sinks::{Blind, Target, Writer};
use super::tile::{HALF_LANES, SLICES, Tile};
use super::window::Window;

/// The tiles that a step of one band reads, and those that it writes.
pub(super) struct Surroundings<'a> {
    pub above: &'a [Tile],
    pub level: &'a [Tile],
    pub below: &'a [Tile],
    pub next: &'a mut [Tile],
    /// From a tile to the same one in the next plane.
    pub stride: usize,
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    fn window<L>(&self, lanes: L, column: usize) -> Window<'a, L> {
        let (above, level, below) =
            (three(self.above, column), three(self.level, column), three(self.below, column));
        Window { lanes, above, level, below, first_lane: 0 }
    }

    #[inline(always)]
    fn ageing<'b, W>(&'b mut self, column: usize, states: u16, writer: &'b mut W) -> Ageing<'b, W> {
        let (now, next) = (&self.level[column + 1..], &mut self.next[column + 1..]);
        Ageing { now, next, stride: self.stride, states, writer }
    }
}

/// A tile of the world and those on either side of it.
#[inline(always)]
fn three(tiles: &[Tile], column: usize) -> &[Tile; 3] {
    tiles[column..].first_chunk().expect("every band has a ghost tile at each end")
}

/// Some rows of a tile.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Whole,
    /// 0 for the upper one. The vectors must be narrower than a slice.
    Half(usize),
}

impl Part {
    /// Where it starts in a slice, and how many vectors it takes from there.
    #[inline(always)]
    fn vectors<L: Lanes>(self) -> (usize, usize) {
        match self {
            Self::Whole => (0, SLICES / L::COUNT),
            Self::Half(half) => (half % 2 * HALF_LANES, HALF_LANES / L::COUNT),
        }
    }
}

/// `DECAYS` is true for rules with dying states.
pub(super) struct TileStepper<'a, L: Lanes, C: Circuit, const DECAYS: bool> {
    pub lanes: L,
    circuit: WiredCircuit<'a, L, C>,
    states: u16,
    /// The circuit's output, on its way to the dying states.
    favoured: Tile,
}

impl<'a, L: Lanes, C: Circuit, const DECAYS: bool> TileStepper<'a, L, C, DECAYS> {
    #[inline(always)]
    pub fn new(lanes: L, circuit: &'a C, states: u16) -> Self {
        let circuit = WiredCircuit { circuit, scratch: circuit.scratch(lanes), sums: None };
        Self { lanes, circuit, states, favoured: Tile::EMPTY }
    }

    /// Steps neighbouring tiles without watching them. Cutting the slices first spares the loop its checks.
    #[inline(always)]
    pub fn step_run(&mut self, around: &mut Surroundings, columns: Range<usize>) {
        let (start, length) = (columns.start, columns.len());
        let further_planes = if DECAYS { (planes_for(self.states) - 1) * around.stride } else { 0 };
        let end = start + length + 2 + further_planes;
        let mut run = Surroundings {
            above: &around.above[start..end],
            level: &around.level[start..end],
            below: &around.below[start..end],
            next: &mut around.next[start..end],
            stride: around.stride,
        };
        for column in 0..length {
            if DECAYS && self.states == 3 {
                // A single dying state takes few enough registers to share them with the circuit.
                let window = run.window(self.lanes, column);
                self.circuit.run(window, Part::Whole, &mut run.ageing(column, 3, &mut Blind));
            } else {
                self.step(&mut run, column, Part::Whole, &mut Blind);
            }
        }
    }

    #[inline(always)]
    pub fn step(
        &mut self,
        around: &mut Surroundings,
        column: usize,
        part: Part,
        writer: &mut impl Writer<L>,
    ) {
        let window = around.window(self.lanes, column);
        if !DECAYS {
            return self.circuit.run(window, part, &mut Target(&mut around.next[column + 1], writer));
        }
        self.circuit.run_into(window, part, &mut self.favoured);
        // The commonest rules have few states, and a constant lets the compiler unroll the loops over planes.
        match self.states {
            3 => self.pass_on(part, &mut around.ageing(column, 3, writer)),
            4 => self.pass_on(part, &mut around.ageing(column, 4, writer)),
            states => self.pass_on(part, &mut around.ageing(column, states, writer)),
        }
    }

    #[inline(always)]
    fn pass_on(&self, part: Part, sink: &mut impl Sink<L>) {
        let (first_lane, vectors) = part.vectors::<L>();
        for slice in 0..SLICES {
            for vector in 0..vectors {
                let lane = first_lane + vector * L::COUNT;
                sink.put(self.lanes, slice, lane, self.lanes.load(&self.favoured, slice * SLICES + lane));
            }
        }
    }
}

/// A circuit with its working space.
struct WiredCircuit<'a, L: Lanes, C: Circuit> {
    circuit: &'a C,
    scratch: C::Scratch<L>,
    /// Made when they are first needed, which for a sparse pattern is never.
    sums: Option<Sums>,
}

impl<L: Lanes, C: Circuit> WiredCircuit<'_, L, C> {
    #[inline(always)]
    fn run(&mut self, window: Window<L>, part: Part, sink: &mut impl Sink<L>) {
        let (first_lane, vectors) = part.vectors::<L>();
        let sums = if C::NEEDS_ONLY_SUMS && matches!(part, Part::Whole) && vectors > 1 {
            let sums = self.sums.get_or_insert(Sums::EMPTY);
            sums.prepare(window);
            Some(&*sums)
        } else {
            None
        };
        if const { L::COUNT == HALF_LANES && C::IS_SMALL } && vectors == 2 {
            self.circuit.run(window, sums, &mut self.scratch, sink);
            self.circuit.run(Window { first_lane: HALF_LANES, ..window }, sums, &mut self.scratch, sink);
        } else {
            for vector in 0..vectors {
                let window = Window { first_lane: first_lane + vector * L::COUNT, ..window };
                self.circuit.run(window, sums, &mut self.scratch, sink);
            }
        }
    }

    /// Out of line, so that the circuit is compiled once for all the ways of writing dying states.
    #[inline(never)]
    fn run_into(&mut self, window: Window<L>, part: Part, tile: &mut Tile) {
        window.lanes.enable(
            #[inline(always)]
            move || match part {
                Part::Half(half) if const { L::COUNT < SLICES } => {
                    self.run(window, Part::Half(half), &mut Target(tile, &mut Blind));
                }
                _ => self.run(window, Part::Whole, &mut Target(tile, &mut Blind)),
            },
        );
    }
}
