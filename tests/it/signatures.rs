//! The `key`, `request` and `webhook` commands.

use serde_json::{Value, json};

use crate::support::{Mock, Sandbox, Terminal, message, rpc_body};

/// `testdata/webhook.http` was signed with this secret at this time.
const SECRET: &str = "whsec_ZnJvbnRkb29yIHNhbXBsZSBzZWNyZXQh";
const SIGNED_AT: u64 = 1_798_000_000;
const WEBHOOK: &str = include_str!("../../testdata/webhook.http");

fn verdict(secret: &str, capture: &str, at: u64) -> Value {
    let run = Sandbox::new()
        .with_env("FRONTDOOR_WEBHOOK_SECRET", secret)
        .pipe(capture, &format!("webhook verify - --at {at} -o json"));
    let verdict = run.json();
    assert_eq!(run.code, i32::from(verdict["valid"] == false));
    json!([verdict["signature"], verdict["age"], verdict["causes"][0]["id"]])
}

#[test]
fn a_webhooks_signature_and_age_are_judged_apart() {
    let tampered = WEBHOOK.replace("PO-1001", "PO-1002");
    assert_eq!(verdict(SECRET, WEBHOOK, SIGNED_AT), json!(["valid", "fresh", null]));
    assert_eq!(verdict(SECRET, WEBHOOK, SIGNED_AT + 301), json!(["valid", "stale", "stale"]));
    assert_eq!(verdict(SECRET, WEBHOOK, SIGNED_AT - 301), json!(["valid", "future", "future"]));
    assert_eq!(verdict(SECRET, &tampered, SIGNED_AT), json!(["invalid", "fresh", "mismatch"]));
    assert_eq!(verdict("whsec_AAAA", WEBHOOK, SIGNED_AT), json!(["invalid", "fresh", "mismatch"]));
    assert_eq!(verdict(&format!("whsec_AAAA {SECRET}"), WEBHOOK, SIGNED_AT), json!(["valid", "fresh", null]));
    assert_eq!(
        verdict(SECRET, &WEBHOOK.replace("webhook-signature", "x"), SIGNED_AT),
        json!(["missing", "fresh", "unsigned"])
    );
}

