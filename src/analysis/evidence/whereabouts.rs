//! Looks for a gold in the other blocks of its system.
//!
//! A memory delivers the same lines again and again, so each distinct passage is read once, into an index of the
//! words and values that some gold wants. Each gold then looks at a bounded number of passages.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::estimate::Estimate;
use super::facts::{Presence, Whereabouts};
use super::passage;
use super::sighting::Sighting;
use super::target::{self, Item, Target};
use super::terms::{self, Terms};
use crate::order::Order;
use crate::run::{Block, BlockIx, Context, Name, Run};
use crate::text::line_of;
use crate::values::words::{self, Stem, Wanted};
use crate::values::{self, Key, Kind, Sources};

/// How many passages are read for one word.
const LOOKS: usize = 64;

/// How many passages are checked for an item's values, which costs more than its words.
const VALUE_LOOKS: usize = 8;

/// How many other blocks are looked at to tell whether they come from one store, and how many show a template.
const NEIGHBOURS: usize = 48;
const TEMPLATE: usize = 3;

/// For each block that lacked the gold, whether the same system's other blocks have it.
pub fn whereabouts(run: &Run, lacking: &[BlockIx]) -> Vec<Whereabouts> {
    let mut by_system: HashMap<&Option<Name>, HashMap<_, Vec<usize>>> = HashMap::default();
    for (position, &ix) in lacking.iter().enumerate() {
        let asked = (&run[ix].question, Vec::from_iter(run[ix].gold.alternatives()));
        by_system.entry(&run[ix].system).or_default().entry(asked).or_default().push(position);
    }
    let mut stored: HashMap<&Option<Name>, Vec<BlockIx>> = HashMap::default();
    for ix in run.block_ixs().filter(|&ix| run[ix].size() > 0) {
        stored.entry(&run[ix].system).or_default().push(ix);
    }
    let mut found = vec![Whereabouts::Unknown; lacking.len()];
    for (system, golds) in by_system {
        let Some(stored) = stored.get(system) else { continue };
        let searches: Vec<(Vec<Target>, Vec<usize>)> = Vec::from_iter(golds.into_values())
            .into_par_iter()
            .map(|positions| (searchable(run, lacking[positions[0]]), positions))
            .collect();
        let index = Index::new(run, stored, searches.iter().flat_map(|(targets, _)| targets));
        let settle = |(targets, positions): &(Vec<Target>, Vec<usize>)| {
            let traces: Vec<Vec<Trace>> = targets
                .iter()
                .map(|target| target.items.iter().map(|item| index.trace(target, item)).collect())
                .collect();
            let has_others = |&&position: &&usize| stored.iter().any(|&other| other != lacking[position]);
            let conclude = |&position: &usize| match conclude(run, lacking[position], targets, &traces) {
                Whereabouts::NeverSeen if !shares_a_store(run, lacking[position], stored) => {
                    (position, Whereabouts::Unknown)
                }
                found => (position, found),
            };
            positions.iter().filter(has_others).map(conclude).collect::<Vec<_>>()
        };
        for (position, place) in searches.par_iter().flat_map_iter(settle).collect::<Vec<_>>() {
            found[position] = place;
        }
    }
    found
}

fn searchable(run: &Run, ix: BlockIx) -> Vec<Target<'_>> {
    let mut targets = target::targets(&run[ix].question, &run[ix].gold);
    targets.retain(|target| Estimate::unsearchable(target).is_none());
    targets
}

/// A distinct passage, and the first place where it was delivered.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    block: BlockIx,
    offset: usize,
}

/// What the system's blocks have of one item.
#[derive(Clone, Copy)]
enum Trace<'a> {
    Found(Line<'a>),
    /// Something like it is there, or the search was cut short.
    Unclear,
    None,
}

/// Puts together the traces of the items that this block lacks.
fn conclude(run: &Run, ix: BlockIx, targets: &[Target], traces: &[Vec<Trace>]) -> Whereabouts {
    let lacking = run[ix].unpacked();
    let own = lacking.text().unwrap_or_default();
    let of_target = |(target, traces): (&Target, &Vec<Trace>)| {
        let mut traces = traces.clone();
        if traces.len() > 1 {
            let mut seen = Sighting::new(target, &lacking, &super::sources(&lacking)).items.into_iter();
            traces.retain(|_| seen.next().is_some_and(|item| item.presence != Presence::Present));
        }
        // A line that this block has too cannot be what it lacked.
        let is_elsewhere = |trace: &Trace| matches!(trace, Trace::Found(found) if !own.contains(found.text));
        let lacks_figure = target.values.iter().any(|value| value.kind() != Kind::Code);
        match traces.first() {
            Some(Trace::Found(Line { block, offset, .. })) if traces.iter().all(is_elsewhere) => {
                Whereabouts::Elsewhere {
                    block: *block,
                    line: line_of(&run[*block].read().unwrap_or_default(), *offset),
                }
            }
            Some(_)
                if traces.iter().all(|trace| matches!(trace, Trace::None))
                    && Estimate::excuse(target, lacks_figure, own).is_none() =>
            {
                Whereabouts::NeverSeen
            }
            _ => Whereabouts::Unknown,
        }
    };
    let places = targets.iter().zip(traces).map(of_target);
    let hope = |place: &Whereabouts| match place {
        Whereabouts::Elsewhere { .. } => 0,
        Whereabouts::Unknown => 1,
        Whereabouts::NeverSeen => 2,
    };
    places.min_by_key(hope).unwrap_or(Whereabouts::Unknown)
}

