//! The loop around the state: keys, signals and news of the files go in, and frames come out.

mod bookmark;
mod editor;
mod feed;
mod signals;
mod terminal;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
pub use bookmark::Bookmark;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{Event, MouseEventKind};
pub use feed::Reading;
use feed::Wake;
pub use signals::Signal;
use terminal::Terminal;

use super::canvas::Drawn;
use super::screen;
use super::state::{App, Effect, Settings, Whereto};
use super::theme::Theme;
use super::update::News;
use crate::analysis::Filter;
use crate::analysis::trend::{Trend, Turn};

const FIRST_WAIT: Duration = Duration::from_millis(250);

enum Message {
    Input(Event),
    /// A key that had to wait can have its turn.
    CatchUp,
    Signal(Signal),
    News(News),
    /// The editor has ended.
    Edited(Result<String, String>),
    /// The run cannot be opened, or the terminal is gone.
    Failed(anyhow::Error),
}

/// The way to the loop. What is sent for an inspection that has closed is dropped.
#[derive(Clone)]
struct Outbox {
    sender: Sender<(Option<usize>, Message)>,
    /// `None` for keys and signals, which are for whichever is open.
    inspection: Option<usize>,
}

impl Outbox {
    fn send(&self, message: Message) {
        // The screen has closed, and the program is ending.
        let _ = self.sender.send((self.inspection, message));
    }
}

/// A run to open, and how.
pub struct Inspection {
    pub reading: Reading,
    pub settings: Settings,
    pub filter: Filter,
}

/// Where the screen of a trend gets its runs.
pub trait Nights {
    fn compare(&mut self, turn: &Turn) -> Result<Inspection>;
    fn hand_off(&mut self, trend: &Trend) -> Result<String>;
    /// After reviews that may have changed it.
    fn read_again(&mut self) -> Result<Trend>;
}

/// The terminal and all that can wake the loop, through one inspection or several.
struct Session {
    out: Outbox,
    inbox: Receiver<(Option<usize>, Message)>,
    terminal: Option<Terminal>,
    opened: usize,
    /// The one that ended the sitting.
    signal: Option<Signal>,
}

impl Session {
    fn new() -> Self {
        let (sender, inbox) = mpsc::channel();
        Self { out: Outbox { sender, inspection: None }, inbox, terminal: None, opened: 0, signal: None }
    }

    /// Starts to read. Most runs are in within a moment, and then an error or the first question is the first thing shown.
    fn open(
        &mut self,
        Inspection { reading, settings, filter }: Inspection,
        place: Option<(Filter, Whereto)>,
    ) -> Result<(App, Sender<Wake>)> {
        self.opened += 1;
        let wake =
            feed::start(reading, settings.logs.clone(), Outbox { inspection: Some(self.opened), ..self.out.clone() });
        let (filter, place) = place.map_or((filter, None), |(filter, place)| (filter, Some(place)));
        let (mut app, until) = (App::new(settings, filter, place), Instant::now() + FIRST_WAIT);
        while let (None, None, true, Some(left)) =
            (&self.terminal, &app.here.shown, app.files.is_loading(), until.checked_duration_since(Instant::now()))
        {
            match self.inbox.recv_timeout(left) {
                Ok((_, Message::News(news))) => app.hear(news),
                Ok((_, Message::Failed(error))) => return Err(error),
                _ => break,
            }
        }
        Ok((app, wake))
    }

    fn take_terminal(&mut self) -> Result<()> {
        let (signalled, typed) = (self.out.clone(), self.out.clone());
        signals::listen(move |signal| signalled.send(Message::Signal(signal)))?;
        terminal::restore_on_panic();
        self.terminal = Some(Terminal::take().context("cannot use this terminal; `lastro report` needs none")?);
        std::thread::spawn(move || read_input(&typed));
        Ok(())
    }

