//! Drawing that is clipped to the screen, so that no window is too small for anything.

use std::borrow::Cow;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::image::{IMAGE_MARK, Image};
use super::{Target, Targets};
use crate::paint::screen::{CharPoint, CharRect, CharSize};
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

pub(crate) fn width_of(text: &str) -> i64 {
    text.width() as i64
}

pub(crate) fn wrap(text: &str, width: i64) -> Vec<Cow<'_, str>> {
    textwrap::wrap(text, width.max(1) as usize)
}

/// Row number `row` of `area`; nothing if there is no such row.
pub(crate) fn row_of(area: CharRect, row: i64) -> CharRect {
    let height = if (0..area.height).contains(&row) { 1 } else { 0 };
    CharRect { y: area.y + row, height, ..area }
}

/// `area` without so many columns on the left and the right.
pub(crate) fn inset(area: CharRect, left: i64, right: i64) -> CharRect {
    CharRect { x: area.x + left, width: (area.width - left - right).max(0), ..area }
}

/// `area` without so many rows at the top and the bottom.
pub(crate) fn trim(area: CharRect, top: i64, bottom: i64) -> CharRect {
    CharRect { y: area.y + top, height: (area.height - top - bottom).max(0), ..area }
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

    /// `raster` must be as large as `area`.
    pub fn image(&mut self, area: CharRect, raster: Raster) {
        let background = self.palette.background;
        for at in self.points_on_screen(area) {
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

    pub fn target(&mut self, area: CharRect, target: Target) {
        self.targets.push((area, target));
    }

    fn on_screen(&self, area: CharRect) -> Option<CharRect> {
        CharRect::of_size(CharSize::new(self.buffer.area.width.into(), self.buffer.area.height.into()))
            .intersection(area)
    }

    fn points_on_screen(&self, area: CharRect) -> impl Iterator<Item = CharPoint> + use<> {
        self.on_screen(area).unwrap_or_default().points()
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

    pub fn fill(&mut self, area: CharRect, background: Colour) {
        let text = self.palette.text;
        for at in self.points_on_screen(area) {
            self.put(at, ' ', text, background);
        }
    }

    pub fn restyle(&mut self, area: CharRect, style: Style) {
        for at in self.points_on_screen(area) {
            if let Some(cell) = self.cell(at) {
                cell.set_style(style);
            }
        }
    }

    /// Marks a chosen row: with a tint, or in reverse video where there are no tints.
    pub fn highlight(&mut self, area: CharRect) {
        let palette = self.palette;
        let plain = fg(palette.text).add_modifier(Modifier::REVERSED);
        self.restyle(area, if palette.has_tints { Style::new().bg(color(palette.highlight)) } else { plain });
    }

    pub fn widget(&mut self, area: CharRect, widget: impl Widget) {
        if let Some(area) = self.on_screen(area) {
            let area = ratatui::layout::Rect::new(
                area.x as u16,
                area.y as u16,
                area.width as u16,
                area.height as u16,
            );
            widget.render(area, self.buffer);
        }
    }

    /// One line of text, with an ellipsis if it is cut off. Returns the part of `area` to its right.
    pub fn text(&mut self, area: CharRect, text: &str, style: Style) -> CharRect {
        if let Some(shown) = self.on_screen(area)
            && shown.y == area.y
        {
            let is_cut = width_of(text) > shown.width;
            let room = if is_cut { shown.width - 1 } else { shown.width };
            let (end, y) =
                self.buffer.set_stringn(shown.x as u16, shown.y as u16, text, room as usize, style);
            if is_cut {
                self.buffer.set_stringn(end, y, "…", 1, style);
            }
        }
        inset(area, width_of(text).min(area.width), 0)
    }

    /// One line of text at the right. Returns the part of `area` to its left.
    pub fn text_right(&mut self, area: CharRect, text: &str, style: Style) -> CharRect {
        let width = width_of(text).min(area.width);
        self.text(inset(area, area.width - width, 0), text, style);
        inset(area, 0, width)
    }

    pub fn wrapped(&mut self, area: CharRect, text: &str, style: Style) {
        for (row, line) in (0..area.height).zip(wrap(text, area.width)) {
            self.text(row_of(area, row), &line, style);
        }
    }

    /// A line on the outermost characters of `frame`, as far as they lie in `clip`.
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

    /// A framed panel that takes clicks. Returns the inside, less a column of padding on each side.
    pub fn panel(&mut self, area: CharRect, title: &str) -> CharRect {
        self.target(area, Target::Panel);
        self.card(area, title)
    }

    /// A framed panel that clicks go through. Returns the inside, less a column of padding on each side.
    pub fn card(&mut self, area: CharRect, title: &str) -> CharRect {
        let palette = self.palette;
        self.fill(area, palette.panel);
        self.outline(area, area, palette.line);
        if !title.is_empty() {
            self.text(inset(row_of(area, 0), 1, 1), &format!(" {title} "), bold(palette.text));
        }
        inset(trim(area, 1, 1), 2, 2)
    }

    /// A line across `area`.
    pub fn divider(&mut self, area: CharRect) {
        let line = self.palette.line;
        for at in self.points_on_screen(area) {
            self.mark(at, '─', line);
        }
    }
}
