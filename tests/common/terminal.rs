//! A program in a pseudo-terminal, seen one whole frame at a time.
#![allow(dead_code, reason = "the tests and the benchmark each use their own part")]

use std::fmt;
use std::io::{Read, Write};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    seen: Arc<(Mutex<Seen>, Condvar)>,
}

struct Seen {
    parser: vt100::Parser,
    bytes: Vec<u8>,
    parsed: usize,
    frame: Frame,
    frames: usize,
    closed: bool,
}

#[derive(Clone)]
pub struct Frame(pub vt100::Screen);

/// How a program left its terminal.
pub struct Ended {
    pub status: ExitStatus,
    pub screen: Frame,
    pub output: String,
    pub echoes: bool,
}

impl Terminal {
    pub fn start(command: CommandBuilder, (cols, rows): (u16, u16)) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);
        let frame = Frame(parser.screen().clone());
        let seen = Seen { parser, bytes: Vec::new(), parsed: 0, frame, frames: 0, closed: false };
        let seen = Arc::new((Mutex::new(seen), Condvar::new()));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), seen.clone());
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            loop {
                let count = output.read(&mut buffer).unwrap_or(0);
                shared.0.lock().unwrap().take(&buffer[..count]);
                shared.1.notify_all();
                if count == 0 {
                    return;
                }
            }
        });
        Self { child, keyboard: pair.master.take_writer().unwrap(), master: pair.master, seen }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn click(&mut self, (row, column): (u16, u16)) -> &mut Self {
        self.press(&format!("\x1b[<0;{};{}M", column + 1, row + 1))
    }

    pub fn resize(&mut self, (cols, rows): (u16, u16)) -> &mut Self {
        self.seen.0.lock().unwrap().parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Waits for a frame that has these words.
    #[track_caller]
    pub fn shows(&self, words: &str) -> Frame {
        self.until(words, |frame| frame.has(words))
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&Frame) -> bool) -> Frame {
        self.wait(what, |seen| holds(&seen.frame))
    }

    /// Waits for words that are not part of a frame.
    #[track_caller]
    pub fn prints(&self, words: &str) {
        self.wait(words, |seen| memchr::memmem::find(&seen.bytes, words.as_bytes()).is_some());
    }

    /// Presses one key, and waits for its frame.
    pub fn step(&mut self, key: &str) -> Frame {
        let before = self.seen.0.lock().unwrap().frames;
        self.press(key).wait("another frame", |seen| seen.frames > before)
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    #[track_caller]
    pub fn end(&mut self) -> Ended {
        self.wait("the program's end", |seen| seen.closed);
        let (status, seen) = (self.child.wait().unwrap(), self.seen.0.lock().unwrap());
        let echoes = format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON");
        let output = String::from_utf8_lossy(&seen.bytes).into_owned();
        Ended { status, screen: Frame(seen.parser.screen().clone()), output, echoes }
    }

    #[track_caller]
    fn wait(&self, what: &str, holds: impl Fn(&Seen) -> bool) -> Frame {
        let waits = |seen: &mut Seen| !holds(seen) && !seen.closed;
        let (seen, _) = self.seen.1.wait_timeout_while(self.seen.0.lock().unwrap(), PATIENCE, waits).unwrap();
        let (held, frame, now) = (holds(&seen), seen.frame.clone(), seen.parser.screen().contents());
        drop(seen);
        assert!(held, "waited in vain for {what:?}. The screen:\n{now}");
        frame
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

impl Seen {
    /// No bytes is the end of the output.
    fn take(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.closed = bytes.is_empty();
        let new = &self.bytes[self.parsed..];
        let whole_frames = memchr::memmem::rfind(new, END_OF_FRAME).map(|at| at + END_OF_FRAME.len());
        let Some(end) = whole_frames.or(self.closed.then_some(new.len())) else { return };
        self.parser.process(&new[..end]);
        self.parsed += end;
        if whole_frames.is_some() {
            (self.frame, self.frames) = (Frame(self.parser.screen().clone()), self.frames + 1);
        }
    }
}

impl Frame {
    pub fn has(&self, words: &str) -> bool {
        self.rows().any(|row| row.contains(words))
    }

    /// The row and column at which these words first stand. The screen must have no wide character before them.
    #[track_caller]
    pub fn place(&self, words: &str) -> (u16, u16) {
        let find = |(n, row): (u16, String)| Some((n, row[..row.find(words)?].chars().count() as u16));
        (0..).zip(self.rows()).find_map(find).unwrap_or_else(|| panic!("{words:?} is not on the screen:\n{self}"))
    }

    /// The first cell of `part`, where it stands within `words`.
    #[track_caller]
    pub fn cell(&self, words: &str, part: &str) -> &vt100::Cell {
        let (row, column) = self.place(words);
        self.0.cell(row, column + words[..words.find(part).unwrap()].chars().count() as u16).unwrap()
    }

    pub fn cells(&self) -> impl Iterator<Item = &vt100::Cell> {
        let (rows, columns) = self.0.size();
        (0..rows.get()).flat_map(move |row| (0..columns.get()).filter_map(move |column| self.0.cell(row, column)))
    }

    #[track_caller]
    pub fn assert_has(&self, all: &[&str]) {
        all.iter().for_each(|words| assert!(self.has(words), "{words:?} is not on the screen:\n{self}"));
    }

    #[track_caller]
    pub fn assert_lacks(&self, words: &str) {
        assert!(!self.has(words), "{words:?} is on the screen:\n{self}");
    }

    fn rows(&self) -> impl Iterator<Item = String> {
        self.0.rows(0, self.0.size().1.get())
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}
