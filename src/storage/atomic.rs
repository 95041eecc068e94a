//! Writing a file so that no failure leaves half of it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::paths::{descriptor_of, destination_of, folder_of};
use super::temporary::TemporaryFile;

pub(crate) fn write_file(path: &Path, write: impl FnOnce(&mut NewFile) -> Result<()>) -> Result<()> {
    let mut file = NewFile::create(path)?;
    write(&mut file).with_context(|| cannot_write(path))?;
    file.commit()
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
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
        let path = destination_of(path);
        let folder = folder_of(&path);
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let temporary = TemporaryFile::create_in(folder)?;
        let file = temporary.file.try_clone()?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { output: BufWriter::new(file), path, temporary: Some(temporary) })
    }

    pub fn commit(mut self) -> Result<()> {
        let finish = || -> io::Result<()> {
            self.output.flush()?;
            let Some(temporary) = self.temporary else { return Ok(()) };
            let file = self.output.get_ref();
            sync(file.sync_all(), || plain_sync(file))?;
            replace(&temporary.path, &self.path)
        };
        finish().with_context(|| cannot_write(&self.path))
    }
}

/// Windows may refuse to replace a file that is open, and a virus scanner or an indexer opens every new one briefly.
fn replace(temporary: &Path, path: &Path) -> io::Result<()> {
    const TRIES: u32 = 20;
    const PAUSE: Duration = Duration::from_millis(50);
    for _ in 0..TRIES {
        match fs::rename(temporary, path) {
            Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied => {
                thread::sleep(PAUSE)
            }
            outcome => return outcome,
        }
    }
    Err(io::Error::new(io::ErrorKind::PermissionDenied, "another program has it open, or it is protected"))
}

/// On macOS `sync_all` asks for a `full` sync, which a network share may lack. Some have no sync of any kind.
fn sync(full: io::Result<()>, plain: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    if !full.as_ref().is_err_and(is_unsupported) {
        return full;
    }
    match plain() {
        Err(error) if is_unsupported(&error) => Ok(()),
        outcome => outcome,
    }
}

/// File systems differ in how they say so.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if let Some(rustix::io::Errno::NOTSUP | rustix::io::Errno::NOTTY) =
        rustix::io::Errno::from_io_error(error)
    {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

#[cfg(unix)]
fn plain_sync(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fsync(file)?)
}

#[cfg(not(unix))]
fn plain_sync(file: &File) -> io::Result<()> {
    file.sync_data()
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

    #[cfg(unix)]
    #[test]
    fn a_sync_that_the_file_system_lacks_is_no_failure_and_one_that_fails_is() {
        use rustix::io::Errno;

        for lacking in [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL] {
            assert!(sync(Err(lacking.into()), || Ok(())).is_ok());
            assert!(sync(Err(lacking.into()), || Err(lacking.into())).is_ok());
            assert!(sync(Err(lacking.into()), || Err(Errno::NOSPC.into())).is_err());
        }
        assert!(sync(Err(Errno::IO.into()), || Ok(())).is_err());
    }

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
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
