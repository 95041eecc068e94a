//! What is in a folder: for the prompts that take a path, for walking from file to file, and for the picker.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{expand_home, has_extension, has_input_extension};
use crate::picture::has_picture_extension;

/// Listings stop here, so that a huge folder cannot stall the screen.
const MAX_LISTED: usize = 50_000;
const MAX_DEPTH: usize = 6;
/// How much of the start of a file is searched for words.
const HEAD_BYTES: u64 = 4096;
const GOLLY_FOLDERS: [&str; 3] =
    ["/usr/share/golly/Patterns", "/usr/local/share/golly/Patterns", "/Applications/Golly/Patterns"];

/// The folders in `folder`, and the files there that are wanted, each in the order of their names.
fn contents_of(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let mut paths: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .take(MAX_LISTED)
        .map(|entry| entry.path())
        .collect();
    paths.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    let (folders, files): (_, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
    (folders, files.into_iter().filter(|path| is_wanted(path)).collect())
}

#[derive(Default)]
pub(crate) struct Listing {
    /// The absolute path; `None` if there is no such folder.
    pub folder: Option<PathBuf>,
    /// The names of folders, which end in a slash, and then those of files.
    pub names: Vec<String>,
}

impl Listing {
    /// Lists a folder as the user typed it, with the files with this `ending`, or else the pattern files.
    pub fn of(folder: &str, ending: Option<&str>) -> Self {
        let folder = expand_home(Path::new(if folder.is_empty() { "." } else { folder }));
        let is_wanted = |path: &Path| match ending {
            Some(ending) => has_extension(path, ending),
            None => has_input_extension(path),
        };
        let (folders, files) = contents_of(&folder, is_wanted);
        let named = |paths: Vec<PathBuf>, slash: &'static str| {
            paths.into_iter().filter_map(move |path| Some(format!("{}{slash}", path.file_name()?.to_str()?)))
        };
        let names = named(folders, "/").chain(named(files, "")).collect();
        Self { folder: folder.canonicalize().ok().filter(|folder| folder.is_dir()), names }
    }
}

/// The pattern file that is so many `steps` from this one, going round, and its place in words. The file
/// `also` counts as a pattern file whatever its name.
pub(crate) fn neighbour_of(path: &Path, steps: isize, also: Option<&Path>) -> Option<(PathBuf, String)> {
    let path = expand_home(path);
    let also = also.and_then(Path::file_name);
    let (_, files) =
        contents_of(path.parent()?, |file| has_input_extension(file) || file.file_name() == also);
    let own = files.iter().position(|file| file.file_name() == path.file_name());
    let has_others = if own.is_some() { files.len() > 1 } else { !files.is_empty() };
    if !has_others {
        return None;
    }
    let from = match own {
        Some(own) => own as isize,
        // From a file that is not among them, the first step goes to one end.
        None if steps > 0 => -1,
        None => 0,
    };
    let place = (from + steps).rem_euclid(files.len() as isize) as usize;
    Some((path.with_file_name(files[place].file_name()?), format!("{} of {}", place + 1, files.len())))
}

pub(crate) fn golly_collection() -> Option<PathBuf> {
    GOLLY_FOLDERS.into_iter().map(PathBuf::from).find(|folder| folder.is_dir())
}

/// It goes by the path alone, and does not look at the disk.
pub(crate) fn is_in_golly_collection(path: &Path) -> bool {
    GOLLY_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

pub(crate) struct PatternFile {
    pub path: PathBuf,
    /// The names of the folders that lead to it, from one of the user's own.
    pub folders: Arc<[String]>,
    /// The comments at its start in lower case, once they have been read.
    pub words: String,
}

impl PatternFile {
    /// A copy whose `words` have been read from the file.
    pub fn with_words(&self) -> Self {
        let mut head = Vec::new();
        // Opening a pipe could wait for ever.
        if self.path.is_file()
            && !has_picture_extension(&self.path)
            && let Ok(file) = File::open(&self.path)
        {
            let is_packed = self.path.extension().is_some_and(|ending| ending == "gz");
            let input: Box<dyn Read> =
                if is_packed { Box::new(flate2::read::GzDecoder::new(file)) } else { Box::new(file) };
            input.take(HEAD_BYTES).read_to_end(&mut head).ok();
        }
        let head = String::from_utf8_lossy(&head);
        let comments = head
            .lines()
            .filter_map(|line| line.strip_prefix('!').or_else(|| line.strip_prefix('#')?.get(1..)));
        Self {
            path: self.path.clone(),
            folders: self.folders.clone(),
            words: comments.map(str::trim).collect::<Vec<_>>().join(" ").to_lowercase(),
        }
    }
}

/// The pattern files in `roots` and in the folders inside them, in the order of a tree.
pub(crate) fn patterns_in(roots: &[PathBuf]) -> Vec<Arc<PatternFile>> {
    let mut found = Vec::new();
    let mut visited = 0;
    let mut open: Vec<(PathBuf, Arc<[String]>)> =
        roots.iter().rev().map(|root| (root.clone(), [folder_title(root)].into())).collect();
    while found.len() + visited < MAX_LISTED
        && let Some((folder, trail)) = open.pop()
    {
        let (folders, files) = contents_of(&folder, has_input_extension);
        visited += 1;
        for path in files {
            found.push(Arc::new(PatternFile { path, folders: trail.clone(), words: String::new() }));
        }
        if trail.len() >= MAX_DEPTH {
            continue;
        }
        for inner in folders.into_iter().rev() {
            let trail = trail.iter().cloned().chain([folder_title(&inner)]).collect();
            open.push((inner, trail));
        }
    }
    found
}

fn folder_title(folder: &Path) -> String {
    if GOLLY_FOLDERS.iter().any(|golly| folder == Path::new(golly)) {
        return "Golly's collection".into();
    }
    folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_folders_and_pattern_files_are_listed_walked_and_searched() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("zoo")).unwrap();
        for name in ["a.rle", "B.cells", "notes.pdf", "zoo/c.rle"] {
            fs::write(root.path().join(name), "#O Ada\n#C Lovely\no!").unwrap();
        }
        assert_eq!(Listing::of(root.path().to_str().unwrap(), None).names, ["zoo/", "a.rle", "B.cells"]);
        let walked = |name: &str, steps| neighbour_of(&root.path().join(name), steps, None);
        assert_eq!(walked("a.rle", -1), Some((root.path().join("B.cells"), "2 of 2".into())));
        assert_eq!(walked("gone.rle", 1).unwrap().0, root.path().join("a.rle"));
        assert_eq!(walked("zoo/c.rle", 1), None);
        let post = root.path().join("notes.pdf");
        assert_eq!(neighbour_of(&root.path().join("B.cells"), 1, Some(&post)).unwrap().0, post);
        let files = patterns_in(&[root.path().into()]);
        assert_eq!(files.len(), 3);
        assert_eq!(files[2].folders[1], "zoo");
        assert_eq!(files[2].with_words().words, "ada lovely");
    }
}
