//! `webhook load`. Rates here are low, and what is asserted follows from counts. The benchmark shows the speed.

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::net::TcpListener;
use std::sync::{Mutex, mpsc};

use serde_json::{Value, json};

use crate::support::{Received, Reply, Sandbox, Server, closed_port, read_request_line};

const CONFIG: &str = r#"
[tenant]
id = "shop"
[connectors.ops]
kind = "demo"
[[skills]]
id = "refund"
connector = "ops"
requiredFields = ["orderId"]
amountField = "amount"
reviewAmountOver = 500
amountLimit = 5000
callers = "signed"
sample = { orderId = "PO-{{uuid}}", amount = 40 }
"#;
const EFFECTS: &str = "--effects 'wc -l < acts'";

fn shop() -> Sandbox {
    let cli = Sandbox::with_config(CONFIG).with_env("PATH", &std::env::var("PATH").unwrap());
    cli.write("acts", "");
    cli
}

fn act(cli: &Sandbox) {
    std::fs::File::options().append(true).open(cli.path("acts")).unwrap().write_all(b"act\n").unwrap();
}

fn id(request: &Received) -> String {
    request.header("webhook-id").unwrap_or_default().into()
}

fn answer(status: &str, message: impl ToString) -> Reply {
    Reply::json(200, &json!({"status": status, "message": message.to_string()}))
}

/// `reply` is also given the task's number, which is 0 for the one sent by itself, and how often its id came before.
fn endpoint(reply: impl Fn(&Received, usize, usize) -> Reply + Send + Sync + 'static) -> Server {
    let seen = Mutex::new(HashMap::new());
    Server::start(move |request| {
        let mut seen = seen.lock().unwrap();
        let next = seen.len();
        let (task, times) = seen.entry(id(request)).or_insert((next, 0));
        let task = *task;
        let before = std::mem::replace(times, *times + 1);
        drop(seen);
        reply(request, task, before)
    })
}

/// Ten tasks, unless `flags` say otherwise. A busy machine can hold the sender up, and then there is no verdict on
/// the endpoint; that run must not pass, and `start` sets up another.
fn load(flags: &str, start: impl Fn(Sandbox) -> Server) -> (i32, Value, Vec<Received>) {
    let attempts = (0..5).map(|_| {
        let cli = shop();
        let server = start(cli.clone());
        let rate = if flags.contains("--rate") { "" } else { "--rate 10" };
        let run = cli.run(&format!("webhook load {} {rate} --duration 1s {flags} -o json", server.url));
        (run.code, run.json(), server.received())
    });
    let mut on_time = attempts.filter(|(code, report, _)| {
        let is_behind = report["checks"].to_string().contains("it fell up to");
        assert!(!is_behind || *code == 1, "{report}");
        !is_behind
    });
    on_time.next().expect("the sender keeps a low rate in one run of five")
}

/// Asserts a check's outcome, and some words of its detail or its fix.
#[track_caller]
fn shows(report: &Value, id: &str, outcome: &str, words: &str) {
    let check = report["checks"].as_array().and_then(|checks| checks.iter().find(|check| check["id"] == id));
    let check = check.unwrap_or_else(|| panic!("no {id} in {report}"));
    assert!(check["outcome"] == outcome && check.to_string().contains(words), "{check}");
}

fn correct(cli: Sandbox) -> Server {
    endpoint(move |_, task, before| {
        if before == 0 {
            act(&cli);
        }
        answer("completed", task)
    })
}

