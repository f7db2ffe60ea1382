//! Two runs: a broken or fixed question, before beside after, over a diff of the two blocks.

use std::rc::Rc;

use ratatui::layout::Rect;

use super::answers::card;
use crate::analysis::compare::Shift;
use crate::analysis::{Moved, Study, evidence};
use crate::run::AnswerIx;
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Framed, Pane, padded, take_left, take_top};
use crate::tui::phrase;
use crate::tui::state::{App, Baseline, Compare, ReadPair};
use crate::tui::text::{self, Scroll, Styled, diff};
use crate::tui::theme::Ink;
use crate::words::{sentence, t};

pub fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, compare: &Compare) {
    let mut tabs = Styled::default();
    for (shift, name) in [(Shift::Broken, t!("broken¦tab")), (Shift::Fixed, t!("fixed¦tab"))] {
        match compare.comparison.count(shift) {
            count if shift != compare.shift => tabs.button(format!(" {name} {count} "), Ink::Plain, Action::Flip),
            count => tabs.push(format!(" {name} {}/{count} ", count.min(compare.at + 1)), Ink::Selected),
        };
    }
    let (sentence, width) = (compare.comparison.sentence(), usize::from(area.width).saturating_sub(2));
    tabs.plain(if tabs.width() + 2 + text::width(&sentence) <= width { "  " } else { "\n" }).push(sentence, Ink::Muted);
    let mut rows = |canvas: &mut Canvas, words: &Styled, most: usize| {
        canvas.paragraph(padded(take_top(&mut area, text::wrap(&words.text, width).len().min(most))), words);
    };
    rows(canvas, &tabs, 3);
    let Some((before, (earlier, later))) = app.baseline().zip(compare.answers()) else {
        return rows(canvas, &Styled::of(format!("\n{}", t!("No question is in this list.")), Ink::Strong), 2);
    };
    rows(canvas, &question(app, later), 3);
    rows(canvas, &moved(compare), 2);

    let read = read(app, before, compare, (earlier, later));
    let sides = sides(app, before, compare, (earlier, later), &read);
    let tallest = sides.iter().map(|side| side.height(area.width / 2)).max().unwrap_or(0);
    let (half, height) = (usize::from(area.width) / 2, usize::from(area.height));
    let mut strip = take_top(&mut area, tallest.min(height * 3 / 5));
    canvas.pane(take_left(&mut strip, half), Pane::Grader(0), &sides[0], Scroll::default());
    canvas.pane(strip, Pane::Grader(1), &sides[1], Scroll::default());

    let mut title = Styled::of(t!("Blocks"), Ink::Strong);
    title.push(" · ", Ink::Muted).push(t!("- only before"), Ink::Bad).plain("  ").push(t!("+ only after"), Ink::Good);
    canvas.pane(area, Pane::Page, &Framed::new(title, read.diff.clone(), "J/K"), compare.scroll);
}

/// All of the pair on screen, for when the panes cut it short.
pub fn uncut(app: &App, compare: &Compare) -> Styled {
    let Some((before, (earlier, later))) = app.baseline().zip(compare.answers()) else { return Styled::default() };
    let mut text = question(app, later);
    text.add_line(moved(compare));
    for side in sides(app, before, compare, (earlier, later), &read(app, before, compare, (earlier, later))) {
        text.plain("\n\n").append(side.whole_title()).line().append(side.body);
    }
    text
}

fn moved(compare: &Compare) -> Styled {
    let moved = compare.pair().and_then(|pair| pair.moved);
    Styled::of(moved.map(|moved| sentence(moved.meaning())).unwrap_or_default(), Ink::Caution)
}

fn question(app: &App, answer: AnswerIx) -> Styled {
    let block = app.study.run().block_of(answer);
    let mut text = Styled::of(&block.question, Ink::Strong);
    text.push(block.named_case().map(|case| format!("  {case}")).unwrap_or_default(), Ink::Muted);
    text.line().push(t!("Gold: "), Ink::Gold).plain(block.gold.text());
    text
}

fn read(app: &App, before: &Baseline, compare: &Compare, (earlier, later): (AnswerIx, AnswerIx)) -> Rc<ReadPair> {
    let pair = [(&before.study, earlier), (&app.study, later)];
    let of = pair.map(|(study, ix)| (study.run()[ix].id, study.run().block_of(ix).gold.clone()));
    let answer = |(study, ix): (&Study, AnswerIx)| {
        let block = study.run().block_of(ix);
        card::unclickable(study, ix, evidence::explain(study.run(), block).of(block, ix))
    };
    let diff = || match pair.map(|(study, ix)| study.run().block_of(ix).text()) {
        [Some(old), Some(new)] if old == new => Styled::of(t!("The two blocks are the same."), Ink::Strong),
        [Some(old), Some(new)] => diff::lines(old, new),
        _ => Styled::of(t!("A block was not stored, so the two cannot be compared."), Ink::Muted),
    };
    let mut kept = compare.read.borrow_mut();
    kept.take_if(|read| read.of != of);
    kept.get_or_insert_with(|| Rc::new(ReadPair { of, answers: pair.map(answer), diff: diff() })).clone()
}

fn sides(
    app: &App,
    before: &Baseline,
    compare: &Compare,
    (earlier, later): (AnswerIx, AnswerIx),
    read: &ReadPair,
) -> [Framed; 2] {
    let moved = compare.pair().and_then(|pair| pair.moved);
    [
        side(t!("Before"), &before.name, &before.study, earlier, &read.answers[0], moved),
        side(t!("After"), &app.settings.title, &app.study, later, &read.answers[1], moved),
    ]
}

fn side(when: &str, name: &str, study: &Study, ix: AnswerIx, answer: &Styled, moved: Option<Moved>) -> Framed {
    let run = study.run();
    let mut title = Styled::of(format!("{when} "), Ink::Strong);
    title.append(card::signs(study.finding(ix)));
    let mut body = Styled::of(name, Ink::Muted);
    if run[ix].model.is_some() {
        body.push(format!(" · {}", phrase::model(run[ix].model.as_ref())), Ink::Muted);
    }
    body.line().append(answer.clone());
    for (review, verdict) in study.marks(ix).verdicts {
        body.line()
            .push(format!("{}: ", review.reviewer), Ink::Strong)
            .push(verdict.label(), Ink::of_verdict(Some(verdict)));
    }
    for vote in card::votes(study, &[ix]) {
        body.line().append(card::vote(vote, Styled::default()));
    }
    let blamed = Some(study.finding(ix)).filter(|finding| !moved.is_some_and(|moved| moved.belies(finding)));
    Framed { detail: blamed.map(card::diagnosis).unwrap_or_default(), ..Framed::new(title, body, "i") }
}
