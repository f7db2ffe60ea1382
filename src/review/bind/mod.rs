//! Where a stored review belongs in a run: with the texts that its reviewer read, whatever they are called now.

mod former;
mod index;
mod labels;
mod witness;

use std::sync::OnceLock;

use foldhash::HashMap;
use index::Index;
use labels::Closeness;
use witness::Witness;

pub use former::once_had_id;
pub use labels::are_equal as has_labels;
pub use witness::Part;

use crate::order::Order;
use crate::run::{
    AnswerIx, BlockIx, Change, Company, Name, Outline, Print, Quote, Review, Run, Scope, Seen, SourceIx, Target,
};

/// The equal answers that a review names. Past that many, one more is as good as any.
const EQUALS_NAMED: usize = 16;

/// Where each scope of one review holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Binding {
    /// The answer that it was made on, or the one that a re-run put in its place.
    pub seat: Option<AnswerIx>,
    /// What differs there from what the reviewer read.
    pub changed: Vec<Part>,
    /// Whether the ids and labels are the stored ones too.
    pub is_exact: bool,
    pub block: Option<BlockIx>,
    /// A block with the question and the gold.
    pub gold: Option<BlockIx>,
    /// The answers that get its tags.
    pub case: Vec<AnswerIx>,
}

impl Binding {
    fn on(run: &Run, ix: AnswerIx, is_exact: bool) -> Self {
        let block = Some(run[ix].block);
        Self { seat: Some(ix), changed: Vec::new(), is_exact, block, gold: block, case: vec![ix] }
    }

    /// The very answer that was reviewed.
    pub fn answer(&self) -> Option<AnswerIx> {
        self.seat.filter(|_| self.changed.is_empty())
    }

    /// An answer on which changes of this scope hold.
    pub fn place(&self, run: &Run, scope: Scope) -> Option<AnswerIx> {
        let within = |block: BlockIx| {
            self.seat.filter(|&ix| run[ix].block == block).or_else(|| run[block].answers.first().copied())
        };
        match scope {
            Scope::Answer => self.answer(),
            Scope::Block => self.block.and_then(within),
            Scope::Gold => self.gold.and_then(within),
            Scope::Case => self.case.first().copied(),
        }
    }
}

/// Binds reviews to one run as it grows.
#[derive(Debug, Default)]
pub struct Binder {
    /// Made only once a review is not where its ids say, or a new one is written.
    index: OnceLock<Index>,
    /// What each model or system is called now; `None` where the reviews that were bound disagree.
    renamed: HashMap<Name, Option<Name>>,
}

impl Binder {
    pub fn catch_up(&mut self, run: &Run) {
        self.index.get_mut().into_iter().for_each(|index| index.catch_up(run));
    }

    fn index(&self, run: &Run) -> &Index {
        self.index.get_or_init(|| Index::of(run))
    }

