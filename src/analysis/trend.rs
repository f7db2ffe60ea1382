//! Many runs, question by question. Each is read in turn and kept as a few figures, so two are in memory at most.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::moved::{Moved, Shot};
use super::pairing::{Asked, Entry, Lane, Pairing, majority_first};
use super::rate::Interval;
use super::study::Study;
use super::tally::{Score, Tally};
use crate::order::Order;
use crate::run::{AnswerId, AnswerIx, BlockIx, Name, Verdict, labels};
use crate::words::{self, t};

labels! {
    /// What a case did through the runs that judged it, the most urgent first.
    shown Course {
        NewlyBroken = "newly-broken",
        Broken = "broken",
        Flaky = "flaky",
        NewlyFixed = "newly-fixed",
        Fixed = "fixed",
        AlwaysFailing = "always-failing",
        AlwaysRight = "always-right",
    }
}

/// One run of a trend.
#[derive(Clone, Debug)]
pub struct Night {
    pub name: String,
    pub tally: Tally,
    /// In the order of `Score::ALL`.
    intervals: [Option<Interval>; Score::ALL.len()],
    /// Those that decide its verdicts.
    pub judges: BTreeSet<String>,
    pub questions: usize,
    /// The questions that the run before it did not have, and those of that run that it lacks.
    pub added: usize,
    pub dropped: usize,
}

