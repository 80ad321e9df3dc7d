//! Races, hang-ups and `kill -9`. `FRONTDOOR_TEST_RACES` and `FRONTDOOR_TEST_KILLS` make the runs longer.

use std::collections::HashMap;
use std::io::Write;
use std::net::TcpStream;
use std::sync::{Barrier, Mutex, mpsc};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Mock, Reply, Sandbox, Server, eventually, http, message, rpc_body};

const TOKEN: &str = "the-reviewer-token";

pub fn rounds(variable: &str, usual: usize) -> usize {
    std::env::var(variable).map_or(usual, |count| count.parse().unwrap())
}

pub fn sandbox(endpoint: &Server) -> Sandbox {
    let skill = "id = 's'\nconnector = 'c'\namountField = 'amount'\nreviewAmountOver = 100";
    let config = format!(
        "[tenant]\nid = 't'\n[connectors.c]\nkind = 'webhook'\nurl = '{}'\ntimeoutSeconds = 30\n[[skills]]\n{skill}",
        endpoint.url
    );
    Sandbox::with_config(&config).with_env("FRONTDOOR_REVIEWER_TOKEN", TOKEN)
}

/// An endpoint that completes each request, but not before the sender is dropped.
fn gated_endpoint() -> (Server, mpsc::Sender<()>) {
    Server::gated(json!({"status": "completed"}))
}

/// A call's `result`; `None` for an error or for no answer.
fn call(url: &str, method: &str, params: Value) -> Option<Value> {
    let mut answer = http("POST", &format!("{url}/a2a/v1"), &[], rpc_body(method, params)).ok()?.json();
    answer.get_mut("result").map(|result| result.get("task").unwrap_or(result).clone())
}

fn queue(url: &str, method: &str, target: &str, body: Value) -> Option<Value> {
    let answer =
        http(method, &format!("{url}{target}"), &[("Authorization", &format!("Bearer {TOKEN}"))], body.to_string())
            .ok()?;
    (answer.status == 200).then(|| answer.json())
}

fn review_of(url: &str, task: &str) -> Option<Value> {
    queue(url, "GET", &format!("/reviews?status=all&match={task}"), Value::Null)?["reviews"].get(0).cloned()
}

fn decide(url: &str, review: &Value, decision: &str) -> Option<Value> {
    let target = format!("/reviews/{}/decision", review["id"].as_str().unwrap());
    Some(queue(url, "POST", &target, json!({"decision": decision}))?["task"].take())
}

fn follow_up(task: &str) -> Value {
    let mut params = message("s", json!({"amount": 1}));
    params["message"]["taskId"] = task.into();
    params
}

fn state(task: &Value) -> &str {
    task["status"]["state"].as_str().unwrap()
}

pub fn calls_by_task(endpoint: &Server) -> HashMap<String, usize> {
    let mut calls = HashMap::new();
    for request in endpoint.received() {
        *calls.entry(request.json()["taskId"].as_str().unwrap().to_owned()).or_default() += 1;
    }
    calls
}

#[test]
fn of_racing_messages_decisions_and_cancels_exactly_one_wins() {
    let endpoint = Server::completing();
    let mock = Mock::start(&sandbox(&endpoint), "--no-rate-limit --quiet");
    let url = mock.url.as_str();
    let mut endings = HashMap::new();
    for round in 0..rounds("FRONTDOOR_TEST_RACES", 100) {
        // Even rounds race on a review, odd ones on a task that waits for its amount.
        let fields = if round % 2 == 0 { json!({"amount": 500}) } else { json!({}) };
        let id = call(url, "SendMessage", message("s", fields)).unwrap()["id"].as_str().unwrap().to_owned();
        let review = review_of(url, &id);
        let start = Barrier::new(5);
        let race = |racer: usize| {
            start.wait();
            match ((racer + round / 2) % 5, &review) {
                (0, _) => call(url, "CancelTask", json!({"id": id})),
                (1 | 2, Some(review)) => decide(url, review, "approve"),
                (3, Some(review)) => decide(url, review, "reject"),
                _ => call(url, "SendMessage", follow_up(&id)),
            }
        };
        let winners: Vec<_> = std::thread::scope(|scope| {
            let racers: Vec<_> = (0..5).map(|racer| scope.spawn(move || race(racer))).collect();
            racers.into_iter().filter_map(|racer| racer.join().unwrap()).collect()
        });
        assert_eq!(winners, [call(url, "GetTask", json!({"id": id})).unwrap()], "round {round}");
        endings.insert(id, state(&winners[0]).to_owned());
    }
    let calls = calls_by_task(&endpoint);
    let mut tally = HashMap::<_, usize>::new();
    for (id, ending) in &endings {
        assert_eq!(
            calls.get(id).copied().unwrap_or(0),
            usize::from(ending == "TASK_STATE_COMPLETED"),
            "{id} is {ending}"
        );
        *tally.entry(ending).or_default() += 1;
    }
    println!("{} races ended as {tally:?}", endings.len());
}

