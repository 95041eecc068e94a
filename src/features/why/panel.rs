//! The panel under the world: the reason for one cell's fate, a legend, and the filmstrip.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use torus_life::geometry::DotRect;
use torus_life::rule::{Rule, State};

use super::next_generation::{Transition, reason_for};
use super::signs::draw_face;
use crate::app::feature::Context;
use crate::paint::screen::{CharPoint, CharRect};
use crate::paint::widgets::{Painter, bold, columns, draw_scene, fg};
use crate::paint::{Scene, Shade, Zoom};

const FACE_WIDTH: u16 = 3;

pub(super) fn draw(painter: &mut Painter, context: Context, filmstrip: &[(u64, Scene)], area: Rect) {
    if area.is_empty() {
        return;
    }
    let palette = painter.palette;
    let world = context.world();
    painter.fill(area, palette.panel);
    let rows = Layout::vertical([Constraint::Length(1), Constraint::Max(1), Constraint::Fill(1)]);
    let [sentence, legend, film] = rows.areas(area.inner(Margin::new(1, 0)));
    let reason = reason_for(world, context.view.camera.cursor().cell);
    painter.line(
        vec![Span::styled("This cell ", bold(palette.accent)), Span::styled(reason, bold(palette.text))],
        sentence,
    );
    if world.rule().life_like().is_some() {
        draw_legend(painter, legend);
    } else {
        draw_states(painter, world.rule(), legend);
    }
    draw_filmstrip(painter, filmstrip, film);
}

/// Draws the colour and name of each of the rule's states, for as many as fit.
fn draw_states(painter: &mut Painter, rule: Rule, area: Rect) {
    let palette = painter.palette.with_states(rule);
    let mut line = Line::default();
    for state in (1..rule.states()).map(|state| state as State) {
        let name = Span::styled(format!(" {}  ", rule.state_name(state)), fg(palette.faint));
        if line.width() + 2 + name.width() > area.width.into() {
            break;
        }
        line.extend([Span::styled("██", fg(palette.of(Shade::of_state(rule, state)))), name]);
    }
    painter.line(line, area);
}

fn draw_legend(painter: &mut Painter, area: Rect) {
    let palette = painter.palette;
    let mut line = Line::default();
    let mut faces = Vec::new();
    for (transition, meaning) in
        [(Transition::Survives, "survives"), (Transition::Dies, "dies"), (Transition::Born, "will be born")]
    {
        faces.push((Rect { x: area.x + columns(&line), width: FACE_WIDTH, ..area }, transition));
        line.push_span(format!("{} {meaning}  ", " ".repeat(FACE_WIDTH.into())));
    }
    line.push_span("Numbers count live neighbours");
    painter.line(line.style(fg(palette.faint)), area);
    for (place, transition) in faces {
        if !area.is_empty() && place.right() <= area.right() {
            draw_face(painter, place.into(), transition, None, palette.background);
        }
    }
}

fn draw_filmstrip(painter: &mut Painter, filmstrip: &[(u64, Scene)], area: Rect) {
    let area = CharRect::from(area);
    let mut x = area.x;
    for (generation, scene) in filmstrip {
        let dots = scene.framing().dots.size();
        let label = Span::styled(format!("Gen {generation}"), fg(painter.palette.faint));
        let is_roomy = dots.height <= 2 * (area.height - 1) && dots.width <= 24;
        let zoom = if is_roomy { Zoom::HALF_BLOCKS } else { Zoom::BRAILLE };
        let scale = painter.surface.without_sextants().scale(zoom);
        let size = scale.characters_of(DotRect::of_size(dots)).size();
        let width = size.width.max(columns(&label).into());
        if x + width > area.right() || size.height >= area.height {
            return;
        }
        painter.line(label, CharRect { x, width, ..area }.into());
        draw_scene(painter, scene, CharRect::new(CharPoint::new(x, area.y + 1), size), scale, None);
        x += width + 2;
    }
}
