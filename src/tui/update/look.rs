//! Looking closer at the question on screen.

use std::ops::Range;

use crate::text::line_of;
use crate::tui::action::{Look, Way};
use crate::tui::canvas::Pane;
use crate::tui::screen::shows_list;
use crate::tui::state::{Against, App, ValueAt, Zoom};
use crate::tui::text::Scroll;
use crate::words::t;

impl App {
    pub(super) fn look(&mut self, look: Look) {
        let Some(shown) = &mut self.here.shown else { return };
        match look {
            Look::Onward => {
                if !self.move_on(|app, ix| app.here.queue.kind.is_ranked() && app.is_done(ix)) {
                    self.say_end(Way::Next);
                }
            }
            Look::Focus(answer) => self.here.focus_on(&self.study, answer),
            Look::Value(way) => {
                let values = shown.values(&self.study);
                if let Some(next) = way.around(values.iter().position(|&at| Some(at) == shown.value), values.len()) {
                    self.spotlight(values[next]);
                }
            }
            Look::ValueOf(None, n) => self.spotlight(ValueAt::Gold(n)),
            Look::ValueOf(Some(answer), n) => {
                self.here.focus_on(&self.study, answer);
                self.spotlight(ValueAt::Answer(n));
            }
            Look::Mark(way) => self.next_mark(way),
            Look::ScrollAnswer(way) => {
                let pane = shown.answer_pane();
                self.scroll(pane, way, |_| 2);
            }
            Look::Fold => {
                self.panes.folded = Some(!self.panes.folded.unwrap_or(self.drawn.is_folded));
                shown.scroll_to_gold(&self.study);
            }
            Look::Zoom => {
                let order = [None, Some(Zoom::Block), Some(Zoom::Answer), Some(Zoom::Gold), Some(Zoom::Question)];
                self.panes.zoom = order.into_iter().skip_while(|&zoom| zoom != self.panes.zoom).nth(1).flatten();
            }
            Look::Diff => self.next_diff(),
            Look::List => self.panes.list = Some(!shows_list(self)),
        }
    }

    fn spotlight(&mut self, at: ValueAt) {
        let Some(shown) = &mut self.here.shown else { return };
        (shown.value, shown.diff, shown.mark) = (Some(at), None, None);
        // The panes that hold the value find it for themselves, unless they were scrolled by hand.
        shown.scrolls.retain(|&pane, _| pane == Pane::Block);
        if let Some(best) = shown.spotlit(&self.study).first() {
            let start = best.start;
            self.reveal(start);
        }
    }

    /// Scrolls the block to an offset, unless that is in view already.
    fn reveal(&mut self, offset: usize) {
        let top = self.drawn.viewport(Pane::Block).map_or(0, |viewport| viewport.top);
        if let Some(shown) = &mut self.here.shown {
            shown.scrolls.insert(Pane::Block, Scroll { top, reveal: Some(offset) });
        }
    }

    /// Steps through the matches of the search, or else the evidence of the value, or else the gold's words.
    pub(super) fn next_mark(&mut self, way: Way) {
        let matches = self.matches();
        let Some(shown) = &mut self.here.shown else { return };
        let spotlit = shown.spotlit(&self.study);
        let (what, marks): (_, &[Range<usize>]) = match (&self.panes.search, spotlit.len()) {
            (Some(_), _) => (t!("Match"), &matches),
            (None, 1..) => (t!("Evidence"), &spotlit),
            (None, 0) => (t!("Gold's words"), &shown.evidence.gold_marks),
        };
        let at = marks.iter().position(|mark| Some(mark) == shown.mark.as_ref());
        let Some(next) = way.around(at, marks.len()) else { return self.warn(t!("{what}: none in this block.", what)) };
        let (mark, count) = (marks[next].clone(), marks.len());
        let line = line_of(self.study.run()[shown.block].text().unwrap_or_default(), mark.start) + 1;
        shown.mark = Some(mark.clone());
        self.reveal(mark.start);
        self.say(t!("{what}: {n} of {count}, on line {line}.", what, n = next + 1, count, line));
    }

    fn next_diff(&mut self) {
        let Some(shown) = &mut self.here.shown else { return };
        let run = self.study.run();
        let gold = (!run[shown.block].gold.is_missing()).then_some(Against::Gold);
        let others = shown.cards().map(|card| card[0]).filter(|ix| !shown.card().contains(ix));
        let others = others.filter(|&ix| run[ix].reply.text().is_some()).map(Against::Answer);
        let order: Vec<_> = [None].into_iter().chain(gold.into_iter().chain(others).map(Some)).collect();
        shown.diff = order.iter().skip_while(|&&against| against != shown.diff).nth(1).copied().flatten();
        shown.value = None;
        if order.len() == 1 {
            self.say(t!("There is no gold and no other answer to set this one against."));
        }
    }
}
