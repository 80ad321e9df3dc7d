//! `webhook check`, on correct endpoints of many styles. [`flaws`] has the flawed ones.

mod business;
mod commands;
mod endpoint;
mod flaws;
mod money;
mod quirk;
mod verifying;

use std::io::{self, Write};
use std::net::TcpListener;

use base64::prelude::*;
use endpoint::Endpoint;
use quirk::Quirk::*;

use crate::support::{Run, Sandbox, closed_port};

const SECRET: &str = "FRONTDOOR_WEBHOOK_SECRET";

fn secret(key: [u8; 32]) -> String {
    format!("whsec_{}", BASE64_STANDARD.encode(key))
}

fn sandbox() -> Sandbox {
    Sandbox::new()
        .with_env(SECRET, &secret(verifying::KEY))
        .with_env("FRONTDOOR_NOTICE_SECRET", &secret(verifying::NOTICE_KEY))
}

fn check(sandbox: &Sandbox, url: &str, flags: &str) -> Run {
    sandbox.run(&format!("webhook check {url} {flags} -o json"))
}

/// The ids of the checks with this outcome.
fn with_outcome(run: &Run, outcome: &str) -> Vec<String> {
    let checks = run.json()["checks"].as_array().unwrap().clone();
    checks
        .iter()
        .filter(|check| check["outcome"] == outcome)
        .map(|check| check["id"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_correct_endpoint_of_any_style_gets_no_failure_and_no_warning() {
    let styles: [&[_]; 11] = [
        &[Serial, Takes(5)],
        &[Serial, Http10, RefusesWith(403), SameAnswerAlways],
        &[BusyGets503, Takes(30), RefusesWith(400)],
        &[RefusesUnread, QuotesItsIds],
        &[HashesTheBody],
        &[HashesTheTask],
        &[ServesEachOrderOnce],
        &[KnowsItsOrders],
        &[NamesItsWorker],
        &[Always("rejected"), OnlyAReference],
        &[Always("input_required"), SameAnswerAlways],
    ];
    std::thread::scope(|scope| {
        for quirks in styles {
            scope.spawn(move || {
                let run = check(&sandbox(), &Endpoint::start(quirks).0, "");
                assert!(run.code == 0 && with_outcome(&run, "warn").is_empty(), "{quirks:?}: {}", run.stdout);
            });
        }
    });
}

#[test]
fn a_quick_endpoint_and_a_slow_one_both_get_every_check_and_pass_it() {
    let passed = |quirks: &[_]| {
        let run = check(&sandbox(), &Endpoint::start(quirks).0, "--skill request_refund --strict").exits(0);
        with_outcome(&run, "pass")
    };
    let quick = passed(&[]);
    assert!(quick.contains(&"repeat:together".into()) && quick.contains(&"repeat:lost-answer".into()));
    assert_eq!(quick, passed(&[Takes(130)]));
}

#[test]
fn an_endpoints_rate_limit_ends_the_run_and_fails_nothing() {
    let run = check(&sandbox(), &Endpoint::start(&[Throttles(10)]).0, "").exits(0).says("lift its rate limit");
    assert_eq!(with_outcome(&run, "inconclusive"), ["remaining"]);
}

#[test]
fn with_the_wrong_secret_no_refusal_passes() {
    let url = Endpoint::start(&[WrongSecret]).0;
    for flags in ["", "--only refuse"] {
        let run = check(&sandbox(), &url, flags).exits(1).says("the secret from FRONTDOOR_WEBHOOK_SECRET");
        assert!(with_outcome(&run, "pass").is_empty());
        assert_eq!(with_outcome(&run, "inconclusive"), ["remaining"]);
    }
}

#[test]
fn an_endpoint_that_dies_fails_one_check_and_one_that_never_ran_exits_3() {
    let run = check(&sandbox(), &Endpoint::start(&[Serial, ThrowsOnLength, DiesOnError]).0, "").exits(1);
    assert_eq!(with_outcome(&run, "fail"), ["refuse:empty-signature"]);
    run.says("may have crashed").says("stopped taking connections");
    let (closed, _socket) = closed_port();
    assert_eq!(sandbox().error(&format!("webhook check {closed}"), 3)["code"], "UNREACHABLE");
}

#[test]
fn https_to_a_plain_endpoint_names_the_scheme() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/hook", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            stream.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").ok();
            io::copy(&mut stream, &mut io::sink()).ok();
        }
    });
    check(&sandbox(), &url, "").exits(3).says("write `http://`");
}

