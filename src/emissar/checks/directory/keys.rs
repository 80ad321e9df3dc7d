//! The checks of a directory's keys. `members` is its `keys` array, and `listed` what a verifier reads from it.

use serde_json::Value;

use crate::check::Finding;
use crate::check::Outcome::{Fail, Warn};
use crate::keys::{Jwk, PublicKey};
use crate::time::Time;

/// A verifier skips a bad key, so that fails only when no good one is left.
pub(super) fn usable(members: &[Value], listed: &[PublicKey]) -> Finding {
    const FIX: &str =
        "publish public Ed25519, P-256, P-384 or RSA (from 2048 bits) keys with `frontdoor key directory`";
    const DOUBT_FIX: &str = "publish a key from `frontdoor key generate` as `frontdoor key directory` writes it";
    let faults = each(members, |member| match Jwk::from_value(member.clone()) {
        Ok(jwk) if jwk.is_private() => Some("it is private".into()),
        jwk => jwk.and_then(|jwk| jwk.to_public()).map_or_else(Some, |key| key.weakness()),
    });
    match (listed.iter().filter(|key| key.weakness().is_none()).count(), faults) {
        (0, None) => Fail.because("the directory is empty", FIX),
        (0, Some(faults)) => Fail.because(format!("no key can be used: {faults}"), FIX),
        (count, Some(faults)) => Warn.because(format!("only {count} of {} can be used: {faults}", members.len()), FIX),
        (_, None) => each(members, doubt).map_or_else(
            || Finding::pass("every key can be used"),
            |doubts| {
                Warn.because(format!("the mock takes every key, but another verifier may not: {doubts}"), DOUBT_FIX)
            },
        ),
    }
}

fn doubt(member: &Value) -> Option<String> {
    let jwk = Jwk::from_value(member.clone()).ok()?;
    let key = jwk.to_public().ok()?;
    jwk.unfitness(&key).map(String::from).or_else(|| jwk.irregularity(&key))
}

pub(super) fn private_members(members: &[Value]) -> Finding {
    const FIX: &str = "treat the key as stolen: make a new one, and publish only what `frontdoor key directory` writes";
    let leaks = |names: &[&str]| {
        each(members, |member| {
            let name = names.iter().find(|name| member.get(**name).is_some())?;
            Some(format!("its private member `{name}` is published"))
        })
    };
    // Only `d` makes a verifier drop a key that it could otherwise use.
    match (leaks(&["d"]), leaks(&["p", "q", "dp", "dq", "qi", "oth", "k"])) {
        (Some(leaks), _) => Fail.because(leaks, FIX),
        (None, Some(leaks)) => Warn.because(leaks, FIX),
        (None, None) => Finding::pass("no key has a private member"),
    }
}

pub(super) fn kids(listed: &[PublicKey]) -> Finding {
    let misnamed = listed.iter().filter_map(|key| {
        let kid = key.kid.as_ref().filter(|kid| *kid != key.thumbprint())?;
        Some(format!("the key with `kid` \"{kid}\" has the thumbprint {}", key.thumbprint()))
    });
    match joined(misnamed) {
        Some(misnamed) => {
            Warn.because(misnamed, "set `kid` to the thumbprint, which is what a signature's `keyid` must be")
        }
        None => Finding::pass("no `kid` differs from its key's thumbprint"),
    }
}

pub(super) fn times(members: &[Value], now: Time) -> Finding {
    let fault = |member: &Value, name: &str| {
        let Some(seconds) = member.get(name)?.as_f64() else { return Some(format!("`{name}` is not a number")) };
        match (name, Time::from_unix(seconds as i64)) {
            (_, None) => Some(format!("`{name}` is too large for seconds, and looks like milliseconds")),
            ("nbf", Some(time)) if time > now => Some(format!("`nbf` is still to come, at {time}")),
            ("exp", Some(time)) if time < now => Some(format!("`exp` passed at {time}")),
            _ => None,
        }
    };
    match each(members, |member| fault(member, "nbf").or_else(|| fault(member, "exp"))) {
        Some(faults) => {
            Warn.because(faults, "write `nbf` and `exp` as Unix seconds around the present, or leave them out")
        }
        None => Finding::pass("no `nbf` or `exp` rules a key out"),
    }
}

pub(super) fn lists(listed: &[PublicKey], keyids: &[String]) -> Finding {
    for keyid in keyids {
        if let Some(key) = listed.iter().find(|key| key.thumbprint() == keyid) {
            let Some(weakness) = key.weakness() else { continue };
            return Fail.because(format!("{keyid} is listed, but {weakness}"), "sign with a new key, and publish it");
        }
        return match listed.iter().find(|key| key.kid.as_ref() == Some(keyid)) {
            Some(key) => Fail.because(
                format!("{keyid} is a key's `kid`, and keys are found by thumbprint"),
                format!("sign with keyid=\"{}\"", key.thumbprint()),
            ),
            None => Fail.because(
                format!("{keyid} is not among the usable keys"),
                "publish it with `frontdoor key directory`, or sign with a key that is listed",
            ),
        };
    }
    Finding::pass(format!("it lists {}", keyids.join(" and ")))
}

/// Every member's fault, with its place in the array.
fn each(members: &[Value], fault: impl Fn(&Value) -> Option<String>) -> Option<String> {
    joined(members.iter().zip(1..).filter_map(|(member, place)| Some(format!("key {place}: {}", fault(member)?))))
}

pub(super) fn joined(faults: impl Iterator<Item = String>) -> Option<String> {
    faults.reduce(|all, next| format!("{all}; {next}"))
}
