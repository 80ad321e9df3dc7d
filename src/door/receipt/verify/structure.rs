//! What every receipt must show in clear, whatever its capture rule. The later checks rely on it.

use std::collections::HashSet;

use crate::door::json::Json;
use crate::door::receipt::ExecutionStatus;
use crate::door::receipt::restore::{at, dotted};

const TEXTS: [&[&str]; 4] = [&["receiptId"], &["timestamp"], &["tool", "name"], &["request", "argsDigest"]];
const OBJECTS: [&[&str]; 6] = [&["issuer"], &["principal"], &["agent"], &["session"], &["model"], &["request", "args"]];

pub fn check(predicate: &Json) -> Result<(), String> {
    let want = |path: &[&str], what: &str, fits: &dyn Fn(&Json) -> bool| match at(predicate, path) {
        Some(value) if fits(value) => Ok(()),
        _ => Err(format!("{} is not {what}", dotted(path))),
    };
    let text = |path: &[&str]| want(path, "a string", &|value| matches!(value, Json::String(_)));
    let object = |path: &[&str]| want(path, "an object", &|value| value.as_object().is_some());
    let one_of = |path: &[&str], words: &[&str]| {
        want(path, &format!("one of {}", words.join(", ")), &|value| words.iter().any(|word| value == word))
    };
    TEXTS.into_iter().try_for_each(text)?;
    OBJECTS.into_iter().try_for_each(object)?;
    if predicate["principal"]["provenance"] == "attested" {
        text(&["principal", "keyid"])?;
    }
    one_of(&["execution", "status"], &ExecutionStatus::ALL.map(ExecutionStatus::as_str))?;
    if predicate.get("policy") != Some(&Json::Null) {
        one_of(&["policy", "decision"], &["allow", "deny"])?;
        want(&["policy", "reasons"], "an array", &|value| value.as_array().is_some())?;
        text(&["policy", "policyDigest"])?;
    }
    let names_tools =
        |facts: &Json| facts.as_object().is_some_and(|all| all.iter().all(|(_, fact)| fact["tool"].as_str().is_some()));
    want(&["facts"], "an object of facts that each name their tool", &names_tools)?;
    if predicate.get("delegation").is_some() {
        object(&["delegation", "envelope"])?;
    }
    if predicate.get("authorization").is_some() {
        ["envelope", "treeHead", "inclusion"].into_iter().try_for_each(|part| object(&["authorization", part]))?;
    }
    if let Some(note) = predicate.get("capture") {
        one_of(&["capture", "mode"], &["digest", "encrypted"])?;
        withheld_paths(&note["withheld"])?;
    }
    Ok(())
}

fn withheld_paths(paths: &Json) -> Result<(), String> {
    let mut seen = HashSet::new();
    for path in paths.as_array().ok_or("capture.withheld is not an array")? {
        let path = path.as_strings().ok_or("capture.withheld holds something other than a path")?;
        if is_structural(&path) {
            return Err(format!("it withholds `{}`, which must stay in clear", dotted(&path)));
        }
        if let Some(path) = seen.replace(path) {
            return Err(format!("capture.withheld names {} twice", dotted(&path)));
        }
    }
    Ok(())
}

fn is_structural(path: &[&str]) -> bool {
    matches!(
        path,
        [] | ["receiptId" | "timestamp" | "issuer" | "principal" | "agent" | "delegation" | "tool", ..]
            | ["authorization" | "capture", ..]
            | ["request" | "execution" | "policy" | "session" | "model" | "facts"]
            | ["request" | "execution" | "policy" | "session" | "model", "provenance", ..]
            | ["facts", _]
            | ["facts", _, "provenance" | "tool", ..]
            | ["request", "argsDigest", ..]
            | ["execution", "status", ..]
            | ["policy", "decision" | "reasons" | "policyDigest" | "enforced", ..]
    )
}
