//! Where rule files are looked for.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::decode::text_of;
use crate::error::{Error, Result};
use crate::lines::Lines;
use crate::rule::{Lookup, MAX_RULE_FILE_BYTES, Rule, RuleFile, RuleFinder, RuleSpec};
use crate::sort::sort_by_key;
use crate::text::{excerpt, printable};

/// The endings of rule files, each with the title that such a file leaves out.
pub(super) const RULE_ENDINGS: [(&str, &str); 3] = [("rule", ""), ("table", "@TABLE\n"), ("tree", "@TREE\n")];

/// The two groups of rule files, which rank before the built-in rules and after them.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// The files that came with the pattern, and those in the user's folders.
    User,
    Golly,
}

/// A rule file that has been read.
#[derive(Clone, Debug)]
pub(super) struct RuleText {
    pub file_name: String,
    /// What to call it in a message.
    pub origin: String,
    pub text: String,
    pub first_line: usize,
}

/// The places where rule files are looked for.
///
/// The files that came with a pattern are searched first, then the user's folders, the built-in rules and Golly's
/// folders.
#[derive(Clone, Debug, Default)]
pub struct RuleLibrary {
    /// The name of the rule file that the pattern carries or a path gave, which is the first of the `texts`.
    given: Option<String>,
    /// Names that mean the built-in rule unless they are `given`, because that is what the pattern was saved under.
    built_in_names: &'static [&'static str],
    /// The rule files that came with the pattern.
    texts: Vec<RuleText>,
    folders: Vec<PathBuf>,
    golly_folders: Vec<PathBuf>,
}

impl Rule {
    /// Reads a notation or a name as [`str::parse`] does. Golly's rule files in these `folders` come before the
    /// built-in names.
    ///
    /// # Errors
    /// If there is no such rule, or its file is damaged or too large.
    pub fn find(text: &str, folders: &[PathBuf]) -> Result<Self> {
        RuleLibrary::new(folders.to_vec(), Vec::new()).parse(text)?.without_grid(text)
    }
}

impl RuleLibrary {
    /// Looks in `folders` before the built-in rules, and in `golly_folders` after them.
    pub fn new(folders: Vec<PathBuf>, golly_folders: Vec<PathBuf>) -> Self {
        Self { folders, golly_folders, ..Self::default() }
    }

    /// A copy of the library that looks beside this file first.
    pub fn beside(&self, file: &Path) -> Self {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let others = self.folders.iter().filter(|&other| other != folder).cloned();
        Self { folders: std::iter::once(folder.into()).chain(others).collect(), ..self.clone() }
    }

    /// Puts this rule file ahead of all others.
    pub(super) fn with_text(mut self, text: RuleText) -> Self {
        self.texts.insert(0, text);
        self
    }

    /// Makes `name` stand for this rule file, whatever else it could mean.
    pub(super) fn with_given(mut self, name: &str, text: RuleText) -> Self {
        if text.has_transitions() {
            self.given = Some(name.into());
        }
        self.with_text(RuleText { file_name: format!("{}.rule", file_stem_for(name)), ..text })
    }

    /// A library that knows `rule`, even if it comes from a rule file that is not built in.
    pub(super) fn knowing(rule: Rule) -> Self {
        let Some(file) = rule.file() else { return Self::default() };
        Self::default().with_given(&file.name, RuleText::carried(file.text.clone(), 1))
    }

