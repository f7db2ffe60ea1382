//! `export --format xlsx`: the answers and the scores, for people who live in spreadsheets.

use rayon::prelude::*;
use rust_xlsxwriter::{Color, Format, FormatAlign, Workbook, Worksheet, XlsxError};

use super::markdown::deciding;
use super::sheet::{Cell, ESTIMATED, Figure, Part, Section, Table};
use super::{plain, sections};
use crate::analysis::{Diagnosis, Filter, Study, evidence};
use crate::run::{AnswerIx, Verdict};
use crate::text::Span;

/// Excel's limits: the UTF-16 units of a cell, and the rows of a sheet under its header.
const CELL: usize = 32_767;
pub const MOST_ROWS: usize = 1_048_575;
const CUT: &str = " [… cut here: Excel holds no more. The JSON Lines export has it all]";

const COLUMNS: [(&str, u8); 13] = [
    ("case", 18),
    ("system", 14),
    ("model", 14),
    ("question", 40),
    ("gold", 30),
    ("answer", 50),
    ("verdict", 12),
    ("block had it", 14),
    ("diagnosis", 18),
    ("why", 40),
    ("deciding lines", 60),
    ("tags", 16),
    ("notes", 36),
];
const ANSWER: usize = 5;

/// The cells of one answer, and where its text has unbacked values.
struct Row([String; COLUMNS.len()], Vec<Span>);

pub fn bytes(study: &Study, answers: &[AnswerIx], filter: Option<&Filter>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    answers_sheet(workbook.add_worksheet().set_name("Answers")?, study, answers)?;
    scores_sheet(workbook.add_worksheet().set_name("Scores")?, &sections::report(study, answers, filter))?;
    workbook.save_to_buffer()
}

fn answers_sheet(sheet: &mut Worksheet, study: &Study, answers: &[AnswerIx]) -> Result<(), XlsxError> {
    let (cell, header) = (Format::new().set_text_wrap().set_align(FormatAlign::Top), Format::new().set_bold());
    let (usual, unbacked) = (Format::new(), Format::new().set_bold().set_font_color(Color::RGB(0x00C0_0000)));
    for (column, (name, width)) in (0..).zip(COLUMNS) {
        sheet.write_string_with_format(0, column, name, &header)?.set_column_width(column, width)?;
    }
    sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, answers.len() as u32, COLUMNS.len() as u16 - 1)?;
    let by_block: Vec<&[AnswerIx]> = answers.chunk_by(|&a, &b| study.run()[a].block == study.run()[b].block).collect();
    let all: Vec<Row> = by_block.par_iter().flat_map_iter(|answers| rows(study, answers)).collect();
    for (row, Row(cells, spans)) in (1..).zip(&all) {
        for (column, whole) in (0..).zip(cells).filter(|(_, text)| !text.is_empty()) {
            let (text, notice) = fitted(whole);
            let spans = spans.iter().filter(|span| usize::from(column) == ANSWER && span.end <= text.len());
            let (mut parts, mut at) = (Vec::new(), 0);
            for span in spans {
                parts.extend([(&usual, &text[at..span.start]), (&unbacked, &text[span.clone()])]);
                at = span.end;
            }
            parts.extend([(&usual, &text[at..]), (&usual, notice)]);
            parts.retain(|(_, text)| !text.is_empty());
            match at {
                0 => sheet.write_string_with_format(row, column, [text, notice].concat(), &cell)?,
                _ => sheet.write_rich_string_with_format(row, column, &parts, &cell)?,
            };
        }
    }
    Ok(())
}

/// What a cell can hold of the text, and a notice if that is not all.
fn fitted(text: &str) -> (&str, &'static str) {
    let end_of = |most: usize| {
        let mut units = 0;
        text.char_indices().find_map(|(at, c)| {
            units += c.len_utf16();
            (units > most).then_some(at)
        })
    };
    end_of(CELL).and_then(|_| end_of(CELL - CUT.len())).map_or((text, ""), |end| (&text[..end], CUT))
}