/// Whether the block is drawn from the same store as others, without which their lacking a fact proves nothing.
///
/// It shows by a line that was also delivered for another question, or by the question's subject turning up there.
fn shares_a_store(run: &Run, ix: BlockIx, stored: &[BlockIx]) -> bool {
    let (block, own) = (&run[ix], run[ix].read().unwrap_or_default());
    // A run is mostly in the order of its stores.
    let near = &stored[stored.partition_point(|&other| other < ix).saturating_sub(NEIGHBOURS / 2)..];
    let others =
        || near.iter().map(|&other| &run[other]).filter(|other| other.question != block.question).take(NEIGHBOURS);
    let says_something = |line: &&str| {
        words::content(line).nth(2).is_some() && !line.trim_end().ends_with(':') && !line.starts_with('#')
    };
    let is_shared = |line: &str| {
        let count = others().filter(|other| parts(other).any(|part| part.contains(line))).count();
        // A line that is in every one of many blocks is a template's, unless the blocks are all the same.
        count > 0 && (count < TEMPLATE || others().nth(count).is_some() || 4 * line.len() > own.len())
    };
    let subject = Target::new(&block.question, "", 0);
    let names = subject.topic & subject.names;
    let is_about_the_same =
        |other: &Block| names != 0 && parts(other).fold(0, |all, part| all | subject.terms_in(part)) & names == names;
    own.lines().filter(says_something).take(LOOKS).any(is_shared)
        || others().any(is_about_the_same)
        || others().any(|other| other.size() == own.len() && other.read().is_some_and(|text| text == own))
}

fn parts(block: &Block) -> impl Iterator<Item = &str> {
    block.context.iter().flat_map(Context::parts)
}

/// What a passage can be looked up by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Clue {
    Word(Stem),
    Value(Key),
}

/// Dates and counts are everywhere, and in many spellings that take working out: they are found by their topic.
fn is_particular(kind: Kind) -> bool {
    !matches!(kind, Kind::Date | Kind::Number)
}

/// Each passage where it first stands.
fn distinct_lines<'a>(run: &'a Run, blocks: &[BlockIx]) -> Vec<Line<'a>> {
    let of_batch = |batch: &[BlockIx]| {
        let (mut parts_read, mut seen, mut lines) = (HashSet::default(), HashSet::default(), Vec::new());
        for &block in batch {
            let placed =
                parts(&run[block]).scan(0, |end, part| Some((std::mem::replace(end, *end + part.len()), part)));
            for (start, part) in placed.filter(|&(_, part)| parts_read.insert(std::ptr::from_ref(part))) {
                let own =
                    passage::split(part).map(|(_, span)| Line { offset: start + span.start, text: &part[span], block });
                let hashed = own.map(|line| (xxhash_rust::xxh3::xxh3_64(line.text.as_bytes()), line));
                lines.extend(hashed.filter(|&(hash, _)| seen.insert(hash)));
            }
        }
        lines
    };
    let (batches, mut seen) = (blocks.par_chunks(1 << 12).map(of_batch).collect::<Vec<_>>(), HashSet::default());
    batches.into_iter().flatten().filter_map(|(hash, line)| seen.insert(hash).then_some(line)).collect()
}

struct Index<'a> {
    lines: Vec<Line<'a>>,
    /// Positions in `lines`, ascending.
    holders: HashMap<Clue, Vec<u32>>,
}

