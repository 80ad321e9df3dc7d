//! What the policies, taken together, leave out of reach.

use std::collections::HashSet;

use super::condition::{CLASS, Claim, GRANT, GRANT_OUTCOME, PASSPORT_OUTCOME, Policy, SIGNATURE};
use super::hazards::names_an_agent;
use super::outcomes::Outcomes;
use super::rulebook::Rulebook;
use super::scenario::{Caller, Can, Scenario};
use crate::lint::{Report, Rule};

/// Whether the file can allow anything at all.
pub fn permits(policies: &[Policy], report: &mut Report) -> bool {
    if !policies.iter().any(Policy::is_permit) {
        let span = policies.first().map_or(0..0, |policy| policy.keyword.clone());
        report.add(
            Rule::NoPermit,
            &span,
            "the policy has no `permit`",
            "add a permit for each route that should be open",
        );
        return false;
    }
    let is_total = |policy: &&Policy| {
        !policy.is_permit()
            && !policy.condition.outcomes(&mut |test| Outcomes::of(test, Can::EITHER, None)).fails.is_open()
    };
    let Some(total) = policies.iter().find(is_total) else { return true };
    let help = "remove it: Cedar denies by default, and a forbid beats every permit";
    report.add(Rule::NoPermit, &total.keyword, "this forbid applies to every request", help);
    false
}

/// `unparsed` is the text of the policies that did not parse, any of which may be the permit for a route.
pub fn unreachable<'a>(book: &Rulebook<'a>, unparsed: &[&str]) -> HashSet<String> {
    let routes = &book.door.routes;
    let mut mentioned = HashSet::new();
    for text in unparsed.iter().filter(|text| !text.contains("forbid") || text.contains("permit")) {
        let mut names = text.split('"').filter(|name| routes.contains_key(*name)).peekable();
        if names.peek().is_none() || text.contains("!=") {
            return HashSet::new();
        }
        mentioned.extend(names);
    }
    let is_open = |route: &'a str| {
        let methods = match &routes[route] {
            Some(methods) => methods.iter().map(|method| Some(method.as_str())).collect(),
            None => vec![None],
        };
        let request = |caller, method| Scenario { route: Some(route), method, ..Scenario::new(caller) };
        Caller::ALL.into_iter().any(|caller| methods.iter().any(|method| book.can_allow(&request(caller, *method))))
    };
    let is_unreachable = |route: &&'a str| !mentioned.contains(route) && !book.is_closed_by_name(route);
    routes.keys().map(String::as_str).filter(is_unreachable).filter(|route| !is_open(route)).map(Into::into).collect()
}

/// Whether the policy lets something by only for a verified arrival. It is reported if there can be none.
pub fn verification(book: &Rulebook, policies: &[Policy], report: &mut Report) -> bool {
    let door = book.door;
    let is_unattainable = |claim: &Claim| {
        let nothing_verifies = door.verifies_nobody();
        match claim {
            Claim::OneOf(path, names) if names.len() == 1 && names.contains("verified") => match path.as_str() {
                CLASS => nothing_verifies,
                PASSPORT_OUTCOME => !door.trusts_passports,
                GRANT_OUTCOME => !door.trusts_grants,
                SIGNATURE => !door.checks_signatures,
                _ => false,
            },
            Claim::Has(path) => path.is_within(GRANT) && !door.trusts_grants,
            _ => names_an_agent(claim) && nothing_verifies,
        }
    };
    let needy = policies.iter().find_map(|policy| {
        let outcomes = policy.condition.outcomes(&mut |test| {
            let can = if matches!(test.claim, Claim::Idle) { Can::only(false) } else { Can::EITHER };
            Outcomes::of(test, can, is_unattainable(&test.claim).then_some(true))
        });
        if policy.is_permit() { outcomes.holds.suspect() } else { outcomes.fails.suspect() }
    });
    let Some(test) = needy else { return false };
    let help = match &test.claim {
        Claim::OneOf(path, _) if path.as_str() == SIGNATURE => "configure `webBotAuth`",
        Claim::OneOf(path, _) if path.as_str() == PASSPORT_OUTCOME => "list a registry's key in `trustedRegistryKeys`",
        _ => "list a principal's public key in `trustedPrincipalKeys`",
    };
    report.add(Rule::NothingVerifies, &test.span, "the door is configured to verify nobody in this way", help);
    true
}
