//! Prints a task, with the command that takes it further.

use serde_json::Value;

use crate::commands::Context;
use crate::commands::args::AgentArgs;
use crate::emissar::a2a::client::Received;
use crate::emissar::a2a::{OddState, Task, TaskState};
use crate::ui::{self, Page, shell};

pub struct Shown<'a> {
    pub agent: &'a AgentArgs,
    pub with_history: bool,
    /// The arguments that sent the message, when this command sent one.
    pub request: Vec<String>,
}

impl Shown<'_> {
    pub fn print(&self, context: &Context, json: &Value, received: &Received<Task>) {
        let task = &received.value;
        let next = self.next_command(context, task);
        context.ui.result(json, || {
            let mut page = Page::new();
            ui::task::task(&mut page, task, self.with_history);
            if let Some((label, command)) = &next {
                page.field(label, ui::inert(command));
            }
            page
        });
        if let Some(odd) = OddState::of(&received.json) {
            context.ui.warn(&format!("The task's state is unknown: {odd}."));
        }
        let is_front_doors = ["skill", "callerVerification"].iter().any(|key| task.metadata.contains_key(*key));
        let is_silent = !task.has_output() && task.last_reply().is_none();
        match (task.status.state, next) {
            (TaskState::Completed, _) if is_silent && !is_front_doors && !context.ui.is_json() => context.ui.note(
                "The task holds no text, data or file in its status, artifacts or history; -o json shows it as it came.",
            ),
            (TaskState::Failed, _) if !is_front_doors => context.ui.note("The task failed. The agent's own log may say more."),
            (TaskState::Failed, _) => {
                context.ui.note("The task failed. A caller is not told why; on the mock, `frontdoor task show` has the real reason.")
            }
            (TaskState::Rejected, _) => context.ui.note("The task was rejected."),
            (state, Some((label, command))) if state.is_paused() && context.ui.is_json() => {
                context.ui.note(&format!("The task is {state}. {label}: {command}"));
            }
            _ => {}
        }
    }

    fn next_command(&self, context: &Context, task: &Task) -> Option<(&'static str, String)> {
        let state = task.status.state;
        if state.has_ended() {
            return None;
        }
        let skill = task.metadata.get("skill").and_then(Value::as_str);
        // Only Front Door's kind of task is known to take a signature as proof, and fields as input.
        let verification = task.metadata.get("callerVerification");
        let must_sign = verification.is_some_and(|check| {
            state == TaskState::AuthRequired || (state.is_paused() && check["status"] == "verified")
        });
        let flags = self.agent.repeated_flags(context, must_sign);
        if state.is_in_flight() {
            let id = task.id.starts_with('-').then_some("--").into_iter().chain([task.id.as_str()]);
            let words =
                ["frontdoor", "task", "get", "--wait"].into_iter().chain(flags.iter().map(String::as_str)).chain(id);
            return Some(("Follow", shell::command(words)));
        }
        let mut words = [vec!["frontdoor".into(), "send".into()], flags, shell::flag("--task-id", &task.id)].concat();
        words.extend(skill.into_iter().flat_map(|skill| shell::flag("--skill", skill)));
        words.extend(match state {
            TaskState::AuthRequired if !self.request.is_empty() => self.request.clone(),
            _ if verification.is_some() => vec!["KEY=VALUE".into()],
            _ => shell::flag("--text", "ANSWER"),
        });
        Some(("Resume", shell::command(words)))
    }
}
