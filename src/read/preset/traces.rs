//! A trace's spans as one record: what was asked, what was retrieved and what was answered.

use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use super::kit::{Placed, grouped, record};
use crate::order::Order;
use crate::read::spell::scalar;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SpanKind {
    Retriever,
    Reranker,
    Model,
    /// A judge's step, which is no part of the answer.
    Evaluator,
    #[default]
    Other,
}

impl SpanKind {
    pub fn of(name: &Value) -> Self {
        match name.as_str().unwrap_or_default().to_lowercase().as_str() {
            "retriever" => Self::Retriever,
            "reranker" => Self::Reranker,
            "llm" | "generation" => Self::Model,
            "evaluator" => Self::Evaluator,
            _ => Self::Other,
        }
    }
}

/// One step of a trace, whichever tool recorded it.
#[derive(Default)]
pub struct TraceSpan {
    pub trace: Option<String>,
    /// Null for one that stands for its whole trace.
    pub id: Value,
    pub has_parent: bool,
    pub parent: Value,
    /// Texts of one form, which sort as the times do.
    pub start: String,
    pub kind: SpanKind,
    pub input: Value,
    pub output: Value,
    /// What a retriever or a reranker returned.
    pub documents: Value,
    pub model: Value,
    pub error: Value,
    pub scores: Vec<Value>,
    /// What else a root has that may hold a gold, an id or a tag.
    pub others: Vec<(String, Value)>,
}

/// A judge's word, as votes are read. Its label says more than its number, which may be only the label's index.
pub fn score(name: &Value, label: &Value, number: &Value, reason: &Value) -> Option<Value> {
    let is_said = |value: &&Value| scalar::said(value).is_some();
    let mark = [label, number].into_iter().find(is_said)?;
    Some(json!({"name": name, "value": mark, "reason": reason}))
}

/// The value, or what it spells if it is JSON within a text.
pub fn parsed(value: &Value) -> Value {
    let text = value.as_str().filter(|text| text.starts_with(['{', '[', '"']));
    text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| value.clone())
}

/// The text or the conversation within a function's arguments or a model's reply, if it has just that.
fn unwrapped(value: Value) -> Value {
    match (value["args"].as_array().map(Vec::as_slice), value["kwargs"].as_object()) {
        (Some([]), Some(_)) => return unwrapped(value["kwargs"].clone()),
        (Some([first, ..]), Some(_)) if first.is_string() => return first.clone(),
        _ => {}
    }
    let only = value.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.values().next());
    let reply = ["/choices/0/message/content", "/generations/0/0/text", "/generations/0/text"]
        .iter()
        .find_map(|at| value.pointer(at));
    let said = value.get("role").and(value.get("content"));
    reply.or(said).or(value.get("messages")).or(only).cloned().map_or(value, unwrapped)
}

/// The texts that a step returned: the value itself, or the one list within it.
fn documents(value: &Value) -> Vec<Value> {
    let lists: Vec<&Value> =
        value.as_object().into_iter().flat_map(|fields| fields.values()).filter(|inner| inner.is_array()).collect();
    scalar::list(if let [only] = lists[..] { only } else { value }).to_vec()
}

