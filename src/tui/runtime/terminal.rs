//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::cursor::Show;
use crossterm::event::{self, Event};
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

/// How often a wait for a key stops to see that the terminal is still there.
const VIGIL: Duration = Duration::from_millis(500);

/// The same just after a key, which may be the one that opens an editor.
const GLANCE: Duration = Duration::from_millis(50);

/// A read of the keyboard cannot be called off, and would take an editor's keys. So it holds this, in short turns.
static READING: Mutex<()> = Mutex::new(());
static LENT: AtomicBool = AtomicBool::new(false);
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode on the alternate screen, until this is dropped.
pub struct Terminal(ratatui::Terminal<CrosstermBackend<BufWriter<Output>>>);

impl Terminal {
    pub fn take() -> io::Result<Self> {
        let out = BufWriter::with_capacity(1 << 17, Output);
        let taken = Self(ratatui::Terminal::new(CrosstermBackend::new(out))?);
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture, EnableBracketedPaste)?;
        Ok(taken)
    }

    pub fn width(&self) -> io::Result<usize> {
        Ok(self.0.size()?.width.into())
    }

    /// Marks the frame's start and end, so that a terminal that can will show it all at once.
    pub fn draw(&mut self, draw: &mut dyn FnMut(&mut Frame)) -> io::Result<()> {
        queue!(self.0.backend_mut(), BeginSynchronizedUpdate)?;
        self.0.draw(draw)?;
        execute!(self.0.backend_mut(), EndSynchronizedUpdate)
    }

    /// Makes the next frame draw every cell.
    pub fn forget_screen(&mut self) -> io::Result<()> {
        let size = self.0.size()?;
        self.0.resize(size.into())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.0.show_cursor();
        give_back();
    }
}

/// Standard output, which drops all once the terminal is gone: ratatui would tell of a failure there, and so panic.
struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).or_else(|error| if is_gone() { Ok(bytes.len()) } else { Err(error) })
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().or_else(|error| if is_gone() { Ok(()) } else { Err(error) })
    }
}

/// Whether its window or connection has closed.
pub fn is_gone() -> bool {
    !io::stdout().is_terminal()
}

/// Waits for a key or the like. Left to itself, crossterm would read a closed terminal for ever.
pub fn next_event() -> io::Result<Event> {
    let mut waits = std::iter::repeat_n(GLANCE, 10);
    loop {
        let turn = READING.lock();
        if LENT.load(Ordering::SeqCst) {
            drop(turn);
            std::thread::sleep(GLANCE);
        } else if event::poll(waits.next().unwrap_or(VIGIL))? {
            return event::read();
        }
        if is_gone() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
}

/// Leaves the keys to another program, or takes them back. It returns once no read is under way.
pub fn lend_keyboard(is_lent: bool) {
    LENT.store(is_lent, Ordering::SeqCst);
    drop(READING.lock());
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste, DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// A panic on any thread restores the terminal before its message, and ends the program.
pub fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if crate::read::is_panic_expected() {
            return;
        }
        let was_taken = TAKEN.load(Ordering::SeqCst);
        give_back();
        report(panic);
        if was_taken {
            std::process::exit(101);
        }
    }));
}
