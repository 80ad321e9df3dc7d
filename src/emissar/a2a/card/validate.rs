//! Checks a card against A2A.

use std::collections::HashSet;

use serde_json::Value;

use super::schema::{self, Field, Presence, Shape, path};
use super::{Card, list, text};
use crate::emissar::a2a::{Object, Version};
use crate::http::HttpUrl;

const BINDINGS: [&str; 3] = ["JSONRPC", "GRPC", "HTTP+JSON"];

impl Card {
    /// Where this card breaks A2A. Its signatures are checked apart.
    pub fn faults(&self, version: Version) -> Vec<String> {
        let mut check = Check { version, faults: Vec::new() };
        check.value(&self.0, if version == Version::V1 { schema::CARD } else { schema::CARD_03 }, "");
        check.interfaces(self);
        check.requirements(self, &self.0, "");
        let mut ids = HashSet::new();
        for (index, skill) in self.skills().iter().enumerate() {
            check.requirements(self, skill, &format!("skills[{index}]"));
            if let Some(id) = skill["id"].as_str().filter(|id| !ids.insert(*id)) {
                check.faults.push(format!("`skills[{index}].id` repeats `{id}`; give each skill its own"));
            }
        }
        for (index, extension) in list(&self.0["capabilities"]["extensions"]).iter().enumerate() {
            if text(&extension["uri"]).is_empty() {
                check.faults.push(format!("`capabilities.extensions[{index}].uri` must name the extension"));
            }
        }
        check.faults
    }

    /// What is allowed, but will not do what its author meant.
    pub fn doubts(&self, version: Version) -> Vec<String> {
        let card = &self.0;
        if version == Version::V03 {
            return Vec::new();
        }
        if card["supportedInterfaces"].is_null() && card["url"].is_string() {
            return vec!["This card has the form of A2A 0.3; to check it as one, pass --a2a-version 0.3.".into()];
        }
        let moved = [
            ("security", "securityRequirements", &card["securityRequirements"]),
            (
                "supportsAuthenticatedExtendedCard",
                "capabilities.extendedAgentCard",
                &card["capabilities"]["extendedAgentCard"],
            ),
        ];
        let is_set = |value: &Value| value == true || !list(value).is_empty();
        let left_behind = moved.into_iter().filter(|(old, _, new)| is_set(&card[old]) && new.is_null());
        left_behind
            .map(|(old, new, _)| format!("`{old}` is A2A 0.3's, and a 1.0 client ignores it; add `{new}`."))
            .collect()
    }
}

struct Check {
    version: Version,
    faults: Vec<String>,
}

impl Check {
    fn value(&mut self, value: &Value, shape: Shape, place: &str) {
        match (shape, value) {
            (Shape::Text, Value::String(_)) | (Shape::Flag, Value::Bool(_)) | (Shape::Struct, Value::Object(_)) => {}
            (Shape::Url, Value::String(url)) if url.parse::<HttpUrl>().is_ok() => {}
            (Shape::List(item), Value::Array(items)) => {
                for (index, value) in items.iter().enumerate() {
                    self.value(value, *item, &format!("{place}[{index}]"));
                }
            }
            (Shape::Map(entry), Value::Object(members)) => {
                members.iter().for_each(|(name, value)| self.value(value, *entry, &path(place, name)));
            }
            (Shape::Object(fields), Value::Object(members)) => self.fields(members, fields, place),
            (Shape::OneOf(fields), Value::Object(members)) => {
                if fields.iter().filter(|(name, ..)| !value[name].is_null()).count() != 1 {
                    let names = Vec::from_iter(fields.iter().map(|(name, ..)| format!("`{name}`"))).join(", ");
                    let why = if value["scheme"]["$case"].is_string() {
                        "; `$case` is the JavaScript SDK's own form, so sign and serve what AgentCard.toJSON returns"
                    } else if members.contains_key("type") {
                        "; `type` is how A2A 0.3 says it"
                    } else {
                        ""
                    };
                    self.faults.push(format!("`{place}` must have exactly one of {names}{why}"));
                }
                self.fields(members, fields, place);
            }
            (Shape::Object([(only, ..)]), Value::Array(_)) if *only == "list" => {
                self.faults.push(format!("`{place}` lacks the `list` wrapper; write {{\"list\": [SCOPES]}}"));
            }
            _ => self.faults.push(format!("`{place}` must be {}", self.name(shape, Presence::Plain))),
        }
    }

