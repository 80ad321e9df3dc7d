//! Operators: whether their operands' types fit, and whether a field ever takes the value named.

use cedar_policy_core::ast::{BinaryOp, EntityType, Expr, ExprKind, Literal, Pattern, PatternElem};
use indexmap::IndexSet;

use super::Typing;
use super::term::{Kind, Operand, Term, Value};
use crate::door::lint::policy::condition::{Claim, Condition, GRANT_OUTCOME, METHOD, PATH, QUERY, ROUTE, SIGNATURE};
use crate::door::policy::gives_boolean;
use crate::door::policy::schema::Shape;
use crate::lint::{Rule, Span};
use crate::spelling;

impl<'a> Typing<'a> {
    pub(super) fn comparison(&mut self, op: BinaryOp, left: &Expr, right: &Expr, span: &Span) -> Condition {
        let any_set = Kind::Set(Kind::Any.into());
        match op {
            BinaryOp::Eq => self.equality(left, right, span),
            BinaryOp::In => {
                let (entity, group) = (self.term(left), self.term(right));
                if !matches!(entity.kind, Kind::Entity(_)) && !entity.is_broken() {
                    let help = "to test membership of a set, write `[…].contains(x)`";
                    self.say(Rule::TypeMismatch, &entity.span, "`in` takes only an entity", help);
                    return Condition::test(Claim::Broken, span);
                }
                match &group.value {
                    Value::Set(members) => self.among(&entity, members, span),
                    _ => self.among(&entity, &[group], span),
                }
            }
            BinaryOp::Contains => {
                let (set, item) = (self.operand(left, &any_set), self.term(right));
                match set.value {
                    Value::Set(members) => self.among(&item, &members, span),
                    _ => {
                        let item = self.expect(item, &set.kind.element());
                        self.check_members(&set, &item);
                        self.opaque([&set, &item], span)
                    }
                }
            }
            BinaryOp::ContainsAll | BinaryOp::ContainsAny => {
                let set = self.operand(left, &any_set);
                let other = self.operand(right, &Kind::Set(set.kind.element().into()));
                for (field, listed) in [(&set, &other), (&other, &set)] {
                    self.check_members(field, listed);
                }
                self.opaque([&set, &other], span)
            }
            BinaryOp::Less | BinaryOp::LessEq => self.order(left, right, op == BinaryOp::Less, span),
            _ => {
                self.no_tags(span);
                Condition::test(Claim::Broken, span)
            }
        }
    }

    pub(super) fn like(&mut self, text: &Expr, pattern: &Pattern, span: &Span) -> Condition {
        let text = self.operand(text, &Kind::Text);
        let Value::Place(place) = &text.value else { return self.opaque([&text], span) };
        if place.path.as_str() == ROUTE && self.door.are_routes_known {
            return self.routes_like(place, pattern, span);
        }
        let help = match (values(place), pattern.iter().next()) {
            (Some(values), _) if !values.iter().any(|value| pattern.wildcard_match(value)) => {
                spelling::advice(None, values.iter().copied())
            }
            (_, Some(PatternElem::Char(first))) if place.path.as_str() == PATH && *first != '/' => ROOTED.into(),
            _ => {
                self.check_pattern(&place.path, pattern, span);
                return Condition::test(Claim::Like(place.path.clone(), pattern.clone()), span);
            }
        };
        self.say(Rule::ImpossibleValue, span, format!("`{}` is never like \"{pattern}\"", place.path), help);
        Condition::test(Claim::Broken, span)
    }

    /// The pattern becomes the routes that it matches, so that the policy is filed under them.
    fn routes_like(&mut self, route: &Operand, pattern: &Pattern, span: &Span) -> Condition {
        let start: String = pattern
            .iter()
            .map_while(|it| if let PatternElem::Char(plain) = it { Some(*plain) } else { None })
            .collect();
        let known = self.door.routes.keys();
        let matched: IndexSet<_> =
            known.clone().filter(|name| name.starts_with(&start) && pattern.wildcard_match(name)).cloned().collect();
        if matched.is_empty() {
            let help = spelling::advice(None, known.map(String::as_str));
            self.say(Rule::UnknownAction, span, format!("no route is like \"{pattern}\""), help);
            return Condition::test(Claim::Broken, span);
        }
        Condition::test(Claim::OneOf(route.path.clone(), matched), span)
    }

