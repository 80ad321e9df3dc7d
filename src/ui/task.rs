//! Tasks and messages, a `Label: value` to a line.

use serde::Deserialize;

use super::Page;
use crate::emissar::a2a::{Content, Message, Part, Role, Task};
use crate::emissar::contract::caller::Verification;

pub fn task(page: &mut Page, task: &Task, with_history: bool) {
    let verification = task.metadata.get("callerVerification").and_then(|value| Verification::deserialize(value).ok());
    page.field("Task", &task.id)
        .field("Context", task.context_id.as_deref().unwrap_or("none"))
        .field("State", task.status.state)
        .optional("Skill", task.metadata.get("skill").and_then(|skill| skill.as_str()))
        .optional("Caller", verification)
        .optional("Message", task.status.message.as_ref().map(|message| parts(&message.parts)));
    for artifact in &task.artifacts {
        let name = artifact.name.as_ref().unwrap_or(&artifact.artifact_id);
        page.field("Artifact", name.replace('\n', " ")).block("  ", &parts(&artifact.parts)).line("");
    }
    if let Some(reply) = task.last_reply().filter(|_| !with_history && !task.has_output()) {
        page.field("Last message", parts(&reply.parts));
    }
    if with_history {
        history(page, &task.history);
    }
}

pub fn message(page: &mut Page, message: &Message) {
    page.optional("Task", message.task_id.as_ref())
        .optional("Context", message.context_id.as_ref())
        .field("Message", parts(&message.parts));
}

pub(super) fn history(page: &mut Page, messages: &[Message]) {
    for message in messages {
        page.field(if message.role == Role::User { "From caller" } else { "To caller" }, parts(&message.parts));
    }
}

/// Text as it is, data as formatted JSON, and a file as its name, type and size.
pub(super) fn parts(parts: &[Part]) -> String {
    let shown = parts.iter().map(|part| {
        let file = || {
            format!(
                "file {} ({})",
                part.filename.as_deref().unwrap_or("without a name"),
                part.media_type.as_deref().unwrap_or("no type")
            )
        };
        match &part.content {
            Content::Text(text) => text.clone(),
            Content::Data(data) => format!("{data:#}"),
            Content::Raw(encoded) => format!("{}, {} bytes", file(), encoded.trim_end_matches('=').len() * 3 / 4),
            Content::Url(url) => format!("{} at {url}", file()),
        }
    });
    shown.collect::<Vec<_>>().join("\n")
}
