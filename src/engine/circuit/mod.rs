//! Rules as logic circuits that decide a whole vector of cells at once.

mod decision;
mod diagram;
mod life;
mod totalistic;

pub(super) use decision::Decision;
pub(super) use life::Life;
pub(super) use totalistic::Totalistic;

use super::lanes::Lanes;
use super::window::Window;

/// Receives the next generation of a window, slice by slice.
pub(super) trait Sink<L: Lanes> {
    fn put(&mut self, lanes: L, slice: usize, first_lane: usize, cells: L::Vector);
}

pub(super) trait Circuit: Send + Sync + 'static {
    /// Whether its code is small enough to be repeated for each half of a tile.
    const IS_SMALL: bool = false;
    /// Working space, set up once for a whole band.
    type Scratch<L: Lanes>;

    fn scratch<L: Lanes>(&self, lanes: L) -> Self::Scratch<L>;

    /// The time that a tile takes, with Life as 1.
    fn cost(&self) -> u64;

    /// Works out which cells of the window are alive next.
    fn run<L: Lanes>(&self, window: Window<L>, scratch: &mut Self::Scratch<L>, sink: &mut impl Sink<L>);
}

/// A line's cells, and how many of each three side by side are alive.
#[derive(Clone, Copy)]
struct Sum<V> {
    centre: V,
    low: V,
    high: V,
}

#[inline(always)]
fn sum_of<L: Lanes>(window: &Window<L>, line: usize) -> Sum<L::Vector> {
    let line = window.line(line);
    let [low, high] = window.lanes.add(line.left, line.centre, line.right);
    Sum { centre: line.centre, low, high }
}

/// The binary digits of the sum of three lines, the ones first.
#[inline(always)]
fn total_of<L: Lanes>(lanes: L, [above, level, below]: [Sum<L::Vector>; 3]) -> [L::Vector; 4] {
    let [one, carried_two] = lanes.add(above.low, level.low, below.low);
    let [two, four] = lanes.add(above.high, level.high, below.high);
    let fours = lanes.ternary::<0x78>(four, two, carried_two);
    [one, lanes.xor(two, carried_two), fours, lanes.without(four, fours)]
}
