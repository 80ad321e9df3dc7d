//! `smoke`: the checks that it derives, on its private mock.

mod hosted;
mod scenarios;

use serde_json::{Value, json};

use crate::support::{Reply, Run, Sandbox, Server, closed_port};

const DEMO: &str = "kind = 'demo'";
const AMOUNTS: &str = "amountField = 'n'\nreviewAmountOver = 10\namountLimit = 10.5";

fn checks(run: &Run) -> Vec<Value> {
    run.json()["checks"].as_array().unwrap().clone()
}

/// Every check as `id=outcome`, without the card's, the warning of made-up answers, and the `:s` of [`one_skill`].
fn outcomes(run: &Run) -> String {
    let named = checks(run).into_iter().map(|check| format!("{}={}", check["id"], check["outcome"]).replace('"', ""));
    named.collect::<Vec<_>>().join(" ").replace("card=pass ", "").replace(" connectors=warn", "").replace(":s=", "=")
}

fn not_passed(run: &Run) -> String {
    Vec::from_iter(outcomes(run).split(' ').filter(|check| !check.ends_with("=pass"))).join(" ")
}

fn config(connector: &str, rules: &str) -> String {
    format!("[tenant]\nid = 't'\n[connectors.c]\n{connector}\n[[skills]]\nid = 's'\nconnector = 'c'\n{rules}")
}

fn one_skill(connector: &str, rules: &str) -> Sandbox {
    Sandbox::with_config(&config(connector, rules))
}

#[test]
fn the_demo_passes_every_kind_of_check_with_no_set_up_and_leaves_no_database() {
    let sandbox = Sandbox::new().with_env("FRONTDOOR_HOME", "state");
    let run = sandbox.run("smoke --mock -o json").exits(0);
    assert_eq!((checks(&run).len(), not_passed(&run)), (13, String::new()));
    assert!(!sandbox.path("state/frontdoor.db").exists());
}

#[test]
fn made_up_answers_are_named_as_such_and_fail_a_strict_run_of_ones_own_tenant() {
    Sandbox::new().run("smoke --mock --strict").exits(0).says("made up").says("--forward-to");
    for connector in [DEMO, "kind = 'canned'\nanswer = { status = 'completed' }"] {
        let sandbox = one_skill(connector, "");
        let run = sandbox.run("smoke --mock --only skill --strict -o json").exits(1).says("--forward-to");
        assert_eq!([&checks(&run)[1]["id"], &checks(&run)[1]["outcome"]], ["connectors", "warn"]);
        sandbox.run("smoke --mock --only skill --strict --skip connectors").exits(0).says("1 skipped");
        sandbox.run("smoke --mock --run 'sleep 9'").exits(2).says("--forward-to");
    }
}

#[test]
fn an_endpoint_gets_exactly_the_requests_that_a_dry_run_lists() {
    let (sandbox, endpoint) = (Sandbox::new(), Server::completing());
    let line = format!("smoke --mock --forward-to {}", endpoint.url);
    let plan = sandbox.json(&format!("{line} --dry-run"))["plan"].take();
    assert!(endpoint.received().is_empty());
    sandbox.run(&line).exits(0);

    let listed = plan.as_array().unwrap().iter().flat_map(|case| case["acts"].as_array().unwrap());
    let listed = listed.map(|act| act.as_str().unwrap().split_once(' ').unwrap());
    let listed = listed.map(|(skill, fields)| json!([skill, serde_json::from_str::<Value>(fields).unwrap()]));
    let envelopes = Vec::from_iter(endpoint.received().iter().map(|request| request.json()));
    let received = envelopes.iter().map(|envelope| json!([envelope["skill"], envelope["input"]["fields"]]));
    assert_eq!(Vec::from_iter(listed), Vec::from_iter(received));
    let approved = envelopes.iter().filter(|envelope| envelope["policy"]["approvedByReviewer"] == true);
    assert_eq!(Vec::from_iter(approved.map(|envelope| &envelope["input"]["fields"]["amount"])), [900]);
}

#[test]
fn no_valid_answer_fails_a_check_and_only_a_plain_one_passes_for_an_approved_refund() {
    for answer in [
        json!({"status": "completed"}),
        json!({"status": "rejected", "message": "Already refunded."}),
        json!({"status": "input_required"}),
        json!({"status": "needs_human", "artifacts": [{"parts": [{"text": "held"}]}]}),
        json!({"status": "completed", "amount": {"value": 99999, "currency": "EUR"}}),
    ] {
        let endpoint = Server::answering(answer.clone());
        let run = Sandbox::new().run(&format!("smoke --mock --forward-to {} -o json", endpoint.url)).exits(0);
        let is_plain = answer == json!({"status": "completed"});
        assert_eq!(not_passed(&run).contains("review:request_refund"), !is_plain, "{}", run.stdout);
        assert!(checks(&run).iter().all(|check| check["outcome"] == "pass" || check["fix"].is_string()));
    }
}

#[test]
fn a_failing_endpoint_fails_once_with_the_mocks_real_reason() {
    let mistyped = Server::answering(json!({"status": "completed", "amount": {"value": "40"}}));
    let refusing = Server::start(|_| Reply::new(401, &[], "bad signature"));
    let (closed, _socket) = closed_port();
    for (url, reason) in
        [(&mistyped.url, "`amount.value` is a string"), (&refusing.url, "mock secrets"), (&closed, "no connection")]
    {
        let sandbox = one_skill(DEMO, &format!("{AMOUNTS}\nsample = {{ n = 1 }}"));
        let run = sandbox.run(&format!("smoke --mock --forward-to {url} -o json")).exits(1).says(reason);
        assert_eq!(not_passed(&run), "skill=fail review=inconclusive missing=inconclusive");
    }
    assert_eq!(refusing.received().len(), 1);
}

