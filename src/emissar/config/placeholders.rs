//! `{{uuid}}` and the like, in samples and scenarios: values that are new for each task.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use jiff::civil::Date;
use serde_json::Value;

use crate::emissar::a2a::Object;
use crate::random;

/// What the placeholders stand for within one task. A name that is not known stays as it was written.
#[derive(Debug, Clone)]
pub struct Placeholders {
    uuid: String,
    number: u32,
    today: Date,
    /// What a scenario has captured, and what `--fresh` printed.
    named: Object,
}

/// Starts the name of a field that `--fresh` printed.
pub const FRESH: &str = "fresh.";
pub const BUILT_IN: &str = "{{uuid}}, {{number}}, {{today}}, {{today+7}} or {{today-7}}";

impl Placeholders {
    /// `fresh` is what `--fresh` printed for it.
    pub fn for_new_task(fresh: &Object) -> Self {
        let named = fresh.iter().map(|(name, value)| (format!("{FRESH}{name}"), value.clone())).collect();
        let today = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date();
        Self { uuid: random::uuid(), number: next_number(), today, named }
    }

    pub fn define(&mut self, name: &str, value: Value) {
        self.named.insert(name.into(), value);
    }

    pub fn fill_fields(&self, fields: &Object) -> Object {
        fields.iter().map(|(name, value)| (name.clone(), self.fill(value))).collect()
    }

    pub fn fill_text(&self, text: &str) -> String {
        let piece = |(written, name): (&str, Option<&str>)| match name.and_then(|name| self.value(name)) {
            Some(Value::String(text)) => text,
            Some(other) => other.to_string(),
            None => written.into(),
        };
        pieces(text).map(piece).collect()
    }

    pub fn knows(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    /// A placeholder that is the whole string keeps its value's type.
    fn fill(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => {
                let whole = pieces(text).next().filter(|(written, _)| written.len() == text.len());
                whole.and_then(|(_, name)| self.value(name?)).unwrap_or_else(|| self.fill_text(text).into())
            }
            Value::Array(items) => items.iter().map(|item| self.fill(item)).collect(),
            Value::Object(members) => self.fill_fields(members).into(),
            other => other.clone(),
        }
    }

    fn value(&self, name: &str) -> Option<Value> {
        match name {
            "uuid" => Some(self.uuid.as_str().into()),
            "number" => Some(self.number.into()),
            _ => self.named.get(name).cloned().or_else(|| self.date(name)),
        }
    }

    fn date(&self, name: &str) -> Option<Value> {
        let days = match name.strip_prefix("today")?.replace(' ', "").as_str() {
            "" => 0,
            signed if signed.starts_with(['+', '-']) => signed.parse::<i16>().ok()?,
            _ => return None,
        };
        Some(self.today.checked_add(jiff::Span::new().days(days)).ok()?.to_string().into())
    }
}

pub fn is_built_in(name: &str) -> bool {
    Placeholders::for_new_task(&Object::new()).knows(name)
}

/// The name of each placeholder in the value's strings.
pub fn names(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => pieces(text).filter_map(|(_, name)| name).collect(),
        Value::Array(items) => items.iter().flat_map(names).collect(),
        Value::Object(members) => members.values().flat_map(names).collect(),
        _ => Vec::new(),
    }
}

/// The text in pieces, each as written, and with its name if it is a placeholder.
fn pieces(mut rest: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let inside = rest.strip_prefix("{{").and_then(|inside| {
            let (name, after) = inside.split_at(inside.find(['{', '}'])?);
            after.starts_with("}}").then_some(name)
        });
        let plain = || rest[first.len_utf8()..].find('{').map_or(rest.len(), |index| index + first.len_utf8());
        let (written, after) = rest.split_at(inside.map_or_else(plain, |name| name.len() + "{{}}".len()));
        rest = after;
        Some((written, inside.map(str::trim)))
    })
}

/// Nine digits, which fit a 32-bit column. They count up from a random start, so a run never repeats one.
fn next_number() -> u32 {
    static NEXT: LazyLock<AtomicU32> = LazyLock::new(|| (u32::from_le_bytes(random::bytes()) % 900_000_000).into());
    100_000_000 + NEXT.fetch_add(1, Ordering::Relaxed) % 900_000_000
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    fn on_new_years_eve() -> Placeholders {
        let named = Object::from_iter([("booking".into(), json!(17))]);
        Placeholders { uuid: "U".into(), number: 5, today: Date::constant(2026, 12, 31), named }
    }

    #[test]
    fn a_whole_string_keeps_its_type_and_an_unknown_name_stays() {
        let written = json!({
            "a": ["{{number}}", "PO-{{ number }}-{{uuid}}", "{{booking}}", "{{{booking}}}"],
            "b": {"c": "{{today+7}}T10:00", "d": "{{today - 31}}", "e": "{{today}}"},
            "f": ["{{name}}", "{{today7}}", "{{today+99999}}", "{{uuid}", "é{"],
        });
        let mut filled = written.clone();
        filled["a"] = json!([5, "PO-5-U", 17, "{17}"]);
        filled["b"] = json!({"c": "2027-01-07T10:00", "d": "2026-11-30", "e": "2026-12-31"});
        assert_eq!(on_new_years_eve().fill(&written), filled);
        assert_eq!(names(&written["f"]), ["name", "today7", "today+99999"]);
    }

    #[test]
    fn each_task_gets_values_of_its_own() {
        let [one, other] = [(); 2].map(|()| Placeholders::for_new_task(&Object::new()));
        assert!(one.uuid != other.uuid && one.number != other.number);
        assert_eq!(one.fill_text("{{number}}").len(), 9);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn text_with_no_known_name_is_never_changed(text in "[{} aé+7]{0,30}") {
            prop_assert_eq!(on_new_years_eve().fill(&json!(text)), json!(text));
        }
    }
}
