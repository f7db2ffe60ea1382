//! The dates that say when a line or record was written, from which its "yesterday" is counted.

use std::ops::Range;

use jiff::civil::Date as Day;

use super::found::{Found, Standing, is_joint};
use super::language::Cue;
use super::meaning::Meaning;
use super::token::{self, Token};
use super::topic;
use crate::order::Order;
use crate::text::place;

/// The bytes around a date that are read to tell whether it is a stamp, and how far a line's own stamp reaches.
const LABEL: usize = 64;
const LINE: usize = 4000;

/// A line with a stamp and at most this many other words heads a record: "Session 4, 8 May 2023".
const HEADING_WORDS: usize = 1;

pub(super) struct DateStamp {
    pub span: Range<usize>,
    /// Two days if the order of day and month is open.
    pub days: [Option<Day>; 2],
    is_heading: bool,
    opens_line: bool,
}

pub(super) struct Stamps<'a> {
    text: &'a str,
    stamps: Vec<DateStamp>,
    /// Where chunks, `[n]` items and JSON objects start.
    record_starts: Vec<usize>,
}

impl<'a> Stamps<'a> {
    pub fn new(text: &'a str, values: &[Found], chunk_starts: &[usize]) -> Self {
        let stamps = (0..values.len()).filter_map(|at| DateStamp::read(text, values, at)).collect();
        let opens = |&at: &usize| opens_record(text, at);
        let mut record_starts: Vec<_> = memchr::memchr2_iter(b'[', b'}', text.as_bytes()).filter(opens).collect();
        record_starts.extend(chunk_starts);
        record_starts.order();
        Self { text, stamps, record_starts }
    }

    /// As [`Self::is_stamp`], without reading the text's other stamps.
    pub fn has_one_at(text: &str, values: &[Found], span: &Range<usize>) -> bool {
        let first = values.partition_point(|found| found.span.start < span.start);
        let mut here = (first..values.len()).take_while(|&at| values[at].span.start == span.start);
        here.any(|at| DateStamp::read(text, values, at).is_some())
    }

    pub fn is_stamp(&self, span: &Range<usize>) -> bool {
        self.stamps.binary_search_by_key(&span.start, |stamp| stamp.span.start).is_ok()
    }

    /// The stamp of a span's own line, else that of its record.
    pub fn of(&self, span: Range<usize>) -> Option<&DateStamp> {
        let next_record = self.record_starts.partition_point(|&start| start <= span.start);
        let start = next_record.checked_sub(1).map(|record| self.record_starts[record]);
        let end = self.record_starts.get(next_record).copied();
        let stamps = self.between(start.unwrap_or(0)..end.unwrap_or(usize::MAX));
        let (before, after) = stamps.split_at(stamps.partition_point(|stamp| stamp.span.start < span.start));
        let line = place::line_near(self.text, span, LINE);

        let own_before = before.last().filter(|stamp| stamp.span.start >= line.start);
        let own_after = after.first().filter(|stamp| stamp.span.end <= line.end);
        if let (Some(earlier), Some(later)) = (own_before, own_after) {
            let stamps_lead = self.between(line).first().is_some_and(|first| first.opens_line);
            return Some(if stamps_lead { earlier } else { later });
        }
        let is_delimited = start.or(end).is_some();
        own_before.or(own_after).or_else(|| {
            let runs_on =
                |stamp: &&DateStamp| stamp.opens_line && is_one_paragraph(&self.text[stamp.span.end..line.end]);
            let closes = |stamp: &&DateStamp| is_delimited || closes_paragraph(self.text, line.start..stamp.span.end);
            let heading = before.iter().rev().take(LABEL).find(|stamp| stamp.is_heading);
            let footer = after.iter().take(LABEL).find(|stamp| stamp.is_heading).filter(closes);
            // Where every paragraph ends in its date, the one above belongs to another.
            let ends_other = heading.is_some_and(|above| ends_paragraph(self.text, above)) && !is_delimited;
            before.last().filter(runs_on).or(footer.filter(|_| ends_other)).or(heading).or(footer)
        })
    }

    fn between(&self, span: Range<usize>) -> &[DateStamp] {
        let at = |offset: usize| self.stamps.partition_point(|stamp| stamp.span.start < offset);
        &self.stamps[at(span.start)..at(span.end)]
    }
}

