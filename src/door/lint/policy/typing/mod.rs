//! Types a policy against the door's context, reports what cannot work, and reduces it to a [`Policy`].
//!
//! Cedar's validator would check each policy once per action, give several errors for one slip, and miss a
//! wrong value or a typo behind `has`. Here a slip is reported once and then read as what was meant, so that
//! the rest of the policy is still examined.

mod absent;
mod attributes;
mod comparisons;
mod literals;
mod term;

use std::collections::{HashMap, HashSet};

use absent::Absent;
use cedar_policy_core::ast::{self, BinaryOp, Expr, ExprKind, Literal, UnaryOp, Var};
use cedar_policy_core::entities::SchemaType;
use cedar_policy_core::extensions::Extensions;
use cedar_policy_core::parser::Loc;
use term::{Kind, Term, Value};

use super::Door;
use super::condition::{Claim, Condition, PRINCIPAL, Path, Policy, REMOTE, ROUTE};
use super::syntax::Parsed;
use crate::door::policy::gives_boolean;
use crate::door::policy::schema::Shape;
use crate::lint::{Finding, Report, Rule, Span};

pub struct Typing<'a> {
    door: &'a Door,
    context: &'a Shape,
    report: &'a mut Report,
    /// Where the text that Cedar parsed starts in the file.
    offset: usize,
    /// Stands in for an expression that has no place of its own.
    keyword: Span,
    /// Evaluated on the way to the value in hand, and able to end in an error.
    steps: Vec<Condition>,
    /// The attributes read since the test in hand began.
    reads: Vec<Path>,
    /// How this policy has used values whose type the caller chooses, and whether another type is an error there.
    uses: HashMap<Path, (Kind, bool)>,
    said_in_policy: HashSet<String>,
    /// Each cause of an absent signal that was reported, and whether as harmless.
    said_in_file: HashSet<(&'static str, bool)>,
    /// The signals that this policy tests with `has`, and that this door never has.
    idle_guards: Vec<Absent>,
    /// Whether the names being followed are those of a `has`.
    is_guarding: bool,
    unknown_routes: usize,
    pub reads_challenge: bool,
}

impl<'a> Typing<'a> {
    pub fn new(door: &'a Door, context: &'a Shape, report: &'a mut Report) -> Self {
        Self {
            door,
            context,
            report,
            offset: 0,
            keyword: 0..0,
            steps: Vec::new(),
            reads: Vec::new(),
            uses: HashMap::new(),
            said_in_policy: HashSet::new(),
            said_in_file: HashSet::new(),
            idle_guards: Vec::new(),
            is_guarding: false,
            unknown_routes: 0,
            reads_challenge: false,
        }
    }

    pub fn policy(&mut self, parsed: &Parsed) -> Policy {
        (self.offset, self.keyword) = (parsed.offset, parsed.keyword.clone());
        self.reads.clear();
        self.uses.clear();
        self.said_in_policy.clear();
        let template = parsed.ast.template();
        let scope = [
            template.principal_constraint().as_expr(),
            template.action_constraint().as_expr(),
            template.resource_constraint().as_expr(),
        ];
        let parts = scope.iter().chain(template.non_scope_constraints()).map(|expr| self.condition(expr)).collect();
        let policy =
            Policy { effect: template.effect(), keyword: parsed.keyword.clone(), condition: Condition::All(parts) };
        self.judge_idle_guards(&policy);
        policy
    }

    fn condition(&mut self, expr: &Expr) -> Condition {
        match expr.expr_kind() {
            ExprKind::Lit(Literal::Bool(value)) => Condition::Constant(*value),
            ExprKind::And { left, right } => Condition::All(vec![self.condition(left), self.condition(right)]),
            ExprKind::Or { left, right } => Condition::Any(vec![self.condition(left), self.condition(right)]),
            ExprKind::UnaryApp { op: UnaryOp::Not, arg } => self.condition(arg).negated(),
            ExprKind::If { test_expr, then_expr, else_expr } => {
                Condition::If([test_expr, then_expr, else_expr].map(|part| self.condition(part)).into())
            }
            _ => {
                let outer_reads = std::mem::take(&mut self.reads);
                let (test, mut steps) = self.apart(|typing| typing.test(expr));
                let own_reads = std::mem::replace(&mut self.reads, outer_reads);
                self.reads.extend(own_reads);
                if steps.is_empty() {
                    return test;
                }
                steps.push(test);
                Condition::All(steps)
            }
        }
    }