    pub(super) fn is(&mut self, entity: &Expr, entity_type: &EntityType) -> Condition {
        let (entity, span) = (self.term(entity), self.locate(entity_type.loc().or(entity_type.name().loc())));
        let Some(name) = self.entity_type(entity_type) else { return Condition::test(Claim::Broken, &span) };
        match self.expect(Term { span: span.clone(), ..entity }, &Kind::Entity(name)).is_broken() {
            true => Condition::test(Claim::Broken, &span),
            false => Condition::Constant(true),
        }
    }

    pub(super) fn entity_type(&mut self, entity_type: &EntityType) -> Option<&'static str> {
        let name = entity_type.to_string();
        let known = ["Agent", "Action", "Tool"].into_iter().find(|known| *known == name);
        if known.is_none() {
            let help =
                "the principal is an `Agent`, the action an `Action` and the resource a `Tool`, with no namespace";
            let span = self.locate(entity_type.loc().or(entity_type.name().loc()));
            self.say(Rule::UnknownEntityType, &span, format!("the door has no entity type `{name}`"), help);
        }
        known
    }

    pub(super) fn operand(&mut self, expr: &Expr, wanted: &Kind) -> Term<'a> {
        let term = self.term(expr);
        self.expect(term, wanted)
    }

    /// For a place where any other type is an evaluation error.
    pub(super) fn expect(&mut self, term: Term<'a>, wanted: &Kind) -> Term<'a> {
        if term.kind.meets(wanted) {
            return if self.is_used_alike(&term, wanted, true) { term } else { Term::broken(&term.span) };
        }
        let message = format!("{} is {}, and {wanted} is needed here", self.describe(&term), term.kind);
        let help = mismatch_help(&term, wanted);
        self.say(Rule::TypeMismatch, &term.span, message, help);
        Term::broken(&term.span)
    }

    fn equality(&mut self, left: &Expr, right: &Expr, span: &Span) -> Condition {
        let (other, flag) = match (left.expr_kind(), right.expr_kind()) {
            (_, ExprKind::Lit(Literal::Bool(flag))) => (left, *flag),
            (ExprKind::Lit(Literal::Bool(flag)), _) => (right, *flag),
            _ => {
                let (left, right) = (self.term(left), self.term(right));
                return if left.path().is_some() {
                    self.among(&left, &[right], span)
                } else {
                    self.among(&right, &[left], span)
                };
            }
        };
        let test = match gives_boolean(other) {
            true => self.condition(other),
            false => {
                let (other, literal) =
                    (self.term(other), Term { kind: Kind::Bool, value: Value::Computed, span: span.clone() });
                match other.path().filter(|_| other.kind == Kind::Bool) {
                    Some(path) => Condition::test(Claim::IsTrue(path.clone()), span),
                    None => self.among(&other, &[literal], span),
                }
            }
        };
        if flag { test } else { test.negated() }
    }

    fn among(&mut self, subject: &Term<'a>, choices: &[Term<'a>], span: &Span) -> Condition {
        let (mut names, mut numbers, mut is_broken) = (Vec::new(), Vec::new(), false);
        for choice in choices {
            if !subject.kind.meets(&choice.kind) {
                let message =
                    format!("{} is {}, so it never equals {}", self.describe(subject), subject.kind, choice.kind);
                let help = mismatch_help(subject, &choice.kind);
                if let Some(finding) = self.say(Rule::TypeMismatch, &choice.span, message, help) {
                    finding.effect("the comparison is always false, with no error to show for it");
                }
                is_broken = true;
            } else if !self.is_used_alike(subject, &choice.kind, false) {
                is_broken = true;
            } else if let (Value::Place(place), Value::Name(name)) = (&subject.value, &choice.value) {
                let meant = self.value_of(place, name, &choice.span);
                is_broken |= meant.is_none();
                names.extend(meant);
            } else if let Value::Number(number) = choice.value {
                numbers.push(number);
            }
        }
        match subject.path() {
            _ if is_broken => Condition::test(Claim::Broken, span),
            Some(path) if names.len() == choices.len() => {
                Condition::test(Claim::OneOf(path.clone(), names.into_iter().collect()), span)
            }
            Some(path) if numbers.len() == choices.len() => {
                Condition::test(Claim::NumberIn(path.clone(), numbers), span)
            }
            _ => self.opaque(choices.iter().chain([subject]), span),
        }
    }

    /// `name` if the place can hold it or, after an error, the value that was meant.
    fn value_of(&mut self, place: &Operand, name: &str, span: &Span) -> Option<String> {
        let (door, path) = (self.door, place.path.as_str());
        let never = || format!("`{path}` is never \"{name}\"");
        let (rule, message, meant, help) = match values(place) {
            Some(values) if !values.contains(&name) => {
                let meant = spelling::nearest(name, values.iter().copied());
                let help = match (path, name) {
                    (GRANT_OUTCOME, "revoked" | "wrong-sender") => LATER.into(),
                    (_, "human") => {
                        "a person arrives as `unknown`; to admit people, require a passed `challenge`".into()
                    }
                    _ => spelling::advice(meant, values.iter().copied()),
                };
                (Rule::ImpossibleValue, never(), meant, help)
            }
            None if path == PATH && !name.starts_with('/') => (Rule::ImpossibleValue, never(), None, ROOTED.into()),
            None if path == ROUTE && !door.routes.contains_key(name) => {
                let routes = door.routes.keys().map(String::as_str);
                self.unknown_routes += 1;
                let may_guess = self.unknown_routes <= spelling::MAX_GUESSES;
                let meant = may_guess.then(|| spelling::nearest(name, routes.clone())).flatten();
                if meant.is_none() && !door.are_routes_known {
                    return Some(name.into());
                }
                let help = match name.contains('*') {
                    true => format!("`*` is no wildcard in a name: list the routes, or match `{ROUTE}` with `like`"),
                    false => spelling::advice(meant, routes),
                };
                (Rule::UnknownAction, format!("there is no route `{name}`"), meant, help)
            }
            None if path == ROUTE => return Some(name.into()),
            _ => {
                self.check_string(&place.path, name, span);
                return Some(name.into());
            }
        };
        self.say(rule, span, message, help);
        meant.map(Into::into)
    }

    /// `left < right` or `left <= right`; Cedar turns `>` and `>=` into their negations.
    fn order(&mut self, left: &Expr, right: &Expr, is_strict: bool, span: &Span) -> Condition {
        let terms = [left, right].map(|side| self.term(side));
        let is_time = |kind: &&Kind| matches!(kind, Kind::Extension(name) if name == "datetime" || name == "duration");
        let wanted = terms.iter().map(|term| &term.kind).find(is_time).cloned().unwrap_or(Kind::Long);
        let [left, right] = terms;
        let left = self.expect(left, &wanted);
        let right = if left.is_broken() { right } else { self.expect(right, &wanted) };
        let at_most = |place: &Operand, bound: i64, is_excluded: bool| {
            Condition::test(Claim::AtMost(place.path.clone(), i128::from(bound) - i128::from(is_excluded)), span)
        };
        match (&left.value, &right.value) {
            (Value::Place(place), Value::Number(bound)) => at_most(place, *bound, is_strict),
            (Value::Number(bound), Value::Place(place)) => at_most(place, *bound, !is_strict).negated(),
            _ => self.opaque([&left, &right], span),
        }
    }

    /// Notes how a value of the caller's is used. It is false, after a warning, if an earlier use disagrees.
    fn is_used_alike(&mut self, term: &Term, kind: &Kind, is_insisted_on: bool) -> bool {
        let Some(path) = term.path().filter(|_| term.kind.is_open() && !kind.is_open()) else { return true };
        let (earlier, was_insisted_on) = self.uses.entry(path.clone()).or_insert((kind.clone(), is_insisted_on));
        if earlier.meets(kind) || !(*was_insisted_on || is_insisted_on) {
            *was_insisted_on |= is_insisted_on;
            return true;
        }
        // `amount == "all" || amount <= 50` works. A parameter's other strings would fail at `contains`.
        if !*was_insisted_on && !path.is_within(QUERY) {
            (*earlier, *was_insisted_on) = (kind.clone(), true);
            return true;
        }
        let message = format!("`{path}` is used both as {earlier} and as {kind}");
        let help = match path.is_within(QUERY) {
            true => "compare it with `==` in a permit, which a repeated parameter then fails",
            false => "use it as one type",
        };
        self.say(Rule::MixedTypes, &term.span, message, help);
        false
    }

    fn describe(&self, term: &Term) -> String {
        match (&term.kind, term.path()) {
            (Kind::Entity("Action"), Some(_)) => "`action`".into(),
            (Kind::Entity("Tool"), Some(_)) => "`resource`".into(),
            (_, Some(path)) => format!("`{path}`"),
            (_, None) => {
                let text = self
                    .report
                    .source
                    .text
                    .get(term.span.clone())
                    .filter(|text| text.len() <= 60 && !text.contains('\n'));
                text.map_or("this".into(), |text| format!("`{text}`"))
            }
        }
    }
}

