//! Signs a request as a server's `Accept-Signature` asks (RFC 9421 §5).

use std::str::FromStr;
use std::time::{Duration, UNIX_EPOCH};

use base64::prelude::*;
use sfv::{BareItem, Dictionary, FieldType, InnerList, Item, ListEntry, Parameters, Parser};
use sha2::{Digest, Sha512};

use super::base::{self, Message, string_parameter};
use super::request::{AgentForm, LIFETIME_SECONDS, Signer, TAG, nonce, signature_headers};
use crate::error::{Error, Result};
use crate::http::{Headers, Request, digest};
use crate::keys::{Algorithm, PrivateKey};
use crate::time::Time;

/// One member of `Accept-Signature`: the first with Web Bot Auth's tag, or else the first.
#[derive(Debug, Clone)]
pub struct Wanted {
    label: String,
    covered: InnerList,
}

impl FromStr for Wanted {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const SHAPE: &str = r#"Accept-Signature looks like sig1=("@method" "@authority");created"#;
        let with_name = text.split_once(':').filter(|(name, _)| name.trim().eq_ignore_ascii_case("accept-signature"));
        let value = with_name.map_or(text, |(_, value)| value).trim();
        let members: Dictionary = Parser::new(value).parse().map_err(|error| format!("{error}; {SHAPE}"))?;
        let lists = members.into_iter().filter_map(|(label, member)| match member {
            ListEntry::InnerList(covered) => Some(Self { label: label.as_str().into(), covered }),
            ListEntry::Item(_) => None,
        });
        lists
            .min_by_key(|wanted| wanted.text("tag") != Some(TAG))
            .ok_or_else(|| format!("it lists no components; {SHAPE}"))
    }
}

impl Wanted {
    /// What Web Bot Auth requires and this leaves out, if it asks for that tag or for none.
    pub fn lacks(&self) -> Option<&'static str> {
        match self.text("tag") {
            Some(tag) if tag != TAG => None,
            _ if !self.covers("@authority") && !self.covers("@target-uri") => Some("@authority or @target-uri"),
            _ => (!self.covers("signature-agent")).then_some("Signature-Agent"),
        }
    }

    fn text(&self, parameter: &str) -> Option<&str> {
        string_parameter(&self.covered.params, parameter)
    }

    fn components(&self, name: &str) -> impl Iterator<Item = &Item> {
        self.covered.items.iter().filter(move |item| item.bare_item.as_string().is_some_and(|own| own.as_str() == name))
    }

    fn covers(&self, name: &str) -> bool {
        self.components(name).next().is_some()
    }
}

impl Signer {
    /// Like [`Signer::sign`], with the wanted label, components and parameters.
    pub fn sign_as(&self, wanted: &Wanted, request: &mut Request, created: Time) -> Result<Headers> {
        let key = self.key_for(wanted)?;
        let mut added = self.headers_for(wanted, request, created);
        request.headers.remove("signature");
        request.headers.remove("signature-input");
        request.headers.replace(&added);

        let components = InnerList { items: wanted.covered.items.clone(), params: Parameters::new() };
        base::build(Message::Request(request), &components)
            .map_err(|why| unmet(why).hint("add a missing header with -H, or a missing query parameter to the URL"))?;
        // The server's strings are written back with their own escapes.
        let asked = |name: &str, usual: String| match wanted.covered.params.get(name) {
            Some(value @ BareItem::String(_)) => Item::new(value.clone()).serialize(),
            _ => format!("\"{usual}\""),
        };
        let input = format!(
            r#"{};created={};expires={};keyid="{}";alg="{}";nonce={};tag={}"#,
            base::canonical(&ListEntry::InnerList(components)),
            created.unix(),
            created.unix() + LIFETIME_SECONDS,
            key.public().thumbprint(),
            key.algorithm(),
            asked("nonce", nonce()),
            asked("tag", TAG.into()),
        );
        added.replace(&signature_headers(Message::Request(request), &wanted.label, &input, &key)?);
        request.headers.replace(&added);
        Ok(added)
    }

    /// The key, set to the wanted algorithm, if every wanted parameter can be given.
    fn key_for(&self, wanted: &Wanted) -> Result<PrivateKey> {
        for (name, value) in &wanted.covered.params {
            match (name.as_str(), value) {
                ("created" | "expires", _)
                | ("keyid" | "alg" | "nonce" | "tag", BareItem::String(_) | BareItem::Boolean(true)) => {}
                (name, _) => {
                    return Err(unmet(format!(
                        "RFC 9421 does not define its parameter `{name}`, or not with that value"
                    ))
                    .hint("give --accept-signature the value without that parameter"));
                }
            }
        }
        let own = self.key.public().thumbprint();
        if let Some(keyid) = wanted.text("keyid").filter(|keyid| *keyid != own) {
            return Err(unmet(format!("it wants the key {keyid}, and this key is {own}"))
                .hint("give that key with --key; `frontdoor key show FILE` prints a key's keyid"));
        }
        let Some(name) = wanted.text("alg") else { return Ok(self.key.clone()) };
        let algorithm = Algorithm::from_name(name).ok_or_else(|| {
            unmet(format!("it wants {name}, which Web Bot Auth does not allow"))
                .hint("ask the server's owner to accept ed25519")
        })?;
        self.key.clone().for_algorithm(algorithm).map_err(|why| {
            unmet(why).hint(format!("sign with a key from `frontdoor key generate --alg {algorithm} --out FILE`"))
        })
    }

    /// `Signature-Agent`, and the wanted headers that follow from the request itself.
    fn headers_for(&self, wanted: &Wanted, request: &Request, created: Time) -> Headers {
        let mut added = Headers::default();
        if wanted.covers("content-digest") {
            let mut value = digest::header_for(&request.body);
            if wanted.components("content-digest").any(|item| string_parameter(&item.params, "key") == Some("sha-512"))
            {
                value.push_str(&format!(", sha-512=:{}:", BASE64_STANDARD.encode(Sha512::digest(&request.body))));
            }
            added.push("Content-Digest", value);
        }
        if wanted.covers("content-length") {
            added.push("Content-Length", request.body.len().to_string());
        }
        let is_missing = |name| wanted.covers(name) && !request.headers.contains(name);
        if let Some(host) = request.host().filter(|_| is_missing("host")) {
            added.push("Host", host.as_bytes());
        }
        // An HTTP date ends with the year 9999, as a `Time` does.
        if let Some(seconds) = u64::try_from(created.unix()).ok().filter(|_| is_missing("date")) {
            added.push("Date", httpdate::fmt_http_date(UNIX_EPOCH + Duration::from_secs(seconds)));
        }
        let member = match wanted.components("signature-agent").next() {
            Some(item) => string_parameter(&item.params, "key"),
            None => (self.form == AgentForm::Dictionary).then_some(wanted.label.as_str()),
        };
        added.push("Signature-Agent", self.agent_header(member));
        added
    }
}

fn unmet(why: impl std::fmt::Display) -> Error {
    Error::usage("Cannot sign as Accept-Signature asks.").cause(why)
}
