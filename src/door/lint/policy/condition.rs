//! A policy, reduced to the tests that the rules reason about.

use std::fmt;
use std::rc::Rc;

use cedar_policy_core::ast::{Effect, Pattern};
use indexmap::IndexSet;

use crate::lint::Span;

pub struct Policy {
    pub effect: Effect,
    /// The word `permit` or `forbid`.
    pub keyword: Span,
    /// The scope, then each `when` and `unless`.
    pub condition: Condition,
}

/// Evaluated in order and with short circuits, as Cedar does.
pub enum Condition {
    Constant(bool),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    If(Box<[Condition; 3]>),
    Test(Test),
}

pub struct Test {
    pub claim: Claim,
    pub span: Span,
}

pub enum Claim {
    /// Reading an optional attribute: true when it is there, and an error when it is not.
    Reads(Optional),
    /// `ip(…)`: true, or an error.
    IsAddress(Path),
    Has(Path),
    /// `has`, of a signal that other doors have and this one never does.
    Idle,
    /// Reading such a signal, after such a `has`.
    ReadsAbsent,
    OneOf(Path, IndexSet<String>),
    NumberIn(Path, Vec<i64>),
    Like(Path, Pattern),
    IsTrue(Path),
    AtMost(Path, i128),
    /// Anything else, with the attributes that it rests on.
    Opaque(Vec<Path>),
    /// It has drawn an error, and what was meant is not known.
    Broken,
}

#[derive(Clone)]
pub struct Optional {
    /// The last optional step of the read: `context.args.body.amount`.
    pub path: Path,
    /// The first: `context.args.body`.
    pub root: Path,
    /// `context.args has body.amount`.
    pub guard: String,
}

/// An attribute or a variable, as Cedar spells it. Two spellings of one fact share a path.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Path(Rc<str>);

pub const PRINCIPAL: &str = "principal";
/// Also `action` and `resource`.
pub const ROUTE: &str = "context.facts.arrival.route";
pub const METHOD: &str = "context.args.method";
pub const PATH: &str = "context.args.path";
pub const BODY: &str = "context.args.body";
pub const QUERY: &str = "context.args.query";
pub const HEADERS: &str = "context.args.headers";
pub const GRANT: &str = "context.grant";
pub const CLASS: &str = "context.facts.arrival.class";
pub const GRANT_OUTCOME: &str = "context.facts.arrival.grant";
pub const SUBJECT: &str = "context.facts.arrival.subject";
pub const DECLARED: &str = "context.facts.arrival.declared";
pub const SIGNATURE: &str = "context.facts.arrival.signature";
pub const SIGNATURE_AGENT: &str = "context.facts.arrival.signatureAgent";
pub const SIGNATURE_KEYID: &str = "context.facts.arrival.signatureKeyid";
pub const REMOTE: &str = "context.facts.arrival.remote";
pub const CHALLENGE_OUTCOME: &str = "context.facts.arrival.challenge.outcome";
pub const PASSPORT: &str = "context.facts.arrival.passport";
pub const PASSPORT_OUTCOME: &str = "context.facts.arrival.passport.outcome";
pub const PARTNER: &str = "context.facts.arrival.partner";

impl Policy {
    pub fn is_permit(&self) -> bool {
        self.effect == Effect::Permit
    }

    /// Every test, in the order of evaluation.
    pub fn tests(&self) -> Vec<&Test> {
        self.condition.tests()
    }
}

impl Condition {
    pub fn test(claim: Claim, span: &Span) -> Self {
        Self::Test(Test { claim, span: span.clone() })
    }

    pub fn negated(self) -> Self {
        Self::Not(self.into())
    }

    pub fn tests(&self) -> Vec<&Test> {
        let (mut tests, mut waiting) = (Vec::new(), vec![self]);
        while let Some(condition) = waiting.pop() {
            match condition {
                Self::Constant(_) => {}
                Self::All(parts) | Self::Any(parts) => waiting.extend(parts.iter().rev()),
                Self::Not(inner) => waiting.push(inner),
                Self::If(parts) => waiting.extend(parts.iter().rev()),
                Self::Test(test) => tests.push(test),
            }
        }
        tests
    }
}

impl Path {
    pub fn new(path: &str) -> Self {
        Self(path.into())
    }

    pub fn child(&self, name: &str) -> Self {
        let spelt = if is_identifier(name) { format!("{self}.{name}") } else { format!("{self}[{name:?}]") };
        Self::new(match spelt.as_str() {
            "context.facts.arrival.method" => METHOD,
            "context.facts.arrival.path" => PATH,
            other => other,
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether this is `ancestor`, or lies below it.
    pub fn is_within(&self, ancestor: &str) -> bool {
        self.0.strip_prefix(ancestor).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !matches!(name, "true" | "false" | "if" | "then" | "else" | "in" | "is" | "like" | "has")
}
