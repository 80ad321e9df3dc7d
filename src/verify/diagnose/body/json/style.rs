//! One JSON value, as different libraries write it.

use std::fmt::Write;

use indexmap::IndexSet;

use super::tree::{Node, Text};

#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub layout: Layout,
    pub escapes: Escapes,
    pub order: Order<'a>,
    pub numbers: Numbers,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub name: &'static str,
    pub comma: &'static str,
    pub colon: &'static str,
    pub indent: Option<&'static str>,
    pub newline: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Escapes {
    pub name: &'static str,
    /// Characters that are escaped though they need not be.
    pub also: &'static str,
    pub beyond_ascii: bool,
    pub capitals: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Order<'a> {
    Kept,
    Sorted,
    /// As PostgreSQL and MySQL store them.
    ByLength,
    /// Front Door's and JSON-RPC's own keys in their usual order, and these others in this one.
    Usual(&'a [&'a str]),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbers {
    Kept,
    Shortest,
    WithFraction,
    /// As a decimal type writes money.
    TwoPlaces,
    /// Only the number whose text is at this address, with this after it.
    OneWithFraction(*const u8, &'static str),
}

const fn layout(name: &'static str, comma: &'static str, colon: &'static str, indent: Option<&'static str>) -> Layout {
    Layout { name, comma, colon, indent, newline: "\n" }
}

/// The first three are the likely ones.
pub(super) const LAYOUTS: [Layout; 14] = [
    layout("compact", ",", ":", None),
    layout("spaced after `,` and `:`", ", ", ": ", None),
    layout("indented by two", ",", ": ", Some("  ")),
    layout("indented by four", ",", ": ", Some("    ")),
    layout("indented by tabs", ",", ": ", Some("\t")),
    layout("indented by one", ",", ": ", Some(" ")),
    layout("spaced after `:`", ",", ": ", None),
    layout("indented, with spaces around `:`", ",", " : ", Some("  ")),
    Layout { newline: "\r\n", ..layout("indented by two, with CRLF", ",", ": ", Some("  ")) },
    Layout { newline: "\r\n", ..layout("indented by four, with CRLF", ",", ": ", Some("    ")) },
    layout("indented by three", ",", ": ", Some("   ")),
    layout("spaced after `,`", ", ", ":", None),
    layout(JACKSON, ",", " : ", Some("  ")),
    layout(PYTHON, ", ", ": ", None),
];
const JACKSON: &str = "indented as Jackson does";
const PYTHON: &str = "as Python prints a dict";

pub(super) const KEPT: Escapes = Escapes { name: "", also: "", beyond_ascii: false, capitals: false };
pub(super) const RAW: Escapes = Escapes { name: ", with raw UTF-8 and no needless escapes", ..KEPT };
pub(super) const ASCII: Escapes = Escapes { name: ", with \\uXXXX beyond ASCII", beyond_ascii: true, ..KEPT };

/// The first three are the likely ones.
pub(super) const ESCAPES: [Escapes; 11] = [
    RAW,
    ASCII,
    Escapes { name: ", with \\/ and \\uXXXX as PHP writes them", also: "/", ..ASCII },
    KEPT,
    Escapes { name: ", with \\/", also: "/", ..KEPT },
    Escapes { name: ", with <, > and & escaped as Go and Rails do", also: "<>&\u{2028}\u{2029}", ..KEPT },
    Escapes { name: ", with U+2028 and U+2029 escaped", also: "\u{2028}\u{2029}", ..KEPT },
    Escapes { name: ", with \\uXXXX for <, >, & and beyond ASCII", also: "<>&", ..ASCII },
    Escapes { name: ", with <, >, &, = and ' escaped as Gson does", also: "<>&='", ..KEPT },
    Escapes { name: ", with \\uXXXX in capitals", capitals: true, ..ASCII },
    Escapes { name: ", escaped as .NET does", also: "<>&'+`\"", capitals: true, ..ASCII },
];

/// The keys of the envelope, the notice and an A2A call. Any object's own are in their order here.
pub(super) const USUAL_KEYS: &str = "jsonrpc type timestamp tenant review id method params message role parts messageId skill taskId contextId \
    metadata phase reason amount openedAt decidedAt decision turn input text data mediaType fields caller declaredName userAgent \
    verification status agentHost keyid coversBody assessment level provider verdict url reasons history days tasksToday tasksCreated \
    tasksCompleted tasksRejected reviewsApproved reviewsDeclined reports at policy requiredFields amountField amountLimit \
    reviewAmountOver value currency approvedByReviewer";
/// Objects under these keys are the caller's own, whatever their keys are called.
pub(super) const CALLERS_OWN: [&str; 2] = ["data", "fields"];

impl Style<'_> {
    pub fn write(&self, node: &Node<'_>, depth: usize, is_callers: bool, out: &mut String) {
        match node {
            Node::Bare(word) => self.write_bare(word, out),
            Node::Text(text) => self.write_text(text, out),
            Node::Array(items) => {
                self.write_list(['[', ']'], items.iter().map(|item| (None, item)).collect(), depth, is_callers, out)
            }
            Node::Object(members) => {
                let is_callers = is_callers || (depth == 0 && !is_usual_document(members));
                let mut ordered: Vec<_> = members.iter().collect();
                match self.order {
                    Order::Kept => {}
                    Order::Sorted => ordered.sort_by_key(|(key, _)| &key.meant),
                    Order::ByLength => ordered.sort_by_key(|(key, _)| (key.meant.len(), &key.meant)),
                    Order::Usual(others) => ordered.sort_by_cached_key(|(key, _)| {
                        let usual = usual_rank(&key.meant).filter(|_| !is_callers);
                        (usual.unwrap_or(usize::MAX), others.iter().position(|other| *other == key.meant))
                    }),
                }
                self.write_list(
                    ['{', '}'],
                    ordered.into_iter().map(|(key, value)| (Some(key), value)).collect(),
                    depth,
                    is_callers,
                    out,
                );
            }
        }
    }

    fn write_list(
        &self,
        [open, close]: [char; 2],
        entries: Vec<(Option<&Text<'_>>, &Node<'_>)>,
        depth: usize,
        is_callers: bool,
        out: &mut String,
    ) {
        // Jackson keeps a list on one line, and puts a space in an empty one.
        let is_inline = self.layout.name == JACKSON && (open == '[' || entries.is_empty());
        let inner_depth = depth + usize::from(!is_inline);
        let break_line = |depth: usize, out: &mut String| {
            if is_inline {
                out.push(' ');
            } else if let Some(indent) = self.layout.indent {
                out.extend(std::iter::once(self.layout.newline).chain(std::iter::repeat_n(indent, depth)));
            }
        };
        out.push(open);
        for (index, (key, value)) in entries.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { self.layout.comma });
            break_line(inner_depth, out);
            if let Some(key) = key {
                self.write_text(key, out);
                out.push_str(self.layout.colon);
            }
            self.write(
                value,
                inner_depth,
                is_callers || key.is_some_and(|key| CALLERS_OWN.contains(&&*key.meant)),
                out,
            );
        }
        if is_inline || !entries.is_empty() {
            break_line(depth, out);
        }
        out.push(close);
    }

    fn write_bare(&self, word: &str, out: &mut String) {
        match (word, self.layout.name == PYTHON, self.numbers) {
            ("true", true, _) => out.push_str("True"),
            ("false", true, _) => out.push_str("False"),
            ("null", true, _) => out.push_str("None"),
            (.., Numbers::Shortest) if word.contains('.') && !word.contains(['e', 'E']) => {
                out.push_str(word.trim_end_matches('0').trim_end_matches('.'))
            }
            (.., Numbers::WithFraction) if word.parse::<i64>().is_ok() => out.extend([word, ".0"]),
            (.., Numbers::TwoPlaces) if word.split_once('.').is_some_and(|(_, places)| places.len() == 1) => {
                out.extend([word, "0"])
            }
            (.., Numbers::OneWithFraction(address, fraction)) if word.as_ptr() == address => {
                out.extend([word, fraction])
            }
            _ => out.push_str(word),
        }
    }

    fn write_text(&self, text: &Text<'_>, out: &mut String) {
        let Escapes { also, beyond_ascii, capitals, .. } = self.escapes;
        if self.escapes == KEPT && self.layout.name != PYTHON {
            return out.push_str(text.written);
        }
        let quote = if self.layout.name == PYTHON && (!text.meant.contains('\'') || text.meant.contains('"')) {
            '\''
        } else {
            '"'
        };
        let is_special = |character: char| {
            character < ' '
                || character == quote
                || character == '\\'
                || also.contains(character)
                || (beyond_ascii && !character.is_ascii())
        };
        out.push(quote);
        for run in text.meant.split_inclusive(is_special) {
            let Some(special) = run.chars().next_back().filter(|last| is_special(*last)) else {
                out.push_str(run);
                continue;
            };
            out.push_str(&run[..run.len() - special.len_utf8()]);
            match "\u{8}\u{c}\n\r\t".find(special) {
                Some(index) => out.extend(["\\", &"bfnrt"[index..=index]]),
                None if matches!(special, '/' | '\\') || (special == quote && !also.contains(quote)) => {
                    out.extend(['\\', special])
                }
                None => special.encode_utf16(&mut [0; 2]).iter().for_each(|unit| {
                    if capitals { write!(out, "\\u{unit:04X}") } else { write!(out, "\\u{unit:04x}") }.ok();
                }),
            }
        }
        out.push(quote);
    }
}

impl std::fmt::Display for Style<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let order = match self.order {
            Order::Kept => "",
            Order::Sorted => ", with sorted keys",
            Order::ByLength => ", with its keys sorted by length",
            Order::Usual(_) => ", with its keys in another order",
        };
        let numbers = match self.numbers {
            Numbers::Kept => "",
            Numbers::Shortest => ", with no trailing zeros in numbers",
            Numbers::WithFraction => ", with `.0` on whole numbers",
            Numbers::TwoPlaces => ", with two decimal places",
            Numbers::OneWithFraction(..) => ", with a zero fraction on one whole number",
        };
        write!(f, "{}{}{order}{numbers}", self.layout.name, self.escapes.name)
    }
}

pub(super) fn usual_rank(key: &str) -> Option<usize> {
    static RANKS: std::sync::LazyLock<IndexSet<&str>> =
        std::sync::LazyLock::new(|| USUAL_KEYS.split_whitespace().collect());
    RANKS.get_index_of(key)
}

pub(super) fn is_usual_document(members: &[(Text<'_>, Node<'_>)]) -> bool {
    members.iter().any(|(key, _)| matches!(&*key.meant, "tenant" | "jsonrpc"))
}
