//! The names, titles and list items of an answer, and where each comes from.

use foldhash::{HashMap, HashMapExt};

use super::facts::Claim;
use super::language::{self, Cue, Language};
use super::{names, prose};
use crate::order::Order;
use crate::run::Block;
use crate::text::fold::Folded;
use crate::text::{self, Span, overlap, place};
use crate::values::words::{self, Stem};
use crate::values::{Support, Value};

/// A longer item is a statement, which the block may put in other words.
const ITEM_WORDS: usize = 3;
/// How many places of a word are weighed, and how many are kept as evidence.
const PLACES: usize = 128;
const EVIDENCE: usize = 5;
/// The most claims of one answer.
const MOST: usize = 400;

/// A text with the places of its words.
struct Concordance<'a> {
    text: &'a str,
    words: HashMap<Folded, Vec<Span>>,
    stems: HashMap<Stem, Vec<Span>>,
}

impl<'a> Concordance<'a> {
    fn new(text: &'a str) -> Self {
        let room = (text.len() / 16).min(1024);
        let mut words = HashMap::<_, Vec<Span>>::with_capacity(room);
        let mut stems = HashMap::<_, Vec<Span>>::with_capacity(room);
        for span in text::words(text) {
            let places = words.entry(names::key(&text[span.clone()])).or_default();
            if places.len() < PLACES {
                stems.entry(Stem::of(&text[span.clone()])).or_default().push(span.clone());
                places.push(span);
            }
        }
        Self { text, words, stems }
    }

    fn places(&self, word: &str) -> &[Span] {
        self.words.get(&names::key(word)).map_or(&[], Vec::as_slice)
    }

    fn of_stem(&self, word: &str) -> &[Span] {
        self.stems.get(&Stem::of(word)).map_or(&[], Vec::as_slice)
    }

    /// Where the text has this word of a name: itself, the name that it abbreviates, or the place of "Korean".
    fn forms(&self, word: &str) -> Vec<Span> {
        let is_acronym = word.len() > 1 && !word.trim_end_matches('s').contains(char::is_lowercase);
        let mut found = self.places(word).to_vec();
        // "US" is not "us".
        found.retain(|span| !is_acronym || word.len() > 3 || names::is_capitalised(&self.text[span.clone()]));
        if found.is_empty() && is_acronym {
            found.extend(names::spelled_out(self.text, word.trim_end_matches('s')));
        }
        if found.is_empty() {
            found.extend(
                names::kin(word)
                    .iter()
                    .flat_map(|other| self.places(other))
                    .filter(|span| names::is_capitalised(&self.text[(*span).clone()]))
                    .cloned(),
            );
        }
        if found.is_empty() && language::is_region(word) {
            // A state's postal code: its initial, and one more of its letters.
            let codes = word
                .to_uppercase()
                .chars()
                .skip(1)
                .map(|letter| String::from_iter(word.chars().take(1).chain([letter])))
                .collect::<Vec<_>>();
            found.extend(
                codes
                    .iter()
                    .flat_map(|code| self.places(code).iter().filter(|span| self.text[(*span).clone()] == **code))
                    .cloned(),
            );
        }
        if found.is_empty() {
            // "Recommended" in a heading is the block's "recommend".
            found.extend(
                self.of_stem(word).iter().filter(|span| !names::is_capitalised(&self.text[(*span).clone()])).cloned(),
            );
        }
        found
    }

