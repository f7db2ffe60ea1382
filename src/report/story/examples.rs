//! The answers that stand for each cause: the starred ones, or else the clearest.

use super::focus::places_that_matter;
use super::why::{self, right_sibling, why};
use super::{Body, Example, Slide, Telling, labels};
use crate::analysis::evidence::{self, Explanation, Markers};
use crate::analysis::{Basis, CaseIx, Diagnosis, Flag, Progress};
use crate::order::Order;
use crate::run::{AnswerIx, Grade, Verdict};
use crate::text::{clipped, line_of};
use crate::words::t;

const LINES_SHOWN: usize = 4;
/// How many answers of a cause are read closely, after a first sifting that reads no block.
const SHORTLIST: usize = 12;
/// How many are read at most, while none shows plain prose.
const LONG_LIST: usize = 48;
/// A word this long that mixes letters and digits is a machine's identifier.
const SHORTEST_IDENTIFIER: usize = 20;
/// The flags that say how an answer went wrong, the most telling first.
const TELLING_FLAGS: [Flag; 6] =
    [Flag::PassSuspect, Flag::GoldSuspect, Flag::WrongLine, Flag::UnresolvedRelative, Flag::Abstained, Flag::Unbacked];
/// Two lines of a terminal.
const LONGEST_CAPTION: usize = 148;
const LONGEST_NOTE: usize = 280;