    fn draw(&mut self, app: &mut App) -> io::Result<()> {
        let Some(terminal) = &mut self.terminal else { return Ok(()) };
        app.resize(terminal.width()?);
        let (had_clusters, mut drawn) = (app.drawn.has_clusters, Drawn::default());
        if !had_clusters {
            terminal.draw(&mut |frame| drawn = screen::draw(frame, app, Theme::from_environment()))?;
        }
        if had_clusters || drawn.has_clusters {
            terminal.forget_screen()?;
            terminal.draw(&mut |frame| drawn = screen::draw(frame, app, Theme::from_environment()))?;
        }
        app.drawn = drawn;
        Ok(())
    }

    /// Takes turns until there is an effect that is for the caller.
    fn serve(&mut self, app: &mut App, wake: &Sender<Wake>) -> Result<Effect> {
        match self.take_turns(app, wake) {
            Err(_) if terminal::is_gone() => Ok(self.quit_on(Signal::HANG_UP)),
            effect => effect,
        }
    }

    fn quit_on(&mut self, signal: Signal) -> Effect {
        self.signal = Some(signal);
        Effect::Quit
    }

    fn take_turns(&mut self, app: &mut App, wake: &Sender<Wake>) -> Result<Effect> {
        loop {
            self.draw(app)?;
            let effect = match self.next(app) {
                None => None,
                // The editor has the terminal, and with it Ctrl-Z and Ctrl-C.
                Some(Message::Signal(Signal::Suspend)) if self.terminal.is_none() => {
                    Signal::Suspend.obey().map(|()| None)?
                }
                Some(Message::Input(_) | Message::Signal(Signal::End(signal_hook::consts::SIGINT)))
                    if self.terminal.is_none() =>
                {
                    None
                }
                Some(Message::Edited(saved)) => {
                    self.terminal = Some(Terminal::take()?);
                    terminal::lend_keyboard(false);
                    app.edited(saved);
                    None
                }
                Some(Message::CatchUp) => app.catch_up(),
                Some(Message::Input(event)) => app.handle(&event),
                Some(Message::Signal(Signal::Suspend)) => Some(Effect::Suspend),
                Some(Message::Signal(signal)) => Some(self.quit_on(signal)),
                Some(Message::Failed(error)) => return Err(error),
                Some(Message::News(news)) => {
                    let brings_rows = matches!(news, News::Loaded(_) | News::Grown(_));
                    app.hear(news);
                    if brings_rows {
                        // This also picks up a review that was saved while the run was being read.
                        let _ = wake.send(Wake::Folders(app.settings.logs.folders(app.study.run())));
                    }
                    None
                }
            };
            match effect {
                None => {}
                Some(effect @ (Effect::Quit | Effect::Leave | Effect::HandOff | Effect::Compare(_))) => {
                    return Ok(effect);
                }
                Some(Effect::Reread) => drop(wake.send(Wake::Changed)),
                Some(Effect::Redraw) => self.terminal.iter_mut().try_for_each(Terminal::forget_screen)?,
                Some(Effect::Copy(text)) => copy(text)?,
                Some(Effect::Send) => {
                    let out = self.out.clone();
                    app.send(move |id, tidings| out.send(Message::News(News::Asked(id, tidings))));
                }
                Some(Effect::Edit(text)) => {
                    terminal::lend_keyboard(true);
                    self.terminal = None;
                    app.held.clear();
                    let out = self.out.clone();
                    std::thread::spawn(move || out.send(Message::Edited(editor::edit(&text))));
                }
                Some(Effect::Suspend) => {
                    self.terminal = None;
                    Signal::Suspend.obey()?;
                    self.terminal = Some(Terminal::take()?);
                }
            }
        }
    }

    /// Waits for a message, running the filter meanwhile. Gives none when there is only something to draw.
    fn next(&self, app: &mut App) -> Option<Message> {
        if app.can_catch_up() {
            return Some(Message::CatchUp);
        }
        let (inspection, message) = loop {
            match self.inbox.try_recv() {
                Ok(received) => break received,
                Err(_) if !app.selection.is_searching() => break self.inbox.recv().ok()?,
                Err(_) if app.search() => return None,
                Err(_) => {}
            }
        };
        inspection.is_none_or(|own| own == self.opened).then_some(message)
    }

