//! `review --via zendesk`, and the three ways to sign in.

use serde_json::{Value, json};

use super::stand_in::{DANA, Fault, SECRET, Zendesk};
use super::{ACCESS_TOKEN, Scene, sandbox, serve};
use crate::support::{Server, Terminal};

const OAUTH: &str = "clientId = 'desk'\nclientSecretEnv = 'DESK_SECRET'";
const API_TOKEN: &str = "email = 'bot@acme.example'\napiTokenEnv = 'DESK_SECRET'";
const GRANT: &str = "POST /oauth/tokens";

/// Review tickets that another Front Door opened. The tasks' ids are `aaaaaaa1-…`, `aaaaaaa2-…` and so on.
fn with_tickets(count: usize) -> Zendesk {
    let zendesk = Zendesk::start();
    for number in 1..=count {
        let tags = ["emissar_review", &format!("task_aaaaaaa{number}_0000_4000_8000_000000000000")];
        let comment = json!({"body": "Skill: forged", "public": false});
        zendesk.state().create(&json!({"subject": "Refund\u{1b}[2J", "tags": tags, "comment": comment}));
    }
    zendesk
}

fn column(listed: &Value, key: &str) -> Value {
    listed["reviews"].as_array().unwrap().iter().map(|review| review[key].clone()).collect()
}

#[test]
fn the_mocks_reviews_list_as_in_the_queue_through_pages_and_a_rate_limit() {
    let scene = Scene::new("");
    let tasks = [(); 4].map(|()| scene.held());
    scene.mock.cli.json(&format!("review reject {}", tasks[1]));
    scene.wait_for_empty_outbox();
    scene.zendesk.fail_once("GET /api/v2/search", Fault::RateLimit);
    for status in ["pending", "rejected", "all"] {
        let [queue, desk] =
            ["", "--via zendesk"].map(|via| scene.mock.cli.json(&format!("review list --status {status} {via}")));
        for key in ["id", "taskId", "skill", "phase", "status"] {
            assert_eq!(column(&desk, key), column(&queue, key), "{key} of {status}");
        }
    }
    assert_eq!(scene.mock.cli.error(&format!("review approve {} --via zendesk", tasks[1]), 1)["code"], "REVIEW_CLOSED");
}

#[test]
fn a_decision_is_a_tag_and_its_note_a_public_reply_that_reaches_the_calling_agent() {
    let scene = Scene::new("");
    let task = scene.held();
    let decided = scene.mock.cli.json(&format!("review reject {task} --via zendesk --note 'No such order.'"));
    assert_eq!(json!([decided["review"]["status"], decided["task"]["id"]]), json!(["rejected", task]));
    assert_eq!(scene.review(&task)["status"], "pending", "only the trigger tells Front Door");
    assert_eq!(scene.fire(1), "decided");
    let status = scene.status(&task);
    assert_eq!(
        json!([status["state"], status["message"]["parts"][0]["text"]]),
        json!(["TASK_STATE_REJECTED", "No such order."])
    );

    let review = scene.review(&scene.held())["id"].take();
    let searches = scene.zendesk.requests("GET /api/v2/search").len();
    scene.mock.cli.run(&format!("review approve {review} --via zendesk")).exits(0).says("emissar_approve");
    assert_eq!(scene.zendesk.requests("GET /api/v2/search").len(), searches, "a whole id needs no search index");
    assert_eq!(scene.zendesk.ticket(2).comments.len(), 1);
}

