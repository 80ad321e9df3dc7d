//! Signs a request as Web Bot Auth asks (RFC 9421, with the `web-bot-auth` tag).

use base64::prelude::*;
use sfv::{List, ListEntry, Parser};

use super::base::{self, Message};
use crate::error::{Code, Error, Result};
use crate::http::{Headers, Origin, Request, digest};
use crate::keys::PrivateKey;
use crate::random;
use crate::time::Time;

/// An agent's identity, and how it signs.
#[derive(Clone)]
pub struct Signer {
    pub key: PrivateKey,
    /// The origin that publishes the key.
    pub agent: Origin,
    pub form: AgentForm,
    pub draft: Draft,
    pub covers_body: bool,
}

/// How `Signature-Agent` is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum AgentForm {
    /// sig1="https://…", as the working group's draft has it
    #[default]
    Dictionary,
    /// "https://…", as earlier drafts had it
    Legacy,
}

/// A revision of the Web Bot Auth draft. They differ in what `Signature-Agent` names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Draft {
    /// Signature-Agent names an origin
    #[default]
    V00,
    /// Signature-Agent names the URL of the keys
    V01,
}

pub const DIRECTORY_PATH: &str = "/.well-known/http-message-signatures-directory";
pub const TAG: &str = "web-bot-auth";
pub const LABEL: &str = "sig1";
pub(super) const LIFETIME_SECONDS: i64 = 300;

impl Signer {
    pub fn new(key: PrivateKey, agent: Origin) -> Self {
        Self { key, agent, form: AgentForm::default(), draft: Draft::default(), covers_body: true }
    }

    /// Signs `request` in place of any earlier signature, and returns the headers that it added.
    pub fn sign(&self, request: &mut Request, created: Time) -> Result<Headers> {
        let mut added = Headers::default();
        let mut components = String::from(r#""@method" "@authority" "@path""#);
        if request.path_and_query().1.is_some() {
            components.push_str(r#" "@query""#);
        }
        let has_body = !request.body.is_empty() || !matches!(request.method.as_str(), "GET" | "HEAD");
        if self.covers_body && has_body {
            added.push("Content-Digest", digest::header_for(&request.body));
            components.push_str(r#" "content-digest""#);
        }
        let key = (self.form == AgentForm::Dictionary).then_some(LABEL);
        let member = key.map(|key| format!(";key=\"{key}\"")).unwrap_or_default();
        added.push("Signature-Agent", self.agent_header(key));
        request.headers.replace(&added);

        let input = format!(
            r#"({components} "signature-agent"{member});created={};expires={};keyid="{}";alg="{}";nonce="{}";tag="{TAG}""#,
            created.unix(),
            created.unix() + LIFETIME_SECONDS,
            self.key.public().thumbprint(),
            self.key.algorithm(),
            nonce(),
        );
        added.replace(&signature_headers(Message::Request(request), LABEL, &input, &self.key)?);
        request.headers.replace(&added);
        Ok(added)
    }

    /// `Signature-Agent` as a dictionary with this one key, or with none as the older string.
    pub(super) fn agent_header(&self, key: Option<&str>) -> String {
        match (key, self.draft) {
            (None, _) => format!("\"{}\"", self.agent),
            (Some(key), Draft::V00) => format!("{key}=\"{}\"", self.agent),
            (Some(key), Draft::V01) => format!("{key}=\"{}{DIRECTORY_PATH}\"", self.agent),
        }
    }
}

pub(super) fn nonce() -> String {
    BASE64_STANDARD.encode(random::bytes::<64>())
}

/// `Signature-Input` and `Signature` for `input`, the text of one member of `Signature-Input`.
pub fn signature_headers(message: Message<'_>, label: &str, input: &str, key: &PrivateKey) -> Result<Headers> {
    let cannot_sign = || Error::usage("Cannot sign this request.");
    let parsed: List = Parser::new(input).parse().map_err(|error| cannot_sign().cause(error))?;
    let [member @ ListEntry::InnerList(components)] = &parsed[..] else {
        return Err(cannot_sign().cause("what to cover is not one list in brackets"));
    };
    let base = base::build(message, components)
        .map_err(|why| cannot_sign().cause(why).hint("give a whole request: its method, its host and an ASCII path"))?;
    let signature =
        key.sign(base.as_bytes()).map_err(|error| Error::new(Code::KeyInvalid, "The key cannot sign.").cause(error))?;
    let lines = [
        ("Signature-Input", format!("{label}={}", base::canonical(member))),
        ("Signature", format!("{label}=:{}:", BASE64_STANDARD.encode(signature))),
    ];
    Ok(lines.into_iter().collect())
}
