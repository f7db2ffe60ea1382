//! lm-evaluation-harness's samples, which have a line for each filter of one answer.

use serde_json::{Value, json};

use super::kit::{Placed, grouped, record};
use crate::read::json::Object;
use crate::read::spell::scalar::{self, list};

pub fn claims(record: &Object) -> bool {
    record.has_all(&["doc_id", "doc", "resps", "filtered_resps"])
}

pub fn flatten(lines: Vec<Placed<Value>>) -> Vec<Placed<Value>> {
    // Files that were joined number their documents alike.
    let key = |line: &Value| Some(json!([line["doc_id"], line["doc"], line["resps"]]).to_string());
    grouped(lines, &key).into_iter().map(|(place, lines)| (place, flat(&lines))).collect()
}

fn flat(lines: &[Value]) -> Value {
    let first = &lines[0];
    let requests: Vec<&Value> = first["arguments"]
        .as_object()
        .map_or_else(|| list(&first["arguments"]).iter().collect(), |all| all.values().collect());
    let argument = |request: usize, at: usize| {
        let request = requests.get(request)?;
        request.get(format!("arg_{at}")).or(request.get(at))?.as_str().map(|text| text.trim().to_owned())
    };
    // A multiple choice has a log-likelihood for each continuation, and its target is a position among them.
    let likelihoods: Option<Vec<f64>> =
        list(&first["filtered_resps"]).iter().map(|one| scalar::number(one.get(0)?)).collect();
    let best = likelihoods
        .filter(|all| all.len() > 1)
        .and_then(|all| (0..all.len()).rev().max_by(|&a, &b| all[a].total_cmp(&all[b])));
    let (answer, gold) = match best {
        Some(best) => {
            let target = scalar::count(&first["target"]).ok().flatten().and_then(|at| argument(at as usize, 1));
            (argument(best, 1).into(), target.map_or_else(|| first["target"].clone(), Value::from))
        }
        None => (first["resps"][0].get(0).unwrap_or(&first["resps"][0]).clone(), first["target"].clone()),
    };
    let votes = |line: &Value| {
        let listed = Vec::from_iter(list(&line["metrics"]).iter().filter_map(Value::as_str));
        let metrics = if listed.is_empty() { vec!["exact_match", "acc", "acc_norm"] } else { listed };
        let filter = line["filter"].as_str().filter(|_| lines.len() > 1);
        let taken = filter.and(line["filtered_resps"][0].as_str()).map(|text| format!("The filter took: {text}"));
        let vote = |metric: &str| {
            let judge = filter.map_or_else(|| metric.to_owned(), |filter| format!("{metric} ({filter})"));
            scalar::number(&line[metric])
                .filter(|score| (0.0..=1.0).contains(score))
                .map(|score| json!({"judge": judge, "score": score, "reason": taken}))
        };
        metrics.into_iter().filter_map(vote).collect::<Vec<_>>()
    };
    let mut doc = first["doc"].clone();
    // The target stands for the data set's own answer.
    doc.as_object_mut()
        .into_iter()
        .for_each(|doc| doc.retain(|key, _| !["answer", "answers", "label", "gold", "target"].contains(&key.as_str())));
    record(vec![
        ("case", first["doc_id"].clone()),
        ("doc", doc),
        ("prompt", argument(0, 0).into()),
        ("gold", gold),
        ("answer", answer),
        ("verdicts", lines.iter().flat_map(votes).collect()),
    ])
}
