//! The review queue's routes, and the `review` commands.

mod queue_work;
mod terminal;

use serde_json::{Value, json};

use crate::support::{Mock, Reply, Sandbox, Server, http, message};

/// Opens a review of the demo's answer, for an unsigned caller, and returns its task's id.
fn hold_quote(mock: &Mock) -> String {
    let fields =
        json!({"origin": "A", "destination": "B", "weightKg": 30_000, "pallets": 60, "pickupDate": "2027-01-04"});
    mock.rpc("SendMessage", message("request_quote", fields))["result"]["task"]["id"].as_str().unwrap().into()
}

fn queue(mock: &Mock, method: &str, target: &str, body: &str) -> (u16, Value) {
    let bearer = format!("Bearer {}", mock.cli.secret("FRONTDOOR_REVIEWER_TOKEN"));
    let answer = http(method, &format!("{}{target}", mock.url), &[("Authorization", &bearer)], body).unwrap();
    (answer.status, answer.json())
}

#[test]
fn a_held_answer_is_shown_to_the_reviewer_and_released_only_by_approval() {
    let mock = Mock::demo();
    let [approved, rejected] = [hold_quote(&mock), hold_quote(&mock)];
    assert!(mock.cli.json(&format!("task get {approved}"))["artifacts"].is_null());
    mock.cli
        .run(&format!("review show {approved}"))
        .exits(0)
        .says("21050 USD (review over 10000 USD)")
        .says("Held artifact");

    assert_eq!(
        mock.cli.json(&format!("review approve {approved}"))["task"]["artifacts"][0]["parts"][1]["data"]["totalUsd"],
        21_050
    );
    let decided = mock.cli.json(&format!("review reject {rejected} --note 'Too heavy.' --reviewer ops"));
    assert_eq!(json!([decided["review"]["status"], decided["review"]["reviewer"]]), json!(["rejected", "ops"]));
    assert_eq!(
        json!([decided["task"]["status"]["message"]["parts"], decided["task"]["artifacts"]]),
        json!([[{"text": "Too heavy."}], null])
    );
}

#[test]
fn an_id_is_a_reviews_a_tasks_or_a_unique_start_of_either() {
    let mock = Mock::demo();
    // Among 17 ids, two share their first hex digit.
    let tasks: Vec<_> = (0..17).map(|_| hold_quote(&mock)).collect();
    let review = mock.cli.json(&format!("review show {}", tasks[3]))["review"]["id"].as_str().unwrap().to_owned();
    for typed in [&review, &review[..12], &tasks[3][..12]] {
        assert_eq!(mock.cli.json(&format!("review show {typed}"))["review"]["taskId"], tasks[3]);
    }
    let shared = tasks
        .iter()
        .map(|id| &id[..1])
        .find(|start| tasks.iter().filter(|id| id.starts_with(start)).count() > 1)
        .unwrap();
    assert_eq!(mock.cli.error(&format!("review approve {shared}"), 2)["code"], "REVIEW_AMBIGUOUS");
    for unknown in ["zzz", "..", "%", "../reviews"] {
        assert_eq!(mock.cli.error(&format!("review approve {unknown}"), 1)["code"], "REVIEW_NOT_FOUND", "{unknown}");
    }
    assert_eq!(mock.cli.json("review list")["reviews"].as_array().unwrap().len(), 17);
}

#[test]
fn only_the_first_decision_or_cancel_counts() {
    let mock = Mock::demo();
    let [decided, canceled] = [hold_quote(&mock), hold_quote(&mock)];
    mock.cli.json(&format!("review reject {decided}"));
    mock.cli.json(&format!("task cancel {canceled}"));
    for (task, status) in [(decided, "rejected"), (canceled, "canceled")] {
        assert_eq!(mock.cli.error(&format!("review approve {task}"), 1)["code"], "REVIEW_CLOSED");
        assert_eq!(mock.cli.json(&format!("review list --status {status}"))["reviews"][0]["taskId"], task);
    }
    assert_eq!(mock.cli.json("review list"), json!({"reviews": []}));
}

#[test]
fn the_queue_pages_oldest_first_and_the_client_follows_every_page() {
    let mock = Mock::demo();
    let tasks: Vec<_> = (0..203).map(|_| hold_quote(&mock)).collect();
    let task_ids = |page: &Value| {
        page["reviews"].as_array().unwrap().iter().map(|review| review["taskId"].clone()).collect::<Vec<_>>()
    };
    let (_, first) = queue(&mock, "GET", "/reviews?status=pending&limit=200", "");
    let (_, last) =
        queue(&mock, "GET", &format!("/reviews?status=pending&limit=3&after={}", first["next"].as_str().unwrap()), "");
    assert_eq!([task_ids(&first), task_ids(&last)].concat(), tasks);
    assert!(last["next"].is_null());
    assert_eq!(task_ids(&mock.cli.json("review list")), tasks);
}

