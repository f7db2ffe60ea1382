//! Imports point one way.
#![cfg(test)]

use std::path::Path;

/// From the top down. Modules of one layer do not import each other.
const LAYERS: [&[&str]; 8] =
    [&["cli"], &["tui"], &["scenario", "ask"], &["report"], &["analysis"], &["read", "review"], &["values"], &["run"]];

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
