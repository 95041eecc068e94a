//! Tells pixel art, drawings and photographs apart, and finds what is ink and what is ground.

use super::PictureKind;
use super::grid::{Fit, Grid, Outline};
use super::indexed::{Colour, Indexed};
use super::plane::Plane;

/// More colours than this come from lossy compression or smoothing, which may move an edge here and there.
const MAX_CLEAN_COLOURS: usize = 32;
/// A colour this near to the ground's counts as the same paper.
const PAPER_GRAIN: u8 = 24;
/// Pixel art has at least this share of plain ground.
const MIN_GROUND_OF_ART: f64 = 0.25;
/// For each pixel of ink, pixel art has at most so many that are neither clearly ink nor clearly ground.
const MAX_DOUBT_OF_ART: f64 = 0.1;
/// With this share of plain ground a picture is a drawing, however soft its lines.
const MIN_GROUND_OF_SKETCH: f64 = 0.75;
/// Where ink comes in shorter runs than this, each pixel is a cell.
const MAX_RUN_OF_FINE_ART: f64 = 4.0;

/// One of the colours that a picture uses.
struct Swatch {
    colour: Colour,
    pixels: f64,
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

/// The kind of a picture, and its tones. In a photograph, light is alive; in anything else, ink is.
pub(super) fn recognise(Indexed { numbers, palette }: Indexed) -> (PictureKind, Plane) {
    let swatches = swatches_of(&numbers, &palette);
    let levels = Levels::of(&swatches);
    let share = |is_counted: &dyn Fn(&Swatch) -> bool| {
        let pixels: f64 =
            swatches.iter().filter(|swatch| is_counted(swatch)).map(|swatch| swatch.pixels).sum();
        pixels / numbers.values.len() as f64
    };
    let ground = share(&|swatch| swatch.contrast <= PAPER_GRAIN);
    let ink = share(&|swatch| levels.inkiness(swatch) >= 0.5);
    let doubtful = share(&|swatch| (0.35..0.65).contains(&levels.inkiness(swatch)));
    let colours = swatches.iter().filter(|swatch| swatch.pixels > 0.0).count();
    let is_crisp =
        colours <= 2 || (ground >= MIN_GROUND_OF_ART && doubtful <= MAX_DOUBT_OF_ART * ink.min(1.0 - ink));

    let swatch_of = |number: u8| swatches.get(usize::from(number));
    if !is_crisp && ground < MIN_GROUND_OF_SKETCH {
        let tones = numbers.mapped(|number| swatch_of(number).map_or(0, |swatch| swatch.colour.lightness()));
        return (PictureKind::Photograph, tones);
    }
    let tone_of = |swatch: &Swatch| (255.0 * levels.inkiness(swatch)).round() as u8;
    let mut tones = numbers.mapped(|number| swatch_of(number).map_or(0, tone_of));
    if ink > 0.5 && !has_transparency(&swatches) {
        tones = tones.mapped(|tone| !tone);
    }

    let outline = Outline::of(&tones);
    let fit = if colours <= MAX_CLEAN_COLOURS { Fit::Exact } else { Fit::Close };
    if let Some(grid) = Grid::with_gaps(&outline, fit) {
        (PictureKind::PixelArt, grid.cells_of(&tones))
    } else if let Some(grid) = Grid::with_gaps(&outline.inverted(), fit) {
        // The colour between the cells is the ground, even if the cells cover more.
        (PictureKind::PixelArt, grid.cells_of(&tones).mapped(|tone| !tone))
    } else if let Some(grid) = Grid::without_gaps(&outline, fit) {
        (PictureKind::PixelArt, grid.cells_of(&tones))
    } else if colours <= 2 || (is_crisp && outline.mean_run() < MAX_RUN_OF_FINE_ART) {
        (PictureKind::PixelArt, tones)
    } else {
        (PictureKind::Drawing, tones)
    }
}

/// A swatch for each colour of the palette. The ground is what is transparent, or else the commonest colour.
fn swatches_of(numbers: &Plane, palette: &[Colour]) -> Vec<Swatch> {
    let counts = numbers.histogram();
    let mut swatches = Vec::new();
    for (&colour, count) in palette.iter().zip(counts) {
        swatches.push(Swatch { colour, pixels: count as f64, contrast: 0 });
    }

    let ground = if has_transparency(&swatches) {
        // It is taken to lie on whichever of black and white shows it better.
        let opaque = swatches.iter().filter(|swatch| swatch.colour != Colour::Transparent);
        let is_dark = mean_of(opaque, |swatch| swatch.colour.lightness()).is_some_and(|mean| mean < 128.0);
        Colour::grey(if is_dark { 255 } else { 0 })
    } else {
        // Of two that are as common, the top left corner has the ground.
        let corner = usize::from(numbers.values[0]);
        let commonest = (0..palette.len()).max_by_key(|&number| (counts[number], number == corner));
        palette[commonest.unwrap_or(corner)]
    };
    for swatch in &mut swatches {
        if swatch.pixels > 0.0 {
            swatch.contrast = contrast(swatch.colour, ground);
        }
    }
    swatches
}

/// It is 0 only for equal colours, or if one is transparent.
fn contrast(a: Colour, b: Colour) -> u8 {
    let (Colour::Opaque(a), Colour::Opaque(b)) = (a, b) else { return 0 };
    let sum: u32 = a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum();
    sum.div_ceil(3) as u8
}

fn has_transparency(swatches: &[Swatch]) -> bool {
    swatches.iter().any(|swatch| swatch.colour == Colour::Transparent && swatch.pixels > 0.0)
}

/// The mean over all their pixels; `None` if they have none.
fn mean_of<'a>(swatches: impl Iterator<Item = &'a Swatch>, value: impl Fn(&Swatch) -> u8) -> Option<f64> {
    let mut pixels = 0.0;
    let mut sum = 0.0;
    for swatch in swatches {
        pixels += swatch.pixels;
        sum += swatch.pixels * f64::from(value(swatch));
    }
    (pixels > 0.0).then(|| sum / pixels)
}
