//! The menu of symmetries for soups.

use torus_life::geometry::Symmetry;

use crate::app::action::{TimeAction, WorldAction};
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{AppAction, Feature, Launcher};
use crate::app::panels::{Menu, MenuRow};

/// One symmetry of each kind. `--symmetry` also has those that differ only in where the centre lies.
const SYMMETRIES: [(&str, &str, &str); 8] = [
    ("Kaleidoscope", "D8_1", "Eight mirror images around the centre."),
    ("Four-way mirror", "D4_+2", "Left mirrors right, and top mirrors bottom."),
    ("Pinwheel", "C4_1", "The same after every quarter turn."),
    ("Crossed mirrors", "D4_x1", "Mirrored in both diagonals."),
    ("Playing card", "C2_2", "The same when upside down."),
    ("Lake", "D2_+1", "The top is reflected in the bottom."),
    ("Diagonal mirror", "D2_x", "Mirrored in one diagonal."),
    ("None", "C1", "An ordinary soup."),
];

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "pick-symmetry",
    default_keys: "",
    description: "Kaleidoscope soup",
    sentence: "Makes random soups that are symmetric.",
    keywords: &["symmetry"],
    needs: Needs::Nothing,
    group: Group::Patterns,
    listed_after: Some(Command::NewSoup),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |context| Ok(vec![AppAction::open(menu(context.document.factory.symmetry()))]))
}

fn menu(current: Symmetry) -> Menu<Symmetry> {
    let row = |(label, name, detail)| Some(MenuRow::new(label, name, detail, Symmetry::named(name)?));
    let rows = SYMMETRIES.into_iter().filter_map(row).collect();
    let choose = |symmetry| vec![WorldAction::SetSymmetry(symmetry).into(), TimeAction::Play.into()];
    let menu = Menu::new("Symmetry", "for this soup and the next ones", rows, choose);
    if current == Symmetry::NONE { menu } else { menu.selecting(current) }
}
