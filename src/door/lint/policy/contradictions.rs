//! Tests that cannot hold together, such as two values for one field, or a path that the policy's route never has.
//!
//! Tests are compared in pairs. A contradiction that takes three is left to `policy prove`.

use cedar_policy_core::ast::{Pattern, PatternElem};

use super::Door;
use super::condition::*;
use super::scenario::{Caller, Scenario};
use crate::door::routes;
use crate::lint::{Report, Rule};

/// A test, and the outcome that is needed of it.
#[derive(Clone, Copy)]
struct Need<'p> {
    test: &'p Test,
    outcome: bool,
}

/// The earlier test, and the later one that cannot be as needed beside it.
type Clash<'p> = (&'p Test, &'p Test);

/// A test is compared with at most this many before it, so that a huge policy takes time in step with its size.
const MAX_COMPARED: usize = 64;

pub fn check(door: &Door, policy: &Policy, report: &mut Report) {
    let whole = || Some((blocker(door, &policy.condition, true, &mut Vec::new())?, true));
    let Some(((earlier, later), is_never)) = in_any_chain(&policy.condition).or_else(whole) else { return };
    let other = report.source.text.get(earlier.span.clone()).filter(|text| text.len() <= 100 && !text.contains('\n'));
    let other = other.map_or("an earlier test".into(), |text| format!("`{text}`"));
    if !is_never {
        let message = format!("either this or {other} always holds, so together they test nothing");
        let help = "to rule out both, join the tests with `&&`";
        let finding = report.add(Rule::Contradiction, &later.span, message, help);
        return finding.effect("the condition is true of every request, with no error to show for it");
    }
    let help = match [earlier, later].map(|test| subject(&test.claim).map(Path::as_str)) {
        [Some(ROUTE), Some(PATH | METHOD)] | [Some(PATH | METHOD), Some(ROUTE)] => {
            "the route never takes such a request: name the route that does, or change its `path` or `methods`"
        }
        [one, other] if one != other => "only a verified arrival has a grant, or a `principal` other than `unknown`",
        _ => "check the values; to accept either, join the tests with `||`, as `&&` and a second `when` need both",
    };
    report.add(Rule::Contradiction, &later.span, format!("no request meets both this test and {other}"), help);
}

/// A chain of `&&` whose own tests never all hold (`true`), or one of `||` whose tests never all fail (`false`).
fn in_any_chain(condition: &Condition) -> Option<(Clash<'_>, bool)> {
    let outcome = match without_reads(condition) {
        Condition::Constant(_) | Condition::Test(_) => return None,
        Condition::Not(inner) => return in_any_chain(inner),
        Condition::If(parts) => return parts.iter().find_map(in_any_chain),
        Condition::All(_) => true,
        Condition::Any(_) => false,
    };
    let mut needs = Vec::new();
    let mut rest = Vec::new();
    split(condition, outcome, &mut needs, &mut rest);
    let clash = first_clash(&needs, 0, excludes).map(|clash| (clash, outcome));
    clash.or_else(|| rest.into_iter().find_map(|(part, _)| in_any_chain(part)))
}

/// Why the condition cannot have this outcome, given the `needs` of what surrounds it.
fn blocker<'p>(door: &Door, condition: &'p Condition, outcome: bool, needs: &mut Vec<Need<'p>>) -> Option<Clash<'p>> {
    let known = needs.len();
    let mut rest = Vec::new();
    split(condition, outcome, needs, &mut rest);
    let clash = first_clash(needs, known, |one, other| {
        excludes(one, other) || is_off_route(door, one, other) || suits_no_caller(one, other)
    });
    let clash = clash.or_else(|| {
        rest.into_iter().find_map(|(choice, outcome)| {
            let ways = match choice {
                Condition::All(parts) | Condition::Any(parts) => &parts[..],
                Condition::If(parts) => &parts[1..],
                _ => &[],
            };
            let clashes: Option<Vec<_>> = ways.iter().map(|way| blocker(door, way, outcome, needs)).collect();
            clashes?.first().copied()
        })
    });
    needs.truncate(known);
    clash
}

/// Sorts what this outcome takes into single tests, and the `rest`, which can each come about in several ways.
fn split<'p>(
    condition: &'p Condition,
    outcome: bool,
    needs: &mut Vec<Need<'p>>,
    rest: &mut Vec<(&'p Condition, bool)>,
) {
    match (without_reads(condition), outcome) {
        (Condition::Test(test), _) => needs.extend(subject(&test.claim).map(|_| Need { test, outcome })),
        (Condition::Not(inner), _) => split(inner, !outcome, needs, rest),
        (Condition::All(parts), true) | (Condition::Any(parts), false) => {
            parts.iter().for_each(|part| split(part, outcome, needs, rest));
        }
        (other, _) => rest.push((other, outcome)),
    }
}

/// The reads on the way to a test can end in an error, but cannot change its outcome.
fn without_reads(condition: &Condition) -> &Condition {
    let is_read = |step: &Condition| matches!(step, Condition::Test(Test { claim: Claim::Reads(_), .. }));
    match condition {
        Condition::All(parts)
            if let [steps @ .., last] = &parts[..]
                && steps.iter().all(is_read) =>
        {
            last
        }
        _ => condition,
    }
}

