//! The door's Cedar policy: loading it, and deciding with it.
//!
//! A [`Policy`] is a whole file, and a [`Rule`] one `permit` or `forbid` in it. Unlike plain Cedar, the door
//! denies when any rule fails to evaluate. A [`Simulator`] tries requests on a door that is not running.

pub mod cases;
mod context;
mod decide;
mod explain;
pub mod judge;
mod limits;
mod load;
mod probe;
pub mod prove;
pub(super) mod readings;
mod reads;
mod regardless;
pub mod schema;
mod simulator;

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use cedar_policy_core::ast;
pub use context::Question;
pub use decide::{Decision, Failure, gives_boolean};
pub use explain::{Account, Condition, RuleResult};
pub use limits::{MAX_BYTES, MAX_DEPTH, with_stack};
pub use load::LoadError;
pub use probe::{Facts, MAX_BODY_BYTES, Probe};
pub use reads::{Glob, Reads, Uses};
pub use regardless::{Gap, Gaps, Outlook, Shape};
pub use simulator::{Simulator, Trial};

#[derive(Debug, Clone)]
pub struct Policy {
    pub path: PathBuf,
    pub text: String,
    /// SHA-256 of the text, in hex.
    pub digest: String,
    pub set: cedar_policy::PolicySet,
    /// In the order of the file: `rules[n]` is `policy{n}`.
    pub rules: Vec<Rule>,
    /// The rules whose scope names a route, so that a request does not pay for the other routes' rules.
    by_route: HashMap<String, Scope>,
    on_every_route: Scope,
    /// Of the deepest condition.
    depth: usize,
}

#[derive(Debug, Clone, Default)]
struct Scope {
    positions: Vec<usize>,
    /// Of these rules, and those on every route.
    reads: OnceLock<Reads>,
}

#[derive(Debug, Clone)]
pub struct Rule {
    /// `policy0`, `policy1` and so on. No annotation changes it.
    pub id: String,
    pub ast: ast::Policy,
    /// With its annotations.
    pub span: Range<usize>,
    /// Where it starts, counted from 1.
    pub line: usize,
    /// Its scope and its conditions as one expression.
    condition: ast::Expr,
}

impl Policy {
    pub fn has_permit(&self) -> bool {
        self.rules.iter().any(Rule::is_permit)
    }

    /// The positions of the rules whose action scope takes this route, in the order of the file.
    pub fn rules_on(&self, route: &str) -> Vec<usize> {
        let own = self.by_route.get(route).map_or(&[][..], |scope| &scope.positions);
        let mut positions = [own, &self.on_every_route.positions].concat();
        positions.sort();
        positions.dedup();
        positions
    }

    /// What those rules read of the context.
    pub fn reads(&self, route: &str) -> &Reads {
        self.by_route.get(route).unwrap_or(&self.on_every_route).reads.get_or_init(|| {
            with_stack(|| Reads::of(self.rules_on(route).into_iter().map(|position| &self.rules[position].condition)))
        })
    }

    pub fn reads_body_on(&self, route: &str) -> bool {
        reads_body(self.reads(route))
    }

    /// A route's rules that read the body, its size or its digest.
    pub fn rules_that_read_body(&self, route: &str) -> Vec<&Rule> {
        let rules = self.rules_on(route).into_iter().map(|position| &self.rules[position]);
        limits::with_stack_for(self.depth, || rules.filter(|rule| reads_body(&Reads::of([&rule.condition]))).collect())
    }
}

fn reads_body(reads: &Reads) -> bool {
    super::args::OF_THE_BODY.iter().any(|name| reads.at(&["args", name]).is_some())
}

impl Rule {
    pub fn is_permit(&self) -> bool {
        self.ast.effect() == ast::Effect::Permit
    }

    /// What a test may call it: its id, and its `@id` if it has one.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&*self.id).chain(self.annotation("id"))
    }

    pub fn annotation(&self, name: &str) -> Option<&str> {
        self.ast.annotations().find(|(key, _)| key.as_ref() == name).map(|(_, annotation)| annotation.as_ref())
    }
}

#[cfg(test)]
mod authorizer_tests;
#[cfg(test)]
mod tests;
