//! `/_mock`, and the `mock` commands that call it.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Answer, Mock, Sandbox, Server, eventually, http, message, rpc_body};

fn start(sandbox: &Sandbox, flags: &str) -> Mock {
    Mock::start(&sandbox.with_env("FRONTDOOR_REVIEWER_TOKEN", "token"), flags)
}

fn control(mock: &Mock, route: &str, body: Value) -> Answer {
    let (method, body) = if body.is_null() { ("GET", String::new()) } else { ("POST", body.to_string()) };
    http(method, &format!("{}/_mock/{route}", mock.url), &[("Authorization", "Bearer token")], body).unwrap()
}

fn tasks(mock: &Mock) -> usize {
    control(mock, "tasks", Value::Null).json()["tasks"].as_array().unwrap().len()
}

fn order() -> Value {
    message("order_status", json!({"orderId": "PO-1001"}))
}

/// `None` when the connection closed with no answer.
fn call(mock: &Mock, method: &str, params: Value) -> Option<Answer> {
    http("POST", &format!("{}/a2a/v1", mock.url), &[], rpc_body(method, params)).ok()
}

fn state(mock: &Mock, params: Value) -> Value {
    call(mock, "SendMessage", params).unwrap().json()["result"]["task"]["status"]["state"].take()
}

