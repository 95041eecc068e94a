//! Golly's rule files: a table or a tree of transitions, with colours and names for the states.

mod style;
mod symmetry;
mod table;
mod table_reader;
mod tree;

use std::ffi::OsStr;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use style::Style;
use table::TransitionTable;
use tree::TransitionTree;

use super::{Around, Neighbourhood, Rgb, Rule, State};
use crate::error::{Error, Result};
use crate::geometry::Transform;
use crate::lines::{Line, Lines, is_blank};
use crate::text::{excerpt, name_key, printable};

pub(crate) const MAX_RULE_FILE_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 1 << 20;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/rules");

enum Transitions {
    Table(TransitionTable),
    Tree(TransitionTree),
}

/// One of Golly's rule files, read and ready to run. Two are equal if their names and their texts are.
pub struct RuleFile {
    pub(crate) name: String,
    pub(crate) states: u16,
    /// Whether it comes with the library.
    pub is_built_in: bool,
    /// The file in printable lines, to be stored with the patterns that need it.
    pub(crate) text: String,
    transitions: Transitions,
    style: Style,
}

/// The lines of the first section with this title, such as `@TABLE`.
fn section<'a>(
    mut lines: Lines<'a>,
    titles: &[&str],
) -> Option<(Line<'a>, impl Iterator<Item = Line<'a>> + use<'a>)> {
    let title =
        lines.find(|line| titles.contains(&line.text().split(is_blank).next().unwrap_or_default()))?;
    Some((title, lines.take_while(|line| !line.text().starts_with('@'))))
}

/// A line without its comment, and the comment.
fn split_comment<'a>(line: &Line<'a>) -> (&'a str, &'a str) {
    let (text, comment) = line.text().split_once('#').unwrap_or((line.text(), ""));
    (text.trim_end_matches(is_blank), comment.trim_matches(is_blank))
}

fn read_state_count(digits: &str) -> Result<u16> {
    let states = digits.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| Error::pattern(format!("a rule has 2 to 256 states, not '{}'", excerpt(digits))))
}

impl RuleFile {
    /// The rule of this name that comes with the library.
    pub(crate) fn built_in(name: &str) -> Option<Rule> {
        static RULES: LazyLock<Vec<OnceLock<Option<Rule>>>> =
            LazyLock::new(|| BUILT_IN.files().map(|_| OnceLock::new()).collect());
        let key = name_key(name);
        for (file, rule) in BUILT_IN.files().zip(RULES.iter()) {
            let own_name = file.path().file_stem().and_then(OsStr::to_str).unwrap_or_default();
            if name_key(own_name) == key {
                return *rule.get_or_init(|| {
                    let parsed = Self::parse(own_name, Lines::new(file.contents_utf8()?, 1)).ok()?;
                    Some(Self { is_built_in: true, ..parsed }.into())
                });
            }
        }
        None
    }

    /// Makes it a rule. The copy of a built-in file that a pattern carries is that built-in rule again.
    pub(crate) fn into_rule(self) -> Rule {
        let is_same = |rule: &Rule| rule.file().is_some_and(|file| file.text == self.text);
        Self::built_in(&self.name).filter(is_same).unwrap_or_else(|| self.into())
    }

    /// Whether a rule file says what cells do, and not only how they look.
    pub(crate) fn has_transitions(lines: Lines) -> bool {
        section(lines, &["@TABLE", "@TREE"]).is_some()
    }

    /// A file's colours and names, as sections that can follow those of another file.
    pub(crate) fn style_sections(lines: Lines) -> String {
        let sections = ["@COLORS", "@NAMES"].into_iter().filter_map(|title| section(lines.clone(), &[title]));
        let lines = sections.flat_map(|(title, body)| std::iter::once(title).chain(body));
        lines.map(|line| format!("\n{}", line.text())).collect()
    }

