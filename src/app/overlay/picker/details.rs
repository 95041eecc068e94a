//! What the picker shows of one pattern: a preview, and a few words.

use std::path::Path;
use std::time::Instant;

use crate::app::overlay::preview::Preview;
use crate::catalog::Entry;
use crate::engine::Universe;
use crate::geometry::Size;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::setup::{self, DEFAULT_DENSITY, Soup};
use crate::text::{counted, printable};

/// Building the world for a larger pattern would hold up the keys.
const MAX_PREVIEW_BYTES: usize = 2 << 20;

#[derive(Default)]
pub(super) struct Details {
    pub preview: Option<Preview>,
    /// Its kind, size and credit.
    pub facts: String,
    pub description: String,
}

impl Details {
    pub fn text(description: &str) -> Self {
        Self { description: printable(description), ..Self::default() }
    }

    pub fn of_entry(entry: &Entry, now: Instant) -> Self {
        let size = entry.is_periodic().then(|| setup::largest_phase(entry)).flatten();
        Self::of_pattern(&entry.pattern, entry.category.singular(), &entry.credit(), size, now)
    }

    /// A name that only repeats that of the file is left out.
    pub fn of_file(pattern: &Pattern, path: &Path, now: Instant) -> Self {
        let name = pattern.name().filter(|&name| path.file_stem().is_none_or(|stem| stem != name));
        let cells = counted(pattern.exact_population(), "cell");
        let kind = name.map_or(cells.clone(), |name| format!("{name} · {cells}"));
        Self::of_pattern(pattern, &kind, pattern.author().unwrap_or_default(), None, now)
    }

    pub fn of_soup(seed: u64, now: Instant) -> Self {
        let preview =
            Preview::of_soup(Soup::new(seed, DEFAULT_DENSITY), Rule::default(), Size::new(40, 20), now).ok();
        Self { preview, ..Self::text("Cells scattered at random, different every time.") }
    }

    /// A rule other than Life takes the place of `kind`.
    fn of_pattern(
        pattern: &Pattern,
        kind: &str,
        credit: &str,
        repeating_size: Option<Size>,
        now: Instant,
    ) -> Self {
        let kind =
            Some(pattern.rule()).filter(|rule| !rule.is_life()).map_or(kind.into(), |rule| rule.label());
        let facts = [kind, pattern.bounds().unwrap_or_default().size().to_string(), credit.into()];
        Self {
            preview: (pattern.cells.bytes() <= MAX_PREVIEW_BYTES)
                .then(|| {
                    Universe::from_pattern(pattern)
                        .and_then(|world| Preview::new(world, repeating_size, now))
                        .ok()
                })
                .flatten(),
            facts: facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · "),
            ..Self::text(pattern.comments().next().unwrap_or_default())
        }
    }
}
