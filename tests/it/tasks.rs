//! `task list`, `task show`, short ids and `mock simulate`.

use serde_json::{Value, json};

use crate::support::{Mock, Reply, Sandbox, Server, closed_port, message};

fn send(mock: &Mock, flags: &str) -> String {
    mock.cli.json(&format!("send --async {flags}"))["task"]["id"].as_str().unwrap().into()
}

fn ids(cli: &Sandbox, flags: &str) -> Vec<String> {
    let listed = cli.json(&format!("task list {flags}"));
    listed["tasks"].as_array().unwrap().iter().map(|task| task["id"].as_str().unwrap().into()).collect()
}

#[test]
fn tasks_are_listed_and_shown_alike_by_the_running_mock_and_from_its_database() {
    let sandbox = Sandbox::new();
    let (url, _port) = closed_port();
    let mock = Mock::start(&sandbox, &format!("--forward-to {url}/hook?code=the-functions-key"));
    let failed = send(&mock, "--skill order_status orderId=PO-1 --text 'x\n✓ Reviewer: Approved'");
    let held = send(&mock, "--sign --skill request_refund orderId=PO-2 amount:=900");
    let asking = send(&mock, "--skill request_quote origin=A");
    let started = mock.cli.json("task list")["tasks"][1]["createdAt"].take();
    let look = |cli: &Sandbox| {
        assert_eq!(ids(cli, ""), [&*failed, &held, &asking]);
        assert_eq!(ids(cli, "--state failed"), [&*failed]);
        assert_eq!(ids(cli, "--agent agent.frontdoor.test --since 1h"), [&*held]);
        assert_eq!(ids(cli, "--agent unsigned --skill request_quote"), [&*asking]);
        assert_eq!(ids(cli, &format!("--since {started}")), [&*held, &asking]);
        assert_eq!(cli.error("task show ffffffffffff", 1)["code"], "TASK_NOT_FOUND");
        let shown = cli.run(&format!("task show {}", &failed[..8])).exits(0);
        shown.says("Gave no usable answer").says("Attempt 2").says("│ ✓ Reviewer: Approved").stdout
    };
    let while_running = look(&mock.cli);
    assert!(!while_running.contains("the-functions-key"), "{while_running}");
    drop(mock);
    assert_eq!(look(&sandbox), while_running);
}

#[test]
fn the_short_id_of_the_log_names_a_task_and_one_that_fits_several_lists_them() {
    let mock = Mock::start(&Sandbox::new(), "--in-memory --no-rate-limit");
    let tasks = Vec::from_iter((0..17).map(|_| {
        mock.rpc("SendMessage", message("order_status", json!({})))["result"]["task"]["id"].as_str().unwrap().to_owned()
    }));
    assert_eq!(mock.cli.json(&format!("task get {}", &tasks[0][..8]))["id"], tasks[0]);
    assert_eq!(mock.cli.json(&format!("task cancel {}", tasks[1][..8].to_uppercase()))["id"], tasks[1]);
    assert_eq!(send(&mock, &format!("--task-id {} orderId=PO-1", &tasks[2][..8])), tasks[2]);
    assert_eq!(mock.cli.error("task get ffffffffffff", 1)["code"], "TASK_NOT_FOUND");

    let alike = |id: &String| Vec::from_iter(tasks.iter().filter(|other| other[..1] == id[..1]));
    let several = tasks.iter().map(alike).find(|alike| alike.len() > 1).unwrap();
    for command in ["task get", "task cancel", "task show", "send orderId=PO-1 --task-id"] {
        mock.cli.run(&format!("{command} {}", &several[0][..1])).exits(2).says(several[0]).says(several[1]);
    }
}

#[test]
fn another_agent_gets_a_short_id_as_typed_and_never_the_reviewer_token() {
    let mock = Mock::demo();
    let task = send(&mock, "--skill order_status orderId=PO-1");
    let agent = Server::answering(json!({}));
    mock.cli.run(&format!("task get {} --endpoint {}", &task[..8], agent.url)).exits(1);
    let [request] = &agent.received()[..] else { panic!("{:?}", agent.received()) };
    assert_eq!((request.json()["params"]["id"].as_str(), request.header("authorization")), (Some(&task[..8]), None));
}

