//! What happens to a body between the signer's hash and the verifier's. Webhook signatures and
//! `Content-Digest` share this table.

mod clues;
mod json;
mod text;
mod wrapping;

use std::io::Read;

use base64::prelude::*;
use bytes::Bytes;
pub(super) use clues::clues;
use flate2::read::{DeflateDecoder, GzDecoder, ZlibDecoder};
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use sha2::{Digest, Sha256};

use super::search::{Guesses, Odds, Row, Theory, rows};
use crate::files::MB;
use crate::verify::cause::Mistake;

#[derive(Clone)]
pub(super) struct Body {
    pub bytes: Bytes,
    pub sha256: [u8; 32],
}

pub(super) trait HasBody: Theory + 'static {
    fn body(&self) -> &Body;
    fn body_mut(&mut self) -> &mut Body;

    fn set_body(&mut self, bytes: impl Into<Bytes>) {
        *self.body_mut() = Body::new(bytes.into());
    }

    fn text(&self) -> Option<&str> {
        std::str::from_utf8(&self.body().bytes).ok()
    }

    fn is_json(&self) -> bool {
        serde_json::from_slice::<serde::de::IgnoredAny>(&self.body().bytes).is_ok()
    }
}

/// Sixteen times the largest answer in the guide. One guess at a larger body could outlast the budget.
pub(super) const MAX_BYTES: usize = 4 * MB;

impl Body {
    pub fn new(bytes: Bytes) -> Self {
        Self { sha256: Sha256::digest(&bytes).into(), bytes }
    }

    /// A changed body was written out and hashed; an unchanged one is shared.
    pub fn cost_to_make(&self, from: &Self) -> usize {
        let is_shared = self.bytes.as_ptr() == from.bytes.as_ptr() && self.bytes.len() == from.bytes.len();
        2_000 + if is_shared { 0 } else { 6 * self.bytes.len().max(from.bytes.len()) }
    }

    pub fn cost_to_read(&self) -> usize {
        500 + self.bytes.len()
    }

    pub fn is_searchable(&self) -> bool {
        self.bytes.len() <= MAX_BYTES
    }
}

/// From the outside in: what the network did is undone before what the signer's own code did.
pub(super) fn table<T: HasBody>() -> [Row<T>; 13] {
    rows! {
        FINAL_NEWLINE => [trim],
        COMPRESSION => [decompress],
        "body-wrapped" "The body is in base64, form encoding, HTML entities, chunks, quotes or other JSON on one side only"
            "unwrap it first, as for API Gateway's isBase64Encoded, and sign or verify the bytes that are sent" => [wrapping::framing, wrapping::text, wrapping::member],
        BODY_CUT => [text::restore_end],
        BODY_EDITED => [text::restore_escapes],
        CHARSET => [repair_text, text::restore_replaced],
        LINE_ENDS_REMOVED => [text::restore_line_ends, json::unflatten],
        "line-endings" "The body's line ends were converted between LF and CRLF"
            "read and write the body in binary mode, and keep git's autocrlf away from it" => [convert_line_ends],
        JSON_REWRITTEN => [json::rewrite],
        JSON_VALUES => [json::change_values],
        FINAL_NEWLINE => [add_newline],
        CHARSET => [encode_as_signer],
        "body-stringified" "The signer hashed a language's printed form of the body, or nothing, in its place"
            "pass the signer the very bytes that are sent, not an object or a string made from them" => [stringify],
    }
}

fn trim<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let body = &seen.body().bytes;
    for shorter in [body.strip_suffix(b"\r\n"), body.strip_suffix(b"\n")].into_iter().flatten() {
        guesses.likely("the body gained a final newline", |it| it.set_body(body.slice_ref(shorter)));
    }
    if body.ends_with(b"\0") {
        let end = body.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
        guesses.likely("the body gained NUL bytes at its end, as from a buffer that was not filled", |it| {
            it.set_body(body.slice(..end))
        });
    }
    if body.trim_ascii().len() < body.len() {
        guesses.likely("the body gained white space at its ends", |it| it.set_body(body.slice_ref(body.trim_ascii())));
    }
}