/// All that a string can be, where that is known.
fn values(place: &Operand) -> Option<&'static [&'static str]> {
    match place.shape {
        Some(Shape::OneOf(values)) => Some(values),
        _ => (place.path.as_str() == METHOD).then_some(METHODS),
    }
}

fn mismatch_help(term: &Term, wanted: &Kind) -> String {
    let is_signature = term.path().is_some_and(|path| path.as_str() == SIGNATURE);
    match (&term.kind, wanted) {
        (Kind::Text, Kind::Bool) if is_signature => {
            "from 0.16.7 it is a string: write `signature == \"verified\"`".into()
        }
        (Kind::Bool, Kind::Text) if is_signature => format!("before 0.16.7 it is `true` or `false`; {LATER}"),
        (Kind::Parameter, _) => "a query parameter is always text: compare it with a string, such as \"1\"".into(),
        (Kind::Entity(name), _) => format!("write an entity of that type, such as `{name}::\"name\"`"),
        (Kind::Record, _) if let Value::Place(Operand { shape: Some(Shape::Record(fields)), .. }) = &term.value => {
            format!("read a field of it: {}", spelling::advice(None, fields.iter().map(|field| field.name)))
        }
        (Kind::Text, Kind::Set(_)) => "to search in a string, write `like \"*text*\"`".into(),
        (Kind::Set(_), Kind::Text) => "to search in a set, write `.contains(\"text\")`".into(),
        (Kind::Text, Kind::Long) | (Kind::Long, Kind::Text) => {
            "write the number without quotes, or compare two strings".into()
        }
        _ => format!("use {wanted} on both sides, or read another attribute"),
    }
}

const LATER: &str = "if the door is of release 0.16.7 or later, pass --door-version";
const ROOTED: &str = "a path starts with `/`";

/// All that the door's HTTP parser lets through, the usual ones first.
#[rustfmt::skip]
const METHODS: &[&str] = &[
    "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "CONNECT", "QUERY", "PURGE", "PROPFIND",
    "PROPPATCH", "MKCOL", "COPY", "MOVE", "LOCK", "UNLOCK", "SEARCH", "REPORT", "ACL", "BIND", "REBIND", "UNBIND",
    "CHECKOUT", "MERGE", "MKACTIVITY", "MKCALENDAR", "LINK", "UNLINK", "M-SEARCH", "NOTIFY", "SUBSCRIBE",
    "UNSUBSCRIBE", "SOURCE",
];
