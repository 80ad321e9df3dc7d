//! Input past a limit is refused, by a process that has little memory and little time.

#![cfg(unix)]

use crate::support::{Run, Sandbox, closed_port};

/// Twice the largest limit, since a buffer grows by doubling, and room for the program itself.
const CAP: &str = "ulimit -d 800000 && ulimit -t 30";

/// A folder with a door, a key, a capture and a file that is no receipt.
fn furnished() -> Sandbox {
    let sandbox = Sandbox::new().with_env("RAYON_NUM_THREADS", "2").with_env("TOKIO_WORKER_THREADS", "2");
    sandbox.json("door init");
    sandbox.json("key generate --out agent.jwk");
    sandbox.write("capture.http", include_bytes!("../../testdata/webhook.http"));
    sandbox.write("receipt.json", "{}");
    sandbox
}

#[track_caller]
fn assert_refused(run: Run, line: &str, words: &[&str]) {
    let said = format!("{}{}", run.stdout, run.stderr);
    assert!((1..=2).contains(&run.code), "`{line}` exits {}: {said:.2000}", run.code);
    assert!(words.iter().any(|word| said.contains(word)), "`{line}` does not say {words:?}: {said:.2000}");
}

#[test]
fn an_endless_file_is_refused_with_its_limit() {
    let (sandbox, (url, _socket)) = (furnished(), closed_port());
    for (line, limit) in [
        ("smoke --mock --config FILE", "4 MB"),
        ("card get --url FILE", "4 MB"),
        ("card get --url URL --ca-file FILE", "4 MB"),
        ("send --url URL --data FILE", "32 MB"),
        ("send --url URL --file FILE", "32 MB"),
        ("key show FILE", "1 MB"),
        ("request verify capture.http --keys FILE", "1 MB"),
        ("request verify FILE", "256 MB"),
        ("webhook verify FILE", "256 MB"),
        ("webhook verify -H 'webhook-id: a' --body FILE", "256 MB"),
        ("webhook verify capture.http --secret-file FILE", "64 KB"),
        ("webhook replay FILE --to URL", "256 MB"),
        ("lint FILE", "4 MB"),
        ("policy eval GET / --door FILE", "4 MB"),
        ("policy eval GET / --policy FILE", "4 MB"),
        ("policy eval POST / --body @FILE", "64 MB"),
        ("policy test FILE", "16 MB"),
        ("door serve --port 0 --door FILE", "4 MB"),
        ("door grant --agent a --key keys/door.key --parent FILE", "1 MB"),
        ("door revoke FILE", "1 MB"),
        ("door verify FILE --issuer-key keys/door.pub", "64 MB"),
        ("door verify receipt.json --issuer-key keys/door.pub --disclosure FILE", "64 MB"),
        ("door verify receipt.json --issuer-key keys/door.pub --log FILE", "64 MB"),
    ] {
        let line = line.replace("FILE", "/dev/zero").replace("URL", &url);
        assert_refused(sandbox.run_after(CAP, &line), &line, &[limit]);
    }
}

#[test]
fn nesting_past_the_limit_is_refused_and_overflows_no_stack() {
    let (sandbox, (url, _socket)) = (furnished(), closed_port());
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(100_000), close.repeat(100_000));
    sandbox.write("deep.json", nested(r#"{"a":"#, "}"));
    sandbox.write("deep.toml", format!("a = {}", nested("[", "]")));
    sandbox.write("deep.cedar", format!("permit (principal, action, resource) when {{ {} }};", nested("(", ")")));
    for line in [
        "smoke --mock --config deep.toml",
        "card get --url ./deep.json",
        "send --url URL --data deep.json",
        "key show deep.json",
        "lint deep.json",
        "lint deep.toml",
        "lint deep.cedar",
        "policy eval GET / --door deep.json",
        "policy eval GET / --policy deep.cedar",
        "policy test deep.toml",
        "door verify deep.json --issuer-key keys/door.pub",
    ] {
        let line = line.replace("URL", &url);
        assert_refused(sandbox.run_after(CAP, &line), &line, &["recurs", "levels", "nest"]);
    }
}
