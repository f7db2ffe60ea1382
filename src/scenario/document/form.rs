//! Whether a document is sound Markdown, with nothing left to fill in.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::markup::{self, cells};
use super::subject::{QUOTED, by_line, folded, lines};
use crate::scenario::language::{self, Messages};
use crate::scenario::outcome::Outcome;
use crate::text::{clipped, overlap};

pub fn check(text: &str, template: &str, say: &Messages) -> Outcome {
    let (mut faults, mut tables, mut not_prose) = (Vec::new(), 0, Vec::new());
    for (event, span) in markup::events(text) {
        let source = &text[span.clone()];
        match event {
            Event::Start(Tag::Table(columns)) => {
                tables += 1;
                let rows = lines(source.trim_end()).map(|(start, row)| (span.start + start, cells(row)));
                let ragged = rows.filter(|&(_, count)| count != columns.len());
                faults.extend(ragged.map(|(start, count)| (start, say.ragged_row.with(&[&count, &columns.len()]))));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) if !is_closed(source) => {
                faults.push((span.start, say.open_fence.text()));
            }
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::MetadataBlock(_)) => {}
            _ => continue,
        }
        not_prose.push(span);
    }
    let mut in_broken_table = false;
    for (start, line) in lines(text) {
        let is_prose = !not_prose.iter().any(|span| overlap(span, &(start..start + line.len())));
        let is_row = is_prose && looks_like_a_row(line.trim());
        if is_row && !in_broken_table {
            faults.push((start, say.broken_table.text()));
        }
        in_broken_table = is_row;
        if is_prose && line.starts_with("##") && line.trim_start_matches('#').starts_with(char::is_alphanumeric) {
            faults.push((start, say.tight_heading.text()));
        }
    }
    let left = placeholders(text, template);
    faults.extend(left.map(|gap| (gap.start, say.placeholder.with(&[&clipped(&text[gap], QUOTED)]))));
    Outcome::measured(say.form.with(&[&tables, &faults.len()]), by_line(text, faults, say))
}

fn is_closed(block: &str) -> bool {
    let block = block.trim();
    let fence = &block[..block.len() - block.trim_start_matches(['`', '~']).len()];
    let last = block.rsplit_once('\n').map(|(_, last)| last.trim_start_matches(['>', ' ', '\t']));
    last.is_some_and(|last| last.starts_with(fence) && last.chars().all(|c| fence.contains(c)))
}

fn looks_like_a_row(line: &str) -> bool {
    let is_dashes = line.contains('|') && line.contains("--") && line.chars().all(|c| "|-: ".contains(c));
    is_dashes || (line.starts_with('|') && line.matches('|').count() > 1)
}

/// The template's own gaps, and those that are gaps in any document. In code, only the template's `{{gaps}}` count.
fn placeholders<'a>(text: &'a str, template: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let squeezed = |gap: &str| gap.split_whitespace().collect::<String>();
    let is_in = |code: &[Range<usize>], gap: &Range<usize>| code.iter().any(|span| span.contains(&gap.start));
    let (code, template_code) = (markup::code(text), markup::code(template));
    let is_meant = |gap: &Range<usize>| template[gap.clone()].starts_with("{{") || !is_in(&template_code, gap);
    let own: Vec<_> = markup::gaps(template).into_iter().filter(is_meant).map(|gap| squeezed(&template[gap])).collect();
    markup::gaps(text).into_iter().filter(move |span| {
        let gap = &text[span.clone()];
        let (is_own, is_braced) = (own.contains(&squeezed(gap)), gap.starts_with("{{"));
        if is_in(&code, span) { is_own && is_braced } else { is_own || is_braced || asks_to_be_filled(gap) }
    })
}

fn asks_to_be_filled(gap: &str) -> bool {
    // A word listed in capitals counts only in capitals: "todo" is a common word in Portuguese.
    let (words, as_written) = (folded(gap) + " ", gap.trim_start_matches(['[', '<', ' ']));
    let opens = |word: &&str| {
        words.starts_with(&format!("{} ", folded(word)))
            && (word.to_lowercase() == *word || as_written.starts_with(word))
    };
    gap.starts_with(['[', '<']) && language::ALL.iter().flat_map(|language| language.fill_in).any(opens)
}

#[cfg(test)]
mod tests {
    use super::super::testing::outcome;
    use crate::scenario::action::Check;

    fn faults(text: &str, template: &str) -> Vec<String> {
        outcome(Check::WellFormed, text, template, &[]).details
    }

    #[test]
    fn sound_markdown_has_no_fault_even_when_the_template_shares_it() {
        let text = "---\na: b\n---\n# A\n| a | b |\n|:-|-:|\n| x \\| y | <br> |\n|  |  |\n\n> | q |\n> |---|\n> | r |\n\n\
            - [ ] open [1] [RF-01] [site](http://a.b) ![logo](l.png) <a@b.c> `<id>` [^n]\n\n> [!NOTE]\n> x\n\n\
            ```\n| not | a table\n##code [x y]\n```\n\n_____\n\n[^n]: note\n";
        assert_eq!(outcome(Check::WellFormed, text, text, &[]).in_full(), "2 tables, 0 faults");
        assert_eq!(faults("EM TODO O PAÍS [todo o país] [ata.md] `{{x}}`", "[nome]"), [""; 0]);
    }

    #[test]
    fn each_broken_table_is_named_by_its_line() {
        let found = faults(
            "| a | b |\n|---|---|\n| 1 |\n| 1 | 2 | 3 |\n\n| a | b |\n|---|\n| 1 | 2 |\n\n| a | b |\n| 1 | 2 |",
            "",
        );
        assert_eq!(found[0], "line 3: the table's row has 1 cell, and its header has 2");
        assert_eq!(found[1], "line 4: the table's row has 3 cells, and its header has 2");
        assert!(found[2].starts_with("line 6: this is not read") && found[3].starts_with("line 10: this is not read"));
        assert_eq!(found.len(), 4);
    }

    #[test]
    fn an_open_fence_and_a_tight_heading_are_faults() {
        let expected = ["line 1: a heading needs a space after its #", "line 3: the code fence is never closed"];
        assert_eq!(faults("##Scope\n\n````\ncode\n```\n", ""), expected);
    }

    #[test]
    fn placeholders_of_every_style_are_named() {
        for gap in
            ["{{ name }}", "{name}", "${name}", "[Nome do projeto]", "<descrição breve>", "<name>", "TBD", "dd/mm/aaaa"]
        {
            let text = format!("# A\n\nIt is {gap}.");
            assert_eq!(faults(&text, &text), [format!("line 3: the placeholder {gap} was not filled in")]);
        }
        assert_eq!(faults("{{x}} [TODO: ask] [Preencher depois]", "").len(), 3);
    }
}
