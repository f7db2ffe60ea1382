//! Nothing that the user gave is deleted or written over.

use std::os::unix::fs::symlink;

use crate::{Project, VISAO};

fn emptying(project: &Project, folder: &str, later: &str) -> crate::Done {
    project.steps(&format!("Given the empty output folder \"{folder}\"\n{later}\nThen the command \"true\" passes"))
}

#[test]
fn a_folder_that_is_not_strictly_inside_is_refused() {
    let project = Project::new();
    project.write("../outside/keep", "x");
    symlink("../outside", project.path("link")).unwrap();
    symlink(".", project.path("here")).unwrap();
    symlink("../absent", project.path("dangling")).unwrap();
    let absolute = project.path("../outside").canonicalize().unwrap();
    let folders = [
        ".",
        "./",
        "..",
        "entrada/..",
        "../outside",
        "../absent",
        "link",
        "link/new",
        "here",
        "dangling",
        "new/../../outside",
    ];
    for folder in folders.into_iter().chain(absolute.to_str()) {
        emptying(&project, folder, "").is(1, &["not strictly inside"]);
        assert_eq!(project.statuses(), "failed skipped");
    }
    assert!(project.path("../outside/keep").exists() && project.path("modelo.md").exists());
    assert!(!project.path("../absent").exists() && !project.path("../outside/new").exists());
}

#[test]
fn a_folder_that_holds_what_any_step_is_given_is_refused() {
    let project = Project::new();
    project.write("work/deep/file.md", "# x");
    project.write("work/agent.sh", "true");
    project.write("linked/real.md", "x");
    symlink("../work/deep/file.md", project.path("linked/far.md")).unwrap();
    symlink("../entrada", project.path("work/way")).unwrap();
    symlink("work/way", project.path("detour")).unwrap();
    let later = [
        r#"And the inputs in "work""#,
        r#"And the inputs in "work/deep""#,
        r#"And the inputs in "linked""#,
        r#"And the inputs in "work/way""#,
        r#"And the inputs in "detour""#,
        r#"And the template "work/deep/file.md""#,
        r#"And the agent "./work/deep/file.md""#,
        r#"And the document "work/deep/file.md""#,
        r#"And the run "work/deep/file.md""#,
        r#"When the agent is run with "sh work/agent.sh""#,
        "Scenario: Another\nGiven the template \"work/deep/file.md\"",
    ];
    for step in later {
        emptying(&project, "work", step).is(1, &[r#"refused: "work" is or holds"#]);
    }
    emptying(&project, "entrada/new", r#"And the inputs in "entrada""#).is(1, &["is part of the inputs"]);
    assert!(project.path("work/deep/file.md").exists());
}

#[test]
fn features_reviews_and_history_are_kept() {
    let project = Project::new();
    project.write("saida/run.jsonl.reviews/ana.jsonl", "");
    project.write(".git/objects/x", "");
    for folder in ["saida", "saida/run.jsonl.reviews", ".git/objects"] {
        emptying(&project, folder, "").is(1, &["refused"]);
    }
    project.write("kept/real.feature", "Feature: F\nScenario: S\nGiven the empty output folder \"kept\"");
    symlink("kept/real.feature", project.path("link.feature")).unwrap();
    project.lastro(&["evaluate", "it's $a b/link.feature"]).is(1, &["refused"]);
    assert!(
        ["saida/run.jsonl.reviews/ana.jsonl", ".git/objects/x", "kept/real.feature"]
            .iter()
            .all(|it| project.path(it).exists())
    );
}

#[test]
fn emptying_removes_links_and_does_not_follow_them() {
    let project = Project::new();
    project.write("saida/deep/.old", "x");
    symlink("../entrada", project.path("saida/link")).unwrap();
    symlink("../../entrada", project.path("saida/deep/link")).unwrap();
    emptying(&project, "saida", r#"And the inputs in "entrada""#).is(0, &["2 items removed", "2 documents found"]);
    assert_eq!(project.path("saida").read_dir().unwrap().count(), 0);
    emptying(&project, "new/nested", "").is(0, &["folder created"]);
    assert!(project.path("new/nested").is_dir());
}

#[test]
fn a_run_that_the_agent_writes_may_be_in_the_output_folder() {
    let project = Project::new();
    project.write("rows", r#"{"question": "q", "answer": "a", "verdict": "right"}"#);
    let later = "When the agent is run with \"cp rows saida/run.jsonl\"\nAnd the run \"saida/run.jsonl\"";
    emptying(&project, "saida", later).is(0, &[]);
    emptying(&project, "saida", later).is(0, &["1 item removed"]);
}

#[test]
fn results_are_never_written_over_what_a_feature_names() {
    let project = Project::new();
    std::fs::hard_link(project.path("modelo.md"), project.path("alias")).unwrap();
    for name in
        ["a.feature", "modelo.md", "alias", "entrada/ata.md", "entrada/new.jsonl", "agente.sh", "saida/visao.md"]
    {
        for flag in ["-o", "--junit"] {
            project.evaluate(VISAO, &[flag, project.path(name).to_str().unwrap()]).is(2, &["another name"]);
        }
    }
    project.evaluate(VISAO, &["-o", "same", "--junit", "./same"]).is(2, &["the same file"]);
    assert!(!project.path("saida").exists());
}

#[test]
fn opening_a_folder_runs_none_of_its_features() {
    let project = Project::new();
    project.steps(r#"Then the command "touch ran" passes"#).is(0, &[]);
    std::fs::remove_file(project.path("ran")).unwrap();
    project.lastro(&["export", "."]).is(0, &["touch ran"]);
    assert!(!project.path("ran").exists());
}
