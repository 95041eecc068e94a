//! What an existing file holds that writing over it would destroy.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::GzDecoder;
use torus_life::pattern::{Pattern, Unread};

use super::paths::is_replaceable;

/// Enough to get past the comments at the top of a rule table.
const START_BYTES: u64 = 1 << 20;
const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";
const ZIP_SIGNATURE: &str = "PK\x03\x04";
/// A rule file has a line that starts with one of these.
const RULE_MARKS: [&str; 5] = ["@RULE", "@TABLE", "@TREE", "n_states", "num_states"];

/// A kind of file that is never an earlier result of saving a pattern, a picture or a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Valuable {
    Census,
    RuleFile,
    Archive,
}

impl Valuable {
    /// The kind of the file at `path`. It goes by the start of the file, so a census that is damaged or of
    /// a later version counts too.
    pub fn at(path: &Path) -> Option<Self> {
        let text = start_of(path);
        if text.starts_with(ZIP_SIGNATURE) {
            Some(Self::Archive)
        } else if text.starts_with('{') && (text.contains("\"soups\"") || text.contains("\"samples\"")) {
            Some(Self::Census)
        } else if is_rule_file(&text) {
            Some(Self::RuleFile)
        } else {
            None
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Census => "the census of a soup search",
            Self::RuleFile => "a rule file",
            Self::Archive => "a zip archive",
        }
    }
}

/// A rule that follows an RLE header is only a copy, which a saved pattern takes along.
fn is_rule_file(text: &str) -> bool {
    for line in text.split(['\n', '\r']).map(str::trim_start) {
        if RULE_MARKS.iter().any(|mark| line.starts_with(mark)) {
            return true;
        }
        if line.strip_prefix('x').is_some_and(|rest| rest.trim_start().starts_with('=')) {
            return false;
        }
    }
    false
}

/// What the file that `pattern` came from holds besides it, in words.
pub(crate) fn rest_of_file(pattern: &Pattern) -> Option<&'static str> {
    match pattern.unread {
        Unread::Nothing => None,
        Unread::Prose => Some("the text around its pattern"),
        Unread::Patterns => Some("its other patterns"),
    }
}

/// The ASCII at the start of a file, unpacked and trimmed; nothing if there is no such file to be replaced.
pub(crate) fn start_of(path: &Path) -> String {
    if !is_replaceable(path) {
        return String::new();
    }
    let mut bytes = read_start(path).unwrap_or_default();
    // Without its zeros and its byte-order mark, UTF-16 is ASCII too.
    bytes.retain(|&byte| byte != 0 && byte.is_ascii());
    String::from_utf8_lossy(&bytes).trim().into()
}

fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(START_BYTES).read_to_end(&mut bytes)?;
    if !bytes.starts_with(GZIP_SIGNATURE) {
        return Ok(bytes);
    }
    let mut unpacked = Vec::new();
    // What comes before the cut, or before any damage, is enough.
    GzDecoder::new(&bytes[..]).take(START_BYTES).read_to_end(&mut unpacked).ok();
    Ok(unpacked)
}
