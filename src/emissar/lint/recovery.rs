//! The loader stops at its first error. To report them all, each faulty entry is mended or cut out in turn.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::emissar::config::{Config, Tenant};
use crate::error::{ConfigMistake, Result};
use crate::lint::{Report, Rule, Source, Span};

pub struct Loaded {
    pub tenant: Tenant,
    /// The keys and ids that were cut out.
    pub lost: Vec<String>,
}

/// Each round reads the whole file again.
const MAX_ROUNDS: usize = 50;

#[derive(Default)]
struct Repairs {
    /// The keys and ids that were cut out. An error that misses one of them is no new mistake.
    lost: Vec<String>,
}

pub fn load(mut document: Spanned<DeTable>, report: &mut Report) -> Option<Loaded> {
    let mut repairs = Repairs::default();
    for _ in 0..MAX_ROUNDS {
        let error = match build(&report.source, document.clone()) {
            Ok(tenant) => return Some(Loaded { tenant, lost: repairs.lost }),
            Err(error) => error,
        };
        let details = error.details();
        let span = details.place.as_ref().map_or(0..0, |place| place.span.clone());
        let (cause, help) =
            (details.cause.as_ref().unwrap_or(&details.message), details.hint.clone().unwrap_or_default());
        let mut meant = None;
        match &details.mistake {
            Some(ConfigMistake::UnknownKey { meant: name }) => {
                meant = name.as_deref();
                report.add(Rule::UnknownKey, &span, cause, &help).effect(Rule::InvalidProject.entry().effect);
            }
            Some(ConfigMistake::Lacks(name)) if repairs.lost.contains(name) => {}
            _ => drop(report.add(Rule::InvalidProject, &span, cause, &help)),
        }
        let is_cut = meant.is_none() && cut_scenario(document.get_mut(), &span);
        if !is_cut && !repairs.table(document.get_mut(), &span, meant) {
            break;
        }
    }
    None
}

fn build(source: &Source, document: Spanned<DeTable>) -> Result<Tenant> {
    let config = Config::from_document(&source.path, source.text.clone(), document)?;
    let tenant = config.tenant()?;
    config.zendesk()?;
    config.scenarios(&tenant)?;
    Ok(tenant)
}

/// Each step of a scenario rests on the one before, so a scenario with a fault goes whole.
fn cut_scenario(document: &mut DeTable, fault: &Span) -> bool {
    let Some(DeValue::Array(scenarios)) = document.get_mut("scenarios").map(Spanned::get_mut) else { return false };
    let count = scenarios.len();
    *scenarios = scenarios.iter().filter(|scenario| !covers(scenario, fault)).cloned().collect();
    scenarios.len() < count
}

/// Whether the fault lies in this value, or in any below it.
fn covers(value: &Spanned<DeValue>, fault: &Span) -> bool {
    holds(&value.span(), fault)
        || match value.get_ref() {
            DeValue::Table(table) => table.iter().any(|(key, value)| key.span() == *fault || covers(value, fault)),
            DeValue::Array(items) => items.iter().any(|item| covers(item, fault)),
            _ => false,
        }
}

impl Repairs {
    /// Renames to `meant`, or else removes, the innermost entry at `fault`. False if there is none.
    fn table(&mut self, table: &mut DeTable, fault: &Span, meant: Option<&str>) -> bool {
        let mut found = None;
        for (key, value) in table.iter_mut() {
            if key.span() != *fault && self.value(value, fault, meant) {
                return true;
            }
            found = found.or((holds(&key.span(), fault) || holds(&value.span(), fault)).then(|| key.clone()));
        }
        let Some((key, value)) = found.and_then(|key| table.remove_entry(&key)) else { return false };
        match (meant.map(|meant| (meant, table.get_mut(meant).map(Spanned::get_mut))), value.get_ref()) {
            (Some((meant, None)), _) => table.extend([(Spanned::new(key.span(), meant.to_owned().into()), value)]),
            // `[connector.b]` beside `[connectors.a]`, or `[[skill]]` beside `[[skills]]`.
            (Some((_, Some(DeValue::Table(others)))), DeValue::Table(own)) => others.extend(own.clone()),
            (Some((_, Some(DeValue::Array(others)))), DeValue::Array(own)) => {
                *others = others.iter().chain(own.iter()).cloned().collect();
            }
            _ => {
                self.lost.push(key.into_inner().into_owned());
                self.lost.extend(value.get_ref().as_str().map(Into::into));
            }
        }
        true
    }

    fn value(&mut self, value: &mut Spanned<DeValue>, fault: &Span, meant: Option<&str>) -> bool {
        match value.get_mut() {
            DeValue::Table(table) => self.table(table, fault, meant),
            DeValue::Array(items) => {
                if items.iter_mut().any(|item| self.value(item, fault, meant)) {
                    return true;
                }
                let is_faulty = |item: &Spanned<DeValue>| item.get_ref().is_table() && holds(&item.span(), fault);
                let Some(index) = items.iter().position(is_faulty) else { return false };
                let id = items[index].get_ref().get("id").and_then(|id| id.get_ref().as_str());
                self.lost.extend(id.into_iter().chain(["skills"]).map(Into::into));
                *items = items.iter().filter(|item| !is_faulty(item)).cloned().collect();
                true
            }
            _ => false,
        }
    }
}

fn holds(outer: &Span, inner: &Span) -> bool {
    !inner.is_empty() && outer.start <= inner.start && inner.end <= outer.end
}
