//! What the rows as read say against their recipe. Each doubt names the field, the reason and the remedy.

mod blocks;
mod sample;
mod unread;
mod verdicts;

pub use sample::Facts;
use sample::Sample;

use std::sync::Arc;

use crate::read::recipe::{Key, Role};
use crate::run::{AnswerIx, Doubt, Doubted, Run, SourceIx};
use crate::words::t;

/// Works out the doubts of the sources that `is_due` accepts. `facts` has one for each source.
pub fn raise(run: &mut Run, facts: &[Arc<Facts>], is_due: impl Fn(SourceIx) -> bool) {
    let mut answers: Vec<Vec<AnswerIx>> = vec![Vec::new(); run.sources.len()];
    for ix in run.answer_ixs() {
        run[ix].origins.iter().for_each(|(source, _)| answers[source.get()].push(ix));
    }
    for (at, (facts, answers)) in facts.iter().zip(answers).enumerate().filter(|(at, _)| is_due(SourceIx::new(*at))) {
        let sample = Sample::new(run, SourceIx::new(at), &answers, facts);
        let found = [blocks::check(&sample), verdicts::check(&sample), unread::check(&sample)].concat();
        let open = found.into_iter().filter(|doubt| !facts.has_settled(doubt.about));
        run.sources[at].doubts =
            facts.notes.iter().cloned().chain(of_joins(facts, answers.len())).chain(open).collect();
    }
}

fn of_joins(facts: &Facts, rows: usize) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for (at, join) in facts.recipe.joins.iter().enumerate() {
        let (partner, key, missed) = (&join.partner, &join.key, facts.unpartnered(at));
        if *key == Key::Position {
            let message = t!(
                "its rows are joined to {partner} by position, since no id or question fits and the counts are equal. Read a few to see that they belong together, or give both files an id",
                partner
            );
            doubts.push(Doubt { about: Doubted::Join, message });
        }
        if missed > 0 {
            let message = t!(
                "{missed} of its {rows} rows find no partner in {partner} by {key}, and go without what that supplies. Give the data set of this run with --dataset",
                missed,
                rows,
                partner,
                key
            );
            doubts.push(Doubt { about: Doubted::Join, message });
        }
    }
    let plan = facts.recipe.plans.iter().find(|plan| plan.lacks_questions());
    doubts.extend(plan.and_then(|plan| plan.path(Role::Case)).map(|id| Doubt {
        about: Doubted::Question,
        message: t!("it has no questions, so the ids in \"{id}\" stand in for them. Give the file that has them with --dataset FILE", id),
    }));
    doubts
}