impl Telling<'_> {
    pub(super) fn examples(&self) -> Vec<Slide> {
        let mut causes = self.tally.causes();
        causes.extend([Diagnosis::Judge, Diagnosis::Gold]);
        let mut starred = Vec::from_iter(self.answers.iter().copied().filter(|&ix| self.study.marks(ix).starred));
        if !starred.is_empty() {
            let rank = |ix: AnswerIx| causes.iter().position(|&cause| cause == self.study.finding(ix).diagnosis);
            starred.order_by_key(|&ix| rank(ix).unwrap_or(causes.len()));
            return starred.into_iter().map(|ix| self.slide(self.example(ix, &self.explain(ix)))).collect();
        }
        let mut told = Vec::new();
        let tell = |cause| {
            let example = self.clearest(cause, &told)?;
            told.push(self.case_of(example.answer));
            Some(self.slide(example))
        };
        causes.into_iter().filter_map(tell).collect()
    }

    fn clearest(&self, cause: Diagnosis, told: &[CaseIx]) -> Option<Example> {
        let sifted = |&ix: &AnswerIx| (self.clutter(ix) + if told.contains(&self.case_of(ix)) { 400 } else { 0 }, ix);
        let diagnosed = self.answers.iter().filter(|&&ix| self.study.finding(ix).diagnosis == cause);
        let mut shortlist = Vec::from_iter(diagnosed.map(sifted));
        shortlist.order();
        let mut read: Vec<(usize, Example)> = Vec::new();
        for (clutter, ix) in shortlist.into_iter().take(LONG_LIST) {
            let explanation = self.explain(ix);
            let example = self.example(ix, &explanation);
            read.push((clutter + self.clutter_of_evidence(&example, &explanation), example));
            if read.len() >= SHORTLIST && read.iter().any(|(_, example)| self.shows_prose(example)) {
                break;
            }
        }
        read.into_iter().min_by_key(|(clutter, _)| *clutter).map(|(_, example)| example)
    }

    /// How hard the answer is to take in, in characters to read. Each doubt about it counts as many more.
    pub(super) fn clutter(&self, ix: AnswerIx) -> usize {
        let (run, finding, facts) = (self.study.run(), self.study.finding(ix), self.study.facts(ix));
        let block = run.block_of(ix);
        let grade = self.study.block_finding(run[ix].block).grade;
        let said = Markers::of(&block.question).plus(Markers::of(run[ix].reply.text().unwrap_or_default()));
        let doubts = [
            (said.rule_out(self.audience), 2000),
            (finding.basis == Basis::Estimate, 1000),
            (block.context.is_none() || block.gold.is_missing() || block.is_unanswerable(), 800),
            (!block.history.is_empty(), 300),
            (finding.flags.has(Flag::GoldSuspect) && finding.diagnosis != Diagnosis::Gold, 1200),
            (
                finding.diagnosis == Diagnosis::JudgeSuspect && grade.is_some_and(|found| found.grade != Grade::Yes),
                1500,
            ),
            (finding.verdict() == Some(Verdict::Partial), 200),
            (grade.is_some_and(|found| found.grade == Grade::Partial), 200),
            (block.read().is_some_and(|text| text.trim().is_empty()), 150),
            (self.study.ledger().bad_gold(block).is_some_and(|mark| mark.correct.is_none()), 200),
            (facts.values == 0, 120),
            (finding.progress != Progress::Reviewed, 60),
            (!facts.wrong_line, 40),
        ];
        let gold: usize = block.gold.alternatives().map(str::len).sum();
        let reading = block.question.len() + gold + run[ix].reply.text().map_or(0, str::len);
        reading + doubts.into_iter().filter_map(|(applies, cost)| applies.then_some(cost)).sum::<usize>()
    }

    fn clutter_of_evidence(&self, example: &Example, explanation: &Explanation) -> usize {
        let run = self.study.run();
        let shown: usize = self.lines_shown(example).map(str::len).sum();
        let contrast = example.contrast.and_then(|ix| run[ix].reply.text()).map_or(0, str::len);
        // An audience must be able to see for itself that the block had the answer, or that it did not.
        let grade = self.study.block_finding(run[example.answer].block).grade.map(|found| found.grade);
        let is_visible =
            explanation.estimate == grade && (grade != Some(Grade::Yes) || !explanation.gold_lines.is_empty());
        let lines = if example.lines.is_empty() { 300 } else { shown / 2 };
        contrast + lines + if is_visible { 0 } else { 400 } + if self.shows_prose(example) { 0 } else { 350 }
    }

    fn lines_shown(&self, example: &Example) -> impl Iterator<Item = &str> {
        let lines = self.study.run().block_of(example.answer).text().unwrap_or_default().split('\n').enumerate();
        lines.filter(|(n, _)| example.lines.contains(n)).map(|(_, line)| line)
    }

    fn shows_prose(&self, example: &Example) -> bool {
        let is_identifier = |word: &str| {
            word.len() >= SHORTEST_IDENTIFIER
                && word.contains(|c: char| c.is_ascii_digit())
                && word.contains(|c: char| c.is_ascii_lowercase())
        };
        !self.lines_shown(example).flat_map(str::split_whitespace).any(is_identifier)
    }

    pub(super) fn explain(&self, ix: AnswerIx) -> Explanation {
        evidence::explain(self.study.run(), self.study.run().block_of(ix))
    }

    pub(super) fn example(&self, answer: AnswerIx, explanation: &Explanation) -> Example {
        let (study, block) = (self.study, self.study.run().block_of(answer));
        let finding = study.finding(answer);
        let shown_for = |cause, other: &AnswerIx| finding.diagnosis == cause && self.answers.contains(other);
        let contrast = right_sibling(study, answer).filter(|other| shown_for(Diagnosis::Model, other));
        let also_failed = block.answers.iter().copied().find(|other| {
            let is_another_model = study.run()[*other].model != study.run()[answer].model;
            is_another_model
                && study.finding(*other).diagnosis == Diagnosis::Wording
                && shown_for(Diagnosis::Wording, other)
        });
        let offsets = places_that_matter(block, explanation, &[answer], LINES_SHOWN);
        let mut lines = Vec::from_iter(offsets.iter().map(|&at| line_of(block.text().unwrap_or_default(), at)));
        lines.dedup();
        let caption = self.reviewers_caption(answer).unwrap_or_else(|| self.caption(answer, explanation));
        Example { answer, contrast, also_failed, lines, offsets, caption }
    }

    /// The latest note on a starred answer.
    pub(super) fn reviewers_caption(&self, answer: AnswerIx) -> Option<String> {
        let marks = self.study.marks(answer);
        let review = marks.notes.last().filter(|_| marks.starred)?;
        Some(format!("{} — {}", clipped(review.note.as_ref()?, LONGEST_NOTE), review.reviewer))
    }

    fn caption(&self, answer: AnswerIx, explanation: &Explanation) -> String {
        let (study, finding) = (self.study, self.study.finding(answer));
        let tells =
            |&flag: &Flag| finding.flags.has(flag) && (finding.diagnosis.is_failure() || flag == Flag::PassSuspect);
        let why = why(study, answer);
        let Some(flag) = TELLING_FLAGS.into_iter().find(tells) else { return why };
        let how = why::flag(study, answer, flag, explanation.of(study.run().block_of(answer), answer));
        let both = format!("{why} {how}");
        match flag {
            // An audience would misjudge these answers without the flag, whatever its length.
            Flag::GoldSuspect | Flag::UnresolvedRelative => both,
            _ if both.chars().count() <= LONGEST_CAPTION => both,
            _ => why,
        }
    }

    fn slide(&self, example: Example) -> Slide {
        let title = t!("Example: {name}", name = labels::cause(self.study, example.answer));
        let is_estimate = self.study.finding(example.answer).basis == Basis::Estimate;
        let notes = Vec::from_iter(
            is_estimate.then(|| t!("This cause is an estimate, from matching words and numbers.").into()),
        );
        Slide { title, body: Body::Example(example), notes }
    }
}
