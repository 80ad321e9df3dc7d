//! What every lint shares: the table of [`Rule`]s, the [`Finding`]s, and the runner.
//!
//! Each system has its own checks, which read a file with that system's own loader. So what it would refuse is
//! reported in the same words.

mod finding;
mod input;
mod rules;
mod severity;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use finding::{Finding, Position, Report, Source, Span};
use indexmap::IndexMap;
pub use input::{Input, discover};
pub use rules::{Example, Rule, RuleInfo, Subject};
pub use severity::Severity;

use crate::error::Result;

pub struct LintRun {
    pub files: Vec<PathBuf>,
    /// By file, then by place.
    pub findings: Vec<Finding>,
}

/// It fails only when one of `paths` cannot be read.
pub fn run(paths: &[PathBuf], allowed: &[Rule], check: impl Fn(Input) -> Vec<Report>) -> Result<LintRun> {
    let mut inputs = paths.iter().map(|path| Input::read(path)).collect::<Result<Vec<_>>>()?;
    // A policy that is named beside its configuration is checked with it, and not again alone.
    inputs.sort_by_key(|input| input.subject);
    let mut by_file = IndexMap::<PathBuf, (PathBuf, Vec<Finding>)>::new();
    for input in inputs {
        if !by_file.contains_key(&identity(&input.path)) {
            for Report { source, findings } in check(input) {
                let (_, all) = by_file.entry(identity(&source.path)).or_insert((source.path.clone(), Vec::new()));
                all.extend(findings);
            }
        }
    }
    let mut outcome = LintRun { files: Vec::new(), findings: Vec::new() };
    for (path, mut findings) in by_file.into_values() {
        // Two configurations may share a policy.
        let mut seen = HashSet::new();
        findings.retain(|it| !allowed.contains(&it.rule) && seen.insert((it.span.clone(), it.message.clone())));
        findings.sort_by_key(|finding| finding.span.start);
        outcome.files.push(path);
        outcome.findings.extend(findings);
    }
    Ok(outcome)
}

impl LintRun {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity() == severity).count()
    }
}

/// The same for every way to name one file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
