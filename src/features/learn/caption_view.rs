//! The words under a step: its title, its text, what is said of the attempt, and the keys.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::exercise::{Exercise, Phase, Remark};
use super::lesson::{Interaction, Score, TEXT_WIDTH, with_keys};
use super::progress::Achievement;
use crate::app::command::Command;
use crate::app::feature::Context;
use crate::app::keymap::Keymap;
use crate::features::help;
use crate::paint::Palette;
use crate::paint::widgets::{KeyHint, Painter, Target, bold, columns, divider, draw_hints, fg, wrap_lines};

/// `text` with the user's keys. Its names of commands were checked when it was read.
pub(super) fn spelt_out(text: &str, keymap: &Keymap) -> String {
    with_keys(text, keymap, |command| keymap.label(command)).unwrap_or_default()
}

/// `onward` names what comes after the step.
pub(super) fn draw(
    painter: &mut Painter,
    exercise: &Exercise,
    achievement: Achievement,
    onward: &'static str,
    context: Context,
) {
    let palette = painter.palette;
    let area = context.view.camera.layout().caption;
    painter.fill(area, palette.panel);
    painter.target(area, Target::Panel);
    painter.render(divider(palette), area);

    let side_margin = area.width.saturating_sub(TEXT_WIDTH as u16 + 2) / 2;
    let column = Rect { x: side_margin, width: area.width.min(TEXT_WIDTH as u16 + 2), ..area };
    let [words, hints] = Layout::vertical([Fill(1), Length(1)]).areas(column);
    let text_rows = if area.height <= 6 { (area.height / 2).saturating_sub(1) } else { area.height / 2 };
    let [heading, text_area, remark_area] =
        Layout::vertical([Length(1), Max(text_rows), Fill(1)]).areas(words.inner(Margin::new(1, 0)));

    let facts = facts_of(exercise, achievement, context.world().generation());
    let [title_area, facts_area] =
        Layout::horizontal([Fill(1), Length(columns(facts.as_str()))]).areas(heading);
    painter.line(Span::styled(format!(" {} ", exercise.lesson.title), bold(palette.accent)), title_area);
    painter.line(Span::styled(facts, fg(palette.faint)), facts_area);

    // A lesson is checked to fit when it is read, and `Paragraph` would break its lines in other places.
    let text = spelt_out(&exercise.step().text, context.keymap);
    painter.render(Paragraph::new(wrap_lines(&text, bold(palette.text), text_area.width)), text_area);
    if let Some((remark, style)) = remark_of(exercise, context.keymap, palette) {
        painter.render(Paragraph::new(wrap_lines(&remark, style, remark_area.width)), remark_area);
    }
    if exercise.ticks() && column.y > 0 {
        draw_boxes(painter, exercise, Rect { y: column.y - 1, height: 1, ..column });
    }
    draw_hints(painter, hints, hints_for(exercise, onward, context.keymap));
}

fn facts_of(exercise: &Exercise, achievement: Achievement, generation: u64) -> String {
    let step = exercise.step();
    let lesson = &exercise.lesson;
    let mut facts = Vec::new();
    if generation > 0 {
        facts.push(format!("Gen {generation}"));
    }
    if let Some(budget) = step.budget
        && !matches!(step.interaction, Interaction::Place(_))
    {
        facts.push(format!("cells {}/{budget}", exercise.attempt.changed.len()));
    }
    if let Some(par) = step.par {
        facts.push(format!("par {par}"));
        if let Some(best) = achievement.best {
            facts.push(format!("best {best}"));
        }
    }
    if lesson.steps.len() > 1 {
        facts.push(format!("{} of {}", exercise.index + 1, lesson.steps.len()));
    }
    let facts = facts.join(" · ");
    if facts.is_empty() { facts } else { format!(" {facts} ") }
}

