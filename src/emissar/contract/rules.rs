//! A skill's rules, and what they say about a request's fields.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Amount, Currency, Money, fields};
use crate::emissar::a2a::Object;
use crate::error::Flaw;

#[derive(Debug, Clone, Default)]
pub struct Rules {
    pub required_fields: Vec<String>,
    pub amount_field: Option<String>,
    pub amount_limit: Option<Amount>,
    pub review_amount_over: Option<Amount>,
    pub currency: Option<Currency>,
    pub callers: Callers,
    pub step_up: bool,
    pub refuse_after_reports: Option<u32>,
}

/// The least that a skill asks of its callers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Callers {
    #[default]
    Any,
    Signed,
    Known,
}

/// The first rule that a request meets, in the order in which they apply.
#[derive(Debug, Clone, PartialEq)]
pub enum Ruling {
    /// `unusable_amount` is there, but is no amount.
    Incomplete {
        missing: Vec<String>,
        unusable_amount: Option<String>,
    },
    OverLimit {
        amount: Money,
        limit: Money,
    },
    OverThreshold(Money),
    Passes(Option<Money>),
}

impl Rules {
    pub fn apply(&self, fields: &Object) -> Ruling {
        let present = |name: &String| fields.get(name).filter(|value| !fields::is_empty(value));
        let unlisted_amount = self.amount_field.iter().filter(|name| !self.required_fields.contains(name));
        let required = self.required_fields.iter().chain(unlisted_amount);
        let missing: Vec<_> = required.filter(|name| present(name).is_none()).cloned().collect();
        let read = self.amount_field.as_ref().and_then(present).map(Amount::read);
        let unusable_amount = self.amount_field.clone().filter(|_| read == Some(None));
        if !missing.is_empty() || unusable_amount.is_some() {
            return Ruling::Incomplete { missing, unusable_amount };
        }
        let Some(amount) = read.flatten().map(|amount| self.money(amount)) else {
            return Ruling::Passes(None);
        };
        match self.exceeded_limit(&amount) {
            Some(limit) => Ruling::OverLimit { amount, limit },
            None if self.is_over_threshold(&amount) => Ruling::OverThreshold(amount),
            None => Ruling::Passes(Some(amount)),
        }
    }

    /// An amount in the skill's currency.
    pub fn money(&self, value: Amount) -> Money {
        Money { value, currency: self.currency.clone() }
    }

    pub fn threshold(&self) -> Option<Money> {
        self.review_amount_over.clone().map(|value| self.money(value))
    }

    pub fn limit(&self) -> Option<Money> {
        self.amount_limit.clone().map(|value| self.money(value))
    }

    /// Nothing is converted: the bare number meets the threshold, whatever its currency.
    pub fn is_over_threshold(&self, amount: &Money) -> bool {
        self.review_amount_over.as_ref().is_some_and(|threshold| amount.value > *threshold)
    }

    /// What is odd about the amount in an answer, where the caller `asked` for one. Each names its fix after a `;`.
    pub fn doubts(&self, asked: Option<&Amount>, answered: &Money) -> Vec<Flaw> {
        let answered = Money { currency: answered.currency.clone().or(self.currency.clone()), ..answered.clone() };
        let slip = asked.and_then(|asked| Some((asked, slip(asked, &answered.value)?)));
        let slip = slip.map(|(asked, (likeness, fix))| {
            Flaw::new(format!("the answer's amount is {answered} for a request of {asked}, {likeness}"), fix)
        });
        let currency = self.currency.as_ref().filter(|own| answered.currency.as_ref() != Some(own)).map(|own| {
            Flaw::new(
                format!("the answer's amount is {answered}, but the skill's rules are in {own}"),
                format!("nothing is converted, so answer in {own}"),
            )
        });
        let limit = self.exceeded_limit(&answered).map(|limit| {
            Flaw::new(format!("the answer's amount, {answered}, is over `amountLimit` ({limit}), which stops only the caller's amount"), "hold what you pay to the limit yourself")
        });
        slip.into_iter().chain(currency).chain(limit).collect()
    }

    pub fn exceeded_limit(&self, amount: &Money) -> Option<Money> {
        self.limit().filter(|limit| amount.value > limit.value)
    }
}

/// An answer may add tax or take off a fee. These differences are too round for that.
fn slip(asked: &Amount, answered: &Amount) -> Option<(&'static str, &'static str)> {
    let factor = answered.to_number().as_f64()? / asked.to_number().as_f64()?;
    let is = |round: f64| (factor / round - 1.0).abs() < 1e-6;
    if is(100.0) {
        Some((
            "which looks like cents",
            "state `amount.value` in whole units, as the request does, and check what was paid",
        ))
    } else if is(0.01) {
        Some(("as if the request were in cents", "read it in whole units, as the rules do, and check what was paid"))
    } else if factor == 0.0 || [2.0, 10.0, 1000.0].into_iter().any(is) {
        Some(("which is no fee or tax", "state the amount that was paid, and check that it is the one asked for"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_amount_in_cents_is_doubted_and_one_with_tax_is_not() {
        let doubts = |asked: f64, answered: f64| {
            let [asked, answered] = [asked, answered].map(|number| Amount::read(&json!(number)).unwrap());
            Rules::default()
                .doubts(Some(&asked), &Money { value: answered, currency: None })
                .iter()
                .map(ToString::to_string)
                .collect::<String>()
        };
        assert!(doubts(19.99, 1999.0).contains("looks like cents") && doubts(40.0, 0.4).contains("in cents"));
        assert!(doubts(40.0, 80.0).contains("no fee") && doubts(40.0, 0.0).contains("no fee"));
        assert_eq!([doubts(40.0, 40.0), doubts(40.0, 43.2), doubts(0.0, 0.0)], ["", "", ""]);
    }
}
