//! Failures for whoever must fix them: grouped, with only the lines that decide each, and short enough to paste.

use std::collections::BTreeSet;

use super::{escape, fenced};
use crate::analysis::clusters::Clusters;
use crate::analysis::evidence::{self, Explanation};
use crate::analysis::{Diagnosis, Moved, Study};
use crate::order::Order;
use crate::report::sheet::verdict_sign;
use crate::report::story::places_that_matter;
use crate::run::{AnswerIx, Block};
use crate::text::{clipped, line_of, place};
use crate::words::{sentence, t};

/// With a report before it, this stays under the 65,536 characters that a GitHub issue takes.
const ROOM: usize = 50_000;
/// More failures than this never fit that room.
pub const MOST_HANDED_OFF: usize = 400;
const LINES_SHOWN: usize = 3;
const ANSWERS_SHOWN: usize = 4;
/// The characters kept of one text, and the columns that it is wrapped to.
const KEPT: usize = 360;
const WIDTH: usize = 100;

/// The command that opens a run as it was read, word by word.
#[derive(Clone, Debug, Default)]
pub struct Opener(pub Vec<String>);

impl Opener {
    fn at(&self, study: &Study, ix: AnswerIx) -> String {
        let words = Vec::from_iter(self.0.iter().map(|word| crate::text::shell_word(word)));
        format!("lastro {} --filter id:{}", words.join(" "), study.run()[ix].id)
    }
}

/// Failures under one heading, each written only when there is room for it.
pub struct Group<'a> {
    pub title: String,
    pub count: usize,
    pub failures: Box<dyn Iterator<Item = String> + 'a>,
}

/// The answers, by their groups and then by diagnosis. Each stands once, in the largest group that has it.
pub fn handoff(study: &Study, answers: &[AnswerIx], opener: &Opener) -> String {
    let (run, mut left) = (study.run(), BTreeSet::from_iter(answers.iter().copied()));
    let mut clusters = Vec::from_iter(Clusters::of(study, answers).all.into_iter().map(|one| (one.name, one.answers)));
    let diagnosed = |&one: &Diagnosis| {
        let own = answers.iter().copied().filter(|&ix| study.finding(ix).diagnosis == one);
        (format!("{}: {}", one.label(), one.meaning()), own.collect())
    };
    clusters.extend(Diagnosis::ALL.iter().map(diagnosed));
    let group = |(name, mut own): (String, Vec<AnswerIx>)| {
        own.retain(|ix| left.remove(ix));
        own.order_by_key(|&ix| run[ix].block);
        let blocks = Vec::from_iter(own.chunk_by(|&a, &b| run[a].block == run[b].block).map(<[_]>::to_vec));
        (!own.is_empty()).then(|| Group {
            title: t!("{name} ({n} {n:answer|answers})", name = sentence(&name).trim_end_matches('.'), n = own.len()),
            count: blocks.len(),
            failures: Box::new(blocks.into_iter().map(|answers| failure(study, &answers, None, opener))),
        })
    };
    written(clusters.into_iter().filter_map(group).collect())
}

pub fn written(groups: Vec<Group>) -> String {
    let mut text = format!("## {}\n", t!("Cases"));
    if groups.is_empty() {
        text += &format!("\n{}\n", t!("There is no failure to hand off."));
    }
    let (all, mut left_out) = (groups.len(), 0);
    for (position, Group { title, count, failures }) in groups.into_iter().enumerate() {
        // No group may take the room of those after it.
        let room = text.len() + ROOM.saturating_sub(text.len()) / (all - position).min(4);
        let (mut part, mut shown) = (format!("\n### {}\n", escape(&title)), 0);
        for failure in failures {
            if text.len() + part.len() + failure.len() > if shown == 0 { ROOM } else { room } {
                break;
            }
            (part, shown) = (format!("{part}\n{failure}\n"), shown + 1);
        }
        text += if shown > 0 { &part } else { "" };
        left_out += count - shown;
    }
    if left_out > 0 {
        let note = t!(
            "{left_out} more {left_out:case is|cases are} left out to keep this short. --filter chooses among them.",
            left_out
        );
        text += &format!("\n{}\n", escape(&note));
    }
    text
}

