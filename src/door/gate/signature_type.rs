//! `signature` is a Boolean or a string, as `door.json` has it, and Cedar finds the two unequal without an error.
//! So a new key in `door.json` could switch a `forbid` off. The door does not take such a policy.

use cedar_policy_core::ast::{BinaryOp, Expr, ExprKind, Literal, UnaryOp};

use crate::door::config::Release;
use crate::door::policy::{Policy, Rule, with_stack};
use crate::error::{Code, Error, Place, Result};

/// `signature` beside a literal.
struct Comparison<'a> {
    rule: &'a Rule,
    /// Whose `signature` has the literal's type.
    suits: Release,
    /// If it is never true, the rule only lets less through.
    fails_closed: bool,
}

/// A policy that compares `signature` with both types was written for both.
pub fn check(policy: &Policy, release: Release) -> Result<()> {
    let mut found = Vec::new();
    with_stack(|| {
        for rule in &policy.rules {
            collect(rule, &rule.ast.condition(), Some(rule.is_permit()), &mut found);
        }
    });
    if found.iter().any(|comparison| comparison.suits == release) {
        return Ok(());
    }
    let Some(Comparison { rule, .. }) = found.iter().find(|comparison| !comparison.fails_closed) else { return Ok(()) };
    let (cause, fix) = match release {
        Release::Later => (
            "with `revokedGrants` or `webBotAuth` in door.json, `signature` is a string and equals no Boolean",
            "write `signature != \"absent\"` for `signature == true`, and `signature == \"absent\"` for `== false`",
        ),
        Release::Contract => (
            "without `revokedGrants` or `webBotAuth` in door.json, `signature` is a Boolean and equals no string",
            "add `webBotAuth` to door.json, or compare `signature` with true or false",
        ),
    };
    let place = Place { file: policy.path.display().to_string(), text: policy.text.clone(), span: rule.span.clone() };
    Err(Error::new(Code::PolicyInvalid, "A rule would let through what it is meant to refuse.")
        .cause(cause)
        .hint(fix)
        .at(place))
}

/// `admits` says whether `expr` lets more through by being true, if that is known.
fn collect<'a>(rule: &'a Rule, expr: &Expr, admits: Option<bool>, found: &mut Vec<Comparison<'a>>) {
    match expr.expr_kind() {
        ExprKind::And { left, right } | ExprKind::Or { left, right } => {
            collect(rule, left, admits, found);
            collect(rule, right, admits, found);
        }
        ExprKind::UnaryApp { op: UnaryOp::Not, arg } => collect(rule, arg, admits.map(|admits| !admits), found),
        ExprKind::If { test_expr, then_expr, else_expr } => {
            collect(rule, test_expr, None, found);
            collect(rule, then_expr, admits, found);
            collect(rule, else_expr, admits, found);
        }
        ExprKind::BinaryApp { op: BinaryOp::Eq | BinaryOp::Contains, arg1, arg2 } => {
            let others = [(arg1, arg2), (arg2, arg1)].into_iter().filter(|(side, _)| is_signature(side));
            let suited = others.flat_map(|(_, other)| releases(other));
            found.extend(suited.map(|suits| Comparison { rule, suits, fails_closed: admits == Some(true) }));
        }
        _ => {}
    }
}

fn is_signature(expr: &Expr) -> bool {
    let path = ["signature", "arrival", "facts"].into_iter().try_fold(expr, |expr, name| match expr.expr_kind() {
        ExprKind::GetAttr { expr, attr } if attr == name => Some(&**expr),
        _ => None,
    });
    path.is_some_and(|root| matches!(root.expr_kind(), ExprKind::Var(_)))
}

fn releases(expr: &Expr) -> Vec<Release> {
    match expr.expr_kind() {
        ExprKind::Lit(Literal::Bool(_)) => vec![Release::Contract],
        ExprKind::Lit(Literal::String(_)) => vec![Release::Later],
        ExprKind::Set(items) => items.iter().flat_map(releases).collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_comparison_whose_mismatch_lets_more_through_is_refused() {
        for (effect, clause, is_taken) in [
            ("forbid", "when { S == true }", [true, false]),
            ("permit", "unless { true == S }", [true, false]),
            ("permit", "when { S != true }", [true, false]),
            ("permit", "when { if S == true then false else true }", [true, false]),
            ("forbid", r#"when { ["invalid", "absent"].contains(S) }"#, [false, true]),
            ("permit", "when { S == true }", [true, true]),
            ("forbid", r#"unless { S == "verified" }"#, [true, true]),
            ("forbid", r#"when { S == false || S == "absent" }"#, [true, true]),
            ("forbid", r#"when { context.args.body.signature == "x" }"#, [true, true]),
        ] {
            let clause = clause.replace('S', "context.facts.arrival.signature");
            let text = format!("{effect} (principal, action, resource) {clause};");
            let policy = Policy::parse("p".as_ref(), &text).unwrap();
            assert_eq!([Release::Contract, Release::Later].map(|it| check(&policy, it).is_ok()), is_taken, "{text}");
        }
    }
}
