//! Our client, calling the official A2A servers in both versions.

use frontdoor::emissar::a2a::TaskState;
use serde_json::{Value, json};

use crate::support::{Peer, Sandbox};

/// One server, and one version to speak to it.
struct Agent {
    cli: Sandbox,
    version: &'static str,
}

impl Agent {
    fn line(&self, command: &str) -> String {
        format!("{command} --a2a-version {}", self.version)
    }

    /// The task that a command prints, which must be in this state as this version spells it.
    #[track_caller]
    fn task(&self, command: &str, state: TaskState) -> Value {
        let printed = self.cli.json(&self.line(command));
        let task = printed.get("task").unwrap_or(&printed);
        let spelt = if self.version == "0.3" { state.short_name() } else { state.wire_name() };
        assert_eq!(task["status"]["state"], spelt, "{task}");
        task.clone()
    }

    #[track_caller]
    fn error(&self, command: &str, exit: i32) -> Value {
        self.cli.error(&self.line(command), exit)
    }
}

fn with_each_agent(env: &[(&str, &str)], check: impl Fn(&Agent)) {
    for script in ["js/a2a_server.mjs", "py/a2a_server.py"] {
        let server = Peer::serve(script, env);
        for version in ["1.0", "0.3"] {
            println!("{script} in {version}");
            check(&Agent { cli: Sandbox::new().with_env("FRONTDOOR_URL", &server.url), version });
        }
    }
}

#[test]
#[ignore = "needs tests/peers/install"]
fn send_completes_a_task_and_its_parts_come_back_unchanged() {
    with_each_agent(&[], |agent| {
        let done = agent.task("send --text 'Zoë 📦' orderId=PO-1 pallets:=6", TaskState::Completed);
        let parts = done["artifacts"][0]["parts"].as_array().unwrap();
        let member = |name| parts.iter().find_map(|part| part.get(name)).unwrap();
        assert_eq!(json!([member("text"), member("data")["orderId"]]), json!(["Zoë 📦", "PO-1"]));
        assert_eq!(member("data")["pallets"].as_f64(), Some(6.0));
        let shown = agent.cli.run(&agent.line(&format!("task get {}", done["id"])));
        shown.exits(0).says("State: completed").says("Zoë 📦").says("PO-1");
    });
}

#[test]
#[ignore = "needs tests/peers/install"]
fn an_echo_of_data_that_is_no_object_can_be_read() {
    with_each_agent(&[], |agent| {
        for data in ["[1, 2]", "\"text\"", "null"] {
            agent.cli.write("data.json", data);
            agent.task("send --data data.json", TaskState::Completed);
        }
    });
}

#[test]
#[ignore = "needs tests/peers/install"]
fn a_paused_task_is_continued() {
    with_each_agent(&[], |agent| {
        let paused = agent.task("send --text ask --expect input-required", TaskState::InputRequired);
        assert_eq!(paused["status"]["message"]["parts"][0]["text"], "Which order?");
        let done = agent.task(&format!("send --task-id {} --text PO-1", paused["id"]), TaskState::Completed);
        assert_eq!(json!([done["id"], done["artifacts"][0]["parts"][0]["text"]]), json!([paused["id"], "PO-1"]));
    });
}

#[test]
#[ignore = "needs tests/peers/install"]
fn a_slow_task_is_awaited_by_send_and_by_task_get() {
    with_each_agent(&[], |agent| {
        agent.task("send --text slow", TaskState::Completed);
        let started = agent.cli.json(&agent.line("send --text slow --async"))["task"].take();
        let done = agent.task(&format!("task get --wait {}", started["id"]), TaskState::Completed);
        assert_eq!(done["artifacts"][0]["parts"][0]["text"], "slow");
    });
}

#[test]
#[ignore = "needs tests/peers/install"]
fn a_task_that_never_ends_outlasts_the_timeout_and_is_canceled() {
    with_each_agent(&[], |agent| {
        let id = agent.task("send --text hang --async", TaskState::Working)["id"].take();
        agent.error(&format!("task get --wait {id} --timeout 300ms"), 5);
        agent.task(&format!("task cancel {id}"), TaskState::Canceled);
        agent.task(&format!("task get --wait {id}"), TaskState::Canceled);
    });
}

#[test]
#[ignore = "needs tests/peers/install"]
fn the_servers_refusals_keep_their_reasons() {
    with_each_agent(&[], |agent| {
        let done = agent.task("send --text hello", TaskState::Completed);
        assert_eq!(agent.error("task get no-such-task", 1)["code"], "TASK_NOT_FOUND");
        assert_eq!(agent.error(&format!("task cancel {}", done["id"]), 1)["code"], "TASK_NOT_CANCELABLE");
    });
}

#[test]
#[ignore = "needs tests/peers/install"]
fn the_servers_cards_validate() {
    with_each_agent(&[], |agent| {
        let card = agent.cli.json(&agent.line("card get --validate"));
        assert_eq!(json!([card["name"], card["skills"][0]["id"]]), json!(["Echo", "echo"]));
    });
}

#[test]
#[ignore = "needs tests/peers/install"]
fn only_the_right_bearer_token_gets_in() {
    with_each_agent(&[("PEER_TOKEN", "open-sesame")], |agent| {
        let agent = Agent { cli: agent.cli.with_env("RIGHT", "open-sesame").with_env("WRONG", "barley"), ..*agent };
        assert_eq!(agent.error("send --text hello", 4)["code"], "CREDENTIALS_MISSING");
        assert_eq!(agent.error("send --text hello --bearer-env WRONG", 4)["code"], "AUTH_FAILED");
        let done = agent.task("send --text hello --bearer-env RIGHT", TaskState::Completed);
        agent.task(&format!("task get {} --bearer-env RIGHT", done["id"]), TaskState::Completed);
    });
}