    /// The places that back a name; none if it is not here.
    fn name(&self, name: &str, known: &dyn Fn(&str) -> bool) -> Vec<Span> {
        let tells = |word: &&str| {
            names::is_capitalised(word)
                && !names::is_title(word)
                && word.chars().nth(1).is_some()
                && !names::is_stop(word)
        };
        let mut parts = Vec::from_iter(text::words(name).map(|word| &name[word]).filter(tells));
        if parts.is_empty() {
            parts.extend(text::words(name).map(|word| &name[word]));
        }
        // As in a link or a handle.
        if let (joined @ [_, ..], [_, _, ..]) = (self.places(&parts.concat()), &parts[..]) {
            return joined.to_vec();
        }
        let places = Vec::from_iter(parts.iter().map(|part| self.forms(part)));
        let Some(rarest) = places.iter().filter(|places| !places.is_empty()).min_by_key(|places| places.len()) else {
            return self.abbreviated(name);
        };
        let around = |anchor: &Span| {
            let near = place::line_near(self.text, anchor.clone(), name.len() + 16);
            let found = places.iter().filter_map(|places| {
                places
                    .iter()
                    .filter(|span| text::covers(&near, span))
                    .min_by_key(|span| span.start.abs_diff(anchor.start))
            });
            found.fold((0, anchor.clone()), |(count, all), span| {
                (count + 1, all.start.min(span.start)..all.end.max(span.end))
            })
        };
        let mut found = Vec::from_iter(rarest.iter().map(around));
        let most = found.iter().map(|(count, _)| *count).max().unwrap_or(0);
        found.retain(|(count, _)| *count == most);
        // "B. Lima" is not Ana Lima, and "north to South Korea" is not North Korea.
        if let ([first, _], Some(last)) = (&Vec::from_iter(text::words(name))[..], places.last())
            && let given = &name[first.clone()]
            && (given.len() == 1 || Cue::OtherPlace.phrases().opening(given).is_some())
            && self.is_anothers(last, given)
        {
            return Vec::new();
        }
        let is_backed = match places.iter().position(Vec::is_empty) {
            _ if most == parts.len()
                && found.iter().any(|(_, span)| {
                    text::words(&self.text[span.clone()]).count() <= text::words(name).count() + 1
                }) =>
            {
                true
            }
            // "John Smith" is neither John Doe nor Mary Smith.
            None => {
                !(parts.len() == 2
                    && self.is_anothers(&places[1], parts[0])
                    && places[0].iter().all(|first| names::after(self.text, first.end).is_some()))
            }
            Some(_) if parts.iter().zip(&places).all(|(part, places)| !places.is_empty() || known(part)) => true,
            // The text may give a surname alone.
            Some(0) if parts.len() == 2 && name.split(' ').count() == 2 => {
                places[1].iter().any(|span| names::is_name(self.text, span)) && !self.is_anothers(&places[1], parts[0])
            }
            Some(_) => !self.abbreviated(name).is_empty(),
        };
        if is_backed { found.into_iter().map(|(_, span)| span).collect() } else { Vec::new() }
    }

    /// Where the text has "WHO" for "World Health Organization". Two letters meet by chance, unless they are a country's.
    fn abbreviated(&self, name: &str) -> Vec<Span> {
        let short = names::abbreviation(name).filter(|short| short.len() > 2 || name.starts_with("United "));
        let dotted = |short: &str| String::from_iter(short.chars().flat_map(|letter| [letter, '.']));
        let places = |short: String| {
            Vec::from_iter(
                names::occurrences(self.text, &short)
                    .chain(names::occurrences(self.text, &dotted(&short)))
                    .take(PLACES),
            )
        };
        short.map(places).unwrap_or_default()
    }

    /// Whether the text gives this surname another first name.
    fn is_anothers(&self, surnames: &[Span], given: &str) -> bool {
        let mut firsts = surnames
            .iter()
            .filter_map(|surname| names::before(self.text, surname.start))
            .map(|first| &self.text[first])
            .filter(|first| !names::is_title(first))
            .peekable();
        firsts.peek().is_some()
            && firsts.all(|first| !names::is_short_for(first, given) && !names::is_short_for(given, first))
    }

