//! `FILE#2`, which names the second pattern in a file.

use std::path::{Path, PathBuf};

pub(crate) fn with_number(path: &Path, number: usize) -> PathBuf {
    let mut numbered = path.as_os_str().to_owned();
    numbered.push(format!("#{number}"));
    numbered.into()
}

/// The file, and any number after it. A file that really has the whole name wins.
pub(crate) fn without_number(path: &Path) -> (&Path, Option<usize>) {
    if !path.exists()
        && let Some((file, digits)) = path.to_str().and_then(|text| text.rsplit_once('#'))
        && !digits.is_empty()
        && digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        return (Path::new(file), Some(digits.parse().unwrap_or(usize::MAX)));
    }
    (path, None)
}
