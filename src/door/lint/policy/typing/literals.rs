//! Strings that are compared letter for letter, and that their author meant as something else.

use std::net::SocketAddr;

use cedar_policy_core::ast::{Pattern, PatternElem};
use percent_encoding::percent_decode_str;

use super::Typing;
use super::term::{Term, Value};
use crate::door::lint::policy::condition::{BODY, PATH, PRINCIPAL, Path, QUERY, REMOTE};
use crate::lint::{Rule, Span};

/// A string or a pattern, and what it is held against.
struct Literal<'a> {
    field: &'a Path,
    text: &'a str,
    is_pattern: bool,
}

/// Whether a literal makes this mistake, what the mistake is, and the fix.
type Mistake = (fn(&Literal) -> bool, &'static str, &'static str);

const MISTAKES: [Mistake; 13] = [
    (
        |it| it.is_regex(),
        "Cedar has no regular expressions",
        "use `like`, which matches the whole string and whose only wildcard is `*`; join choices with `||`",
    ),
    (
        |it| it.is(PRINCIPAL) && it.text.contains('*'),
        "`*` is no wildcard in an entity's name",
        "leave `principal` open, require a verified arrival, and match `context.facts.arrival.subject` with `like`",
    ),
    (
        |it| !it.is_pattern && it.has_wildcard(),
        "`*` is a wildcard only after `like`",
        "compare with `like`, once for each pattern",
    ),
    (
        |it| it.is_pattern && !it.text.contains('*') && (it.text.starts_with('%') || it.text.ends_with('%')),
        "`%` is no wildcard",
        "write `*`",
    ),
    (
        |it| it.is(PATH) && it.text.split('/').any(is_parameter),
        "Cedar has no path parameters",
        "use `like`, with `*` in place of the parameter",
    ),
    (
        |it| it.is(PATH) && it.text.contains(['?', '#']) && !it.seeks_anywhere(),
        "the path holds no query or fragment, and `?` is no wildcard",
        "test the path alone, and a parameter in `context.args.query`",
    ),
    (
        |it| it.is(PATH) && !it.seeks_anywhere() && percent_decode_str(it.text).ne(it.text.bytes()),
        "the policy sees the path decoded",
        "write the character itself",
    ),
    (
        |it| it.is(PATH) && ["//", "/./", "/../"].iter().any(|odd| it.text.contains(odd)),
        "the policy sees the path without empty and dot segments",
        "write the path that it leads to; the door has already resolved such segments",
    ),
    (
        |it| {
            it.is(REMOTE)
                && (it.text.contains(['/', '-']) || it.text == "localhost" || it.text.parse::<SocketAddr>().is_ok())
        },
        "`remote` is one bare address, compared as text",
        "write an address with no port, or match a range with `like`, as in `like \"10.*\"`",
    ),
    (
        |it| it.is(HOST) && it.text.contains('/'),
        "`host` has no scheme and no path",
        "write the name alone, with its port if callers send one",
    ),
    (
        |it| it.is(CONTENT_TYPE) && !it.text.contains('*') && (it.text == "multipart/form-data" || it.is_word()),
        "a `content-type` has a type and a subtype, and a multipart one a boundary too",
        "match its start, as in `like \"application/json*\"`",
    ),
    (
        |it| it.is_pattern && !it.text.contains('*') && (it.is(USER_AGENT) || it.is(PATH) && it.is_folder()),
        "`like` matches the whole string",
        "put `*` wherever more may stand, or use `==` if nothing may",
    ),
    (
        |it| !it.is_callers_data() && it.text.trim() != it.text,
        "white space counts",
        "remove the white space at its start or end",
    ),
];

const HOST: &str = "context.args.headers.host";
const ACCEPT: &str = "context.args.headers.accept";
const CONTENT_TYPE: &str = "context.args.headers[\"content-type\"]";
const USER_AGENT: &str = "context.args.headers[\"user-agent\"]";

