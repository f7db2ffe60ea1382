//! Which other records a list of rows is joined to, and by what.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::shelf::Stock;
use crate::read::apply::join::{self, Joiner};
use crate::read::apply::{Layout, Origin};

use crate::read::infer::{Header, Plans, Profile, keys, lists};
use crate::read::json::Object;
use crate::read::options::Choices;
use crate::read::path::FieldPath;
use crate::read::preset;
use crate::read::recipe::{Join, Key, Partner, Plan, Role, Standing};
use crate::read::spell::scalar;
use crate::read::spell::words::{Echo, echo, words};
use crate::run::Row;

/// A sample of rows with the partners that they have so far.
pub struct Joined {
    /// Each with its position among the rows.
    sample: Vec<(usize, String)>,
    pub joiners: Vec<Joiner>,
}

impl Joined {
    pub fn new(sample: Vec<(usize, String)>) -> Self {
        Self { sample, joiners: Vec::new() }
    }

    fn merged(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.sample.iter().map(|(at, record)| join::merge_all(&self.joiners, record.into(), *at, &mut drop))
    }

    pub fn profile(&self) -> Profile {
        let mut profile = Profile::of(self.merged());
        profile.joined = self.joiners.iter().map(|joiner| joiner.join.under.clone()).collect();
        profile
    }

    pub fn has(&self, partner: &Partner) -> bool {
        self.joiners.iter().any(|joiner| match (&joiner.join.partner, partner) {
            (Partner::File(a), Partner::File(b)) => same_file::is_same_file(a, b).unwrap_or(false),
            (a, b) => a == b,
        })
    }

    pub fn key_to(&self, stock: &Stock) -> Option<Key> {
        let records: Vec<Object> =
            stock.records.iter().map(|record| Object::parse(record).unwrap_or_default()).collect();
        keys::find(&self.profile(), &stock.profile, &records, stock.warrant)
    }

    pub fn add(&mut self, stock: &Stock, key: Key) {
        let profile = self.profile();
        let name = match &stock.partner {
            Partner::File(_) => "dataset".to_owned(),
            Partner::List(list) => list.trim_end_matches("[]").rsplit('.').next().unwrap_or(list).to_owned(),
        };
        let is_free = |under: &String| !profile.has(under) && !profile.joined.contains(under);
        let under =
            [name.clone()].into_iter().chain((2..).map(|n| format!("{name}_{n}"))).find(is_free).unwrap_or(name);
        self.joiners.push(Joiner::new(Join { partner: stock.partner.clone(), under, key }, stock.records.clone()));
    }

    /// Joins what no one asked for, if that is sound. `alone` is how the rows are read without any partner.
    pub fn try_guess(&mut self, stock: &Stock, alone: Option<&dyn Layout>, origin: &Origin) {
        let own_plan =
            Plans::new(&stock.profile, &Header::default(), &Choices::default()).ok().map(|plans| plans.each[0].clone());
        if own_plan.as_ref().is_some_and(|plan| !plan.may_be_a_data_set() && !plan.lacks_questions())
            || self.has(&stock.partner)
        {
            return;
        }
        // Of a data set and its answers, the answers are the rows.
        let has_answers = own_plan.as_ref().is_some_and(Plan::lacks_questions);
        if has_answers && alone.is_some_and(|layout| layout.plans().iter().all(Plan::may_be_a_data_set)) {
            return;
        }
        let Some(key) = self.key_to(stock) else { return };
        self.add(stock, key);
        let under = self.joiners[self.joiners.len() - 1].join.under.clone();
        let supplies = |plan: &Plan| {
            let fills_a_gap =
                |(role, path): &(Role, FieldPath)| plan.path(*role) == Some(path) && path.starts_with(&under);
            plan.spare.iter().any(fills_a_gap) || plan.panel.iter().any(|judge| judge.votes[0].starts_with(&under))
        };
        let gold = own_plan.as_ref().filter(|plan| plan.may_be_a_data_set()).and_then(|plan| plan.path(Role::Answer));
        let is_sound = preset::layout(self.profile(), origin).is_ok_and(|laid| match gold {
            Some(answer) => self.holds_golds(stock, (&under, answer), alone),
            None => {
                laid.layout.plans().iter().any(supplies)
                    || (matches!(stock.partner, Partner::File(_)) && own_plan.is_none())
            }
        });
        if !is_sound {
            self.joiners.pop();
        }
    }

