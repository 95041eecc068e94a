//! Reads a pattern together with the [rule file inside it](super::embedded).

use super::authorship::Author;
use super::embedded::COMMENT_PREFIX;
use super::library::{RuleLibrary, RuleText};
use super::post;
use crate::error::Result;
use crate::lines::Lines;
use crate::pattern::Pattern;
use crate::rule::{RuleFile, RuleSpec};

/// Reads a pattern in any format, with the rule file that its text may hold. A rule file alone is an empty pattern.
pub(super) fn read(text: &str, number: Option<usize>, library: &RuleLibrary) -> Result<Pattern> {
    let author = Author::of(text);
    let mut pattern = read_with_own_rule(text, number, &library.with_built_in(author.built_in_names()))?;
    // Golly never writes a side of 0 under Larger than Life, and where we do it is unbounded.
    if author == Author::Other {
        close_grid(&mut pattern);
    }
    Ok(pattern)
}

/// Reads a side of 0 as Golly does under Larger than Life, unless that would cut cells off.
fn close_grid(pattern: &mut Pattern) {
    let Some(closed) = pattern.grid.and_then(|grid| pattern.rule().close(grid)) else { return };
    if pattern.cells.bounds().is_none_or(|cells| closed.extent().encloses(cells.moved(closed.file_origin())))
    {
        pattern.grid = Some(closed);
        pattern.warnings.push(RuleSpec::WIDENED.into());
    }
}

fn read_with_own_rule(text: &str, number: Option<usize>, library: &RuleLibrary) -> Result<Pattern> {
    let with_rule = |name: &str, before: &str, rule: String| {
        let starts_within_a_line = !before.is_empty() && !before.ends_with(['\n', '\r']);
        let lines_before = Lines::new(before, 1).count();
        let first_line = if starts_within_a_line { lines_before } else { lines_before + 1 };
        library.clone().with_given(name, RuleText::carried(rule, first_line))
    };
    let starts_a_line = |&at: &usize| {
        let before = text[..at].trim_end_matches([' ', '\t', '>', '\u{feff}']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    };
    if let Some(start) = memchr::memmem::find_iter(text.as_bytes(), b"#|@RULE").find(starts_a_line) {
        let lines = Lines::new(&text[start..], 1).map_while(|line| line.text().strip_prefix(COMMENT_PREFIX));
        let rule = lines.fold(String::new(), |rule, line| rule + line + "\n");
        let name = RuleFile::find_in(&rule).map_or("", |(name, _)| name).to_string();
        return post::read(text, number, &with_rule(&name, &text[..start], rule));
    }

    let Some((name, place)) = RuleFile::find_in(text) else { return post::read(text, number, library) };
    let before = &text[..place.start];
    let after = &text[place.end..];
    let own = with_rule(name, before, text[place.clone()].into());
    if [before, after].iter().all(|rest| rest.chars().all(crate::lines::is_blank)) {
        post::check_number(number, 1)?;
        return Ok(Pattern { rule: Some(own.parse(name)?.rule), ..Pattern::default() });
    }
    // The lines after it keep their numbers.
    let gap = if after.is_empty() { 0 } else { Lines::new(&text[place], 1).count() };
    let pattern = post::read(&format!("{before}{}{after}", "\n".repeat(gap)), number, &own)?;
    // A rule file that the pattern does not use is a comment like any other.
    if pattern.rule().file().is_some_and(|file| file.name == name) {
        Ok(pattern)
    } else {
        post::read(text, number, library).or(Ok(pattern))
    }
}
