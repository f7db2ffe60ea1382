//! `cargo bench [-- RUN.jsonl]`: the real program on a large run, beside Python's bare parse. Linux only.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a benchmark that cannot go on should stop")]

mod generate;
#[path = "../../tests/common/terminal.rs"]
mod terminal;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use portable_pty::CommandBuilder;
use tempfile::TempDir;
use terminal::Terminal;

const LASTRO: &str = env!("CARGO_BIN_EXE_lastro");
const PARSE: &str = "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)";
const ROUNDS: usize = 9;
const PRESSES: usize = 200;
/// Long enough for the last key's own news, such as the watcher's, to have come and gone.
const BETWEEN_KEYS: Duration = Duration::from_millis(70);

fn main() {
    let folder = TempDir::new().unwrap();
    let made = |name: &str, answers, block_bytes| {
        generate::run(&folder.path().join(name), answers, block_bytes);
        folder.path().join(name)
    };
    let given = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).map(PathBuf::from);
    let run = given.unwrap_or_else(|| made("large.jsonl", 100_000, 2600));
    let (text, tenth) = (fs::read_to_string(&run).unwrap(), folder.path().join("tenth.jsonl"));
    let (rows, size) = (text.lines().count(), text.len());
    fs::write(&tenth, text.split_inclusive('\n').take(rows / 10).collect::<String>()).unwrap();
    drop(text);
    println!("{rows} answers, {} MB; medians of {ROUNDS}", size / 1_000_000);

    // In turns, so that a busy spell of the machine slows all three alike.
    let python = || time(Command::new("python3").args(["-c", PARSE]).arg(&run));
    let rounds = [(); ROUNDS].map(|()| [python(), time(&mut report(&run)), time(&mut report(&tenth))]);
    let [parse, whole, part] = [0, 1, 2].map(|which| median(rounds.map(|round| round[which])));
    let beside =
        |what: &str, took: Duration| println!("{what:<28}{took:>9.2?}  {:.2} parses", took.div_duration_f64(parse));
    beside("Python's bare parse", parse);
    beside("report", whole);
    println!("{:<28}{:>9.1}", "times a tenth of the run", whole.div_duration_f64(part));
    println!("{:<28}{:>6} MB", "report's peak memory", peak_of(&mut report(&run)));
    let first_question = || {
        let (started, reviews) = (Instant::now(), TempDir::new().unwrap());
        let terminal = inspector(&run, &reviews);
        terminal.shows("Gold");
        started.elapsed()
    };
    beside("first question", median([(); ROUNDS].map(|()| first_question())));
    keys("this run", &run);
    keys("136 KB blocks", &made("long.jsonl", 900, 136_000));
}

fn keys(name: &str, run: &Path) {
    let reviews = TempDir::new().unwrap();
    let mut terminal = inspector(run, &reviews);
    terminal.shows("answered right");
    println!("key to frame, on {name}: median, 99th percentile of {PRESSES}");
    for (what, before, keys, after) in [
        ("next question", "", "j", ""),
        ("model, value, scroll, fold", "", "l\tJf", ""),
        ("review", "", "rwa", ""),
        ("filter keystroke", "/", "due 2\x7f\x7f\x7f\x7f\x7f", "\r"),
        ("block search keystroke", "s", "the 2\x7f\x7f\x7f\x7f\x7f", "\r"),
    ] {
        terminal.press(before);
        let mut press = |key: char| {
            sleep(BETWEEN_KEYS);
            terminal.until("the search", |frame| !frame.has("Searching"));
            let started = Instant::now();
            terminal.step(&key.to_string());
            started.elapsed()
        };
        let mut took: Vec<_> = keys.chars().cycle().take(PRESSES).map(&mut press).collect();
        took.sort();
        println!("  {what:<26}{:>9.2?}{:>9.2?}", took[PRESSES / 2], took[PRESSES * 99 / 100 - 1]);
        terminal.press(after);
    }
    sleep(Duration::from_secs(1));
    let before = ticks(terminal.pid());
    sleep(Duration::from_secs(5));
    println!("  {:<26}{:>9}", "clock ticks in 5 idle s", ticks(terminal.pid()) - before);
    println!("  {:<26}{:>6} MB", "peak memory", peak(terminal.pid()).unwrap());
}

fn inspector(run: &Path, reviews: &TempDir) -> Terminal {
    let mut command = CommandBuilder::new(LASTRO);
    command.args([&run.canonicalize().unwrap(), Path::new("--reviews"), reviews.path()]);
    command.env("XDG_STATE_HOME", reviews.path());
    Terminal::start(command, (160, 48))
}

fn report(run: &Path) -> Command {
    let mut command = Command::new(LASTRO);
    command.arg("report").arg(run).stdout(Stdio::null());
    command
}

fn time(command: &mut Command) -> Duration {
    let started = Instant::now();
    assert!(command.status().unwrap().success());
    started.elapsed()
}

fn median(mut all: [Duration; ROUNDS]) -> Duration {
    all.sort();
    all[ROUNDS / 2]
}

/// The most memory that a living process has held, in MB.
fn peak(pid: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()? * 1024 / 1_000_000)
}

fn peak_of(command: &mut Command) -> u64 {
    let mut child = command.spawn().unwrap();
    let readings = std::iter::from_fn(|| peak(child.id())).inspect(|_| sleep(Duration::from_millis(1)));
    let last = readings.last().unwrap();
    child.wait().unwrap();
    last
}

/// The processor time that a process has used, in user and system mode.
fn ticks(pid: u32) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    stat.split_whitespace().skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
}
