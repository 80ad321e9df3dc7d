//! What came of a claim about a policy.

use serde_json::{Value, json};

use super::{Mark, Page, policy};
use crate::door::config::Mode;
use crate::door::policy::Simulator;
use crate::door::policy::prove::{Claim, Counterexample, Doubt, ProofResult, Subject};

pub struct Proof<'a> {
    pub simulator: &'a Simulator,
    /// The flags that name the door.
    pub door: &'a [String],
    /// None means all.
    pub routes: &'a [String],
    pub claim: &'a Claim,
    pub verdict: ProofResult,
}

pub fn to_page(proofs: &[Proof], assumptions: &[String]) -> Page {
    let mut page = Page::new();
    for (index, proof) in proofs.iter().enumerate() {
        proof.tell(if index == 0 { &mut page } else { page.line("") });
    }
    if proofs.iter().any(|proof| matches!(proof.verdict, ProofResult::Proved { .. })) {
        page.line("").line("A proof assumes that:");
        for assumption in assumptions {
            page.marked(Mark::Plain, assumption);
        }
    }
    page
}

impl Proof<'_> {
    pub fn to_json(&self) -> Value {
        let claim = self.statement();
        match &self.verdict {
            ProofResult::Proved { closed, .. } => {
                json!({"claim": claim, "outcome": "proved", "closedRoutes": closed, "notes": self.notes()})
            }
            ProofResult::Refuted(example) => {
                let probe = &example.probe;
                let example = json!({
                    "method": probe.method,
                    "target": probe.target,
                    "body": probe.body.as_deref().map(String::from_utf8_lossy),
                    "command": policy::command(probe, self.door),
                    "replay": policy::to_json(&self.simulator.policy, &example.allowed),
                    "detail": self.breach(example),
                });
                json!({"claim": claim, "outcome": "refuted", "counterexample": example, "notes": self.notes()})
            }
            ProofResult::Inconclusive { route, doubt } => {
                let (detail, fix) = explain(route, doubt);
                json!({"claim": claim, "outcome": "inconclusive", "detail": detail, "fix": fix})
            }
        }
    }

    fn tell(&self, page: &mut Page) {
        let claim = self.statement();
        match &self.verdict {
            ProofResult::Proved { .. } => {
                page.marked(Mark::Pass, &format!("Proved: {claim}."));
            }
            ProofResult::Refuted(example) => {
                page.marked(Mark::Fail, &format!("Not true: {claim}."));
                page.line(&format!(
                    "This request on `{}` is allowed, as a replay has shown:",
                    example.allowed.arrival.route
                ));
                page.line(&format!("  {}", policy::command(&example.probe, self.door)));
                policy::grounds(page, &self.simulator.policy, &example.allowed);
                page.line(&format!("But {}.", self.breach(example)));
            }
            ProofResult::Inconclusive { route, doubt } => {
                let (cause, fix) = explain(route, doubt);
                page.marked(Mark::Unknown, &format!("Neither proved nor refuted: {claim}."));
                page.detail("Cause", &cause).detail("Fix", fix);
            }
        }
        for note in self.notes() {
            page.detail("Note", &note);
        }
    }

    /// Where the verdict says less about the origin's safety than it seems to.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        match &self.verdict {
            ProofResult::Proved { closed, sidestep } => {
                if self.simulator.file.config.mode == Mode::Observe {
                    notes.push("this is not enforced: the door's mode is observe, so it relays what is denied".into());
                }
                if !closed.is_empty() && !self.routes.is_empty() {
                    notes.push(format!("the policy allows nothing at all on `{}`", closed.join("`, `")));
                }
                notes.extend(sidestep.as_deref().map(|Counterexample { probe, allowed, .. }| {
                    let (method, target, route) = (&probe.method, &probe.target, &allowed.arrival.route);
                    format!(
                        "`{method} {target}` falls under `{route}` and is allowed. Make sure that the origin refuses it"
                    )
                }));
            }
            ProofResult::Refuted(example) => {
                notes.extend(example.allowed.judgement.refusal.iter().map(|refusal| {
                    format!("the door itself would answer {}, as {}", refusal.status(), refusal.reason())
                }))
            }
            ProofResult::Inconclusive { .. } => {}
        }
        notes
    }

    fn statement(&self) -> String {
        match self.routes {
            [] => format!("on every route, {}", self.claim.words),
            routes => format!("on `{}`, {}", routes.join("`, `"), self.claim.words),
        }
    }

    /// How the example breaks the claim.
    fn breach(&self, example: &Counterexample) -> String {
        let (reference, trial) = (&self.claim.reference, &example.refused);
        match self.claim.subject {
            Subject::OtherPolicy => format!("the other policy refuses it: {}", policy::summary(reference, trial)),
            Subject::Bound { .. } if let Some(hidden) = trial.judgement.args.hidden_body => {
                format!("{}. Put the limit in the permit, which then fails without a body", hidden.unread())
            }
            _ => {
                let accounts = reference.explain(trial);
                let conditions = accounts.iter().flat_map(|account| &account.conditions);
                let mut read = conditions.clone().flat_map(|condition| condition.values.values().flatten());
                let is_no_number =
                    matches!(self.claim.subject, Subject::Bound { .. }) && read.any(|it| it.parse::<i64>().is_err());
                match Vec::from_iter(conditions.flat_map(policy::values)).join(" and ") {
                    values if values.is_empty() => "it does not meet the condition".into(),
                    values if is_no_number => format!("{values}, not a whole number. Bound a decimal with --require"),
                    values => values,
                }
            }
        }
    }
}

fn explain(route: &str, doubt: &Doubt) -> (String, &'static str) {
    match doubt {
        Doubt::TimedOut => {
            (format!("the time ran out on `{route}`"), "give --timeout more time, or choose one --route")
        }
        Doubt::Solver(why) => {
            (format!("the solver failed on `{route}`: {why}"), "check that `cvc5 --version` shows 1.0.3 or later")
        }
        Doubt::NotReplayed(guessed) if guessed.is_empty() => (
            format!("the solver found values on `{route}` that break it, but no request could be built that has them"),
            "try the requests that worry you with `frontdoor policy eval`",
        ),
        Doubt::NotReplayed(guessed) => (
            format!("on `{route}` it depends on `{}`, which the solver cannot follow", guessed.join("`, `")),
            "state the limit without that condition, or cover it with `frontdoor policy test`",
        ),
    }
}
