//! What is known of a value in a policy: its type, and where it comes from.

use std::fmt;

use cedar_policy_core::entities::SchemaType;

use crate::door::lint::policy::condition::Path;
use crate::door::policy::schema::Shape;
use crate::lint::Span;

pub struct Term<'a> {
    pub kind: Kind,
    pub value: Value<'a>,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Long,
    Text,
    Set(Box<Kind>),
    Record,
    Entity(&'static str),
    Extension(String),
    /// A query parameter: a string, or a set of strings.
    Parameter,
    Any,
}

pub enum Value<'a> {
    /// A string, or an entity's id.
    Name(String),
    Number(i64),
    Set(Vec<Term<'a>>),
    Place(Operand<'a>),
    Computed,
    /// It has drawn an error.
    Broken,
}

/// A variable, or an attribute of the context.
pub struct Operand<'a> {
    pub path: Path,
    /// `None` for a query parameter and for an entity.
    pub shape: Option<&'a Shape>,
    /// The way here from the first optional step: each step's owner, its name, and whether it is optional.
    pub uncertain: Vec<(Path, String, bool)>,
    /// It was misspelt, and this is what was meant.
    pub is_guessed: bool,
}

impl Term<'_> {
    pub fn broken(span: &Span) -> Self {
        Self { kind: Kind::Any, value: Value::Broken, span: span.clone() }
    }

    pub fn is_broken(&self) -> bool {
        match &self.value {
            Value::Broken => true,
            Value::Set(items) => items.iter().any(Term::is_broken),
            _ => false,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Value::Place(place) = &self.value { Some(&place.path) } else { None }
    }
}

impl Value<'_> {
    pub fn variable(path: &str) -> Self {
        Self::Place(Operand { path: Path::new(path), shape: None, uncertain: Vec::new(), is_guessed: false })
    }

    pub fn from_operands<'t>(operands: impl IntoIterator<Item = &'t Term<'t>>) -> Self {
        if operands.into_iter().any(Term::is_broken) { Self::Broken } else { Self::Computed }
    }
}

impl Kind {
    /// Whether one value can be of both kinds.
    pub fn meets(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Any, _) | (_, Self::Any) => true,
            (Self::Parameter, kind) | (kind, Self::Parameter) => match kind {
                Self::Set(element) => element.meets(&Self::Text),
                _ => matches!(kind, Self::Text | Self::Parameter),
            },
            (Self::Set(one), Self::Set(other)) => one.meets(other),
            _ => self == other,
        }
    }

    /// Whether the caller chooses the type.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Any | Self::Parameter)
    }

    pub fn element(&self) -> Self {
        match self {
            Self::Set(element) => (**element).clone(),
            Self::Parameter => Self::Text,
            _ => Self::Any,
        }
    }
}

impl From<Option<&Shape>> for Kind {
    fn from(shape: Option<&Shape>) -> Self {
        match shape {
            None => Self::Parameter,
            Some(Shape::Bool) => Self::Bool,
            Some(Shape::Long) => Self::Long,
            Some(Shape::Text | Shape::OneOf(_)) => Self::Text,
            Some(Shape::TextSet) => Self::Set(Self::Text.into()),
            Some(Shape::Record(_) | Shape::Query) => Self::Record,
            Some(Shape::Body | Shape::Signals) => Self::Any,
        }
    }
}

impl From<&SchemaType> for Kind {
    fn from(declared: &SchemaType) -> Self {
        match declared {
            SchemaType::Bool => Self::Bool,
            SchemaType::Long => Self::Long,
            SchemaType::String => Self::Text,
            SchemaType::Extension { name } => Self::Extension(name.to_string()),
            _ => Self::Any,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("a boolean"),
            Self::Long => f.write_str("a whole number"),
            Self::Text | Self::Parameter => f.write_str("a string"),
            Self::Set(element) if **element == Self::Any => f.write_str("a set"),
            Self::Set(element) => write!(f, "a set (each item {element})"),
            Self::Record => f.write_str("a record"),
            Self::Entity(name) => write!(f, "an entity of type `{name}`"),
            Self::Extension(name) => write!(f, "a value of type `{name}`"),
            Self::Any => f.write_str("any value"),
        }
    }
}
