//! Answers whose verdict is in doubt, and why.

use std::cmp::Reverse;
use std::fmt::Display;

use foldhash::HashMap;

use super::diagnose::verdict_in_force;
use super::finding::{Diagnosis, Flag, Progress};
use super::study::Study;
use crate::order::Order;
use crate::review::{self, Dispute, Matter};
use crate::run::{Answer, AnswerIx, Grade, Name, Run, Verdict, labels};
use crate::words::{sentence, t};

/// The `queue` on reviews made in the disagreement queue.
pub const QUEUE: &str = review::DISAGREEMENTS;

/// Below this strength, an answer that lacks the gold's words may well have it in others.
const PLAINLY_LACKS: u8 = 60;

labels! {
    /// Why a verdict is in doubt, from the strongest evidence to the weakest.
    shown Kind {
        BothWays = "judge-both-ways",
        ReviewersDiffer = "reviewers-differ",
        JudgesDiffer = "judges-differ",
        JudgeSuspect = "judge-suspect",
        PassSuspect = "pass-suspect",
        GoldSuspect = "gold-suspect",
        LikelyRight = "likely-right",
        LikelyWrong = "likely-wrong",
    }
}

impl Kind {
    /// What happened, in a few words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::BothWays => t!("one judge passed and failed it"),
            Self::ReviewersDiffer => t!("reviewers differ"),
            Self::JudgesDiffer => t!("one judge passed it, another failed it"),
            Self::JudgeSuspect => t!("failed, yet it states the gold"),
            Self::PassSuspect => t!("passed, yet declines or contradicts"),
            Self::GoldSuspect => t!("the block speaks against the gold"),
            Self::LikelyRight => t!("failed, yet it seems to state the gold"),
            Self::LikelyWrong => t!("passed, yet it seems not to state the gold"),
        }
    }

    /// Whether it rests on the second opinion alone. Such a kind applies only where no other does.
    pub fn is_only_likely(self) -> bool {
        self >= Self::LikelyRight
    }

    /// A judge can err either way, and neither way comes first.
    fn tier(self) -> Self {
        match self {
            Self::PassSuspect => Self::JudgeSuspect,
            Self::LikelyWrong => Self::LikelyRight,
            other => other,
        }
    }
}

/// The doubts about one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    pub answer: AnswerIx,
    /// The strongest of its kinds that is still open, or the strongest of all once it is settled.
    pub kind: Kind,
    /// For each of `Kind::ALL`, whether it applies.
    kinds: [bool; Kind::ALL.len()],
    /// The judge that went both ways.
    wavering: Option<Name>,
    settled: bool,
}

/// The doubts about an answer, settled or not.
pub fn of(study: &Study, ix: AnswerIx) -> Option<Disagreement> {
    weigh(study, ix, &wavering(study.run(), &twins(study.run(), ix)))
}

/// Every disagreement among the answers, settled or not, in the run's order.
pub fn all(study: &Study, answers: &[AnswerIx]) -> Vec<Disagreement> {
    let run = study.run();
    // Worked out once for each block, which may have thousands of answers.
    let mut examined = vec![false; run.blocks().len()];
    let mut wavered: HashMap<AnswerIx, Vec<&Name>> = HashMap::default();
    let mut by_text = Vec::new();
    let mut found = Vec::new();
    for &ix in answers {
        if !std::mem::replace(&mut examined[run[ix].block.get()], true) {
            by_text.clone_from(&run.block_of(ix).answers);
            by_text.order_by_key(|&ix| wording(&run[ix]).map(|text| (text.len(), text)));
            for twins in by_text.chunk_by(|&a, &b| wording(&run[a]) == wording(&run[b])) {
                let judges = wavering(run, twins);
                if !judges.is_empty() {
                    wavered.extend(twins.iter().map(|&twin| (twin, judges.clone())));
                }
            }
        }
        found.extend(weigh(study, ix, wavered.get(&ix).map_or(&[], Vec::as_slice)));
    }
    found
}

/// The answers with an unsettled disagreement, strongest evidence first.
pub fn queue(study: &Study, answers: &[AnswerIx]) -> Vec<AnswerIx> {
    strongest_first(study, &all(study, answers)).into_iter().map(|open| open.answer).collect()
}

