//! Works out how a file is read: which of its lists hold rows, what they are joined to, and by which recipe.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::apart::tell_apart;
use super::partners::{self, Joined};
use super::reader::{Part, Reader};
use super::shelf::{self, Shelf, Stock};
use crate::order::Order;
use crate::read::apply::join::Joiner;
use crate::read::apply::{Layout, Origin};
use crate::read::doubts::Facts;
use crate::read::error::Fault;
use crate::read::infer::keys::Warrant;
use crate::read::infer::{Header, Names, Profile, is_header, lists};
use crate::read::json::Object;
use crate::read::options::{Choices, Options};
use crate::read::path::FieldPath;
use crate::read::preset::{self, Laid};
use crate::read::recipe::{Key, Partner, Plan, Recipe, Role, store};
use crate::read::source::{self, Contents, Flow, Likeness, List, Opening, SAMPLE_RECORDS, Shape, sample};
use crate::run::{Doubt, Doubted};

/// How many other lists of a document are looked at, as rows or as partners.
const LISTS_TRIED: usize = 10;

pub struct Prepared {
    pub parts: Vec<Part>,
    pub flow: Option<Box<dyn Flow>>,
    /// Every list that `--map rows` could name.
    pub lists: Vec<String>,
    pub saved_in: Option<PathBuf>,
}

/// Why a file gives no rows, with what there is to choose from.
pub struct Refusal {
    pub fault: Fault,
    pub profile: Option<Box<Profile>>,
    pub lists: Vec<String>,
    /// A run beside it with the same fields and a saved recipe.
    pub offer: Option<PathBuf>,
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self { fault, profile: None, lists: Vec::new(), offer: None }
    }
}

struct Preparing<'a> {
    path: Option<&'a Path>,
    options: &'a Options,
    shelf: &'a mut Shelf,
    saved: Vec<Recipe>,
    contents: Contents,
}

/// `None` is standard input.
pub fn prepare(path: Option<&Path>, options: &Options, shelf: &mut Shelf) -> Result<Prepared, Refusal> {
    let keeper = options.recipe_from.as_deref().or(path);
    let (saved_in, saved) =
        keeper.map(|file| store::find(file, options.reviews.as_deref())).transpose()?.flatten().unzip();
    if let (Some(other), None) = (&options.recipe_from, &saved) {
        return Err(Fault::broken(format!("--recipe-from {}: that run has no saved recipe", other.display())).into());
    }
    let saved = saved.unwrap_or_default();
    let hints = Names::new(&Choices::new(options, saved.first()), preset::is_claimed);
    let opening = Opening { encoding: options.encoding, is_live: options.live, hints: &hints };
    let mut preparing = Preparing { path, options, shelf, saved, contents: source::open(path, &opening)? };
    let mut outcome = preparing.parts();
    if let (Err(refusal), Some(line)) = (&outcome, preparing.contents.only_line.take()) {
        if options.live && Object::parse(&line).is_ok_and(|record| is_header(&record)) {
            return Err(Fault::Empty.into());
        }
        if !matches!(refusal.fault, Fault::Broken(..)) {
            preparing.contents = source::of_line(line, &opening)?;
            outcome = preparing.parts();
        }
    }
    // Any file of settings looks like a map by id, so it counts as one only if a data set knows the ids.
    if outcome.is_err()
        && preparing.contents.shape == Shape::Document
        && !(options.datasets.is_empty() && preparing.saved.is_empty())
        && let Some(list) = lists::by_id(&preparing.contents.lists)
    {
        preparing.contents.lists = vec![list];
        let is_joined =
            |parts: &Vec<Part>| parts[0].facts().recipe.joins.iter().any(|join| matches!(join.key, Key::Fields(_)));
        outcome = preparing.parts().ok().filter(is_joined).map_or(outcome, Ok);
    }
    let mut lists: Vec<String> =
        preparing.contents.lists.iter().map(|list| list.path.shown()).filter(|list| !list.is_empty()).collect();
    lists.dedup();
    match outcome {
        Ok(parts) => Ok(Prepared { parts, flow: preparing.contents.flow, lists, saved_in }),
        Err(mut refusal) => {
            refusal.offer = refusal.profile.as_deref().and_then(|profile| preparing.offer(profile, None));
            if let (Some(other), Fault::Lacks(_, message) | Fault::Torn(_, message)) =
                (&refusal.offer, &mut refusal.fault)
            {
                *message += &format!(". {}", offered(other));
            }
            Err(Refusal { lists, ..refusal })
        }
    }
}

