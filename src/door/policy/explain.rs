//! Why a rule held, or did not: the conditions that settled it, with the values that they read.

use std::ops::Range;

use cedar_policy_core::ast::{Expr, ExprKind, UnaryOp};
use cedar_policy_core::evaluator::Evaluator;
use indexmap::IndexMap;
use serde::Serialize;

use super::decide::{evaluate, holds};
use super::limits::{operands, with_stack};
use super::load::span;
use super::reads::EVERYTHING;
use super::{Policy, Question, Rule, Trial};
use crate::text::shortened;

/// What came of one rule that applies to the route.
#[derive(Debug, Clone, Serialize)]
pub struct Account {
    pub id: String,
    /// Its `@id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub effect: String,
    pub line: usize,
    pub outcome: RuleResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Those that made it hold, fail or err.
    pub conditions: Vec<Condition>,
}

/// In the order in which they are told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleResult {
    Error,
    Holds,
    Fails,
}

#[derive(Debug, Clone, Serialize)]
pub struct Condition {
    pub line: usize,
    /// On one line.
    pub text: String,
    /// What it reads, in Cedar's notation. `None` is an attribute that the request does not have.
    pub values: IndexMap<String, Option<String>>,
}

struct Examiner<'a> {
    policy: &'a Policy,
    rule: &'a Rule,
    evaluator: &'a Evaluator<'a>,
}

const SHOWN_CHARS: usize = 120;

impl Policy {
    /// The rules that erred and those that decided. When no permit holds, also each permit that failed, nearest first.
    pub fn explain(&self, trial: &Trial) -> Vec<Account> {
        let decision = &trial.judgement.decision;
        let accounts = |evaluator: &Evaluator| {
            let account = |position| {
                let examiner = Examiner { policy: self, rule: &self.rules[position], evaluator };
                let outcome = match decision.failures.iter().find(|failure| failure.rule == Some(position)) {
                    Some(failure) => return Some(examiner.account(RuleResult::Error, Some(&failure.message))),
                    None if decision.deciding.binary_search(&position).is_ok() => RuleResult::Holds,
                    None if decision.deciding.is_empty() && examiner.rule.is_permit() => RuleResult::Fails,
                    None => return None,
                };
                Some(examiner.account(outcome, None))
            };
            self.rules_on(&trial.arrival.route).into_iter().filter_map(account).collect::<Vec<_>>()
        };
        let explained = with_stack(|| {
            self.with_evaluator(&Question::new(&trial.arrival, &trial.judgement.args), &EVERYTHING, accounts)
        });
        let mut accounts = explained.unwrap_or_default();
        accounts.sort_by_key(|account| (account.outcome, account.conditions.len()));
        accounts
    }
}

impl Examiner<'_> {
    fn account(&self, outcome: RuleResult, error: Option<&String>) -> Account {
        let (rule, ast) = (self.rule, &self.rule.ast);
        let scope = [ast.principal_constraint().as_expr(), ast.resource_constraint().as_expr()];
        let mut settling = Vec::new();
        for part in scope.iter().filter(|_| outcome == RuleResult::Fails).chain(ast.non_scope_constraints()) {
            self.settle(part, outcome, &mut settling);
        }
        if outcome == RuleResult::Error {
            // Evaluation stops at the first.
            settling.truncate(1);
        }
        Account {
            id: rule.id.clone(),
            name: rule.annotation("id").map(String::from),
            effect: ast.effect().to_string(),
            line: rule.line,
            outcome,
            error: error.cloned(),
            conditions: settling.into_iter().map(|expr| self.condition(expr)).collect(),
        }
    }

    /// Collects the smallest parts of `expr` that have this outcome.
    fn settle<'e>(&self, expr: &'e Expr, outcome: RuleResult, found: &mut Vec<&'e Expr>) {
        match expr.expr_kind() {
            // A later part may fail by itself, although an earlier one has already settled the whole.
            ExprKind::And { left, right } if outcome == RuleResult::Fails => {
                [left, right].into_iter().for_each(|side| self.settle(side, outcome, found));
            }
            _ if self.outcome(expr) != outcome => {}
            ExprKind::And { left, right } | ExprKind::Or { left, right } => {
                [left, right].into_iter().for_each(|side| self.settle(side, outcome, found));
            }
            _ => found.push(expr),
        }
    }

    fn outcome(&self, expr: &Expr) -> RuleResult {
        holds(self.evaluator, expr)
            .map_or(RuleResult::Error, |is_true| if is_true { RuleResult::Holds } else { RuleResult::Fails })
    }

    fn condition(&self, expr: &Expr) -> Condition {
        let mut values = IndexMap::new();
        self.read(expr, &mut values);
        let Range { start, end } = span(expr.source_loc());
        // The scope's expressions are made by Cedar, and have no place in the file.
        let Some(source) = self.policy.text.get(start..end).filter(|source| !source.is_empty()) else {
            return Condition { line: self.rule.line, text: expr.to_string(), values };
        };
        let before = self.policy.text.get(self.rule.span.start..start).unwrap_or_default();
        let mut text = Vec::from_iter(source.lines().map(str::trim).filter(|line| !line.starts_with("//"))).join(" ");
        if is_unless(expr)
            && !text.starts_with("unless")
            && before.trim_end().trim_end_matches('{').trim_end().ends_with("unless")
        {
            text = format!("unless {{ {text} }}");
        }
        Condition { line: self.rule.line + before.matches('\n').count(), text, values }
    }

    fn read(&self, expr: &Expr, values: &mut IndexMap<String, Option<String>>) {
        let tested = match expr.expr_kind() {
            ExprKind::HasAttr { expr, attr } => Expr::get_attr((**expr).clone(), attr.clone()),
            ExprKind::ExtHasAttr { expr, attrs } => attrs.iter().cloned().fold((**expr).clone(), Expr::get_attr),
            _ => expr.clone(),
        };
        match path(&tested) {
            Some(path) => {
                let value =
                    evaluate(self.evaluator, &tested).ok().map(|value| shortened(&value.to_string(), SHOWN_CHARS));
                values.insert(path, value);
            }
            None => operands(expr).into_iter().for_each(|operand| self.read(operand, values)),
        }
    }
}

fn is_unless(expr: &Expr) -> bool {
    matches!(expr.expr_kind(), ExprKind::UnaryApp { op: UnaryOp::Not, .. })
}

/// The name of a variable, or of an attribute under one.
fn path(expr: &Expr) -> Option<String> {
    match expr.expr_kind() {
        ExprKind::Var(variable) => Some(variable.to_string()),
        ExprKind::GetAttr { expr, attr } => Some(path(expr)? + &step(attr)),
        _ => None,
    }
}

/// How Cedar reads an attribute: `.name`, or `["any text"]`.
pub(super) fn step(name: &str) -> String {
    match cedar_policy_core::ast::is_normalized_ident(name) {
        true => format!(".{name}"),
        false => format!("[\"{}\"]", name.escape_debug()),
    }
}
