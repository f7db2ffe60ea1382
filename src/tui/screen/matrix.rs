//! The matrix of question by system.

use ratatui::layout::Rect;

use crate::analysis::Tally;
use crate::run::AnswerIx;
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Pane, Viewport, padded, row_of, take_foot, take_left, take_top, top_around};
use crate::tui::state::{App, Matrix};
use crate::tui::text::{self, Styled};
use crate::tui::theme::Ink;
use crate::words::t;

const CELL: usize = 17;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, matrix: &Matrix) {
    let mut area = padded(area);
    let mut title = Styled::of(t!("Question by system"), Ink::Accent);
    title.plain(match matrix.systems.len() {
        0 | 1 => t!("  There is only one system here.").to_owned(),
        _ => t!("  The first {k} of {n} split the systems.", k = matrix.differing, n = matrix.cases.len()),
    });
    canvas.line(take_top(&mut area, 1), &title);
    let foot = take_foot(&mut area, 1);
    canvas.line(foot, &Styled::of(t!("Right of judged; whether the block had it (≈ by estimate)."), Ink::Muted));

    let width = usize::from(area.width);
    let at_once = (width.saturating_sub(24) / CELL).clamp(1, matrix.systems.len().max(1));
    let first = (matrix.column + 1).saturating_sub(at_once);
    let columns = first..matrix.systems.len().min(first + at_once);
    let question_width = width.saturating_sub(at_once * CELL).min(100);
    let mut heads = take_top(&mut area, 1);
    let more = t!("systems {first}–{last} of {n}", first = first + 1, last = columns.end, n = matrix.systems.len());
    let corner = Styled::of(if columns.len() < matrix.systems.len() { &more } else { "" }, Ink::Muted);
    canvas.line(take_left(&mut heads, question_width), &corner);
    for system in &matrix.systems[columns.clone()] {
        canvas.line(
            padded(take_left(&mut heads, CELL)),
            &Styled::of(system.as_deref().unwrap_or(t!("unnamed")), Ink::Strong),
        );
    }

    let height = usize::from(area.height);
    let top = top_around(matrix.row, matrix.cases.len(), height);
    for (row, &block) in matrix.cases.iter().enumerate().skip(top).take(height) {
        let (mut line, question) = (row_of(area, row - top), &app.study.run()[block].question);
        let ink = if row == matrix.row { Ink::Strong } else { Ink::Plain };
        canvas.line(take_left(&mut line, question_width), &Styled::of(&question[..text::fit(question, width)], ink));
        for column in columns.clone() {
            let (area, mut text) =
                (padded(take_left(&mut line, CELL)), cell(app, &matrix.cell(&app.study, &app.selection, row, column)));
            if (row, column) == (matrix.row, matrix.column) {
                text.select(0);
            }
            canvas.line(area, &text);
            canvas.button(area, Action::Pick(row * matrix.systems.len() + column));
        }
    }
    let viewport = canvas.viewport(Viewport { pane: Pane::Page, area, top, rows: matrix.cases.len() });
    canvas.overflow(foot, viewport, "");
}

fn cell(app: &App, answers: &[AnswerIx]) -> Styled {
    if answers.is_empty() {
        return Styled::of(t!("not asked"), Ink::Muted);
    }
    let grade = |&ix: &AnswerIx| app.study.block_finding(app.study.run()[ix].block).grade;
    let grades: Vec<_> = answers.iter().filter_map(grade).collect();
    let mut cell = super::answers::card::share(Tally::of(&app.study, answers.iter().copied()).right_rate());
    cell.plain(" ").pad(7);
    cell.plain(if grades.iter().any(|grade| grade.is_estimate()) { crate::tui::phrase::ESTIMATED } else { "" });
    match grades.first() {
        None => cell.push("?", Ink::Muted),
        Some(first) if grades.iter().any(|other| other.grade != first.grade) => cell.plain(t!("mixed")),
        Some(first) => cell.plain(first.grade.label()),
    };
    cell
}
