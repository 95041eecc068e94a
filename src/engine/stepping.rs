//! Steps one tile, or a part of one, through a circuit.

use std::ops::Range;

use super::circuit::{Circuit, Sink, Sums};
use super::decay::Ageing;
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
    /// Only what a step of `columns` touches in so many `planes`. Cutting first spares a loop its checks.
    #[inline(always)]
    fn cut(&mut self, columns: &Range<usize>, planes: usize) -> Surroundings<'_> {
        let (start, length) = (columns.start, columns.len() + 2 + (planes - 1) * self.stride);
        let [above, level, below] =
            [self.above, self.level, self.below].map(|tiles| &tiles[start..][..length]);
        Surroundings { above, level, below, next: &mut self.next[start..][..length], stride: self.stride }
    }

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

/// Every use of a circuit that is inlined here adds to the time of a build. So only a small circuit is joined to
/// every way of writing, and a large one only to the loops that dense soups run in.
pub(super) struct TileStepper<'a, L: Lanes, C: Circuit> {
    pub lanes: L,
    circuit: WiredCircuit<'a, L, C>,
    states: u16,
    /// Holds the output of a large circuit on its way to a writer.
    favoured: Tile,
}

impl<'a, L: Lanes, C: Circuit> TileStepper<'a, L, C> {
    #[inline(always)]
    pub fn new(lanes: L, circuit: &'a C, states: u16) -> Self {
        let circuit = WiredCircuit { circuit, scratch: circuit.scratch(lanes), sums: None };
        Self { lanes, circuit, states, favoured: Tile::EMPTY }
    }

    /// Steps neighbouring tiles without watching them.
    #[inline(never)]
    pub fn step_run(&mut self, around: &mut Surroundings, columns: Range<usize>) {
        let (lanes, states) = (self.lanes, if C::IS_SMALL { 2 } else { self.states });
        lanes.enable(
            #[inline(always)]
            move || match states {
                2 => {
                    let run = around.cut(&columns, 1);
                    for column in 0..columns.len() {
                        let window = run.window(lanes, column);
                        self.circuit.run(
                            window,
                            Part::Whole,
                            &mut Target(&mut run.next[column + 1], &mut Blind),
                        );
                    }
                }
                // A single dying state takes few enough registers to share them with the circuit.
                3 => {
                    let mut run = around.cut(&columns, 2);
                    for column in 0..columns.len() {
                        let window = run.window(lanes, column);
                        self.circuit.run(window, Part::Whole, &mut run.ageing(column, 3, &mut Blind));
                    }
                }
                _ => {
                    for column in columns {
                        self.step(around, column, Part::Whole, &mut Blind);
                    }
                }
            },
        );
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
        if const { C::IS_SMALL } {
            return self.circuit.run(window, part, &mut Target(&mut around.next[column + 1], writer));
        }
        self.circuit.run_into(window, part, &mut self.favoured);
        // The commonest rules have few states, and a constant lets the compiler unroll the loops over planes.
        match self.states {
            2 => self.pass_on(part, &mut Target(&mut around.next[column + 1], writer)),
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
