//! How steady the verdicts are when one model is asked the same question again.

use super::repetitions;
use super::study::Study;
use crate::run::{AnswerIx, Verdict};

/// The sets of repetitions that have two or more verdicts, by how they came out.
#[derive(Clone, Debug, Default)]
pub struct Stability {
    pub always_right: Vec<Vec<AnswerIx>>,
    pub sometimes_right: Vec<Vec<AnswerIx>>,
    pub never_right: Vec<Vec<AnswerIx>>,
}

impl Stability {
    pub fn of(study: &Study, answers: &[AnswerIx]) -> Self {
        let mut scored = vec![None; study.run().answers().len()];
        let mut asked = vec![0_u32; study.cases().len()];
        for &ix in answers {
            scored[ix.get()] = study.finding(ix).scored();
            asked[study.case_of(study.run()[ix].block).get()] += 1;
        }
        let repeated = study.cases().iter().zip(asked).filter(|&(_, asked)| asked > 1);
        let mut stability = Self::default();
        for mut set in repeated.flat_map(|(blocks, _)| repetitions::groups(study.run(), blocks)) {
            set.retain(|ix| scored[ix.get()].is_some());
            match set.iter().filter(|ix| scored[ix.get()] == Some(Verdict::Right)).count() {
                _ if set.len() < 2 => {}
                0 => stability.never_right.push(set),
                right if right == set.len() => stability.always_right.push(set),
                _ => stability.sometimes_right.push(set),
            }
        }
        stability
    }

    pub fn sets(&self) -> usize {
        self.always_right.len() + self.sometimes_right.len() + self.never_right.len()
    }
}
