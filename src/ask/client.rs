//! One call to the server, with its retries.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::json;

use super::http::Http;
use super::prompt::Message;
use super::provenance::Digest;
use super::response::{Completion, Exchange, Fault, Tokens, Trouble};
use super::{Endpoint, Sampling, length};

const FIRST_BACKOFF: Duration = Duration::from_millis(500);
const LONGEST_BACKOFF: Duration = Duration::from_secs(60);
/// A server that asks for more than this is out of quota for now.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// A model that fails this many calls in a row, through no fault of the prompts, is down.
const FAILURES_IN_A_ROW: u32 = 20;
/// As many refusals in the same words, from a model that has answered nothing, are not the prompts' fault.
const REFUSALS_FROM_THE_START: u32 = 3;

#[derive(Clone, Copy)]
pub struct Patience {
    pub timeout: Duration,
    pub retries: u32,
    /// Whether to use a reply although the server counted too few tokens for its prompt.
    pub allows_cut_prompts: bool,
}

/// One call. Its digest names the reply that `tune` keeps for it.
#[derive(Clone, Serialize)]
pub struct Request<'a> {
    pub model: &'a str,
    pub messages: Vec<Message>,
    pub sampling: &'a Sampling,
}

/// Why a call gave no reply.
pub enum Failure {
    /// This call failed, and the others can go on.
    Call(String),
    /// No further call should be made.
    Fatal(String),
    /// It was given up while it waited to be sent.
    Stopped,
}

/// What a call has to say while it runs, and to know.
pub trait Caller {
    fn is_stopping(&self) -> bool;
    fn spent(&self, tokens: Tokens);
    fn say(&self, message: &str);
}

/// What has been learnt of one model.
#[derive(Clone, Copy, Default)]
struct Habits {
    takes_no_temperature: bool,
    has_new_limit_name: bool,
    /// A rate limit holds back every call to the model, not only the one that met it.
    not_before: Option<Instant>,
    failures_in_a_row: u32,
}

/// One model's refusals since its last reply.
#[derive(Default)]
struct Refusals {
    has_answered: bool,
    /// By their words: how many, and the first prompt that met them.
    kinds: BTreeMap<String, (u32, Digest)>,
}

impl Refusals {
    /// Counts one more, and gives the number of its kind once that is too many.
    fn count(&mut self, message: &str, messages: &[Message]) -> Option<u32> {
        // A request's id or the time would make each one look new.
        let words = message.split(' ').filter(|word| !word.contains(|c: char| c.is_ascii_digit())).collect();
        let prompt = Digest::of(&messages);
        let (count, first) = self.kinds.entry(words).or_insert_with(|| (0, prompt.clone()));
        *count += 1;
        // Repetitions of one prompt say nothing of the others.
        let limit = if self.has_answered || *first == prompt { FAILURES_IN_A_ROW } else { REFUSALS_FROM_THE_START };
        (*count >= limit).then_some(*count)
    }
}

pub struct Client {
    http: Http,
    patience: Patience,
    models: Mutex<BTreeMap<String, Habits>>,
    refusals: Mutex<BTreeMap<String, Refusals>>,
}

impl Client {
    pub fn new(endpoint: Endpoint, patience: Patience) -> anyhow::Result<Self> {
        let http = Http::new(endpoint, patience.timeout)?;
        Ok(Self { http, patience, models: Mutex::default(), refusals: Mutex::default() })
    }

    /// Where its calls go, with no secret in it.
    pub fn address(&self) -> String {
        self.http.endpoint.shown()
    }

    pub(super) fn ask(&self, request: &Request, caller: &dyn Caller) -> Result<Completion, Failure> {
        let (Request { model, messages, sampling }, mut retries, mut not_before) = (request, 0, Instant::now());
        loop {
            let habits = self.wait(model, not_before, caller)?;
            let Exchange { reply, tokens, asked_wait } = self.http.send(&request.body(habits));
            caller.spent(tokens);
            let cut = length::cut_short(messages, tokens.input).filter(|_| !self.patience.allows_cut_prompts);
            if reply.as_ref().err().is_none_or(|fault| fault.trouble == Trouble::Incomplete) {
                lock(&self.refusals)
                    .insert((*model).to_owned(), Refusals { has_answered: true, ..Refusals::default() });
                self.learn(model, |habits| habits.failures_in_a_row = 0);
                cut.map_or(Ok(()), |why| Err(Failure::Call(why)))?;
            }
            let Fault { trouble, message } = match reply {
                Ok(reply) => return Ok(reply),
                Err(fault) => fault,
            };
            let fatal = |remedy: &str| {
                let message = message.trim_end_matches('.');
                Failure::Fatal(format!("{model} at {}: {message}. {remedy}", self.http.endpoint.shown()))
            };
            match trouble {
                Trouble::Temperature if sampling.temperature.is_some() && !habits.takes_no_temperature => {
                    if !self.learn(model, |habits| std::mem::replace(&mut habits.takes_no_temperature, true)) {
                        caller.say(&format!("{model} runs at its default temperature, after {message}"));
                    }
                }
                Trouble::TokenLimitName if sampling.max_tokens.is_some() && !habits.has_new_limit_name => {
                    self.learn(model, |habits| habits.has_new_limit_name = true);
                }
                Trouble::Temperature | Trouble::TokenLimitName => return Err(fatal("Check --param and --max-tokens")),
                Trouble::Fatal(remedy) => return Err(fatal(remedy)),
                Trouble::Prompt | Trouble::Incomplete => return Err(Failure::Call(message)),
                Trouble::Refused => {
                    let repeats =
                        lock(&self.refusals).entry((*model).to_owned()).or_default().count(&message, messages);
                    return Err(match repeats {
                        Some(count) => fatal(&format!(
                            "That makes {count} calls refused in the same words, so the prompts are not at fault. \
                             Check the account, --model, --param and --temperature"
                        )),
                        None => Failure::Call(message),
                    });
                }
                Trouble::Passing | Trouble::RateLimit | Trouble::Unreachable => {
                    match asked_wait {
                        Some(wait) => self.obey(model, wait, caller).map_err(|remedy| fatal(&remedy))?,
                        None if trouble == Trouble::RateLimit => _ = self.hold_back(model, backoff(retries)),
                        None => not_before = Instant::now() + backoff(retries),
                    }
                    if retries < self.patience.retries {
                        retries += 1;
                    } else if trouble == Trouble::Unreachable {
                        return Err(fatal(if self.http.proxy.is_some() {
                            "Check the proxy and NO_PROXY, then --base-url"
                        } else {
                            "Check --base-url, and that the server is running"
                        }));
                    } else {
                        return Err(self.give_up(model, &message, fatal));
                    }
                }
                Trouble::Garbled => return Err(self.give_up(model, &message, fatal)),
            }
        }
    }

