//! Verifies a card's signatures (A2A §8.4): each is a JWS whose payload is the card itself.

use std::time::{Duration, SystemTime};

use base64::engine::general_purpose::URL_SAFE_NO_PAD_INDIFFERENT as BASE64URL;
use base64::prelude::*;
use serde_json::Value;

use super::payload::{Payload, ascii_only, payloads};
use super::{Card, list, text};
use crate::emissar::a2a::Client;
use crate::files::KB;
use crate::http::{self, Bounds, HttpUrl, Request, Scheme};
use crate::keys::{Algorithm, Jwk, PublicKey};

/// Where a signature's key may come from.
pub struct Keys<'a> {
    /// If there are any, no other key counts.
    pub given: &'a [PublicKey],
    /// For the origin that the user typed.
    pub typed: Option<&'a Client>,
    pub http: &'a http::Client,
    pub time: Duration,
}

pub type SignatureResult = Result<Verified, Unverified>;

pub struct Verified {
    pub kid: String,
    pub algorithm: Algorithm,
    /// `None` for a key that the user gave.
    pub key_set: Option<HttpUrl>,
    /// Members of the card that the signature does not protect.
    pub uncovered: Vec<String>,
}

pub struct Unverified {
    /// The signature is known to be bad, and not merely beyond checking.
    pub is_wrong: bool,
    pub cause: String,
    pub fix: &'static str,
}

struct Jws<'a> {
    protected: &'a str,
    algorithm: Algorithm,
    kid: String,
    jku: Option<String>,
    signature: Vec<u8>,
}

/// Each may cost a request.
const MAX_SIGNATURES: usize = 8;
const KEY_SET: Bounds = Bounds { time: Duration::from_secs(10), bytes: 256 * KB };
const MAX_KEYS_TRIED: usize = 4;
const SIGN_AGAIN: &str = "sign the card again, as section 8.4.2 of A2A describes";
const GIVE_KEY: &str = "get the signer's public key, and pass it with --card-key FILE";

impl Card {
    /// A verdict for each signature; none for a card that is not signed.
    pub async fn verify(&self, keys: &Keys<'_>) -> Vec<SignatureResult> {
        let entries = match &self.0["signatures"] {
            Value::Null => return Vec::new(),
            Value::Array(entries) if entries.len() <= MAX_SIGNATURES => entries,
            Value::Array(_) => {
                return vec![Err(unchecked(
                    format!("the card has more than {MAX_SIGNATURES} signatures"),
                    "remove the old ones",
                ))];
            }
            _ => return vec![Err(wrong("`signatures` is not an array", SIGN_AGAIN))],
        };
        let payloads = if entries.is_empty() { Vec::new() } else { payloads(self) };
        futures_util::future::join_all(entries.iter().map(|entry| verify(entry, &payloads, keys))).await
    }
}

async fn verify(entry: &Value, payloads: &[Payload], keys: &Keys<'_>) -> SignatureResult {
    let jws = Jws::read(entry)?;
    let (candidates, key_set) = match keys.given {
        [] => keys.published(&jws).await.map(|(found, url)| (found, Some(url)))?,
        given => (given.to_vec(), None),
    };
    let source = key_set.as_ref().map_or("the key of --card-key".into(), |url| format!("key `{}` of {url}", jws.kid));
    if !candidates.iter().any(|key| key.allows(jws.algorithm)) {
        let cause = format!("it says {}, and {source} is of another kind", jws.algorithm.jose_name());
        return Err(wrong(cause, "check that this is the signer's key, and the `alg` that the signer writes"));
    }
    if let Some(weakness) = candidates.iter().find_map(PublicKey::weakness) {
        return Err(wrong(weakness, "sign with a stronger key"));
    }
    let signs = |payload: &str| {
        let input = format!("{}.{}", jws.protected, BASE64URL.encode(payload));
        candidates.iter().any(|key| key.verify(jws.algorithm, input.as_bytes(), &jws.signature))
    };
    match payloads.iter().find(|payload| signs(&payload.text)) {
        Some(Payload { foreign, uncovered, .. }) if foreign.is_empty() => {
            Ok(Verified { kid: jws.kid.clone(), algorithm: jws.algorithm, key_set, uncovered: uncovered.clone() })
        }
        Some(Payload { foreign, .. }) => Err(wrong(
            format!(
                "it matches only without `{}`: that was added after signing, or the signer left it out",
                foreign.join("`, `")
            ),
            "remove that from the card, or sign the card with it",
        )),
        None if payloads.iter().any(|payload| !payload.text.is_ascii() && signs(&ascii_only(&payload.text))) => {
            Err(wrong(
                "the signer escaped the card's non-ASCII characters, which RFC 8785 does not",
                "sign the UTF-8 text: update the SDK, or in Python pass ensure_ascii=False",
            ))
        }
        None if jws.is_der() => {
            Err(wrong("it is in DER, and JWS wants r and s side by side", "sign with a JOSE library"))
        }
        None => Err(wrong(
            format!("it does not match {source}: the card changed after it was signed, or another key signed it"),
            "do not trust this card; if it is yours, sign it after its last change and publish that key",
        )),
    }
}

