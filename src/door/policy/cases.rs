//! The policy's test file: requests, and what the door must decide about each.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use super::judge::Refusal;
use super::{Facts, MAX_BODY_BYTES, Probe, Rule, Simulator, Trial};
use crate::door::arrival::{ChallengeOutcome, GrantStatus, SignatureStatus};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::spelling::suggest;
use crate::toml_file::{TomlFile, to_json};

/// The file's name, beside `door.json`.
pub const DEFAULT_NAME: &str = "policy.test.toml";
const MAX_BYTES: usize = 16 * files::MB;

/// A case that has been run.
pub struct Case {
    pub name: String,
    pub line: usize,
    pub probe: Probe,
    pub trial: Trial,
    pub expected: Expected,
}

pub struct Expected {
    pub is_allowed: bool,
    pub route: Option<String>,
    /// Positions of rules.
    pub deciding: Option<BTreeSet<usize>>,
    pub status: Option<u16>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tables {
    #[serde(default)]
    cases: Vec<Spanned<CaseTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct CaseTable {
    name: Option<String>,
    request: String,
    #[serde(default)]
    headers: IndexMap<String, String>,
    body: Option<Spanned<toml::Value>>,
    body_file: Option<Spanned<String>>,
    pad_to: Option<usize>,
    agent: Option<String>,
    principal: Option<String>,
    #[serde(default)]
    scopes: Vec<String>,
    grant: Option<GrantStatus>,
    declared: Option<String>,
    signature: Option<SignatureStatus>,
    signature_agent: Option<String>,
    remote: Option<std::net::IpAddr>,
    burst: Option<u64>,
    minute: Option<u64>,
    challenge: Option<ChallengeOutcome>,
    #[serde(default)]
    facts: IndexMap<String, Spanned<toml::Value>>,
    expect: ExpectedDecision,
    route: Option<Spanned<String>>,
    decided_by: Option<Vec<Spanned<String>>>,
    status: Option<Spanned<u16>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum ExpectedDecision {
    Allow,
    Deny,
}

/// Runs every case of a file. A case that cannot be run is an error at its line.
pub fn run(simulator: &Simulator, path: &Path) -> Result<Vec<Case>> {
    let source = TomlFile { path: path.into(), text: files::read_text(path, MAX_BYTES)? };
    let Tables { cases } = source.parse()?;
    if cases.is_empty() {
        return Err(Error::new(Code::ConfigInvalid, format!("{} has no cases.", files::name(path))).hint(FIRST_CASE));
    }
    let line_ends: Vec<_> = source.text.match_indices('\n').map(|(at, _)| at).collect();
    let run = |table: Spanned<CaseTable>| {
        let (span, table) = (table.span(), table.into_inner());
        let name = table.name.clone().unwrap_or_else(|| table.request.clone());
        let (expected, probe) = (table.expected(simulator, &source)?, table.probe(&source)?);
        let trial = simulator.run(&probe).map_err(|error| {
            source.error(span.clone(), &error).hint(error.details().hint.clone().unwrap_or_default())
        })?;
        Ok(Case { name, line: line_ends.partition_point(|end| *end < span.start) + 1, probe, trial, expected })
    };
    cases.into_iter().map(run).collect()
}

pub const FIRST_CASE: &str = "write one as [[cases]], with request = \"GET /\" and expect = \"deny\"";

/// The rules that decided no case.
pub fn unreached_rules<'a>(simulator: &'a Simulator, cases: &[Case]) -> Vec<&'a Rule> {
    let reached: BTreeSet<_> = cases.iter().flat_map(|case| &case.trial.judgement.decision.deciding).collect();
    let rules = simulator.policy.rules.iter().enumerate();
    rules.filter(|(position, _)| !reached.contains(position)).map(|(_, rule)| rule).collect()
}

/// The positions of the routes that no case fell under.
pub fn unreached_routes(simulator: &Simulator, cases: &[Case]) -> Vec<usize> {
    let reached: BTreeSet<_> = cases.iter().map(|case| &case.trial.arrival.route).collect();
    let routes = simulator.file.config.routes.iter().enumerate();
    routes.filter(|(_, route)| !reached.contains(&route.name)).map(|(position, _)| position).collect()
}

impl Case {
    pub fn passes(&self) -> bool {
        let (expected, judgement) = (&self.expected, &self.trial.judgement);
        // An ambiguous request is allowed and never relayed. A case may say both, or only that it does not get through.
        let is_as_expected = match judgement.ambiguity {
            Some(_) => !expected.is_allowed || expected.status.is_some(),
            None => expected.is_allowed == judgement.decision.is_allowed,
        };
        is_as_expected
            && expected.route.as_ref().is_none_or(|route| *route == self.trial.arrival.route)
            && expected.deciding.as_ref().is_none_or(|rules| rules.iter().eq(&judgement.decision.deciding))
            && expected.status.is_none_or(|status| judgement.refusal.as_ref().map(Refusal::status) == Some(status))
    }
}

impl CaseTable {
    fn expected(&self, simulator: &Simulator, source: &TomlFile) -> Result<Expected> {
        let unknown = |kind: &str, name: &Spanned<String>, known: &[&str]| {
            source.error(name.span(), format!("there is no {kind} `{name}`")).hint(suggest(name.get_ref(), known))
        };
        if let Some(route) = &self.route
            && let routes = Vec::from_iter(simulator.file.config.route_names())
            && !routes.contains(&route.get_ref().as_str())
        {
            return Err(unknown("route", route, &routes));
        }
        if let Some(status) = self.status.as_ref().filter(|status| ![400, 403, 413].contains(status.get_ref())) {
            let error = source.error(status.span(), "the policy cannot lead to this status");
            return Err(error.hint("write 400, 403 or 413; leave it out for a request that is relayed"));
        }
        let rules = &simulator.policy.rules;
        let position = |name: &Spanned<String>| {
            let found = rules.iter().position(|rule| rule.names().any(|own| own == name.get_ref()));
            found.ok_or_else(|| unknown("policy", name, &Vec::from_iter(rules.iter().flat_map(Rule::names))))
        };
        Ok(Expected {
            is_allowed: self.expect == ExpectedDecision::Allow,
            route: self.route.clone().map(Spanned::into_inner),
            deciding: self.decided_by.as_ref().map(|names| names.iter().map(position).collect()).transpose()?,
            status: self.status.clone().map(Spanned::into_inner),
        })
    }

