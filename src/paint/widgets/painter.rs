//! Draws ratatui's widgets, and has what ratatui lacks: the palette, click targets, images, and single cells.
//!
//! Widgets are laid out in ratatui's `Rect`. The cells of a world may lie off the screen, so they are placed with the
//! signed `CharRect`. All drawing is clipped, so that no window is too small for anything.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::{Clear, StatefulWidget, Widget};

use super::image::{IMAGE_MARK, Image};
use super::{Target, Targets, ellipsized};
use crate::paint::screen::{CharPoint, CharRect};
use crate::paint::{Colour, FineGlyphs, Palette, Raster, Surface};

pub(crate) fn color(colour: Colour) -> Color {
    match colour {
        Colour::Default => Color::Reset,
        Colour::Indexed(index) => Color::Indexed(index),
        Colour::Rgb([red, green, blue]) => Color::Rgb(red, green, blue),
    }
}

pub(crate) fn fg(colour: Colour) -> Style {
    Style::new().fg(color(colour))
}

pub(crate) fn bold(colour: Colour) -> Style {
    fg(colour).add_modifier(Modifier::BOLD)
}

/// Marks a chosen row: with a tint, or in reverse video where there are no tints.
pub(crate) fn highlight(palette: &Palette) -> Style {
    if palette.has_tints {
        Style::new().bg(color(palette.highlight))
    } else {
        fg(palette.text).add_modifier(Modifier::REVERSED)
    }
}

pub(crate) struct Painter<'a> {
    buffer: &'a mut Buffer,
    pub palette: &'a Palette,
    pub surface: Surface,
    targets: Targets,
    /// The images drawn so far. Later ones lie on top.
    images: Vec<Image>,
}

impl<'a> Painter<'a> {
    pub fn new(buffer: &'a mut Buffer, palette: &'a Palette, surface: Surface) -> Self {
        Self { buffer, palette, surface, targets: Targets::new(), images: Vec::new() }
    }

    pub fn finish(self) -> (Targets, Vec<Image>) {
        (self.targets, self.images)
    }

    /// The part of `area` that is on the screen.
    fn clip(&self, area: Rect) -> Rect {
        area.intersection(self.buffer.area)
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        let area = self.clip(area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    pub fn render_stateful<W: StatefulWidget>(&mut self, widget: W, area: Rect, state: &mut W::State) {
        let area = self.clip(area);
        if !area.is_empty() {
            widget.render(area, self.buffer, state);
        }
    }

    /// Renders a line in the first row of `area`, with an ellipsis if it is cut off.
    pub fn line<'t>(&mut self, line: impl Into<Line<'t>>, area: Rect) {
        let area = self.clip(area);
        self.render(ellipsized(line, area.width), area);
    }

    /// Blanks `area`.
    pub fn fill(&mut self, area: impl Into<Rect>, background: Colour) {
        let area = area.into();
        self.render(Clear, area);
        self.restyle(area, fg(self.palette.text).bg(color(background)));
    }

    pub fn restyle(&mut self, area: impl Into<Rect>, style: Style) {
        self.buffer.set_style(area.into(), style);
    }

    /// Makes `area` answer to the mouse.
    pub fn target(&mut self, area: impl Into<CharRect>, target: Target) {
        self.targets.push((area.into(), target));
    }

    /// `raster` must be as large as `area`.
    pub fn image(&mut self, area: CharRect, raster: Raster) {
        let background = self.palette.background;
        for at in CharRect::from(self.clip(area.into())).points() {
            self.put(at, IMAGE_MARK, background, background);
        }
        self.images.push(Image { area, raster });
    }

    /// The pixels of the image that has been put at `area`, if there is one.
    pub fn raster_at(&mut self, area: CharRect) -> Option<&mut Raster> {
        self.images.iter_mut().rfind(|image| image.area == area).map(|image| &mut image.raster)
    }

    /// The glyphs with eight dots.
    pub fn fine_glyphs(&self) -> FineGlyphs {
        if self.surface == Surface::Characters(FineGlyphs::Octants) {
            FineGlyphs::Octants
        } else {
            FineGlyphs::Braille
        }
    }

    #[inline]
    pub fn cell(&mut self, at: CharPoint) -> Option<&mut Cell> {
        self.buffer.cell_mut((u16::try_from(at.x).ok()?, u16::try_from(at.y).ok()?))
    }

    #[inline]
    pub fn put(&mut self, at: CharPoint, glyph: char, foreground: Colour, background: Colour) {
        if let Some(cell) = self.cell(at) {
            cell.set_char(glyph).set_fg(color(foreground)).set_bg(color(background));
            cell.modifier = Modifier::empty();
        }
    }

    /// Draws a glyph on whatever background is there.
    pub fn mark(&mut self, at: CharPoint, glyph: char, colour: Colour) {
        if let Some(cell) = self.cell(at) {
            cell.set_char(glyph).set_fg(color(colour));
        }
    }

    /// A line on the outermost characters of `frame`, as far as they lie in `clip`. Unlike a `Block`, a frame round
    /// cells stays open on the sides that are out of view.
    pub fn outline(&mut self, frame: CharRect, clip: CharRect, colour: Colour) {
        let Some(shown) = frame.intersection(clip) else { return };
        let (left, top, right, bottom) = (frame.x, frame.y, frame.right() - 1, frame.bottom() - 1);
        let across = shown.columns().flat_map(|x| [(x, top, '─'), (x, bottom, '─')]);
        let down = shown.rows().flat_map(|y| [(left, y, '│'), (right, y, '│')]);
        let corners = [(left, top, '╭'), (right, top, '╮'), (left, bottom, '╰'), (right, bottom, '╯')];
        for (x, y, glyph) in across.chain(down).chain(corners) {
            let at = CharPoint::new(x, y);
            if clip.contains(at) {
                self.mark(at, glyph, colour);
            }
        }
    }
}
