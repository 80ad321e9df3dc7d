//! What a policy decides whatever a part of the request holds: a body that has yet to come, or cannot be read.

use cedar_policy_core::ast::{Expr, ExprKind, UnaryOp};
use cedar_policy_core::evaluator::Evaluator;

use super::decide::holds;
use super::{Policy, Reads};
use crate::door::args::Args;
use crate::door::arrival::Arrival;

impl Policy {
    /// Whether it allows, if the members of `args` that are named here make no difference to that.
    pub fn decide_regardless(&self, arrival: &Arrival, args: &Args, unknown: &[&str]) -> Option<bool> {
        let decide = |evaluator: &Evaluator| {
            let mut is_permitted = Some(false);
            let mut is_forbidden = Some(false);
            for rule in self.rules_on(&arrival.route).into_iter().map(|position| &self.rules[position]) {
                let Ok(truth) = truth(evaluator, &rule.condition, unknown) else { return Some(false) };
                let side = if rule.is_permit() { &mut is_permitted } else { &mut is_forbidden };
                *side = either(*side, truth);
            }
            either(is_permitted.map(|is| !is), is_forbidden).map(|is_denied| !is_denied)
        };
        self.with_evaluator(arrival, args, self.reads(&arrival.route), decide).unwrap_or(Some(false))
    }
}

/// An error that comes whatever the unknown parts hold.
struct Erred;

/// `None` where it depends on them.
fn truth(evaluator: &Evaluator, expr: &Expr, unknown: &[&str]) -> Result<Option<bool>, Erred> {
    let of = |expr| truth(evaluator, expr, unknown);
    // `settling` is the value of the left side at which the right one is not evaluated.
    let joined = |left, right, settling: bool| match of(left)? {
        Some(value) if value == settling => Ok(Some(settling)),
        Some(_) => of(right),
        None => Ok(of(right).ok().flatten().filter(|value| *value == settling)),
    };
    match expr.expr_kind() {
        ExprKind::And { left, right } => joined(left, right, false),
        ExprKind::Or { left, right } => joined(left, right, true),
        ExprKind::UnaryApp { op: UnaryOp::Not, arg } => Ok(of(arg)?.map(|value| !value)),
        ExprKind::If { test_expr, then_expr, else_expr } => match of(test_expr)? {
            Some(is_true) => of(if is_true { then_expr } else { else_expr }),
            None => Ok(of(then_expr).ok().flatten().filter(|value| of(else_expr).ok().flatten() == Some(*value))),
        },
        _ => {
            let reads = Reads::of([expr]);
            match unknown.iter().any(|name| reads.at(&["args", name]).is_some()) {
                true => Ok(None),
                false => holds(evaluator, expr).map(Some).map_err(|_| Erred),
            }
        }
    }
}

fn either(one: Option<bool>, other: Option<bool>) -> Option<bool> {
    match (one, other) {
        (Some(true), _) | (_, Some(true)) => Some(true),
        (Some(false), Some(false)) => Some(false),
        _ => None,
    }
}
