//! What a language must supply.

use std::fmt::Display;
use std::time::Duration;

use crate::scenario::kind::Kind;

pub struct Language {
    /// As in `# language: pt`.
    pub code: &'static str,
    pub name: &'static str,
    /// Gherkin's keywords that take a colon.
    pub headings: &'static [(&'static str, Heading)],
    /// Gherkin's keywords for a step. The first three are the usual Given, When and Then.
    pub openers: &'static [(&'static str, Opener)],
    pub decimal_mark: char,
    pub steps: &'static [Wording],
    /// Words for how a number stands to a bound, beside the signs.
    pub relations: &'static [(&'static str, Relation)],
    /// Units of time, with their length in seconds.
    pub units: &'static [(&'static str, f64)],
    /// How a signature's line begins, as a pattern over words in lower case and without accents.
    pub signature: &'static str,
    /// Words that make a placeholder of the brackets that they open, whatever the template says.
    pub fill_in: &'static [&'static str],
    /// Words that come before a heading's number in a cross-reference, as a pattern.
    pub section_words: &'static str,
    pub say: Messages,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Feature,
    Rule,
    Background,
    Scenario,
    Outline,
    Examples,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opener {
    Given,
    When,
    Then,
    And,
    Bullet,
}

/// How a number stands to a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    AtLeast,
    AtMost,
    Above,
    Below,
    Equal,
}

/// The ways to write one step. Braces hold an example of what the user fills in.
pub struct Wording {
    pub kind: Kind,
    pub phrases: &'static [&'static str],
    pub meaning: &'static str,
}

/// A sentence with gaps: `{0}` is the first of up to four arguments, and `{0:word|words}` is a word that agrees with it.
#[derive(Clone, Copy)]
pub struct Message(pub(super) &'static str);

pub struct Messages {
    pub columns: [&'static str; 4],
    pub passed: &'static str,
    pub failed: &'static str,
    pub skipped: &'static str,
    pub scenario: &'static str,
    pub step: Message,
    pub after_failed_set_up: Message,
    pub set_up_failed: Message,
    pub no_criterion: Message,
    pub criteria_met: Message,
    pub scenarios_passed: Message,
    pub and_more: Message,
    pub at_line: Message,
    pub inputs_are_the_source: Message,

    pub not_found: Message,
    pub unreadable: Message,
    pub not_text: Message,
    pub agent: Message,
    pub inputs_found: Message,
    pub input_unread: Message,
    pub sections: Message,
    pub time_out: Message,

    pub folder_created: Message,
    pub folder_emptied: Message,
    pub folder_outside: Message,
    pub folder_holds: Message,
    pub folder_among_inputs: Message,
    pub folder_failed: Message,

    pub ended: Message,
    pub exit_code: Message,
    pub killed: Message,
    pub timed_out: Message,
    pub not_started: Message,
    pub output_cut: Message,
    pub took: Message,
    pub printed: Message,
    pub no_number: Message,

    pub document: Message,
    pub document_empty: Message,
    pub document_stale: Message,
    pub no_document: Message,
    pub no_headings: Message,
    pub sections_of: Message,
    pub missing_title: Message,
    pub missing_section: Message,
    pub missing_subsection: Message,
    pub form: Message,
    pub placeholder: Message,
    pub ragged_row: Message,
    pub broken_table: Message,
    pub open_fence: Message,
    pub tight_heading: Message,
    pub reflected: Message,
    pub not_reflected: Message,
    pub backed: Message,
    pub no_values: Message,
    pub set_aside: Message,
    pub unbacked: Message,
    pub nearest: Message,
    pub occurrences: Message,
    pub absent_text: Message,
    pub present_text: Message,
    pub matched: Message,
    pub unmatched: Message,

    pub answers: Message,
    pub answers_of: Message,
    pub cannot_open_run: Message,
    pub partly_read: Message,
    pub not_measured: Message,
    /// What stands for each English piece of a condition's measured figure.
    pub figure_words: &'static [(&'static str, &'static str)],
}

impl Message {
    pub fn with(self, arguments: &[&dyn Display]) -> String {
        crate::words::filled(self.0, "0 1 2 3", arguments)
    }

    pub fn text(self) -> String {
        self.0.to_owned()
    }
}

impl Language {
    /// Given, When and Then.
    pub fn keywords(&self) -> [&'static str; 3] {
        [0, 1, 2].map(|n| self.openers[n].0)
    }

    pub fn seconds(&self, time: Duration) -> String {
        let seconds = format!("{:.2}", time.as_secs_f64());
        let seconds = seconds.strip_suffix(".00").unwrap_or(&seconds);
        format!("{} s", seconds.replace('.', self.decimal_mark.encode_utf8(&mut [0; 4])))
    }
}

#[cfg(test)]
mod tests {
    use super::Message;

    #[test]
    fn words_agree_with_their_count_and_arguments_stay_text() {
        let message = Message("{0} {0:seção|seções} em {1}");
        assert_eq!(message.with(&[&1, &"{0}"]), "1 seção em {0}");
        assert_eq!(message.with(&[&0, &"a"]), "0 seções em a");
    }
}
