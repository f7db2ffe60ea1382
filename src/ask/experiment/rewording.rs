//! A block on its way to an editor and back: the rewrite to start from, and the notes that stand above it.

use std::ops::Range;

use crate::analysis::evidence::{Trap, TrapKind};
use crate::order::Order;
use crate::report::plain;

/// Ends the notes. A block may have lines that start with `#`, so those alone cannot tell.
const CUT: &str = "# ------------------------ >8 ------------------------";
/// What parts two statements on a line, most telling first.
const SEPARATORS: [&str; 5] = ["; ", " · ", " | ", ". ", ", "];

/// The block with the advice on its traps carried out, where that takes no judgement.
pub fn suggested(block: &str, traps: &[Trap]) -> String {
    let edit = |trap: &Trap| match trap.kind {
        TrapKind::SecondDate | TrapKind::DoneBesideOpen => parted(block, &trap.span),
        _ => Some((trap.span.clone(), trap.replacement.clone()?)),
    };
    let mut edits = Vec::from_iter(traps.iter().filter_map(edit));
    edits.order_by_key(|(span, _)| span.start);
    let (mut text, mut from) = (String::new(), 0);
    for (span, new) in edits {
        if let Some(kept) = block.get(from..span.start) {
            text.extend([kept, &new]);
            from = span.end;
        }
    }
    text + &block[from..]
}

/// The separator nearest to these words, and the line break with the line's own label that takes its place.
fn parted(block: &str, words: &Range<usize>) -> Option<(Range<usize>, String)> {
    let start = block[..words.start].rfind('\n').map_or(0, |at| at + 1);
    let line = block[start..].lines().next()?;
    let label = line.find(": ").map_or("", |colon| &line[..colon + 2]);
    let find = |separator: &str| {
        // A comma or a full stop before a number is part of a date.
        let parts = |at: &usize| {
            let next = line[at + separator.len()..].chars().next();
            *at >= label.len() && next.is_some_and(|next| !(separator.starts_with([',', '.']) && next.is_numeric()))
        };
        let places = Vec::from_iter(line.match_indices(separator).map(|(at, _)| at).filter(parts).map(|at| start + at));
        let at = places.iter().rfind(|&&at| at < words.start).or(places.iter().find(|&&at| at >= words.end))?;
        Some(*at..at + separator.len())
    };
    let span = SEPARATORS.into_iter().find_map(find)?;
    let has_own_label = line[span.end - start..].contains(": ");
    let stop = if block[span.clone()].starts_with('.') { "." } else { "" };
    Some((span, format!("{stop}\n{}", if has_own_label { "" } else { label })))
}

/// The text for the editor.
pub fn sheet(notes: &[String], wording: &str) -> String {
    let notes = String::from_iter(notes.iter().map(|note| format!("# {}\n", plain::line(note))));
    format!("{notes}{CUT}\n{wording}\n")
}

/// The wording in what the editor saved, without the notes and without what editors add of their own accord.
pub fn wording(saved: &str, sheet: &str, block: &str) -> String {
    let notes = Vec::from_iter(sheet.lines().take_while(|line| *line != CUT).map(str::trim_end));
    let lines = Vec::from_iter(saved.trim_start_matches('\u{feff}').split_inclusive('\n'));
    // The notes name the gold, so they must go even when the line that ends them has.
    let first = (lines.iter().position(|line| line.trim_end() == CUT).map(|cut| cut + 1))
        .unwrap_or_else(|| lines.iter().rposition(|line| notes.contains(&line.trim_end())).map_or(0, |last| last + 1));
    let text = lines[first..].concat();
    let text = if block.contains('\r') { text } else { text.replace("\r\n", "\n") };
    format!("{}{}", text.trim_end(), &block[block.trim_end().len()..])
}

/// Whether they differ in more than the ends of their lines.
pub fn differs(old: &str, new: &str) -> bool {
    old.trim_end().lines().map(str::trim_end).ne(new.trim_end().lines().map(str::trim_end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_statements_get_a_line_each_under_their_label() {
        for (block, words, expected) in [
            ("a\nFee: due 13/10; paid 05/10\nb", "05/10", "a\nFee: due 13/10\nFee: paid 05/10\nb"),
            ("Ada: deposit paid, lease pending", "paid", "Ada: deposit paid\nAda: lease pending"),
            ("Due: May 3, 2026 · Call: May 1, 2026", "May 1", "Due: May 3, 2026\nCall: May 1, 2026"),
            ("It is due on 13/10. Lia calls on 09/10.", "09/10", "It is due on 13/10.\nLia calls on 09/10."),
            ("Due 13/10\nLia calls on May 1, 2026", "May 1", "Due 13/10\nLia calls on May 1, 2026"),
        ] {
            let at = block.find(words).unwrap();
            let (problem, rewrite, replacement) = Default::default();
            let trap =
                Trap { kind: TrapKind::SecondDate, line: 0, span: at..at + words.len(), problem, rewrite, replacement };
            assert_eq!(suggested(block, &[trap.clone(), trap]), expected);
        }
    }

    #[test]
    fn only_the_wording_comes_back_from_the_editor() {
        let block = "# Notes\nFee: due soon\n";
        let sheet = sheet(&["Gold: 13/10\nor so".to_owned()], block);
        for saved in [
            sheet.clone(),
            format!("\u{feff}{}", sheet.replace('\n', "\r\n")),
            sheet.replace(&format!("{CUT}\n"), ""),
            block.into(),
        ] {
            assert_eq!(wording(&saved, &sheet, block), block);
        }
        assert!(differs(block, "# Notes\nFee: due now") && !differs("a \r\nb", "a\nb\n"));
    }
}
