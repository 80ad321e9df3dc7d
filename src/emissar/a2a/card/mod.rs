//! Agent Cards: finding one, choosing its endpoint, and checking it against A2A.

mod discovery;
mod payload;
mod schema;
pub mod signature;
mod validate;

use std::path::PathBuf;
use std::str::FromStr;

use serde_json::Value;

use super::Version;
use crate::error::{Code, Error, Result};
use crate::http::HttpUrl;
pub use discovery::{Found, OLD_PATH};

/// A card, as received.
#[derive(Debug, Clone)]
pub struct Card(pub Value);

#[derive(Debug, Clone)]
pub enum Location {
    /// An origin, or with a path the card's own address.
    Url(HttpUrl),
    File(PathBuf),
}

#[derive(Debug, Clone)]
pub struct Endpoint {
    pub url: HttpUrl,
    /// Goes into the params of every call.
    pub tenant: Option<String>,
}

/// One way to reach the agent, from either version's card.
#[derive(Debug, Clone, Copy)]
pub struct Interface<'a> {
    pub url: &'a str,
    pub binding: &'a str,
    pub version: &'a str,
    /// Empty for none.
    pub tenant: &'a str,
}

#[derive(Debug, Clone, Copy)]
pub struct Extension<'a> {
    pub uri: &'a str,
    /// The agent refuses a client that does not declare it.
    pub is_required: bool,
}

pub const PATH: &str = "/.well-known/agent-card.json";

impl Card {
    pub fn extensions(&self) -> Vec<Extension<'_>> {
        let listed = list(&self.0["capabilities"]["extensions"]).iter();
        listed.map(|entry| Extension { uri: text(&entry["uri"]), is_required: entry["required"] == true }).collect()
    }

    pub fn skills(&self) -> &[Value] {
        list(&self.0["skills"])
    }

    pub fn interfaces(&self) -> Vec<Interface<'_>> {
        let card = &self.0;
        let listed = list(member(card, "supportedInterfaces", "supported_interfaces")).iter().map(|entry| Interface {
            url: text(&entry["url"]),
            binding: text(member(entry, "protocolBinding", "protocol_binding")),
            version: text(member(entry, "protocolVersion", "protocol_version")),
            tenant: text(&entry["tenant"]),
        });
        let listed: Vec<_> = listed.collect();
        if !listed.is_empty() || !card["url"].is_string() {
            return listed;
        }
        let version = card["protocolVersion"].as_str().unwrap_or("0.3");
        let old = |url, binding: Option<_>| Interface {
            url: text(url),
            binding: binding.unwrap_or("JSONRPC"),
            version,
            tenant: "",
        };
        let additional =
            list(&card["additionalInterfaces"]).iter().map(|entry| old(&entry["url"], entry["transport"].as_str()));
        std::iter::once(old(&card["url"], card["preferredTransport"].as_str())).chain(additional).collect()
    }

    /// The first JSON-RPC interface of `version`. Front Door serves 0.3 without listing it, so 0.3
    /// falls back to any JSON-RPC interface; 1.0 never drops to 0.3 unasked.
    pub fn endpoint(&self, version: Version) -> Result<Endpoint> {
        let mut usable = self.interfaces();
        usable.retain(|interface| interface.binding.eq_ignore_ascii_case("JSONRPC"));
        let exact = usable.iter().find(|interface| version.is(interface.version) || interface.version.is_empty());
        let unusable = |why: &str| Error::new(Code::CardInvalid, "The agent's card has no usable endpoint.").cause(why);
        let Some(chosen) = exact.or(usable.first().filter(|_| version == Version::V03)) else {
            return Err(match usable.first() {
                Some(other) => unusable(&format!("it offers A2A {}, not 1.0", other.version))
                    .hint("for A2A 0.3, pass --a2a-version 0.3"),
                None => unusable("it lists no JSON-RPC interface")
                    .hint("if the agent has one all the same, name it with --endpoint"),
            });
        };
        Ok(Endpoint {
            url: chosen.url.parse().map_err(|why: String| unusable(&why).hint("name the endpoint with --endpoint"))?,
            tenant: (version == Version::V1 && !chosen.tenant.is_empty()).then(|| chosen.tenant.into()),
        })
    }
}

