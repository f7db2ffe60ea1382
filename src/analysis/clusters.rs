//! Failures that share a cause that can be named.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::evidence::{self, TrapKind, Whereabouts};
use super::facet::Facet;
use super::finding::{Diagnosis, Flag};
use super::rate::{Interval, Rate};
use super::study::Study;
use super::summary;
use crate::order::Order;
use crate::run::{AnswerIx, Block, BlockIx, Name, labels};
use crate::text::{self, fold, place};
use crate::values::words;
use crate::words::t;

/// Misleading lines and traps are sought in this many blocks, and this much of their text.
const BLOCKS_READ: usize = 400;
const BYTES_READ: usize = 16 << 20;
/// The characters of a text that a group's name quotes.
const QUOTED: usize = 90;
/// A kind of question stands out from this many failures, and this much more of a share than the rest have.
const FEWEST_OF_A_KIND: usize = 3;
const FAR_MORE: f64 = 0.2;

labels! {
    Kind {
        MissingFact = "missing-fact",
        MisleadingLine = "misleading-line",
        Trap = "trap",
        Refusal = "refusal",
        JudgeSuspect = "judge-suspect",
        Tag = "tag",
    }
}

#[derive(Clone, Debug)]
pub struct Cluster {
    pub kind: Kind,
    /// The cause, as a clause.
    pub name: String,
    /// Those that a fix could win. An answer may be in several groups.
    pub answers: Vec<AnswerIx>,
}

pub struct Clusters {
    /// The largest first.
    pub all: Vec<Cluster>,
    /// Of the blocks that had the answer and got a failure, those that were searched for what misled.
    pub searched: Rate,
}

/// What failures are gathered by.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Cause<'a> {
    NotRetrieved(&'a str),
    /// The gold, and the names in the question: one gold can be the answer about many people.
    Missing(String, BTreeSet<&'a str>),
    Line(&'a str),
    Trap(TrapKind),
    Refusal,
    JudgeSuspect,
}

impl Clusters {
    pub fn of(study: &Study, answers: &[AnswerIx]) -> Self {
        let (run, mut gathered) = (study.run(), BTreeMap::<Cause, Vec<AnswerIx>>::new());
        let mut misread = BTreeMap::<BlockIx, Vec<AnswerIx>>::new();
        for &ix in answers {
            let finding = study.finding(ix);
            let cause = match finding.diagnosis {
                Diagnosis::Memory => Some(missing(study, run[ix].block)),
                Diagnosis::JudgeSuspect => Some(Cause::JudgeSuspect),
                Diagnosis::Model | Diagnosis::Wording | Diagnosis::ModelOrWording => {
                    misread.entry(run[ix].block).or_default().push(ix);
                    finding.flags.has(Flag::Abstained).then_some(Cause::Refusal)
                }
                _ => None,
            };
            cause.into_iter().for_each(|cause| gathered.entry(cause).or_default().push(ix));
        }
        let mut bytes = 0;
        let fits = |(block, _): &(&BlockIx, _)| {
            bytes += run[**block].size();
            bytes <= BYTES_READ
        };
        let read = Vec::from_iter(misread.iter().take(BLOCKS_READ).take_while(fits));
        let causes: Vec<_> =
            read.par_iter().flat_map_iter(|&(&block, failed)| misleading(study, block, failed)).collect();
        causes.into_iter().for_each(|(cause, ix)| gathered.entry(cause).or_default().push(ix));

        // The answers from one block are one problem already.
        gathered.retain(|_, answers| answers.iter().any(|&ix| run[ix].block != run[answers[0]].block));
        let named = gathered.into_iter().map(|(cause, answers)| cause.named(run.block_of(answers[0]), answers));
        let mut all = Vec::from_iter(named.chain(kinds_of_question(study, answers)));
        all.order_by_key(|cluster| (Reverse(cluster.answers.len()), cluster.kind));
        // A kind of trap adds nothing to the line that misled the very same answers.
        let by_line = BTreeSet::from_iter(
            all.iter().filter(|one| one.kind == Kind::MisleadingLine).map(|one| one.answers.clone()),
        );
        all.retain(|cluster| cluster.kind != Kind::Trap || !by_line.contains(&cluster.answers));
        Self { all, searched: Rate { k: read.len(), n: misread.len() } }
    }
}

fn missing(study: &Study, ix: BlockIx) -> Cause<'_> {
    let block = &study.run()[ix];
    if let Some(line) = study.stored_line(ix) {
        return Cause::NotRetrieved(line.trim());
    }
    let (gold, question) = (fold::plain(&block.gold.text()), block.question.as_str());
    let names =
        text::words(question).skip(1).map(|word| &question[word]).filter(|word| word.starts_with(char::is_uppercase));
    let mut about = BTreeSet::from_iter(names);
    // "No" and "2" answer unrelated questions.
    if gold.trim_end_matches('.').chars().nth(3).is_none() {
        about.insert(question);
    }
    Cause::Missing(gold, about)
}

fn misleading<'a>(study: &'a Study, ix: BlockIx, failed: &[AnswerIx]) -> BTreeSet<(Cause<'a>, AnswerIx)> {
    let block = &study.run()[ix];
    let (explanation, text) = (evidence::explain(study.run(), block), block.text().unwrap_or_default());
    let mut causes = BTreeSet::new();
    for &answer in failed {
        let traced = explanation.of(block, answer).traced();
        let taken = traced.iter().find(|one| one.is_misplaced).and_then(|one| one.evidence.first());
        let line = taken.map(|place| Cause::Line(text[place::line_near(text, place.clone(), 300)].trim()));
        let traps = explanation.traps.iter().map(|trap| Cause::Trap(trap.kind));
        causes.extend(line.into_iter().chain(traps).map(|cause| (cause, answer)));
    }
    causes
}

