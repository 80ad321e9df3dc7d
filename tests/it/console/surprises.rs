//! Where a page could let an operator believe what is not so.

use serde_json::{Value, json};

use super::{Visitor, assert_in_order, hold, html, links, send, text};
use crate::support::{Mock, Sandbox, Server, closed_port, eventually};

fn config(url: &str, limit: u32) -> String {
    format!(
        "[tenant]\nid = 't'\n[connectors.c]\nkind = 'webhook'\nurl = '{url}'\n[[skills]]\nid = 'request_refund'\n\
         connector = 'c'\nrequiredFields = ['orderId']\namountField = 'amount'\nreviewAmountOver = 500\n\
         amountLimit = {limit}\nrefuseAfterReports = 1\nsample = {{ orderId = 'PO-1001', amount = 40 }}\n"
    )
}

fn open(config: &str) -> (Mock, Visitor) {
    let mock = Mock::start(&Sandbox::with_config(config), "--no-rate-limit");
    let visitor = Visitor::enter(&mock);
    (mock, visitor)
}

fn answer_form(visitor: &Visitor, task: &str) -> (String, Value) {
    let page = visitor.html(&links(&visitor.html(task), "/console/skills/")[0]);
    let fields = page.split_once("name=\"fields\"").unwrap().1.split_once("</textarea>").unwrap().0;
    (text(&page), serde_json::from_str(&text(&format!("<{fields}"))).unwrap())
}

#[test]
fn answering_as_the_agent_starts_from_the_callers_values_or_blanks_and_never_the_sample() {
    let mock = Mock::demo();
    let visitor = Visitor::enter(&mock);
    let (page, fields) = answer_form(&visitor, &send(&mock, "--skill request_refund orderId=PO-8888 amount:=333"));
    assert!(fields.as_object().unwrap().values().all(|value| value == ""), "{fields}");
    assert_in_order(&page, &["The task asked", "Sign it"]);

    let (page, fields) = answer_form(&visitor, &send(&mock, "--sign --skill request_refund orderId=PO\u{2067}8"));
    assert_eq!((&fields["orderId"], &fields["amount"]), (&json!("PO\u{2067}8"), &json!("")));
    assert_in_order(&page, &["Missing required fields: amount"]);
}

#[test]
fn another_agents_task_is_said_to_be_so_before_any_form() {
    let sandbox = Sandbox::new();
    sandbox.run("key generate --out other.jwk").exits(0);
    sandbox.write("frontdoor.toml", "[[callers.agents]]\norigin = 'https://other.example'\nkeys = 'other.jwk'");
    let mock = Mock::start(&sandbox, "");
    let visitor = Visitor::enter(&mock);
    let task =
        send(&mock, "--key other.jwk --signature-agent https://other.example --skill request_refund orderId=PO-1");
    let page = visitor.html(&task);
    assert!(page.contains("Only other.example can continue") && !page.contains("Answer as the agent"), "{page}");
    let form = visitor.get(&format!("/console/skills/request_refund?task={}", task.rsplit('/').next().unwrap()));
    assert!(form.status == 409 && !html(&form).contains("<textarea"));
}

#[test]
fn each_signature_check_stays_with_its_message() {
    let mock = Mock::demo();
    let visitor = Visitor::enter(&mock);
    mock.cli.run("key generate --out wrong.jwk").exits(0);
    let badly = "--key wrong.jwk --signature-agent https://agent.frontdoor.test";
    for skill in ["request_refund", "request_quote"] {
        let task = send(&mock, &format!("{badly} --skill {skill} orderId=PO-1"));
        send(&mock, &format!("--sign --task-id {} orderId=PO-1 amount:=5", &task.rsplit('/').next().unwrap()[..8]));
        let page = visitor.text(&task);
        let (bad, good) = page.split_once("Checked the caller: agent.frontdoor.test").unwrap();
        assert_in_order(bad, &["Checked the caller: unchecked signature", "Fix"]);
        assert!(!good.contains("Fix") && !good.contains("unchecked"), "{good}");
    }
}