    /// Shows a comparison until the reviewer leaves it, and says whether its reviews changed meanwhile.
    fn visit(&mut self, inspection: Inspection) -> Result<(Effect, bool)> {
        let (mut app, wake) = self.open(inspection, None)?;
        let effect = self.serve(&mut app, &wake);
        let _ = wake.send(Wake::Stop);
        self.opened += 1;
        let effect = effect?;
        self.tell_of_unsaved(app.alarm)?;
        Ok((effect, app.saves > 0))
    }

    /// Quitting with the alarm on screen is an error.
    fn tell_of_unsaved(&self, alarm: Option<String>) -> Result<()> {
        match alarm {
            Some(why) if self.signal.is_none() => bail!("your last review was not saved: {why}"),
            _ => Ok(()),
        }
    }
}

/// Shows a trend, and the comparisons that are opened from it. It ends as `run` does.
pub fn run_trend(trend: Trend, settings: Settings, nights: &mut dyn Nights) -> Result<Option<Signal>> {
    let (mut session, mut app) = (Session::new(), App::new(settings, Filter::default(), None));
    app.show_trend(trend);
    session.take_terminal()?;
    loop {
        match session.serve(&mut app, &mpsc::channel().0)? {
            Effect::Quit => return Ok(session.signal),
            Effect::HandOff if let Some(trend) = app.trend() => match nights.hand_off(trend) {
                Ok(text) => copy(app.keep_copy(text, "hand-off"))?,
                Err(error) => app.warn(format!("{error:#}")),
            },
            Effect::Compare(turn) => {
                session.draw(&mut app)?;
                app.message = None;
                match nights.compare(&turn) {
                    Ok(inspection) => match session.visit(inspection)? {
                        (Effect::Quit, _) => return Ok(session.signal),
                        (_, true) => app.show_trend(nights.read_again()?),
                        (_, false) => {}
                    },
                    Err(error) => app.warn(format!("{error:#}")),
                }
            }
            _ => {}
        }
    }
}

/// Runs the inspector until the reviewer quits, or a signal ends it, which the caller must then obey.
///
/// With a bookmark, it opens where the reviewer left off.
pub fn run(inspection: Inspection, bookmark: Option<Bookmark>) -> Result<Option<Signal>> {
    let mut session = Session::new();
    let (mut app, wake) = session.open(inspection, bookmark.as_ref().and_then(Bookmark::read))?;
    session.take_terminal()?;
    let ended = loop {
        match session.serve(&mut app, &wake) {
            // No trend lies behind this run.
            Ok(Effect::Leave) => {}
            ended => break ended,
        }
    };
    session.terminal = None;
    if !app.files.is_loading() {
        bookmark.and_then(|bookmark| bookmark.write(&app));
    }
    ended?;
    if !app.held.is_empty() && app.files.is_loading() {
        let _ = writeln!(io::stderr(), "lastro: the keys that were waiting for the run to load did nothing");
    }
    if let Some((_, why)) = app.files.unsettled().filter(|_| session.signal.is_none()) {
        bail!("{why}");
    }
    let unsaved = app.alarm.take();
    // The program is ending, and freeing a large run would only delay that.
    std::mem::forget(app);
    session.tell_of_unsaved(unsaved)?;
    Ok(session.signal)
}

fn read_input(out: &Outbox) {
    loop {
        match terminal::next_event() {
            Ok(Event::Mouse(mouse)) if matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_)) => {}
            Ok(event) => out.send(Message::Input(event)),
            Err(error) => {
                return out.send(Message::Failed(anyhow::Error::new(error).context("cannot read the keyboard")));
            }
        }
    }
}

fn copy(text: String) -> io::Result<()> {
    crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
}
