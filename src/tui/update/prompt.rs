//! The line at the foot of the screen where the reviewer types.

use crossterm::event::Event;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use crate::analysis::{Filter, Needle};
use crate::run::{AnswerIx, Change, Name};
use crate::tui::action::{Question, Way};
use crate::tui::state::{App, Mode, Prompt, QueueKind};
use crate::words::t;

impl App {
    pub(super) fn ask(&mut self, question: Question) {
        let filter_before = self.selection.filter().clone();
        let text = match (question, filter_before.text()) {
            (Question::Filter, terms) if !terms.is_empty() => format!("{terms} "),
            _ => String::new(),
        };
        self.mode = Mode::Typing(Box::new(Prompt {
            question,
            input: Input::new(text),
            fault: None,
            origin: self.place(),
            filter_before,
        }));
    }

    /// Hands a key or a paste to the prompt. With no prompt open a paste is dropped, or its letters would be verdicts.
    pub(super) fn type_in(&mut self, event: &Event) {
        let prompt = match &mut self.mode {
            Mode::Typing(prompt) => prompt,
            Mode::Finding(palette) => {
                palette.at = if edit(&mut palette.input, event) { 0 } else { palette.at };
                return;
            }
            _ => return,
        };
        if !edit(&mut prompt.input, event) {
            return;
        }
        let text = prompt.input.value();
        prompt.fault = None;
        match prompt.question {
            Question::Filter => match text.parse() {
                Ok(filter) => self.set_filter(filter),
                Err(fault) => prompt.fault = Some(fault),
            },
            Question::Search => {
                self.panes.search = Needle::within(text).ok().filter(|_| !text.is_empty());
                self.here.shown.iter_mut().for_each(|shown| shown.mark = None);
                if self.panes.search.is_some() {
                    self.next_mark(Way::Next);
                }
            }
            _ => {}
        }
    }

    pub(super) fn set_filter(&mut self, filter: Filter) {
        self.selection.start(filter);
        self.search();
    }

    /// Runs the filter a little further, and says whether the screen has changed.
    pub fn search(&mut self) -> bool {
        if !self.selection.search(&self.study) {
            return false;
        }
        // While typing, a filter that finds nothing in the reviewer's queue looks among all the answers.
        let kind = match &self.mode {
            Mode::Typing(prompt) if prompt.question == Question::Filter => prompt.origin.queue.clone(),
            _ => self.here.queue.kind.clone(),
        };
        let stays = self.focus().filter(|&ix| self.selection.has(ix) && kind.holds(&self.study, ix));
        if matches!(kind, QueueKind::Audit) {
            self.open_queue(kind, stays)
        } else {
            self.open_queue_or_all(kind, stays)
        }
        self.count();
        self.refresh_screen();
        true
    }

    pub(super) fn cancel(&mut self, prompt: Prompt) {
        match prompt.question {
            Question::Filter if prompt.filter_before.text() != self.selection.filter().text() => {
                self.set_filter(prompt.filter_before);
                self.return_to(&prompt.origin);
            }
            Question::Search => self.panes.search = None,
            _ => {}
        }
    }

    /// Acts on what was typed. A prompt that cannot be acted on stays open, so the text is not lost.
    pub(super) fn submit(&mut self, mut prompt: Prompt) {
        let text = prompt.input.value().trim().to_owned();
        let subject = prompt.origin.answer.as_ref().and_then(|target| self.study.successor(target));
        let card = self.here.shown.as_ref().map(|shown| shown.card().to_vec()).unwrap_or_default();
        let done = match (prompt.question, subject.filter(|ix| card.contains(ix))) {
            (Question::Filter, _) => prompt.fault.is_none(),
            (Question::Search, _) => true,
            (Question::Jump | Question::Note | Question::Tag | Question::TagAll, _) if text.is_empty() => true,
            (Question::Jump, _) => {
                prompt.fault = Some(t!("no case or answer has the id \"{text}\"", text));
                self.find(&text).inspect(|&answer| self.jump_to(answer)).is_some()
            }
            (Question::Threshold, _) => {
                let threshold = text.replace(',', ".").parse::<f64>().ok().filter(|score| score.is_finite());
                prompt.fault = Some(t!("give a number, such as 0.7").into());
                threshold.inspect(|_| self.edit_fields(|options| options.threshold = threshold)).is_some()
            }
            (Question::TagAll, _) => {
                let (tag, all) = (Name::from(text), self.behind_figure());
                let has_it = !all.is_empty() && all.iter().all(|&ix| self.study.marks(ix).tags.contains(&&tag));
                self.record_on_all(&all, if has_it { Change::Untag(tag) } else { Change::Tag(tag) })
            }
            (_, None) => {
                prompt.fault =
                    Some(t!("the answer that this is about has left the files; it can be saved if it returns").into());
                false
            }
            (Question::Note, Some(answer)) => self.record_with(&[answer], &[], Some(text)),
            (Question::Tag, Some(_)) => {
                let tag = Name::from(text);
                let has_it = card.iter().any(|&ix| self.study.marks(ix).tags.contains(&&tag));
                self.record(&card, if has_it { Change::Untag(tag) } else { Change::Tag(tag) })
            }
            (Question::Gold(fault), Some(answer)) => {
                let correct = Some(text).filter(|text| !text.is_empty());
                self.record(&[answer], Change::BadGold { fault, correct })
            }
        };
        if !done {
            self.mode = Mode::Typing(Box::new(prompt));
        }
    }

    /// The answer with this id, or one from the case with this name, or from the first whose name holds the text.
    fn find(&self, text: &str) -> Option<AnswerIx> {
        let run = self.study.run();
        let by_case = |needle: Result<Needle, String>| {
            let needle = needle.ok()?;
            let blocks = run.blocks().iter().filter(|block| needle.is_in(block.case()));
            let mut answers = blocks.flat_map(|block| &block.answers).copied();
            answers.clone().find(|&ix| self.here.queue.kind.holds(&self.study, ix)).or_else(|| answers.next())
        };
        let by_id = text.parse().ok().and_then(|id| self.study.find_answer(id));
        by_id.or_else(|| by_case(Needle::whole(text))).or_else(|| by_case(Needle::within(text)))
    }
}

/// Says whether the text changed.
fn edit(input: &mut Input, event: &Event) -> bool {
    let Event::Paste(pasted) = event else { return input.handle_event(event).is_some_and(|change| change.value) };
    for c in pasted.trim_end_matches(['\r', '\n']).chars() {
        input.handle(InputRequest::InsertChar(if c.is_control() { ' ' } else { c }));
    }
    true
}
