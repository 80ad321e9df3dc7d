//! Review notices, and `--auto-approve`.

use std::sync::{Mutex, mpsc};

use serde_json::{Value, json};

use crate::support::{Mock, Reply, Sandbox, Server, eventually};

fn mock_with_notices(receiver: &Server) -> Mock {
    Mock::start(&Sandbox::with_config(&format!("[notices]\nurl = '{}/notices'", receiver.url)), "--no-rate-limit")
}

fn hold(mock: &Mock) -> Value {
    let send = "send --sign --skill request_refund orderId=CALLER-TEXT amount:=900 --text CALLER-TEXT --agent-name CALLER-TEXT --async";
    mock.cli.json(send)["task"]["id"].take()
}

fn stored_outcome(mock: &Mock, task: &Value) -> Value {
    eventually("the notice's outcome", || {
        mock.cli.json(&format!("review show {task}"))["review"]["notices"].get(0).cloned()
    })
}

#[test]
fn opening_and_each_way_of_deciding_send_a_notice_with_an_id_of_its_own() {
    let receiver = Server::completing();
    let mock = mock_with_notices(&receiver);
    for (round, (command, decision)) in
        [("review approve", "approved"), ("review reject", "rejected"), ("task cancel", "canceled")]
            .into_iter()
            .enumerate()
    {
        let task = hold(&mock);
        let opened = receiver.wait_for(2 * round + 1)[2 * round].json();
        assert_eq!(
            json!([opened["type"], opened["review"]["taskId"], opened["review"]["decision"]]),
            json!(["review.opened", task, null])
        );
        mock.cli.json(&format!("{command} {task}"));
        let decided = receiver.wait_for(2 * round + 2)[2 * round + 1].json();
        assert_eq!(json!([decided["type"], decided["review"]["decision"]]), json!(["review.decided", decision]));
    }
    let ids: std::collections::HashSet<_> =
        receiver.received().iter().map(|notice| notice.header("webhook-id").unwrap().to_owned()).collect();
    assert_eq!(ids.len(), 6);
}

#[test]
fn a_notice_holds_no_caller_content_and_is_signed_with_the_notice_secret_alone() {
    let receiver = Server::completing();
    let mock = mock_with_notices(&receiver);
    hold(&mock);
    let notice = receiver.wait_for(1).remove(0);
    let review = notice.json()["review"].take();
    assert!(!String::from_utf8_lossy(&notice.body).contains("CALLER-TEXT"));
    let summary = json!([review["phase"], review["reason"], review["amount"], review["verdict"]]);
    assert_eq!(summary, json!(["before_backend", "amount_over_threshold", {"value": 900, "currency": "USD"}, "allow"]));
    assert_eq!(review["url"], format!("{}/console/reviews/{}", mock.url, review["id"].as_str().unwrap()));
    for (variable, code) in [("FRONTDOOR_NOTICE_SECRET", 0), ("FRONTDOOR_WEBHOOK_SECRET", 1)] {
        mock.cli.write("secret", mock.cli.secret(variable));
        mock.cli.pipe(notice.capture(), "webhook verify - --secret-file secret").exits(code);
    }
}

#[test]
fn nobody_waits_for_a_notice() {
    let (release, gate) = mpsc::channel::<()>();
    let gate = Mutex::new(gate);
    let receiver = Server::start(move |_| {
        gate.lock().unwrap().recv().ok();
        Reply::new(200, &[], "")
    });
    let mock = mock_with_notices(&receiver);
    let task = hold(&mock);
    assert_eq!(mock.cli.json(&format!("review approve {task}"))["review"]["notices"], json!([]));
    drop(release);
    assert_eq!(stored_outcome(&mock, &task)["delivered"], true);
}

#[test]
fn auto_approve_waits_its_time_and_takes_up_reviews_from_before_a_restart() {
    let sandbox = Sandbox::new();
    let patient = Mock::start(&sandbox, "--auto-approve 1h");
    let task = hold(&patient);
    assert_eq!(patient.cli.json(&format!("task get {task}"))["status"]["state"], "TASK_STATE_WORKING");
    drop(patient);
    let eager = Mock::start(&sandbox, "--auto-approve 100ms");
    assert_eq!(eager.cli.json(&format!("task get {task} --wait"))["status"]["state"], "TASK_STATE_COMPLETED");
}