impl Typing<'_> {
    pub(super) fn check_string(&mut self, field: &Path, text: &str, span: &Span) {
        self.check_literal(&Literal { field, text, is_pattern: false }, span);
    }

    /// `sought` is a string, or a set of them, that is looked for in `set`.
    pub(super) fn check_members(&mut self, set: &Term, sought: &Term) {
        match (set.path(), &sought.value) {
            // A grant may have the scope `*`.
            (Some(field), Value::Name(text)) if text != "*" => self.check_string(field, text, &sought.span),
            (Some(_), Value::Set(members)) => members.iter().for_each(|member| self.check_members(set, member)),
            _ => {}
        }
    }

    pub(super) fn check_pattern(&mut self, field: &Path, pattern: &Pattern, span: &Span) {
        let spelt = |element: &PatternElem| if let PatternElem::Char(plain) = element { *plain } else { '*' };
        let text: String = pattern.iter().map(spelt).collect();
        self.check_literal(&Literal { field, text: &text, is_pattern: true }, span);
    }

    fn check_literal(&mut self, literal: &Literal, span: &Span) {
        if let Some((_, why, fix)) = MISTAKES.iter().find(|(is_made, ..)| is_made(literal)) {
            let message = format!("\"{}\" does not match what it seems to: {why}", literal.text);
            self.say(Rule::LiteralText, span, message, *fix);
        }
    }
}

impl Literal<'_> {
    fn is(&self, field: &str) -> bool {
        self.field.as_str() == field
    }

    /// It can hold any text, so only the plainest mistakes are reported.
    fn is_callers_data(&self) -> bool {
        self.field.is_within(BODY) || self.field.is_within(QUERY)
    }

    fn has_wildcard(&self) -> bool {
        let is_open_ended = self.text.starts_with('*') || self.text.ends_with('*');
        match self.is_callers_data() {
            true => is_open_ended && self.text.contains(char::is_alphanumeric),
            false => self.text.contains('*') && !(self.is(ACCEPT) && self.text.contains("/*")),
        }
    }

    fn is_regex(&self) -> bool {
        if self.is_callers_data() && !self.is_pattern {
            return false;
        }
        let text = self.text;
        // `/.*` and `*/.*` are the way to name hidden files, and `10.*` a network.
        let has_dot_star =
            text.starts_with(".*") || text.ends_with("/.*") && text.matches('*').count() == 1 && text != "/.*";
        let has_choice = text.split_once('|').is_some_and(|(one, other)| {
            one.ends_with(char::is_alphanumeric) && other.starts_with(|it: char| it.is_alphanumeric() || it == '/')
        });
        text.starts_with('^')
            || text.ends_with('$') && !self.is_callers_data()
            || has_dot_star
            // An identity provider's names look like `auth0|123`.
            || has_choice && (self.is(PATH) || self.is(USER_AGENT))
            || ["[0-9", "[a-z", "[A-Z", "[^", "\\d", "\\w", "(?", "(.*)", "/.+"].iter().any(|mark| text.contains(mark))
    }

    /// `*%2e*` or `*?*`, which looks for what a second decoding would bring out.
    fn seeks_anywhere(&self) -> bool {
        self.is_pattern && self.text.starts_with('*') && self.text.ends_with('*') && !self.text.contains('=')
    }

    fn is_word(&self) -> bool {
        !self.text.is_empty() && !self.text.contains('/')
    }

    fn is_folder(&self) -> bool {
        self.text.len() > 1 && self.text.ends_with('/')
    }
}

/// `:id`, `{id}`, `<id>` or `[id]`.
fn is_parameter(segment: &str) -> bool {
    let is_within = |(open, close): &(char, char)| segment.starts_with(*open) && segment.ends_with(*close);
    segment.strip_prefix(':').is_some_and(|name| name.starts_with(char::is_alphabetic))
        || [('{', '}'), ('<', '>'), ('[', ']')].iter().any(is_within)
}
