//! Zip archives of patterns and their rule files. They are read in memory, and nothing is ever unpacked to disk.

use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::library::{RULE_ENDINGS, RuleLibrary, RuleText};
use super::{Choice, decode, detect, has_pattern_extension, post, with_rule};
use crate::error::{Error, Result};
use crate::lines::Lines;
use crate::pattern::Pattern;
use crate::sort::sort_by_key;
use crate::text::{excerpt, name_key};

pub(super) const SIGNATURE: &[u8] = b"PK\x03\x04";
/// The limit on the archive, and on all that it unpacks to.
const MAX_BYTES: u64 = 64 << 20;
const MAX_MEMBERS: usize = 4096;
/// So many members that are not named as patterns are tried for one.
const MAX_TRIES: usize = 8;

fn damaged(error: impl Into<ZipError>) -> Error {
    Error::pattern(format!("the zip archive cannot be read: {}", error.into()))
}

fn too_large() -> Error {
    Error::pattern("too large: a zip archive may have 4096 files, and 64 MiB both packed and unpacked")
}

/// The files of an archive that matter.
struct Contents {
    /// The name of every file, for messages.
    names: Vec<String>,
    /// The name and the bytes of each file that may be a pattern, the likeliest first.
    members: Vec<(String, Vec<u8>)>,
    /// The caller's library, with the archive's rule files ahead of it.
    library: RuleLibrary,
}

fn unpack(input: &mut dyn Read, wanted: Option<&str>, library: &RuleLibrary) -> Result<Contents> {
    let mut bytes = Vec::new();
    // Counting the members' headers comes first, as the index of millions would take long to build.
    if input.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES
        || memchr::memmem::find_iter(&bytes, b"PK\x01\x02").nth(MAX_MEMBERS).is_some()
    {
        return Err(too_large());
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut library = library.clone();
    let mut names = Vec::new();
    let mut members = Vec::new();
    let mut room = MAX_BYTES;
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(damaged)?;
        let name = member.name().map_err(damaged)?.to_string();
        let is_rule = RULE_ENDINGS.iter().any(|(ending, _)| name.ends_with(&format!(".{ending}")));
        let may_be_pattern = has_pattern_extension(Path::new(&name))
            || Path::new(&name).extension().is_none_or(|own| own == "txt");
        let is_litter =
            name.ends_with('/') || name.split('/').any(|part| part.starts_with('.') || part == "__MACOSX");
        if is_litter {
            continue;
        }
        names.push(name.clone());
        if !is_rule && !may_be_pattern && wanted != Some(&name) {
            continue;
        }
        let mut content = Vec::new();
        if member.size() > room {
            return Err(too_large());
        }
        // The size that a member declares may be untrue.
        let length = (&mut member).take(room + 1).read_to_end(&mut content).map_err(damaged)?;
        room = room.checked_sub(length as u64).ok_or_else(too_large)?;
        if is_rule {
            let text = RuleText::read(&name, &mut &content[..]).map_err(|error| within(&name, &error))?;
            library = library.with_text(text);
        } else {
            members.push((name, content));
        }
    }
    sort_by_key(&mut members, |(name, _)| {
        (is_note(name), name.matches('/').count(), !has_pattern_extension(Path::new(name)))
    });
    Ok(Contents { names, members, library })
}

/// Reads the member that `choice` names or numbers, or else the first pattern that lies nearest to the top.
pub(super) fn read(input: &mut dyn Read, choice: Choice, library: &RuleLibrary) -> Result<Pattern> {
    let wanted = choice.member;
    let Contents { names, members, library } = unpack(input, wanted, library)?;
    let patterns = if wanted.is_none() { pattern_files(&members) } else { Vec::new() };
    if patterns.len() > 1 {
        post::check_number(choice.number, patterns.len())?;
        let (name, content) = patterns[choice.number.unwrap_or(1) - 1];
        let pattern = decode::text_of(&content[..]).and_then(|text| with_rule::read(&text, None, &library));
        let mut pattern = pattern.map_err(|error| within(name, &error))?;
        // The number counts files, so it cannot reach the further patterns of this one.
        if let Some(own) = pattern.among {
            pattern.warnings.retain(|warning| *warning != own.warning());
            pattern
                .warnings
                .push(format!("for the other patterns in that file, add /{}#2 to the path", excerpt(name)));
        }
        return Ok(post::one_of(pattern, choice.number, patterns.len()));
    }

    let candidates = members.iter().filter(|(name, _)| wanted.is_none_or(|wanted| wanted == name));
    let mut first_error = None;
    let mut tries = 0;
    for (name, content) in candidates {
        let is_meant = wanted.is_some() || has_pattern_extension(Path::new(name));
        if !is_meant {
            if tries == MAX_TRIES {
                continue;
            }
            tries += 1;
        }
        let text = decode::text_of(&content[..]);
        let has_header = text.as_ref().is_ok_and(|text| detect::has_header(Lines::new(text, 1)));
        // The rules and bullets of a readme can pass for a picture.
        if is_note(name) && !is_meant && !has_header {
            continue;
        }
        match text.and_then(|text| with_rule::read(&text, choice.number, &library)) {
            Ok(pattern) => return Ok(pattern),
            // Something with no ending may be a note, but what is named as a pattern is meant as one.
            Err(error) if is_meant => return Err(within(name, &error)),
            Err(error) if has_header && !is_note(name) => {
                first_error = first_error.or(Some(within(name, &error)))
            }
            Err(_) => {}
        }
    }
    Err(first_error.unwrap_or_else(|| no_pattern(&names, wanted)))
}

/// The members that are named as patterns, or have the header of one.
fn pattern_files(members: &[(String, Vec<u8>)]) -> Vec<&(String, Vec<u8>)> {
    let mut patterns = Vec::new();
    let mut tries = 0;
    for member @ (name, content) in members {
        if has_pattern_extension(Path::new(name)) {
            patterns.push(member);
        } else if !is_note(name) && tries < MAX_TRIES {
            tries += 1;
            if decode::text_of(&content[..]).is_ok_and(|text| detect::has_header(Lines::new(&text, 1))) {
                patterns.push(member);
            }
        }
    }
    patterns
}

fn no_pattern(names: &[String], wanted: Option<&str>) -> Error {
    let mut names: Vec<_> = names.iter().take(MAX_TRIES + 1).map(|name| excerpt(name)).collect();
    if let Some(surplus) = names.get_mut(MAX_TRIES) {
        *surplus = "and more".into();
    }
    match wanted {
        Some(wanted) => {
            Error::pattern(format!("the zip archive has no {}; it has {}", excerpt(wanted), names.join(", ")))
        }
        None if names.is_empty() => Error::pattern("the zip archive holds no pattern"),
        None => Error::pattern(format!("the zip archive holds no pattern; it has {}", names.join(", "))),
    }
}

/// Whether a member is named as a text for people.
fn is_note(name: &str) -> bool {
    const NOTES: [&str; 7] = ["readme", "licen", "copying", "credits", "changelog", "notes", "authors"];
    let own = name_key(name.rsplit('/').next().unwrap_or(name));
    !has_pattern_extension(Path::new(name)) && NOTES.iter().any(|note| own.contains(note))
}

fn within(name: &str, error: &Error) -> Error {
    Error::pattern(format!("{}: {error}", excerpt(name)))
}
