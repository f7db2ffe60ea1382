//! Recipes on disk: `recipe.json` in a run's `.reviews` folder, with one recipe for each list or sheet that is read.

use std::ffi::OsStr;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::plan::{Partner, Plan, Recipe};
use crate::read::error::Fault;
use crate::review::{disk, folders};
use crate::run::Source;

/// The version of the stored form that this release writes, and the newest that it reads.
const RECIPE_FORMAT: u64 = 1;
pub const NAME: &str = "recipe.json";

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    recipes: Vec<Recipe>,
}

/// Where a file's recipe may be, in the order in which they count. `--reviews DIR` serves many files.
pub fn places(file: &Path, reviews: Option<&Path>) -> Vec<PathBuf> {
    let shared = reviews.zip(file.file_name()).map(|(folder, name)| folder.join(name).with_added_extension(NAME));
    shared.into_iter().chain(folders::beside(file).into_iter().map(|folder| folder.join(NAME))).collect()
}

/// The recipes that are saved for the file, and where. A data set's path is stored from the file's own folder.
pub fn find(file: &Path, reviews: Option<&Path>) -> Result<Option<(PathBuf, Vec<Recipe>)>, Fault> {
    for place in places(file, reviews) {
        let refuse = |why: String| Fault::broken(format!("its recipe, {}, {why}", place.display()));
        let text = match std::fs::read_to_string(&place) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => continue,
            text => text.map_err(|error| refuse(format!("cannot be read: {error}")))?,
        };
        let damaged =
            |error: serde_json::Error| refuse(format!("is damaged ({error}); mend it, or delete it and save another"));
        let stored: serde_json::Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)?;
        if let Some(version) = stored["version"].as_u64().filter(|&version| version > RECIPE_FORMAT) {
            return Err(refuse(format!(
                "is in format version {version}, and this lastro reads up to {RECIPE_FORMAT}. Upgrade lastro"
            )));
        }
        let Stored { mut recipes, .. } = serde_json::from_value(stored).map_err(damaged)?;
        let is_hollow = |plan: &Plan| {
            plan.panel.iter().any(|judge| judge.votes.is_empty()) || plan.paths().any(|path| path.keys().is_empty())
        };
        if recipes.iter().any(|recipe| recipe.plans.is_empty() || recipe.plans.iter().any(is_hollow)) {
            return Err(refuse("has a plan or a judge with no field; mend it, or delete it and save another".into()));
        }
        move_data_sets(&mut recipes, |path| home(file).join(path));
        return Ok(Some((place, recipes)));
    }
    Ok(None)
}

/// Replaces the file's recipes whole or not at all, and says where they went.
pub fn save(file: &Path, reviews: Option<&Path>, mut recipes: Vec<Recipe>) -> io::Result<PathBuf> {
    let kept = places(file, reviews).into_iter().find(|place| reviews.is_some() || place.is_file());
    let new = || Some(folders::for_writing(&Source::new(Some(file.to_owned())))?.join(NAME));
    let place = kept.or_else(new).ok_or(ErrorKind::NotFound)?;
    move_data_sets(&mut recipes, |path| relative(path, &home(file)));
    let folder = folders::parent(&place);
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    serde_json::to_writer_pretty(&mut draft, &Stored { version: RECIPE_FORMAT, recipes })?;
    draft.write_all(b"\n")?;
    disk::sync(draft.as_file())?;
    draft.persist(&place)?;
    Ok(place)
}

fn home(file: &Path) -> PathBuf {
    let real = file.is_symlink().then(|| file.canonicalize().ok()).flatten();
    real.as_deref().unwrap_or(file).parent().map(Path::to_owned).unwrap_or_default()
}

fn move_data_sets(recipes: &mut [Recipe], to: impl Fn(&Path) -> PathBuf) {
    for join in recipes.iter_mut().flat_map(|recipe| &mut recipe.joins) {
        if let Partner::File(path) = &mut join.partner {
            *path = to(path);
        }
    }
}

/// With `/` on any system, since a team shares its recipes.
fn relative(path: &Path, from: &Path) -> PathBuf {
    let (Ok(path), Ok(from)) = (path.canonicalize(), from.join(".").canonicalize()) else { return path.to_owned() };
    let shared = path.components().zip(from.components()).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| OsStr::new(".."));
    let is_on_another_drive = shared == 0;
    if is_on_another_drive {
        path
    } else {
        Vec::from_iter(up.chain(path.iter().skip(shared))).join("/".as_ref()).into()
    }
}
