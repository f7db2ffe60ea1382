//! Differences between two texts, as styles over their words.

use std::time::{Duration, Instant};

use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{ChangeTag, DiffOp, DiffTag};
use unicode_segmentation::UnicodeSegmentation;

use super::Styled;
use crate::tui::theme::Ink;
use crate::words::t;

/// Past this, `similar` settles for a coarser diff, so that a frame is never late.
const PATIENCE: Duration = Duration::from_millis(6);

/// Lines of context around each change in a diff of lines.
const CONTEXT: usize = 2;

/// The rest of a longer diff is only counted, since all of it is wrapped for every frame.
const MOST_LINES: usize = 10_000;

/// `TextDiff` would bring all of its algorithms into the program, which is most of a megabyte.
fn steps(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut steps = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) =
        myers::diff_deadline(&mut steps, old, 0..old.len(), new, 0..new.len(), Some(Instant::now() + PATIENCE));
    steps.into_inner().into_inner().into_ops()
}

/// `new`, with the words that it adds marked and the words of `old` that it lacks struck out.
pub fn words(old: &str, new: &str) -> Styled {
    let (old, new): (Vec<_>, Vec<_>) = (old.split_word_bounds().collect(), new.split_word_bounds().collect());
    let steps = steps(&old, &new);
    let (mut styled, mut removed, mut added) = (Styled::default(), String::new(), String::new());
    let mut changes = steps.iter().flat_map(|step| step.iter_changes(&old[..], &new[..])).peekable();
    while let Some(change) = changes.next() {
        let word = change.value();
        let more_changes = changes.peek().is_some_and(|next| next.tag() != ChangeTag::Equal);
        // A space between two changed words is part of the change, or every phrase would fall to pieces.
        let bridges = word.trim().is_empty() && more_changes && !(removed.is_empty() && added.is_empty());
        match change.tag() {
            ChangeTag::Delete => removed.push_str(word),
            ChangeTag::Insert => added.push_str(word),
            ChangeTag::Equal if bridges => [&mut removed, &mut added].into_iter().for_each(|side| side.push_str(word)),
            ChangeTag::Equal => {
                flush(&mut styled, &mut removed, &mut added);
                styled.plain(word);
            }
        }
    }
    flush(&mut styled, &mut removed, &mut added);
    styled
}

fn flush(styled: &mut Styled, removed: &mut String, added: &mut String) {
    let gap = if removed.is_empty() || added.is_empty() { "" } else { " " };
    styled.push(&removed, Ink::Removed).plain(gap).push(&added, Ink::Added);
    removed.clear();
    added.clear();
}

/// The lines that changed, signed `-` and `+`, with a little around them; empty when none did.
pub fn lines(old: &str, new: &str) -> Styled {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let (mut styled, mut count) = (Styled::default(), 0);
    for group in similar::group_diff_ops(steps(&old, &new), CONTEXT) {
        if count < MOST_LINES {
            styled.then("\n     ⋯");
        }
        for op in group {
            let (tag, in_old, in_new) = op.as_tag_tuple();
            let mut add = |sign: &str, ink, lines: &[&str], numbers: std::ops::Range<usize>| {
                let room = MOST_LINES.saturating_sub(count);
                count += numbers.len();
                for n in numbers.take(room) {
                    styled.line().push(format!("{:>4} ", n + 1), Ink::Muted);
                    styled.push(format!("{sign} {}", lines[n]), ink);
                }
            };
            if tag == DiffTag::Equal {
                add(" ", Ink::Plain, &new, in_new);
            } else {
                add("-", Ink::Bad, &old, in_old);
                add("+", Ink::Good, &new, in_new);
            }
        }
    }
    if count > MOST_LINES {
        styled.line().push(t!("The diff goes on for {n} more {n:line|lines}.", n = count - MOST_LINES), Ink::Caution);
    }
    styled
}

#[cfg(test)]
mod tests {
    use super::{Ink, Styled};

    fn painted(styled: &Styled, ink: Ink) -> Vec<&str> {
        let paints = styled.paints.iter().filter(|paint| paint.ink == ink && !paint.span.is_empty());
        paints.map(|paint| &styled.text[paint.span.clone()]).collect()
    }

    #[test]
    fn a_changed_phrase_stays_whole_and_punctuation_is_no_part_of_a_word() {
        let diff = super::words("due next Monday in Denver", "due this Friday in Denver.");
        assert_eq!(painted(&diff, Ink::Removed), ["next Monday"]);
        assert_eq!(painted(&diff, Ink::Added), ["this Friday", "."]);
    }

    #[test]
    fn a_diff_that_is_cut_says_by_how_much() {
        let diff = super::lines("", &"new\n".repeat(super::MOST_LINES + 3));
        assert_eq!(diff.text.lines().count(), super::MOST_LINES + 1);
        assert!(diff.text.ends_with("3 more lines."));
    }

    #[test]
    fn equal_blocks_have_no_changed_lines() {
        assert!(super::lines("a\nb", "a\nb").is_empty());
        let diff = super::lines("a\nb", "a\nc");
        assert_eq!((painted(&diff, Ink::Bad), painted(&diff, Ink::Good)), (vec!["- b"], vec!["+ c"]));
    }
}
