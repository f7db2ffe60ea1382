//! A run with its reviews and findings, kept current as rows and reviews arrive.

use std::collections::BTreeSet;
use std::path::PathBuf;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::diagnose::Inputs;
use super::evidence::{self, AnswerFacts, BlockFacts, Whereabouts};
use super::finding::{BlockFinding, Diagnosis, Finding};
use super::pairing::successive_files;
use crate::order::Order;
use crate::review::{Entry, Held, Home, Ledger, Marks, has_labels, once_had_id};
use crate::run::{
    AnswerId, AnswerIx, BlockIx, Change, Grade, Name, Print, Review, ReviewId, Run, Scope, Source, Target,
};
use crate::words::t;

/// Up to this much block text, a search of the other blocks fits within one frame of the screen.
const SEARCHED_AT_ONCE: usize = 2 << 20;

/// Enough blocks to share among threads, and few enough that their facts take little room on the way.
const EXAMINED_AT_ONCE: usize = 8192;

/// A case's position in one `Study`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CaseIx(u32);

impl CaseIx {
    pub fn get(self) -> usize {
        self.0 as usize
    }
}

/// The one analysis behind every screen and report.
#[derive(Debug, Default)]
pub struct Study {
    run: Run,
    ledger: Ledger,
    /// The `.reviews` folders nearby whose run is gone.
    pub orphans: Vec<PathBuf>,
    /// `--judge NAME`.
    judge: Option<String>,
    block_facts: Vec<BlockFacts>,
    answer_facts: Vec<AnswerFacts>,
    block_findings: Vec<BlockFinding>,
    findings: Vec<Finding>,
    cases: Vec<Vec<BlockIx>>,
    case_of_block: Vec<CaseIx>,
    /// By its name and its question.
    case_by_print: HashMap<Print, CaseIx>,
    /// Unrelated data sets number their cases alike, so one name may stand for several.
    cases_by_name: HashMap<Print, Vec<CaseIx>>,
    whereabouts: HashMap<BlockIx, Whereabouts>,
    /// The blocks that lack a line which they had in the run that this one is compared with.
    lost_lines: HashSet<BlockIx>,
    block_bytes: usize,
    successive_files: usize,
}

impl Study {
    /// `reviews` are those from the logs; the run brings the ones in its rows.
    pub fn new(run: Run, reviews: Vec<Held>, judge: Option<String>) -> Self {
        let mut study = Self { ledger: Ledger::new(&run, reviews), run, judge, ..Self::default() };
        let blocks = Vec::from_iter(study.run.block_ixs());
        study.correct_golds(blocks.iter().copied());
        study.examine(&blocks);
        study.diagnose((0..study.cases.len() as u32).map(CaseIx));
        study.locate_golds();
        study.successive_files = successive_files(&study.run);
        study
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The judge that decides this answer's verdict.
    pub fn primary_judge(&self, answer: AnswerIx) -> Option<&str> {
        self.run[answer].primary_judge(self.judge.as_deref())
    }

    /// Those that decide these answers' verdicts.
    pub(super) fn primary_judges(&self, answers: &[AnswerIx]) -> BTreeSet<&str> {
        // One by one, since collecting would first sort them all.
        let mut judges = BTreeSet::new();
        judges.extend(answers.iter().filter_map(|&ix| self.finding(ix).judged.and(self.primary_judge(ix))));
        judges
    }

    pub fn finding(&self, answer: AnswerIx) -> &Finding {
        &self.findings[answer.get()]
    }

    pub fn block_finding(&self, block: BlockIx) -> BlockFinding {
        self.block_findings[block.get()]
    }

    /// Whether the block has the answer by its text alone, whatever grade was recorded.
    pub fn estimate(&self, ix: BlockIx) -> Option<Grade> {
        let block = &self.run[ix];
        if block.is_graded() { evidence::estimate(block) } else { self.block_facts[ix.get()].estimate }
    }

    pub fn facts(&self, answer: AnswerIx) -> &AnswerFacts {
        &self.answer_facts[answer.get()]
    }

    pub fn marks(&self, answer: AnswerIx) -> Marks<'_> {
        self.ledger.marks(&self.run, answer)
    }

    /// The reviewer's grade in force for a block.
    pub fn reviewed_grade(&self, block: BlockIx) -> Option<(&Review, Grade)> {
        self.ledger.grade(&self.run, block)
    }