#[test]
fn the_queue_answers_each_bad_request_with_its_status_and_decides_nothing() {
    let mock = Mock::demo();
    hold_quote(&mock);
    let review = format!("/reviews/{}", mock.cli.json("review list")["reviews"][0]["id"].as_str().unwrap());
    let decision = format!("{review}/decision");
    for (method, target) in [("GET", "/reviews"), ("GET", &review), ("POST", &decision)] {
        for headers in [&[][..], &[("Authorization", "Bearer wrong")]] {
            assert_eq!(
                http(method, &format!("{}{target}", mock.url), headers, r#"{"decision":"approve"}"#).unwrap().status,
                401
            );
        }
    }
    for (method, target, body, status) in [
        ("GET", "/reviews/none", "", 404),
        ("GET", "/reviews?status=open", "", 400),
        ("GET", "/reviews?limit=0", "", 400),
        ("POST", "/reviews/none/decision", r#"{"decision":"approve"}"#, 404),
        ("POST", &decision, r#"{"decision":"maybe"}"#, 400),
        ("POST", &decision, r#"{"decision":"approve","report":true}"#, 400),
        ("POST", &decision, r#"{"decision":"approve"}"#, 200),
        ("POST", &decision, r#"{"decision":"reject"}"#, 409),
    ] {
        assert_eq!(queue(&mock, method, target, body).0, status, "{target} {body}");
    }
}

#[test]
fn a_failure_after_approval_shows_both_the_decision_and_the_real_reason() {
    let endpoint = Server::answering(json!({"status": "completed", "amount": {"value": "900"}}));
    let mock = Mock::start(&Sandbox::new(), &format!("--forward-to {}", endpoint.url));
    let task = mock.cli.json("send --sign --skill request_refund orderId=1 amount:=900 --async")["task"]["id"].take();
    mock.cli
        .run(&format!("review approve {task}"))
        .exits(1)
        .says("is approved")
        .says("State: failed")
        .says("`amount.value` is a string");
}

#[test]
fn a_profiles_review_paths_replace_ours() {
    let review = json!({"id": "r/1", "taskId": "t1", "status": "pending"});
    let hosted = Server::answering(json!({"reviews": [review], "review": review}));
    let paths = "{ list = '/v2/held', decide = '/v2/held/{id}/verdict' }";
    let sandbox = Sandbox::with_config(&format!("[profiles.p]\nurl = '{}'\nreviewPaths = {paths}", hosted.url));
    sandbox.run("review approve t1 --profile p --note ok").exits(0);
    let [list, decide] = hosted.received().try_into().unwrap();
    assert!(list.target.starts_with("/v2/held?status=pending"));
    assert_eq!(
        (decide.target.as_str(), decide.json()),
        ("/v2/held/r%2F1/verdict", json!({"decision": "approve", "note": "ok"}))
    );
}

#[test]
fn a_queue_whose_pages_go_in_a_circle_is_an_error() {
    let hosted = Server::start(|_| Reply::json(200, &json!({"reviews": [], "next": 7})));
    assert_eq!(Sandbox::new().error(&format!("review list --url {}", hosted.url), 1)["code"], "PROTOCOL_ERROR");
}

#[test]
fn a_review_leads_with_the_amount_and_says_what_changed_since_an_approval() {
    let endpoint = Server::answering(json!({"status": "input_required", "message": "Which account?"}));
    let mock = Mock::start(&Sandbox::new(), &format!("--forward-to {}", endpoint.url));
    let refund = "send --sign --skill request_refund --async";
    let task = mock.cli.json(&format!("{refund} orderId=1 amount:=900"))["task"]["id"].take();
    assert!(!mock.cli.run(&format!("review show {task}")).exits(0).stdout.contains("earlier"));
    mock.cli.json(&format!("review approve {task} --reviewer ops"));
    mock.cli.json(&format!("{refund} --task-id {task} orderId=1 amount:=1200 iban=X --text 'Send it here.'"));

    let shown = mock.cli.run(&format!("review show {task}")).exits(0).stdout;
    let (lead, _) = shown.split_once("\n\n").unwrap();
    assert!(lead.starts_with("Amount: 1200 USD (review over 500 USD)\n"), "{shown}");
    let expected = [
        "Why: the request has changed",
        "Caller: verified",
        "User-Agent (self-declared)",
        "History: in 30 days",
        "Approved earlier: 900 USD by ops",
        "Changed since: amount: 900 → 1200\nAdded since: iban: \"X\"\nWritten since: Send it here.",
    ];
    assert!(expected.iter().all(|text| lead.contains(text)) && !lead.contains("orderId"), "{shown}");
}
