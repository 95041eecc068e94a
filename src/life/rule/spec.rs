//! Reads a rule string: which family it belongs to, and the grid that it may name.

use super::{LargerThanLife, LifeLike, Marks, NAMED_RULES, Rule, RuleFile, named, unsupported};
use crate::error::{Error, Result};
use crate::text::{excerpt, nearest};
use crate::topology::Topology;

/// No rule is nearly this long; the limit keeps the work on junk small.
const MAX_LENGTH: usize = 400;

/// All that a rule string can say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleSpec {
    /// The rule itself.
    pub rule: Rule,
    /// The bounded world that follows the colon, if there is one.
    pub grid: Option<Topology>,
    /// How the grid differs from what was written, if it does.
    pub warning: Option<&'static str>,
}

/// What came of looking for a rule file.
pub(crate) enum Lookup {
    Found(Rule),
    /// The file could not be read, for this cause.
    Damaged(String),
    /// There is no such file. The text says where it was looked for.
    Missing(String),
}

/// Finds rule files by name. The rules that are built in rank between the user's files and Golly's.
pub(crate) trait RuleFinder {
    /// Whether this is the name of the file that a pattern carries or a path gave. That wins even over a notation.
    fn is_given(&self, name: &str) -> bool;

    /// Whether one of the user's files has this name and says what cells do, and so wins over a built-in name.
    fn is_users(&self, name: &str) -> bool;

    fn find(&self, name: &str) -> Lookup;
}

struct BuiltInFiles;

impl RuleFinder for BuiltInFiles {
    fn is_given(&self, _: &str) -> bool {
        false
    }

    fn is_users(&self, _: &str) -> bool {
        false
    }

    fn find(&self, name: &str) -> Lookup {
        match RuleFile::built_in(name) {
            Some(rule) => Lookup::Found(rule),
            None => Lookup::Missing("no rule files were searched".into()),
        }
    }
}

impl RuleSpec {
    /// The warning for a grid that was too narrow for its rule.
    pub const WIDENED: &str = "the grid was widened to twice the rule's range, as in Golly";

    /// Reads a notation or a built-in name, with any grid after it. No rule files are searched.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, &BuiltInFiles).map(Self::closed)
    }

    /// Reads a rule string, and looks for names in `files`. A side of 0 stays unbounded until it is
    /// [closed](Self::closed).
    pub(crate) fn parse_with(text: &str, files: &dyn RuleFinder) -> Result<Self> {
        read_spec(text, files).map_err(|cause| refusal(text, cause))
    }

    /// Replaces a side of 0 with what Golly makes of it under Larger than Life.
    pub(crate) fn closed(self) -> Self {
        match self.grid.and_then(|grid| self.rule.close(grid)) {
            Some(grid) => Self { grid: Some(grid), warning: Some(Self::WIDENED), ..self },
            None => self,
        }
    }

    /// Whether `text` is a notation, which no file in a folder can take the place of.
    pub(crate) fn is_notation(text: &str) -> bool {
        let base = split_marks(text).map_or(text, |(base, _)| base);
        !is_like_a_name(base) && read_notation(base).is_ok()
    }

    /// The rule alone. It is refused if `text`, which it was read from, names a grid.
    pub(crate) fn without_grid(self, text: &str) -> Result<Rule> {
        if self.grid.is_some() {
            return Err(refusal(text, "a grid belongs to the world, not to the rule".into()));
        }
        Ok(self.rule)
    }
}

impl From<Rule> for RuleSpec {
    fn from(rule: Rule) -> Self {
        Self { rule, ..Self::default() }
    }
}

pub(super) fn refusal(text: &str, cause: String) -> Error {
    Error::Rule { text: excerpt(text.trim()), cause }
}

