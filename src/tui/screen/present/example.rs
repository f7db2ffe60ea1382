//! One case on a slide: the question, the few lines that matter, the gold and the answer.

use ratatui::layout::Rect;

use crate::analysis::evidence;
use crate::report::sheet::verdict_sign;
use crate::report::story::Example;
use crate::report::story::labels::{self, AnswerLabel, GoldLabel};
use crate::run::{AnswerIx, Block};
use crate::text::line_start;
use crate::tui::canvas::{Canvas, Framed, Pane, side_by_side, take_foot, take_top};
use crate::tui::screen::answers::card;
use crate::tui::state::App;
use crate::tui::text::{self, Paint, Scroll, Styled, noise};
use crate::tui::theme::Ink;
use crate::words::t;

/// Of a longer line, only the part that matters is shown.
const LONGEST_LINE: usize = 320;

pub fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, example: &Example, notes: &[String], scroll: Scroll) {
    let study = &app.study;
    let (run, block) = (study.run(), study.run().block_of(example.answer));
    let evidence = evidence::explain(run, block);
    let of = |ix: AnswerIx| evidence.of(block, ix);
    let width = usize::from(area.width);
    let rows = |text: &Styled, most: usize| text::wrap(&text.text, width).len().min(most);

    let mut question = Styled::of(format!("{}: ", t!("The question")), Ink::Muted);
    question.push(&block.question, Ink::Strong);
    canvas.paragraph(take_top(&mut area, rows(&question, 3)), &question);
    let mut caption = Styled::of(&example.caption, Ink::Strong);
    for note in notes {
        caption.then(" ").push(note, Ink::Muted);
    }
    let caption_rows = rows(&caption, 5);

    let gold = GoldLabel::of(study, block);
    let shows_gold = labels::may_mark_gold(study, run[example.answer].block);
    let mut paints = Vec::from_iter(Paint::all(&evidence.gold_marks, Ink::Gold).filter(|_| shows_gold));
    let traced = of(example.answer).traced();
    traced.iter().for_each(|value| paints.extend(Paint::all(value.evidence, Ink::of_value(value))));
    let lines = match labels::absent_block(block) {
        Some(absent) => Styled::of(absent, Ink::Muted),
        None => excerpt(block.text().unwrap_or_default(), example, &paints),
    };
    let mut title = Styled::of(t!("What the memory delivered"), Ink::Strong);
    let all = block.text().map_or(0, |text| text.trim_end().lines().count());
    if example.lines.len() < all {
        title.push(format!(" · {}", t!("excerpt: {k,} of {n,} lines", k = example.lines.len(), n = all)), Ink::Muted);
    }
    let lines = Framed::new(title, lines, "");

    let gold = gold_pane(block, &gold);
    let other = example.contrast.or(example.also_failed);
    let answer = |ix: AnswerIx| {
        let AnswerLabel { text: said, verdict } = AnswerLabel::of(study, ix);
        let mut title = Styled::of(format!("{} ", verdict_sign(verdict)), Ink::of_verdict(verdict));
        let name = run[ix].model.as_deref().filter(|_| other.is_some());
        title.push(name.unwrap_or(t!("Answer given")), Ink::Strong);
        title.push(format!(" · {said}"), Ink::of_verdict(verdict));
        Framed::new(title, card::unclickable(study, ix, of(ix)), "")
    };
    let panes: Vec<Framed> = [gold].into_iter().chain([example.answer].into_iter().chain(other).map(answer)).collect();

    let room = usize::from(area.height).saturating_sub(caption_rows + 1);
    let tallest = panes.iter().map(|pane| pane.height(area.width / panes.len() as u16)).max().unwrap_or(0);
    let lower = tallest.min(room.saturating_sub(lines.height(area.width)).max(room / 2));
    let upper = lines.height(area.width).min(room - lower);
    let gap = usize::from(room >= upper + lower + 2);
    take_top(&mut area, gap);
    canvas.pane(take_top(&mut area, upper), Pane::Page, &lines, scroll);
    for (n, (pane, area)) in panes.iter().zip(side_by_side(take_top(&mut area, lower), panes.len())).enumerate() {
        canvas.pane(area, Pane::Grader(n), pane, Scroll::default());
    }
    take_top(&mut area, gap);
    let mut legend = Styled::default();
    let meanings = [
        (Ink::Backed, t!("in what the model read")),
        (Ink::Misplaced, t!("there, but about something else")),
        (Ink::GoldOnly, t!("found only in the answer key")),
        (Ink::Unbacked, t!("not supported by what the model read")),
    ];
    let marked = Vec::from_iter(
        [example.answer].into_iter().chain(other).flat_map(|ix| of(ix).traced()).map(|value| Ink::of_value(&value)),
    );
    for (ink, meaning) in meanings.into_iter().filter(|(ink, _)| marked.contains(ink)) {
        legend.then("   ").push(meaning, ink);
    }
    if !legend.is_empty() {
        canvas.line(take_foot(&mut area, 1), &legend);
    }
    canvas.paragraph(area, &caption);
}

fn gold_pane(block: &Block, label: &GoldLabel) -> Framed {
    let mut body = match label.gold.as_str() {
        text if !text.is_empty() => Styled::of(text, if label.is_faulty { Ink::Muted } else { Ink::Gold }),
        _ => Styled::of(labels::absent_gold(block), Ink::Muted),
    };
    if let Some(correction) = &label.correction {
        body.line().push(correction, Ink::Gold);
    }
    Framed::new(Styled::of(label.text, if label.is_faulty { Ink::Bad } else { Ink::Strong }), body, "")
}

/// The chosen lines with their marks, and a sign where others are left out.
fn excerpt(text: &str, Example { lines, offsets, .. }: &Example, paints: &[Paint]) -> Styled {
    let mut excerpt = Styled::default();
    for (n, &line) in lines.iter().enumerate() {
        if n > 0 && lines[n - 1] + 1 < line {
            excerpt.line().push("⋯", Ink::Muted);
        }
        let start = line_start(text, line);
        let whole = start..start + text[start..].find('\n').unwrap_or(text.len() - start);
        let first_mark = offsets.iter().find(|at| whole.contains(at));
        let latest = whole.end.saturating_sub(LONGEST_LINE);
        let from = first_mark.map_or(start, |at| at.saturating_sub(LONGEST_LINE / 3).min(latest).max(start));
        let span = text.floor_char_boundary(from)..text.floor_char_boundary(whole.end.min(from + LONGEST_LINE));
        let noise = Vec::from_iter(Paint::all(&noise::near(text, &span), Ink::Muted));
        let part = Styled::part(text, span.clone(), &[&noise, paints].concat());
        excerpt.line().plain(if span.start > whole.start { "…" } else { "" }).append(part);
        excerpt.plain(if span.end < whole.end { "…" } else { "" });
    }
    excerpt
}