    /// A copy of the library in which no file in a folder or a zip takes the place of these built-in rules.
    pub(super) fn with_built_in(&self, built_in_names: &'static [&'static str]) -> Self {
        Self { built_in_names, ..self.clone() }
    }

    /// The names that lead to a rule file in its folders, in order.
    pub fn names(&self) -> Vec<String> {
        let is_free = |name: &String| RuleSpec::parse(name).is_err();
        let is_found = |name: &String| is_free(name) || !RuleSpec::is_notation(name) && self.is_users(name);
        let mut names: Vec<_> = names_in(&self.folders).filter(is_found).collect();
        names.extend(names_in(&self.golly_folders).filter(is_free));
        names.retain(|name| !name.ends_with("-shared"));
        sort_by_key(&mut names, |name| (name.to_lowercase(), name.clone()));
        names.dedup();
        names
    }

    pub(super) fn all_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.folders.iter().chain(&self.golly_folders)
    }

    /// Reads the rule that a pattern names.
    pub(super) fn parse(&self, text: &str) -> Result<RuleSpec> {
        RuleSpec::parse_with(text, self)
    }

    fn look_up(&self, name: &str) -> Result<Lookup, String> {
        let name = file_stem_for(name);
        // A file with no transitions only gives another one colours and names.
        let mut style = String::new();
        let mut has_file = false;
        for source in [Source::User, Source::Golly] {
            if source == Source::Golly
                && let Some(rule) = RuleFile::built_in(&name)
            {
                return match rule.file() {
                    Some(file) => self.restyled(rule, &file.text, &style).map(Lookup::Found),
                    None => Ok(Lookup::Found(rule)),
                };
            }
            for found in self.texts_named(&name, source) {
                let RuleText { origin, text, first_line, .. } = found?;
                if !RuleFile::has_transitions(Lines::new(&text, 1)) {
                    style += &RuleFile::style_sections(Lines::new(&text, 1));
                    has_file = true;
                    continue;
                }
                let file = RuleFile::parse(&name, Lines::new(&text, first_line))
                    .map_err(|error| format!("{origin}: {error}"))?;
                let text = file.text.clone();
                return self.restyled(file.into_rule(), &text, &style).map(Lookup::Found);
            }
        }
        let folders: Vec<_> = self.all_folders().map(|folder| folder.display().to_string()).collect();
        Ok(Lookup::Missing(match &folders[..] {
            _ if has_file => format!("{}.rule has neither a @TABLE nor a @TREE", excerpt(&name)),
            [] => "no rule file came with it".into(),
            _ => format!("there is no {}.rule in {}", excerpt(&name), folders.join(", ")),
        }))
    }

    /// The rule with the sections of `style` ahead of its own. `Foo-bar` without any colours takes those of `Foo-
    /// shared`.
    fn restyled(&self, rule: Rule, text: &str, style: &str) -> Result<Rule, String> {
        let name = rule.to_string();
        let mut style = style.to_string();
        if style.is_empty()
            && !text.contains("@COLORS")
            && let Some((family, _)) = name.rsplit_once('-')
        {
            let shared = format!("{family}-shared");
            let first_readable = |source| self.texts_named(&shared, source).find_map(Result::ok);
            if let Some(found) = first_readable(Source::User).or_else(|| first_readable(Source::Golly)) {
                style = RuleFile::style_sections(Lines::new(&found.text, 1));
            }
        }
        if style.is_empty() {
            return Ok(rule);
        }
        let (prose, sections) = text.split_at(text.find("\n@").unwrap_or(text.len()));
        RuleFile::parse(&name, Lines::new(&format!("{prose}{style}{sections}"), 1))
            .map(Rule::from)
            .map_err(|error| error.to_string())
    }

    /// The rule files of this name, in order. Each is read only when it is asked for.
    fn texts_named(&self, name: &str, source: Source) -> impl Iterator<Item = Result<RuleText, String>> {
        let (texts, folders): (&[RuleText], &[PathBuf]) = if source == Source::Golly {
            (&[], &self.golly_folders)
        } else if self.built_in_names.contains(&name) && !self.is_given(name) {
            (&[], &[])
        } else {
            (&self.texts, &self.folders)
        };
        let names = RULE_ENDINGS.map(|(ending, _)| format!("{name}.{ending}"));
        let paths: Vec<_> =
            folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))).collect();
        let own = texts.iter().filter(move |text| names.contains(&text.file_name)).cloned().map(Ok);
        own.chain(paths.into_iter().filter(|path| path.is_file()).map(|path| RuleText::from_file(&path)))
    }
}

impl RuleFinder for RuleLibrary {
    fn is_given(&self, name: &str) -> bool {
        self.given.as_deref() == Some(name)
    }

    fn is_users(&self, name: &str) -> bool {
        // A file that cannot be read counts, so that the fault is told.
        self.texts_named(&file_stem_for(name), Source::User)
            .any(|found| found.map_or(true, |found| found.has_transitions()))
    }

    fn find(&self, name: &str) -> Lookup {
        self.look_up(name).unwrap_or_else(Lookup::Damaged)
    }
}

fn file_stem_for(name: &str) -> String {
    name.replace(['/', '\\', ':'], "_")
}

pub(super) fn has_rule_ending(path: &Path) -> bool {
    let Some(own) = path.extension() else { return false };
    RULE_ENDINGS.iter().any(|(ending, _)| own.eq_ignore_ascii_case(ending))
}

/// The names of the rule files in these folders.
fn names_in(folders: &[PathBuf]) -> impl Iterator<Item = String> {
    const MAX_LISTED: usize = 20_000;
    let entries = folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let paths = entries.take(MAX_LISTED).map(|entry| entry.path()).filter(|path| has_rule_ending(path));
    paths.filter_map(|path| Some(printable(path.file_stem()?.to_str()?)))
}

impl RuleText {
    /// A rule file that stands inside a pattern, from `first_line` on.
    pub fn carried(text: String, first_line: usize) -> Self {
        Self { file_name: String::new(), origin: "in its rule file".into(), text, first_line }
    }

    pub fn has_transitions(&self) -> bool {
        RuleFile::has_transitions(Lines::new(&self.text, 1))
    }

    pub fn from_file(path: &Path) -> Result<Self, String> {
        let read = || Self::read(&path.display().to_string(), &mut File::open(path)?);
        read().map_err(|error| format!("{}: {error}", path.display()))
    }

    /// Reads a rule file. The ending of `path` tells whether the text lacks its title.
    pub fn read(path: &str, input: &mut dyn Read) -> Result<Self> {
        let mut bytes = Vec::new();
        if input.take(MAX_RULE_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_RULE_FILE_BYTES {
            return Err(Error::pattern("too large: a rule file may have up to 16 MiB"));
        }
        let lower_case = path.to_lowercase();
        let kind = RULE_ENDINGS.iter().find(|(ending, _)| lower_case.ends_with(ending));
        let title = kind.map_or("", |(_, title)| title);
        Ok(Self {
            file_name: path.rsplit(['/', '\\']).next().unwrap_or(path).into(),
            origin: printable(path),
            text: format!("{title}{}", text_of(&bytes[..])?),
            // A title that was added is no line of the file.
            first_line: if title.is_empty() { 1 } else { 0 },
        })
    }
}
