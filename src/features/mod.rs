//! A folder for each feature of the full screen, with its commands, state, hints, view, tasks and tests.
//!
//! To add one, implement [`Feature`] in a new folder here, and name it in this file.

mod about;
mod assemble;
mod census;
mod compare;
mod edges;
mod go_to;
mod graph;
mod help;
mod labels;
pub(crate) mod learn;
mod notes;
mod palette;
mod parent;
mod period_map;
mod picker;
mod picture;
mod placements;
mod rules;
pub(crate) mod screensaver;
mod search;
pub(crate) mod soup_cycle;
mod stable;
mod states;
mod symmetry;
mod tools;
mod viewer_script;
pub(crate) mod welcome;
mod why;

use crate::app::feature::Feature;
use crate::app::keymap::Keymap;

/// Commands that share a place in lists stand in this order. So do the features when they are offered an event.
pub(crate) fn all() -> Vec<Box<dyn Feature>> {
    vec![
        go_to::feature(),
        picker::feature(),
        picture::feature(),
        symmetry::feature(),
        rules::feature(),
        edges::feature(),
        learn::feature(),
        why::feature(),
        about::feature(),
        census::feature(),
        search::feature(),
        graph::feature(),
        parent::feature(),
        period_map::feature(),
        labels::feature(),
        notes::feature(),
        viewer_script::feature(),
        stable::feature(),
        assemble::feature(),
        tools::feature(),
        // A comparison goes on beside the others, so it gets only an Esc that they leave.
        compare::feature(),
        states::feature(),
        placements::feature(),
        screensaver::feature(),
        palette::feature(),
        help::feature(),
    ]
}

/// Every command, with its default keys.
pub(crate) fn keymap() -> Keymap {
    let commands: Vec<_> = all().iter().flat_map(|feature| feature.commands().to_vec()).collect();
    Keymap::new(&commands)
}