#[test]
#[cfg(unix)]
fn a_correct_endpoint_passes_strictly_and_the_figures_add_up() {
    let (code, report, received) = load(&format!("--rate 50 --strict {EFFECTS}"), correct);
    assert_eq!(code, 0, "{report}");
    shows(&report, "load:effects", "pass", "rose by 50,");
    shows(&report, "load:duplicates", "pass", "2 duplicates sent at the same time, and 2 sent a second later");
    let figures = ["tasks", "failed", "failedShare", "duplicates", "requests", "budgetMs"].map(|name| &report[name]);
    assert_eq!(json!(figures), json!([50, 0, 0.0, 4, received.len(), 10_000]));
    let buckets = report["histogram"].as_array().unwrap();
    assert_eq!(buckets.iter().map(|bucket| bucket["tasks"].as_u64().unwrap()).sum::<u64>(), 50);
    assert_eq!(buckets.last().unwrap()["upToMs"], 10_000);

    let distinct = |of: &dyn Fn(&Received) -> String| HashSet::<_>::from_iter(received.iter().map(of)).len();
    assert_eq!([distinct(&id), distinct(&|request| id(request) + &request.json().to_string())], [51, 51]);
    for pointer in ["/taskId", "/contextId", "/input/fields/orderId"] {
        assert_eq!(distinct(&|request| request.json().pointer(pointer).unwrap().to_string()), 51, "{pointer}");
    }
}

