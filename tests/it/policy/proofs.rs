//! `policy prove`.

use serde_json::{Value, json};

use super::{CHALLENGE, POLICY, shop, when};
use crate::support::Sandbox;

const OPEN: &str = "permit(principal, action, resource);";

fn with_solver(keys: &str, policy: &str) -> Sandbox {
    shop(keys, policy).with_env("PATH", &std::env::var("PATH").unwrap())
}

#[track_caller]
fn proves(sandbox: &Sandbox, claim: &str) {
    sandbox.run(&format!("policy prove {claim} --timeout 5m")).exits(0).says("Proved").says("A proof assumes that");
}

/// The counterexample's command, once running it has shown that the door relays that request.
#[track_caller]
fn refutes(sandbox: &Sandbox, claim: &str) -> String {
    let proof: Value =
        sandbox.run(&format!("policy prove {claim} --timeout 5m -o json")).exits(1).json()["proofs"][0].take();
    assert_eq!(proof["outcome"], "refuted", "{proof}");
    let command = proof["counterexample"]["command"].as_str().unwrap().strip_prefix("frontdoor ").unwrap();
    assert_eq!(sandbox.json(command)["relayed"], true, "{command}");
    command.into()
}

#[test]
fn without_the_solver_only_prove_fails_and_says_how_to_get_it() {
    let shop = shop("", POLICY).with_env("CVC5", "./no-such-program");
    let error = shop.error("policy prove --only-verified", 2);
    assert!(error["code"] == "SOLVER_MISSING" && error["hint"].as_str().unwrap().contains("apt install cvc5"));
    shop.run("policy eval GET /").exits(0);
}

#[test]
fn a_claim_that_makes_no_sense_is_refused_before_the_solver_starts() {
    let shop = shop("", POLICY);
    shop.run("policy prove --route refnd --only-verified").exits(2).says("did you mean `refund`?");
    shop.run("policy prove --at-most amount=1.5").exits(2).says("such as amount=500");
    shop.run("policy prove --require 'true }; permit(principal, action, resource) when { true'").exits(2);
    shop.run("policy prove").exits(2).says("--only-verified");
}

