//! One JSON document, with its rows anywhere within it.

use std::borrow::Cow;
use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::input::{Input, Opening};
use super::locate::{Group, Locator};
use super::records::{Contents, Kept, Likeness, List, Record, Records, Shape};
use super::skim::Skeleton;
use crate::read::error::Fault;
use crate::read::json::{self, Object};
use crate::read::limits;
use crate::read::path::FieldPath;
use crate::run::Place;

pub fn claims(input: &Input) -> bool {
    match input.buffer.trim_ascii_start() {
        [b'{', ..] => true,
        [b'[', ..] if !input.extension.ends_with("sv") => true,
        _ => input.extension == "json",
    }
}

pub fn open(mut input: Input, opening: &Opening) -> Result<Contents, Fault> {
    if let Some(lists) = input.reopened().and_then(|(file, size)| skimmed(file, size, opening)) {
        return Ok(Contents::held("JSON", Shape::Document, lists));
    }
    input.fill_all()?;
    let text = Arc::new(text_of(input.buffer)?);
    if let Ok(lists) = lists(&text, opening) {
        return Ok(Contents::held("JSON", Shape::Document, lists));
    }
    let mut bytes = Arc::unwrap_or_clone(text).into_bytes();
    json::mend(&mut bytes);
    of_line(text_of(bytes)?, opening)
}

/// A text that needs no mending, as a document.
pub fn of_line(text: String, opening: &Opening) -> Result<Contents, Fault> {
    let lists = lists(&Arc::new(text), opening).map_err(|error| {
        let message = match error.is_eof() {
            true => "the JSON is cut short; copy or write it again".to_owned(),
            false => json::explain(&error),
        };
        Fault::Broken(Place::Line(error.line().max(1) as u64), message)
    })?;
    Ok(Contents::held("JSON", Shape::Document, lists))
}

fn text_of(bytes: Vec<u8>) -> Result<String, Fault> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        Fault::Encoding(Place::Line(1 + memchr::memchr_iter(b'\n', valid).count() as u64))
    })
}

/// Records that are stretches of the document's own text.
struct Stretches(Arc<String>, Vec<Range<usize>>);

impl Records for Stretches {
    fn count(&self) -> usize {
        self.1.len()
    }

    fn get(&self, at: usize) -> (Place, Record<'_>) {
        (Place::Whole, Ok(Some(self.0[self.1[at].clone()].into())))
    }
}

fn lists(text: &Arc<String>, opening: &Opening) -> serde_json::Result<Vec<List>> {
    let groups = locate(text, text.len() as u64, opening)?.into_iter();
    Ok(groups.map(|group| list(group, text, |places| Arc::new(Stretches(text.clone(), places)))).collect())
}

/// `None` for a document that has to be held whole.
fn skimmed(file: File, size: u64, opening: &Opening) -> Option<Vec<List>> {
    let skeleton = Skeleton::of(file, opening.hints)?;
    let groups = locate(&skeleton.text, size, opening).ok()?;
    // Rows that are put together from columns would lack what was cut.
    let is_by_column = |group: &Group| group.records.iter().any(|record| matches!(record, Cow::Owned(_)));
    if !skeleton.is_whole() && groups.iter().any(is_by_column) {
        return None;
    }
    Some(groups.into_iter().map(|group| list(group, &skeleton.text, |places| skeleton.records(places))).collect())
}

/// `at` gives the records that stand at some places of the text.
fn list(group: Group, text: &str, at: impl FnOnce(Vec<Range<usize>>) -> Arc<dyn Records>) -> List {
    let place = |record: &Cow<str>| {
        let Cow::Borrowed(record) = record else { return None };
        let start = record.as_ptr().addr() - text.as_ptr().addr();
        Some(start..start + record.len())
    };
    let Group { path, around, records, keys, likeness } = group;
    let records = match records.iter().map(place).collect() {
        Some(places) => at(places),
        None => Arc::new(Kept::of(records.into_iter().map(Cow::into_owned))),
    };
    List { path, around, records, keys: keys.into(), likeness }
}

