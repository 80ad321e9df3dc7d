//! No false alarms: correct set-ups, in many styles, draw no error and no warning.

use super::*;

#[track_caller]
fn are_clean(cases: &[(&str, String)]) {
    Shop::new().finds("", &Vec::from_iter(cases.iter().map(|(members, policy)| ("", *members, policy.as_str()))));
}

#[test]
fn what_the_init_commands_write_is_clean() {
    for init in ["init", "init --starter node", "init --starter python"] {
        let sandbox = Sandbox::new();
        sandbox.run("door init").exits(0);
        sandbox.run(init).exits(0);
        sandbox.run("lint --deny-warnings").exits(0).says("in door.json, policy.cedar, frontdoor.toml.");
    }
    Sandbox::with_config(include_str!("../../../src/emissar/config/demo.toml"))
        .run("lint")
        .exits(0)
        .says("No findings");
}

#[test]
fn every_way_to_guard_and_bound_a_value_is_clean() {
    let conditions = [
        "context.args has body.amount && BODY.amount > 0 && BODY.amount <= 5000",
        r#"context.args has "body" && context["args"]["body"] has "amount" && 1 <= BODY["amount"] && 50 >= BODY.amount"#,
        "context.args has body.amount && !(BODY.amount < 1 || BODY.amount > 50)",
        "if context.args has body.amount then BODY.amount >= -10 && BODY.amount < 10 else false",
        "if !(context.args has body.amount) then false else [5, 10].contains(BODY.amount)",
        "(if context.args has body.count then BODY.count else 1) == 1",
        "!(context.args has body.note) || BODY.note like \"*\"",
        "context.args has body.amount } when { BODY.amount > 0 } when { BODY.amount < 9",
        "context.args has body.amount } unless { BODY.amount <= 0 } unless { BODY.amount > 9",
        "true } unless { !(context.args has body.amount) } when { BODY.amount == 1",
        "(context.args has body.amount) == true && BODY.amount == 1",
        r#"context.args has body.amount && (BODY.amount == "all" || (BODY.amount > 0 && BODY.amount < 9))"#,
        r#"context.args has body.id && (BODY.id == 1 || BODY.id == "1")"#,
        "context.args has body.a && BODY has b && BODY.a > 0 && BODY.b > 0 && BODY.a * BODY.b <= 5000",
        "context.args has body.a && BODY has b && BODY.a >= 0 && BODY.a <= BODY.b && BODY.b <= 50",
        r#"context.args has body.total && decimal(BODY.total).greaterThan(decimal("0.0"))"#,
        r#"context.args has body.day && datetime(BODY.day) < datetime("2030-01-01")"#,
        r#"context.args has body.tags && BODY.tags.containsAny(["a"]) && !BODY.tags.isEmpty()"#,
        r#"context.args has body.to.country && ["DE", "FR"].contains(BODY.to.country) && BODY.to != {}"#,
        "context.args has body.confirm && BODY.confirm",
        r#"context.args.query has "dry-run" && context.args.query["dry-run"] == "1""#,
        r#"context.args.headers has "content-type" && context.args.headers["content-type"] like "application/json*""#,
        "context.args.bodyBytes <= 4096 && !(context.args has bodyOversized)",
    ];
    are_clean(&conditions.map(|condition| ("", refund_when(condition))));
}

#[test]
fn every_way_to_require_a_verified_agent_is_clean() {
    let conditions = [
        r#"VERIFIED && ARRIVAL.subject == "buyer""#,
        r#"ARRIVAL.subject like "buyer-*" && "verified" == ARRIVAL.class"#,
        r#"VERIFIED && context.grant.principal == "acme" && context.grant.scopes.contains("admin")"#,
        r#"context has grant && principal in [Agent::"a", Agent::"b"]"#,
        r#"ARRIVAL.grant == "verified" && principal == Agent::"a" && context.grant.principal == "acme""#,
        r#"["verified"].contains(ARRIVAL.class) && principal is Agent && resource is Tool"#,
        r#"principal == Agent::"a" } unless { ARRIVAL.class != "verified""#,
        r#"principal == Agent::"a" && ARRIVAL.class != "claimed" && ARRIVAL.class != "unknown""#,
        r#"principal != Agent::"unknown" && context.grant.principal == "acme""#,
        r#"if VERIFIED then ARRIVAL.subject == "a" else false"#,
        r#"VERIFIED && ARRIVAL.signature && ARRIVAL has declared && ARRIVAL.declared == ARRIVAL.subject"#,
        r#"ARRIVAL.rate.minute <= (if VERIFIED then 600 else 6)"#,
        r#"!(ARRIVAL has declared) || ARRIVAL.declared != "scraper""#,
        r#"if ARRIVAL has declared then ARRIVAL.declared != "scraper" else true"#,
        r#"!(ARRIVAL.remote like "::ffff:*") && ip(ARRIVAL.remote).isLoopback()"#,
    ];
    are_clean(&conditions.map(|condition| ("", refund_when(condition))));
}

