//! Signals that other doors have, and this one never does.

use super::Typing;
use crate::door::lint::policy::condition::{Claim, Condition, Policy};
use crate::door::lint::policy::outcomes::Outcomes;
use crate::door::lint::policy::scenario::Can;
use crate::door::policy::schema::Absence;
use crate::lint::{Rule, Span};

pub struct Absent {
    name: &'static str,
    absence: Absence,
    span: Span,
}

impl Typing<'_> {
    /// A policy for several doors guards the later signals with `has`, and is judged once it is read whole.
    /// A challenge or a body that is not there leaves a route open or shut, whatever guards it.
    pub(super) fn absent(&mut self, name: &'static str, absence: Absence, span: Span) {
        let absent = Absent { name, absence, span };
        if self.is_guarding && !matches!(absence, Absence::Authz | Absence::Unconfigured("challenge")) {
            self.idle_guards.push(absent);
        } else if self.idle_guards.iter().any(|guard| guard.absence == absence) {
            self.steps.push(Condition::test(Claim::ReadsAbsent, &absent.span));
        } else {
            self.report_absent(&absent, false);
        }
    }

    /// Such a guard is harmless unless a permit needs it to hold, or what it guards is read without it.
    pub(super) fn judge_idle_guards(&mut self, policy: &Policy) {
        let guards = std::mem::take(&mut self.idle_guards);
        if guards.is_empty() {
            return;
        }
        let mut is_read_unguarded = false;
        let outcomes = policy.condition.outcomes(&mut |test| {
            is_read_unguarded |= matches!(test.claim, Claim::ReadsAbsent);
            Outcomes::of(test, if matches!(test.claim, Claim::Idle) { Can::only(false) } else { Can::EITHER }, None)
        });
        let is_harmless = !is_read_unguarded && (outcomes.holds.is_open() || !policy.is_permit());
        guards.iter().for_each(|guard| self.report_absent(guard, is_harmless));
    }

    /// The mistake is in the configuration, so it is reported at the file's first such place.
    fn report_absent(&mut self, Absent { name, absence, span }: &Absent, is_harmless: bool) {
        let (cause, rule, message, help) = match absence {
            Absence::Unconfigured(key) => (
                *key,
                Rule::NotConfigured,
                format!("the policy reads `{name}`, and the door's configuration has no `{key}`"),
                format!("add `{key}` to the configuration, or remove the condition"),
            ),
            Absence::Authz => (
                "authz",
                Rule::NotConfigured,
                format!("under `authz` the door never sees a body, so there is no `{name}`"),
                "check the body at the origin, or use a door that relays".into(),
            ),
            Absence::EarlierRelease => (
                "release",
                Rule::UnknownAttribute,
                format!("a door before 0.16.7 has no `{name}`"),
                "configure `webBotAuth`; if the door is of a later release, pass --door-version".into(),
            ),
        };
        if !self.said_in_file.contains(&(cause, false)) && self.said_in_file.insert((cause, is_harmless)) {
            self.report.add(if is_harmless { Rule::IdleGuard } else { rule }, span, message, help);
        }
    }
}
