//! Reads a rule string: which family it belongs to, and the grid that it may name.

use super::{Family, LargerThanLife, LifeLike, Marks, NAMED_RULES, Rule, RuleFile, named};
use crate::error::{Error, Result};
use crate::geometry::Size;
use crate::text::{excerpt, nearest};
use crate::topology::Topology;

/// No rule is nearly this long; the limit keeps the work on junk small.
const MAX_LENGTH: usize = 400;

/// All that a rule string can say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleSpec {
    pub rule: Rule,
    pub grid: Option<Topology>,
    /// How the grid differs from what was written, if it does.
    pub warning: Option<&'static str>,
}

/// What came of looking for a rule file.
pub(crate) enum Lookup {
    Found(Rule),
    /// With the cause.
    Damaged(String),
    /// With words on where it was looked for.
    Missing(String),
}

impl Rule {
    /// Golly reads a Larger than Life grid as at least twice the range each way. A world that is narrower could not
    /// be saved as it is, so it is widened wherever it meets such a rule.
    pub(crate) fn widen(self, grid: Topology) -> Result<Topology> {
        let (Family::Larger(larger), Some(size)) = (self.0, grid.size()) else { return Ok(grid) };
        let wide_enough = Size::new(size.width.max(2 * larger.range), size.height.max(2 * larger.range));
        if wide_enough == size { Ok(grid) } else { Topology::new(wide_enough, grid.edges()) }
    }
}

impl RuleSpec {
    pub const WIDENED: &str = "the grid was widened to twice the rule's range, as in Golly";

    /// Knows only the rules that are built in.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(
            text,
            |_| false,
            |name| match RuleFile::built_in(name) {
                Some(rule) => Lookup::Found(rule),
                None => Lookup::Missing("no rule files were searched".into()),
            },
        )
    }

    /// `find` is asked for any rule that is neither a notation nor the name of one, unless that name `is_taken`.
    pub fn parse_with(
        text: &str,
        is_taken: impl Fn(&str) -> bool,
        find: impl Fn(&str) -> Lookup,
    ) -> Result<Self> {
        read_spec(text, is_taken, find).map_err(|cause| refusal(text, cause))
    }

    /// `text` is what it was read from.
    pub fn without_grid(self, text: &str) -> Result<Rule> {
        let cause = "a grid belongs to the world, not to the rule";
        self.grid.map_or(Ok(self.rule), |_| Err(refusal(text, cause.into())))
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

fn read_spec(
    text: &str,
    is_taken: impl Fn(&str) -> bool,
    find: impl Fn(&str) -> Lookup,
) -> Result<RuleSpec, String> {
    if text.len() > MAX_LENGTH {
        return Err("too long to be a rule".into());
    }
    let text: String = text.split_whitespace().collect();
    // One name has a colon of its own, but no grid starts with a digit.
    let grid = text.rsplit_once(':').filter(|(_, suffix)| {
        !suffix.starts_with(|c: char| c.is_ascii_digit()) || named::notation_of(&text).is_none()
    });
    let (body, suffix) = grid.unwrap_or((&text, ""));
    let rule = read_marked(body)
        .map_or_else(|| read_rule(body, named::notation_of(body).filter(|_| !is_taken(body)), find), Ok)?;
    let (written, warning) = Topology::parse_with_warning(suffix)?;
    let grid = rule.widen(written).map_err(|error| error.to_string())?;
    let warning = if grid == written { warning } else { Some(RuleSpec::WIDENED) };
    Ok(RuleSpec { rule, grid: Some(grid).filter(|&grid| grid != Topology::OPEN), warning })
}

fn read_marked(text: &str) -> Option<Rule> {
    Marks::ALL.into_iter().find_map(|marks| {
        let rest = text.to_ascii_lowercase().strip_suffix(&marks.suffix().to_ascii_lowercase())?.len();
        let base = LifeLike::parse(named::notation_of(&text[..rest]).unwrap_or(&text[..rest])).ok()?;
        (base.states() == 2).then(|| Rule::marked(base, marks))
    })
}

/// Reads a notation of any family.
pub(super) fn read_notation(text: &str) -> Result<Rule, String> {
    match LargerThanLife::is_notation(text) {
        true => LargerThanLife::parse(text).map(Rule::from),
        false => LifeLike::parse(text).map(Rule::from),
    }
}

fn read_rule(text: &str, notation: Option<&str>, find: impl Fn(&str) -> Lookup) -> Result<Rule, String> {
    let cause = match read_notation(notation.unwrap_or(text)) {
        Err(cause) if !text.is_empty() => cause,
        read => return read,
    };
    match find(notation.unwrap_or(text)) {
        Lookup::Found(rule) => Ok(rule),
        Lookup::Damaged(cause) => Err(cause),
        Lookup::Missing(places) if is_like_a_name(text) => {
            let mut hint = nearest(text, NAMED_RULES.iter().map(|named| named.name));
            if hint.is_empty() {
                hint = nearest(text, named::all_names().map(|(name, _)| name));
            }
            let hint = hint.first().map(|name| format!(" (did you mean {name}?)")).unwrap_or_default();
            Err(format!("not a built-in name{hint}, and {places}"))
        }
        Lookup::Missing(_) => Err(cause),
    }
}

fn is_like_a_name(text: &str) -> bool {
    let after_letter = text.strip_prefix(['b', 'B', 's', 'S', 'g', 'G', 'w', 'W']).unwrap_or_default();
    text.starts_with(char::is_alphabetic)
        && !after_letter.starts_with(|c: char| c.is_ascii_digit())
        && !text.starts_with("MAP")
        && !text.contains(['/', ','])
}
