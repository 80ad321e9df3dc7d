//! Where two JSON values differ. [`between`] lists each [`Difference`] with its [`Path`].

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::emissar::contract::fields;
use crate::emissar::contract::limits::shortened;

/// It displays as "`a.b[0]` was 1, and is now 2". A side is `None` where it has nothing at the path.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Difference {
    pub path: Path,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<Value>,
}

/// It displays as `a.b[0]["odd name"]`, and the whole value as `$`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Segment>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Segment {
    Member(String),
    Item(usize),
}

/// Of a value in a sentence.
const SHOWN_CHARS: usize = 100;
/// How much of what two long values have in common is shown before they part.
const LEAD_CHARS: usize = 30;

/// Every difference, each at its deepest path. It is empty exactly when [`fields::same`] holds.
/// Arrays are compared item by item.
pub fn between(was: &Value, now: &Value) -> Vec<Difference> {
    let mut found = Vec::new();
    walk(&mut Path::default(), Some(was), Some(now), &mut found);
    found
}

impl Difference {
    /// Whether a value has gone, become empty or changed its type, and not merely changed.
    pub fn is_loss(&self) -> bool {
        match (&self.was, &self.now) {
            (Some(was), Some(now)) if !fields::is_empty(was) => {
                fields::is_empty(now) || fields::type_name(was) != fields::type_name(now)
            }
            (_, now) => now.is_none(),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [was, now] = [&self.was, &self.now].map(|side| side.as_ref().map_or("missing".into(), Value::to_string));
        let shared = was.chars().zip(now.chars()).take_while(|(a, b)| a == b).count();
        let skipped = if shared > SHOWN_CHARS - LEAD_CHARS { shared - LEAD_CHARS } else { 0 };
        let shown = |text: &str| {
            let rest = shortened(&text.chars().skip(skipped).collect::<String>(), SHOWN_CHARS);
            if skipped > 0 { format!("…{rest}") } else { rest }
        };
        let subject = if self.path.0.is_empty() { "the body".into() } else { format!("`{}`", self.path) };
        write!(f, "{subject} was {}, and is now {}", shown(&was), shown(&now))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("$");
        }
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Segment::Item(index) => write!(f, "[{index}]"),
            Segment::Member(name) if !is_plain(name) => write!(f, "[\"{}\"]", escaped(name)),
            Segment::Member(name) if depth == 0 => f.write_str(name),
            Segment::Member(name) => write!(f, ".{name}"),
        })
    }
}

impl Serialize for Path {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn walk(path: &mut Path, was: Option<&Value>, now: Option<&Value>, found: &mut Vec<Difference>) {
    let mut descend = |step, was, now| {
        path.0.push(step);
        walk(path, was, now, found);
        path.0.pop();
    };
    match (was, now) {
        (Some(Value::Object(was)), Some(Value::Object(now))) => {
            for name in was.keys().chain(now.keys().filter(|name| !was.contains_key(*name))) {
                descend(Segment::Member(name.clone()), was.get(name), now.get(name));
            }
        }
        (Some(Value::Array(was)), Some(Value::Array(now))) => {
            for index in 0..was.len().max(now.len()) {
                descend(Segment::Item(index), was.get(index), now.get(index));
            }
        }
        (Some(was), Some(now)) if fields::same(was, now) => {}
        _ => found.push(Difference { path: path.clone(), was: was.cloned(), now: now.cloned() }),
    }
}

/// One that starts with `-` would be taken for a flag.
fn is_plain(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('-') && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
}

/// As in a JSON string, with nothing left that a terminal would hide or a shell's single quotes would end at.
fn escaped(name: &str) -> String {
    let spell = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_alphanumeric() || (matches!(c, ' '..='~') && !matches!(c, '\'' | '`')) => c.into(),
        _ => c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
    };
    name.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn sentences(was: &Value, now: &Value) -> Vec<String> {
        between(was, now).iter().map(Difference::to_string).collect()
    }

    #[test]
    fn every_difference_is_named_by_its_path_and_spelling_is_none() {
        let was = json!({"n": 6, "a": {"b": [1, 5]}, "gone": null, "x.y": "1"});
        let now = json!({"new": [], "x.y": 1, "a": {"b": [2, 5, 7]}, "n": 6.0});
        assert_eq!(
            sentences(&was, &now),
            [
                "`a.b[0]` was 1, and is now 2",
                "`a.b[2]` was missing, and is now 7",
                "`gone` was null, and is now missing",
                r#"`["x.y"]` was "1", and is now 1"#,
                "`new` was missing, and is now []",
            ]
        );
        assert_eq!(sentences(&json!({}), &json!([])), ["the body was {}, and is now []"]);
    }

    #[test]
    fn long_values_are_shown_where_they_part() {
        let [was, now] = ["yes", "no"].map(|word| json!(format!("{0}{word}{0}", "é".repeat(500))));
        let [sentence] = sentences(&was, &now).try_into().unwrap();
        assert!(sentence.contains("éyesé") && sentence.contains("énoé") && sentence.chars().count() < 250);
    }

    #[test]
    fn a_value_that_goes_empties_or_changes_its_type_is_lost() {
        let is_loss = |now: Value| between(&json!({"id": "a"}), &now)[0].is_loss();
        assert!([json!({}), json!({"id": null}), json!({"id": ""}), json!({"id": 1})].into_iter().all(is_loss));
        assert!(![json!({"id": "b"}), json!({"id": "a", "new": 1})].into_iter().any(is_loss));
    }
}
