//! The delivery journal, and the commands that fill it and read it.

mod listen;
mod replay;
mod replay_many;
mod send;

use serde_json::{Value, json};

use crate::support::{Mock, Reply, Sandbox, Server, eventually};

fn journal(cli: &Sandbox) -> Vec<Value> {
    cli.json("webhook list")["deliveries"].as_array().unwrap().clone()
}

fn header<'a>(lines: &'a Value, name: &str) -> Option<&'a str> {
    lines.as_array().unwrap().iter().find(|line| line[0] == name).and_then(|line| line[1].as_str())
}

#[test]
fn the_mock_journals_the_exact_bytes_and_every_attempt_and_reset_forgets_them() {
    let endpoint = Server::start(|request| match request.number {
        0 => Reply::new(503, &[("Set-Cookie", "session=PRIVATE"), ("X-Trace", "t1")], b"\xffbusy"),
        _ => Reply::json(200, &json!({"status": "completed"})),
    });
    let mock = Mock::start(&Sandbox::new(), &format!("--forward-to {}/hook", endpoint.url));
    let task = mock.cli.json("send --skill order_status orderId=é")["task"]["id"].take();

    let entry = mock.cli.json("webhook show 1")["delivery"].take();
    let [first, second] = endpoint.received().try_into().unwrap();
    assert_eq!(
        json!([entry["handler"], entry["url"], entry["webhookId"], entry["taskId"], entry["outcome"]]),
        json!(["mock", format!("{}/hook", endpoint.url), first.header("webhook-id"), task, "completed"])
    );
    assert_eq!(entry["body"].as_str().unwrap().as_bytes(), first.body);
    let (failed, answered) = (&entry["attempts"][0], &entry["attempts"][1]);
    assert_eq!(json!([failed["status"], failed["answer"]["bodyBase64"]]), json!([503, "/2J1c3k="]));
    assert_eq!(header(&failed["answer"]["headers"], "x-trace"), Some("t1"));
    assert_eq!(header(&answered["requestHeaders"], "webhook-signature"), second.header("webhook-signature"));
    assert!(!entry.to_string().contains("PRIVATE"));

    let capture = mock.cli.run("webhook show 1 --capture").exits(0).stdout;
    mock.cli.pipe(capture, "webhook verify -").exits(0);
    mock.cli.run("webhook list").exits(0).says("completed (2 attempts)");
    mock.cli.json("mock reset");
    assert_eq!(mock.cli.error("webhook show 1", 1)["code"], "DELIVERY_NOT_FOUND");
}

#[test]
fn the_mock_journals_its_notices() {
    let receiver = Server::start(|_| Reply::new(204, &[], ""));
    let mock = Mock::start(&Sandbox::with_config(&format!("[notices]\nurl = '{}'", receiver.url)), "");
    let task = mock.cli.json("send --sign --skill request_refund orderId=1 amount:=900 --async")["task"]["id"].take();
    let entry = eventually("the notice's entry", || journal(&mock.cli).pop());
    assert_eq!(json!([entry["type"], entry["taskId"], entry["outcome"]]), json!(["review.opened", task, "delivered"]));
}

#[test]
fn a_mock_in_memory_leaves_the_journal_on_disk_empty() {
    let (cli, endpoint) = (Sandbox::new(), Server::completing());
    let mock = Mock::start(&cli, &format!("--in-memory --forward-to {}", endpoint.url));
    mock.cli.json("send --skill order_status orderId=1 --expect completed");
    cli.run(&format!("smoke --mock --forward-to {}", endpoint.url)).exits(0);
    assert!(journal(&cli).is_empty());
}

#[test]
fn a_journal_that_fails_is_reported_and_fails_neither_a_task_nor_a_send() {
    let endpoint = Server::completing();
    let mock = Mock::start(&Sandbox::with_config(""), &format!("--forward-to {}", endpoint.url));
    let database = rusqlite::Connection::open(mock.cli.path(".frontdoor/frontdoor.db")).unwrap();
    database.execute_batch("DROP TABLE deliveries").unwrap();
    mock.cli.json("send --skill order_status orderId=1 --expect completed");
    assert_eq!(mock.logged("not in the journal")["event"], "error");
    mock.cli.run(&format!("webhook send {}", endpoint.url)).exits(0).says("not in the journal");
}

#[test]
fn the_list_is_newest_first_and_takes_a_limit_and_a_task() {
    let (cli, endpoint) = (Sandbox::new(), Server::completing());
    for task in ["alpha", "beta", "alpha"] {
        cli.json(&format!("webhook send {} --task-id {task}", endpoint.url));
    }
    for (flags, numbers) in [("", json!([3, 2, 1])), ("--limit 1", json!([3])), ("--task al", json!([3, 1]))] {
        let listed = cli.json(&format!("webhook list {flags}"))["deliveries"].take();
        assert_eq!(Value::from_iter(listed.as_array().unwrap().iter().map(|entry| entry["number"].clone())), numbers);
    }
    assert_eq!(cli.error("webhook show msg_", 2)["code"], "DELIVERY_AMBIGUOUS");
}

#[test]
fn an_endpoints_control_characters_never_reach_the_terminal() {
    let (cli, endpoint) = (Sandbox::new(), Server::start(|_| Reply::new(400, &[], "a\u{1b}[2Jb")));
    for line in [&format!("webhook send {}", endpoint.url), "webhook show 1", "webhook replay 1"] {
        let run = cli.run(line).says("[2Jb");
        assert!(!run.stdout.contains('\u{1b}') && !run.stderr.contains('\u{1b}'), "{line}");
    }
}
