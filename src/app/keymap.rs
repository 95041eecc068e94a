//! Keys, their names, and the commands that they are bound to.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use torus_life::text::name_key;

use super::command::{Command, Fold, in_listed_order};
use crate::paint::widgets::{KeyHint, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub code: KeyCode,
    pub modifiers: KeyModifiers,
}

const MODIFIERS: [(&str, KeyModifiers); 3] =
    [("Ctrl", KeyModifiers::CONTROL), ("Alt", KeyModifiers::ALT), ("Shift", KeyModifiers::SHIFT)];
const NAMED_KEYS: [(&str, KeyCode); 15] = [
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
];

impl Key {
    /// Quits from anywhere, whatever the bindings.
    pub const INTERRUPT: Self = Self { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL };

    pub const fn plain(code: KeyCode) -> Self {
        Self { code, modifiers: KeyModifiers::NONE }
    }

    /// Whether it is a letter that an English keyboard does not have.
    pub fn is_foreign_letter(self) -> bool {
        matches!(self.code, KeyCode::Char(letter) if letter.is_alphabetic() && !letter.is_ascii())
    }

    /// Terminals differ on whether a capital comes with Shift, so the letter alone carries it here.
    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let mut modifiers = modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT | KeyModifiers::SHIFT);
        let code = match code {
            KeyCode::Char(c) if modifiers.contains(KeyModifiers::CONTROL) => {
                KeyCode::Char(c.to_ascii_lowercase())
            }
            KeyCode::Char(c) if modifiers.contains(KeyModifiers::SHIFT) => {
                KeyCode::Char(c.to_ascii_uppercase())
            }
            other => other,
        };
        if matches!(code, KeyCode::Char(_)) {
            modifiers -= KeyModifiers::SHIFT;
        }
        Self { code, modifiers }
    }

    /// Windows reports AltGr as Ctrl+Alt, together with the character that it made.
    fn of_event(KeyEvent { code, mut modifiers, .. }: KeyEvent, has_alt_gr: bool) -> Self {
        const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
        if has_alt_gr
            && modifiers.contains(ALT_GR)
            && matches!(code, KeyCode::Char(c) if !c.is_ascii_alphanumeric())
        {
            modifiers -= ALT_GR;
        }
        Self::new(code, modifiers)
    }

    pub fn parse(mut text: &str) -> Result<Self, String> {
        let mut modifiers = KeyModifiers::NONE;
        while let Some((name, rest)) = text.split_once(['+', '-'])
            && !rest.is_empty()
        {
            let Some((_, modifier)) = MODIFIERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
            else {
                break;
            };
            modifiers |= *modifier;
            text = rest;
        }
        let Some(code) = Self::parse_code(text) else {
            let names = NAMED_KEYS.map(|(name, _)| name).join(", ");
            return Err(format!(
                "a key is one character, F1 to F12, or one of {names}, perhaps after Ctrl+, Alt+ or Shift+"
            ));
        };
        Ok(Self::new(code, modifiers))
    }

    fn parse_code(text: &str) -> Option<KeyCode> {
        if let Some(&(_, code)) = NAMED_KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Some(code);
        }
        if let Some(digits) = text.strip_prefix(['F', 'f'])
            && let Ok(number @ 1..=12) = digits.parse()
        {
            return Some(KeyCode::F(number));
        }
        match text.parse::<char>() {
            Ok(character) if !character.is_control() => Some(KeyCode::Char(character)),
            _ => None,
        }
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        Self::of_event(event, cfg!(windows))
    }
}

impl From<Key> for KeyEvent {
    fn from(key: Key) -> Self {
        Self::new(key.code, key.modifiers)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, modifier) in MODIFIERS {
            if self.modifiers.contains(modifier) {
                write!(f, "{name}+")?;
            }
        }
        match (NAMED_KEYS.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::Char(c)) if self.modifiers.contains(KeyModifiers::CONTROL) => {
                write!(f, "{}", c.to_ascii_uppercase())
            }
            (None, code) => write!(f, "{code}"),
        }
    }
}

/// Every command, with the keys that it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Keymap {
    commands: Vec<Command>,
    bindings: Vec<(Key, Command)>,
}

