//! The reviews of a run, each filed where it holds, and what those in force say.

use foldhash::{HashMap, HashSet};
use jiff::{SignedDuration, Timestamp};

use super::bind::{Binder, Binding};
use super::held::{Held, Home};
use crate::order::Order;
use crate::run::{
    AnswerId, AnswerIx, Block, BlockIx, Cause, Change, GoldFault, GoldId, Grade, Name, Print, Review, ReviewId, Run,
    Scope, Target, Verdict,
};

/// One copy of a review, and where it belongs.
#[derive(Clone, Debug)]
pub struct Entry {
    pub held: Held,
    pub binding: Binding,
    /// Its place in time. Of two with one time, the one that came in later is the later.
    pub(super) order: (Option<Timestamp>, usize),
}

impl Entry {
    pub fn review(&self) -> &Review {
        &self.held.review
    }
}

/// One gold of one question, in every system. Unrelated data sets number their cases alike.
type GoldKey = (GoldId, Print);

fn gold_key(block: &Block) -> GoldKey {
    (block.gold_id, Print::of_text(&block.question))
}

#[derive(Debug, Default)]
pub struct Ledger {
    entries: Vec<Entry>,
    binder: Binder,
    copies: HashMap<ReviewId, Vec<usize>>,
    undone: HashSet<ReviewId>,
    lists: Lists,
}

/// Positions of entries. Each list runs from earliest to latest, and has a review once.
#[derive(Debug, Default)]
struct Lists {
    /// Those with something to say on the answer itself.
    by_answer: HashMap<AnswerIx, Vec<usize>>,
    by_block: HashMap<BlockIx, Vec<usize>>,
    by_gold: HashMap<GoldKey, Vec<usize>>,
    /// Those made on the answer or on what it replaced.
    by_seat: HashMap<AnswerIx, Vec<usize>>,
    clears_by_id: HashMap<AnswerId, Vec<usize>>,
    clears_by_seat: HashMap<AnswerIx, Vec<usize>>,
    latest_by_question: HashMap<Print, Timestamp>,
    latest_by_reviewer: HashMap<Name, Timestamp>,
}

/// What the reviews in force say of one answer.
#[derive(Clone, Debug, Default)]
pub struct Marks<'a> {
    /// Each reviewer's latest verdict; the last of them is in force.
    pub verdicts: Vec<(&'a Review, Verdict)>,
    pub cause: Option<Cause>,
    pub deferred: bool,
    pub starred: bool,
    pub tags: Vec<&'a Name>,
    pub notes: Vec<&'a Review>,
}

impl Marks<'_> {
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdicts.last().map(|&(_, verdict)| verdict)
    }
}

/// A reviewer's word that a gold is wrong or stale.
#[derive(Clone, Copy, Debug)]
pub struct GoldMark<'a> {
    pub review: &'a Review,
    pub fault: GoldFault,
    pub correct: Option<&'a str>,
}

impl<'a> GoldMark<'a> {
    pub(super) fn of(review: &'a Review) -> Option<Self> {
        review.changes.iter().find_map(|change| match change {
            Change::BadGold { fault, correct } => {
                Some(Self { review, fault: *fault, correct: correct.as_deref().filter(|text| !text.trim().is_empty()) })
            }
            _ => None,
        })
    }
}

impl Ledger {
    /// With the reviews from the logs, and those in the run's rows.
    pub fn new(run: &Run, logged: Vec<Held>) -> Self {
        let mut ledger = Self::default();
        ledger.add(run, logged.into_iter().chain(Held::in_rows(run, 0)).collect());
        ledger
    }

