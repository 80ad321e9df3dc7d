//! What a door would do with a [`Probe`], found by the code that the running door uses.

use std::path::Path;

use http::HeaderMap;
use serde_json::{Map, Value, json};

use super::Policy;
use super::judge::{Case, Judgement};
use super::probe::{DEFAULT_REMOTE, Facts, Probe, SUPPOSED};
use crate::door::args::Body;
use crate::door::arrival::{
    Arrival, ChallengeOutcome, ChallengeSignal, Class, GrantStatus, Rate, RateSource, Signature, SignatureStatus,
};
use crate::door::classify::{Classifier, Presentation, SignatureCheck, joined};
use crate::door::config::{ConfigFile, Release};
use crate::door::grant::{self, Revoked};
use crate::door::keys::VerifyingKey;
use crate::door::target::Target;
use crate::error::{Error, Result};
use crate::time::Time;

/// A door's configuration and policy, without its private key and its secrets.
#[derive(Debug, Clone)]
pub struct Simulator {
    pub file: ConfigFile,
    pub policy: Policy,
    pub release: Release,
}

#[derive(Debug, Clone)]
pub struct Trial {
    pub target: Target,
    pub arrival: Arrival,
    pub judgement: Judgement,
}

impl Simulator {
    /// `policy` and `release` replace what the file says.
    pub fn load(door: &Path, policy: Option<&Path>, release: Option<Release>) -> Result<Self> {
        let file = ConfigFile::load(door)?;
        let policy = Policy::load(policy.unwrap_or(&file.policy_path()))?;
        Ok(Self { release: release.unwrap_or(file.config.release()), file, policy })
    }

    pub fn run(&self, probe: &Probe) -> Result<Trial> {
        self.run_under(&self.policy, probe)
    }

    pub fn run_under(&self, policy: &Policy, probe: &Probe) -> Result<Trial> {
        let (method, target, headers, body) = (probe.method()?, probe.target()?, probe.headers()?, probe.body()?);
        self.check(&probe.facts)?;
        let arrival = self.arrival(&method, &target, &headers, &probe.facts)?;
        let config = &self.file.config;
        let classify = |method: &str, target: &Target| {
            let facts = probe.facts.on_other_route(&arrival.route, config.route_name(method, target));
            // It has worked for this request once.
            self.arrival(method, target, &headers, &facts).unwrap_or_else(|_| arrival.clone())
        };
        let case = Case { config, policy, arrival: &arrival, target: &target, headers: &headers, classify: &classify };
        let judgement = case.judge(Body::Whole(&body));
        Ok(Trial { target, arrival, judgement })
    }

    /// The contract's release drops `webBotAuth`, as it does any key that it does not know.
    pub fn checks_signatures(&self) -> bool {
        self.release == Release::Later && self.file.config.web_bot_auth.is_some()
    }

    /// Refuses facts that this door could never observe, as an answer about them would mislead.
    fn check(&self, facts: &Facts) -> Result<()> {
        let config = &self.file.config;
        let is_checked = |status| !matches!(status, SignatureStatus::Unchecked | SignatureStatus::Absent);
        let (burst, minute) = facts.rates();
        let (what, fix) = if facts.challenge.is_some() && config.challenge.is_none() {
            ("This door has no challenge.", "leave out the outcome, or add `challenge` to door.json")
        } else if facts.signature_status().is_some_and(is_checked) && !self.checks_signatures() {
            (
                "This door does not check signatures.",
                "use the status `unchecked`, or `webBotAuth` in a door from 0.16.7 on",
            )
        } else if facts.signature == Some(SignatureStatus::Verified) && facts.signature_agent.is_none() {
            ("A verified signature has a signer.", "name its origin with --signature-agent, or `signatureAgent`")
        } else if burst == 0 || minute < burst || minute > u32::MAX.into() {
            ("No arrival has these rates.", "keep 1 <= burst <= minute < 2^32")
        } else if [&facts.agent, &facts.principal, &facts.signature_agent].contains(&&Some(String::new())) {
            ("The name of the agent, its principal or its signer is empty.", "give a name, or leave it out")
        } else if facts.later.iter().any(|(path, _)| is_derived(path)) {
            (
                "The door works this fact out from the request.",
                "set it by its own flag or key, such as --agent or --burst",
            )
        } else if facts.grant_status() != GrantStatus::Verified
            && (facts.principal.is_some() || !facts.scopes.is_empty())
            || facts.grant == Some(GrantStatus::Verified) && facts.agent.is_none()
        {
            ("A verified grant, with its principal and scopes, needs an agent.", "name one with --agent, or `agent`")
        } else if self.release == Release::Contract
            && (matches!(facts.grant, Some(GrantStatus::Revoked | GrantStatus::WrongSender)) || !facts.later.is_empty())
        {
            ("Only a later release of the door has this fact.", "leave it out, or add --door-version latest")
        } else {
            return Ok(());
        };
        Err(Error::usage(what).hint(fix))
    }

