//! Exchange records, `mock reset`, reloading, and the log.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Mock, Reply, Sandbox, Server, closed_port, eventually, http, message, rpc_body};

fn canned(message: &str) -> String {
    format!(
        "[tenant]\nid = 't'\n[connectors.c]\nkind = 'canned'\nanswer = {{ status = 'input_required', message = '{message}' }}\n[[skills]]\nid = 's'\nconnector = 'c'\n"
    )
}

fn answer(mock: &Mock) -> Value {
    mock.rpc("SendMessage", message("s", json!({})))["result"]["task"]["status"]["message"]["parts"][0]["text"].take()
}

#[test]
fn export_prints_each_ended_task_whole_and_no_secret_is_kept_or_logged() {
    let endpoint = Server::completing();
    let mock = Mock::start(&Sandbox::with_config(""), &format!("--forward-to {}", endpoint.url));
    let held =
        mock.cli.json("send --sign --skill request_refund orderId=PO-1 amount:=900 --async")["task"]["id"].take();
    mock.cli.json("send --skill order_status");
    assert_eq!(mock.cli.run("mock export").exits(0).stdout, "");
    mock.cli.json(&format!("review approve {held}"));

    let [record] = mock.cli.run("mock export").exits(0).json_lines().try_into().unwrap();
    assert_eq!(
        json!([record["taskId"], record["state"], record["fields"]["amount"]]),
        json!([held, "TASK_STATE_COMPLETED", 900])
    );
    assert_eq!(
        json!([record["reviews"][0]["status"], record["caller"]["verification"]["status"]]),
        json!(["approved", "verified"])
    );
    let call = &record["calls"][0];
    assert_eq!(
        json!([call["webhookId"], call["attempts"][0]["status"]]),
        json!([endpoint.received()[0].header("webhook-id"), 200])
    );

    let files = std::fs::read_dir(mock.cli.path(".frontdoor"))
        .unwrap()
        .flat_map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let everything = format!("{record}{:?}{}", mock.log(), String::from_utf8_lossy(&files.collect::<Vec<_>>()));
    for secret in mock.cli.json("mock secrets").as_object().unwrap().values() {
        assert!(!everything.contains(&secret.as_str().unwrap()[6..]));
    }
}

#[test]
fn export_goes_through_every_page_and_reset_forgets_everything() {
    let mock = Mock::demo();
    for number in 0..205 {
        mock.rpc("SendMessage", message("order_status", json!({"orderId": number})));
    }
    let exported: Vec<_> =
        mock.cli.run("mock export").json_lines().iter().map(|record| record["fields"]["orderId"].clone()).collect();
    assert_eq!(exported, Vec::from_iter(0..205));
    let refund = "send --sign --skill request_refund orderId=1 amount:=900 --async";
    let held = mock.cli.json(refund)["task"]["id"].take();

    assert_eq!(mock.cli.json("mock reset")["forgottenTasks"], 206);
    assert_eq!(mock.cli.error(&format!("task get {held}"), 1)["code"], "TASK_NOT_FOUND");
    mock.cli.json(refund);
    let [review] = mock.cli.json("review list")["reviews"].as_array().unwrap().clone().try_into().unwrap();
    assert_eq!(review["caller"]["assessment"]["history"]["tasksCreated"], 0);
}

#[test]
fn saving_the_configuration_reloads_it_and_a_broken_one_leaves_the_last_good() {
    let mock = Mock::start(&Sandbox::with_config(&canned("first")), "--no-rate-limit");
    mock.cli.write("frontdoor.toml", canned("second"));
    mock.logged("reloaded");
    assert_eq!(answer(&mock), "second");
    for (broken, reported) in
        [(canned("third") + "colour = 1", "frontdoor.toml:9:1"), (String::new(), "no longer has a tenant")]
    {
        mock.cli.write("frontdoor.toml", broken);
        mock.logged(reported);
        assert_eq!(answer(&mock), "second");
    }
    mock.cli.write("frontdoor.toml", canned("fourth"));
    eventually("the mended file", || (answer(&mock) == "fourth").then_some(()));
}

#[test]
fn a_task_of_a_withdrawn_skill_takes_no_more_messages() {
    let mock = Mock::start(&Sandbox::with_config(&canned("more")), "");
    let task = mock.cli.json("send --skill s")["task"]["id"].take();
    mock.cli.write("frontdoor.toml", canned("more").replace("id = 's'", "id = 'other'"));
    mock.logged("reloaded");
    assert_eq!(mock.cli.error(&format!("send --task-id {task} a=b"), 1)["a2aCode"], -32004);
}

#[test]
fn a_log_that_nobody_reads_does_not_stall_the_mock() {
    let sandbox = Sandbox::new();
    let mut child =
        sandbox.command("mock serve --port 0 --no-rate-limit -o json").stdout(Stdio::piped()).spawn().unwrap();
    let mut ready = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut ready).unwrap();
    let url = format!("{}/a2a/v1", serde_json::from_str::<Value>(&ready).unwrap()["url"].as_str().unwrap());
    // More lines than the pipe and the backlog hold together.
    let answered = (0..5_000).take_while(|_| http("POST", &url, &[], rpc_body("Nothing", json!({}))).is_ok()).count();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(answered, 5_000);
}

#[test]
fn quiet_prints_only_the_ready_line() {
    let mock = Mock::start(&Sandbox::new(), "--quiet");
    mock.cli.json("smoke");
    assert_eq!(mock.log(), Vec::<Value>::new());
}

#[test]
fn quiet_still_says_why_a_task_failed_and_why_the_file_was_not_reloaded() {
    let (nowhere, _socket) = closed_port();
    let config = format!(
        "[tenant]\nid = 't'\n[connectors.c]\nkind = 'mcp'\nurl = '{nowhere}'\n[[skills]]\nid = 's'\nconnector = 'c'\n"
    );
    let sandbox = Sandbox::with_config(&config);
    let mut command = sandbox.command("mock serve --port 0 -o json --quiet");
    command.stderr(std::fs::File::create(sandbox.path("stderr")).unwrap());
    let mock = Mock::spawn(&sandbox, command);
    let says = |text: &str| {
        eventually(text, || std::fs::read_to_string(sandbox.path("stderr")).ok().filter(|all| all.contains(text)))
    };
    mock.rpc("SendMessage", message("s", json!({"a": 1})));
    assert!(!says("no connection").contains("turn 1"));
    sandbox.write("frontdoor.toml", "[tenant");
    says("frontdoor.toml");
    assert_eq!(mock.log(), Vec::<Value>::new());
}

#[test]
fn with_more_callers_than_file_descriptors_every_task_reaches_a_healthy_endpoint() {
    let endpoint = Server::start(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        Reply::json(200, &json!({"status": "completed"}))
    });
    let sandbox = Sandbox::new();
    let line = format!("mock serve --port 0 -o json --in-memory --no-rate-limit --forward-to {}", endpoint.url);
    let mock = Mock::spawn(&sandbox, sandbox.behind(&["/bin/sh", "-c", r#"ulimit -n 128 && exec "$@""#, "sh"], &line));
    let ask = || mock.rpc("SendMessage", message("order_status", json!({"orderId": "PO-1"})));
    std::thread::scope(|scope| {
        for caller in Vec::from_iter((0..200).map(|_| scope.spawn(ask))) {
            assert_eq!(caller.join().unwrap()["result"]["task"]["status"]["state"], "TASK_STATE_COMPLETED");
        }
    });
    let failed_attempt = mock.log().into_iter().find(|event| event["error"].is_string());
    assert_eq!((failed_attempt, endpoint.received().len()), (None, 200));
}