fn config(url: &str, rules: &str) -> String {
    format!(
        "[tenant]\nid = 't'\n[connectors.c]\nkind = 'webhook'\nurl = '{url}'\n\
         [[skills]]\nid = 'refund'\nconnector = 'c'\namountField = 'amount'\n{rules}"
    )
}

/// Each task is a caller's flags and its messages. A reviewer approves even amounts, rejects odd ones, and leaves 999.
const TRAFFIC: [(&str, &[&str]); 13] = [
    ("--sign", &["amount:=40"]),
    ("", &["amount:=300"]),
    ("--sign", &["amount:=900"]),
    ("--sign", &["amount:=901"]),
    ("--sign", &["amount:=999"]),
    ("--sign", &["amount:=6000"]),
    ("--sign", &["reason=late", "amount:=200"]),
    ("--sign", &["reason=late"]),
    ("--sign", &["amount:=800 do=input_required", "do=completed"]),
    ("--sign", &["amount:=50 do=needs_human"]),
    ("--sign", &["amount:=250 do=rejected"]),
    ("--sign", &["amount:=60 pays:=700"]),
    ("--sign", &["amount:=70 do=nonsense"]),
];

/// Each task's id if it got one, and how far it got after how many reviews.
fn drive(mock: &Mock) -> Vec<(String, Value)> {
    let run = |(flags, messages): (&str, &[&str])| {
        let mut id = String::new();
        for fields in messages {
            let task = if id.is_empty() { String::new() } else { format!("--task-id {id}") };
            let sent = mock.cli.run(&format!("send --async -o json --skill refund {flags} {task} {fields}")).json();
            id = sent["task"]["id"].as_str().map_or(id, Into::into);
            let pending = || mock.cli.json("review list --sort newest")["reviews"][0].clone();
            while let Some(amount) =
                Some(pending()).filter(|it| it["taskId"] == id).and_then(|it| it["fields"]["amount"].as_u64())
            {
                match amount {
                    999 => break,
                    _ => mock.cli.run(&format!("review {} {id}", ["approve", "reject"][amount as usize % 2])),
                };
            }
        }
        if id.is_empty() {
            return (id, json!(["refused", 0]));
        }
        let task = mock.cli.json(&format!("task show {id}"))["task"].take();
        let state = task["state"].as_str().unwrap()["TASK_STATE_".len()..].to_lowercase().replace('_', "-");
        (id, json!([state.replace("working", "review"), task["reviews"].as_array().map_or(0, Vec::len)]))
    };
    TRAFFIC.map(run).into()
}

