//! The body of the webhook that carries a turn to the business's system.

use serde::Serialize;

use super::Input;
use super::caller::Caller;
use super::{Amount, Currency, Exchange, Rules};
use crate::time::Time;

/// Fields are in the guide's order.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename = "frontdoor.task.message", rename_all = "camelCase")]
pub struct Envelope {
    pub timestamp: Time,
    pub tenant: String,
    pub skill: String,
    pub task_id: String,
    pub context_id: String,
    pub turn: usize,
    pub input: Input,
    pub caller: Caller,
    pub policy: Policy,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Policy {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub required_fields: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount_field: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount_limit: Option<Amount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review_amount_over: Option<Amount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<Currency>,
    pub approved_by_reviewer: bool,
}

impl Envelope {
    /// The envelope for a task's latest turn.
    pub fn new(tenant: &str, task: &Exchange, rules: &Rules, approved_by_reviewer: bool, now: Time) -> Self {
        Self {
            timestamp: now,
            tenant: tenant.into(),
            skill: task.skill.clone(),
            task_id: task.id.clone(),
            context_id: task.context_id.clone(),
            turn: task.turn(),
            input: task.input(task.turn()),
            caller: task.caller.for_envelope(),
            policy: Policy {
                required_fields: rules.required_fields.clone(),
                amount_field: rules.amount_field.clone(),
                amount_limit: rules.amount_limit.clone(),
                review_amount_over: rules.review_amount_over.clone(),
                currency: rules.currency.clone(),
                approved_by_reviewer,
            },
        }
    }

    /// Compact, in raw UTF-8.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("an envelope has only string keys")
    }
}