    /// The places where most of an item's words stand on one line.
    fn item(&self, item: &str, language: Language) -> Vec<Span> {
        let forms = |word: words::Word| {
            let alike = language.same_as(word.stem).iter().filter(|&&stem| stem != word.stem).chain([&word.stem]);
            Vec::from_iter(
                alike
                    .filter_map(|stem| self.stems.get(stem))
                    .flatten()
                    .filter(|span| names::may_be(&item[word.span.clone()], &self.text[(*span).clone()])),
            )
        };
        let places = Vec::from_iter(words::content(item).filter(|word| !language.is_light(word.stem)).map(forms));
        let on_line = |anchor: &Span| {
            let line = place::line_near(self.text, anchor.clone(), 300);
            places.iter().filter(|places| places.iter().any(|span| text::covers(&line, span))).count()
        };
        let rarest = places.iter().filter(|places| !places.is_empty()).min_by_key(|places| places.len());
        let mut found = Vec::from_iter(rarest.into_iter().flatten().map(|&span| (on_line(span), span.clone())));
        let most = found.iter().map(|(count, _)| *count).max().unwrap_or(0);
        found.retain(|(count, _)| {
            *count == most && (2 * most >= places.len() || places.iter().all(|places| !places.is_empty()))
        });
        found.into_iter().map(|(_, span)| span).collect()
    }
}

/// All that a block's answers are checked against.
pub struct Tracer<'a> {
    question: &'a str,
    block: Option<Concordance<'a>>,
    asked: Vec<Concordance<'a>>,
    golds: Vec<Concordance<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Name,
    Item,
}

impl<'a> Tracer<'a> {
    pub fn new(block: &'a Block) -> Self {
        Self::within(block, block.text())
    }

    /// With `text`, such as one line, in the place of the block.
    pub fn within(block: &'a Block, text: Option<&'a str>) -> Self {
        let turns = block.history.iter().map(|turn| turn.content.as_str());
        Self {
            question: &block.question,
            block: text.map(Concordance::new),
            asked: turns.chain([block.question.as_str()]).map(Concordance::new).collect(),
            golds: block.gold.alternatives().map(Concordance::new).collect(),
        }
    }

    /// The claims of an answer, in order. Its `values` are none.
    pub fn claims(&self, text: &str, values: &[Value], language: Language) -> Vec<Claim> {
        let read = || self.block.iter().chain(&self.asked);
        let is_common = |word: &str| {
            read().any(|source| {
                source.of_stem(word).iter().any(|span| !names::is_capitalised(&source.text[span.clone()]))
            })
        };
        let is_a_name = |word: &str| {
            read().any(|source| {
                source
                    .places(word)
                    .iter()
                    .any(|span| names::is_name(source.text, span) || source.text[span.end..].starts_with(':'))
            })
        };
        // "Paula" is a name beside a block's "Paulo".
        let is_like_a_name = |word: &str| {
            read()
                .any(|source| source.of_stem(word).iter().any(|span| !names::may_be(word, &source.text[span.clone()])))
        };
        let taken = Vec::from_iter(values.iter().map(Value::span));
        let found = names::all(text, &taken, language, &|word| {
            if is_common(word) { Some(false) } else { (is_a_name(word) || is_like_a_name(word)).then_some(true) }
        });
        let mut spans = Vec::from_iter(found.into_iter().map(|span| (span, Form::Name)));
        let is_free =
            |item: &Span| !taken.iter().chain(spans.iter().map(|(span, _)| span)).any(|other| overlap(other, item));
        let items = Vec::from_iter(items(text, language).into_iter().take(MOST).filter(is_free));
        spans.extend(items.into_iter().map(|span| (span, Form::Item)));
        spans.order_by_key(|(span, _)| span.start);
        spans.into_iter().take(MOST).map(|(span, form)| self.trace(text, span, form, language)).collect()
    }