#[test]
fn a_forbid_that_nothing_walks_past_is_clean() {
    let clauses = [
        "when { ARRIVAL.rate.burst > 20 || ARRIVAL.rate.minute > 60 }",
        r#"when { ARRIVAL has declared && ARRIVAL.declared like "*bot*" }"#,
        r#"when { ARRIVAL.subject == "scraper" || principal == Agent::"scraper" }"#,
        r#"when { context.args.headers has "user-agent" && context.args.headers["user-agent"] like "curl*" }"#,
        r#"when { ARRIVAL.grant == "invalid" && ARRIVAL.grantError like "*window*" }"#,
        "when { context.args has bodyOversized && context.args.bodyOversized }",
        "when { context.args.query has debug }",
        r#"when { context.args.query has v && context.args.query.v != "2" }"#,
        "when { !(context.args has body.amount) || BODY.amount > 500 || BODY.amount < 1 }",
        "unless { context.args has body.amount && BODY.amount > 0 && BODY.amount <= 500 }",
    ];
    are_clean(&clauses.map(|clause| ("", refund_forbidden(clause))));
}

#[test]
fn a_guard_may_stand_in_another_policy() {
    let limit = "forbid(REFUND) when { context.args has body.amount && BODY.amount > 500 };";
    let floor = "forbid(REFUND) when { context.args has body.amount && BODY.amount < 1 };";
    let json =
        r#"context.args.headers has "content-type" && context.args.headers["content-type"] == "application/json""#;
    are_clean(&[
        ("", refund_when("VERIFIED && context.args has body") + limit),
        ("", refund_when("VERIFIED") + limit + "forbid(REFUND) unless { context.args has body };"),
        ("", refund_when("context.args has body.amount && BODY.amount <= 500") + floor),
        ("", refund_when(r#"ARRIVAL.subject == "a""#) + "forbid(REFUND) unless { VERIFIED };"),
        (r#""maxBodyBytes": 4096"#, refund_when(json) + limit),
    ]);
}

#[test]
fn every_way_to_name_routes_is_clean() {
    let routes = r#""unmatchedRoute": "elsewhere", "precommit": ["elsewhere", "*"],
"routes": [
  { "name": "catalogue", "methods": ["GET"], "path": "/api/items/*" },
  { "name": "refund", "methods": ["POST"], "path": "/api/items/*" },
  { "name": "api.v1:rest", "path": "/api/*" },
  { "name": "apis", "path": "/apis" },
  { "name": "site", "methods": ["GET", "HEAD"], "path": "*" }
]"#;
    are_clean(&[
        (routes, r#"permit(principal, action, resource) unless { action == Action::"elsewhere" };"#.into()),
        (
            "",
            r#"permit(principal, action in [Action::"catalogue", Action::"refund", Action::"other"], resource);"#
                .into(),
        ),
        (
            "",
            r#"permit(principal, action, resource) when { [Tool::"catalogue", Tool::"refund"].contains(resource) };"#
                .into(),
        ),
        ("", format!(r#"{BROWSE} permit(principal is Agent, action, resource is Tool in Tool::"refund");"#)),
        ("", format!(r#"{BROWSE} permit(principal, action, resource) when {{ ARRIVAL.route like "ref*" }};"#)),
        ("", format!(r#"{BROWSE} permit(principal, action, resource) when {{ context.args.path like "/refunds*" }};"#)),
        ("", r#"permit(principal, action, resource) unless { action == Action::"refund" };"#.into()),
        ("", format!("{BROWSE} @reason(\"closed until May\") forbid(REFUND);")),
        (
            "",
            r#"permit(principal, action, resource) when { ["GET", "HEAD"].contains(ARRIVAL.method) || VERIFIED };"#
                .into(),
        ),
    ]);
}

#[test]
fn a_configuration_with_every_key_is_clean() {
    let members = format!(
        r#"{CHALLENGE}, "mode": "enforce", "trustProxy": true, "maxBodyBytes": 1e6, "precommit": ["catalogue"],
"origin": {{ "url": "https://shop.example/v1/", "timeoutMs": 5000, "headerEnv": {{ "authorization": "SHOP_SECRET" }},
  "headers": {{ "x-via": "door", "x-cache-key": "v2", "x-token-type": "jwt", "x-forward-cookie": "true" }} }},
"log": {{ "url": "https://log.example/t/a/", "keys": ["keys/log.pub"], "tokenEnv": "SHOP_SECRET", "hashOnly": true }},
"otel": {{ "url": "http://collector:4318", "headersEnv": {{ "x-key": "SHOP_SECRET" }}, "serviceName": "door" }},
"splunk": {{ "url": "https://splunk.example:8088", "tokenEnv": "SHOP_SECRET", "index": "main" }},
"captureKeyEnv": "CAPTURE_KEY",
"capture": {{ "catalogue": {{}}, "*": {{ "args": {{ "mode": "encrypted", "clear": ["method", "path", "bodyBytes"] }},
  "facts": {{ "mode": "digest", "clear": ["class", "route"] }}, "result": {{ "mode": "digest", "clear": ["status"] }} }} }}"#
    );
    let policy =
        refund_forbidden(r#"when { ARRIVAL.challenge.outcome == "failed" && ARRIVAL.challenge.error like "*" }"#);
    let loopback = ["localhost:3000", "[::1]:3000"].map(|host| format!(r#""origin": {{ "url": "http://{host}" }}"#));
    are_clean(&[(&members, policy), (&loopback[0], ANY_ROUTE.into()), (&loopback[1], ANY_ROUTE.into())]);
}

#[test]
fn set_ups_for_later_releases_are_clean() {
    let registry = r#"-trustedPrincipalKeys
"webBotAuth": { "authorities": ["shop.example"] }, "admissionLists": "admission.json",
"trustedRegistryKeys": [{ "key": "keys/registry.pub", "registry": "https://registry.example/" }]"#;
    let with_grants = registry.replace("-trustedPrincipalKeys", "\"revokedGrants\": \"not-yet.json\",");
    let only_signatures = format!("-trustedPrincipalKeys\n{SIGNATURES}");
    let passport = r#"ARRIVAL has passport && ARRIVAL.passport.outcome == "verified""#;
    let signals = r#"when { ARRIVAL.behaviour.navigation.directWrite || ARRIVAL.behaviour.timing.gaps > 9 ||
        (ARRIVAL.fingerprint has tls && ARRIVAL.fingerprint.tls.mismatch) ||
        (ARRIVAL.fingerprint has seen && ARRIVAL.fingerprint.seen > 100) }"#;
    are_clean(&[
        ("-origin", refund_when("VERIFIED")),
        ("-origin\n\"authz\": true, \"trustProxy\": true", refund_when("VERIFIED")),
        (
            SIGNATURES,
            refund_when(r#"ARRIVAL.signature == "verified" && ARRIVAL.signatureAgent == "https://a.example""#),
        ),
        (
            SIGNATURES,
            refund_when(r#"principal == Agent::"a" && ARRIVAL.grant == "verified" && ARRIVAL.signature == "verified""#),
        ),
        (SIGNATURES, refund_forbidden(r#"when { ["revoked", "wrong-sender"].contains(ARRIVAL.grant) }"#)),
        (&only_signatures, refund_when(r#"VERIFIED && ARRIVAL.signatureAgent like "https://*.example""#)),
        (registry, refund_when(r#"VERIFIED && ARRIVAL has passport && ARRIVAL.passport.capabilities.contains("a")"#)),
        (registry, refund_when(r#"VERIFIED && ARRIVAL.admission.lists.contains("partners")"#)),
        (&with_grants, refund_when(&format!(r#"{passport} && ARRIVAL.passport.owner == "acme""#))),
        (&with_grants, refund_when(&format!(r#"{passport} && ARRIVAL.passport has agentVersion"#))),
        (PARTNER, refund_when(r#"context.facts has partner && context.facts.partner.verdict == "human""#)),
        (PARTNER, refund_when(r#"ARRIVAL.partner.outcome == "verified" && context.facts.partner.verdict != "bot""#)),
        (r#""behaviour": {}"#, refund_forbidden(signals)),
        ("", refund_forbidden("when { ARRIVAL has behaviour && ARRIVAL.fingerprint.headers.mismatch }")),
        ("", refund_when(&format!("VERIFIED || ({passport})"))),
    ]);
}
