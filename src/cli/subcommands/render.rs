//! `render`: an animated GIF, or a PNG.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, ValueHint};
use torus_life::analysis::lcm;
use torus_life::engine::Universe;
use torus_life::geometry::{DotRect, Point, Rect};
use torus_life::text::{counted, printable};

use super::film::{FilmArguments, Timing};
use crate::app::viewing_time;
use crate::cli::arguments::{AppearanceArguments, FORCE_HELP, PatternArguments};
use crate::cli::config::Config;
use crate::cli::overwriting::Inputs;
use crate::cli::progress::ProgressMeter;
use crate::cli::start::{HEADLESS_WORLD, words_of};
use crate::cli::values::{generations, region, step};
use crate::cli::{UsageError, report};
use crate::paint::{self, Ages, Animation, Canvas, Framing, Scene};
use crate::storage::{self, Ending, EndingKind};

const DEFAULT_LENGTH: u64 = 100;
/// Pixels in all the frames together: a few minutes of work.
const MAX_PIXEL_FRAMES: u128 = 1 << 35;
const MAX_FRAMES: u64 = 1_000_000;
/// A still picture gets its ages and trails from so many generations before it.
const WARM_UP: u64 = 24;
/// A longer cycle is not looked for.
const MAX_CYCLE: u64 = 4096;
const MARGIN: i64 = 2;
/// A picture with fewer live cells is more likely of a pattern, whose whole run is worth seeing.
const MIN_PORTRAIT_CELLS: u128 = 500;

#[derive(Args)]
pub(in crate::cli) struct RenderArguments {
    /// The file to make: a .gif or a .png
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: PathBuf,
    #[arg(long, help = FORCE_HELP)]
    pub force: bool,
    /// The last generation [default: 0 for a PNG; for a GIF 100, whole periods of a pattern that repeats, or the
    /// ending of `parent` or `assemble`]
    #[arg(short, long, value_name = "N", value_parser = generations, allow_hyphen_values = true)]
    pub generations: Option<u64>,
    /// Pixels a cell [default: up to 16, for a picture of up to 640 across]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    pub cell_size: Option<u32>,
    #[command(flatten)]
    film: FilmArguments,
    /// Generations a frame
    #[arg(long, value_name = "N", default_value = "1", value_parser = step)]
    pub step: u64,
    /// The cells to show [default: the world, the words or the picture, or all that the pattern visits]
    #[arg(long, value_name = "X,Y,WxH", value_parser = region, allow_hyphen_values = true)]
    pub region: Option<Rect>,
    #[command(flatten)]
    pub appearance: AppearanceArguments,
    #[command(flatten)]
    pub start: PatternArguments,
}

pub(super) fn run(arguments: &RenderArguments, out: &mut impl Write) -> Result<()> {
    let path = &arguments.output;
    let extension = path.extension().unwrap_or_default();
    let is_gif = extension.eq_ignore_ascii_case("gif");
    if !is_gif && !extension.eq_ignore_ascii_case("png") {
        bail!(UsageError("the output's name must end in .gif or .png"));
    }
    if !is_gif && arguments.film.needs_gif() {
        bail!(UsageError("--hold, --hold-last and --reverse are for a .gif"));
    }
    if !arguments.force {
        let inputs =
            Inputs { pattern: &arguments.start.pattern, config: arguments.appearance.config.as_deref() };
        inputs.check_other_output(path)?;
    }
    let config = Config::load(&arguments.appearance)?;
    let theme = config.settings.theme;
    let look = config.look.unwrap_or_default();
    let canvas_for = |area: Rect| {
        Canvas::new(DotRect::covering(area, 1).size(), arguments.cell_size.map(i64::from), theme, look)
            .map_err(|error| anyhow!("{error}; --region shows a part"))
    };

    let source = arguments.start.source()?;
    let mut world = arguments.start.build(&source, HEADLESS_WORLD)?;
    let cycle = if is_gif { cycle_of(&world)? } else { None };
    let ending = source.provenance().ending.filter(|ending| is_gif && ending.is_made_for());
    let default_generations = match ending {
        Some(ending) => ending.generation - world.generation(),
        None if is_gif => default_length(cycle, arguments.step),
        None => 0,
    };
    let generations = arguments.generations.unwrap_or(default_generations);
    let ending = if generations == default_generations { ending } else { None };
    // A still picture is the last frame of a short film.
    let skipped = if is_gif { 0 } else { generations.saturating_sub(WARM_UP) };
    let step = if is_gif { arguments.step } else { 1 };
    let frames = (generations - skipped).div_ceil(step) + 1;
    let check_size = |area: Rect| {
        let pixels = canvas_for(area)?.pixels();
        let is_sensible =
            frames <= MAX_FRAMES && pixels.area() as u128 * u128::from(frames) <= MAX_PIXEL_FRAMES;
        ensure!(
            is_sensible,
            "the animation would be {frames} frames of {pixels} pixels; raise --step, or lower -g or --cell-size"
        );
        Ok(())
    };
    let words = words_of(&arguments.start.pattern);
    let is_portrait =
        world.population() >= MIN_PORTRAIT_CELLS && storage::holds_picture(&arguments.start.pattern);
    let mut fixed_area = arguments.region.or(world.size().map(Rect::of_size));
    if is_gif && fixed_area.is_none() {
        if ending.is_some_and(|ending| ending.kind == EndingKind::Far) {
            let mut built = world.try_clone()?;
            built.step(generations)?;
            fixed_area = Some(stage_for(&built));
        } else if words.is_some() || is_portrait {
            fixed_area = Some(stage_for(&world));
        }
    }
    check_size(fixed_area.unwrap_or(padded_bounds(&world)))?;

    // Without a fixed area the frames are stepped twice, first to find the area that they need.
    let total = if fixed_area.is_none() { generations.saturating_mul(2) - skipped } else { generations };
    let mut progress = ProgressMeter::new(total);
    progress.step(&mut world, skipped)?;
    let end = world.generation().saturating_add(generations - skipped);
    let mut advance = |world: &mut Universe| progress.step(world, step.min(end - world.generation()));
    let mut area = fixed_area.unwrap_or(padded_bounds(&world));
    if fixed_area.is_none() {
        let mut preview = world.try_clone()?;
        for _ in 1..frames {
            advance(&mut preview)?;
            if preview.bounds().is_some() {
                let cells = padded_bounds(&preview);
                area = if is_gif { area.union(cells) } else { cells };
            }
            check_size(area)?;
        }
    }
    check_size(area)?;

    let canvas = canvas_for(area)?;
    let framing = Framing::of_area(area, &world);
    let mut ages = Ages::default();
    if is_gif
        && arguments
            .film
            .delay
            .is_some_and(|delay| Duration::from_millis(delay.into()) < paint::MIN_GIF_DELAY)
    {
        report("warning: --delay was raised to 20, because browsers play a shorter frame for 100 ms");
    }
    if let Some(cycle) = cycle {
        warm_up(&mut ages, &world, framing, cycle, step)?;
    }
    let loops = cycle.is_some_and(|cycle| generations.saturating_add(step) >= cycle);
    let timing = usual_timing(loops, words.as_deref(), ending);
    let mut is_first = true;
    let mut next_scene = || -> Result<Scene> {
        if !std::mem::take(&mut is_first) {
            advance(&mut world)?;
        }
        // An ending is shown in one bright colour, without trails.
        if ending.is_some_and(|ending| ending.generation == world.generation()) {
            ages = Ages::default();
        }
        Ok(ages.next_scene(&world, framing))
    };
    storage::write_file(path, |file| {
        if is_gif {
            return arguments.film.write(Animation::new(canvas, file)?, frames, timing, next_scene);
        }
        for _ in 1..frames {
            next_scene()?;
        }
        paint::write_png(&canvas, &next_scene()?, file)
    })?;
    drop(progress);

    let length = if is_gif { format!(", {}", counted(frames, "frame")) } else { String::new() };
    Ok(writeln!(out, "Wrote {}: {} pixels{length}", printable(&path.to_string_lossy()), canvas.pixels())?)
}

