//! The palette, which finds any command by typing.

#[cfg(test)]
mod tests;

use crate::app::command::{Command, CommandInfo, Group};
use crate::app::feature::{AppAction, Context, Feature, Launcher};
use crate::app::keymap::Keymap;
use crate::app::panels::{Menu, MenuRow};

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "palette",
    default_keys: ":",
    description: "Find a command",
    keywords: &[],
    group: Group::Program,
    listed_after: Some(Command::Record),
    reads_world: false,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |Context { keymap, .. }| {
        let rows = keymap.commands().iter().map(|&command| row_for(command, keymap)).collect();
        let run = |command| vec![AppAction::Command(command)];
        Ok(vec![AppAction::open(Menu::new("Commands", "type to find a command", rows, run))])
    })
}

fn row_for(command: Command, keymap: &Keymap) -> MenuRow<Command> {
    let info = command.info();
    let keys: Vec<_> = keymap.keys(command).map(|key| key.to_string()).collect();
    let detail = format!("{}: {}", info.group.title(), info.name);
    let names =
        [info.description, info.name].iter().chain(info.keywords).map(|name| name.to_string()).collect();
    MenuRow { names, ..MenuRow::new(info.description, keys.join("  "), detail, command) }
}
