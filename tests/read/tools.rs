//! Traces, workbooks and Parquet, as their tools write them.

use std::io::Write;

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, assert_says};
use crate::{data, holding, refusal, rows};

/// The row of the question that was answered wrongly from a block with the gold, and how many of all three are right.
#[track_caller]
fn founder(files: &str) -> (Value, usize) {
    let paths: Vec<String> = files.split(' ').map(|name| data(&format!("traces/{name}"))).collect();
    let rows = rows(&Folder::of([]), &Vec::from_iter(paths.iter().map(String::as_str)));
    let rows = rows.as_array().unwrap();
    assert_eq!(rows.len(), 3, "{files}");
    let row =
        rows.iter().find(|row| row["question"].as_str().unwrap().contains("Who founded the Quillon Observatory?"));
    (row.unwrap().clone(), rows.iter().filter(|row| row["finding"]["verdict"] == "right").count())
}

#[test]
fn each_tools_export_gives_the_answer_and_whatever_else_it_holds() {
    // Gold, block, model, verdict.
    for (files, has) in [
        ("otlp-openinference.json.gz", "gbm"),
        ("otlp-openinference.jsonl.gz", "gbm"),
        ("phoenix-spans.parquet", "gbm"),
        ("phoenix-spans.csv.gz phoenix-annotations.csv.gz", "gbmv"),
        ("phoenix-spans-annotated.jsonl.gz", "gbmv"),
        ("phoenix11-spans-evals.csv.gz", "gbmv"),
        ("phoenix11-qa-reference-label.csv.gz", "bv"),
        ("phoenix-experiment.json.gz", "gbv"),
        ("langfuse-api-traces-full.jsonl.gz", "gbmv"),
        ("langfuse-export-traces.csv.gz", "gv"),
        ("langfuse-export-observations.csv.gz langfuse-export-scores.csv.gz", "gbmv"),
        ("langfuse-api-v2-observations.json.gz langfuse-api-v3-scores.json.gz", "gbmv"),
        ("langsmith-runs.jsonl.gz langsmith-examples.jsonl.gz", "gbmv"),
        ("langsmith-runs-nested.json.gz", "bmv"),
        ("langsmith-evaluate.csv.gz", "gbv"),
        ("trulens-records.csv.gz", "gbv"),
        ("trulens1-records.csv.gz", "gbv"),
        ("lm-eval-choice.jsonl.gz", "gbv"),
        ("openai-evals-match.jsonl.gz", "gmv"),
        ("openai-evals-modelgraded-closedqa.jsonl.gz", "mv"),
        ("deepeval-conversational.json.gz", "gbmv"),
    ] {
        let (row, right) = founder(files);
        let found = json!([
            row["answer"],
            row["gold"],
            row["context"].to_string().contains("Marta Ilvés"),
            row["model"],
            right
        ]);
        let (gold, model) = (has.contains('g').then_some("Marta Ilvés"), has.contains('m').then_some("scripted-rag-1"));
        assert_eq!(
            found,
            json!(["Tomas Brek", gold, has.contains('b'), model, usize::from(has.contains('v'))]),
            "{files}"
        );
    }
}

#[test]
fn each_filter_of_lm_eval_is_a_judge_of_one_answer() {
    let file = data("traces/lm-eval-generate.jsonl.gz");
    let right = |judge: &str| Folder::of([]).json(&["report", &file, "--judge", &format!("exact_match ({judge})")]);
    assert_has(&right("strict-match"), json!({"answers": 3, "right": 0}));
    assert_has(&right("flexible-extract"), json!({"answers": 3, "right": 1}));
}

#[test]
fn deepevals_hidden_folder_is_opened_once() {
    let (folder, run) =
        (holding("notes.md", ""), std::fs::read_to_string(data("traces/deepeval-latest.json")).unwrap());
    for name in [".latest_test_run.json", ".latest_run_full.json", ".deepeval-cache.json"] {
        folder.write(&format!(".deepeval/{name}"), &run);
    }
    for path in [".", ".deepeval"] {
        assert_has(&folder.json(&["report", path]), json!({"answers": 3, "right": 1, "files": [{}]}));
    }
}

