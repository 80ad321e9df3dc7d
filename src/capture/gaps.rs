//! What a capture shows that it does not hold. No verdict may rest on such bytes.

use super::{Capture, CaptureFault, invalid};
use crate::error::{Code, Error, Result};
use crate::http::Headers;
use crate::http::digest::{self, Comparison};

/// What a capture has of its request's body.
#[derive(Debug, Clone, Default)]
pub enum Held {
    /// A body, or the statement that it is empty.
    #[default]
    Saved,
    /// It says nothing of a body, as is right for a `GET`.
    Unsaid,
    /// It has no body under a key that we read, and has these keys that we do not read.
    Beside(String),
    Lost(CaptureFault),
}

pub(super) const GIVE_BODY: &str =
    "give the body's exact bytes with --body FILE, or save the request again with its whole body";

/// Without a request line, a header with one of these in its name tells a request from YAML, mail or prose.
const SIGNS_OF_HTTP: [&str; 7] =
    ["signature", "webhook-", "svix-", "content-length", "content-digest", "transfer-encoding", "user-agent"];

impl Capture {
    /// Any file of `name: value` lines reads as headers, and any JSON may have a `headers` key.
    pub fn check_is_request(&self) -> Result<()> {
        let request = &self.request;
        let is_of_http = |name: &str| SIGNS_OF_HTTP.iter().any(|sign| name.to_lowercase().contains(sign));
        if request.method.is_empty() && !request.headers.iter().any(|(name, _)| is_of_http(name)) {
            return Err(invalid(
                &self.source,
                "it has no method and no signature header, so it is not a saved request",
            ));
        }
        Ok(())
    }

    /// Fails if the request had a body and the capture has none to use.
    pub fn check_has_body(&self) -> Result<()> {
        if self.request.body.is_empty() || matches!(self.held, Held::Lost(_)) {
            self.check_whole_body(false)?;
        }
        Ok(())
    }

    /// Fails for a body that is cut short too. `is_expected` says that the request must have had one.
    pub fn check_whole_body(&self, is_expected: bool) -> Result<()> {
        let Some(CaptureFault { why, fix }) = self.gap(is_expected) else { return Ok(()) };
        Err(Error::new(Code::CaptureInvalid, format!("The body is missing or cut short in {}.", self.source))
            .cause(why)
            .hint(fix))
    }

    /// Fails if `body`, given for one that the capture lacks, cannot be the one that was sent.
    pub fn check_stand_in(&self, body: &[u8]) -> Result<()> {
        match self.declared_length.filter(|declared| self.request.body.is_empty() && *declared != body.len()) {
            None => Ok(()),
            Some(declared) => Err(Error::new(
                Code::CaptureInvalid,
                format!("--body is not the body that was sent in {}.", self.source),
            )
            .cause(format!("{declared} bytes were declared, and --body has {}", body.len()))
            .hint("give the bytes as they were sent: an editor adds a line end, and `curl -d @FILE` drops them all")),
        }
    }

    /// For a signature that does not match: fails if it covers a query that was not kept as it was sent.
    pub fn check_query(&self) -> Result<()> {
        let covered = self.request.headers.text("signature-input").unwrap_or_default();
        let covers_query =
            ["\"@query\"", "\"@target-uri\"", "\"@request-target\""].iter().any(|id| covered.contains(id));
        if !self.is_query_rebuilt || !covers_query {
            return Ok(());
        }
        Err(Error::new(Code::CaptureInvalid, format!("The query is not kept as it was sent in {}.", self.source))
            .cause(
                "this form loses the parameters' order and escapes, and the signature does not match them as rebuilt",
            )
            .hint("give the URL as it was sent with --url"))
    }

    fn gap(&self, is_expected: bool) -> Option<CaptureFault> {
        let saved = self.request.body.len();
        let declared = self.declared_length.filter(|declared| *declared > saved);
        let shortfall = declared.map(|declared| format!("{declared} bytes were declared, and {saved} were saved"));
        let why = match &self.held {
            Held::Lost(flaw) => return Some(flaw.clone()),
            Held::Saved => shortfall?,
            Held::Unsaid => shortfall.or_else(|| self.sign_of_body(is_expected))?,
            Held::Beside(keys) => {
                let why = shortfall.or_else(|| self.sign_of_body(is_expected))?;
                let fix =
                    "put the body's text under `body` or its bytes under `bodyBase64`, or give it with --body FILE";
                return Some(CaptureFault::new(format!("{why}; it has no `body`, and we do not read {keys}"), fix));
            }
        };
        Some(CaptureFault::new(why, GIVE_BODY))
    }

    fn sign_of_body(&self, is_expected: bool) -> Option<String> {
        let headers = &self.request.headers;
        let digest = headers.joined("content-digest").map(|header| digest::compare(&header, None, b""));
        let sign = match digest {
            _ if content_length(headers) == Some(0) => return None,
            Some(Comparison::Differs) => "its Content-Digest is of a body",
            _ if headers.contains("transfer-encoding") => "its Transfer-Encoding announces a body",
            _ if is_expected => "a webhook has a body",
            _ => return None,
        };
        Some(format!("{sign}, and none was saved"))
    }
}

pub(super) fn content_length(headers: &Headers) -> Option<usize> {
    headers.text("content-length")?.parse().ok()
}
