//! `convert`: writes a pattern in another format, turned or flipped, or with others added.

use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use torus_life::engine::Universe;
use torus_life::geometry::{Point, Transform};
use torus_life::pattern::{Notes, Pattern, Unread};
use torus_life::viewer_script::Script;

use crate::app::setup::{DEFAULT_DENSITY, Source};
use crate::cli::arguments::{OutputArguments, PatternArguments, TransformArguments};
use crate::cli::output::pattern_of;
use crate::cli::overwriting::Inputs;
use crate::cli::start::{Given, HEADLESS_WORLD, label_of};
use crate::cli::{report, values};
use crate::storage::Provenance;

pub(super) fn run(
    start: &PatternArguments,
    transforms: &TransformArguments,
    additions: &[Addition],
    output: &OutputArguments,
    out: &mut impl Write,
) -> Result<()> {
    let source = start.source()?;
    let options = start.world.options()?;
    output.check(start, &source)?;

    // A world is built only for a soup, or if the flags ask for one.
    let needs_world = options.size.is_some()
        || options.edges.is_some()
        || options.at.is_some()
        || options.rule.is_some_and(|spec| spec.grid.is_some());
    let mut pattern = match source.pattern() {
        Some(pattern) if !needs_world => match options.rule {
            Some(spec) => pattern.under(spec.rule).with_context(|| label_of(&start.pattern))?,
            None => Cow::Borrowed(pattern),
        },
        // Nothing but the additions gives this world a size.
        None if !needs_world && !additions.is_empty() && matches!(source, Source::Empty) => {
            Cow::Owned(Pattern { rule: options.rule.map(|spec| spec.rule), ..Pattern::default() })
        }
        _ => {
            let world = start.build(&source, HEADLESS_WORLD)?;
            Cow::Owned(pattern_of(&world, &source, &source.provenance())?)
        }
    };
    for transform in [transforms.rotate, transforms.flip].into_iter().flatten() {
        pattern = Cow::Owned(transformed(pattern.into_owned(), transform)?);
    }
    for addition in additions {
        let label = label_of(&addition.pattern);
        pattern = Cow::Owned(
            addition.put_on(pattern.into_owned(), start, output).with_context(|| format!("--add {label}"))?,
        );
    }
    output.write(&pattern, out)
}

/// A value of `--add`.
#[derive(Clone)]
pub(in crate::cli) struct Addition {
    pattern: PathBuf,
    corner: Point,
}

impl Addition {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let (pattern, place) =
            text.rsplit_once('@').ok_or("give a pattern and its top left, like glider@10,-20")?;
        Ok(Self { pattern: pattern.into(), corner: values::point(place)? })
    }

    /// Its labels come along. An empty `base` that names no rule takes this pattern's.
    fn put_on(
        &self,
        mut base: Pattern,
        start: &PatternArguments,
        output: &OutputArguments,
    ) -> Result<Pattern> {
        let source = match start.world.given(&self.pattern, DEFAULT_DENSITY)? {
            Given::Source(source) => source,
            picture => start.world.source_of(picture)?,
        };
        let added = source
            .pattern()
            .context("it needs a world of its own; make it with `convert`, and add the result")?;
        for warning in added.warnings() {
            report(&format!("warning: {}: {warning}", label_of(&self.pattern)));
        }
        let has_more_than_cells = added.notes != Notes::default() || added.unread != Unread::Nothing;
        if let Some(path) = output.file()
            && has_more_than_cells
            && !output.force
        {
            Inputs { pattern: &self.pattern, config: None }.check_other_output(path)?;
        }
        if base.cells.is_empty() && base.rule.is_none() {
            base.rule = added.rule;
        }
        if added.rule.is_some_and(|rule| !rule.acts_like(&base.rule())) && start.world.rule.is_none() {
            report(&format!(
                "warning: {} is made for {}, and is put under {}",
                label_of(&self.pattern),
                added.rule(),
                base.rule()
            ));
        }

        let cells = added.checked_cells_under(base.rule())?;
        let world = Universe::from_pattern(&base)?;
        let mut provenance =
            Provenance { notes: Arc::new(base.notes), ..Provenance::default() }.placed_in(&world).edited();
        let origin = provenance.label_origin.unwrap_or_default();
        for label in Script::of(&added.notes).labels {
            Arc::make_mut(&mut provenance.notes).add_label(self.corner + label.at - origin, &label.text);
        }
        let world = world.with_set(&cells, self.corner - cells.bounds().unwrap_or_default().corner())?;
        Ok(Pattern { notes: provenance.notes_for(&world), ..world.to_saveable_pattern()? })
    }
}

/// Turns or flips the pattern, with a warning if its rule may lack that symmetry.
fn transformed(pattern: Pattern, transform: Transform) -> Result<Pattern> {
    if !pattern.rule().symmetries().contains(&transform) {
        report(&format!(
            "warning: rule {} is not known to treat all directions alike, so this may change what the pattern does",
            pattern.rule()
        ));
    }
    Ok(pattern.transformed(transform)?)
}
