//! Finds the cells of enlarged pixel art, from where its ink starts and ends.

use std::ops::Range;

use super::bitmap::Bitmap;

const MAX_PITCH: usize = 1024;
/// A cell and its gap are at least so many times as wide as the gap. A wider gap is a row of dead cells.
const MIN_PITCH_PER_GAP: usize = 5;
/// A grid that does not start at the picture's corner must be so many times as coarse as one that does. At twice, it
/// would shrink every block of a Life pattern to a cell.
const MIN_GAIN_OF_OFFSET: usize = 3;

/// How well the edges of the ink must keep to a grid.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    Exact,
    /// One edge in ten may stray.
    Close,
}

/// For each place along one axis, how many edges lie just before it.
#[derive(Clone)]
struct EdgeCounts(Vec<u64>);

impl EdgeCounts {
    fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The first of the places, `pitch` apart, at which the edges lie; `None` if they lie elsewhere too.
    fn phase(&self, pitch: usize, fit: Fit) -> Option<usize> {
        let count_at = |phase: usize| self.0.iter().skip(phase).step_by(pitch).sum::<u64>();
        let total = self.total();
        let needed = match fit {
            Fit::Exact => total,
            Fit::Close => total - total / 10,
        };
        (0..pitch).find(|&phase| count_at(phase) >= needed)
    }
}

#[derive(Clone)]
struct Axis {
    starts: EdgeCounts,
    ends: EdgeCounts,
}

impl Axis {
    fn new(length: usize) -> Self {
        Self { starts: EdgeCounts(vec![0; length]), ends: EdgeCounts(vec![0; length]) }
    }

    #[inline]
    fn note(&mut self, place: usize, before: u8, after: u8) {
        self.starts.0[place] += u64::from(!is_ink(before) && is_ink(after));
        self.ends.0[place] += u64::from(is_ink(before) && !is_ink(after));
    }

    fn inverted(&self) -> Self {
        Self { starts: self.ends.clone(), ends: self.starts.clone() }
    }

    fn all_edges(&self) -> EdgeCounts {
        EdgeCounts(self.starts.0.iter().zip(&self.ends.0).map(|(starts, ends)| starts + ends).collect())
    }

    /// Where the first cell starts, and the gap after each, if ink always starts and ends at the same phases.
    fn offset_and_gap(&self, pitch: usize, fit: Fit) -> Option<(usize, usize)> {
        if self.starts.total() == 0 || self.ends.total() == 0 {
            return None;
        }
        let start = self.starts.phase(pitch, fit)?;
        let end = self.ends.phase(pitch, fit)?;
        Some((start, (start + pitch - end) % pitch))
    }
}

fn is_ink(tone: u8) -> bool {
    tone >= 128
}

/// Where the ink of a picture starts and ends.
pub(super) struct Outline {
    width: usize,
    height: usize,
    across: Axis,
    down: Axis,
    ink_pixels: usize,
    /// The rows whose first pixel is ink.
    inked_row_starts: usize,
}

impl Outline {
    pub fn of(tones: &Bitmap) -> Self {
        let mut across = Axis::new(tones.width);
        let mut down = Axis::new(tones.height);
        for row in tones.rows() {
            for x in 1..row.len() {
                across.note(x, row[x - 1], row[x]);
            }
        }
        for (y, (above, row)) in (1..).zip(tones.rows().zip(tones.rows().skip(1))) {
            for (&before, &after) in above.iter().zip(row) {
                down.note(y, before, after);
            }
        }
        Self {
            width: tones.width,
            height: tones.height,
            across,
            down,
            ink_pixels: tones.values.iter().filter(|&&tone| is_ink(tone)).count(),
            inked_row_starts: tones.rows().filter(|row| is_ink(row[0])).count(),
        }
    }

    /// The outline of the ground.
    pub fn inverted(&self) -> Self {
        Self {
            across: self.across.inverted(),
            down: self.down.inverted(),
            ink_pixels: self.width * self.height - self.ink_pixels,
            inked_row_starts: self.height - self.inked_row_starts,
            ..*self
        }
    }

    /// The mean length of the runs of ink in its rows.
    pub fn mean_run(&self) -> f64 {
        let runs = self.across.starts.total() + self.inked_row_starts as u64;
        self.ink_pixels as f64 / runs.max(1) as f64
    }

