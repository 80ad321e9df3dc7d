//! Asking Turnstile or hCaptcha about a request's token. The token and the secret go to the provider and nowhere else.

use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use http::{HeaderMap, HeaderName};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use tokio::sync::Semaphore;

use crate::door::arrival::{ChallengeOutcome, ChallengeSignal};
use crate::door::classify::joined;
use crate::door::config::{Challenge, Provider};
use crate::error::{Error, Result};
use crate::files::KB;
use crate::http::{Bounds, Client, HttpUrl, Request, Response};

pub struct Challenger {
    pub config: Challenge,
    pub header: HeaderName,
    secret: SecretString,
    url: HttpUrl,
    client: Client,
    waiting: Semaphore,
    /// The last check that ended got no answer.
    is_silent: AtomicBool,
}

type TokenFailure = (ChallengeOutcome, String);

/// Names a stand-in for the provider, in tests.
const URL_VARIABLE: &str = "FRONTDOOR_CHALLENGE_URL";
const MAX_TOKEN_CHARACTERS: usize = 4_096;
const MAX_ANSWER_BYTES: usize = 64 * KB;
/// Everybody's token would draw these, so they say nothing against this one.
const NOT_THE_TOKENS_FAULT: [&str; 8] = [
    "internal-error",
    "bad-request",
    "missing-input-secret",
    "invalid-input-secret",
    "sitekey-secret-mismatch",
    "invalid-sitekey",
    "missing-sitekey",
    "invalid-remoteip",
];

impl Challenger {
    pub fn new(config: Challenge, header: HeaderName, secret: SecretString, client: Client) -> Result<Self> {
        let url = address(config.provider, std::env::var(URL_VARIABLE).ok().as_deref())?;
        Ok(Self {
            waiting: Semaphore::new(config.max_in_flight.min(u32::MAX.into()) as usize),
            is_silent: false.into(),
            config,
            header,
            secret,
            url,
            client,
        })
    }

    /// The address that replaces the provider's.
    pub fn stand_in(&self) -> Option<&HttpUrl> {
        self.url.is_loopback().then_some(&self.url)
    }

    /// `remote` is the client's address, when a proxy vouches for it.
    pub async fn check(&self, headers: &HeaderMap, remote: Option<&str>) -> ChallengeSignal {
        let (outcome, error) = match joined(headers, &self.header).as_deref().map(str::trim) {
            None | Some("") => (ChallengeOutcome::Absent, None),
            Some(token) => match self.ask(token, remote).await {
                Ok(()) => (ChallengeOutcome::Passed, None),
                Err((outcome, error)) => (outcome, Some(error)),
            },
        };
        ChallengeSignal { provider: self.config.provider, outcome, error }
    }

    async fn ask(&self, token: &str, remote: Option<&str>) -> Result<(), TokenFailure> {
        if token.chars().count() > MAX_TOKEN_CHARACTERS {
            return Err(failed(format!(
                "the token is longer than {MAX_TOKEN_CHARACTERS} characters and was not sent to the provider"
            )));
        }
        // A policy may permit `unavailable`, so a client must not be able to bring it about by taking every place.
        let _place = self.waiting.try_acquire().map_err(|_| {
            let why = format!("{} challenge checks are already waiting on the provider", self.config.max_in_flight);
            if self.is_silent.load(Ordering::Relaxed) { unavailable(why) } else { failed(why) }
        })?;
        let site_key = (self.config.provider == Provider::Hcaptcha).then_some(&*self.config.site_key);
        let fields = [
            ("secret", Some(self.secret.expose_secret())),
            ("response", Some(token)),
            ("remoteip", remote.filter(|remote| remote.parse::<IpAddr>().is_ok())),
            ("sitekey", site_key),
        ];
        let fields = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let mut request = Request::new("POST", &self.url);
        request.headers.push("Content-Type", "application/x-www-form-urlencoded");
        request.body = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish().into();

        let bounds = Bounds { time: Duration::from_millis(self.config.timeout_ms), bytes: MAX_ANSWER_BYTES };
        let response = self.client.send(&request, bounds).await;
        self.is_silent.store(response.is_err(), Ordering::Relaxed);
        read_outcome(
            &self.config,
            &response.map_err(|failure| unavailable(format!("the provider was not heard: {failure}")))?,
        )
    }
}

