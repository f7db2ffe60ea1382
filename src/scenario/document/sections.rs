//! Whether a document has the template's headings.

use std::ops::Range;

use super::markup::{self, Heading};
use super::subject::folded;
use crate::order::Order;
use crate::scenario::language::Messages;
use crate::scenario::outcome::Outcome;

/// A heading of the template, with those under it.
struct Section<'a> {
    heading: &'a Heading,
    /// The heading's words on either side of each gap.
    parts: Vec<String>,
    within: Vec<Section<'a>>,
}

/// How many sections and subsections a template has. Its title is neither.
pub fn count(template: &str) -> (usize, usize) {
    let headings = markup::headings(template);
    let (_, body) = split_title(&headings);
    let sections = tree(body).len();
    (sections, body.len() - sections)
}

pub fn check(text: &str, template: &str, say: &Messages) -> Outcome {
    let (wanted, headings) = (markup::headings(template), markup::headings(text));
    if wanted.is_empty() {
        return Outcome::failed(say.no_headings.text());
    }
    let (title, body) = split_title(&wanted);
    let names = headings.iter().map(|heading| Some(folded(heading.name()))).collect();
    let mut search = Search { headings: &headings, names, missing: Vec::new() };
    let mut discrepancies = Vec::new();
    // A document words its own title, so any heading of that rank will do.
    if let Some(title) = title {
        let is_title =
            |heading: &Heading| heading.level <= title.level || folded(heading.name()) == folded(title.name());
        match headings.iter().position(is_title) {
            Some(found) if tree(body).iter().all(|it| !it.fits_by_name(&folded(headings[found].name()))) => {
                search.names[found] = None;
            }
            Some(_) => {}
            None => discrepancies.push(say.missing_title.with(&[&title.text])),
        }
    }
    search.find(&tree(body), 0..headings.len(), None);
    search.missing.order_by_key(|(heading, _)| heading.span.start);
    discrepancies.extend(search.missing.iter().map(|(heading, parent)| match parent {
        Some(parent) => say.missing_subsection.with(&[&heading.text, &parent.text]),
        None => say.missing_section.with(&[&heading.text]),
    }));
    let (sections, subsections) = count(template);
    let lost = search.missing.iter().filter(|(_, parent)| parent.is_none()).count();
    let result = match search.missing.len() {
        0 => say.sections.with(&[&sections, &subsections]),
        all => say.sections_of.with(&[&(sections - lost), &sections, &(subsections - (all - lost)), &subsections]),
    };
    Outcome::measured(result, discrepancies)
}

/// A first heading that outranks all the others is the title.
fn split_title(headings: &[Heading]) -> (Option<&Heading>, &[Heading]) {
    match headings {
        [first, rest @ ..] if !rest.is_empty() && rest.iter().all(|it| it.level > first.level) => (Some(first), rest),
        _ => (None, headings),
    }
}

fn tree(mut headings: &[Heading]) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    while let [heading, rest @ ..] = headings {
        let (within, after) = rest.split_at(rest.iter().take_while(|next| next.level > heading.level).count());
        let (name, mut parts, mut start) = (heading.name(), Vec::new(), 0);
        for gap in markup::gaps(name) {
            parts.push(folded(&name[start..gap.start]));
            start = gap.end;
        }
        parts.push(folded(&name[start..]));
        sections.push(Section { heading, parts, within: tree(within) });
        headings = after;
    }
    sections
}

impl Section<'_> {
    /// A gap stands for any words, or for none.
    fn fits(&self, name: &str) -> bool {
        let [first, middle @ .., last] = &self.parts[..] else { return self.parts == [name] };
        let inner = name.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
        let past = |rest: &'_ str, part: &String| rest.find(part.as_str()).map(|at| at + part.len());
        inner.is_some_and(|inner| middle.iter().try_fold(0, |at, part| Some(at + past(&inner[at..], part)?)).is_some())
    }

    fn fits_by_name(&self, name: &str) -> bool {
        self.parts.len() == 1 && self.fits(name)
    }
}

struct Search<'a> {
    headings: &'a [Heading],
    /// `None` once a heading has been taken for one of the template's.
    names: Vec<Option<String>>,
    /// Each with its parent.
    missing: Vec<(&'a Heading, Option<&'a Heading>)>,
}

impl<'a> Search<'a> {
    /// Order and rank are free, but a subsection must stand between its section and the next one.
    fn find(&mut self, sections: &[Section<'a>], range: Range<usize>, parent: Option<&'a Heading>) {
        let mut by_strictness = Vec::from_iter(sections);
        by_strictness.order_by_key(|section| (section.parts.len() > 1, section.parts.iter().all(String::is_empty)));
        let mut places: Vec<_> = by_strictness.into_iter().map(|it| (it, self.take(it, range.clone()))).collect();
        places.order_by_key(|(_, place)| (place.is_none(), *place));
        for (n, &(section, place)) in places.iter().enumerate() {
            let next = places.get(n + 1).and_then(|(_, next)| *next).unwrap_or(range.end);
            if place.is_none() {
                self.missing.push((section.heading, parent));
            }
            self.find(&section.within, place.map_or(range.clone(), |place| place + 1..next), Some(section.heading));
        }
    }

    fn take(&mut self, section: &Section, range: Range<usize>) -> Option<usize> {
        let is_any = section.parts.iter().all(String::is_empty);
        let fits = |&n: &usize| {
            self.names[n].as_ref().is_some_and(|name| section.fits(name))
                && (!is_any || self.headings[n].level == section.heading.level)
        };
        let found =
            range.filter(fits).min_by_key(|&n| (self.headings[n].level as u8).abs_diff(section.heading.level as u8))?;
        self.names[found] = None;
        Some(found)
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::outcome;
    use crate::scenario::action::Check;

    const TEMPLATE: &str =
        "# Vision: {{project}}\n## 1. Introdução\n### Risks\n## 2. Scope of [product]\n### Risks\n### <feature>\n";

    fn check(text: &str) -> String {
        outcome(Check::Sections, text, TEMPLATE, &[]).in_full()
    }

    #[test]
    fn numbers_case_accents_markup_order_and_gaps_are_free() {
        let text =
            "# Atlas\n## Scope of Atlas\n### Booking\n### 7.2 RISKS:\n\n**Introducao**\n---\n### Risks\n## Annex";
        assert_eq!(check(text), "2 sections, 3 subsections");
    }

    #[test]
    fn a_subsection_counts_only_under_its_own_section() {
        let text = "# A\n## Introdução\n### Risks\n### Risks\n## Scope of A\n### Booking";
        let expected =
            "2 of 2 sections, 2 of 3 subsections\nmissing subsection \"Risks\", under \"2. Scope of [product]\"";
        assert_eq!(check(text), expected);
    }

    #[test]
    fn prose_code_and_longer_names_are_not_the_heading() {
        let text =
            "# A\nIntrodução\n```\n## Introdução\n```\n## Introdução geral\n### Risks\n## Scope of A\n### Risks\n### B";
        assert_eq!(check(text), "1 of 2 sections, 3 of 3 subsections\nmissing section \"1. Introdução\"");
    }

    #[test]
    fn a_template_without_headings_passes_nothing() {
        assert_eq!(outcome(Check::Sections, "# A", "prose", &[]).result, "the template has no headings to look for");
    }
}
