//! The block: numbered, wrapped, marked, and folded on request.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::analysis::GradeSource;
use crate::order::Order;
use crate::text::{line_of, place};
use crate::tui::action::{Action, Look};
use crate::tui::canvas::{Canvas, Pane, Viewport, padded, row_of, take_foot, take_left, take_top};
use crate::tui::keys::key_for;
use crate::tui::phrase::ESTIMATED;
use crate::tui::state::{App, Shown};
use crate::tui::text::{self, Paint, Row, Scroll, Styled, noise};
use crate::tui::theme::{Ink, Sign};
use crate::values::Support;
use crate::words::t;

/// A block of more bytes than this opens folded, unless its pane holds it whole.
const LONG_BYTES: usize = 1500;
/// How many of an answer's names keep their line in a folded block, until Tab asks for another.
const CLAIMS_KEPT: usize = 3;
/// A line of up to this many rows is kept whole in a folded block. Of a longer one, only the marked rows are.
const SHORT_LINE: usize = 4;
/// Longer lines are kept whole too, up to the first of these lengths that the pane has room for.
const LONGER_LINES: [usize; 3] = [24, 12, 8];

/// A row of the pane: some of the text, or a note of what folding left out.
enum Entry {
    Text(Row),
    /// `rest_of` is the line that it breaks off, and `lines` counts the whole ones.
    Gap {
        start: usize,
        rest_of: Option<usize>,
        lines: usize,
    },
}

impl Entry {
    fn start(&self) -> usize {
        match self {
            Self::Text(row) => row.span.start,
            Self::Gap { start, .. } => *start,
        }
    }
}

/// `mixed` is where the answer took a misplaced value from, and where the gold stands.
pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, shown: &Shown, mixed: Option<[Range<usize>; 2]>) {
    let stored = app.study.run()[shown.block].text();
    let digits = (stored.map_or(0, |text| line_of(text, text.len())) + 1).to_string().len().max(2);
    let rows = text::wrap(stored.unwrap_or_default(), usize::from(area.width).saturating_sub(digits + 4));
    let is_long = rows.len() > usize::from(area.height)
        && stored.is_some_and(|text| text.len() > LONG_BYTES)
        && shown.steps.is_empty()
        && !shown.places.is_empty();
    let is_folded = app.panes.folded.unwrap_or(is_long);
    canvas.drawn.is_folded = is_folded;
    let mut inside =
        canvas.frame(area, &title(app, shown, is_folded, usize::from(area.width).saturating_sub(4)), Ink::Muted);
    let text = match stored {
        Some(text) if !text.trim().is_empty() => text,
        Some(_) => {
            return canvas
                .paragraph(padded(inside), &Styled::of(t!("Empty: the memory delivered nothing."), Ink::Caution));
        }
        None => {
            let words = t!("Not stored. That proves nothing against the memory or the answer.");
            return canvas.paragraph(padded(inside), &Styled::of(words, Ink::Muted));
        }
    };
    let marks = Marks::of(app, shown, &rows, is_folded, if inside.height >= 24 { 5 } else { 3 });
    let height = usize::from(inside.height);
    let entries = if is_folded {
        let mut roomy = LONGER_LINES.into_iter().map(|short| fold(&rows, &marks, shown, short));
        roomy.find(|entries| entries.len() <= height).unwrap_or_else(|| fold(&rows, &marks, shown, SHORT_LINE))
    } else {
        rows.into_iter().map(Entry::Text).collect()
    };
    let in_view = |span: &Range<usize>| {
        let first = top(&entries, shown.scroll(Pane::Block), height);
        entries
            .iter()
            .skip(first)
            .take(height)
            .any(|entry| matches!(entry, Entry::Text(row) if row.span.contains(&span.start)))
    };
    if let Some(places) = mixed.filter(|places| !places.iter().all(in_view) && height >= 10) {
        mix_up(canvas, take_foot(&mut inside, if height >= 20 { 7 } else { 5 }), text, &places, &marks.paints);
    }
    let top = top(&entries, shown.scroll(Pane::Block), inside.height.into());
    for (n, entry) in entries.iter().skip(top).take(inside.height.into()).enumerate() {
        let mut area = row_of(inside, n);
        let gutter = take_left(&mut area, digits + 2);
        match entry {
            Entry::Gap { rest_of, lines, .. } => {
                let words = match rest_of.map(|line| line + 1) {
                    None => t!("⋯ {lines} {lines:line|lines}", lines),
                    Some(line) if *lines == 0 => t!("⋯ more of line {line}", line),
                    Some(line) => t!("⋯ rest of line {line}, {lines} {lines:line|lines}", line, lines),
                };
                canvas.line(area, &Styled::of(words, Ink::Muted));
            }
            Entry::Text(row) => {
                let sign = marks.sign(row.line, shown);
                canvas.drawn.signs.extend(sign);
                let (sign, ink, _) = sign.map_or((" ", Ink::Muted, ""), Sign::parts);
                // The top row keeps its number, so that a long line can still be told.
                let number = if row.starts_line || n == 0 { (row.line + 1).to_string() } else { String::new() };
                canvas.line(gutter, &Styled::of(format!("{sign}{number:>digits$}"), ink));
                let mut paints = Vec::from_iter(Paint::all(&noise::near(text, &row.span), Ink::Muted));
                let is_here = |paint: &&Paint| paint.span.start < row.span.end && paint.span.end > row.span.start;
                paints.extend(marks.paints.iter().filter(is_here).cloned());
                canvas.span(area, text, row.span.clone(), &paints);
            }
        }
    }
    let viewport = canvas.viewport(Viewport { pane: Pane::Block, area: inside, top, rows: entries.len() });
    if is_folded {
        let (fold, mut note) = (Action::Look(Look::Fold), Styled::default());
        note.button(key_for(fold), Ink::Accent, fold).button(format!(" {}", t!("unfolds")), Ink::Muted, fold);
        canvas.footnote(area, Pane::Block, &note);
    }
    canvas.overflow(area, viewport, if app.panes.zoom.is_some() { "j/k" } else { "J/K" });
}