#[test]
#[ignore = "needs cvc5"]
fn only_verified_agents_reach_a_route_however_the_policy_says_so() {
    proves(&with_solver(CHALLENGE, POLICY), "--route refund --only-verified");
    refutes(&with_solver("", POLICY), "--only-verified");
    for condition in ["context has grant", "principal == Agent::\"a\"", "context.grant.principal like \"*\""] {
        proves(&with_solver("", &when(condition)), "--route refund --only-verified");
    }
    let by_name = with_solver("", &when(r#"context.facts.arrival.subject == "trusted""#));
    assert!(refutes(&by_name, "--route refund --only-verified").contains("trusted"));
    let by_challenge = with_solver(CHALLENGE, &when(r#"context.facts.arrival.challenge.outcome == "passed""#));
    assert!(refutes(&by_challenge, "--route other --only-verified").contains("--challenge passed"));
}

#[test]
#[ignore = "needs cvc5"]
fn a_bound_is_proved_exactly_and_a_guarded_forbid_lets_a_request_without_an_amount_by() {
    let shop = with_solver("", POLICY);
    proves(&shop, "--route refund --at-most amount=500 --at-least amount=1");
    let plainest = r#"policy eval POST /refunds --agent some-agent --body '{"amount":500}'"#;
    assert_eq!(refutes(&shop, "--route refund --at-most amount=499").replace("/refunds/", "/refunds"), plainest);
    let forbid = |guard| {
        format!("{OPEN} forbid(principal, action, resource) when {{ {guard} context.args.body.amount > 500 }};")
    };
    // Plain Cedar would skip this forbid when it errs. The door denies.
    proves(&with_solver("", &forbid("")), "--route refund --at-most amount=500");
    let guarded = with_solver("", &forbid("context.args has body.amount &&"));
    assert!(!refutes(&guarded, "--route refund --at-most amount=500").contains("--body"));
}

#[test]
#[ignore = "needs cvc5"]
fn a_value_of_another_type_than_the_policy_expects_is_found() {
    let neither = "context.args.body.live != true && context.args.body.live != false";
    refutes(&with_solver("", &when(neither)), "--route refund --only-verified");
    let repeated = when(r#"context.args.query has role && !(context.args.query.role == "admin")"#);
    let claim = r#"--route catalogue --require 'context.args.query.role like "*"'"#;
    assert!(refutes(&with_solver("", &repeated), claim).contains("&role="));
}

#[test]
#[ignore = "needs cvc5"]
fn a_new_policy_is_compared_with_the_old_one_errors_included() {
    let shop = with_solver("", &POLICY.replace("<= 500", "< 400"));
    shop.write("old.cedar", POLICY);
    proves(&shop, "--no-wider-than old.cedar");
    shop.write("policy.cedar", POLICY.replace("> 20", "> 21"));
    assert!(refutes(&shop, "--no-wider-than old.cedar").contains("--burst 21"));
    // Adding a guard widens a policy: a request without the member was denied by the error.
    shop.write("old.cedar", format!("{OPEN} {}", when("context.args.body.a == 1")));
    shop.write("policy.cedar", format!("{OPEN} {}", when("context.args has body.a && context.args.body.a == 1")));
    let command = refutes(&shop, "--no-wider-than old.cedar");
    assert_eq!(shop.json(&format!("{command} --policy old.cedar"))["decision"], "deny");
}

#[test]
#[ignore = "needs cvc5"]
fn addresses_and_decimals_are_followed_and_what_is_not_is_never_called_proved() {
    let range = |range| format!("ip(context.facts.arrival.remote).isInRange(ip(\"{range}\"))");
    let shop = with_solver("", &when(&range("10.1.0.0/16")));
    proves(&shop, &format!("--route refund --require '{}'", range("10.0.0.0/8")));
    assert!(refutes(&shop, "--route refund --only-verified").contains("--remote 10.1."));
    let priced = with_solver("", &when(r#"decimal(context.args.body.price).greaterThan(decimal("9.5"))"#));
    priced.run("policy prove --route refund --at-least price=9 --timeout 5m").exits(1).says("not a whole number");
    let dated = with_solver("", &when(r#"datetime(context.args.body.at) < datetime("2030-01-01")"#));
    dated
        .run("policy prove --route refund --only-verified --timeout 5m")
        .exits(1)
        .says("Neither proved")
        .says("datetime");
}

#[test]
#[ignore = "needs cvc5"]
fn a_request_that_is_allowed_but_not_relayed_refutes_a_claim_and_says_so() {
    for (condition, route, status) in [
        ("context.args has bodyOversized", "refund", 413),
        (r#"context.args.method == "GET" && context.args.path like "/catalogue/*""#, "other", 400),
    ] {
        let shop = with_solver("", &when(condition));
        let run = shop.run(&format!("policy prove --route {route} --only-verified --timeout 5m -o json")).exits(1);
        let proof = run.says(&format!("the door itself would answer {status}")).json()["proofs"][0].take();
        let replay = shop.json(&proof["counterexample"]["command"].as_str().unwrap()["frontdoor ".len()..]);
        assert_eq!(json!([replay["decision"], replay["status"]]), json!(["allow", status]));
    }
    let either = when(r#"context.args has bodyOversized || action == Action::"other""#);
    refutes(&with_solver("", &either), "--only-verified");
}

#[test]
#[ignore = "needs cvc5"]
fn a_proof_says_when_observe_mode_or_the_unmatched_route_gets_round_it() {
    let notes = |keys, policy: &str| {
        with_solver(keys, policy).json("policy prove --route refund --only-verified --timeout 5m")["proofs"][0]["notes"]
            .to_string()
    };
    assert_eq!(notes("", POLICY), "[]");
    assert!(notes(r#""mode": "observe","#, POLICY).contains("not enforced"));
    let open = format!(r#"{POLICY} permit(principal, action == Action::"other", resource);"#);
    assert!(notes("", &open).contains("`GET /refunds` falls under `other`"));
}

#[test]
#[ignore = "needs cvc5"]
fn a_proof_says_when_it_is_empty_or_out_of_time() {
    with_solver("", &when("false"))
        .run("policy prove --route refund --only-verified")
        .exits(0)
        .says("allows nothing at all");
    with_solver("", POLICY).run("policy prove --only-verified --timeout 1ms").exits(5).says("the time ran out");
}