impl Keymap {
    /// The default keys of the app's own commands, and of these.
    pub fn new(of_features: &[Command]) -> Self {
        let commands = in_listed_order(of_features);
        let mut bindings = Vec::new();
        for &command in &commands {
            for key in command.info().default_keys.split_whitespace().flat_map(Key::parse) {
                bindings.push((key, command));
            }
        }
        Self { commands, bindings }
    }

    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// Finds a command by its name, whatever the case and punctuation. So one feature can mention another's command,
    /// and still builds without it.
    pub fn named(&self, name: &str) -> Option<Command> {
        let exact = self.commands.iter().find(|command| command.info().name == name);
        exact
            .or_else(|| self.commands.iter().find(|command| name_key(command.info().name) == name_key(name)))
            .copied()
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        match self.bindings.iter().find(|(bound, _)| *bound == key) {
            Some(&(_, command)) => Some(command),
            None if key == Key::INTERRUPT => Some(Command::Quit),
            None => None,
        }
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> + '_ {
        self.bindings.iter().filter(move |(_, bound)| *bound == command).map(|&(key, _)| key)
    }

    /// The command's first key, or the way to it through the palette.
    pub fn label(&self, command: Command) -> String {
        match self.keys(command).next() {
            Some(key) => key.to_string(),
            None => format!(":{}", command.info().name),
        }
    }

    /// The [`Self::label`] of the command with this name.
    pub fn label_of_named(&self, name: &str) -> String {
        self.named(name).map_or(format!(":{name}"), |command| self.label(command))
    }

    /// A hint that runs the command when it is clicked; `None` if the command has no key.
    pub fn hint(&self, command: Command, label: &'static str) -> Option<KeyHint> {
        let keys = self.keys(command).next()?.to_string();
        Some(KeyHint { keys, label, target: Target::Command(command.info().name) })
    }

    /// The keys of commands that share a row, such as `+ -`, or `arrows` for four that have the arrow keys.
    pub fn label_of_fold(&self, fold: &Fold) -> String {
        let keys: Vec<_> = fold.commands.iter().filter_map(|&command| self.keys(command).next()).collect();
        let codes: Vec<_> = keys.iter().map(|key| key.code).collect();
        if codes == [KeyCode::Left, KeyCode::Down, KeyCode::Up, KeyCode::Right]
            && keys.iter().all(|key| key.modifiers == keys[0].modifiers)
        {
            return keys[0].to_string().replace("Left", "arrows");
        }
        keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
    }

    /// Whether the user has given this key to a command that does not have it by default.
    pub fn is_rebound(&self, key: Key) -> bool {
        let has_by_default = |command: Command| {
            command.info().default_keys.split_whitespace().flat_map(Key::parse).any(|own| own == key)
        };
        self.command(key).is_some_and(|command| !has_by_default(command))
    }

    /// Gives `command` these keys and no others, taking them from whatever had them.
    pub fn bind(&mut self, command: Command, keys: &[Key]) {
        self.bindings.retain(|(key, bound)| *bound != command && !keys.contains(key));
        self.bindings.extend(keys.iter().map(|&key| (key, command)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_key_prints_as_it_is_written_and_has_one_command() {
        let keymap = crate::features::keymap();
        for &command in keymap.commands() {
            let info = command.info();
            assert_eq!(
                keymap.keys(command).map(|key| key.to_string()).collect::<Vec<_>>().join(" "),
                info.default_keys
            );
            assert!(keymap.keys(command).all(|key| keymap.command(key) == Some(command)), "{}", info.name);
        }
    }

    #[test]
    fn a_character_that_alt_gr_made_is_plain() {
        let key = |c| {
            Key::of_event(KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL | KeyModifiers::ALT), true)
        };
        assert_eq!(['[', ']', 'ł', 's'].map(|c| key(c).to_string()), ["[", "]", "ł", "Ctrl+Alt+S"]);
    }

    #[test]
    fn the_key_reference_lists_every_command_as_the_table_has_it() {
        let reference = include_str!("../../docs/keys.md");
        for info in crate::features::keymap().commands().iter().map(|command| command.info()) {
            let keys: Vec<_> = info.default_keys.split_whitespace().map(|key| format!("`{key}`")).collect();
            let row = format!("| {} | {} | `{}` |", keys.join(" "), info.description, info.name);
            assert!(reference.contains(&row), "docs/keys.md lacks: {row}");
        }
    }
}