    fn probe(self, source: &TomlFile) -> Result<Probe> {
        let json =
            |span: Range<usize>, value| to_json(value).ok_or_else(|| source.error(span, "JSON has no `inf` or `nan`"));
        let body = match (self.body, self.body_file) {
            (Some(_), Some(file)) => {
                return Err(source.error(file.span(), "the case has two bodies").hint("keep `body` or `bodyFile`"));
            }
            (Some(body), None) => Some(match json(body.span(), body.into_inner())? {
                Value::String(raw) => raw.into_bytes(),
                value => value.to_string().into_bytes(),
            }),
            (None, Some(file)) => Some(files::read(&source.resolve(file.get_ref().as_ref()), MAX_BODY_BYTES)?),
            (None, None) => None,
        };
        let later = self.facts.into_iter().map(|(path, value)| Ok((path, json(value.span(), value.into_inner())?)));
        let request = self.request.trim();
        let (method, target) = request.split_once(char::is_whitespace).unwrap_or((request, ""));
        Ok(Probe {
            method: method.into(),
            target: target.trim().into(),
            headers: self.headers.into_iter().map(|(name, value)| (name, value.into())).collect(),
            body,
            pad_to: self.pad_to,
            facts: Facts {
                agent: self.agent,
                principal: self.principal,
                scopes: self.scopes,
                grant: self.grant,
                declared: self.declared,
                signature: self.signature,
                signature_agent: self.signature_agent,
                remote: self.remote,
                burst: self.burst,
                minute: self.minute,
                challenge: self.challenge,
                later: later.collect::<Result<_>>()?,
            },
        })
    }
}
