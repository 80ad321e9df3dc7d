//! A request that is described and never sent.

use std::net::IpAddr;

use http::{HeaderMap, HeaderName, HeaderValue, header};
use serde_json::Value;

use crate::door::arrival::{Arrival, ChallengeOutcome, Class, GrantStatus, Granted, SignatureStatus};
use crate::door::classify::AGENT_HEADER;
use crate::door::target::Target;
use crate::error::{Error, Result};
use crate::files;

#[derive(Debug, Clone, Default)]
pub struct Probe {
    pub method: String,
    /// A path with its query, or a URL.
    pub target: String,
    pub headers: Vec<(String, Vec<u8>)>,
    /// Unless a header says otherwise, it is sent as JSON.
    pub body: Option<Vec<u8>>,
    /// Spaces are added to the body up to this size.
    pub pad_to: Option<usize>,
    pub facts: Facts,
}

/// What the door would find out by means that a probe does not have.
#[derive(Debug, Clone, Default)]
pub struct Facts {
    pub agent: Option<String>,
    pub principal: Option<String>,
    pub scopes: Vec<String>,
    pub grant: Option<GrantStatus>,
    pub declared: Option<String>,
    pub signature: Option<SignatureStatus>,
    pub signature_agent: Option<String>,
    pub remote: Option<IpAddr>,
    pub burst: Option<u64>,
    pub minute: Option<u64>,
    pub challenge: Option<ChallengeOutcome>,
    /// Members of `context.facts` that a later door works out, by dotted path.
    pub later: Vec<(String, Value)>,
}

pub const MAX_BODY_BYTES: usize = 64 * files::MB;
pub const DEFAULT_PRINCIPAL: &str = "principal";
pub const DEFAULT_REMOTE: &str = "127.0.0.1";

impl Probe {
    pub(super) fn method(&self) -> Result<String> {
        let method = self.method.to_ascii_uppercase();
        match http::Method::from_bytes(method.as_bytes()) {
            Ok(_) => Ok(method),
            Err(_) => Err(Error::usage(format!("`{}` is not a method.", self.method)).hint(REQUEST_FORM)),
        }
    }

    pub(super) fn target(&self) -> Result<Target> {
        match self.target.starts_with('/') || self.target == "*" || self.authority().is_some() {
            true => Ok(Target::parse(&self.target)),
            false => Err(Error::usage(format!("`{}` is neither a path nor a URL.", self.target)).hint(REQUEST_FORM)),
        }
    }

    fn authority(&self) -> Option<String> {
        let url = url::Url::parse(&self.target).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
        Some(url[url::Position::BeforeHost..url::Position::AfterPort].into())
    }

    pub(super) fn headers(&self) -> Result<HeaderMap> {
        let invalid = |name: &str| {
            Error::usage(format!("The header `{name}` cannot be sent."))
                .hint("write a name without spaces, and a value on one line")
        };
        let declared = self.facts.declared.iter().map(|name| (AGENT_HEADER, name.as_bytes()));
        let mut headers = HeaderMap::new();
        for (name, value) in self.headers.iter().map(|(name, value)| (name.as_str(), &value[..])).chain(declared) {
            let value = HeaderValue::from_bytes(value.trim_ascii()).map_err(|_| invalid(name))?;
            let parsed = HeaderName::try_from(name).map_err(|_| invalid(name))?;
            headers.try_append(parsed, value).map_err(|_| invalid(name))?;
        }
        if self.body.is_some() {
            headers.entry(header::CONTENT_TYPE).or_insert(HeaderValue::from_static("application/json"));
        }
        // Every HTTP/1.1 request names a host.
        let host = self.authority().and_then(|authority| authority.try_into().ok());
        headers.entry(header::HOST).or_insert(host.unwrap_or(HeaderValue::from_static(DEFAULT_HOST)));
        Ok(headers)
    }

    pub(super) fn body(&self) -> Result<Vec<u8>> {
        let mut body = self.body.clone().unwrap_or_default();
        let size = self.pad_to.unwrap_or(0).max(body.len());
        if size > MAX_BODY_BYTES {
            let limit = files::size(MAX_BODY_BYTES);
            return Err(Error::usage(format!("The body is larger than {limit}.")).hint("pad it to a smaller size"));
        }
        body.resize(size, b' ');
        Ok(body)
    }
}

impl Facts {
    pub(super) fn rates(&self) -> (u64, u64) {
        let burst = self.burst.unwrap_or(1);
        (burst, self.minute.unwrap_or(burst))
    }

    pub(super) fn signature_status(&self) -> Option<SignatureStatus> {
        self.signature.or(self.signature_agent.as_ref().map(|_| SignatureStatus::Verified))
    }

    pub(super) fn grant_status(&self) -> GrantStatus {
        self.grant.unwrap_or(if self.agent.is_some() { GrantStatus::Verified } else { GrantStatus::Absent })
    }

    /// For a request to `own` that an origin may take for one to `other`.
    pub(super) fn on_other_route(&self, own: &str, other: &str) -> Self {
        let mut facts = self.clone();
        if self.grant_status() == GrantStatus::Verified {
            facts.scopes.push(own.into());
            if !facts.scopes.iter().any(|scope| scope == other) {
                facts.grant = Some(GrantStatus::OutOfScope);
            }
        }
        facts
    }

    /// Stands in for a grant that would need a principal's private key.
    pub(super) fn present_grant(&self, arrival: &mut Arrival) {
        let status = self.grant_status();
        if status == GrantStatus::Absent {
            return;
        }
        arrival.grant = status;
        arrival.subject = self.agent.clone().unwrap_or(std::mem::take(&mut arrival.subject));
        (arrival.class, arrival.grant_error, arrival.granted) = match status {
            GrantStatus::Verified => {
                let principal = self.principal.clone().unwrap_or(DEFAULT_PRINCIPAL.into());
                let scopes = std::iter::once(&arrival.route).chain(&self.scopes).cloned().collect();
                (Class::Verified, None, Some(Granted { principal, scopes }))
            }
            _ => (Class::Claimed, Some(SUPPOSED.into()), None),
        };
    }
}

pub const DEFAULT_HOST: &str = "127.0.0.1:8780";
const REQUEST_FORM: &str = "write a method and then a path, such as POST /refunds";
/// In place of the text that would come from a real failure.
pub(super) const SUPPOSED: &str = "supposed for this evaluation";
