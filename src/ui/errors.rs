//! An error, for people and for scripts.

use console::measure_text_width;
use serde_json::{Value, json};

use super::{Mark, Page, inert};
use crate::error::{Error, Place};

/// Of a long line, this many characters are shown on each side of the mistake.
const CONTEXT: usize = 80;

pub fn to_json(error: &Error) -> Value {
    let details = error.details();
    let mut fields =
        json!({"code": details.code, "message": error.to_string(), "hint": details.hint, "a2aCode": details.a2a_code});
    if let Some(place) = &details.place {
        let (line, column) = place.line_and_column();
        (fields["file"], fields["line"], fields["column"]) = (place.file.as_str().into(), line.into(), column.into());
    }
    if let Some(output) = &details.output {
        fields["output"] = output.as_str().into();
    }
    json!({"error": fields})
}

pub(super) fn to_page(error: &Error) -> Page {
    let details = error.details();
    let mut page = Page::for_stderr();
    page.marked(Mark::Fail, &details.message);
    if let Some(place) = &details.place {
        excerpt(&mut page, place);
    }
    for (label, text) in [("Cause", &details.cause), ("Fix", &details.hint)] {
        if let Some(text) = text {
            page.detail(label, text);
        }
    }
    if let Some(output) = &details.output {
        page.output(output);
    }
    page
}

/// The line, with carets under the mistake.
fn excerpt(page: &mut Page, place: &Place) {
    let (number, column) = place.line_and_column();
    page.line(&format!("  {}:{number}:{column}", place.file));
    let line: Vec<_> =
        without_secret(place.text.lines().nth(number - 1).unwrap_or_default()).replace('\t', " ").chars().collect();
    let start = (column - 1).min(line.len());
    let length = place.text.get(place.span.clone()).map_or(1, |marked| marked.chars().count()).min(CONTEXT);
    let piece = |from: usize, to: usize| inert(&line[from..to.min(line.len())].iter().collect::<String>()).into_owned();
    let before = piece(start.saturating_sub(CONTEXT), start);
    let gutter = " ".repeat(number.to_string().len());
    page.faint(&format!("  {number} | ")).line(&format!("{before}{}", piece(start, start + CONTEXT)));
    let carets = "^".repeat(measure_text_width(&piece(start, start + length)).max(1));
    page.faint(&format!("  {gutter} | ")).line(&format!("{}{carets}", " ".repeat(measure_text_width(&before))));
}

/// A line is often wrong because a secret was pasted into it, and errors end up in CI logs.
pub(super) fn without_secret(line: &str) -> String {
    let Some((key, value)) = line.split_once('=') else { return line.into() };
    let is_secret_key = ["secret", "token", "password"].iter().any(|word| key.to_lowercase().contains(word));
    let has_user_info = value
        .split_once("://")
        .is_some_and(|(_, rest)| rest.split('/').next().is_some_and(|authority| authority.contains('@')));
    if is_secret_key || has_user_info || value.contains("whsec_") { format!("{key}= \"…\"") } else { line.into() }
}
