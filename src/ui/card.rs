//! An Agent Card.

use super::Page;
use crate::emissar::a2a::card::Card;
use crate::emissar::a2a::card::signature::{SignatureResult, Unverified, Verified};

pub fn card(card: &Card, signatures: &[SignatureResult]) -> Page {
    let mut page = Page::new();
    let root = &card.0;
    page.optional("Name", root["name"].as_str())
        .optional("Description", root["description"].as_str())
        .optional("Provider", root["provider"]["organization"].as_str())
        .optional("Version", root["version"].as_str());
    for interface in card.interfaces() {
        let tenant = if interface.tenant.is_empty() { String::new() } else { format!(", tenant {}", interface.tenant) };
        page.field(
            "Interface",
            format!("{} ({}, A2A {}{tenant})", interface.url, interface.binding, interface.version),
        );
    }
    let names = |key: &str, is_listed: fn(&serde_json::Value) -> bool| {
        let members = root[key].as_object().into_iter().flatten();
        let names: Vec<_> = members.filter(|(_, value)| is_listed(value)).map(|(name, _)| name.as_str()).collect();
        if names.is_empty() { "none".into() } else { names.join(", ") }
    };
    page.field("Capabilities", names("capabilities", |value| value == true))
        .field("Security", names("securitySchemes", |_| true));
    for extension in card.extensions() {
        page.field(
            "Extension",
            format!("{} ({})", extension.uri, if extension.is_required { "required" } else { "optional" }),
        );
    }
    for verdict in signatures {
        page.field("Signature", signature(verdict));
    }
    for skill in card.skills() {
        let about = skill["description"].as_str().or(skill["name"].as_str()).unwrap_or_default();
        page.field("Skill", format!("{} - {about}", skill["id"].as_str().unwrap_or_default()));
    }
    page
}

/// What became of one signature, to follow the word "signature".
pub fn signature(verdict: &SignatureResult) -> String {
    match verdict {
        Ok(Verified { kid, algorithm, key_set, uncovered }) => {
            let key = key_set.as_ref().map_or("the key of --card-key".into(), |url| format!("key `{kid}` of {url}"));
            let gap = if uncovered.is_empty() {
                String::new()
            } else {
                format!("; it does not cover `{}`", uncovered.join("`, `"))
            };
            format!("verified with {key} ({}){gap}", algorithm.jose_name())
        }
        Err(Unverified { is_wrong: true, cause, .. }) => format!("invalid: {cause}"),
        Err(Unverified { is_wrong: false, cause, .. }) => format!("not checked: {cause}"),
    }
}
