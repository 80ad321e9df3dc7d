//! What the policy's rules need to know of the door that it runs on.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::condition::{PARTNER, Path};
use super::scenario::{Caller, Scenario};
use crate::door::policy::schema::Features;
use crate::door::routes::Method;

pub struct Door {
    pub features: Features,
    /// Each action, and the methods that it takes unless it takes all.
    pub routes: IndexMap<String, Option<Vec<Method>>>,
    /// The `path` of each action, or `*` for one that stands for several routes.
    pub paths: HashMap<String, String>,
    /// False when an action may be a route that is not listed.
    pub are_routes_known: bool,
    pub trusts_grants: bool,
    /// A listed agent's signature alone can verify an arrival.
    pub trusts_signatures: bool,
    pub trusts_passports: bool,
    pub checks_signatures: bool,
    pub max_body_bytes: u64,
    /// The routes that have `"stream": true`.
    pub streamed: Vec<String>,
    /// `door serve` can run it. Any other is run by agent-custody itself.
    pub is_served: bool,
    /// The routes on which the partner is asked, or `*`.
    pub partner_routes: Vec<String>,
}

impl Door {
    /// For a policy that comes alone: everything that the release can have is taken to be configured.
    pub fn any(later: bool) -> Self {
        Self {
            features: Features {
                later,
                authz: false,
                challenge: true,
                partner: later,
                admission: later,
                behaviour: later,
            },
            routes: IndexMap::new(),
            paths: HashMap::new(),
            are_routes_known: false,
            trusts_grants: true,
            trusts_signatures: later,
            trusts_passports: later,
            checks_signatures: later,
            max_body_bytes: u64::MAX,
            streamed: Vec::new(),
            is_served: true,
            partner_routes: vec!["*".into()],
        }
    }

    pub(super) fn verifies_nobody(&self) -> bool {
        !(self.trusts_grants || self.trusts_signatures || self.trusts_passports)
    }

    /// A door that verifies nobody draws a finding of its own, and is then read as if it trusted grants.
    pub(super) fn callers(&self) -> impl Iterator<Item = Caller> {
        Caller::ALL.into_iter().filter(|caller| match caller {
            Caller::Unknown | Caller::Claimed => true,
            Caller::Granted => self.trusts_grants || self.verifies_nobody(),
            Caller::Signed => self.trusts_signatures,
            Caller::Registered => self.trusts_passports,
        })
    }

    /// For a route that takes every method, the seven that can be listed.
    pub(super) fn methods(&self, route: &str) -> &[Method] {
        self.routes.get(route).and_then(Option::as_deref).unwrap_or(&Method::ALL)
    }

    pub(super) fn can_see(&self, scenario: &Scenario) -> bool {
        let asks_partner =
            || self.partner_routes.iter().any(|name| name == "*" || Some(name.as_str()) == scenario.route);
        scenario.is_possible() && !(scenario.missing.as_ref().map(Path::as_str) == Some(PARTNER) && asks_partner())
    }
}