#[test]
fn a_caller_or_a_reviewer_who_hangs_up_leaves_no_task_stuck() {
    let (endpoint, release) = gated_endpoint();
    let mock = Mock::start(&sandbox(&endpoint), "--no-rate-limit");
    let held = call(&mock.url, "SendMessage", message("s", json!({"amount": 500}))).unwrap();
    let review = review_of(&mock.url, held["id"].as_str().unwrap()).unwrap();
    let requests = [
        ("/a2a/v1".to_owned(), rpc_body("SendMessage", message("s", json!({"amount": 1})))),
        (format!("/reviews/{}/decision", review["id"].as_str().unwrap()), json!({"decision": "approve"}).to_string()),
    ];
    for (sent, (target, body)) in requests.into_iter().enumerate() {
        let mut stream = TcpStream::connect(mock.url.trim_start_matches("http://")).unwrap();
        write!(
            stream,
            "POST {target} HTTP/1.1\r\nHost: h\r\nAuthorization: Bearer {TOKEN}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        endpoint.wait_for(sent + 1);
    }
    drop(release);
    for id in calls_by_task(&endpoint).keys() {
        eventually("the task to complete", || {
            call(&mock.url, "GetTask", json!({"id": id})).filter(|task| state(task) == "TASK_STATE_COMPLETED")
        });
    }
}

#[test]
fn a_request_on_its_way_at_a_kill_fails_and_is_not_sent_again() {
    let (endpoint, _release) = gated_endpoint();
    let sandbox = sandbox(&endpoint);
    let mock = Mock::start(&sandbox, "");
    let url = mock.url.clone();
    let caller = std::thread::spawn(move || call(&url, "SendMessage", message("s", json!({"amount": 1}))));
    let id = endpoint.wait_for(1)[0].json()["taskId"].take();
    drop(mock);
    assert_eq!(caller.join().unwrap(), None);
    let mock = Mock::start(&sandbox, "");
    assert_eq!(state(&call(&mock.url, "GetTask", json!({"id": id})).unwrap()), "TASK_STATE_FAILED");
    mock.logged("not sent again");
    assert_eq!(endpoint.received().len(), 1);
}

#[test]
fn an_answer_that_meets_a_locked_database_is_an_error_now_and_saved_later() {
    let (endpoint, release) = gated_endpoint();
    let mock = Mock::start(&sandbox(&endpoint), "--no-rate-limit");
    let url = mock.url.clone();
    let caller = std::thread::spawn(move || call(&url, "SendMessage", message("s", json!({"amount": 1}))));
    let id = endpoint.wait_for(1)[0].json()["taskId"].take();
    let holder = rusqlite::Connection::open(mock.cli.path(".frontdoor/frontdoor.db")).unwrap();
    holder.execute_batch("BEGIN IMMEDIATE").unwrap();
    drop(release);
    assert_eq!(caller.join().unwrap(), None);
    assert_eq!(mock.rpc("SendMessage", message("s", json!({"amount": 1})))["error"]["code"], -32603);
    drop(holder);
    eventually("the kept answer", || {
        call(&mock.url, "GetTask", json!({"id": id})).filter(|task| state(task) == "TASK_STATE_COMPLETED")
    });
    assert_eq!(endpoint.received().len(), 1);
}

/// The last thing that the mock said about a task, and whether a decision was then sent without an answer.
type Acknowledged = HashMap<String, (Value, bool)>;

/// Sends plain requests, held requests and held answers, and decides two in three, until the mock is gone.
fn work(url: &str, worker: usize, acknowledged: &Mutex<Acknowledged>) -> Option<()> {
    for number in worker.. {
        let fields =
            [json!({"amount": 1}), json!({"amount": 500}), json!({"amount": 1, "hold": true})][number % 3].clone();
        let task = call(url, "SendMessage", message("s", fields))?;
        let id = task["id"].as_str().unwrap().to_owned();
        let note =
            |task: &Value, is_deciding| acknowledged.lock().unwrap().insert(id.clone(), (task.clone(), is_deciding));
        note(&task, false);
        if let Some(decision) =
            ["approve", "reject"].get(number / 3 % 3).filter(|_| state(&task) == "TASK_STATE_WORKING")
        {
            let review = review_of(url, &id)?;
            note(&task, true);
            note(&decide(url, &review, decision)?, false);
        }
    }
    None
}

/// Completes each request, or asks for a person if it says `hold`.
pub fn holding_endpoint() -> Server {
    Server::start(|request| {
        let status = if request.json()["input"]["fields"]["hold"] == true { "needs_human" } else { "completed" };
        Reply::json(200, &json!({"status": status, "artifacts": [{"parts": [{"text": "kept"}]}]}))
    })
}

pub fn kill_under_load(mock: Mock, round: usize, after: Duration) -> Acknowledged {
    let url = &mock.url.clone();
    let acknowledged = Mutex::<Acknowledged>::default();
    std::thread::scope(|scope| {
        for worker in 0..4 {
            let acknowledged = &acknowledged;
            scope.spawn(move || work(url, round + worker, acknowledged));
        }
        eventually("a first answer", || acknowledged.lock().unwrap().keys().next().cloned());
        std::thread::sleep(after);
        drop(mock);
    });
    acknowledged.into_inner().unwrap()
}

/// The tasks that are no longer as the mock said. It approves those that are held, which sends any turn still owed.
pub fn changed(mock: &Mock, acknowledged: &Acknowledged) -> Vec<String> {
    let mut changed = Vec::new();
    for (id, (said, was_deciding)) in acknowledged {
        match call(&mock.url, "GetTask", json!({"id": id})) {
            Some(now) if now == *said || *was_deciding => {
                if state(&now) == "TASK_STATE_WORKING" {
                    let released = decide(&mock.url, &review_of(&mock.url, id).unwrap(), "approve").unwrap();
                    assert_eq!(released["artifacts"][0]["parts"][0]["text"], "kept");
                }
            }
            now => changed.push(format!("{said} became {}", now.unwrap_or_default())),
        }
    }
    changed
}

#[test]
fn whatever_was_acknowledged_before_a_kill_is_there_after_it() {
    let endpoint = holding_endpoint();
    let sandbox = sandbox(&endpoint);
    let mut mock = Mock::start(&sandbox, "--no-rate-limit --quiet");
    let kills = rounds("FRONTDOOR_TEST_KILLS", 10);
    let mut checked = 0;
    for kill in 0..kills {
        let acknowledged = kill_under_load(mock, kill, Duration::from_micros(kill as u64 * 7_919 % 40_000));
        mock = Mock::start(&sandbox, "--no-rate-limit --quiet");
        assert_eq!(changed(&mock, &acknowledged), [""; 0], "kill {kill}");
        checked += acknowledged.len();
    }
    assert!(calls_by_task(&endpoint).values().all(|calls| *calls == 1));
    println!("{kills} kills, {checked} acknowledged tasks checked");
}

#[cfg(unix)]
#[test]
fn sigterm_lets_a_caller_get_its_answer() {
    let (endpoint, release) = gated_endpoint();
    let mut mock = Mock::start(&sandbox(&endpoint), "");
    let url = mock.url.clone();
    let caller = std::thread::spawn(move || call(&url, "SendMessage", message("s", json!({"amount": 1}))));
    endpoint.wait_for(1);
    assert_eq!(mock.stop(|| drop(release)), Some(0));
    assert_eq!(state(&caller.join().unwrap().unwrap()), "TASK_STATE_COMPLETED");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_half_of_an_init_and_no_key_under_a_temporary_name() {
    let names = |sandbox: &Sandbox| {
        let entries = [".", "keys"].into_iter().flat_map(|folder| sandbox.path(folder).read_dir()).flatten();
        std::collections::BTreeSet::from_iter(entries.flatten().map(|entry| entry.file_name()))
    };
    for line in ["door init", "init --yes --starter node", "key generate --out agent.pem"] {
        let whole = Sandbox::new();
        whole.run(line).exits(0);
        for _ in 0..5 {
            let sandbox = Sandbox::new();
            let before = names(&sandbox);
            let mut child = sandbox.command(line).stdout(std::process::Stdio::null()).spawn().unwrap();
            while names(&sandbox) == before {}
            crate::support::terminate(&child);
            child.wait().unwrap();
            assert_eq!(names(&sandbox), names(&whole), "{line}");
        }
    }
}
