//! Edits the pattern's name, author and comments, a line at a time.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use torus_life::pattern::Notes;
use torus_life::text::printable;

use crate::app::action::WorldAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, Context, Feature, Launcher};
use crate::app::panels::{LinePrompt, Menu, MenuRow};

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "notes",
    default_keys: "",
    description: "Notes: name and comments",
    sentence: "Changes the words that are saved with the pattern.",
    keywords: &["rename", "title", "edit", "author", "description"],
    needs: Needs::Nothing,
    group: Group::Program,
    listed_after: Some(Command::Save),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |context| {
        Ok(list(context.document.history.provenance().notes.clone(), Field::Name))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Name,
    Author,
    /// The comment with this index, or a new one after the last.
    Comment(usize),
}

impl Field {
    fn title(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Author => "Author",
            Self::Comment(_) => "Comment",
        }
    }

    fn get(self, notes: &Notes) -> Option<&str> {
        match self {
            Self::Name => notes.name.as_deref(),
            Self::Author => notes.author.as_deref(),
            Self::Comment(index) => notes.comments.get(index).map(String::as_str),
        }
    }

    /// Empty text removes it.
    fn set(self, notes: &mut Notes, text: &str) {
        let text = (!text.is_empty()).then(|| printable(text));
        match self {
            Self::Name => notes.name = text,
            Self::Author => notes.author = text,
            Self::Comment(index) => {
                let end = notes.comments.len().min(index + 1);
                notes.comments.splice(index..end, text);
            }
        }
    }
}

fn list(notes: Arc<Notes>, selected: Field) -> Actions {
    let comments = (0..=notes.comments.len()).map(Field::Comment);
    let row = |field: Field| {
        let absent = if matches!(field, Field::Comment(_)) { "(add a comment)" } else { "(none)" };
        MenuRow::new(field.get(&notes).unwrap_or(absent), field.title(), "Enter changes this line.", field)
    };
    let rows = [Field::Name, Field::Author].into_iter().chain(comments).map(row).collect();
    let menu = Menu::new("Notes: Enter changes a line", "type to find a line", rows, move |field| {
        ask(&notes, field)
    });
    vec![AppAction::open(menu.selecting(selected))]
}

fn ask(notes: &Arc<Notes>, field: Field) -> Actions {
    let before = notes.clone();
    let change = move |text: &str, _: Context| {
        let mut notes = (*before).clone();
        field.set(&mut notes, text);
        let mut actions = Actions::new();
        if notes != *before {
            actions.push(WorldAction::Annotate { label: "the change of words", notes: notes.clone() }.into());
        }
        actions.extend(list(Arc::new(notes), field));
        Ok(actions)
    };
    let prompt = LinePrompt::new(field.title(), "Without words, it is removed".into(), change);
    vec![AppAction::open(prompt.editing(field.get(notes).unwrap_or_default()))]
}
