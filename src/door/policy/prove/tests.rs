//! A proof is only as good as the translation and the invariants, so both are held against the real evaluator.

use std::path::Path;
use std::sync::Arc;

use cedar_policy_core::ast::{Context, EntityUIDEntry, Expr, Request, Value, ValueKind};
use cedar_policy_core::entities::Entities;
use cedar_policy_core::evaluator::Evaluator;
use cedar_policy_core::extensions::Extensions;
use proptest::prelude::*;
use proptest::sample::select;

use super::invariants::{cedar, of_door, on_route};
use super::model::{self, Extension, Facet, Kind, Model};
use super::translate::Translator;
use crate::door::arrival::{ChallengeOutcome, GrantStatus, SignatureStatus};
use crate::door::config::ConfigFile;
use crate::door::policy::decide::{evaluate, holds};
use crate::door::policy::schema::Features;
use crate::door::policy::{Facts, Policy, Probe, Question, Simulator};

fn simulator(keys: &str, policy: &str) -> Simulator {
    let text = format!(
        r#"{{"identity": {{"keyFile": "k"}}, "origin": {{"url": "http://127.0.0.1:1"}}, "policyFile": "p", {keys}
        "receiptsDir": "r", "logFile": "l", "routes": [{{"name": "refund", "methods": ["POST"], "path": "/a/refunds"}},
        {{"name": "api", "path": "/a/*"}}, {{"name": "never", "path": "/c//"}}]}}"#
    );
    let file = ConfigFile::parse(Path::new("door.json"), text).unwrap();
    Simulator { release: file.config.release(), file, policy: Policy::parse(Path::new("p"), policy).unwrap() }
}

/// The values that the unknowns have for the request that `real` evaluates.
fn assign(model: &Model, real: &Evaluator) -> Request {
    let ask = |expr: Expr| evaluate(real, &expr).ok();
    let values = model.unknowns.iter().enumerate().map(|(index, (path, facet))| {
        let read = path.iter().fold(cedar("context"), |record, name| Expr::get_attr(record, name.into()));
        let value = ask(read.clone());
        let items = |kind| {
            let items =
                value.iter().flat_map(|set| if let ValueKind::Set(set) = &set.value { Some(set.iter()) } else { None });
            Vec::from_iter(items.flatten().filter(|item| kind_of(item) == kind).cloned())
        };
        let of_kind = |kind| value.clone().filter(|value| kind_of(value) == kind);
        let call = |extension, text: Expr| {
            let name = if extension == Extension::Ip { "ip" } else { "decimal" };
            ask(Expr::call_extension_fn(name.parse().unwrap(), vec![text]))
        };
        let assigned: Value = match *facet {
            Facet::IsPresent => value.is_some().into(),
            Facet::Kind => {
                let position = model.attributes[path].kinds().iter().position(|kind| of_kind(*kind).is_some());
                (position.unwrap_or(0) as i64).into()
            }
            Facet::Bool => of_kind(Kind::Bool).unwrap_or(false.into()),
            Facet::Long => of_kind(Kind::Long).unwrap_or(0.into()),
            Facet::Text => of_kind(Kind::Text).unwrap_or("".into()),
            Facet::Texts => Value::set(items(Kind::Text), None),
            Facet::Longs => Value::set(items(Kind::Long), None),
            Facet::HasOthers => [Kind::Bool, Kind::Record, Kind::Set].iter().any(|it| !items(*it).is_empty()).into(),
            Facet::Parses(extension) => call(extension, read).is_some().into(),
            Facet::Parsed(extension) => call(extension, read).unwrap_or(false.into()),
        };
        (model::name(index).into(), assigned)
    });
    let unknown = EntityUIDEntry::unknown;
    Request::new_unchecked(unknown(), unknown(), unknown(), Some(Context::Value(Arc::new(values.collect()))))
}

fn kind_of(value: &Value) -> Kind {
    use cedar_policy_core::ast::Literal::{Bool, Long};
    match &value.value {
        ValueKind::Lit(Bool(_)) => Kind::Bool,
        ValueKind::Lit(Long(_)) => Kind::Long,
        ValueKind::Set(_) => Kind::Set,
        ValueKind::Record(_) => Kind::Record,
        _ => Kind::Text,
    }
}

fn operands() -> impl Strategy<Value = String> {
    let plain = select(vec![
        "context.args.body.a",
        "context.args.body.a",
        "context.args.body.b",
        "context.args.body.a.b",
        "context.args.query.q",
        "context.args.query",
        "context.grant.scopes",
        "context.facts.arrival.signature",
        "context.facts.arrival.clas",
        "ip(context.args.body.a)",
        "ip(\"10.0.0.0/8\")",
        "decimal(context.args.body.b)",
        "decimal(\"x\")",
        "principal",
        "Agent::\"x\"",
        "[action, Agent::\"unknown\"]",
        "1",
        "9223372036854775807",
        "\"x\"",
        "true",
        "[]",
        "[\"x\", 1]",
    ]);
    plain.prop_map(String::from).prop_recursive(1, 3, 2, |inner| {
        let forms = select(vec![
            "($1 + $2)",
            "($1 * -$2)",
            "[$1, $2]",
            "(if context.args has body.a then $1 else $2)",
            "($1 == $2)",
        ]);
        (forms, inner.clone(), inner).prop_map(fill)
    })
}

