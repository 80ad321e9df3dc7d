use std::path::Path;

use super::*;
use crate::door::args::{Args, Body};
use crate::door::arrival::Arrival;
use crate::door::config::Release;
use crate::door::target::Target;

const OPEN: &str = "permit(principal, action, resource);";

fn parse(text: &str) -> Result<Policy, Vec<LoadError>> {
    Policy::parse(Path::new("policy.cedar"), text)
}

fn when(condition: &str) -> String {
    format!("permit(principal, action, resource) when {{ {condition} }};")
}

fn decide(text: &str, body: &str) -> Decision {
    let headers = [(http::header::CONTENT_TYPE, "application/json".parse().unwrap())].into_iter().collect();
    let args = Args::new("POST", &Target::parse("/refunds"), &headers, Body::Whole(body.as_bytes()));
    parse(text).unwrap().decide(&Arrival::unknown("POST", "/refunds", "refund", "127.0.0.1", Release::Contract), &args)
}

#[test]
fn an_error_in_any_rule_denies_although_a_permit_holds() {
    let policy = format!("{OPEN} forbid(principal, action, resource) when {{ context.args.body.amount > 500 }};");
    assert!(decide(&policy, r#"{"amount": 500.0}"#).is_allowed);
    assert_eq!(decide(&policy, r#"{"amount": 900}"#).reason(), "policy1");
    assert_eq!(decide(&policy, "").reason(), "policy0; policy1: record does not have the attribute `body`");
    assert!(!decide(&policy, r#"{"amount": 900.5}"#).is_allowed);
    assert_eq!(decide("", "").reason(), "no permit policy matched");
    assert!(decide(&when("1"), "").reason().contains("type error"));
}

#[test]
fn nulls_are_dropped_and_numbers_that_are_not_whole_become_strings() {
    let policy = when(r#"context.args.body == {a: [1], b: "0.5", c: "Infinity", d: "9007199254740992", e: 0}"#);
    let body = r#"{"a": [null, 1.0], "b": 0.5, "c": 1e400, "d": 9007199254740993, "e": -0, "__extn": null}"#;
    assert!(decide(&policy, body).is_allowed);
    assert!(decide(&when("!(context.args has body)"), "null").is_allowed);
}

#[test]
fn what_cedar_would_misread_or_refuse_is_denied() {
    let errors = decide(OPEN, r#"{"list": [0, {"ip": {"__extn": 1}}]}"#).errors();
    assert!(errors[0].starts_with("argument args.body.list[1].ip.__extn uses a reserved Cedar form"), "{errors:?}");
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    for body in [r#"{"__expr": "1"}"#, r#""\ud800""#, &nested(130), &nested(30_000)] {
        assert!(!decide(OPEN, body).is_allowed, "{body}");
    }
    assert!(decide(OPEN, &nested(100)).is_allowed);
}

#[test]
fn rules_are_numbered_in_file_order_whatever_their_annotations() {
    let other = "forbid(principal, action == Action::\"other\", resource);\n".repeat(11);
    let text = format!(
        "{other}// why\n@id(\"mine\")\npermit(principal, action in [Action::\"refund\"], resource == Tool::\"refund\");"
    );
    assert_eq!(decide(&text, "").reasons(), ["policy11"]);
    let rule = &parse(&text).unwrap().rules[11];
    assert_eq!((&*rule.id, rule.line, rule.annotation("id")), ("policy11", 13, Some("mine")));
}

#[test]
fn a_template_or_a_byte_order_mark_makes_the_whole_file_fail() {
    let text = format!("{OPEN} permit(principal == ?principal, action, resource);");
    let fault = &parse(&text).unwrap_err()[0];
    assert_eq!((fault.is_template, &text[fault.span.clone()]), (true, "?principal"));
    assert!(parse(&format!("\u{feff}{OPEN}")).unwrap_err()[0].message.contains("byte-order mark"));
}

#[test]
fn depth_of_every_kind_is_evaluated_below_the_limit_and_refused_above_it() {
    let shapes: [fn(usize) -> String; 7] = [
        |n| when(&format!("{}true{}", "(".repeat(n), ")".repeat(n))),
        |n| when(&format!("!{}{}.isEmpty()", "[".repeat(n), "]".repeat(n))),
        |n| when(&format!("{}true", "if 1 == 2 then false else ".repeat(n))),
        |n| when(&format!("{}true", "1 == 2 || ".repeat(n))),
        |n| when(&format!("0{} == 0", " + 0".repeat(n))),
        |n| when(&format!("true || context{}", ".a".repeat(n))),
        |n| format!("permit(principal, action, resource){};", " when { 1 == 1 }".repeat(n)),
    ];
    for shape in shapes {
        assert_eq!(decide(&shape(MAX_DEPTH - 10), "").reason(), "policy0", "{}", shape(2));
        for depth in [MAX_DEPTH + 1, 5000] {
            assert!(parse(&shape(depth)).unwrap_err()[0].message.contains("levels deep"), "{}", shape(2));
        }
    }
}

#[test]
fn brackets_in_strings_and_comments_are_not_nesting() {
    let brackets = "(".repeat(MAX_DEPTH + 1);
    assert!(decide(&format!("// {brackets}\n{}", when(&format!(r#""\"{brackets}" != "é""#))), "").is_allowed);
}
