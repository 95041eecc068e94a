//! The first comment of a kept file, which says how its world was made and which other files belong with it.
//!
//! ```text
//! torus-life resume 1 drawn 5f3a9c0e12b4d678 shelved start edit
//! ```
//!
//! The token names the other files. The words after it are optional, and the first release wrote none of them.

use torus_life::pattern::Pattern;

use super::Origin;

const PREFIX: &str = "torus-life resume 1";
const ORIGINS: [(Origin, &str); 3] =
    [(Origin::Soup, "soup"), (Origin::Opened, "opened"), (Origin::Drawn, "drawn")];
/// The mark comes after the name and the author, which are cut to this so that it is quick to find.
pub(super) const MAX_TITLE_CHARS: usize = 1000;

/// The word in a mark which says that the file's drawings are on the shelf, so that it may be overwritten.
pub(super) const SHELVED: &str = "shelved";

pub(super) struct Mark {
    pub origin: Origin,
    pub token: String,
    pub words: Vec<String>,
}

impl Mark {
    pub fn parse(comment: &str) -> Option<Self> {
        let mut words = comment.strip_prefix(PREFIX)?.split_whitespace();
        let word = words.next()?;
        let token = words.next()?;
        if !token.chars().all(|c| c.is_ascii_hexdigit()) {
            return None;
        }
        let &(origin, _) = ORIGINS.iter().find(|(_, known)| *known == word)?;
        Some(Self { origin, token: token.into(), words: words.map(String::from).collect() })
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    pub fn take_from(pattern: &mut Pattern) -> Option<Self> {
        let mark = Self::parse(pattern.comments().next()?)?;
        pattern.notes.comments.remove(0);
        Some(mark)
    }

    pub fn put_on(&self, mut pattern: Pattern) -> Pattern {
        let origin = ORIGINS.iter().find(|(known, _)| *known == self.origin).map_or("", |&(_, word)| word);
        let comment = format!("{PREFIX} {origin} {} {}", self.token, self.words.join(" "));
        pattern.notes.comments.insert(0, comment);
        for title in [&mut pattern.notes.name, &mut pattern.notes.author].into_iter().flatten() {
            *title = title.chars().take(MAX_TITLE_CHARS).collect();
        }
        pattern
    }
}
