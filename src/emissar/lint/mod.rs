//! The rules for `frontdoor.toml`. What the mock refuses comes from its loader; the rest is found here.

mod recovery;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use recovery::Loaded;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use url::Host;

use super::config::{ConnectorKind, EnvName, Skill, placeholders};
use super::contract::{Callers, Ruling};
use crate::http::HttpUrl;
use crate::lint::Input;
use crate::lint::{Report, Rule, Source};

type Node<'a> = Spanned<DeValue<'a>>;

pub fn check(input: Input, skip_environment: bool) -> Report {
    let path = input.path.clone();
    input.text().map_or_else(|report| report, |text| check_text(&path, text, skip_environment))
}

fn check_text(path: &Path, text: String, skip_environment: bool) -> Report {
    let mut report = Report::new(Source::new(path, text, Vec::new()));
    let source = report.source.clone();
    let document = match DeTable::parse(&source.text) {
        Ok(document) => document,
        Err(error) => {
            report.add(
                Rule::Syntax,
                &error.span().unwrap_or(0..0),
                error.message().trim(),
                "correct the TOML at this place",
            );
            return report;
        }
    };
    let mut loadable = document.clone();
    if skip_environment {
        for (name, node) in loadable.get_mut().iter_mut() {
            match (name.get_ref().as_ref(), node.get_mut()) {
                ("connectors", DeValue::Table(all)) => all.iter_mut().for_each(|(_, it)| assume_url(it.get_mut())),
                ("notices", table) => assume_url(table),
                _ => {}
            }
        }
    }
    let loaded = recovery::load(loadable, &mut report);
    let document = document.get_ref();
    let tables = document.get("skills").and_then(|skills| skills.get_ref().as_array()).map_or(&[][..], |skills| skills);
    if let Some(Loaded { tenant, lost }) = &loaded {
        let skills: HashMap<_, _> = tenant.skills.iter().map(|skill| (skill.id.as_str(), skill)).collect();
        let mut seen = HashSet::new();
        for table in tables {
            if let Some(skill) = text_of(table, "id").filter(|id| seen.insert(*id)).and_then(|id| skills.get(id)) {
                check_skill(skill, table, lost, &mut report);
            }
        }
    }
    if let Some(connectors) = document.get("connectors").and_then(|connectors| connectors.get_ref().as_table()) {
        // A misspelt `[[skill]]` may be what uses one.
        if loaded.as_ref().is_none_or(|loaded| loaded.tenant.skills.len() <= tables.len()) {
            unused_connectors(connectors, tables, &mut report);
        }
        connectors.values().for_each(|connector| hosted_url(connector, &mut report));
    }
    document.get("notices").into_iter().for_each(|notices| hosted_url(notices, &mut report));
    report
}

/// Puts a made-up `url` in the place of a `urlEnv`, whose variable only the server may have.
fn assume_url(table: &mut DeValue) {
    let DeValue::Table(table) = table else { return };
    let is_name = |node: &Node| node.get_ref().as_str().is_some_and(|name| EnvName::try_from(name.to_owned()).is_ok());
    if table.get("urlEnv").is_some_and(is_name)
        && let Some(variable) = table.remove("urlEnv").filter(|_| !table.contains_key("url"))
    {
        let url = Spanned::new(variable.span(), DeValue::String("https://assumed.invalid/".into()));
        table.insert(Spanned::new(variable.span(), "url".into()), url);
    }
}

