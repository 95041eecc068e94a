//! The words under a step: its title, its text, what is said of the attempt, and the keys.

use ratatui::style::Style;

use super::exercise::{Exercise, Phase, Remark};
use super::lesson::{Interaction, Score, TEXT_WIDTH, with_keys};
use super::progress::Achievement;
use crate::app::command::Command;
use crate::app::feature::Context;
use crate::app::keymap::Keymap;
use crate::features::help;
use crate::paint::Palette;
use crate::paint::screen::{CharRect, CharSize};
use crate::paint::widgets::{KeyHint, Painter, Target, bold, draw_hints, fg, inset, row_of, trim, width_of};

/// `text` with the user's keys. Its names of commands were checked when it was read.
pub(super) fn spelt_out(text: &str, keymap: &Keymap) -> String {
    with_keys(text, keymap, |command| keymap.label(command)).unwrap_or_default()
}

pub(super) fn draw(painter: &mut Painter, exercise: &Exercise, achievement: Achievement, context: Context) {
    let palette = painter.palette;
    let area = context.view.camera.layout().caption;
    painter.fill(area, palette.panel);
    painter.target(area, Target::Panel);
    let column = area.centred(CharSize::new(area.width.min(TEXT_WIDTH as i64 + 2), area.height));
    let inside = inset(trim(column, 0, 1), 1, 1);
    let rows = if area.height <= 6 { area.height / 2 - 1 } else { area.height / 2 };
    painter.divider(row_of(area, 0));
    let facts = facts_of(exercise, achievement, context.world().generation());
    let rest = painter.text_right(row_of(inside, 0), &facts, fg(palette.faint));
    painter.text(rest, &format!(" {} ", exercise.lesson.title), bold(palette.accent));
    let text = spelt_out(&exercise.step().text, context.keymap);
    painter.wrapped(CharRect { height: rows, ..trim(inside, 1, 0) }, &text, bold(palette.text));
    let below = trim(inside, 1 + rows, 0);
    if let Some((remark, style)) = remark_of(exercise, context.keymap, palette) {
        painter.wrapped(below, &remark, style);
    }
    if exercise.ticks() {
        draw_boxes(painter, exercise, column);
    }
    draw_hints(painter, row_of(column, column.height - 1), hints_for(exercise, context.keymap));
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
            let standing =
                score.zip(step.par).map(|(score, par)| standing_of(score, par, exercise.was_shown));
            let done = spelt_out(&step.done, keymap);
            (
                format!(
                    "✓ {}{}",
                    standing.unwrap_or_default(),
                    if done.is_empty() && score.is_none() { "Solved!" } else { &done }
                ),
                bold(palette.good),
            )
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
        (Phase::Working, Some(Remark::Note(text))) => (text.clone(), fg(palette.accent)),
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

/// Draws the tick boxes for birth, just above the caption.
fn draw_boxes(painter: &mut Painter, exercise: &Exercise, column: CharRect) {
    let palette = painter.palette;
    let row = CharRect { y: column.y - 1, height: 1, ..column };
    painter.fill(row, palette.panel);
    let mut rest = painter.text(inset(row, 1, 0), "Born with ", fg(palette.faint));
    let gap = if column.width >= 70 { "  " } else { "" };
    for count in 1..=8 {
        let is_ticked = exercise.attempt.rule.lives_with(false, count) == Some(true);
        let text = format!("[{}]{count}{gap}", if is_ticked { '✓' } else { ' ' });
        painter.target(CharRect { width: width_of(&text), ..rest }, Target::Button(count as usize));
        rest = painter.text(rest, &text, if is_ticked { bold(palette.good) } else { fg(palette.text) });
    }
    painter.text(rest, &exercise.attempt.rule.to_string(), fg(palette.faint));
}

fn hints_for(exercise: &Exercise, keymap: &Keymap) -> Vec<KeyHint> {
    use Command as C;
    let check = (C::PlayPause, "check");
    let hint = (help::COMMAND, "hint");
    let show = (C::NewSoup, "show");
    let menu = (C::Cancel, "menu");
    let restart = (C::Reset, "restart");
    // A narrow screen leaves out those before the last two first.
    let commands: &[_] = match (&exercise.phase, &exercise.step().interaction) {
        (Phase::Solved { .. }, _) => &[(C::Toggle, "next"), restart, menu],
        (Phase::Running { .. }, _) => &[(C::PlayPause, "skip"), restart, hint, menu],
        (Phase::Failed(_), _) if exercise.has_run => {
            &[(C::PlayPause, "try again"), show, restart, hint, menu]
        }
        (_, Interaction::Draw) => {
            &[(C::Toggle, "toggle"), check, show, restart, (C::StepForward, "step"), hint, menu]
        }
        (_, Interaction::Mark) => &[(C::Toggle, "mark"), check, show, restart, hint, menu],
        (_, Interaction::Tick) => &[check, show, restart, hint, menu],
        (_, Interaction::Place(_)) => &[
            (C::Toggle, "put"),
            check,
            (C::RotateRight, "rotate"),
            (C::FlipAcross, "flip"),
            show,
            restart,
            hint,
            menu,
        ],
    };
    hints_of(commands, keymap)
}

pub(super) fn hints_of(commands: &[(Command, &'static str)], keymap: &Keymap) -> Vec<KeyHint> {
    commands.iter().filter_map(|&(command, label)| keymap.hint(command, label)).collect()
}