fn remark_of(exercise: &Exercise, keymap: &Keymap, palette: &Palette) -> Option<(String, Style)> {
    let step = exercise.step();
    Some(match (&exercise.phase, &exercise.remark) {
        (Phase::Solved { score }, _) => {
            let mut text = String::from("✓ ");
            if let (Some(score), Some(par)) = (*score, step.par) {
                text += &standing_of(score, par, exercise.was_shown);
            }
            let done = spelt_out(&step.done, keymap);
            text += if done.is_empty() && score.is_none() { "Solved!" } else { &done };
            (text, bold(palette.good))
        }
        (Phase::Failed(mistake), _) => (format!("Not yet. {}", mistake.text), fg(palette.bad)),
        (Phase::Running { judgement, run }, _) => {
            (judgement.runs.get(*run)?.caption.clone(), fg(palette.accent))
        }
        (Phase::Working, Some(Remark::Hint)) => {
            (format!("Hint: {}", spelt_out(&step.hint, keymap)), fg(palette.accent))
        }
        (Phase::Working, Some(Remark::Clue(_))) => {
            ("Hint: one solution uses the cell with the diamond.".into(), fg(palette.accent))
        }
        (Phase::Working, Some(Remark::Note(text) | Remark::Reason(text))) => {
            (text.clone(), fg(palette.accent))
        }
        (Phase::Working, Some(Remark::Refusal(text))) => (text.clone(), fg(palette.bad)),
        (Phase::Working, None) => return None,
    })
}

fn standing_of(score: Score, par: Score, was_shown: bool) -> String {
    match score {
        _ if was_shown => format!("{score}, with help. "),
        _ if score.beats(par) => format!("{score}: better than par! "),
        _ if score == par => format!("{score}: par, which earns a star! "),
        _ => format!("{score}; par is {}. ", par.value()),
    }
}

/// Draws the tick boxes for birth.
fn draw_boxes(painter: &mut Painter, exercise: &Exercise, row: Rect) {
    let palette = painter.palette;
    let rule = exercise.attempt.rule;
    let gap = if row.width >= 70 { "  " } else { "" };
    let mut line = Line::from(Span::styled(" Born with ", fg(palette.faint)));
    for count in 1..=8 {
        let tick_box = if rule.lives_with(false, count) == Some(true) {
            Span::styled(format!("[✓]{count}{gap}"), bold(palette.good))
        } else {
            Span::styled(format!("[ ]{count}{gap}"), fg(palette.text))
        };
        let place = Rect { x: row.x + columns(&line), width: columns(&tick_box), ..row };
        painter.target(place, Target::Button(count as usize));
        line.push_span(tick_box);
    }
    line.push_span(Span::styled(rule.to_string(), fg(palette.faint)));
    painter.fill(row, palette.panel);
    painter.line(line, row);
}

fn hints_for(exercise: &Exercise, onward: &'static str, keymap: &Keymap) -> Vec<KeyHint> {
    use Command as C;
    let check = (C::PlayPause, "check");
    let hint = (help::COMMAND, "hint");
    let show = (C::NewSoup, "show");
    let menu = (C::Cancel, "menu");
    let reset = (C::Reset, "reset");
    // A narrow screen leaves out those before the last two first.
    let commands: &[_] = match (&exercise.phase, &exercise.step().interaction) {
        (Phase::Solved { .. }, _) => &[(C::Toggle, onward), reset, menu],
        (Phase::Running { .. }, _) => &[(C::PlayPause, "skip"), reset, hint, menu],
        (Phase::Failed(_), _) if exercise.has_run => &[(C::PlayPause, "try again"), show, reset, hint, menu],
        (_, Interaction::Draw) => {
            &[(C::Toggle, "toggle"), check, show, reset, (C::StepForward, "step"), hint, menu]
        }
        (_, Interaction::Mark) => &[(C::Toggle, "mark"), check, show, reset, hint, menu],
        (_, Interaction::Tick) => &[check, show, reset, hint, menu],
        (_, Interaction::Place(_)) => &[
            (C::Toggle, "stamp"),
            check,
            (C::RotateRight, "rotate"),
            (C::FlipAcross, "flip"),
            show,
            reset,
            hint,
            menu,
        ],
    };
    hints_of(commands, keymap)
}

pub(super) fn hints_of(commands: &[(Command, &'static str)], keymap: &Keymap) -> Vec<KeyHint> {
    commands.iter().filter_map(|&(command, label)| keymap.hint(command, label)).collect()
}