#[test]
fn a_review_says_what_the_caller_will_be_told_and_where_an_approval_led() {
    let endpoint = Server::answering(json!({"status": "needs_human", "message": "Paid in full."}));
    let (mock, visitor) = open(&config(&endpoint.url, 5000));
    let [first, over_the_limit, reported] = [(); 3].map(|()| hold(&mock, &visitor));
    visitor.submit(&first, &[("decision", "approve")]);
    assert_in_order(&visitor.text(&first), &["was approved", "Another review has opened"]);
    let second = &links(&visitor.html(&first), "/console/reviews/")[0];
    assert_in_order(&visitor.text(second), &["On approval", "Paid in full.", "A note replaces", "On rejection"]);

    visitor.submit(&reported, &[("decision", "reject"), ("report", "on")]);
    let page = visitor.text(&over_the_limit);
    assert_in_order(&page, &["on arrival allow", "0 reported", "Verdict now refuse", "1 reported", "would be refused"]);

    mock.cli.write("frontdoor.toml", config(&endpoint.url, 800));
    mock.logged("reloaded");
    visitor.submit(&over_the_limit, &[("decision", "approve")]);
    assert_in_order(&visitor.text(&over_the_limit), &["The task is rejected", "limit of 800", "The whole exchange"]);
}

#[test]
fn a_decision_after_a_reset_or_a_restart_says_that_nothing_was_decided_and_keeps_the_note() {
    let mock = Mock::demo();
    let visitor = Visitor::enter(&mock);
    let review = hold(&mock, &visitor);
    let stale = Visitor { origin: visitor.origin.clone(), cookie: format!("{}0", visitor.cookie) };
    mock.cli.run("mock reset").exits(0);
    for (visitor, status) in [(stale, 401), (visitor, 404)] {
        let answer = visitor.post(&review, &[("decision", "approve"), ("note", "A <b>long</b> note.")]);
        assert_eq!(answer.status, status);
        assert_in_order(&text(&html(&answer)), &["Nothing was decided", "A <b>long</b> note."]);
    }
}

#[test]
fn a_replay_is_offered_the_url_that_the_configuration_now_has() {
    let (old, _port) = closed_port();
    let endpoint = Server::completing();
    let (mock, visitor) = open(&config(&old, 5000));
    let task = send(&mock, "--skill request_refund orderId=PO-1 amount:=5");
    assert!(!visitor.text(&task).contains("new URL"));
    mock.cli.write("frontdoor.toml", config(&endpoint.url, 5000));
    eventually("the offer", || visitor.text(&task).find(&format!("now sends this to {}", endpoint.url)));
    visitor.submit("/console/deliveries/1/replay", &[]);
    assert_eq!(endpoint.received().len(), 0);
    visitor.submit("/console/deliveries/1/replay", &[("moved", "")]);
    assert_eq!(endpoint.received().len(), 1);

    mock.cli.write("frontdoor.toml", config("https://shop.invalid/hook", 5000));
    eventually("the offer", || visitor.text(&task).find("a real system may act"));
}

#[test]
fn an_address_that_cannot_be_read_gets_a_page_and_a_start_that_fits_several_tasks_a_list() {
    let mock = Mock::demo();
    let visitor = Visitor::enter(&mock);
    for path in ["refused/abc", "refused/-1", "tasks/%ff", "deliveries/x/capture", "deliveries/1/replay"] {
        let answer = visitor.get(&format!("/console/{path}"));
        assert!(matches!(answer.status, 404 | 405) && html(&answer).contains("<h1>There is no such page"), "{path}");
    }
    let tasks = Vec::from_iter((0..17).map(|_| send(&mock, "--skill order_status orderId=PO-1")));
    let id = |page: &String| page["/console/tasks/".len()..].to_owned();
    let alike = |one| Vec::from_iter(tasks.iter().filter(|other| id(other)[..1] == id(one)[..1]).cloned());
    let several = tasks.iter().map(alike).find(|alike| alike.len() > 1).unwrap();
    let found = visitor.html(&format!("/console/find?id={}", &id(&several[0])[..1]));
    assert_eq!(links(&found, "/console/tasks/"), several);
    assert!(visitor.text("/console").contains(&id(&tasks[0])[..8]));
}
