//! `smoke` against a Front Door that it did not start. A running mock stands in for the hosted one.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Barrier};

use serde_json::{Value, json};

use super::{AMOUNTS, DEMO, config, not_passed, one_skill, outcomes};
use crate::support::{Mock, Received, Reply, Sandbox, Server, http};

const HELD: &str = "amountField = 'n'\nreviewAmountOver = 10\nsample = { n = 11 }";

fn pending(mock: &Mock) -> Vec<Value> {
    mock.cli.json("review list")["reviews"].as_array().unwrap().clone()
}

/// Stands before the mock. `meddle` gets each request, and a way to pass it on.
fn proxy(mock: &Mock, meddle: impl Fn(&Received, &dyn Fn() -> Reply) -> Reply + Send + Sync + 'static) -> Server {
    let behind = mock.url.clone();
    Server::start(move |request| {
        meddle(request, &|| {
            let headers = Vec::from_iter(request.header("authorization").map(|token| ("Authorization", token)));
            let answer =
                http(&request.method, &format!("{behind}{}", request.target), &headers, &request.body).unwrap();
            let own = format!("http://{}", request.header("host").unwrap());
            Reply::new(answer.status, &[], answer.json().to_string().replace(&behind, &own))
        })
    })
}

#[test]
fn it_first_says_what_may_act_then_closes_its_own_reviews_and_no_other() {
    let endpoint = Server::answering(json!({"status": "needs_human"}));
    let mock = Mock::start(&Sandbox::new(), &format!("--forward-to {}", endpoint.url));
    let other = mock.cli.json("send --sign --skill request_refund orderId=1 amount:=900 --async")["task"]["id"].take();
    mock.cli.write("profile.toml", format!("[profiles.pilot]\nurl = '{}'", mock.url));
    let run = mock.cli.run("smoke --config profile.toml --profile pilot -o json").exits(0);
    assert_eq!(not_passed(&run), "review:request_refund=warn");
    assert!(run.stderr.contains(r#"request_refund {"orderId":"PO-1001","amount":900}"#), "{}", run.stderr);
    assert!(!run.stderr.contains("limit:") && !run.stderr.contains("decline:request_refund"), "{}", run.stderr);
    assert_eq!(Vec::from_iter(pending(&mock).iter().map(|review| &review["taskId"])), [&other]);
}

#[test]
fn each_rule_that_the_front_door_does_not_keep_fails_its_check() {
    const SIGNED: &str = "callers = 'signed'";
    let stepping_up = format!("{SIGNED}\nstepUp = true");
    for (served, configured, expected) in [
        ("", "requiredFields = ['a']\nsample = { a = 1 }", "missing=fail"),
        ("amountField = 'n'\nreviewAmountOver = 10", &format!("{AMOUNTS}\nsample = {{ n = 1 }}"), "limit=fail"),
        (
            "amountField = 'n'",
            "amountField = 'n'\nreviewAmountOver = 1\nsample = { n = 1 }",
            "review=fail decline=fail",
        ),
        ("", SIGNED, "unsigned=fail"),
        (SIGNED, &stepping_up, "unsigned=fail"),
        (&stepping_up, SIGNED, "unsigned=fail"),
    ] {
        let mock = Mock::start(&one_skill(DEMO, served), "");
        mock.cli.write("other.toml", config(DEMO, configured));
        let run = mock.cli.run("smoke --config other.toml -o json").exits(1).says("is not that of frontdoor.toml");
        assert_eq!(not_passed(&run).replace(" review=inconclusive", ""), expected, "{served} | {configured}");
        assert!(pending(&mock).is_empty());
    }
}

#[test]
fn a_front_door_without_the_configured_skill_fails() {
    let mock = Mock::demo();
    mock.cli.write("other.toml", config(DEMO, ""));
    let run = mock.cli.run("smoke --config other.toml -o json").exits(1);
    assert_eq!(outcomes(&run), "card=fail skill=fail review=inconclusive");
}

#[test]
fn a_skill_that_does_not_serve_this_agent_is_inconclusive() {
    for (rules, unsigned) in [("callers = 'known'", "pass"), ("callers = 'known'\nstepUp = true", "inconclusive")] {
        let mock = Mock::start(&one_skill(DEMO, rules), "");
        let run = mock.cli.run("smoke -o json").exits(0).says("does not serve https://agent.frontdoor.test");
        assert_eq!(outcomes(&run), format!("skill=inconclusive unsigned={unsigned} review=inconclusive"));
    }
}

#[test]
fn a_reviewer_who_is_quicker_fails_nothing() {
    let steps = "{ send = { n = 11 }, expect = 'working' }, { decide = 'CHOICE' }";
    let scenario =
        |choice| format!("[[scenarios]]\nid = '{choice}'\nskill = 's'\nsteps = [{steps}]\n").replace("CHOICE", choice);
    let rules = format!("{}\n{}{}", HELD.replace("n = 11", "n = 1"), scenario("approve"), scenario("reject"));
    let mock = Mock::start(&one_skill(DEMO, &rules), "--auto-approve 1ms");
    let cli = mock.cli.clone();
    let slow = proxy(&mock, move |_, pass_on| {
        crate::support::eventually("the approval", || (cli.json("review list")["reviews"] == json!([])).then_some(()));
        pass_on()
    });
    let run = mock.cli.run(&format!("smoke --url {} -o json", slow.url)).exits(0).says("auto-approve decided");
    assert_eq!(not_passed(&run), "decline=inconclusive scenario:reject=inconclusive");
}

#[test]
fn a_queue_at_other_routes_is_inconclusive_and_no_review_stays_open() {
    let mock = Mock::start(&one_skill(DEMO, HELD), "");
    let front = proxy(&mock, |request, pass_on| match request.target.starts_with("/reviews") {
        true => Reply::new(404, &[], "not here"),
        false => pass_on(),
    });
    let run = mock.cli.run(&format!("smoke --url {} -o json", front.url)).exits(0).says("reviewPaths");
    assert_eq!(not_passed(&run), "skill=warn review=inconclusive decline=inconclusive");
    assert!(pending(&mock).is_empty());
}

#[test]
fn a_review_is_closed_even_if_the_answer_that_named_its_task_was_lost() {
    let mock = Mock::start(&one_skill(DEMO, HELD), "");
    let lossy = proxy(&mock, |request, pass_on| {
        let reply = pass_on();
        if request.method == "POST" && request.json()["method"] == "SendMessage" { Reply(Vec::new()) } else { reply }
    });
    mock.cli.run(&format!("smoke --url {} --only review", lossy.url)).exits(1).says("gave no answer");
    assert!(pending(&mock).is_empty());
    assert_eq!(mock.cli.run("mock export").json_lines()[0]["state"], "TASK_STATE_CANCELED");
}

#[test]
fn a_review_that_cannot_be_closed_is_a_failure_that_names_its_task() {
    let mock = Mock::start(&one_skill(DEMO, HELD), "");
    let front =
        proxy(&mock, |request, pass_on| match request.method == "POST" && request.json()["method"] == "CancelTask" {
            true => Reply::new(500, &[], "down"),
            false => pass_on(),
        });
    let run = mock.cli.run(&format!("smoke --url {} --only skill", front.url)).exits(1);
    run.says(&format!("frontdoor task cancel {}", pending(&mock)[0]["taskId"].as_str().unwrap()));
}

#[test]
fn an_interrupt_closes_the_review_that_is_opening_and_sends_nothing_more() {
    let gate = Arc::new(Barrier::new(2));
    let held = gate.clone();
    let endpoint = Server::start(move |_| {
        held.wait();
        held.wait();
        Reply::json(200, &json!({"status": "needs_human"}))
    });
    let mock = Mock::start(&Sandbox::new(), &format!("--forward-to {}", endpoint.url));
    let mut smoke = mock.cli.command("smoke").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    gate.wait();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", smoke.id())]).status().unwrap().success());
    let mut said = BufReader::new(smoke.stderr.take().unwrap()).lines().map_while(Result::ok);
    assert!(said.any(|line| line.contains("Closing the task")));
    gate.wait();
    assert!(said.any(|line| line.contains("was interrupted")));
    assert_eq!(smoke.wait().unwrap().code(), Some(1));
    assert_eq!((pending(&mock).len(), endpoint.received().len()), (0, 1));
}

#[test]
fn a_call_that_the_rate_limit_refuses_is_made_again() {
    let (mock, is_first) = (Mock::start(&one_skill(DEMO, ""), ""), AtomicBool::new(true));
    let front = proxy(&mock, move |request, pass_on| {
        let error = json!({"error": {"code": -32603, "data": [{"reason": "RATE_LIMITED"}]}});
        match request.method == "POST" && is_first.swap(false, Ordering::SeqCst) {
            true => Reply::new(429, &[("Retry-After", "1")], error.to_string()),
            false => pass_on(),
        }
    });
    assert_eq!(outcomes(&mock.cli.run(&format!("smoke --url {} --only skill -o json", front.url))), "skill=pass");
    assert_eq!(mock.cli.run("mock export").json_lines().len(), 1);
}

#[test]
#[ignore = "waits a minute for the rate limit"]
fn a_long_run_is_never_refused_by_the_rate_limit() {
    let steps = "{ send = {} },".repeat(70);
    let mock = Mock::start(&one_skill(DEMO, &format!("[[scenarios]]\nid = 'a'\nskill = 's'\nsteps = [{steps}]")), "");
    mock.cli.run("smoke").exits(0).says("for the rate limit");
    assert!(mock.log().iter().all(|event| event["event"] != "refused"));
}