    /// Notes the names that these reviews' answers have now, and says whether any is news.
    pub fn learn_names<'a>(&mut self, run: &Run, bound: impl Iterator<Item = (&'a Target, AnswerIx)>) -> bool {
        let before = self.renamed.len();
        for (old, new) in
            bound.flat_map(|(on, ix)| [(&on.model, &run[ix].model), (&on.system, &run.block_of(ix).system)])
        {
            if let Some((old, new)) = old.as_ref().zip(new.as_ref()).filter(|(old, new)| old != new) {
                self.renamed.entry(old.clone()).or_insert(Some(new.clone())).take_if(|known| known != new);
            }
        }
        self.renamed.len() > before
    }

    /// The answers with the reviewed texts whose labels are closest, whatever their repetition.
    pub fn repetitions(&self, run: &Run, review: &Review) -> Vec<AnswerIx> {
        let Some(on) = &review.target else { return Vec::new() };
        let search = Search { run, review, on, file: None, witness: Witness::new(on, review.against.as_deref()) };
        let same = search.same(&search.answers_of(search.witness.asked(run, self.index(run))));
        let alike = best(same.into_iter(), |ix| Closeness::of(on, run, ix).without_repetition());
        let labels = |&ix: &AnswerIx| (run.block_of(ix).case(), &run.block_of(ix).system, &run[ix].model);
        if alike.windows(2).all(|pair| labels(&pair[0]) == labels(&pair[1])) { alike } else { Vec::new() }
    }

    /// What a review of this scope stores of the answer.
    pub fn target(&self, run: &Run, ix: AnswerIx, scope: Scope) -> Target {
        let (answer, block) = (&run[ix], run.block_of(ix));
        let asked = self.index(run).asked(Print::of_text(&block.question));
        let others = || asked.iter().flat_map(|&block| &run[block].answers).copied().filter(|&other| other != ix);
        let own = labels::print(run, ix);
        let equals = others().filter(|&other| run[other].reply == answer.reply).map(|other| labels::print(run, other));
        let copies = block.answers.iter().filter(|&&other| run[other].id.has_content_of(answer.id)).count();
        let text = answer.reply.quoted();
        let seen = Seen {
            question: Quote::of(&block.question),
            gold: Quote::of(&block.stored_gold().text()),
            answer: Quote::of(&text),
            block: Print::of_block(block, Quote::of(&text).text()),
            outline: if scope <= Scope::Block { Outline::of(block, &text) } else { None },
            company: Company {
                among_others: others().next().is_some(),
                equals: equals.filter(|&labels| labels != own).take(EQUALS_NAMED).collect(),
                copies: (copies > 1).then_some(copies),
            },
        };
        Target { seen: Some(Box::new(seen)), ..run.target(ix) }
    }

    /// A review that is kept beside one file is looked for in that file. Nothing passes to another unasked.
    pub fn bind(&self, run: &Run, review: &Review, file: Option<SourceIx>) -> Binding {
        let Some(on) = &review.target else { return Binding::default() };
        let search = Search { run, review, on, file, witness: Witness::new(on, review.against.as_deref()) };
        let exact = run.find_answer(on.answer).filter(|&ix| run.block_of(ix).gold_id == on.gold);
        // Format 1 put copies of a review beside files that do not hold its answer.
        if let Some(ix) = exact.filter(|&ix| on.seen.is_none() || search.is_in_file(ix)) {
            return Binding::on(run, ix, true);
        }
        let mut found = search.among(self.index(run));
        if found.seat.is_none() && !self.renamed.is_empty() {
            let now = |old: &Option<Name>| {
                old.as_ref().map(|old| self.renamed.get(old).cloned().flatten().unwrap_or(old.clone()))
            };
            let renamed = Target { model: now(&on.model), system: now(&on.system), ..on.clone() };
            found = Some(Search { on: &renamed, ..search }.among(self.index(run)))
                .filter(|again| again.answer().is_some())
                .unwrap_or(found);
        }
        exact.filter(|_| found.seat.is_none()).map_or(found, |ix| Binding::on(run, ix, true))
    }
}

struct Search<'a> {
    run: &'a Run,
    review: &'a Review,
    on: &'a Target,
    witness: Witness<'a>,
    file: Option<SourceIx>,
}