    fn arrival(&self, method: &str, target: &Target, headers: &HeaderMap, facts: &Facts) -> Result<Arrival> {
        let config = &self.file.config;
        let (principals, revoked) = self.trust(headers)?;
        let agent = facts.signature_agent.clone();
        let signature =
            facts.signature_status().map(|status| SignatureCheck { status, agent, keyid: None, error: None });
        let peer = facts.remote.map_or(DEFAULT_REMOTE.into(), |address| address.to_string());
        let mut arrival = Classifier { config, principals: &principals, revoked: Some(&revoked) }
            .classify(Presentation { method, target, headers, peer: &peer, signature }, Time::now())
            .arrival;
        if self.release != config.release() {
            let status =
                if arrival.signature.is_present() { SignatureStatus::Unchecked } else { SignatureStatus::Absent };
            arrival.signature = Signature::new(status, self.release);
        }
        facts.present_grant(&mut arrival);
        let (burst, minute) = facts.rates();
        let by = if arrival.class == Class::Verified { RateSource::Agent } else { RateSource::Remote };
        arrival.rate = Rate { by, burst, minute };
        arrival.challenge = config.challenge.as_ref().map(|challenge| {
            let outcome = facts.challenge.unwrap_or(ChallengeOutcome::Absent);
            let has_error = matches!(outcome, ChallengeOutcome::Failed | ChallengeOutcome::Unavailable);
            ChallengeSignal { provider: challenge.provider, outcome, error: has_error.then(|| SUPPOSED.into()) }
        });
        arrival.overlay = self.later_facts(facts);
        Ok(arrival)
    }

    /// These files are read only for a request that holds a grant, so that a checkout without them will do.
    fn trust(&self, headers: &HeaderMap) -> Result<(Vec<VerifyingKey>, Revoked)> {
        let (config, resolve) = (&self.file.config, |path| self.file.resolve(path));
        let [token, authorization] = [grant::HEADER, "authorization"].map(|name| joined(headers, name));
        if grant::from_headers(token.as_deref(), authorization.as_deref()).is_none() {
            return Ok(Default::default());
        }
        let principals = VerifyingKey::load_all(config.trusted_principal_keys.iter().map(|path| resolve(path)))?;
        let revoked = grant::RevokedFile::of(&self.file).map(|list| list.load()).transpose()?;
        Ok((principals, revoked.unwrap_or_default()))
    }

    /// The records that a later door always has, empty until a fact fills them.
    fn later_facts(&self, facts: &Facts) -> Map<String, Value> {
        let (config, mut root) = (&self.file.config, json!({"arrival": {}}));
        if config.admission_lists.is_some() {
            root["arrival"]["admission"] = json!({"lists": [], "digest": ""});
        }
        if config.behaviour.is_some() {
            root["arrival"]["fingerprint"] = json!({"headers": {}});
            root["arrival"]["behaviour"] = json!({"timing": {}, "navigation": {}});
        }
        for (path, value) in &facts.later {
            *steps(path).fold(&mut root, member) = value.clone();
        }
        Map::from_iter([("facts".into(), root)])
    }
}

/// A fact's path, from `context.facts` on.
fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.trim_start_matches("context.").trim_start_matches("facts.").split('.').take(MAX_FACT_STEPS)
}

/// Whether every release has this fact. Set alone, it would disagree with the rest of the arrival.
fn is_derived(path: &str) -> bool {
    match Vec::from_iter(steps(path))[..] {
        ["arrival"] => true,
        ["arrival", name, ..] => DERIVED.contains(&name),
        _ => false,
    }
}

fn member<'a>(record: &'a mut Value, name: &str) -> &'a mut Value {
    if !record.is_object() {
        *record = json!({});
    }
    &mut record[name]
}

const MAX_FACT_STEPS: usize = 16;
const DERIVED: [&str; 12] = [
    "class",
    "subject",
    "grant",
    "grantError",
    "declared",
    "signature",
    "remote",
    "method",
    "path",
    "route",
    "rate",
    "challenge",
];
