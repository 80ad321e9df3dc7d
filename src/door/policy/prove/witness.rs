//! From the solver's values to an HTTP request, and the preferences that make it an ordinary one.

use std::net::IpAddr;

use cedar_policy::{Context, EvalResult};
use cedar_policy_core::ast::Expr;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::invariants::{cedar, sample_path};
use super::logic::{any, equal, not};
use super::model::{self, Attribute, Extension, Facet, Kind, Model, Path, within};
use super::translate::Translator;
use crate::door::arrival::{ChallengeOutcome, GrantStatus, SignatureStatus};
use crate::door::config::Config;
use crate::door::policy::probe::{DEFAULT_HOST, DEFAULT_PRINCIPAL, DEFAULT_REMOTE};
use crate::door::policy::schema::Shape;
use crate::door::policy::{Facts, Probe};
use crate::door::routes::Method;
use crate::door::target::encode_path;

/// That the door goes on to relay the request, which matters more than any other preference.
pub fn relayed() -> [Expr; 2] {
    ["!(args has bodyOversized)", r#"!(args.path like "*%*")"#].map(cedar)
}

/// Conditions that an example should meet if it can, the most wanted first.
pub fn preferences(translator: &mut Translator, config: &Config) -> Vec<Expr> {
    let path = config.routes.iter().find(|route| route.name == translator.route).map_or("/", sample_path);
    let (method, is) = (cedar("args.method"), |member, value: &str| Expr::is_eq(cedar(member), Expr::val(value)));
    let mut preferences = vec![any(Method::ALL.map(|it| Expr::is_eq(method.clone(), Expr::val(it.as_str()))))];
    preferences.extend([is("args.path", path), is("args.path", &format!("{}/a", path.trim_end_matches('/')))]);
    preferences.extend(USUAL.map(cedar));
    preferences.push(cedar(&format!("!(args has bodyOversized) || args.bodyBytes == {}", config.max_body_bytes + 1)));
    let mut preferences: Vec<_> = preferences.iter().map(|preference| translator.condition(preference)).collect();

    let model = &translator.model;
    let unknowns = model.unknowns.iter().enumerate().filter(|(_, (path, _))| model.attributes.contains_key(path));
    for (index, (path, facet)) in unknowns {
        let unknown = model::unknown(index);
        let is_address = model.unknowns.contains(&(path.clone(), Facet::Parsed(Extension::Ip)));
        let address = |text: &str| equal(&unknown, &cedar(&format!("ip({text:?})")));
        let usual_text = match &path[path.len() - 1][..] {
            "remote" if path[0] == "facts" => Some(DEFAULT_REMOTE),
            "subject" | "declared" if path[0] == "facts" => Some(SOME_AGENT),
            "principal" if path[0] == "grant" => Some(DEFAULT_PRINCIPAL),
            "host" if path[1] == "headers" => Some(DEFAULT_HOST),
            _ => matches!(path.get(1).map(|step| &**step), Some("body" | "query" | "headers")).then_some("a"),
        };
        preferences.extend(match facet {
            Facet::IsPresent | Facet::HasOthers => vec![not(unknown)],
            Facet::Long => vec![equal(&unknown, &Expr::val(1)), within(&unknown, -1000, 1000)],
            Facet::Text if !is_address => Vec::from_iter(usual_text.map(|text| equal(&unknown, &Expr::val(text)))),
            Facet::Texts if path[0] == "grant" => vec![equal(&unknown, &Expr::set([Expr::val(translator.route)]))],
            Facet::Texts | Facet::Longs => vec![Expr::is_empty(unknown)],
            Facet::Parses(_) => vec![unknown],
            Facet::Parsed(Extension::Ip) => vec![any([DEFAULT_REMOTE, "203.0.113.9", "2001:db8::9"].map(address))],
            _ => Vec::new(),
        });
    }
    preferences
}

const USUAL: [&str; 9] = [
    r#"arrival.class == "unknown""#,
    r#"!(args has body) || args.headers["content-type"] == "application/json""#,
    r#"args.method == (if args has body then "POST" else "GET")"#,
    r#"args.headers has host"#,
    r#"!(args has bodyBytes) || args has body || args.bodyBytes == 0"#,
    r#"["absent", "verified"].contains(arrival.grant)"#,
    r#"[false, "absent"].contains(arrival.signature)"#,
    r#"!(arrival has challenge) || arrival.challenge.outcome == "absent""#,
    r#"arrival.rate.minute == arrival.rate.burst"#,
];

/// The requests that may give the context which the solver found. Only a replay shows whether one does.
pub fn probes(model: &Model, solution: &Context, route: &str) -> [Probe; 3] {
    let context = Value::from(Solution { model, solution }.members(&[]));
    let (args, arrival) = (&context["args"], &context["facts"]["arrival"]);
    let text = |value: &Value| value.as_str().map(String::from);
    let mut query = url::form_urlencoded::Serializer::new(String::new());
    for (name, value) in entries(&args["query"]) {
        // It takes two to make a set.
        let values =
            value.as_array().map_or(vec![value], |items| items.iter().cycle().take(items.len().max(2)).collect());
        query.extend_pairs(values.into_iter().filter_map(|value| Some((name, value.as_str()?))));
    }
    let query = Some(query.finish()).filter(|query| !query.is_empty());
    let (path, query) = (text(&args["path"]).unwrap_or_default(), query.map_or(String::new(), |it| format!("?{it}")));
    let body = args.get("body").map(|body| body.to_string().into_bytes());
    let is_implied = |name: &str, value: &Value| match name {
        "host" => value == DEFAULT_HOST,
        _ => name == "content-type" && value == "application/json" && body.is_some(),
    };
    let headers = entries(&args["headers"]).filter(|(name, value)| !is_implied(name, value));
    let probe = Probe {
        method: text(&args["method"]).unwrap_or_default(),
        target: encode_path(&path) + &query,
        headers: headers.filter_map(|(name, value)| Some((name.clone(), text(value)?.into()))).collect(),
        body,
        pad_to: None,
        facts: facts(&context, arrival, route),
    };
    let padded = Probe { pad_to: typed(&args["bodyBytes"]), ..probe.clone() };
    let undecodable = Probe { target: path + &query, ..probe.clone() };
    [probe, padded, undecodable]
}

/// The same with an empty record for one value of its body. The solver may choose `1` for "neither true nor false",
/// which an origin can take for `true`, so that the door withholds it.
pub fn with_inert_values(probe: &Probe) -> Vec<Probe> {
    fn variants(value: &Value) -> Vec<Value> {
        let Value::Object(members) = value else { return vec![json!({})] };
        let with = |name: &String, member| {
            let mut changed = members.clone();
            changed.insert(name.clone(), member);
            Value::Object(changed)
        };
        members.iter().flat_map(|(name, member)| variants(member).into_iter().map(move |it| with(name, it))).collect()
    }
    let body = probe.body.as_ref().and_then(|body| serde_json::from_slice(body).ok());
    body.iter().flat_map(variants).map(|body| Probe { body: Some(body.to_string().into()), ..probe.clone() }).collect()
}

/// Changes that leave out what the solver chose freely. A replay shows which of them a counterexample survives.
pub const SIMPLIFICATIONS: [fn(&mut Probe); 12] = [
    |probe| probe.method = if probe.body.is_some() { "POST" } else { "GET" }.into(),
    |probe| probe.headers.retain(|(name, _)| name != "host"),
    |probe| probe.headers.retain(|(name, _)| name != "content-type"),
    |probe| probe.facts.declared = None,
    |probe| probe.facts.principal = None,
    |probe| probe.facts.scopes.clear(),
    |probe| (probe.facts.agent, probe.facts.grant) = (None, None),
    |probe| probe.facts.agent = probe.facts.agent.as_ref().map(|_| SOME_AGENT.into()),
    |probe| (probe.facts.signature, probe.facts.signature_agent) = (None, None),
    |probe| probe.facts.burst = None,
    |probe| probe.facts.minute = None,
    |probe| probe.facts.challenge = None,
];
const SOME_AGENT: &str = "some-agent";

/// Only what differs from a probe's defaults.
fn facts(context: &Value, arrival: &Value, route: &str) -> Facts {
    let grant = typed(&arrival["grant"]).filter(|status| *status != GrantStatus::Absent);
    let signature = match &arrival["signature"] {
        Value::Bool(is_signed) => is_signed.then_some(SignatureStatus::Unchecked),
        status => typed(status).filter(|status| *status != SignatureStatus::Absent),
    };
    let signer = if grant.is_none() { &arrival["subject"] } else { &arrival["signatureAgent"] };
    let scopes: Vec<String> = typed(&context["grant"]["scopes"]).unwrap_or_default();
    let burst = typed(&arrival["rate"]["burst"]);
    let later = LATER.iter().filter_map(|name| Some((format!("arrival.{name}"), arrival.get(name)?.clone())));
    Facts {
        agent: grant.and_then(|_| typed(&arrival["subject"])),
        principal: typed(&context["grant"]["principal"]).filter(|name| name != DEFAULT_PRINCIPAL),
        scopes: scopes.into_iter().filter(|scope| scope != route).collect(),
        grant: grant.filter(|status| *status != GrantStatus::Verified),
        declared: typed(&arrival["declared"]),
        signature,
        signature_agent: (signature == Some(SignatureStatus::Verified))
            .then(|| typed(signer).unwrap_or("https://agent.example".into())),
        remote: arrival["remote"].as_str().and_then(address).filter(|address| address.to_string() != DEFAULT_REMOTE),
        burst: burst.filter(|burst| *burst != 1),
        minute: typed(&arrival["rate"]["minute"]).filter(|minute| Some(*minute) != burst),
        challenge: typed(&arrival["challenge"]["outcome"]).filter(|outcome| *outcome != ChallengeOutcome::Absent),
        later: later
            .chain(context["facts"].get("partner").map(|verdict| ("partner".into(), verdict.clone())))
            .collect(),
    }
}

const LATER: [&str; 7] =
    ["signatureAgent", "signatureKeyid", "passport", "partner", "admission", "fingerprint", "behaviour"];

/// The solver gives a range for an address, and only the start of one that must be `like "10.*"`.
fn address(text: &str) -> Option<IpAddr> {
    let start = text.split('/').next()?;
    ["", "1", "0.1", "0.0.1"].iter().find_map(|end| format!("{start}{end}").parse().ok())
}

fn entries(record: &Value) -> impl Iterator<Item = (&String, &Value)> {
    record.as_object().into_iter().flatten()
}

fn typed<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

struct Solution<'a> {
    model: &'a Model<'a>,
    solution: &'a Context,
}

