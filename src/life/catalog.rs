//! The built-in patterns, embedded from `assets/patterns`.
//!
//! Each is an RLE file in its category's folder. The first comment describes it, and the others are
//! `key: value` facts, which a test checks by running it.

use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};

use crate::pattern::{Notes, Pattern};
use crate::sort::sort_by_key;
use crate::text::{capitalized, name_key};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/patterns");

/// A group of built-in patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// Patterns that travel.
    Spaceships,
    /// Patterns that repeat in place.
    Oscillators,
    /// Patterns that stay in place and send out spaceships.
    Guns,
    /// Small patterns that take long to settle.
    Methuselahs,
    /// Patterns that travel and leave something behind.
    Puffers,
    /// Large constructions that compute or build.
    Machines,
    /// Patterns that never change.
    StillLifes,
    /// Patterns that swallow what hits them.
    Eaters,
    /// Patterns of any kind, under another rule than Life.
    OtherRules,
}

impl Category {
    /// Every category, in the order in which they are listed.
    pub const ALL: [Self; 9] = [
        Self::Spaceships,
        Self::Oscillators,
        Self::Guns,
        Self::Methuselahs,
        Self::Puffers,
        Self::Machines,
        Self::StillLifes,
        Self::Eaters,
        Self::OtherRules,
    ];

    /// Its folder in `assets/patterns`, such as `still-lifes`.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Spaceships => "spaceships",
            Self::Oscillators => "oscillators",
            Self::Guns => "guns",
            Self::Methuselahs => "methuselahs",
            Self::Puffers => "puffers",
            Self::Machines => "machines",
            Self::StillLifes => "still-lifes",
            Self::Eaters => "eaters",
            Self::OtherRules => "other-rules",
        }
    }

    /// The word for one of its patterns, such as "spaceship".
    pub fn singular(self) -> &'static str {
        match self {
            Self::Spaceships => "spaceship",
            Self::Oscillators => "oscillator",
            Self::Guns => "gun",
            Self::Methuselahs => "methuselah",
            Self::Puffers => "puffer",
            Self::Machines => "machine",
            Self::StillLifes => "still life",
            Self::Eaters => "eater or reflector",
            Self::OtherRules => "other rule",
        }
    }

    /// Its heading in a list.
    pub fn title(self) -> String {
        capitalized(&self.folder().replace('-', " "))
    }
}

/// A built-in pattern, with what is known about it.
#[derive(Debug)]
pub struct Entry {
    /// The group that it is listed in.
    pub category: Category,
    /// The pattern as users get it: with its description, but without the facts.
    pub pattern: Pattern,
    facts: Vec<(String, String)>,
}

impl Entry {
    fn new(category: Category, mut pattern: Pattern) -> Self {
        let facts = pattern.notes.comments.split_off(pattern.notes.comments.len().min(1));
        let facts = facts
            .iter()
            .filter_map(|fact| fact.split_once(": "))
            .map(|(key, value)| (key.into(), value.into()))
            .collect();
        Self { category, pattern, facts }
    }

    /// Its common name.
    pub fn name(&self) -> &str {
        self.pattern.name().unwrap_or_default()
    }

    /// A sentence on what it does.
    pub fn description(&self) -> &str {
        self.pattern.comments().next().unwrap_or_default()
    }

    /// One of the facts in its file, such as `year` or `fate`.
    pub fn fact(&self, key: &str) -> Option<&str> {
        self.facts.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// A [fact](Self::fact) that is a number, such as `period`.
    pub fn number(&self, key: &str) -> Option<u64> {
        self.fact(key)?.parse().ok()
    }

    /// Its name, then any others that it goes by.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.name())
            .chain(self.fact("also").into_iter().flat_map(|names| names.split(',').map(str::trim)))
    }

    /// Whether it keeps its size, so that a small torus does not change its story.
    pub fn is_periodic(&self) -> bool {
        matches!(self.fact("fate"), Some("still-life" | "oscillator" | "spaceship"))
            && self.fact("lifespan").is_none()
    }

    /// Its period or lifespan in a few words.
    pub fn summary(&self) -> String {
        match (self.number("period"), self.number("lifespan")) {
            (_, Some(lifespan)) => format!("lives {lifespan}"),
            (Some(period), _) => format!("period {period}"),
            _ if self.is_periodic() => "still".into(),
            _ => "spreads".into(),
        }
    }

    /// Who found it and when, as far as that is known.
    pub fn credit(&self) -> String {
        self.pattern.author().into_iter().chain(self.fact("year")).collect::<Vec<_>>().join(", ")
    }
}