    /// For a block that failed an answer by lacking the gold: whether the system's other blocks hold it.
    pub fn whereabouts(&self, block: BlockIx) -> Whereabouts {
        match self.whereabouts.get(&block) {
            Some(Whereabouts::NeverSeen) if self.lost_lines.contains(&block) => Whereabouts::Unknown,
            found => found.copied().unwrap_or(Whereabouts::Unknown),
        }
    }

    /// Takes these answers' golds to have been seen, since an earlier run delivered them.
    pub fn note_lost_lines(&mut self, answers: &[AnswerIx]) {
        self.lost_lines.extend(answers.iter().map(|&ix| self.run[ix].block));
    }

    /// Each case's blocks, in the order of `CaseIx`.
    pub fn cases(&self) -> &[Vec<BlockIx>] {
        &self.cases
    }

    pub fn case_of(&self, block: BlockIx) -> CaseIx {
        self.case_of_block[block.get()]
    }

    /// The cases of these answers, each once.
    pub(crate) fn cases_of(&self, answers: &[AnswerIx]) -> Vec<CaseIx> {
        let mut cases = Vec::from_iter(answers.iter().map(|&ix| self.case_of(self.run()[ix].block)));
        cases.order();
        cases.dedup();
        cases
    }

    /// Whether this block's question was also put to another system.
    pub fn has_rival_system(&self, block: BlockIx) -> bool {
        self.cases[self.case_of(block).get()].iter().any(|&other| self.run[other].system != self.run[block].system)
    }

    fn cases_named(&self, name: &str) -> &[CaseIx] {
        self.cases_by_name.get(&Print::of([name.as_bytes()])).map_or(&[], Vec::as_slice)
    }

    /// The answer itself, or else the one that has its labels after a re-run.
    ///
    /// It does not go by the texts as a review does: while a run loads, an equal answer may be there before it.
    pub fn successor(&self, target: &Target) -> Option<AnswerIx> {
        self.run.find_answer(target.answer).or_else(|| {
            let cases = self.cases_named(&target.case);
            let blocks = cases.iter().flat_map(|case| &self.cases[case.get()]).map(|&ix| &self.run[ix]);
            // Among unrelated questions of one name, only the gold tells which it was.
            let own = blocks.filter(|block| cases.len() == 1 || block.gold_id == target.gold);
            own.flat_map(|block| &block.answers).copied().find(|&ix| has_labels(target, &self.run, ix))
        })
    }

    /// Whether unrelated questions share this case's name.
    pub fn is_ambiguous(&self, name: &str) -> bool {
        self.cases_named(name).len() > 1
    }

    /// The answer that has this id, or had it under other labels or another reading of its record.
    pub fn find_answer(&self, id: AnswerId) -> Option<AnswerIx> {
        let targets =
            || self.ledger.entries().iter().filter_map(|entry| Some((entry, entry.review().target.as_ref()?)));
        let reviewed = || targets().filter(|(_, on)| on.answer == id).find_map(|(entry, _)| entry.binding.answer());
        self.run.find_answer(id).or_else(reviewed).or_else(|| {
            let names = targets().flat_map(|(_, on)| on.model.iter().chain(&on.system)).map(|name| &**name);
            let known = Vec::from_iter(names.collect::<BTreeSet<_>>());
            let all = (0..self.run.answers().len()).into_par_iter().map(AnswerIx::new);
            let found: Vec<AnswerIx> = all.filter(|&ix| once_had_id(&self.run, ix, id, &known)).collect();
            // Several fit where they were equal rows, which the id tells apart by their order.
            let are_equal = found.windows(2).all(|pair| self.run[pair[0]].model == self.run[pair[1]].model);
            found.get(id.occurrence().checked_sub(1)?).copied().filter(|_| are_equal)
        })
    }

    /// The reviews that were made before a re-run or a correction changed what they were about.
    pub fn outdated(&self, answer: AnswerIx) -> impl Iterator<Item = &Entry> {
        self.ledger.outdated(&self.run, answer)
    }

