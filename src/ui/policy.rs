//! A decision of the door, in words.

use clap::ValueEnum;
use serde_json::{Value, json};

use super::{Mark, Page, shell};
use crate::door::arrival::{Arrival, Class, GrantStatus};
use crate::door::config::{Config, Mode};
use crate::door::policy::judge::Refusal;
use crate::door::policy::{Account, Condition, Policy, Probe, RuleResult, Simulator, Trial};
use crate::files::{self, KB};

/// Of the permits that failed, the text shows only the nearest.
const NEAREST: usize = 5;

pub fn to_json(policy: &Policy, trial: &Trial) -> Value {
    let (decision, refusal) = (&trial.judgement.decision, trial.judgement.refusal.as_ref());
    json!({
        "decision": decision.as_str(),
        "route": trial.arrival.route,
        "reasons": decision.reasons(),
        "errors": decision.errors(),
        "relayed": refusal.is_none(),
        "status": refusal.map(Refusal::status),
        "reason": refusal.map(Refusal::reason),
        "ambiguity": trial.judgement.ambiguity,
        "arrival": trial.arrival,
        "policyFile": files::name(&policy.path),
        "policyDigest": policy.digest,
        "policies": policy.explain(trial),
    })
}

pub fn to_page(simulator: &Simulator, trial: &Trial) -> Page {
    let (config, arrival, decision) = (&simulator.file.config, &trial.arrival, &trial.judgement.decision);
    let mut page = Page::new();
    let is_ambiguous = trial.judgement.ambiguity.is_some();
    let mark = if decision.is_allowed && !is_ambiguous { Mark::Pass } else { Mark::Fail };
    let verdict = if is_ambiguous { "ambiguous" } else { decision.as_str() };
    page.marked(mark, &format!("{verdict}  {} {}", arrival.method, arrival.path));
    page.field("Route", route(config, trial)).field("Arrival", who(arrival)).field("Door", answer(config, trial));
    page.optional("Body", trial.judgement.args.hidden_body.map(|why| format!("the policy does not see it, as {why}")));
    page.line("");
    grounds(&mut page, &simulator.policy, trial);
    page
}

/// The rules that settled a decision, each at its line.
pub fn grounds(page: &mut Page, policy: &Policy, trial: &Trial) {
    let (decision, accounts) = (&trial.judgement.decision, policy.explain(trial));
    if let Some(failure) = decision.failures.iter().find(|failure| failure.rule.is_none()) {
        page.line(&format!("Refused before any policy ran: {}.", failure.message));
    } else if accounts.is_empty() {
        page.line(&format!("No permit in {} covers the route `{}`.", files::name(&policy.path), trial.arrival.route));
    }
    for group in accounts.chunk_by(|one, other| one.outcome == other.outcome) {
        let (title, shown) = match group[0].outcome {
            RuleResult::Error => ("Failed to evaluate, and any error denies:", group.len()),
            RuleResult::Holds if decision.is_allowed => ("Allowed by:", group.len()),
            RuleResult::Holds if group[0].effect == "forbid" => ("Forbidden by:", group.len()),
            RuleResult::Holds => ("Without the error, it would be allowed by:", group.len()),
            RuleResult::Fails => ("No permit holds. These conditions are not met:", NEAREST),
        };
        page.line(title);
        group.iter().take(shown).for_each(|account| tell(page, policy, account));
        if group.len() > shown {
            page.line(&format!("  and {} more permits, which -o json lists", group.len() - shown));
        }
    }
}

fn tell(page: &mut Page, policy: &Policy, account: &Account) {
    page.line(&format!("  {}", heading(policy, account)));
    for condition in &account.conditions {
        page.faint(&format!("  {:>4} | ", condition.line)).line(&condition.text);
        for value in values(condition) {
            page.faint("       = ").line(&value);
        }
    }
    if let Some(error) = &account.error {
        page.faint("       = ").line(&format!("error: {error}"));
    }
}

/// The same grounds on one line, for a report.
pub fn summary(policy: &Policy, trial: &Trial) -> String {
    let told = |account: &Account| {
        let mut read = Vec::from_iter(account.conditions.iter().flat_map(values));
        read.dedup();
        let read = if read.is_empty() { String::new() } else { format!(", as {}", read.join(" and ")) };
        let what = match (account.outcome, &account.error) {
            (_, Some(error)) => format!("errs ({error})"),
            (RuleResult::Fails, _) => {
                format!("fails on `{}`", Vec::from_iter(account.conditions.iter().map(|it| &*it.text)).join("`, `"))
            }
            _ => "holds".into(),
        };
        format!("{} {what}{read}", heading(policy, account))
    };
    if let Some(why) = &trial.judgement.ambiguity {
        return format!("the request is ambiguous: {why}");
    }
    match Vec::from_iter(policy.explain(trial).iter().take(3).map(told)) {
        accounts if accounts.is_empty() => trial.judgement.decision.reason(),
        accounts => accounts.join("; "),
    }
}

