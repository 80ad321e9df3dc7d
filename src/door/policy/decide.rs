//! The decision: Cedar's, except that any error denies.

use std::ops::Range;

use cedar_policy_core::ast::{BinaryOp, Expr, ExprKind, Literal, SlotEnv, UnaryOp, Value, ValueKind};
use cedar_policy_core::entities::Entities;
use cedar_policy_core::evaluator::{EvaluationError, Evaluator};
use cedar_policy_core::extensions::Extensions;
use miette::Diagnostic;

use super::{Policy, Question, Reads, context, limits};
use crate::door::args::Args;
use crate::door::arrival::Arrival;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decision {
    pub is_allowed: bool,
    /// Positions in [`Policy::rules`]: the forbids that hold, or else the permits. So an error's denial can list a permit.
    pub deciding: Vec<usize>,
    pub failures: Vec<Failure>,
}

/// An evaluation that ended in an error.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    /// `None` when the arguments were refused before any rule ran.
    pub rule: Option<usize>,
    pub span: Option<Range<usize>>,
    pub message: String,
}

impl Policy {
    pub fn decide(&self, arrival: &Arrival, args: &Args) -> Decision {
        let decided = self.with_evaluator(&Question::new(arrival, args), self.reads(&arrival.route), |evaluator| {
            let (mut permits, mut forbids, mut failures) = (Vec::new(), Vec::new(), Vec::new());
            for position in self.rules_on(&arrival.route) {
                let rule = &self.rules[position];
                match holds(evaluator, &rule.condition) {
                    Ok(false) => {}
                    Ok(true) if rule.is_permit() => permits.push(position),
                    Ok(true) => forbids.push(position),
                    Err(error) => failures.push(Failure::of(position, &error)),
                }
            }
            let is_allowed = !permits.is_empty() && forbids.is_empty() && failures.is_empty();
            Decision { is_allowed, deciding: if forbids.is_empty() { permits } else { forbids }, failures }
        });
        decided.unwrap_or_else(|message| Decision {
            is_allowed: false,
            deciding: Vec::new(),
            failures: vec![Failure { rule: None, span: None, message }],
        })
    }

    pub(super) fn with_evaluator<T>(
        &self,
        question: &Question,
        reads: &Reads,
        work: impl FnOnce(&Evaluator) -> T,
    ) -> Result<T, String> {
        limits::with_stack_for(self.depth, || {
            let request = context::request(question, reads)?;
            Ok(work(&Evaluator::new(request, &Entities::new(), Extensions::all_available())))
        })
    }
}

impl Decision {
    pub fn as_str(&self) -> &'static str {
        if self.is_allowed { "allow" } else { "deny" }
    }

    /// As in a receipt.
    pub fn reasons(&self) -> Vec<String> {
        self.deciding.iter().map(|position| format!("policy{position}")).collect()
    }

    /// As in a receipt.
    pub fn errors(&self) -> Vec<String> {
        let text = |Failure { rule, message, .. }: &Failure| match rule {
            Some(position) => format!("policy{position}: {message}"),
            None => message.clone(),
        };
        self.failures.iter().map(text).collect()
    }

    /// What a denied client is told.
    pub fn reason(&self) -> String {
        let parts = [self.reasons(), self.errors()].concat();
        if parts.is_empty() { "no permit policy matched".into() } else { parts.join("; ") }
    }
}

impl Failure {
    fn of(position: usize, error: &EvaluationError) -> Self {
        let label = error.labels().and_then(|mut labels| labels.next());
        let span = label.map(|label| label.offset()..label.offset() + label.len());
        Self { rule: Some(position), span, message: error.to_string() }
    }
}

pub(super) fn evaluate(evaluator: &Evaluator, expr: &Expr) -> Result<Value, Box<EvaluationError>> {
    evaluator.interpret(expr, &SlotEnv::new()).map_err(Box::new)
}

/// A value that is no Boolean is an error, as it is inside any condition.
pub(super) fn holds(evaluator: &Evaluator, expr: &Expr) -> Result<bool, Box<EvaluationError>> {
    let value = evaluate(evaluator, expr)?;
    match value.value {
        ValueKind::Lit(Literal::Bool(is_true)) => Ok(is_true),
        // Negating it gets Cedar's own words for that.
        _ => holds(evaluator, &Expr::not(value.into())),
    }
}

/// Whether an expression's own operator gives a Boolean. Extension methods are left to the caller.
pub fn gives_boolean(expr: &Expr) -> bool {
    use BinaryOp::{Add, GetTag, Mul, Sub};
    match expr.expr_kind() {
        ExprKind::BinaryApp { op, .. } => !matches!(op, Add | Sub | Mul | GetTag),
        ExprKind::UnaryApp { op, .. } => *op != UnaryOp::Neg,
        ExprKind::And { .. } | ExprKind::Or { .. } | ExprKind::Like { .. } | ExprKind::Is { .. } => true,
        ExprKind::HasAttr { .. } | ExprKind::ExtHasAttr { .. } => true,
        _ => false,
    }
}
