//! What origins may make of a body's bytes, whatever its headers say that it is.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::io::Read;

use base64::prelude::*;
use encoding_rs::{Encoding, REPLACEMENT, UTF_8};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use http::HeaderMap;
use http::header::{CONTENT_ENCODING, CONTENT_TYPE};

use super::forms::{self, parameters};
use super::values::ParsedInput;
use crate::door::classify::joined;
use crate::door::json::Json;

pub struct Content<'a> {
    content_type: Cow<'a, str>,
    coding: Option<String>,
    bytes: &'a [u8],
    is_unseen: bool,
    /// For the body once it is unpacked.
    max_bytes: u64,
    parsed: OnceCell<Parsed>,
}

#[derive(Default)]
struct Parsed {
    /// Each parse, and whether it is JSON.
    trees: Vec<(Json, bool)>,
    /// Why an origin may find something that none of them has.
    doubt: Option<&'static str>,
    /// That is so even though the door has read all that it can, which may be nothing.
    is_opaque: bool,
}

const FORM: &str = "urlencoded";
const MULTIPART: &str = "multipart/";
/// No common origin binds fields from these, unless it reads every body as JSON.
const FILES: [&str; 5] = ["image/", "audio/", "video/", "application/pdf", "application/zip"];
const UNTYPED: [&str; 3] = ["text/plain", "text/csv", "application/octet-stream"];
const ODD_CHARSET: &str = "the body's Content-Type names a charset that the door does not read";
const ODD_CODING: &str = "the body has a Content-Encoding that the door cannot undo within maxBodyBytes";

impl<'a> Content<'a> {
    /// `body` is `None` when the door does not see it.
    pub fn new(headers: &'a HeaderMap, body: Option<&'a [u8]>, max_bytes: u64) -> Self {
        let content_type =
            headers.get(CONTENT_TYPE).map(|it| String::from_utf8_lossy(it.as_bytes())).unwrap_or_default();
        let coding = joined(headers, CONTENT_ENCODING).map(|coding| coding.trim().to_lowercase());
        let coding = coding.filter(|coding| !coding.is_empty() && coding != "identity");
        Self {
            content_type,
            coding,
            bytes: body.unwrap_or_default(),
            is_unseen: body.is_none(),
            max_bytes,
            parsed: OnceCell::new(),
        }
    }

    /// A quick look, which spares most JSON a second parse.
    pub fn may_name_a_method(&self) -> bool {
        let has = |word: &[u8]| self.bytes.windows(word.len()).any(|it| it.eq_ignore_ascii_case(word));
        let is_likely = self.is_form() || has(b"method") || has(b"\\u00") || self.content_type.is_empty();
        !self.is_unseen && (!self.is_plain() || is_likely)
    }

    /// Whether its fields' names stand in its bytes.
    pub fn is_plain(&self) -> bool {
        self.coding.is_none() && parameters(&self.content_type, "charset").all(|it| it.eq_ignore_ascii_case("utf-8"))
    }

    /// Whether its type is one from which origins take `_method`.
    pub fn has_fields(&self) -> bool {
        self.is_form() || self.says("json") || self.content_type.is_empty()
    }