/// Those before `known` have been compared with each other.
fn first_clash<'p>(needs: &[Need<'p>], known: usize, excludes: impl Fn(Need, Need) -> bool) -> Option<Clash<'p>> {
    needs.iter().enumerate().skip(known).find_map(|(index, later)| {
        let mut before = needs[..index.min(MAX_COMPARED)].iter();
        let earlier = before.find(|earlier| excludes(**earlier, *later) || excludes(*later, **earlier))?;
        Some((earlier.test, later.test))
    })
}

fn subject(claim: &Claim) -> Option<&Path> {
    use Claim::{AtMost, Has, IsTrue, Like, NumberIn, OneOf};
    match claim {
        Has(path) | OneOf(path, _) | NumberIn(path, _) | Like(path, _) | IsTrue(path) | AtMost(path, _) => Some(path),
        _ => None,
    }
}

/// For two tests of one field. It is asked both ways round.
fn excludes(one: Need, other: Need) -> bool {
    use Claim::{AtMost, Has, IsTrue, Like, NumberIn, OneOf};
    let is_of_one_field = subject(&one.test.claim) == subject(&other.test.claim);
    match (&one.test.claim, &other.test.claim, other.outcome) {
        _ if !one.outcome => false,
        (Has(inner), Has(outer), false) => inner.is_within(outer.as_str()),
        _ if !is_of_one_field => false,
        (OneOf(_, names), OneOf(_, others), true) => names.is_disjoint(others),
        (OneOf(_, names), OneOf(_, others), false) => names.is_subset(others),
        (OneOf(_, names), Like(_, pattern), needed) => names.iter().all(|name| pattern.wildcard_match(name) != needed),
        (Like(_, pattern), Like(_, other), true) => {
            differ(pattern.iter(), other.iter())
                || differ(pattern.get_elems().iter().rev(), other.get_elems().iter().rev())
        }
        (Like(_, pattern), Like(_, other), false) => match other.get_elems() {
            [start @ .., PatternElem::Wildcard] => pattern.get_elems().starts_with(start),
            whole => pattern.get_elems() == whole,
        },
        (NumberIn(_, numbers), NumberIn(_, others), needed) if numbers.len().min(others.len()) <= MAX_COMPARED => {
            numbers.iter().all(|number| others.contains(number) != needed)
        }
        (NumberIn(_, numbers), AtMost(_, bound), needed) => {
            numbers.iter().all(|it| (i128::from(*it) <= *bound) != needed)
        }
        (AtMost(_, most), AtMost(_, exceeded), false) => most <= exceeded,
        (IsTrue(_), IsTrue(_), false) => true,
        _ => false,
    }
}

/// Whether two patterns part before either has a wildcard.
fn differ<'a>(one: impl Iterator<Item = &'a PatternElem>, other: impl Iterator<Item = &'a PatternElem>) -> bool {
    let is_plain = |element: &PatternElem| *element != PatternElem::Wildcard;
    one.zip(other).take_while(|(a, b)| is_plain(a) && is_plain(b)).any(|(a, b)| a != b)
}

/// A test that must fail is left alone: `forbid … unless { method == "POST" }` is a second lock, and no mistake.
fn is_off_route(door: &Door, route: Need, other: Need) -> bool {
    let Claim::OneOf(field, names) = &route.test.claim else { return false };
    if field.as_str() != ROUTE || !route.outcome || !other.outcome || !door.are_routes_known {
        return false;
    }
    names.iter().all(|name| {
        let methods = door.routes.get(name).and_then(Option::as_ref);
        let paths = door.paths.get(name).and_then(|path| routes::Pattern::parse(path));
        match (&other.test.claim, methods, paths) {
            (Claim::OneOf(field, wanted), Some(methods), _) if field.as_str() == METHOD => {
                !methods.iter().any(|method| wanted.contains(method.as_str()))
            }
            (Claim::OneOf(field, wanted), _, Some(paths)) if field.as_str() == PATH => {
                !wanted.iter().any(|path| paths.matches(path))
            }
            (Claim::Like(field, pattern), _, Some(paths)) if field.as_str() == PATH => !overlap(pattern, paths),
            _ => false,
        }
    })
}

fn overlap(pattern: &Pattern, paths: routes::Pattern) -> bool {
    let takes = |path: &str| pattern.wildcard_match(path) || pattern.wildcard_match(&format!("{path}/"));
    match paths {
        routes::Pattern::Any => true,
        routes::Pattern::Exact(path) => takes(path),
        routes::Pattern::Prefix(stem) => {
            let folder = Vec::from_iter(stem.chars().chain(['/']).map(PatternElem::Char));
            let is_long_enough =
                pattern.get_elems().len() >= folder.len() || pattern.get_elems().contains(&PatternElem::Wildcard);
            takes(stem) || is_long_enough && !differ(pattern.iter(), folder.iter())
        }
    }
}

/// The class, the principal and the grant all follow from what the arrival presented.
fn suits_no_caller(one: Need, other: Need) -> bool {
    let is_of_caller =
        |need: Need| subject(&need.test.claim).is_some_and(|it| matches!(it.as_str(), CLASS | PRINCIPAL | GRANT));
    let suits = |caller, need: Need| {
        let can = Scenario::new(caller).can_meet(&need.test.claim);
        if need.outcome { can.hold } else { can.fail }
    };
    is_of_caller(one)
        && is_of_caller(other)
        && !Caller::ALL.into_iter().any(|caller| suits(caller, one) && suits(caller, other))
}
