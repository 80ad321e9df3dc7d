//! All the policies together, filed by route, so that a question about one route reads only its own.

use std::cell::RefCell;
use std::collections::HashMap;

use indexmap::IndexSet;

use super::Door;
use super::condition::{Claim, Policy, ROUTE};
use super::outcomes::Outcomes;
use super::scenario::{Caller, Can, Scenario};
use crate::door::routes::Method;

pub struct Rulebook<'a> {
    pub door: &'a Door,
    permits: Shelf<'a>,
    forbids: Shelf<'a>,
    /// The door's routes, and any others that policies name.
    routes: IndexSet<&'a str>,
    /// For a request on no particular route, and for a permit or a forbid: the routes before this one refuse it.
    first_open: RefCell<HashMap<(Scenario<'a>, bool), usize>>,
}

/// The policies of one effect.
#[derive(Default)]
struct Shelf<'a> {
    /// Policies that can act only on the routes that they name.
    by_route: Files<'a>,
    /// Policies that act alike on all the routes that they do not name. That is worked out once for all of those.
    general: Vec<&'a Policy>,
    /// The general policies again, under the routes that they do name.
    exceptions: Files<'a>,
    /// Every policy on a route asks much the same of the others, so each answer is kept.
    counts: RefCell<HashMap<Scenario<'a>, usize>>,
}

type Files<'a> = HashMap<&'a str, Vec<&'a Policy>>;

impl<'a> Rulebook<'a> {
    pub fn new(door: &'a Door, policies: impl IntoIterator<Item = &'a Policy>) -> Self {
        let mut book = Self {
            door,
            permits: Shelf::default(),
            forbids: Shelf::default(),
            routes: door.routes.keys().map(String::as_str).collect(),
            first_open: RefCell::default(),
        };
        for policy in policies {
            book.routes.extend(named_routes(policy));
            let shelf = if policy.is_permit() { &mut book.permits } else { &mut book.forbids };
            shelf.add(policy);
        }
        if !door.are_routes_known {
            book.routes.insert("other");
        }
        book
    }

    /// What `lets_by` finds in the first request of this kind that `policy` lets by, and that the others let by too.
    pub fn search<T>(
        &self,
        policy: &'a Policy,
        kind: &Scenario<'a>,
        is_wanted: fn(&str) -> bool,
        lets_by: impl Fn(&Scenario<'a>) -> Option<T>,
    ) -> Option<T> {
        let named: Vec<_> = named_routes(policy).collect();
        Method::ALL.into_iter().filter(|method| is_wanted(method.as_str())).find_map(|method| {
            let anywhere = Scenario { method: Some(method.as_str()), ..kind.clone() };
            let on = |route| Scenario { route: Some(route), ..anywhere.clone() };
            let is_open = |route: &&'a str| {
                self.door.methods(route).contains(&method)
                    && if policy.is_permit() { self.forbids.count(&on(route)) == 0 } else { self.can_allow(&on(route)) }
            };
            let attempt = |route: &&'a str| lets_by(&on(route)).filter(|_| is_open(route));
            named.iter().find_map(attempt).or_else(|| {
                lets_by(&anywhere)?;
                let find_first = || self.routes.iter().position(is_open).unwrap_or(self.routes.len());
                let key = (anywhere.clone(), policy.is_permit());
                let first = *self.first_open.borrow_mut().entry(key).or_insert_with(find_first);
                self.routes.as_slice()[first..].iter().find_map(attempt)
            })
        })
    }

    pub fn can_allow(&self, scenario: &Scenario<'a>) -> bool {
        self.forbids.count(scenario) == 0 && self.permits.count(scenario) > 0
    }

    /// A `forbid` shuts the route by name, or a permit for all others leaves it out, and none is written for it.
    pub fn is_closed_by_name(&self, route: &'a str) -> bool {
        let [own_forbids, _] = self.forbids.naming(route);
        let is_shut_to = |caller| count(own_forbids, &Scenario { route: Some(route), ..Scenario::new(caller) }) > 0;
        let [own, exceptions] = self.permits.naming(route);
        own.is_empty() && (!exceptions.is_empty() || Caller::ALL.into_iter().all(is_shut_to))
    }
}

impl<'a> Shelf<'a> {
    fn add(&mut self, policy: &'a Policy) {
        let files = if acts_anywhere(policy) {
            self.general.push(policy);
            &mut self.exceptions
        } else {
            &mut self.by_route
        };
        named_routes(policy).for_each(|route| files.entry(route).or_default().push(policy));
    }

    fn count(&self, scenario: &Scenario<'a>) -> usize {
        if let Some(known) = self.counts.borrow().get(scenario) {
            return *known;
        }
        let total = match scenario.route {
            None => count(&self.general, scenario),
            Some(route) => {
                let elsewhere = Scenario { route: None, ..scenario.clone() };
                let [own, exceptions] = self.naming(route);
                let kept = self.count(&elsewhere) - count(exceptions, &elsewhere);
                kept + count(own, scenario) + count(exceptions, scenario)
            }
        };
        self.counts.borrow_mut().insert(scenario.clone(), total);
        total
    }

    /// The policies that are for this route, and the general ones that name it.
    fn naming(&self, route: &str) -> [&[&'a Policy]; 2] {
        [&self.by_route, &self.exceptions].map(|files| files.get(route).map_or(&[][..], Vec::as_slice))
    }
}

/// The routes that a policy names, each once.
pub fn named_routes(policy: &Policy) -> impl Iterator<Item = &str> {
    let names = policy.tests().into_iter().filter_map(|test| match &test.claim {
        Claim::OneOf(path, names) if path.as_str() == ROUTE => Some(names),
        _ => None,
    });
    names.flatten().map(String::as_str).collect::<IndexSet<_>>().into_iter()
}

fn acts_anywhere(policy: &Policy) -> bool {
    let elsewhere = Scenario::new(Caller::Unknown);
    let outcomes = policy.condition.outcomes(&mut |test| {
        let is_about_route = matches!(&test.claim, Claim::OneOf(path, _) if path.as_str() == ROUTE);
        Outcomes::of(test, if is_about_route { elsewhere.can_meet(&test.claim) } else { Can::EITHER }, None)
    });
    outcomes.holds.is_open()
}

/// How many permits can hold, or how many forbids must. A `forbid` that cannot fail either applies or ends in an
/// error, and the door denies on both.
fn count(policies: &[&Policy], scenario: &Scenario) -> usize {
    let acts = |policy: &Policy| {
        let outcomes = policy.condition.outcomes(&mut |test| Outcomes::of(test, scenario.can_meet(&test.claim), None));
        if policy.is_permit() { outcomes.holds.is_open() } else { !outcomes.fails.is_open() }
    };
    policies.iter().filter(|policy| acts(policy)).count()
}
