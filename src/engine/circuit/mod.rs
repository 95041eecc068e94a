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

/// The nine cells around `centre` come to `one + 2 * (carried_two + two) + 4 * four`.
#[derive(Clone, Copy)]
struct Total<V> {
    centre: V,
    one: V,
    carried_two: V,
    two: V,
    four: V,
}

impl<V: Copy> Total<V> {
    #[inline(always)]
    fn of<L: Lanes<Vector = V>>(lanes: L, [above, level, below]: [Sum<V>; 3]) -> Self {
        let [one, carried_two] = lanes.add(above.low, level.low, below.low);
        let [two, four] = lanes.add(above.high, level.high, below.high);
        Self { centre: level.centre, one, carried_two, two, four }
    }
}
