//! Opening the files that people have, through the real program.
#![cfg(test)]

mod bad_input;
mod documents;
#[path = "../common/folder.rs"]
mod folder;
mod frameworks;
mod names;
mod saved;
mod together;

use serde_json::Value;

use folder::Folder;

/// A folder with this one file.
fn holding(name: &str, content: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::of([]);
    std::fs::remove_file(folder.path("run.jsonl")).unwrap();
    std::fs::write(folder.path(name), content).unwrap();
    folder
}

/// The exported rows of files that must open without a warning.
#[track_caller]
fn rows(folder: &Folder, args: &[&str]) -> Value {
    let ran = folder.lastro(&[&["export"], args].concat());
    assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{args:?}");
    ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
}

#[track_caller]
fn rows_of(name: &str, content: impl AsRef<[u8]>) -> Value {
    rows(&holding(name, content), &[name])
}

/// The message for a file that must be refused.
#[track_caller]
fn refusal(name: &str, content: impl AsRef<[u8]>) -> String {
    let ran = holding(name, content).lastro(&["report", name]);
    assert_eq!(ran.code, 2, "{}", ran.out);
    assert!(ran.err.contains(name), "{}", ran.err);
    ran.err
}
