//! Draws the app into a ratatui buffer, and reports which parts can be clicked and which are images.

mod ascii;
mod hints;
mod minimap;
mod notice;
mod readout;
mod status;
#[cfg(test)]
mod tests;
mod timeline;
mod world;

use ratatui::buffer::Buffer;

use crate::app::App;
use crate::paint::widgets::{Image, Painter, Targets};

pub(crate) fn draw(app: &App, buffer: &mut Buffer) -> (Targets, Vec<Image>) {
    let context = app.context();
    let has_overlay = app.overlay().is_some();
    let layout = context.view.camera.layout();
    let mut painter = Painter::new(buffer, &context.view.appearance.palette, context.view.camera.surface());

    // Each part is drawn over those before it.
    painter.fill(layout.margin, painter.palette.background);
    let has_signs = app.features().iter().any(|feature| feature.writes_on_cells(context));
    let has_grid = context.view.shows_grid(context.document) && !app.is_show();
    world::draw(&mut painter, context, layout.world, has_signs, has_grid);
    if !app.is_show() {
        world::draw_guides(&mut painter, context, layout.world, has_overlay);
    }
    for feature in app.features() {
        feature.draw_on_world(&mut painter, context);
    }
    if !app.is_show() {
        world::draw_outlines(&mut painter, context, layout.world);
    }
    if !has_overlay && let Some(minimap) = &context.view.frame.minimap {
        minimap::draw(&mut painter, minimap);
    }

    if context.view.camera.has_bars() {
        if !has_overlay {
            readout::draw(&mut painter, context, layout.world.into());
        }
        timeline::draw(
            &mut painter,
            &context.document.history,
            context.document.target_generation(),
            layout.timeline,
        );
        status::draw(&mut painter, app, layout.status);
        hints::draw(&mut painter, app, layout.hints);
    }

    for feature in app.features() {
        feature.draw(&mut painter, context);
    }
    if let Some(overlay) = app.overlay() {
        overlay.draw(&mut painter, layout.above_bars(), context);
    }
    if let Some(notice) = context.view.notice() {
        notice::draw(&mut painter, notice, layout);
    }

    let drawn = painter.finish();
    if context.view.appearance.is_ascii {
        ascii::simplify(buffer);
    }
    drawn
}
