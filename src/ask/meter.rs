//! How far the calls have come, on standard error: a bar on a terminal, and a line now and then in a log.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::response::Tokens;
use crate::analysis::counted;
use crate::order::Order;

const BETWEEN_LINES: Duration = Duration::from_secs(10);
/// How many kinds of failure the summary names, and how many characters of each.
const FAILURES_NAMED: usize = 3;
const FAILURE_LENGTH: usize = 200;

pub struct Meter {
    bar: ProgressBar,
    say: fn(&str),
    started: Instant,
    /// How long all the calls will take, at the pace of those that have ended.
    expected: Duration,
    last_line: Option<Instant>,
    total: usize,
    done: usize,
    tokens: Tokens,
    /// By the words before the colon: how many, and the first in full.
    failures: BTreeMap<String, (usize, String)>,
}

impl Meter {
    pub fn new(total: usize, say: fn(&str)) -> Self {
        let style =
            ProgressStyle::with_template("{bar:24} {wide_msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(total as u64).with_style(style);
        let (expected, tokens, failures) = Default::default();
        Self { bar, say, started: Instant::now(), expected, last_line: None, total, done: 0, tokens, failures }
    }

    pub fn say(&self, message: &str) {
        self.bar.suspend(|| (self.say)(message));
    }

    pub fn spent(&mut self, tokens: Tokens) {
        self.tokens.input = self.tokens.input.saturating_add(tokens.input);
        self.tokens.output = self.tokens.output.saturating_add(tokens.output);
    }

    pub fn call_ended(&mut self, failure: Option<&str>) {
        self.done += 1;
        if let Some(failure) = failure {
            let kind = failure.split(':').next().unwrap_or_default().to_owned();
            let example = || failure.replace('\n', " ").chars().take(FAILURE_LENGTH).collect();
            self.failures.entry(kind).or_insert_with(|| (0, example())).0 += 1;
        }
        self.expected = self.started.elapsed().mul_f64(self.total as f64 / self.done as f64);
        let is_due = self.last_line.is_none_or(|at| at.elapsed() >= BETWEEN_LINES);
        if self.bar.is_hidden() && is_due && self.done < self.total {
            self.last_line = Some(Instant::now());
            self.say(&self.line());
        }
    }

    pub fn failed(&self) -> usize {
        self.failures.values().map(|(count, _)| count).sum()
    }

    pub fn draw(&self) {
        self.bar.set_message(self.line());
        self.bar.set_position(self.done as u64);
    }

    fn line(&self) -> String {
        let left = HumanDuration(self.expected.saturating_sub(self.started.elapsed()));
        let eta = if self.done == 0 { "unknown".to_owned() } else { format!("{left:#}") };
        let tokens = HumanCount(self.tokens.input.saturating_add(self.tokens.output));
        format!("{}/{} calls, {} failed, {tokens} tokens, ETA {eta}", self.done, self.total, self.failed())
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
        if self.done == 0 {
            return;
        }
        let tokens = match self.tokens {
            Tokens { input: 0, output: 0 } => "the server reported no tokens".to_owned(),
            Tokens { input, output } => format!("tokens used: {} in, {} out", HumanCount(input), HumanCount(output)),
        };
        let (calls, took) = (counted(self.total, "call"), HumanDuration(self.started.elapsed()));
        (self.say)(&format!("made {} of {calls} in {took:#}, {} failed; {tokens}", self.done, self.failed()));
        let mut failures: Vec<_> = self.failures.values().collect();
        failures.order_by_key(|(count, _)| std::cmp::Reverse(*count));
        for (count, example) in failures.into_iter().take(FAILURES_NAMED) {
            (self.say)(&format!("{count} failed like this: {example}"));
        }
    }
}
