//! Asking a model about the case on screen: proposing, confirming, and taking in what comes back.

use crate::ask::experiment::{Aim, ExperimentId, Log, Tidings, rewording};
use crate::order::Order;
use crate::run::BlockIx;
use crate::tui::action::{Action, Probe, Topic};
use crate::tui::keys::key_for;
use crate::tui::state::{App, Effect, Mode, Proposal, QueueKind};
use crate::tui::text::Scroll;
use crate::words::t;

impl App {
    pub(super) fn probe(&mut self, probe: Probe) -> Option<Effect> {
        if let Some(why) = self.refusal(Action::Probe(probe)) {
            self.warn(why);
            return None;
        }
        match probe {
            Probe::Propose(_) if self.settings.lab.is_none() => self.warn(t!(
                "No model was named. Open the run with --base-url URL --model NAME, such as --base-url http://localhost:11434/v1 --model qwen3."
            )),
            Probe::Propose(Aim::Reword) => return self.reword(),
            Probe::Propose(aim) => self.propose(self.here.shown.as_ref()?.block, aim, None),
            Probe::Send => return Some(Effect::Send),
            Probe::Cancel => {
                self.asking.running.drain().for_each(|(_, running)| running.cancel());
                self.say(t!("Cancelled. No new call starts; a reply that is on its way is still kept."));
            }
            Probe::CopyWording => {
                let wording = self.experiments().find_map(|experiment| experiment.reworded.clone())?;
                self.say(t!("Copied the new wording, if the terminal allows it (OSC 52)."));
                return Some(Effect::Copy(wording));
            }
        }
        None
    }