fn add_newline<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    for end in [&b"\n"[..], b"\r\n"] {
        guesses.likely("the body lost its final newline", |it| it.set_body([&seen.body().bytes, end].concat()));
    }
}

fn decompress<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let body = &seen.body().bytes[..];
    let decoders: [(&str, Box<dyn Read + '_>); 3] = [
        ("gzip", Box::new(GzDecoder::new(body))),
        ("zlib", Box::new(ZlibDecoder::new(body))),
        ("deflate", Box::new(DeflateDecoder::new(body))),
    ];
    for (name, decoder) in decoders {
        let mut plain = Vec::new();
        if decoder.take(MAX_BYTES as u64).read_to_end(&mut plain).is_ok_and(|length| length > 0 && length < MAX_BYTES) {
            guesses.likely(format_args!("the body was compressed with {name} after it was hashed"), |it| {
                it.set_body(plain)
            });
        }
    }
}

fn repair_text<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let body = &seen.body().bytes;
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(body) {
        guesses.likely(format_args!("the body was saved as {} with a byte-order mark", encoding.name()), |it| {
            it.set_body(encoding.decode(body).0.into_owned());
        });
    }
    match seen.text() {
        None => guesses.likely("the body was converted from UTF-8 to Latin-1", |it| {
            it.set_body(encoding_rs::WINDOWS_1252.decode(body).0.into_owned())
        }),
        Some(text) if text.is_ascii() => {}
        Some(text) => {
            let windows = Some(encoding_rs::WINDOWS_1252.encode(text))
                .filter(|(.., has_others)| !has_others)
                .map(|(bytes, ..)| bytes.into_owned());
            let latin1 = text.chars().map(|character| u8::try_from(character).ok()).collect::<Option<Vec<_>>>();
            for bytes in [windows, latin1].into_iter().flatten() {
                let how = if std::str::from_utf8(&bytes).is_ok() {
                    "the body's UTF-8 was read as Latin-1"
                } else {
                    "the signer encoded the body as Latin-1"
                };
                guesses.likely(how, |it| it.set_body(bytes));
            }
            if guesses.wants(Odds::Rare) {
                let twice = text::misread(text, encoding_rs::WINDOWS_1252)
                    .and_then(|once| text::misread(&once, encoding_rs::WINDOWS_1252));
                if let Some(meant) = twice {
                    guesses.rare("the body's UTF-8 was read as Latin-1 twice", |it| it.set_body(meant));
                }
                for encoding in [
                    encoding_rs::MACINTOSH,
                    encoding_rs::WINDOWS_1250,
                    encoding_rs::WINDOWS_1251,
                    encoding_rs::GBK,
                    encoding_rs::SHIFT_JIS,
                ] {
                    if let Some(meant) = text::misread(text, encoding) {
                        guesses.rare(format_args!("the body's UTF-8 was read as {}", encoding.name()), |it| {
                            it.set_body(meant)
                        });
                    }
                }
            }
            if text.contains(['\u{a0}', '\u{200b}', '“', '”']) {
                guesses.provable_if(
                    !seen.is_json(),
                    "the body gained curly quotes or special spaces, as when pasted from a page or a chat",
                    |it| it.set_body(text.replace('\u{a0}', " ").replace('\u{200b}', "").replace(['“', '”'], "\"")),
                );
            }
            guesses.rare("the body's accents were decomposed (NFD)", |it| {
                it.set_body(ComposingNormalizerBorrowed::new_nfc().normalize(text).into_owned())
            });
            guesses.rare("the body's accents were composed (NFC)", |it| {
                it.set_body(DecomposingNormalizerBorrowed::new_nfd().normalize(text).into_owned())
            });
        }
    }
}

fn convert_line_ends<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    match seen.text() {
        Some(text) if text.contains("\r\n") => {
            guesses.likely("the body's line ends became CRLF", |it| it.set_body(text.replace("\r\n", "\n")))
        }
        Some(text) if text.contains('\n') => {
            guesses.likely("the body's line ends became LF", |it| it.set_body(text.replace('\n', "\r\n")))
        }
        _ => {}
    }
    if let Some(text) = seen.text().filter(|text| text.trim_ascii().contains('\n')) {
        guesses.provable_if(seen.is_json(), "the signer's copy of the body had its line breaks removed", |it| {
            it.set_body(text.replace(['\r', '\n'], ""))
        });
    }
}

