//! Where an answer states the amount that was asked for, so that later answers can be held to their requests.

use serde_json::Value;

#[derive(Debug, Clone, Default)]
pub struct Echo {
    pointers: Vec<AmountPointer>,
    /// A sentence names it. Wording varies, so nothing is held to that.
    is_in_text: bool,
}

#[derive(Debug, Clone)]
struct AmountPointer {
    pointer: String,
    /// 100 where it is stated in cents.
    scale: f64,
}

const OWN_PLACE: &str = "/amount/value";

impl Echo {
    /// Every place at which this answer has the amount. Some may have it by chance.
    pub fn of(answer: &Value, asked: f64) -> Self {
        let mut pointers = Vec::new();
        for (pointer, leaf) in leaves(answer, String::new()) {
            let scales = [1.0, 100.0].into_iter();
            let scale = number(leaf).and_then(|found| scales.into_iter().find(|it| is_same(found / it, asked)));
            pointers.extend(scale.map(|scale| AmountPointer { pointer, scale }));
        }
        Self { pointers, is_in_text: names(answer, asked) }
    }

    /// Those that followed another amount, in `second`. The contract's own `amount` needs no such proof.
    pub fn confirmed(mut self, second: Option<(&Value, f64)>) -> Self {
        self.pointers.retain(|place| {
            (place.pointer == OWN_PLACE && place.scale == 1.0)
                || second.is_some_and(|(answer, asked)| place.read(answer).is_some_and(|it| is_same(it, asked)))
        });
        self.is_in_text &= second.is_some_and(|(answer, asked)| names(answer, asked));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.pointers.is_empty() && !self.is_in_text
    }

    /// A place that states another amount than was asked for, and that amount.
    pub fn misstatement(&self, answer: &Value, asked: f64) -> Option<(String, f64)> {
        self.pointers.iter().find_map(|place| {
            let stated = place.read(answer).filter(|stated| !is_same(*stated, asked))?;
            Some((place.pointer[1..].replace('/', "."), stated))
        })
    }
}

impl AmountPointer {
    fn read(&self, answer: &Value) -> Option<f64> {
        Some(number(answer.pointer(&self.pointer)?)? / self.scale)
    }
}

/// Whether the answer has this number anywhere, as a value or as a word.
pub fn names(answer: &Value, amount: f64) -> bool {
    // Ids, dates and times stay whole, and so are no numbers.
    let is_gap = |character: char| !character.is_alphanumeric() && !".,:/-_".contains(character);
    let in_words = |text: &str| {
        let words = text.split(is_gap).map(|word| word.trim_end_matches(['.', ',', ':']).replace(',', ""));
        words.filter_map(|word| word.parse().ok()).any(|found| is_same(found, amount))
    };
    leaves(answer, String::new()).into_iter().any(|(_, leaf)| match leaf {
        Value::String(text) => in_words(text),
        _ => leaf.as_f64().is_some_and(|found| is_same(found, amount)),
    })
}

/// A JSON number, or a string that is one.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite())
}

/// To within half a cent, which allows for floating point.
pub fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() < 0.005
}

fn leaves(value: &Value, pointer: String) -> Vec<(String, &Value)> {
    let inner = |key: &str, value| leaves(value, format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")));
    match value {
        Value::Object(members) => members.iter().flat_map(|(key, value)| inner(key, value)).collect(),
        Value::Array(items) => items.iter().enumerate().flat_map(|(at, item)| inner(&at.to_string(), item)).collect(),
        leaf => vec![(pointer, leaf)],
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_place_that_follows_the_request_is_held_to_it() {
        let answer = |paid: f64| json!({"data": {"total": 40, "cents": paid * 100.0, "paid": format!("{paid:.2}")}});
        let echo = Echo::of(&answer(40.0), 40.0).confirmed(Some((&answer(39.0), 39.0)));
        assert_eq!(echo.misstatement(&answer(19.99), 19.99), None);
        assert_eq!(echo.misstatement(&answer(7.0), 19.99), Some(("data.cents".into(), 7.0)));
    }

    #[test]
    fn the_contracts_amount_is_held_even_if_it_never_follows() {
        let fixed = json!({"amount": {"value": 40}});
        let echo = Echo::of(&fixed, 40.0).confirmed(Some((&fixed, 39.0)));
        assert_eq!(echo.misstatement(&fixed, 39.0), Some(("amount.value".into(), 40.0)));
    }

    #[test]
    fn a_number_in_an_id_or_a_time_is_no_amount() {
        assert!(names(&json!({"message": "We paid $1,200.00."}), 1200.0));
        assert!(!names(&json!(["PO-40", "12:40:00", "40a", 41]), 40.0));
    }
}
