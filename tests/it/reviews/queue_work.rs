//! Working a long queue: filters, several decisions at once, and what stops them.

use serde_json::{Value, json};

use crate::support::{Mock, Reply, Sandbox, Server, Terminal, closed_port};

fn hold(mock: &Mock, order: &str, amount: &str, flags: &str) -> String {
    let line = format!("send --async {flags} --skill request_refund orderId={order} amount:={amount}");
    mock.cli.json(&line)["task"]["id"].as_str().unwrap().into()
}

fn orders(mock: &Mock, flags: &str) -> String {
    let listed = mock.cli.json(&format!("review list {flags}"));
    let order = |review: &Value| review["fields"]["orderId"].as_str().unwrap_or("Q").to_owned();
    listed["reviews"].as_array().unwrap().iter().map(order).collect()
}

/// Refunds A to C from the development agent, and then an unsigned quote of 21,050.
fn four_held(flags: &str) -> (Mock, [String; 3]) {
    let mock = Mock::start(&Sandbox::new(), &format!("--no-rate-limit {flags}"));
    let tasks =
        [("A", "900"), ("B", "2000.10"), ("C", "600.20")].map(|(order, amount)| hold(&mock, order, amount, "--sign"));
    if !flags.contains("--forward-to") {
        super::hold_quote(&mock);
    }
    (mock, tasks)
}

#[test]
fn filters_and_orders_pick_reviews_and_a_field_is_a_column() {
    let (mock, _) = four_held("--in-memory");
    for (flags, wanted) in [
        ("--skill request_refund", "ABC"),
        ("--agent https://Agent.frontdoor.test/", "ABC"),
        ("--agent unsigned", "Q"),
        ("--over 900", "BQ"),
        ("--under 900", "C"),
        ("--over 600.2usd --under 3000", "AB"),
        ("--over '1 EUR'", ""),
        ("--sort amount", "QBAC"),
        ("--sort newest --skill request_refund", "CBA"),
        ("--sort skill", "QABC"),
        ("--older-than 1h", ""),
    ] {
        assert_eq!(orders(&mock, flags), wanted, "{flags}");
    }
    mock.cli.run("mock clock --advance 2h").exits(0);
    hold(&mock, "D", "700", "--sign");
    assert_eq!(orders(&mock, "--older-than 1h"), "ABCQ");

    let table = mock.cli.run("review list --field orderId --over 2000 --under 3000").exits(0).stdout;
    assert!(
        matches!(Vec::from_iter(table.lines())[..], [head, row] if head.ends_with("orderId") && row.ends_with(" B")),
        "{table}"
    );
    mock.cli.run("review list --skill refund").exits(0).says("they are for request_quote, request_refund");
    for flags in ["--over 1,200", "--older-than 2", "--agent ''", "--under 1e3"] {
        mock.cli.run(&format!("review reject --yes {flags}")).exits(2);
    }
}

#[test]
fn an_approval_whose_task_fails_exits_1_with_no_tick_and_stops_the_rest() {
    let (url, _port) = closed_port();
    let (mock, [first, ..]) = four_held(&format!("--forward-to {url}"));
    let run = mock.cli.run(&format!("review approve {first}")).exits(1).says("but its task failed");
    assert!(!run.stdout.contains('✓'), "{}", run.stdout);
    let stopped = mock.cli.run("review approve --all --yes -o json").exits(1).json();
    assert_eq!(stopped["decisions"].as_array().unwrap().len(), 1);
    assert_eq!(stopped["undecided"], json!([mock.cli.json("review list")["reviews"][0]["id"]]));
    assert_eq!(orders(&mock, ""), "C");
}

#[test]
fn several_are_decided_only_after_their_count_and_total_were_agreed_to() {
    let endpoint = Server::start(|request| {
        let status = if request.json()["input"]["fields"]["orderId"] == "B" { "rejected" } else { "completed" };
        Reply::json(200, &json!({"status": status, "message": "As the endpoint says."}))
    });
    let (mock, [a, b, c]) = four_held(&format!("--forward-to {}", endpoint.url));
    mock.cli.run("review approve --skill request_refund").exits(2).says("3 reviews, for 3500.30 USD in all");
    mock.cli.run(&format!("review approve --yes {a} ffffffffffff")).exits(1).says("Nothing was decided");
    mock.cli.run(&format!("review approve --yes {a} --over 1")).exits(2);
    mock.cli.run("review approve --yes --over 5000").exits(1).says("no pending review fits");
    let mut terminal = Terminal::start(&mock.cli, "review reject --all");
    terminal.answer("Go on?", "").exits(2);
    assert_eq!((orders(&mock, ""), endpoint.received().len()), ("ABC".into(), 0));

    let mut terminal = Terminal::start(&mock.cli, &format!("review approve {} {b} {a}", &a[..8]));
    terminal.shows("2 reviews, for 2900.10 USD");
    terminal.answer("Go on?", "y").shows("1/2");
    terminal.shows("! 2/2");
    terminal.shows("As the endpoint says.");
    terminal.exits(0);
    mock.cli.run(&format!("review reject --yes {c} {a}")).exits(1).says("already approved");
    assert_eq!(orders(&mock, ""), "C");
}

#[test]
fn a_pending_review_shows_its_caller_then_and_now() {
    let config = "[tenant]\nid = 't'\n[connectors.c]\nkind = 'demo'\n[[skills]]\nid = 'request_refund'\nconnector = 'c'\n\
                  amountField = 'amount'\nreviewAmountOver = 500\nrefuseAfterReports = 3";
    let mock = Mock::start(&Sandbox::with_config(config), "");
    let [kept, ..] = ["900", "600", "600", "600"].map(|amount| hold(&mock, "A", amount, "--sign"));
    hold(&mock, "U", "600", "");
    mock.cli.run("review reject --under 700 --report-agent --yes").exits(1).says("cannot be reported");
    mock.cli.run("review reject --under 700 --agent agent.frontdoor.test --report-agent --yes").exits(0);

    let review = mock.cli.json(&format!("review show {kept}"))["review"].take();
    let brief = |it: &Value| json!([it["verdict"], it["history"]["reports"]]);
    assert_eq!(
        [&review["caller"]["assessment"], &review["callerNow"]].map(brief),
        [json!(["allow", 0]), json!(["refuse", 3])]
    );
    mock.cli
        .run(&format!("review show {kept}"))
        .says("Verdict on arrival: allow")
        .says("Verdict now: refuse")
        .says("reports: 3");
    mock.cli.run("review approve --over 700").exits(2).says("would be refused if it came now");
}
