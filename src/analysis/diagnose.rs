//! The diagnosis table and the flags, applied to the blocks of one case.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use super::evidence::{AnswerFacts, BlockFacts};
use super::finding::{Basis, BlockFinding, BlockGrade, Diagnosis, Finding, Flag, GradeSource, Progress};
use crate::review::Ledger;
use crate::run::{Answer, AnswerIx, Block, BlockIx, Grade, Name, Reply, Run, Verdict};

/// All that a diagnosis is made from.
pub(super) struct Inputs<'a> {
    pub run: &'a Run,
    pub ledger: &'a Ledger,
    pub judge: Option<&'a str>,
    pub block_facts: &'a [BlockFacts],
    pub answer_facts: &'a [AnswerFacts],
}

/// Which grades count. A block that is out of the scores for its gold still shows what was said of it.
#[derive(Clone, Copy, PartialEq)]
enum Against {
    GoldInForce,
    AnyGold,
}

/// Whether more than one model was met.
#[derive(Clone, Copy, Default)]
enum Models<'a> {
    #[default]
    None,
    One(&'a Option<Name>),
    Several,
}

impl<'a> Models<'a> {
    fn add(&mut self, model: &'a Option<Name>) {
        *self = match *self {
            Self::None => Self::One(model),
            Self::One(first) if first == model => return,
            _ => Self::Several,
        };
    }

    fn are_several(self) -> bool {
        matches!(self, Self::Several)
    }
}