    /// Sleeps until both this call and its model may go on, and gives the model's habits as they are then.
    fn wait(&self, model: &str, not_before: Instant, caller: &dyn Caller) -> Result<Habits, Failure> {
        while !caller.is_stopping() {
            let habits = self.learn(model, |habits| *habits);
            let left =
                habits.not_before.unwrap_or(not_before).max(not_before).saturating_duration_since(Instant::now());
            if left.is_zero() {
                return Ok(habits);
            }
            std::thread::sleep(left.min(Duration::from_millis(50)));
        }
        Err(Failure::Stopped)
    }

    fn obey(&self, model: &str, wait: Duration, caller: &dyn Caller) -> Result<(), String> {
        if wait > LONGEST_WAIT {
            return Err(format!("The server asks for a wait of {} minutes", wait.as_secs() / 60));
        }
        if self.hold_back(model, wait) && wait.as_secs() >= 5 {
            caller.say(&format!("{model}: waiting {} s, as the server asks", wait.as_secs()));
        }
        Ok(())
    }

    /// Whether the model was free until now.
    fn hold_back(&self, model: &str, wait: Duration) -> bool {
        let now = Instant::now();
        let before =
            self.learn(model, |habits| habits.not_before.replace(habits.not_before.unwrap_or(now).max(now + wait)));
        before.is_none_or(|before| before <= now)
    }

    fn give_up(&self, model: &str, message: &str, fatal: impl Fn(&str) -> Failure) -> Failure {
        let failures = self.learn(model, |habits| {
            habits.failures_in_a_row += 1;
            habits.failures_in_a_row
        });
        if failures < FAILURES_IN_A_ROW {
            Failure::Call(message.to_owned())
        } else {
            fatal(&format!("That makes {FAILURES_IN_A_ROW} failed calls in a row, so check the server"))
        }
    }

    fn learn<T>(&self, model: &str, change: impl FnOnce(&mut Habits) -> T) -> T {
        change(lock(&self.models).entry(model.to_owned()).or_default())
    }
}

impl Request<'_> {
    /// Its messages, for a person to read.
    pub fn preview(&self) -> String {
        self.messages.iter().map(|message| format!("--- {} ---\n{}\n", message.role, message.content)).collect()
    }

    fn body(&self, habits: Habits) -> String {
        let mut body = json!({"model": self.model, "messages": self.messages});
        if let Some(temperature) = self.sampling.temperature.filter(|_| !habits.takes_no_temperature) {
            body["temperature"] = temperature.into();
        }
        if let Some(limit) = self.sampling.max_tokens {
            body[if habits.has_new_limit_name { "max_completion_tokens" } else { "max_tokens" }] = limit.into();
        }
        for (name, value) in &self.sampling.params {
            body[name] = value.clone();
        }
        body.to_string()
    }
}

/// A thread that panicked takes the command down with it, so the others need not mind what it left.
pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Doubles with each retry. The jitter keeps calls that failed together from returning together.
fn backoff(retries: u32) -> Duration {
    FIRST_BACKOFF
        .saturating_mul(2_u32.saturating_pow(retries))
        .min(LONGEST_BACKOFF)
        .mul_f64(1.0 + fastrand::f64() / 4.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Quiet;

    impl Caller for Quiet {
        fn is_stopping(&self) -> bool {
            false
        }
        fn spent(&self, _: Tokens) {}
        fn say(&self, _: &str) {}
    }

    #[test]
    fn a_rate_limit_with_no_wait_in_it_holds_back_the_model_and_no_other() {
        use std::io::{Read, Write};
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = Endpoint::new(&format!("http://{}", listener.local_addr().unwrap()), None).unwrap();
        std::thread::spawn(move || {
            let (mut stream, _) = listener.accept()?;
            stream.read_exact(&mut [0])?;
            stream.write_all(b"HTTP/1.1 429 X\r\ncontent-length: 0\r\nconnection: close\r\n\r\n")?;
            stream.read_to_end(&mut Vec::new())
        });
        let client =
            Client::new(endpoint, Patience { timeout: LONGEST_WAIT, retries: 0, allows_cut_prompts: false }).unwrap();
        let request = Request { model: "busy", messages: Vec::new(), sampling: &Sampling::default() };
        assert!(matches!(client.ask(&request, &Quiet), Err(Failure::Call(_))));
        assert_eq!(
            ["busy", "idle"].map(|model| client.learn(model, |habits| habits.not_before.is_some())),
            [true, false]
        );
    }

    #[test]
    fn backoff_doubles_up_to_a_limit() {
        assert!(backoff(0) < backoff(1) && backoff(1) < backoff(2));
        assert!(backoff(u32::MAX) <= LONGEST_BACKOFF * 2);
    }
}