fn offered(other: &Path) -> String {
    let other = other.display().to_string();
    format!(
        "{other} has the same fields and a saved recipe; take it with --recipe-from {}",
        crate::text::shell_word(&other)
    )
}

impl Preparing<'_> {
    fn parts(&mut self) -> Result<Vec<Part>, Refusal> {
        let choices = Choices::new(self.options, self.saved.first());
        let rows = choices.rows().filter(|rows| !rows.is_empty() && self.contents.flow.is_none());
        let (mut families, all) =
            (lists::families(self.contents.lists.clone(), rows)?, lists::families(self.contents.lists.clone(), None)?);
        let is_saved = |family: &Vec<List>| self.saved.iter().any(|recipe| is_for(recipe, family));
        families.order_by_key(|family| !is_saved(family));
        // Lists of questions and of summaries look like rows too, so each family is tried until one has answers.
        let (mut parts, mut refusal, mut tried) = (Vec::<Part>::new(), None::<Refusal>, 0);
        for family in &families {
            let is_weak = |part: &Part| {
                part.reader.layout.plans().iter().any(|plan| plan.may_be_a_data_set() || plan.lacks_questions())
            };
            tried += usize::from(!parts.is_empty());
            if self.contents.shape != Shape::Sheets
                && parts.first().is_some_and(|part| !is_weak(part) || tried > LISTS_TRIED || !self.saved.is_empty())
            {
                break;
            }
            match self.part(family.clone(), &all) {
                Ok(part) if self.contents.shape == Shape::Sheets || parts.is_empty() => parts.push(part),
                Ok(part)
                    if !is_weak(&part)
                        && (parts[0].facts().recipe.plans[0].lacks_questions() || uses(&part, &parts[0])) =>
                {
                    parts = vec![part]
                }
                Ok(_) => {}
                Err(torn @ Refusal { fault: Fault::Broken(..) | Fault::Torn(..) | Fault::Encoding(_), .. })
                    if parts.is_empty() || self.contents.shape == Shape::Sheets =>
                {
                    return Err(torn);
                }
                Err(other) => refusal = refusal.or(Some(other)),
            }
        }
        let partners: Vec<bool> = parts.iter().map(|one| parts.iter().any(|other| uses(other, one))).collect();
        let mut parts: Vec<Part> =
            parts.into_iter().zip(partners).filter(|(_, is_used)| !is_used).map(|(part, _)| part).collect();
        let left_out = self.left_out(&parts, &families);
        let first = parts.first_mut().ok_or_else(|| refusal.unwrap_or_else(|| Fault::Empty.into()))?;
        first.left_out.extend(left_out);
        first.left_out.truncate(LISTS_TRIED);
        Ok(parts)
    }

    /// The other lists that could be read as rows, and in a workbook every other sheet.
    fn left_out(&self, parts: &[Part], families: &[Vec<List>]) -> Vec<String> {
        let is_read = |list: &List| {
            let partner = Partner::List(list.path.shown());
            parts.iter().any(|part| {
                part.paths.iter().any(|path| *path == list.path || list.path.is_within(path))
                    || part.reader.joiners.iter().any(|joiner| joiner.join.partner == partner)
            })
        };
        let choices = Choices::new(self.options, None);
        let is_readable = |family: &&Vec<List>| {
            let origin = Origin { path: None, header: Header::default(), is_table: false, choices: &choices };
            self.contents.shape == Shape::Sheets
                || (family[0].likeness == Likeness::Row
                    && preset::layout(shelf::first_records(family), &origin).is_ok())
        };
        families
            .iter()
            .filter(|family| !is_read(&family[0]))
            .take(LISTS_TRIED)
            .filter(is_readable)
            .map(|family| family[0].path.shown())
            .collect()
    }

    fn part(&mut self, mut family: Vec<List>, all: &[Vec<List>]) -> Result<Part, Refusal> {
        let list = family[0].path.shown();
        if self.contents.flow.is_some() && preset::reshape_for(&shelf::first_records(&family)).is_some() {
            self.gather(&mut family)?;
        }
        let reshaped = shelf::reshape(&mut family);
        let mut joined = Joined::new(self.sample(&family));
        let (own, mut notes) = (joined.profile(), Vec::new());
        let choices = Choices::new(self.options, self.saved_for(&family, &own, &mut notes));
        let is_table = matches!(self.contents.shape, Shape::Table | Shape::Sheets) && reshaped.is_none();
        let mut header = Header::of(family[0].around.as_deref(), &choices);
        if let Some(first) =
            own.records().next().filter(|first| self.contents.shape == Shape::Lines && is_header(first))
        {
            header = header.and(&first, &FieldPath::default(), &choices);
        }
        let origin = Origin { path: self.path, header, is_table, choices: &choices };
        let alone = preset::layout(own, &origin);
        let others =
            Vec::from_iter(all.iter().filter(|other| !other[0].path.overlaps(&family[0].path)).take(LISTS_TRIED));
        self.join(
            &mut joined,
            &mut family,
            others,
            (alone.as_ref().ok().map(|laid| &*laid.layout), &origin),
            &mut notes,
        )?;
        let read = if joined.joiners.is_empty() { alone } else { preset::layout(joined.profile(), &origin) };
        let Laid { layout, profile, header } =
            read.map_err(|fault| Refusal { profile: Some(Box::new(joined.profile())), ..fault.into() })?;

        let saved = choices.saved.as_ref();
        let recipe = Recipe {
            list,
            rows: choices.rows().map(str::to_owned),
            spread: layout.spread().map(str::to_owned),
            joins: joined.joiners.iter().map(|joiner| joiner.join.clone()).collect(),
            plans: layout.plans().to_vec(),
            header: header.roles().collect(),
            judge: self.options.judge.clone().or(saved.and_then(|recipe| recipe.judge.clone())),
            threshold: choices.threshold,
            chosen: Role::ALL.iter().copied().filter(|&role| choices.is_chosen(role)).collect(),
            fields: profile.known_keys(),
        };
        let offer = self.offer(&profile, Some(&recipe));
        notes.extend(
            offer
                .iter()
                .map(|other| Doubt { about: Doubted::Recipe, message: offered(other) + ", which reads it otherwise" }),
        );
        let facts = Facts::new(recipe, &choices, &*layout, profile.is_lastros(), notes);
        let format = format!("{} {}", reshaped.unwrap_or(layout.name()), self.contents.kind).trim().to_owned();
        let reader = Reader { layout, joiners: joined.joiners, facts: Arc::new(facts) };

        let is_taken = |other: &&Vec<List>| {
            other[0].path.keys().len() == family[0].path.keys().len()
                && other[0].path != family[0].path
                && choices.rows().is_none()
                && !lists::are_of_two_kinds(&other[0], &family[0])
                && shelf::first_records(other).records().next().is_some_and(|record| reader.layout.takes(&record))
        };
        let taken: Vec<List> = all.iter().take(LISTS_TRIED).filter(is_taken).flatten().cloned().collect();
        let mut lists = headed(family.into_iter().chain(taken), header, &choices);
        let paths = lists.iter().map(|(_, list)| list.path.clone()).collect();
        let left_out = tell_apart(&mut lists, &reader, &choices);
        let lists = lists.into_iter().map(|(header, list)| (header, list.records)).collect();
        Ok(Part { reader: Arc::new(reader), lists, paths, format, left_out, profile, choices, offer })
    }

    fn gather(&mut self, family: &mut Vec<List>) -> Result<(), Fault> {
        if self.contents.flow.is_some() {
            self.contents.gather()?;
            family.clone_from(&self.contents.lists);
        }
        Ok(())
    }

    /// The first records, and of a document others from all through it, each with its position.
    fn sample(&self, family: &[List]) -> Vec<(usize, String)> {
        let places = || family.iter().flat_map(|list| (0..list.records.count()).map(move |at| (list, at))).enumerate();
        let is_whole = self.contents.flow.is_none();
        let step = if is_whole { (2 * places().count() / SAMPLE_RECORDS).max(1) } else { 1 };
        let spread = places().take(SAMPLE_RECORDS / 10).chain(places().skip(SAMPLE_RECORDS / 10).step_by(step));
        let texts = spread.filter_map(|(position, (list, at))| Some(Numbered(position, list.records.get(at).1.ok()??)));
        sample(texts).into_iter().map(|Numbered(position, text)| (position, text.into_owned())).collect()
    }

    /// The recipe that is saved for these rows, unless the file has changed under it.
    fn saved_for(&self, family: &[List], own: &Profile, notes: &mut Vec<Doubt>) -> Option<&Recipe> {
        let recipe = self.saved.iter().find(|recipe| is_for(recipe, family))?;
        if Choices::new(self.options, None).mapped(Role::Rows).is_some_and(|rows| Some(rows) != recipe.rows.as_deref())
        {
            return None;
        }
        let is_gone = |path: &&FieldPath| {
            let key = &path.keys()[0];
            !own.has(key)
                && recipe.spread.is_none()
                && recipe.joins.iter().all(|join| join.under != *key)
                && recipe.fields.contains(key)
        };
        let plans = || recipe.plans.iter();
        let weighty = [Role::Question, Role::Answer, Role::Gold, Role::Context]
            .map(|role| plans().filter_map(move |plan| plan.path(role)));
        let judges = plans().filter_map(|plan| plan.panel.first()).map(|judge| &judge.votes[0]);
        let Some(gone) = weighty.into_iter().flatten().chain(judges).find(is_gone) else { return Some(recipe) };
        let message = format!(
            "the saved recipe reads \"{gone}\", which the file no longer has, so the fields are guessed anew. Check them with `lastro fields`, and --save again"
        );
        notes.push(Doubt { about: Doubted::Recipe, message });
        None
    }

    fn join(
        &mut self,
        joined: &mut Joined,
        family: &mut Vec<List>,
        others: Vec<&Vec<List>>,
        (alone, origin): (Option<&dyn Layout>, &Origin),
        notes: &mut Vec<Doubt>,
    ) -> Result<(), Fault> {
        let of_list = |other: &Vec<List>| Stock::of(Partner::List(other[0].path.shown()), Warrant::Guessed, other);
        let mut stock = |file: &Path, warrant| {
            let blame = |fault: Fault| {
                Fault::broken(format!("its data set {}", fault.into_problem(file.display().to_string())))
            };
            self.shelf.stock(file, warrant, self.options).map_err(blame)
        };
        let saved = origin.choices.saved.as_ref().map(|recipe| recipe.joins.as_slice());
        // A data set on the command line takes the place of the saved ones.
        for join in saved
            .into_iter()
            .flatten()
            .filter(|join| self.options.datasets.is_empty() || matches!(join.partner, Partner::List(_)))
        {
            let records = match &join.partner {
                Partner::File(file) => Some(stock(file, Warrant::Asked)?.records),
                Partner::List(list) => {
                    others.iter().find(|other| other[0].path.shown() == *list).map(|other| of_list(other).records)
                }
            };
            joined.joiners.push(Joiner::new(join.clone(), records.unwrap_or_default()));
        }
        let asked =
            self.options.datasets.iter().map(|file| stock(file, Warrant::Asked)).collect::<Result<Vec<_>, _>>()?;
        let candidates = if saved.is_none() { self.shelf.candidates.clone() } else { Vec::new() };
        let candidates: Vec<Stock> =
            candidates.iter().filter_map(|file| self.shelf.stock(file, Warrant::Guessed, self.options).ok()).collect();
        if saved.is_none() && partners::has_gaps(alone) {
            others.into_iter().for_each(|other| joined.try_guess(&of_list(other), alone, origin));
        }
        for stock in &asked {
            if let Some((place, why)) = &stock.bad_line {
                let message = format!("a record is missing from {}: {why}", place.within(&stock.partner.to_string()));
                notes.push(Doubt { about: Doubted::Join, message });
            }
            let mut key = joined.key_to(stock);
            if key.is_none() && !joined.both_ask(stock) {
                self.gather(family)?;
                let is_whole = |list: &List| list.records.texts().count() == list.records.count();
                let count: usize = family.iter().map(|list| list.records.count()).sum();
                key = (count == stock.records.len() && family.iter().all(is_whole)).then_some(Key::Position);
            }
            let message = format!(
                "no id or question joins it to {}, and it has no record for each of its rows. Give both files a field such as question_id",
                stock.partner
            );
            match key {
                Some(key) => joined.add(stock, key),
                None if alone.is_some_and(|layout| !layout.plans().iter().any(Plan::lacks_questions)) => {
                    notes.push(Doubt { about: Doubted::Join, message })
                }
                None => return Err(Fault::NotARun(message)),
            }
        }
        for stock in &candidates {
            joined.try_guess(stock, alone, origin);
            joined.leave_anothers_verdicts(stock, self.path, &self.shelf.runs);
        }
        if joined.joiners.iter().any(|joiner| joiner.join.key == Key::Position) {
            self.gather(family)?;
        }
        Ok(())
    }

    /// The latest run beside this one whose saved recipe is for these fields, and reads them otherwise than `guess`.
    fn offer(&mut self, profile: &Profile, guess: Option<&Recipe>) -> Option<PathBuf> {
        let (path, keys) = (self.path.filter(|path| path.is_file() && self.saved.is_empty())?, profile.known_keys());
        let fits = |saved: &Recipe| {
            let own =
                Vec::from_iter(saved.fields.iter().filter(|key| saved.joins.iter().all(|join| join.under != **key)));
            let is_alike = own.iter().all(|key| profile.has(key))
                && keys.iter().all(|key| saved.fields.contains(key) || profile.joined.contains(key));
            is_alike && guess.is_none_or(|guess| guess.chosen.is_empty() && !guess.reads_like(saved))
        };
        self.shelf.recipes_beside(path).iter().find(|(_, recipes)| recipes.iter().any(fits)).map(|(run, _)| run.clone())
    }
}

struct Numbered<'a>(usize, std::borrow::Cow<'a, str>);

impl AsRef<str> for Numbered<'_> {
    fn as_ref(&self) -> &str {
        &self.1
    }
}

fn is_for(recipe: &Recipe, family: &[List]) -> bool {
    family.iter().any(|list| list.path.shown() == recipe.list)
}

/// Whether the one part has the other's list as a partner.
fn uses(part: &Part, other: &Part) -> bool {
    part.facts().recipe.joins.iter().any(|join| join.partner == Partner::List(other.facts().recipe.list.clone()))
}

/// Each list with what the objects around it say. `first` is the first list's, as its layout left it.
fn headed(lists: impl Iterator<Item = List>, first: Header, choices: &Choices) -> Vec<(Header, List)> {
    let mut headed: Vec<(Header, List)> = Vec::new();
    for list in lists {
        let around = |list: &List| list.around.as_ref().map(Arc::as_ptr);
        let header = match headed.last() {
            None => first.clone(),
            Some((header, before)) if around(before) == around(&list) => header.clone(),
            Some(_) => Header::of(list.around.as_deref(), choices),
        };
        headed.push((header, list));
    }
    headed
}