/// `size` is that of the whole document.
fn locate<'a>(text: &'a str, size: u64, opening: &Opening) -> serde_json::Result<Vec<Group<'a>>> {
    // Skipping over a value has no limit of depth, so a document that starts too deep is caught here.
    if let Err(error) = serde_json::from_str::<serde_json::Value>(&text[..text.floor_char_boundary(16 << 10)])
        && json::is_too_deep(&error)
    {
        return Err(error);
    }
    let (mut locator, root) = (Locator::new(opening.hints), FieldPath::default());
    let whole = |likeness| Group {
        path: FieldPath::default(),
        around: None,
        records: vec![text.into()],
        keys: Vec::new(),
        likeness,
    };
    let is_one_of_several = |error: &serde_json::Error| error.to_string().starts_with("trailing characters");
    if text.trim_start().starts_with('[') {
        locator.list(json::list(text)?, &root, None);
    } else if let Some(object) =
        Object::parse(text).map(Some).or_else(|error| if is_one_of_several(&error) { Ok(None) } else { Err(error) })?
    {
        locator.object(&object, &root, None);
        // A run with no rows yet has an empty list, and a summary has none.
        let awaits_rows = object.0.iter().any(|(_, value)| value.get() == "[]") && opening.is_live;
        let is_a_row =
            object.0.iter().any(|(key, value)| value.get().starts_with('"') && opening.hints.is_question(key))
                || opening.hints.likeness(&object, 0) == Likeness::Row;
        if size <= limits::RECORD && (is_a_row || (locator.groups.is_empty() && !awaits_rows)) {
            locator.groups.push(whole(if is_a_row { Likeness::Row } else { Likeness::Unlike }));
        }
    } else {
        // One value after another, as `jq` prints them.
        let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let values = values.enumerate().map(|(before, value)| json::within_limit(before).and(value));
        locator.list(values.collect::<Result<_, _>>()?, &root, None);
    }
    Ok(locator.groups)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::super::records::{Hints, Unread};
    use super::*;

    struct ByQuestion;

    impl Hints for ByQuestion {
        fn likeness(&self, object: &Object, _: usize) -> Likeness {
            if object.has("question") { Likeness::Row } else { Likeness::Unlike }
        }

        fn is_question(&self, key: &str) -> bool {
            key == "question"
        }

        fn heading(&self, _: &[String]) -> (bool, usize) {
            (false, 0)
        }
    }

    const OPENING: Opening = Opening { encoding: None, is_live: false, hints: &ByQuestion };

    fn rows(count: usize) -> String {
        let row = |n: usize| {
            let text = json::string(&format!("{}é\"]}}{}", "x".repeat(900 + n), "\\".repeat(n % 70)));
            format!(r#"{{"question": {text}, "score": {}, "of": [{{}}, []]}}"#, ["NaN", "-1e3", "-Infinity"][n % 3])
        };
        format!("[ {}\n]", Vec::from_iter((0..count).map(row)).join(" ,\n  "))
    }

    fn skim(text: &str) -> (tempfile::NamedTempFile, Option<Vec<List>>) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        let lists = skimmed(file.reopen().unwrap(), text.len() as u64, &OPENING);
        (file, lists)
    }

    fn contents(lists: &[List]) -> Vec<(String, Likeness, Vec<String>)> {
        let bare = |text: &str| text.replace(' ', "");
        let texts = |list: &List| {
            let around = std::iter::successors(list.around.as_ref(), |settings| settings.outer.as_ref());
            let records = list.records.texts().map(|text| bare(&text));
            around.map(|settings| bare(&settings.fields)).chain(records).collect()
        };
        lists.iter().map(|list| (list.path.shown(), list.likeness, texts(list))).collect()
    }

    #[test]
    fn a_skimmed_document_gives_the_lists_of_one_that_is_held_whole() {
        let (many, few) = (rows(150), rows(3));
        for text in [
            format!(" {many}\n"),
            format!(r#"{{"a": NaN, "by": {{"u1": {many}, "u2": {few}, "u3": {many}}}, "model": "last"}}"#),
            format!(r#"{{"items": [{{"id": 1, "m": {{"rows": {many}}}}}, NaN, {{"id": 2, "m": {{"rows": {few}}}}}]}}"#),
            format!(r#"{{"q1": {{"question": "?", "history": {many}}}, "q2": {{"question": "!"}}}}"#),
            format!(r#"{{"question": "?", "turns": {many}}}"#),
        ] {
            let (_file, skimmed) = skim(&text);
            let whole = of_line(json::mended(&text).into_owned(), &OPENING).unwrap().lists;
            assert!(contents(&skimmed.unwrap()) == contents(&whole), "{}", &text[..40]);
        }
    }

    #[test]
    fn a_skeleton_does_not_grow_with_the_rows() {
        let (file, _) = skim(&rows(400));
        assert!(Skeleton::of(file.reopen().unwrap(), &ByQuestion).unwrap().text.len() < 70_000);
    }

    #[test]
    fn what_is_unsound_or_stored_by_column_is_left_to_be_read_whole() {
        let many = rows(150);
        let (start, end) = many.split_at(many.len() - 3);
        let by_column =
            format!(r#"{{"question": [{}"?"], "more": {many}, "id": [{}1]}}"#, "\"?\",".repeat(149), "1,".repeat(149));
        for text in
            [start.to_owned(), format!("{start},{end}"), format!("{start}, \"a\": {end}"), many.repeat(2), by_column]
        {
            assert!(skim(&text).1.is_none(), "{}", &text[text.len() - 20..]);
        }
    }

    #[test]
    fn a_file_that_changes_while_it_is_read_says_so() {
        let (file, lists) = skim(&rows(150));
        file.as_file().set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
        assert!(matches!(lists.unwrap()[0].records.get(149).1, Err(Unread::Bad(why)) if why.contains("changed")));
    }
}