    /// Takes reviews in, passing over copies that add nothing, and gives an answer of each block that they affect.
    pub fn add(&mut self, run: &Run, reviews: Vec<Held>) -> Vec<AnswerIx> {
        let (mut touched, known) = (Vec::new(), self.entries.len());
        for held in reviews {
            let Some(id) = held.review.id.filter(|_| held.review.target.is_some()) else { continue };
            if self.copies_of(id).any(|copy| copy.held.home == held.home && copy.held.review == held.review) {
                continue;
            }
            if let Some(undone) = held.review.undoes() {
                self.undone.insert(undone);
                touched.extend(self.copies_of(undone).flat_map(|entry| reach(run, &entry.binding)));
            }
            let (position, binding) = (self.entries.len(), self.binder.bind(run, &held.review, held.home.file()));
            touched.extend(reach(run, &binding));
            let first = self.copies.get(&id).and_then(|copies| copies.first().copied());
            self.entries.push(Entry { order: (held.review.at, first.unwrap_or(position)), held, binding });
            self.copies.entry(id).or_default().push(position);
            self.lists.file(run, &self.entries, position);
        }
        // Where two renamed models gave one answer, their other answers tell which became which.
        let bound = self.entries[known..].iter().filter_map(|entry| {
            Some((entry.review().target.as_ref()?, entry.binding.answer().filter(|_| !entry.binding.is_exact)?))
        });
        if self.binder.learn_names(run, bound) {
            touched.extend(self.rebind(run, &[]));
        }
        touched
    }

    /// Binds anew after rows were added to these blocks, and gives the answers whose reviews changed.
    pub fn rebind(&mut self, run: &Run, grown: &[BlockIx]) -> Vec<AnswerIx> {
        self.binder.catch_up(run);
        let mut touched = Vec::new();
        for Entry { held, binding, .. } in &mut self.entries {
            if binding.is_exact && binding.block.is_some_and(|block| grown.binary_search(&block).is_err()) {
                continue;
            }
            let new = self.binder.bind(run, &held.review, held.home.file());
            if new != *binding {
                touched.extend(reach(run, binding).chain(reach(run, &new)));
                *binding = new;
            }
        }
        if !touched.is_empty() {
            self.lists = Lists::default();
            (0..self.entries.len()).for_each(|position| self.lists.file(run, &self.entries, position));
        }
        touched
    }

    /// What a new review of this scope stores of the answer.
    pub fn target(&self, run: &Run, ix: AnswerIx, scope: Scope) -> Target {
        self.binder.target(run, ix, scope)
    }

    /// Another run's review, for each answer here that is the reviewed one or a repetition of it.
    pub fn copies_for(&self, run: &Run, review: Review) -> Vec<Review> {
        let (binding, on) = (self.try_on(run, &review), |ix| Review { target: Some(run.target(ix)), ..review.clone() });
        let equals = self.binder.repetitions(run, &review);
        if binding.answer().is_some() && equals.len() < 2 || equals.is_empty() {
            vec![review]
        } else {
            equals.into_iter().map(on).collect()
        }
    }

    /// Where another run's review would belong here.
    pub fn try_on(&self, run: &Run, review: &Review) -> Binding {
        self.binder.bind(run, review, None)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Every copy of every review.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many different reviews there are.
    pub fn count(&self) -> usize {
        self.copies.len()
    }

    pub fn copies_of(&self, id: ReviewId) -> impl Iterator<Item = &Entry> {
        self.listed(self.copies.get(&id))
    }

    pub fn is_undone(&self, review: &Review) -> bool {
        review.id.is_some_and(|id| self.undone.contains(&id))
    }

    /// Every review that speaks of this very answer, withdrawn or not.
    pub fn on_answer(&self, ix: AnswerIx) -> impl DoubleEndedIterator<Item = &Review> {
        self.entries_on(ix).filter(move |entry| entry.binding.answer() == Some(ix)).map(Entry::review)
    }

    /// Those, and the ones whose tags it gets.
    pub(super) fn entries_on(&self, ix: AnswerIx) -> impl DoubleEndedIterator<Item = &Entry> {
        self.listed(self.lists.by_answer.get(&ix))
    }

    /// Every review made on this answer, or on one that it replaced.
    pub(super) fn at_seat(&self, ix: AnswerIx) -> impl DoubleEndedIterator<Item = &Entry> {
        self.listed(self.lists.by_seat.get(&ix))
    }

    pub(super) fn on_block(&self, ix: BlockIx) -> impl DoubleEndedIterator<Item = &Entry> {
        self.listed(self.lists.by_block.get(&ix))
    }

    pub(super) fn on_gold(&self, block: &Block) -> impl DoubleEndedIterator<Item = &Entry> + use<'_> {
        let golds = &self.lists.by_gold;
        self.listed((!golds.is_empty()).then(|| golds.get(&gold_key(block))).flatten())
    }

