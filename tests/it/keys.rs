//! Writing and serving a key directory; `check` judges one, and `sending` signs requests with its keys.

mod check;
mod sending;

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Stdio};

use frontdoor::keys::{Algorithm, PrivateKey};
use serde_json::{Value, json};

use crate::support::{Mock, Sandbox, http};

const PATH: &str = "/.well-known/http-message-signatures-directory";
const TYPED: (&str, &str) = ("Content-Type", "application/http-message-signatures-directory+json");

/// `key serve`, as a process on a free port.
struct Serving {
    url: String,
    child: Child,
    lines: BufReader<ChildStdout>,
}

impl Serving {
    fn start(sandbox: &Sandbox, flags: &str) -> Self {
        let mut command = sandbox.command(&format!("key serve --port 0 -o json {flags}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut serving = Self { url: String::new(), lines: BufReader::new(child.stdout.take().unwrap()), child };
        let ready = serving.next_line();
        assert_eq!(ready["event"], "ready", "{ready}");
        serving.url = ready["url"].as_str().unwrap().into();
        serving
    }

    fn next_line(&mut self) -> Value {
        serde_json::from_str(&(&mut self.lines).lines().next().unwrap().unwrap()).unwrap()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn with_key() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.json("key generate --out agent.jwk");
    sandbox
}

fn fresh_jwk() -> Value {
    json!(PrivateKey::generate(Algorithm::Ed25519).public().to_jwk())
}

/// The public half of a 1,024-bit RSA key.
fn weak_jwk() -> Value {
    let n = "qiPbZ_QcG5lYWJXC0YkJcbf5_iUcyDhYx0eMSZFEio0YBfrMziZ3MsPaNIESdGJBd25ed8bU78gCP0QgiM_dg-rfl9Oe3SVOW9xHUCy5etwize5l\
        wGu23m15xtpG4xODDDA_Cw6uF3qx6oPqYmhCn6Wm3Q2rRlw_a0NNUkFOaY8";
    json!({"kty": "RSA", "e": "AQAB", "n": n})
}

/// The checks that did not pass, as `id:outcome`. The exit code must agree with them.
#[track_caller]
fn faults(sandbox: &Sandbox, arguments: &str) -> (String, String) {
    let run = sandbox.run(&format!("key check {arguments} -o json"));
    let checks = run.json()["checks"].take();
    let others: Vec<_> = checks.as_array().unwrap().iter().filter(|check| check["outcome"] != "pass").collect();
    assert!(others.iter().all(|check| check["fix"].is_string()), "{checks}");
    run.exits(others.iter().any(|check| check["outcome"] == "fail").into());
    let names = others.iter().map(|check| format!("{}:{}", check["id"], check["outcome"]).replace('"', ""));
    (names.collect::<Vec<_>>().join(" "), checks.to_string())
}

/// What every directory on loopback gets.
const LOCAL: &str = "origin:warn address:warn";

#[test]
fn a_written_directory_is_public_lists_each_key_once_and_never_replaces_a_private_key() {
    let sandbox = with_key();
    sandbox.json("key generate --alg p256 --out other.pem");
    sandbox.write("keys.json", "old");
    sandbox.json("key directory agent.jwk other.pem agent.jwk --out keys.json");
    let written: Value = serde_json::from_slice(&std::fs::read(sandbox.path("keys.json")).unwrap()).unwrap();
    assert_eq!(written, sandbox.json("key directory agent.jwk other.pem"));
    assert_eq!(written["keys"].as_array().unwrap().iter().map(|key| key.get("d")).collect::<Vec<_>>(), [None, None]);
    for file in ["agent.jwk", "other.pem"] {
        assert_eq!(sandbox.error(&format!("key directory agent.jwk --out {file}"), 2)["code"], "FILE_UNWRITABLE");
        assert_eq!(sandbox.json(&format!("key show {file}"))["private"], true);
    }
}

#[test]
fn a_directory_of_over_50_keys_is_refused_and_a_weak_key_is_warned_of() {
    let sandbox = with_key();
    sandbox.write("fifty.json", json!({"keys": (0..50).map(|_| fresh_jwk()).collect::<Value>()}).to_string());
    sandbox.json("key directory fifty.json");
    sandbox.error("key directory fifty.json agent.jwk", 2);
    sandbox.write("weak.jwk", weak_jwk().to_string());
    sandbox.run("key directory weak.jwk").exits(0).says("1024 bits");
}

#[test]
fn a_served_directory_passes_every_check_with_each_algorithm() {
    let sandbox = Sandbox::new();
    let algorithms = ["ed25519", "p256", "p384", "rsa-pss", "rs256"];
    for algorithm in algorithms {
        sandbox.json(&format!("key generate --alg {algorithm} --out {algorithm}"));
    }
    let serving = Serving::start(&sandbox, &algorithms.join(" "));
    assert_eq!(faults(&sandbox, &format!("{} --key p384", serving.url)).0, LOCAL);
}

#[test]
fn the_server_answers_only_its_path_honours_its_etag_and_logs() {
    let mut serving = Serving::start(&with_key(), "agent.jwk");
    let url = format!("{}{PATH}", serving.url);
    let first = http("GET", &url, &[], "").unwrap();
    assert_eq!((first.status, first.header("content-type")), (200, Some(TYPED.1)));
    assert_eq!(first.json()["keys"][0].get("d"), None);
    assert_eq!(serving.next_line()["signed"], true);
    assert_eq!(http("GET", &url, &[("If-None-Match", first.header("etag").unwrap())], "").unwrap().status, 304);
    assert_eq!(http("POST", &url, &[], "").unwrap().status, 405);
    assert_eq!(http("GET", &format!("{}/agent.jwk", serving.url), &[], "").unwrap().status, 404);
}

#[test]
fn a_public_key_or_another_origin_is_served_unsigned() {
    let sandbox = with_key();
    sandbox.write("public.jwk", fresh_jwk().to_string());
    for flags in ["agent.jwk public.jwk", "agent.jwk --origin https://agent.test"] {
        let serving = Serving::start(&sandbox, flags);
        assert_eq!(faults(&sandbox, &serving.url).0, format!("{LOCAL} signatures:warn"), "{flags}");
    }
}

#[test]
fn the_mock_verifies_a_caller_through_a_served_directory() {
    let sandbox = with_key();
    sandbox.json("key generate --out other.jwk");
    let serving = Serving::start(&sandbox, "agent.jwk");
    let business = "tenant.id = 'acme'\nconnectors.demo.kind = 'demo'\n\
        skills = [{ id = 'signed', connector = 'demo', callers = 'signed' }]";
    let agents = format!("callers.agents = [{{ origin = 'https://agent.test', directory = '{}' }}]", serving.url);
    sandbox.write("frontdoor.toml", format!("{business}\n{agents}"));
    let mock = Mock::start(&sandbox, "");
    let send = "send --skill signed a=b --signature-agent https://agent.test --key";
    mock.cli.run(&format!("{send} agent.jwk")).exits(0);
    mock.cli.run(&format!("{send} other.jwk")).exits(4);
}

#[test]
fn a_directory_is_never_written_over_a_private_key_of_any_form() {
    let sandbox = with_key();
    sandbox.json("key generate --out other.pem");
    let der = pem::parse(std::fs::read(sandbox.path("other.pem")).unwrap()).unwrap().into_contents();
    for saved in
        [hex::encode(&der).into_bytes(), hex::encode(&der[16..]).into(), "PuTTY-User-Key-File-3: a".into(), der]
    {
        sandbox.write("precious", &saved);
        assert_eq!(sandbox.error("key directory agent.jwk --out precious", 2)["code"], "FILE_UNWRITABLE");
        assert_eq!(std::fs::read(sandbox.path("precious")).unwrap(), saved);
    }
}
