//! Policies that are well typed, and still let through or shut out what their author did not mean to.
//!
//! Each rule sets up the request that would do the harm, and asks whether the policies can allow it. So the
//! way that a guard is written does not matter, nor which policy it stands in.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::condition::*;
use super::outcomes::{Outcomes, Way};
use super::rulebook::{Rulebook, named_routes};
use super::scenario::{Caller, Can, Given, Scenario};
use crate::door::args::MAX_JSON_BYTES;
use crate::lint::{Report, Rule};
use crate::spelling;

pub struct Hazards<'a, 'r> {
    book: &'r Rulebook<'a>,
    policy: &'a Policy,
    tests: Vec<&'a Test>,
    report: &'r mut Report,
    /// The optional attributes that are read without a guard.
    unguarded: HashSet<Path>,
}

impl<'a, 'r> Hazards<'a, 'r> {
    pub fn check(book: &'r Rulebook<'a>, policy: &'a Policy, is_faulty: bool, report: &'r mut Report) {
        let before = report.findings.len();
        let mut hazards = Self { book, policy, tests: policy.tests(), report, unguarded: HashSet::new() };
        hazards.unguarded_reads();
        hazards.mapped_addresses();
        if policy.is_permit() {
            hazards.trusted_claims();
            hazards.lower_bounds();
        } else {
            hazards.bypasses();
        }
        // Notes would only crowd out what must be mended first.
        if !is_faulty && hazards.report.findings.len() == before {
            hazards.decimals();
            hazards.open_writes();
        }
    }

    fn unguarded_reads(&mut self) {
        let reads = self
            .tests
            .iter()
            .filter_map(|test| if let Claim::Reads(read) = &test.claim { Some(&read.path) } else { None });
        // The reads below one optional attribute, such as the body, are one mistake.
        let mut by_root = IndexMap::<_, (&Test, Vec<&Optional>)>::new();
        for path in reads.collect::<IndexSet<_>>() {
            let is_read = |claim: &Claim| matches!(claim, Claim::Reads(read) if read.path == *path);
            if let Some(test @ Test { claim: Claim::Reads(read), .. }) = self.reached(|it| it.without(path), is_read) {
                self.unguarded.insert(path.clone());
                let (_, reads) = by_root.entry(&read.root).or_insert((test, Vec::new()));
                // A longer read's guard covers a shorter one's too.
                reads.retain(|shorter| !path.is_within(shorter.path.as_str()));
                if !reads.iter().any(|longer| longer.path.is_within(path.as_str())) {
                    reads.push(read);
                }
            }
        }
        for (test, reads) in by_root.into_values() {
            let path = &reads[0].path;
            let guards = reads.iter().map(|read| read.guard.as_str()).collect::<Vec<_>>().join(" && ");
            let help = match self.look_alike(path) {
                Some(guarded) => {
                    format!("the guard tests `{guarded}`: spell both alike, or put `{guards} &&` before it")
                }
                None => format!("put `{guards} &&` before it"),
            };
            let message = format!("`{path}` can be missing, and is read without `has`");
            let finding = self.report.add(Rule::UnguardedRead, &test.span, message, help);
            if !self.policy.is_permit() {
                finding.effect("this forbid refuses every request that lacks it, since any evaluation error denies");
            }
        }
    }