    fn trace(&self, text: &str, span: Span, form: Form, language: Language) -> Claim {
        let said = &text[span.clone()];
        let known =
            |word: &str| names::is_everyday(word) || self.asked.iter().any(|asked| !asked.places(word).is_empty());
        let find = |source: &Concordance| match form {
            Form::Name => source.name(said, &known),
            Form::Item => source.item(said, language),
        };
        let has = |sources: &[Concordance]| sources.iter().any(|source| !find(source).is_empty());
        let is_asked = has(&self.asked);
        let mut evidence = self.block.as_ref().map(find).unwrap_or_default();
        let support = match &self.block {
            Some(block) if !evidence.is_empty() => {
                let around = [self.question, &text[place::sentence(text, span.clone())]];
                let wanted = words::Wanted::new(around.into_iter().flat_map(words::content).map(|word| word.stem));
                let shared = |span: &Span| {
                    let line = &block.text[place::line_near(block.text, span.clone(), 300)];
                    wanted.find_in(line).fold(0u128, |all, (at, _)| all | 1 << (at % 128)).count_ones()
                };
                evidence.order_by_cached_key(|span| std::cmp::Reverse(shared(span)));
                evidence.dedup();
                evidence.truncate(EVIDENCE);
                Support::Block
            }
            _ if is_asked => Support::Question,
            None => Support::Unknown,
            _ if has(&self.golds) => Support::Gold,
            _ => Support::None,
        };
        Claim { span, support, evidence, is_asked }
    }
}

/// The short entries of a list, in a line or as bullets. An answer of a few words is a list of one.
fn items(text: &str, language: Language) -> Vec<Span> {
    let is_short = |item: &Span| {
        let item = &text[item.clone()];
        let telling = words::content(item).filter(|word| !language.is_light(word.stem)).count();
        (1..=ITEM_WORDS).contains(&telling)
            && item.split_whitespace().count() <= ITEM_WORDS + 1
            && !item.contains(':')
            && prose::opening_polarity(item).is_none()
            && ![Cue::Courtesy, Cue::Decline, Cue::Copula, Cue::Negation]
                .iter()
                .any(|cue| cue.phrases_in(language).occur_in(item))
    };
    let entries = |line: Span| {
        let part = &text[line.clone()];
        let marks = part.match_indices([',', ';']).map(|(at, _)| at..at + 1);
        let is_apart = |and: &Span| part[..and.start].ends_with(' ') && part[and.end..].starts_with(' ');
        let mut cuts = Vec::from_iter(
            marks
                .chain(Cue::And.phrases_in(language).find_in(part).filter(is_apart))
                .chain([0..0, part.len()..part.len()]),
        );
        cuts.order_by_key(|cut| (cut.start, cut.end));
        let spans = cuts
            .windows(2)
            .map(|ends| prose::trimmed(text, line.start + ends[0].end..line.start + ends[1].start.max(ends[0].end)));
        Vec::from_iter(spans.filter(|span| !span.is_empty()))
    };
    let is_one_sentence = place::sentence(text, 0..0).end >= text.trim_end().len();
    if is_one_sentence {
        let from = text.rfind(": ").map_or(0, |colon| colon + 1);
        let mut entries = entries(from..text.len());
        // In "She likes tea, jam and rice", the list starts with the last word before the comma.
        if entries.len() >= 3
            && entries[1..].iter().all(is_short)
            && let Some(last) = words::content(&text[entries[0].clone()])
                .last()
                .filter(|_| text[entries[0].clone()].split_whitespace().count() > 2)
        {
            entries[0] = entries[0].start + last.span.start..entries[0].start + last.span.end;
        }
        return if entries.iter().all(is_short) { entries } else { Vec::new() };
    }
    let bullet = |line: &str| {
        let rest = line
            .trim_start()
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .strip_prefix(['-', '*', '•', '.', ')'])?
            .strip_prefix(' ')?;
        let start = rest.as_ptr() as usize - text.as_ptr() as usize;
        Some(prose::trimmed(text, start..start + rest.len())).filter(|_| !rest.trim_end().ends_with([':', '*']))
    };
    let bullets = Vec::from_iter(text.lines().filter_map(bullet));
    // Among sentences, a short one is a step or a heading.
    if bullets.iter().all(is_short) { bullets } else { Vec::new() }
}
