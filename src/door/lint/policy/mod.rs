//! The rules for a Cedar policy.
//!
//! `syntax` parses, `typing` checks names, types and values and reduces each policy to a `condition`,
//! `contradictions` looks for conditions that nothing meets, and `hazards` and `coverage` ask what the conditions
//! come to for a `scenario`.

mod allow;
mod condition;
mod contradictions;
mod coverage;
mod door;
mod habits;
mod hazards;
mod outcomes;
mod rulebook;
mod scenario;
mod syntax;
mod typing;

use std::collections::HashSet;
use std::path::Path;

pub(super) use door::Door;
use hazards::Hazards;
use rulebook::Rulebook;
use typing::Typing;

use crate::door::config::Release;
use crate::door::policy::Policy;
use crate::lint::{Report, Rule, Severity, Source};

/// The findings in the policy, and what it has to say about the configuration.
pub(super) struct Checked {
    pub report: Report,
    /// Routes on which nothing can be allowed, and no `forbid` says that this is meant.
    pub unreachable: HashSet<String>,
    pub ignores_challenge: bool,
    pub needs_verified: bool,
    /// What the comments allow. JSON has none, so these hold for the configuration too.
    pub allowed: HashSet<Rule>,
}

pub(super) fn check(path: &Path, text: String, door: &Door) -> Checked {
    let mut report = Report::new(Source::new(path, text, Vec::new()));
    let (source, file) = (report.source.clone(), syntax::parse(&mut report));
    let unparsed: Vec<_> = file.unparsed.iter().map(|span| &source.text[span.clone()]).collect();
    let is_in_unparsed = |word: &str| unparsed.iter().any(|text| text.contains(word));

    let context = door.features.context();
    let mut typing = Typing::new(door, &context, &mut report);
    let policies: Vec<_> = file.policies.iter().map(|parsed| typing.policy(parsed)).collect();
    let reads_challenge = typing.reads_challenge || is_in_unparsed("challenge");

    let book = Rulebook::new(door, &policies);
    let faulty: HashSet<_> = report.findings.iter().map(|finding| file.piece_at(finding.span.start)).collect();
    for policy in &policies {
        let is_faulty = faulty.contains(&file.piece_at(policy.keyword.start));
        // Where a slip was read as what was meant, a contradiction may be of our own making.
        if !is_faulty {
            contradictions::check(door, policy, &mut report);
        }
        Hazards::check(&book, policy, is_faulty, &mut report);
    }
    let needs_verified = coverage::verification(&book, &policies, &mut report);
    let permits_something = !unparsed.is_empty() || coverage::permits(&policies, &mut report);
    let unreachable = if permits_something { coverage::unreachable(&book, &unparsed) } else { HashSet::new() };
    streamed_bodies(door, &mut report);
    let allowed = allow::apply(&file, &mut report);
    Checked { report, unreachable, ignores_challenge: permits_something && !reads_challenge, needs_verified, allowed }
}

fn streamed_bodies(door: &Door, report: &mut Report) {
    let source = report.source.clone();
    let Some(Ok(policy)) = door.streamed.first().map(|_| Policy::parse(&source.path, &source.text)) else { return };
    for route in door.streamed.iter().filter(|route| policy.reads_body_on(route)) {
        for rule in policy.rules_that_read_body(route) {
            let message = format!("this rule reads the body on the route `{route}`, which streams");
            let help = format!("leave `Action::{route:?}` out of this rule, or remove `stream` from that route");
            let first_line = rule.span.start..source.line_at(rule.span.start).end.min(rule.span.end);
            report.add(Rule::StreamedBody, &first_line, message, help);
        }
    }
}

/// With no configuration and no release given, the policy is read for the release that it suits better.
pub(super) fn check_alone(path: &Path, text: &str, release: Option<Release>) -> Report {
    let read_for = |release| check(path, text.into(), &Door::any(release == Release::Later)).report;
    let errors = |report: &Report| report.findings.iter().filter(|it| it.severity() == Severity::Error).count();
    let first = read_for(release.unwrap_or_default());
    if release.is_some() || errors(&first) == 0 {
        return first;
    }
    std::cmp::min_by_key(first, read_for(Release::Later), errors)
}
