//! From tones to live and dead, and what keeps a small picture recognisable on the way.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use torus_life::geometry::Size;

use super::bitmap::Bitmap;

/// The tone from which a cell is more alive than dead, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Threshold(u8);

impl Threshold {
    const RANGE: RangeInclusive<i64> = 1..=99;

    /// The threshold that is nearest to `percent`, within the range.
    pub fn from_percent(percent: i64) -> Self {
        Self(percent.clamp(*Self::RANGE.start(), *Self::RANGE.end()) as u8)
    }

    pub fn percent(self) -> i64 {
        self.0.into()
    }

    fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl Default for Threshold {
    fn default() -> Self {
        Self(50)
    }
}

impl FromStr for Threshold {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim_end_matches('%').parse() {
            Ok(percent) if Self::RANGE.contains(&percent) => Ok(Self::from_percent(percent)),
            _ => Err("give a percentage from 1 to 99"),
        }
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// 1 where the tone reaches the threshold, and 0 elsewhere.
pub(super) fn cut(tones: &Bitmap, threshold: Threshold) -> Bitmap {
    tones.clone().mapped(|tone| u8::from(f32::from(tone) / 255.0 >= threshold.share()))
}

/// 1s as dense as the tones are light, by Atkinson's error diffusion. That drops a quarter of each error, which keeps
/// light and dark areas clean where there are few cells.
pub(super) fn dithered(tones: &Bitmap, threshold: Threshold) -> Bitmap {
    /// The cells that get an eighth of the error, each as the rows below and the columns from one to the left.
    const NEIGHBOURS: [(usize, usize); 6] = [(0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (2, 1)];
    // This curve takes the threshold to a half, and leaves black and white as they are.
    let exponent = 0.5_f32.ln() / threshold.share().ln();
    let levels: [f32; 256] = std::array::from_fn(|tone| (tone as f32 / 255.0).powf(exponent));

    let mut values = Vec::with_capacity(tones.values.len());
    // For this row and the next two. Column 0 is left of the picture.
    let mut errors: [_; 3] = std::array::from_fn(|_| vec![0.0; tones.width + 3]);
    for row in tones.rows() {
        for (x, &tone) in row.iter().enumerate() {
            let level = levels[usize::from(tone)] + errors[0][x + 1];
            let state = u8::from(level >= 0.5);
            values.push(state);
            for (below, column) in NEIGHBOURS {
                errors[below][x + column] += (level - f32::from(state)) / 8.0;
            }
        }
        errors[0].fill(0.0);
        errors.rotate_left(1);
    }
    Bitmap { values, ..*tones }
}

/// Spreads the tones evenly, and sets small features such as eyes off from what is around them.
pub(super) fn with_clear_features(tones: Bitmap) -> Bitmap {
    /// The cells across a feature.
    const FEATURE_SIDE: i64 = 4;
    /// How many times a feature's difference from its surroundings is added again.
    const EMPHASIS: f32 = 3.0;
    /// Solid areas would die in one generation. With a few holes in them they crumble.
    const BRIGHTNESS: f32 = 0.85;
    let mut tones = equalized(stretched(tones));
    let size = tones.size();
    let coarse = Size::new(size.width / FEATURE_SIDE, size.height / FEATURE_SIDE);
    let blurred = tones.resized(coarse).resized(size);
    for (tone, &around) in tones.values.iter_mut().zip(&blurred.values) {
        let own = f32::from(*tone);
        *tone = (BRIGHTNESS * (own + EMPHASIS * (own - f32::from(around)))) as u8;
    }
    tones
}

/// Pulls common tones apart, such as those of skin. Black and white stay as they are.
fn equalized(tones: Bitmap) -> Bitmap {
    const STRENGTH: f32 = 0.6;
    // A plain background must not get so much of the range that its noise shows.
    let max_count = (tones.values.len() as u64 / 64).max(1);
    let counts = tones.histogram();
    let mut ranks = [0; 256];
    for tone in 1..ranks.len() {
        ranks[tone] = ranks[tone - 1] + counts[tone].min(max_count);
    }
    let total = ranks[255].max(1) as f32;
    tones.mapped(|tone| {
        let by_rank = 255.0 * ranks[usize::from(tone)] as f32 / total;
        ((1.0 - STRENGTH) * f32::from(tone) + STRENGTH * by_rank).round() as u8
    })
}

/// Makes the darkest hundredth of the pixels black, and the lightest white.
fn stretched(tones: Bitmap) -> Bitmap {
    let counts = tones.histogram();
    let tone_at = |rank: usize| {
        let mut passed = 0;
        let reaches_rank = |&count: &u64| {
            passed += count as usize;
            passed > rank
        };
        counts.iter().position(reaches_rank).unwrap_or_default() as f32
    };
    let outliers = tones.values.len() / 100;
    let black = tone_at(outliers);
    let white = tone_at(tones.values.len() - 1 - outliers);
    if black == white {
        return tones;
    }
    tones.mapped(|tone| (255.0 * (f32::from(tone) - black) / (white - black)).round() as u8)
}

/// Shrinking makes thin lines faint. This brings the strongest back to full ink, and favours the fainter ones.
pub(super) fn with_bold_lines(tones: Bitmap) -> Bitmap {
    const EXPONENT: f32 = 0.75;
    let strongest = f32::from(tones.values.iter().copied().max().unwrap_or_default().max(1));
    tones.mapped(|tone| (255.0 * (f32::from(tone) / strongest).powf(EXPONENT)) as u8)
}
