//! One file: which container it is, and its rows.

use std::fs::File;

use super::error::Fault;
use super::input::Input;
use super::sink::Sink;
use super::{Options, layout, lines};

pub fn read(options: &Options, sink: &mut Sink) -> Result<(), Fault> {
    let mut input = match sink.path() {
        Some(path) => Input::new(File::open(path)?, options.encoding)?,
        None => Input::new(std::io::stdin(), options.encoding)?,
    };
    input.fill(256 << 10)?;
    let layout = layout::detect(&[], options)?;
    sink.describe(format!("{} JSON Lines", layout.name()), layout.fields());
    if sink.path().is_some_and(|path| path.extension().is_some_and(|extension| extension == "json")) {
        while !input.ended() {
            input.fill(2 << 20)?;
        }
        let mut rows = Vec::new();
        let whole = serde_json::from_slice(&input.buffer).map_err(|error| Fault::broken(error.to_string()))?;
        super::document::rows(whole, &mut rows);
        input.buffer = rows.join("\n").into_bytes();
    }
    let line = lines::read(&mut input, &*layout, 0, sink)?;
    sink.add(lines::parse(&[(&input.buffer, line + 1)], &*layout))?;
    if sink.is_open() { Ok(()) } else { Err(sink.why_empty()) }
}
