//! `agent check`, on our own client, on agents with one bug each, and on agents built on the official SDKs.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{Sandbox, Server, peer_command, peer_line};

const FRONTDOOR: &str = env!("CARGO_BIN_EXE_frontdoor");
const SEND: &str = "send --expect completed --skill";

/// The checks that did not pass, as `outcome id`, and the whole report.
#[track_caller]
fn check(sandbox: &Sandbox, flags: &str, command: &str) -> (Vec<String>, Value) {
    let run = sandbox.with_path().run(&format!("agent check {flags} -o json -- {command}"));
    let report = run.json();
    let checks = report["checks"].as_array().unwrap_or_else(|| panic!("{report}"));
    let failed = Vec::from_iter(checks.iter().filter(|check| check["outcome"] == "fail"));
    assert!(failed.iter().all(|check| check["cost"].is_string() && check["fix"].is_string()), "{report}");
    assert_eq!(run.code, i32::from(!failed.is_empty()), "{report}");
    let others = checks.iter().filter(|check| check["outcome"] != "pass");
    (
        others
            .map(|check| format!("{} {}", check["outcome"].as_str().unwrap(), check["id"].as_str().unwrap()))
            .collect(),
        report,
    )
}

#[test]
fn frontdoor_send_passes_and_no_connector_or_profile_is_reached() {
    let business = Server::completing();
    let config = format!(
        "[tenant]\nid = 't'\n[notices]\nurl = '{0}'\n[connectors.c]\nkind = 'webhook'\nurl = '{0}'\n[profiles.pilot]\nurl = '{0}'\n\
         [[skills]]\nid = 'buy'\nconnector = 'c'\namountField = 'amount'\nreviewAmountOver = 500\ncallers = 'signed'\n",
        business.url
    );
    let sandbox = Sandbox::with_config(&config).with_env("FRONTDOOR_PROFILE", "pilot");
    let (others, report) = check(&sandbox, "--timeout 2m", &format!("{FRONTDOOR} {SEND} buy amount:=900 --sign"));
    assert_eq!(
        others,
        ["question:answered", "question:lost-answer", "step-up"].map(|id| format!("inconclusive {id}")),
        "{report}"
    );
    assert_eq!((report["checks"].as_array().unwrap().len(), business.received().len()), (18, 0));
}

#[test]
fn nothing_else_is_tried_when_the_plain_request_fails_and_the_cause_is_named() {
    let sandbox = Sandbox::new();
    for (command, cause) in [
        ("/bin/sh -c 'echo oops; exit 0'".to_owned(), "without a call"),
        (format!("{FRONTDOOR} {SEND} nothing"), "There is no skill"),
        (format!("{FRONTDOOR} {SEND} order_status"), "left input-required"),
        (
            format!("{FRONTDOOR} send --skill request_refund orderId=1 amount:=1"),
            "exited 0 though its task was auth-required",
        ),
        (format!("/bin/sh -c '$0 $@; $0 $@' {FRONTDOOR} {SEND} order_status orderId=1"), "2 tasks"),
    ] {
        let (others, report) = check(&sandbox, "--only state", &command);
        assert!(
            others == ["fail plain"] && report["checks"][0]["detail"].as_str().unwrap().contains(cause),
            "{report}"
        );
    }
    sandbox.run("agent check -- 'python agent.py'").exits(2).says("could not start");
}

#[test]
fn a_signature_must_verify_and_cover_the_body_and_an_unknown_key_is_no_failure() {
    let sandbox = Sandbox::new();
    ["own", "other"].into_iter().for_each(|name| drop(sandbox.run(&format!("key generate --out {name}.jwk")).exits(0)));
    let signed = "--key own.jwk --signature-agent https://agent.example";
    for (flags, signing, wanted, said) in [
        ("--keys own.jwk", signed.to_owned(), None, "verifies"),
        ("", signed.to_owned(), Some("inconclusive"), "--keys"),
        ("--keys other.jwk", signed.to_owned(), Some("fail"), "key"),
        ("--keys own.jwk", format!("{signed} --no-digest"), Some("fail"), "does not cover the body"),
        ("--keys own.jwk", String::new(), Some("fail"), "signed no message"),
    ] {
        let (others, report) = check(
            &sandbox,
            &format!("--only signature {flags}"),
            &format!("{FRONTDOOR} {SEND} order_status orderId=1 {signing}"),
        );
        assert_eq!(others, Vec::from_iter(wanted.map(|outcome| format!("{outcome} signature"))), "{report}");
        assert!(report.to_string().contains(said), "{report}");
    }
}