/// The file of an entry. It is read when it is first wanted, because reading them all would triple the time that the
/// program takes to start.
struct EntryFile {
    category: Category,
    text: &'static str,
    entry: OnceLock<Option<Entry>>,
}

impl EntryFile {
    fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<EntryFile>> = LazyLock::new(|| {
            let mut all = Vec::new();
            for category in Category::ALL {
                let files = FILES.get_dir(category.folder()).into_iter().flat_map(Dir::files);
                for text in files.filter_map(|file| file.contents_utf8()) {
                    all.push(EntryFile { category, text, entry: OnceLock::new() });
                }
            }
            all
        });
        &ALL
    }

    fn entry(&self) -> Option<&Entry> {
        self.entry.get_or_init(|| Some(Entry::new(self.category, self.text.parse().ok()?))).as_ref()
    }

    fn has_name(&self, key: &str) -> bool {
        let mut header = self.text.lines().take_while(|line| line.starts_with('#'));
        header.any(|line| match line.strip_prefix("#C also: ") {
            Some(names) => names.split(',').any(|name| name_key(name) == key),
            None => line.strip_prefix("#N ").is_some_and(|name| name_key(name) == key),
        })
    }
}

/// Every entry, by category and then from the smallest up.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    static SORTED: LazyLock<Vec<&Entry>> = LazyLock::new(|| {
        let mut entries: Vec<&Entry> = EntryFile::all().iter().filter_map(EntryFile::entry).collect();
        sort_by_key(&mut entries, |entry| {
            (entry.category as u8, entry.pattern.population(), entry.pattern.notes.name.clone())
        });
        entries
    });
    SORTED.iter().copied()
}

/// The entry that goes by this name. Case, spaces and hyphens do not matter.
pub fn find(name: &str) -> Option<&'static Entry> {
    let key = name_key(name);
    EntryFile::all().iter().find(|file| file.has_name(&key))?.entry()
}

/// Whether these are exactly the notes of a built-in pattern.
pub fn has_notes(notes: &Notes) -> bool {
    if notes.comments.len() != 1 {
        return false;
    }
    notes.name.as_deref().and_then(find).is_some_and(|entry| entry.pattern.notes == *notes)
}

/// The apgcodes and names of common objects that have no entry.
pub fn other_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let text = FILES.get_file("names.tsv").and_then(|file| file.contents_utf8()).unwrap_or_default();
    text.lines().filter_map(|line| line.split_once('\t'))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Point, Rect, Size, Universe};

    /// An input is on when its eater is erased. The combinations of inputs are counted in binary.
    #[test]
    fn the_gates_follow_their_truth_tables() {
        let square = |corner: &str, side| {
            let (x, y) = corner.split_once(',').unwrap();
            Rect::new(Point::new(x.parse().unwrap(), y.parse().unwrap()), Size::new(side, side))
        };
        for (name, truth) in [("NOT gate", "10"), ("AND gate", "0001"), ("OR gate", "0111")] {
            let gate = find(name).unwrap();
            for (inputs, expected) in truth.chars().enumerate() {
                let mut world = Universe::from_pattern(&gate.pattern).unwrap();
                for (bit, eater) in gate.fact("inputs").unwrap().split(' ').enumerate() {
                    if inputs >> bit & 1 == 1 {
                        world.clear(square(eater, 4)).unwrap();
                    }
                }
                world.step(600).unwrap();
                let output = world.population_in(square(gate.fact("output").unwrap(), 10)) > 0;
                assert_eq!(output, expected == '1', "{name} with {inputs:b}");
                assert_eq!(world.analyze(None).unwrap().period(), Some(30), "{name} with {inputs:b}");
            }
        }
    }

    #[test]
    fn every_file_is_an_entry_with_a_description_and_names_of_its_own() {
        assert_eq!(entries().count(), FILES.dirs().flat_map(Dir::files).count());
        assert!(entries().count() >= 160);
        let mut keys = HashSet::from(["random".to_string(), "empty".to_string()]);
        for entry in entries() {
            assert!(
                entry.description().ends_with('.') && entry.pattern.warnings().next().is_none(),
                "{}",
                entry.name()
            );
            for name in entry.names() {
                assert!(keys.insert(name_key(name)), "{name} is taken");
                assert!(find(name).is_some_and(|found| std::ptr::eq(found, entry)), "{name} is not found");
            }
        }
    }
}
