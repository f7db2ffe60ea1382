//! A run with its reviews and findings, kept current as rows and reviews arrive.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::diagnose::Inputs;
use super::evidence::{self, AnswerFacts, BlockFacts, Whereabouts};
use super::finding::{BlockFinding, Diagnosis, Finding};
use super::ledger::{Ledger, Marks};
use crate::run::{AnswerIx, BlockIx, Change, Name, Review, ReviewId, Run};

/// Up to this much block text, a search of the other blocks fits within one frame of the screen.
const SEARCHED_AT_ONCE: usize = 2 << 20;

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
    /// `--judge NAME`.
    judge: Option<String>,
    block_facts: Vec<BlockFacts>,
    answer_facts: Vec<AnswerFacts>,
    block_findings: Vec<BlockFinding>,
    findings: Vec<Finding>,
    cases: Vec<Vec<BlockIx>>,
    case_of_block: Vec<CaseIx>,
    case_by_name: HashMap<Box<str>, CaseIx>,
    whereabouts: HashMap<BlockIx, Whereabouts>,
    block_bytes: usize,
}

impl Study {
    /// `reviews` are those from the logs; the run brings the ones in its rows.
    pub fn new(run: Run, reviews: Vec<Review>, judge: Option<String>) -> Self {
        let mut study = Self { run, judge, ..Self::default() };
        for review in reviews.into_iter().chain(study.run.reviews().iter().cloned()) {
            study.ledger.add(review);
        }
        study.examine(&study.run.block_ixs().collect::<Vec<_>>());
        study.diagnose((0..study.cases.len() as u32).map(CaseIx));
        study.locate_golds();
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

    pub fn finding(&self, answer: AnswerIx) -> &Finding {
        &self.findings[answer.get()]
    }

    pub fn block_finding(&self, block: BlockIx) -> BlockFinding {
        self.block_findings[block.get()]
    }

    pub fn facts(&self, answer: AnswerIx) -> &AnswerFacts {
        &self.answer_facts[answer.get()]
    }

    pub fn marks(&self, answer: AnswerIx) -> Marks<'_> {
        self.ledger.marks(self.run[answer].id)
    }

    /// For a block that failed an answer by lacking the gold: whether the system's other blocks hold it.
    pub fn whereabouts(&self, block: BlockIx) -> Whereabouts {
        self.whereabouts.get(&block).copied().unwrap_or(Whereabouts::Unknown)
    }

    /// Each case's blocks, in the order of `CaseIx`.
    pub fn cases(&self) -> &[Vec<BlockIx>] {
        &self.cases
    }

    pub fn case_of(&self, block: BlockIx) -> CaseIx {
        self.case_of_block[block.get()]
    }

    /// Whether this block's question was also put to another system.
    pub fn has_rival_system(&self, block: BlockIx) -> bool {
        self.cases[self.case_of(block).get()].iter().any(|&other| self.run[other].system != self.run[block].system)
    }

    pub fn blocks_of_case(&self, name: &str) -> &[BlockIx] {
        self.case_by_name.get(name).map_or(&[], |case| &self.cases[case.get()])
    }

    /// Reviews of this answer's case, system, model and repetition that were made before a re-run changed the text.
    pub fn outdated(&self, answer: AnswerIx) -> impl Iterator<Item = &Review> {
        let (answer, block) = (&self.run[answer], self.run.block_of(answer));
        self.ledger.on_case(block.case()).filter(move |review| {
            review.target.as_ref().is_some_and(|on| {
                (&on.system, &on.model) == (&block.system, &answer.model)
                    && on.repetition.unwrap_or(1) == answer.repetition.unwrap_or(1)
                    && self.run.find_answer(on.answer).is_none()
            })
        })
    }

    /// A review of this answer, ready to be stored. It has no effect until it is added.
    pub fn draft(&self, answer: AnswerIx, reviewer: &Name, changes: Vec<Change>) -> Review {
        let target = self.run.target(answer);
        Review {
            id: Some(ReviewId::random()),
            reviewer: reviewer.clone(),
            at: Some(self.ledger.next_time(&target.case, jiff::Timestamp::now())),
            target: Some(target),
            changes,
            note: None,
            queue: None,
        }
    }

    /// Applies reviews, skipping those already applied, and says how many were new.
    pub fn add_reviews(&mut self, reviews: impl IntoIterator<Item = Review>) -> usize {
        let (before, mut touched) = (self.ledger.all().len(), BTreeSet::new());
        for review in reviews {
            if !self.ledger.has(&review) {
                touched.extend(review.target.as_ref().and_then(|on| self.case_by_name.get(on.case.as_str())));
                self.ledger.add(review);
            }
        }
        self.refresh(touched);
        self.ledger.all().len() - before
    }

    /// Lets `add` put rows into the run, and works out only what the answers that it returns affect.
    pub fn grow(&mut self, add: impl FnOnce(&mut Run) -> Vec<AnswerIx>) {
        let reviews_before = self.run.reviews().len();
        let blocks: BTreeSet<BlockIx> = add(&mut self.run).into_iter().map(|ix| self.run[ix].block).collect();
        let blocks = Vec::from_iter(blocks);
        self.examine(&blocks);
        for review in &self.run.reviews()[reviews_before..] {
            self.ledger.add(review.clone());
        }
        // The new blocks may hold what was never seen before.
        self.whereabouts.retain(|_, found| matches!(found, Whereabouts::Elsewhere { .. }));
        self.refresh(blocks.into_iter().map(|block| self.case_of(block)).collect());
    }

    fn refresh(&mut self, cases: BTreeSet<CaseIx>) {
        if !cases.is_empty() {
            self.diagnose(cases);
            if self.block_bytes <= SEARCHED_AT_ONCE {
                self.locate_golds();
            }
        }
    }

    /// Files new blocks under their cases, and reads the texts of the given ones.
    fn examine(&mut self, blocks: &[BlockIx]) {
        for (position, block) in self.run.blocks().iter().enumerate().skip(self.case_of_block.len()) {
            let case = *self.case_by_name.entry(block.case().into()).or_insert(CaseIx(self.cases.len() as u32));
            if case.get() == self.cases.len() {
                self.cases.push(Vec::new());
            }
            self.cases[case.get()].push(BlockIx::new(position));
            self.case_of_block.push(case);
            self.block_bytes += block.text().map_or(0, str::len);
        }
        self.block_facts.resize(self.run.blocks().len(), BlockFacts::default());
        self.block_findings.resize(self.run.blocks().len(), BlockFinding::default());
        self.answer_facts.resize(self.run.answers().len(), AnswerFacts::default());
        self.findings.resize(self.run.answers().len(), Finding::BLANK);
        let examined = evidence::examine(&self.run, blocks);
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
