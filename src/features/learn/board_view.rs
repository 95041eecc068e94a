//! The signs on a step's cells. Each is a glyph of its own, so that none depends on colour.

use ratatui::style::{Modifier, Style};
use torus_life::geometry::{Point, Rect};
use torus_life::pattern::{Cells, DEAD};

use super::course::Course;
use super::exercise::{Exercise, Phase, Remark};
use super::lesson::Interaction;
use crate::app::feature::Context;
use crate::features::why::{NextGeneration, large_digits};
use crate::paint::screen::{CharPoint, CharRect};
use crate::paint::widgets::{Painter, bold, fg};
use crate::paint::{Colour, Shade, Zoom};

struct Signs<'a, 'b> {
    painter: &'a mut Painter<'b>,
    context: Context<'a>,
}

impl Signs<'_, '_> {
    /// A cell without its grid lines; `None` if it is out of view.
    fn face(&self, cell: Point) -> Option<CharRect> {
        let viewport = self.context.view.camera.viewport();
        let window = self.context.view.camera.layout().world;
        let square = viewport.characters_of(Rect::at(cell));
        let grid_line = if viewport.zoom < Zoom::DRAWING { 1 } else { 0 };
        let face = CharRect { width: square.width - grid_line, height: square.height - grid_line, ..square };
        window.encloses(face).then_some(face)
    }

    fn is_alive(&self, cell: Point) -> bool {
        self.context.world().get_folded(cell) != DEAD
    }

    /// On a live cell the glyph is cut out of the cell's colour.
    fn put(&mut self, cell: Point, at: CharPoint, glyph: char, colour: Colour) {
        let palette = self.painter.palette;
        if self.is_alive(cell) {
            let shade = self.painter.cell(at).map(|own| own.fg);
            self.painter.put(at, glyph, colour, palette.background);
            let style = Style::new().add_modifier(Modifier::BOLD | Modifier::REVERSED);
            self.painter.restyle(CharRect::at(at), shade.map_or(style, |shade| style.fg(shade)));
        } else {
            self.painter.mark(at, glyph, colour);
        }
    }

    /// Puts a glyph in the middle of the cell, or so many columns from there where the cell has room.
    fn sign(&mut self, cell: Point, column: i64, glyph: char, colour: Colour) {
        let Some(face) = self.face(cell) else { return };
        let middle = CharPoint::new(face.x + (face.width - 1) / 2 + column, face.y + face.height / 2);
        self.put(cell, if face.contains(middle) { middle } else { face.last_point() }, glyph, colour);
    }

    /// The face of a cell that has room for a digit of several rows.
    fn large_face(&self, cell: Point) -> Option<CharRect> {
        self.face(cell).filter(|face| large_digits::lines_of(0, face.size()).is_some())
    }

    fn number(&mut self, cell: Point, digit: char, colour: Colour) {
        let Some(face) = self.face(cell) else { return };
        let Some(lines) = digit.to_digit(10).and_then(|count| large_digits::lines_of(count, face.size()))
        else {
            return self.sign(cell, 0, digit, colour);
        };
        for (y, line) in face.rows().zip(lines) {
            let left = face.x + (face.width - line.chars().count() as i64) / 2;
            for (x, glyph) in (left..).zip(line.chars()) {
                self.put(cell, CharPoint::new(x, y), glyph, colour);
            }
        }
    }

    /// Whether the cell has room for a sign on each side of a number.
    fn is_wide(&self, cell: Point) -> bool {
        self.face(cell).is_some_and(|face| face.width >= 3)
    }

    /// Beside a number a ring would read as a nought, so it goes round the number, or else takes its place.
    fn ring(&mut self, cell: Point, has_number: bool) {
        let colour = self.painter.palette.accent;
        if let Some(face) = self.large_face(cell) {
            let mut glyphs = large_digits::brackets_of(face);
            if !has_number {
                for x in face.x + 1..face.right() - 1 {
                    glyphs.extend([face.y, face.bottom() - 1].map(|y| (CharPoint::new(x, y), '─')));
                }
            }
            for (at, glyph) in glyphs {
                self.put(cell, at, glyph, colour);
            }
        } else if has_number && self.is_wide(cell) {
            self.sign(cell, -1, '(', colour);
            self.sign(cell, 1, ')', colour);
        } else {
            self.sign(cell, 0, '○', colour);
        }
    }

    /// A mark keeps a space from the cell's number, for the same reason.
    fn mark(&mut self, cell: Point, number: Option<char>) {
        let palette = self.painter.palette;
        match (number, self.large_face(cell)) {
            (Some(number), Some(face)) => {
                self.badge(cell, ' ', palette.accent);
                self.number(cell, number, palette.accent);
                self.put(cell, face.corner(), '●', palette.accent);
            }
            (Some(number), None) if self.is_wide(cell) => {
                self.badge(cell, ' ', palette.accent);
                self.sign(cell, -1, '●', palette.accent);
                self.sign(cell, 1, number, palette.text);
            }
            _ => self.badge(cell, '●', palette.accent),
        }
    }