fn check_skill(skill: &Skill, table: &Node, lost: &[String], report: &mut Report) {
    let rules = &skill.rules;
    let mut add = |rule, key: &str, message: String, help: &str| {
        if let Some(value) = table.get_ref().get(key) {
            report.add(rule, &value.span(), message, help);
        }
    };
    let bounds = rules.review_amount_over.as_ref().zip(rules.amount_limit.as_ref());
    let crossed = bounds.filter(|(threshold, limit)| threshold >= limit);
    if let Some((threshold, limit)) = crossed {
        let message = format!("`reviewAmountOver` ({threshold}) is not below `amountLimit` ({limit})");
        add(Rule::ThresholdAboveLimit, "reviewAmountOver", message, "lower the threshold, or raise the limit");
    }
    // Any other entry that was cut out only makes the rules laxer.
    if rules.step_up && rules.callers == Callers::Any && !lost.iter().any(|key| key == "callers") {
        add(Rule::IdleSetting, "stepUp", "`stepUp` needs `callers`".into(), "set `callers` to \"signed\" or \"known\"");
    }
    if !matches!(skill.connector.kind, ConnectorKind::Mcp(_)) {
        for key in ["tool", "textArgument"] {
            add(Rule::IdleSetting, key, format!("`{key}` needs a connector of kind mcp"), "remove it");
        }
    }
    let drawn = skill.for_new_task(&Default::default());
    for (key, sample) in [("sample", &drawn.sample), ("reviewSample", &drawn.review_sample)] {
        if let Some(name) =
            placeholders::names(&serde_json::json!(sample)).iter().find(|name| !name.starts_with(placeholders::FRESH))
        {
            let message = format!("the `{key}` of `{}` has `{{{{{name}}}}}`, which is sent as it is written", skill.id);
            add(Rule::BrokenSample, key, message, &format!("write {}", placeholders::BUILT_IN));
        }
        let is_for_review = key == "reviewSample";
        let (problem, help) = match sample.as_ref().map(|sample| rules.apply(sample)) {
            Some(Ruling::Incomplete { unusable_amount: Some(field), .. }) => {
                (format!("has a `{field}` that is no amount"), "write a number from 0")
            }
            Some(Ruling::Incomplete { missing, .. }) => {
                (format!("lacks `{}`", missing.join("`, `")), "give every required field")
            }
            // No amount can then be reviewed, and that has been said.
            _ if is_for_review && crossed.is_some() => continue,
            Some(Ruling::OverLimit { amount, limit }) => {
                (format!("asks for {amount}, over the limit of {limit}"), "lower its amount")
            }
            Some(Ruling::OverThreshold(amount)) if !is_for_review => {
                (format!("asks for {amount}, which goes to review"), "lower its amount, or make it the `reviewSample`")
            }
            Some(Ruling::Passes(Some(amount))) if is_for_review && rules.review_amount_over.is_some() => {
                (format!("asks for {amount}, which does not go to review"), "raise its amount above `reviewAmountOver`")
            }
            _ => continue,
        };
        add(Rule::BrokenSample, key, format!("the `{key}` of `{}` {problem}", skill.id), help);
    }
}

fn unused_connectors(connectors: &DeTable, skills: &[Node], report: &mut Report) {
    // A skill whose connector is missing or misspelt may be meant for any of them.
    let used = skills.iter().map(|skill| text_of(skill, "connector").filter(|name| connectors.contains_key(*name)));
    let Some(used) = used.collect::<Option<HashSet<_>>>().filter(|used| !used.is_empty()) else { return };
    for name in connectors.keys().filter(|name| !used.contains(name.get_ref().as_ref())) {
        let message = format!("no skill uses the connector `{}`", name.get_ref());
        report.add(Rule::UnusedConnector, &name.span(), message, "name it in a skill's `connector`, or remove it");
    }
}

fn hosted_url(table: &Node, report: &mut Report) {
    let Some(node) = table.get_ref().get("url").filter(|_| table.get_ref().get("urlEnv").is_none()) else { return };
    let Some(url) = node.get_ref().as_str().and_then(|text| text.parse::<HttpUrl>().ok()) else { return };
    let is_public = |name: &str| {
        let suffix = name.trim_end_matches('.').rsplit_once('.').map(|(_, suffix)| suffix);
        suffix.is_some_and(|suffix| {
            !["localhost", "local", "internal", "lan", "arpa", "test", "invalid"].contains(&suffix)
        })
    };
    let why = match url.as_url() {
        url if !matches!(url.host(), Some(Host::Domain(name)) if is_public(name)) => {
            "its host is not a public DNS name"
        }
        url if url.scheme() != "https" => "it is not HTTPS",
        url if url.port().is_some() => "its port is not 443",
        _ => return,
    };
    let help = "for the pilot, give an https:// URL on a public name and port 443";
    report.add(Rule::LocalUrl, &node.span(), format!("the hosted service would refuse this URL: {why}"), help);
}

fn text_of<'a>(table: &'a Node, key: &str) -> Option<&'a str> {
    table.get_ref().get(key)?.get_ref().as_str()
}
