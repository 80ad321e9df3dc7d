//! Reading an attribute, and testing for one.

use cedar_policy_core::ast::{Expr, ExprKind, Var};

use super::Typing;
use super::term::{Kind, Operand, Term, Value};
use crate::door::lint::policy::condition::{Claim, Condition, HEADERS, Optional, Path, is_identifier};
use crate::door::policy::schema::{Field, Presence, Shape};
use crate::lint::{Rule, Span};
use crate::spelling;

/// Below a longer path nothing is followed: each step copies the path, and `has` takes any number of steps.
const MAX_PATH_BYTES: usize = 512;

impl<'a> Typing<'a> {
    pub(super) fn read(&mut self, expr: &Expr) -> Term<'a> {
        let term = self.walk(expr);
        if let Value::Place(place) = &term.value {
            self.reads.push(place.path.clone());
            self.steps.extend(place.optional().map(|read| Condition::test(Claim::Reads(read), &term.span)));
        }
        term
    }

    pub(super) fn has<'n>(&mut self, owner: &Expr, names: impl IntoIterator<Item = &'n str>, span: &Span) -> Condition {
        let owner = self.term(owner);
        let idle_before = self.idle_guards.len();
        self.is_guarding = true;
        let found = names.into_iter().fold(owner, |owner, name| self.member(owner, name, span));
        self.is_guarding = false;
        match found.value {
            _ if self.idle_guards.len() > idle_before => Condition::test(Claim::Idle, span),
            Value::Place(place) if place.uncertain.is_empty() => Condition::Constant(true),
            Value::Place(place) => Condition::test(Claim::Has(place.path), span),
            _ => self.opaque([&found], span),
        }
    }

    pub(super) fn no_tags(&mut self, span: &Span) -> Value<'a> {
        self.say(Rule::UnknownAttribute, span, "the door's entities have no tags", "read `context.facts.arrival`");
        Value::Broken
    }

    fn walk(&mut self, expr: &Expr) -> Term<'a> {
        let span = self.span(expr);
        match expr.expr_kind() {
            ExprKind::Var(Var::Context) => {
                let place = Operand {
                    path: Path::new("context"),
                    shape: Some(self.context),
                    uncertain: Vec::new(),
                    is_guessed: false,
                };
                Term { kind: Kind::Record, value: Value::Place(place), span }
            }
            ExprKind::GetAttr { expr: owner, attr } => {
                let owner = self.walk(owner);
                self.member(owner, attr, &span)
            }
            _ => self.term(expr),
        }
    }

    fn member(&mut self, owner: Term<'a>, name: &str, span: &Span) -> Term<'a> {
        // One that is looked for in the wrong place counts too: that is the mistake.
        self.reads_challenge |= name == "challenge" && !owner.path().is_some_and(|path| path.is_within("context.args"));
        if let Kind::Entity(entity) = owner.kind {
            let message = format!("the door's `{entity}` has no attributes, so it has no `{name}`");
            let help =
                "compare the entity itself, as in `principal == Agent::\"name\"`, or read `context.facts.arrival`";
            self.say(Rule::UnknownAttribute, &self.name_span(name, span), message, help);
            return Term::broken(span);
        }
        let owner = self.expect(owner, &Kind::Record);
        let mut place = match owner.value {
            Value::Place(place) if place.path.as_str().len() <= MAX_PATH_BYTES => place,
            _ => return Term { kind: Kind::Any, value: Value::from_operands([&owner]), span: span.clone() },
        };
        let (name, shape, is_optional) = match place.shape {
            Some(Shape::Record(fields)) => {
                let Some(field) = self.field(&place.path, fields, name, span) else { return Term::broken(span) };
                place.is_guessed |= field.name != name;
                self.reads_challenge |= field.name == "challenge";
                (field.name, Some(&field.shape), field.presence == Presence::Sometimes)
            }
            Some(Shape::Signals) => (name, place.shape, false),
            Some(Shape::Query) => (name, None, true),
            shape => (name, shape, true),
        };
        if is_optional || !place.uncertain.is_empty() {
            place.uncertain.push((place.path.clone(), name.into(), is_optional));
        }
        let place = Operand { path: place.path.child(name), shape, ..place };
        Term { kind: shape.into(), value: Value::Place(place), span: span.clone() }
    }

    /// The field of this name or, after an error, the one that was meant.
    fn field(&mut self, owner: &Path, fields: &'a [Field], name: &str, span: &Span) -> Option<&'a Field> {
        let named = |name: &str| fields.iter().find(|field| field.name == name);
        if let Some(field) = named(name) {
            let Presence::Never(absence) = field.presence else { return Some(field) };
            self.absent(field.name, absence, self.name_span(name, span));
            return None;
        }
        let present =
            fields.iter().filter(|field| !matches!(field.presence, Presence::Never(_))).map(|field| field.name);
        let meant = spelling::nearest(name, present.clone());
        let (rule, message, help) = match (owner.as_str(), meant, find(self.context, &Path::new("context"), name)) {
            (HEADERS, ..) => (Rule::UnknownHeader, format!("a policy is never given the header `{name}`"), None),
            (_, None, Some(elsewhere)) => (
                Rule::UnknownAttribute,
                format!("`{owner}` has no `{name}`"),
                Some(format!("did you mean `{elsewhere}`?")),
            ),
            ("context.args", None, None) => {
                let help = format!("the caller's own fields are under `{owner}.body` and `{owner}.query`");
                (Rule::UnknownAttribute, format!("`{owner}` has no `{name}`"), Some(help))
            }
            _ => (Rule::UnknownAttribute, format!("`{owner}` has no `{name}`"), None),
        };
        self.say(rule, &self.name_span(name, span), message, help.unwrap_or_else(|| spelling::advice(meant, present)));
        named(meant?)
    }

    /// The name itself, within the expression that ends in it.
    fn name_span(&self, name: &str, span: &Span) -> Span {
        let text = self.report.source.text.get(span.clone()).unwrap_or_default();
        let is_whole = |at: usize| {
            let is_part = |character: char| character.is_alphanumeric() || character == '_';
            !text[..at].ends_with(is_part) && !text[at + name.len()..].starts_with(is_part)
        };
        let found = text.rmatch_indices(name).find(|(at, _)| is_whole(*at));
        found.map_or(span.clone(), |(at, _)| span.start + at..span.start + at + name.len())
    }
}

impl Operand<'_> {
    fn optional(&self) -> Option<Optional> {
        let last = self.uncertain.iter().rposition(|(.., is_optional)| *is_optional).filter(|_| !self.is_guessed)?;
        let steps = &self.uncertain[..=last];
        let names: Vec<_> = steps.iter().map(|(_, name, _)| name.as_str()).collect();
        let guard = match names.iter().all(|name| is_identifier(name)) {
            true => format!("{} has {}", steps[0].0, names.join(".")),
            false => {
                steps.iter().map(|(owner, name, _)| format!("{owner} has {name:?}")).collect::<Vec<_>>().join(" && ")
            }
        };
        let path = |(owner, name, _): &(Path, String, bool)| owner.child(name);
        Some(Optional { path: path(&steps[last]), root: path(&steps[0]), guard })
    }
}

/// Where in the context a field of this name is, the nearest to the top first.
fn find(shape: &Shape, path: &Path, name: &str) -> Option<Path> {
    let Shape::Record(fields) = shape else { return None };
    let mut present = fields.iter().filter(|field| !matches!(field.presence, Presence::Never(_)));
    match present.clone().any(|field| field.name == name) {
        true => Some(path.child(name)),
        false => present.find_map(|field| find(&field.shape, &path.child(field.name), name)),
    }
}
