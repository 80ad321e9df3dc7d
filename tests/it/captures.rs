//! What the commands make of saved requests: other tools' forms, and captures that hold too little.

use serde_json::{Value, json};

use crate::support::{Sandbox, Server};

const BODY: &str = "{\"note\": \"it's 5% à $1\"}\n";
const SIGNERS: [(&str, &str); 2] =
    [("webhook sign", "webhook verify"), ("request sign https://localhost/a2a", "request verify")];

fn signed(cli: &Sandbox, sign: &str) -> Value {
    cli.write("body.json", BODY);
    cli.json(&format!("{sign} --body body.json"))
}

#[test]
fn a_forgery_fails_the_run_when_nobody_reads_the_output() {
    let cli = Sandbox::new();
    for (sign, verify) in SIGNERS {
        let genuine = format!("{}\n", signed(&cli, sign));
        cli.write("genuine.jsonl", &genuine);
        cli.write("forged.jsonl", genuine.replace("5%", "9%"));
        for (files, code) in [("genuine.jsonl genuine.jsonl", 0), ("genuine.jsonl forged.jsonl", 1)] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            let status = cli.command(&format!("{verify} {files}")).stdout(writer).status().unwrap();
            assert_eq!(status.code(), Some(code), "{verify} {files}");
        }
    }
}

#[test]
fn a_capture_without_its_whole_body_gets_no_verdict_until_the_body_is_given() {
    let cli = Sandbox::new();
    for (sign, verify) in SIGNERS {
        let whole = signed(&cli, sign);
        let mut moved = whole.clone();
        moved["payload"] = moved["body"].take();
        let mut cut = whole.clone();
        cut["headers"]["content-length"] = BODY.len().into();
        cut["body"] = BODY[..9].into();
        for (saved, cause) in [(moved, "`payload`"), (cut, "9 were saved")] {
            cli.write("saved.json", format!("{saved}\n{whole}\n"));
            cli.run(&format!("{verify} saved.json")).exits(2).says(cause).says("1 good, 0 not, 1 unreadable");
            cli.run(&format!("{verify} saved.json --body body.json")).exits(0);
        }
    }
}

#[test]
fn a_signature_over_only_the_saved_part_of_a_body_is_not_valid() {
    let cli = Sandbox::new();
    let mut saved = signed(&cli, "webhook sign");
    saved["headers"]["content-length"] = 900.into();
    cli.pipe(saved.to_string(), "webhook verify -").exits(2).says("900 bytes were declared");
}

#[test]
fn a_body_of_another_length_than_curl_sent_does_not_stand_in_for_it() {
    let cli = Sandbox::new();
    cli.write("body.json", BODY);
    let printed = cli.run("webhook sign --body body.json").exits(0).stdout;
    let headers: String = printed.lines().map(|line| format!("> {line}\n")).collect();
    let output = |length: usize| format!("> POST / HTTP/1.1\n{headers}> Content-Length: {length}\n>\n");
    cli.pipe(output(BODY.len()), "webhook verify - --body body.json").exits(0);
    cli.pipe(output(BODY.len() - 1), "webhook verify - --body body.json").exits(2).says("curl -d @FILE");
}

#[test]
fn a_shorter_body_keeps_its_verdict_when_the_cause_is_proved() {
    let cli = Sandbox::new();
    let mut saved = signed(&cli, "webhook sign");
    saved["headers"]["content-length"] = BODY.len().into();
    saved["body"] = BODY.trim_end().into();
    assert_eq!(cli.pipe(saved.to_string(), "webhook verify - -o json").exits(1).json()["causes"][0]["proved"], true);
}

#[test]
fn a_file_that_only_looks_like_headers_gets_no_verdict() {
    let cli = Sandbox::new();
    for contents in ["name: shop\nhost: db\n", r#"{"baseUrl":"https://h","headers":{"accept":"*/*"}}"#] {
        cli.write("settings.txt", contents);
        for command in ["webhook verify", "request verify", "webhook replay"] {
            assert_eq!(cli.error(&format!("{command} settings.txt"), 2)["code"], "CAPTURE_INVALID");
        }
    }
}

#[test]
fn our_own_curl_command_verifies_and_nothing_in_a_command_is_run() {
    let cli = Sandbox::new().with_path();
    let command = signed(&cli, "request sign https://localhost/a2a?q=[1] --curl")["curl"].take();
    let command = command.as_str().unwrap();
    cli.pipe(format!("{command} -o \"$(touch ran)\"; touch ran"), "request verify -").exits(0);
    cli.pipe(command.replace("note", "vote"), "request verify -").exits(1);
    assert!(!cli.path("ran").exists());
}

#[test]
fn a_query_that_api_gateway_took_apart_is_not_blamed_on_the_signer() {
    let cli = Sandbox::new();
    let url = "https://localhost/prod/a2a?b=2&a=x%20y";
    let saved = signed(&cli, &format!("request sign {url}"));
    let event = |query: Value| {
        let context = json!({"path": "/prod/a2a", "domainName": "localhost"});
        let event = json!({
            "httpMethod": "POST", "path": "/a2a", "queryStringParameters": query, "requestContext": context,
            "headers": saved["headers"], "body": BODY,
        });
        event.to_string()
    };
    cli.pipe(event(json!({"b": "2", "a": "x y"})), "request verify -").exits(0);
    let sorted = event(json!({"a": "x y", "b": "2"}));
    cli.pipe(&sorted, "request verify -").exits(2).says("--url");
    cli.pipe(&sorted, &format!("request verify - --url {url}")).exits(0);
}

#[test]
fn a_replay_reads_other_tools_forms_and_never_sends_part_of_a_body() {
    let cli = Sandbox::new();
    let endpoint = Server::completing();
    let headers = signed(&cli, "webhook sign")["headers"].take();
    let saved = |content: &str| {
        json!({"uuid": "u", "method": "POST", "headers": headers, "content": content, "size": BODY.len()}).to_string()
    };
    let replay = format!("webhook replay - --to {}", endpoint.url);
    cli.pipe(saved(&BODY[..9]), &format!("{replay} --force")).exits(2).says("cut short");
    cli.pipe(saved(BODY), &replay).exits(0);
    let [sent] = endpoint.received().try_into().unwrap();
    assert_eq!(sent.body, BODY.as_bytes());
}
