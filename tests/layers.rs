//! Imports point one way.
#![cfg(test)]

use std::path::Path;

/// From the top down. Modules of one layer do not import each other.
const LAYERS: [&[&str]; 11] = [
    &["cli"],
    &["tui"],
    &["scenario", "ask"],
    &["report"],
    &["analysis"],
    &["read"],
    &["review"],
    &["values"],
    &["run", "text"],
    &["words"],
    &["order.rs"],
];

#[test]
fn no_module_imports_from_above_and_none_below_the_inspector_knows_a_terminal() {
    for (depth, layer) in LAYERS.into_iter().enumerate() {
        for module in layer {
            let others = LAYERS[..=depth].concat().into_iter().filter(|other| other != module);
            let terminal =
                ["ratatui", "crossterm"].into_iter().filter(|_| !["cli", "tui"].contains(module)).map(String::from);
            let banned: Vec<_> = others.map(|other| format!("crate::{other}::")).chain(terminal).collect();
            let files = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
            for file in files.into_iter().map(Result::unwrap).filter(|file| file.file_type().is_file()) {
                let code = std::fs::read_to_string(file.path()).unwrap();
                let found = banned.iter().find(|name| code.contains(*name));
                assert_eq!(found, None, "in {}", file.path().display());
            }
        }
    }
}

/// The parts of `read`, from the top down.
const PIPELINE: [&str; 15] = [
    "load", "live", "walk", "file", "doubts", "preset", "apply", "infer", "options", "recipe", "spell", "source",
    "path", "json", "error",
];

#[test]
fn all_sorting_goes_through_the_one_copy() {
    let files =
        walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).into_iter().map(Result::unwrap);
    for file in files.filter(|file| file.file_type().is_file() && file.file_name() != "order.rs") {
        let code = std::fs::read_to_string(file.path()).unwrap().replace(".sort_by_file_name(", "");
        assert!(!code.contains(".sort"), "in {}", file.path().display());
    }
}

#[test]
fn imports_within_the_reader_run_one_way() {
    assert_one_way("read", &PIPELINE);
}

#[test]
fn imports_within_scenarios_run_one_way() {
    let parts = "junit row table play process stored guard document outcome feature fixture phrase action metric \
        language kind text";
    assert_one_way("scenario", &Vec::from_iter(parts.split(' ')));
}

/// No part imports one that is listed before it, and the files within a part make no circle.
fn assert_one_way(module: &str, parts: &[&str]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
    let import = regex::Regex::new(&format!(r"\b(crate::{module}|super)::(?:\{{([^}}]*)\}}|(\w+))")).unwrap();
    let mut siblings = Vec::new();
    for file in
        walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
    {
        let own = file.strip_prefix(&root).unwrap().with_extension("");
        let Some(depth) = parts.iter().position(|part| own.starts_with(part)) else { continue };
        let code = std::fs::read_to_string(&file).unwrap();
        for found in import.captures_iter(code.split("#[cfg(test)]\nmod ").next().unwrap()) {
            for name in found
                .get(2)
                .or(found.get(3))
                .unwrap()
                .as_str()
                .split(',')
                .map(|name| name.trim().split("::").next().unwrap())
            {
                if &found[1] == "super" && own.components().count() > 1 && !own.ends_with("mod") {
                    assert!(
                        file.with_file_name(name).with_extension("rs").is_file(),
                        "{} imports {name} from its parent",
                        own.display()
                    );
                    siblings.push((own.clone(), own.with_file_name(name)));
                } else {
                    assert!(!parts[..depth].contains(&name), "{} imports {name}", own.display());
                }
            }
        }
    }
    // Files that import no sibling are taken away, until only a circle could remain.
    while let Some(at) = siblings.iter().position(|(_, to)| siblings.iter().all(|(from, _)| from != to)) {
        siblings.swap_remove(at);
    }
    assert_eq!(siblings, []);
}
