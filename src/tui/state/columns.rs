//! How the answers of a block stand on screen: a column for each model, and a card for each distinct answer.

use foldhash::HashMap;

use crate::analysis::Study;
use crate::order::Order;
use crate::run::{AnswerIx, Name};

/// With more models than this, those that answered alike share a column.
const FEW_MODELS: usize = 4;

/// Answers with one text and one verdict. They are read once and reviewed together.
pub type Card = Vec<AnswerIx>;

pub struct Column {
    pub models: Vec<Option<Name>>,
    pub cards: Vec<Card>,
}

impl Column {
    pub fn answers(&self) -> impl Iterator<Item = AnswerIx> + Clone {
        self.cards.iter().flatten().copied()
    }

    /// The answer that names the column.
    pub fn first(&self) -> AnswerIx {
        self.cards[0][0]
    }

    /// These answers as one card, whatever their models and verdicts.
    pub fn single(study: &Study, card: Card) -> Self {
        let models = gather(card.iter().copied(), |&ix| &study.run()[ix].model);
        Self { models: models.iter().map(|same| study.run()[same[0]].model.clone()).collect(), cards: vec![card] }
    }

    pub fn by_model(study: &Study, answers: &[AnswerIx]) -> Vec<Self> {
        let run = study.run();
        let look = |&ix: &AnswerIx| (&run[ix].reply, study.finding(ix).judged, study.finding(ix).reviewed);
        let column = |mut own: Vec<AnswerIx>| {
            own.order_by_key(|&ix| run[ix].repetition);
            Self { models: vec![run[own[0]].model.clone()], cards: gather(own, look) }
        };
        let columns: Vec<Self> =
            gather(answers.iter().copied(), |&ix| &run[ix].model).into_iter().map(column).collect();
        if columns.len() <= FEW_MODELS {
            return columns;
        }
        let looks = |column: &Self| column.cards.iter().map(|card| (look(&card[0]), card.len())).collect::<Vec<_>>();
        gather(columns, looks).into_iter().filter_map(|alike| alike.into_iter().reduce(Self::join)).collect()
    }

    fn join(mut self, other: Self) -> Self {
        self.models.extend(other.models);
        self.cards.iter_mut().zip(other.cards).for_each(|(card, more)| card.extend(more));
        self
    }
}

/// Groups items by a key, in the order in which each key first comes.
pub fn gather<T, K: Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut groups, mut positions) = (Vec::<Vec<T>>::new(), HashMap::default());
    for item in items {
        let position = *positions.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(item);
    }
    groups
}
