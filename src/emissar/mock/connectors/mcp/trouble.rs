//! Why an MCP request got no result, and what the business should do about it.

use std::fmt;
use std::time::Duration;

use rmcp::model::ErrorCode;

use crate::emissar::contract::answer::Breakdown;
use crate::emissar::delivery;
use crate::error::Flaw;
use crate::http::{Failure, HttpUrl};

#[derive(Debug, Clone)]
pub(super) enum McpError {
    Transport(Failure),
    /// A JSON-RPC error under any status, or a status other than 2xx.
    Refused {
        status: u16,
        code: Option<ErrorCode>,
        summary: String,
    },
    Unreadable(String),
    /// The handshake settled on a revision that Front Door does not speak.
    Revision(String),
    /// A 404 to a request in a session, which the server therefore did not carry out.
    SessionGone(String),
    EndedEarly,
}

const REVISIONS: &str = "serve MCP 2026-07-28, 2025-11-25, 2025-06-18 or 2025-03-26";

impl McpError {
    /// Whether a server of another revision could have answered this way. One that is down, busy or
    /// refusing the token says nothing about its revision.
    pub fn may_be_of_revision(&self) -> bool {
        match self {
            Self::Refused { status: 401 | 403 | 408 | 429, .. } | Self::Transport(_) | Self::SessionGone(_) => false,
            Self::Refused { status, .. } => matches!(status, 200..300 | 400..500),
            Self::Unreadable(_) | Self::Revision(_) | Self::EndedEarly => true,
        }
    }

    /// Whether it is an error that only the current revision, or a later one, defines.
    pub fn is_of_current_revision(&self) -> bool {
        const CODES: [ErrorCode; 3] = [
            ErrorCode::HEADER_MISMATCH,
            ErrorCode::MISSING_REQUIRED_CLIENT_CAPABILITY,
            ErrorCode::UNSUPPORTED_PROTOCOL_VERSION,
        ];
        matches!(self, Self::Refused { code: Some(code), .. } if CODES.contains(code))
    }

    pub fn breakdown(self, url: &HttpUrl, budget: Duration) -> Breakdown {
        match &self {
            Self::Transport(failure) => delivery::breakdown(url, failure, budget),
            Self::Refused { status, code, summary } => {
                let reason = Flaw::new(format!("{url} answered {summary}"), fix(*status, *code));
                if code.is_some() { Breakdown::errored(reason) } else { Breakdown::http_status(*status, reason) }
            }
            Self::Unreadable(why) => Breakdown::unreadable(Flaw::new(
                format!("{url} did not answer as an MCP server: {why}"),
                "check that `url` is its Streamable HTTP endpoint, and what it sends",
            )),
            Self::Revision(_) => Breakdown::errored(Flaw::new(format!("{url}: {self}"), REVISIONS)),
            Self::SessionGone(_) => Breakdown::http_status(
                404,
                Flaw::new(
                    format!("{url}: {self}"),
                    "send a session's requests to one process, or run the server stateless",
                ),
            ),
            Self::EndedEarly => Breakdown::unreadable(Flaw::new(
                format!("{url}: {self}"),
                "keep it open until the result, and check that no proxy closes it",
            )),
        }
    }
}

impl From<reqwest::Error> for McpError {
    fn from(error: reqwest::Error) -> Self {
        Self::Transport(error.into())
    }
}

impl fmt::Display for McpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Transport(failure) => failure.fmt(f),
            Self::Refused { summary: text, .. } | Self::Unreadable(text) => f.write_str(text),
            Self::Revision(revision) => write!(f, "the server chose MCP revision {revision}"),
            Self::SessionGone(summary) => write!(f, "in two new sessions it answered {summary}"),
            Self::EndedEarly => f.write_str("its event stream ended before the response"),
        }
    }
}

impl std::error::Error for McpError {}

fn fix(status: u16, code: Option<ErrorCode>) -> &'static str {
    match (status, code) {
        (401 | 403, _) => "put its token in the variable that `bearerTokenEnv` names",
        (300..=399, _) => "redirects are not followed, so give the final URL",
        (_, Some(ErrorCode::INVALID_PARAMS)) => "check the skill's `tool`, and the arguments that the tool takes",
        (_, Some(ErrorCode::UNSUPPORTED_PROTOCOL_VERSION)) => REVISIONS,
        (_, Some(ErrorCode::HEADER_MISMATCH)) => {
            "check the tool's `x-mcp-header` annotations, and that no proxy drops the `Mcp-` headers"
        }
        (_, Some(ErrorCode::MISSING_REQUIRED_CLIENT_CAPABILITY)) => {
            "Front Door offers no client capabilities, so take what the tool needs as arguments"
        }
        (404 | 405, _) => "`url` must be the Streamable HTTP endpoint itself, which often ends in /mcp",
        _ => "its own log should say why",
    }
}