    /// Fills the cell with one colour, with a glyph cut out of it.
    fn badge(&mut self, cell: Point, glyph: char, colour: Colour) {
        let Some(face) = self.face(cell) else { return };
        let background = self.painter.palette.background;
        let middle = CharPoint::new(face.x + (face.width - 1) / 2, face.y + face.height / 2);
        let style =
            if self.is_alive(cell) { bold(colour).add_modifier(Modifier::REVERSED) } else { bold(colour) };
        for at in face.points() {
            self.painter.put(at, if at == middle { glyph } else { ' ' }, colour, background);
        }
        self.painter.restyle(face, style);
        // The last half row of a large cell.
        if self.is_alive(cell) && self.context.view.camera.viewport().zoom < Zoom::DRAWING {
            self.painter.restyle(CharRect { y: face.bottom(), height: 1, ..face }, fg(colour));
        }
    }

    fn cursor(&mut self, cell: Point) {
        let Some(face) = self.face(cell) else { return };
        let palette = self.painter.palette;
        let y = face.y + face.height / 2;
        // Where cells have a grid line between them, the brackets stand on it and hide no sign.
        let (left, right) =
            if face.width > 2 { (face.x - 1, face.right()) } else { (face.x, face.right() - 1) };
        for (at, bracket) in [(CharPoint::new(left, y), '['), (CharPoint::new(right, y), ']')] {
            if face.contains(at) {
                self.put(cell, at, bracket, palette.accent);
            } else {
                self.painter.put(at, bracket, palette.accent, palette.panel);
                self.painter.restyle(CharRect::at(at), bold(palette.accent));
            }
        }
    }
}

/// Arrows ahead of each glider. Those of the learner's own come last, and in the accent colour.
fn draw_courses(signs: &mut Signs, exercise: &Exercise) {
    let palette = signs.painter.palette;
    let board = &exercise.step().board;
    let mut own: Cells = exercise.lifted_piece().collect();
    if own.is_empty() {
        own = exercise.attempt.changed.iter().copied().collect();
    }
    let mut gliders = vec![(&board.cells, palette.text)];
    gliders.extend(board.inputs.iter().map(|(_, cells)| (cells, palette.text)));
    gliders.push((&own, palette.accent));

    for (glider, colour) in gliders {
        let Some(course) = Course::of(glider, board) else { continue };
        for cell in course.cells {
            if !signs.is_alive(cell) {
                signs.sign(cell, 0, course.arrow, colour);
            }
        }
    }
}

pub(super) fn draw(painter: &mut Painter, exercise: &Exercise, context: Context) {
    let palette = painter.palette;
    let step = exercise.step();
    let mut signs = Signs { painter, context };
    let board = &step.board;
    let is_solved = matches!(exercise.phase, Phase::Solved { .. });
    let is_close = context.view.camera.viewport().zoom <= Zoom::DRAWING;
    let is_at_work = !exercise.has_run && !is_solved && context.world().generation() == 0 && is_close;
    if is_at_work && !exercise.ticks() {
        // Without tints the grid is made of small dots too.
        let dot = if palette.has_tints {
            '·'
        } else if context.view.appearance.is_ascii {
            ':'
        } else {
            '•'
        };
        let is_empty = |&cell: &Point| context.world().get(cell) == DEAD;
        for cell in board.area.points().filter(is_empty) {
            signs.sign(cell, 0, dot, palette.faint);
        }
        for (letter, cells) in &board.inputs {
            for cell in cells.points() {
                signs.sign(cell, 0, *letter, palette.text);
            }
        }
    }
    if is_at_work && matches!(step.interaction, Interaction::Place(_)) {
        draw_courses(&mut signs, exercise);
    }
    let has_numbers = step.shows_numbers && is_at_work;
    let next_generation = has_numbers.then(|| NextGeneration::of(context.world()));
    let number_of = |cell: Point| {
        let (_, count) = next_generation.as_ref()?.transition(cell);
        let is_shown = count > 0 || context.world().get_folded(cell) != DEAD;
        if is_shown { char::from_digit(count, 10) } else { None }
    };
    for cell in Rect::of_size(board.size).points() {
        if let Some(number) = number_of(cell) {
            signs.number(cell, number, palette.faint);
        }
    }
    if !(is_solved && context.document.playback.is_playing()) {
        for cell in board.rings.points() {
            signs.ring(cell, number_of(cell).is_some());
        }
    }
    if matches!(step.interaction, Interaction::Mark) {
        for &cell in &exercise.attempt.changed {
            signs.mark(cell, number_of(cell));
        }
    }
    if is_at_work && let Some(Remark::Clue(cell)) = &exercise.remark {
        let column = if has_numbers { 1 } else { 0 };
        signs.sign(*cell, column, '◆', palette.good);
    }
    if is_close && let Phase::Failed(mistake) = &exercise.phase {
        for &cell in &mistake.cells {
            signs.badge(cell, '!', palette.bad);
        }
    }
    if is_at_work && !exercise.ticks() {
        for face in exercise.lifted_piece().filter_map(|cell| signs.face(cell)).collect::<Vec<_>>() {
            for at in face.points() {
                signs.painter.put(at, '▒', palette.of(Shade::Held), palette.background);
            }
        }
        if !matches!(step.interaction, Interaction::Place(_)) {
            signs.cursor(exercise.cursor);
        }
    }
}
