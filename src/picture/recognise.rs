//! Tells pixel art, drawings and photographs apart, and finds what is ink and what is ground.

use std::ops::RangeInclusive;

use super::PictureKind;
use super::bitmap::Bitmap;
use super::grid::{Fit, Grid, Outline};
use super::indexed::{Colour, Indexed};

/// More colours than this come from lossy compression or smoothing, which may move an edge here and there.
const MAX_CLEAN_COLOURS: usize = 32;
/// A colour this near to the ground's counts as the same paper.
const PAPER_GRAIN: u8 = 24;
/// Pixel art has at least this share of plain ground.
const MIN_GROUND_OF_ART: f64 = 0.25;
/// For each pixel of ink, pixel art has at most so many that are neither clearly ink nor clearly ground.
const MAX_DOUBT_OF_ART: f64 = 0.1;
/// A drawing has at most so many pixels of shading for each one of ink.
const MAX_SHADING_OF_DRAWING: f64 = 0.3;
/// With this share of plain ground a picture is no photograph, unless that ground is dark.
const MIN_GROUND_OF_SKETCH: f64 = 0.75;
/// Less transparency than this is only a rounded corner or the like.
const MIN_TRANSPARENT_GROUND: f64 = 0.05;
/// Where ink comes in shorter runs than this, each pixel is a cell.
const MAX_RUN_OF_FINE_ART: f64 = 4.0;

/// One of the colours of a palette.
struct Swatch {
    colour: Colour,
    /// Of all the pixels.
    share: f64,
    /// How far it is from the ground's colour.
    contrast: u8,
}

/// The mean contrasts of the two groups into which a picture's colours fall.
#[derive(Clone, Copy)]
struct Levels {
    ground: f64,
    ink: f64,
}

impl Levels {
    /// Moves the border between the groups to halfway between their means, until it has had time to settle.
    fn of(swatches: &[Swatch]) -> Self {
        const ROUNDS: usize = 16;
        let strongest = swatches.iter().map(|swatch| swatch.contrast).max().unwrap_or_default();
        let mut levels = Self { ground: 0.0, ink: strongest.max(1).into() };
        for _ in 0..ROUNDS {
            let mean = |is_ink: bool| {
                let group = swatches.iter().filter(|swatch| (levels.inkiness(swatch) >= 0.5) == is_ink);
                mean_of(group, |swatch| swatch.contrast)
            };
            levels = Self { ground: mean(false).unwrap_or(0.0), ink: mean(true).unwrap_or(levels.ink) };
        }
        levels
    }

    /// From 0 for the ground to 1 for ink.
    fn inkiness(self, swatch: &Swatch) -> f64 {
        ((f64::from(swatch.contrast) - self.ground) / (self.ink - self.ground)).clamp(0.0, 1.0)
    }
}

/// What the colours of a picture say about it. The figures are shares of its pixels.
struct Survey {
    /// One for each colour of the palette.
    swatches: Vec<Swatch>,
    levels: Levels,
    /// What is transparent, or else the commonest colour.
    ground: Colour,
    colours: usize,
}

impl Survey {
    fn of(Indexed { numbers, palette }: &Indexed) -> Self {
        let counts = numbers.histogram();
        let mut swatches = Vec::new();
        for (&colour, count) in palette.iter().zip(counts) {
            swatches.push(Swatch { colour, share: count as f64 / numbers.values.len() as f64, contrast: 0 });
        }
        let colours = counts.iter().filter(|&&count| count > 0).count();

        let transparent = swatches.iter().find(|swatch| swatch.colour == Colour::Transparent);
        let transparent_share = transparent.map_or(0.0, |swatch| swatch.share);
        let ground =
            if transparent_share >= MIN_TRANSPARENT_GROUND || (transparent_share > 0.0 && colours <= 2) {
                Colour::Transparent
            } else {
                // Of two that are as common, the top left corner has the ground.
                let corner = usize::from(numbers.values[0]);
                let commonest = (0..palette.len()).max_by_key(|&number| (counts[number], number == corner));
                palette[commonest.unwrap_or(corner)]
            };

        let backdrop = if ground == Colour::Transparent { backdrop_for(&swatches) } else { ground };
        for swatch in swatches.iter_mut().filter(|swatch| swatch.share > 0.0) {
            swatch.contrast = contrast(swatch.colour, backdrop);
        }
        Self { levels: Levels::of(&swatches), swatches, ground, colours }
    }

    fn share_with_inkiness(&self, range: RangeInclusive<f64>) -> f64 {
        let is_counted = |swatch: &&Swatch| range.contains(&self.levels.inkiness(swatch));
        self.swatches.iter().filter(is_counted).map(|swatch| swatch.share).sum()
    }

