//! The reviews of other runs, made ready to bind to this one.

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Result, bail};
use foldhash::HashSet;

use crate::order::Order;
use crate::read::{self, Options};
use crate::review::{Entry, Held, Home, Ledger, Logs, Stored, folders};
use crate::run::{Place, Problem, Review};

/// Another run, or a folder of logs that has none, with its reviews.
pub struct Neighbour {
    pub path: PathBuf,
    pub reviews: Vec<Review>,
}

/// What `--reviews-from` names. The `opened` paths are passed over, since their reviews apply already.
pub fn carried(paths: &[PathBuf], opened: &[PathBuf], options: &Options) -> Result<Stored> {
    let mut all = Stored::default();
    let opened: Vec<PathBuf> = opened.iter().flat_map(|path| read::run_files(path)).collect();
    for path in paths {
        if !path.exists() {
            bail!(
                "--reviews-from {}: no such file or folder. Give an earlier run, or a folder of runs",
                path.display()
            );
        }
        let sources = sources(path);
        let others: Vec<_> = sources.iter().filter(|one| !opened.iter().any(|file| is_same(file, one))).collect();
        let before = all.reviews.len();
        for source in &others {
            all = all.and(of(source, options, Rows::Read)?);
        }
        if all.reviews.len() == before && others.len() == sources.len() {
            let message = "it has no reviews for --reviews-from to apply".to_owned();
            all.damage.push(Problem { file: path.display().to_string(), place: Place::Whole, message });
        }
    }
    Ok(all)
}

/// The reviewed runs that stand beside the opened files, and the folders there that have lost their run.
pub fn neighbours(opened: &[PathBuf], options: &Options) -> Vec<Neighbour> {
    let mut found: Vec<PathBuf> = opened.iter().flat_map(|path| folders::around(path)).collect();
    found.order();
    found.dedup();
    let own: Vec<PathBuf> = opened.iter().flat_map(|path| read::run_files(path)).collect();
    let paths = found.into_iter().map(|folder| folders::run_of(&folder).unwrap_or(folder));
    let neighbour = |path: PathBuf| {
        // Whoever opens that run hears what is wrong with it.
        let held = of(&path, options, Rows::OnlyIfNeeded).ok()?.reviews;
        Some(Neighbour { reviews: held.into_iter().map(|held| held.review).collect(), path })
    };
    let mut all: Vec<_> =
        paths.filter(|path| !own.iter().any(|file| is_same(file, path))).filter_map(neighbour).collect();
    // One run may have undone its copy of another's review.
    let undone: HashSet<_> = all.iter().flat_map(|one| &one.reviews).filter_map(Review::undoes).collect();
    let stands = |review: &Review| !review.is_undo() && review.id.is_some_and(|id| !undone.contains(&id));
    all.iter_mut().for_each(|one| one.reviews.retain(stands));
    all
}

/// The reviews in the logs beside a run, which is read only if they need its texts.
pub fn logged(path: &Path, options: &Options) -> Result<Vec<Review>> {
    let stored = read::run_files(path).into_iter().map(|file| of(&file, options, Rows::OnlyIfNeeded));
    Ok(stored.collect::<Result<Vec<_>>>()?.into_iter().flat_map(|one| one.reviews).map(|held| held.review).collect())
}

fn is_same(a: &Path, b: &Path) -> bool {
    same_file::is_same_file(a, b).unwrap_or(false)
}

/// The run files at a path, and the folders of logs there that have no run.
fn sources(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        vec![path.to_owned()]
    } else if folders::is_reviews(path) {
        vec![folders::run_of(path).unwrap_or_else(|| path.to_owned())]
    } else if Logs::are_in(path) {
        vec![path.to_owned()]
    } else {
        let orphans = folders::around(path).into_iter().filter(|folder| folders::run_of(folder).is_none());
        read::run_files(path).into_iter().chain(orphans).collect()
    }
}

/// Whether a run is read even when its logs can do without it, for the reviews in its rows.
#[derive(Clone, Copy, PartialEq)]
enum Rows {
    Read,
    OnlyIfNeeded,
}

/// The reviews of one run file or one folder of logs. Those in format 1 get their texts from the run.
fn of(path: &Path, options: &Options, rows: Rows) -> Result<Stored> {
    let beside = if path.is_dir() { vec![path.to_owned()] } else { folders::beside(path) };
    let mut stored = Logs::read(&Vec::from_iter(beside.into_iter().map(|folder| (folder, Home::Carried))))?;
    let lacks_texts = |held: &Held| held.review.target.as_ref().is_some_and(|on| on.seen.is_none());
    let needs_run = stored.reviews.iter().any(lacks_texts);
    if path.is_dir() || !(needs_run || rows == Rows::Read) {
        return Ok(stored);
    }
    // A `--map` for today's file need not suit an earlier one.
    let load = |options: &Options| read::load(slice::from_ref(&path.to_owned()), options, &mut |_, _| {});
    let options = Options { live: false, recipe_from: None, ..options.clone() };
    match load(&options).or_else(|_| load(&Options::default())) {
        Ok(loaded) => {
            let ledger = Ledger::new(&loaded.run, std::mem::take(&mut stored.reviews));
            let carry = |(entry, review): (&Entry, Review)| Held {
                review,
                home: Home::Carried,
                stored_in: entry.held.stored_in.clone(),
            };
            stored.reviews = ledger.hand_on(&loaded.run).into_iter().map(carry).collect();
        }
        Err(error) if needs_run => stored.damage.push(Problem {
            file: path.display().to_string(),
            place: Place::Whole,
            message: format!(
                "its reviews apply only to answers that are the same to the letter, since it cannot be read: {error}"
            ),
        }),
        Err(_) => {}
    }
    Ok(stored)
}
