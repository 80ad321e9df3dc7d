//! Amounts of money, compared as decimals.

use std::fmt;
use std::ops::AddAssign;
use std::str::FromStr;

use bigdecimal::BigDecimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Number, Value};

/// A number from zero up.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(extend("type" = ["number", "string"], "minimum" = 0))]
pub struct Amount(#[schemars(with = "Value")] BigDecimal);

/// Three capital letters.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(extend("pattern" = "^[A-Z]{3}$"))]
pub struct Currency(String);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Money {
    pub value: Amount,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<Currency>,
}

impl Amount {
    /// A JSON number, or a plain decimal string such as `"1200.50"`.
    pub fn read(value: &Value) -> Option<Self> {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let text = match value {
            Value::Number(number) if number.as_f64()? >= 0.0 => number.to_string(),
            Value::String(text) if text.splitn(2, '.').all(is_digits) && text.parse::<f64>().ok()?.is_finite() => {
                text.clone()
            }
            _ => return None,
        };
        text.parse().ok().map(Self)
    }

    /// The nearest JSON number.
    pub fn to_number(&self) -> Number {
        let text = self.0.normalized().to_plain_string();
        text.parse().unwrap_or(Number::from(u64::MAX))
    }

    /// An amount above this one and at most `ceiling`, as round as there is room for.
    pub fn just_over(&self, ceiling: Option<&Self>) -> Option<Self> {
        let next = Self(&self.0 + 1);
        let chosen = ceiling.filter(|ceiling| **ceiling < next).unwrap_or(&next);
        (chosen > self).then(|| chosen.clone())
    }
}

impl AddAssign<&Self> for Amount {
    fn add_assign(&mut self, other: &Self) {
        self.0 += &other.0;
    }
}

impl TryFrom<Value> for Amount {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        Self::read(&value).ok_or("an amount is a number from 0, such as 500 or 1200.50")
    }
}

/// A number, unless a double would round it: then a decimal string, which reads back exactly.
impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = Value::Number(self.to_number());
        if Self::read(&number).as_ref() == Some(self) {
            number.serialize(serializer)
        } else {
            serializer.collect_str(self)
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shortest = self.0.normalized();
        let shown = if shortest.fractional_digit_count() == 1 { shortest.with_scale(2) } else { shortest };
        f.write_str(&shown.to_plain_string())
    }
}

impl TryFrom<String> for Currency {
    type Error = &'static str;

    fn try_from(code: String) -> Result<Self, Self::Error> {
        let is_valid = code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_uppercase());
        is_valid.then_some(Self(code)).ok_or("a currency is three capital letters, such as \"USD\"")
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Money {
    /// Whether approving this also approves `other`: no more, and in the same currency.
    pub fn covers(&self, other: &Self) -> bool {
        self.currency == other.currency && other.value <= self.value
    }

    /// One sum for each currency, since nothing is converted.
    pub fn totals(amounts: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut totals: Vec<Self> = Vec::new();
        for amount in amounts {
            match totals.iter_mut().find(|total| total.currency == amount.currency) {
                Some(total) => total.value += &amount.value,
                None => totals.push(amount),
            }
        }
        totals
    }
}

/// `1200.50`, or with its currency `1200.50 USD`.
impl FromStr for Money {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write a plain number such as 1200.50, with or without a currency such as USD after it";
        let text = text.trim();
        let (number, code) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let currency = (!code.is_empty()).then(|| Currency::try_from(code.to_uppercase())).transpose();
        Ok(Self { value: Amount::read(&number.trim().into()).ok_or(FORM)?, currency: currency.or(Err(FORM))? })
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.currency {
            Some(currency) => write!(f, "{} {currency}", self.value),
            None => self.value.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_amount_is_a_number_from_zero_or_a_plain_decimal_string() {
        for good in [json!(0), json!(-0.0), json!(6.5), json!(1e300), json!("1200.50"), json!("007")] {
            assert!(Amount::read(&good).is_some(), "{good}");
        }
        let bad = json!([-5, "-5", "1,200", "1e3", "1.", ".5", "1.2.3", " 5", "", "٥", true, [5], "9".repeat(400)]);
        for bad in bad.as_array().unwrap() {
            assert!(Amount::read(bad).is_none(), "{bad}");
        }
    }

    #[test]
    fn totals_are_exact_and_never_mix_currencies() {
        let amounts = json!([{"value": 0.1, "currency": "USD"}, {"value": 7}, {"value": 0.2, "currency": "USD"}]);
        let totals = Money::totals(Vec::<Money>::deserialize(amounts).unwrap());
        assert_eq!(Vec::from_iter(totals.iter().map(Money::to_string)), ["0.30 USD", "7"]);
    }

    #[test]
    fn amounts_compare_as_decimals_and_survive_being_stored() {
        let amount = |value| Amount::read(&value).unwrap();
        assert_eq!(amount(json!(0.1)), amount(json!("0.10")));
        let hair_over = amount(json!("500.00000000000000000001"));
        assert!(hair_over > amount(json!(500)));
        assert_eq!(amount(json!(hair_over)), hair_over);
        assert_eq!(json!([amount(json!("1200.50")), amount(json!(5000.0))]).to_string(), "[1200.5,5000]");
    }
}
