//! Which receipts a question is about.

use uuid::Uuid;

use super::entry::Statement;
use crate::door::json::Json;
use crate::time::Time;

/// A list that is empty takes any. Both times are included.
#[derive(Default)]
pub struct Filter {
    pub agents: Vec<String>,
    pub routes: Vec<String>,
    pub is_allowed: Option<bool>,
    pub since: Option<Time>,
    pub until: Option<Time>,
    pub ids: Option<Ids>,
}

/// A set of 16 bytes an id.
#[derive(Default)]
pub struct Ids(Vec<Uuid>);

impl Filter {
    pub fn takes(&self, statement: &Statement) -> bool {
        let receipt = statement.view();
        let is_among =
            |names: &[String], found: &Json| names.is_empty() || names.iter().any(|name| *found == name.as_str());
        self.since.is_none_or(|since| since <= statement.time)
            && self.until.is_none_or(|until| statement.time <= until)
            && is_among(&self.agents, receipt.agent.id)
            && is_among(&self.routes, receipt.route)
            && (self.is_allowed.is_none() || receipt.policy.and_then(|policy| policy.is_allowed) == self.is_allowed)
            && self.ids.as_ref().is_none_or(|ids| ids.contains(statement.id))
    }
}

impl Ids {
    pub fn contains(&self, id: Uuid) -> bool {
        self.0.binary_search(&id).is_ok()
    }

    pub fn with(mut self, more: impl IntoIterator<Item = Uuid>) -> Self {
        self.0.extend(more);
        self.0.into()
    }

    pub fn as_slice(&self) -> &[Uuid] {
        &self.0
    }
}

impl From<Vec<Uuid>> for Ids {
    fn from(mut ids: Vec<Uuid>) -> Self {
        ids.sort_unstable();
        ids.dedup();
        Self(ids)
    }
}