    /// A review of this answer, ready to be stored. It has no effect until it is added.
    pub fn draft(&self, answer: AnswerIx, reviewer: &Name, changes: Vec<Change>) -> Review {
        let block = self.run.block_of(answer);
        let in_force = changes.iter().fold(block.correction(), |gold, change| match change {
            Change::BadGold { correct: Some(correct), .. } if !correct.trim().is_empty() => Some(correct.as_str()),
            Change::BadGold { .. }
                if self.ledger.bad_gold(block).is_some_and(|mark| mark.review.reviewer == *reviewer) =>
            {
                None
            }
            Change::ClearGold => None,
            Change::Clear if self.ledger.marks_gold_on(&self.run, answer) => None,
            _ => gold,
        });
        // An undo needs no outline of the block.
        let scope = changes.iter().filter(|change| !change.is_withdrawal()).map(Change::scope).min();
        let scope = scope.unwrap_or(if changes.is_empty() { Scope::Answer } else { Scope::Case });
        Review {
            id: Some(ReviewId::random()),
            reviewer: reviewer.clone(),
            at: Some(self.ledger.next_time(&block.question, reviewer, jiff::Timestamp::now())),
            target: Some(self.ledger.target(&self.run, answer, scope)),
            against: in_force.filter(|_| changes.iter().any(Change::weighs_the_gold)).map(str::to_owned),
            changes,
            note: None,
            queue: None,
        }
    }

    /// Applies reviews, skipping those already applied, and gives an answer of each case that they affect.
    pub fn add_reviews(&mut self, reviews: impl IntoIterator<Item: Into<Held>>) -> Vec<AnswerIx> {
        let touched = self.ledger.add(&self.run, reviews.into_iter().map(Into::into).collect());
        self.refresh(&touched);
        touched
    }

    /// Its reviews, each with the texts that another run needs to place it.
    pub fn reviews_to_lend(&self) -> Vec<Review> {
        self.ledger.hand_on(&self.run).into_iter().map(|(_, review)| review).collect()
    }

    /// Applies other runs' reviews to the answers that this one shares with them.
    pub fn borrow_reviews(&mut self, reviews: impl IntoIterator<Item = Review>) -> Vec<AnswerIx> {
        let lent = Vec::from_iter(reviews.into_iter().flat_map(|review| self.ledger.copies_for(&self.run, review)));
        self.add_reviews(lent.into_iter().map(|review| Held::new(review, Home::Lent)))
    }

    /// A warning, where its files look like successive runs.
    pub fn pooled(&self) -> Option<String> {
        let n = self.successive_files;
        (n > 0).then(|| t!("{n} files answer the same questions, like successive runs, and are pooled into one score. `lastro trend` keeps them apart.", n))
    }

    /// Lets `add` put rows into the run, and works out only what the answers that it returns affect. Gives those, and
    /// the others that reviews have moved to or from.
    pub fn grow(&mut self, add: impl FnOnce(&mut Run) -> Vec<AnswerIx>) -> Vec<AnswerIx> {
        let reviews_before = self.run.reviews().len();
        let doubted = |run: &Run| Vec::from_iter(run.sources.iter().map(Source::has_blocks_in_doubt));
        let (before, mut touched) = (doubted(&self.run), add(&mut self.run));
        let blocks = Vec::from_iter(touched.iter().map(|&ix| self.run[ix].block).collect::<BTreeSet<_>>());
        self.examine(&blocks);
        touched.extend(self.ledger.rebind(&self.run, &blocks));
        touched.extend(self.ledger.add(&self.run, Held::in_rows(&self.run, reviews_before).collect()));
        if !doubted(&self.run).starts_with(&before) {
            touched = self.run.answer_ixs().collect();
        }
        if self.run.sources.len() > before.len() {
            self.successive_files = successive_files(&self.run);
        }
        // The new blocks may hold what was never seen before.
        self.whereabouts.retain(|_, found| matches!(found, Whereabouts::Elsewhere { .. }));
        self.refresh(&touched);
        touched
    }

    fn refresh(&mut self, touched: &[AnswerIx]) {
        let cases: BTreeSet<CaseIx> = touched.iter().map(|&ix| self.case_of(self.run[ix].block)).collect();
        if cases.is_empty() {
            return;
        }
        let blocks: Vec<BlockIx> = cases.iter().flat_map(|case| &self.cases[case.get()]).copied().collect();
        let corrected = self.correct_golds(blocks);
        corrected.iter().for_each(|block| _ = self.whereabouts.remove(block));
        self.examine(&corrected);
        self.diagnose(cases);
        if self.block_bytes <= SEARCHED_AT_ONCE {
            self.locate_golds();
        }
    }

    /// Puts the reviewers' corrections in force, and gives the blocks whose gold that changed.
    fn correct_golds(&mut self, blocks: impl IntoIterator<Item = BlockIx>) -> Vec<BlockIx> {
        let is_changed = |&ix: &BlockIx| {
            let correction = self.ledger.bad_gold(&self.run[ix]).and_then(|mark| mark.correct);
            self.run.correct_gold(ix, correction)
        };
        blocks.into_iter().filter(is_changed).collect()
    }

