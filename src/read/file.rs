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
    let line = lines::read(&mut input, &*layout, 0, sink)?;
    sink.add(lines::parse(&[(&input.buffer, line + 1)], &*layout))?;
    if sink.is_open() { Ok(()) } else { Err(sink.why_empty()) }
}
