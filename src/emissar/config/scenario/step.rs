//! `[[scenarios.steps]]`: one action, and whether it can follow the step before.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use toml::Spanned;

use super::capture::Capture;
use super::expectation::Expectation;
use crate::emissar::a2a::{Object, TaskState};
use crate::emissar::config::{Placeholders, Skill, Tenant};
use crate::emissar::contract::review::Choice;
use crate::error::Result;
use crate::spelling::suggest;
use crate::toml_file::{JsonTable, TomlFile};

#[derive(Debug, Clone)]
pub struct Step {
    pub action: Action,
    pub expect: Expectation,
    pub captures: Vec<Capture>,
    pub line: usize,
}

#[derive(Debug, Clone)]
pub enum Action {
    /// Starts a task, which the steps after it are about.
    Send(Box<Skill>, Message),
    Continue(Message),
    Decide {
        choice: Choice,
        note: Option<String>,
    },
    Cancel,
}

#[derive(Debug, Clone, Default)]
pub struct Message {
    pub fields: Object,
    pub text: Option<String>,
    /// `None` signs if there is a key.
    pub signed: Option<bool>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct StepTable {
    /// Starts a task with these fields.
    send: Option<JsonTable>,
    /// Sends these fields to the paused task.
    r#continue: Option<JsonTable>,
    /// Decides the task's review.
    decide: Option<Choice>,
    /// `true` cancels the task.
    cancel: Option<bool>,
    /// With `send`: the skill.
    #[schemars(with = "Option<String>")]
    skill: Option<Spanned<String>>,
    /// With `send` or `continue`: a text part.
    #[schemars(with = "Option<String>")]
    text: Option<Spanned<String>>,
    /// With `send` or `continue`: whether to sign. By default it signs if there is a key.
    #[schemars(with = "Option<bool>")]
    signed: Option<Spanned<bool>>,
    /// With `decide`: the reviewer's note.
    #[schemars(with = "Option<String>")]
    note: Option<Spanned<String>>,
    /// A state, or a table of what must be true after the step.
    #[serde(default)]
    #[schemars(schema_with = "Expectation::json_schema")]
    expect: Expectation,
    /// Values of the answer to keep, as `name = "data.path"`. Later steps write {{name}}.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, String>")]
    capture: IndexMap<String, Spanned<String>>,
}

/// What the file itself says about the task, between two steps.
#[derive(Debug, Clone, Copy)]
pub(super) enum Standing {
    NoTask,
    Unknown,
    Is(TaskState),
}

impl Step {
    pub(super) fn build(
        source: &TomlFile,
        spanned: &Spanned<StepTable>,
        line: usize,
        usual_skill: Option<&Spanned<String>>,
        tenant: &Tenant,
    ) -> Result<Self> {
        let table = spanned.get_ref();
        let message = |fields: &JsonTable| Message {
            fields: fields.0.clone(),
            text: table.text.clone().map(Spanned::into_inner),
            signed: table.signed.clone().map(Spanned::into_inner),
        };
        let action = match (&table.send, &table.r#continue, table.decide, table.cancel) {
            (Some(fields), None, None, None) => {
                let id = table.skill.as_ref().or(usual_skill).ok_or_else(|| {
                    source
                        .error(spanned.span(), "nothing says which skill this step is sent to")
                        .hint("add `skill = \"…\"` to the scenario, or to the step")
                })?;
                Action::Send(find_skill(source, id, tenant)?.clone().into(), message(fields))
            }
            (None, Some(fields), None, None) => Action::Continue(message(fields)),
            (None, None, Some(choice), None) => {
                Action::Decide { choice, note: table.note.clone().map(Spanned::into_inner) }
            }
            (None, None, None, Some(true)) => Action::Cancel,
            _ => {
                return Err(source
                    .error(spanned.span(), "a step has exactly one of `send`, `continue`, `decide` and `cancel = true`")
                    .hint("give each action a [[scenarios.steps]] of its own; for text alone, add `send = {}`"));
            }
        };
        for (key, span, owners) in [
            ("skill", table.skill.as_ref().map(Spanned::span), &["send"][..]),
            ("text", table.text.as_ref().map(Spanned::span), &["send", "continue"]),
            ("signed", table.signed.as_ref().map(Spanned::span), &["send", "continue"]),
            ("note", table.note.as_ref().map(Spanned::span), &["decide"]),
        ] {
            if let Some(span) = span.filter(|_| !owners.contains(&action.key())) {
                return Err(source
                    .error(span, format!("`{key}` goes only with `{}`", owners.join("` or `")))
                    .hint("remove it, or move it to such a step"));
            }
        }
        Ok(Self { action, expect: table.expect.clone(), captures: Capture::build_all(source, &table.capture)?, line })
    }

