//! Menus, and the keys of whatever lies over the screen.

use crate::analysis::Diagnosis;
use crate::run::Cause;
use crate::tui::action::{Action, Verb};
use crate::tui::canvas::Pane;
use crate::tui::state::{App, Choice, Menu, Mode, QueueKind};
use crate::tui::text::Styled;
use crate::tui::theme::Ink;
use crate::words::t;

impl App {
    pub(super) fn act_in_window(&mut self, action: Action) {
        match (std::mem::take(&mut self.mode), action) {
            (Mode::Typing(prompt), Action::Confirm) => self.submit(*prompt),
            (Mode::Typing(prompt), Action::Back) => self.cancel(*prompt),
            (_, Action::Back) => {}
            (Mode::Reading(..), Action::Review(verb)) => self.review(verb),
            (Mode::Choosing(menu), Action::Confirm) => self.choose(&menu, menu.at),
            (Mode::Choosing(menu), Action::Pick(item)) => self.choose(&menu, item),
            (Mode::Choosing(menu), Action::Move(way)) => {
                let at = way.around(Some(menu.at), menu.items.len()).unwrap_or(0);
                self.mode = Mode::Choosing(Menu { at, ..menu });
            }
            (Mode::Choosing(menu), Action::End(way)) => {
                self.mode = Mode::Choosing(Menu { at: way.step(0, usize::MAX, menu.items.len()), ..menu });
            }
            (mode, action) => {
                self.mode = mode;
                if let Action::End(way) = action {
                    self.scroll(Pane::Window, way, |_| usize::MAX);
                }
            }
        }
    }

    fn choose(&mut self, menu: &Menu, item: usize) {
        match menu.items.get(item).map(|(_, choice)| choice.clone()) {
            Some(Choice::Queue(kind)) => self.enter_queue(kind),
            Some(Choice::Cause(cause)) => self.review(Verb::Cause(cause)),
            Some(Choice::Field(map)) => self.map_field(map),
            Some(Choice::Judge(judge)) => self.edit_fields(|options| options.judge = Some(judge)),
            None => {}
        }
    }

    pub(super) fn choose_queue(&mut self) {
        let answers = self.selection.answers();
        let item = |kind: QueueKind| {
            let count = answers.iter().filter(|&&ix| kind.holds(&self.study, ix)).count();
            let (indent, meaning) = match kind {
                QueueKind::Diagnosis(_) if count == 0 => return None,
                QueueKind::Diagnosis(diagnosis) => ("  ", diagnosis.meaning()),
                QueueKind::Disagreements => ("", t!("where the verdicts are most in doubt")),
                QueueKind::Audit => ("", t!("a random draw, with the verdict hidden")),
                _ => ("", ""),
            };
            let mut line = Styled::of(format!("{:<24}{count:>7}  ", format!("{indent}{}", kind.label())), Ink::Plain);
            line.push(meaning, Ink::Muted);
            Some((line, Choice::Queue(kind)))
        };
        let items: Vec<_> = QueueKind::named().filter_map(item).collect();
        let current = self.here.queue.kind.to_string();
        let at =
            items.iter().position(|(_, choice)| matches!(choice, Choice::Queue(kind) if kind.to_string() == current));
        self.mode = Mode::Choosing(Menu { title: t!("Queues, with their answers").into(), items, at: at.unwrap_or(0) });
    }

    pub(super) fn choose_cause(&mut self) {
        let item = |&cause: &Cause| {
            let mut line = Styled::of(format!("{:<14}", Diagnosis::from(cause).label()), Ink::Plain);
            line.push(Diagnosis::from(cause).advice().unwrap_or_default(), Ink::Muted);
            (line, Choice::Cause(cause))
        };
        let items = Cause::ALL.iter().map(item).collect();
        self.mode = Mode::Choosing(Menu { title: t!("The cause of this failure").into(), items, at: 0 });
    }
}
