//! Which parts of the context a policy's rules read, and what they take each for.

use std::collections::BTreeMap;

use cedar_policy_core::ast::{BinaryOp, Expr, ExprKind, Literal, PatternElem, UnaryOp, Var};

use super::limits::operands;

/// One path of the context, and the paths below it.
#[derive(Debug, Clone, Default)]
pub struct Reads {
    pub members: BTreeMap<String, Reads>,
    /// Its value is used, and not only its presence or its members.
    pub is_whole: bool,
    pub uses: Uses,
}

#[derive(Debug, Clone, Default)]
pub struct Uses {
    pub as_number: bool,
    pub as_flag: bool,
    pub as_text: bool,
    pub as_set: bool,
    /// The strings and `like` patterns that it is compared with.
    pub patterns: Vec<Glob>,
}

/// The pieces of a pattern, with a wildcard between each two.
pub type Glob = Vec<String>;

pub static EVERYTHING: Reads = Reads { members: BTreeMap::new(), is_whole: true, uses: Uses::NONE };

impl Reads {
    pub(super) fn of<'a>(conditions: impl IntoIterator<Item = &'a Expr>) -> Self {
        let mut reads = Self::default();
        conditions.into_iter().for_each(|condition| reads.visit(condition, &Uses::flag()));
        reads
    }

    /// What is read at or below this path, if anything.
    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        let Some((name, rest)) = path.split_first() else { return Some(self) };
        let below = self.members.get(*name).and_then(|member| member.at(rest));
        if self.is_whole { Some(&EVERYTHING) } else { below }
    }

    fn visit(&mut self, expr: &Expr, uses: &Uses) {
        let any = Uses::default();
        match expr.expr_kind() {
            ExprKind::Var(_) | ExprKind::GetAttr { .. } => {
                for path in self.paths(expr) {
                    let place = self.place(&path);
                    place.is_whole = true;
                    place.uses.add(uses);
                }
            }
            ExprKind::HasAttr { expr, attr } => self.test(expr, &[attr.to_string()]),
            ExprKind::ExtHasAttr { expr, attrs } => {
                self.test(expr, &Vec::from_iter(attrs.iter().map(ToString::to_string)))
            }
            ExprKind::If { test_expr, then_expr, else_expr } => {
                self.visit(test_expr, &Uses::flag());
                [then_expr, else_expr].into_iter().for_each(|branch| self.visit(branch, uses));
            }
            ExprKind::Like { expr, pattern } => {
                let mut pieces = vec![String::new()];
                for element in pattern.iter() {
                    match element {
                        PatternElem::Char(character) => {
                            pieces.last_mut().into_iter().for_each(|it| it.push(*character))
                        }
                        PatternElem::Wildcard => pieces.push(String::new()),
                    }
                }
                self.visit(expr, &Uses { as_text: true, patterns: vec![pieces], ..any });
            }
            ExprKind::BinaryApp { op: BinaryOp::Eq, arg1, arg2 } => {
                self.visit(arg1, &Uses::like(arg2));
                self.visit(arg2, &Uses::like(arg1));
            }
            ExprKind::BinaryApp { op: BinaryOp::Contains, arg1, arg2 } => {
                let mut items = Uses::default();
                if let ExprKind::Set(listed) = arg1.expr_kind() {
                    listed.iter().for_each(|item| items.add(&Uses::like(item)));
                }
                self.visit(arg1, &Uses { as_set: true, ..any });
                self.visit(arg2, &items);
            }
            kind => {
                use BinaryOp::{Add, ContainsAll, ContainsAny, Less, LessEq, Mul, Sub};
                let uses = match kind {
                    ExprKind::And { .. } | ExprKind::Or { .. } | ExprKind::UnaryApp { op: UnaryOp::Not, .. } => {
                        Uses::flag()
                    }
                    ExprKind::BinaryApp { op: Less | LessEq | Add | Sub | Mul, .. }
                    | ExprKind::UnaryApp { op: UnaryOp::Neg, .. } => Uses { as_number: true, ..any },
                    ExprKind::BinaryApp { op: ContainsAll | ContainsAny, .. }
                    | ExprKind::UnaryApp { op: UnaryOp::IsEmpty, .. } => Uses { as_set: true, ..any },
                    ExprKind::ExtensionFunctionApp { .. } => Uses { as_text: true, ..any },
                    _ => any,
                };
                operands(expr).into_iter().for_each(|operand| self.visit(operand, &uses));
            }
        }
    }

    fn test(&mut self, record: &Expr, names: &[String]) {
        for path in self.paths(record) {
            self.place(&[&path, names].concat());
        }
    }

    /// The paths that an expression may stand for. Whatever else it holds is visited.
    fn paths(&mut self, expr: &Expr) -> Vec<Vec<String>> {
        match expr.expr_kind() {
            ExprKind::Var(Var::Context) => vec![Vec::new()],
            ExprKind::Var(_) => Vec::new(),
            ExprKind::GetAttr { expr: record, attr } => {
                if let ExprKind::Record(members) = record.expr_kind()
                    && let Some(member) = members.get(attr)
                {
                    let others = members.iter().filter(|(name, _)| *name != attr);
                    others.for_each(|(_, other)| self.visit(other, &Uses::default()));
                    return self.paths(member);
                }
                self.paths(record).into_iter().map(|path| [path, vec![attr.to_string()]].concat()).collect()
            }
            ExprKind::If { test_expr, then_expr, else_expr } => {
                self.visit(test_expr, &Uses::flag());
                [self.paths(then_expr), self.paths(else_expr)].concat()
            }
            _ => {
                self.visit(expr, &Uses::default());
                Vec::new()
            }
        }
    }

    fn place(&mut self, path: &[String]) -> &mut Self {
        path.iter().fold(self, |place, name| place.members.entry(name.clone()).or_default())
    }
}

impl Uses {
    const NONE: Self = Self { as_number: false, as_flag: false, as_text: false, as_set: false, patterns: Vec::new() };

    fn flag() -> Self {
        Self { as_flag: true, ..Self::NONE }
    }

    /// For what is compared with this.
    fn like(other: &Expr) -> Self {
        match other.expr_kind() {
            ExprKind::Lit(Literal::Bool(_)) => Self::flag(),
            ExprKind::Lit(Literal::Long(_)) => Self { as_number: true, ..Self::NONE },
            ExprKind::Lit(Literal::String(text)) => {
                Self { as_text: true, patterns: vec![vec![text.to_string()]], ..Self::NONE }
            }
            ExprKind::Set(_) => Self { as_set: true, ..Self::NONE },
            _ => Self::NONE,
        }
    }

    fn add(&mut self, other: &Self) {
        self.as_number |= other.as_number;
        self.as_flag |= other.as_flag;
        self.as_text |= other.as_text;
        self.as_set |= other.as_set;
        self.patterns.extend(other.patterns.iter().cloned());
    }
}
