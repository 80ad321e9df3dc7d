//! `--run`, `--effects` and `--fresh` when the user's command misbehaves, and `--strict`, `--skip` and `-H`.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use serde_json::json;

use super::*;
use crate::support::{Reply, Server, eventually};

fn is_running(sandbox: &Sandbox, pid_file: &str) -> bool {
    let pid = fs::read_to_string(sandbox.path(pid_file)).unwrap();
    let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output();
    match fs::read_to_string(Path::new("/proc").join(pid.trim()).join("stat")) {
        Ok(stat) => !stat.contains(") Z"),
        Err(_) => state.is_ok_and(|state| state.status.success() && !state.stdout.starts_with(b"Z")),
    }
}

#[test]
fn a_command_that_fails_or_prints_the_wrong_thing_is_an_error_in_both_commands() {
    let url = Endpoint::start(&[]).0;
    let falling = "--effects 'test -e seen && echo 3 || { touch seen; echo 7; }'";
    for (flag, said) in [
        ("--effects 'echo password=hunter2 >/dev/null; echo no table >&2; exit 3'", "no table"),
        ("--effects 'echo 3 rows'", "it printed `3 rows`"),
        ("--effects true", "it printed nothing"),
        ("--effects 'echo -1'", "printed no count"),
        ("--effects yes", "more than 128 KB"),
        ("--effects 'grep -c x /dev/null'", "|| true"),
        (falling, "it printed 3 after 7"),
        ("--fresh 'echo PO-7'", "printed no JSON object"),
        ("--fresh false", "--fresh command failed"),
    ] {
        for command in [format!("webhook check {url}"), format!("smoke --mock --forward-to {url}")] {
            let sandbox = sandbox();
            let error = sandbox.error(&format!("{command} {flag} --junit junit.xml"), 2);
            assert!(error["code"] == "COMMAND_FAILED" && error.to_string().contains(said), "{flag}: {error}");
            assert!(!error.to_string().contains("hunter2"));
            assert!(fs::read_to_string(sandbox.path("junit.xml")).unwrap().contains(r#"errors="1""#));
        }
    }
}

#[test]
fn a_command_that_hangs_is_an_error_and_is_ended() {
    let sandbox = sandbox();
    let url = Endpoint::start(&[]).0;
    check(&sandbox, &url, "--effects 'sleep 300 & echo $! > pid; wait'").exits(2).says("did not end within 20 s");
    eventually("the end of sleep", || (!is_running(&sandbox, "pid")).then_some(()));
}

#[test]
fn a_run_command_that_ends_shows_its_output_without_the_secrets() {
    let (closed, _socket) = closed_port();
    let run = "--run 'echo using $FRONTDOOR_WEBHOOK_SECRET and $FRONTDOOR_NOTICE_SECRET; echo no module >&2; exit 7'";
    let error = sandbox().error(&format!("webhook check {closed} {run}"), 2);
    assert!(error["message"].as_str().unwrap().contains("exit status: 7"), "{error}");
    assert_eq!(error["output"], "using whsec_[redacted]= and whsec_[redacted]=\nno module");
}

#[test]
fn a_run_command_that_never_listens_is_ended_with_all_that_it_started() {
    let (closed, _socket) = closed_port();
    let sandbox = sandbox();
    let detached = if cfg!(target_os = "linux") { "setsid " } else { "" };
    let run =
        format!("--run 'trap \"\" TERM; sleep 300 & echo $! > child; {detached}sleep 300 & echo $! > daemon; wait'");
    check(&sandbox, &closed, &format!("{run} --wait 1s")).exits(3).says("did not start within 1 s");
    assert!(!is_running(&sandbox, "child") && !is_running(&sandbox, "daemon"));
}

#[test]
fn what_run_started_ends_even_when_frontdoor_is_killed() {
    let (closed, _socket) = closed_port();
    let sandbox = sandbox();
    let run = "--run 'sleep 300 & sleep 0.2; echo $! > next; mv next pid; wait'";
    let mut frontdoor = sandbox.command(&format!("webhook check {closed} {run}")).spawn().unwrap();
    eventually("the start", || sandbox.path("pid").exists().then_some(()));
    frontdoor.kill().unwrap();
    frontdoor.wait().unwrap();
    eventually("the end of sleep", || (!is_running(&sandbox, "pid")).then_some(()));
}

#[test]
fn run_refuses_an_address_at_which_something_else_answers() {
    let url = Endpoint::start(&[]).0;
    assert_eq!(sandbox().error(&format!("webhook check {url} --run 'sleep 300'"), 2)["code"], "PORT_UNAVAILABLE");
}

#[test]
fn strict_fails_a_warning_until_it_is_skipped_in_plain_sight() {
    let sandbox = sandbox();
    let url = Endpoint::start(&[IgnoresVersion]).0;
    check(&sandbox, &url, "--only refuse").exits(0);
    check(&sandbox, &url, "--only refuse --strict").exits(1);
    let run = check(&sandbox, &url, "--only refuse --strict --skip refuse:other-version --junit junit.xml").exits(0);
    assert_eq!(with_outcome(&run, "skipped"), ["refuse:other-version"]);
    assert!(fs::read_to_string(sandbox.path("junit.xml")).unwrap().contains(r#"skipped="1""#));
    check(&sandbox, &url, "--skip refuse:other").exits(2).says("matches no check");
}

#[test]
fn a_proxys_header_goes_with_every_request_and_is_kept_nowhere() {
    let proxy = Server::start(|request| match request.header("authorization") {
        Some("Basic c3RhZ2luZzpodW50ZXIy") if request.header("x-stage") == Some("blue") => {
            Reply::new(422, &[], "not for Basic c3RhZ2luZzpodW50ZXIy")
        }
        _ => Reply::new(403, &[], ""),
    });
    let sandbox = sandbox().with_env("FRONTDOOR_HOME", "state");
    sandbox.write("headers", "\u{feff}# staging\r\nAuthorization: Basic c3RhZ2luZzpodW50ZXIy\r\n\r\n");
    let url = &proxy.url;
    for command in
        [format!("webhook check {url}"), format!("smoke --mock --forward-to {url}"), "webhook replay 1".into()]
    {
        let run = sandbox.run(&format!("{command} -H @headers -H 'X-Stage: blue'")).exits(1).says("[redacted]");
        assert!(!format!("{run:?}").contains("c3RhZ2luZ"));
    }
    assert!(proxy.received().iter().all(|request| request.header("x-stage").is_some()));
    assert!(!sandbox.run("webhook show 1").stdout.contains("c3RhZ2luZ"));
    check(&sandbox, url, "-H 'Authorization: Basic abc'").exits(2).says("-H @FILE");
    check(&sandbox, url, "-H 'webhook-id: 1'").exits(2);
}

#[test]
fn each_new_task_gets_its_own_placeholders_and_fresh_fields() {
    let sandbox = sandbox();
    let (url, endpoint) = Endpoint::start(&[]);
    let skill = "id = 's'\nconnector = 'c'\nrequiredFields = ['orderId', 'by']\nsample = { orderId = 'PO-{{uuid}}', n = '{{number}}' }";
    sandbox.write("frontdoor.toml", format!("[tenant]\nid = 't'\n[connectors.c]\nkind = 'demo'\n[[skills]]\n{skill}"));
    let fresh = r#"--fresh 'echo "{\"by\": \"$FRONTDOOR_SKILL $$\"}"'"#;
    check(&sandbox, &url, &format!("{fresh} --only accept:clock-skew")).exits(0);
    sandbox.run(&format!("smoke --mock --forward-to {url} {fresh} --only skill --only missing --strict")).exits(0);
    let acted = endpoint.acted.lock().unwrap();
    assert!(acted.iter().all(|fields| fields["n"].is_u64() && fields["by"].as_str().unwrap().starts_with("s ")));
    let numbers: std::collections::HashSet<_> = acted.iter().map(|fields| json!([fields["n"]]).to_string()).collect();
    assert!(numbers.len() == acted.len() && acted.len() > 4 && !json!(*acted).to_string().contains("{{"));
}

#[test]
fn a_replica_must_know_the_ids_that_the_first_instance_answered() {
    let (url, endpoint) = Endpoint::start(&[]);
    let only = "--only repeat:replica --skill request_refund --strict";
    check(&sandbox(), &url, &format!("{only} --replica {}", endpoint.listen())).exits(0);
    check(&sandbox(), &url, &format!("{only} --replica {}", Endpoint::start(&[]).0))
        .exits(1)
        .says("all instances share");
    check(&sandbox(), &url, &format!("{only} --replica {url}")).exits(2);
}

#[test]
fn notices_go_to_no_other_host_than_the_one_that_is_being_checked() {
    let sandbox = sandbox();
    let demo = include_str!("../../../src/emissar/config/demo.toml");
    sandbox.write("frontdoor.toml", format!("{demo}\n[notices]\nurl = 'https://production.invalid/notices'\n"));
    let run = check(&sandbox, &Endpoint::start(&[]).0, "--only notice --yes").exits(0).says("--notices-to");
    assert_eq!(with_outcome(&run, "inconclusive").len(), 4);
}
