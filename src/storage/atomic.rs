//! Writing a file so that no failure leaves half of it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub(crate) fn write_file(path: &Path, write: impl FnOnce(&mut NewFile) -> Result<()>) -> Result<()> {
    let mut file = NewFile::create(path)?;
    write(&mut file).with_context(|| cannot_write(path))?;
    file.commit()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A file that takes its name only when it is whole. Until then whatever had the name is untouched.
pub(crate) struct NewFile {
    output: BufWriter<File>,
    path: PathBuf,
    /// `None` for a device or a pipe, which is written directly.
    temporary: Option<tempfile::TempPath>,
}

impl NewFile {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        match &existing {
            Some(existing) if existing.is_dir() => bail!("it is a folder"),
            Some(existing) if !existing.is_file() => {
                return Ok(Self {
                    output: BufWriter::new(File::options().write(true).open(path)?),
                    path: path.into(),
                    temporary: None,
                });
            }
            Some(existing) if existing.permissions().readonly() => bail!("it is read-only"),
            _ => {}
        }
        // Through a link, it is the file at the far end that is replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let made = tempfile::Builder::new().prefix(".torus-life-").make_in(folder, create);
        let (file, temporary) = made.map_err(|error| io::Error::from(error.kind()))?.into_parts();
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        Ok(Self { output: BufWriter::new(file), path, temporary: Some(temporary) })
    }

    pub fn commit(mut self) -> Result<()> {
        let finish = || -> io::Result<()> {
            self.output.flush()?;
            let Some(temporary) = self.temporary else { return Ok(()) };
            self.output.get_ref().sync_all()?;
            temporary.persist(&self.path).map_err(|failure| failure.error)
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