    /// A field of the caller's that a `has` tests, and whose name is a slip away from this one's.
    fn look_alike(&self, path: &Path) -> Option<&'a str> {
        let guarded = self.tests.iter().filter_map(|test| match &test.claim {
            Claim::Has(other) if other != path && (other.is_within(BODY) || other.is_within(QUERY)) => {
                Some(other.as_str()).filter(|_| !other.is_within(path.as_str()) && !path.is_within(other.as_str()))
            }
            _ => None,
        });
        spelling::nearest(path.as_str(), guarded)
    }

    fn mapped_addresses(&mut self) {
        let is_parse = |claim: &Claim| matches!(claim, Claim::IsAddress(_));
        if self.tests.iter().any(|test| is_parse(&test.claim))
            && let Some(test) =
                self.reached(|it| it.with(&Path::new(REMOTE), Given::Text("::ffff:192.0.2.1")), is_parse)
        {
            let help =
                format!("match it as text, as in `{REMOTE} like \"10.*\"`, or first rule out `like \"::ffff:*\"`");
            self.report.add(Rule::RemoteAddress, &test.span, "`ip` fails on an IPv4 address in IPv6 form", help);
        }
    }

    fn trusted_claims(&mut self) {
        let unverified = [Caller::Claimed, Caller::Unknown].map(Scenario::new);
        let help = format!("add `{CLASS} == \"verified\"`");
        if let Some(test) = self.exploit(&unverified[..1], any_method, claim_of_the_callers) {
            let message = "this permit trusts something that any caller can claim";
            self.report.add(
                Rule::TrustedClaim,
                &test.span,
                message,
                format!("{help}; only then is the agent's name checked"),
            );
        } else if let Some(test) = self.exploit(&unverified, any_method, |claim| names_an_agent(claim).then_some(true))
        {
            self.report.add(
                Rule::UnverifiedAgent,
                &test.span,
                "this permit names an agent without requiring that it is verified",
                help,
            );
        }
    }

    fn lower_bounds(&mut self) {
        let bounded = self.tests.iter().filter_map(|test| match &test.claim {
            Claim::AtMost(path, _) if path.is_within(BODY) => Some(path),
            _ => None,
        });
        for path in bounded.collect::<IndexSet<_>>() {
            // A slip in one bound's name parts it from the other, and has been reported.
            let is_parted =
                |read: &Path| self.look_alike(read).is_some_and(|meant| read == path || meant == path.as_str());
            if self.unguarded.iter().any(is_parted) {
                continue;
            }
            let negative = self.for_each_caller(|it| it.with(path, Given::Number(i64::MIN)));
            let is_upper_bound =
                |claim: &Claim| matches!(claim, Claim::AtMost(bounded, bound) if bounded == path && *bound > 0);
            if let Some(test) = self.exploit(&negative, carries_body, |claim| is_upper_bound(claim).then_some(true)) {
                let message = format!("`{path}` has an upper bound and no lower one");
                self.report.add(Rule::NoLowerBound, &test.span, message, format!("add `{path} > 0`"));
            }
        }
    }

    /// Our own door withholds such requests.
    fn bypasses(&mut self) {
        if !self.unguarded.is_empty() || self.book.door.is_served {
            return;
        }
        let form = (Path::new(HEADERS).child("content-type"), Given::Text("application/x-www-form-urlencoded"));
        let large = (Path::new("context.args.bodyBytes"), Given::Number(MAX_JSON_BYTES as i64 + 1));
        let ways = [form].into_iter().chain((self.book.door.max_body_bytes > MAX_JSON_BYTES as u64).then_some(large));
        let unparsed: Vec<_> = ways
            .flat_map(|(path, value)| self.for_each_caller(|it| it.without(&Path::new(BODY)).with(&path, value)))
            .collect();
        let guards_body = |claim: &Claim| matches!(claim, Claim::Has(path) if path.is_within(BODY)).then_some(false);
        let help = "state what is allowed in the permit, so that anything unexpected is denied";
        if let Some(test) = self.exploit(&unparsed, carries_body, guards_body) {
            let finding =
                self.report.add(Rule::BypassableForbid, &test.span, "a request can walk past this forbid", help);
            return finding
                .effect("a form body, or JSON over 64 KiB, reaches the origin with no `body` for the forbid to see");
        }
        let compared = self.tests.iter().filter_map(|test| match &test.claim {
            Claim::OneOf(path, _) if path.is_within(QUERY) => Some(path),
            _ => None,
        });
        for path in compared.collect::<IndexSet<_>>() {
            let compares = |claim: &Claim| matches!(claim, Claim::OneOf(other, _) if other == path).then_some(false);
            if let Some(test) =
                self.exploit(&self.for_each_caller(|it| it.with(path, Given::Repeated)), any_method, compares)
            {
                let finding =
                    self.report.add(Rule::BypassableForbid, &test.span, "a request can walk past this forbid", help);
                return finding.effect(
                    "a parameter that is sent twice is a set, which equals no string, so the forbid does not apply",
                );
            }
        }
    }

    fn decimals(&mut self) {
        for test in &self.tests {
            if let Claim::AtMost(path, _) = &test.claim
                && path.is_within(BODY)
            {
                let message = format!("`{path}` is compared as a whole number");
                self.report.add(
                    Rule::DecimalNumber,
                    &test.span,
                    message,
                    "have callers send whole minor units, such as cents",
                );
                return;
            }
        }
    }

    fn open_writes(&mut self) {
        let stranger = Scenario::new(Caller::Unknown).with(&Path::new(CHALLENGE_OUTCOME), Given::Text("absent"));
        let lets_by = |request: &Scenario<'a>| self.run(request, |_| None).is_open().then_some(request.route);
        if self.policy.is_permit()
            && self.book.door.are_routes_known
            && let Some(Some(route)) = self.book.search(self.policy, &stranger, is_write, lets_by)
        {
            let message = format!("this permit lets an unknown arrival write to `{route}`");
            let help = "if that is not meant, require a verified arrival or a passed challenge, or narrow the route's `methods`";
            self.report.add(Rule::OpenWrite, &self.policy.keyword, message, help);
        }
    }

    /// A test that evaluation gets to, in some scenario that `narrow` makes.
    fn reached(
        &self,
        narrow: impl Fn(Scenario<'a>) -> Scenario<'a>,
        is_sought: impl Fn(&Claim) -> bool,
    ) -> Option<&'a Test> {
        self.candidates(narrow).find_map(|scenario| {
            let mut found = None;
            self.policy.condition.outcomes(&mut |test| {
                found = found.or(is_sought(&test.claim).then_some(test));
                Outcomes::of(test, own_view(&scenario, &test.claim), None)
            });
            found
        })
    }

    /// Each caller on each route that the policy names, and on one that it does not.
    fn candidates(&self, narrow: impl Fn(Scenario<'a>) -> Scenario<'a>) -> impl Iterator<Item = Scenario<'a>> {
        let (door, callers) = (self.book.door, self.for_each_caller(narrow));
        let on = move |route| callers.clone().into_iter().map(move |scenario| Scenario { route, ..scenario });
        named_routes(self.policy).map(Some).chain([None]).flat_map(on).filter(|scenario| door.can_see(scenario))
    }

    /// The suspect test by which this policy lets one of the scenarios through, when no other policy stops it.
    fn exploit(
        &self,
        scenarios: &[Scenario<'a>],
        methods: fn(&str) -> bool,
        suspect: impl Fn(&Claim) -> Option<bool>,
    ) -> Option<&'a Test> {
        if !self.tests.iter().any(|test| suspect(&test.claim).is_some()) {
            return None;
        }
        let lets_by = |request: &Scenario<'a>| self.run(request, &suspect).suspect();
        scenarios.iter().find_map(|scenario| {
            // Most policies are cleared here, before methods are told apart.
            let mut routes = named_routes(self.policy).map(Some).chain([None]);
            routes.find_map(|route| lets_by(&Scenario { route, ..scenario.clone() }))?;
            self.book.search(self.policy, scenario, methods, lets_by)
        })
    }

    /// How the policy can let the scenario by: a permit by holding, a forbid by failing.
    fn run(&self, scenario: &Scenario, suspect: impl Fn(&Claim) -> Option<bool>) -> Way<'a> {
        let outcomes = self.policy.condition.outcomes(&mut |test| {
            let suspected = suspect(&test.claim);
            // The rule about naming an agent asks what the permit says, not what the door makes of it.
            let can = if suspected.is_some() && names_an_agent(&test.claim) {
                Can::EITHER
            } else {
                own_view(scenario, &test.claim)
            };
            Outcomes::of(test, can, suspected)
        });
        if self.policy.is_permit() { outcomes.holds } else { outcomes.fails }
    }

    fn for_each_caller(&self, narrow: impl Fn(Scenario<'a>) -> Scenario<'a>) -> Vec<Scenario<'a>> {
        self.book.door.callers().map(|caller| narrow(Scenario::new(caller))).collect()
    }
}

