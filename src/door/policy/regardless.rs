//! What a policy decides whatever a part of the request holds: a body that has yet to come or cannot be read, or what
//! a receipt withholds.

use cedar_policy_core::ast::{BinaryOp, Expr, ExprKind, Literal, UnaryOp, ValueKind, Var};
use cedar_policy_core::evaluator::Evaluator;

use super::decide::{evaluate, holds};
use super::{Policy, Question, Reads};
use crate::door::args::Args;
use crate::door::arrival::Arrival;

/// The members of the context that are not known.
pub struct Gaps {
    pub all: Vec<Gap>,
    /// Whether reading one counts as a possible error, which denies.
    pub may_err: bool,
}

pub struct Gap {
    pub path: Vec<&'static str>,
    pub shape: Shape,
    pub is_always_there: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Text,
    Number,
    Record,
    Any,
}

/// Positions in [`Policy::rules`] say why.
#[derive(Debug, PartialEq, Eq)]
pub enum Outlook {
    Allowed(Vec<usize>),
    Forbidden(Vec<usize>),
    /// With no rule, Cedar cannot take the request at all.
    Erred(Vec<usize>),
    NotPermitted,
    DependsOn(Vec<usize>),
}

/// The results that a condition can have.
#[derive(Clone, Copy, Default, PartialEq)]
struct Possible {
    yes: bool,
    no: bool,
    error: bool,
}

struct Walk<'a> {
    evaluator: &'a Evaluator<'a>,
    gaps: &'a Gaps,
}

type Path<'a> = Vec<&'a str>;