#[test]
fn an_endpoint_that_breaks_only_on_an_approval_or_a_second_turn_fails_that_check() {
    for (pointer, value, expected) in
        [("/policy/approvedByReviewer", json!(true), "review=fail"), ("/turn", json!(2), "missing=fail")]
    {
        let endpoint = Server::start(move |request| match request.json().pointer(pointer) == Some(&value) {
            true => Reply::new(422, &[], "unexpected"),
            false => Reply::json(200, &json!({"status": "completed"})),
        });
        let sandbox = one_skill(DEMO, &format!("{AMOUNTS}\nsample = {{ n = 1 }}"));
        let run = sandbox.run(&format!("smoke --mock --forward-to {} -o json", endpoint.url)).exits(1).says("422");
        assert_eq!(not_passed(&run), expected);
    }
}

#[test]
fn a_made_up_amount_keeps_the_samples_type_and_nested_fields_stay_whole() {
    let endpoint = Server::completing();
    let rules = format!("{AMOUNTS}\nrequiredFields = ['to']\nsample = {{ n = '1.00', to = {{ city = 'Zürich' }} }}");
    one_skill(DEMO, &rules).run(&format!("smoke --mock --forward-to {}", endpoint.url)).exits(0);
    let fields = |n| json!({"n": n, "to": {"city": "Zürich"}});
    let received = endpoint.received().into_iter().map(|request| request.json()["input"]["fields"].take());
    assert_eq!(Vec::from_iter(received), [fields("1.00"), fields("10.50"), fields("1.00")]);
}

#[test]
fn each_kind_of_configuration_gets_the_outcome_that_it_deserves() {
    const NEEDS_HUMAN: &str = "kind = 'canned'\nanswer = { status = 'needs_human' }";
    const UNREVIEWED: &str = "review=inconclusive decline=inconclusive";
    let amounts = |more: &str| format!("{AMOUNTS}\n{more}");
    for (connector, rules, expected) in [
        (DEMO, "callers = 'known'".into(), "review=inconclusive"),
        (DEMO, "callers = 'known'\nstepUp = true".into(), "review=inconclusive"),
        (DEMO, "requiredFields = ['a']".into(), "skill=inconclusive missing=inconclusive review=inconclusive"),
        (
            DEMO,
            "requiredFields = ['a']\nsample = { b = 1 }".into(),
            "skill=fail missing=inconclusive review=inconclusive",
        ),
        (DEMO, amounts(""), "skill=inconclusive missing=inconclusive"),
        (DEMO, amounts("sample = { n = 10 }"), ""),
        (DEMO, amounts("sample = { n = 10.2 }"), "skill=warn"),
        (DEMO, amounts("sample = { n = 1 }\nreviewSample = { n = 2 }"), "review=fail decline-answer=inconclusive"),
        (DEMO, amounts("sample = { n = 1 }\nreviewSample = { n = 11 }"), "review=fail"),
        (DEMO, "amountField = 'n'\namountLimit = 1e30\nsample = { n = 0 }".into(), "review=inconclusive"),
        (DEMO, "amountField = 'n'\namountLimit = 5\nreviewAmountOver = 5\nsample = { n = 1 }".into(), UNREVIEWED),
        (DEMO, "reviewAmountOver = 5".into(), UNREVIEWED),
        (DEMO, "reviewAmountOver = 5\nreviewSample = { a = 1 }".into(), "review=fail decline=inconclusive"),
        (NEEDS_HUMAN, "reviewSample = { a = 1 }".into(), ""),
        (NEEDS_HUMAN, amounts("sample = { n = 1 }"), "review=warn"),
    ] {
        let run = one_skill(connector, &rules).run("smoke --mock -o json").exits(expected.contains("fail").into());
        assert_eq!(not_passed(&run), expected, "{connector} {rules}");
    }
}

#[test]
fn only_the_chosen_checks_are_run_and_written_as_junit() {
    let (sandbox, endpoint) = (Sandbox::new(), Server::completing());
    let line = format!("smoke --mock --forward-to {} --only limit --only skill:order_status", endpoint.url);
    let run = sandbox.run(&format!("{line} --junit out/smoke.xml -o json")).exits(0);
    assert_eq!(outcomes(&run), "skill:order_status=pass limit:request_refund=pass");
    assert_eq!(endpoint.received().len(), 1);
    assert!(std::fs::read_to_string(sandbox.path("out/smoke.xml")).unwrap().contains(r#"tests="2" failures="0""#));
    sandbox.run("smoke --mock --only limt").exits(2).says("did you mean `limit`?");
}

#[test]
fn it_waits_for_an_endpoint_that_is_still_starting() {
    let starting = Server::start(|request| match request.number {
        ..4 => Reply::new(503, &[], "starting"),
        _ => Reply::json(200, &json!({"status": "completed"})),
    });
    let sandbox = one_skill(DEMO, "");
    sandbox.run(&format!("smoke --mock --forward-to {} --wait 60s", starting.url)).exits(0);
    let (closed, _socket) = closed_port();
    sandbox.run(&format!("smoke --mock --forward-to {closed} --wait 200ms")).exits(3).says("did not start");
}
