//! The values that an origin may find at the places of a body or a query that the rules read.

use std::collections::HashMap;

use super::{MAX_READINGS, TOO_MANY};
use crate::door::json::{Json, Object, number_text};
use crate::door::policy::{Reads, Uses};

#[derive(Debug, Clone)]
pub struct Reading<T> {
    pub value: T,
    /// How it differs from the door's own. Empty for that one.
    pub why: Vec<String>,
}

/// A body or a query as one parser has it, with any repeated names.
#[derive(Clone, Copy)]
pub struct ParsedInput<'a> {
    pub json: &'a Json,
    /// Its values are JSON's. Those of a form are strings, which the origin turns into what it needs.
    is_typed: bool,
    /// It is only laid over the others. Completes "`name` …".
    merged: Option<&'static str>,
}

pub type Values = Vec<Reading<Option<Json>>>;

pub fn plain<T>(value: T) -> Reading<T> {
    Reading { value, why: Vec::new() }
}

impl<'a> ParsedInput<'a> {
    pub fn typed(json: &'a Json) -> Self {
        Self { json, is_typed: true, merged: None }
    }

    pub fn text(json: &'a Json) -> Self {
        Self { json, is_typed: false, merged: None }
    }

    pub fn merged(self, how: &'static str) -> Self {
        Self { is_typed: false, merged: Some(how), ..self }
    }
}

/// Each with only the members that are read. `None` is a part that is absent.
pub fn all(sources: &[ParsedInput], reads: &Reads, part: &str) -> Result<Values, String> {
    let is_of_use = |source: &ParsedInput| source.merged.is_none() || !matching(source, reads).is_empty();
    let nodes: Vec<_> = sources.iter().copied().filter(is_of_use).map(plain).collect();
    let mut values = at(&nodes, reads, &Slot { part, path: String::new() })?;
    if sources.iter().filter(|source| source.merged.is_none()).count() > 1 {
        values.iter_mut().for_each(|value| value.why.push(format!("{part} can be parsed in more than one way")));
    }
    Ok(if values.is_empty() { vec![plain(None)] } else { values })
}

/// Whether the rules see the same in both.
pub fn agree(one: Option<&Json>, other: Option<&Json>, reads: &Reads) -> bool {
    match [one, other].map(|json| json.filter(|json| !json.is_null())) {
        [Some(one @ Json::Object(_)), Some(other @ Json::Object(_))] if !reads.is_whole => {
            reads.members.iter().all(|(name, reads)| agree(one.get(name), other.get(name), reads))
        }
        [Some(_), Some(_)] if !reads.is_whole && reads.members.is_empty() => true,
        [one, other] => one == other,
    }
}

struct Slot<'a> {
    part: &'a str,
    path: String,
}

impl Slot<'_> {
    fn said(&self, what: &str) -> String {
        if self.path.is_empty() {
            format!("{} {what}", self.part)
        } else {
            format!("`{}` in {} {what}", self.path, self.part)
        }
    }
}

