//! A request that an origin may read otherwise than the policy did, in `door serve` and in the `policy` commands.

use serde_json::json;

use super::setup::{JSON, Site, origin, receipt_id};

const POLICY: &str = r#"
permit(principal, action == Action::"other", resource);
permit(principal, action == Action::"admin", resource) when { context.facts.arrival.class == "verified" };
permit(principal, action == Action::"refund", resource);
forbid(principal, action == Action::"refund", resource) when { context.args has body.amount && context.args.body.amount > 5000 };
"#;
const TWO_AMOUNTS: &str = r#"{"amount":40,"Amount":900000}"#;

#[test]
fn it_is_withheld_with_a_receipt_and_eval_says_the_same() {
    let origin = origin();
    let door = Site::new(&origin.url, POLICY, json!({})).serve("");
    let form = ("Content-Type", "application/x-www-form-urlencoded");
    for (method, target, header, body, status) in [
        ("POST", "/refunds", JSON, TWO_AMOUNTS, 400),
        ("POST", "/refunds", form, "amount=900000", 400),
        ("GET", "/shop/..%3B/admin/users", JSON, "", 400),
        ("GET", "/Admin/users", JSON, "", 400),
        ("GET", "/refunds?_method=POST&amount=900000", JSON, "", 400),
        ("POST", "/refunds", form, "amount=40", 200),
        ("GET", "/Shop/Shoes;jsessionid=1", JSON, "", 200),
    ] {
        let relayed = origin.received().len();
        let answer = door.send(method, target, &[header], body);
        assert_eq!(
            (answer.status, origin.received().len() - relayed),
            (status, usize::from(status == 200)),
            "{target}"
        );
        let (name, value) = header;
        let evaluated =
            door.site.sandbox.json(&format!("policy eval {method} '{target}' -H '{name}: {value}' --body '{body}'"));
        assert_eq!(evaluated["relayed"], status == 200, "{evaluated}");
        if status == 400 {
            assert_eq!((&evaluated["status"], &evaluated["reason"]), (&json!(400), &answer.json()["reason"]));
            assert_eq!(door.receipt(&answer)["execution"]["status"], "withheld");
            assert!(door.logged(receipt_id(&answer)).contains("ambiguous: "));
        }
    }
    door.site.verify("receipts");
}

#[test]
fn observe_mode_relays_it_and_records_why_without_a_value() {
    let origin = origin();
    let door = Site::new(&origin.url, POLICY, json!({"mode": "observe"})).serve("");
    let answer = door.send("POST", "/refunds", &[JSON], TWO_AMOUNTS);
    let why = door.arrival(&answer)["ambiguity"].to_string();
    assert!(answer.status == 200 && why.contains("`amount` in the body") && !why.contains("900000"), "{why}");
    door.site.verify("receipts");
}

#[test]
fn a_real_grant_must_cover_the_route_of_each_reading() {
    let origin = origin();
    let site = Site::new(&origin.url, POLICY, json!({}));
    let door = site.serve("");
    let status = |scope| door.get("/Admin/users", &[("X-Agent-Custody-Grant", &site.grant("a", scope))]).status;
    assert_eq!([status("other"), status("admin")], [400, 200]);
}

#[test]
fn a_test_case_does_not_pass_as_allowed_when_the_door_would_withhold_it() {
    let site = Site::new("http://127.0.0.1:1", POLICY, json!({}));
    for (expectation, code) in [("expect = 'allow'", 1), ("expect = 'deny'", 0), ("expect = 'allow'\nstatus = 400", 0)]
    {
        site.sandbox.write(
            "policy.test.toml",
            format!("[[cases]]\nrequest = 'POST /refunds'\nbody = '{TWO_AMOUNTS}'\n{expectation}"),
        );
        site.sandbox.run("policy test").exits(code).says("ambiguous");
    }
}
