//! What a turn gives the business's system to work with.

use serde::Serialize;

use crate::emissar::a2a::Object;

/// All that the calling agent has sent on the task, oldest first.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Input {
    pub text: Vec<String>,
    pub data: Vec<Object>,
    pub fields: Object,
}
