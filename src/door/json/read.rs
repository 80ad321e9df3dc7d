//! The parser: RFC 8259, as `JSON.parse` reads it.

use std::fmt;

use super::{Json, Object, Text};

/// How deep a client's JSON may nest. Cedar refuses a context well before this.
pub const MAX_DEPTH: usize = 192;
/// Room for the levels that a receipt puts round a client's JSON, so that whatever was signed can be read again.
const RECORD_DEPTH: usize = MAX_DEPTH + 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ParseError {
    /// Not JSON, from this byte on.
    Syntax(usize),
    /// An origin may well read it, so a body like this is to be denied, never taken for one that is not JSON.
    TooDeep,
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    is_exact: bool,
}

type Parsed<T> = Result<T, ParseError>;

impl Json {
    /// Reads what a client sent. As in Node, bytes that are not UTF-8 become U+FFFD, and a byte-order mark is an error.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Parsed<Self> {
        parse(bytes.as_ref(), MAX_DEPTH, false)
    }

    /// The same without JavaScript's losses: a repeated name keeps each value, and a fraction that a double would
    /// round to a whole number stays its text.
    pub fn parse_as_written(bytes: impl AsRef<[u8]>) -> Parsed<Self> {
        parse(bytes.as_ref(), MAX_DEPTH, true)
    }

    /// Reads a receipt or a part of one, which may hold a client's JSON.
    pub fn parse_record(bytes: impl AsRef<[u8]>) -> Parsed<Self> {
        parse(bytes.as_ref(), RECORD_DEPTH, false)
    }
}

fn parse(bytes: &[u8], depth: usize, is_exact: bool) -> Parsed<Json> {
    let text = std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
    let mut reader = Reader { text: &text, at: 0, is_exact };
    let value = reader.value(depth)?;
    if reader.next_token().is_none() { Ok(value) } else { Err(reader.stuck()) }
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Parsed<Json> {
        match self.next_token() {
            Some(b'[' | b'{') if depth == 0 => Err(ParseError::TooDeep),
            Some(b'[') => self.list(b"]", |reader| reader.value(depth - 1)).map(Json::Array),
            Some(b'{') => {
                let members = self.list(b"}", |reader| reader.member(depth - 1))?;
                Ok(Json::Object(if self.is_exact {
                    Object::with_repeats(members)
                } else {
                    members.into_iter().collect()
                }))
            }
            Some(b'"') => self.string().map(Json::String),
            Some(b't') => self.word("true", Json::Bool(true)),
            Some(b'f') => self.word("false", Json::Bool(false)),
            Some(b'n') => self.word("null", Json::Null),
            _ => self.number().ok_or(self.stuck()),
        }
    }

    fn list<T>(&mut self, end: &[u8], item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.at += 1;
        let mut items = Vec::new();
        while !self.take_token(end) {
            if !items.is_empty() && !self.take(b",") {
                return Err(self.stuck());
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn member(&mut self, depth: usize) -> Parsed<(Text, Json)> {
        let key = self.string()?;
        if self.take_token(b":") { Ok((key, self.value(depth)?)) } else { Err(self.stuck()) }
    }

    fn word(&mut self, word: &str, value: Json) -> Parsed<Json> {
        if word.bytes().all(|letter| self.take(&[letter])) { Ok(value) } else { Err(self.stuck()) }
    }

    fn number(&mut self) -> Option<Json> {
        let start = self.at;
        let digits = |reader: &mut Self| !reader.take_while(|byte| byte.is_ascii_digit()).is_empty();
        self.take(b"-");
        let is_number = (self.take(b"0") || digits(self))
            && (!self.take(b".") || digits(self))
            && (!self.take(b"eE") || {
                self.take(b"+-");
                digits(self)
            });
        let written = &self.text[start..self.at];
        let number: f64 = written.parse().ok().filter(|_| is_number)?;
        Some(if self.is_exact && number.fract() == 0.0 && !is_whole(written) { written.into() } else { number.into() })
    }

    fn string(&mut self) -> Parsed<Text> {
        let is_plain = |byte| !matches!(byte, b'"' | b'\\' | ..0x20);
        if !self.take_token(b"\"") {
            return Err(self.stuck());
        }
        let start = self.at;
        let end = start + self.take_while(is_plain).len();
        if self.take(b"\"") {
            return Ok(self.text[start..end].into());
        }
        let mut units: Vec<u16> = self.text[start..end].encode_utf16().collect();
        while !self.take(b"\"") {
            units.push(self.escape().ok_or(self.stuck())?);
            units.extend(self.take_while(is_plain).encode_utf16());
        }
        Ok(Text::from_utf16(units))
    }

    fn escape(&mut self) -> Option<u16> {
        let (unit, length) = match *self.rest() {
            [b'\\', same @ (b'"' | b'\\' | b'/'), ..] => (same.into(), 2),
            [b'\\', b'b', ..] => (0x8, 2),
            [b'\\', b't', ..] => (0x9, 2),
            [b'\\', b'n', ..] => (0xa, 2),
            [b'\\', b'f', ..] => (0xc, 2),
            [b'\\', b'r', ..] => (0xd, 2),
            [b'\\', b'u', a, b, c, d, ..] => (u16::from_be_bytes(hex::FromHex::from_hex([a, b, c, d]).ok()?), 6),
            _ => return None,
        };
        self.at += length;
        Some(unit)
    }

    /// Passes over white space, and looks at what follows.
    fn next_token(&mut self) -> Option<u8> {
        self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
        self.rest().first().copied()
    }

    fn take_token(&mut self, any_of: &[u8]) -> bool {
        self.next_token();
        self.take(any_of)
    }

    fn take(&mut self, any_of: &[u8]) -> bool {
        let is_there = self.rest().first().is_some_and(|byte| any_of.contains(byte));
        self.at += usize::from(is_there);
        is_there
    }

    /// `is_wanted` treats all bytes beyond ASCII alike, so this never stops inside a character.
    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &str {
        let start = self.at;
        self.at += self.rest().iter().position(|&byte| !is_wanted(byte)).unwrap_or(self.rest().len());
        &self.text[start..self.at]
    }

    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn stuck(&self) -> ParseError {
        ParseError::Syntax(self.at)
    }
}

fn is_whole(number: &str) -> bool {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (units, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let significant = [units, fraction].concat().trim_end_matches('0').trim_start_matches('-').len();
    let point = units.trim_start_matches('-').len() as f64 + exponent.parse().unwrap_or(0.0);
    significant == 0 || significant as f64 <= point
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(at) => write!(f, "it is not valid JSON at byte {at}"),
            Self::TooDeep => write!(f, "it nests more than {MAX_DEPTH} levels deep"),
        }
    }
}

impl std::error::Error for ParseError {}