/// `nodes` are all that may stand at the place.
fn at(nodes: &[Reading<ParsedInput>], reads: &Reads, place: &Slot) -> Result<Values, String> {
    let mut values = Values::new();
    let is_opened = |node: &Reading<ParsedInput>| node.value.json.as_object().is_some() && !reads.members.is_empty();
    for node in nodes {
        let ParsedInput { json, is_typed, .. } = node.value;
        if reads.is_whole && has_twins(json) {
            return Err(format!("{}, and a rule compares all of it", place.said("holds a name twice")));
        }
        if is_opened(node) {
            continue;
        }
        let converted = converted(json, &reads.uses);
        if json.is_null() {
            add(&mut values, None, node.why.clone())?;
        } else if !reads.is_whole && reads.members.is_empty() {
            add(&mut values, Some(true.into()), node.why.clone())?;
        } else if is_typed || converted.is_empty() || json.as_str().is_some_and(|_| reads.uses.as_text) {
            add(&mut values, Some(json.clone()), node.why.clone())?;
        }
        for value in converted {
            let why = is_typed.then(|| place.said("may be converted to another value"));
            add(&mut values, Some(value), node.why.iter().cloned().chain(why).collect())?;
        }
    }
    if reads.uses.as_set && nodes.len() > 1 {
        // A list is written by repeating its name, so the single items are no readings of it.
        let items: Vec<_> = nodes.iter().filter(|node| !node.value.is_typed && node.value.merged.is_none()).collect();
        if items.len() == nodes.len() {
            let list = Json::Array(items.iter().map(|node| node.value.json.clone()).collect());
            values.retain(|it| reads.uses.as_text && it.value.as_ref().is_some_and(|it| it.as_str().is_some()));
            add(&mut values, Some(list), items.iter().flat_map(|node| node.why.clone()).take(1).collect())?;
        }
    }
    let records: Vec<_> = nodes.iter().filter(|node| is_opened(node)).collect();
    for record in members(&records, reads, place)? {
        add(&mut values, Some(record.value.into()), record.why)?;
    }
    Ok(values)
}

/// Go merges the records of a repeated name, so each member may come from any of them.
fn members(records: &[&Reading<ParsedInput>], reads: &Reads, place: &Slot) -> Result<Vec<Reading<Object>>, String> {
    let Some(last) = records.iter().rfind(|record| record.value.merged.is_none()).or(records.last()) else {
        return Ok(Vec::new());
    };
    let whole = last.value.json.as_object().filter(|_| reads.is_whole);
    let mut combined = vec![plain(whole.cloned().unwrap_or_default())];
    let found: Vec<_> = records.iter().map(|record| matching(&record.value, reads)).collect();
    for (name, reads) in &reads.members {
        let path = if place.path.is_empty() { name.clone() } else { format!("{}.{name}", place.path) };
        let place = Slot { path, ..*place };
        let mut nodes = Vec::new();
        let mut absence = None;
        for (record, found) in records.iter().zip(&found) {
            let found = found.get(name.as_str()).map_or(&[][..], Vec::as_slice);
            let is_repeated = found.iter().filter(|(is_exact, _)| *is_exact).count() > 1;
            for (is_exact, json) in found {
                let how = match (record.value.merged, is_exact) {
                    (Some(how), _) => Some(how),
                    (None, false) => Some("is given in another spelling, which some origins take for it"),
                    (None, true) => is_repeated.then_some("is given more than once"),
                };
                let why = record.why.iter().cloned().chain(how.map(|how| place.said(how))).collect();
                nodes.push(Reading { value: ParsedInput { json, ..record.value }, why });
            }
            if record.value.merged.is_none() && !found.iter().any(|(is_exact, _)| *is_exact) {
                absence = absence.or(Some(record.why.clone()));
            }
        }
        let mut values = at(&nodes, reads, &place)?;
        if let Some(why) = absence.or(values.is_empty().then(Vec::new)) {
            add(&mut values, None, why)?;
        }
        if combined.len() * values.len() > MAX_READINGS {
            return Err(TOO_MANY.into());
        }
        let with = |record: &Reading<Object>, value: &Reading<Option<Json>>| {
            let mut members = record.value.clone();
            members.insert(name.as_str(), value.value.clone());
            Reading { value: members, why: [&record.why[..], &value.why].concat() }
        };
        combined = combined.iter().flat_map(|record| values.iter().map(|value| with(record, value))).collect();
    }
    Ok(combined)
}

