//! Draws the app into a ratatui buffer, and reports which parts can be clicked.

mod ascii;
mod dots;
mod graph;
mod hints;
mod minimap;
mod overlay;
mod painter;
mod status;
#[cfg(test)]
mod tests;
mod timeline;
mod why;
mod world;

use ratatui::buffer::Buffer;

use crate::app::{App, Mode, Targets};
use painter::Painter;

pub(crate) fn draw(app: &App, buffer: &mut Buffer) -> Targets {
    let (mut painter, layout) = (Painter::new(buffer, &app.palette), app.layout());
    world::draw(&mut painter, app, layout.world);
    if !matches!(app.mode, Mode::Screensaver(_)) {
        minimap::draw(&mut painter, app, layout.world);
        graph::draw(&mut painter, app, layout.graph);
        why::draw_panel(&mut painter, app, layout.why);
        timeline::draw(&mut painter, app, layout.timeline);
        if !status::draw(&mut painter, app, layout.status, layout.hints) {
            hints::draw(&mut painter, app, layout.hints);
        }
        overlay::draw(&mut painter, app, &layout);
    }
    let targets = painter.into_targets();
    if app.settings.is_ascii {
        ascii::simplify(buffer);
    }
    targets
}