#[test]
fn its_envelope_is_that_of_send_and_nothing_goes_into_the_journal() {
    let cli = Sandbox::new();
    let server = Server::completing();
    let target = format!("{} --skill request_refund", server.url);
    cli.run(&format!("webhook load {target} --rate 4 --duration 1s -H 'X-Gate: open' --junit load.xml"))
        .says("── time budget: 10 s ──")
        .says("give --effects");
    assert!(std::fs::read_to_string(cli.path("load.xml")).unwrap().contains(r#"name="load:tasks""#));
    assert!(!cli.run("webhook list -o json").exits(0).stdout.contains("webhookId"));
    let last = server.received().pop().unwrap();
    assert_eq!(last.header("x-gate"), Some("open"));
    cli.pipe(last.capture(), "webhook verify -").exits(0);

    cli.json(&format!("webhook send {target}"));
    let [ours, sends] = [last, server.received().pop().unwrap()].map(|request| {
        let mut envelope = request.json();
        for pointer in ["/timestamp", "/taskId", "/contextId", "/caller/assessment/at"] {
            assert!(envelope.pointer_mut(pointer).unwrap().take().is_string());
        }
        envelope.to_string()
    });
    assert_eq!(ours, sends);
}

#[test]
fn tasks_keep_arriving_while_none_is_answered_and_all_would_have_failed() {
    let (_release, gate) = mpsc::channel::<()>();
    let gate = std::sync::Arc::new(Mutex::new(gate));
    let (code, report, received) = load("--timeout 3s", |_| {
        let gate = gate.clone();
        endpoint(move |_, task, _| {
            if task > 0 {
                gate.lock().unwrap().recv().ok();
            }
            answer("completed", task)
        })
    });
    shows(&report, "load:tasks", "fail", "10 of 10 tasks (100%) would have failed: 10 had no answer within");
    shows(&report, "load:duplicates", "inconclusive", "could be compared");
    assert_eq!(json!([code, report["failedShare"], report["latencyMs"]["p50"]]), json!([1, 1.0, 3_000]));
    assert_eq!(HashSet::<_>::from_iter(received.iter().map(id)).len(), 11);
}

#[test]
fn the_causes_are_counted_and_the_commonest_has_its_fix() {
    let (code, report, received) = load("", |_| {
        endpoint(|_, task, _| match task {
            4 => Reply::new(200, &[], "OK"),
            5..=7 => Reply::new(429, &[], "slow down"),
            _ => answer("completed", task),
        })
    });
    for words in
        ["4 of 10 tasks (40%)", "failed: 3 ended on HTTP 429", "; 1 got an answer that breaks", "raise the limit"]
    {
        shows(&report, "load:tasks", "fail", words);
    }
    // The first task, the ten, two duplicates, and two retries of each 429.
    assert_eq!([code as usize, received.len()], [1, 1 + 10 + 2 + 6]);
}

#[test]
fn a_task_that_a_retry_saves_is_a_warning() {
    let flaky = |_| {
        endpoint(|_, task, before| if (task, before) == (5, 0) { Reply(Vec::new()) } else { answer("completed", task) })
    };
    let (code, report, _) = load("", flaky);
    shows(&report, "load:tasks", "warn", "1 needed a retry");
    assert_eq!([code, load("--strict", flaky).0], [0, 1]);
}

#[test]
fn a_duplicate_must_get_the_first_answer() {
    let repeats: [(fn() -> Reply, _); 3] = [
        (|| answer("completed", "again"), "2 of 2 duplicates got another answer"),
        (|| Reply::new(409, &[], "seen"), "HTTP 409: seen"),
        (|| Reply::new(503, &[("Retry-After", "60")], ""), "1 of 2 duplicates got no answer"),
    ];
    for (repeat, words) in repeats {
        let (code, report, _) = load("", |_| {
            endpoint(move |_, task, before| if before > 0 { repeat() } else { answer("completed", task) })
        });
        shows(&report, "load:duplicates", "fail", words);
        assert_eq!(json!([code, report["failed"]]), json!([1, 0]));
    }
}

#[test]
fn an_overlap_may_be_told_to_wait_even_with_no_time_for_a_retry() {
    for wait in ["1", "60"] {
        let (code, report, _) = load("--strict", |_| {
            endpoint(move |_, task, before| match (task, before) {
                (1, 1) => Reply::new(503, &[("Retry-After", wait)], ""),
                _ => answer("completed", task),
            })
        });
        assert_eq!(code, 0, "{report}");
    }
}

#[test]
#[cfg(unix)]
fn only_the_count_shows_a_second_act_behind_an_equal_answer() {
    let (code, report, _) = load(EFFECTS, |cli| {
        endpoint(move |request, _, _| {
            act(&cli);
            answer("completed", id(request))
        })
    });
    shows(&report, "load:duplicates", "pass", "the answer was the same");
    shows(&report, "load:effects", "fail", "rose by 12, and the tasks account for 10");
    assert_eq!(code, 1);
}

#[test]
#[cfg(unix)]
fn a_count_that_is_short_still_or_lost_never_passes() {
    let forgetful = |cli| {
        endpoint(move |_, task, before| {
            if before == 0 && task != 7 {
                act(&cli);
            }
            answer("completed", task)
        })
    };
    shows(&load(EFFECTS, forgetful).1, "load:effects", "warn", "rose by 9, and the tasks account for 10");
    shows(&load("--effects 'echo 3'", correct).1, "load:effects", "inconclusive", "never moved");
    let (code, report, _) = load("--effects 'test $(wc -l < acts) -lt 2 && wc -l < acts'", correct);
    shows(&report, "load:effects", "fail", "The --effects command failed");
    assert_eq!(code, 1);
    let (code, report, received) = load("--effects 'echo many'", correct);
    assert_eq!(json!([code, report["error"]["code"], received.len()]), json!([2, "COMMAND_FAILED", 0]));
}

#[test]
fn declined_tasks_load_nothing() {
    let (code, report, _) = load("", |_| {
        endpoint(|_, task, _| answer(if task == 0 { "completed" } else { "rejected" }, "Refunded before."))
    });
    for id in ["load:tasks", "load:latency", "load:served"] {
        shows(&report, id, "inconclusive", "{{uuid}} in the skill's `sample` or with a --fresh");
    }
    assert_eq!(code, 0);
}

#[test]
#[cfg(unix)]
fn fresh_runs_for_every_task_before_the_first_is_sent() {
    let fresh = r#"--fresh 'test ! -s acts && echo . >> drawn && echo "{\"amount\": $((495 + $(wc -l < drawn)))}"'"#;
    let (code, report, received) = load(fresh, correct);
    assert_eq!(code, 0, "{report}");
    let sent = received.iter().map(Received::json).map(|envelope| {
        (envelope["input"]["fields"]["amount"].as_u64().unwrap(), envelope["policy"]["approvedByReviewer"] == true)
    });
    assert_eq!(HashSet::<_>::from_iter(sent), HashSet::from_iter((496..=506).map(|amount| (amount, amount > 500))));
}

#[test]
fn no_load_follows_a_first_task_that_fails() {
    let (code, report, received) = load("", |_| Server::start(|_| Reply::new(401, &[], "who?")));
    shows(&report, "answer:refund", "fail", "HTTP 401: who?");
    assert_eq!(json!([code, received.len(), report["tasks"]]), json!([1, 1, null]));
    let (url, _socket) = closed_port();
    assert_eq!(shop().error(&format!("webhook load {url} --rate 10"), 3)["code"], "UNREACHABLE");
}

#[test]
fn a_server_with_one_connection_at_a_time_is_not_stalled_by_an_idle_one() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            // As Python's does, it keeps a connection after a POST, and closes it after anything else.
            while read_request_line(&stream).is_ok_and(|line| line.starts_with("POST")) {
                stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 22\r\n\r\n{\"status\":\"completed\"}").ok();
            }
        }
    });
    let report = shop().run(&format!("webhook load {address} --rate 101 --duration 1s -o json")).json();
    assert_eq!(json!([report["keepsConnections"], report["failed"]]), json!([false, 0]), "{report}");
}

