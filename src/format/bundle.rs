//! Zip archives of patterns and their rule files. They are read in memory, and nothing is ever unpacked to disk.

use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::library::{RULE_ENDINGS, RuleLibrary, RuleText};
use super::{decode, has_pattern_extension, with_rule};
use crate::error::{Error, Result};
use crate::pattern::Pattern;
use crate::text::excerpt;

pub(super) const SIGNATURE: &[u8] = b"PK\x03\x04";
/// For the archive, and for all that it unpacks to.
const MAX_BYTES: u64 = 64 << 20;
const MAX_MEMBERS: usize = 4096;
/// So many members are tried for a pattern.
const MAX_TRIES: usize = 8;

fn damaged(error: impl Into<ZipError>) -> Error {
    Error::pattern(format!("the zip archive cannot be read: {}", error.into()))
}

fn too_large() -> Error {
    Error::pattern("too large: a zip archive may have 4096 files, and 64 MiB both packed and unpacked")
}

/// Reads the `wanted` member, or else the first pattern that lies nearest to the top.
pub(super) fn read(input: impl Read, wanted: Option<&str>, library: &RuleLibrary) -> Result<Pattern> {
    let mut bytes = Vec::new();
    // Counting the members' headers comes first, as the index of millions would take long to build.
    if input.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES
        || memchr::memmem::find_iter(&bytes, b"PK\x01\x02").nth(MAX_MEMBERS).is_some()
    {
        return Err(too_large());
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut library, mut members, mut room) = (library.clone(), Vec::new(), MAX_BYTES);
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(damaged)?;
        let name = member.name().map_err(damaged)?.to_string();
        let is_rule = RULE_ENDINGS.iter().any(|(ending, _)| name.ends_with(&format!(".{ending}")));
        let may_be_pattern = has_pattern_extension(Path::new(&name))
            || Path::new(&name).extension().is_none_or(|own| own == "txt");
        let is_litter =
            name.ends_with('/') || name.split('/').any(|part| part.starts_with('.') || part == "__MACOSX");
        if is_litter || !is_rule && !may_be_pattern {
            continue;
        }
        let mut content = Vec::new();
        let length = if member.size() > room {
            member.size()
        } else {
            (&mut member).take(room + 1).read_to_end(&mut content).map_err(damaged)? as u64
        };
        room = room.checked_sub(length).ok_or_else(too_large)?;
        if is_rule {
            library = library
                .with_text(RuleText::read(&name, &content[..]).map_err(|error| within(&name, &error))?);
        } else {
            members.push((name, content));
        }
    }
    members.sort_by_key(|(name, _)| (name.matches('/').count(), !has_pattern_extension(Path::new(name))));
    let candidates = members.iter().filter(|(name, _)| wanted.is_none_or(|wanted| wanted == name));
    let mut first_error = None;
    for (name, content) in candidates.take(MAX_TRIES) {
        match decode::text_of(&content[..]).and_then(|text| with_rule::read(&text, &library)) {
            Ok(mut pattern) => {
                let other = members
                    .iter()
                    .find(|(other, _)| other != name && has_pattern_extension(Path::new(other)));
                pattern.warnings.extend(other.filter(|_| wanted.is_none()).map(|(other, _)| {
                    format!(
                        "opened {}; for another of its patterns, add to its path, as in .zip/{}",
                        excerpt(name),
                        excerpt(other)
                    )
                }));
                return Ok(pattern);
            }
            // Something with no ending may be a note, but what is named as a pattern is meant as one.
            Err(error) if has_pattern_extension(Path::new(name)) => return Err(within(name, &error)),
            Err(error) => first_error = first_error.or(Some(within(name, &error))),
        }
    }
    let names: Vec<_> = members.iter().take(MAX_TRIES).map(|(name, _)| excerpt(name)).collect();
    Err(first_error.unwrap_or_else(|| match wanted {
        Some(wanted) => {
            Error::pattern(format!("the zip archive has no {}; it has {}", excerpt(wanted), names.join(", ")))
        }
        None => Error::pattern("the zip archive holds no pattern"),
    }))
}

fn within(name: &str, error: &Error) -> Error {
    Error::pattern(format!("{}: {error}", excerpt(name)))
}