/// The answers from one block. `earlier` is the same question in a run where it went otherwise.
///
/// It is one block of code, where nothing in a run's text can be markup, a link or a mention.
pub fn failure(
    study: &Study,
    answers: &[AnswerIx],
    earlier: Option<(&Study, AnswerIx, Moved)>,
    opener: &Opener,
) -> String {
    let (run, first) = (study.run(), answers[0]);
    let (block, mut rows) = (run.block_of(first), Vec::<(String, String)>::new());
    let mut row = |label: &str, text: &str| rows.push((label.to_owned(), clipped(text, KEPT)));
    let names = Vec::from_iter(block.named_case().into_iter().chain(block.system.as_deref()));
    if !names.is_empty() {
        row(t!("case"), &names.join(" · "));
    }
    row(t!("question"), &block.question);
    row(t!("gold"), &block.gold.text());
    let said = |study: &Study, ix: AnswerIx| {
        let model = study.run()[ix].model.as_ref().map(|model| format!("{model}: ")).unwrap_or_default();
        format!("{} {model}{}", verdict_sign(study.finding(ix).verdict()), study.run()[ix].reply.quoted())
    };
    let distinct = distinct(answers.iter().map(|&ix| said(study, ix)));
    distinct.iter().take(ANSWERS_SHOWN).for_each(|answer| row(t!("answer"), answer));
    if distinct.len() > ANSWERS_SHOWN {
        row(t!("answer"), &t!("and {k} more", k = distinct.len() - ANSWERS_SHOWN));
    }
    let explanation = evidence::explain(run, block);
    for (line, text) in deciding(block, &explanation, answers, LINES_SHOWN) {
        let k = line + 1;
        let label = if explanation.gold_lines.contains(&line) { t!("gold's line {k}", k) } else { t!("line {k}", k) };
        row(&label, &text);
    }
    study.stored_line(run[first].block).into_iter().for_each(|line| row(t!("not retrieved"), line));
    if let Some((before, ix, _)) = earlier {
        let (old, now) = (before.run().block_of(ix), block.text().unwrap_or_default());
        row(t!("answer before"), &said(before, ix));
        let lines = deciding(old, &evidence::explain(before.run(), old), &[], LINES_SHOWN);
        lines
            .iter()
            .filter(|(_, text)| !now.contains(text.trim_matches('…')))
            .for_each(|(_, text)| row(t!("only before"), text));
    }
    let why = |&ix: &AnswerIx| {
        let finding = study.finding(ix);
        match earlier {
            // What changed since a run that was right says more than one run can.
            Some((.., moved)) if moved.belies(finding) => sentence(moved.meaning()),
            Some((.., moved)) => format!("{}. {}", finding.diagnosis.label(), sentence(moved.meaning())),
            None => {
                format!("{}. {} {}", finding.diagnosis.label(), study.why(ix), study.advice(ix).unwrap_or_default())
            }
        }
    };
    self::distinct(answers.iter().map(why)).iter().for_each(|why| row(t!("diagnosis"), why));
    let notes = answers.iter().flat_map(|&ix| study.marks(ix).notes);
    let notes = notes.filter_map(|review| Some(format!("{}: {}", review.reviewer, review.note.as_ref()?)));
    self::distinct(notes).iter().for_each(|note| row(t!("note"), note));

    let indent = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0) + 2;
    let wrapped = |(label, text): &(String, String)| {
        let (lead, rest) = (format!("{label:indent$}"), " ".repeat(indent));
        textwrap::fill(
            text,
            textwrap::Options::new(WIDTH)
                .word_splitter(textwrap::WordSplitter::NoHyphenation)
                .initial_indent(&lead)
                .subsequent_indent(&rest),
        )
    };
    let command = format!("$ {}", opener.at(study, first));
    fenced(&Vec::from_iter(rows.iter().map(wrapped).chain([command])).join("\n"))
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut met = BTreeSet::new();
    texts.filter(|text| met.insert(text.clone())).collect()
}

/// The lines that decide the answers, from 0, each cut to the part that matters.
pub fn deciding(block: &Block, explanation: &Explanation, answers: &[AnswerIx], most: usize) -> Vec<(usize, String)> {
    let text = block.text().unwrap_or_default();
    let line = |offset: usize| {
        let near = place::line_near(text, offset..offset, KEPT * 2 / 5);
        let starts = near.start == 0 || text[..near.start].ends_with('\n');
        let ends = text[near.end..].chars().next().is_none_or(|c| "\r\n".contains(c));
        let part = text[near].trim();
        let part = if starts { part } else { part.split_once(' ').map_or(part, |(_, whole_words)| whole_words) };
        let part = if ends { part } else { part.rsplit_once(' ').map_or(part, |(whole_words, _)| whole_words) };
        (line_of(text, offset), format!("{}{part}{}", if starts { "" } else { "…" }, if ends { "" } else { "…" }))
    };
    let mut lines = Vec::from_iter(places_that_matter(block, explanation, answers, most).into_iter().map(line));
    lines.dedup_by_key(|(line, _)| *line);
    lines
}
