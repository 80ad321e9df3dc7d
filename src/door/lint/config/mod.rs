//! The rules for `door.json`. What the door itself refuses comes from its loader; the rest is found here.

mod doubts;
mod environment;
mod lexical;
mod privacy;
mod routes;
mod settings;

use std::collections::HashMap;
use std::path::Path;

use doubts::{Doubts, add_problems};
use indexmap::IndexMap;

use super::Options;
use super::policy::{self, Checked, Door};
use crate::door::config::{Config, ConfigFile, LaterKey, ProblemKind, Release};
use crate::door::policy::schema::Features;
use crate::door::routes::Route;
use crate::lint::{Finding, Input, Report, Rule, Source, Span};

struct Review<'a> {
    file: &'a ConfigFile,
    config: &'a Config,
    options: &'a Options,
    doubts: Doubts,
    door: Door,
    report: Report,
}

/// The configuration's findings, then its policy's.
pub(super) fn check(path: &Path, text: String, options: &Options) -> Vec<Report> {
    let scan = lexical::scan(&text);
    let parsed = ConfigFile::parse(path, text.clone());
    let mut report = Report::new(Source::new(path, text, scan.secrets));
    let problems = parsed.as_ref().map_or_else(std::slice::from_ref, |file| &file.problems);
    if let Some(span) = parsed.as_ref().ok().and_then(gateway_key) {
        let message = "this configures agent-custody's gateway, and not its door";
        let finding = report.add(Rule::UnknownKey, &span, message, "check it with `agent-custody check`");
        finding.effect(Rule::MissingKey.entry().effect);
        return vec![report];
    }
    add_problems(&mut report, problems);
    let Ok(file) = &parsed else { return vec![report] };
    // The loader stops at the first comment or trailing comma.
    let first = problems.iter().filter(|it| it.kind == ProblemKind::Syntax).map(|it| it.span.start).collect::<Vec<_>>();
    for (span, what) in scan.extensions.iter().filter(|(span, _)| !first.contains(&span.start)) {
        report.add(Rule::Syntax, span, format!("{what}s are not allowed"), "remove it: the door reads plain JSON");
    }

    let (doubts, door) = (Doubts::new(file), describe(file, options));
    let mut review = Review { file, config: &file.config, options, doubts, door, report };
    let policy = review.policy("policyFile", &file.config.policy_file);
    let shadow = file.config.shadow_policy_file.as_ref().filter(|path| **path != file.config.policy_file);
    let shadow = shadow.and_then(|path| review.policy("shadowPolicyFile", path));
    let checked = policy.as_ref().and_then(|policy| policy.as_ref().ok());
    review.routes(checked);
    review.settings(checked);
    review.privacy();
    review.environment();
    if let Some(checked) = checked {
        review.report.findings.retain(|finding| !checked.allowed.contains(&finding.rule));
    }
    [review.report]
        .into_iter()
        .chain(policy.into_iter().chain(shadow).map(|policy| policy.map_or_else(|report| report, |it| it.report)))
        .collect()
}

/// The door as its policy meets it. A key in doubt is taken to be as its author meant.
pub(super) fn describe(file: &ConfigFile, options: &Options) -> Door {
    let (config, doubts) = (&file.config, Doubts::new(file));
    let mut features = Features::new(config, release(config, &doubts, options));
    features.challenge |= doubts.has("challenge");
    features.partner |= doubts.has("partner");
    features.admission |= doubts.has("admissionLists");
    features.behaviour |= doubts.has("behaviour");
    let entry = |(index, route): (usize, &Route)| {
        let methods = route.methods.clone().filter(|_| !doubts.has(&format!("routes[{index}].methods")));
        (route.name.clone(), methods)
    };
    // A name that is given twice stands for both routes, whatever their methods.
    let mut routes = IndexMap::<String, Option<_>>::new();
    for (name, methods) in config.routes.iter().enumerate().map(entry).chain([(config.unmatched_route.clone(), None)]) {
        routes.entry(name).and_modify(|shared| *shared = None).or_insert(methods);
    }
    let mut paths = HashMap::from([(config.unmatched_route.clone(), "*".to_owned())]);
    for route in &config.routes {
        paths.entry(route.name.clone()).and_modify(|shared| *shared = "*".into()).or_insert(route.path.clone());
    }
    let has_agents = config.web_bot_auth.as_ref().is_some_and(|auth| !auth.agents.is_empty());
    let has_registries = config.trusted_registry_keys.as_ref().is_some_and(|keys| !keys.is_empty());
    let is_name_lost =
        |index: usize| doubts.has(&format!("routes[{index}].name")) && config.routes[index].name.is_empty();
    Door {
        features,
        routes,
        paths,
        are_routes_known: !doubts.has_whole("routes")
            && !doubts.has("unmatchedRoute")
            && !(0..config.routes.len()).any(is_name_lost),
        trusts_grants: !config.trusted_principal_keys.is_empty() || doubts.has("trustedPrincipalKeys"),
        trusts_signatures: has_agents || doubts.has("webBotAuth"),
        trusts_passports: has_registries || doubts.has("trustedRegistryKeys"),
        checks_signatures: config.web_bot_auth.is_some() || doubts.has("webBotAuth"),
        max_body_bytes: config.max_body_bytes,
        streamed: config
            .routes
            .iter()
            .filter(|route| route.stream && !config.is_authz())
            .map(|route| route.name.clone())
            .collect(),
        is_served: config.is_served(),
        partner_routes: config.partner.as_ref().map_or_else(|| vec!["*".into()], |partner| partner.routes.clone()),
    }
}

impl Review<'_> {
    /// `Err` holds the finding that the policy is no text.
    fn policy(&mut self, key: &str, path: &Path) -> Option<Result<Checked, Report>> {
        let path = self.existing_file(key, path, true)?;
        let input = Input::read(&path).map_err(|error| self.failure(Rule::MissingFile, key, &error)).ok()?;
        Some(input.text().map(|text| policy::check(&path, text, &self.door)))
    }

    /// Reports at a key's value, unless the key is in doubt.
    fn add(
        &mut self,
        rule: Rule,
        key: &str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<&mut Finding> {
        let span = self.span(key);
        (!self.doubts.has(key)).then(|| self.report.add(rule, &span, message, help))
    }

    /// A value that fits on its line, else its key, else the file's first character.
    fn span(&self, key: &str) -> Span {
        let value = self.file.value_span(key).filter(|span| !self.file.text[span.clone()].contains('\n'));
        value.or_else(|| self.file.key_span(key)).unwrap_or(0..1)
    }
}

/// The key that marks a gateway's file, in which nearly everything would be a finding.
fn gateway_key(file: &ConfigFile) -> Option<Span> {
    let has_door_keys = ["origin", "routes", "authz"].iter().any(|key| file.key_span(key).is_some());
    file.key_span("upstream").or(file.key_span("upstreams")).filter(|_| !has_door_keys)
}

fn release(config: &Config, doubts: &Doubts, options: &Options) -> Release {
    let later =
        ["authz", "webBotAuth", "partner", "revokedGrants", "behaviour", "trustedRegistryKeys", "admissionLists"];
    let is_meant = |key: &LaterKey| *key != LaterKey::NoOrigin || !doubts.has("origin");
    let is_later = config.later_keys().iter().any(is_meant) || later.iter().any(|key| doubts.has(key));
    options.release.unwrap_or(if is_later { Release::Later } else { Release::Contract })
}