fn usual_timing(loops: bool, words: Option<&str>, ending: Option<Ending>) -> Timing {
    let first = match words {
        _ if loops => Duration::ZERO,
        Some(words) => viewing_time::for_words(words),
        None => viewing_time::FOR_FIRST_FRAME,
    };
    let (milliseconds, last) = match ending {
        Some(Ending { kind: EndingKind::Near, .. }) => (500, viewing_time::FOR_ENDING),
        Some(_) => (40, viewing_time::FOR_ENDING),
        None => (100, Duration::ZERO),
    };
    Timing { first, each: Duration::from_millis(milliseconds), last }
}

/// The area that keeps these cells large and in the middle, whatever flies in or out.
fn stage_for(world: &Universe) -> Rect {
    let cells = padded_bounds(world);
    let stage = cells.padded(6 + cells.width.max(cells.height) / 10);
    stage.intersection(world.topology().extent()).unwrap_or(stage)
}

/// After how many generations the world is just as it is now, if that is soon found.
fn cycle_of(world: &Universe) -> Result<Option<u64>> {
    let Some(motion) = world.motion_as_a_whole(None)? else { return Ok(None) };
    let laps = |shift: i64, length: Option<i64>| match shift {
        0 => Some(1),
        _ => length.map(|length| lcm(shift.unsigned_abs(), length as u64) / shift.unsigned_abs()),
    };
    let across = laps(motion.shift.x, world.topology().width());
    let down = laps(motion.shift.y, world.topology().height());
    let (Some(across), Some(down)) = (across, down) else { return Ok(None) };
    let cycle = lcm(across, down).saturating_mul(motion.period);
    Ok((cycle <= MAX_CYCLE).then_some(cycle))
}

/// The last generation of a GIF. One that repeats ends just before it would be at its start again.
fn default_length(cycle: Option<u64>, step: u64) -> u64 {
    match cycle.map(|cycle| lcm(cycle, step)).filter(|&length| length <= 4 * DEFAULT_LENGTH) {
        Some(length) => DEFAULT_LENGTH.next_multiple_of(length) - step,
        None => DEFAULT_LENGTH,
    }
}

/// Gives `ages` the frames that come before the start of a loop, so that its colours do not jump there.
fn warm_up(ages: &mut Ages, world: &Universe, framing: Framing, cycle: u64, step: u64) -> Result<()> {
    let mut earlier = world.try_clone()?;
    let step = (step - 1) % cycle + 1;
    earlier.step(cycle - WARM_UP * step % cycle)?;
    for _ in 0..WARM_UP {
        ages.next_scene(&earlier, framing);
        earlier.step(step)?;
    }
    ages.precede_any();
    Ok(())
}

/// The cells with a margin, as far as the world goes.
fn padded_bounds(world: &Universe) -> Rect {
    let cells = world.with_all_states().bounds().unwrap_or(Rect::at(Point::ORIGIN)).padded(MARGIN);
    cells.intersection(world.topology().extent()).unwrap_or(cells)
}