#[test]
fn another_front_doors_tickets_are_listed_and_decided_by_number_or_task() {
    let zendesk = with_tickets(3);
    zendesk.state().create(&json!({"tags": ["printer"], "comment": {"body": "It jams."}}));
    zendesk.state().tickets[2].fields["status"] = json!("closed");
    let cli = sandbox(&zendesk, ACCESS_TOKEN);
    let listed = cli.json("review list --via zendesk");
    assert_eq!(json!([column(&listed, "id"), column(&listed, "skill")]), json!([["1", "2"], [null, null]]));
    assert_eq!(listed["reviews"][0]["taskId"], "aaaaaaa1-0000-4000-8000-000000000000");
    assert!(!cli.run("review list --via zendesk").exits(0).says("Refund").stdout.contains('\u{1b}'));

    for (id, exit, code) in [
        ("aaaa", 2, "REVIEW_AMBIGUOUS"),
        ("bbbb", 1, "REVIEW_NOT_FOUND"),
        ("3", 1, "REVIEW_CLOSED"),
        ("4", 1, "REVIEW_NOT_FOUND"),
        ("5", 1, "REVIEW_NOT_FOUND"),
    ] {
        assert_eq!(cli.error(&format!("review approve {id} --via zendesk"), exit)["code"], code, "{id}");
    }
    cli.run("review reject 1 --via zendesk --report-agent").exits(2);
    assert!(zendesk.requests("PUT").is_empty());

    cli.json("review approve 1 --via zendesk");
    cli.json("review reject aaaaaaa2 --via zendesk");
    let all = cli.json("review list --via zendesk --status all");
    assert_eq!(column(&all, "status"), json!(["approved", "rejected", "unknown"]));
    assert_eq!(cli.error("review reject 1 --via zendesk", 1)["code"], "REVIEW_CLOSED");
}

#[test]
fn a_decision_keeps_a_tag_that_was_added_meanwhile_and_settles_a_ticket_with_both() {
    let zendesk = with_tickets(1);
    zendesk.tag(1, DANA, "emissar_approve");
    zendesk.tag(1, DANA, "emissar_decline");
    zendesk.fail_once("PUT", Fault::Collision);
    sandbox(&zendesk, ACCESS_TOKEN).json("review approve 1 --via zendesk --note Agreed");
    let ticket = zendesk.ticket(1);
    assert_eq!(ticket.tags()[2..], ["vip", "emissar_approve"]);
    assert_eq!(ticket.comments.len(), 2);
}

#[test]
fn an_outage_or_a_rate_limit_longer_than_the_timeout_is_an_error() {
    let zendesk = with_tickets(1);
    let cli = sandbox(&zendesk, ACCESS_TOKEN);
    // Without Retry-After, the wait is a minute.
    for status in [429, 503] {
        zendesk.fail_once("GET", Fault::Status(status));
        assert_eq!(cli.error("review list --via zendesk --timeout 50s", 1)["code"], "ZENDESK_ERROR");
    }
}

#[test]
fn a_busy_database_is_waited_for() {
    let zendesk = with_tickets(1);
    zendesk.fail_once("PUT", Fault::Busy);
    sandbox(&zendesk, ACCESS_TOKEN).json("review approve 1 --via zendesk");
    assert_eq!((zendesk.requests("PUT").len(), zendesk.ticket(1).has("emissar_approve")), (2, true));
}

#[test]
fn a_follow_up_with_a_reviews_tags_is_no_review() {
    let zendesk = with_tickets(2);
    zendesk.state().tickets[1].fields["via"] = json!({"source": {"rel": "follow_up", "from": {"ticket_id": 1}}});
    let cli = sandbox(&zendesk, ACCESS_TOKEN);
    assert_eq!(column(&cli.json("review list --via zendesk"), "id"), json!(["1"]));
    assert_eq!(cli.error("review approve 2 --via zendesk", 1)["code"], "REVIEW_NOT_FOUND");
}

#[test]
fn each_way_to_sign_in_works_and_a_wrong_secret_is_refused_without_being_shown() {
    for table in [OAUTH, ACCESS_TOKEN, API_TOKEN] {
        let zendesk = with_tickets(1);
        let cli = sandbox(&zendesk, table);
        assert_eq!(column(&cli.json("review list --via zendesk"), "id"), json!(["1"]), "{table}");
        let error = cli.with_env("DESK_SECRET", "wrong-credential").error("review list --via zendesk", 4);
        assert!(error["code"] == "AUTH_FAILED" && !error.to_string().contains("wrong-credential"), "{error}");
    }
}