    /// The entries that are neither undone nor cleared, and were not made against a gold that is no longer in force.
    pub(super) fn standing<'a>(&'a self, block: &'a Block, entries: impl Iterator<Item = &'a Entry>) -> Vec<&'a Entry> {
        let mut standing: Vec<_> =
            entries.filter(|entry| !self.is_withdrawn(entry) && has_its_gold(entry.review(), block)).collect();
        // What was said against the corrected gold replaces what was said against the faulty one.
        if standing.iter().any(|entry| block.is_corrected_for(entry.review())) {
            standing.retain(|entry| block.is_corrected_for(entry.review()));
        }
        standing
    }

    pub fn marks<'a>(&'a self, run: &'a Run, ix: AnswerIx) -> Marks<'a> {
        let (mut marks, block) = (Marks::default(), run.block_of(ix));
        for entry in self.entries_on(ix).filter(|entry| !self.is_undone(entry.review())) {
            let (review, is_its_own) = (entry.review(), entry.binding.answer() == Some(ix));
            let stands = is_its_own && has_its_gold(review, block) && !self.is_cleared(entry);
            for change in &review.changes {
                match change {
                    Change::Tag(tag) if !marks.tags.contains(&tag) => marks.tags.push(tag),
                    Change::Untag(tag) => marks.tags.retain(|kept| *kept != tag),
                    Change::Star | Change::Unstar if is_its_own => marks.starred = *change == Change::Star,
                    Change::Verdict(verdict) if stands => {
                        marks.verdicts.retain(|(earlier, _)| earlier.reviewer != review.reviewer);
                        marks.verdicts.push((review, *verdict));
                        marks.deferred = false;
                    }
                    Change::Cause(cause) if stands && block.is_current_for(review) => {
                        (marks.cause, marks.deferred) = (Some(*cause), false)
                    }
                    Change::Defer if stands => marks.deferred = true,
                    _ => {}
                }
            }
            if review.note.is_some() && (is_its_own || review.scope() > Scope::Answer) {
                marks.notes.push(review);
            }
        }
        if marks.verdicts.iter().any(|(review, _)| block.is_corrected_for(review)) {
            marks.verdicts.retain(|(review, _)| block.is_corrected_for(review));
        }
        marks
    }

    /// The reviewer's grade in force for a block.
    pub fn grade<'a>(&'a self, run: &'a Run, ix: BlockIx) -> Option<(&'a Review, Grade)> {
        let review = self.deciding_grade(run, ix)?.review();
        review
            .changes
            .iter()
            .find_map(|change| if let Change::Grade(grade) = change { Some((review, *grade)) } else { None })
    }

    fn deciding_grade<'a>(&'a self, run: &'a Run, ix: BlockIx) -> Option<&'a Entry> {
        self.on_block(ix).rev().find(|entry| !self.is_withdrawn(entry) && has_its_gold(entry.review(), &run[ix]))
    }

    pub fn bad_gold(&self, block: &Block) -> Option<GoldMark<'_>> {
        GoldMark::of(self.deciding_mark(block)?.review())
    }

    /// Whether the mark in force on the answer's gold was made on that answer, so that clearing it withdraws the mark.
    pub fn marks_gold_on(&self, run: &Run, ix: AnswerIx) -> bool {
        self.deciding_mark(run.block_of(ix)).is_some_and(|entry| entry.binding.seat == Some(ix))
    }

    pub fn grades_block_on(&self, run: &Run, ix: AnswerIx) -> bool {
        self.deciding_grade(run, run[ix].block).is_some_and(|entry| entry.binding.seat == Some(ix))
    }

    /// The note on the mark, or else the next one that its reviewer left on the same answer, as the screen has them do.
    pub fn reason_for<'a>(&'a self, mark: GoldMark<'a>) -> Option<&'a str> {
        let entry = self.copies_of(mark.review.id?).find(|entry| entry.binding.seat.is_some());
        let later = entry.into_iter().flat_map(|entry| {
            entry.binding.seat.into_iter().flat_map(|ix| self.at_seat(ix)).filter(|later| later.order > entry.order)
        });
        let mut own =
            later.map(Entry::review).filter(|later| later.reviewer == mark.review.reviewer && !self.is_undone(later));
        mark.review.note.as_deref().or_else(|| own.next().filter(|next| next.changes.is_empty())?.note.as_deref())
    }

    fn deciding_mark(&self, block: &Block) -> Option<&Entry> {
        let mut standing = self.on_gold(block).rev().filter(|entry| !self.is_withdrawn(entry)).peekable();
        let (latest, mut heard) = (*standing.peek()?, Vec::new());
        // To agree that a gold is bad takes nothing from a colleague's correction of it.
        for (entry, mark) in standing.map_while(|entry| Some((entry, GoldMark::of(entry.review())?))) {
            if mark.correct.is_some() && !heard.contains(&&mark.review.reviewer) {
                return Some(entry);
            }
            heard.push(&mark.review.reviewer);
        }
        Some(latest)
    }

    /// The reviews behind an answer's findings: all those made on it, and those that stand on its block and gold.
    pub fn concerning(&self, run: &Run, ix: AnswerIx) -> Vec<&Entry> {
        let mut entries: Vec<&Entry> = self.entries_on(ix).collect();
        let wider = self.on_block(run[ix].block).chain(self.on_gold(run.block_of(ix)));
        entries.extend(wider.filter(|entry| !self.is_withdrawn(entry)));
        entries.order_by_key(|entry| entry.order);
        entries.dedup_by_key(|entry| entry.order);
        entries
    }

    /// The reviewer's latest review that is in force here, with an answer that it holds on, and those of the same key.
    pub fn last_by(&self, run: &Run, reviewer: &str) -> Vec<(&Review, AnswerIx)> {
        let own = self.entries.iter().filter(|entry| {
            let review = entry.review();
            &*review.reviewer == reviewer && review.at.is_some() && !review.is_undo() && !self.is_undone(review)
        });
        let placed = own.filter(|entry| entry.held.home != Home::Lent);
        let placed =
            placed.filter_map(|entry| Some((entry.review(), entry.binding.place(run, entry.review().scope())?)));
        let latest = placed.clone().map(|(review, _)| review.at).max();
        // One key on a card of equal answers made several reviews, all with one time.
        let mut met = HashSet::default();
        placed.filter(|(review, _)| Some(review.at) == latest && met.insert(review.id)).collect()
    }

    /// A time for a new review. Even when a colleague's clock runs ahead, it must be the question's latest, to be in
    /// force, and the reviewer's, to be the one that an undo takes back.
    pub fn next_time(&self, question: &str, reviewer: &str, now: Timestamp) -> Timestamp {
        let Lists { latest_by_question, latest_by_reviewer, .. } = &self.lists;
        let latest = latest_by_question.get(&Print::of_text(question)).max(latest_by_reviewer.get(reviewer));
        latest.and_then(|at| at.checked_add(SignedDuration::from_micros(1)).ok()).map_or(now, |after| after.max(now))
    }

    fn listed<'a>(&'a self, list: Option<&'a Vec<usize>>) -> impl DoubleEndedIterator<Item = &'a Entry> {
        list.into_iter().flatten().map(|&position| &self.entries[position])
    }

    pub(super) fn is_withdrawn(&self, entry: &Entry) -> bool {
        self.is_undone(entry.review()) || self.is_cleared(entry)
    }

    /// Whether a later review cleared the answer that this one was made on.
    pub(super) fn is_cleared(&self, entry: &Entry) -> bool {
        let by_id = entry.review().target.as_ref().and_then(|on| self.lists.clears_by_id.get(&on.answer));
        let by_seat = self.listed(entry.binding.seat.and_then(|ix| self.lists.clears_by_seat.get(&ix)));
        // A clear that was made on another text says nothing of a verdict on this one.
        let by_seat =
            by_seat.filter(|clear| clear.binding.answer().is_some() || entry.review().scope() > Scope::Answer);
        let is_later = |clear: &&Entry| clear.order > entry.order && !self.is_undone(clear.review());
        self.listed(by_id).rev().chain(by_seat.rev()).any(|clear| is_later(&clear))
    }
}

