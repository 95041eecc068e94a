//! `convert`: writes a pattern in another format, turned or flipped.

use std::borrow::Cow;
use std::io::Write;

use anyhow::{Context, Result};
use torus_life::geometry::Transform;
use torus_life::pattern::Pattern;

use crate::cli::arguments::{OutputArguments, PatternArguments, TransformArguments};
use crate::cli::output::pattern_of;
use crate::cli::report;
use crate::cli::start::{HEADLESS_WORLD, label_of};

pub(super) fn run(
    start: &PatternArguments,
    transforms: &TransformArguments,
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
        _ => {
            let world = start.build(&source, HEADLESS_WORLD)?;
            Cow::Owned(pattern_of(&world, &source)?)
        }
    };
    for transform in [transforms.rotate, transforms.flip].into_iter().flatten() {
        pattern = Cow::Owned(transformed(pattern.into_owned(), transform)?);
    }
    output.write(&pattern, out)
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
