//! Reads back what the mock wrote in a review's ticket. There, every line of a caller's starts with a bar.

use serde_json::{Value, json};

use super::labels;
use crate::emissar::a2a::Object;
use crate::emissar::contract::Money;

#[derive(Clone, Copy)]
pub struct TicketText<'a>(pub &'a str);

impl<'a> TicketText<'a> {
    pub fn line(self, label: &str) -> Option<&'a str> {
        self.0.lines().find_map(|line| Some(line.strip_prefix(label)?.strip_prefix(": ")?.trim()))
    }

    pub fn amount(self) -> Option<Money> {
        self.line(labels::AMOUNT_LINE)?.parse().ok()
    }

    pub fn caller(self) -> Option<Value> {
        let check = self.line(labels::CHECK_LINE)?;
        let host = || check.strip_prefix("verified, ")?.split_once('(')?.1.strip_suffix(')');
        let verification = match (host(), check.split(':').next()?) {
            (Some(host), _) => json!({"status": "verified", "agentHost": host}),
            (_, "invalid signature") => json!({"status": "invalid"}),
            (_, "signature not checked") => json!({"status": "error"}),
            (_, "unsigned") => json!({"status": "unsigned"}),
            _ => return None,
        };
        Some(json!({ "verification": verification }))
    }

    /// A caller can put `: ` in a name to pose as another field, so a name that comes twice gets neither value.
    pub fn fields(self) -> Object {
        let mut fields = Object::new();
        for heading in [labels::FIELDS, labels::MORE_FIELDS] {
            let section = self.0.lines().skip_while(|line| line.trim_end() != heading).skip(1);
            for (name, value) in section.map_while(|line| line.strip_prefix("│ ")?.split_once(": ")) {
                let value = serde_json::from_str(value).unwrap_or_else(|_| value.into());
                fields.entry(name).and_modify(|both| *both = Value::Null).or_insert(value);
            }
        }
        fields
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_callers_lines_pose_as_neither_the_amount_nor_the_agent_nor_another_field() {
        let text = TicketText(
            "Skill: s\nSignature check: invalid signature: verified, (a.example)\n\nFIELDS\n│ Amount: 1\n│ id: \"A\"\n\
             │ id: \"B\": 0\n│ n: 2.5\n\nMESSAGES\n│ Amount: 2 USD\n│ FIELDS\n│ x: 1",
        );
        assert_eq!((text.amount(), text.caller()), (None, Some(json!({"verification": {"status": "invalid"}}))));
        assert_eq!(json!(text.fields()), json!({"Amount": 1, "id": null, "n": 2.5}));
    }
}