    /// Files new blocks under their cases, and reads the texts of the given ones.
    fn examine(&mut self, blocks: &[BlockIx]) {
        for (position, block) in self.run.blocks().iter().enumerate().skip(self.case_of_block.len()) {
            let name = block.case().as_bytes();
            let case = *self.case_by_print.entry(Print::of([name, block.question.as_bytes()])).or_insert_with(|| {
                self.cases.push(Vec::with_capacity(1));
                *self.cases_by_name.entry(Print::of([name])).or_default().push_mut(CaseIx(self.cases.len() as u32 - 1))
            });
            self.cases[case.get()].push(BlockIx::new(position));
            self.case_of_block.push(case);
            self.block_bytes += block.size();
        }
        self.block_facts.resize(self.run.blocks().len(), BlockFacts::default());
        self.block_findings.resize(self.run.blocks().len(), BlockFinding::default());
        self.answer_facts.resize(self.run.answers().len(), AnswerFacts::default());
        self.findings.resize(self.run.answers().len(), Finding::BLANK);
        let examined = blocks.chunks(EXAMINED_AT_ONCE).flat_map(|some| evidence::examine(&self.run, some));
        for (&ix, (block_facts, answer_facts)) in blocks.iter().zip(examined) {
            self.block_facts[ix.get()] = block_facts;
            for (answer, facts) in self.run[ix].answers.iter().zip(answer_facts) {
                self.answer_facts[answer.get()] = facts;
            }
        }
    }

    fn diagnose(&mut self, cases: impl IntoIterator<Item = CaseIx>) {
        let inputs = Inputs {
            run: &self.run,
            ledger: &self.ledger,
            judge: self.judge.as_deref(),
            block_facts: &self.block_facts,
            answer_facts: &self.answer_facts,
        };
        for case in cases {
            inputs.diagnose_case(&self.cases[case.get()], &mut self.block_findings, &mut self.findings);
        }
    }

    fn locate_golds(&mut self) {
        let lacked = |ix: &AnswerIx| matches!(self.finding(*ix).diagnosis, Diagnosis::Memory | Diagnosis::Unsettled);
        let is_open = |ix: &BlockIx| self.run[*ix].answers.iter().any(lacked) && !self.whereabouts.contains_key(ix);
        let lacking: Vec<BlockIx> = self.run.block_ixs().filter(is_open).collect();
        if !lacking.is_empty() {
            let found = evidence::whereabouts(&self.run, &lacking);
            self.whereabouts.extend(lacking.into_iter().zip(found));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Study;
    use crate::run::{AnswerIx, Change, Gold, Reply, Review, Row, Run, Verdict};

    #[test]
    fn a_colleagues_fast_clock_neither_overrules_a_review_nor_misleads_an_undo() {
        let run = Run::of(["Who?", "When?"].map(|question| Row::new(question.into(), Reply::Text("Ana".into()))));
        let (mut study, [first, second]) = (Study::new(run, Vec::new(), None), [0, 1].map(AnswerIx::new));
        let says =
            |study: &Study, name: &str, ix, verdict| study.draft(ix, &name.into(), vec![Change::Verdict(verdict)]);
        study.add_reviews([Review {
            at: "2999-01-01T00:00:00Z".parse().ok(),
            ..says(&study, "rui", first, Verdict::Wrong)
        }]);
        for ix in [first, second] {
            study.add_reviews([says(&study, "ana", ix, Verdict::Right)]);
        }
        assert_eq!(study.finding(first).reviewed, Some(Verdict::Right));
        assert_eq!(Vec::from_iter(study.ledger().last_by(study.run(), "ana").iter().map(|(_, ix)| *ix)), [second]);
    }

    #[test]
    fn a_re_run_does_not_put_an_unrelated_question_of_the_same_name_in_an_answers_place() {
        let run = |answer: &str| {
            Run::of([("Who?", "Ana"), ("Where?", "Porto")].map(|(question, gold)| Row {
                case: Some("1".into()),
                gold: Gold::new([gold.to_owned()]),
                ..Row::new(question.into(), Reply::Text(answer.into()))
            }))
        };
        let (study, second) = (Study::new(run("new"), Vec::new(), None), AnswerIx::new(1));
        assert_eq!(study.successor(&run("old").target(second)), Some(second));
    }
}
