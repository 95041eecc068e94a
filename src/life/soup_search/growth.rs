//! Regularities in a series of populations, and apgsearch's codes for patterns that grow steadily.

use crate::analysis::{Apgcode, repeating_gains};
use crate::engine::{STRIDE, SoupPlane};
use crate::geometry::Rect;
use crate::pattern::Cells;

/// A population must repeat for so many strides before the slow proof is tried.
const MIN_REPEATING: usize = 128;
/// The proof of growth is slower still, so a gain must have lasted for far more strides.
const MIN_GROWING: usize = 1024;
/// The longest period of growth that gets a code, in generations, as in apgsearch.
const MAX_PERIOD: usize = 4800;
/// A soup with more than this has exploded: tiles that are busy, tiles in all, and ships in flight.
const MAX_AWAKE: usize = 1 << 10;
const MAX_TILES: usize = 1 << 14;
const MAX_SHIPS: usize = 1 << 12;

pub(super) fn has_exploded(plane: &SoupPlane) -> bool {
    let (tiles, awake) = plane.tile_counts();
    awake > MAX_AWAKE || tiles > MAX_TILES || plane.ships().len() > MAX_SHIPS
}

/// The population changes by `gain` in each `period`, which is counted in strides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StrideTrend {
    pub period: usize,
    pub gain: i64,
}

/// Whether the gain over `period` has that period itself, throughout.
fn is_steady(populations: &[u64], period: usize) -> bool {
    2 * period + repeating_gains(populations, period).count() >= populations.len()
}

impl StrideTrend {
    /// The trend with the least period that has held for long enough and is no loss. `populations` has one for each
    /// stride.
    pub fn of(populations: &[u64]) -> Option<Self> {
        let last = populations.len().checked_sub(1)?;
        for period in 1..=last.min(MAX_PERIOD) / 4 {
            let gain = populations[last] as i64 - populations[last - period] as i64;
            let length = (4 * period).max(if gain == 0 { MIN_REPEATING } else { MIN_GROWING });
            if gain >= 0 && length <= last && is_steady(&populations[last - length..], period) {
                return Some(Self { period, gain });
            }
        }
        None
    }

    fn rate(self) -> f64 {
        self.gain as f64 / self.period as f64
    }
}

/// The code of all that is on `plane`, which follows `trend`.
fn code_of(plane: &mut SoupPlane, trend: StrideTrend) -> Option<Apgcode> {
    // Samples a stride apart may repeat sooner than all the generations do.
    let max_period = (2 * trend.period * STRIDE).min(MAX_PERIOD);
    let populations: Vec<u64> =
        (0..3 * max_period / STRIDE + MIN_REPEATING).flat_map(|_| plane.step_counting()).collect();
    let gains = |step: usize| {
        populations[step..]
            .iter()
            .zip(&populations)
            .map(|(&later, &earlier)| i128::from(later) - i128::from(earlier))
    };
    let period = (1..=max_period).find(|&period| is_steady(&populations, period))?;
    let pulse =
        (1..=period).find(|&pulse| gains(period).zip(gains(period).skip(pulse)).all(|(a, b)| a == b))?;
    let [sum, squares, cubes] =
        [1, 2, 3].map(|power| gains(pulse).take(period).map(|gain| gain.pow(power)).sum::<i128>());
    Some(format!("yl{period}_{pulse}_{sum}_{:x}", md5::compute(format!("{squares}#{cubes}"))).into())
}

/// `area`, widened until its border cuts through no object.
fn widened_past_objects(area: Rect, cells: &Cells) -> Rect {
    let population = |area: Rect| cells.clipped(area).population();
    (0..64)
        .map(|margin| area.padded(margin))
        .find(|&area| population(area) == population(area.padded(3)))
        .unwrap_or(area)
}

/// A code for each thing that grows on `plane`, if alone they account for its `trend`; otherwise one for the whole.
pub(super) fn codes_of_growers(
    plane: &mut SoupPlane,
    trend: StrideTrend,
    spare: &mut SoupPlane,
) -> Option<Vec<Apgcode>> {
    let cells = plane.cells();
    let mut codes = Vec::new();
    let mut rate = 0.0;
    for area in plane.busy_areas() {
        spare.start(&cells.clipped(widened_past_objects(area, &cells)));
        let mut populations = Vec::new();
        while populations.len() < (4 * trend.period).max(MIN_GROWING) * 3 / 2 && !has_exploded(spare) {
            spare.step();
            populations.push(spare.population());
        }
        if let Some(own) = StrideTrend::of(&populations).filter(|own| own.gain > 0)
            && let Some(code) = code_of(spare, own)
        {
            codes.push(code);
            rate += own.rate();
        }
    }
    if (rate - trend.rate()).abs() < 1e-9 { Some(codes) } else { Some(vec![code_of(plane, trend)?]) }
}
