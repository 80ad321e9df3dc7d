//! The decision does not go through Cedar's `Authorizer`: it picks the route's rules, and builds only the values that
//! they read. This holds the two to each other.

use std::collections::BTreeSet;
use std::path::Path;

use cedar_policy::{AuthorizationError, Authorizer, Context, Entities, PolicySet, Request};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::{Gap, Gaps, Policy, Question, Shape};
use crate::door::args::{Args, Body};
use crate::door::arrival::Arrival;
use crate::door::config::Release;
use crate::door::json::tests::seeded;
use crate::door::target::Target;

const PRINCIPALS: &[&str] =
    &["principal", "principal", "principal is Agent", r#"principal == Agent::"unknown""#, r#"principal in Agent::"x""#];
const ACTIONS: &[&str] = &[
    "action",
    r#"action == Action::"refund""#,
    r#"action in Action::"browse""#,
    r#"action in [Action::"refund", Action::"browse"]"#,
    r#"action == Other::Action::"refund""#,
    "action in []",
];
const RESOURCES: &[&str] = &["resource", "resource", "resource is Tool", r#"resource == Tool::"refund""#];
const VALUES: &[&str] = &[
    "context.args.body",
    "context.args.body.a",
    r#"context.args["body"]["b"]"#,
    "context.args.body.a.b",
    "context.args.method",
    "context.facts.arrival.rate.burst",
    "{x: context.args.body}.x.a",
    "{x: context}.x.args.body.b",
    "(if context.args.body has a then context.args.body else context.args.body.b).a",
    "1",
    r#""POST""#,
    "[1]",
    "{a: 1}",
    "action",
];

fn condition() -> impl Strategy<Value = String> {
    let operators = select(&["==", "==", "!=", "<=", "+ 9223372036854775807 >"][..]);
    let tests = [" has a", " has b", " has a.b", ".contains(1)", ".isEmpty()", r#" like "P*""#, ""];
    let leaf = prop_oneof![
        (select(VALUES), operators, select(VALUES))
            .prop_map(|(left, operator, right)| format!("{left} {operator} {right}")),
        (select(VALUES), select(tests.to_vec())).prop_map(|(value, test)| format!("({value}){test}")),
        select(&["true", "false", r#"action == Action::"refund""#, "context has grant"][..]).prop_map(String::from),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            (inner.clone(), select(&["&&", "||"][..]), inner.clone())
                .prop_map(|(a, and, b)| format!("({a}) {and} ({b})")),
            [inner.clone(), inner.clone(), inner].prop_map(|[a, b, c]| format!("if {a} then ({b}) else !({c})")),
        ]
    })
}

fn rule() -> impl Strategy<Value = String> {
    let clause =
        (select(&["when", "unless"][..]), condition()).prop_map(|(word, test)| format!(" {word} {{ {test} }}"));
    let scope = [PRINCIPALS, ACTIONS, RESOURCES].map(select);
    (select(&["permit", "permit", "forbid"][..]), scope, prop::collection::vec(clause, 0..3))
        .prop_map(|(effect, scope, clauses)| format!("{effect}({}){};", scope.join(", "), clauses.concat()))
}

fn body() -> impl Strategy<Value = Value> {
    select(vec![json!(1), json!(2), json!("POST"), json!(true), json!([1]), json!([])]).prop_recursive(
        3,
        8,
        2,
        |inner| prop::collection::btree_map("[abc]", inner, 0..4).prop_map(|members| json!(members)),
    )
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_decision_is_the_authorizers_except_that_an_error_denies(
        rules in prop::collection::vec(rule(), 1..5),
        route in select(&["refund", "browse", "other"][..]),
        body in body(),
    ) {
        let text = rules.join("\n");
        let headers = [(http::header::CONTENT_TYPE, "application/json".parse().unwrap())].into_iter().collect();
        let args = Args::new("POST", &Target::parse("/"), &headers, Body::Whole(body.to_string().as_bytes()));
        let arrival = Arrival::unknown("POST", "/", route, "127.0.0.1", Release::Contract);
        let ours = Policy::parse(Path::new("policy.cedar"), &text).unwrap().decide(&arrival, &args);

        let [principal, action, resource] = [("Agent", "unknown"), ("Action", route), ("Tool", route)]
            .map(|(kind, id)| format!("{kind}::{id:?}").parse().unwrap());
        let context = Context::from_json_value(json!({"args": args.json, "facts": {"arrival": arrival}}), None).unwrap();
        let request = Request::new(principal, action, resource, context, None).unwrap();
        let cedars = Authorizer::new().is_authorized(&request, &text.parse::<PolicySet>().unwrap(), &Entities::empty());

        let failed = cedars.diagnostics().errors().map(|AuthorizationError::PolicyEvaluationError(it)| it.policy_id());
        let failed = BTreeSet::from_iter(failed.map(ToString::to_string));
        prop_assert_eq!(ours.is_allowed, cedars.decision() == cedar_policy::Decision::Allow && failed.is_empty());
        prop_assert_eq!(BTreeSet::from_iter(ours.failures.iter().map(|it| format!("policy{}", it.rule.unwrap()))), failed);
        let deciding = BTreeSet::from_iter(cedars.diagnostics().reason().map(ToString::to_string));
        prop_assert_eq!(BTreeSet::from_iter(ours.reasons()), deciding);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn what_is_decided_without_a_value_holds_for_every_value(
        rules in prop::collection::vec(rule(), 1..4),
        bodies in prop::collection::vec(prop::option::of(body()), 6),
        hides_method: bool,
    ) {
        let policy = Policy::parse(Path::new("policy.cedar"), &rules.join("\n")).unwrap();
        let headers = [(http::header::CONTENT_TYPE, "application/json".parse().unwrap())].into_iter().collect();
        let arrival = Arrival::unknown("POST", "/", "refund", "127.0.0.1", Release::Contract);
        let args = |method, body: &str| Args::new(method, &Target::parse("/"), &headers, Body::Whole(body.as_bytes()));
        let mut gaps = Gaps { all: vec![Gap { path: vec!["args", "body"], shape: Shape::Any, is_always_there: false }], may_err: true };
        let mut shown = args("POST", "");
        if hides_method {
            gaps.all.push(Gap { path: vec!["args", "method"], shape: Shape::Text, is_always_there: true });
            shown.json.as_object_mut().unwrap().remove("method");
        }
        if let Some(is_allowed) = policy.outlook(&Question::new(&arrival, &shown), &gaps).is_allowed() {
            for (body, method) in bodies.iter().zip(["POST", if hides_method { "GET" } else { "POST" }].into_iter().cycle()) {
                let body = body.as_ref().map(Value::to_string).unwrap_or_default();
                prop_assert_eq!(policy.decide(&arrival, &args(method, &body)).is_allowed, is_allowed, "{} {}", method, body);
            }
        }
    }
}
