//! One request and its response. No secret is left in what comes out.

use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use ureq::Agent;
use ureq::http::HeaderMap;

use super::Endpoint;
use super::response::{self, Completion, Fault, Tokens, Trouble};

/// How much of a server's error is kept, in characters.
const ERROR_LENGTH: usize = 500;

pub struct Exchange {
    pub reply: Result<Completion, Fault>,
    pub tokens: Tokens,
    /// How long the server asks to be left alone.
    pub asked_wait: Option<Duration>,
}

pub struct Http {
    agent: Agent,
    pub endpoint: Endpoint,
    timeout: Duration,
}

impl Http {
    pub fn new(endpoint: Endpoint, timeout: Duration) -> Self {
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            // A redirect would take the blocks, and perhaps the key, to a server that nobody named.
            .max_redirects(0)
            .timeout_global(Some(timeout))
            .user_agent(concat!("lastro/", env!("CARGO_PKG_VERSION")));
        if endpoint.is_loopback() {
            config = config.proxy(None);
        }
        Self { agent: config.build().new_agent(), endpoint, timeout }
    }

    pub fn send(&self, body: &str) -> Exchange {
        let mut request = self.agent.post(&self.endpoint.url).content_type("application/json");
        if let Some(key) = &self.endpoint.key {
            request = request.header("authorization", format!("Bearer {key}"));
        }
        let received = request.send(body).and_then(|mut response| Ok((response.body_mut().read_to_vec()?, response)));
        let ((reply, tokens), asked_wait) = match received {
            Ok((body, response)) => (
                response::read(response.status().as_u16(), &String::from_utf8_lossy(&body)),
                retry_after(response.headers(), Timestamp::now()),
            ),
            Err(error) => ((Err(self.transport_fault(&error)), Tokens::default()), None),
        };
        let hide = |text: String| self.endpoint.hide_in_reply(&text);
        let reply = reply.map(|reply| Completion { text: hide(reply.text), reasoning: reply.reasoning.map(hide) });
        Exchange { reply: reply.map_err(|fault| self.made_safe(fault)), tokens, asked_wait }
    }

    fn transport_fault(&self, error: &ureq::Error) -> Fault {
        use std::io::ErrorKind::{
            BrokenPipe, ConnectionAborted, ConnectionReset, Interrupted, TimedOut, UnexpectedEof,
        };
        let trouble = match error {
            ureq::Error::Timeout(_) => {
                let message = format!("timed out after {} s", self.timeout.as_secs_f64());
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
    use std::io::ErrorKind;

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
    fn a_server_that_was_never_reached_is_told_from_one_that_hung_up() {
        let http = Http::new(Endpoint::new("http://localhost", None).unwrap(), Duration::ZERO);
        let trouble = |error| http.transport_fault(&error).trouble;
        assert_eq!(trouble(ureq::Error::HostNotFound), Trouble::Unreachable);
        assert_eq!(trouble(ureq::Error::Io(ErrorKind::ConnectionRefused.into())), Trouble::Unreachable);
        assert_eq!(trouble(ureq::Error::Io(ErrorKind::ConnectionReset.into())), Trouble::Passing);
    }
}
