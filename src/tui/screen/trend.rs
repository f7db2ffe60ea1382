//! Many runs: what changed, both scores run by run, and under them each case.

use ratatui::layout::Rect;

use crate::analysis::Score;
use crate::analysis::trend::{Case, Night, Trend};
use crate::report::sections::trend::{causes, states};
use crate::report::sheet::verdict_sign;
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Pane, Viewport, padded, row_of, take_foot, take_left, take_top, top_around};
use crate::tui::state::Grid;
use crate::tui::text::{self, Paint, Styled};
use crate::tui::theme::Ink;
use crate::words::t;

const LEVELS: [&str; 8] = ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
/// The columns of a case's name at the least and at the most, and of a run that shows its figures.
const NAME: (usize, usize) = (18, 44);
const ROOMY: usize = 6;

/// Where the columns stand, which the charts and the cases share.
struct Columns {
    name: usize,
    each: usize,
    /// The latest runs, as many as fit.
    first: usize,
    state: usize,
}

pub fn draw(canvas: &mut Canvas, area: Rect, trend: &Trend, grid: &Grid) {
    let mut area = padded(area);
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let mut said = Styled::default();
    grid.sentences.iter().for_each(|sentence| _ = said.line().push(sentence, Ink::Strong));
    trend.warnings.iter().for_each(|warning| _ = said.line().push("! ", Ink::Caution).plain(warning));
    canvas.paragraph(take_top(&mut area, text::wrap(&said.text, width).len().min(height * 2 / 5)), &said);
    take_top(&mut area, usize::from(height > 24));

    let state = trend.cases.iter().map(|case| text::width(case.course.label())).max().unwrap_or(0) + 1;
    let room = width.saturating_sub(NAME.0 + state + if width < 100 { 22 } else { 26 }).max(1);
    let each = (room / trend.runs.len().max(1)).clamp(1, ROOMY + 1);
    let first = trend.runs.len().saturating_sub(room / each);
    let name = (NAME.0 + room - each * (trend.runs.len() - first)).min(NAME.1);
    let columns = Columns { name, each, first, state };
    for (label, cells) in charts(trend, &columns, height / 4) {
        let mut row = take_top(&mut area, 1);
        canvas.line(take_left(&mut row, name), &Styled::of(label, Ink::Muted));
        canvas.line(row, &cells);
    }

    let chosen = trend.cases.get(grid.at);
    let mut about = chosen.map(|case| Styled::of(&*case.question, Ink::Plain)).unwrap_or_default();
    about.text = about.text.replace('\n', " ");
    canvas.line(take_foot(&mut area, 1), &about);
    let inside = canvas.frame(
        area.outer(ratatui::layout::Margin::new(1, 0)),
        &Styled::of(states(trend), Ink::Strong),
        Ink::Muted,
    );
    let rows = usize::from(inside.height);
    let top = top_around(grid.at, trend.cases.len(), rows);
    for (n, case) in trend.cases.iter().enumerate().skip(top).take(rows) {
        canvas.line(row_of(inside, n - top), &line(case, &columns, (n == grid.at).then_some(grid.turn)));
        canvas.button(row_of(inside, n - top), Action::Pick(n));
    }
    let viewport = canvas.viewport(Viewport { pane: Pane::Page, area: inside, top, rows: trend.cases.len() });
    canvas.overflow(area, viewport, "");
}

/// The runs' numbers, both scores, and the commonest diagnoses, each as a row of small bars.
fn charts(trend: &Trend, columns: &Columns, most: usize) -> Vec<(String, Styled)> {
    let (runs, each) = (&trend.runs[columns.first..], columns.each);
    let row = |figure: &dyn Fn(&Night) -> Option<(f64, String)>, remark: String| {
        let mut row = Styled::default();
        for (share, words) in runs.iter().map(|run| figure(run).unwrap_or((-1.0, String::new()))) {
            let level = if share < 0.0 {
                "?"
            } else if share == 0.0 {
                "·"
            } else {
                LEVELS[((share * 8.0).ceil() as usize).clamp(1, 8) - 1]
            };
            row.push(level, Ink::Bar).plain(format!("{:1$}", if each >= ROOMY - 1 { &words } else { "" }, each - 1));
        }
        row.push(remark, Ink::Muted).clone()
    };
    let number = |n: usize| if each > 2 { format!("{n:<each$}") } else { format!("{:<each$}", n % 10) };
    let mut numbers = Styled::of(String::from_iter((columns.first + 1..=trend.runs.len()).map(number)), Ink::Muted);
    numbers
        .push(runs.last().map(|run| format!(" {} = {}", trend.runs.len(), run.name)).unwrap_or_default(), Ink::Muted);
    let mut rows = vec![(t!("run").to_owned(), numbers)];
    for (label, score) in [(t!("memory had it"), Score::HadAnswer), (t!("answered right"), Score::Right)] {
        let figure =
            |run: &Night| score.rate(&run.tally).share().map(|share| (share, format!("{:.0}%", share * 100.0)));
        let remark = runs.last().and_then(|run| {
            let tilde =
                if score == Score::HadAnswer && run.tally.estimated > 0 { crate::tui::phrase::ESTIMATED } else { "" };
            Some(format!(" {tilde}{} ({})", score.rate(&run.tally), run.interval(score)?))
        });
        rows.push((label.to_owned(), row(&figure, remark.unwrap_or_default())));
    }
    let causes = causes(trend);
    let counts = runs.iter().flat_map(|run| causes.iter().map(|&cause| run.tally.diagnosed(cause)));
    let highest = counts.max().unwrap_or(0).max(1) as f64;
    for (n, &cause) in causes.iter().enumerate().take(most.saturating_sub(rows.len())) {
        let figure =
            |run: &Night| Some((run.tally.diagnosed(cause) as f64 / highest, run.tally.diagnosed(cause).to_string()));
        let remark = if n == 0 { format!(" {}", t!("failures by diagnosis")) } else { String::new() };
        rows.push((format!("✗ {}", cause.label()), row(&figure, remark)));
    }
    rows
}

/// `turn` is the chosen change, for the chosen case.
fn line(case: &Case, columns: &Columns, turn: Option<usize>) -> Styled {
    let name = text::shortened(&case.label(), columns.name.saturating_sub(1));
    let mut line = Styled::of(&name, if turn.is_some() { Ink::Selected } else { Ink::Plain });
    line.pad(columns.name);
    let chosen = turn.and_then(|turn| Grid::turn_of(case, turn));
    for (run, &verdict) in case.verdicts.iter().enumerate().skip(columns.first) {
        let start = line.text.len();
        line.push(verdict.map_or("·", |_| verdict_sign(verdict)), Ink::of_verdict(verdict));
        line.paints
            .extend(chosen.filter(|turn| turn.at == run).map(|_| Paint::new(start..line.text.len(), Ink::Selected)));
        line.plain(" ".repeat(columns.each - 1));
    }
    line.plain(format!(" {:1$}", case.course.label(), columns.state));
    let moved = chosen.map(|turn| turn.moved).or(case.mostly_moved());
    line.push(moved.map(|moved| moved.gist()).unwrap_or_default(), Ink::Muted);
    line
}
