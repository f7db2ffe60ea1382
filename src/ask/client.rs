//! One call to the server, with its retries.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use serde::Serialize;
use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::HeaderMap;

use super::Endpoint;
use super::prompt::Message;
use super::response::{self, Completion, Fault, Tokens, Trouble};

const FIRST_BACKOFF: Duration = Duration::from_millis(500);
const LONGEST_BACKOFF: Duration = Duration::from_secs(60);
/// A server that asks for more than this is out of quota for now.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// A model that fails this many calls in a row, through no fault of the prompts, is down.
const FAILURES_IN_A_ROW: u32 = 20;
/// How much of a server's error is kept, in characters.
const ERROR_LENGTH: usize = 500;

/// What is sent beside the model and the messages.
#[derive(Clone, Default, Serialize)]
pub struct Sampling {
    pub temperature: Option<f64>,
    /// No part of a call's identity: it leaves a complete reply as it is, so it can be raised for those it cut off.
    #[serde(skip)]
    pub max_tokens: Option<u32>,
    pub params: BTreeMap<String, Value>,
}

/// `NAME=VALUE`: a further field of each request.
#[derive(Clone)]
pub struct Param(pub String, pub Value);

impl FromStr for Param {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=') {
            None | Some(("", _)) => Err("write it as NAME=VALUE, such as reasoning_effort=low".into()),
            Some((name @ ("model" | "messages" | "stream" | "n"), _)) => Err(format!("lastro decides {name} itself")),
            Some((name @ ("temperature" | "max_tokens"), _)) => Err(format!("use --{}", name.replace('_', "-"))),
            Some((name, value)) => Ok(Self(name.into(), serde_json::from_str(value).unwrap_or_else(|_| value.into()))),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Patience {
    pub timeout: Duration,
    pub retries: u32,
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

pub struct Client {
    agent: Agent,
    endpoint: Endpoint,
    sampling: Sampling,
    patience: Patience,
    models: Mutex<BTreeMap<String, Habits>>,
}

impl Client {
    pub fn new(endpoint: Endpoint, sampling: Sampling, patience: Patience) -> Self {
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            // A redirect would take the blocks, and perhaps the key, to a server that nobody named.
            .max_redirects(0)
            .timeout_global(Some(patience.timeout))
            .user_agent(concat!("lastro/", env!("CARGO_PKG_VERSION")));
        if endpoint.is_loopback() {
            config = config.proxy(None);
        }
        Self { agent: config.build().new_agent(), endpoint, sampling, patience, models: Mutex::default() }
    }

    pub(super) fn ask(&self, model: &str, messages: &[Message], caller: &dyn Caller) -> Result<Completion, Failure> {
        let (mut retries, mut not_before) = (0, Instant::now());
        loop {
            let habits = self.wait(model, not_before, caller)?;
            let (reply, asked_wait) = self.send(&self.body(model, messages, habits), caller);
            let Fault { trouble, message } = match reply {
                Ok(Completion { text, reasoning }) => {
                    self.learn(model, |habits| habits.failures_in_a_row = 0);
                    let hide = |text: &str| self.endpoint.hide_in_reply(text);
                    return Ok(Completion { text: hide(&text), reasoning: reasoning.as_deref().map(hide) });
                }
                Err(fault) => self.made_safe(fault),
            };
            let fatal = |remedy: &str| {
                let message = message.trim_end_matches('.');
                Failure::Fatal(format!("{model} at {}: {message}. {remedy}", self.endpoint.shown()))
            };
            match trouble {
                Trouble::Temperature if self.sampling.temperature.is_some() && !habits.takes_no_temperature => {
                    if !self.learn(model, |habits| std::mem::replace(&mut habits.takes_no_temperature, true)) {
                        caller.say(&format!("{model} runs at its default temperature, after {message}"));
                    }
                }
                Trouble::TokenLimitName if self.sampling.max_tokens.is_some() && !habits.has_new_limit_name => {
                    self.learn(model, |habits| habits.has_new_limit_name = true);
                }
                Trouble::Temperature | Trouble::TokenLimitName => return Err(fatal("Check --param and --max-tokens")),
                Trouble::Fatal(remedy) => return Err(fatal(remedy)),
                Trouble::Prompt | Trouble::Incomplete => return Err(Failure::Call(message)),
                Trouble::Passing | Trouble::Unreachable => {
                    if let Some(wait) = asked_wait {
                        self.hold_back(model, wait, caller).map_err(|remedy| fatal(&remedy))?;
                    }
                    if retries < self.patience.retries {
                        not_before =
                            Instant::now() + if asked_wait.is_some() { Duration::ZERO } else { backoff(retries) };
                        retries += 1;
                    } else if trouble == Trouble::Unreachable {
                        return Err(fatal("Check --base-url, and that the server is running"));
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

    fn hold_back(&self, model: &str, wait: Duration, caller: &dyn Caller) -> Result<(), String> {
        if wait > LONGEST_WAIT {
            return Err(format!("The server asks for a wait of {} minutes", wait.as_secs() / 60));
        }
        let now = Instant::now();
        let before =
            self.learn(model, |habits| habits.not_before.replace(habits.not_before.unwrap_or(now).max(now + wait)));
        if wait.as_secs() >= 5 && before.is_none_or(|before| before <= now) {
            caller.say(&format!("{model}: waiting {} s, as the server asks", wait.as_secs()));
        }
        Ok(())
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

    fn body(&self, model: &str, messages: &[Message], habits: Habits) -> String {
        let mut body = json!({"model": model, "messages": messages});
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

    /// One request. Gives the wait that the server asked for, too.
    fn send(&self, body: &str, caller: &dyn Caller) -> (Result<Completion, Fault>, Option<Duration>) {
        let mut request = self.agent.post(&self.endpoint.url).content_type("application/json");
        if let Some(key) = &self.endpoint.key {
            request = request.header("authorization", format!("Bearer {key}"));
        }
        let received = request.send(body).and_then(|mut response| Ok((response.body_mut().read_to_vec()?, response)));
        match received {
            Ok((body, response)) => {
                let (reply, tokens) = response::read(response.status().as_u16(), &String::from_utf8_lossy(&body));
                caller.spent(tokens);
                (reply, retry_after(response.headers(), Timestamp::now()))
            }
            Err(error) => (Err(self.transport_fault(&error)), None),
        }
    }

    fn transport_fault(&self, error: &ureq::Error) -> Fault {
        use std::io::ErrorKind::{
            BrokenPipe, ConnectionAborted, ConnectionReset, Interrupted, TimedOut, UnexpectedEof,
        };
        let trouble = match error {
            ureq::Error::Timeout(_) => {
                let message = format!("timed out after {} s", self.patience.timeout.as_secs_f64());
                return Fault { trouble: Trouble::Passing, message };
            }
            ureq::Error::Io(cause) => match cause.kind() {
                BrokenPipe | ConnectionAborted | ConnectionReset | Interrupted | TimedOut | UnexpectedEof => {
                    Trouble::Passing
                }
                _ => Trouble::Unreachable,
            },
            ureq::Error::Protocol(_) | ureq::Error::Decompress(..) => Trouble::Passing,
            ureq::Error::BodyExceedsLimit(_) => Trouble::Garbled,
            _ => Trouble::Unreachable,
        };
        Fault { trouble, message: format!("the connection failed ({error})") }
    }

    /// Secrets go before the text is shortened, which could otherwise leave half of one.
    fn made_safe(&self, Fault { trouble, message }: Fault) -> Fault {
        let message = if trouble == Trouble::Incomplete {
            self.endpoint.hide_in_reply(&message)
        } else {
            let line = message.split_whitespace().collect::<Vec<_>>().join(" ");
            self.endpoint.hide_in_error(&line).chars().take(ERROR_LENGTH).collect()
        };
        Fault { trouble, message }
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

fn retry_after(headers: &HeaderMap, now: Timestamp) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let seconds = |name| Duration::try_from_secs_f64(header(name)?.parse().ok()?).ok();
    let date = |name| DateTimeParser::new().parse_timestamp(header(name)?).ok();
    // The server's own clock, where it gives it, since ours may differ.
    let until =
        || Some(date("retry-after")?.duration_since(date("date").unwrap_or(now)).try_into().unwrap_or_default());
    seconds("retry-after-ms").map(|wait| wait / 1000).or_else(|| seconds("retry-after")).or_else(until)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_read_in_seconds_or_as_a_date() {
        let now = "2026-10-06T10:00:00Z".parse().unwrap();
        let wait = |headers: &[(&str, &str)]| {
            let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
            retry_after(&headers, now).map(|wait| wait.as_millis())
        };
        let date = ("retry-after", "Tue, 06 Oct 2026 10:00:30 GMT");
        assert_eq!(wait(&[("retry-after", "2")]), Some(2000));
        assert_eq!(wait(&[("retry-after", "2"), ("retry-after-ms", "1500")]), Some(1500));
        assert_eq!(wait(&[date]), Some(30_000));
        assert_eq!(wait(&[date, ("date", "Tue, 06 Oct 2026 10:00:25 GMT")]), Some(5000));
        assert_eq!(wait(&[("retry-after", "Tue, 06 Oct 2026 09:00:00 GMT")]), Some(0));
        assert_eq!(wait(&[("retry-after", "-1")]), None);
        assert_eq!(wait(&[("retry-after", "soon")]), None);
    }

    #[test]
    fn backoff_doubles_up_to_a_limit() {
        assert!(backoff(0) < backoff(1) && backoff(1) < backoff(2));
        assert!(backoff(u32::MAX) <= LONGEST_BACKOFF * 2);
    }
}