impl Night {
    pub fn interval(&self, score: Score) -> Option<Interval> {
        self.intervals[score as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: Name,
    pub question: Name,
    /// Each is set only where the runs are paired by it.
    pub system: Option<Name>,
    pub model: Option<Name>,
    pub course: Course,
    /// One for each run.
    pub verdicts: Vec<Option<Verdict>>,
    pub turns: Vec<Turn>,
}

/// A change between right and failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The last run that judged the case before the change, and the run in which it changed.
    pub from: usize,
    pub at: usize,
    pub is_break: bool,
    pub moved: Moved,
    /// The answer that stands for the case in each of the two.
    pub answers: [AnswerId; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Trend {
    pub runs: Vec<Night>,
    /// In the order of `Course`.
    pub cases: Vec<Case>,
    pub warnings: Vec<String>,
}

/// A run whose texts are gone.
struct Digest {
    entries: Vec<Entry>,
    /// For each question, a sum that differs when any of its verdicts does.
    outcomes: HashMap<Asked, u64>,
    /// Of the answers to the questions whose outcome differs in the run before or after.
    shots: HashMap<AnswerIx, (AnswerId, Shot)>,
}

impl Digest {
    fn shoot(&mut self, study: &Study, other: &HashMap<Asked, u64>) {
        let differs = |entry: &&Entry| {
            entry.verdict.is_some()
                && other.get(&entry.asked) != self.outcomes.get(&entry.asked)
                && !self.shots.contains_key(&entry.ix)
        };
        let run = study.run();
        let mut wanted =
            Vec::from_iter(self.entries.iter().filter(differs).map(|entry| (run[entry.ix].block, entry.ix)));
        wanted.order();
        let of_block = |same: &[(BlockIx, AnswerIx)]| {
            let answers = || same.iter().map(|&(_, ix)| ix);
            Vec::from_iter(
                answers().zip(Shot::all(study, same[0].0, answers())).map(|(ix, shot)| (ix, (run[ix].id, shot))),
            )
        };
        let shots: Vec<_> = wanted.par_chunk_by(|a, b| a.0 == b.0).flat_map_iter(of_block).collect();
        self.shots.extend(shots);
    }
}

/// A trend that takes its runs one by one.
#[derive(Default)]
pub struct Builder {
    trend: Trend,
    digests: Vec<Digest>,
    /// The name and the text of each question.
    texts: HashMap<Asked, (Name, Name)>,
    latest: Option<Study>,
}

impl Builder {
    pub fn count(&self) -> usize {
        self.digests.len()
    }

    pub fn add(&mut self, name: String, study: Study, answers: &[AnswerIx]) {
        let (entries, mut outcomes) = (Entry::all(&study, answers), HashMap::<Asked, u64>::default());
        for entry in &entries {
            let outcome =
                foldhash::quality::FixedState::default().hash_one((&entry.system, &entry.model, entry.verdict));
            outcomes.entry(entry.asked).and_modify(|sum| *sum = sum.wrapping_add(outcome)).or_insert(outcome);
            let block = study.run().block_of(entry.ix);
            self.texts.entry(entry.asked).or_insert_with(|| (block.case().into(), block.question.as_str().into()));
        }
        let mut digest = Digest { entries, outcomes, shots: HashMap::default() };
        if let Some((before, earlier)) = self.digests.last_mut().zip(self.latest.take()) {
            before.shoot(&earlier, &digest.outcomes);
            digest.shoot(&study, &before.outcomes);
        }
        self.trend.warnings.extend(study.run().doubts());
        let unread = study.run().problems.len();
        self.trend.warnings.extend((unread > 0).then(|| {
            t!(
                "{name}: {unread} {unread:place|places} could not be read, and no figure counts what is there.",
                name,
                unread
            )
        }));
        self.trend.runs.push(Night {
            name,
            tally: Tally::of(&study, answers.iter().copied()),
            intervals: Score::ALL.map(|score| score.interval(&study, answers)),
            judges: study.primary_judges(answers).into_iter().map(str::to_owned).collect(),
            questions: 0,
            added: 0,
            dropped: 0,
        });
        self.digests.push(digest);
        self.latest = Some(study);
    }

    pub fn finish(self) -> Trend {
        let pairing = Pairing::of(&Vec::from_iter(self.digests.iter().map(|digest| &digest.entries[..])));
        let mut cases: Vec<Case> = pairing.lanes.par_iter().filter_map(|lane| self.case(lane, &pairing)).collect();
        cases
            .order_by_key(|case| (case.course, case.turns.last().map(|turn| (std::cmp::Reverse(turn.at), turn.moved))));
        let unjudged = pairing.lanes.len() - cases.len();
        let (mut trend, mut before) = (Trend { cases, ..self.trend }, None::<HashSet<_>>);
        trend.warnings.extend(pairing.warnings);
        for (side, run) in trend.runs.iter_mut().enumerate() {
            let asked: HashSet<_> =
                pairing.lanes.iter().filter(|lane| !lane.sides[side].is_empty()).map(|lane| lane.question).collect();
            run.questions = asked.len();
            if let Some(before) = &before {
                (run.added, run.dropped) = (asked.difference(before).count(), before.difference(&asked).count());
            }
            trend.warnings.extend((run.added + run.dropped > 0).then(|| {
                t!("The questions changed in {name}: {added} added, {dropped} dropped. Its scores do not compare with those before it.", name = run.name, added = run.added, dropped = run.dropped)
            }));
            before = Some(asked);
        }
        trend.warnings.extend((unjudged > 0).then(|| {
            t!("{unjudged} {unjudged:case has|cases have} no verdict in any run, and no place in the grid.", unjudged)
        }));
        trend
    }

    fn case(&self, lane: &Lane, pairing: &Pairing) -> Option<Case> {
        let leads = Vec::from_iter(lane.sides.iter().map(|answers| Some(majority_first(answers)?.1[0])));
        let judged = Vec::from_iter(leads.iter().enumerate().filter_map(|(run, lead)| Some((run, (*lead)?))));
        let is_right = |entry: &Entry| entry.verdict.is_some_and(Verdict::is_right);
        let turn = |pair: &[(usize, &Entry)]| {
            let [(from, was), (at, is)] = [pair[0], pair[1]];
            if is_right(was) == is_right(is) {
                return None;
            }
            let shot = |run: usize, entry: &Entry| self.digests[run].shots.get(&entry.ix);
            let ((old_id, old), (new_id, new)) = (shot(from, was)?, shot(at, is)?);
            Some(Turn {
                from,
                at,
                is_break: is_right(was),
                moved: Moved::between(old, new),
                answers: [*old_id, *new_id],
            })
        };
        let turns = Vec::from_iter(judged.windows(2).filter_map(turn));
        let &(_, last) = judged.last()?;
        let course = match (&turns[..], is_right(last)) {
            ([], true) => Course::AlwaysRight,
            ([], false) => Course::AlwaysFailing,
            ([only], true) if only.at + 1 == leads.len() => Course::NewlyFixed,
            ([only], false) if only.at + 1 == leads.len() => Course::NewlyBroken,
            ([_], true) => Course::Fixed,
            ([_], false) => Course::Broken,
            _ => Course::Flaky,
        };
        let (name, question) = self.texts.get(&last.asked)?.clone();
        Some(Case {
            name,
            question,
            system: last.system.clone().filter(|_| pairing.by_system),
            model: last.model.clone().filter(|_| pairing.by_model),
            course,
            verdicts: leads.iter().map(|lead| lead.and_then(|entry| entry.verdict)).collect(),
            turns,
        })
    }
}

impl Case {
    /// "case · system · model".
    pub fn label(&self) -> String {
        let names = [&self.name].into_iter().chain(&self.system).chain(&self.model);
        Vec::from_iter(names.map(|name| &**name)).join(" · ")
    }

    /// What moved in most of its turns; the latest of equals.
    pub fn mostly_moved(&self) -> Option<Moved> {
        let all = || self.turns.iter().map(|turn| turn.moved);
        all().max_by_key(|&moved| all().filter(|&other| other == moved).count())
    }
}

impl Trend {
    pub fn count(&self, course: Course) -> usize {
        self.cases.iter().filter(|case| case.course == course).count()
    }

    /// What changed for good in each run, the latest first, and then what comes and goes.
    pub fn sentences(&self) -> Vec<String> {
        let lasting = Vec::from_iter(self.cases.iter().filter(|case| case.turns.len() == 1).map(|case| case.turns[0]));
        let mut sentences = Vec::new();
        for (at, run) in self.runs.iter().enumerate().skip(1).rev() {
            let here = || lasting.iter().filter(|turn| turn.at == at);
            let (broke, fixed) =
                (here().filter(|turn| turn.is_break).count(), here().filter(|turn| !turn.is_break).count());
            let (name, why, before) =
                (&run.name, Moved::summed(here().map(|turn| turn.moved)), &self.runs[at - 1].judges);
            let changes = match (broke, fixed) {
                (0, 0) => None,
                (_, 0) => Some(t!("{broke} broke in {name}; {why}.", broke, name, why)),
                (0, _) => Some(t!("{fixed} {fixed:was|were} fixed in {name}; {why}.", fixed, name, why)),
                _ => Some(t!(
                    "{broke} broke and {fixed} {fixed:was|were} fixed in {name}; {why}.",
                    broke,
                    fixed,
                    name,
                    why
                )),
            };
            let (old, new) = (words::list(before), words::list(&run.judges));
            sentences.extend(match changes {
                _ if old == new || old.is_empty() || new.is_empty() => changes,
                Some(changes) => Some(t!("{changes} The judge changed from {old} to {new}.", changes, old, new)),
                None => Some(t!("The judge changed from {old} to {new} in {name}.", old, new, name)),
            });
        }
        let flaky = || self.cases.iter().filter(|case| case.course == Course::Flaky);
        if flaky().next().is_some() {
            let why = Moved::summed(flaky().filter_map(Case::mostly_moved));
            sentences.push(t!("{n} {n:is|are} flaky; {why}.", n = flaky().count(), why));
        }
        if self.cases.iter().all(|case| case.turns.is_empty()) {
            sentences.push(t!("No case changed between right and failed in {n} {n:run|runs}.", n = self.runs.len()));
        }
        sentences
    }
}