impl DateStamp {
    fn read(text: &str, values: &[Found], at: usize) -> Option<Self> {
        let found = &values[at];
        let day = |meaning: Meaning| if let Meaning::Date(date) = meaning { date.full() } else { None };
        let days = [day(found.meaning), found.also.and_then(day)];
        days[0].filter(|_| found.standing == Standing::Firm)?;

        // A clock time or a weekday beside the date is part of the stamp.
        let is_part = |other: &Found| matches!(other.meaning, Meaning::Time(_) | Meaning::Weekday(_));
        let mut whole = found.span();
        for other in values[..at].iter().rev().take(2).filter(|other| is_part(other)) {
            whole.start = if is_joint(text, other.span.end..whole.start) { other.span.start } else { whole.start };
        }
        for other in values[at + 1..].iter().take(2).filter(|other| is_part(other)) {
            whole.end = if is_joint(text, whole.end..other.span.start) { other.span.end } else { whole.end };
        }
        let line = place::line_near(text, whole.clone(), LABEL);
        let (before, after) = (&text[line.start..whole.start], &text[whole.end..line.end]);
        let lead = before.trim_end_matches([' ', '*']);
        let opens_line = before.len() < LABEL && !before.contains(char::is_alphabetic);
        let is_set_off = whole != found.span || !after.trim_start().starts_with(char::is_lowercase);
        // "On 8 May 2023, Ana said", "Ana, 8 May 2023:".
        let is_introduced =
            || lead.len() < 8 && token::tokens(lead).filter(Token::is_word).map(|word| word.has(Cue::On)).eq([true]);
        let dates_speech = || after.starts_with(": ") || (opens_line && after.starts_with(", ")) || is_introduced();
        let closes_line = lead.ends_with(['|', '—', '–', '@']) && !after.contains(char::is_alphanumeric);
        let is_bracketed =
            lead.ends_with(['[', '(', '<']) && after.trim_start().starts_with([']', ')', '>', '|', ',', '-']);
        let is_labelled = is_label(before) || (lead.is_empty() && is_label(line_above(text, line.start)));
        let is_alone = || {
            let is_label_word = |word: &&str| token::tokens(word).all(|token| token.has(Cue::Stamp));
            let words = [before, after].into_iter().flat_map(|side| topic::words(side).map(|word| &side[word.span]));
            let most = if is_labelled || opens_line { HEADING_WORDS + usize::from(is_labelled) } else { 0 };
            before.len() < LABEL && after.len() < LABEL && words.filter(|word| !is_label_word(word)).nth(most).is_none()
        };
        let is_stamp = is_bracketed
            || is_labelled
            || (opens_line && is_set_off)
            || closes_line
            || lead.ends_with('#')
            || dates_speech();
        is_stamp.then(|| Self { span: found.span(), days, is_heading: is_alone() && !after.contains(": "), opens_line })
    }
}

/// Whether the date at a span says when its line was written, and not what the line says.
pub(crate) fn is_stamp(text: &str, date: &Range<usize>) -> bool {
    let near = place::line_near(text, date.clone(), 2 * LABEL);
    let values = super::grammar::parse(&text[near.clone()]);
    let at = values.iter().position(|found| found.span.contains(&(date.start - near.start)));
    at.is_some_and(|at| DateStamp::read(&text[near], &values, at).is_some())
}

/// Whether some text ends in words that announce a stamp: "as of", `"created_at": "`, "Session 4 -".
fn is_label(text: &str) -> bool {
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(LABEL / 2))..];
    let mut words = [Token::EDGE; 2];
    for token in token::tokens(tail).filter(|token| token.is_word() && (token.has(Cue::Stamp) || !token.entry.is_stop))
    {
        words = [words[1], token];
    }
    // "Due date" and "date of birth" say when something else is.
    let names_other = words[0].is_noun() && !words[0].has_any(&[Cue::Stamp, Cue::Reference]) && words[1].has(Cue::Date);
    words[1].has(Cue::Stamp) && !(names_other && tail[words[0].end..words[1].start].len() == 1)
}

fn line_above(text: &str, line_start: usize) -> &str {
    let Some(end) = line_start.checked_sub(1).filter(|&end| text.as_bytes()[end] == b'\n') else { return "" };
    Some(&text[place::line_near(text, end..end, LABEL).start..end])
        .filter(|line| line.trim_end().ends_with(':'))
        .unwrap_or("")
}

/// Whether `[3]` or the end of a JSON object in a list stands at an offset.
fn opens_record(text: &str, at: usize) -> bool {
    let rest = &text.as_bytes()[at + 1..];
    if text.as_bytes()[at] == b'}' {
        return rest.iter().find(|byte| !b", \r\n\t".contains(byte)) == Some(&b'{');
    }
    let digits = rest.iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
    let is_item = matches!(rest[digits..], [b']', b' ' | b'\n' | b':', ..]);
    (1..4).contains(&digits) && is_item && text[..at].chars().next_back().is_none_or(char::is_whitespace)
}

/// Whether no blank line, heading or bullet parts some lines.
fn is_one_paragraph(text: &str) -> bool {
    let parts = |line: &str| line.trim().is_empty() || line.starts_with(['#', '-', '*', '•', '[', '|']);
    text.len() < LINE && !text.lines().skip(1).any(parts)
}

fn closes_paragraph(text: &str, span: Range<usize>) -> bool {
    let below = text[span.end..text.floor_char_boundary(span.end + LABEL)].lines().nth(1);
    span.len() < LINE && !text[span].contains("\n\n") && below.is_none_or(|line| !line.contains(char::is_alphanumeric))
}

fn ends_paragraph(text: &str, stamp: &DateStamp) -> bool {
    let line = place::line_near(text, stamp.span.clone(), LABEL);
    line.start > 0 && !text[..line.start].ends_with("\n\n") && closes_paragraph(text, stamp.span.clone())
}