fn rows(study: &Study, answers: &[AnswerIx]) -> Vec<Row> {
    let (run, block) = (study.run(), study.run().block_of(answers[0]));
    let explanation = evidence::explain(run, block);
    let row = |&ix: &AnswerIx| {
        let (answer, finding, marks) = (&run[ix], study.finding(ix), study.marks(ix));
        let verdict = match finding.verdict() {
            _ if finding.diagnosis == Diagnosis::Error => "error",
            verdict => verdict.map_or("unjudged", Verdict::name),
        };
        let grade = study.block_finding(answer.block).grade;
        let lines =
            deciding(block, &explanation, &[ix], 3).into_iter().map(|(line, text)| format!("{}: {text}", line + 1));
        let notes =
            marks.notes.iter().filter_map(|review| Some(format!("{}: {}", review.reviewer, review.note.as_ref()?)));
        let cells = [
            block.named_case().unwrap_or_default().to_owned(),
            block.system.as_deref().unwrap_or_default().to_owned(),
            answer.model.as_deref().unwrap_or_default().to_owned(),
            block.question.clone(),
            block.gold.text(),
            answer.reply.quoted().into_owned(),
            format!("{verdict}{}", if finding.reviewed.is_some() { " (reviewed)" } else { "" }),
            grade
                .map(|it| format!("{}{}", it.grade, if it.is_estimate() { " (estimate)" } else { "" }))
                .unwrap_or_default(),
            finding.label(),
            if finding.diagnosis == Diagnosis::Ok { String::new() } else { study.why(ix) },
            Vec::from_iter(lines).join("\n"),
            Vec::from_iter(answer.tags.iter().chain(marks.tags.iter().copied()).map(|tag| &**tag)).join(", "),
            Vec::from_iter(notes).join("\n"),
        ];
        let values = explanation.of(block, ix).values.iter().filter(|value| value.support().is_unbacked());
        Row(cells, crate::text::merged(values.map(|value| value.span()).collect()))
    };
    answers.iter().map(row).collect()
}

fn scores_sheet(sheet: &mut Worksheet, sections: &[Section]) -> Result<(), XlsxError> {
    let (title, mut row) = (Format::new().set_bold().set_font_size(13), 0);
    sheet.set_column_width(0, 34)?.set_column_range_width(1, 12, 18)?;
    for section in sections {
        sheet.write_string_with_format(row, 0, line(&section.title), &title)?;
        for part in &section.parts {
            row += 1;
            match part {
                Part::Text(words) | Part::Warning(words) => _ = sheet.write_string(row, 0, line(words))?,
                Part::Table(table) => {
                    write_table(sheet, row, table)?;
                    row += table.rows.len() as u32 + 1;
                }
            }
        }
        row += 2;
    }
    Ok(())
}

/// A figure of several numbers takes a column for each.
fn write_table(sheet: &mut Worksheet, top: u32, table: &Table) -> Result<(), XlsxError> {
    let (bold, mut left) = (Format::new().set_bold(), 0);
    for (position, header) in table.headers.iter().enumerate() {
        let further: &[&str] = match table.column(position).map(|cell| numbers(cell).len()).max() {
            Some(3) => &["count", "out of"],
            Some(2) => &["to"],
            _ => &[],
        };
        for (column, header) in (left..).zip([header.as_str()].iter().chain(further)) {
            sheet.write_string_with_format(top, column, line(header), &bold)?;
        }
        for (row, cell) in (top + 1..).zip(table.column(position)) {
            let numbers = numbers(cell);
            if numbers.is_empty() {
                sheet.write_string(row, left, line(&cell.text))?;
            }
            for (column, (number, pattern)) in (left..).zip(numbers) {
                sheet.write_number_with_format(row, column, number, &Format::new().set_num_format(pattern))?;
            }
        }
        left += 1 + further.len() as u16;
    }
    Ok(())
}

/// The cell's numbers, each with the pattern that shows it. The mark of an estimate is part of the pattern.
fn numbers(cell: &Cell) -> Vec<(f64, String)> {
    let mark = if cell.is_estimate { format!("\"{ESTIMATED}\"") } else { String::new() };
    let (count, share) = (|k: usize| (k as f64, format!("{mark}0")), |share: f64| (share, format!("{mark}0.0%")));
    match cell.figure {
        Some(Figure::Count(k)) => vec![count(k)],
        Some(Figure::Decimal(number, decimals)) => vec![(number, format!("{mark}0.{}", "0".repeat(decimals)))],
        Some(Figure::Share(part)) => vec![share(part)],
        Some(Figure::Rate(rate)) => {
            rate.share().map_or_else(Vec::new, |part| vec![share(part), count(rate.k), (rate.n as f64, "0".into())])
        }
        Some(Figure::Interval(interval)) => vec![share(interval.low), share(interval.high)],
        Some(Figure::Text(_)) | None => Vec::new(),
    }
}

fn line(text: &str) -> String {
    plain::line(fitted(text).0)
}