fn read_spec(text: &str, files: &dyn RuleFinder) -> Result<RuleSpec, String> {
    if text.len() > MAX_LENGTH {
        return Err("too long to be a rule".into());
    }
    let text: String = text.split_whitespace().collect();
    // One name has a colon of its own, but no grid starts with a digit.
    let grid = text.rsplit_once(':').filter(|(_, suffix)| {
        !suffix.starts_with(|c: char| c.is_ascii_digit()) || named::notation_of(&text).is_none()
    });
    let (body, suffix) = grid.unwrap_or((&text, ""));
    let rule = read_rule(body, files)?;
    let (written, warning) = Topology::parse_with_warning(suffix)?;
    let grid = rule.widen(written).map_err(|error| error.to_string())?;
    let warning = if grid == written { warning } else { Some(RuleSpec::WIDENED) };
    let grid = if grid == Topology::OPEN { None } else { Some(grid) };
    Ok(RuleSpec { rule, grid, warning })
}

/// What comes before a suffix such as `History`, and the marks that the suffix stands for.
fn split_marks(text: &str) -> Option<(&str, Marks)> {
    let lower_case = text.to_ascii_lowercase();
    Marks::ALL.into_iter().find_map(|marks| {
        let base = lower_case.strip_suffix(&marks.suffix().to_ascii_lowercase())?;
        Some((&text[..base.len()], marks))
    })
}

fn read_marked(text: &str) -> Option<Rule> {
    let (base, marks) = split_marks(text)?;
    let base = match base {
        "" => LifeLike::default(),
        _ => LifeLike::parse(named::notation_of(base).unwrap_or(base)).ok()?,
    };
    (base.states() == 2).then(|| Rule::marked(base, marks))
}

/// Reads a notation of any family.
pub(super) fn read_notation(text: &str) -> Result<Rule, String> {
    if LargerThanLife::is_notation(text) {
        LargerThanLife::parse(text).map(Rule::from)
    } else {
        LifeLike::parse(text).map(Rule::from)
    }
}

/// The name of the user's file that `text` stands for, if there is one.
fn users_file(text: &str, files: &dyn RuleFinder) -> Option<String> {
    if files.is_given(text) {
        return Some(text.into());
    }
    if RuleSpec::is_notation(text) {
        return None;
    }
    // A built-in name may be typed in any case, and a file would have its proper spelling.
    let proper = match read_marked(text) {
        Some(rule) => Some(rule.to_string()),
        None => named::entry_of(text).map(|(name, _)| name.replace([' ', '\''], "")),
    };
    [text.to_string()].into_iter().chain(proper).find(|name| files.is_users(name))
}

fn read_rule(text: &str, files: &dyn RuleFinder) -> Result<Rule, String> {
    if let Some(name) = users_file(text, files) {
        return match files.find(&name) {
            Lookup::Found(rule) => Ok(rule),
            Lookup::Damaged(cause) | Lookup::Missing(cause) => Err(cause),
        };
    }
    if let Some(rule) = read_marked(text) {
        return Ok(rule);
    }
    let notation = named::notation_of(text).unwrap_or(text);
    let cause = match read_notation(notation) {
        Err(cause) if !text.is_empty() => cause,
        read => return read,
    };
    match files.find(notation) {
        Lookup::Found(rule) => Ok(rule),
        Lookup::Damaged(cause) => Err(cause),
        Lookup::Missing(places) => Err(match unsupported::family_of(text) {
            Some(family) => format!("{family} are not supported"),
            None if is_like_a_name(text) => format!("not a built-in name{}, and {places}", hint_for(text)),
            None => cause,
        }),
    }
}

fn hint_for(unknown: &str) -> String {
    let mut close = nearest(unknown, NAMED_RULES.iter().map(|named| named.name));
    if close.is_empty() {
        close = nearest(unknown, named::all_names().map(|(name, _)| name));
    }
    close.first().map(|name| format!(" (did you mean {name}?)")).unwrap_or_default()
}

fn is_like_a_name(text: &str) -> bool {
    let after_letter = text.strip_prefix(['b', 'B', 's', 'S', 'g', 'G', 'w', 'W']).unwrap_or_default();
    text.starts_with(char::is_alphabetic)
        && !after_letter.starts_with(|c: char| c.is_ascii_digit())
        && !text.starts_with("MAP")
        && !text.contains(['/', ','])
        && !LargerThanLife::is_notation(text)
}
