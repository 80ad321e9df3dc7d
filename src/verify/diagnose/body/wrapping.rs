//! What gateways, loggers and shells put around a body.

use base64::prelude::*;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::HasBody;
use crate::verify::diagnose::search::{Guesses, Odds};

const MAX_MEMBERS: usize = 16;

pub(super) fn framing<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Buffer {
        r#type: String,
        data: Vec<u8>,
    }
    let body = &seen.body().bytes;
    if let Some(joined) = join_chunks(body) {
        guesses.likely("the body still has the sizes of its HTTP chunks in it", |it| it.set_body(joined));
    }
    if let Some(inner) = body.strip_prefix(b"'").and_then(|rest| rest.strip_suffix(b"'")) {
        guesses.likely("the body has single quotes around it, which Windows' cmd does not remove", |it| {
            it.set_body(body.slice_ref(inner))
        });
    }
    if let Some(buffer) = serde_json::from_slice::<Buffer>(body).ok().filter(|buffer| buffer.r#type == "Buffer") {
        guesses.likely("the body is a Node Buffer of the signed one, written as JSON", |it| it.set_body(buffer.data));
    }
}

pub(super) fn text<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let Some(text) = seen.text() else { return };
    if let Ok(decoded) = BASE64_STANDARD.decode(text) {
        guesses.likely("the body is base64 of the signed one", |it| it.set_body(decoded));
    }
    if let Ok(inner) = serde_json::from_str::<String>(text) {
        guesses.likely("the body is the signed one inside a JSON string", |it| it.set_body(inner));
    } else if let Some(Ok(inner)) =
        text.starts_with("{\\").then(|| serde_json::from_str::<String>(&format!("\"{text}\"")))
    {
        guesses.likely("the body's quotes are escaped, as in a JSON log", |it| it.set_body(inner));
    }
    if text.contains('%') {
        let decoded = |text: &str| percent_encoding::percent_decode_str(text).collect::<Vec<_>>();
        let is_harmless = !seen.is_json();
        guesses.provable_if(is_harmless, "the body was percent-encoded", |it| it.set_body(decoded(text)));
        guesses.provable_if(is_harmless, "the body was parsed as a form and encoded again", |it| {
            it.set_body(decoded(&text.trim_end_matches('=').replace('+', " ")))
        });
        if let Some((_, value)) = text.split_once('=').filter(|_| is_harmless && !text.contains('&')) {
            guesses.rare("the body is the signed one as a form's only field", |it| {
                it.set_body(decoded(&value.replace('+', " ")))
            });
        }
    }
    if text.contains('&') {
        let entities = [
            ("&quot;", "\""),
            ("&#34;", "\""),
            ("&#39;", "'"),
            ("&#x27;", "'"),
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&amp;", "&"),
        ];
        let plain =
            || entities.iter().fold(text.to_owned(), |text, (entity, character)| text.replace(entity, character));
        // In JSON that still parses, an escaped quote has moved the end of a string.
        let moves_quotes = ["&quot;", "&#34;"].iter().any(|quote| text.contains(quote)) && seen.is_json();
        guesses.provable_if(!moves_quotes, "the body was escaped for HTML", |it| it.set_body(plain()));
    }
}

/// The signature says nothing about other members, so beside any this is no proof.
pub(super) fn member<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let Some(text) = seen.text().filter(|_| guesses.wants(Odds::Rare)) else { return };
    let members = serde_json::from_str::<IndexMap<String, &RawValue>>(text).unwrap_or_default();
    if let Some((name, _)) =
        members.first().filter(|(name, value)| members.len() == 1 && name.starts_with('{') && value.get() == "\"\"")
    {
        guesses.rare("the body was parsed as a form, which made all of it one field's name", |it| {
            it.set_body(name.clone())
        });
    }
    if let Ok([only]) = serde_json::from_str::<[&RawValue; 1]>(text) {
        guesses.rare("the body is the signed one inside a list", |it| it.set_body(only.get().to_owned()));
    }
    for (name, value) in members.iter().take(MAX_MEMBERS) {
        let inner = serde_json::from_str::<String>(value.get()).unwrap_or_else(|_| value.get().into());
        if inner.starts_with(['{', '[']) {
            guesses.unprovable(format_args!("only the body's member `{name}` was signed"), |it| it.set_body(inner));
        }
    }
}

fn join_chunks(mut rest: &[u8]) -> Option<Vec<u8>> {
    let mut joined = Vec::new();
    loop {
        let (line, after) =
            rest.split_at(rest.iter().position(|byte| *byte == b'\n').map_or(rest.len(), |end| end + 1));
        let size = usize::from_str_radix(std::str::from_utf8(line).ok()?.trim_end(), 16).ok()?;
        if size == 0 {
            return (!joined.is_empty() && after.trim_ascii().is_empty()).then_some(joined);
        }
        let (chunk, after) = after.split_at_checked(size)?;
        joined.extend(chunk);
        rest = after.strip_prefix(b"\r\n").or(after.strip_prefix(b"\n"))?;
    }
}
