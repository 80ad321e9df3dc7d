//! Settings that the door accepts, and that are unsafe or surprising.

use http::{HeaderName, HeaderValue};
use url::{Host, Url};

use super::Review;
use crate::door::config::{LaterKey, Mode, RegistryKey, Release};
use crate::door::lint::policy::Checked;
use crate::lint::Rule;
use crate::verify::directory;

const GIB: u128 = 1 << 30;
/// Below this, the worst case is not worth a note.
const NOTABLE_MEMORY: u128 = 4 * GIB;

impl Review<'_> {
    pub(super) fn settings(&mut self, policy: Option<&Checked>) {
        let config = self.config;
        self.origin();
        self.headers();
        self.challenge(policy);
        self.later_keys();
        self.trust(policy);
        self.signers();
        self.memory();
        if config.mode == Mode::Observe {
            self.add(
                Rule::ObserveMode,
                "mode",
                "the door only observes",
                "set \"enforce\" once the receipts look right",
            );
        }
        if config.trust_proxy && !config.is_authz() {
            let help = "make sure that only your proxy can reach the door, or remove `trustProxy`";
            self.add(Rule::TrustProxy, "trustProxy", "the door believes X-Forwarded-For", help);
        }
    }

    fn origin(&mut self) {
        let Some(url) = self.config.origin.as_ref().map(|origin| &origin.url) else { return };
        let (rule, message, help) = match (url.scheme(), url.host()) {
            ("https", _) | ("http", Some(Host::Domain("localhost"))) => return,
            ("http", Some(Host::Ipv4(address))) if address.is_loopback() => return,
            ("http", Some(Host::Ipv6(address))) if address.is_loopback() => return,
            ("http", _) => (
                Rule::InsecureOrigin,
                "the origin is reached over plain HTTP".into(),
                "use https://; on a network that only the door and the origin share, pass `--allow insecure-origin`",
            ),
            (scheme, _) => (
                Rule::OriginNotHttp,
                format!("the origin's scheme is `{scheme}`, not HTTP"),
                "start the URL with http:// or https://",
            ),
        };
        self.add(rule, "origin.url", message, help);
    }

    /// The schema takes any string for these, and HTTP does not.
    fn headers(&mut self) {
        const EFFECT: &str = "`frontdoor door serve` does not start, and upstream's door cannot use the header";
        let config = self.config;
        let maps = config.origin.iter().flat_map(|it| [("headers", &it.headers), ("headerEnv", &it.header_env)]);
        let relayed = maps.flat_map(|(map, headers)| {
            headers.iter().map(move |(name, value)| (format!("origin.{map}.{name}"), name, value.trim()))
        });
        let challenge = config.challenge.iter().map(|it| ("challenge.header".into(), &it.header, ""));
        for (key, name, value) in relayed.chain(challenge) {
            let (message, help) = match (name.parse::<HeaderName>(), HeaderValue::from_str(value)) {
                (Err(_), _) => (format!("`{name}` is not a header's name"), "use only letters, digits and hyphens"),
                (_, Err(_)) => (format!("the value of `{name}` holds a control character"), "give it on one line"),
                _ => continue,
            };
            if let Some(finding) = self.add(Rule::InvalidValue, &key, message, help) {
                finding.effect(EFFECT);
            }
        }
    }

    fn challenge(&mut self, policy: Option<&Checked>) {
        let Some(challenge) = &self.config.challenge else { return };
        if policy.is_some_and(|policy| policy.ignores_challenge) {
            let help =
                "require `context.facts.arrival.challenge.outcome == \"passed\"` in a permit, or remove `challenge`";
            self.add(Rule::UnusedChallenge, "challenge", "the policy never reads the challenge", help);
        }
        for (index, _) in challenge.hostnames.iter().enumerate().filter(|(_, name)| name.contains(['*', '/'])) {
            let (key, help) = (format!("challenge.hostnames[{index}]"), "list each host by its name alone");
            self.add(Rule::UnmatchableHostname, &key, "no page has this host name", help);
        }
    }

    fn later_keys(&mut self) {
        for key in self.config.later_keys() {
            let name = key.name();
            let span = self.file.key_span(name).unwrap_or(0..1);
            let (rule, message, help) = match (key, self.options.release) {
                _ if self.doubts.has(name) => continue,
                (LaterKey::NoOrigin, Some(Release::Contract)) => (
                    Rule::MissingKey,
                    "`origin` is missing, and a door before 0.16.7 needs it".into(),
                    "add `origin`, with a `url`",
                ),
                (_, Some(Release::Contract)) => (
                    Rule::UnknownKey,
                    format!("a door before 0.16.7 does not know `{name}`"),
                    "remove it, or upgrade the door",
                ),
                (LaterKey::NoOrigin, _) if self.config.is_authz() => continue,
                (LaterKey::NoOrigin, _) => (
                    Rule::NotServed,
                    "with no `origin`, this is a door for middleware".into(),
                    "add `origin` for a door that relays",
                ),
                _ if key.is_served() => continue,
                _ => (
                    Rule::NotServed,
                    format!("`frontdoor door serve` does not run `{name}`"),
                    "run this file on upstream's door",
                ),
            };
            self.report.add(rule, &span, message, help);
        }
    }

    fn trust(&mut self, policy: Option<&Checked>) {
        let config = self.config;
        let has_signers = self.door.trusts_signatures || self.door.trusts_passports;
        if config.trusted_principal_keys.is_empty() {
            if !has_signers && !policy.is_some_and(|policy| policy.needs_verified) {
                let help = "to admit agents by their grants, list a principal's public key";
                self.add(Rule::NoPrincipalKeys, "trustedPrincipalKeys", "no principal is trusted", help);
            }
        } else if config.revoked_grants.is_none() && !self.doubts.has("revokedGrants") && self.door.features.later {
            let help = "add `revokedGrants`, or keep grants short-lived";
            self.add(Rule::NoRevocation, "trustedPrincipalKeys", "a grant cannot be revoked", help);
        }
    }

    fn signers(&mut self) {
        let config = self.config;
        for (index, agent) in config.web_bot_auth.iter().flat_map(|auth| &auth.agents).enumerate() {
            let is_origin = |url: Url| {
                let bare = url.as_str().strip_suffix(directory::PATH).unwrap_or(url.as_str()).trim_end_matches('/');
                bare == url.origin().ascii_serialization()
            };
            if !Url::parse(agent).is_ok_and(is_origin) {
                let (key, help) = (format!("webBotAuth.agents[{index}]"), "leave out the path, the query and any user");
                self.add(Rule::InvalidValue, &key, "a signature agent is an origin alone", help);
            }
        }
        let registries = config.trusted_registry_keys.as_deref().unwrap_or_default();
        if registries.len() > 1
            && let Some(index) = registries.iter().position(|key| matches!(key, RegistryKey::Bare(_)))
        {
            let key = format!("trustedRegistryKeys[{index}]");
            let help = "on a door that takes it, write {\"key\": PATH, \"registry\": URL}";
            self.add(Rule::UnboundRegistryKey, &key, "this key is trusted for every registry", help);
        }
        if config.web_bot_auth.as_ref().is_some_and(|auth| !auth.require_nonce) {
            self.add(
                Rule::NonceNotRequired,
                "webBotAuth.requireNonce",
                "signatures need no nonce",
                "remove it, to require one",
            );
        }
        if config.behaviour.as_ref().is_some_and(|behaviour| behaviour.tls_header.is_some()) {
            let help = "make sure that your proxy overwrites it on every request";
            self.add(Rule::TlsHeader, "behaviour.tlsHeader", "the TLS fingerprint is taken from a header", help);
        }
    }

    /// The defaults draw no note: only a choice can be revisited.
    fn memory(&mut self) {
        let config = self.config;
        let bytes = u128::from(config.max_in_flight)
            * (u128::from(config.max_body_bytes) + u128::from(config.max_response_bytes));
        let chosen = ["maxInFlight", "maxResponseBytes", "maxBodyBytes"]
            .into_iter()
            .find(|key| self.file.value_span(key).is_some());
        if let Some(key) = chosen.filter(|_| bytes >= NOTABLE_MEMORY && config.origin.is_some()) {
            let message = format!("{} requests at once can hold {} GiB of bodies", config.max_in_flight, bytes / GIB);
            self.add(
                Rule::Memory,
                key,
                message,
                "lower `maxInFlight`, `maxResponseBytes` or `maxBodyBytes` to fit the machine",
            );
        }
    }
}
