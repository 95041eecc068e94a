//! Inputs and surroundings for tests.

use std::path::Path;
use std::sync::Mutex;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use torus_life::Pattern;
use torus_life::format::RuleLibrary;
use torus_life::pattern::Cells;

use crate::app::task::Environment;
use crate::storage::StateFolder;

/// Reads rows of `O` and `.` that are separated by slashes.
pub(crate) fn picture(rows: &str) -> Cells {
    rows.parse::<Pattern>().unwrap().cells().collect()
}

/// One of these TOML files, with the ends of a few lines replaced by awkward values.
pub(crate) fn damaged_toml(files: Vec<&'static str>) -> impl Strategy<Value = String> {
    const VALUES: [&str; 12] =
        ["", "0", "-1", "1e308", "nan", "9223372036854775807", "''", "'é\u{1b}'", "[]", "[[1]]", "{}", "O+-"];
    let damage = prop::collection::vec((any::<Index>(), select(&VALUES[..])), 1..4);
    (select(files), damage).prop_map(|(file, damage)| {
        let mut lines: Vec<String> = file.lines().map(String::from).collect();
        for (index, value) in damage {
            let line = index.get_mut(&mut lines);
            line.truncate(line.find('=').map_or(0, |sign| sign + 1));
            line.push_str(value);
        }
        lines.join("\n")
    })
}

/// A machine whose files all lie in `folder`, where it is always 12:34 and a search adds no soups. Whatever path is
/// typed, a file is written in `saved`.
pub(crate) fn environment_in(folder: &Path) -> Environment {
    let saved = folder.join("saved");
    std::fs::create_dir_all(&saved).unwrap();
    Environment {
        pattern_folders: vec![folder.join("mine")],
        rules: RuleLibrary::new(vec![folder.join("rules")], Vec::new()),
        state: Some(Mutex::new(StateFolder::new(folder.join("state"), 0))),
        place_for: Box::new(move |path| saved.join(path.file_name().unwrap_or_default())),
        clock: || "12:34".into(),
        soup_limit: 0,
    }
}
