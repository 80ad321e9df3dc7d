//! The mock's tasks: a list of them, and one with its timeline.

use serde::Deserialize;
use serde_json::Value;

use super::{Mark, Page};
use crate::emissar::contract::Exchange;
use crate::emissar::contract::exchange::short_id;
use crate::emissar::mock::timeline::{Detail, Report, Step, Tone, who};
use crate::text::shortened;

pub const HEADER: [&str; 6] = ["ID", "STARTED", "SKILL", "STATE", "CALLER", "OUTCOME"];
const GIST_CHARS: usize = 100;

pub fn row(record: &Value) -> [String; 6] {
    let Ok(task) = Exchange::deserialize(record) else { return Default::default() };
    [
        if console::user_attended() { short_id(&task.id).into() } else { task.id.clone() },
        task.created_at.local("%F %T"),
        task.skill.clone(),
        task.state.to_string(),
        who(&task.caller.verification).into(),
        shortened(&task.gist(), GIST_CHARS),
    ]
}

pub fn show(report: &Report) -> Page {
    let mut page = Page::new();
    if let Ok(task) = Exchange::deserialize(&report.task) {
        page.field("Task", &task.id)
            .field("State", task.state)
            .field("Skill", &task.skill)
            .field("Caller", &task.caller.verification)
            .field("Started", task.created_at.local("%F %T"))
            .optional("Failure", task.failure())
            .optional("Waits for review", task.pending_review().map(|review| &review.id));
    }
    page.line("");
    report.timeline.iter().for_each(|each| step(&mut page, each));
    page
}

fn step(page: &mut Page, step: &Step) {
    const INDENT: &str = "               ";
    let mark = match step.tone {
        Tone::Good => Mark::Pass,
        Tone::Bad => Mark::Fail,
        Tone::Waiting => Mark::Warn,
        Tone::Plain | Tone::Busy => Mark::Plain,
    };
    let toward = if step.from == step.to { String::new() } else { format!(" → {}", step.to.name()) };
    let state = step.state.as_ref().map(|state| format!(": {state}")).unwrap_or_default();
    page.faint(&format!("{} ", step.at.local("%T%.3f")))
        .marked(mark, &format!("{}{toward}: {}{state}", step.from.name(), step.title));
    // Another party's text stands behind a bar, so that none of it passes for a line of ours.
    let quoted = format!("{INDENT}│ ");
    for detail in &step.details {
        match detail {
            Detail::Remark { text } => page.line(&format!("{INDENT}{text}")),
            Detail::Fact { name, value } => page.line(&format!("{INDENT}{name}: {value}")),
            Detail::Quote { text } => page.block(&quoted, text),
            Detail::Field { name, value } => page.block(&quoted, &format!("{name}: {value}")),
        };
    }
}