impl Inputs<'_> {
    pub fn diagnose_case(&self, blocks: &[BlockIx], block_findings: &mut [BlockFinding], findings: &mut [Finding]) {
        for &ix in blocks {
            let block = &self.run[ix];
            let mut found = BlockFinding {
                grade: self.grade(ix, Against::GoldInForce),
                bad_gold: self.ledger.bad_gold(block).is_some(),
            };
            for &answer in &block.answers {
                findings[answer.get()] = self.alone(answer, found);
            }
            let is_graded_anew = block.correction().is_some()
                && found.grade.is_some_and(|grade| !grade.is_estimate() && !block.is_unanswerable());
            found.bad_gold &=
                !is_graded_anew && block.answers.iter().all(|answer| findings[answer.get()].scored().is_none());
            if found.bad_gold {
                found.grade = self.grade(ix, Against::AnyGold);
            }
            block_findings[ix.get()] = found;
            // A block in doubt may lack the answer only as it was read.
            let blames = |grade: &BlockGrade| grade.grade != Grade::Yes && grade.from != GradeSource::Reviewer;
            self.among_siblings(
                block,
                found.grade.filter(|grade| !(blames(grade) && self.run.is_in_doubt(ix))),
                findings,
            );
        }
        self.mark_gold_suspects(blocks, block_findings, findings);
        self.mark_flaky(blocks, findings);
    }

    fn grade(&self, ix: BlockIx, against: Against) -> Option<BlockGrade> {
        let block = &self.run[ix];
        let recorded = block.has_answer.filter(|_| against == Against::AnyGold || block.is_graded_against_its_gold());
        let recorded = if block.is_unanswerable() { Some(Grade::Yes) } else { recorded };
        let reviewed = self
            .ledger
            .grade(self.run, ix)
            .filter(|(review, _)| against == Against::AnyGold || block.is_current_for(review));
        let candidates = [
            (reviewed.map(|(_, grade)| grade), GradeSource::Reviewer),
            (recorded, GradeSource::Judge),
            (self.block_facts[ix.get()].estimate.filter(|_| !self.run.is_in_doubt(ix)), GradeSource::Estimate),
        ];
        candidates.into_iter().find_map(|(grade, from)| Some(BlockGrade { grade: grade?, from }))
    }

    /// The rows of the table that need no other answer. A failure that they leave open is `Unknown`.
    fn alone(&self, ix: AnswerIx, block_finding: BlockFinding) -> Finding {
        let (answer, block, facts) = (&self.run[ix], self.run.block_of(ix), &self.answer_facts[ix.get()]);
        let marks = self.ledger.marks(self.run, ix);
        let mut finding = Finding::BLANK;
        let progress = |is_reviewed: bool| match is_reviewed || marks.cause.is_some() {
            true => Progress::Reviewed,
            false if marks.deferred => Progress::Deferred,
            false => Progress::Unreviewed,
        };
        if let Reply::Error(_) = answer.reply {
            let progress = progress(marks.verdict().is_some() || block_finding.bad_gold);
            return Finding { diagnosis: Diagnosis::Error, progress, ..finding };
        }
        let judge = answer.primary_judge(self.judge);
        finding.as_judged = judge.and_then(|judge| answer.verdict_of(judge));
        finding.judged = judge.and_then(|judge| verdict_in_force(answer, block, judge));
        finding.reviewed = marks.verdicts.last().filter(|(review, _)| block.is_current_for(review)).map(|last| last.1);
        let is_left_out = block_finding.bad_gold && (block.correction().is_none() || finding.verdict().is_none());
        if is_left_out {
            (finding.judged, finding.reviewed) = (finding.as_judged, marks.verdict());
        }
        finding.progress = progress(finding.reviewed.is_some() || is_left_out);
        let declines_wrongly = facts.abstained && !facts.declines_as_gold_does && !block.is_unanswerable();
        finding.doubts.failure = facts.states_gold && facts.additions_backed;
        finding.doubts.pass = declines_wrongly || facts.contradicts_gold || facts.invents;
        let graded_no = block_finding.grade.is_some_and(|found| found.grade == Grade::No && !found.is_estimate());
        finding.diagnosis = match (finding.verdict(), marks.cause) {
            _ if is_left_out => Diagnosis::Gold,
            (None, _) => Diagnosis::Unjudged,
            (Some(Verdict::Right), _) if finding.judged.is_some_and(|judged| !judged.is_right()) => Diagnosis::Judge,
            (Some(Verdict::Right), _) if graded_no => Diagnosis::Lucky,
            (Some(Verdict::Right), _) => Diagnosis::Ok,
            (_, Some(cause)) => {
                finding.basis = Basis::Reviewer;
                cause.into()
            }
            _ if finding.reviewed.is_none() && finding.doubts.failure => Diagnosis::JudgeSuspect,
            _ => Diagnosis::Unknown,
        };
        finding.flags.set(Flag::Unbacked, facts.unbacked > 0);
        finding.flags.set(Flag::Abstained, facts.abstained);
        finding.flags.set(Flag::WrongLine, facts.wrong_line);
        finding.flags.set(Flag::UnresolvedRelative, facts.unresolved_relative);
        // Against a gold that is marked wrong, a pass is under no suspicion.
        finding.flags.set(Flag::PassSuspect, finding.doubts.pass && finding.scored() == Some(Verdict::Right));
        finding
    }

    /// The rows that weigh a failure against the block's grade and its other answers.
    fn among_siblings(&self, block: &Block, grade: Option<BlockGrade>, findings: &mut [Finding]) {
        let (mut any_right, mut failed) = (false, Models::None);
        for &ix in &block.answers {
            let (finding, model) = (findings[ix.get()], &self.run[ix].model);
            any_right |= finding.scored() == Some(Verdict::Right);
            if finding.diagnosis.is_failure() && finding.diagnosis != Diagnosis::JudgeSuspect {
                failed.add(model);
            }
        }
        // An estimate that the block lacked it is set aside once a model answers right from that block.
        let grade = grade.filter(|found| !(found.is_estimate() && found.grade != Grade::Yes && any_right));
        let cause = match grade.map(|found| found.grade) {
            None => Diagnosis::Unknown,
            Some(Grade::No | Grade::Partial) if block.settled == Some(false) => Diagnosis::Unsettled,
            Some(Grade::No | Grade::Partial) => Diagnosis::Memory,
            Some(Grade::Yes) if any_right => Diagnosis::Model,
            Some(Grade::Yes) if failed.are_several() => Diagnosis::Wording,
            Some(Grade::Yes) => Diagnosis::ModelOrWording,
        };
        for &ix in &block.answers {
            let finding = &mut findings[ix.get()];
            if finding.diagnosis == Diagnosis::Unknown {
                finding.diagnosis = cause;
                finding.basis =
                    if grade.is_some_and(BlockGrade::is_estimate) { Basis::Estimate } else { Basis::Record };
            }
        }
    }

    /// A gold belongs to the case, so models may agree against it from different blocks.
    fn mark_gold_suspects(&self, blocks: &[BlockIx], found: &[BlockFinding], findings: &mut [Finding]) {
        let answers = || blocks.iter().flat_map(|&block| &self.run[block].answers).copied();
        let rival = |ix: AnswerIx| Some((self.answer_facts[ix.get()].rival_value?, self.run.block_of(ix).gold_id));
        let mut agreeing: HashMap<_, Models> = HashMap::default();
        for ix in answers().filter(|ix| findings[ix.get()].was_failed()) {
            rival(ix).into_iter().for_each(|rival| agreeing.entry(rival).or_default().add(&self.run[ix].model));
        }
        // Where one memory delivered the gold, another's outdated line says nothing against it.
        let has_it = |ix: &BlockIx| found[ix.get()].grade.is_some_and(|found| found.grade == Grade::Yes);
        let delivered =
            LazyCell::new(|| HashSet::from_iter(blocks.iter().copied().filter(has_it).map(|ix| self.run[ix].gold_id)));
        for ix in answers() {
            let (finding, block) = (&mut findings[ix.get()], self.run[ix].block);
            let several_agree = rival(ix).and_then(|rival| agreeing.get(&rival)).is_some_and(|by| by.are_several());
            finding.doubts.gold = (several_agree || self.answer_facts[ix.get()].is_the_blocks_answer)
                && (has_it(&block) || !delivered.contains(&self.run[block].gold_id));
            finding.flags.set(Flag::GoldSuspect, finding.doubts.gold && finding.diagnosis.is_failure());
        }
    }

    fn mark_flaky(&self, blocks: &[BlockIx], findings: &mut [Finding]) {
        // Most cases have one verdict throughout, and need no grouping.
        if differ(blocks.iter().flat_map(|&block| &self.run[block].answers), findings) {
            for group in super::repetitions::groups(self.run, blocks) {
                let is_flaky = differ(group.iter(), findings);
                group.iter().for_each(|ix| findings[ix.get()].flags.set(Flag::Flaky, is_flaky));
            }
        }
    }
}

fn differ<'a>(answers: impl Iterator<Item = &'a AnswerIx>, findings: &[Finding]) -> bool {
    let mut verdicts = answers.filter_map(|ix| findings[ix.get()].scored());
    verdicts.next().is_some_and(|first| verdicts.any(|verdict| verdict != first))
}

/// A judge's verdict, unless it was given against another gold than the one in force.
pub(super) fn verdict_in_force(answer: &Answer, block: &Block, judge: &str) -> Option<Verdict> {
    match block.correction() {
        Some(gold) => answer.verdict_against(judge, gold),
        // The correction that the judge was given has been withdrawn, unless the file has taken it over.
        None if answer.verdicts.iter().any(|vote| vote.against.is_some() && &*vote.judge == judge) => {
            answer.verdict_against(judge, &block.gold.text())
        }
        None => answer.verdict_of(judge),
    }
}
