//! What a body shows of its own damage, for when no guess undoes it. None of this is proof.

use super::{json, text};
use crate::http::Request;
use crate::verify::cause::{self, Cause};

const MASKS: [&str; 7] = ["[REDACTED]", "[redacted]", "<redacted>", "[FILTERED]", "[Filtered]", "\"***", "[Object]"];

pub(in crate::verify::diagnose) fn clues(request: &Request) -> Vec<Cause> {
    let body = &request.body;
    let mut clues = Vec::new();
    let says =
        |name: &str, word: &str| request.headers.text(name).is_some_and(|value| value.to_lowercase().contains(word));
    let Ok(text) = std::str::from_utf8(body) else {
        if body.starts_with(b"{") {
            clues.push(cause::CHARSET.observed("the body is JSON but not UTF-8, so it was probably converted or cut"));
        }
        return clues;
    };
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER).or_else(|| text.find("\\ufffd")) {
        clues.push(
            cause::CHARSET
                .observed(format!("the body has U+FFFD at byte {at}, so it was probably decoded as text and damaged"))
                .with_fix(
                    "collect the body as bytes and verify those; decoding each chunk by itself splits characters",
                ),
        );
    } else if text::misread(text, encoding_rs::WINDOWS_1252).is_some() {
        clues.push(cause::CHARSET.observed("the body's text looks like UTF-8 that was read as Latin-1"));
    } else if has_question_mark_in_a_word(text) {
        clues.push(cause::CHARSET.observed("the body has `?` inside a word, as a conversion to ASCII may leave it"));
    }
    if let Some(coding) = ["gzip", "deflate", "br", "zstd"].into_iter().find(|coding| says("content-encoding", coding))
    {
        clues.push(cause::COMPRESSION.observed(format!(
            "Content-Encoding says {coding} and the body is plain text, so it was probably decompressed on its way"
        )));
    }
    if text::ends_early(text) {
        clues.push(cause::BODY_CUT.observed("the body's JSON stops before its end, so it was probably cut short"));
    }
    if !text::lost_line_starts(text).is_empty() {
        clues.push(
            cause::LINE_ENDS_REMOVED.observed("the body has indents but no line ends, as `curl -d @file` leaves it"),
        );
    }
    if let Some(mask) = MASKS.into_iter().find(|mask| text.contains(mask)) {
        clues.push(cause::BODY_EDITED.observed(format!("the body has `{mask}`, so a logger probably masked a value")));
    } else if text.starts_with('{') && text.contains(':') && !text.contains('"') {
        clues.push(
            cause::BODY_EDITED
                .observed("the body is JSON without its double quotes, as a shell or a printed object leaves it"),
        );
    } else if text == "[object Object]" {
        clues.push(
            cause::BODY_EDITED.observed("the body is `[object Object]`, so a parsed object was printed in its place"),
        );
    }
    clues.extend(json::clue(text));
    clues
}

/// A URL's query has one too, so text with `=` is passed over.
fn has_question_mark_in_a_word(text: &str) -> bool {
    let is_damaged = |word: &str| {
        let mut pieces = word.trim_matches('?').split('?').filter(|piece| !piece.is_empty());
        pieces.clone().count() > 1 && pieces.all(|piece| piece.bytes().all(|byte| byte.is_ascii_alphabetic()))
    };
    text.is_ascii() && text.split([' ', '"']).any(is_damaged)
}