#[test]
fn a_workbook_gives_each_sheets_cells_as_they_show() {
    let rows = rows(&Folder::of([]), &[&data("tables/night.xlsx")]);
    let block = "Fee of $1,200.50 due 2026-10-13, less 15%.\nHearing in Hall A.";
    let small = json!([
        {"system": "small", "gold": "13 Oct 2026", "asked_at": "2026-10-06", "finding": {"verdict": "wrong"}},
        {"gold": "$1,200.50", "context": block},
        {"gold": "15%"},
        {"gold": "Hall A", "context": block},
    ]);
    assert_has(&json!(rows.as_array().unwrap()[..4]), small);
    assert_eq!(rows[4]["system"], "large");
    // The cell shows 0.5, which would pass.
    assert_has(&rows[8], json!({"gold": "13/10/2026", "verdicts": [{"verdict": "wrong", "score": 0.496}]}));
    assert_eq!(rows.as_array().unwrap().len(), 9);
}

#[test]
fn parquet_gives_its_lists_and_structs_under_each_compression() {
    for name in ["pandas-snappy", "polars-zstd", "arrow-gzip"] {
        let first = json!({
            "gold": ["13 October", "13/10"], "context": ["The fee is due on 13 October."], "answer": "On 13 October.",
            "asked_at": "2026-10-06T10:00:00Z", "fee": "1.50", "finding": {"verdict": "right"},
        });
        assert_has(
            &rows(&Folder::of([]), &[&data(&format!("tables/{name}.parquet"))]),
            json!([first, {"context": []}]),
        );
    }
}

#[test]
fn a_damaged_table_is_refused_with_no_panic() {
    for name in ["night.xlsx", "arrow-gzip.parquet", "polars-zstd.parquet"] {
        let whole = std::fs::read(data(&format!("tables/{name}"))).unwrap();
        assert_says(&refusal(name, &whole[..whole.len() / 2]), " again");
        for at in (4..whole.len()).step_by(whole.len() / 25) {
            let mut damaged = whole.clone();
            damaged[at] ^= 0x5a;
            let ran = holding(name, damaged).lastro(&["report", name]);
            assert!([0, 2].contains(&ran.code) && !ran.err.contains("panicked"), "{name} at {at}: {}", ran.err);
        }
    }
    assert_says(&refusal("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "save it as plain .xlsx");
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(b"<sst/>").unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    // The size that the central directory states.
    let entry = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&2_000_000_000_u32.to_le_bytes());
    assert_says(&refusal("run.xlsx", bytes), "the unpacked size of one workbook is over the limit of 1000 MB");
}

#[test]
fn a_trace_that_loops_over_questions_has_an_answer_for_each_and_none_from_its_judge() {
    let span = |id: &str, parent: &str, kind: &str, input: &str, output: &str| {
        let given = [
            ("openinference.span.kind", kind),
            ("input.value", input),
            ("output.value", output),
            ("llm.model_name", id),
        ];
        let attributes = given.map(|(key, text)| json!({"key": key, "value": {"stringValue": text}}));
        json!({"traceId": "t", "spanId": id, "parentSpanId": parent, "attributes": attributes})
    };
    let spans = [
        span("a", "loop", "CHAIN", "Who has desk 1?", "Ana"),
        span("ra", "a", "RETRIEVER", "desk 1", "Ana has desk 1."),
        span("small", "a", "LLM", "Who?", "Ana"),
        span("e", "a", "EVALUATOR", "Ana", "correct"),
        span("judge", "e", "LLM", "Is it right?", "correct"),
        span("b", "loop", "CHAIN", "Who has desk 2?", "Rui"),
    ];
    let found = crate::rows_of("run.json", json!({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}).to_string());
    assert_has(
        &found,
        json!([{"answer": "Ana", "model": "small", "context": ["Ana has desk 1."]}, {"answer": "Rui", "context": null}]),
    );
}

#[test]
fn the_model_under_a_langfuse_evaluator_is_not_the_one_that_answered() {
    let step = |id: &str, parent: Option<&str>, kind: &str| json!({"id": id, "traceId": "t", "parentObservationId": parent, "type": kind, "model": id});
    let steps =
        [step("small", None, "GENERATION"), step("e", None, "EVALUATOR"), step("judge", Some("e"), "GENERATION")];
    let trace = json!({"id": "t", "htmlPath": "/t", "input": "Who?", "output": "Ana", "observations": steps});
    assert_has(&crate::rows_of("run.jsonl", trace.to_string()), json!([{"answer": "Ana", "model": "small"}]));
}