    fn fields(&mut self, members: &Object, fields: &[Field], parent: &str) {
        for &(name, presence, shape) in fields {
            let value = members.get(name).unwrap_or(&Value::Null);
            let place = path(parent, name);
            let is_empty = value == "" || (self.version == Version::V1 && value.as_array().is_some_and(Vec::is_empty));
            // A writer may drop an empty map, such as a flow's scopes.
            if presence == Presence::Required && !matches!(shape, Shape::Map(_)) && (value.is_null() || is_empty) {
                let is_misspelt =
                    |key: &&String| *key != name && key.replace(['_', '-'], "").eq_ignore_ascii_case(name);
                let misspelt = members.keys().find(is_misspelt).map(|key| format!("; rename `{key}` to it"));
                self.faults.push(format!(
                    "`{place}` must be {}{}",
                    self.name(shape, presence),
                    misspelt.unwrap_or_default()
                ));
            } else if !value.is_null() {
                self.value(value, shape, &place);
            }
        }
    }

    fn interfaces(&mut self, card: &Card) {
        for interface in card.interfaces().into_iter().filter(|interface| !interface.url.is_empty()) {
            let letters = |name: &str| name.replace(|it: char| !it.is_ascii_alphabetic(), "").to_uppercase();
            let url = interface.url;
            let binding = interface.binding;
            let meant = BINDINGS.into_iter().find(|known| letters(known) == letters(binding));
            if let Some(meant) = meant.filter(|meant| *meant != binding) {
                self.faults.push(format!("the interface at {url} has the binding `{binding}`; write `{meant}`"));
            }
            match url.parse::<HttpUrl>() {
                Ok(parsed) if parsed.address().is_some_and(|address| address.is_unspecified()) => self.faults.push(
                    format!("the interface at {url} names the address that the server listens on; name the one that clients call"),
                ),
                Err(_) if matches!(meant, Some("JSONRPC" | "HTTP+JSON")) => {
                    self.faults.push(format!("the interface's `url`, {url}, must be an absolute URL"));
                }
                _ => {}
            }
        }
    }

    /// Those of the card or of one skill.
    fn requirements(&mut self, card: &Card, owner: &Value, parent: &str) {
        let is_new = self.version == Version::V1;
        let key = if is_new { "securityRequirements" } else { "security" };
        for (index, requirement) in list(&owner[key]).iter().enumerate() {
            let place = format!("{}[{index}]", path(parent, key));
            let names = |object: &Value| Vec::from_iter(object.as_object().into_iter().flat_map(Object::keys).cloned());
            if let Some(bare) = names(requirement).first().filter(|_| is_new && requirement.get("schemes").is_none()) {
                self.faults.push(format!(
                    "`{place}` lacks the `schemes` wrapper, so it requires nothing; write {{\"schemes\": {{\"{bare}\": {{\"list\": [SCOPES]}}}}}}"
                ));
            }
            for name in names(if is_new { &requirement["schemes"] } else { requirement }) {
                if card.0["securitySchemes"][&name].is_null() {
                    self.faults.push(format!("`{place}` names `{name}`; define it in `securitySchemes`"));
                }
            }
        }
    }

    fn name(&self, shape: Shape, presence: Presence) -> &'static str {
        match (shape, presence) {
            (Shape::Text, Presence::Required) => "a string that is not empty",
            (Shape::Text, _) => "a string",
            (Shape::Url, _) => "an absolute URL",
            (Shape::Flag, _) => "true or false",
            (Shape::List(_), Presence::Required) if self.version == Version::V1 => "an array with at least one element",
            (Shape::List(_), _) => "an array",
            (Shape::Struct | Shape::Map(_) | Shape::Object(_) | Shape::OneOf(_), _) => "an object",
        }
    }
}
