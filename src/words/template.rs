//! A text with gaps, and how they are filled.

use std::fmt::Display;

use super::{Lang, text};

/// What `t!` calls when it has arguments. `names` has their names, parted by spaces.
#[inline(never)]
pub fn filled(english: &'static str, names: &str, values: &[&dyn Display]) -> String {
    let template = text(english);
    let (language, mut filled) = (Lang::current().catalogue(), String::with_capacity(template.len() + 16));
    for part in template.split_inclusive('}') {
        let (text, gap) = part.split_once('{').unwrap_or((part, ""));
        filled.push_str(text);
        let Some(gap) = gap.strip_suffix('}') else { continue };
        let (name, manner) = gap.split_at(gap.find([':', ',']).unwrap_or(gap.len()));
        let value = names.split(' ').zip(values).find(|(own, _)| *own == name).map(|(_, value)| value.to_string());
        let value = value.unwrap_or_default();
        match manner.strip_prefix(':') {
            Some(forms) => {
                let form = value.parse().ok().and_then(|n| language.forms.iter().position(|them| them.contains(&n)));
                let mut forms = forms.split('|');
                filled.extend(form.and_then(|form| forms.clone().nth(form)).or(forms.next_back()));
            }
            None if manner == "," => {
                for (position, digit) in value.char_indices() {
                    let is_parted = position > 0 && (value.len() - position).is_multiple_of(3);
                    filled.extend(is_parted.then_some(language.thousands).into_iter().chain([digit]));
                }
            }
            None => filled.push_str(&value),
        }
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::{Lang, filled};

    #[test]
    fn forms_agree_with_their_own_count() {
        let said = |k: usize, n: usize| filled("{k} of {n,} {n:answer|answers} {k:was|were}", "k n", &[&k, &n]);
        assert_eq!([said(1, 1), said(0, 1_002_030)], ["1 of 1 answer was", "0 of 1,002,030 answers were"]);
        assert_eq!(Lang::Pt.during(|| said(1, 1000)), "1 of 1.000 answers was");
    }

    #[test]
    fn an_argument_is_never_read_as_a_gap() {
        assert_eq!(filled("{a} e {b}", "a b", &[&"{b}", &"{a}"]), "{b} e {a}");
    }
}
