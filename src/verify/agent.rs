//! `Signature-Agent`: who says that they signed, and where their keys are.

use sfv::{Item, ListEntry, Parser};

use super::cause::{self, Cause};
use super::signature::{Input, dictionary};
use crate::http::{Headers, HttpUrl, Origin, Scheme};
use crate::sign::base::string_parameter;
use crate::sign::request::DIRECTORY_PATH as PATH;
use crate::sign::request::Draft;

#[derive(Debug, Clone)]
pub struct Agent {
    pub origin: Origin,
    pub url: HttpUrl,
    pub discovery: Discovery,
    /// The dictionary member's name; `None` in the older form, a bare string.
    pub member: Option<String>,
}

/// How the keys are found: by the member's `type` in draft -00.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Discovery {
    Directory,
    JwksUri,
    Cimd,
    /// Draft -01, with a URL that is not the origin's directory.
    KeySet,
}

impl Agent {
    /// The agent that `input` covers. Members that it does not cover say nothing.
    pub fn covered_by(input: &Input, headers: &Headers, draft: Option<Draft>) -> Result<Self, Cause> {
        if !headers.contains("signature-agent") {
            return Err(cause::AGENT.observed("the request has no Signature-Agent header"));
        }
        let members: Vec<_> =
            input.components("signature-agent").map(|item| string_parameter(&item.params, "key")).collect();
        // A countersignature covers the earlier signer's member beside its own.
        let own = members.iter().find(|member| **member == Some(&input.label));
        let member = own
            .or(members.first())
            .ok_or_else(|| cause::NOT_COVERED.observed("the signature does not cover Signature-Agent"))?;
        Self::read(headers, *member, draft)
    }

    /// Reads one member of the header, or with `None` the older form. With no `draft`, either one's
    /// name for the origin's directory is taken.
    pub fn read(headers: &Headers, member: Option<&str>, draft: Option<Draft>) -> Result<Self, Cause> {
        let fault = |why: String| cause::AGENT.observed(why);
        let value = headers.joined("signature-agent").unwrap_or_default();
        let item: Item = match (member, value.starts_with(b"\"")) {
            (None, true) => {
                Parser::new(&value).parse().map_err(|error| fault(format!("Signature-Agent is malformed: {error}")))?
            }
            (None, false) => {
                return Err(fault(
                    "the signature covers Signature-Agent in its older form, but the header is not a quoted string"
                        .into(),
                ));
            }
            (Some(_), true) => {
                return Err(fault(
                    "the signature covers a member of Signature-Agent, but the header is the older bare string".into(),
                ));
            }
            (Some(name), false) => match dictionary(headers, "Signature-Agent")?.get(name) {
                Some(ListEntry::Item(item)) => item.clone(),
                _ => return Err(fault(format!("Signature-Agent has no member `{name}`"))),
            },
        };
        let text = item.bare_item.as_string().map_or("", sfv::StringRef::as_str);
        let url = (text.parse::<HttpUrl>().ok())
            .filter(|url| url.scheme() == Scheme::Https)
            .ok_or_else(|| fault("Signature-Agent is not a quoted https:// URL".into()))?;
        let discovery = match draft {
            Some(Draft::V01) if member.is_some() => Discovery::by_url(&item, text, &url)?,
            _ => Discovery::by_type(&item, text, &url)?,
        };
        if draft == Some(Draft::V00) && discovery == Discovery::Directory && url.target() == PATH {
            return Err(not_an_origin(text));
        }
        Ok(Self { origin: Origin::from(&url), url, discovery, member: member.map(Into::into) })
    }

    /// Whoever can put a file on a host can publish keys there, so these speak for the URL alone.
    pub fn narrower_identity(&self) -> Option<Cause> {
        (self.discovery == Discovery::KeySet).then(|| {
            cause::KEY_SET.observed(format!(
                "the signer is whoever controls {}, which may not be all of {}",
                self.url, self.origin
            ))
        })
    }

    /// Ways in which this is accepted here but may not be by the hosted service.
    pub fn doubts(&self, label: &str) -> Option<Cause> {
        match &self.member {
            None => Some(cause::LEGACY_AGENT.observed("Signature-Agent is in the older form, a bare string")),
            Some(member) if member != label => Some(
                cause::AGENT_LABEL
                    .observed(format!("the signature `{label}` covers the Signature-Agent member `{member}`")),
            ),
            Some(_) => None,
        }
    }
}

impl Discovery {
    /// Draft -00.
    fn by_type(item: &Item, text: &str, url: &HttpUrl) -> Result<Self, Cause> {
        match item.params.get("type").map(|kind| kind.as_token().map(sfv::TokenRef::as_str)) {
            None | Some(Some("directory")) if !names_directory(text, url) => Err(not_an_origin(text)),
            None | Some(Some("directory")) if url.target() == PATH && !item.params.is_empty() => Err(cause::AGENT
                .observed(
                    "Signature-Agent names a directory's URL, as in draft -01, which ignores a member with a parameter",
                )),
            None | Some(Some("directory")) => Ok(Self::Directory),
            Some(Some("jwks_uri")) => Ok(Self::JwksUri),
            Some(Some("cimd")) => Ok(Self::Cimd),
            Some(_) => Err(cause::AGENT.observed("Signature-Agent has a `type` that the draft does not define")),
        }
    }

    /// Draft -01, which appends no path.
    fn by_url(item: &Item, text: &str, url: &HttpUrl) -> Result<Self, Cause> {
        const FIX: &str = "for draft -01, send the URL of the keys with no parameter, as `request sign --draft 01` does; \
            to judge by -00, leave out --draft";
        let fault = |why: String| Err(cause::AGENT.observed(why).with_fix(FIX));
        if !item.params.is_empty() {
            return fault("the Signature-Agent member has a parameter, so draft -01 ignores it".into());
        }
        if url.target() == "/" {
            return fault(format!(
                "Signature-Agent is the origin {text}, as in draft -00, and -01 wants the URL of the keys"
            ));
        }
        Ok(if names_directory(text, url) { Self::Directory } else { Self::KeySet })
    }
}

/// Judged on the text, because a URL parser also makes an origin of `https:a.example` or `https://a.example/x/..`.
fn names_directory(text: &str, url: &HttpUrl) -> bool {
    let origin = text.strip_suffix(PATH).or(text.strip_suffix('/')).unwrap_or(text);
    origin.strip_suffix(":443").unwrap_or(origin).eq_ignore_ascii_case(url.origin())
}

fn not_an_origin(text: &str) -> Cause {
    cause::AGENT
        .observed(format!("Signature-Agent is {text}, but draft -00 wants the origin alone"))
        .with_fix("send `Signature-Agent: LABEL=\"https://your-origin\"`; draft -01 has the URL of the keys there, and `request verify --draft 01` follows it")
}