/// The line that the model took and the one that it should have taken, where the pane cannot show both.
fn mix_up(canvas: &mut Canvas, mut area: Rect, text: &str, places: &[Range<usize>; 2], paints: &[Paint]) {
    let rule = "─".repeat(area.width.into());
    canvas.line(take_top(&mut area, 1), &Styled::of(rule, Ink::Muted));
    let each = usize::from(area.height) / 2;
    for (place, (label, ink)) in places.iter().zip([(t!("took"), Ink::Caution), (t!("gold¦margin"), Ink::Gold)]) {
        let mut part = take_top(&mut area, each);
        let number = format!("{}", line_of(text, place.start) + 1);
        canvas.paragraph(take_left(&mut part, 5), &Styled::of(format!("{label}\n{number:>4}"), ink));
        let line = place::line_near(text, place.clone(), each * usize::from(part.width));
        let rows = text::wrap(&text[line.clone()], part.width.into());
        let last = rows.partition_point(|row| line.start + row.span.start <= place.start).max(each.min(rows.len()));
        for (n, row) in rows[last.saturating_sub(each)..last].iter().enumerate() {
            canvas.span(row_of(part, n), text, line.start + row.span.start..line.start + row.span.end, paints);
        }
    }
}

/// The first row to show. A jump lands on the start of a line, where the place that it is for stays in view.
fn top(entries: &[Entry], scroll: Scroll, height: usize) -> usize {
    let top = scroll.resolve(entries, Entry::start, height);
    let Some(offset) = scroll.reveal.filter(|_| top != scroll.top) else { return top };
    let wanted = entries.partition_point(|entry| entry.start() <= offset).saturating_sub(1);
    let tops = wanted.saturating_sub(height * 2 / 3)..=wanted.min(entries.len().saturating_sub(height));
    let starts_line = |&n: &usize| matches!(entries.get(n), Some(Entry::Text(row)) if row.starts_line);
    tops.filter(starts_line).min_by_key(|&n| n.abs_diff(top)).unwrap_or(top)
}

fn title(app: &App, shown: &Shown, is_folded: bool, room: usize) -> Styled {
    let block = &app.study.run()[shown.block];
    let title = |(label, lead): (&str, &str)| {
        let mut title = Styled::of(label, Ink::Strong);
        title.plain(if is_folded { t!(", folded") } else { "" }).push(format!(" · {lead}: "), Ink::Muted);
        let Some(found) = app.study.block_finding(shown.block).grade else { return title.plain("?").clone() };
        if let Some(recorded) = block.has_answer.filter(|&recorded| recorded != found.grade) {
            title.plain(format!("{}→", recorded.label()));
        }
        let mark = if found.is_estimate() { ESTIMATED } else { "" };
        title.push(format!("{mark}{}", found.grade.label()), Ink::of_grade(found.grade));
        if found.from == GradeSource::Reviewer {
            title.push(format!(" ({})", found.from.label()), Ink::Muted);
        }
        title
    };
    let (unnamed, briefly) = (t!("Block"), t!("had it"));
    let named = block.system.as_ref().map_or_else(|| unnamed.to_owned(), |system| t!("Block of {system}", system));
    let bare = block.system.as_deref().filter(|_| app.study.has_rival_system(shown.block));
    let mut titles =
        [(&*named, t!("had the answer")), (&named, briefly), (bare.unwrap_or(unnamed), briefly)].into_iter().map(title);
    titles.find(|title| title.width() <= room).unwrap_or_else(|| title((unnamed, briefly)))
}

