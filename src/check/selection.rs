//! Which of a run's checks were asked for.

use std::collections::HashSet;

use crate::error::{Error, Result};
use crate::spelling::suggest;

/// The default is every check.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    only: Option<HashSet<String>>,
    skipped: HashSet<String>,
}

impl Selection {
    /// A pattern is an id, a group (what comes before a colon), or else the start of ids.
    pub fn new(patterns: &[String], ids: &[impl AsRef<str>]) -> Result<Self> {
        let chosen = matching("--only", patterns, ids, true)?;
        Ok(Self { only: (!patterns.is_empty()).then_some(chosen), skipped: HashSet::new() })
    }

    /// The start of an id does not count here, so that a slip cannot set more aside than was meant.
    pub fn skipping(self, patterns: &[String], ids: &[impl AsRef<str>]) -> Result<Self> {
        Ok(Self { skipped: matching("--skip", patterns, ids, false)?, ..self })
    }

    /// Whether the check is to be reported, if only as skipped.
    pub fn wants(&self, id: &str) -> bool {
        self.only.as_ref().is_none_or(|chosen| chosen.contains(id))
    }

    pub fn skips(&self, id: &str) -> bool {
        self.skipped.contains(id)
    }

    pub fn runs(&self, id: &str) -> bool {
        self.wants(id) && !self.skips(id)
    }

    pub fn is_only(&self, id: &str) -> bool {
        self.only.as_ref().is_some_and(|chosen| chosen.len() == 1 && chosen.contains(id))
    }
}

fn matching(flag: &str, patterns: &[String], ids: &[impl AsRef<str>], takes_starts: bool) -> Result<HashSet<String>> {
    let ids: Vec<&str> = ids.iter().map(AsRef::as_ref).collect();
    let mut chosen = HashSet::new();
    for pattern in patterns.iter().map(|pattern| pattern.trim()) {
        let started = || ids.iter().filter(|id| !pattern.is_empty() && id.starts_with(pattern));
        let is_whole = |id: &&&str| id.len() == pattern.len() || id[pattern.len()..].starts_with(':');
        let mut found: Vec<_> = started().filter(is_whole).collect();
        if found.is_empty() && takes_starts {
            found.extend(started());
        }
        if found.is_empty() {
            let groups = ids.iter().filter_map(|id| Some(id.split_once(':')?.0));
            let names: indexmap::IndexSet<_> = groups.chain(ids.iter().copied()).collect();
            return Err(Error::usage(format!("{flag} `{pattern}` matches no check."))
                .hint(suggest(pattern, &Vec::from_iter(names))));
        }
        chosen.extend(found.into_iter().map(|id| id.to_string()));
    }
    Ok(chosen)
}

#[cfg(test)]
mod tests {
    use super::*;

    const IDS: [&str; 4] = ["skill:order", "skill:order_status", "review", "reviewer:token"];

    fn chosen(pattern: &str) -> Result<Vec<&'static str>> {
        Selection::new(&[pattern.into()], &IDS).map(|only| IDS.into_iter().filter(|id| only.wants(id)).collect())
    }

    #[test]
    fn a_whole_id_or_group_does_not_also_choose_longer_names() {
        assert_eq!(chosen("skill:order").unwrap(), ["skill:order"]);
        assert_eq!(chosen("skill").unwrap(), IDS[..2]);
        assert_eq!(chosen("review").unwrap(), ["review"]);
        assert_eq!(chosen("rev").unwrap(), IDS[2..]);
    }

    #[test]
    fn only_a_whole_id_or_group_can_be_skipped() {
        let skipping = |pattern: &str| Selection::default().skipping(&[pattern.into()], &IDS);
        assert_eq!(IDS.map(|id| skipping("review").unwrap().runs(id)), [true, true, false, true]);
        assert!(skipping("rev").is_err());
    }

    #[test]
    fn a_name_that_matches_nothing_gets_the_nearest() {
        assert_eq!(chosen("skil:order").unwrap_err().details().hint.as_deref(), Some("did you mean `skill:order`?"));
        assert!(chosen("").is_err());
    }
}
