//! What a doubt is drawn from: how a source was read, and some of its answers.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::read::apply::Layout;
use crate::read::infer::Profile;
use crate::read::options::Choices;
use crate::read::recipe::{Recipe, Role};
use crate::read::spell::words::{Echo, echo};
use crate::read::spell::{scalar, verdict};
use crate::run::{Answer, AnswerIx, Block, Doubt, Doubted, Run, Source, SourceIx};

/// How many answers of a source are looked at, spread evenly over it.
const LOOKED_AT: usize = 200;
/// And how many of the answers that a gold accepts.
const GOLDS_SOUGHT: usize = 32;

/// How one source was read.
pub struct Facts {
    pub recipe: Recipe,
    /// The doubts that came up before any row was read.
    pub notes: Vec<Doubt>,
    /// Whether a preset or lastro itself put the fields where they are, so that none was guessed among the rest.
    pub is_known: bool,
    /// The roles that the user chose and saved, having seen the doubts.
    settled: Vec<Role>,
    /// For each join, the rows that found no partner.
    unpartnered: Vec<AtomicUsize>,
}

impl Facts {
    pub fn new(recipe: Recipe, choices: &Choices, layout: &dyn Layout, is_lastros: bool, notes: Vec<Doubt>) -> Self {
        let saved = choices
            .saved
            .iter()
            .flat_map(|saved| saved.chosen.iter().copied().chain(saved.judge.as_ref().map(|_| Role::Verdict)));
        Self {
            is_known: is_lastros || layout.is_a_preset(),
            settled: saved.filter(|&role| choices.mapped(role).is_none()).collect(),
            unpartnered: recipe.joins.iter().map(|_| AtomicUsize::new(0)).collect(),
            recipe,
            notes,
        }
    }

    pub fn count_unpartnered(&self, join: usize, rows: usize) {
        self.unpartnered[join].fetch_add(rows, Ordering::Relaxed);
    }

    pub fn unpartnered(&self, join: usize) -> usize {
        self.unpartnered[join].load(Ordering::Relaxed)
    }

    pub fn has_settled(&self, about: Doubted) -> bool {
        self.settled.iter().any(|role| role.name() == about.name())
    }
}

pub struct Sample<'a> {
    pub facts: &'a Facts,
    pub source: &'a Source,
    /// Those whose call went through.
    pub rows: Vec<(&'a Block, &'a Answer)>,
    /// The fields of the same rows that no role claimed.
    pub unread: Profile,
    /// How many answers of the whole source were failed, and how many passed.
    pub verdicts: [usize; 2],
}

impl<'a> Sample<'a> {
    pub fn new(run: &'a Run, source: SourceIx, answers: &[AnswerIx], facts: &'a Facts) -> Self {
        let answered = || {
            answers.iter().map(|&ix| (run.block_of(ix), &run[ix])).filter(|(_, answer)| answer.reply.text().is_some())
        };
        // An odd step meets each of a few models or repetitions that take turns.
        let rows: Vec<_> = answered().step_by((answers.len() / LOOKED_AT) | 1).take(2 * LOOKED_AT).collect();
        let unread = Profile::of(
            rows.iter()
                .map(|(_, answer)| answer.extra.as_deref().filter(|extra| extra.len() < 64 << 10).unwrap_or("{}")),
        );
        let verdicts = [false, true].map(|way| answered().filter(|(_, answer)| passed(answer) == Some(way)).count());
        Self { facts, source: &run[source], rows, unread, verdicts }
    }

    /// The field that is read as the role.
    pub fn field(&self, role: Role) -> Option<&str> {
        self.source.fields.iter().find(|read| read.read_as == role.name()).map(|read| read.field.as_str())
    }

    pub fn is_chosen(&self, role: Role) -> bool {
        self.facts.recipe.chosen.contains(&role)
    }
}

pub fn passed(answer: &Answer) -> Option<bool> {
    answer.verdicts.first()?.verdict.map(|verdict| verdict.is_right())
}

/// How much of its gold the text has; `None` without a gold.
pub fn echo_of_gold(block: &Block, text: &str) -> Option<Echo> {
    // "Four" and "It is in stock" have no word of the golds 4 and yes.
    let has_other_words =
        |gold: &str| (gold.len() <= 2 && scalar::number(&gold.into()).is_some()) || verdict::flag(&gold.into()).is_ok();
    let found = block.gold.alternatives().take(GOLDS_SOUGHT).map(|gold| echo(gold, text)).max();
    found.filter(|&echo| {
        echo != Echo::Nothing || !block.gold.alternatives().any(has_other_words) || text.contains(char::is_numeric)
    })
}
