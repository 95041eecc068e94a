//! `show`: generations side by side, as text.

use std::io::Write;

use anyhow::{Result, ensure};
use torus_life::analysis::{Fate, Verdict};
use torus_life::engine::Universe;
use torus_life::geometry::{Point, Rect, Size};
use torus_life::pattern::{ALIVE, DEAD};
use torus_life::text::counted;
use torus_life::topology::Topology;

use crate::app::setup::DefaultWorld;
use crate::cli::arguments::PatternArguments;
use crate::cli::start::label_of;

const SMALL_TORUS: DefaultWorld = DefaultWorld::torus(Size::new(10, 8));
const GAP: &str = "   ";
const MAX_PICTURES_PER_LINE: i64 = 3;
/// Fewer pictures go on a line rather than make it longer than this.
const MAX_LINE_WIDTH: i64 = 120;
const MAX_PICTURE_AREA: i64 = 1 << 24;
/// How far past the last generation a verdict is looked for.
const LOOKAHEAD: u64 = 1000;

pub(super) fn run(start: &PatternArguments, generations: u64, out: &mut impl Write) -> Result<()> {
    let mut world = start.world(SMALL_TORUS)?;
    let too_large = |area: Rect| {
        format!("{}: {} is too large to print; try `run` or `render`", label_of(&start.pattern), area.size())
    };
    let first_area = area_of(&world, None).unwrap_or_default();
    ensure!(first_area.size().area() <= MAX_PICTURE_AREA, too_large(first_area));
    let verdict = world.verdict_within(generations.saturating_add(LOOKAHEAD))?;
    let first = world.generation();
    let repeat = verdict.and_then(|verdict| first_repeat(&world, verdict));
    let last = first.saturating_add(generations).min(repeat.unwrap_or(u64::MAX));

    // One frame for all the pictures shows how the pattern moves.
    let mut preview = world.try_clone()?;
    let mut area = first_area;
    while preview.size().is_none() && preview.generation() < last {
        preview.step(1)?;
        area = area_of(&preview, Some(area)).unwrap_or(area);
        ensure!(area.size().area() <= MAX_PICTURE_AREA, too_large(area));
    }

    let gap = GAP.len() as i64;
    let per_line = ((MAX_LINE_WIDTH + gap) / (area.width + gap)).clamp(1, MAX_PICTURES_PER_LINE) as usize;
    let mut pictures = Vec::new();
    loop {
        pictures.push(picture_of(&world, area));
        let is_last = world.generation() == last;
        if is_last || pictures.len() == per_line {
            write_side_by_side(&std::mem::take(&mut pictures), out)?;
        }
        if is_last {
            break;
        }
        world.step(1)?;
    }

    let cells = counted(world.population(), "live cell");
    let steps = counted(last - first, "generation");
    let ending = match verdict {
        Some(verdict) if verdict.since <= last => format!("Verdict: {verdict}."),
        Some(verdict) => format!("Still changing; run on, the verdict is: {verdict}."),
        None => "No verdict yet; `torus-life analyze` looks further.".into(),
    };
    Ok(writeln!(out, "{cells} after {steps}. {ending}")?)
}

/// The area to print: all of a bounded world, or else the cells with a margin, together with `so_far`.
fn area_of(world: &Universe, so_far: Option<Rect>) -> Option<Rect> {
    if let Some(size) = world.size() {
        return Some(Rect::of_size(size));
    }
    let area = match (world.bounds(), so_far) {
        (Some(cells), Some(so_far)) => so_far.union(cells.padded(1)),
        (Some(cells), None) => cells.padded(1),
        (None, Some(_)) => return None,
        (None, None) => Rect::at(Point::ORIGIN).padded(1),
    };
    area.intersection(world.topology().extent())
}

/// The first generation that is empty, or exactly the same as an earlier one.
fn first_repeat(world: &Universe, Verdict { fate, since, motion, .. }: Verdict) -> Option<u64> {
    match fate {
        Fate::Extinct => Some(since),
        Fate::StillLife | Fate::Oscillator => Some(since + motion.period),
        Fate::Spaceship => {
            let periods = periods_to_return(world.topology(), motion.shift)?;
            // A pattern made of copies of itself comes round sooner than one cell does.
            let mut start = world.try_clone().ok()?;
            start.step(since - start.generation()).ok()?;
            let cells = start.snapshot().ok()?;
            let times = |count: i64| Point::new(motion.shift.x * count, motion.shift.y * count);
            (1..=periods)
                .find(|&count| periods % count == 0 && start.repeats(&cells, times(count)))
                .map(|count| since + count as u64 * motion.period)
        }
        _ => None,
    }
}

/// After how many moves by `shift` a cell is back where it began, if the edges ever bring it back.
fn periods_to_return(topology: Topology, shift: Point) -> Option<i64> {
    let limit = match topology.size() {
        Some(size) => size.area(),
        None => topology.width().or(topology.height())?,
    };
    let mut place = Point::ORIGIN;
    for periods in 1..=limit {
        place = topology.fold(place + shift).unwrap_or(shift);
        if place == Point::ORIGIN {
            return Some(periods);
        }
    }
    None
}

/// The lines that show one generation: a heading, and then the rows.
fn picture_of(world: &Universe, area: Rect) -> Vec<String> {
    let glyph = |cell| match world.get(cell) {
        DEAD => '.',
        // The letters of RLE.
        state if world.rule().life_like().is_none() && world.rule().has_own_states() => {
            char::from(b'A' + (state - 1) % 24)
        }
        ALIVE => 'O',
        _ => '+',
    };
    let rows = area.rows().map(|y| area.columns().map(|x| glyph(Point::new(x, y))).collect());
    std::iter::once(format!("Gen {}", world.generation())).chain(rows).collect()
}

fn write_side_by_side(pictures: &[Vec<String>], out: &mut impl Write) -> Result<()> {
    let width = pictures.iter().flatten().map(String::len).max().unwrap_or(0);
    for row in 0..pictures[0].len() {
        let parts: Vec<_> = pictures
            .iter()
            .map(|picture| picture[row].clone() + &" ".repeat(width - picture[row].len()))
            .collect();
        writeln!(out, "{}", parts.join(GAP).trim_end())?;
    }
    Ok(writeln!(out)?)
}