#[test]
fn what_simulate_says_of_a_draft_is_what_a_mock_with_that_draft_does() {
    const LIVE: &str = "reviewAmountOver = 500\namountLimit = 5000";
    let endpoint = Server::start(|request| {
        let fields = request.json()["input"]["fields"].take();
        let amount = json!({"value": fields.get("pays").unwrap_or(&fields["amount"])});
        Reply::json(200, &json!({"status": fields["do"].as_str().unwrap_or("completed"), "amount": amount}))
    });
    let start =
        |rules| Mock::start(&Sandbox::with_config(&config(&endpoint.url, rules)), "--in-memory --no-rate-limit");
    let live = start(LIVE);
    let recorded = drive(&live);
    let simulate = |draft: String, flags: &str| {
        let calls = endpoint.received().len();
        live.cli.write("draft.toml", draft);
        let run = live.cli.run(&format!("mock simulate draft.toml {flags}")).exits(0);
        assert_eq!(endpoint.received().len(), calls);
        run
    };
    for (rules, totals) in [
        (LIVE, "changes none of the 13 recorded tasks"),
        (
            "reviewAmountOver = 100\namountLimit = 850",
            "6 of the 13 recorded tasks: 3 more reviews, 3 fewer reviews, 2 more rejections.",
        ),
        ("reviewAmountOver = 950", "The end of 3 tasks is unknown"),
        (&format!("{LIVE}\ncallers = 'signed'"), "1 more refusal."),
        (&format!("{LIVE}\ncallers = 'signed'\nstepUp = true"), "1 more question."),
        (&format!("{LIVE}\nrequiredFields = ['reason']"), "11 more questions."),
    ] {
        simulate(config(&endpoint.url, rules), "").says(totals);
        let report = simulate(config(&endpoint.url, rules), "-o json").json();
        for ((id, before), (_, real)) in recorded.iter().zip(drive(&start(rules))) {
            let change = report["changes"].as_array().unwrap().iter().find(|change| change["taskId"] == *id);
            match change.map(|change| json!([change["after"], change["reviewsAfter"]])) {
                Some(said) if said[0] == "unknown" || said[0] == "review" => {
                    assert!(said[1].as_u64() <= real[1].as_u64(), "{rules}: {change:?} but {real}");
                }
                said => assert_eq!(said.unwrap_or(before.clone()), real, "{rules}: {change:?}"),
            }
        }
    }
    let elsewhere = simulate(config("http://127.0.0.1:1/other", LIVE), "-o json --state completed").json();
    assert_eq!((&elsewhere["unknown"], &elsewhere["unchanged"]), (&elsewhere["total"], &json!(0)));
    live.cli.write("empty.toml", "");
    assert_eq!(live.cli.error("mock simulate empty.toml", 2)["code"], "CONFIG_INVALID");
}

#[test]
fn simulate_takes_no_answer_from_another_url_or_currency_and_replays_step_ups() {
    const STEP_UP: &str = "callers = 'signed'\nstepUp = true";
    let endpoint = Server::answering(json!({"status": "completed"}));
    let mock = Mock::start(&Sandbox::with_config(&config(&endpoint.url, STEP_UP)), "");
    let task = send(&mock, "--skill refund amount:=40");
    send(&mock, &format!("--sign --task-id {task} amount:=40"));
    let after = |draft: String| {
        mock.cli.write("draft.toml", draft);
        mock.cli.json("mock simulate draft.toml")["changes"][0]["after"].clone()
    };
    assert_eq!(after(config(&endpoint.url, STEP_UP)), Value::Null);
    assert_eq!(after(config(&endpoint.url, "callers = 'signed'")), "refused");
    assert_eq!(after(config(&endpoint.url, "")), "unknown");
    assert_eq!(after(config(&endpoint.url, &format!("{STEP_UP}\ncurrency = 'EUR'"))), "unknown");
    let moved = config("http://127.0.0.1:1/moved", STEP_UP);
    mock.cli.write("frontdoor.toml", &moved);
    assert_eq!(after(moved), "unknown");
}

#[test]
fn a_reviews_id_names_its_task_and_a_lowered_limit_is_said_before_and_after_approving() {
    let endpoint = Server::answering(json!({"status": "completed"}));
    let sandbox = Sandbox::with_config(&config(&endpoint.url, "reviewAmountOver = 500"));
    let mock = Mock::start(&sandbox, "");
    let [task, _] = [600, 900].map(|amount| send(&mock, &format!("--skill refund amount:={amount}")));
    let review = mock.cli.json("review list")["reviews"][0]["id"].as_str().unwrap().to_owned();
    assert_eq!(mock.cli.json(&format!("task show {}", &review[..8]))["task"]["id"], task);
    drop(mock);
    sandbox.write("frontdoor.toml", config(&endpoint.url, "reviewAmountOver = 500\namountLimit = 700"));
    let run = Mock::start(&sandbox, "").cli.run("review approve --all --yes").exits(0);
    run.says("The task of 1 of them will be rejected")
        .says("In 1 of them, the review is approved, but its task was then rejected.");
}
