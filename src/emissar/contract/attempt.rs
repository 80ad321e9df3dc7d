//! One try at reaching the business's system.

use serde::{Deserialize, Serialize};

use crate::time::Time;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub at: Time,
    pub millis: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Attempt {
    pub fn outcome(&self) -> String {
        match (&self.error, self.status) {
            (None, Some(status)) => format!("HTTP {status}"),
            (error, _) => error.clone().unwrap_or_default(),
        }
    }
}