    fn test(&mut self, expr: &Expr) -> Condition {
        let span = self.span(expr);
        match expr.expr_kind() {
            ExprKind::HasAttr { expr: owner, attr } => self.has(owner, [attr.as_str()], &span),
            ExprKind::ExtHasAttr { expr: owner, attrs } => self.has(owner, attrs.iter().map(AsRef::as_ref), &span),
            ExprKind::Like { expr: text, pattern } => self.like(text, pattern, &span),
            ExprKind::Is { expr: entity, entity_type } => self.is(entity, entity_type),
            ExprKind::UnaryApp { op: UnaryOp::IsEmpty, arg } => {
                let set = self.operand(arg, &Kind::Set(Kind::Any.into()));
                self.opaque([&set], &span)
            }
            ExprKind::BinaryApp { op, arg1, arg2 } if gives_boolean(expr) => self.comparison(*op, arg1, arg2, &span),
            _ => {
                let flag = self.operand(expr, &Kind::Bool);
                match flag.path() {
                    Some(path) => Condition::test(Claim::IsTrue(path.clone()), &span),
                    None => self.opaque([&flag], &span),
                }
            }
        }
    }

    fn term(&mut self, expr: &Expr) -> Term<'a> {
        let span = self.span(expr);
        let (kind, value) = match expr.expr_kind() {
            ExprKind::Lit(Literal::Bool(_)) => (Kind::Bool, Value::Computed),
            ExprKind::Lit(Literal::Long(number)) => (Kind::Long, Value::Number(*number)),
            ExprKind::Lit(Literal::String(text)) => (Kind::Text, Value::Name(text.to_string())),
            ExprKind::Lit(Literal::EntityUID(entity)) => match self.entity_type(entity.entity_type()) {
                Some(name) => (Kind::Entity(name), Value::Name(AsRef::<str>::as_ref(entity.eid()).into())),
                None => (Kind::Any, Value::Broken),
            },
            ExprKind::Var(Var::Principal) => (Kind::Entity("Agent"), Value::variable(PRINCIPAL)),
            ExprKind::Var(Var::Action) => (Kind::Entity("Action"), Value::variable(ROUTE)),
            ExprKind::Var(Var::Resource) => (Kind::Entity("Tool"), Value::variable(ROUTE)),
            ExprKind::Var(Var::Context) | ExprKind::GetAttr { .. } => return self.read(expr),
            ExprKind::Slot(_) | ExprKind::Unknown(_) => (Kind::Any, Value::Broken),
            ExprKind::Set(items) => {
                let items: Vec<_> = items.iter().map(|item| self.term(item)).collect();
                let shared =
                    items.first().map(|first| &first.kind).filter(|kind| items.iter().all(|it| it.kind == **kind));
                (Kind::Set(shared.cloned().unwrap_or(Kind::Any).into()), Value::Set(items))
            }
            ExprKind::Record(members) => {
                let members: Vec<_> = members.values().map(|member| self.term(member)).collect();
                (Kind::Record, Value::from_operands(&members))
            }
            ExprKind::If { test_expr, then_expr, else_expr } => self.choice(test_expr, then_expr, else_expr),
            ExprKind::ExtensionFunctionApp { fn_name, args } => self.call(fn_name, args, &span),
            ExprKind::UnaryApp { op: UnaryOp::Neg, arg } => {
                (Kind::Long, Value::from_operands([&self.operand(arg, &Kind::Long)]))
            }
            ExprKind::BinaryApp { op: BinaryOp::GetTag, .. } => (Kind::Any, self.no_tags(&span)),
            ExprKind::BinaryApp { op, arg1, arg2 } if !gives_boolean(expr) => {
                (Kind::Long, arithmetic(*op, &[arg1, arg2].map(|arg| self.operand(arg, &Kind::Long))))
            }
            _ => {
                let either = [self.condition(expr), Condition::Constant(true), Condition::Constant(true)];
                self.steps.push(Condition::If(either.into()));
                (Kind::Bool, Value::Computed)
            }
        };
        Term { kind, value, span }
    }

    /// An `if` that gives a value. Its test guards the reads in its branches.
    fn choice(&mut self, test: &Expr, then: &Expr, otherwise: &Expr) -> (Kind, Value<'a>) {
        let test = self.condition(test);
        let [(then, then_steps), (otherwise, other_steps)] =
            [then, otherwise].map(|it| self.apart(|typing| typing.term(it)));
        self.steps.push(Condition::If([test, Condition::All(then_steps), Condition::All(other_steps)].into()));
        let kind = if then.kind == otherwise.kind { then.kind.clone() } else { Kind::Any };
        (kind, Value::from_operands([&then, &otherwise]))
    }

    fn call(&mut self, name: &ast::Name, args: &[Expr], span: &Span) -> (Kind, Value<'a>) {
        let Ok(function) = Extensions::all_available().func(name) else { return (Kind::Any, Value::Computed) };
        let wanted = function.arg_types();
        if args.len() < wanted.len() || (args.len() > wanted.len() && !function.is_variadic()) {
            self.say(
                Rule::TypeMismatch,
                span,
                format!("`{name}` has the wrong number of arguments"),
                "check the call against Cedar's manual",
            );
            return (Kind::Any, Value::Broken);
        }
        let kind = |declared: Option<&SchemaType>| declared.map_or(Kind::Any, Kind::from);
        let args: Vec<_> = args
            .iter()
            .enumerate()
            .map(|(index, arg)| self.operand(arg, &kind(wanted.get(index).or(wanted.last()))))
            .collect();
        if let [arg] = &args[..] {
            if let Value::Name(text) = &arg.value
                && let Err(error) = function.call(&[text.as_str().into()])
            {
                self.say(
                    Rule::TypeMismatch,
                    &arg.span,
                    format!("`{name}` cannot parse this string"),
                    error.to_string(),
                );
            }
            if let Some(remote) = arg.path().filter(|path| path.as_str() == REMOTE && name.to_string() == "ip") {
                self.steps.push(Condition::test(Claim::IsAddress(remote.clone()), span));
            }
        }
        (kind(function.return_type()), Value::from_operands(&args))
    }

    fn opaque<'t>(&self, operands: impl IntoIterator<Item = &'t Term<'t>>, span: &Span) -> Condition {
        let is_broken = operands.into_iter().any(Term::is_broken);
        Condition::test(if is_broken { Claim::Broken } else { Claim::Opaque(self.reads.clone()) }, span)
    }

    /// Runs `work`, and takes out the steps that it added.
    fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Condition>) {
        let before = self.steps.len();
        let result = work(self);
        (result, self.steps.split_off(before))
    }

    /// A slip that is repeated in one policy, as in a guard and its read, is one mistake.
    fn say(
        &mut self,
        rule: Rule,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<&mut Finding> {
        let message = message.into();
        self.said_in_policy.insert(message.clone()).then(|| self.report.add(rule, span, message, help))
    }

    fn span(&self, expr: &Expr) -> Span {
        // What the scope is turned into has a place only for its entities.
        let fallback = || match expr.expr_kind() {
            ExprKind::Lit(Literal::EntityUID(entity)) => self.locate(entity.loc()),
            ExprKind::BinaryApp { arg2, .. } => self.span(arg2),
            ExprKind::Set(items) if !items.is_empty() => self.span(&items[0]),
            _ => self.keyword.clone(),
        };
        expr.source_loc().map_or_else(fallback, |loc| self.locate(Some(loc)))
    }

    fn locate(&self, loc: Option<&Loc>) -> Span {
        loc.map_or(self.keyword.clone(), |loc| self.offset + loc.start()..self.offset + loc.end())
    }
}

/// A bound may be written as `50 * 100`.
fn arithmetic<'a>(op: BinaryOp, operands: &[Term<'a>; 2]) -> Value<'a> {
    let constant = match (op, &operands[0].value, &operands[1].value) {
        (BinaryOp::Add, Value::Number(left), Value::Number(right)) => left.checked_add(*right),
        (BinaryOp::Sub, Value::Number(left), Value::Number(right)) => left.checked_sub(*right),
        (BinaryOp::Mul, Value::Number(left), Value::Number(right)) => left.checked_mul(*right),
        _ => None,
    };
    constant.map_or_else(|| Value::from_operands(operands), Value::Number)
}