/// A broken test may be the very guard that a rule is looking for, so nothing is concluded past it.
fn own_view(scenario: &Scenario, claim: &Claim) -> Can {
    match claim {
        Claim::Broken => Can::NEITHER,
        Claim::Idle => Can::only(false),
        _ => scenario.can_meet(claim),
    }
}

/// The outcome of this test that rests on the caller's word.
fn claim_of_the_callers(claim: &Claim) -> Option<bool> {
    let is_only = |names: &IndexSet<String>, name| names.iter().all(|other| other == name);
    match claim {
        Claim::OneOf(path, names) if path.as_str() == SUBJECT => Some(!is_only(names, "unknown")),
        Claim::OneOf(path, names) if path.as_str() == SIGNATURE && is_only(names, "absent") => Some(false),
        Claim::OneOf(path, names) if path.as_str() == SIGNATURE => (!names.contains("absent")).then_some(true),
        Claim::OneOf(path, _) | Claim::Like(path, _) | Claim::Has(path) => {
            matches!(path.as_str(), SUBJECT | DECLARED | SIGNATURE_AGENT | SIGNATURE_KEYID).then_some(true)
        }
        Claim::IsTrue(path) => (path.as_str() == SIGNATURE).then_some(true),
        _ => None,
    }
}

pub fn names_an_agent(claim: &Claim) -> bool {
    matches!(claim, Claim::OneOf(path, names) if path.as_str() == PRINCIPAL && !names.contains("unknown"))
}

fn any_method(_: &str) -> bool {
    true
}

fn is_write(method: &str) -> bool {
    !matches!(method, "GET" | "HEAD" | "OPTIONS")
}

fn carries_body(method: &str) -> bool {
    !matches!(method, "GET" | "HEAD")
}
