//! What the business's system answers a turn with, and every way in which that can break the contract.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields::type_name;
use super::limits::{self, cut};
use super::{Amount, Currency, Money};
use crate::emissar::a2a::{Artifact, Content, Object, Part};
use crate::error::Flaw;

/// An answer that keeps the contract, with its strings cut to their limits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// They get their ids when Front Door takes the answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub artifacts: Vec<Artifact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Money>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Completed,
    InputRequired,
    Rejected,
    NeedsHuman,
}

/// A turn that got no usable answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Breakdown {
    /// The general message for the calling agent.
    pub told: String,
    /// What really happened, and what to do about it.
    pub reason: Flaw,
}

pub const DEFAULT_ARTIFACT_NAME: &str = "Result";

impl Answer {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: Some(message.into()), artifacts: Vec::new(), amount: None }
    }

    pub fn parse(body: &[u8]) -> Result<Self, Flaw> {
        if body.is_empty() {
            return Err(Flaw::new("the answer is empty", r#"send JSON such as {"status":"completed"}"#));
        }
        if body.starts_with(b"\xEF\xBB\xBF") {
            return Err(Flaw::new("the answer starts with a byte-order mark", "send UTF-8 without one"));
        }
        let text = std::str::from_utf8(body).map_err(|_| Flaw::new("the answer is not UTF-8", "encode it as UTF-8"))?;
        match serde_json::from_str(text) {
            Ok(value) => Self::from_value(&value),
            Err(error) => Err(Flaw::new(
                format!("the answer is not JSON ({error}): it starts `{}`", cut(text, 40)),
                "send one JSON object",
            )),
        }
    }

    pub fn from_value(value: &Value) -> Result<Self, Flaw> {
        let members = value
            .as_object()
            .ok_or_else(|| Flaw::new(format!("the answer is {}", type_name(value)), "send a JSON object"))?;
        let root = Node { path: String::new(), members };
        const STATUSES: &str = "completed, input_required, rejected or needs_human";
        let status = root.required("status", STATUSES, Value::as_str)?;
        let artifacts = root.objects("artifacts", limits::ARTIFACTS)?.unwrap_or_default();
        Ok(Self {
            status: Status::deserialize(Value::from(status)).map_err(|_| {
                root.fault("status", &format!("is \"{}\"", cut(status, 40)), &format!("send {STATUSES}"))
            })?,
            message: root.text("message", limits::MESSAGE_CHARS)?,
            artifacts: artifacts.iter().map(artifact).collect::<Result<_, _>>()?,
            amount: root
                .optional("amount", r#"an object such as {"value": 12.5}"#, Value::as_object)?
                .map(money)
                .transpose()?,
        })
    }
}

impl Breakdown {
    pub fn http_status(status: u16, reason: Flaw) -> Self {
        Self { told: format!("The business's system returned an error (HTTP {status}). Try again later."), reason }
    }

    pub fn errored(reason: Flaw) -> Self {
        Self { told: "The business's system returned an error. Try again later.".into(), reason }
    }

    pub fn unreadable(reason: Flaw) -> Self {
        Self { told: "The business's system gave an answer that could not be read. Try again later.".into(), reason }
    }

    pub fn unreachable(reason: Flaw) -> Self {
        Self { told: "The business's system could not be reached. Try again later.".into(), reason }
    }

    pub fn timed_out(reason: Flaw) -> Self {
        Self { told: "The business's system did not answer in time. Try again later.".into(), reason }
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

fn artifact(node: &Node<'_>) -> Result<Artifact, Flaw> {
    let parts = node.objects("parts", limits::PARTS)?.filter(|parts| !parts.is_empty());
    let parts = parts
        .ok_or_else(|| node.fault("parts", "is missing or empty", "send 1 to 20 parts, or leave the artifact out"))?;
    Ok(Artifact {
        artifact_id: String::new(),
        name: Some(node.text("name", limits::NAME_CHARS)?.unwrap_or(DEFAULT_ARTIFACT_NAME.into())),
        description: node.text("description", limits::DESCRIPTION_CHARS)?,
        parts: parts.iter().map(part).collect::<Result<_, _>>()?,
    })
}

fn part(node: &Node<'_>) -> Result<Part, Flaw> {
    let text = node.optional("text", "a string", Value::as_str)?;
    let content = match (text, node.optional("data", "a JSON object", |data| data.is_object().then_some(data))?) {
        (Some(text), None) => Content::Text(cut(text, limits::TEXT_CHARS).into()),
        (None, Some(data)) if limits::depth(data) > limits::DATA_DEPTH => {
            return Err(node.fault(
                "data",
                &format!("is nested more than {} levels deep", limits::DATA_DEPTH),
                "flatten it",
            ));
        }
        (None, Some(data)) => Content::Data(data.clone()),
        (Some(_), Some(_)) => return Err(node.fault("text", "stands beside `data`", "send them as two parts")),
        (None, None) => {
            return Err(node.fault(
                "text",
                "is missing, and so is `data`",
                "send one of them, as files are not supported",
            ));
        }
    };
    Ok(Part { media_type: node.text("mediaType", usize::MAX)?, ..Part::new(content) })
}

fn money(members: &Object) -> Result<Money, Flaw> {
    let node = Node { path: "amount.".into(), members };
    let value = node.required("value", "a number", |value| value.is_number().then_some(value))?;
    let currency =
        node.optional("currency", "a string", Value::as_str)?.map(|code| Currency::try_from(code.to_owned()));
    Ok(Money {
        value: Amount::read(value).ok_or_else(|| node.fault("value", "is negative", "send a number from 0"))?,
        currency: currency
            .transpose()
            .map_err(|_| node.fault("currency", "is not three capital letters", "send a code such as \"USD\""))?,
    })
}

/// An object of the answer, which knows its own path.
struct Node<'a> {
    path: String,
    members: &'a Object,
}

impl<'a> Node<'a> {
    fn fault(&self, name: &str, problem: &str, fix: &str) -> Flaw {
        Flaw::new(format!("the answer's `{}{name}` {problem}", self.path), fix)
    }

    fn required<T>(&self, name: &str, wanted: &str, read: impl Fn(&'a Value) -> Option<T>) -> Result<T, Flaw> {
        let value = self.members.get(name);
        let found = value.map_or("missing", type_name);
        value.and_then(read).ok_or_else(|| self.fault(name, &format!("is {found}"), &format!("send {wanted}")))
    }

    fn optional<T>(&self, name: &str, wanted: &str, read: impl Fn(&'a Value) -> Option<T>) -> Result<Option<T>, Flaw> {
        match self.members.get(name) {
            None => Ok(None),
            Some(Value::Null) => Err(self.fault(name, "is null", "leave it out")),
            Some(_) => self.required(name, wanted, read).map(Some),
        }
    }

    /// An empty string says nothing, so it counts as left out.
    fn text(&self, name: &str, limit: usize) -> Result<Option<String>, Flaw> {
        let text = self.optional(name, "a string", Value::as_str)?;
        Ok(text.filter(|text| !text.is_empty()).map(|text| cut(text, limit).into()))
    }

    fn objects(&self, name: &str, limit: usize) -> Result<Option<Vec<Self>>, Flaw> {
        let Some(items) = self.optional(name, "an array", Value::as_array)? else { return Ok(None) };
        if items.len() > limit {
            return Err(self.fault(name, &format!("has {} elements", items.len()), &format!("send at most {limit}")));
        }
        let node = |(index, item): (usize, &'a Value)| match item.as_object() {
            Some(members) => Ok(Self { path: format!("{}{name}[{index}].", self.path), members }),
            None => Err(self.fault(&format!("{name}[{index}]"), &format!("is {}", type_name(item)), "send an object")),
        };
        items.iter().enumerate().map(node).collect::<Result<_, _>>().map(Some)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn completed(name: &str, value: Value) -> Result<Answer, Flaw> {
        Answer::from_value(&json!({"status": "completed", "unknown": null, name: value}))
    }

    #[test]
    fn each_breach_of_the_contract_names_its_place_and_its_fix() {
        let part = json!({"text": "a"});
        for (name, value, expected) in [
            ("amount", json!({"value": "12"}), "the answer's `amount.value` is a string; send a number"),
            ("amount", json!({"value": -1}), "`amount.value` is negative"),
            ("amount", json!({"value": 1, "currency": "usd"}), "`amount.currency` is not three capital letters"),
            ("amount", json!(12), "`amount` is a number"),
            ("message", Value::Null, "`message` is null; leave it out"),
            ("status", json!("done"), "`status` is \"done\""),
            ("artifacts", json!(vec![json!({"parts": [part]}); 11]), "`artifacts` has 11 elements"),
            ("artifacts", json!([{"parts": vec![&part; 21]}]), "`artifacts[0].parts` has 21 elements"),
            ("artifacts", json!([{"parts": []}]), "`artifacts[0].parts` is missing or empty"),
            ("artifacts", json!([{"parts": [part, {"data": [1]}]}]), "`artifacts[0].parts[1].data` is an array"),
            ("artifacts", json!([{"parts": [{"url": "https://f.example"}]}]), "files are not supported"),
            ("artifacts", json!([{"parts": [{"text": "a", "data": {}}]}]), "two parts"),
        ] {
            let fault = completed(name, value).unwrap_err();
            assert!(fault.to_string().contains(expected), "{fault}");
        }
    }

    #[test]
    fn a_body_that_is_not_one_json_object_in_plain_utf8_is_unreadable() {
        for (body, expected) in [
            (&b""[..], "empty"),
            (b"\xEF\xBB\xBF{\"status\":\"completed\"}", "byte-order mark"),
            (b"{\"status\":\"completed\",\"message\":\"\xE9\"}", "not UTF-8"),
            (b"OK", "starts `OK`"),
            (b"[]", "an array"),
            (b"{}", "`status` is missing"),
        ] {
            assert!(Answer::parse(body).unwrap_err().to_string().contains(expected), "{expected}");
        }
    }

    #[test]
    fn ten_artifacts_of_twenty_parts_pass_and_only_strings_are_cut() {
        let long = "x".repeat(9_000);
        let full = json!({"name": long, "description": long, "parts": vec![json!({"text": long}); 20]});
        let artifact = completed("artifacts", json!(vec![full; 10])).unwrap().artifacts.remove(9);
        let lengths = [
            artifact.name.unwrap().len(),
            artifact.description.unwrap().len(),
            artifact.parts[19].as_text().unwrap().len(),
        ];
        assert_eq!(lengths, [200, 1_000, 8_000]);
        assert_eq!(completed("message", long.into()).unwrap().message.unwrap().len(), 4_000);
    }

    #[test]
    fn an_artifact_without_a_name_is_called_result() {
        let answer = completed("artifacts", json!([{"parts": [{"data": {}}]}])).unwrap();
        assert_eq!(answer.artifacts[0].name.as_deref(), Some("Result"));
    }
}
