//! Making a grant: a principal's own, or a narrower one from an agent's.

use std::path::Path;
use std::time::Duration;

use indexmap::IndexSet;

use super::{Grant, MAX_LINKS, from_token};
use crate::door::json::Json;
use crate::door::keys::{SigningKey, VerifyingKey};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::time::Time;

/// The grant that is asked for.
pub struct Order {
    pub agent: String,
    /// None means all of the parent's.
    pub scopes: Vec<String>,
    pub starts: Time,
    pub lifetime: Option<Duration>,
    pub agent_key: Option<VerifyingKey>,
}

const USUAL_LIFETIME: Duration = Duration::from_secs(15 * 60);

impl Order {
    /// The grant and its envelope.
    pub fn issue(self, principal: String, key: &SigningKey) -> Result<(Grant, Json)> {
        let grant = self.terms(principal)?;
        let envelope = grant.sign(key);
        Ok((grant, envelope))
    }

    /// Refuses whatever the door would, apart from an untrusted principal.
    pub fn narrow(mut self, parent_envelope: Json, key: &SigningKey) -> Result<(Grant, Json)> {
        let refused =
            |why: String, fix: &str| Error::new(Code::GrantInvalid, "Cannot narrow the grant.").cause(why).hint(fix);
        let ask_again = "ask its principal for a new one";
        let parent = Grant::unverified(&parent_envelope).ok_or_else(|| refused("it is malformed".into(), ask_again))?;
        if parent.expires_at < self.starts {
            return Err(refused(format!("it expired at {}", parent.expires_at), ask_again));
        }
        let links = std::iter::successors(Some(parent.clone()), |link| Grant::unverified(link.parent.as_ref()?));
        if links.take(MAX_LINKS).count() == MAX_LINKS {
            return Err(refused(
                format!("its chain already has {MAX_LINKS} grants"),
                "narrow one nearer to the principal",
            ));
        }
        if self.scopes.is_empty() {
            self.scopes = parent.scopes.clone();
        }
        self.starts = self.starts.max(parent.issued_at);
        self.lifetime = self.lifetime.or(Some(USUAL_LIFETIME.min(parent.expires_at.since(self.starts))));
        let grant = Grant { parent: Some(parent_envelope), ..self.terms(parent.principal.clone())? };
        let envelope = grant.sign(key);
        let fix = match &parent.agent_key {
            None => "ask its principal for one that was issued with --agent-key".into(),
            Some(_) => format!(
                "sign with {}'s key, and stay within its scopes ({}) and its end ({})",
                parent.agent,
                parent.scopes.join(", "),
                parent.expires_at
            ),
        };
        parent.admits(&grant, &envelope).map_err(|why| refused(why, &fix))?;
        Ok((grant, envelope))
    }

    fn terms(self, principal: String) -> Result<Grant> {
        let scopes: IndexSet<_> = self.scopes.iter().map(|scope| scope.trim().to_owned()).collect();
        if scopes.contains("") || scopes.contains("*") {
            return Err(Error::usage("A scope is a route's name.")
                .cause("one is empty or `*`, and grants have no wildcard")
                .hint("name each route, as in --scope refund,api"));
        }
        if self.lifetime.is_some_and(|lifetime| lifetime.as_millis() == 0) {
            return Err(Error::usage("The grant would end as it begins.").hint("give --ttl a time such as 5m"));
        }
        Ok(Grant {
            principal,
            agent: self.agent,
            scopes: scopes.into_iter().collect(),
            issued_at: self.starts,
            expires_at: self.starts.plus(self.lifetime.unwrap_or(USUAL_LIFETIME)),
            agent_key: self.agent_key.map(|key| key.to_pem()),
            parent: None,
        })
    }
}

/// The envelope in a file: a header's value, the envelope's JSON, or what `door grant -o json` printed.
pub fn load(path: &Path) -> Result<Json> {
    if path.to_str().and_then(from_token).is_some() {
        return Err(Error::usage("A grant is a secret, and is not taken from the command line.")
            .hint("save it to a file and name that, or pipe it in and give `-`"));
    }
    envelope_in(&files::read_text(path, files::MB)?).ok_or_else(|| {
        Error::new(Code::GrantInvalid, format!("{} holds no grant.", files::name(path)))
            .hint("give it what `frontdoor door grant` printed, or a grant's envelope as JSON")
    })
}

pub(super) fn envelope_in(text: &str) -> Option<Json> {
    let envelope = match Json::parse(text) {
        Ok(json) => Some(json.get("envelope").unwrap_or(&json).clone()),
        Err(_) => from_token(&text.trim_start().trim_start_matches("Bearer ").split_whitespace().collect::<String>()),
    };
    envelope.filter(|envelope| Grant::unverified(envelope).is_some())
}
