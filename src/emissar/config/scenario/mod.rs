//! `[[scenarios]]`: the user's own exchanges, for `smoke` to play.

mod capture;
mod expectation;
mod step;

use std::collections::HashSet;

pub use expectation::Expectation;
use schemars::JsonSchema;
use serde::Deserialize;
pub use step::{Action, Message, Step};
use step::{Standing, StepTable};
use toml::Spanned;

use super::Tenant;
use super::tenant::identifier;
use crate::error::Result;
use crate::toml_file::TomlFile;

#[derive(Debug, Clone)]
pub struct Scenario {
    pub id: String,
    pub description: Option<String>,
    /// At least one, and the first is a `send`.
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ScenarioTable {
    /// Its name in reports, and for `--only`.
    #[schemars(with = "String")]
    id: Spanned<String>,
    /// What it shows.
    description: Option<String>,
    /// The skill of each `send` that names none.
    #[schemars(with = "Option<String>")]
    skill: Option<Spanned<String>>,
    /// Played in order. The first is a `send`.
    #[serde(default)]
    #[schemars(with = "Vec<StepTable>")]
    steps: Vec<Spanned<StepTable>>,
}

pub(super) fn build(source: &TomlFile, tables: &[ScenarioTable], tenant: &Tenant) -> Result<Vec<Scenario>> {
    let line_ends: Vec<_> = source.text.match_indices('\n').map(|(index, _)| index).collect();
    let mut ids = HashSet::new();
    let mut scenarios = Vec::new();
    for table in tables {
        let refuse = |why, fix| Err(source.error(table.id.span(), why).hint(fix));
        if !ids.insert(table.id.get_ref()) {
            return refuse("an earlier scenario has this id", "give each scenario an id of its own");
        }
        if table.steps.is_empty() {
            return refuse("the scenario has no step", "add a [[scenarios.steps]] table with `send = { … }` below it");
        }
        let (mut standing, mut steps) = (Standing::NoTask, Vec::new());
        for spanned in &table.steps {
            let line = line_ends.partition_point(|end| *end < spanned.span().start) + 1;
            let step = Step::build(source, spanned, line, table.skill.as_ref(), tenant)?;
            standing = standing.after(&step).map_err(|(why, fix)| source.error(spanned.span(), why).hint(fix))?;
            steps.push(step);
        }
        // Without a `capture`, double braces may be text that the scenario means to send.
        if steps.iter().any(|step| !step.captures.is_empty()) {
            let mut captured = HashSet::new();
            for (step, spanned) in steps.iter().zip(&table.steps) {
                if let Some((why, fix)) = capture::undefined(&step.written(), &captured) {
                    return Err(source.error(spanned.span(), why).hint(fix));
                }
                captured.extend(step.captures.iter().map(|capture| capture.name.as_str()));
            }
        }
        scenarios.push(Scenario { id: identifier(source, &table.id)?, description: table.description.clone(), steps });
    }
    Ok(scenarios)
}

#[cfg(test)]
mod tests;
