//! `tune`: the prompt with which a judge agrees best with the reviewers.
//!
//! Half of the questions supply the examples and choose the winner. The other half only measure it.

mod findings;
mod labels;
mod lessons;
mod notebook;
mod score;

use anyhow::{Result, bail};
use foldhash::{HashMap, HashSet};

use self::findings::Fate;
pub use self::findings::Findings;
use self::labels::Labelled;
pub use self::notebook::{Interrupted, Notebook};
use self::score::Said;
use super::client::Request;
use super::provenance::Digest;
use super::response::Completion;
use super::{Driver, Prompt, Sampling, ruling};
use crate::analysis::{Study, counted};
use crate::order::Order;
use crate::run::{AnswerIx, Verdict};

#[derive(Clone)]
pub struct Candidate {
    pub name: String,
    pub prompt: Prompt,
}

pub struct Tuning<'a> {
    model: &'a str,
    sampling: &'a Sampling,
    /// The prompts as they were given. The first is the one to beat.
    given: Vec<Candidate>,
    labels: Vec<Labelled<'a>>,
    /// What was left out, and what the labels cannot show.
    pub cautions: Vec<String>,
}

impl<'a> Tuning<'a> {
    pub fn new(
        study: &'a Study,
        answers: &[AnswerIx],
        mut given: Vec<Candidate>,
        model: &'a str,
        sampling: &'a Sampling,
    ) -> Result<Self> {
        let mut sources = HashSet::default();
        given.retain(|candidate| sources.insert(candidate.prompt.source().trim_end().to_owned()));
        let mut labels = Vec::from_iter(answers.iter().filter_map(|&ix| Labelled::of(study, ix)));
        let (reviewed, usable) =
            (answers.iter().filter(|&&ix| study.finding(ix).reviewed.is_some()).count(), labels.len());
        if reviewed == 0 {
            bail!(
                "no answer has a reviewer's verdict, so there is nothing to tune on. Review some in the inspector, or \
                 with `lastro review --verdict`"
            );
        }
        let quoted = labels.iter().filter(|label| given.iter().any(|one| lessons::is_quoted(label, &one.prompt)));
        let quoted = HashSet::from_iter(quoted.map(|label| label.topic));
        labels.retain(|label| !quoted.contains(&label.topic));
        labels.order_by_key(|label| (label.topic, label.id));
        let left_out = [
            (reviewed - usable, "a failed call, a bad gold, or neither gold nor block"),
            (usable - labels.len(), "a question that a given prompt quotes with an answer"),
        ];
        let left_out = left_out.into_iter().filter(|&(count, _)| count > 0);
        let cautions =
            left_out.map(|(n, why)| format!("Left out {}, with {why}.", counted(n, "reviewed answer"))).collect();
        let mut tuning = Self { model, sampling, given, labels, cautions };
        let parts = tuning.parts();
        if parts.iter().any(Vec::is_empty) {
            bail!(
                "too few labels: {} cannot be split into a part to tune on and a part to measure on. Review answers \
                 to more questions. {}",
                findings::size(&parts.concat()),
                tuning.cautions.join(" ")
            );
        }
        let cautions = findings::cautions(&parts);
        tuning.cautions.extend(cautions);
        Ok(tuning)
    }

    /// The labels to tune on, and those that are held out.
    fn parts(&self) -> [Vec<&Labelled<'a>>; 2] {
        [false, true].map(|held| self.labels.iter().filter(|label| label.topic.is_held_out() == held).collect())
    }

    /// How many calls it can take at most, and for what. The exact number depends on the first replies.
    pub fn forecast(&self, replies: &HashMap<Digest, Completion>) -> String {
        let [tuned, held] = self.parts();
        let (candidates, answered) =
            (self.given.len() * 3, replies.values().filter(|reply| !reply.text.is_empty()).count());
        let both = Vec::from_iter(self.labels.iter());
        let is_made = |request: &Request| replies.contains_key(&Digest::of(request));
        let made = self.requests(&self.given[0].prompt, &both).iter().filter(|request| is_made(request)).count();
        let most = candidates * tuned.len() + 1 + 2 * held.len() - made;
        let resumed = if answered > 0 {
            format!("; {answered} earlier replies are kept and not asked for again")
        } else {
            String::new()
        };
        format!(
            "at most {} ({candidates} candidates on {}, 1 to draft rules, 2 prompts on {} held out{resumed})",
            counted(most, "call"),
            counted(tuned.len(), "answer"),
            held.len()
        )
    }

    /// The first call's messages, for a person to read.
    pub fn preview(&self) -> String {
        self.requests(&self.given[0].prompt, &self.parts()[0][..1]).iter().map(Request::preview).collect()
    }

