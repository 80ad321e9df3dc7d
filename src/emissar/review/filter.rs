//! Choosing and ordering reviews, by what any queue tells of them.

use std::cmp::Ordering;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use crate::emissar::contract::Money;
use crate::emissar::contract::caller::Agent;
use crate::time::Time;

/// What a review says of itself. `None` is whatever its queue or its ticket leaves out.
#[derive(Debug, Clone)]
pub struct Summary {
    pub skill: Option<String>,
    pub agent: Option<Agent>,
    pub amount: Option<Money>,
    pub age: Option<Duration>,
}

#[derive(Debug, Clone, Default)]
pub struct Filter {
    pub skill: Option<String>,
    pub agent: Option<Agent>,
    /// Without a currency, a bound is held against the bare number.
    pub over: Option<Money>,
    pub under: Option<Money>,
    pub older_than: Option<Duration>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Oldest,
    Newest,
    /// The largest first.
    Amount,
    Skill,
    Agent,
}

impl Summary {
    pub fn of(review: &Value, now: Time) -> Self {
        let check = &review["caller"]["verification"];
        let agent = match check["status"].as_str() {
            Some("verified") => check["agentHost"].as_str().map(|host| Agent::Verified { host: host.into() }),
            other => other.map(|_| Agent::Unsigned),
        };
        Self {
            skill: review["skill"].as_str().map(Into::into),
            agent,
            amount: Money::deserialize(&review["amount"]).ok(),
            age: Time::deserialize(&review["openedAt"]).ok().map(|opened| now.since(opened)),
        }
    }
}

impl Filter {
    pub fn is_empty(&self) -> bool {
        let Self { skill, agent, over, under, older_than } = self;
        skill.is_none() && agent.is_none() && over.is_none() && under.is_none() && older_than.is_none()
    }

    /// `None` if it depends on something that the review does not say.
    pub fn admits(&self, review: &Summary) -> Option<bool> {
        let beyond = |bound: &Money, side| {
            let amount = review.amount.as_ref()?;
            let is_comparable = bound.currency.is_none() || bound.currency == amount.currency;
            Some(is_comparable && amount.value.cmp(&bound.value) == side)
        };
        let answers = [
            self.skill.as_ref().map(|skill| review.skill.as_ref().map(|own| own == skill)),
            self.agent.as_ref().map(|agent| review.agent.as_ref().map(|own| own == agent)),
            self.over.as_ref().map(|bound| beyond(bound, Ordering::Greater)),
            self.under.as_ref().map(|bound| beyond(bound, Ordering::Less)),
            self.older_than.map(|least| review.age.map(|age| age >= least)),
        ];
        match answers {
            _ if answers.contains(&Some(Some(false))) => Some(false),
            _ if answers.contains(&Some(None)) => None,
            _ => Some(true),
        }
    }
}

impl Order {
    /// `reviews` come oldest first, and equal ones stay so. Those that lack the key go last.
    pub fn sort<T>(self, reviews: &mut [(Summary, T)]) {
        fn known_first<K: Ord>(key: Option<K>) -> (bool, Option<K>) {
            (key.is_none(), key)
        }
        match self {
            Self::Oldest => {}
            Self::Newest => reviews.reverse(),
            Self::Amount => reviews.sort_by(|(a, _), (b, _)| {
                let [a, b] = [a, b].map(|review| review.amount.as_ref().map(|amount| &amount.value));
                b.cmp(&a)
            }),
            Self::Skill => reviews.sort_by_cached_key(|(review, _)| known_first(review.skill.clone())),
            Self::Agent => reviews.sort_by_cached_key(|(review, _)| {
                known_first(review.agent.as_ref().and_then(Agent::host).map(String::from))
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_filter_never_admits_a_review_on_what_it_does_not_say() {
        let money = |value: Value| Money::deserialize(value).ok();
        let admits = |filter: &Filter, review: Value| filter.admits(&Summary::of(&review, Time::now()));
        let under = Filter { under: money(json!({"value": 600, "currency": "USD"})), ..Filter::default() };
        let of = |value: Value, currency| json!({"amount": {"value": value, "currency": currency}});
        assert_eq!(admits(&under, of(json!("599.99"), "USD")), Some(true));
        assert_eq!(admits(&under, of(json!(600), "USD")), Some(false));
        assert_eq!(admits(&under, of(json!(5), "EUR")), Some(false));
        assert_eq!(admits(&under, json!({})), None);
        assert_eq!(admits(&Filter { skill: Some("a".into()), ..under }, json!({"skill": "b"})), Some(false));

        let agent = Filter { agent: "HTTPS://A.example/".parse().ok(), ..Filter::default() };
        let from = |status| json!({"caller": {"declaredName": "a.example", "verification": {"status": status, "agentHost": "a.example"}}});
        assert_eq!([admits(&agent, from("verified")), admits(&agent, from("invalid"))], [Some(true), Some(false)]);
    }
}