#[test]
fn naming_the_memory_check_asks_for_it() {
    let (closed, _socket) = closed_port();
    sandbox().run(&format!("webhook check {closed} --only repeat:memory")).exits(3).says("waits 590 s");
}

#[test]
fn an_answer_after_the_time_budget_fails() {
    let run = check(&sandbox(), &Endpoint::start(&[Takes(1_500)]).0, "--timeout 1s --only answer:order_status");
    run.exits(1).says("no full answer within 1 s");
}

#[test]
fn the_printed_replay_shows_the_fault_again_and_passes_on_a_mended_endpoint() {
    let (sandbox, mended) = (sandbox(), Endpoint::start(&[]).0);
    for (quirk, id) in [
        (SkipsWithoutHeader, "refuse:no-signature"),
        (Window(300, 9_000), "refuse:future-timestamp"),
        (TakesNoticeSecret, "refuse:notice-secret"),
        (FirstSignatureOnly, "accept:two-signatures"),
        (Reserialises, "accept:json-spelling"),
    ] {
        let failed = check(&sandbox, &Endpoint::start(&[quirk]).0, &format!("--only {id}")).exits(1).json();
        let replay = failed["checks"][0]["replay"].as_str().unwrap().strip_prefix("frontdoor ").unwrap();
        sandbox.run(replay).exits(1);
        sandbox.run(&format!("{replay} --to {mended}")).exits(0);
    }
}

#[test]
fn during_a_rotation_the_endpoint_may_know_either_secret() {
    let (known, other) = (secret(verifying::KEY), secret([9; 32]));
    for both in [format!("{known} {other}"), format!("{other} {known}")] {
        let rotating = sandbox().with_env(SECRET, &both);
        check(&rotating, &Endpoint::start(&[]).0, "--only refuse --only accept:two-signatures").exits(0);
        check(&rotating, &Endpoint::start(&[FirstSignatureOnly]).0, "--only accept:two-signatures").exits(1);
    }
}

#[test]
fn only_the_skills_of_this_endpoint_are_sent_and_each_with_fields_that_its_rules_let_through() {
    let (sandbox, (url, endpoint)) = (sandbox(), Endpoint::start(&[]));
    let skill =
        |id: &str, connector: &str, rest: &str| format!("[[skills]]\nid = '{id}'\nconnector = '{connector}'\n{rest}\n");
    let refund = "requiredFields = ['orderId']\namountField = 'sum'\namountLimit = 50\nreviewAmountOver = 20\nsample = { orderId = 'A', sum = 20, note = 'n' }";
    let mut config = format!(
        "[tenant]\nid = 'shop'\n[connectors.ops]\nkind = 'webhook'\nurl = '{url}'\n[connectors.other]\nkind = 'demo'\n"
    );
    config.extend(["a", "b", "c", "d"].map(|id| skill(id, "ops", refund)));
    config.extend([skill("unsampled", "ops", "requiredFields = ['x']"), skill("elsewhere", "other", "")]);
    sandbox.write("frontdoor.toml", config);

    let run = check(&sandbox, &url, "").exits(0);
    assert!(
        !run.stdout.contains("elsewhere") && with_outcome(&run, "inconclusive").contains(&"answer:unsampled".into())
    );
    for fields in endpoint.acted.lock().unwrap().iter() {
        let sum: f64 = fields["sum"].to_string().replace('"', "").parse().unwrap();
        assert!(sum <= 50.0 && !fields["orderId"].is_null(), "{fields}");
    }
    assert_eq!(sandbox.error(&format!("webhook check {url} --skill unsampled"), 2)["code"], "USAGE");
}
