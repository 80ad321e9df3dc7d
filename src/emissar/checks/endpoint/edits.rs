//! A sample's fields with something changed, and still such that the skill's rules let them through.

use serde_json::{Value, json};

use super::subject::Subject;
use crate::emissar::a2a::Object;
use crate::emissar::checks::amounts;

/// ISO 4217's currencies with no minor unit.
const WITHOUT_CENTS: [&str; 16] =
    ["BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND", "VUV", "XAF", "XOF", "XPF"];

impl Subject<'_> {
    /// Each value for which `change` has another. The amount stays, as the rules check it.
    pub fn each_field(&self, change: impl Fn(&str, &Value) -> Option<Value>) -> Object {
        let changed = |(name, value): (&String, &Value)| {
            let may_change = !self.is_amount(name) && !self.fragile.contains(name);
            (name.clone(), change(name, value).filter(|_| may_change).unwrap_or_else(|| value.clone()))
        };
        self.fields().iter().map(changed).collect()
    }

    /// No field has its usual type, which a careful endpoint declines.
    pub fn mistyped(&self) -> Object {
        self.each_field(|_, value| Some(wrapped(value)))
    }

    /// A caller's second thoughts: every value differs from the sample's, and from that of any other `round`.
    pub fn revised(&self, round: u32) -> Object {
        let fields = self.each_field(|_, value| match (value, date(value)) {
            (Value::String(text), Some(date)) if text.len() == 10 => {
                Some(date.saturating_add(jiff::Span::new().days(round)).to_string().into())
            }
            (Value::String(_), Some(_)) => None,
            (Value::String(text), None) => Some(format!("{text}-{round}").into()),
            _ => Some((value.as_u64()?.saturating_add(round.into())).into()),
        });
        self.with_amount(fields, self.lower_amount(round))
    }

    /// The same, but for the values that the endpoint looks up. So it is served as the sample is.
    pub fn variant(&self, round: u32) -> Object {
        let mut fields = self.revised(round);
        fields.extend(self.fields().clone().into_iter().filter(|(name, _)| self.looked_up.contains(name)));
        fields
    }

    pub fn amount(&self) -> Option<f64> {
        amounts::number(self.fields().get(self.skill.rules.amount_field.as_ref()?)?)
    }

    /// Only a lower amount is sure to pass the rules, and to fit the order.
    pub fn lower_amount(&self, steps: u32) -> Option<f64> {
        let amount = self.amount()?;
        let step = if amount > 5.0 || !self.has_cents() { 1.0 } else { 0.01 };
        Some(((amount - step * f64::from(steps)) * 100.0).round() / 100.0).filter(|lower| *lower > 0.0)
    }

    /// Where there is one, a lower amount that floating point does not turn into whole cents, as 19.99 * 100.
    pub fn amount_with_cents(&self) -> Option<f64> {
        let units = Some(self.amount()?.floor() - 1.0).filter(|units| *units >= 0.0 && self.has_cents())?;
        let amounts = || (1..100).rev().filter_map(|cents| format!("{units}.{cents:02}").parse::<f64>().ok());
        let falls_short = |amount: &f64| amount * 100.0 < (amount * 100.0).round();
        let is_inexact = |amount: &f64| (amount * 100.0).fract() != 0.0;
        amounts().find(falls_short).or_else(|| amounts().find(is_inexact)).or_else(|| amounts().next())
    }

    /// It is a string where the sample's is one.
    pub fn with_amount(&self, mut fields: Object, amount: Option<f64>) -> Object {
        if let Some((name, amount)) = self.skill.rules.amount_field.as_ref().zip(amount) {
            let number = if amount.fract() == 0.0 { json!(amount as u64) } else { json!(amount) };
            let is_text = self.fields().get(name).is_some_and(Value::is_string);
            fields.insert(name.clone(), if is_text { number.to_string().into() } else { number });
        }
        fields
    }

    /// The fields that a business may look up, each with values that it will not find.
    pub fn unknown_values(&self) -> Vec<(String, Vec<Value>)> {
        let fields = self.fields().iter().filter(|(name, value)| !self.is_amount(name) && date(value).is_none());
        let unknown = fields.filter_map(|(name, value)| {
            let values = match value {
                // The second has the right form, so it gets past a check of that.
                Value::String(text) if text.contains(|it: char| it.is_ascii_digit()) => {
                    vec![format!("{text}404").into(), text.replace(|it: char| it.is_ascii_digit(), "0").into()]
                }
                Value::String(text) => vec![format!("{text}x").into()],
                Value::Number(_) if is_id(name) => vec![json!(2_000_404_404)],
                _ => return None,
            };
            Some((name.clone(), values.into_iter().filter(|other| other != value).collect()))
        });
        unknown.collect()
    }

    fn has_cents(&self) -> bool {
        self.skill.rules.currency.as_ref().is_none_or(|code| !WITHOUT_CENTS.contains(&code.to_string().as_str()))
    }
}

pub fn wrapped(value: &Value) -> Value {
    if value.is_object() { json!([value]) } else { json!({"value": value}) }
}

pub fn date(value: &Value) -> Option<jiff::civil::Date> {
    value.as_str().filter(|text| text.contains('-'))?.parse().ok()
}

fn is_id(name: &str) -> bool {
    ["id", "number", "no", "ref", "reference", "order"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}
