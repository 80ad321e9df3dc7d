//! From the door's untyped Cedar to typed Cedar over the [`Model`], for the solver.
//!
//! A translation is true, false or an error exactly when the original is, whatever types the caller sends. What
//! cannot be translated is guessed: it may then be any of the three, which can lose a proof but never fake one.

use cedar_policy_core::ast::{BinaryOp, Expr, ExprKind, Literal, Name, UnaryOp, Var};
use cedar_policy_core::extensions::Extensions;

use super::logic::{all, any, choose, equal, evaluates, failure, known, not};
use super::model::{Attribute, Extension, Facet, Kind, Model};
use crate::door::policy::schema::Shape;
use crate::door::policy::{Policy, gives_boolean};

pub struct Translator<'s> {
    pub model: Model<'s>,
    pub context: &'s Shape,
    pub route: &'s str,
}

/// The values that an expression may have, each under its own condition. Where none applies, it is an error.
pub type Cases<'s> = Vec<(Expr, Symbol<'s>)>;

#[derive(Debug, Clone)]
pub enum Symbol<'s> {
    Bool(Expr),
    Long(Expr),
    /// With the place that it was read from.
    Text(Expr, Option<Attribute<'s>>),
    /// Its type and its id.
    Entity(String, Expr),
    Extension(Extension, Expr),
    Record(Attribute<'s>),
    Set(Attribute<'s>),
    /// A set that the policy writes out.
    List(Vec<Cases<'s>>),
}

impl<'s> Translator<'s> {
    /// True exactly when the door allows: no rule errs, a permit holds, and no forbid does.
    pub fn allows(&mut self, policy: &Policy) -> Expr {
        let (mut permits, mut others) = (Vec::new(), Vec::new());
        for rule in policy.rules_on(self.route).into_iter().map(|position| &policy.rules[position]) {
            let holds = self.condition(&rule.condition);
            permits.extend(rule.is_permit().then(|| holds.clone()));
            others.push(if rule.is_permit() { evaluates(holds) } else { not(holds) });
        }
        all([any(permits), all(others)])
    }

    pub fn condition(&mut self, expr: &Expr) -> Expr {
        self.exactly(expr).unwrap_or_else(|| {
            let [evaluates, value] = self.model.guess(expr);
            choose(vec![(evaluates, value)], failure())
        })
    }

    fn exactly(&mut self, expr: &Expr) -> Option<Expr> {
        Some(match expr.expr_kind() {
            ExprKind::And { left, right } => all([self.condition(left), self.condition(right)]),
            ExprKind::Or { left, right } => any([self.condition(left), self.condition(right)]),
            ExprKind::UnaryApp { op: UnaryOp::Not, arg } => not(self.condition(arg)),
            ExprKind::If { test_expr, then_expr, else_expr } => {
                choose(vec![(self.condition(test_expr), self.condition(then_expr))], self.condition(else_expr))
            }
            ExprKind::ExtHasAttr { expr, attrs } => {
                let records = attrs.iter().scan((**expr).clone(), |record, attr| {
                    let has = Expr::has_attr(record.clone(), attr.clone());
                    *record = Expr::get_attr(record.clone(), attr.clone());
                    Some(has)
                });
                self.condition(&all(records))
            }
            ExprKind::HasAttr { expr, attr } => self.test(expr, |this, symbol| match symbol {
                Symbol::Record(record) => Some(this.model.member(record, attr).map_or(Expr::val(false), |it| it.1)),
                // The door gives Cedar no entities, so none has attributes.
                Symbol::Entity(..) => Some(Expr::val(false)),
                _ => Some(failure()),
            })?,
            ExprKind::Like { expr, pattern } => self.test(expr, |_, symbol| match symbol {
                Symbol::Text(text, _) => Some(Expr::like(text.clone(), pattern.clone())),
                _ => Some(failure()),
            })?,
            ExprKind::Is { expr, entity_type } => self.test(expr, |_, symbol| match symbol {
                Symbol::Entity(kind, _) => Some(Expr::val(*kind == entity_type.to_string())),
                _ => Some(failure()),
            })?,
            ExprKind::UnaryApp { op: UnaryOp::IsEmpty, arg } => {
                self.test(arg, |this, symbol| this.relate(BinaryOp::ContainsAll, &Symbol::List(Vec::new()), symbol))?
            }
            ExprKind::BinaryApp { op, arg1, arg2 } if is_condition(expr) => {
                let (left, right) = (self.cases(arg1)?, self.cases(arg2)?);
                self.relate_cases(*op, &left, &right)?
            }
            ExprKind::ExtensionFunctionApp { fn_name, args } if is_condition(expr) => self.method(fn_name, args)?,
            _ => {
                self.test(expr, |_, symbol| Some(if let Symbol::Bool(it) = symbol { it.clone() } else { failure() }))?
            }
        })
    }

    fn test(&mut self, expr: &Expr, mut test: impl FnMut(&mut Self, &Symbol<'s>) -> Option<Expr>) -> Option<Expr> {
        let cases = self.cases(expr)?;
        let branches = cases.into_iter().map(|(when, symbol)| Some((when, test(self, &symbol)?)));
        Some(choose(branches.collect::<Option<_>>()?, failure()))
    }

    fn cases(&mut self, expr: &Expr) -> Option<Cases<'s>> {
        let always = |symbol| vec![(Expr::val(true), symbol)];
        Some(match expr.expr_kind() {
            _ if is_condition(expr) => {
                let condition = self.condition(expr);
                vec![(evaluates(condition.clone()), Symbol::Bool(condition))]
            }
            ExprKind::Lit(Literal::Bool(flag)) => always(Symbol::Bool(Expr::val(*flag))),
            ExprKind::Lit(Literal::Long(number)) => always(Symbol::Long(Expr::val(*number))),
            ExprKind::Lit(Literal::String(text)) => always(Symbol::Text(Expr::val(text.clone()), None)),
            ExprKind::Lit(Literal::EntityUID(entity)) => {
                let id: &str = entity.eid().as_ref();
                always(Symbol::Entity(entity.entity_type().to_string(), Expr::val(id)))
            }
            ExprKind::Var(Var::Context) => always(Symbol::Record(Attribute { path: Vec::new(), shape: self.context })),
            ExprKind::Var(Var::Action) => always(Symbol::Entity("Action".into(), Expr::val(self.route))),
            ExprKind::Var(Var::Resource) => always(Symbol::Entity("Tool".into(), Expr::val(self.route))),
            ExprKind::Var(Var::Principal) => always(Symbol::Entity("Agent".into(), self.principal()?)),
            ExprKind::GetAttr { expr, attr } => self.members(expr, attr)?,
            ExprKind::If { test_expr, then_expr, else_expr } => {
                let test = self.condition(test_expr);
                let mut cases = Vec::new();
                for (guard, branch) in [(test.clone(), then_expr), (not(test), else_expr)] {
                    cases.extend(self.cases(branch)?.into_iter().map(|(when, it)| (all([guard.clone(), when]), it)));
                }
                cases
            }
            ExprKind::Set(items) => {
                let items: Vec<_> = items.iter().map(|item| self.cases(item)).collect::<Option<_>>()?;
                let when = all(items.iter().map(|cases| any(cases.iter().map(|(when, _)| when.clone()))));
                vec![(when, Symbol::List(items))]
            }
            ExprKind::UnaryApp { op: UnaryOp::Neg, arg } => self.arithmetic(BinaryOp::Sub, &Expr::val(0), arg)?,
            ExprKind::BinaryApp { op: op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul), arg1, arg2 } => {
                self.arithmetic(*op, arg1, arg2)?
            }
            ExprKind::ExtensionFunctionApp { fn_name, args } => self.constructor(fn_name, args)?,
            _ => return None,
        })
    }

    fn members(&mut self, record: &Expr, name: &str) -> Option<Cases<'s>> {
        let mut cases = Vec::new();
        for (when, symbol) in self.cases(record)? {
            let Symbol::Record(record) = symbol else { continue };
            let Some((place, is_present)) = self.model.member(&record, name) else { continue };
            for kind in place.kinds() {
                let symbol = match kind {
                    Kind::Bool => Symbol::Bool(self.model.facet(&place, Facet::Bool)),
                    Kind::Long => Symbol::Long(self.model.facet(&place, Facet::Long)),
                    Kind::Text => Symbol::Text(self.model.facet(&place, Facet::Text), Some(place.clone())),
                    Kind::Record => Symbol::Record(place.clone()),
                    Kind::Set => Symbol::Set(place.clone()),
                };
                cases.push((all([when.clone(), is_present.clone(), self.model.has_kind(&place, *kind)]), symbol));
            }
        }
        Some(cases)
    }

    fn principal(&mut self) -> Option<Expr> {
        let id = r#"if context.facts.arrival.class == "verified" then context.facts.arrival.subject else "unknown""#;
        let (_, id) =
            self.narrow(&id.parse().ok()?, |it| if let Symbol::Text(id, _) = it { Some(id) } else { None })??;
        Some(id)
    }

    /// The cases of one type as a single value, with the condition that one applies. `Some(None)` when none can.
    fn narrow(&mut self, expr: &Expr, pick: impl Fn(Symbol) -> Option<Expr>) -> Option<Option<(Expr, Expr)>> {
        let picked = self.cases(expr)?.into_iter().filter_map(|(when, symbol)| Some((when, pick(symbol)?)));
        let mut branches: Vec<_> = picked.collect();
        let when = any(branches.iter().map(|(when, _)| when.clone()));
        Some(branches.pop().map(|(_, last)| (when, choose(branches, last))))
    }

    fn arithmetic(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Option<Cases<'s>> {
        let long = |symbol: Symbol| if let Symbol::Long(number) = symbol { Some(number) } else { None };
        let operands = self.narrow(left, long)?.zip(self.narrow(right, long)?);
        Some(Vec::from_iter(operands.map(|((left_applies, left), (right_applies, right))| {
            let result = Expr::binary_app(op, left, right);
            // An overflow is an error even where the result goes unused.
            (all([left_applies, right_applies, equal(&result, &result)]), Symbol::Long(result))
        })))
    }

    /// `ip(…)` or `decimal(…)`. What they make of a caller's text is an unknown of its own.
    fn constructor(&mut self, name: &Name, args: &[Expr]) -> Option<Cases<'s>> {
        let (extension, argument) = match (name.to_string().as_str(), args) {
            ("ip", [argument]) => (Extension::Ip, argument),
            ("decimal", [argument]) => (Extension::Decimal, argument),
            _ => return None,
        };
        let mut cases = Vec::new();
        for (when, symbol) in self.cases(argument)? {
            let Symbol::Text(text, place) = symbol else { continue };
            let (parses, parsed) = match (text.expr_kind(), place) {
                (_, Some(place)) => (
                    self.model.facet(&place, Facet::Parses(extension)),
                    self.model.facet(&place, Facet::Parsed(extension)),
                ),
                (ExprKind::Lit(literal), None) => {
                    let parses = Extensions::all_available().func(name).ok()?.call(&[literal.clone().into()]).is_ok();
                    (Expr::val(parses), Expr::call_extension_fn(name.clone(), vec![text]))
                }
                _ => return None,
            };
            if known(&parses) != Some(false) {
                cases.push((all([when, parses]), Symbol::Extension(extension, parsed)));
            }
        }
        Some(cases)
    }

    fn method(&mut self, name: &Name, args: &[Expr]) -> Option<Expr> {
        let (extension, _) = method(name).filter(|(_, arity)| *arity == args.len())?;
        let pick = |symbol: Symbol| match symbol {
            Symbol::Extension(own, value) if own == extension => Some(value),
            _ => None,
        };
        let operands: Vec<_> = args.iter().map(|arg| self.narrow(arg, pick)).collect::<Option<_>>()?;
        let Some((applies, values)) = operands.into_iter().collect::<Option<(Vec<_>, Vec<_>)>>() else {
            return Some(failure());
        };
        Some(choose(vec![(all(applies), Expr::call_extension_fn(name.clone(), values))], failure()))
    }
}

fn is_condition(expr: &Expr) -> bool {
    match expr.expr_kind() {
        ExprKind::ExtensionFunctionApp { fn_name, .. } => method(fn_name).is_some(),
        _ => gives_boolean(expr),
    }
}

/// The type and the number of a method's operands.
fn method(name: &Name) -> Option<(Extension, usize)> {
    match name.to_string().as_str() {
        "isIpv4" | "isIpv6" | "isLoopback" | "isMulticast" => Some((Extension::Ip, 1)),
        "isInRange" => Some((Extension::Ip, 2)),
        "lessThan" | "lessThanOrEqual" | "greaterThan" | "greaterThanOrEqual" => Some((Extension::Decimal, 2)),
        _ => None,
    }
}