fn conditions() -> impl Strategy<Value = String> {
    let tests = select(vec![
        "$1 == $2",
        "$1 != $2",
        "$1 < $2",
        "$1 >= $2",
        "$1 in $2",
        "$1",
        "$1 has b",
        "$1 has a.b",
        "$1 like \"x*\"",
        "$1 is Agent",
        "($1).contains($2)",
        "($1).containsAll($2)",
        "($1).containsAny($2)",
        "($1).isEmpty()",
        "($1).isInRange($2)",
        "($1).lessThan(decimal(\"2.0\"))",
    ]);
    (tests, operands(), operands()).prop_map(fill).prop_recursive(1, 3, 2, |inner| {
        (select(vec!["($1) && ($2)", "($1) || !($2)", "if $1 then $2 else true"]), inner.clone(), inner).prop_map(fill)
    })
}

fn fill((form, first, second): (&str, String, String)) -> String {
    form.replace("$1", &first).replace("$2", &second)
}

fn requests() -> Vec<Probe> {
    let values =
        ["1", "2", "\"x\"", "1.5", "true", "[]", "[\"x\",1]", "[\"x\",true]", "{\"b\":1}", "\"10.1.2.3\"", "null"];
    let bodies = values.iter().enumerate().flat_map(|(index, a)| {
        [a, &values[(index + 2) % values.len()]].map(|b| Some(format!(r#"{{"a":{a},"b":{b}}}"#).into_bytes()))
    });
    let probe = |(index, body): (usize, _)| Probe {
        method: "POST".into(),
        target: ["/a", "/a?q=x", "/a?q=x&q=y"][index % 3].into(),
        body,
        facts: Facts { agent: (index % 2 == 0).then(|| "x".into()), ..Facts::default() },
        ..Probe::default()
    };
    bodies.chain([None, Some("7".into())]).enumerate().map(probe).collect()
}

proptest! {
    #[test]
    fn a_translation_is_true_false_or_an_error_exactly_when_the_condition_is(condition in conditions()) {
        let simulator = simulator("", &format!("permit(principal, action, resource) when {{ {condition} }};"));
        let context = Features::new(&simulator.file.config, simulator.release).context();
        let mut translator = Translator { model: Model::new(), context: &context, route: "api" };
        let original = &simulator.policy.rules[0].condition;
        let translated = translator.condition(original);
        prop_assume!(translator.model.guessed().next().is_none());
        for probe in requests() {
            let trial = simulator.run(&probe).unwrap();
            let both = simulator.policy.with_evaluator(&Question::new(&trial.arrival, &trial.judgement.args), &crate::door::policy::reads::EVERYTHING, |real| {
                let entities = Entities::new();
                let modelled = Evaluator::new(assign(&translator.model, real), &entities, Extensions::all_available());
                (holds(real, original).ok(), holds(&modelled, &translated).ok())
            });
            let (real, modelled) = both.unwrap();
            prop_assert_eq!(real, modelled, "{}", trial.judgement.args.json.canonical());
        }
    }
}

#[test]
fn every_assumption_is_true_of_the_arrivals_that_the_door_makes() {
    use GrantStatus::{Invalid, OutOfScope};
    let later = r#""webBotAuth": {"authorities": ["a"]},
        "challenge": {"provider": "hcaptcha", "siteKey": "k", "secretEnv": "S", "hostnames": ["h"]},"#;
    let name = || Some(String::from("https://x.example"));
    let facts = [
        Facts::default(),
        Facts { agent: name(), burst: Some(3), minute: Some(9), ..Facts::default() },
        Facts { declared: name(), ..Facts::default() },
        Facts { grant: Some(Invalid), ..Facts::default() },
        Facts { grant: Some(OutOfScope), agent: name(), declared: Some("y".into()), ..Facts::default() },
        Facts { signature: Some(SignatureStatus::Unchecked), ..Facts::default() },
        Facts { signature_agent: name(), challenge: Some(ChallengeOutcome::Failed), ..Facts::default() },
    ];
    for (keys, facts) in
        [("", &facts[..6]), (r#""revokedGrants": "r", "maxBodyBytes": 2,"#, &facts[..6]), (later, &facts[..])]
    {
        let simulator = simulator(keys, "");
        let requests = [
            ("POST", "/a/refunds/", Some("{}")),
            ("POST", "/a/refunds", Some("{  }")),
            ("GET", "/a/refunds", None),
            ("GET", "/a//b%2Fc", None),
            ("GET", "/c/", None),
            ("PROPFIND", "//b", Some("{")),
        ];
        for (facts, (method, target, body)) in facts.iter().flat_map(|facts| requests.map(|request| (facts, request))) {
            let (method, target, body) = (method.into(), target.into(), body.map(Into::into));
            let trial =
                simulator.run(&Probe { method, target, body, facts: facts.clone(), ..Probe::default() }).unwrap();
            let conditions = of_door(&simulator).into_iter().flat_map(|invariant| invariant.conditions);
            for invariant in
                conditions.map(|text| cedar(&text)).chain([on_route(&simulator.file.config, &trial.arrival.route)])
            {
                let outcome = simulator.policy.with_evaluator(
                    &Question::new(&trial.arrival, &trial.judgement.args),
                    &crate::door::policy::reads::EVERYTHING,
                    |it| holds(it, &invariant),
                );
                assert_eq!(outcome, Ok(Ok(true)), "{invariant} of {:?}", trial.arrival);
            }
        }
    }
}
