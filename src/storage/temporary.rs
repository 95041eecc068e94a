//! Hidden files that last only while something is written, and clearing away those of a program that was killed.
//!
//! Each is locked while it is in use, and the system ends a lock with its program. So one that can be locked is left over.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use same_file::Handle;

const PREFIX: &str = ".torus-life-";
const UNFINISHED_ENDING: &str = ".tmp";
const LOCK_ENDING: &str = ".lock";
/// Where a lock cannot tell, a file is left over once nothing has been written to it for this long.
const MAX_IDLE_TIME: Duration = Duration::from_secs(24 * 60 * 60);

/// How our temporary names end. It names the machine, as a cluster's file system may show a lock only on the
/// machine that holds it.
static OWN_ENDING: LazyLock<String> = LazyLock::new(|| {
    let host = fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default();
    format!(".{:.8}{UNFINISHED_ENDING}", format!("{:x}", md5::compute(host)))
});

/// The temporary files that this program has now.
fn in_use() -> MutexGuard<'static, Vec<PathBuf>> {
    static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files of a program that a signal is about to end. No new one is made while `exit` runs.
pub(crate) fn remove_unfinished_files(exit: impl FnOnce()) {
    let paths = in_use();
    for path in paths.iter() {
        fs::remove_file(path).ok();
    }
    exit();
}

/// A hidden file that is removed when this is dropped, unless it has been renamed.
pub(super) struct TemporaryFile {
    pub path: PathBuf,
    pub file: File,
}

impl TemporaryFile {
    pub fn create_in(folder: &Path) -> io::Result<Self> {
        remove_leftovers(folder, is_temporary_name);
        let create = |path: &Path| {
            // The usual permissions, where a temporary file's own would be private.
            let file = File::options().write(true).create_new(true).open(path)?;
            // Some file systems have no locks.
            file.lock().ok();
            // Until it was locked it looked left over, and may have been removed. This error asks for another name.
            if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
        };
        let mut in_use = in_use();
        let made =
            tempfile::Builder::new().prefix(PREFIX).suffix(OWN_ENDING.as_str()).make_in(folder, create);
        let (file, path) = made.map_err(|error| io::Error::from(error.kind()))?.keep()?;
        in_use.push(path.clone());
        Ok(Self { path, file })
    }

    /// A lock on the name of `target`, which outlasts the replacing of its file. `None` if someone else has it.
    pub fn lock_beside(target: &Path) -> io::Result<Option<Self>> {
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let path = target.with_file_name(format!("{PREFIX}{name}{LOCK_ENDING}"));
        let mut in_use = in_use();
        let file = File::options().append(true).create(true).open(&path)?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !is_named(&file, &path) {
            return Ok(None);
        }
        in_use.push(path.clone());
        Ok(Some(Self { path, file }))
    }
}

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        let mut in_use = in_use();
        fs::remove_file(&self.path).ok();
        in_use.retain(|path| *path != self.path);
    }
}

/// Whether `path` still names `file`. Whoever held a lock before may have removed the file since it was opened.
fn is_named(file: &File, path: &Path) -> bool {
    match (file.try_clone().and_then(Handle::from_file), Handle::from_path(path)) {
        (Ok(opened), Ok(named)) => opened == named,
        _ => false,
    }
}

/// Whether `rest`, which follows the prefix, makes the name of a temporary file. The first release put six random
/// letters and digits there, and no ending.
fn is_temporary_name(rest: &str) -> bool {
    let is_word = rest.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_random = rest.len() == 6 && rest.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !is_word;
    is_random || rest.ends_with(UNFINISHED_ENDING) || rest.ends_with(LOCK_ENDING)
}

/// In a folder of the program's own, no file with the prefix is the user's.
pub(super) fn remove_leftovers_from_own(folder: &Path) {
    remove_leftovers(folder, |_| true);
}

fn remove_leftovers(folder: &Path, is_ours: fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(rest) = name.to_str().and_then(|name| name.strip_prefix(PREFIX)) else { continue };
        if is_ours(rest) && entry.file_type().is_ok_and(|kind| kind.is_file()) {
            let is_from_elsewhere = rest.ends_with(UNFINISHED_ENDING) && !rest.ends_with(OWN_ENDING.as_str());
            remove_if_left_over(&entry.path(), is_from_elsewhere).ok();
        }
    }
}

fn remove_if_left_over(path: &Path, is_from_elsewhere: bool) -> io::Result<()> {
    let file = File::options().write(true).open(path)?;
    let is_left_over = match file.try_lock() {
        Err(TryLockError::WouldBlock) => false,
        Ok(()) if !is_from_elsewhere => true,
        _ => file.metadata()?.modified()?.elapsed().is_ok_and(|idle| idle > MAX_IDLE_TIME),
    };
    if is_left_over && is_named(&file, path) {
        fs::remove_file(path)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_what_nobody_is_writing_is_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let running = TemporaryFile::create_in(folder.path()).unwrap();
        let lock = TemporaryFile::lock_beside(&folder.path().join("a.json")).unwrap().unwrap();
        let killed = format!("x7Yq2b{}", *OWN_ENDING);
        let files = [
            (killed.as_str(), Duration::ZERO, false),
            ("x7Yq2b", Duration::ZERO, false),
            ("b.json.lock", Duration::ZERO, false),
            ("x7Yq2b.far.tmp", Duration::ZERO, true),
            ("k3Zp9a.far.tmp", 2 * MAX_IDLE_TIME, false),
            ("backup", 2 * MAX_IDLE_TIME, true),
            ("notes.txt", 2 * MAX_IDLE_TIME, true),
        ];
        let path_of = |rest| folder.path().join(format!("{PREFIX}{rest}"));
        for (rest, age, _) in files {
            File::create(path_of(rest)).unwrap().set_modified(SystemTime::now() - age).unwrap();
        }
        TemporaryFile::create_in(folder.path()).unwrap();
        for (rest, _, stays) in files {
            assert_eq!(path_of(rest).exists(), stays, "{rest}");
        }
        assert!(running.path.exists() && lock.path.exists());
    }
}
