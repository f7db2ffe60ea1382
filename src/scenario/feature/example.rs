//! One row of an outline's examples, and how its values go into a step.

use crate::text::shell_quoted;

/// The default has no values, and changes nothing.
#[derive(Clone, Copy, Default)]
pub struct Example<'a> {
    pub names: &'a [String],
    pub values: &'a [String],
}

impl Example<'_> {
    pub fn fill(&self, text: &str) -> String {
        self.fill_with(text, |_, value| value.to_owned())
    }

    /// Each value stays one piece of text to the shell, except one that opens the command: that one is the command.
    pub fn fill_command(&self, command: &str) -> String {
        self.fill_with(command, |before, value| {
            if before.trim().is_empty() {
                return value.to_owned();
            }
            let quoted = shell_quoted(value);
            match open_quote(before) {
                Some(quote) => format!("{quote}{quoted}{quote}"),
                None => quoted,
            }
        })
    }

    /// The values that a scenario's name does not already show, as ` (agent: a.sh)`.
    pub fn label_beside(&self, name: &str) -> String {
        if self.fill(name) != name || self.names.is_empty() {
            return String::new();
        }
        let pairs: Vec<_> =
            self.names.iter().zip(self.values).map(|(name, value)| format!("{name}: {value}")).collect();
        format!(" ({})", pairs.join(", "))
    }

    /// One pass, so that a value which looks like a `<name>` stays as it is.
    fn fill_with(&self, text: &str, spell: impl Fn(&str, &str) -> String) -> String {
        let mut pieces = text.split('<');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let named = piece.split_once('>').and_then(|(name, rest)| {
                let (_, value) = self.names.iter().zip(self.values).find(|(known, _)| *known == name)?;
                Some(spell(&filled, value) + rest)
            });
            filled += &named.unwrap_or_else(|| format!("<{piece}"));
        }
        filled
    }
}

/// The quote that the shell is inside at the end of this text. `$(` starts afresh, even within double quotes.
fn open_quote(command: &str) -> Option<char> {
    let (mut open, mut chars) = (Vec::new(), command.chars().peekable());
    while let Some(c) = chars.next() {
        match (open.last(), c) {
            (Some('\''), '\'') | (Some('"'), '"') | (Some('('), ')') | (Some('`'), '`') => drop(open.pop()),
            (Some('\''), _) => {}
            (_, '\\') => drop(chars.next()),
            (_, '$') if chars.peek() == Some(&'(') => open.extend(chars.next()),
            (_, '`') => open.push(c),
            (Some('"'), _) => {}
            (_, '\'' | '"' | '(') => open.push(c),
            _ => {}
        }
    }
    open.pop().filter(|c| matches!(c, '\'' | '"'))
}

#[cfg(test)]
mod tests {
    use super::Example;

    #[test]
    fn only_known_names_are_filled_and_only_once() {
        let (names, values) = (["a", "b"].map(String::from), ["<b>", "2"].map(String::from));
        assert_eq!(Example { names: &names, values: &values }.fill("<a> < <b> <c>"), "<b> < 2 <c>");
    }

    #[cfg(unix)]
    #[test]
    fn a_value_reaches_the_command_as_text_inside_any_quotes() {
        let (names, values) = (["v".to_owned()], [r#"it's "$HOME"; `echo` \ * (a)"#.to_owned()]);
        for command in ["printf %s <v>", "printf %s '<v>'", r#"printf %s "<v>""#, r#"printf %s "$(printf %s <v>)""#] {
            let command = Example { names: &names, values: &values }.fill_command(command);
            let output = std::process::Command::new("sh").args(["-c", &command]).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout), values[0], "{command}");
        }
    }
}