fn heading(policy: &Policy, account: &Account) -> String {
    let name = account.name.as_ref().map(|name| format!(" \"{name}\"")).unwrap_or_default();
    format!("{}{name} ({} at {}:{})", account.id, account.effect, files::name(&policy.path), account.line)
}

pub(super) fn values(condition: &Condition) -> impl Iterator<Item = String> {
    condition.values.iter().map(|(path, value)| format!("{path} is {}", value.as_deref().unwrap_or("absent")))
}

fn route(config: &Config, trial: &Trial) -> String {
    let (method, name) = (&trial.arrival.method, &trial.arrival.route);
    if let Some(route) = config.route(method, &trial.target) {
        return format!("{name} ({})", route.path);
    }
    let near = config.routes.iter().find(|route| route.pattern().is_some_and(|it| it.matches(&trial.target.path)));
    match (&trial.target.problem, near) {
        (Some(problem), _) => format!("{name}, as {problem}"),
        (None, Some(near)) => format!("{name}, as no route matches: `{}` has this path, but not {method}", near.name),
        (None, None) => format!("{name}, as no route matches"),
    }
}

fn who(arrival: &Arrival) -> String {
    let mut text = arrival.class.as_str().to_owned();
    if arrival.class != Class::Unknown {
        text += &format!(" as \"{}\"", arrival.subject);
    }
    if !matches!(arrival.grant, GrantStatus::Verified | GrantStatus::Absent) {
        text += &format!("; its grant is {} ({})", word(&arrival.grant), arrival.grant_error.as_deref().unwrap_or(""));
    }
    text
}

fn answer(config: &Config, trial: &Trial) -> String {
    match &trial.judgement.refusal {
        Some(refusal) => format!("answers {}: {}", refusal.status(), refusal.reason()),
        None if let Some(why) = &trial.judgement.ambiguity => {
            format!("relays it, because its mode is observe, and records that {why}")
        }
        None if config.mode == Mode::Observe && !trial.judgement.decision.is_allowed => {
            "relays it all the same, because its mode is observe".into()
        }
        None if config.is_authz() => "tells the proxy to let it through".into(),
        None => "relays it".into(),
    }
}

/// The `policy eval` command that runs this probe. `door` holds the flags that name the door.
pub fn command(probe: &Probe, door: &[String]) -> String {
    let facts = &probe.facts;
    let mut flags: Vec<(&str, Vec<u8>)> = Vec::new();
    let mut add =
        |name, values: &mut dyn Iterator<Item = String>| flags.extend(values.map(|value| (name, value.into())));
    add("--pad-to", &mut probe.pad_to.iter().map(usize::to_string));
    add("--agent", &mut facts.agent.iter().cloned());
    add("--principal", &mut facts.principal.iter().cloned());
    add("--scope", &mut facts.scopes.iter().cloned());
    add("--grant", &mut facts.grant.iter().map(word));
    add("--declared", &mut facts.declared.iter().cloned());
    add("--signature", &mut facts.signature.iter().map(word));
    add("--signature-agent", &mut facts.signature_agent.iter().cloned());
    add("--remote", &mut facts.remote.iter().map(ToString::to_string));
    add("--burst", &mut facts.burst.iter().map(u64::to_string));
    add("--minute", &mut facts.minute.iter().map(u64::to_string));
    add("--challenge", &mut facts.challenge.iter().map(word));
    add("--fact", &mut facts.later.iter().map(|(path, value)| format!("{path}={value}")));
    flags.extend(probe.headers.iter().map(|(name, value)| ("-H", [name.as_bytes(), b": ", value].concat())));
    flags.extend(
        probe.body.iter().map(|body| ("--body", if body.len() > 4 * KB { b"@FILE".into() } else { body.clone() })),
    );

    let start = ["frontdoor", "policy", "eval", &probe.method, &probe.target];
    let mut words =
        Vec::from_iter(start.into_iter().chain(door.iter().map(|it| &**it)).map(|it| shell::own_word(it.as_bytes())));
    for (name, value) in flags {
        words.push(format!("{name}{}{}", if value.starts_with(b"-") { "=" } else { " " }, shell::own_word(&value)));
    }
    words.join(" ")
}

fn word(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}
