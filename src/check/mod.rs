//! The result of one check of a suite, and which checks were asked for.

mod selection;

pub use selection::Selection;
use serde::Serialize;

#[derive(Debug, Clone, Serialize)]
pub struct Check {
    pub id: String,
    pub outcome: Outcome,
    pub detail: String,
    pub fix: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Pass,
    Fail,
    Warn,
    /// What was tried could not show it either way.
    Inconclusive,
    /// Set aside by `--skip`.
    Skipped,
}

/// A check's result, before it has its id.
#[derive(Clone)]
pub struct Finding {
    pub outcome: Outcome,
    pub detail: String,
    pub fix: Option<String>,
}

impl Check {
    pub fn skipped(id: impl Into<String>) -> Self {
        Self { id: id.into(), outcome: Outcome::Skipped, detail: "set aside by --skip".into(), fix: None }
    }
}

impl Finding {
    pub fn pass(detail: impl Into<String>) -> Self {
        Self { outcome: Outcome::Pass, detail: detail.into(), fix: None }
    }

    pub fn named(self, id: impl Into<String>) -> Check {
        Check { id: id.into(), outcome: self.outcome, detail: self.detail, fix: self.fix }
    }
}

impl Outcome {
    /// Whether it makes the run exit 1.
    pub fn is_fatal(self, is_strict: bool) -> bool {
        self == Self::Fail || (is_strict && matches!(self, Self::Warn | Self::Inconclusive))
    }

    pub fn because(self, detail: impl Into<String>, fix: impl Into<String>) -> Finding {
        Finding { outcome: self, detail: detail.into(), fix: Some(fix.into()) }
    }
}

impl From<crate::error::Error> for Finding {
    fn from(error: crate::error::Error) -> Self {
        Self { outcome: Outcome::Fail, detail: error.to_string(), fix: error.details().hint.clone() }
    }
}