    /// Whether the partner's bare "answer" is the gold of these rows, and not another model's answer to them.
    fn holds_golds(&self, stock: &Stock, (under, answer): (&str, &FieldPath), alone: Option<&dyn Layout>) -> bool {
        let Some(layout) = alone.filter(|layout| layout.plans().iter().all(|plan| !plan.lacks_questions())) else {
            return true;
        };
        let agrees = |own: fn(&Row) -> String, record: &str, merged: Cow<str>| {
            let gold = layout.first_row(record).as_ref().map(own).filter(|gold| !gold.is_empty())?;
            let theirs = keys::value_at(answer, &Object::of(Object::parse(&merged).ok()?.get(under)?)?)?;
            let theirs = scalar::list(&theirs).iter().filter_map(scalar::text_of).collect::<Vec<_>>().join("\n");
            Some(echo(&gold, &theirs) == Echo::All && echo(&theirs, &gold) == Echo::All)
        };
        let mostly = |own: fn(&Row) -> String| {
            let pairs = self.sample.iter().zip(self.merged());
            let agreed = Vec::from_iter(pairs.filter_map(|((_, record), merged)| agrees(own, record, merged)));
            (!agreed.is_empty()).then(|| 10 * agreed.iter().filter(|&&same| same).count() >= 9 * agreed.len())
        };
        if let Some(is_their_gold) = mostly(|row| row.gold.text()) {
            return is_their_gold;
        }
        // Two files that both call it "answer" are two runs, unless a name says otherwise.
        let is_alike = layout.plans().iter().any(|plan| plan.path(Role::Answer) == Some(answer));
        let name = match &stock.partner {
            Partner::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Partner::List(list) => list.clone(),
        };
        // So are two that each have blocks, and a copy has the very same answers.
        let has_blocks = layout.plans().iter().any(|plan| plan.path(Role::Context).is_some())
            && stock.profile.leaves().any(|field| field.name.is_plainly_a_block());
        let is_a_copy = || mostly(|row| row.reply.text().unwrap_or_default().to_owned()) == Some(true);
        lists::is_named_as_a_data_set(&name) || !(is_alike || has_blocks || is_a_copy())
    }

    /// Among several runs, a file of verdicts that knows only ids belongs to the run that its name has the words of.
    pub fn leave_anothers_verdicts(&mut self, stock: &Stock, own: Option<&Path>, runs: &[PathBuf]) {
        let Some(Join { partner: Partner::File(file), key: Key::Fields(key), .. }) =
            self.joiners.last().map(|joiner| &joiner.join).filter(|join| join.partner == stock.partner)
        else {
            return;
        };
        let named = |path: &Path| words(&path.with_extension("").to_string_lossy());
        let is_shared = |word: &String| runs.iter().all(|run| named(run).contains(word));
        let is_ours =
            own.is_some_and(|own| named(own).iter().all(|word| is_shared(word) || named(file).contains(word)));
        let judges = stock.profile.leaves().any(|field| Standing::of_field(field).is_some());
        let asks = stock.profile.leaves().any(|field| field.name.is_plainly_a_question());
        if runs.len() > 1 && key.len() == 1 && judges && !asks && !is_ours {
            self.joiners.pop();
        }
    }

    /// Whether both sides have questions, which must then be what joins them.
    pub fn both_ask(&self, stock: &Stock) -> bool {
        let asks =
            |profile: &Profile| profile.leaves().any(|field| !field.is_blank() && field.name.is_plainly_a_question());
        asks(&self.profile()) && asks(&stock.profile)
    }
}

/// Whether another list could give these rows anything that matters.
pub fn has_gaps(alone: Option<&dyn Layout>) -> bool {
    let lacks = |plan: &Plan| {
        plan.lacks_questions()
            || plan.panel.is_empty()
            || [Role::Gold, Role::Context].iter().any(|&role| plan.path(role).is_none())
    };
    alone.is_none_or(|layout| !layout.is_a_preset() && layout.plans().iter().any(lacks))
}
