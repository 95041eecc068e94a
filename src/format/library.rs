//! Where rule files are looked for.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::decode::text_of;
use crate::error::{Error, Result};
use crate::lines::Lines;
use crate::rule::{Lookup, MAX_RULE_FILE_BYTES, Rule, RuleFile, RuleSpec};
use crate::text::{excerpt, printable};

/// The endings of rule files, each with the title that such a file leaves out.
pub(super) const RULE_ENDINGS: [(&str, &str); 3] = [("rule", ""), ("table", "@TABLE\n"), ("tree", "@TREE\n")];

/// A rule file that has been read.
#[derive(Clone, Debug)]
pub(super) struct RuleText {
    pub file_name: String,
    /// What to call it in a message.
    pub origin: String,
    pub text: String,
    pub first_line: usize,
}

/// In the order in which they are searched. The rules that are built in come before the last.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleLibrary {
    /// Those that came with the pattern.
    texts: Vec<RuleText>,
    folders: Vec<PathBuf>,
    golly_folders: Vec<PathBuf>,
}

impl Rule {
    /// Reads a notation or a name as [`str::parse`] does, and looks for Golly's rule files in these `folders`.
    ///
    /// # Errors
    /// If there is no such rule, or its file is damaged or too large.
    pub fn find(text: &str, folders: &[PathBuf]) -> Result<Self> {
        RuleLibrary::new(folders.to_vec(), Vec::new()).parse(text)?.without_grid(text)
    }
}

impl RuleLibrary {
    pub fn new(folders: Vec<PathBuf>, golly_folders: Vec<PathBuf>) -> Self {
        Self { texts: Vec::new(), folders, golly_folders }
    }

    /// The same, but it looks beside this file first.
    pub fn beside(&self, file: &Path) -> Self {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let others = self.folders.iter().filter(|&other| other != folder).cloned();
        Self { folders: std::iter::once(folder.into()).chain(others).collect(), ..self.clone() }
    }

    /// The same, but with this text ahead of all else.
    pub(super) fn with_text(mut self, text: RuleText) -> Self {
        self.texts.insert(0, text);
        self
    }

    /// The names of the rule files in its folders, in order.
    pub fn names(&self) -> Vec<String> {
        const MAX_LISTED: usize = 20_000;
        let entries = self
            .all_folders()
            .filter_map(|folder| folder.read_dir().ok())
            .flatten()
            .flatten()
            .take(MAX_LISTED);
        let is_rule = |path: &PathBuf| {
            RULE_ENDINGS.iter().any(|(ending, _)| path.extension().is_some_and(|own| own == *ending))
        };
        let names = entries
            .map(|entry| entry.path())
            .filter(is_rule)
            .filter_map(|path| Some(printable(path.file_stem()?.to_str()?)));
        let mut names: Vec<_> = names.filter(|name| !name.ends_with("-shared")).collect();
        names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
        names.dedup();
        names
    }

    fn all_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.folders.iter().chain(&self.golly_folders)
    }

    /// A rule file that came with the pattern wins over a built-in name, though not over a notation.
    pub fn parse(&self, text: &str) -> Result<RuleSpec> {
        let is_own =
            |name: &str| self.texts.iter().any(|own| own.file_name.strip_suffix(".rule") == Some(name));
        RuleSpec::parse_with(text, is_own, |name| self.find(name).unwrap_or_else(Lookup::Damaged))
    }

    fn find(&self, name: &str) -> Result<Lookup, String> {
        let name = name.replace(['/', '\\', ':'], "_");
        // A file with no transitions only gives another one colours and names.
        let (mut style, mut has_file) = (String::new(), false);
        for is_gollys in [false, true] {
            if let Some(rule) = is_gollys.then(|| RuleFile::built_in(&name)).flatten() {
                return Ok(Lookup::Found(
                    rule.file().map_or(Ok(rule), |file| self.restyled(rule, &file.text, &style))?,
                ));
            }
            for found in self.texts_named(&name, is_gollys) {
                let RuleText { origin, text, first_line, .. } = found?;
                if !RuleFile::has_transitions(Lines::new(&text, 1)) {
                    style += &RuleFile::style_sections(Lines::new(&text, 1));
                    has_file = true;
                    continue;
                }
                let file = RuleFile::parse(&name, Lines::new(&text, first_line))
                    .map_err(|error| format!("{origin}: {error}"))?;
                let text = file.text.clone();
                return self.restyled(file.into(), &text, &style).map(Lookup::Found);
            }
        }
        let folders: Vec<_> = self.all_folders().map(|folder| folder.display().to_string()).collect();
        Ok(Lookup::Missing(match &folders[..] {
            _ if has_file => format!("{}.rule has neither a @TABLE nor a @TREE", excerpt(&name)),
            [] => "no rule file came with it".into(),
            _ => format!("there is no {}.rule in {}", excerpt(&name), folders.join(", ")),
        }))
    }

    /// With `style` ahead of its own. `Foo-bar` without any colours takes those of `Foo-shared`.
    fn restyled(&self, rule: Rule, text: &str, style: &str) -> Result<Rule, String> {
        let (name, mut style) = (rule.to_string(), style.to_string());
        if let Some((family, _)) =
            name.rsplit_once('-').filter(|_| style.is_empty() && !text.contains("@COLORS"))
        {
            let shared = format!("{family}-shared");
            let found = [false, true]
                .into_iter()
                .find_map(|is_gollys| self.texts_named(&shared, is_gollys).find_map(Result::ok));
            style =
                found.map(|found| RuleFile::style_sections(Lines::new(&found.text, 1))).unwrap_or_default();
        }
        if style.is_empty() {
            return Ok(rule);
        }
        let (prose, sections) = text.split_at(text.find("\n@").unwrap_or(text.len()));
        RuleFile::parse(&name, Lines::new(&format!("{prose}{style}{sections}"), 1))
            .map(Rule::from)
            .map_err(|error| error.to_string())
    }

    /// Those in Golly's folders, or else all the others.
    fn texts_named(&self, name: &str, is_gollys: bool) -> impl Iterator<Item = Result<RuleText, String>> {
        let (texts, folders) =
            if is_gollys { (&[][..], &self.golly_folders) } else { (&self.texts[..], &self.folders) };
        let names = RULE_ENDINGS.map(|(ending, _)| format!("{name}.{ending}"));
        let paths: Vec<_> =
            folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))).collect();
        let own = texts.iter().filter(move |text| names.contains(&text.file_name)).cloned().map(Ok);
        own.chain(paths.into_iter().filter(|path| path.is_file()).map(|path| {
            let read = || RuleText::read(&path.display().to_string(), File::open(&path)?);
            read().map_err(|error| format!("{}: {error}", path.display()))
        }))
    }
}

impl RuleText {
    /// `path` ends in one of the [`RULE_ENDINGS`].
    pub fn read(path: &str, input: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        if input.take(MAX_RULE_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_RULE_FILE_BYTES {
            return Err(Error::pattern("too large: a rule file may have up to 16 MiB"));
        }
        let title =
            RULE_ENDINGS.iter().find(|(ending, _)| path.ends_with(ending)).map_or("", |(_, title)| title);
        Ok(Self {
            file_name: path.rsplit(['/', '\\']).next().unwrap_or(path).into(),
            origin: printable(path),
            text: format!("{title}{}", text_of(&bytes[..])?),
            first_line: usize::from(title.is_empty()),
        })
    }
}
