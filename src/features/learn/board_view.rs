//! The signs on a step's cells. Each is a glyph of its own, so that none depends on colour.

use ratatui::style::{Modifier, Style};
use torus_life::geometry::{Point, Rect};
use torus_life::pattern::DEAD;

use super::exercise::{Exercise, Phase, Remark};
use super::lesson::Interaction;
use crate::app::feature::Context;
use crate::features::why::NextGeneration;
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
    // Beside a number, other signs move aside.
    let has_numbers = step.shows_numbers && is_at_work;
    if has_numbers {
        let next_generation = NextGeneration::of(context.world());
        for cell in Rect::of_size(board.size).points() {
            let (_, count) = next_generation.transition(cell);
            if count > 0 || signs.is_alive(cell) {
                signs.sign(cell, 0, char::from_digit(count, 10).unwrap_or(' '), palette.faint);
            }
        }
    }
    let aside = if has_numbers { 1 } else { 0 };
    if !(is_solved && context.document.playback.is_playing()) {
        for cell in board.rings.points() {
            signs.sign(cell, aside, '○', palette.accent);
        }
    }
    if matches!(step.interaction, Interaction::Mark) {
        for &cell in &exercise.attempt.changed {
            signs.badge(cell, '●', palette.accent);
            if has_numbers {
                let (_, count) = NextGeneration::of(context.world()).transition(cell);
                signs.sign(cell, -1, char::from_digit(count, 10).unwrap_or(' '), palette.text);
            }
        }
    }
    if is_at_work && let Some(Remark::Clue(cell)) = &exercise.remark {
        signs.sign(*cell, aside, '◆', palette.good);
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
