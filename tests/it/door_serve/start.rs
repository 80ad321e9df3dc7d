//! What stops a door from starting, what only draws a warning, and what it prints.

use serde_json::{Value, json};

use super::setup::{Door, PERMIT_ALL, Site, origin, receipt_id};
use crate::support::{closed_port, eventually};

const SERVE: &str = "door serve --port 0";

/// No request is relayed to it.
const ORIGIN: &str = "http://127.0.0.1:1";

#[track_caller]
fn refuses(site: &Site, text: &str) {
    let error = site.sandbox.error(SERVE, 2);
    assert!(error.to_string().contains(text), "no {text:?} in {error}");
}

#[test]
fn a_later_key_that_is_not_served_stops_the_start_by_name() {
    let partner = json!({"engine": "e", "url": ORIGIN, "keyFile": "door.pub", "routes": ["*"]});
    let keys = json!({
        "authz": true, "partner": partner, "behaviour": {}, "trustedRegistryKeys": [], "admissionLists": "l.json", "origin": null,
    });
    for (key, value) in keys.as_object().unwrap() {
        refuses(&Site::new(ORIGIN, PERMIT_ALL, json!({key: value, "trustProxy": true})), &format!("`{key}`"));
    }
}

#[test]
fn a_setting_that_cannot_work_stops_the_start_and_is_named() {
    let challenge = |header| json!({"provider": "turnstile", "siteKey": "k", "secretEnv": "UNSET", "hostnames": ["h"], "header": header});
    let cases: [(Value, _); 11] = [
        (json!({"identity": {"keyFile": "none.key"}}), "`identity.keyFile`"),
        (json!({"policyFile": "none.cedar"}), "`policyFile`"),
        (json!({"trustedPrincipalKeys": ["none.pub"]}), "`trustedPrincipalKeys`"),
        (json!({"policyFile": "door.pub"}), "door.pub"),
        (json!({"revokedGrants": "door.pub"}), "revoked grants"),
        (json!({"origin": {"headerEnv": {"x-secret": "UNSET"}}}), "UNSET"),
        (json!({"origin": {"headers": {"bad name": "v"}}}), "bad name"),
        (json!({"origin": {"headers": {"Content-Length": "1"}}}), "Content-Length"),
        (json!({"challenge": challenge("x-token")}), "UNSET"),
        (json!({"challenge": challenge("x token")}), "x token"),
        (json!({"webBotAuth": {"authorities": ["h"], "agents": ["https://agent.test/keys"]}}), "origin"),
    ];
    for (changes, text) in cases {
        refuses(&Site::new(ORIGIN, PERMIT_ALL, changes), text);
    }
    refuses(&Site::new("localhost:3000", PERMIT_ALL, json!({})), "http://");
}

#[test]
fn an_empty_policy_or_a_forbid_that_a_key_has_switched_off_stops_the_start() {
    for empty in ["", "// The rules.\n"] {
        refuses(&Site::new(ORIGIN, empty, json!({})), "is empty");
    }
    let policy =
        format!("{PERMIT_ALL} forbid(principal, action, resource) when {{ context.facts.arrival.signature == true }};");
    refuses(&Site::new(ORIGIN, &policy, json!({"revokedGrants": "revoked.json"})), "equals no Boolean");
    assert_eq!(Site::new(ORIGIN, &policy, json!({})).serve("").get("/", &[("Signature-Input", "x")]).status, 403);
}

#[test]
fn a_door_that_is_its_own_origin_does_not_start() {
    // Another test may take the port between the two steps.
    let error = eventually("a free port", || {
        let url = closed_port().0;
        let line = format!("door serve --port {}", url.rsplit(':').next().unwrap());
        Some(Site::new(&url, PERMIT_ALL, json!({})).sandbox.error(&line, 2))
            .filter(|it| it["code"] != "PORT_UNAVAILABLE")
    });
    assert_eq!(error["message"].as_str().map(|text| text.contains("relay to itself")), Some(true), "{error}");
}

#[test]
fn an_unknown_key_and_a_policy_with_no_permit_only_draw_warnings() {
    let door =
        Site::new(ORIGIN, "forbid(principal, action, resource);", json!({"maxBodyByte": 1, "origin": {"timeout": 1}}))
            .serve("");
    for text in ["maxBodyByte", "timeout", "no permit"] {
        door.logged(text);
    }
    assert_eq!(door.get("/", &[]).status, 403);
}

#[test]
fn paths_are_relative_to_the_file_and_the_largest_limits_work() {
    let (origin, most) = (origin(), (1_u64 << 53) - 1);
    let limits =
        json!({"maxInFlight": most, "maxBodyBytes": most, "maxResponseBytes": most, "origin": {"timeoutMs": most}});
    let site = Site::new(&origin.url, PERMIT_ALL, limits);
    std::fs::create_dir(site.sandbox.path("site")).unwrap();
    for name in ["door.json", "door.key", "principal.pub", "policy.cedar"] {
        std::fs::rename(site.sandbox.path(name), site.sandbox.path("site").join(name)).unwrap();
    }
    let answer = site.serve("--door site/door.json").send("POST", "/", &[], "x");
    assert!(answer.status == 200 && site.sandbox.path(&format!("site/receipts/{}.json", receipt_id(&answer))).exists());
}

#[test]
fn each_arrival_is_a_line_of_the_log_unless_it_is_quiet() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    let answer = door.send("POST", "/refunds?q", &[("X-Agent-Custody-Agent", "a")], "");
    let line: Value = serde_json::from_str(&door.logged(receipt_id(&answer))).unwrap();
    let expected =
        json!({"event": "arrival", "path": "/refunds", "route": "refund", "class": "claimed", "status": 200});
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&line[key], value));

    let quiet = Site::new(&origin.url, PERMIT_ALL, json!({})).serve("--quiet");
    quiet.get("/", &[]);
    quiet.site.sandbox.write("policy.cedar", "broken");
    quiet.get("/", &[]);
    quiet.logged("stays in force");
    assert_eq!(quiet.output().lines().count(), 2, "{}", quiet.output());
}

#[test]
fn the_log_names_the_line_that_failed_and_what_is_wrong_with_a_grant_that_was_not_read() {
    let policy = "// Line 1.\npermit(principal, action, resource)\nwhen {\n  context.args.body == 1\n};";
    let door = Site::new(ORIGIN, policy, json!({})).serve("");
    let line = |header: (&str, &str)| door.logged(receipt_id(&door.get("/", &[header])));
    let plain = line(("Authorization", "Bearer api-token"));
    assert!(plain.contains("an error at policy.cedar:4") && !plain.contains("grant"), "{plain}");
    let grant = door.site.grant("a", "other");
    for (name, value, why) in [
        ("X-Agent-Custody-Grant", grant[..200].to_owned(), "no whole grant"),
        ("X-Agent-Custody-Grant", format!("Bearer {grant}"), "no word before it"),
        ("Authorization", format!("bearer {grant}"), "spelt just so"),
    ] {
        assert!(line((name, &value)).contains(why), "{why}");
    }
}