/// What is marked in the text, and on which lines.
struct Marks {
    paints: Vec<Paint>,
    evidence_lines: Vec<usize>,
    spotlit_lines: Vec<usize>,
    /// Those that come closest, in a block that lacks the gold or is folded.
    closest_lines: Vec<usize>,
    /// The offsets that a folded block keeps in view.
    anchors: Vec<usize>,
}

impl Marks {
    fn of(app: &App, shown: &Shown, rows: &[Row], is_folded: bool, nearest: usize) -> Self {
        let (evidence, own) = (&shown.evidence, shown.of(&app.study, shown.focus).traced());
        let line =
            |span: &Range<usize>| rows[rows.partition_point(|row| row.span.start <= span.start).saturating_sub(1)].line;
        let (matches, spotlit) = (app.matches(), shown.spotlit(&app.study));
        let mut paints: Vec<Paint> =
            evidence.traps.iter().map(|trap| Paint::new(trap.span.clone(), Ink::Trap)).collect();
        paints.extend(Paint::all(&evidence.gold_marks, Ink::Gold));
        for value in own.iter().rev() {
            // A stamp can stand on a hundred lines. The best one is enough until Tab asks for all.
            let places = if value.support == Support::Block { 1 } else { usize::MAX };
            paints.extend(Paint::all(value.evidence, Ink::of_value(value)).take(places));
        }
        paints.extend(Paint::all(&matches, Ink::Found));
        paints.extend(Paint::all(&spotlit, Ink::Spotlight));
        paints.extend(Paint::all(shown.mark.as_slice(), Ink::Spotlight));

        let all_values = evidence.answers.iter().flat_map(|answer| &answer.values).chain(&evidence.gold_values);
        let best = all_values.filter_map(|value| value.evidence().first().cloned().or(value.nearest_miss()));
        let on_gold_lines = evidence.gold_marks.iter().filter(|mark| evidence.gold_lines.contains(&line(mark)));
        let chosen = on_gold_lines.chain(&matches).chain(&spotlit).chain(&shown.mark).cloned();
        let mut anchors: Vec<usize> = best.chain(chosen).map(|span| span.start).chain(shown.places.clone()).collect();
        anchors.extend(shown.closest(nearest).map(|ranked| ranked.offset));
        anchors.extend(
            own.iter()
                .filter(|one| one.value.is_none())
                .filter_map(|claim| Some(claim.evidence.first()?.start))
                .take(CLAIMS_KEPT),
        );
        anchors.order();
        Self {
            paints,
            evidence_lines: own.iter().filter_map(|value| value.evidence.first()).map(line).collect(),
            spotlit_lines: spotlit.iter().map(line).collect(),
            closest_lines: shown
                .closest(nearest)
                .filter(|_| is_folded || evidence.gold_lines.is_empty())
                .map(|ranked| ranked.line)
                .collect(),
            anchors,
        }
    }

    fn sign(&self, line: usize, shown: &Shown) -> Option<Sign> {
        let lines = [
            (Sign::Spotlit, &self.spotlit_lines),
            (Sign::Gold, &shown.evidence.gold_lines),
            (Sign::Evidence, &self.evidence_lines),
            (Sign::Closest, &self.closest_lines),
        ];
        lines.into_iter().find(|(_, lines)| lines.contains(&line)).map(|(sign, _)| sign)
    }
}

fn fold(rows: &[Row], marks: &Marks, shown: &Shown, short: usize) -> Vec<Entry> {
    let anchored = |rows: &[Row]| {
        let span = rows[0].span.start..rows[rows.len() - 1].span.end;
        marks.anchors.get(marks.anchors.partition_point(|&at| at < span.start)).is_some_and(|at| span.contains(at))
    };
    let mut entries = Vec::new();
    for line in rows.chunk_by(|a, b| a.line == b.line) {
        let matters = anchored(line) || shown.evidence.gold_lines.contains(&line[0].line);
        for (n, row) in line.iter().enumerate() {
            let near = &line[n.saturating_sub(1)..line.len().min(n + 2)];
            let whole_lines = usize::from(!matters && n == 0);
            match entries.last_mut() {
                _ if matters && (line.len() <= short || n == 0 || anchored(near)) => {
                    entries.push(Entry::Text(row.clone()))
                }
                Some(Entry::Gap { lines, .. }) => *lines += whole_lines,
                _ => entries.push(Entry::Gap {
                    start: row.span.start,
                    rest_of: matters.then_some(row.line),
                    lines: whole_lines,
                }),
            }
        }
    }
    entries
}
