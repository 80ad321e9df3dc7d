//! What tickets and their notes say. Every value goes through `neutral`, whoever wrote it.

use std::fmt::Display;

use serde_json::{Value, json};

use super::neutral;
use crate::emissar::a2a::{Content, Part, Role};
use crate::emissar::contract::caller::Caller;
use crate::emissar::contract::exchange::Call;
use crate::emissar::contract::limits::cut;
use crate::emissar::contract::review::{Phase, Review, Status};
use crate::emissar::contract::{Answer, Attempt, Exchange};
use crate::emissar::review::zendesk::labels::{
    AMOUNT_LINE, APPROVE, CHECK_LINE, DECLINE, FIELDS, MORE_FIELDS, PHASE_LINE, SKILL_LINE,
};

#[derive(Default)]
struct Text(String);

pub const MAX_BYTES: usize = 60_000;
pub const CUT_NOTICE: &str = "\n\n(Cut at 60,000 bytes. Front Door keeps the whole exchange.)";
/// Of the caller's fields, only short ones, and only so much of them, go before the held answer.
const EARLY_FIELD_BYTES: usize = 12_000;
const CALLS_SHOWN: usize = 10;
/// Zendesk's limit is 255.
const SUBJECT_CHARS: usize = 250;

/// The subject and the internal note.
pub fn review(task: &Exchange, review: &Review) -> (String, String) {
    let amount = review.amount.as_ref().map(|amount| format!(", {amount}")).unwrap_or_default();
    let held = match review.phase {
        Phase::BeforeBackend => "Approving sends the request to your system.",
        Phase::AfterBackend => "Approving releases your system's answer to the calling agent.",
    };
    let mut text = Text::default();
    text.line(format!("A request waits for a decision, because {}. {held}", review.why()))
        .line(format!("To decide, add the tag {APPROVE} or {DECLINE}."))
        .line("Your public reply, written before or with the tag, goes to the calling agent. Internal notes do not.")
        .gap()
        .field(SKILL_LINE, &task.skill)
        .field(PHASE_LINE, review.phase)
        .optional(AMOUNT_LINE, review.amount.as_ref())
        .optional("Review threshold", review.threshold.as_ref())
        .field("Review", &review.id)
        .exchange(task, review.held_answer.as_ref());
    (subject(&format!("Front Door review: {}{amount}", task.skill)), text.finish())
}

pub fn failure(task: &Exchange) -> (String, String) {
    let mut text = Text::default();
    text.line("A task failed. This ticket is for information: there is nothing to decide.")
        .gap()
        .field(SKILL_LINE, &task.skill)
        .optional("Why it failed", task.failure())
        .exchange(task, None);
    (subject(&format!("Front Door task failed: {}", task.skill)), text.finish())
}

/// How a review ended, wherever that happened, and what the calling agent then saw.
pub fn confirmation(task: &Exchange, review: &Review) -> String {
    let mut text = Text::default();
    match review.status {
        Status::Canceled => text.line("The calling agent canceled the task, which closed this review."),
        status => text.line(format!("Front Door applied a decision: the review is {status}.")),
    };
    text.line("Only the first decision counts, so a tag now changes nothing.")
        .gap()
        .optional("Decided by", review.reviewer.as_ref())
        .field("The task is now", task.state)
        .optional("Why it failed", task.failure());
    if let Some(note) = &review.note {
        text.gap().line("The note that went with the decision").quote(note);
    }
    match task.status_message() {
        Some(message) => text.gap().line("The calling agent was told").parts(&message.parts),
        None => text.gap().line("The calling agent got that state, with no message."),
    };
    if let Some(next) = task.pending_review() {
        text.gap().line(format!("Another review has opened, because {}.", next.why())).field("Review", &next.id);
    }
    text.finish()
}

pub fn both_tags() -> String {
    format!("This ticket has both {APPROVE} and {DECLINE}, so nothing was decided. Remove the one that is wrong.")
}

fn subject(text: &str) -> String {
    cut(&neutral::inline(text), SUBJECT_CHARS).into()
}