impl Search<'_> {
    fn among(&self, index: &Index) -> Binding {
        let run = self.run;
        let asked = self.witness.asked(run, index);
        let answers = self.answers_of(asked);
        let same = self.same(&answers);
        let named = self.answers_of(index.named(&self.on.case));
        let namesakes: Vec<AnswerIx> = named.into_iter().filter(|&ix| labels::are_equal(self.on, run, ix)).collect();
        let heir = |ix: AnswerIx| {
            namesakes.iter().copied().find(|&other| run.block_of(other).question == run.block_of(ix).question)
        };
        let unchanged = self.choose(&same).filter(|&ix| self.may_be_relabelled(index, ix, heir(ix)));
        let mut binding = match unchanged {
            // A verdict goes with its text, and a tag stays with the labels where another answer now has those.
            Some(ix) => Binding {
                case: vec![heir(ix).filter(|_| !namesakes.contains(&ix)).unwrap_or(ix)],
                ..Binding::on(run, ix, false)
            },
            None => self.around(asked, self.successor(&answers, &same, &namesakes)),
        };
        // A gold mark is not about the corrected gold that a verdict beside it was given against.
        binding.gold = binding.gold.filter(|&ix| self.witness.has_stored_gold(run, ix) && !self.is_taken_over(ix));
        binding
    }

    fn same(&self, answers: &[AnswerIx]) -> Vec<AnswerIx> {
        answers
            .iter()
            .copied()
            .filter(|&ix| self.witness.is_unchanged(self.run, ix) && !self.stood_beside(ix))
            .collect()
    }

    /// Whether the file now has the gold that the review corrects to, which spends its mark.
    fn is_taken_over(&self, ix: BlockIx) -> bool {
        let is_its_gold = |change: &Change| matches!(change, Change::BadGold { correct: Some(gold), .. } if self.run[ix].has_stored_gold(gold));
        self.review.changes.iter().any(is_its_gold)
    }

    /// Where the wider scopes hold, when the answer itself is not there.
    fn around(&self, asked: &[BlockIx], seat: Option<AnswerIx>) -> Binding {
        let (run, witness) = (self.run, &self.witness);
        let own = seat.map(|ix| run[ix].block).filter(|block| asked.contains(block));
        let nearest = |scope: Scope, fits: &dyn Fn(BlockIx) -> bool| {
            let candidates = asked.iter().copied().filter(|&ix| self.may_stand_in(ix, own, scope) && fits(ix));
            own.filter(|&ix| fits(ix)).or_else(|| labels::nearest_block(self.on, run, candidates, scope))
        };
        let case = nearest(Scope::Case, &|_| true);
        let of_case = |case: BlockIx| {
            let alike = asked.iter().copied().filter(|&ix| run[ix].case() == run[case].case());
            self.answers_of(&Vec::from_iter(alike))
        };
        let tagged = seat.filter(|_| own.is_some()).map(|ix| vec![ix]).or_else(|| case.map(of_case));
        // What is said of a block or a gold can be shown, and confirmed, on any answer to the question.
        let stand_in = case.filter(|_| self.review.scope() > Scope::Answer).and_then(|ix| run[ix].answers.first());
        let seat = seat.or(stand_in.copied().filter(|&ix| !witness.is_unchanged(run, ix)));
        Binding {
            seat,
            changed: seat.map(|ix| witness.changes(run, ix)).unwrap_or_default(),
            is_exact: false,
            block: nearest(Scope::Block, &|ix| witness.has_gold(run, ix) && witness.has_block(run, ix)),
            gold: nearest(Scope::Gold, &|ix| witness.has_stored_gold(run, ix)),
            case: tagged.unwrap_or_default(),
        }
    }

    fn is_in_file(&self, ix: AnswerIx) -> bool {
        self.file.is_none_or(|file| self.run[ix].origins.iter().any(|(source, _)| *source == file))
    }

    fn answers_of(&self, blocks: &[BlockIx]) -> Vec<AnswerIx> {
        let answers = blocks.iter().flat_map(|&ix| &self.run[ix].answers).copied();
        let mut answers: Vec<AnswerIx> = answers.filter(|&ix| self.is_in_file(ix)).collect();
        answers.order();
        answers
    }

    /// Whether it was another answer already when the review was made.
    fn stood_beside(&self, ix: AnswerIx) -> bool {
        self.on.seen.as_ref().is_some_and(|seen| seen.company.equals.contains(&labels::print(self.run, ix)))
    }

    /// Whether the block can be the reviewed one, as far as the scope cares. `own` is the block of the seat.
    fn may_stand_in(&self, ix: BlockIx, own: Option<BlockIx>, scope: Scope) -> bool {
        let block = &self.run[ix];
        let (case, system) =
            own.map_or((self.on.case.as_str(), &self.on.system), |own| (self.run[own].case(), &self.run[own].system));
        let is_in_file = || block.answers.iter().any(|&ix| self.is_in_file(ix));
        if block.case() == case && (scope > Scope::Block || block.system == *system) {
            // A gold belongs to its case in every file.
            return scope == Scope::Gold || block.id == self.on.block || is_in_file();
        }
        own.is_none() && is_in_file() && !block.answers.iter().any(|&ix| self.stood_beside(ix))
    }

    /// The one that the labels point to among answers that all have the reviewed texts. None where two fit equally.
    fn choose(&self, same: &[AnswerIx]) -> Option<AnswerIx> {
        let (run, on, occurrence) = (self.run, self.on, self.on.answer.occurrence());
        let copies = on.seen.as_ref().and_then(|seen| seen.company.copies);
        if copies.is_none() && occurrence == 1 {
            let closeness = |ix: AnswerIx| (Closeness::of(on, run, ix), run[ix].id.occurrence() == 1);
            return only(&best(same.iter().copied(), closeness));
        }
        // Rows that were the same in every way go by their order, even once a new field tells them apart.
        let alike = best(same.iter().copied(), |ix| Closeness::of(on, run, ix).of_shared_labels(on));
        let is_whole = copies.is_none_or(|copies| copies == alike.len());
        let numbered = |ix: &AnswerIx| labels::are_equal(on, run, *ix) && run[*ix].id.occurrence() == occurrence;
        if is_whole { alike.get(occurrence.checked_sub(1)?).copied() } else { alike.into_iter().find(numbered) }
    }

    /// Format 1 does not say which equal answers stood beside the reviewed one, so old labels that are still in use
    /// are taken at their word.
    fn may_be_relabelled(&self, index: &Index, ix: AnswerIx, heir: Option<AnswerIx>) -> bool {
        self.on.seen.is_some()
            || labels::are_equal(self.on, self.run, ix)
            || !(heir.is_some() || index.keeps_names(self.on, self.run, ix))
    }

    /// The answer that stands where the reviewed one stood, with other texts.
    fn successor(&self, answers: &[AnswerIx], same: &[AnswerIx], namesakes: &[AnswerIx]) -> Option<AnswerIx> {
        let (run, witness) = (self.run, &self.witness);
        let was_alone = self.on.seen.as_ref().is_some_and(|seen| !seen.company.among_others) && answers.len() == 1;
        let is_heir = |&ix: &AnswerIx| {
            let is_renamed =
                || witness.has_reply(run, ix) && (self.on.seen.is_some() || witness.has_block(run, run[ix].block));
            let is_unopposed = || labels::are_compatible(self.on, run, ix) || was_alone || is_renamed();
            namesakes.contains(&ix) || (same.is_empty() && !self.stood_beside(ix) && is_unopposed())
        };
        // Unrelated data sets number their cases alike, so a reworded question needs more than its case's name.
        let is_reworded = |&ix: &AnswerIx| {
            answers.is_empty()
                && self.file.is_some()
                && (witness.has_gold(run, run[ix].block) || witness.has_reply(run, ix))
        };
        let heirs = answers.iter().copied().filter(is_heir).chain(namesakes.iter().copied().filter(is_reworded));
        let likeness = |ix: AnswerIx| {
            let is_numbered_so = run[ix].id.occurrence() == self.on.answer.occurrence();
            (Closeness::of(self.on, run, ix), witness.has_reply(run, ix), is_numbered_so)
        };
        let heirs = best(heirs.filter(|&ix| !witness.is_unchanged(run, ix)), likeness);
        only(&heirs).or_else(|| heirs.into_iter().find(|ix| namesakes.contains(ix)))
    }
}

/// All that have the highest rank, in their order.
fn best<T, R: Ord>(items: impl Iterator<Item = T>, rank: impl Fn(T) -> R) -> Vec<T>
where
    T: Copy,
{
    let ranked: Vec<(R, T)> = items.map(|item| (rank(item), item)).collect();
    let top = ranked.iter().map(|(rank, _)| rank).max();
    ranked.iter().filter(|(rank, _)| Some(rank) == top).map(|&(_, item)| item).collect()
}

fn only<T: Copy>(items: &[T]) -> Option<T> {
    if let [one] = items { Some(*one) } else { None }
}