impl Endpoint {
    /// A card may name any address, and credentials that were meant for `asked` must not follow it elsewhere.
    pub fn check_origin(&self, asked: &HttpUrl, has_credentials: bool) -> Result<()> {
        if !has_credentials || self.url.origin() == asked.origin() || (self.url.is_loopback() && asked.is_loopback()) {
            return Ok(());
        }
        let tenant = self.tenant.as_ref().map(|tenant| format!(", and pass its tenant, `{tenant}`, with --tenant"));
        Err(Error::new(Code::CardInvalid, "Nothing was sent.")
            .cause(format!(
                "the card of {} names an endpoint on {}, and credentials go only where you send them",
                asked.origin(),
                self.url.origin()
            ))
            .hint(format!(
                "if you trust {}, name it with --endpoint in place of --url{}",
                self.url,
                tenant.unwrap_or_default()
            )))
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Url(url) => url.fmt(f),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

impl FromStr for Location {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.starts_with("file://") {
            let path = url::Url::parse(text).ok().and_then(|url| url.to_file_path().ok());
            return path.map(Self::File).ok_or("this file:// URL names no local file".into());
        }
        let is_bare_name = text.ends_with(".json") && !text.contains(':') && !text.contains(PATH);
        let has_drive = matches!(text.as_bytes(), [letter, b':', b'\\' | b'/', ..] if letter.is_ascii_alphabetic());
        if text.starts_with(['.', '/', '\\']) || has_drive || is_bare_name {
            return Ok(Self::File(text.into()));
        }
        HttpUrl::from_typed(text).map(Self::Url)
    }
}

fn member<'a>(object: &'a Value, camel_case: &str, snake_case: &str) -> &'a Value {
    object.get(camel_case).unwrap_or(&object[snake_case])
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_windows_path_is_a_file_and_a_short_host_is_not() {
        let is_file = |text: &str| matches!(text.parse(), Ok(Location::File(_)));
        assert!([r"C:\cards\agent.json", "d:/cards/agent", r"\\nas\cards\a", r"cards\a.json"].into_iter().all(is_file));
        assert!(!is_file("c:8080") && !is_file("c:8080/card.json"));
    }

    #[test]
    fn the_first_json_rpc_interface_of_the_version_is_chosen_with_its_tenant() {
        let card = Card(json!({"url": "https://old.example", "supportedInterfaces": [
            {"url": "grpc.example:443", "protocolBinding": "GRPC", "protocolVersion": "1.0"},
            {"url": "https://a.example/03", "protocolBinding": "JSONRPC", "protocolVersion": "0.3.0", "tenant": ""},
            {"url": "https://a.example/10", "protocolBinding": "JSONRPC", "protocolVersion": "1.0", "tenant": "acme"},
        ]}));
        let [new, old] = [Version::V1, Version::V03].map(|version| card.endpoint(version).unwrap());
        assert_eq!((new.url.target(), new.tenant.as_deref()), ("/10", Some("acme")));
        assert_eq!((old.url.target(), old.tenant), ("/03", None));
    }

    #[test]
    fn going_down_to_0_3_needs_the_flag() {
        let card = Card(json!({"url": "https://a.example/rpc", "protocolVersion": "0.3.0"}));
        assert!(card.endpoint(Version::V1).unwrap_err().details().hint.as_ref().unwrap().contains("--a2a-version 0.3"));
        assert_eq!(card.endpoint(Version::V03).unwrap().url.target(), "/rpc");
    }

    #[test]
    fn a_custom_binding_may_have_any_scheme_and_a_0_3_list_may_be_empty() {
        let interface =
            json!({"url": "wss://a.example", "protocolBinding": "https://a.example/ws", "protocolVersion": "1.0"});
        let card = Card(json!({"supportedInterfaces": [interface], "skills": []}));
        let is_faulted = |version, name| card.faults(version).iter().any(|fault| fault.contains(name));
        assert!(!is_faulted(Version::V1, "supportedInterfaces"));
        assert!(is_faulted(Version::V1, "`skills`") && !is_faulted(Version::V03, "`skills`"));
    }

    #[test]
    fn each_missing_member_is_named_by_its_path() {
        let faults =
            Card(json!({"name": "n", "skills": [{"id": "a", "name": "a", "description": "a"}]})).faults(Version::V1);
        assert!(faults.iter().any(|fault| fault.contains("`skills[0].tags`")));
        assert!(!faults.iter().any(|fault| fault.contains("`name`")));
    }
}
