//! Which files the given paths stand for.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use walkdir::WalkDir;

use super::source::{extension, is_named_as_a_run};
use crate::order::Order;

/// A file to read.
#[derive(Clone, PartialEq, Eq)]
pub struct Entry {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    /// Whether the user named it, rather than a folder that holds it.
    pub named: bool,
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_reviews(name: &OsStr) -> bool {
    name.as_encoded_bytes().ends_with(b".reviews")
}

pub fn is_hidden(name: &OsStr) -> bool {
    // DeepEval's default place, beside a cache and a second copy of the same run.
    name.as_encoded_bytes().starts_with(b".") && name != ".deepeval" && name != ".latest_test_run.json"
}

/// Whether the paths can be read a second time, as a pipe cannot.
pub fn can_reload(paths: &[PathBuf]) -> bool {
    !paths.iter().any(|path| is_stdin(path) || (path.exists() && !path.is_file() && !path.is_dir()))
}

/// What a file in a folder is, going by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    MaybeRun,
    /// A document or script, as any folder of runs has.
    Companion,
    Other,
}

impl FileKind {
    pub fn of(path: &Path) -> Self {
        match extension(path).as_str() {
            _ if is_named_as_a_run(path) => Self::MaybeRun,
            "md" | "sh" | "feature" | "py" | "ipynb" | "toml" | "yaml" | "yml" | "html" | "png" => Self::Companion,
            "" if path.ends_with("LICENSE") => Self::Companion,
            _ => Self::Other,
        }
    }
}

/// Every file once, in the order given and by name within a folder.
pub fn entries(paths: &[PathBuf]) -> Vec<Entry> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let named: HashSet<_> = paths.iter().map(|path| real(path)).collect();
    let mut seen = HashSet::default();
    let files =
        paths.iter().flat_map(|path| if path.is_dir() && !is_stdin(path) { within(path) } else { vec![path.clone()] });
    files
        .filter_map(|path| {
            let real = real(&path);
            let named = named.contains(&real);
            seen.insert(real).then(|| Entry { path: (!is_stdin(&path)).then_some(path), named })
        })
        .collect()
}

/// The file, or those in the folder that are named as runs are.
pub fn run_files(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    within(path).into_iter().filter(|file| FileKind::of(file) == FileKind::MaybeRun).collect()
}

/// What a folder holds directly that may each be a run, files and folders alike, with `night-9` before `night-10`.
pub fn runs_in(folder: &Path) -> Vec<PathBuf> {
    let first_step = |file: PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.components().next()?));
    let mut runs = Vec::from_iter(run_files(folder).into_iter().filter_map(first_step));
    runs.dedup();
    runs.order_by_cached_key(|run| {
        let name = if run.is_dir() { run.file_name() } else { run.file_stem() }.unwrap_or_default().as_encoded_bytes();
        let parts = name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        Vec::from_iter(parts.map(|part| {
            str::from_utf8(part).ok().and_then(|digits| digits.parse::<u128>().ok()).ok_or(part.to_ascii_lowercase())
        }))
    });
    runs
}

/// Whether a folder asks to be passed over when one around it is opened.
fn keeps_apart(folder: &Path) -> bool {
    folder.join(".lastroignore").exists()
}

fn within(folder: &Path) -> Vec<PathBuf> {
    let is_passed_over = |entry: &walkdir::DirEntry| {
        is_hidden(entry.file_name())
            || is_reviews(entry.file_name())
            || (entry.file_type().is_dir() && keeps_apart(entry.path()))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !is_passed_over(entry))
        .filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
            // Reading it fails again, and is then reported like any other file that cannot be read.
            Err(error) => error.path().filter(|_| error.loop_ancestor().is_none()).map(Path::to_owned),
        })
        .collect()
}