impl Policy {
    /// Whether it allows, if the members of `args` that are named here make no difference to that.
    pub fn decide_regardless(&self, arrival: &Arrival, args: &Args, unknown: &[&'static str]) -> Option<bool> {
        let gap = |name: &&'static str| Gap { path: vec!["args", name], shape: Shape::Any, is_always_there: false };
        let gaps = Gaps { all: unknown.iter().map(gap).collect(), may_err: false };
        self.outlook(&Question::new(arrival, args), &gaps).is_allowed()
    }

    pub fn outlook(&self, question: &Question, gaps: &Gaps) -> Outlook {
        let reads = self.reads(question.route);
        let decide = |evaluator: &Evaluator| {
            let walk = Walk { evaluator, gaps };
            let results = self.rules_on(question.route).into_iter().map(|at| {
                let rule = &self.rules[at];
                let is_known = !walk.touches(reads);
                (
                    at,
                    rule.is_permit(),
                    if is_known { walk.known(&rule.condition) } else { walk.possible(&rule.condition, &[]) },
                )
            });
            let results = Vec::from_iter(results);
            let those = |is_meant: fn(bool, Possible) -> bool| {
                Vec::from_iter(
                    results.iter().filter(|(_, is_permit, can)| is_meant(*is_permit, *can)).map(|(at, ..)| *at),
                )
            };
            let forbids = those(|is_permit, can| !is_permit && can.yes && !can.no);
            let errors = those(|_, can| !can.yes && !can.no);
            let permits = those(|is_permit, can| is_permit && can.yes && !can.no);
            let threats = those(|is_permit, can| can.error || !is_permit && can.yes);
            match () {
                () if !forbids.is_empty() => Outlook::Forbidden(forbids),
                () if !errors.is_empty() => Outlook::Erred(errors),
                () if those(|is_permit, can| is_permit && can.yes).is_empty() => Outlook::NotPermitted,
                () if permits.is_empty() => Outlook::DependsOn(those(|_, can| can.error || can.yes)),
                () if threats.is_empty() => Outlook::Allowed(permits),
                () => Outlook::DependsOn(threats),
            }
        };
        self.with_evaluator(question, reads, |evaluator| decide(evaluator)).unwrap_or(Outlook::Erred(Vec::new()))
    }
}

impl Outlook {
    pub fn is_allowed(&self) -> Option<bool> {
        match self {
            Self::Allowed(_) => Some(true),
            Self::Forbidden(_) | Self::Erred(_) | Self::NotPermitted => Some(false),
            Self::DependsOn(_) => None,
        }
    }
}

impl Walk<'_> {
    /// `there` has the paths that an earlier `has` has found.
    fn possible<'e>(&self, expr: &'e Expr, there: &[Path<'e>]) -> Possible {
        // Each branch is what follows when the test has that value. With none, that value is the result.
        let branch = |test: &'e Expr, if_yes: Option<&'e Expr>, if_no: Option<&'e Expr>| {
            let tested = self.possible(test, there);
            let mut all = Possible { error: tested.error, ..Possible::default() };
            for (value, can_be, next) in [(true, tested.yes, if_yes), (false, tested.no, if_no)] {
                if can_be {
                    let there = || [there, &found(test, value)].concat();
                    let next = next.map_or(Possible::only(value), |next| self.possible(next, &there()));
                    all = Possible { yes: all.yes || next.yes, no: all.no || next.no, error: all.error || next.error };
                }
            }
            all
        };
        match expr.expr_kind() {
            ExprKind::And { left, right } => branch(left, Some(right), None),
            ExprKind::Or { left, right } => branch(left, None, Some(right)),
            ExprKind::If { test_expr, then_expr, else_expr } => branch(test_expr, Some(then_expr), Some(else_expr)),
            ExprKind::UnaryApp { op: UnaryOp::Not, arg } => {
                let Possible { yes, no, error } = self.possible(arg, there);
                Possible { yes: no, no: yes, error }
            }
            _ if !self.touches(&Reads::of([expr])) => self.known(expr),
            _ => self.unknown(expr, there),
        }
    }

    fn known(&self, expr: &Expr) -> Possible {
        holds(self.evaluator, expr).map_or(Possible { error: true, ..Possible::default() }, Possible::only)
    }

    fn unknown(&self, expr: &Expr, there: &[Path]) -> Possible {
        let shape = |operand: &Expr| self.shape(operand, there);
        let is_safe = match expr.expr_kind() {
            _ if let Some((record, path)) = tested(expr) => match self.gap_at(&path) {
                Some(gap) if gap.is_always_there && gap.path == path => return Possible::only(true),
                // Only a record has members.
                Some(gap) if path.len() <= gap.path.len() + usize::from(gap.shape == Shape::Record) => {
                    path_of(record).as_ref() != Some(&gap.path) || shape(record).is_some()
                }
                _ => false,
            },
            ExprKind::Like { expr, .. } => shape(expr) == Some(Shape::Text),
            ExprKind::BinaryApp { op: BinaryOp::Eq, arg1, arg2 } => shape(arg1).and(shape(arg2)).is_some(),
            ExprKind::BinaryApp { op: BinaryOp::Less | BinaryOp::LessEq, arg1, arg2 } => {
                [shape(arg1), shape(arg2)] == [Some(Shape::Number); 2]
            }
            ExprKind::BinaryApp { op: BinaryOp::Contains, arg1, arg2 } => {
                matches!(arg1.expr_kind(), ExprKind::Set(_)) && shape(arg1).and(shape(arg2)).is_some()
            }
            _ => false,
        };
        Possible { yes: true, no: true, error: self.gaps.may_err && !is_safe }
    }

    /// What a value is, if getting it cannot fail.
    fn shape(&self, expr: &Expr, there: &[Path]) -> Option<Shape> {
        if !self.touches(&Reads::of([expr])) {
            return evaluate(self.evaluator, expr).ok().map(|value| match value.value {
                ValueKind::Lit(Literal::Long(_)) => Shape::Number,
                ValueKind::Lit(Literal::String(_)) => Shape::Text,
                _ => Shape::Any,
            });
        }
        let path = path_of(expr)?;
        let gap = self.gap_at(&path)?;
        let shape = if path == gap.path { gap.shape } else { Shape::Any };
        (path == gap.path && gap.is_always_there || there.iter().any(|found| found.starts_with(&path))).then_some(shape)
    }

    fn gap_at(&self, path: &[&str]) -> Option<&Gap> {
        self.gaps.all.iter().find(|gap| path.starts_with(&gap.path))
    }

    fn touches(&self, reads: &Reads) -> bool {
        self.gaps.all.iter().any(|gap| reads.at(&gap.path).is_some())
    }
}

impl Possible {
    fn only(value: bool) -> Self {
        Self { yes: value, no: !value, error: false }
    }
}

/// The paths that are there when a condition has this value.
fn found(expr: &Expr, value: bool) -> Vec<Path<'_>> {
    match (expr.expr_kind(), value) {
        (ExprKind::And { left, right }, true) | (ExprKind::Or { left, right }, false) => {
            [found(left, value), found(right, value)].concat()
        }
        (ExprKind::UnaryApp { op: UnaryOp::Not, arg }, _) => found(arg, !value),
        _ => Vec::from_iter(tested(expr).filter(|_| value).map(|(_, path)| path)),
    }
}

/// Of a `has`: its record, and the path that it looks for.
fn tested(expr: &Expr) -> Option<(&Expr, Path<'_>)> {
    let (record, names) = match expr.expr_kind() {
        ExprKind::HasAttr { expr, attr } => (expr, vec![attr.as_str()]),
        ExprKind::ExtHasAttr { expr, attrs } => (expr, attrs.iter().map(|attr| attr.as_str()).collect()),
        _ => return None,
    };
    Some((record, [path_of(record)?, names].concat()))
}

fn path_of(expr: &Expr) -> Option<Path<'_>> {
    match expr.expr_kind() {
        ExprKind::Var(Var::Context) => Some(Vec::new()),
        ExprKind::GetAttr { expr, attr } => Some([path_of(expr)?, vec![attr.as_str()]].concat()),
        _ => None,
    }
}