impl<'a> Jws<'a> {
    /// Only the protected header counts: anyone can change the other.
    fn read(entry: &'a Value) -> Result<Self, Unverified> {
        let protected = text(&entry["protected"]);
        let header = BASE64URL.decode(protected).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let header: Value = header
            .filter(Value::is_object)
            .ok_or_else(|| wrong("its `protected` is not a JSON object in base64url", SIGN_AGAIN))?;
        let required = |name: &str| match text(&header[name]) {
            "" => Err(wrong(format!("its protected header has no `{name}`"), SIGN_AGAIN)),
            value => Ok(value),
        };
        let name = required("alg")?;
        if name.eq_ignore_ascii_case("none") {
            return Err(wrong("its `alg` is `none`, which signs nothing", SIGN_AGAIN));
        }
        let kid = required("kid")?.into();
        let signature = BASE64URL.decode(text(&entry["signature"])).ok().filter(|bytes| !bytes.is_empty());
        let signature = signature.ok_or_else(|| wrong("its `signature` is empty or not base64url", SIGN_AGAIN))?;
        let algorithm = Algorithm::from_jwk_name(name).filter(|known| known.name() != name).ok_or_else(|| {
            let why = if name.starts_with("HS") { "needs a shared secret" } else { "is not one that frontdoor checks" };
            unchecked(format!("its `alg`, {name}, {why}"), "sign with ES256, ES384, EdDSA, RS256 or PS512")
        })?;
        if !header["crit"].is_null() {
            return Err(unchecked("its `crit` demands a JWS extension", "sign without `crit`"));
        }
        Ok(Self { protected, algorithm, kid, jku: header["jku"].as_str().map(Into::into), signature })
    }

    fn is_der(&self) -> bool {
        let is_sequence =
            matches!(&self.signature[..], [0x30, length, rest @ ..] if usize::from(*length) == rest.len());
        is_sequence && matches!(self.algorithm, Algorithm::P256 | Algorithm::P384)
    }
}

impl Keys<'_> {
    /// The keys that the signature names in its `jku`.
    async fn published(&self, jws: &Jws<'_>) -> Result<(Vec<PublicKey>, HttpUrl), Unverified> {
        let kid = &jws.kid;
        let jku = jws
            .jku
            .as_ref()
            .ok_or_else(|| unchecked(format!("it has no `jku` to say where key `{kid}` is"), GIVE_KEY))?;
        let url: HttpUrl = jku.parse().map_err(|_| unchecked("its `jku` is not an https URL", GIVE_KEY))?;
        let set = self
            .fetch(&url)
            .await
            .map_err(|why| unchecked(format!("its keys at {url} were not read: {why}"), GIVE_KEY))?;
        let named = list(&set["keys"]).iter().filter(|key| key["kid"] == **kid).take(MAX_KEYS_TRIED);
        let found = named.map(|key| usable(key, kid)).collect::<Result<Vec<_>, _>>()?;
        if found.is_empty() {
            return Err(unchecked(
                format!("{url} lists no key `{kid}`"),
                "publish the key there under that `kid`, or pass it with --card-key FILE",
            ));
        }
        Ok((found, url))
    }

    /// The card's author chose this address.
    async fn fetch(&self, url: &HttpUrl) -> Result<Value, String> {
        let bounds = Bounds { time: self.time.min(KEY_SET.time), ..KEY_SET };
        let response = match self.typed.filter(|client| client.endpoint.url.origin() == url.origin()) {
            Some(client) => client.fetch(url, bounds).await.map_err(|error| client.explain(error).to_string())?,
            None if url.scheme() == Scheme::Http => {
                return Err("keys on another origin must be at an https address".into());
            }
            None => {
                let request = Request::new("GET", url);
                self.http.unpacking().send_to_public(&request, bounds).await.map_err(|failure| failure.to_string())?
            }
        };
        let set = serde_json::from_slice::<Value>(&response.body).unwrap_or_default();
        match (response.is_success(), set["keys"].is_array()) {
            (true, true) => Ok(set),
            (true, false) => Err("the answer is not a JWK Set".into()),
            (false, _) => Err(response.summary()),
        }
    }
}

fn usable(listed: &Value, kid: &str) -> Result<PublicKey, Unverified> {
    let unreadable = |why: String| unchecked(format!("key `{kid}` cannot be used: {why}"), GIVE_KEY);
    let jwk = Jwk::from_value(listed.clone()).map_err(unreadable)?;
    let key = jwk.to_public().map_err(unreadable)?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
    let unfitness = (jwk.reveals_private_key().then_some("its private half is published with it"))
        .or(listed["exp"].as_f64().filter(|end| *end <= now).map(|_| "it has expired"))
        .or(jwk.unfitness(&key));
    match unfitness {
        Some(why) => {
            Err(wrong(format!("key `{kid}` proves nothing: {why}"), "sign with a new key, and publish its public half"))
        }
        None => Ok(key),
    }
}

fn wrong(cause: impl Into<String>, fix: &'static str) -> Unverified {
    Unverified { is_wrong: true, cause: cause.into(), fix }
}

fn unchecked(cause: impl Into<String>, fix: &'static str) -> Unverified {
    Unverified { is_wrong: false, cause: cause.into(), fix }
}