    fn plain_ground(&self) -> f64 {
        self.swatches.iter().filter(|swatch| swatch.contrast <= PAPER_GRAIN).map(|swatch| swatch.share).sum()
    }

    /// The share of the rarer of ink and ground.
    fn figure(&self) -> f64 {
        let ink = self.share_with_inkiness(0.5..=1.0);
        ink.min(1.0 - ink)
    }

    /// Whether nearly every pixel is clearly ink or clearly ground.
    fn is_crisp(&self) -> bool {
        let doubtful = self.share_with_inkiness(0.35..=0.65);
        self.colours <= 2
            || (self.plain_ground() >= MIN_GROUND_OF_ART && doubtful <= MAX_DOUBT_OF_ART * self.figure())
    }

    /// Whether it loses little by having only two tones.
    fn is_drawing(&self) -> bool {
        let is_flat = self.share_with_inkiness(0.2..=0.8) <= MAX_SHADING_OF_DRAWING * self.figure();
        let has_dark_ground = self.ground != Colour::Transparent && self.ground.lightness() < 64;
        (self.is_crisp() && is_flat) || (self.plain_ground() >= MIN_GROUND_OF_SKETCH && !has_dark_ground)
    }

    /// Tones in which the rarer of ink and ground is alive, unless the ground is transparent.
    fn ink_of(&self, numbers: Bitmap) -> Bitmap {
        let is_swapped = self.ground != Colour::Transparent && self.share_with_inkiness(0.5..=1.0) > 0.5;
        self.tones_of(numbers, |swatch| {
            let tone = (255.0 * self.levels.inkiness(swatch)).round() as u8;
            if is_swapped { !tone } else { tone }
        })
    }

    fn tones_of(&self, numbers: Bitmap, tone_of: impl Fn(&Swatch) -> u8) -> Bitmap {
        numbers.mapped(|number| self.swatches.get(usize::from(number)).map_or(0, &tone_of))
    }
}

/// The kind of a picture, and its tones. In a photograph, light is alive; in anything else, ink is.
pub(super) fn recognise(pixels: Indexed) -> (PictureKind, Bitmap) {
    let survey = Survey::of(&pixels);
    if survey.is_crisp() || survey.plain_ground() >= MIN_GROUND_OF_SKETCH {
        let ink = survey.ink_of(pixels.numbers.clone());
        let outline = Outline::of(&ink);
        let fit = if survey.colours <= MAX_CLEAN_COLOURS { Fit::Exact } else { Fit::Close };
        if let Some(cells) = cells_of_enlarged_art(&ink, &outline, fit) {
            return (PictureKind::PixelArt, cells);
        }
        if survey.colours <= 2 || (survey.is_crisp() && outline.mean_run() < MAX_RUN_OF_FINE_ART) {
            return (PictureKind::PixelArt, ink);
        }
        if survey.is_drawing() {
            return (PictureKind::Drawing, ink);
        }
    }
    (PictureKind::Photograph, survey.tones_of(pixels.numbers, |swatch| swatch.colour.lightness()))
}

fn cells_of_enlarged_art(ink: &Bitmap, outline: &Outline, fit: Fit) -> Option<Bitmap> {
    if let Some(grid) = Grid::with_gaps(outline, fit) {
        return Some(grid.cells_of(ink));
    }
    // The colour between the cells is the ground, even if the cells cover more.
    if let Some(grid) = Grid::with_gaps(&outline.inverted(), fit) {
        return Some(grid.cells_of(ink).mapped(|tone| !tone));
    }
    Some(Grid::without_gaps(outline, fit)?.cells_of(ink))
}

/// Whichever of black and white shows the opaque colours better.
fn backdrop_for(swatches: &[Swatch]) -> Colour {
    let opaque = swatches.iter().filter(|swatch| swatch.colour != Colour::Transparent);
    let is_dark = mean_of(opaque, |swatch| swatch.colour.lightness()).is_some_and(|mean| mean < 128.0);
    Colour::grey(if is_dark { 255 } else { 0 })
}

/// It is 0 only for equal colours, or if one is transparent.
fn contrast(a: Colour, b: Colour) -> u8 {
    let (Colour::Opaque(a), Colour::Opaque(b)) = (a, b) else { return 0 };
    let sum: u32 = a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum();
    sum.div_ceil(3) as u8
}

/// The mean over all their pixels; `None` if they have none.
fn mean_of<'a>(swatches: impl Iterator<Item = &'a Swatch>, value: impl Fn(&Swatch) -> u8) -> Option<f64> {
    let mut share = 0.0;
    let mut sum = 0.0;
    for swatch in swatches {
        share += swatch.share;
        sum += swatch.share * f64::from(value(swatch));
    }
    (share > 0.0).then(|| sum / share)
}