#[test]
#[ignore = "needs tests/peers/install"]
fn each_bug_fails_its_check_and_every_check_is_failed_by_one() {
    let cases = [
        ("resends", "fail lost-answer:closed"),
        ("resends-after-timeout", "fail lost-answer:slow"),
        ("resends-after-5xx", "warn lost-answer:gateway"),
        ("takes-silence-for-done", "fail error:dropped"),
        ("takes-error-for-done", "fail error:conflict"),
        ("ignores-retry-after-of-SendMessage", "fail retry-after:send"),
        ("ignores-retry-after-of-GetTask", "fail retry-after:poll"),
        ("quits-at-429", "fail retry-after:poll"),
        ("quits-at-failed-poll", "fail failed-poll"),
        ("restarts-at-failed-poll", "fail failed-poll"),
        ("takes-working-for-done", "fail review:approved"),
        ("impatient", "fail review:approved"),
        ("polls-fast", "fail review:pace"),
        ("spins", "fail review:pace"),
        ("takes-any-decision-for-done", "fail review:rejected"),
        ("takes-rejected-for-done", "fail state:rejected"),
        ("takes-failed-for-done", "fail state:failed"),
        ("polls-for-ever", "fail state:failed"),
        ("takes-input_required-for-done", "fail question:answered"),
        ("reuses-id-when-input_required", "fail question:answered"),
        ("restarts-when-input_required", "fail question:answered"),
        ("restarts-after-lost-reply", "fail question:lost-answer"),
        ("reuses-id-when-auth_required", "fail step-up"),
        ("restarts-when-auth_required", "fail step-up"),
        ("cannot-answer", "inconclusive step-up"),
    ];
    let sandbox = Sandbox::new();
    sandbox.json("mock secrets");
    for group in cases.chunks(9) {
        std::thread::scope(|scope| {
            for (bug, wanted) in group {
                let sandbox = &sandbox;
                scope.spawn(move || {
                    let flags = format!("--timeout 25s --only {}", wanted.split_once(' ').unwrap().1);
                    let (others, report) =
                        check(sandbox, &flags, &format!("{} {bug}", peer_line("py/calling_agent.py")));
                    assert_eq!(others, [*wanted], "{bug}: {report}");
                });
            }
        });
    }
    let mut ids = frontdoor::emissar::checks::agent::ids();
    ids.retain(|id| cases.iter().all(|(_, wanted)| !wanted.ends_with(id)));
    assert_eq!(ids, ["plain", "signature"], "these two have tests of their own");
}

#[test]
#[ignore = "needs tests/peers/install"]
fn correct_agents_pass_every_check() {
    for (script, style) in [
        ("py/calling_agent.py", ""),
        ("py/calling_agent.py", "backs-off"),
        ("py/calling_agent.py", "starts-fast"),
        ("py/sdk_agent.py", ""),
        ("js/sdk_agent.mjs", ""),
    ] {
        let (others, report) =
            check(&Sandbox::new(), "--strict --timeout 2m", &format!("{} {style}", peer_line(script)));
        assert_eq!((others, report["checks"].as_array().unwrap().len()), (vec![], 17), "{script} {style}: {report}");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs tests/peers/install"]
fn an_agent_that_hangs_is_ended_with_its_children() {
    let (others, report) =
        check(&Sandbox::new(), "--timeout 5s", &format!("{} hangs", peer_line("py/calling_agent.py")));
    let child = report["checks"][0]["output"].as_str().unwrap().strip_prefix("child ").unwrap();
    assert!(others == ["fail plain"] && !Path::new("/proc").join(child).exists(), "{report}");
}

#[test]
fn the_page_shows_the_fixtures_that_are_tested() {
    let page = include_str!("../../docs/agents.md");
    assert!(
        page.contains(include_str!("../peers/py/conftest.py"))
            && page.contains(include_str!("../peers/js/mock_fixture.mjs"))
    );
}

#[test]
#[ignore = "needs tests/peers/install"]
fn the_pytest_and_node_fixtures_give_each_test_its_own_mock() {
    let sandbox = Sandbox::new();
    let folders = std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let path =
        std::env::join_paths([Path::new(FRONTDOOR).parent().unwrap().into()].into_iter().chain(folders)).unwrap();
    for (script, runner, passed) in [
        ("py/test_sdk_agent.py", &["-m", "pytest", "-p", "no:cacheprovider"][..], "2 passed"),
        ("js/sdk_agent.test.mjs", &["--test", "--test-reporter=tap"], "# pass 2"),
    ] {
        let peer = peer_command(script);
        let mut command = Command::new(peer.get_program());
        command.args(runner).args(peer.get_args()).current_dir(sandbox.path(""));
        let output = command.env("PATH", &path).env("FRONTDOOR_HOME", sandbox.path("home")).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && said.contains(passed), "{said}");
    }
}
