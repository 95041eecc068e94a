//! A byte for each pixel.

use torus_life::geometry::Size;

/// It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub values: Vec<u8>,
}

/// What makes a stored picture upright: first the swap, then the flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Orientation {
    swaps_axes: bool,
    flips_left_right: bool,
    flips_top_bottom: bool,
}

impl Orientation {
    pub fn from_exif(number: u32) -> Self {
        Self {
            swaps_axes: matches!(number, 5..=8),
            flips_left_right: matches!(number, 2 | 3 | 6 | 7),
            flips_top_bottom: matches!(number, 3 | 4 | 7 | 8),
        }
    }
}

/// The run of old pixels that make one new pixel, along one axis.
struct Blend {
    first: usize,
    /// They add up to 1.
    weights: Vec<f32>,
}

impl Blend {
    /// A tent as wide as two pixels of the coarser side, which averages when shrinking and interpolates when enlarging.
    fn all(old_length: usize, new_length: usize) -> Vec<Self> {
        let scale = old_length as f32 / new_length as f32;
        let radius = scale.max(1.0);
        let mut blends = Vec::new();
        for index in 0..new_length {
            let middle = (index as f32 + 0.5) * scale;
            let first = (middle - radius).max(0.0) as usize;
            let end = ((middle + radius).ceil() as usize).min(old_length);
            let height_at = |old: usize| (1.0 - (old as f32 + 0.5 - middle).abs() / radius).max(0.0);
            let total: f32 = (first..end).map(height_at).sum();
            blends.push(Self { first, weights: (first..end).map(|old| height_at(old) / total).collect() });
        }
        blends
    }
}

impl Bitmap {
    pub fn size(&self) -> Size {
        Size::new(self.width as i64, self.height as i64)
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.values.chunks_exact(self.width)
    }

    /// How many pixels have each value.
    pub fn histogram(&self) -> [u64; 256] {
        let mut counts = [0; 256];
        for &value in &self.values {
            counts[usize::from(value)] += 1;
        }
        counts
    }

    /// Gives each pixel the value that `change` has for its old one.
    pub fn mapped(mut self, change: impl Fn(u8) -> u8) -> Self {
        let table: [u8; 256] = std::array::from_fn(|value| change(value as u8));
        for value in &mut self.values {
            *value = table[usize::from(*value)];
        }
        self
    }

    pub fn upright(self, orientation: Orientation) -> Self {
        let mut bitmap = if orientation.swaps_axes { self.transposed() } else { self };
        // Reversing all the pixels flips both ways.
        if orientation.flips_top_bottom {
            bitmap.values.reverse();
        }
        if orientation.flips_left_right != orientation.flips_top_bottom {
            for row in bitmap.values.chunks_exact_mut(bitmap.width) {
                row.reverse();
            }
        }
        bitmap
    }

    fn transposed(self) -> Self {
        let mut values = Vec::with_capacity(self.values.len());
        for x in 0..self.width {
            values.extend(self.rows().map(|row| row[x]));
        }
        Self { width: self.height, height: self.width, values }
    }

    pub fn resized(&self, size: Size) -> Self {
        let width = size.width.max(1) as usize;
        let height = size.height.max(1) as usize;
        let across = Blend::all(self.width, width);
        let mut values = Vec::with_capacity(width * height);
        let mut blended_row = vec![0.0; self.width];
        for down in Blend::all(self.height, height) {
            blended_row.fill(0.0);
            for (row, weight) in self.rows().skip(down.first).zip(down.weights) {
                for (sum, &value) in blended_row.iter_mut().zip(row) {
                    *sum += weight * f32::from(value);
                }
            }
            for Blend { first, weights } in &across {
                let parts = blended_row[*first..].iter().zip(weights).map(|(value, weight)| value * weight);
                values.push(parts.sum::<f32>().round() as u8);
            }
        }
        Self { width, height, values }
    }
}