    /// Reads a rule file. `name` is what it was looked up by, whatever its first line says.
    pub(crate) fn parse(name: &str, lines: Lines) -> Result<Self> {
        if lines.rest().len() > MAX_RULE_FILE_BYTES || lines.clone().nth(MAX_LINES).is_some() {
            return Err(Error::pattern("too large: a rule file may have up to 16 MiB and 2^20 lines"));
        }
        let (title, body) = section(lines.clone(), &["@TABLE", "@TREE"])
            .ok_or_else(|| Error::pattern("it has neither a @TABLE nor a @TREE"))?;
        let (states, transitions) = if title.text().starts_with("@TABLE") {
            let table = title.check(table_reader::read(body))?;
            (table.states, Transitions::Table(table))
        } else {
            let tree = title.check(TransitionTree::read(body))?;
            (tree.states, Transitions::Tree(tree))
        };
        let name = printable(name);
        let mut text = format!("@RULE {name}\n");
        for line in lines.clone().map(|line| line.text()) {
            if !line.starts_with("@RULE") && !ends_quotation(line) {
                text += &printable(line);
                text.push('\n');
            }
        }
        let text = text.trim_end().to_string();
        Ok(Self { name, states, is_built_in: false, text, transitions, style: Style::read(lines, states) })
    }

    /// Finds the rule file that is quoted in `text`, after a pattern or in a post. Returns its name and its place.
    pub(crate) fn find_in(text: &str) -> Option<(&str, std::ops::Range<usize>)> {
        let starts_line = |&at: &usize| {
            let before = text[..at].trim_end_matches([' ', '\t', '\u{feff}']);
            before.is_empty() || before.ends_with(['\n', '\r', ']', '!'])
        };
        let start = memchr::memmem::find_iter(text.as_bytes(), "@RULE").take(16).find(starts_line)?;
        let mut lines = Lines::new(&text[start..], 1);
        let name = lines.next()?.text()["@RULE".len()..].split_whitespace().next()?;
        let end = lines.find(|line| ends_quotation(line.text())).map_or(text.len(), |line| {
            let line_start = line.raw.as_ptr().addr() - text.as_ptr().addr();
            line_start + line.raw.find("[/code]").unwrap_or(0)
        });
        Some((name, start..end))
    }

    pub(crate) fn next_state(&self, around: Around) -> State {
        match &self.transitions {
            Transitions::Table(table) => table.find(around).map_or(around.centre(), |(_, state)| state),
            Transitions::Tree(tree) => tree.next_state(around),
        }
    }

    /// Why a cell becomes what it does, as far as the file tells.
    pub fn reason(&self, around: Around) -> String {
        match &self.transitions {
            Transitions::Table(table) => table
                .find(around)
                .map_or("no line of the rule applies".into(), |(line, _)| line.reason.clone()),
            Transitions::Tree(_) => {
                let clockwise =
                    symmetry::ring_of(self.neighbourhood()).iter().map(|&place| around.0[place].to_string());
                format!("clockwise from north it sees {}", clockwise.collect::<Vec<_>>().join(","))
            }
        }
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        match &self.transitions {
            Transitions::Table(table) => table.neighbourhood,
            Transitions::Tree(tree) => tree.neighbourhood,
        }
    }

    /// The turns and flips that a table declares. A tree declares none.
    pub(super) fn symmetries(&self) -> Vec<Transform> {
        match &self.transitions {
            Transitions::Table(table) => table.symmetry.transforms(),
            Transitions::Tree(_) => Transform::ALL[..1].to_vec(),
        }
    }

    pub(super) fn state_name(&self, state: State) -> Option<&str> {
        self.style.names.get(usize::from(state))?.as_deref()
    }

    pub(super) fn state_colour(&self, state: State) -> Option<Rgb> {
        *self.style.colours.get(usize::from(state))?
    }
}

/// Whether a block of code in a post ends on this line.
fn ends_quotation(line: &str) -> bool {
    line.contains("[/code]") || line == "```" || line == "~~~"
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        (self.is_built_in, &self.text) == (other.is_built_in, &other.text)
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl fmt::Debug for RuleFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