fn encode_as_signer<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    if !guesses.wants(Odds::Rare) {
        return;
    }
    let Some(text) = seen.text() else {
        return guesses.unprovable("the signer read the body as UTF-8, with U+FFFD for the bytes that are not", |it| {
            it.set_body(String::from_utf8_lossy(&seen.body().bytes).into_owned())
        });
    };
    guesses
        .rare("the body lost the byte-order mark that was signed with it", |it| it.set_body(format!("\u{feff}{text}")));
    guesses.rare("the signer encoded the body as UTF-16", |it| it.set_body(utf16(text)));
    if !text.is_ascii() {
        let narrowed = |narrow: fn(u16) -> u8| text.encode_utf16().map(narrow).collect::<Vec<_>>();
        // Many bodies narrow to the same bytes.
        guesses.unprovable("the signer encoded the body as ASCII, with `?` for the rest", |it| {
            it.set_body(narrowed(|unit| if unit < 128 { unit as u8 } else { b'?' }))
        });
        guesses.unprovable("the signer kept one byte of each character", |it| it.set_body(narrowed(|unit| unit as u8)));
        guesses.unprovable("the signer encoded the body as ASCII, with `?` for the rest", |it| {
            it.set_body(text.replace(|character: char| !character.is_ascii(), "?"))
        });
        guesses.unprovable("the signer dropped every character beyond ASCII", |it| {
            it.set_body(text.replace(|character: char| !character.is_ascii(), ""))
        });
        guesses.unprovable("the signer hashed only as many bytes as the body has characters", |it| {
            it.set_body(seen.body().bytes.slice(..text.encode_utf16().count()))
        });
        guesses.rare("the signer read the body's UTF-8 as Windows-1252", |it| {
            it.set_body(encoding_rs::WINDOWS_1252.decode_without_bom_handling(text.as_bytes()).0.into_owned())
        });
        guesses.rare("the signer read the body's UTF-8 as Latin-1", |it| {
            it.set_body(text.bytes().map(char::from).collect::<String>())
        });
    }
}

fn stringify<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let body = &seen.body().bytes;
    guesses.rare("the signer put Python bytes into a string, and so signed b'…'", |it| {
        it.set_body(format!("b'{}'", body.escape_ascii().to_string().replace("\\\"", "\"")));
    });
    if let Some(text) = seen.text() {
        guesses.rare("the signer encoded the finished body as JSON once more", |it| {
            it.set_body(serde_json::Value::from(text).to_string())
        });
    }
    guesses.rare("the signer signed the body's base64", |it| it.set_body(BASE64_STANDARD.encode(body)));
    let hash = seen.body().sha256;
    for written in [hex::encode(hash).into_bytes(), BASE64_STANDARD.encode(hash).into_bytes(), hash.to_vec()] {
        guesses.rare("the signer hashed the body first, and signed its SHA-256", |it| it.set_body(written));
    }
    guesses.rare("the signer wrote a Node Buffer of the body as JSON", |it| {
        it.set_body(format!(r#"{{"type":"Buffer","data":{:?}}}"#, &body[..]).replace(' ', ""))
    });
    guesses.rare("the signer put a Uint8Array into a string, and so signed a list of numbers", |it| {
        it.set_body(body.iter().map(u8::to_string).collect::<Vec<_>>().join(","))
    });
    // The signature then holds for any body at all.
    guesses.unprovable("an empty body was signed, as when its stream was already read", |it| it.set_body(""));
    for printed in [
        "[object Object]",
        "[object ReadableStream]",
        "[object Promise]",
        "[object ArrayBuffer]",
        "System.Byte[]",
        "Array",
        "undefined",
        "null",
        "None",
        "{}",
    ] {
        guesses.unprovable(format_args!("`{printed}` was signed in place of the body"), |it| it.set_body(printed));
    }
}

pub(super) fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub(super) fn mistakes<T: HasBody>() -> impl Iterator<Item = Mistake> {
    table::<T>().into_iter().map(|row| row.mistake)
}