impl Text {
    /// What is short comes first, so that a long message cannot push it past the cut.
    fn exchange(&mut self, task: &Exchange, held: Option<&Answer>) {
        self.field("Task", &task.id).gap().caller(&task.caller);
        self.gap().line("STATES");
        for change in &task.states {
            self.line(format!("{} {}", change.at, change.state));
        }
        self.gap().calls(&task.calls).gap().line(FIELDS);
        let mut room = EARLY_FIELD_BYTES;
        let fields =
            task.fields(task.turn()).into_iter().map(|(name, value)| neutral::inline(&format!("{name}: {value}")));
        let (early, late): (Vec<_>, Vec<_>) = fields.partition(|field| {
            room.checked_sub(field.len() + 8)
                .filter(|_| field.len() <= EARLY_FIELD_BYTES / 8)
                .map(|left| room = left)
                .is_some()
        });
        early.iter().for_each(|field| _ = self.quote(field));
        if !late.is_empty() {
            self.line(format!("{} more, under {MORE_FIELDS} below", late.len()));
        }
        if let Some(answer) = held {
            self.gap().line("HELD ANSWER").field("Status", answer.status).optional("Amount", answer.amount.as_ref());
            answer.message.iter().for_each(|message| _ = self.quote(message));
            for artifact in &answer.artifacts {
                self.field("Artifact", artifact.name.as_deref().unwrap_or_default())
                    .optional("Description", artifact.description.as_ref())
                    .parts(&artifact.parts);
            }
        }
        if !late.is_empty() {
            self.gap().line(MORE_FIELDS);
            late.iter().for_each(|field| _ = self.quote(field));
        }
        self.gap().line("MESSAGES");
        for message in &task.messages {
            self.line(if message.role == Role::User { "From the caller" } else { "To the caller" })
                .parts(&message.parts);
        }
    }

    fn caller(&mut self, caller: &Caller) {
        let assessment = &caller.assessment;
        let name = |value: Value| value.as_str().unwrap_or_default().to_owned();
        let history = assessment.history.map(|past| {
            format!(
                "in {} days, {} tasks started ({} today), {} completed, {} rejected; {} reviews approved, {} declined; {} reports",
                past.days,
                past.tasks_created,
                past.tasks_today,
                past.tasks_completed,
                past.tasks_rejected,
                past.reviews_approved,
                past.reviews_declined,
                past.reports
            )
        });
        self.line("CALLER")
            .field(CHECK_LINE, &caller.verification)
            .field("Level", name(json!(assessment.level)))
            .field("Verdict", name(json!(assessment.verdict)))
            .optional("Reasons", Some(assessment.reasons.join(" ")).filter(|reasons| !reasons.is_empty()))
            .optional("Provider", assessment.provider.as_ref().map(|provider| &provider.name))
            .optional("History", history)
            .optional("Name (self-declared, not verified)", caller.declared_name.as_ref())
            .optional("User-Agent (self-declared, not verified)", caller.user_agent.as_ref());
    }

    fn calls(&mut self, calls: &[Call]) -> &mut Self {
        let shown = &calls[calls.len().saturating_sub(CALLS_SHOWN)..];
        self.line(format!("CALLS TO YOUR SYSTEM (the last {} of {})", shown.len(), calls.len()));
        for call in shown {
            let outcome = call.failure.as_deref().or(call.outcome.as_deref()).unwrap_or("on its way");
            let attempts: Vec<_> = call.attempts.iter().map(Attempt::outcome).collect();
            let attempts = if attempts.is_empty() { String::new() } else { format!(" ({})", attempts.join(", then ")) };
            self.line(format!("{} turn {} to {}: {outcome}{attempts}", call.at, call.turn, call.connector));
        }
        self
    }

    fn parts(&mut self, parts: &[Part]) -> &mut Self {
        for part in parts {
            match &part.content {
                Content::Text(text) => self.quote(text),
                Content::Data(data) => self.quote(&data.to_string()),
                Content::Raw(_) | Content::Url(_) => self.field("File", part.filename.as_deref().unwrap_or("no name")),
            };
        }
        self
    }

    fn field(&mut self, label: &str, value: impl Display) -> &mut Self {
        self.line(format!("{label}: {value}"))
    }

    fn optional(&mut self, label: &str, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.field(label, value),
            None => self,
        }
    }

    fn line(&mut self, line: impl AsRef<str>) -> &mut Self {
        self.0 += &neutral::inline(line.as_ref());
        self.gap()
    }

    fn quote(&mut self, text: &str) -> &mut Self {
        self.0 += &neutral::quoted(text);
        self.gap()
    }

    fn gap(&mut self) -> &mut Self {
        self.0.push('\n');
        self
    }

    fn finish(&self) -> String {
        within_limit(self.0.trim_end())
    }
}

/// The notice counts toward the limit.
pub fn within_limit(text: &str) -> String {
    if text.len() <= MAX_BYTES {
        return text.into();
    }
    format!("{}{CUT_NOTICE}", &text[..text.floor_char_boundary(MAX_BYTES - CUT_NOTICE.len())])
}
