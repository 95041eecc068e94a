//! The commands of the strip, and those for a selection.

use crate::app::command::{Command, CommandInfo, Group, Needs};

/// The fields that the commands in the strip share. The strip lists them, so the palette need not.
const IN_STRIP: CommandInfo = CommandInfo {
    name: "",
    default_keys: "",
    description: "",
    sentence: "",
    keywords: &[],
    needs: Needs::Typing,
    group: Group::Edit,
    listed_after: None,
    reads_world: true,
};

pub(super) const TOOLS: Command = Command::Feature(&CommandInfo {
    name: "tools",
    default_keys: "D",
    description: "Drawing tools",
    sentence: "Opens the pencil, eraser, shapes, text and mirror.",
    keywords: &["draw", "paint", "toolbar"],
    needs: Needs::Nothing,
    group: Group::Edit,
    listed_after: None,
    reads_world: true,
});

pub(super) const PENCIL: Command = Command::Feature(&CommandInfo {
    name: "pencil",
    description: "Pencil",
    sentence: "Paints cells as you drag.",
    keywords: &["brush", "pen", "freehand"],
    ..IN_STRIP
});

pub(super) const ERASER: Command = Command::Feature(&CommandInfo {
    name: "eraser",
    description: "Eraser",
    sentence: "Rubs cells out as you drag.",
    keywords: &["rubber", "rub"],
    ..IN_STRIP
});

pub(super) const SPRAY: Command = Command::Feature(&CommandInfo {
    name: "spray",
    description: "Spray",
    sentence: "Scatters cells at random as you drag.",
    keywords: &["airbrush", "sprinkle"],
    ..IN_STRIP
});

pub(super) const LINE: Command = Command::Feature(&CommandInfo {
    name: "line",
    description: "Line",
    sentence: "Draws a straight line from end to end.",
    keywords: &["straight", "row", "ruler"],
    ..IN_STRIP
});

pub(super) const BOX: Command = Command::Feature(&CommandInfo {
    name: "box",
    description: "Box",
    sentence: "Draws a rectangle from corner to corner.",
    keywords: &["rectangle", "square"],
    ..IN_STRIP
});

pub(super) const ELLIPSE: Command = Command::Feature(&CommandInfo {
    name: "ellipse",
    description: "Ellipse",
    sentence: "Draws a circle or an oval.",
    keywords: &["circle", "oval", "ring", "round"],
    ..IN_STRIP
});

pub(super) const FLOOD: Command = Command::Feature(&CommandInfo {
    name: "flood",
    description: "Flood fill",
    sentence: "Fills an enclosed space, or erases a shape.",
    keywords: &["bucket"],
    ..IN_STRIP
});

pub(super) const TEXT: Command = Command::Feature(&CommandInfo {
    name: "text",
    description: "Text",
    sentence: "Writes what you type in cells.",
    keywords: &["name", "words", "letters", "type", "write", "font"],
    ..IN_STRIP
});

pub(super) const MIRROR: Command = Command::Feature(&CommandInfo {
    name: "mirror",
    description: "Mirror",
    sentence: "Repeats what you draw two, four or eight ways.",
    keywords: &["symmetric", "flower", "mandala", "snowflake"],
    ..IN_STRIP
});

pub(super) const INVERT: Command = Command::Feature(&CommandInfo {
    name: "invert",
    default_keys: "~",
    description: "Invert the selection",
    sentence: "Swaps the live and the dead cells in the selection.",
    keywords: &["negative"],
    needs: Needs::Selection,
    group: Group::Edit,
    listed_after: Some(Command::Fill),
    reads_world: true,
});

pub(super) const TILE: Command = Command::Feature(&CommandInfo {
    name: "tile",
    default_keys: "%",
    description: "Tile the selection",
    sentence: "Fills the selection with what was last held or copied.",
    keywords: &["repeat", "wallpaper", "array"],
    needs: Needs::Selection,
    group: Group::Edit,
    listed_after: Some(Command::Fill),
    reads_world: true,
});

pub(super) const ALL: [Command; 12] =
    [TOOLS, PENCIL, ERASER, SPRAY, LINE, BOX, ELLIPSE, FLOOD, TEXT, MIRROR, INVERT, TILE];