    /// There are none when no body is relayed.
    pub fn sources(&self) -> Vec<ParsedInput<'_>> {
        let trees = self.parsed().trees.iter();
        trees.map(|(json, is_json)| if *is_json { ParsedInput::typed(json) } else { ParsedInput::text(json) }).collect()
    }

    /// Why the body may hold more than [`Self::sources`] show.
    pub fn doubt(&self) -> Option<&'static str> {
        self.parsed().doubt
    }

    /// Whether it is a form that may hold any field at all.
    pub fn is_opaque_form(&self) -> bool {
        self.is_form() && self.parsed().is_opaque
    }

    pub fn is_form(&self) -> bool {
        self.says(FORM) || self.says(MULTIPART)
    }

    fn parsed(&self) -> &Parsed {
        self.parsed.get_or_init(|| {
            let mut parsed = Parsed::default();
            if self.is_unseen {
                parsed.give_up("the door does not see the body");
            } else if !self.bytes.is_empty() {
                self.parse(&mut parsed);
            }
            parsed
        })
    }

    fn parse(&self, parsed: &mut Parsed) {
        let bytes = self.unpacked(parsed);
        let starts_with = |kinds: &[&str]| kinds.iter().any(|kind| self.content_type.to_lowercase().starts_with(kind));
        let is_untyped = self.content_type.trim().is_empty() || starts_with(&UNTYPED);
        for text in self.texts(&bytes, parsed) {
            // Go's decoder and Flask's `force` read JSON whatever the type. Some go on past a comment or a `NaN`.
            let first = text.iter().find(|byte| byte.is_ascii_graphic());
            let may_be_record = self.says("json") || first == Some(&b'{') || (is_untyped && text.contains(&b'{'));
            match Json::parse_as_written(&text) {
                Ok(json) if may_be_record || first == Some(&b'[') => parsed.add(json, true),
                Err(_) if may_be_record => {
                    parsed.doubt("the body is not plain JSON, and a lenient parser may read it all the same")
                }
                _ if !self.is_form() && !is_untyped && !starts_with(&FILES) => {
                    parsed.doubt("the body is of a type that the door does not read")
                }
                _ => {}
            }
            if self.says(FORM) || is_untyped {
                match forms::form(&text) {
                    Some(fields) => parsed.add(fields, false),
                    None => parsed.give_up("the form has more fields than the door reads"),
                }
            }
        }
        if self.says(MULTIPART) {
            let is_plain = |boundary: &&str| {
                let is_alone =
                    self.content_type.replacen(boundary, "", 1).to_lowercase().matches("boundary").count() == 1;
                is_alone && !boundary.is_empty() && !boundary.contains(['\\', '"', '\'', ',', ' '])
            };
            match parameters(&self.content_type, "boundary").find(is_plain).and_then(|it| forms::multipart(&bytes, it))
            {
                Some(fields) => parsed.add(fields, false),
                None => parsed.give_up("the multipart body is written in a way that the door does not read"),
            }
        }
        if parsed.trees.is_empty() {
            parsed.add(Json::Object(Default::default()), false);
        }
    }

    fn unpacked(&self, parsed: &mut Parsed) -> Cow<'a, [u8]> {
        let Some(coding) = &self.coding else { return self.bytes.into() };
        let mut rest = self.bytes;
        let mut unpacked = Vec::new();
        let read = match coding.as_str() {
            "gzip" | "x-gzip" => Some(GzDecoder::new(&mut rest).take(self.max_bytes + 1).read_to_end(&mut unpacked)),
            "deflate" => Some(ZlibDecoder::new(&mut rest).take(self.max_bytes + 1).read_to_end(&mut unpacked)),
            _ => None,
        };
        match read {
            Some(Ok(size)) if rest.is_empty() && size as u64 <= self.max_bytes => return unpacked.into(),
            // It is not what its header says, and an origin that ignores the header reads it as it is.
            Some(Err(_)) if unpacked.is_empty() && coding != "deflate" => parsed.doubt(ODD_CODING),
            _ => parsed.give_up(ODD_CODING),
        }
        self.bytes.into()
    }

    /// As UTF-8, and in each charset that the type names.
    fn texts<'b>(&self, bytes: &'b [u8], parsed: &mut Parsed) -> Vec<Cow<'b, [u8]>> {
        let mut texts = vec![Cow::from(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))];
        let labels: Vec<_> = parameters(&self.content_type, "charset").collect();
        if labels.len() != self.content_type.to_lowercase().matches("charset").count() || labels.len() > 2 {
            parsed.give_up(ODD_CHARSET);
        }
        for label in labels.into_iter().take(2) {
            match Encoding::for_label(label.as_bytes()).filter(|encoding| *encoding != REPLACEMENT) {
                Some(encoding) if encoding == UTF_8 || self.says(MULTIPART) => {}
                Some(encoding) => texts.push(encoding.decode(bytes).0.into_owned().into_bytes().into()),
                None if label.eq_ignore_ascii_case("utf-7") => {
                    parsed.doubt(ODD_CHARSET);
                    texts.push(from_utf7(bytes).into_bytes().into());
                }
                None => parsed.give_up(ODD_CHARSET),
            }
        }
        texts
    }

    /// Some frameworks only look for a word in the type.
    fn says(&self, word: &str) -> bool {
        let mut pieces = self.content_type.split(';').filter(|it| !it.trim_start().starts_with("boundary="));
        pieces.any(|piece| piece.to_lowercase().contains(word))
    }
}

impl Parsed {
    fn add(&mut self, json: Json, is_json: bool) {
        let tree = (json, is_json);
        if !self.trees.contains(&tree) {
            self.trees.push(tree);
        }
    }

    fn doubt(&mut self, why: &'static str) {
        self.doubt.get_or_insert(why);
    }

    fn give_up(&mut self, why: &'static str) {
        self.doubt(why);
        self.is_opaque = true;
    }
}

/// RFC 2152, which Express 4 decodes.
fn from_utf7(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut decoded = String::new();
    let mut rest = &*text;
    while let Some((plain, shifted)) = rest.split_once('+') {
        let end = shifted.find(|it: char| !it.is_ascii_alphanumeric() && !"+/".contains(it)).unwrap_or(shifted.len());
        let padding = "A".repeat(end.next_multiple_of(4) - end);
        let bytes = BASE64_STANDARD.decode([&shifted[..end], &padding].concat()).unwrap_or_default();
        let units = bytes.chunks_exact(2).take(end * 6 / 16).map(|pair| u16::from_be_bytes([pair[0], pair[1]]));
        decoded.extend([plain, if end == 0 { "+" } else { "" }, &String::from_utf16_lossy(&Vec::from_iter(units))]);
        rest = shifted[end..].strip_prefix('-').unwrap_or(&shifted[end..]);
    }
    decoded + rest
}
