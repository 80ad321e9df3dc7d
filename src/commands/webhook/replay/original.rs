//! A delivery to repeat, from the journal or from a capture, and the answer that it got.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::capture::Capture;
use crate::emissar::config::{Credential, Secret};
use crate::emissar::contract::notice;
use crate::emissar::delivery::journal::{self, Body, Entry, Handler};
use crate::emissar::delivery::signing::Signing;
use crate::error::{Code, Error};
use crate::http::{Headers, HttpUrl, Request, Scheme};
use crate::keys::WebhookSecrets;
use crate::sign::webhook::{ID, SIGNATURE};
use crate::time::Time;
use crate::verify::Integrity;
use crate::verify::webhook::Verifier;

#[derive(Serialize, Deserialize)]
pub struct Original {
    /// Such as "entry 12" or "day.har, entry 3".
    pub source: String,
    /// For a capture, that of the entry whose answer stands in for its own.
    pub number: Option<i64>,
    pub id: Option<String>,
    pub body: Body,
    pub address: Address,
    /// What a check signed wrongly stays wrong: a replay shows the same fault, and makes no forgery genuine.
    pub signing: Signing,
    pub answer: Option<(u16, Body)>,
    /// The user named this very delivery, and not a range or a file of several.
    pub is_named: bool,
    /// Its headers if it came from outside, where only its signature says who wrote it.
    foreign_headers: Option<Vec<(String, String)>>,
    was_refused_by_listener: bool,
}

/// All that decides where a delivery goes, and which secret signs it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Address {
    url: Option<String>,
    is_from_capture: bool,
    pub is_notice: bool,
    /// A check signed a task with the notice secret, or a notice with the webhook secret.
    pub tries_other_secret: bool,
}

impl Original {
    pub fn of_entry(entry: Entry, is_named: bool) -> Self {
        let summary = &entry.summary;
        let is_foreign = summary.handler == Handler::Listen;
        Self {
            source: format!("entry {}", summary.number.unwrap_or_default()),
            number: summary.number,
            id: Some(summary.webhook_id.clone()).filter(|id| !id.is_empty()),
            address: Address {
                url: Some(summary.url.clone()),
                is_from_capture: false,
                is_notice: notice::Kind::of(&entry.body.bytes()).is_some(),
                tries_other_secret: matches!(summary.signing, Signing::NoticeSecret | Signing::WebhookSecret),
            },
            signing: summary.signing,
            answer: answer_of(&entry),
            is_named,
            foreign_headers: is_foreign.then(|| journal::kept(&entry.request().headers)),
            was_refused_by_listener: summary.refused,
            body: entry.body,
        }
    }

    /// `entry` is the same delivery in the journal, for a capture that holds no answer.
    pub fn of_capture(capture: Capture, entry: Option<&Entry>, is_named: bool) -> Self {
        let own_answer = capture.response.as_ref().map(|response| (response.status, response.body[..].into()));
        let request = &capture.request;
        Self {
            number: entry.and_then(|entry| entry.summary.number),
            id: request.headers.text(ID).map(String::from).filter(|id| !id.is_empty()),
            body: request.body[..].into(),
            address: Address::of_capture(&capture),
            signing: Signing::Usual,
            answer: own_answer.or_else(|| answer_of(entry?)),
            is_named,
            foreign_headers: Some(journal::kept(&request.headers)),
            was_refused_by_listener: false,
            source: capture.source,
        }
    }

    pub fn answer(&self) -> Option<(u16, &Body)> {
        self.answer.as_ref().map(|(status, body)| (*status, body))
    }

    /// Whether the endpoint turned it away as endpoints do a bad signature.
    pub fn was_turned_away(&self) -> bool {
        matches!(self.answer, Some((400 | 401 | 403, _)))
    }

    /// Why it may not be genuine. Its age is no reason.
    pub fn doubt(&self, secrets: &Credential<WebhookSecrets>) -> Option<Error> {
        let headers: Headers = self.foreign_headers.clone()?.into_iter().collect();
        let verdict = Verifier::standard(&secrets.value).verify(&headers, &self.body.bytes(), Time::now());
        let cause = match verdict.signature {
            Integrity::Valid if self.was_refused_by_listener => "`webhook listen` refused it".into(),
            Integrity::Valid => return None,
            _ => verdict.causes.into_iter().next().map(|cause| cause.explanation).unwrap_or_default(),
        };
        let error = Error::new(Code::NotGenuine, "Nothing was sent: signing it afresh could make a forgery genuine.");
        Some(error.cause(cause).hint(format!(
            "give the {} that signed it (this one is from {}); if you trust its bytes, pass --force",
            self.address.secret().name(),
            secrets.supplier
        )))
    }
}

impl Address {
    fn of_capture(capture: &Capture) -> Self {
        let scheme = if capture.names_scheme { capture.request.scheme } else { Scheme::Http };
        Self {
            url: Request { scheme, ..capture.request.clone() }.url(),
            is_from_capture: true,
            is_notice: notice::Kind::of(&capture.request.body).is_some(),
            tries_other_secret: false,
        }
    }

    pub fn secret(&self) -> Secret {
        if self.is_notice != self.tries_other_secret { Secret::Notice } else { Secret::Webhook }
    }

    /// Where it is said to have gone.
    pub fn recorded_url(&self) -> Option<HttpUrl> {
        self.url.as_ref()?.parse().ok()
    }

    /// Where it may go without `--to`. No signature covers a capture's address, so anyone may have written it.
    pub fn trusted_url(&self) -> Option<HttpUrl> {
        self.recorded_url().filter(|url| !self.is_from_capture || url.is_loopback())
    }
}

/// Whether it may be a delivery. A proxy's capture also holds health checks, logins and the like.
pub fn is_webhook(request: &Request) -> bool {
    let is_post = request.method.is_empty() || request.method.eq_ignore_ascii_case("POST");
    let has_our_type = || {
        let body: Value = serde_json::from_slice(&request.body).unwrap_or_default();
        body["type"] == "frontdoor.task.message" || notice::Kind::of(&request.body).is_some()
    };
    is_post && (request.headers.contains(ID) || request.headers.contains(SIGNATURE) || has_our_type())
}

fn answer_of(entry: &Entry) -> Option<(u16, Body)> {
    entry.answer().map(|(status, body)| (status, body.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_captures_address_is_followed_only_on_loopback() {
        let followed = |host: &str, target: &str| {
            let headers = [("Host", host)].into_iter().collect();
            let request = Request { target: target.into(), headers, ..Request::default() };
            Address::of_capture(&Capture { request, ..Capture::default() }).trusted_url().map(|url| url.to_string())
        };
        assert_eq!(followed("localhost:3000", "/hook?a=1").unwrap(), "http://localhost:3000/hook?a=1");
        for host in ["a.example", "localhost@a.example", "localhost.a.example", "a.example#@localhost", ""] {
            assert_eq!(followed(host, "/hook"), None, "{host}");
        }
        assert_eq!(followed("localhost", "http://a.example/hook"), None);
    }
}
