//! The unknowns that stand for a request.
//!
//! A caller chooses the type of each member of a body or a query, which no Cedar schema can say. So each [`Attribute`]
//! that a policy reads gets several typed unknowns: whether it is there, which kind of value it has, and that value.

use cedar_policy_core::ast::{Expr, Var};
use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

use super::logic::{all, any, equal, not};
use crate::door::policy::schema::{Presence, Shape};

/// The steps from `context` to a member.
pub type Path = Vec<String>;

#[derive(Debug, Clone)]
pub struct Attribute<'s> {
    pub path: Path,
    pub shape: &'s Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Long,
    Text,
    Bool,
    Record,
    Set,
}

/// One thing that is unknown about a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Facet {
    IsPresent,
    /// A position in [`Attribute::kinds`]. Any other number means the last.
    Kind,
    Bool,
    Long,
    Text,
    /// The strings in a set, the numbers in it, and whether it holds anything else.
    Texts,
    Longs,
    HasOthers,
    /// Whether an extension's constructor takes the text, and what it makes of it.
    Parses(Extension),
    Parsed(Extension),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extension {
    Ip,
    Decimal,
}

pub struct Model<'s> {
    /// The members that were read, each after its parent.
    pub attributes: IndexMap<Path, Attribute<'s>>,
    pub unknowns: IndexSet<(Path, Facet)>,
    /// What the unknowns' types alone do not say of them.
    pub bounds: Vec<Expr>,
}

impl Attribute<'_> {
    pub fn kinds(&self) -> &'static [Kind] {
        match self.shape {
            Shape::Bool => &[Kind::Bool],
            Shape::Long => &[Kind::Long],
            Shape::Text | Shape::OneOf(_) => &[Kind::Text],
            Shape::TextSet => &[Kind::Set],
            Shape::Query if self.is_parameter() => &[Kind::Text, Kind::Set],
            Shape::Record(_) | Shape::Query => &[Kind::Record],
            Shape::Body | Shape::Signals => &[Kind::Long, Kind::Text, Kind::Bool, Kind::Record, Kind::Set],
        }
    }

    /// As a set, it holds only strings.
    pub fn is_textual(&self) -> bool {
        matches!(self.shape, Shape::TextSet | Shape::Query)
    }

    fn is_parameter(&self) -> bool {
        *self.shape == Shape::Query && self.path.len() > ["args", "query"].len()
    }
}

impl<'s> Model<'s> {
    pub fn new() -> Self {
        Self { attributes: IndexMap::new(), unknowns: IndexSet::new(), bounds: Vec::new() }
    }

    /// A record's member, with the condition that it is there. `None` when it never is.
    pub fn member(&mut self, record: &Attribute<'s>, name: &str) -> Option<(Attribute<'s>, Expr)> {
        let (shape, presence) = match record.shape {
            Shape::Record(fields) => fields.iter().find(|it| it.name == name).map(|it| (&it.shape, it.presence))?,
            open => (open, Presence::Sometimes),
        };
        let place = Attribute { path: [&record.path[..], &[name.into()]].concat(), shape };
        let is_present = match presence {
            Presence::Never(_) => return None,
            Presence::Always => Expr::val(true),
            Presence::Sometimes => self.facet(&place, Facet::IsPresent),
        };
        self.attributes.insert(place.path.clone(), place.clone());
        Some((place, is_present))
    }

    pub fn has_kind(&mut self, place: &Attribute, kind: Kind) -> Expr {
        let kinds = place.kinds();
        let mut is = |position: usize| equal(&self.facet(place, Facet::Kind), &Expr::val(position as i64));
        match kinds.iter().position(|own| *own == kind) {
            None => Expr::val(false),
            Some(last) if last + 1 == kinds.len() => not(any((0..last).map(is))),
            Some(position) => is(position),
        }
    }

    pub fn facet(&mut self, place: &Attribute, facet: Facet) -> Expr {
        const SAFE: i64 = (1 << 53) - 1;
        let (index, is_new) = self.unknowns.insert_full((place.path.clone(), facet));
        let unknown = unknown(index);
        self.bounds.extend(match (facet, place.shape) {
            _ if !is_new => None,
            (Facet::Long, _) => Some(within(&unknown, -SAFE, SAFE)),
            (Facet::Text, Shape::OneOf(values)) => Some(any(values.iter().map(|it| equal(&unknown, &Expr::val(*it))))),
            (Facet::Texts, Shape::Query) => Some(not(Expr::is_empty(unknown.clone()))),
            _ => None,
        });
        unknown
    }

    /// For a condition that is not modelled: whether it evaluates, and to what. Equal text gets equal answers.
    pub fn guess(&mut self, condition: &Expr) -> [Expr; 2] {
        let path = vec![GUESS.into(), condition.to_string()];
        [Facet::IsPresent, Facet::Bool].map(|facet| unknown(self.unknowns.insert_full((path.clone(), facet)).0))
    }

    /// The conditions that were guessed.
    pub fn guessed(&self) -> impl Iterator<Item = &String> {
        self.unknowns.iter().filter(|(path, facet)| path[0] == GUESS && *facet == Facet::Bool).map(|(path, _)| &path[1])
    }

    /// The type of a context that holds the unknowns, in Cedar's JSON schema format.
    pub fn context_type(&self) -> Value {
        let of = |name| json!({"type": name});
        let declare = |facet| match facet {
            Facet::IsPresent | Facet::Bool | Facet::HasOthers | Facet::Parses(_) => of("Boolean"),
            Facet::Kind | Facet::Long => of("Long"),
            Facet::Text => of("String"),
            Facet::Texts => json!({"type": "Set", "element": of("String")}),
            Facet::Longs => json!({"type": "Set", "element": of("Long")}),
            Facet::Parsed(Extension::Ip) => json!({"type": "Extension", "name": "ipaddr"}),
            Facet::Parsed(Extension::Decimal) => json!({"type": "Extension", "name": "decimal"}),
        };
        let unknowns = self.unknowns.iter().enumerate().map(|(index, (_, facet))| (name(index), declare(*facet)));
        json!({"type": "Record", "attributes": Map::from_iter(unknowns)})
    }
}

/// The attribute of the solver's context that holds the unknown at this position.
pub fn name(index: usize) -> String {
    format!("v{index}")
}

pub fn unknown(index: usize) -> Expr {
    Expr::get_attr(Expr::var(Var::Context), name(index).into())
}

pub fn within(number: &Expr, least: i64, most: i64) -> Expr {
    all([Expr::lesseq(Expr::val(least), number.clone()), Expr::lesseq(number.clone(), Expr::val(most))])
}

/// The first step of a guess's path, which no member of the context has.
const GUESS: &str = "?";