/// The unsettled ones: by kind, by how many kinds apply, by how strongly the second opinion contradicts the judge, and
/// by how seldom the dissenting judges dissent.
///
/// A judge that is forever at odds with the verdict, as a word-overlap metric is, says little by being so once more.
pub fn strongest_first<'a>(study: &Study, found: &'a [Disagreement]) -> Vec<&'a Disagreement> {
    let dissenters = |one: &Disagreement| {
        let passed = study.finding(one.answer).judged.map(Verdict::is_right);
        let against = judges(study, one.answer).filter(move |(_, said)| Some(said.is_right()) != passed);
        against.map(|(judge, _)| judge)
    };
    let mut dissents: HashMap<&Name, usize> = HashMap::default();
    for judge in found.iter().flat_map(dissenters) {
        *dissents.entry(judge).or_default() += 1;
    }
    let mut open: Vec<_> = found.iter().filter(|one| !one.settled).collect();
    open.order_by_cached_key(|one| {
        let answer = &study.run()[one.answer];
        let weight: usize = dissenters(one).map(|judge| found.len() * 1000 / dissents[judge]).sum();
        // Equal answers end up side by side, where one verdict can settle them all.
        (
            one.kind.tier(),
            Reverse(one.kinds().count()),
            Reverse(contradiction(study, one.answer)),
            Reverse(weight),
            answer.block,
            wording(answer),
        )
    });
    open
}

/// How strongly the second opinion stands against the judge; 0 if it does not.
fn contradiction(study: &Study, ix: AnswerIx) -> u8 {
    let (Some(opinion), Some(judged)) = (study.facts(ix).opinion, study.finding(ix).judged) else { return 0 };
    let opposite = if judged.is_right() { Grade::No } else { Grade::Yes };
    if opinion.grade == opposite { opinion.strength } else { 0 }
}

impl Disagreement {
    /// Whether a reviewer has had the last word.
    pub fn is_settled(&self) -> bool {
        self.settled
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.kinds[kind as usize]
    }

    /// Every kind that applies, strongest first.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::ALL.iter().copied().filter(|&kind| self.has(kind))
    }

    /// The reason for the doubt.
    pub fn sentence(&self, study: &Study) -> String {
        let (run, ix) = (study.run(), self.answer);
        match self.kind {
            Kind::BothWays => {
                let judge = self.wavering.as_deref().unwrap_or_default();
                let twins = twins(run, ix);
                let votes = twins.iter().flat_map(|&twin| &run[twin].verdicts).filter(|vote| &*vote.judge == judge);
                let (passes, fails): (Vec<_>, Vec<_>) =
                    votes.filter_map(|vote| vote.verdict).partition(|v| v.is_right());
                let (passes, fails) = (times(passes.len()), times(fails.len()));
                t!("One judge, {judge}, passed this same answer {passes} and failed it {fails}.", judge, passes, fails)
            }
            Kind::ReviewersDiffer => {
                let one = |Dispute { matter, sides: said, .. }: &Dispute| {
                    let sides = sides(said.iter().map(|(by, said)| (&by.reviewer, said)));
                    match matter {
                        Matter::Verdict => t!("Reviewers differ: {sides}.", sides),
                        matter => t!("Reviewers differ on {matter}: {sides}.", matter = matter.label(), sides),
                    }
                };
                study.ledger().disputes(run, ix).iter().map(one).collect::<Vec<_>>().join(" ")
            }
            Kind::JudgesDiffer => t!(
                "Judges differ: {sides}.",
                sides = sides(judges(study, ix).map(|(name, verdict)| (name, Said(verdict))))
            ),
            Kind::JudgeSuspect => sentence(Diagnosis::JudgeSuspect.meaning()),
            Kind::PassSuspect if study.facts(ix).contradicts_gold => {
                t!("Passed, though it contradicts the gold's value.").to_owned()
            }
            Kind::PassSuspect if study.facts(ix).invents => {
                t!("Passed, though the gold says that the answer is not known.").to_owned()
            }
            Kind::PassSuspect => t!("Passed, though it declines to answer.").to_owned(),
            Kind::GoldSuspect => sentence(Flag::GoldSuspect.meaning()),
            Kind::LikelyRight | Kind::LikelyWrong => t!("Likely, not sure: {doubt}.", doubt = self.kind.meaning()),
        }
    }
}

/// Each judge that gave the answer a verdict, once, with the majority of its votes.
///
/// An answer that is out of the scores for its gold still shows what was said of it.
pub(super) fn judges(study: &Study, ix: AnswerIx) -> impl Iterator<Item = (&Name, Verdict)> {
    let (answer, block) = (&study.run()[ix], study.run().block_of(ix));
    let said = move |judge: &str| match study.finding(ix).diagnosis {
        Diagnosis::Gold => answer.verdict_of(judge),
        _ => verdict_in_force(answer, block, judge),
    };
    let criteria = answer.criteria();
    let votes = answer.verdicts.iter().enumerate();
    let votes = votes.filter(move |(_, vote)| criteria.iter().all(|criterion| *criterion != *vote.judge));
    let firsts = votes.filter(|&(n, vote)| answer.verdicts[..n].iter().all(|earlier| earlier.judge != vote.judge));
    firsts.filter_map(move |(_, vote)| Some((&vote.judge, said(&vote.judge)?)))
}