    fn is_divided_by(&self, pitch: usize) -> bool {
        self.width.is_multiple_of(pitch) && self.height.is_multiple_of(pitch)
    }

    /// The sizes that a cell could have, in pixels, the largest first.
    fn pitches(&self) -> impl Iterator<Item = usize> + use<> {
        (2..=self.width.min(self.height).min(MAX_PITCH)).rev()
    }
}

/// Square cells, in pixels.
pub(super) struct Grid {
    /// From the start of one cell to that of the next.
    pitch: usize,
    gap: usize,
    /// Where the first whole cell starts.
    left: usize,
    top: usize,
}

impl Grid {
    /// Cells with lines between them, as `render` and most other programs draw them.
    pub fn with_gaps(outline: &Outline, fit: Fit) -> Option<Self> {
        let mean_run = outline.mean_run();
        // No run of ink crosses a gap.
        outline.pitches().filter(|&pitch| mean_run < pitch as f64).find_map(|pitch| {
            let (left, gap) = outline.across.offset_and_gap(pitch, fit)?;
            let (top, gap_down) = outline.down.offset_and_gap(pitch, fit)?;
            let is_thin = gap > 0 && gap * MIN_PITCH_PER_GAP <= pitch;
            // A lone square suits a grid with any gap, so then the picture's edges must agree.
            let is_lone = outline.ink_pixels <= pitch * pitch;
            let fills_picture = left == 0 && top == 0 && outline.is_divided_by(pitch);
            (is_thin && gap == gap_down && (fills_picture || !is_lone)).then_some(Self {
                pitch,
                gap,
                left,
                top,
            })
        })
    }

    /// The coarsest grid of cells that touch; `None` if that is a cell for each pixel.
    pub fn without_gaps(outline: &Outline, fit: Fit) -> Option<Self> {
        let across = outline.across.all_edges();
        let down = outline.down.all_edges();
        if across.total() + down.total() == 0 {
            return None;
        }
        let with_pitch = |pitch: usize| {
            Some(Self { pitch, gap: 0, left: across.phase(pitch, fit)?, top: down.phase(pitch, fit)? })
        };
        let mut whole_grids =
            outline.pitches().filter(|&pitch| outline.is_divided_by(pitch)).filter_map(with_pitch);
        let whole = whole_grids.find(|grid| grid.left == 0 && grid.top == 0);

        // The picture may have been cropped, or given a border.
        let min_pitch = MIN_GAIN_OF_OFFSET * whole.as_ref().map_or(1, |grid| grid.pitch);
        let has_evidence = across.0.iter().chain(&down.0).filter(|&&count| count > 0).count() > 4;
        let offset =
            outline.pitches().take_while(|&pitch| has_evidence && pitch >= min_pitch).find_map(with_pitch);
        let grid = offset.or(whole)?;

        // Fewer than three cells die at once, so a picture of one or two squares more likely shows blocks.
        if outline.ink_pixels < 3 * grid.pitch * grid.pitch && grid.pitch.is_multiple_of(2) {
            return with_pitch(grid.pitch / 2);
        }
        Some(grid)
    }

    /// The mean tone of each cell.
    pub fn cells_of(&self, tones: &Bitmap) -> Bitmap {
        let columns = self.spans(self.left, tones.width);
        let rows = self.spans(self.top, tones.height);
        let mut values = Vec::with_capacity(columns.len() * rows.len());
        for row in &rows {
            for column in &columns {
                let mut sum = 0;
                for y in row.clone() {
                    let pixels = &tones.values[y * tones.width..][column.clone()];
                    sum += pixels.iter().map(|&tone| usize::from(tone)).sum::<usize>();
                }
                values.push((sum / (row.len() * column.len())) as u8);
            }
        }
        Bitmap { width: columns.len(), height: rows.len(), values }
    }

    /// The pixels of each cell along one axis, with those that the picture's edges cut off.
    fn spans(&self, offset: usize, length: usize) -> Vec<Range<usize>> {
        let mut spans = Vec::new();
        if offset > self.gap {
            spans.push(0..offset - self.gap);
        }
        for start in (offset..length).step_by(self.pitch) {
            spans.push(start..length.min(start + self.pitch - self.gap));
        }
        spans
    }
}