impl Solution<'_> {
    fn members(&self, record: &[String]) -> Map<String, Value> {
        let members = self.model.attributes.values().filter_map(|place| {
            let (name, parent) = place.path.split_last()?;
            let is_there = parent == record && self.get(&place.path, Facet::IsPresent) != false;
            is_there.then(|| (name.clone(), self.value(place)))
        });
        members.collect()
    }

    fn value(&self, place: &Attribute) -> Value {
        let (kinds, get) = (place.kinds(), |facet| self.get(&place.path, facet));
        let kind = match get(Facet::Kind) {
            Value::Null => kinds[0],
            position => *typed(&position).and_then(|it: usize| kinds.get(it)).unwrap_or(&kinds[kinds.len() - 1]),
        };
        let parsed = |extension| match get(Facet::Parses(extension)).as_bool()? {
            true => Some(get(Facet::Parsed(extension))),
            // A real address that Cedar does not parse.
            false => (extension == Extension::Ip).then(|| "::ffff:127.0.0.1".into()),
        };
        match kind {
            Kind::Bool => (get(Facet::Bool) == true).into(),
            Kind::Long => get(Facet::Long).as_i64().unwrap_or(1).into(),
            Kind::Text => (parsed(Extension::Ip).or_else(|| parsed(Extension::Decimal)))
                .unwrap_or_else(|| get(Facet::Text).as_str().unwrap_or("a").into()),
            Kind::Record => self.members(&place.path).into(),
            // A repeated parameter has a value, even if nothing looked at it.
            Kind::Set if *place.shape == Shape::Query && get(Facet::Texts).is_null() => json!(["a"]),
            Kind::Set => {
                let others = if get(Facet::HasOthers) == true { json!([true]) } else { Value::Null };
                let parts = [get(Facet::Texts), get(Facet::Longs), others];
                parts.iter().filter_map(Value::as_array).flatten().cloned().collect()
            }
        }
    }

    /// Null for an unknown that nothing asked about.
    fn get(&self, path: &Path, facet: Facet) -> Value {
        let index = self.model.unknowns.get_index_of(&(path.clone(), facet));
        index.and_then(|index| self.solution.get(&model::name(index))).as_ref().map_or(Value::Null, to_json)
    }
}

fn to_json(value: &EvalResult) -> Value {
    match value {
        EvalResult::Bool(flag) => (*flag).into(),
        EvalResult::Long(number) => (*number).into(),
        EvalResult::String(text) => text.as_str().into(),
        EvalResult::Set(items) => items.iter().map(to_json).collect(),
        // It is written as the call that makes it: `ip("10.0.0.1/32")`.
        EvalResult::ExtensionValue(call) => call.split('"').nth(1).unwrap_or(call).into(),
        EvalResult::EntityUid(_) | EvalResult::Record(_) => Value::Null,
    }
}
