//! What can be proved. Each claim says: whatever the policy allows, this other policy allows too.

use std::path::Path;

use cedar_policy_core::ast::Expr;

use crate::door::policy::Policy;
use crate::door::policy::explain::step;
use crate::error::{Error, Result};
use crate::files;

pub struct Claim {
    pub words: String,
    /// Allows exactly the requests for which the claim holds.
    pub reference: Policy,
    pub subject: Subject,
}

pub enum Subject {
    Condition,
    /// A member of the body, and the first number past its bound.
    Bound {
        field: Vec<String>,
        beyond: i64,
    },
    OtherPolicy,
}

/// A member of the body with a limit, typed as `order.amount=500`.
#[derive(Debug, Clone)]
pub struct Bound {
    field: Vec<String>,
    limit: i64,
}

impl Claim {
    pub fn only_verified() -> Result<Self> {
        let reference = permit_when(r#"context.facts.arrival.class == "verified""#)?;
        Ok(Self { words: "only verified agents are allowed".into(), reference, subject: Subject::Condition })
    }

    pub fn at_most(bound: &Bound) -> Result<Self> {
        bound.claim("at most", "<=", bound.limit + 1)
    }

    pub fn at_least(bound: &Bound) -> Result<Self> {
        bound.claim("at least", ">=", bound.limit - 1)
    }

    pub fn condition(text: &str) -> Result<Self> {
        let words = format!("every allowed request meets `{}`", text.trim());
        Ok(Self { words, reference: permit_when(text)?, subject: Subject::Condition })
    }

    pub fn no_wider_than(old: &Path) -> Result<Self> {
        let words = format!("nothing is allowed that {} refuses", files::name(old));
        Ok(Self { words, reference: Policy::load(old)?, subject: Subject::OtherPolicy })
    }

    /// What would make a counterexample the plainest, best first.
    pub(super) fn preferences(&self) -> Vec<Expr> {
        let Subject::Bound { field, beyond } = &self.subject else { return Vec::new() };
        let number = member(field);
        let preferences =
            [format!("{number} == {beyond}"), format!("{number} + 0 == {number}"), "!(context.args has body)".into()];
        preferences.iter().filter_map(|preference| preference.parse().ok()).collect()
    }
}

impl Bound {
    /// Reading a member that is absent, or comparing one that is no whole number, is an error, and so breaks the claim.
    fn claim(&self, relation: &str, operator: &str, beyond: i64) -> Result<Claim> {
        let Self { field, limit } = self;
        Ok(Claim {
            words: format!("every allowed request has a whole `{}` of {relation} {limit} in its body", field.join(".")),
            reference: permit_when(&format!("{} {operator} {limit}", member(field)))?,
            subject: Subject::Bound { field: field.clone(), beyond },
        })
    }
}

impl std::str::FromStr for Bound {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write a member of the body and a whole number, such as amount=500";
        let (field, limit) = text.rsplit_once('=').ok_or(FORM)?;
        let field =
            ["context.", "args.", "body."].iter().fold(field.trim(), |rest, it| rest.strip_prefix(it).unwrap_or(rest));
        let limit = limit.trim().parse().ok().filter(|limit: &i64| limit.unsigned_abs() < 1 << 53).ok_or(FORM)?;
        let field: Vec<_> = field.split('.').map(String::from).collect();
        if field.iter().any(String::is_empty) { Err(FORM) } else { Ok(Self { field, limit }) }
    }
}

fn member(field: &[String]) -> String {
    field.iter().fold("context.args.body".into(), |path, name| path + &step(name))
}

fn permit_when(condition: &str) -> Result<Policy> {
    let text = format!("permit(principal, action, resource) when {{ {condition}\n}};");
    let invalid =
        |why: &str, fix: &str| Error::usage(format!("`{condition}` is not a Cedar condition.")).cause(why).hint(fix);
    match Policy::parse(Path::new("claim"), &text) {
        Ok(policy) if policy.rules.len() == 1 => Ok(policy),
        Ok(_) => Err(invalid("it holds a whole policy", "give only what would stand inside `when { }`")),
        Err(faults) => Err(invalid(&faults[0].message, &faults[0].fix)),
    }
}
