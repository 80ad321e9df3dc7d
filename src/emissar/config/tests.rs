use std::path::Path;

use serde_json::json;

use super::*;
use crate::error::Result;

const BASE: &str = r#"[tenant]
id = "acme"

[connectors.ops]
kind = "webhook"
url = "http://127.0.0.1:3000/hook"

[[skills]]
id = "refund"
connector = "ops"
"#;

fn tenant(text: &str) -> Result<Tenant> {
    Config::parse(Path::new("frontdoor.toml"), text.into())?.tenant()
}

#[test]
fn each_mistake_is_shown_at_its_line_with_its_fix() {
    for (text, line, expected) in [
        (format!("{BASE}requiredFeilds = []"), 11, "did you mean `requiredFields`?"),
        (format!("{BASE}amount_limit = 5"), 11, "did you mean `amountLimit`?"),
        (format!("{BASE}callers = \"singed\""), 11, "did you mean `signed`?"),
        (format!("{BASE}amountLimit = 5"), 11, "add `amountField`"),
        (format!("{BASE}reviewAmountOver = -5"), 11, "a number from 0"),
        (format!("{BASE}currency = \"usd\""), 11, "three capital letters"),
        (format!("{BASE}refuseAfterReports = 0"), 11, "from 1 to 1000"),
        (format!("{BASE}requiredFields = [\"skill\"]"), 11, "never a field"),
        (format!("{BASE}sample = {{ a = nan }}"), 11, "`nan`"),
        (format!("{BASE}name = \"open"), 11, "string"),
        (format!("{BASE}[[skills]]\nid = \"refund\"\nconnector = \"ops\""), 12, "an earlier skill"),
        (format!("{BASE}[[skills]]\nid = \"other\""), 11, "add `connector"),
        (format!("{BASE}[callers]\nallow = [\"buyer.example\"]"), 12, "https://"),
        (
            format!("{BASE}[[callers.agents]]\norigin = \"https://a.example\"\nkeys = \"no-such-file\""),
            13,
            "no-such-file",
        ),
        (
            format!("{BASE}[[callers.agents]]\norigin = \"https://a.example\"\ndirectory = \"http://a.example\""),
            13,
            "loopback",
        ),
        (format!("{BASE}[connectors.c]\nkind = \"canned\"\nanswer = {{ status = \"ok\" }}"), 13, "`status` is \"ok\""),
        (format!("{BASE}[profiles.p]\nreviewerTokenEnv = \"$TOKEN\""), 12, "without `$`"),
        (BASE.replace("connector = \"ops\"", "connector = \"opps\""), 10, "did you mean `ops`?"),
        (BASE.replace("/hook\"", "/hook\"\ntimeoutSeconds = 31"), 7, "from 1 to 30"),
        (BASE.replace("http://", ""), 6, "http://"),
        (BASE.replace("webhook", "a2a") + "reviewAmountOver = 5", 11, "add `amountField`"),
    ] {
        let error = tenant(&text).err().unwrap_or_else(|| panic!("accepted: {text}"));
        let said = format!("{error} {}", error.details().hint.as_ref().unwrap());
        assert_eq!(error.details().place.as_ref().unwrap().line_and_column().0, line, "{said}");
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_sample_may_hold_a_bare_date() {
    let tenant = tenant(&format!("{BASE}sample = {{ day = 2026-10-20, n = [1, 2.5] }}")).unwrap();
    assert_eq!(json!(tenant.skills[0].sample), json!({"day": "2026-10-20", "n": [1, 2.5]}));
}

#[test]
fn a_file_of_only_profiles_and_callers_keeps_the_demo_skills() {
    let tenant = tenant("[profiles.p]\n[callers]\nblock = [\"https://bad.example\"]").unwrap();
    let skills: Vec<_> = tenant.skills.iter().map(|skill| skill.id.as_str()).collect();
    assert_eq!(skills, ["order_status", "request_quote", "request_refund"]);
    assert_eq!(tenant.callers.block.len(), 1);
}

#[test]
fn a_profiles_key_is_relative_to_the_file() {
    let config =
        Config::parse(Path::new("project/frontdoor.toml"), "[profiles.pilot]\nkey = \"keys/a.jwk\"".into()).unwrap();
    assert_eq!(config.profile("pilot").unwrap().key.unwrap(), Path::new("project/keys/a.jwk"));
    assert_eq!(config.profile("pliot").unwrap_err().details().hint.as_deref(), Some("did you mean `pilot`?"));
}
