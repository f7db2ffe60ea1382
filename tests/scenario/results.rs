//! What is measured, and how it is written down.

use serde_json::{Value, json};

use crate::{DOCUMENT, Project, VISAO};

fn careless() -> Project {
    let project = Project::new();
    project.write("pronto.md", DOCUMENT.replace("### 2.1 Custos\n", "").replace("48.000", "52.000"));
    project
}

#[test]
fn the_vision_feature_passes_and_says_what_was_measured() {
    let done = Project::new().evaluate(VISAO, &[]);
    let results = ["2 documentos encontrados", "2 seções, 1 subseção", "pasta criada", "2 de 2 valores com lastro"];
    done.is(0, &results);
    done.is(0, &["Passo", "Descrição", "Resultado", "Status", "1 cenário: 1 passou, 0 falharam"]);
    assert_eq!(done.err, "");
}

#[test]
fn every_criterion_is_checked_and_each_discrepancy_named() {
    let discrepancies =
        [r#"falta a subseção "2.1 Custos", em "2. Escopo""#, r#"linha 5: nenhum insumo dá lastro a "R$ 52.000""#];
    careless().evaluate(VISAO, &[]).is(1, &discrepancies);
}

#[test]
fn markdown_is_a_table_whose_cells_stay_text() {
    let project = Project::new();
    let feature = "Feature: F\nScenario: <b>S</b>\nThen the command \"echo '<img src=x>' | cat; false\" passes";
    let done = project.evaluate(feature, &["--format", "markdown"]);
    let events: Vec<_> = pulldown_cmark::Parser::new_ext(&done.out, pulldown_cmark::Options::ENABLE_TABLES).collect();
    let count = |wanted: fn(&pulldown_cmark::Event) -> bool| events.iter().filter(|event| wanted(event)).count();
    assert_eq!(count(|event| matches!(event, pulldown_cmark::Event::Start(pulldown_cmark::Tag::TableCell))), 8);
    assert_eq!(
        count(|event| matches!(event, pulldown_cmark::Event::Html(_) | pulldown_cmark::Event::InlineHtml(_))),
        0
    );
    done.is(1, &["exit code 1", "failed"]);
}

#[test]
fn steps_after_a_failed_set_up_are_skipped() {
    let project = Project::new();
    let rest = "When the agent is run with \"touch ran\"\nThen the command \"true\" passes";
    for set_up in [
        r#"the agent "Analyst.agent.md""#,
        r#"the inputs in "x""#,
        r#"the template "x""#,
        r#"the command "false" passes"#,
    ] {
        project.steps(&format!("Given {set_up}\n{rest}")).is(1, &["not run: step 1 failed"]);
        assert_eq!(project.statuses(), "failed skipped skipped");
        let row = &project.rows()[0];
        assert_eq!([&row["verdicts"][0]["verdict"], &row["verdicts"][1]["verdict"]], [&json!("wrong"), &Value::Null]);
        assert!(row["error"].as_str().unwrap().contains(set_up));
    }
    assert!(!project.path("ran").exists());
}

#[test]
fn a_scenario_with_no_criterion_is_not_a_pass() {
    Project::new().steps(r#"When the agent is run with "true""#).is(1, &["has no criterion"]);
    Project::new().steps("").is(1, &["has no criterion"]);
}

#[test]
fn only_a_document_that_the_agent_wrote_is_created() {
    let project = Project::new();
    let with = |command: &str| {
        let then = "Then the document \"doc.md\" is created\nAnd the document lacks \"x y z\"";
        project.steps(&format!("When the agent is run with \"{command}\"\n{then}"))
    };
    with("true").is(1, &[r#""doc.md" does not exist"#, "no document to check"]);
    with("touch doc.md").is(1, &[r#""doc.md" is empty"#]);
    with("cp -p pronto.md doc.md").is(0, &["6 lines"]);
    with("cp -p pronto.md doc.md").is(0, &[]);
    with("true").is(1, &["was already there"]);
    assert_eq!(project.statuses(), "passed failed failed");
}

#[test]
fn the_agent_cannot_back_its_values_by_changing_the_inputs() {
    let project = careless();
    project.write("agente.sh", "cp pronto.md saida/visao.md; cp pronto.md entrada/ata.md");
    project.evaluate(VISAO, &[]).is(1, &["R$ 52.000"]);
}

#[test]
fn texts_patterns_and_inputs_are_checked_in_a_stored_document() {
    let project = Project::new();
    project.write("entrada/planta.pdf", b"%PDF\xff\x00");
    let steps = r####"Given the inputs in "entrada"
        And the document "pronto.md"
        Then the document contains "2026. ## 2. Escopo"
        And the document contains "escopo"
        And the document does not contain "Escopo"
        And the document matches "^### \d\.\d"
        And the document matches "^Assinado"
        And the document reflects every input"####;
    let named = [r#"missing text "escopo""#, r#"line 4: it says "Escopo""#, "2 of 3 inputs, 3 references"];
    let done = project.steps(steps);
    done.is(1, &named);
    done.is(1, &[r#""planta.pdf" is not UTF-8 text"#, r#"no reference to "planta.pdf""#]);
    assert_eq!(project.statuses(), "passed passed passed failed failed passed failed failed");
}

#[test]
fn a_stored_run_is_held_to_conditions_within_a_filter() {
    let project = Project::new();
    let row =
        |model, verdict| format!("{}\n", json!({"question": "q", "answer": "a", "model": model, "verdict": verdict}));
    project.write("stored.jsonl", row("large", "right") + &row("small", "wrong"));
    let steps = r#"Given the run "stored.jsonl"
        Then the run meets "right >= 70%"
        And the run meets "right >= 70% where model:absent"
        Given the filter "model:large"
        Then the run meets "right >= 70%"
        Given the filter "model:small"
        Then the run meets "right = 0%"
        Given the filter "model:absent"
        Then the run meets "memory = 0""#;
    project.steps(steps).is(1, &["50.0% (1/2)", "100.0% (1/1)", "nothing to measure", "0 of 2 answers"]);
    assert_eq!(project.statuses(), "passed failed failed passed passed passed passed failed skipped");
    let review =
        ["review", "it's $a b/stored.jsonl", "--filter", "model:small", "--verdict", "right", "--reviewer", "t"];
    project.lastro(&review).is(0, &[]);
    let feature = "# language: pt\nFuncionalidade: F\nCenário: C\nDada a execução \"stored.jsonl\"\n\
        Então a execução atende a \"right >= 100%\"\nE a execução atende a \"judge = 1\"";
    project.evaluate(feature, &[]).is(0, &["1 de 2 respostas"]);
}

#[test]
fn a_condition_does_not_hold_on_part_of_a_run() {
    let project = Project::new();
    let row = json!({"question": "q", "answer": "a", "verdict": "right"});
    project.write("stored.jsonl", format!("{row}\n{{\"question\": oops}}\n"));
    let done = project.steps("Given the run \"stored.jsonl\"\nThen the run meets \"right >= 70%\"");
    done.is(1, &["stored.jsonl, line 2", "part of the run could not be read"]);
}

#[test]
fn the_run_opens_with_its_values_checked_and_takes_a_review() {
    let project = careless();
    project.write("Analyst.agent.md", "Escreve documentos.");
    let feature = VISAO.replace("Dado os", "Dado o agente \"Analyst.agent.md\"\nE os");
    project.evaluate(&feature, &["-o", "run.jsonl"]).is(1, &["agente Analyst"]);
    let export = || serde_json::from_str::<Value>(&project.lastro(&["export", "run.jsonl", "--strict"]).out).unwrap();
    let row = export();
    assert_eq!((&row["model"], &row["answer"]), (&json!("Analyst"), &json!(project.read("pronto.md"))));
    assert_eq!(row["context"][1], "== custos.txt ==\nOrçamento aprovado: R$ 48.000,00");
    let gold = row["gold"].as_str().unwrap();
    assert!(gold.starts_with(&project.read("modelo.md")) && gold.ends_with("tem lastro nos insumos"));
    assert_eq!(
        row["verdicts"][0],
        json!({"judge": "scenario", "verdict": "wrong", "reason": "1 de 3 critérios atendidos"})
    );
    assert_eq!(row["verdicts"][2]["judge"], "E o documento tem todas as seções do modelo");
    assert!(row["verdicts"][2]["reason"].as_str().unwrap().contains("\nfalta a subseção"));
    assert_eq!(row["steps"].as_array().unwrap().len(), 8);
    let values = row["finding"]["values"].as_array().unwrap();
    let support = |text: &str| values.iter().find(|value| value["text"] == text).unwrap()["support"].clone();
    assert_eq!([support("16 de novembro de 2026"), support("R$ 52.000")], ["block", "none"]);

    let id = row["finding"]["id"].as_str().unwrap();
    project.lastro(&["review", "run.jsonl", "--answer", id, "--verdict", "right", "--reviewer", "t"]).is(0, &[]);
    project.evaluate(&feature, &["-o", "run.jsonl"]).is(1, &[]);
    assert_eq!(export()["finding"]["verdict"], "right");
}

#[test]
fn criteria_are_no_judges_that_differ() {
    let project = Project::new();
    project.steps("Then the command \"true\" passes\nAnd the command \"false\" passes").is(1, &[]);
    let report = || project.lastro(&["report", "run.jsonl", "--format", "json"]).out;
    let differ =
        || serde_json::from_str::<Value>(&report()).unwrap()["disagreements"]["kinds"]["judges-differ"].clone();
    assert_eq!(differ(), 0, "{}", report());
    let mut row = project.rows().remove(0);
    row["verdicts"].as_array_mut().unwrap().push(json!({"judge": "lenient", "verdict": "right"}));
    std::fs::write(project.0.path().join("run.jsonl"), row.to_string()).unwrap();
    assert_eq!(differ(), 1);
}

#[test]
fn junit_counts_the_scenarios_and_holds_only_what_xml_allows() {
    let project = Project::new();
    project.write("noise", b"\x1b[31m<a>&]]>\x00\x07\xff\xef\xbf\xbf");
    let feature = "Feature: F\nScenario: \"A\" & B\nWhen the agent is run with \"cat noise; exit 3\"\n\
        Then the command \"true\" passes\nScenario: C\nThen the command \"true\" passes";
    let done = project.evaluate(feature, &["--junit", "it's $a b/new/junit.xml"]);
    done.is(1, &["exit code 3"]);
    let xml = project.read("new/junit.xml");
    for text in [&xml, &done.out] {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
    let expected = [r#"tests="2""#, r#"failures="1""#, "&quot;A&quot; &amp; B", "&lt;a&gt;&amp;]]&gt;", "[skipped]"];
    assert!(expected.iter().all(|text| xml.contains(text)) && !xml.contains('\u{ffff}'), "{xml}");
}
