//! Asking for one line: a generation, a size or a path.

use crossterm::event::KeyCode;
use tui_input::Input;

use super::Overlay;
use super::list::{steps_for, type_into};
use crate::app::{App, Effect, Key, Purpose};
use crate::error::Result;
use crate::geometry::Size;
use crate::text::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Asking {
    Generation,
    Size,
    SavePath,
    OpenPath,
    PicturePath,
    RecordingPath,
}

pub(crate) struct Prompt {
    pub title: &'static str,
    pub advice: String,
    pub input: Input,
    /// What Enter takes if nothing is typed.
    pub suggestion: String,
    pub problem: Option<String>,
    /// The completion that is chosen, if any.
    pub selected: Option<usize>,
    asking: Asking,
    /// The names in the folder that has been typed so far.
    names: Vec<String>,
}

impl Prompt {
    pub fn takes_path(&self) -> bool {
        !matches!(self.asking, Asking::Generation | Asking::Size)
    }

    /// The folder that has been typed, with its slash, and the start of a name in it.
    fn parts(&self) -> (&str, &str) {
        self.input
            .value()
            .split_at(self.input.value().rfind(std::path::is_separator).map_or(0, |slash| slash + 1))
    }

    pub fn completions(&self) -> Vec<&str> {
        let start = self.parts().1;
        self.names
            .iter()
            .map(String::as_str)
            .filter(|name| name.starts_with(start) && (!name.starts_with('.') || !start.is_empty()))
            .collect()
    }

    pub(super) fn shift(&mut self, steps: isize) {
        let row = self.selected.map_or(-1, |selected| selected as isize) + steps;
        self.selected = usize::try_from(row.min(self.completions().len() as isize - 1)).ok();
    }

    /// Takes the chosen completion, or as much as all of them share.
    fn complete(&mut self) {
        let completions = self.completions();
        let Some(first) = completions.get(self.selected.unwrap_or(0)) else { return };
        let is_shared = |&end: &usize| {
            self.selected.is_some() || completions.iter().all(|name| name.starts_with(&first[..end]))
        };
        let end =
            (0..=first.len()).rev().filter(|&end| first.is_char_boundary(end)).find(is_shared).unwrap_or(0);
        (self.input, self.selected) = (Input::new(format!("{}{}", self.parts().0, &first[..end])), None);
    }
}

impl App {
    pub(in crate::app) fn prompt_for(&mut self, asking: Asking) {
        let name = self.history.provenance().notes.name.as_deref().unwrap_or("life");
        let stem: String = name
            .chars()
            .take(40)
            .map(|c| if c.is_alphanumeric() { c.to_ascii_lowercase() } else { '-' })
            .collect();
        let (span, last_path) = (self.history.span(), self.files.last_path.as_deref().map(printable));
        let (title, advice, suggestion) = match asking {
            Asking::Generation => (
                "Go to generation",
                format!("Any from {} on; +100 and -100 count from here", span.start()),
                String::new(),
            ),
            Asking::Size => (
                "World size",
                format!("Width x height, such as 200x100. Now: {}", self.world().topology().description()),
                String::new(),
            ),
            Asking::SavePath => (
                "Save",
                "The ending sets the format: .rle .cells .lif .mc".into(),
                last_path.unwrap_or(format!("{stem}.rle")),
            ),
            Asking::OpenPath => {
                ("Open", "Any pattern file, gzipped or not".into(), last_path.unwrap_or_default())
            }
            Asking::PicturePath => {
                ("Save a picture", "What is in view, as PNG".into(), format!("{stem}.png"))
            }
            Asking::RecordingPath => {
                ("Record a GIF", "What is in view, from now until you stop it".into(), format!("{stem}.gif"))
            }
        };
        let prompt = Prompt {
            title,
            advice,
            input: Input::default(),
            suggestion,
            problem: None,
            selected: None,
            asking,
            names: Vec::new(),
        };
        self.effects.extend(prompt.takes_path().then(|| Effect::List(String::new())));
        self.overlay = Some(Overlay::Prompt(prompt));
    }

    pub(in crate::app) fn receive_listing(&mut self, folder: &str, mut names: Vec<String>) {
        if let Some(Overlay::Prompt(prompt)) = &mut self.overlay
            && prompt.parts().0 == folder
        {
            // A name that cannot be shown as it is cannot be offered either.
            names.retain(|name| printable(name) == *name);
            (prompt.names, prompt.selected) = (names, None);
        }
    }

    pub(super) fn press_in_prompt(&mut self, key: Key) -> Result<()> {
        let Some(Overlay::Prompt(prompt)) = &mut self.overlay else { return Ok(()) };
        let folder = prompt.parts().0.to_string();
        match (key.code, steps_for(key)) {
            (KeyCode::Tab, _) => prompt.complete(),
            (KeyCode::Enter, _) => {
                if prompt.selected.is_some() {
                    prompt.complete();
                }
                if !(prompt.takes_path() && prompt.input.value().ends_with(std::path::is_separator)) {
                    let typed = Some(prompt.input.value().trim()).filter(|typed| !typed.is_empty());
                    let (asking, answer) = (prompt.asking, typed.unwrap_or(&prompt.suggestion).to_string());
                    return self.answer(asking, &answer);
                }
            }
            (_, Some(steps)) => prompt.shift(steps),
            _ if type_into(&mut prompt.input, key) => (prompt.problem, prompt.selected) = (None, None),
            _ => {}
        }
        if prompt.takes_path() && prompt.parts().0 != folder {
            prompt.names.clear();
            self.effects.push(Effect::List(prompt.parts().0.into()));
        }
        Ok(())
    }

    /// An answer that will not do leaves the prompt open, with the reason.
    fn answer(&mut self, asking: Asking, answer: &str) -> Result<()> {
        let asked = self.overlay.take();
        let problem = match asking {
            _ if answer.is_empty() => "Type something, or press Esc".to_string(),
            Asking::Generation => match generation_from(answer, self.world().generation()) {
                Some(generation) => return self.go_to(generation),
                None => "That is not a whole number".into(),
            },
            Asking::Size => match Size::parse(answer).map(|size| self.resize(size)) {
                Some(Ok(())) => return Ok(()),
                Some(Err(error)) => error.to_string(),
                None => "That is not a size such as 200x100".into(),
            },
            Asking::SavePath => return self.save(answer),
            Asking::PicturePath => return self.save_picture(answer),
            Asking::RecordingPath => return self.start_recording(answer),
            Asking::OpenPath => {
                self.effects.push(Effect::Read { path: answer.into(), purpose: Purpose::Open });
                return Ok(());
            }
        };
        if let Some(Overlay::Prompt(prompt)) = asked {
            self.overlay = Some(Overlay::Prompt(Prompt { problem: Some(problem), ..prompt }));
        }
        Ok(())
    }
}

fn generation_from(text: &str, now: u64) -> Option<u64> {
    let digits = text.replace([',', '_', ' '], "");
    if digits.starts_with(['+', '-']) {
        Some(now.saturating_add_signed(digits.parse().ok()?))
    } else {
        digits.parse().ok()
    }
}
