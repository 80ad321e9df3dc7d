//! Reads a card from a file, or looks for it where agents keep theirs. No request leaves the origin that was typed.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use tokio::time::Instant;

use super::{Card, Endpoint, Location, PATH};
use crate::emissar::a2a::{Client, Version, answer};
use crate::error::{Code, Error, Result};
use crate::files::{self, MB};
use crate::http::{self, Bounds, HttpUrl, Response};

pub struct Found {
    pub card: Card,
    /// Its address, unless that is the first place that was tried.
    pub elsewhere: Option<HttpUrl>,
}

/// Before A2A 0.3.
pub const OLD_PATH: &str = "/.well-known/agent.json";
const BOUNDS: Bounds = Bounds { time: Duration::from_secs(30), bytes: 4 * MB };
const ADDRESS_HINT: &str =
    "give --url the agent's origin or its card's address; name a JSON-RPC endpoint itself with --endpoint";

impl Card {
    /// From the one place where it should be, and with no credentials.
    pub async fn load(location: &Location, http: &http::Client, version: Version, time: Duration) -> Result<Self> {
        let url = match location {
            Location::File(path) => return Self::read(path),
            Location::Url(url) => first_url(url),
        };
        let endpoint = Endpoint { url: url.clone(), tenant: None };
        let client = Client { version, ..Client::new(http.clone(), endpoint, Instant::now() + time) };
        Self::from_response(&client, &url, &fetch(&client, &url).await?)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(files::read_text(path, BOUNDS.bytes)?.as_bytes()).map_err(|why| not_a_card(&files::name(path), why))
    }

    /// Looks at and under the client's own address, with its credentials.
    pub async fn find(client: &Client) -> Result<Found> {
        let typed = &client.endpoint.url;
        let first = first_url(typed);
        let at_first = match Self::from_response(client, &first, &fetch(client, &first).await?) {
            Ok(card) if card.is_plausible() => return Ok(Found { card, elsewhere: None }),
            other => other,
        };
        let others = other_urls(typed);
        let mut refusal = None;
        for url in &others {
            match Self::probe(client, url).await {
                Ok(card) if card.is_plausible() => return Ok(Found { card, elsewhere: Some(url.clone()) }),
                Err(error) if is_refusal(&error) => refusal = refusal.or(Some(error)),
                _ => {}
            }
        }
        let error = match (at_first, refusal) {
            (Ok(card), _) => return Ok(Found { card, elsewhere: None }),
            (Err(error), _) if is_refusal(&error) => return Err(error),
            (Err(_), Some(refusal)) => return Err(refusal),
            (Err(error), None) => error,
        };
        // The origin's own card may be another agent's, so it is only suggested.
        let root = typed.with_target(PATH);
        if first != root
            && !others.contains(&root)
            && Self::probe(client, &root).await.is_ok_and(|card| card.is_plausible())
        {
            return Err(error.hint(format!("{root} has a card; if that is the agent, pass --url {}", typed.origin())));
        }
        if others.is_empty() {
            return Err(error);
        }
        let cause = error.details().cause.clone().unwrap_or_default();
        Err(error.cause(format!(
            "{cause}; nor is there one at {}",
            Vec::from_iter(others.iter().map(HttpUrl::target)).join(" or ")
        )))
    }

    async fn probe(client: &Client, url: &HttpUrl) -> Result<Self> {
        Self::from_response(client, url, &fetch(client, url).await?)
    }

    fn from_response(client: &Client, url: &HttpUrl, response: &Response) -> Result<Self> {
        let missing =
            |code| Error::new(code, format!("No Agent Card could be read at {url}.")).cause(response.summary());
        let error = match response.status {
            200 => {
                let explained = |why| {
                    not_a_card(&url.to_string(), client.redacted(&answer::foreign_format(response).unwrap_or(why)))
                };
                return Self::parse(&response.body).map_err(explained);
            }
            401 | 403 => {
                let (code, hint) = client.credentials_advice();
                missing(code).hint(hint)
            }
            300..=399 => missing(Code::CardNotFound)
                .hint("redirects are not followed; if you trust that address, give it to --url"),
            429 | 500.. => missing(Code::CardNotFound)
                .hint("the server or a gateway before it is failing; read its log, then try again"),
            _ => missing(Code::CardNotFound).hint(ADDRESS_HINT),
        };
        Err(client.naming_proxy(error, response.status))
    }

    fn parse(json: &[u8]) -> Result<Self, String> {
        match serde_json::from_slice(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json)) {
            Ok(card @ Value::Object(_)) => Ok(Self(card)),
            Ok(_) => Err("it is not a JSON object".into()),
            Err(error) => Err(format!("it is not JSON: {error}")),
        }
    }

    /// Tells a card, even a broken one, from other JSON at the same address, such as a health report.
    fn is_plausible(&self) -> bool {
        !self.interfaces().is_empty() || !self.0["skills"].is_null()
    }
}

fn first_url(typed: &HttpUrl) -> HttpUrl {
    if typed.target() == "/" { typed.with_target(PATH) } else { typed.clone() }
}

/// Both well-known names under the typed path, as for an agent that is mounted there.
fn other_urls(typed: &HttpUrl) -> Vec<HttpUrl> {
    let path = typed.as_url().path();
    let base = match [PATH, OLD_PATH].into_iter().find_map(|name| path.strip_suffix(name)) {
        Some(base) => base,
        None if path.ends_with(".json") => return Vec::new(),
        None => path.trim_end_matches('/'),
    };
    let query = typed.as_url().query().map(|query| format!("?{query}")).unwrap_or_default();
    let urls = [PATH, OLD_PATH].map(|name| typed.with_target(&format!("{base}{name}{query}")));
    urls.into_iter().filter(|url| *url != first_url(typed)).collect()
}

async fn fetch(client: &Client, url: &HttpUrl) -> Result<Response> {
    client.fetch(url, BOUNDS).await.map_err(|error| client.explain(error))
}

fn is_refusal(error: &Error) -> bool {
    error.is(Code::AuthFailed) || error.is(Code::CredentialsMissing)
}

fn not_a_card(source: &str, why: String) -> Error {
    Error::new(Code::CardInvalid, format!("{source} is not an Agent Card.")).cause(why).hint(ADDRESS_HINT)
}