impl Cause<'_> {
    fn named(self, first: &Block, answers: Vec<AnswerIx>) -> Cluster {
        let quoted = |text: &str| text::clipped(text, QUOTED);
        let (kind, name) = match self {
            Self::NotRetrieved(line) => {
                (Kind::MissingFact, t!("stored, but not retrieved: “{line}”", line = quoted(line)))
            }
            Self::Missing(..) => (Kind::MissingFact, t!("the blocks lack “{gold}”", gold = quoted(&first.gold.text()))),
            Self::Line(line) => {
                (Kind::MisleadingLine, t!("answered from the wrong line: “{line}”", line = quoted(line)))
            }
            Self::Trap(trap) => (Kind::Trap, trap.meaning().to_owned()),
            Self::Refusal => (Kind::Refusal, t!("declined to answer from a block that had it").to_owned()),
            Self::JudgeSuspect => {
                (Kind::JudgeSuspect, t!("failed by the judge, though they state the gold").to_owned())
            }
        };
        Cluster { kind, name, answers }
    }
}

/// The tags whose answers fail far more often than the others, by more than chance would give.
fn kinds_of_question(study: &Study, answers: &[AnswerIx]) -> Vec<Cluster> {
    let failed = |ix: &AnswerIx| study.finding(*ix).diagnosis.is_failure();
    let rate = |answers: &[AnswerIx]| Rate {
        k: answers.iter().filter(|ix| failed(ix)).count(),
        n: answers.iter().filter(|&&ix| study.finding(ix).scored().is_some()).count(),
    };
    let whole = rate(answers);
    let stands_out = |(tag, mut own): (Name, Vec<AnswerIx>)| {
        let here = rate(&own);
        let rest = Rate { k: whole.k - here.k, n: whole.n - here.n };
        let (share, usual) = (here.share()?, rest.share()?);
        if share < usual + FAR_MORE || here.k < FEWEST_OF_A_KIND {
            return None;
        }
        // Several answers to one question are one trial, and a question with no verdict is none.
        own.retain(|&ix| study.finding(ix).scored().is_some());
        let questions = summary::questions(study, &own);
        own.retain(failed);
        (questions >= FEWEST_OF_A_KIND && Interval::wilson(share, questions as f64).low > usual).then(|| Cluster {
            kind: Kind::Tag,
            name: t!("“{tag}” questions fail {here} times, and the rest {rest}", tag, here, rest),
            answers: own,
        })
    };
    Facet::Tag.groups(study, answers).into_iter().filter_map(|group| stands_out((group.name?, group.answers))).collect()
}

impl Study {
    /// The line of another block that has what this one lacked; of a long line, the sentence.
    pub fn stored_line(&self, lacking: BlockIx) -> Option<&str> {
        let Whereabouts::Elsewhere { block, line } = self.whereabouts(lacking) else { return None };
        let (line, asked) = (self.run()[block].text()?.split('\n').nth(line)?, &self.run()[lacking]);
        if line.len() <= 2 * QUOTED {
            return Some(line);
        }
        let stems = |text: &str| Vec::from_iter(words::content(text).map(|word| word.stem));
        let (gold, question) = (stems(&asked.gold.text()), stems(&asked.question));
        line.split_inclusive(". ").max_by_key(|sentence| {
            let own = stems(sentence);
            let shared = |wanted: &[_]| wanted.iter().filter(|stem| own.contains(stem)).count();
            3 * shared(&gold) + shared(&question)
        })
    }
}
