//! What the files of one run share while they are read: data sets, and the recipes saved nearby.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use serde_json::Value;

use crate::order::Order;
use crate::read::error::Fault;
use crate::read::infer::keys::Warrant;
use crate::read::infer::{FieldName, Names, Profile, lists};
use crate::read::json::{self, Object};
use crate::read::options::{Choices, Options};
use crate::read::preset;
use crate::read::recipe::{Partner, Recipe, Role, store};
use crate::read::source::{self, Kept, List, Opening, Shape, Unread, sample};
use crate::review::folders;
use crate::run::Place;

/// A field larger than this is left out of a partner, unless its name could give it a role.
const BULK: usize = 16 << 10;

/// Records that may supply what a run's rows lack.
#[derive(Clone)]
pub struct Stock {
    pub partner: Partner,
    pub warrant: Warrant,
    pub records: Arc<Vec<String>>,
    pub profile: Arc<Profile>,
    /// The first line that is no record, and why.
    pub bad_line: Option<(Place, String)>,
}

impl Stock {
    pub fn of(partner: Partner, warrant: Warrant, lists: &[List]) -> Self {
        let records: Vec<String> = lists.iter().flat_map(as_partners).collect();
        Self {
            partner,
            warrant,
            profile: Arc::new(Profile::of(sample(&records))),
            records: Arc::new(records),
            bad_line: None,
        }
    }
}

/// Each record with its key if that is its id, and without what no row could use.
fn as_partners(list: &List) -> Vec<String> {
    // Keys that are all numbers are mostly pandas' own, which have nothing to do with a run's ids.
    let has_ids = list.keys.iter().any(|key| key.parse::<u64>().is_err());
    let mut lacks_ids = None;
    let partner = |at: usize| {
        let record = list.records.get(at).1.ok()??;
        let record = json::mended(&record);
        let mut fields = Object::parse(&record).ok()?;
        // LongMemEval keeps a whole history beside each question.
        fields.0.retain(|(key, value)| value.get().len() < BULK || FieldName::of(key).may_have_a_role());
        let is_needed = || fields.0.iter().all(|(key, _)| !FieldName::of(key).suggests(Role::Case));
        let id = list
            .keys
            .get(at)
            .filter(|_| has_ids && *lacks_ids.get_or_insert_with(is_needed))
            .map(|key| json::string(key));
        let own = fields.0.iter().map(|(key, value)| (&**key, value.get()));
        Some(json::object(id.as_deref().map(|id| ("id", id)).into_iter().chain(own)))
    };
    (0..list.records.count()).filter_map(partner).collect()
}

#[derive(Default)]
pub struct Shelf {
    /// Files among the opened ones that may be data sets.
    pub candidates: Vec<PathBuf>,
    /// The other opened files.
    pub runs: Vec<PathBuf>,
    stocks: HashMap<PathBuf, Result<Stock, Fault>>,
    /// By folder: each run with a saved recipe.
    recipes: HashMap<PathBuf, Vec<(PathBuf, Vec<Recipe>)>>,
}

impl Shelf {
    pub fn stock(&mut self, path: &Path, warrant: Warrant, options: &Options) -> Result<Stock, Fault> {
        let stock = self.stocks.entry(path.to_owned()).or_insert_with(|| load(path, options));
        stock.clone().map(|stock| Stock { warrant, ..stock })
    }

    /// The runs beside this one that have a saved recipe.
    pub fn recipes_beside(&mut self, file: &Path) -> &[(PathBuf, Vec<Recipe>)] {
        self.recipes.entry(folders::parent(file).to_owned()).or_insert_with(|| {
            let beside = folders::parent(file)
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| file.with_file_name(entry.file_name()));
            let mut runs: Vec<_> = beside
                .filter(|folder| folders::is_reviews(folder))
                .filter_map(|folder| folders::run_of(&folder))
                .collect();
            runs.order();
            runs.into_iter().rev().filter_map(|run| Some((run.clone(), store::find(&run, None).ok()??.1))).collect()
        })
    }
}

fn load(path: &Path, options: &Options) -> Result<Stock, Fault> {
    let hints = Names::new(&Choices::default(), preset::is_claimed);
    let mut contents =
        source::open(Some(path), &Opening { encoding: options.encoding, is_live: false, hints: &hints })?;
    contents.gather()?;
    let mut family = lists::families(contents.lists, None)?.into_iter().next().ok_or(Fault::Empty)?;
    let mut bad_line = None;
    // A partner that is silently missing would leave its row without a gold.
    for (place, record) in family.iter().flat_map(|list| list.records.all()) {
        match record {
            Err(Unread::Bad(message)) => return Err(Fault::Broken(place, message)),
            Err(Unread::Encoding) => return Err(Fault::Encoding(place)),
            Ok(Some(line)) if contents.shape == Shape::Lines && bad_line.is_none() => {
                bad_line = Object::parse(&json::mended(&line)).err().map(|error| (place, json::explain(&error)));
            }
            Ok(_) => {}
        }
    }
    reshape(&mut family);
    Ok(Stock { bad_line, ..Stock::of(Partner::File(path.to_owned()), Warrant::Asked, &family) })
}

pub fn first_records(family: &[List]) -> Profile {
    Profile::of(sample(family.iter().flat_map(|list| list.records.texts()).take(8)))
}

/// Groups and flattens the records of a format that needs it, and gives that format's name.
pub fn reshape(family: &mut Vec<List>) -> Option<&'static str> {
    let reshape = preset::reshape_for(&first_records(family))?;
    let (mut parsed, mut flat) = (Vec::new(), Kept::default());
    for (place, record) in family.iter().flat_map(|list| list.records.all()) {
        let value = |text: &str| {
            serde_json::from_str::<Value>(&json::mended(text)).map_err(|error| Unread::Bad(json::explain(&error)))
        };
        match record.and_then(|text| text.as_deref().map(value).transpose()) {
            Ok(value) => parsed.extend(value.map(|value| (place, value))),
            Err(why) => flat.0.push((place, Err(why))),
        }
    }
    flat.0.extend((reshape.flatten)(parsed).into_iter().map(|(place, record)| (place, Ok(record.to_string()))));
    family.truncate(1);
    (family[0].records, family[0].keys) = (Arc::new(flat), Arc::default());
    Some(reshape.name)
}
