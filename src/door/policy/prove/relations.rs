//! Cedar's binary tests, for each pair of types that their operands may have. `None` is a pair that is not modelled.

use cedar_policy_core::ast::{BinaryOp, Expr};

use super::logic::{all, any, choose, equal, failure, known, not};
use super::model::{Attribute, Facet};
use super::translate::{Cases, Symbol, Translator};

impl<'s> Translator<'s> {
    pub fn relate_cases(&mut self, op: BinaryOp, left: &Cases<'s>, right: &Cases<'s>) -> Option<Expr> {
        let mut branches = Vec::new();
        for (when, left) in left {
            let inner = right.iter().map(|(when, right)| Some((when.clone(), self.relate(op, left, right)?)));
            branches.push((when.clone(), choose(inner.collect::<Option<_>>()?, failure())));
        }
        Some(choose(branches, failure()))
    }

    pub fn relate(&mut self, op: BinaryOp, left: &Symbol<'s>, right: &Symbol<'s>) -> Option<Expr> {
        use BinaryOp::{Contains, ContainsAll, ContainsAny, Eq, HasTag, In, Less, LessEq};
        use Symbol::{Bool, Entity, Extension, List, Long, Record, Set, Text};
        Some(match (op, left, right) {
            (Eq, Bool(left), Bool(right)) | (Eq, Long(left), Long(right)) | (Eq, Text(left, _), Text(right, _)) => {
                equal(left, right)
            }
            (Eq, Extension(kind, left), Extension(other, right)) if kind == other => equal(left, right),
            // With no entities there is no hierarchy.
            (Eq | In, Entity(kind, left), Entity(other, right)) => all([Expr::val(kind == other), equal(left, right)]),
            (Eq, Set(_) | List(_), Set(_) | List(_)) => {
                all([self.relate(ContainsAll, left, right)?, self.relate(ContainsAll, right, left)?])
            }
            (Eq, Record(_), Record(_)) | (In, Entity(..), Set(_)) | (HasTag, ..) => return None,
            (Eq, ..) => Expr::val(false),
            (Less | LessEq, Long(left), Long(right)) => Expr::binary_app(op, left.clone(), right.clone()),
            (In, Entity(..), List(items)) => {
                items.iter().flatten().all(|(_, item)| matches!(item, Entity(..))).then_some(())?;
                self.relate(Contains, right, left)?
            }
            (Contains, List(items), _) => any(self.each(Eq, right, items)?),
            (Contains, Set(set), Text(text, _)) => Expr::contains(self.model.facet(set, Facet::Texts), text.clone()),
            (Contains, Set(set), _) if set.is_textual() => Expr::val(false),
            (Contains, Set(set), Long(number)) => Expr::contains(self.model.facet(set, Facet::Longs), number.clone()),
            (ContainsAll, Set(_) | List(_), List(items)) => all(self.each(Contains, left, items)?),
            (ContainsAll, List(items), Set(set)) => self.lies_within(set, items)?,
            (ContainsAny, Set(_) | List(_), List(items)) => any(self.each(Contains, left, items)?),
            (ContainsAny, List(_), Set(_)) => self.relate(op, right, left)?,
            (Contains, Set(_), _) | (ContainsAll | ContainsAny, Set(_), Set(_)) => return None,
            _ => failure(),
        })
    }

    fn each(&mut self, op: BinaryOp, left: &Symbol<'s>, items: &[Cases<'s>]) -> Option<Vec<Expr>> {
        let left = vec![(Expr::val(true), left.clone())];
        items.iter().map(|item| self.relate_cases(op, &left, item)).collect()
    }

    /// That a caller's set holds nothing but these items, which must be plain strings and numbers.
    fn lies_within(&mut self, set: &Attribute, items: &[Cases]) -> Option<Expr> {
        let (mut texts, mut longs) = (Vec::new(), Vec::new());
        for item in items {
            match &item[..] {
                [(when, Symbol::Text(text, _))] if known(when) == Some(true) => texts.push(text.clone()),
                [(when, Symbol::Long(number))] if known(when) == Some(true) => longs.push(number.clone()),
                _ => return None,
            }
        }
        let mut within = |facet, allowed: Vec<Expr>| match self.model.facet(set, facet) {
            held if allowed.is_empty() => Expr::is_empty(held),
            held => Expr::contains_all(Expr::set(allowed), held),
        };
        let mut parts = vec![within(Facet::Texts, texts)];
        if !set.is_textual() {
            parts.extend([within(Facet::Longs, longs), not(self.model.facet(set, Facet::HasOthers))]);
        }
        Some(all(parts))
    }
}