/// The spans of each answer in a trace, less its judges'. A loop over questions may put many under one trace.
fn answers((place, spans): Placed<Vec<TraceSpan>>) -> Vec<Placed<Vec<TraceSpan>>> {
    /// Far more than any chain has, and an end to ids that point in a circle.
    const DEPTH: usize = 64;
    let by_id: HashMap<String, usize> = spans.iter().enumerate().map(|(at, span)| (span.id.to_string(), at)).collect();
    let parent =
        |&at: &usize| by_id.get(&spans[at].parent.to_string()).copied().filter(|_| !spans[at].parent.is_null());
    let is_a_chain =
        |&at: &usize| spans[at].kind == SpanKind::Other && !spans[at].input.is_null() && !spans[at].output.is_null();
    let chain_of = |at: usize| {
        let above = || std::iter::successors(Some(at), parent).take(DEPTH);
        (!above().any(|at| spans[at].kind == SpanKind::Evaluator))
            .then(|| above().filter(is_a_chain).last().map(|at| spans[at].id.to_string()))
    };
    let chains = Vec::from_iter((0..spans.len()).map(chain_of));
    let has_root = spans.iter().any(|span| !span.has_parent && (span.id.is_null() || !span.input.is_null()));
    let is_one = has_root || HashSet::from_iter(chains.iter().flatten().flatten()).len() < 2;
    let kept = chains.into_iter().zip(spans).filter_map(|(chain, span)| Some((place.clone(), (chain?, span))));
    let kept = Vec::from_iter(kept.filter(|(_, (chain, _))| is_one || chain.is_some()));
    let groups = grouped(kept, &|(chain, _)| if is_one { Some(String::new()) } else { chain.clone() });
    groups.into_iter().map(|(place, spans)| (place, spans.into_iter().map(|(_, span)| span).collect())).collect()
}

/// One record for each answer.
pub fn flatten(spans: Vec<Placed<TraceSpan>>) -> Vec<Placed<Value>> {
    let one = |(place, mut spans): Placed<Vec<TraceSpan>>| {
        spans.order_by(|a, b| (a.start.len(), &a.start).cmp(&(b.start.len(), &b.start)));
        let of = |kind: SpanKind| spans.iter().filter(move |span| span.kind == kind);
        // A root's own parent may be a span of some other kind, such as the request that it served.
        let outermost = || {
            spans.iter().find(|span| span.kind == SpanKind::Other && !span.input.is_null() && !span.output.is_null())
        };
        let Some(root) = spans
            .iter()
            .find(|span| !span.has_parent && ![SpanKind::Retriever, SpanKind::Reranker].contains(&span.kind))
            .or_else(outermost)
        else {
            return (
                place,
                record(vec![("trace_id", spans[0].trace.clone().into()), ("spans_without_a_root", spans.len().into())]),
            );
        };
        // A reranker has the last word on what the model is given.
        let fetched: Vec<&TraceSpan> =
            of(SpanKind::Reranker).next_back().map_or_else(|| of(SpanKind::Retriever).collect(), |last| vec![last]);
        let block = fetched.iter().any(|span| !span.documents.is_null()).then(|| {
            let mut all: Vec<Value> = Vec::new();
            // One retriever often wraps another, and both record the same documents.
            for document in fetched.iter().flat_map(|span| documents(&span.documents)) {
                if !all.contains(&document) {
                    all.push(document);
                }
            }
            all
        });
        // A table with a row for each score repeats its spans.
        let mut scores: Vec<Value> = Vec::new();
        for score in spans
            .iter()
            .filter(|span| span.id == root.id && span.has_parent == root.has_parent || span.kind == SpanKind::Model)
            .flat_map(|span| &span.scores)
        {
            scores.extend((!scores.contains(score)).then(|| score.clone()));
        }
        let fields = [
            ("trace_id", root.trace.clone().into()),
            ("span_id", root.id.clone()),
            ("input", unwrapped(parsed(&root.input))),
            ("output", unwrapped(parsed(&root.output))),
            ("retrieved_context", block.into()),
            ("model", of(SpanKind::Model).rfind(|span| !span.model.is_null()).map(|span| span.model.clone()).into()),
            ("error", root.error.clone()),
            ("scores", (!scores.is_empty()).then_some(scores).into()),
        ];
        (
            place,
            record(
                fields
                    .into_iter()
                    .chain(root.others.iter().map(|(key, value)| (key.as_str(), value.clone())))
                    .collect(),
            ),
        )
    };
    grouped(spans, &|span| span.trace.clone()).into_iter().flat_map(answers).map(one).collect()
}