/// Success alone is not enough: the token may have been solved on another site, or for another widget.
fn read_outcome(config: &Challenge, response: &Response) -> Result<(), TokenFailure> {
    let answer = serde_json::from_slice::<Value>(&response.body).unwrap_or_default();
    let codes = Vec::from_iter(answer["error-codes"].as_array().into_iter().flatten().filter_map(Value::as_str));
    let is_our_fault = codes.iter().any(|code| NOT_THE_TOKENS_FAULT.contains(code));
    match response.status {
        200 if answer.is_object() => {}
        200 => return Err(unavailable("the provider's answer is not a JSON object".into())),
        status @ 300..400 => {
            return Err(unavailable(format!("the provider answered a redirect ({status}); the secret is not resent")));
        }
        // A client can draw these itself, with many tokens or with a malformed one.
        429 => return Err(failed("the provider answered 429, too many requests".into())),
        400..500 if !codes.is_empty() && !is_our_fault => return Err(failed(codes.join(", "))),
        status if codes.is_empty() => return Err(unavailable(format!("the provider answered {status}"))),
        // Only the codes tell a wrong secret from an outage.
        status => return Err(unavailable(format!("the provider answered {status}: {}", codes.join(", ")))),
    }
    if answer["success"] != true {
        return Err(match codes.join(", ") {
            listed if is_our_fault => unavailable(format!("the provider could not check the token: {listed}")),
            listed if listed.is_empty() => failed("the provider refused the token".into()),
            listed => failed(listed),
        });
    }
    let hostname = answer["hostname"].as_str().map(str::to_lowercase);
    if !hostname.as_ref().is_some_and(|hostname| config.hostnames.contains(hostname)) {
        let hostname = hostname.as_deref().unwrap_or("no hostname");
        return Err(failed(format!("the token was issued on {hostname}, not a hostname this door serves")));
    }
    match (&config.action, answer["action"].as_str()) {
        (Some(wanted), action) if action != Some(wanted) => {
            Err(failed(format!("the token was issued for action {}, not {wanted}", action.unwrap_or("(none)"))))
        }
        _ => Ok(()),
    }
}

fn address(provider: Provider, stand_in: Option<&str>) -> Result<HttpUrl> {
    let Some(text) = stand_in.filter(|text| !text.trim().is_empty()) else {
        let url = match provider {
            Provider::Turnstile => "https://challenges.cloudflare.com/turnstile/v0/siteverify",
            Provider::Hcaptcha => "https://api.hcaptcha.com/siteverify",
        };
        return Ok(url.parse().expect("the providers' addresses are URLs"));
    };
    HttpUrl::from_typed(text).ok().filter(HttpUrl::is_loopback).ok_or_else(|| {
        Error::usage(format!("{URL_VARIABLE} is not a URL on this machine."))
            .cause("it would be sent the challenge's secret")
            .hint("unset it, or give a stand-in such as http://127.0.0.1:9000/siteverify")
    })
}

fn failed(why: String) -> TokenFailure {
    (ChallengeOutcome::Failed, why)
}

fn unavailable(why: String) -> TokenFailure {
    (ChallengeOutcome::Unavailable, why)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_can_stand_in_for_a_provider() {
        let authority = |stand_in| address(Provider::Hcaptcha, stand_in).ok().map(|url| url.authority().to_owned());
        assert_eq!(authority(None).unwrap(), "api.hcaptcha.com");
        assert_eq!(authority(Some("http://127.0.0.1:9/x")).unwrap(), "127.0.0.1:9");
        assert_eq!([authority(Some("https://other.example")), authority(Some("http://10.0.0.1"))], [None, None]);
    }
}
