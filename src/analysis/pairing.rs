//! Which answers of several runs are to the same question. A comparison and a trend both pair by this.

use foldhash::{HashMap, HashSet};

use super::study::Study;
use crate::order::Order;
use crate::run::{AnswerIx, Name, Print, Verdict};
use crate::words::t;

/// What pairing needs of an answer. It outlives the run.
#[derive(Clone, Debug)]
pub struct Entry {
    pub ix: AnswerIx,
    pub asked: Asked,
    pub system: Option<Name>,
    pub model: Option<Name>,
    /// The verdict that counts.
    pub verdict: Option<Verdict>,
    has_named_case: bool,
    /// Unrelated questions share its case's name.
    is_ambiguous: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Asked {
    pub case: Print,
    pub question: Print,
}

impl Entry {
    pub fn all(study: &Study, answers: &[AnswerIx]) -> Vec<Self> {
        let entry = |&ix: &AnswerIx| {
            let block = study.run().block_of(ix);
            Self {
                ix,
                asked: Asked {
                    case: Print::of([block.case().as_bytes()]),
                    question: Print::of([block.question.as_bytes()]),
                },
                system: block.system.clone(),
                model: study.run()[ix].model.clone(),
                verdict: study.finding(ix).scored(),
                has_named_case: block.named_case().is_some(),
                is_ambiguous: study.is_ambiguous(block.case()),
            }
        };
        answers.iter().map(entry).collect()
    }
}

/// A case's name, a question's text, or both where the name alone stands for several.
pub type Question = (Option<Print>, Option<Print>);

/// One question through the runs, of one system and one model where all the runs have the same several.
pub struct Lane<'a> {
    pub question: Question,
    /// The answers in each run.
    pub sides: Vec<Vec<&'a Entry>>,
}

pub struct Pairing<'a> {
    /// In the order in which they first occur.
    pub lanes: Vec<Lane<'a>>,
    pub by_model: bool,
    pub by_system: bool,
    pub warnings: Vec<String>,
}

impl<'a> Pairing<'a> {
    pub fn of(runs: &[&'a [Entry]]) -> Self {
        let (models, systems) = (Names::of(runs, |entry| &entry.model), Names::of(runs, |entry| &entry.system));
        let (by_model, by_system) = (models == Names::SameSeveral, systems == Names::SameSeveral);
        // Cases name the questions, unless a run has none and only their texts can match.
        let by_case = runs.iter().all(|run| run.iter().any(|entry| entry.has_named_case));
        let all = || runs.iter().enumerate().flat_map(|(side, run)| run.iter().map(move |entry| (side, entry)));
        let ambiguous: HashSet<Print> =
            all().filter(|(_, entry)| entry.is_ambiguous).map(|(_, entry)| entry.asked.case).collect();
        let (mut positions, mut lanes) = (HashMap::default(), Vec::new());
        for (side, entry) in all() {
            let Asked { case, question } = entry.asked;
            let question = (by_case.then_some(case), (!by_case || ambiguous.contains(&case)).then_some(question));
            let key =
                (question, entry.model.as_ref().filter(|_| by_model), entry.system.as_ref().filter(|_| by_system));
            let position = *positions.entry(key).or_insert(lanes.len());
            if position == lanes.len() {
                lanes.push(Lane { question, sides: vec![Vec::new(); runs.len()] });
            }
            lanes[position].sides[side].push(entry);
        }
        let warnings = [
            (
                models,
                t!(
                    "The runs have different models, so each question goes by the majority of them all. To compare like with like, choose with --filter model:NAME."
                ),
            ),
            (
                systems,
                t!(
                    "The runs have different systems, so each question goes by the majority of them all. To compare like with like, choose with --filter system:NAME."
                ),
            ),
        ];
        let warnings = warnings.into_iter().filter(|(names, _)| *names == Names::Different);
        Self { lanes, by_model, by_system, warnings: warnings.map(|(_, warning)| warning.to_owned()).collect() }
    }
}

/// How the runs' models, or systems, stand to each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Names {
    OneEach,
    SameSeveral,
    Different,
}

impl Names {
    fn of(runs: &[&[Entry]], name: fn(&Entry) -> &Option<Name>) -> Self {
        let names = Vec::from_iter(runs.iter().map(|run| HashSet::from_iter(run.iter().map(name))));
        match () {
            () if names.iter().all(|own| own.len() <= 1) => Self::OneEach,
            () if names.iter().all(|own| *own == names[0]) => Self::SameSeveral,
            () => Self::Different,
        }
    }
}

/// The scored answers, led by one that has the verdict of most. That is right only if more than half of them are.
pub fn majority_first<'a>(answers: &[&'a Entry]) -> Option<(Verdict, Vec<&'a Entry>)> {
    let mut scored = Vec::from_iter(answers.iter().copied().filter(|entry| entry.verdict.is_some()));
    let verdicts = || scored.iter().filter_map(|entry| entry.verdict);
    let right = 2 * verdicts().filter(|verdict| verdict.is_right()).count() > scored.len();
    let majority = Verdict::majority(verdicts().filter(|verdict| verdict.is_right() == right))?;
    scored.order_by_key(|entry| entry.verdict != Some(majority));
    Some((majority, scored))
}

/// How many of the run's files put the same questions to the same systems and models, and got other answers.
pub fn successive_files(run: &crate::run::Run) -> usize {
    if run.sources.len() < 2 {
        return 0;
    }
    let (mut slots, mut rows) = (HashMap::<_, Vec<_>>::default(), vec![0_usize; run.sources.len()]);
    for answer in run.answers() {
        let block = &run[answer.block];
        let slot = slots.entry((block.case(), &block.system, &answer.model, answer.repetition)).or_default();
        for (source, _) in &answer.origins {
            slot.push((source.get(), answer.id, &block.question));
            rows[source.get()] += 1;
        }
    }
    let (mut shared, mut differs) = (vec![0_usize; rows.len()], false);
    for slot in slots.values() {
        let (first_source, first_answer, question) = slot[0];
        let others = || slot.iter().filter(|(source, _, own)| *source != first_source && *own == question);
        if others().next().is_some() {
            slot.iter().for_each(|(source, ..)| shared[*source] += 1);
            differs |= others().any(|(_, answer, _)| !answer.has_content_of(first_answer));
        }
    }
    let alike = shared.iter().zip(&rows).filter(|&(shared, rows)| 2 * shared > *rows).count();
    if differs && alike > 1 { alike } else { 0 }
}
