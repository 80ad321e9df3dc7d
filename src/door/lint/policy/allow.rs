//! `// lint: allow(rule, …)` above or within a policy, and `// lint: allow-file(rule, …)` anywhere.

use std::collections::HashSet;

use super::syntax::File;
use crate::lint::{Report, Rule};

/// Drops the findings that comments allow, and returns every rule that they name.
pub fn apply(file: &File, report: &mut Report) -> HashSet<Rule> {
    let source = report.source.clone();
    let (mut in_file, mut in_policy) = (HashSet::new(), HashSet::new());
    for comment in &file.comments {
        let text = source.text[comment.clone()].trim_start_matches('/').trim_start();
        let Some(directive) = text.strip_prefix("lint:").map(str::trim_start).filter(|rest| rest.starts_with("allow"))
        else {
            continue;
        };
        let parts = directive.split_once('(').and_then(|(verb, rest)| Some((verb.trim_end(), rest.split_once(')')?.0)));
        let Some((verb @ ("allow" | "allow-file"), names)) = parts else {
            report.add(Rule::UnknownRule, comment, "this comment names no rule", "write `// lint: allow(rule-name)`");
            continue;
        };
        for name in names.split(',').map(str::trim) {
            match name.parse() {
                Ok(rule) if verb == "allow" => in_policy.extend([(file.piece_at(comment.start), rule)]),
                Ok(rule) => in_file.extend([rule]),
                Err(help) => {
                    report.add(Rule::UnknownRule, comment, format!("there is no rule `{name}`"), help);
                }
            }
        }
    }
    report
        .findings
        .retain(|it| !in_file.contains(&it.rule) && !in_policy.contains(&(file.piece_at(it.span.start), it.rule)));
    in_file.into_iter().chain(in_policy.into_iter().map(|(_, rule)| rule)).collect()
}