/// Whether the gold that a review was given against is the file's or the one in force.
pub(super) fn has_its_gold(review: &Review, block: &Block) -> bool {
    review.against.as_deref().is_none_or(|gold| block.correction() == Some(gold) || block.has_stored_gold(gold))
}

/// An answer of each block that the binding leads to.
fn reach<'a>(run: &'a Run, binding: &'a Binding) -> impl Iterator<Item = AnswerIx> + 'a {
    let wider = [Scope::Block, Scope::Gold].into_iter().filter_map(|scope| binding.place(run, scope));
    binding.seat.into_iter().chain(wider).chain(binding.case.iter().copied())
}

impl Lists {
    fn file(&mut self, run: &Run, entries: &[Entry], position: usize) {
        let entry @ Entry { binding, .. } = &entries[position];
        let review = entry.review();
        let insert = |list: &mut Vec<usize>| {
            let at = list.partition_point(|&earlier| entries[earlier].order < entry.order);
            let worth =
                |one: &Entry| (one.binding.answer().is_some(), one.review().changes.len(), one.held.home.is_own());
            match list.get_mut(at).filter(|copy| entries[**copy].order == entry.order) {
                Some(copy) if worth(&entries[*copy]) < worth(entry) => *copy = position,
                Some(_) => {}
                None => list.insert(at, position),
            }
        };
        let has = |scope| review.changes.iter().any(|change| change.scope() == scope);
        let noted = binding.place(run, review.scope()).filter(|_| review.note.is_some());
        let tagged = binding.case.iter().copied().filter(|_| has(Scope::Case));
        for ix in binding.answer().into_iter().chain(noted).chain(tagged) {
            insert(self.by_answer.entry(ix).or_default());
        }
        if let Some(ix) = binding.seat {
            insert(self.by_seat.entry(ix).or_default());
        }
        if let Some(ix) = binding.block.filter(|_| has(Scope::Block)) {
            insert(self.by_block.entry(ix).or_default());
        }
        if let Some(ix) = binding.gold.filter(|_| has(Scope::Gold)) {
            insert(self.by_gold.entry(gold_key(&run[ix])).or_default());
        }
        if let Some(on) = review.target.as_ref().filter(|_| review.changes.contains(&Change::Clear)) {
            insert(self.clears_by_id.entry(on.answer).or_default());
            // In format 1 a clear may be a copy from another file, and only its id says which answer it meant.
            if let Some(ix) = binding.seat.filter(|_| on.seen.is_some()) {
                insert(self.clears_by_seat.entry(ix).or_default());
            }
        }
        if let (Some(ix), Some(at)) = (reach(run, binding).next(), review.at) {
            let latest = self.latest_by_question.entry(Print::of_text(&run.block_of(ix).question)).or_insert(at);
            *latest = at.max(*latest);
            let latest = self.latest_by_reviewer.entry(review.reviewer.clone()).or_insert(at);
            *latest = at.max(*latest);
        }
    }
}
