//! The nearest valid name.

/// What to say about a name that is not among the known ones.
pub struct Suggestion {
    pub meant: Option<String>,
    pub fix: String,
}

/// A longer list of choices is cut short.
const MAX_LISTED: usize = 30;
/// Each guess at a route reads every route, so only this many are made in a file.
pub const MAX_GUESSES: usize = 100;

/// The known name that `unknown` is most likely a slip for, if any is close enough to assume.
pub fn nearest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let unknown = plain(unknown);
    let tolerance = if unknown.len() <= 3 { 1 } else { 2 };
    let distance = |name: &str| {
        let name = plain(name);
        let edits = (name.len().abs_diff(unknown.len()) <= tolerance).then(|| strsim::osa_distance(&name, &unknown));
        // `timeout` for `timeoutMs`, or `policy` for `policyFile`.
        let is_cut_short = unknown.len() >= 4 && name.starts_with(&unknown);
        // `valid` is no slip for `invalid`.
        let negates = |one: &str, other: &str| ["in", "un"].iter().any(|not| one.strip_prefix(not) == Some(other));
        let is_opposite = negates(&name, &unknown) || negates(&unknown, &name);
        edits.filter(|edits| *edits <= tolerance && !is_opposite).or(is_cut_short.then_some(tolerance + 1))
    };
    known
        .into_iter()
        .filter_map(|name| Some((distance(name)?, name)))
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, name)| name)
}

/// The fix for a name that is not among the `known` ones.
pub fn advice<'a>(nearest: Option<&str>, known: impl IntoIterator<Item = &'a str>) -> String {
    if let Some(name) = nearest {
        return format!("did you mean `{name}`?");
    }
    let mut names: Vec<_> = known.into_iter().take(MAX_LISTED + 1).map(|name| format!("`{name}`")).collect();
    if let Some(last) = names.get_mut(MAX_LISTED) {
        *last = "…".into();
    }
    if names.is_empty() { "remove it".into() } else { format!("use one of {}", names.join(", ")) }
}

pub fn suggest(unknown: &str, known: &[&str]) -> String {
    Suggestion::new(unknown, known).fix
}

impl Suggestion {
    /// The name is wrong in any case, so a looser likeness will do than for [`nearest`].
    pub fn new(unknown: &str, known: &[&str]) -> Self {
        let likeness = |name: &str| strsim::jaro_winkler(&plain(unknown), &plain(name));
        let scored = known.iter().map(|name| (likeness(name), *name)).filter(|(likeness, _)| *likeness >= 0.8);
        let likest = || scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name);
        let meant = nearest(unknown, known.iter().copied()).or_else(likest);
        let fix =
            if known.is_empty() { format!("define `{unknown}` first") } else { advice(meant, known.iter().copied()) };
        Self { meant: meant.map(Into::into), fix }
    }
}

fn plain(name: &str) -> String {
    name.chars().filter(|character| !matches!(character, '_' | '-')).flat_map(char::to_lowercase).collect()
}