/// For each name that is read, the members that some parser would take for it, and whether each is spelt the same.
fn matching<'a, 'r>(source: &ParsedInput<'a>, reads: &'r Reads) -> HashMap<&'r str, Vec<(bool, &'a Json)>> {
    let names: Vec<_> = reads.members.keys().map(|name| (name.as_str(), loosely(name))).collect();
    let mut found = HashMap::<_, Vec<_>>::new();
    for (key, value) in source.json.as_object().into_iter().flat_map(Object::iter) {
        let key = key.lossy();
        // A name that a rule reads for itself is no spelling of another.
        let loose = (!reads.members.contains_key(&*key)).then(|| loosely(&key));
        for (name, _) in names.iter().filter(|(name, its)| *name == key || Some(its) == loose.as_ref()) {
            found.entry(*name).or_default().push((*name == key, value));
        }
    }
    found
}

/// Go and .NET ignore case, protobuf takes `refund_amount` for `refundAmount`, and C ends a name at NUL.
fn loosely(name: &str) -> String {
    let name = name.split('\0').next().unwrap_or_default().trim();
    let is_kept =
        |(at, character): &(usize, char)| *character != '\u{fffd}' && (*at == 0 || !"_-".contains(*character));
    name.char_indices().filter(is_kept).map(|(_, character)| fold(character)).collect()
}

/// By way of the capital, so that `ſ` is `s` and the Kelvin sign is `k`.
pub fn fold(character: char) -> char {
    let mut capitals = character.to_uppercase();
    let capital = if capitals.len() == 1 { capitals.next() } else { None };
    capital.unwrap_or(character).to_lowercase().next().unwrap_or(character)
}

fn has_twins(json: &Json) -> bool {
    match json {
        Json::Array(items) => items.iter().any(has_twins),
        Json::Object(members) => {
            let mut seen = std::collections::HashSet::new();
            members.iter().any(|(key, value)| !seen.insert(loosely(&key.lossy())) || has_twins(value))
        }
        _ => false,
    }
}

/// What a lenient binder makes of a value whose type the rules do not use.
fn converted(json: &Json, uses: &Uses) -> Vec<Json> {
    let offer = |is_used: bool, value: Option<Json>| value.filter(|_| is_used);
    let all = match json {
        Json::String(text) if uses.as_text => {
            [text.as_str().and_then(|it| it.split_once('\0')).map(|(start, _)| start.into()), None, None]
        }
        Json::String(text) => {
            let word = text.lossy().trim().to_lowercase();
            [
                offer(uses.as_number, word.parse::<f64>().ok().filter(|it| it.is_finite()).map(Json::from)),
                offer(uses.as_flag, Some((!["", "0", "f", "false", "n", "no", "off"].contains(&word.as_str())).into())),
                offer(uses.as_set, Some(vec![json.clone()].into())),
            ]
        }
        Json::Number(number) if !uses.as_number => [
            offer(uses.as_text, Some(number_text(*number).into())),
            offer(uses.as_flag, Some((*number != 0.0).into())),
            offer(uses.as_set, Some(vec![json.clone()].into())),
        ],
        Json::Bool(flag) if !uses.as_flag => [
            offer(uses.as_text, Some(flag.to_string().into())),
            offer(uses.as_number, Some(i32::from(*flag).into())),
            None,
        ],
        // In JavaScript, `["admin"] == "admin"`.
        Json::Array(items) if !uses.as_set && (uses.as_text || uses.as_number || uses.as_flag) => {
            let each =
                |item: &Json| Some(converted(item, uses)).filter(|it| !it.is_empty()).unwrap_or(vec![item.clone()]);
            return items.iter().take(MAX_READINGS + 1).flat_map(each).collect();
        }
        _ => return Vec::new(),
    };
    all.into_iter().flatten().collect()
}

/// Of equal values, the one with the fewest reasons stays.
fn add(values: &mut Values, value: Option<Json>, why: Vec<String>) -> Result<(), String> {
    let is_full = values.len() == MAX_READINGS;
    match values.iter_mut().find(|earlier| earlier.value == value) {
        Some(earlier) if why.len() < earlier.why.len() => earlier.why = why,
        Some(_) => {}
        None if is_full => return Err(TOO_MANY.into()),
        None => values.push(Reading { value, why }),
    }
    Ok(())
}