#[test]
fn a_typed_secret_is_hidden_and_the_echo_comes_back_also_after_ctrl_c() {
    let sandbox = Sandbox::new();
    sandbox.write("saved", WEBHOOK);
    let shell = ["sh", "-c", r#"trap : INT; stty echo; "$@"; echo "exit $?"; stty -a"#, "sh"];
    for (keys, ending) in [(format!("{SECRET}\n"), "exit 0"), ("whsec_\x03".into(), "exit 130")] {
        let verify = format!("webhook verify saved --at {SIGNED_AT} --ask-secret");
        let mut terminal = Terminal::of(sandbox.behind(&shell, &verify));
        terminal.shows("The secret: ");
        assert!(!terminal.type_unseen(&keys).shows(ending).contains("whsec_"));
        terminal.shows(" echo ");
    }
}

#[test]
fn an_editors_newline_is_harmless_but_anything_else_past_the_length_is_not() {
    assert_eq!(verdict(SECRET, &format!("{}\n", WEBHOOK.replace("\r\n", "\n")), SIGNED_AT)[0], "valid");
    assert_eq!(verdict(SECRET, &format!("{WEBHOOK}x"), SIGNED_AT), json!(["invalid", "fresh", "content-length"]));
}

#[test]
fn a_webhook_is_valid_only_with_the_secret_that_its_type_calls_for() {
    let sandbox = Sandbox::new();
    sandbox.write("notice.json", r#"{"type":"review.opened"}"#);
    sandbox.write("task.json", r#"{"type":"frontdoor.task.message"}"#);
    for (body, wrong) in [("notice.json", "FRONTDOOR_WEBHOOK_SECRET"), ("task.json", "FRONTDOOR_NOTICE_SECRET")] {
        let sign = format!("webhook sign --body {body} --print request");
        sandbox.pipe(sandbox.run(&sign).stdout, "webhook verify -").exits(0);
        sandbox.write("secret.txt", sandbox.secret(wrong) + "\r\n");
        let forged = sandbox.run(&format!("{sign} --secret-file secret.txt")).exits(0).stdout;
        let cause = sandbox.pipe(forged, "webhook verify - -o json").exits(1).json()["causes"][0].take();
        assert_eq!(json!([cause["id"], cause["proved"]]), json!(["other-secret", true]));
    }
}

#[test]
fn printed_headers_verify_as_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("body.bin", b"\xff\x00 not text\n");
    for (sign, verify) in [
        ("webhook sign", "webhook verify"),
        ("request sign localhost:1/a/../b?q", "request verify --url localhost:1/a/../b?q"),
    ] {
        let printed = sandbox.run(&format!("{sign} --body body.bin")).exits(0).stdout;
        let flags: String = printed.lines().map(|line| format!(" -H '{line}'")).collect();
        sandbox.run(&format!("{verify} --body body.bin{flags}")).exits(0);
        sandbox.pipe("other", &format!("{verify} --body -{flags}")).exits(1);
    }
}

#[test]
fn a_key_of_each_algorithm_signs_in_both_forms_and_verifies_from_each_kind_of_file() {
    let sandbox = Sandbox::new();
    sandbox.write("body.json", "{}");
    for alg in ["ed25519", "ecdsa-p256-sha256", "ecdsa-p384-sha384", "rsa-pss-sha512", "rsa-v1_5-sha256"] {
        let made = sandbox.json(&format!("key generate --alg {alg} --out {alg}"));
        assert_eq!(sandbox.json(&format!("key show {alg}")), made);
        assert!(made["alg"] == alg && made["jwk"]["d"].is_null());
        sandbox.write("public.pem", sandbox.run(&format!("key show {alg} --pem")).stdout);
        sandbox.write("public.jwks", sandbox.run(&format!("key directory {alg}")).stdout);
        for (form, keys) in [("dictionary", "public.jwks"), ("legacy", "public.pem")] {
            let identity = format!("--key {alg} --signature-agent https://a.example --signature-form {form}");
            let signed = sandbox.json(&format!("request sign https://door.example/a2a/v1 --body body.json {identity}"));
            let verdict =
                sandbox.pipe(signed.to_string(), &format!("request verify - --keys {keys} -o json")).exits(0).json();
            let seen = json!([verdict["status"], verdict["coversBody"], verdict["agentHost"], verdict["keyid"]]);
            assert_eq!(seen, json!(["verified", true, "a.example", made["keyid"]]));
        }
    }
}

#[test]
fn headers_from_request_sign_satisfy_the_mock() {
    let mock = Mock::demo();
    let body = rpc_body("SendMessage", message("request_refund", json!({"orderId": "1", "amount": 4})));
    let printed = mock.cli.pipe(&body, &format!("request sign {}/a2a/v1 --body -", mock.url)).exits(0).stdout;
    let headers: Vec<_> = printed.lines().map(|line| line.split_once(": ").unwrap()).collect();
    assert_eq!(mock.post(&headers, body).json()["result"]["task"]["status"]["state"], "TASK_STATE_COMPLETED");
}

#[test]
fn a_capture_is_signed_whole_and_each_request_of_a_file_gets_a_verdict() {
    let sandbox = Sandbox::new();
    let signed =
        sandbox.pipe("PUT /x HTTP/1.1\nHost: localhost:9\n\nhello", "request sign --capture - -o json").exits(0).stdout;
    let lines =
        [&signed, &signed.replace("hello", "jello"), "{\"method\":\"GET\",\"headers\":{}}\n", "broken\n", &signed]
            .concat();
    let verdicts = sandbox.pipe(lines, "request verify - -o json").exits(2).json_lines();
    let statuses: Vec<_> = verdicts.iter().map(|verdict| verdict["status"].as_str().unwrap_or("unreadable")).collect();
    assert_eq!(statuses, ["verified", "invalid", "unsigned", "unreadable", "verified"]);
}

#[test]
fn a_key_is_never_replaced() {
    let sandbox = Sandbox::new();
    let first = sandbox.json("key generate --out a.pem");
    sandbox.error("key generate --out a.pem", 2);
    assert_eq!(sandbox.json("key show a.pem")["keyid"], first["keyid"]);
}
