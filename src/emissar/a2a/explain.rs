//! Turns a failed call into an error that names its cause and its fix.

use std::time::SystemTime;

use super::client::CallError;
use super::rpc::{Method, RpcError};
use super::{Client, Version};
use crate::error::{Code, Error, Kind};
use crate::http::HttpUrl;
use crate::http::{Failure, PROXY_FIX, Response};
use crate::redact::Redactor;
use crate::text::shortened;
use crate::time::roughly;

const CREDENTIALS_HINT: &str =
    "put its token in an environment variable and name that with --bearer-env, or sign with --sign";
const DETAIL_CHARS: usize = 600;

impl Client {
    /// The error of a command whose call failed.
    pub fn explain(&self, error: CallError) -> Error {
        let url = &self.endpoint.url;
        match error {
            CallError::Local(error) => error,
            CallError::Transport(failure) => self.explain_failure(failure),
            CallError::Rpc(error, response) => self.explain_refusal(error, &response),
            CallError::Unreadable(why, response) => {
                let not_a2a = |hint: &str| {
                    Error::new(Code::Protocol, format!("{url} did not answer as an A2A agent."))
                        .cause(self.redacted(&why))
                        .hint(hint)
                };
                let error = match response.status {
                    401 | 403 => {
                        let (code, hint) = self.credentials_advice();
                        Error::new(code, format!("{url} refused the request.")).cause(&why).hint(hint)
                    }
                    300..=399 => {
                        not_a2a("redirects are not followed; if you trust that address, name it with --endpoint")
                    }
                    500.. => not_a2a(
                        "read the log of the agent and of any gateway; a message may have arrived, and --async avoids a long wait",
                    ),
                    _ => not_a2a("check the endpoint and --a2a-version against `frontdoor card get`"),
                };
                self.naming_proxy(error, response.status)
            }
        }
    }

    /// For an answer of 401 or 403.
    pub(super) fn credentials_advice(&self) -> (Code, &'static str) {
        match self.bearer {
            Some(_) => (Code::AuthFailed, "check that the token of --bearer-env is this agent's, and has not expired"),
            None => (Code::CredentialsMissing, CREDENTIALS_HINT),
        }
    }

    /// An answer with this status may be the proxy's own.
    pub(super) fn naming_proxy(&self, error: Error, status: u16) -> Error {
        let may_be_its_own = matches!(status, 403 | 407 | 500..);
        let Some(proxy) = self.http.proxy_for(&self.endpoint.url).filter(|_| may_be_its_own) else { return error };
        let cause = format!("{}, {proxy}", error.details().cause.as_deref().unwrap_or_default());
        let hint = match &error.details().hint {
            Some(hint) if status != 407 => format!("{hint}; if the proxy gave this answer, {PROXY_FIX}"),
            _ => PROXY_FIX.into(),
        };
        error.cause(cause).hint(hint)
    }

    /// An agent's words on one line, without the token and cut short.
    pub(super) fn redacted(&self, text: &str) -> String {
        shortened(&Redactor::for_data(self.bearer.as_ref().map(|token| token.expose())).text(text), DETAIL_CHARS)
    }

    fn explain_failure(&self, failure: Failure) -> Error {
        let url = &self.endpoint.url;
        let proxy = self.http.proxy_for(url);
        let error = explain_failure(failure.clone(), url);
        match (&failure, proxy, &self.card_origin) {
            (Failure::Timeout(_), Some(proxy), _) => error.cause(format!("{failure}, {proxy}")),
            (Failure::Connect(_), None, Some(asked)) if asked.origin() != url.origin() => {
                let tenant = if self.endpoint.tenant.is_some() { " and the card's --tenant" } else { "" };
                error.cause(format!("the card of {} names the endpoint {url}: {failure}", asked.origin())).hint(
                    format!(
                        "the card must name the address that clients call; until it does, try --endpoint {}{tenant}",
                        asked.with_target(url.target())
                    ),
                )
            }
            _ => error,
        }
    }

    fn explain_refusal(&self, error: RpcError, response: &Response) -> Error {
        let is_about_caller = error.reason.starts_with("CALLER_");
        let is_refusal = matches!(response.status, 401 | 403) || is_about_caller;
        let words = error.words();
        let other = if self.version == Version::V1 { Version::V03 } else { Version::V1 };
        let names_other_version = [Method::Send, Method::Get, Method::Cancel].into_iter().any(|method| {
            ['\'', '"', '`'].into_iter().any(|quote| words.contains(&format!("{quote}{}{quote}", method.name(other))))
        });
        let lacks_tenant =
            self.version == Version::V1 && self.endpoint.tenant.is_none() && words.to_lowercase().contains("tenant");
        let hint = match error.code {
            _ if is_refusal && !is_about_caller => self.credentials_advice().1.into(),
            code if matches!(code, -32601 | -32009) || (matches!(code, -32600 | -32602) && names_other_version) => {
                format!("it may speak the other version of A2A; try --a2a-version {}", other.as_str())
            }
            -32600 | -32602 | -32001 if lacks_tenant => {
                "name the tenant with --tenant; `frontdoor card get` shows it".into()
            }
            _ => error.hint().to_owned(),
        };
        let hint = match response.retry_after(SystemTime::now()) {
            Some(wait) => format!("{hint} (Retry-After: {})", roughly(wait)),
            None => hint,
        };
        let reason = self.redacted(&error.reason);
        let message = format!("The agent refused the request ({reason}).");
        Error::with_code(if is_refusal { Kind::Refused } else { Kind::Failed }, reason, message)
            .cause(self.redacted(&words))
            .a2a_code(error.code)
            .hint(hint)
    }
}

/// On this machine, the Front Door that is not there is most likely the mock.
pub fn explain_failure(failure: Failure, url: &HttpUrl) -> Error {
    let is_absent = matches!(failure, Failure::Connect(_)) && failure.certificate_fix().is_none() && url.is_loopback();
    let error = failure.into_error(url);
    if is_absent {
        error.hint("start the mock with `frontdoor mock serve`, or give the right address with --url")
    } else {
        error
    }
}
