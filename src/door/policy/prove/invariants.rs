//! What is true of every request that the door puts to its policy. A proof assumes these, and says so.

use cedar_policy_core::ast::Expr;

use super::logic::{all, any, not};
use crate::door::args::MAX_JSON_BYTES;
use crate::door::config::{Config, Release};
use crate::door::policy::Simulator;
use crate::door::routes::{Pattern, Route};

/// In words, and as Cedar conditions in which `arrival` and `args` are short for those members of the context.
pub struct Invariant {
    pub words: String,
    pub conditions: Vec<String>,
}

pub fn of_door(simulator: &Simulator) -> Vec<Invariant> {
    let config = &simulator.file.config;
    let (is_later, checks_signatures) = (simulator.release == Release::Later, simulator.checks_signatures());
    let unsigned = if is_later { r#"arrival.signature == "absent""# } else { "arrival.signature == false" };
    let has_passports = config.trusted_registry_keys.as_ref().is_some_and(|keys| !keys.is_empty());
    let (means, proof) = match (checks_signatures, has_passports) {
        (false, _) => ("a grant", "context has grant"),
        (true, false) => ("a grant or a signature", r#"context has grant || arrival.signature == "verified""#),
        (true, true) => (
            "a grant, a signature or a passport",
            r#"context has grant || arrival.signature == "verified" || arrival has passport"#,
        ),
    };
    let mut invariants = vec![
        invariant(
            &format!("an arrival is verified only by {means}; a verified grant has the route in its scopes"),
            [
                &format!(r#"arrival.class != "verified" || {proof}"#),
                r#"(context has grant) == (arrival.grant == "verified")"#,
                r#"!(context has grant) || arrival.class == "verified" && context.grant.principal != """#,
                "!(context has grant) || context.grant.scopes.contains(arrival.route)",
                r#"(arrival has grantError) != ["verified", "absent"].contains(arrival.grant)"#,
            ],
        ),
        invariant(
            "an arrival is unknown exactly when it presents nothing; only a verified name becomes the principal",
            [
                &format!(
                    r#"arrival has passport || (arrival.class == "unknown")
                        == (arrival.grant == "absent" && !(arrival has declared) && {unsigned})"#
                ),
                &format!(
                    r#"arrival has passport || arrival.grant != "absent" || !({}) ||
                        arrival.subject == (if arrival has declared then arrival.declared else "unknown")"#,
                    if checks_signatures { unsigned } else { "true" }
                ),
                r#"arrival.subject != "" && (!(arrival has declared) || arrival.declared != "")"#,
            ],
        ),
        invariant(
            "rates count the request itself, and a burst is part of its minute",
            [
                "1 <= arrival.rate.burst && arrival.rate.burst <= arrival.rate.minute",
                r#"(arrival.rate.by == "agent") == (arrival.class == "verified")"#,
            ],
        ),
        invariant(
            &format!("the method and the path choose the route; all else is `{}`", config.unmatched_route),
            ["arrival.path == args.path && arrival.method == args.method", r#"args.path like "/*""#],
        ),
    ];
    if !config.is_authz() {
        let (limit, seen) = (config.max_body_bytes, config.max_body_bytes.min(MAX_JSON_BYTES as u64));
        invariants.push(invariant(
            &format!("a body may be of any type and size; the policy sees at most {seen} bytes of JSON"),
            [
                &format!("0 <= args.bodyBytes && (args has bodyDigest) == (args.bodyBytes <= {limit})"),
                "if args has bodyDigest then !(args has bodyOversized) else args.bodyOversized",
                &format!(r#"!(args has body) || 1 <= args.bodyBytes && args.bodyBytes <= {seen}"#),
                r#"!(args has body) || args.headers has "content-type""#,
            ],
        ));
    }
    if let Some(challenge) = &config.challenge {
        invariants.push(invariant(
            "the challenge is the configured provider's, and has one of its four outcomes",
            [
                &format!("arrival.challenge.provider == {}", serde_json::json!(challenge.provider)),
                r#"!(arrival.challenge has error) || ["failed", "unavailable"].contains(arrival.challenge.outcome)"#,
            ],
        ));
    }
    if is_later && !checks_signatures {
        let unchecked = r#"["unchecked", "absent"].contains(arrival.signature)"#;
        invariants.push(invariant("without `webBotAuth` no signature is checked", [unchecked]));
    }
    invariants
}

fn invariant<const N: usize>(words: &str, conditions: [&str; N]) -> Invariant {
    Invariant { words: words.into(), conditions: conditions.map(String::from).into() }
}

/// Parses one of our own conditions.
pub fn cedar(text: &str) -> Expr {
    let text = text.replace("arrival", "context.facts.arrival").replace("args", "context.args");
    text.parse().expect("our conditions are valid Cedar")
}

/// That a request's method and path lead to this action.
pub fn on_route(config: &Config, name: &str) -> Expr {
    let routes = &config.routes;
    let named = routes.iter().position(|route| route.name == name).map(|position| {
        let earlier = routes[..position].iter().filter(|earlier| overlap(earlier, &routes[position]));
        all([matches(&routes[position]), not(any(earlier.map(matches)))])
    });
    let is_unmatched = name == config.unmatched_route;
    let unmatched = is_unmatched.then(|| not(any(routes.iter().map(matches))));
    let decoded = all([not(cedar(r#"args.path like "*//*""#)), any(named.into_iter().chain(unmatched))]);
    // A path that does not decode matches no route, and the policy sees it as it was sent.
    let undecoded = all([Expr::val(is_unmatched), cedar(r#"args.path like "*%*""#)]);
    all([Expr::is_eq(cedar("arrival.route"), Expr::val(name)), any([decoded, undecoded])])
}

/// A path that the route takes.
pub fn sample_path(route: &Route) -> &str {
    match route.pattern() {
        Some(Pattern::Exact(path) | Pattern::Prefix(path)) => path,
        _ => "/",
    }
}

fn overlap(one: &Route, other: &Route) -> bool {
    let takes = |route: &Route, path| route.pattern().is_some_and(|pattern| pattern.matches(path));
    takes(one, sample_path(other)) || takes(other, sample_path(one))
}

fn matches(route: &Route) -> Expr {
    use cedar_policy_core::ast::PatternElem::{Char, Wildcard};
    let member = |name: &str| Expr::get_attr(Expr::get_attr(Expr::var(CONTEXT), "args".into()), name.into());
    let is = |name, value: &str| Expr::is_eq(member(name), Expr::val(value));
    let methods = route.methods.as_ref().map(|methods| any(methods.iter().map(|method| is("method", method.as_str()))));
    let paths = match route.pattern() {
        Some(pattern @ Pattern::Exact(path)) => {
            let spellings = [path.into(), format!("{path}/")].into_iter().filter(|path| pattern.matches(path));
            Some(any(spellings.map(|path| is("path", &path))))
        }
        Some(Pattern::Prefix(stem)) => {
            let below = stem.chars().map(Char).chain([Char('/'), Wildcard]).collect();
            Some(any([is("path", stem), Expr::like(member("path"), below)]))
        }
        _ => None,
    };
    all(methods.into_iter().chain(paths))
}

const CONTEXT: cedar_policy_core::ast::Var = cedar_policy_core::ast::Var::Context;
