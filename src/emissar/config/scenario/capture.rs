//! `capture`: a value of an answer, kept under a name for the steps that follow.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::Value;
use toml::Spanned;

use crate::emissar::config::placeholders::{self, BUILT_IN, FRESH};
use crate::error::Result;
use crate::spelling::suggest;
use crate::toml_file::TomlFile;

#[derive(Debug, Clone)]
pub struct Capture {
    pub name: String,
    /// As it was written.
    pub path: String,
    pointer: String,
}

impl Capture {
    pub(super) fn build_all(source: &TomlFile, table: &IndexMap<String, Spanned<String>>) -> Result<Vec<Self>> {
        let build = |(name, path): (&String, &Spanned<String>)| {
            let is_word = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
            if !is_word || placeholders::is_built_in(name) {
                return Err(source
                    .error(path.span(), format!("`{name}` cannot name a captured value"))
                    .hint("use one word of your own, such as `bookingId`"));
            }
            let pointer = pointer(path.get_ref()).ok_or_else(|| {
                source
                    .error(path.span(), "this is no path into the answer's data")
                    .hint(r#"write one such as "data.bookingId" or "data.lines[0].id""#)
            })?;
            Ok(Self { name: name.clone(), path: path.get_ref().clone(), pointer })
        };
        table.iter().map(build).collect()
    }

    /// Its value in one data part.
    pub fn find<'a>(&self, data: &'a Value) -> Option<&'a Value> {
        data.pointer(&self.pointer).filter(|value| !value.is_null())
    }
}

/// The first placeholder in a step that nothing defines, as a mistake and its fix.
pub(super) fn undefined(written: &Value, captured: &HashSet<&str>) -> Option<(String, String)> {
    let is_defined =
        |name: &&str| captured.contains(name) || name.starts_with(FRESH) || placeholders::is_built_in(name);
    let name = placeholders::names(written).into_iter().find(|name| !is_defined(name))?;
    let fix = match captured.is_empty() {
        true => format!("capture it in an earlier step, or write {BUILT_IN}"),
        false => suggest(name, &Vec::from_iter(captured.iter().copied())),
    };
    Some((format!("no earlier step captures `{name}`"), fix))
}

/// `data.` may be left out.
fn pointer(path: &str) -> Option<String> {
    let path = path.trim().replace('[', ".").replace(']', "");
    let steps: Vec<_> = path.strip_prefix("data.").unwrap_or(&path).split('.').collect();
    let escaped = |step: &&str| format!("/{}", step.replace('~', "~0").replace('/', "~1"));
    steps.iter().all(|step| !step.is_empty()).then(|| steps.iter().map(escaped).collect())
}