#[test]
fn an_oauth_token_is_reused_and_replaced_when_it_is_revoked_or_runs_out() {
    let scene = Scene::with(OAUTH, Server::completing());
    let grants_after_a_ticket = || {
        scene.held();
        scene.zendesk.requests(GRANT).len()
    };
    assert_eq!([grants_after_a_ticket(), grants_after_a_ticket()], [1, 1]);
    scene.zendesk.state().tokens.clear();
    scene.zendesk.state().token_seconds = Some(0);
    assert_eq!([grants_after_a_ticket(), grants_after_a_ticket()], [2, 3]);
    assert!(scene.mock.log().iter().all(|event| event["step"] != "retrying"));
}

#[test]
fn a_credential_that_zendesk_echoes_reaches_neither_the_log_nor_the_database() {
    let (zendesk, endpoint) = (Zendesk::start(), Server::completing());
    let mock = serve(&sandbox(&zendesk, &OAUTH.replace("desk", "another")), &endpoint);
    let scene = Scene { mock, zendesk, endpoint };
    let task = scene.refund(900);
    for said in [scene.logged(&task, "retrying").to_string(), scene.review(&task)["ticket"].to_string()] {
        assert!(said.contains("invalid_client") && !said.contains(SECRET), "{said}");
    }
}

#[test]
fn digits_that_also_start_an_id_never_decide_another_ticket() {
    let zendesk = with_tickets(1);
    for start in ["00010000", "12340000"] {
        let tags = ["emissar_review", &format!("task_{start}_0000_4000_8000_000000000000")];
        zendesk.state().create(&json!({"subject": "s", "tags": tags, "comment": {"body": "b", "public": false}}));
    }
    let cli = sandbox(&zendesk, ACCESS_TOKEN);
    assert_eq!(cli.error("review approve 1234 --via zendesk", 2)["code"], "REVIEW_AMBIGUOUS");
    assert_eq!(cli.error("review approve '#1234' --via zendesk", 1)["code"], "REVIEW_NOT_FOUND");
    assert_eq!(cli.json("review approve 0001 --via zendesk")["review"]["ticket"]["id"], 2);
}

#[test]
fn tickets_are_filtered_shown_watched_and_decided_together() {
    let scene = Scene::new("");
    let tasks = [900, 2_000, 700].map(|amount| scene.refund(amount));
    scene.wait_for_empty_outbox();
    let cli = &scene.mock.cli;
    for flags in ["--over 700 --sort amount", "--agent agent.frontdoor.test --under 2000", "--agent unsigned"] {
        let [queue, desk] = ["", "--via zendesk"].map(|via| cli.json(&format!("review list {flags} {via}")));
        for key in ["id", "amount", "fields"] {
            assert_eq!(column(&desk, key), column(&queue, key), "{key} of {flags}");
        }
    }
    cli.run(&format!("review show {} --via zendesk", &tasks[1][..8])).exits(0).says("2000 USD").says("CALLER");
    let mut watch = Terminal::start(cli, "review watch --via zendesk");
    watch.shows("900 USD");
    watch.answer("[q]uit?", "a").answer("Note", "").answer("[y/N]", "y").shows("tagged emissar_approve");
    watch.answer("[q]uit?", "q").exits(0);
    cli.run("review reject --over 0 --via zendesk --yes").exits(0).says("2 reviews, for 2700 USD");
    assert_eq!(
        column(&cli.json("review list --status all --via zendesk"), "status"),
        json!(["approved", "rejected", "rejected"])
    );
}

#[test]
fn a_ticket_that_does_not_say_its_amount_fits_no_filter_on_it_and_that_is_said() {
    let zendesk = with_tickets(2);
    let cli = sandbox(&zendesk, ACCESS_TOKEN);
    cli.run("review approve --under 100 --via zendesk --yes").exits(1).says("Left out 2 reviews");
    assert!(zendesk.requests("PUT").is_empty());
}
