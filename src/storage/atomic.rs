//! Writing a file so that no failure leaves half of it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};

pub(crate) fn write_file(path: &Path, write: impl FnOnce(&mut NewFile) -> Result<()>) -> Result<()> {
    let mut file = NewFile::create(path)?;
    write(&mut file).with_context(|| cannot_write(path))?;
    file.commit()
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// `path`, and then where each symbolic link leads, whether or not there is a file at the end.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    /// As in Linux. A loop of links ends here, and then fails to open.
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_path_buf()), follow).take(MAX_LINKS)
}

/// The number of the open descriptor that a path such as `/dev/stdout` stands for.
fn descriptor_of(path: &Path) -> Option<u32> {
    links_from(path).find_map(|link| {
        let folder = fs::canonicalize(link.parent()?).ok().filter(|folder| folder.ends_with("fd"))?;
        (folder.starts_with("/proc") || folder.starts_with("/dev"))
            .then(|| link.file_name()?.to_str()?.parse().ok())?
    })
}

/// Whether writing it again replaces it: it is no device, pipe or open descriptor.
pub(crate) fn is_replaceable(path: &Path) -> bool {
    descriptor_of(path).is_none()
        && fs::metadata(path).ok().is_none_or(|file| file.is_file() || file.is_dir())
}

pub(crate) fn is_standard_output(path: &Path) -> bool {
    descriptor_of(path) == Some(1)
}

/// The temporary files that exist now.
fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a program that a signal is about to end. No new temporary file is made while `exit` runs.
#[cfg(unix)]
pub(crate) fn remove_unfinished_files(exit: impl FnOnce()) {
    let paths = unfinished();
    paths.iter().for_each(|path| drop(fs::remove_file(path)));
    exit();
}

/// Removed when it is dropped, unless it has been renamed.
struct TemporaryFile(PathBuf);

impl TemporaryFile {
    fn create_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut unfinished = unfinished();
        // The usual permissions, where a temporary file's own would be private.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let made = tempfile::Builder::new().prefix(".torus-life-").make_in(folder, create);
        let (file, path) = made.map_err(|error| io::Error::from(error.kind()))?.keep()?;
        unfinished.push(path.clone());
        Ok((file, Self(path)))
    }
}

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
        unfinished().retain(|path| *path != self.0);
    }
}

/// A file that takes its name only when it is whole. Until then whatever had the name is untouched.
pub(crate) struct NewFile {
    output: BufWriter<File>,
    path: PathBuf,
    /// `None` for a device, a pipe or an open descriptor, which is written directly.
    temporary: Option<TemporaryFile>,
}

impl NewFile {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> Result<Self> {
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound && path.is_symlink() => {
                return Err(error.into());
            }
            existing => existing.ok(),
        };
        match &existing {
            Some(existing) if existing.is_dir() => bail!("it is a folder"),
            // Whoever opened a descriptor has already chosen whether to empty its file.
            Some(existing) if !existing.is_file() || descriptor_of(path).is_some() => {
                let output = BufWriter::new(File::options().append(true).open(path)?);
                return Ok(Self { output, path: path.into(), temporary: None });
            }
            Some(existing) if existing.permissions().readonly() => bail!("it is read-only"),
            _ => {}
        }
        // Through a link, it is the file at the far end that is made or replaced.
        let path = links_from(path).last().unwrap_or_default();
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let (file, temporary) = TemporaryFile::create_in(folder)?;
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        Ok(Self { output: BufWriter::new(file), path, temporary: Some(temporary) })
    }

    pub fn commit(mut self) -> Result<()> {
        let finish = || -> io::Result<()> {
            self.output.flush()?;
            let Some(temporary) = self.temporary else { return Ok(()) };
            self.output.get_ref().sync_all()?;
            fs::rename(&temporary.0, &self.path)
        };
        finish().with_context(|| cannot_write(&self.path))
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rle");
        fs::write(&path, "old").unwrap();
        let error = write_file(&path, |file| {
            file.write_all(&[b'x'; 100_000])?;
            bail!("no space left")
        });
        assert!(format!("{:#}", error.unwrap_err()).ends_with("a.rle: no space left"));
        assert_eq!(
            (fs::read_to_string(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
            ("old".into(), 1)
        );
    }
}
