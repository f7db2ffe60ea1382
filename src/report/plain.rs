//! The one place where a run's text is made harmless for a terminal.

use std::borrow::Cow;

/// What to show in place of a character that a terminal would obey or mismeasure; `None` for an ordinary one.
///
/// Line breaks are the caller's to handle.
pub fn stand_in(c: char) -> Option<&'static str> {
    match c {
        '\t' | '\u{2028}' | '\u{2029}' => Some(" "),
        // Terminals disagree on the width that a variation selector gives.
        '\r' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ad}' | '\u{200e}' | '\u{200f}' => Some(""),
        '\u{1b}' => Some("␛"),
        // Direction overrides would reorder the text around them.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some("\u{fffd}"),
        _ if c.is_control() && c != '\n' => Some("\u{fffd}"),
        _ => None,
    }
}

/// The text with its line breaks, and nothing else that a terminal would obey.
pub fn text(text: &str) -> Cow<'_, str> {
    if !text.chars().any(|c| stand_in(c).is_some()) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        safe.push_str(stand_in(c).unwrap_or(c.encode_utf8(&mut [0; 4])));
    }
    safe.into()
}

/// The text on one line.
pub fn line(words: &str) -> String {
    text(words).replace('\n', " ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn escape_sequences_become_text() {
        assert_eq!(super::text("a\u{1b}[2Jb\u{9b}\u{7}\r\nc\td"), "a␛[2Jb\u{fffd}\u{fffd}\nc d");
        assert_eq!(super::line("one\ntwo\u{202e}"), "one two\u{fffd}");
    }
}