    /// Everything in it that may hold a placeholder.
    pub fn written(&self) -> Value {
        let action = match &self.action {
            Action::Send(_, message) | Action::Continue(message) => json!([message.fields, message.text]),
            Action::Decide { note, .. } => json!(note),
            Action::Cancel => Value::Null,
        };
        json!([action, self.expect.message, self.expect.text, self.expect.data])
    }

    pub fn filled(&self, values: &Placeholders) -> Self {
        let fill = |text: &mut Option<String>| *text = text.as_deref().map(|text| values.fill_text(text));
        let mut step = self.clone();
        match &mut step.action {
            Action::Send(_, message) | Action::Continue(message) => {
                message.fields = values.fill_fields(&message.fields);
                fill(&mut message.text);
            }
            Action::Decide { note, .. } => fill(note),
            Action::Cancel => {}
        }
        fill(&mut step.expect.message);
        fill(&mut step.expect.text);
        step.expect.data = values.fill_fields(&step.expect.data);
        step
    }
}

impl Action {
    /// As the file spells it.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Send(..) => "send",
            Self::Continue(_) => "continue",
            Self::Decide { .. } => "decide",
            Self::Cancel => "cancel",
        }
    }
}

impl Standing {
    /// The error is why no Front Door could pass the step, and the fix.
    pub(super) fn after(self, step: &Step) -> Result<Self, (String, &'static str)> {
        let Step { action, expect, .. } = step;
        let (is_possible, certain): (fn(TaskState) -> bool, _) = match action {
            Action::Send(..) => (|_| true, None),
            Action::Continue(_) => (TaskState::is_paused, None),
            Action::Decide { choice: Choice::Approve, .. } => (TaskState::is_in_flight, None),
            Action::Decide { choice: Choice::Reject, .. } => (TaskState::is_in_flight, Some(TaskState::Rejected)),
            Action::Cancel => (|state| !state.has_ended(), Some(TaskState::Canceled)),
        };
        let key = action.key();
        match (self, action, expect.error) {
            (_, Action::Send(..), Some(_)) => return Ok(Self::NoTask),
            (_, Action::Send(..), None) => {}
            (Self::NoTask, ..) => {
                return Err((format!("there is no task to {key}"), "put a `send` that is not refused before it"));
            }
            (_, Action::Decide { .. }, Some(_)) => {
                return Err(("a decision is no A2A call, so it has no `error`".into(), "expect a `state`"));
            }
            (.., Some(_)) => return Ok(self),
            (Self::Is(state), ..) if !is_possible(state) => {
                let fix = match action {
                    Action::Continue(_) => "continue only after `input-required` or `auth-required`",
                    Action::Decide { .. } => "decide only after `working`, the state of a task under review",
                    _ => "cancel only a task that has not ended",
                };
                return Err((format!("the step before leaves the task {state}, so `{key}` is impossible"), fix));
            }
            _ => {}
        }
        match (certain, expect.state) {
            (Some(certain), Some(expected)) if certain != expected => {
                Err((format!("this step always leaves the task {certain}, never {expected}"), "correct its `expect`"))
            }
            _ => Ok(certain.or(expect.state).map_or(Self::Unknown, Self::Is)),
        }
    }
}

fn find_skill<'a>(source: &TomlFile, id: &Spanned<String>, tenant: &'a Tenant) -> Result<&'a Skill> {
    tenant.skill(id.get_ref()).ok_or_else(|| {
        let known: Vec<_> = tenant.skills.iter().map(|skill| skill.id.as_str()).collect();
        source
            .error(id.span(), format!("there is no skill `{}`", id.get_ref()))
            .hint(suggest(id.get_ref(), &known))
            .lacking(id.get_ref())
    })
}
