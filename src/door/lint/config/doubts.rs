//! The loader's problems as findings, one for each mistake, and the keys that they leave in doubt.

use std::collections::HashSet;

use crate::door::config::{ConfigFile, Problem, ProblemKind};
use crate::lint::{Report, Rule};

/// The keys that are wrong or misspelt. What they hold is a stand-in, on which no further finding may rest.
#[derive(Default)]
pub struct Doubts {
    keys: HashSet<String>,
    /// The objects and arrays that hold them.
    holders: HashSet<String>,
}

pub fn add_problems(report: &mut Report, problems: &[Problem]) {
    let lost: HashSet<_> = problems.iter().filter_map(lost_key).collect();
    // "`authz` needs `trustProxy`" is no second mistake when `trustProxy` is there and misspelt.
    let missed = |problem: &Problem| {
        let is_a_lack = matches!(problem.kind, ProblemKind::MissingKey | ProblemKind::Conflict);
        let mut named =
            [&problem.message, &problem.fix].into_iter().flat_map(|text| text.split('`').skip(1).step_by(2));
        named.find_map(|key| lost.get(key)).filter(|_| is_a_lack && meant_key(problem).is_none())
    };
    let needed: HashSet<_> = problems.iter().filter_map(missed).collect();
    for problem in problems.iter().filter(|problem| missed(problem).is_none()) {
        let meant = meant_key(problem);
        let rule = match problem.kind {
            ProblemKind::Syntax => Rule::Syntax,
            ProblemKind::UnknownKey => Rule::UnknownKey,
            ProblemKind::RepeatedKey => Rule::RepeatedKey,
            ProblemKind::MissingKey if meant.is_some() => Rule::UnknownKey,
            ProblemKind::MissingKey => Rule::MissingKey,
            ProblemKind::InvalidValue => Rule::InvalidValue,
            ProblemKind::RoutePath => Rule::RoutePath,
            ProblemKind::Conflict => Rule::ConflictingKeys,
        };
        let finding = report.add(rule, &problem.span, &problem.message, &problem.fix);
        if rule == Rule::UnknownKey && (problem.is_fatal() || meant.is_some_and(|key| needed.contains(&key))) {
            finding.effect(Rule::MissingKey.entry().effect);
        }
    }
}

impl Doubts {
    pub fn new(file: &ConfigFile) -> Self {
        let mut doubts = Self::default();
        for problem in &file.problems {
            let is_harmless = matches!(problem.kind, ProblemKind::UnknownKey | ProblemKind::Syntax);
            let meant = meant_key(problem).filter(|key| file.value_span(key).is_none());
            if let Some(key) = meant.or_else(|| (!is_harmless).then(|| problem.key.clone())) {
                doubts.holders.extend(holders(&key).map(Into::into));
                doubts.keys.insert(key);
            }
        }
        doubts
    }

    /// Whether this key, one around it or one within it is in doubt.
    pub fn has(&self, key: &str) -> bool {
        self.holders.contains(key) || self.has_whole(key)
    }

    /// Whether this key, or one around it, is in doubt as a whole.
    pub fn has_whole(&self, key: &str) -> bool {
        holders(key).chain([key]).any(|key| self.keys.contains(key))
    }
}

/// A key that the file sets, and whose value the loader could not take.
fn lost_key(problem: &Problem) -> Option<String> {
    meant_key(problem).or_else(|| (problem.kind == ProblemKind::InvalidValue).then(|| problem.key.clone()))
}

/// `origin.url` for `origin.uri`.
fn meant_key(problem: &Problem) -> Option<String> {
    let meant = problem.meant.as_ref()?;
    Some(format!("{}{meant}", &problem.key[..problem.key.rfind('.').map_or(0, |dot| dot + 1)]))
}

/// `routes` and `routes[0]` for `routes[0].path`. The configuration nests no deeper than this.
fn holders(key: &str) -> impl Iterator<Item = &str> {
    key.match_indices(['.', '[']).map(|(at, _)| &key[..at]).take(8)
}
