//! Diagnosis through the commands and the mock's log. The tables themselves are tested beside them.

use serde_json::{Value, json};

use crate::support::{Mock, Reply, Sandbox, Server, message, rpc_body};

fn proved(verdict: &Value) -> Vec<&str> {
    let causes = verdict["causes"].as_array().unwrap().iter();
    causes.filter(|cause| cause["proved"] == true).map(|cause| cause["id"].as_str().unwrap()).collect()
}

fn signed_webhook(sandbox: &Sandbox) -> String {
    sandbox.pipe(r#"{"a":1}"#, "webhook sign --body - --id msg_1 --at 1790000000 -o json").exits(0).stdout
}

#[test]
fn explain_shows_what_was_expected_and_what_was_signed_and_no_secret() {
    let sandbox = Sandbox::new();
    let changed = signed_webhook(&sandbox).replace(r#"\":1}"#, r#"\": 1}\n"#);
    let verify = "webhook verify - --at 1790000000 --explain";
    let verdict = sandbox.pipe(&changed, &format!("{verify} -o json")).exits(1).json();
    assert_eq!((proved(&verdict), &verdict["valid"]), (vec!["json-rewritten"], &json!(false)));
    let bytes = json!([verdict["explain"]["expected"], verdict["explain"]["signed"]]);
    assert_eq!(bytes, json!(["msg_1.1790000000.{\"a\": 1}\n", "msg_1.1790000000.{\"a\":1}"]));
    let text = sandbox.pipe(&changed, verify).says(r#"msg_1.1790000000.{"a": 1}\n"#).stdout;
    assert!(!text.contains(&sandbox.secret("FRONTDOOR_WEBHOOK_SECRET")[6..]));
}

#[test]
fn the_right_secret_pasted_badly_is_a_proved_no_and_a_wrong_one_is_unusable() {
    let sandbox = Sandbox::new();
    let (capture, secret) = (signed_webhook(&sandbox), sandbox.secret("FRONTDOOR_WEBHOOK_SECRET"));
    let verify = |pasted: &str| {
        sandbox.with_env("FRONTDOOR_WEBHOOK_SECRET", pasted).pipe(&capture, "webhook verify - --at 1790000000 -o json")
    };
    for pasted in
        [format!("\"{secret}\""), format!("v1,{secret}"), format!("export SECRET='{secret}'"), format!("{secret}\\n")]
    {
        assert_eq!(proved(&verify(&pasted).exits(1).json()), ["secret-extras"]);
    }
    assert_eq!(verify("\"whsec_AAAA\"").exits(2).json()["error"]["code"], "SECRET_INVALID");
}

#[test]
fn a_public_url_explains_a_proxy_and_does_not_make_the_request_valid() {
    let sandbox = Sandbox::new();
    let capture = sandbox
        .run("request sign http://localhost:1/edge/x -o json")
        .exits(0)
        .stdout
        .replace("localhost:1/edge", "app");
    let unexplained = sandbox.pipe(&capture, "request verify - -o json").exits(1).json();
    assert!(
        proved(&unexplained).is_empty() && unexplained["ruledOut"].as_array().unwrap().contains(&json!("base-format"))
    );
    let verdict =
        sandbox.pipe(&capture, "request verify - --public-url localhost:1/edge --explain -o json").exits(1).json();
    assert_eq!((proved(&verdict), &verdict["status"]), (vec!["proxy-host", "proxy-path"], &json!("invalid")));
    assert!(verdict["explain"]["signed"].as_str().unwrap().contains("\"@path\": /edge/x\n"));
}

#[test]
fn a_directory_that_breaks_a_rule_is_proved_by_its_own_key() {
    let sandbox = Sandbox::new();
    sandbox.json("key generate --out a.jwk");
    let keys = sandbox.json("key directory a.jwk");
    let capture =
        sandbox.run("request sign localhost/ --key a.jwk --signature-agent https://a.example -o json").exits(0).stdout;
    let mistyped = Server::answering(keys);
    let walled = Server::start(|_| Reply::new(403, &[], "<html>Checking your browser"));
    for (server, expected) in [(mistyped, &["directory"][..]), (walled, &[])] {
        sandbox.write(
            "frontdoor.toml",
            format!("[[callers.agents]]\norigin = 'https://a.example'\ndirectory = '{}'", server.url),
        );
        let verdict = sandbox.pipe(&capture, "request verify - -o json").exits(1).json();
        assert_eq!(
            (proved(&verdict), &verdict["status"], &verdict["causes"][0]["id"]),
            (expected.to_vec(), &json!("error"), &json!("directory"))
        );
        assert_eq!(server.received().len(), 1);
    }
}

#[test]
fn a_failure_gets_the_same_answer_wherever_it_stands_and_a_skipped_search_is_said() {
    let sandbox = Sandbox::new();
    let forged = signed_webhook(&sandbox).replace(r#"\":1}"#, r#"\":2}"#);
    let line = format!("{}\n", serde_json::from_str::<Value>(&forged).unwrap());
    let verify = "webhook verify - --at 1790000000";
    let printed = sandbox.pipe(line.repeat(3), &format!("{verify} -o json")).exits(1).stdout;
    let mut verdicts: Vec<Value> =
        serde_json::Deserializer::from_str(&printed).into_iter().map(Result::unwrap).collect();
    verdicts.iter_mut().for_each(|verdict| verdict["source"] = Value::Null);
    assert_eq!(verdicts, vec![verdicts[0].clone(); 3]);
    assert!(verdicts[0]["tried"].as_array().unwrap().contains(&json!("secret-not-decoded")));
    assert_eq!(verdicts[0]["tried"], verdicts[0]["ruledOut"]);
    assert_eq!(sandbox.pipe(&line, &format!("{verify} --no-search -o json")).exits(1).json()["search"], "skipped");
    sandbox.pipe(&line, &format!("{verify} --no-search")).exits(1).says("nothing, because of --no-search");
}

#[test]
fn another_scheme_is_named_and_the_fix_is_for_the_scheme_that_was_checked() {
    let sandbox = Sandbox::new();
    for (command, header, named, absent) in [
        ("request", r#"Signature: keyId="a",headers="date",signature="AAAA""#, "Cavage", "webhook-id"),
        ("request", r#"Authorization: Signature keyId="a",signature="AAAA""#, "Cavage", "webhook-id"),
        ("request", "webhook-signature: v1,AAAA", "frontdoor webhook verify", "Cavage"),
        ("webhook", "Stripe-Signature: t=1,v1=00", "Stripe", "web-bot-auth"),
        ("webhook", "webhook-signature: sha256=00", "webhook-id, webhook-timestamp and", "web-bot-auth"),
        ("webhook", "Signature-Input: a=()", "frontdoor request verify", "web-bot-auth"),
    ] {
        let capture = format!("POST / HTTP/1.1\nHost: shop.example\n{header}\nContent-Length: 2\n\n{{}}");
        let printed = sandbox.pipe(&capture, &format!("{command} verify -")).exits(1).says(named).stdout;
        assert!(!printed.contains(absent), "{printed}");
    }
}

#[test]
fn each_draft_verifies_its_own_signature_agent_and_names_the_others() {
    let sandbox = Sandbox::new();
    let sign = |draft: &str| sandbox.run(&format!("request sign localhost/ --draft {draft} -o json")).exits(0).stdout;
    let later = sign("01");
    assert!(later.contains("/.well-known/http-message-signatures-directory"));
    assert_eq!(sandbox.pipe(&later, "request verify - --draft 01 -o json").exits(0).json()["status"], "verified");
    sandbox.pipe(&later, "request verify -").exits(1).says("--draft 01");
    sandbox.pipe(sign("00"), "request verify - --draft 01").exits(1).says("as in draft -00");
    sandbox.run("request sign localhost/ --draft 01 --signature-form legacy").exits(2);
}

/// Headers that sign a refund for `url`, and its body.
fn signed_refund(mock: &Mock, url: &str) -> (String, String) {
    let body = rpc_body("SendMessage", message("request_refund", json!({"orderId": "1", "amount": 4})));
    (mock.cli.pipe(&body, &format!("request sign {url}/a2a/v1 --body -")).exits(0).stdout, body)
}

fn post(mock: &Mock, headers: &str, body: &str) -> Value {
    let headers: Vec<_> = headers.lines().map(|line| line.split_once(": ").unwrap()).collect();
    mock.post(&headers, body).json()["result"]["task"]["status"]["state"].take()
}

#[test]
fn the_mocks_log_proves_why_a_signature_failed_and_the_caller_is_still_refused() {
    let mock = Mock::demo();
    let (headers, body) = signed_refund(&mock, "http://localhost:1");
    let state = post(&mock, &format!("{headers}X-Forwarded-Host: localhost:1"), &format!("{body}\n"));
    assert_eq!(state, "TASK_STATE_AUTH_REQUIRED");
    assert_eq!(proved(&mock.logged("causes")), ["proxy-host", "final-newline"]);
}

#[test]
fn in_a_flood_of_forgeries_each_is_answered_and_most_are_not_searched() {
    let mock = Mock::demo();
    let (forged, body) = signed_refund(&mock, "http://localhost:1");
    for _ in 0..300 {
        assert_eq!(post(&mock, &forged, &body), "TASK_STATE_AUTH_REQUIRED");
    }
    let (genuine, body) = signed_refund(&mock, &mock.url);
    assert_eq!(post(&mock, &genuine, &body), "TASK_STATE_COMPLETED");
    mock.logged("TASK_STATE_COMPLETED");
    let unsearched = mock
        .log()
        .into_iter()
        .filter(|event| event["event"] == "signature" && event.to_string().contains("no search for the cause"));
    assert!(unsearched.count() > 100);
}
