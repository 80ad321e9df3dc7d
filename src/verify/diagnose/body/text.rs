//! Puts back what shells, decoders and short reads take out of a body's text.

use super::HasBody;
use crate::verify::diagnose::search::{Guesses, Odds};

/// Each character of a JSON text with its offset, leaving out strings but for their opening quote.
pub(super) fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_inside = false;
    let mut is_escaped = false;
    text.char_indices().filter(move |(_, character)| {
        let was_inside = is_inside;
        is_inside ^= *character == '"' && !is_escaped;
        is_escaped = is_inside && *character == '\\' && !is_escaped;
        !was_inside
    })
}

/// Where the lines of indented JSON began, if it has lost its line ends and kept its indents.
pub(super) fn lost_line_starts(text: &str) -> Vec<usize> {
    let is_flat = text.starts_with(['{', '[']) && text.ends_with(['}', ']']) && !text.contains(['\r', '\n']);
    if !is_flat {
        return Vec::new();
    }
    let is_indent = |at: usize| {
        (text[at..].starts_with("  ") || text[at..].starts_with('\t')) && !text[..at].ends_with([' ', '\t', ':'])
    };
    let mut starts: Vec<_> = outside_strings(text).map(|(at, _)| at).filter(|at| is_indent(*at)).collect();
    let last = text.len() - 1;
    if !starts.is_empty() && !text[..last].ends_with([' ', '\t']) {
        starts.push(last);
    }
    starts
}

pub(super) fn restore_line_ends<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let Some(text) = seen.text() else { return };
    let starts = lost_line_starts(text);
    if starts.is_empty() || !seen.is_json() {
        return;
    }
    let bounds = [&[0], &starts[..], &[text.len()]].concat();
    let lines: Vec<_> = bounds.windows(2).map(|line| &text[line[0]..line[1]]).collect();
    for newline in ["\n", "\r\n"] {
        for ending in [newline, ""] {
            guesses.shown("every line end was removed from the body, as `curl -d @file` does", |it| {
                it.set_body(lines.join(newline) + ending)
            });
        }
    }
}

/// A length counted in characters cuts off a few bytes, which are most often closing brackets.
pub(super) fn restore_end<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let Some(text) = seen.text().filter(|text| guesses.wants(Odds::Rare) && ends_early(text)) else { return };
    let mut open = Vec::new();
    for (_, character) in outside_strings(text) {
        match character {
            '{' => open.push('}'),
            '[' => open.push(']'),
            '}' | ']' => drop(open.pop()),
            _ => {}
        }
    }
    let closers: String = open.into_iter().rev().collect();
    for quote in ["", "\""] {
        guesses.unprovable("the body lost its last bytes, as when its length is counted in characters", |it| {
            it.set_body([text, quote, &closers].concat())
        });
    }
}

pub(super) fn ends_early(text: &str) -> bool {
    text.starts_with(['{', '['])
        && serde_json::from_str::<serde::de::IgnoredAny>(text).is_err_and(|error| error.is_eof())
}

pub(super) fn restore_escapes<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let Some(text) = seen.text().filter(|text| text.starts_with(['{', '['])) else { return };
    if text.trim_end().contains(['\n', '\t']) && !seen.is_json() {
        for form in [text.trim_end(), text] {
            guesses
                .likely("the body's `\\n` or `\\t` became the character itself, as with `echo` and `printf`", |it| {
                    it.set_body(form.replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t"))
                });
        }
    }
    if text.contains("\\\\") {
        guesses.unprovable("the body's backslashes were doubled, as in a log", |it| {
            it.set_body(text.replace("\\\\", "\\"))
        });
    }
}

/// A decoder writes U+FFFD for each piece of a character that two chunks split, and for a byte of Latin-1.
pub(super) fn restore_replaced<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let Some(text) = seen.text().filter(|_| guesses.wants(Odds::Remote)) else { return };
    let Some(start) = text.find(char::REPLACEMENT_CHARACTER) else { return };
    let after = text[start..].trim_start_matches(char::REPLACEMENT_CHARACTER);
    if after.contains(char::REPLACEMENT_CHARACTER) {
        return;
    }
    let accented = '\u{a0}'..='\u{17f}';
    let punctuation = ('\u{2010}'..='\u{2026}').chain(['€', '™']);
    for character in accented.chain(punctuation).chain('Α'..='ω').chain('А'..='я') {
        let explanation =
            format_args!("the body has U+FFFD where `{character}` was signed, so it was decoded as text and damaged");
        let restored = |middle: &[u8]| [&text.as_bytes()[..start], middle, after.as_bytes()].concat();
        guesses.long_shot(explanation, |it| it.set_body(restored(character.to_string().as_bytes())));
        if let Ok(latin1) = u8::try_from(character) {
            guesses.long_shot(explanation, |it| it.set_body(restored(&[latin1])));
        }
    }
}

/// What `text` was, if it is UTF-8 that was read in another encoding.
pub(super) fn misread(text: &str, encoding: &'static encoding_rs::Encoding) -> Option<String> {
    let (bytes, _, has_others) = encoding.encode(text);
    String::from_utf8(bytes.into_owned()).ok().filter(|meant| !has_others && meant != text)
}