#[test]
fn each_fault_hits_so_many_calls_acts_or_not_and_is_marked_in_the_log() {
    let mock = start(&Sandbox::new(), "--in-memory");
    for (fault, acts, status, said) in [
        (json!({"fault": "lose-answer"}), 1, None, ""),
        (json!({"fault": "lose-answer", "status": 504}), 1, Some(504), "injected"),
        (json!({"fault": "drop"}), 0, None, ""),
        (json!({"fault": "server-error"}), 0, Some(503), "injected"),
        (json!({"fault": "rate-limit", "retryAfter": 2}), 0, Some(429), "RATE_LIMITED"),
        (json!({"fault": "daily-limit"}), 0, Some(429), "DAILY_WRITE_LIMIT"),
        (json!({"fault": "conflict", "method": "message/send"}), 0, Some(200), "CONFLICT"),
        (json!({"fault": "step-up"}), 1, Some(200), "AUTH_REQUIRED"),
        (json!({"fault": "delay", "delay": "300ms"}), 1, Some(200), "COMPLETED"),
    ] {
        control(&mock, "reset", json!({}));
        let mut twice = fault.clone();
        twice["times"] = 2.into();
        assert_eq!(control(&mock, "faults", twice).json(), json!({"waiting": 2}));
        for _ in 0..2 {
            let began = Instant::now();
            let answer = call(&mock, "SendMessage", order());
            assert_eq!(answer.as_ref().map(|answer| answer.status), status, "{fault}");
            assert!(fault["delay"].is_null() || began.elapsed() >= Duration::from_millis(300));
            assert!(fault["retryAfter"].is_null() || answer.as_ref().unwrap().header("retry-after") == Some("2"));
            assert!(answer.is_none_or(|answer| String::from_utf8_lossy(&answer.body).contains(said)), "{fault}");
        }
        assert_eq!((tasks(&mock), state(&mock, order())), (2 * acts, json!("TASK_STATE_COMPLETED")), "{fault}");
        assert_eq!(mock.logged(&format!(r#""fault":{}"#, fault["fault"]))["event"], "injected");
    }
}

#[test]
fn a_fault_waits_for_its_method_and_its_skill_and_shows_on_the_timeline() {
    let mock = start(&Sandbox::new(), "--in-memory");
    mock.cli.run("mock faults drop --method GetTask --skill request_quote --after 1").exits(0);
    let [other, quote] = [order(), message("request_quote", json!({}))]
        .map(|params| json!({"id": mock.rpc("SendMessage", params)["result"]["task"]["id"]}));
    let answered =
        [&other, &quote, &other, &quote, &quote].map(|params| call(&mock, "GetTask", params.clone()).is_some());
    assert_eq!(answered, [true, true, true, false, true]);
    let cookie = http("GET", &mock.console, &[], "")
        .unwrap()
        .header("set-cookie")
        .unwrap()
        .split(';')
        .next()
        .unwrap()
        .to_owned();
    let page = http(
        "GET",
        &format!("{}/console/tasks/{}", mock.url, quote["id"].as_str().unwrap()),
        &[("Cookie", &cookie)],
        "",
    )
    .unwrap();
    assert!(String::from_utf8_lossy(&page.body).contains("Injected by a test"));
}

#[test]
fn scripted_answers_come_in_order_and_then_the_connector_again() {
    let business = Server::completing();
    let mock = start(&Sandbox::new(), &format!("--in-memory --auto-decline 0s --forward-to {}", business.url));
    mock.cli.run(r#"mock answers --skill order_status '{"status":"input_required","message":"Which dock?"}' rejected failed needs_human"#).exits(0);
    assert_eq!(state(&mock, message("order_status", json!({}))), "TASK_STATE_INPUT_REQUIRED", "the rules come first");
    let states = [(); 5].map(|()| state(&mock, order()));
    assert_eq!(
        states,
        ["INPUT_REQUIRED", "REJECTED", "FAILED", "WORKING", "COMPLETED"].map(|state| format!("TASK_STATE_{state}"))
    );
    assert_eq!((business.received().len(), &mock.logged("auto-decline")["status"]), (1, &json!("rejected")));
    assert_eq!(
        mock.cli.json("mock deliveries")["deliveries"][0]["webhookId"],
        business.received()[0].header("webhook-id").unwrap()
    );
}

#[test]
fn a_bad_order_gets_400_with_its_cause_and_one_without_the_token_401() {
    let mock = start(&Sandbox::new(), "");
    for (route, body, cause) in [
        ("faults", json!({"fault": "explode"}), "lose-answer"),
        ("faults", json!({"fault": "drop", "time": 1}), "unknown field `time`"),
        ("faults", json!({"fault": "drop", "times": 0}), "nonzero"),
        ("faults", json!({"fault": "drop", "method": "ListTasks"}), "SendMessage"),
        ("faults", json!({"fault": "drop", "skill": "order-status"}), "order_status"),
        ("faults", json!({"fault": "drop", "retryAfter": 1}), "takes no `retryAfter`"),
        ("faults", json!({"fault": "delay"}), "needs a `delay`"),
        ("faults", json!({"fault": "server-error", "status": 200}), "500 to 599"),
        ("faults", json!(["drop"]), "send JSON such as"),
        (
            "answers",
            json!({"skill": "order_status", "answers": [{"status": "completed"}, {"status": "done"}]}),
            "answers[1]",
        ),
        ("answers", json!({"skill": "order_status", "answers": []}), "empty"),
        ("clock", json!({"advance": "-1s"}), "61s"),
        ("clock", json!({"advance": "1s"}), "--in-memory"),
        ("tasks?limit=0", Value::Null, "limit"),
    ] {
        let answer = control(&mock, route, body.clone());
        assert!(
            answer.status == 400 && answer.json()["error"]["message"].as_str().unwrap().contains(cause),
            "{body}: {}",
            answer.json()
        );
    }
    assert_eq!(state(&mock, order()), "TASK_STATE_COMPLETED");
    for (method, route) in [
        ("POST", "faults"),
        ("POST", "answers"),
        ("POST", "clock"),
        ("POST", "reset"),
        ("GET", "tasks"),
        ("GET", "deliveries"),
    ] {
        assert_eq!(http(method, &format!("{}/_mock/{route}", mock.url), &[], "").unwrap().status, 401);
    }
}

#[test]
fn the_clock_moves_rates_and_timers_and_not_signatures_and_a_reset_forgets_it_all() {
    let mock = start(&Sandbox::new(), "--in-memory --auto-approve 2h");
    let exhaust = || (0..=60).position(|_| call(&mock, "GetTask", json!({"id": "x"})).unwrap().status == 429);
    assert_eq!(exhaust(), Some(60));
    mock.cli.run("mock clock --advance 61s").exits(0);
    mock.cli.run("send --sign --async --skill request_refund orderId=PO-1001 amount:=900 --expect working").exits(0);
    assert_eq!(control(&mock, "clock", json!({"advance": "31d"})).json()["aheadSeconds"], 31 * 86_400 + 61);
    mock.logged("auto-approve");
    mock.cli.run("send --sign --skill request_refund orderId=PO-1001 amount:=40 --expect completed").exits(0);

    exhaust();
    mock.cli.run("mock faults drop").exits(0);
    mock.cli.run("mock answers --skill order_status rejected").exits(0);
    assert_eq!(mock.cli.json("mock reset"), json!({"forgottenTasks": 2}));
    assert_eq!((state(&mock, order()), tasks(&mock)), (json!("TASK_STATE_COMPLETED"), 1));
    assert_eq!(control(&mock, "clock", json!({"advance": "0s"})).json()["aheadSeconds"], 0);
}

#[test]
fn the_lists_are_paged_and_have_what_is_still_open() {
    let (business, release) = Server::gated(json!({"status": "completed"}));
    let mock = start(&Sandbox::new(), &format!("--in-memory --no-rate-limit --forward-to {}", business.url));
    (0..201).for_each(|_| drop(state(&mock, message("order_status", json!({})))));
    let first = control(&mock, "tasks?limit=200", Value::Null).json();
    let last = control(&mock, &format!("tasks?after={}", first["next"].as_str().unwrap()), Value::Null).json();
    assert_eq!((last["tasks"].as_array().unwrap().len(), &last["next"]), (1, &Value::Null));
    let all = mock.cli.json("mock tasks");
    assert_eq!((all["tasks"].as_array().unwrap().len(), &all["tasks"][200]["id"]), (201, &last["tasks"][0]["taskId"]));
    std::thread::scope(|scope| {
        scope.spawn(|| state(&mock, order()));
        business.wait_for(1);
        mock.cli.run("mock deliveries").exits(0).says("open");
        release.send(()).unwrap();
    });
    let deliveries = control(&mock, "deliveries", Value::Null).json();
    assert_eq!(
        (deliveries["deliveries"].as_array().unwrap().len(), &deliveries["deliveries"][0]["outcome"]),
        (1, &json!("completed"))
    );
}

#[test]
fn reset_and_export_find_the_running_mock_by_themselves_and_leave_the_database_alone() {
    let sandbox = Sandbox::new().with_env("FRONTDOOR_REVIEWER_TOKEN", "token");
    let exported = || sandbox.run("mock export").exits(0).json_lines();
    let on_disk = start(&sandbox, "");
    state(&on_disk, order());
    let stored = exported();
    let in_memory = start(&sandbox, "--in-memory");
    sandbox.run("mock reset").exits(2).says("Several mocks");
    drop(on_disk);
    (0..2).for_each(|_| drop(state(&in_memory, order())));
    assert_eq!(exported().len(), 2);
    sandbox.with_env("FRONTDOOR_REVIEWER_TOKEN", "wrong").run("mock reset").exits(4);
    sandbox.run("mock reset").exits(0).says(&in_memory.url);
    assert_eq!(tasks(&in_memory), 0);
    let url = in_memory.url.clone();
    drop(in_memory);
    assert_eq!((stored.len(), exported()), (1, stored));
    sandbox.run(&format!("mock reset --url {url}")).exits(3);
    sandbox.run("mock reset").exits(0).says("The database in").says("forgotten: 1");
}

#[test]
fn a_changed_key_file_is_reloaded_and_a_broken_one_leaves_the_last_good_keys() {
    let sandbox = Sandbox::with_config("[[callers.agents]]\norigin = 'https://agent.example'\nkeys = 'pinned.jwk'\n");
    let pin = |name: &str| sandbox.write("pinned.jwk", std::fs::read(sandbox.path(name)).unwrap());
    ["old", "new"].into_iter().for_each(|name| drop(sandbox.run(&format!("key generate --out {name}.jwk")).exits(0)));
    pin("old.jwk");
    let mock = start(&sandbox, "--in-memory");
    let is_verified = |key: &str| {
        let line = format!("send --skill order_status orderId=1 --key {key} --signature-agent https://agent.example");
        mock.cli.json(&line)["task"]["metadata"]["callerVerification"]["status"] == "verified"
    };
    assert_eq!(["old.jwk", "new.jwk"].map(is_verified), [true, false]);
    pin("new.jwk");
    mock.logged("\"reloaded\"");
    sandbox.write("pinned.jwk", "{");
    eventually("the error", || mock.log().iter().any(|line| line["event"] == "error").then_some(()));
    assert_eq!(["old.jwk", "new.jwk"].map(is_verified), [false, true]);
}