#[test]
fn connections_are_kept_only_at_a_high_rate() {
    let server = Server::completing();
    let keeps = |rate| {
        let run = shop().run(&format!("webhook load {} --rate {rate} --duration 1s -o json", server.url));
        run.json()["keepsConnections"].take()
    };
    assert_eq!([keeps(100), keeps(101)], [false, true]);
}

#[test]
#[cfg(unix)]
fn too_few_files_are_our_own_failure() {
    let server = endpoint(|_, task, _| {
        std::thread::sleep(std::time::Duration::from_millis(500));
        answer("completed", task)
    });
    let line = format!("webhook load {} --rate 50 --duration 1s -o json", server.url);
    let report = shop().run_after("ulimit -n 70", &line).exits(1).json();
    shows(&report, "load:rate", "fail", "only 3 tasks unanswered at a time");
    shows(&report, "load:tasks", "inconclusive", "did not send the load");
}

#[test]
#[cfg(unix)]
fn a_sender_that_is_held_up_or_interrupted_never_passes() {
    for (signals, words) in
        [("kill -STOP $0; sleep 3; kill -CONT $0", "could not keep its own rate"), ("kill -INT $0", "INTERRUPTED")]
    {
        let cli = shop();
        let server = Server::completing();
        let mut command =
            cli.command(&format!("webhook load {} --rate 10 --duration 1m --junit load.xml -o json", server.url));
        let child = command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null()).spawn().unwrap();
        server.wait_for(3);
        std::process::Command::new("/bin/sh").args(["-c", signals, &child.id().to_string()]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.code() == Some(1) && printed.contains(words), "{printed}");
        assert!(!std::fs::read_to_string(cli.path("load.xml")).unwrap().contains(r#"failures="0" errors="0""#));
    }
}

#[test]
fn what_cannot_be_sent_is_refused_before_anything_is() {
    let server = Server::completing();
    let lacking = Sandbox::with_config(&CONFIG.replace(", amount = 40", ""));
    for (cli, flags, words) in [
        (shop(), "--rate 0", "from 0.1 to 20000"),
        (shop(), "--rate NaN", "from 0.1 to 20000"),
        (shop(), "--rate 5 --duration 2h", "from 1s to 1h"),
        (shop(), "--rate 1 --duration 1s", "too few tasks"),
        (shop(), "--rate 5 --skill refunds", "did you mean `refund`?"),
        (shop(), "--rate 5000 --fresh 'echo {}'", "at most 10000 tasks"),
        (lacking, "--rate 5", "it lacks amount"),
    ] {
        cli.run(&format!("webhook load {} {flags}", server.url)).exits(2).says(words);
    }
    assert!(server.received().is_empty());
}