fn weigh(study: &Study, ix: AnswerIx, wavering: &[&Name]) -> Option<Disagreement> {
    let (answer, finding) = (&study.run()[ix], study.finding(ix));
    if finding.diagnosis == Diagnosis::Error {
        return None;
    }
    let wavering = wavering.iter().find(|judge| answer.verdict_of(judge).is_some());
    let some_judge = |passed| judges(study, ix).any(|(_, verdict)| verdict.is_right() == passed);
    let reviewed = finding.progress == Progress::Reviewed;
    let was_judged = |passed| reviewed && finding.judged.map(Verdict::is_right) == Some(passed);
    let disputes = study.ledger().disputes(study.run(), ix);
    let mut kinds: [bool; Kind::ALL.len()] = std::array::from_fn(|n| match Kind::ALL[n] {
        Kind::BothWays => wavering.is_some(),
        Kind::ReviewersDiffer => !disputes.is_empty(),
        Kind::JudgesDiffer => answer.verdicts.len() > 1 && some_judge(true) && some_judge(false),
        Kind::JudgeSuspect => {
            finding.diagnosis == Diagnosis::JudgeSuspect || was_judged(false) && finding.doubts.failure
        }
        Kind::PassSuspect => finding.flags.has(Flag::PassSuspect) || was_judged(true) && finding.doubts.pass,
        Kind::GoldSuspect => finding.flags.has(Flag::GoldSuspect) || was_judged(false) && finding.doubts.gold,
        Kind::LikelyRight | Kind::LikelyWrong => false,
    });
    if !kinds.contains(&true) && finding.diagnosis != Diagnosis::Gold && !study.run().block_of(ix).is_unanswerable() {
        let (passed, against) = (finding.judged.is_some_and(Verdict::is_right), contradiction(study, ix));
        kinds[Kind::LikelyRight as usize] = !passed && against > 0;
        kinds[Kind::LikelyWrong as usize] = passed && against >= PLAINLY_LACKS;
    }
    let strongest = Kind::ALL[kinds.iter().position(|&applies| applies)?];
    // Verdicts against a gold that is marked wrong are no longer worth settling.
    let is_moot = |dispute: &Dispute| dispute.matter != Matter::Gold && finding.diagnosis == Diagnosis::Gold;
    let disputed = disputes.iter().any(|dispute| !dispute.is_ruled_on && !is_moot(dispute));
    let is_only_theirs = kinds.iter().filter(|&&applies| applies).count() == 1 && !disputes.is_empty();
    Some(Disagreement {
        answer: ix,
        kind: if disputed { Kind::ReviewersDiffer } else { strongest },
        kinds,
        wavering: wavering.map(|&judge| judge.clone()),
        settled: (reviewed || is_only_theirs) && !disputed,
    })
}

fn wording(answer: &Answer) -> Option<&str> {
    answer.reply.text().map(str::trim)
}

/// The answers from the same block with the same text, this one included.
fn twins(run: &Run, ix: AnswerIx) -> Vec<AnswerIx> {
    run.block_of(ix).answers.iter().copied().filter(|&other| wording(&run[other]) == wording(&run[ix])).collect()
}

/// The judges that both passed and failed these equal answers.
fn wavering<'a>(run: &'a Run, twins: &[AnswerIx]) -> Vec<&'a Name> {
    let who = |passed| {
        let votes = twins.iter().flat_map(|&ix| &run[ix].verdicts);
        votes.filter(move |vote| vote.verdict.map(Verdict::is_right) == Some(passed)).map(|vote| &vote.judge)
    };
    if who(true).next().is_none() || who(false).next().is_none() {
        return Vec::new();
    }
    let [mut passed, failed] = [true, false].map(|passed| {
        let mut judges: Vec<_> = who(passed).collect();
        judges.order();
        judges.dedup();
        judges
    });
    passed.retain(|judge| failed.contains(judge));
    passed
}

/// A verdict that sorts as one, and shows in the reader's language.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Said(Verdict);

impl Display for Said {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.0.label())
    }
}

/// "lenient says right, strict and exact say wrong".
fn sides<'a, T: Ord + Display>(said: impl Iterator<Item = (&'a Name, T)>) -> String {
    let mut said: Vec<_> = said.collect();
    said.order_by(|a, b| a.1.cmp(&b.1));
    let side = |same: &[(&Name, T)]| {
        let names: Vec<&str> = same.iter().map(|(name, _)| &***name).collect();
        t!("{names} {n:says|say} {what}", names = crate::words::list(&names), n = names.len(), what = same[0].1)
    };
    said.chunk_by(|a, b| a.1 == b.1).map(side).collect::<Vec<_>>().join(", ")
}

fn times(count: usize) -> String {
    match count {
        1 => t!("once").to_owned(),
        2 => t!("twice").to_owned(),
        _ => t!("{count} times", count),
    }
}