    /// Why an action on experiments cannot be done now. Without a server it can, and then says how to name one.
    pub(super) fn asking_refusal(&self, action: Action) -> Option<&'static str> {
        let block = self.here.shown.as_ref().map(|shown| &self.study.run()[shown.block]);
        match (action, block) {
            (Action::Probe(Probe::Cancel), _) => self.asking.running.is_empty().then(|| t!("No call is under way.")),
            (Action::Probe(Probe::Send), _) => None,
            (_, None) => Some(t!("No answer is on screen.")),
            _ if matches!(self.here.queue.kind, QueueKind::Audit) => {
                Some(t!("A model's verdict would sway the audit. Leave the audit first."))
            }
            (Action::Probe(Probe::Propose(Aim::Judge)), _) => None,
            (Action::Probe(Probe::Propose(_)), Some(block)) => {
                block.text().is_none().then(|| t!("The block was not stored, so no model can read it."))
            }
            (Action::Probe(Probe::CopyWording), _) => self
                .experiments()
                .all(|experiment| experiment.reworded.is_none())
                .then(|| t!("No rewording of this block has been tried.")),
            _ => self.experiments().next().is_none().then(|| t!("No model has been asked about this block.")),
        }
    }

    fn log_of(&mut self, block: BlockIx) -> Option<Log> {
        let log = Log::of(self.study.run(), block, self.settings.logs.folder.as_deref());
        if log.is_none() {
            self.warn(t!("This run has no file to keep the results beside. Open it with --reviews DIR."));
        }
        log
    }

    fn propose(&mut self, ix: BlockIx, aim: Aim, reworded: Option<String>) {
        let (Some(log), Some(lab)) = (self.log_of(ix), &self.settings.lab) else { return };
        let experiment = lab.propose(self.study.run(), ix, aim, reworded);
        if experiment.trials.is_empty() {
            return self
                .warn(t!("There is nothing to judge: this case has no stored block, and no answer with a gold."));
        }
        self.asking.proposal = Some(Proposal { experiment, block: self.study.run()[ix].clone(), log });
        self.mode = Mode::Reading(Topic::Proposal, Scroll::default());
    }

    fn reword(&mut self) -> Option<Effect> {
        self.log_of(self.here.shown.as_ref()?.block)?;
        let shown = self.here.shown.as_ref()?;
        let block = &self.study.run()[shown.block];
        let (old, draft) = (block.text()?, self.asking.drafts.get(&block.id));
        let wording = draft.cloned().unwrap_or_else(|| rewording::suggested(old, &shown.evidence.traps));
        let mut notes = vec![t!("Question: {question}", question = block.question)];
        notes.extend((!block.gold.is_missing()).then(|| t!("Gold: {gold}", gold = block.gold.text())));
        notes.extend(shown.evidence.traps.iter().map(|trap| format!("{} {}", trap.problem, trap.rewrite)));
        let origin = match draft {
            Some(_) => t!("Below is your last rewording. Delete all of it to start from the block next time."),
            None if wording != old => {
                t!("Below is the block with lastro's suggested rewrite. Check it, and change what you like.")
            }
            None => t!("Below is the block. Reword it."),
        };
        notes.extend(
            [origin, t!("Save and quit. Only what follows the next line is sent, once you confirm.")].map(String::from),
        );
        let sheet = rewording::sheet(&notes, &wording);
        self.asking.editing = Some((block.id, sheet.clone()));
        Some(Effect::Edit(sheet))
    }

    /// Takes what the editor saved, or why there is nothing.
    pub fn edited(&mut self, saved: Result<String, String>) {
        let Some((id, sheet)) = self.asking.editing.take() else { return };
        let run = self.study.run();
        let (ix, old, saved) = match (run.find_block(id).and_then(|ix| Some((ix, run[ix].text()?))), saved) {
            (_, Err(why)) => return self.warn(why),
            (None, _) => return self.warn(t!("The run no longer has that block, so nothing was sent.")),
            (Some((ix, old)), Ok(saved)) => (ix, old, saved),
        };
        let new = rewording::wording(&saved, &sheet, old);
        if new.trim().is_empty() || !rewording::differs(old, &new) {
            self.asking.drafts.remove(&id);
            return self.say(t!("The wording is empty or the same as the block's, so there is nothing to try."));
        }
        self.asking.drafts.insert(id, new.clone());
        self.propose(ix, Aim::Reword, Some(new));
    }

    /// Starts the calls that the reviewer has confirmed. `tell` brings what they report back to `hear_of`.
    pub fn send(&mut self, tell: impl Fn(ExperimentId, Tidings) + Send + Sync + 'static) {
        let (Some(Proposal { experiment, block, log }), Some(lab)) = (self.asking.proposal.take(), &self.settings.lab)
        else {
            return;
        };
        let (id, path) = (experiment.id, log.path().display().to_string());
        match lab.start(&experiment, &block, log, move |tidings| tell(id, tidings)) {
            Ok(running) => {
                self.asking.running.insert(id, running);
                self.asking.experiments.push(experiment);
                self.mode = Mode::Reading(Topic::Experiments, Scroll::default());
            }
            Err(error) => {
                self.mode = Mode::Browsing;
                self.warn(t!(
                    "Nothing was sent, since {path} cannot be written: {error}. --reviews DIR keeps results elsewhere.",
                    path,
                    error
                ));
            }
        }
    }

    pub(super) fn hear_of(&mut self, id: ExperimentId, tidings: Tidings) {
        let Some(experiment) = self.asking.experiments.iter_mut().rfind(|experiment| experiment.id == id) else {
            return;
        };
        match tidings {
            Tidings::Got(trial, got) => experiment.take(trial, got),
            Tidings::Remark(remark) => self.say(remark),
            Tidings::Stopped(why) => {
                self.asking.running.remove(&id);
                self.warn(t!("The calls stopped: {why}", why));
                self.asking.stopped.insert(id, why);
            }
            Tidings::Ended => {
                let (case, key) = (experiment.case.clone(), key_for(Action::Read(Topic::Experiments)));
                let is_in_view = matches!(self.mode, Mode::Reading(Topic::Experiments, _))
                    && self.experiments().any(|one| one.id == id);
                if self.asking.running.remove(&id).is_some() && !is_in_view {
                    self.say(t!("The calls have ended. On its case, {key} shows the results: {case}", key, case));
                }
            }
        }
    }

    /// Adds those in the run's files that it does not have yet.
    pub(super) fn read_experiments(&mut self) {
        for log in Log::all(self.study.run(), self.settings.logs.folder.as_deref()) {
            let path = log.path().display();
            match log.read() {
                Ok((mut stored, unread)) => {
                    stored.retain(|new| self.asking.experiments.iter().all(|known| known.id != new.id));
                    self.asking.experiments.append(&mut stored);
                    if let Some(line) = unread.first() {
                        self.warn(t!(
                            "Left out what is damaged or from a newer lastro in {path}, from line {line}.",
                            path,
                            line
                        ));
                    }
                }
                Err(error) => self.warn(t!("Cannot read the experiments in {path}: {error}", path, error)),
            }
        }
        self.asking.experiments.order_by_key(|experiment| experiment.at);
    }
}