    pub fn run(&self, notebook: &mut Notebook, driver: &Driver) -> Result<Findings<'_>> {
        let ([tuned, held], start) = (self.parts(), &self.given[0]);
        let at_first = self.judge(notebook, driver, start, &tuned, "tuning")?;
        let lessons = lessons::choose(&tuned, &at_first);
        let (candidates, untried) = self.candidates(notebook, driver, &lessons)?;

        // A prompt that holds a label judges neither that answer nor any other to its question.
        let is_fresh = |label: &&Labelled| {
            let is_taught = |lesson: &&Labelled| {
                lesson.topic == label.topic
                    || (&lesson.block.question, lesson.answer) == (&label.block.question, label.answer)
            };
            !lessons.iter().any(is_taught)
        };
        let [choosing, held] = [&tuned, &held].map(|part| Vec::from_iter(part.iter().copied().filter(is_fresh)));
        let to_beat = self.judge(notebook, driver, start, &choosing, "tuning")?;
        let mut gains = vec![0];
        for candidate in &candidates[1..] {
            gains.push(score::gain(
                &choosing,
                &to_beat,
                &self.judge(notebook, driver, candidate, &choosing, "tuning")?,
            ));
        }
        // Of equals the first wins, which is the starting prompt or the plainer one.
        let best = (0..gains.len()).rev().max_by_key(|&n| gains[n]).unwrap_or(0);

        let before = self.judge(notebook, driver, start, &held, "held-out")?;
        let after =
            (best > 0).then(|| self.judge(notebook, driver, &candidates[best], &held, "held-out")).transpose()?;
        let fate = |(n, candidate): (usize, &Candidate)| {
            let fate = match gains[n] {
                _ if n == 0 => Fate::Start,
                _ if n == best => Fate::Best,
                1.. => Fate::Better,
                _ => Fate::NoBetter,
            };
            (candidate.name.clone(), fate)
        };
        Ok(Findings {
            fates: candidates.iter().enumerate().map(fate).collect(),
            winner: candidates[best].clone(),
            cautions: self.cautions.iter().cloned().chain(untried).collect(),
            lessons: lessons.len(),
            tuned,
            held,
            before,
            after,
        })
    }

    /// The given prompts, then each with rules and with examples; and why any of those could not be made.
    fn candidates(
        &self,
        notebook: &mut Notebook,
        driver: &Driver,
        lessons: &[&Labelled],
    ) -> Result<(Vec<Candidate>, Option<String>)> {
        let mut candidates = self.given.clone();
        if lessons.is_empty() {
            let why = "No examples or rules were tried: they need two questions that the starting prompt misjudged in \
                       the tuning part, one to learn from and one to check on.";
            return Ok((candidates, Some(why.to_owned())));
        }
        let request =
            Request { model: self.model, messages: lessons::drafting(lessons), sampling: &self.sampling.for_prose() };
        let reply = notebook.ask(driver, "drafting rules", &[request], |reply| lessons::rules(reply).is_some())?;
        let rules = reply.into_iter().flatten().find_map(|reply| lessons::rules(&reply));
        let untried = rules.is_none().then(|| "No rules were tried: the model did not draft any.".to_owned());
        for (what, text) in
            rules.map(|rules| ("rules", rules)).into_iter().chain([("examples", lessons::examples(lessons))])
        {
            for Candidate { name, prompt } in &self.given {
                candidates.push(Candidate { name: format!("{name} with {what}"), prompt: prompt.with(&text)? });
            }
        }
        Ok((candidates, untried))
    }

    fn requests(&self, prompt: &Prompt, labels: &[&Labelled]) -> Vec<Request<'a>> {
        let request = |label: &&Labelled| Request {
            model: self.model,
            messages: prompt.messages(label.subject()),
            sampling: self.sampling,
        };
        labels.iter().map(request).collect()
    }

    fn judge(
        &self,
        notebook: &mut Notebook,
        driver: &Driver,
        candidate: &Candidate,
        labels: &[&Labelled],
        part: &str,
    ) -> Result<Vec<Said>> {
        let (purpose, requests) =
            (format!("{}, on the {part} part", candidate.name), self.requests(&candidate.prompt, labels));
        let replies = notebook.ask(driver, &purpose, &requests, |reply| ruling::read::<Verdict>(reply).is_some())?;
        let said =
            |reply: String| ruling::read(&reply).map_or(Said::Unreadable, |(verdict, why)| Said::Verdict(verdict, why));
        Ok(replies.into_iter().map(|reply| reply.map_or(Said::Nothing, said)).collect())
    }
}
