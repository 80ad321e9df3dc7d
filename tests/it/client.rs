//! `send`, `task` and `card`.

mod answers;
mod cards;
mod signed_cards;

use serde_json::{Value, json};

use crate::support::{Mock, PassThrough, Reply, Run, Sandbox, Server};

fn result(value: Value) -> Reply {
    Reply::json(200, &json!({"jsonrpc": "2.0", "id": 1, "result": value}))
}

fn task(state: &str) -> Value {
    json!({"id": "t1", "status": {"state": state}})
}

fn done() -> Value {
    json!({"id": "t1", "status": {"state": "TASK_STATE_COMPLETED"}, "artifacts": [{"parts": [{"text": "ok"}]}]})
}

/// A valid card.
fn card(endpoint: &str) -> Value {
    json!({
        "name": "Shop", "description": "Sells.", "version": "1", "capabilities": {},
        "defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
        "supportedInterfaces": [{"url": endpoint, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
        "skills": [{"id": "a", "name": "A", "description": "A.", "tags": ["a"]}],
    })
}

/// The printed command that resumes a task, without the program's name.
fn resume(run: &Run) -> &str {
    run.stdout.lines().find_map(|line| line.strip_prefix("Resume: frontdoor ")).unwrap()
}

#[test]
fn fields_texts_and_files_become_parts_in_the_order_typed() {
    let sandbox = Sandbox::new();
    sandbox.write("more data.json", "\u{feff}{\"b\": [1]}\r\n");
    let request = sandbox.json(
        "send --dry-run --text one --media-type text/markdown a=1 n:=2 url=x=y --data 'more data.json' --skill s",
    );
    let body: Value = serde_json::from_str(request["body"].as_str().unwrap()).unwrap();
    let message = &body["params"]["message"];
    let data = |data| json!({"data": data, "mediaType": "application/json"});
    let expected = [
        json!({"text": "one", "mediaType": "text/markdown"}),
        data(json!({"a": "1", "n": 2, "url": "x=y"})),
        data(json!({"b": [1]})),
    ];
    assert_eq!(message["parts"], json!(expected));
    assert_eq!((&message["metadata"], &request["headers"]["a2a-version"]), (&json!({"skill": "s"}), &json!("1.0")));
}

#[test]
fn numbers_are_sent_as_written_in_both_versions() {
    let sandbox = Sandbox::new();
    sandbox.write("list.json", "[\n  98765432109876543210987, 1.10, 1e2, -0\n]");
    let list = "[98765432109876543210987,1.10,1e2,-0]";
    for (version, data) in [("1.0", list.to_owned()), ("0.3", format!(r#"{{"value":{list}}}"#))] {
        let server = Server::start(|_| result(done()));
        let parts = r#"--data list.json price:=2.50 --metadata '{"n": 1E400}'"#;
        sandbox.run(&format!("send -e {} --a2a-version {version} {parts}", server.url)).exits(0);
        let body = String::from_utf8(server.received().remove(0).body).unwrap();
        for written in [&format!(r#""data":{data}"#), r#""data":{"price":2.50}"#, r#""metadata":{"n":1E400}"#] {
            assert!(body.contains(written), "{body}");
        }
    }
}

#[test]
fn the_tenant_goes_into_every_call_and_into_the_command_that_resumes() {
    let server = Server::start(|request| result(task(if request.number == 0 { "working" } else { "input-required" })));
    let send = format!("send -e {} --tenant acme --text hi -H A2A-Extensions:urn:x", server.url);
    let paused = Sandbox::new().run(&send).exits(0);
    Sandbox::new().run(resume(&paused)).exits(0);
    let calls = server.received();
    assert_eq!(calls.len(), 3);
    assert!(
        calls
            .iter()
            .all(|call| call.json()["params"]["tenant"] == "acme" && call.header("a2a-extensions") == Some("urn:x"))
    );
    Sandbox::new().run(&format!("{send} --a2a-version 0.3")).exits(2).says("0.3 has no tenant");
}

#[test]
fn the_a2a_connector_sends_its_tenant() {
    let server = Server::start(|_| result(json!({"task": done()})));
    let task = PassThrough::with("a2a", &server.url, "tenant = 'eu-1'", "").ask();
    assert_eq!(task["status"]["state"], "TASK_STATE_COMPLETED");
    assert_eq!(server.received()[0].json()["params"]["tenant"], "eu-1");
}

#[test]
fn a_dry_run_sends_nothing_hides_the_token_and_can_be_verified() {
    let (server, sandbox) = (Server::completing(), Sandbox::new().with_env("TOKEN", "the-bearer-token"));
    let printed = sandbox
        .run(&format!("send --url {} --dry-run --sign --bearer-env TOKEN --text hi", server.url))
        .exits(0)
        .stdout;
    assert!(server.received().is_empty() && !printed.contains("the-bearer-token"));
    sandbox.pipe(printed, "request verify -").exits(0).says("body covered");
}

#[test]
fn the_printed_command_resumes_a_task_that_lacks_a_field() {
    let mock = Mock::demo();
    let paused = mock.cli.run("send --sign --skill request_refund amount:=40").exits(0).says("State: input-required");
    mock.cli.run(&resume(&paused).replace("KEY=VALUE", "orderId=PO-1 --expect completed")).exits(0);
}

#[test]
fn the_printed_command_satisfies_a_step_up_as_it_stands() {
    let mock = Mock::demo();
    let paused =
        mock.cli.run("send --a2a-version 0.3 --skill request_refund \"orderId=it's \\$HOME\" amount:=40").exits(0);
    mock.cli.run(resume(&paused)).exits(0).says("State: completed").says("it's $HOME");
}

#[test]
fn any_state_is_exit_0_unless_another_was_expected() {
    let mock = Mock::demo();
    let over_limit = "send --sign --skill request_refund orderId=1 amount:=5001";
    mock.cli.run(over_limit).exits(0).says("State: rejected");
    mock.cli.run(&format!("{over_limit} --expect TASK_STATE_REJECTED")).exits(0);
    let unmet = mock.cli.run(&format!("{over_limit} --expect completed -o json")).exits(1);
    assert_eq!(unmet.json()["task"]["status"]["state"], "TASK_STATE_REJECTED");
}

#[test]
fn a_refusal_is_exit_4_with_its_reason_and_what_would_satisfy_it() {
    let config =
        "[tenant]\nid = 't'\n[connectors.d]\nkind = 'demo'\n[[skills]]\nid = 's'\nconnector = 'd'\ncallers = 'signed'";
    let mock = Mock::start(&Sandbox::with_config(config), "");
    let error = mock.cli.error("send --skill s", 4);
    assert_eq!(json!([error["code"], error["a2aCode"]]), json!(["CALLER_SIGNATURE_REQUIRED", -32000]));
    assert!(error["hint"].as_str().unwrap().contains("--sign"));
    assert_eq!(mock.cli.error("task get nothing", 1)["code"], "TASK_NOT_FOUND");
}

#[test]
fn version_0_3_is_spoken_and_printed_as_received() {
    let mock = Mock::demo();
    let sent = mock.cli.json("send --a2a-version 0.3 --skill order_status")["task"].take();
    assert_eq!(json!([sent["kind"], sent["status"]["state"]]), json!(["task", "input-required"]));
    let got = mock.cli.json(&format!("task get {} --a2a-version 0.3 --history 1", sent["id"]));
    assert_eq!(got["history"], json!([sent["status"]["message"]]));
    assert_eq!(mock.cli.json(&format!("task cancel {} --a2a-version 0.3", sent["id"]))["status"]["state"], "canceled");
}

#[test]
fn waiting_ends_with_the_task_or_with_exit_5_and_the_tasks_id() {
    let held = "send --sign --skill request_refund orderId=1 amount:=900";
    Mock::start(&Sandbox::new(), "--auto-approve 200ms").cli.run(&format!("{held} --expect completed")).exits(0);
    let mock = Mock::demo();
    let id = mock.cli.json(&format!("{held} --async"))["task"]["id"].take();
    mock.cli.run(&format!("task get {id} --wait --timeout 2s")).exits(5).says(id.as_str().unwrap());
}

#[test]
fn polling_rides_out_a_rate_limit_and_unknown_states_and_never_resends() {
    let server = Server::start(|request| match request.number {
        0 => result(json!({"task": task("TASK_STATE_PONDERING")})),
        1 => Reply::new(429, &[("Retry-After", "0")], "slow down"),
        _ => result(json!({"id": "t1", "status": {"state": 3}, "extra": 1})),
    });
    assert_eq!(Sandbox::new().json(&format!("send -e {} --text hi", server.url))["task"]["extra"], 1);
    let methods: Vec<_> = server.received().iter().map(|request| request.json()["method"].take()).collect();
    assert_eq!(methods, ["SendMessage", "GetTask", "GetTask"]);
}

#[test]
fn a_dropped_connection_is_reported_and_the_message_is_not_sent_again() {
    let server = Server::start(|_| Reply(Vec::new()));
    Sandbox::new().run(&format!("send -e {} --text hi", server.url)).exits(3).says("may have arrived");
    assert_eq!(server.received().len(), 1);
}

#[test]
fn a_direct_message_is_printed_and_cannot_act_on_the_terminal() {
    let message = json!({"role": "ROLE_AGENT", "messageId": "m", "parts": [{"text": "hi\u{1b}]0;x\u{7}\u{9b}"}]});
    let server = Server::answering(json!({"jsonrpc": "2.0", "id": 1, "result": {"message": message}}));
    let send = format!("send -e {} --text hi", server.url);
    for flags in ["", "-o json"] {
        let printed = Sandbox::new().run(&format!("{send} {flags}")).exits(0).stdout;
        assert!(!printed.trim_end().contains(char::is_control), "{printed:?}");
    }
    assert_eq!(Sandbox::new().json(&send), json!({"message": message}));
}

#[test]
fn the_card_gives_the_endpoint_and_its_tenant_and_both_requests_carry_the_token() {
    let server = Server::start(|request| match request.method.as_str() {
        "GET" => {
            let url = format!("http://{}/rpc", request.header("host").unwrap());
            Reply::json(
                200,
                &json!({"supportedInterfaces": [{"url": url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0", "tenant": "acme"}]}),
            )
        }
        _ => result(task("TASK_STATE_CANCELED")),
    });
    Sandbox::new()
        .with_env("TOKEN", " abc\n")
        .json(&format!("task cancel t1 -a {} --bearer-env TOKEN -H X-Trace:7", server.url));
    let [card, call] = server.received().try_into().unwrap();
    assert_eq!(
        (card.target.as_str(), card.header("authorization")),
        ("/.well-known/agent-card.json", Some("Bearer abc"))
    );
    assert_eq!(
        (call.target.as_str(), call.header("authorization"), call.header("x-trace")),
        ("/rpc", Some("Bearer abc"), Some("7"))
    );
    assert_eq!(call.json()["params"], json!({"id": "t1", "tenant": "acme"}));
}

#[test]
fn an_error_is_found_under_any_status_and_with_a_bare_detail() {
    let error = json!({"jsonrpc": "2.0", "id": null, "error": {"code": -32603, "message": "no", "data": {"reason": "CONFLICT"}}});
    let server = Server::start(move |_| Reply::json(500, &error));
    assert_eq!(Sandbox::new().error(&format!("task get t -e {}", server.url), 1)["code"], "CONFLICT");
}

#[test]
fn the_mocks_card_is_valid_and_a_card_without_a_version_is_not() {
    let mock = Mock::demo();
    let mut card = mock.cli.json("card get --validate");
    card["version"].take();
    mock.cli.write("card.json", card.to_string());
    mock.cli.run("card get --validate --url card.json").exits(1).says("`version`");
    mock.cli.run("send --url card.json --skill order_status orderId=1 --expect completed").exits(0);
}
