//! Verifying files of requests and of webhooks, beside the npm libraries.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;

use frontdoor::capture;
use frontdoor::http::Request;
use frontdoor::keys::{self, WebhookSecrets};
use frontdoor::sign::request::Signer;
use frontdoor::sign::webhook;
use frontdoor::time::Time;
use serde_json::json;

use crate::measure::{compare, cost, count};
use crate::support::{Sandbox, peer_command};

const SECRET: &str = "FRONTDOOR_WEBHOOK_SECRET";
const VERIFY_REQUESTS: &str = "request verify saved --keys key.pub -o json";
const VERIFY_WEBHOOKS: &str = "webhook verify saved -o json";
const VERIFIED: &str = r#""status":"verified""#;
const VALID: &str = r#""valid":true"#;
const PEER: &str = "js/verify_file.mjs";

pub fn requests() {
    let (sandbox, size) = (Sandbox::new(), 50_000);
    save(&sandbox, signed_requests(&sandbox).take(size).map(json_line));
    let ours = || rate(&sandbox, &mut sandbox.command(VERIFY_REQUESTS), VERIFIED, size);
    compare("requests/s", 3, ours, || rate(&sandbox, peer_command(PEER).args(["saved", "key.pub"]), VALID, size));
}

pub fn webhooks() {
    let (sandbox, size) = (Sandbox::new(), 200_000);
    save(&sandbox, signed_webhooks(&sandbox).take(size).map(json_line));
    let ours = || rate(&sandbox, &mut sandbox.command(VERIFY_WEBHOOKS), VALID, size);
    let peer = || rate(&sandbox, peer_command(PEER).arg("saved").env(SECRET, sandbox.secret(SECRET)), VALID, size);
    compare("webhooks/s", 3, ours, peer);
}

pub fn growth() {
    let sandbox = Sandbox::new();
    let measure = |what: &str, size, line, proof| cost(&sandbox, &format!("{what} of {size}"), line, proof, size);
    for size in [100_000, 1_000_000] {
        save(&sandbox, signed_webhooks(&sandbox).take(size).map(json_line));
        measure("webhook verify, JSON Lines", size, VERIFY_WEBHOOKS, VALID);
    }
    for size in [1_000, 10_000] {
        save(&sandbox, signed_webhooks(&sandbox).take(size).map(|request| capture::to_raw(&request)));
        measure("webhook verify, raw HTTP", size, VERIFY_WEBHOOKS, VALID);
        let entries =
            signed_webhooks(&sandbox).take(size).map(|request| json!({"request": capture::to_json(&request)}));
        sandbox.write("saved", json!({"log": {"entries": Vec::from_iter(entries)}}).to_string());
        measure("webhook verify, HAR", size, VERIFY_WEBHOOKS, VALID);
    }
    for size in [10_000, 100_000] {
        let sandbox = Sandbox::new();
        save(&sandbox, signed_requests(&sandbox).take(size).map(json_line));
        cost(&sandbox, &format!("request verify, JSON Lines of {size}"), VERIFY_REQUESTS, VERIFIED, size);
    }

    let mut tampered = signed_webhooks(&sandbox).next().unwrap();
    tampered.body = json!(Vec::from_iter((0..12_000).map(|n| json!({"n": n, "é": [1.5]})))).to_string().into();
    sandbox.write("saved", capture::to_raw(&tampered));
    let time = crate::measure::millis(|| drop(sandbox.run(VERIFY_WEBHOOKS).exits(1).says("ruledOut")));
    println!("  a diagnosis that finds nothing in {} KB: {time:.0} ms", tampered.body.len() / 1024);
}

fn rate(sandbox: &Sandbox, command: &mut Command, proof: &str, size: usize) -> f64 {
    let (seconds, correct) = count(sandbox, command.current_dir(sandbox.path("")), proof);
    assert_eq!(correct, size);
    size as f64 / seconds
}

/// Their key is written to `key.pub`.
fn signed_requests(sandbox: &Sandbox) -> impl Iterator<Item = Request> {
    sandbox.json("key generate --out key.jwk");
    let key = keys::load_private(&sandbox.path("key.jwk")).unwrap();
    sandbox.write("key.pub", key.public().to_pem());
    let signer = Signer::new(key, "https://agent.example".parse().unwrap());
    (0..).map(move |number| {
        let mut request = post(number, 300);
        signer.sign(&mut request, Time::now()).unwrap();
        request
    })
}

fn signed_webhooks(sandbox: &Sandbox) -> impl Iterator<Item = Request> {
    let secrets = WebhookSecrets::parse(&sandbox.secret(SECRET)).unwrap();
    (0..).map(move |number| {
        let mut request = post(number, 1024);
        request.headers.replace(&webhook::headers(&secrets, &format!("msg_{number}"), Time::now(), &request.body));
        request
    })
}

fn post(number: usize, bytes: usize) -> Request {
    let body = |text: &str| json!({"type": "frontdoor.task.message", "n": number, "text": text}).to_string();
    Request::post_json(&"https://shop.example/hook".parse().unwrap(), body(&"x".repeat(bytes - body("").len())))
}

fn json_line(request: Request) -> Vec<u8> {
    format!("{}\n", capture::to_json(&request)).into()
}

fn save(sandbox: &Sandbox, pieces: impl Iterator<Item = Vec<u8>>) {
    let mut file = BufWriter::new(File::create(sandbox.path("saved")).unwrap());
    pieces.for_each(|piece| file.write_all(&piece).unwrap());
    file.flush().unwrap();
}
