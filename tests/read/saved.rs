//! Files as people and spreadsheets save them.

use std::io::Write;

use serde_json::json;

use crate::folder::{assert_has, assert_says};
use crate::{holding, refusal, rows, rows_of};

const TABLE: &str = "question,gold,context,answer,score\n\
    Quando é?,5 de maio,\"Vence: 5 de maio\nPago: não\",\"Dia 5, \"\"acho\"\"\",0.75\n\
    Quem?,Ana,\"['Ana ligou', \"\"it's Bia\"\"]\",Bia,0.25\n";

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The table with another delimiter, and decimal commas.
fn delimited(delimiter: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    for record in csv::ReaderBuilder::new().has_headers(false).from_reader(TABLE.as_bytes()).records() {
        writer.write_record(record.unwrap().iter().map(|cell| cell.replace("0.", "0,"))).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn every_form_of_a_table_reads_like_the_clean_one() {
    let clean = rows_of("run.csv", TABLE);
    let wanted = json!([
        {"context": "Vence: 5 de maio\nPago: não", "answer": "Dia 5, \"acho\"", "finding": {"verdict": "right"}},
        {"context": ["Ana ligou", "it's Bia"], "finding": {"verdict": "wrong"}},
    ]);
    assert_has(&clean, wanted);
    let utf16 = format!("\u{feff}{}", delimited(b'\t')).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{TABLE}"),
        TABLE.replace('\n', "\r\n"),
        TABLE.trim_end().to_owned(),
        delimited(b';'),
        format!("sep=;\n{}", delimited(b';')),
        format!("Results of the question and answer run,,,,\nModel:,small,,,\n\n{TABLE}"),
        TABLE.replace("\nQuem", "\n\n,,,,\nQuem"),
        TABLE.replace("question,gold,context,answer,score", " Question ,GOLD,Context,Answer,Score"),
        TABLE.replace("score\n", "score,,\n").replace("5\n", "5,,\n"),
        TABLE.replace("0.75", "75%").replace("0.25", "25%"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, gzipped(TABLE.as_bytes())]) {
        assert_eq!(rows_of("run.csv", &bytes), clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn standard_input_takes_any_format() {
    let line = r#"{"question": "Who?", "answer": "Ana", "verdict": "right"}"#;
    let eval = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/read/data/inspect-running.eval")).unwrap();
    for (bytes, right) in
        [(TABLE.into(), 1), (line.into(), 1), (gzipped(format!("{line}\n{line}").as_bytes()), 2), (eval, 5)]
    {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_lastro"));
        let output = command.args(["report", "-", "--format", "json"]).write_stdin(bytes).output().unwrap();
        assert_has(&serde_json::from_slice(&output.stdout).unwrap(), json!({"right": right}));
    }
}

#[test]
fn another_encoding_must_be_named() {
    let bytes = encoding_rs::WINDOWS_1252.encode("Pergunta;Resposta;Veredito\nQuem é?;João;VERDADEIRO\n").0;
    assert_says(&refusal("run.csv", &bytes), "--encoding");
    let rows = rows(&holding("run.csv", &bytes), &["run.csv", "--encoding", "windows-1252"]);
    assert_has(&rows, json!([{"answer": "João", "finding": {"verdict": "right"}}]));
    assert_says(&refusal("run.csv", TABLE.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), "--encoding");
}

#[test]
fn an_empty_cell_is_an_empty_answer_an_unstored_block_or_no_verdict() {
    let wanted = json!([{"answer": "", "context": null, "verdicts": []}, {"error": "timeout"}]);
    assert_has(&rows_of("run.csv", "question,answer,context,verdict,error\nWho?,,,,\nWhen?,,,,timeout\n"), wanted);
}