impl<'a> Index<'a> {
    fn new<'t>(run: &'a Run, stored: &[BlockIx], targets: impl Iterator<Item = &'t Target<'t>> + Clone) -> Self {
        let wanted = targets.clone().flat_map(|target| target.stems_of(Terms::MAX)).collect::<HashSet<_>>();
        let mut wanted = Vec::from_iter(wanted);
        wanted.order();
        let wanted = Wanted::new(wanted);
        let values = targets.flat_map(|target| &target.values).filter(|value| is_particular(value.kind()));
        let keys: HashSet<Key> = values.map(values::Found::key).collect();

        let lines = if wanted.stems().is_empty() && keys.is_empty() { Vec::new() } else { distinct_lines(run, stored) };
        let clues = |line: &Line| {
            let mut clues: Vec<Clue> =
                wanted.find_in(line.text).map(|(index, _)| Clue::Word(wanted.stems()[index])).collect();
            if !keys.is_empty() {
                let found = values::find(line.text).into_iter().map(|value| value.key());
                clues.extend(found.filter(|key| keys.contains(key)).map(Clue::Value));
            }
            clues
        };
        let mut holders: HashMap<Clue, Vec<u32>> = HashMap::default();
        // In batches, so that the clues of a large run are never all in memory.
        const BATCH: usize = 1 << 14;
        for (batch, lines) in lines.chunks(BATCH).enumerate() {
            for (position, clues) in lines.par_iter().map(clues).collect::<Vec<_>>().into_iter().enumerate() {
                let position = (batch * BATCH + position) as u32;
                for clue in clues {
                    let list = holders.entry(clue).or_default();
                    list.extend((list.last() != Some(&position)).then_some(position));
                }
            }
        }
        Self { lines, holders }
    }

    fn holding(&self, clue: Clue) -> &[u32] {
        self.holders.get(&clue).map_or(&[], Vec::as_slice)
    }

    /// The passages of the `count` rarest of these words.
    fn rarest(&self, target: &Target, words: Terms, count: usize) -> Vec<&[u32]> {
        let forms = |word| target.stems_of(word).map(|stem| self.holding(Clue::Word(stem))).collect::<Vec<_>>();
        let mut words: Vec<Vec<&[u32]>> = terms::each(words).map(forms).collect();
        words.retain(|forms| forms.iter().any(|list| !list.is_empty()));
        words.order_by_key(|forms| forms.iter().map(|list| list.len()).sum::<usize>());
        words.into_iter().take(count).flatten().collect()
    }

    fn trace(&self, target: &Target, item: &Item) -> Trace<'a> {
        let values = &target.values[item.values.clone()];
        let particular = values.iter().find(|value| is_particular(value.kind()));
        let by_topic = self.rarest(target, target.topic, 2);
        let by_gold = match particular {
            Some(value) => vec![self.holding(Clue::Value(value.key()))],
            None if item.words == 0 => by_topic.clone(),
            None => self.rarest(target, item.words, 2),
        };
        let mut is_unclear = target.has_literal(item.words) || by_gold.iter().any(|list| list.len() > LOOKS);
        let mut candidates: Vec<u32> =
            by_gold.iter().chain(&by_topic).flat_map(|list| list.iter().take(LOOKS)).copied().collect();
        candidates.order();
        candidates.dedup();

        // The less particular the item, the more of the question its line must have.
        let asked = target.topic.count_ones();
        let needed = match (particular.map(values::Found::kind), item.words.count_ones()) {
            (Some(Kind::Code), _) => 0,
            (Some(_), _) | (None, 3..) => 1,
            (None, _) if item.words & target.names != 0 => 1,
            (None, 2) => asked.div_ceil(3).max(1),
            (None, _) => (asked / 2 + 1).min(3),
        };
        let mut likely = Vec::new();
        for line in candidates.into_iter().map(|position| self.lines[position as usize]) {
            let terms = target.terms_in(line.text);
            let shared = (terms & target.topic).count_ones();
            if item.presence(terms, values.len()) == Presence::Present && shared >= needed {
                likely.push((shared, line));
            } else if values.is_empty() {
                is_unclear |= (terms & item.words).count_ones() * 3 >= item.size() * 2;
            }
        }
        likely.order_by_key(|&(shared, _)| std::cmp::Reverse(shared));
        let has_values = |line: &Line| {
            let checked = Sources::new().block(line.text).question(target.question).check_quickly(target.text);
            let backs = |gold: &values::Found| {
                checked
                    .iter()
                    .any(|value| value.span() == gold.span() && !value.evidence().is_empty() && !value.is_weak())
            };
            values.iter().all(backs)
        };
        let mut lines = likely.iter().map(|&(_, line)| line).take(VALUE_LOOKS);
        match (lines.find(|line| values.is_empty() || has_values(line)), particular) {
            (Some(line), _) => Trace::Found(line),
            (None, Some(_)) if by_gold[0].is_empty() => Trace::None,
            (None, None) if !is_unclear && likely.is_empty() && (item.words != 0 || asked > 0) => Trace::None,
            (None, _) => Trace::Unclear,
        }
    }
}
