//! What signers and proxies do to covered header fields, `Signature-Agent` above all.

use super::theory::RequestTheory;
use crate::http::digest;
use crate::sign::base::{self, Message};
use crate::verify::diagnose::search::{self, Odds, Row, rows};

type Guesses<'a> = search::Guesses<'a, RequestTheory>;

pub(super) const ROWS: [Row<RequestTheory>; 5] = rows! {
    "agent-whole-header" "`;key=` was ignored, and the whole Signature-Agent dictionary was signed"
        "sign only the member's value; npm web-bot-auth 0.1.3 cannot, so with it use the older string form" => [whole_header],
    "agent-member-value" "The Signature-Agent member was signed without its quotes or parameters"
        "sign the member as a structured field writes it: in quotes, with its parameters" => [member_value],
    "agent-form" "One form of Signature-Agent was signed, and the other sent"
        "choose one: LABEL=\"https://…\" with \"signature-agent\";key=\"LABEL\", or \"https://…\" with \"signature-agent\"" => [other_form],
    "missing-header" "A covered header is not in the request"
        "set every covered header before signing, send it, and check that no proxy strips it" => [missing_header],
    "header-value" "A covered header's value changed after signing"
        "cover only headers that your HTTP client and every proxy leave alone, or set their final values before signing" => [other_value],
};

const AGENT: &str = "signature-agent";

/// The covered member's URL, else the header's first, with `https://` even if it was left out.
fn agent_url(seen: &RequestTheory) -> Option<String> {
    let covered =
        seen.seen.input.components(AGENT).find_map(|item| base::value(Message::Request(&seen.seen.request), item).ok());
    let header = covered.or_else(|| seen.header(AGENT))?;
    let value = if header.starts_with('"') {
        &header
    } else {
        header.split_once('=').map_or(header.as_str(), |(_, value)| value)
    };
    let url = value.trim_start_matches('"').split(['"', ';', ',']).next()?;
    Some(if url.contains("://") { url.into() } else { format!("https://{url}") })
}

impl RequestTheory {
    /// Renames the agent's line, and with `in_list` its entry in the last line too.
    fn identify_agent(&mut self, identifier: &str, in_list: bool) {
        if let Some(line) = self.lines.iter_mut().find(|line| line.name == AGENT) {
            if in_list {
                self.list = self.list.replace(&line.identifier, identifier);
            }
            line.identifier = identifier.into();
        }
    }
}

fn whole_header(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let Some(header) = seen.header(AGENT).filter(|header| !header.starts_with('"')) else { return };
    const EXPLANATION: &str = "the whole Signature-Agent header was signed, not the member that `;key=` names";
    guesses.likely(EXPLANATION, |it| it.set(AGENT, &header));
    for in_list in [false, true] {
        guesses.likely(EXPLANATION, |it| {
            it.set(AGENT, &header);
            it.identify_agent("\"signature-agent\"", in_list);
        });
    }
}

fn member_value(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let Some(value) = seen.lines.iter().find(|line| line.name == AGENT).and_then(|line| line.value.as_deref()) else {
        return;
    };
    let url = agent_url(seen).unwrap_or_default();
    guesses.likely("Signature-Agent was signed without its quotes", |it| it.set(AGENT, value.replace('"', "")));
    if value.starts_with('"') {
        guesses.likely("the Signature-Agent member was signed without its parameters", |it| {
            it.set(AGENT, value.split(';').next().unwrap_or(value))
        });
        guesses.likely("Signature-Agent was signed as the bare URL", |it| it.set(AGENT, &url));
    }
    let other_ending = url.strip_suffix('/').map_or(format!("{url}/"), Into::into);
    guesses.rare(format_args!("Signature-Agent was signed as {other_ending}"), |it| {
        it.set(AGENT, value.replace(&url, &other_ending))
    });
    guesses.rare("Signature-Agent was signed without https://", |it| it.set(AGENT, value.replace("https://", "")));
    guesses.rare("Signature-Agent was quoted twice", |it| it.set(AGENT, format!("\"{value}\"")));
}

fn other_form(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let Some(url) = agent_url(seen) else { return };
    let label = &seen.seen.input.label;
    let (quoted, member) = (format!("\"{url}\""), format!("\"signature-agent\";key=\"{label}\""));
    for value in [quoted.clone(), format!("{label}={quoted}"), url] {
        guesses.sweeping(
            Odds::Likely,
            format_args!("Signature-Agent was signed as {value}, and sent in another form"),
            |it| it.set(AGENT, &value),
        );
    }
    for (identifier, form) in [("\"signature-agent\"", "the older string"), (&member, "a dictionary member")] {
        for in_list in [true, false] {
            guesses.sweeping(
                Odds::Likely,
                format_args!("Signature-Agent was signed as {form}, but the headers have the other form"),
                |it| {
                    it.set(AGENT, &quoted);
                    it.identify_agent(identifier, in_list);
                },
            );
        }
    }
}

fn missing_header(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let body = &seen.seen.request.body;
    for (index, line) in
        seen.lines.iter().enumerate().filter(|(_, line)| line.value.is_none() && !line.name.starts_with('@'))
    {
        let name = line.name.as_str();
        let usual = match name {
            "content-digest" => Some(digest::header_for(body)),
            "content-length" => Some(body.len().to_string()),
            "content-type" => Some("application/json".into()),
            "host" => Some(seen.url.authority.clone()),
            _ => seen.header(&name.replace('-', "_")),
        };
        if let Some(usual) = usual {
            guesses.likely(format_args!("{name} was signed, and then not sent or stripped on the way"), |it| {
                it.set(name, usual)
            });
        }
        guesses.likely(format_args!("{name} was never set, and was signed as empty"), |it| it.set(name, ""));
        for printed in ["undefined", "null", "None"] {
            guesses
                .rare(format_args!("{name} was never set, and was signed as `{printed}`"), |it| it.set(name, printed));
        }
        guesses.rare(format_args!("{name} was never set, and its line was left out of the base"), |it| {
            drop(it.lines.remove(index))
        });
    }
}

fn other_value(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    for line in seen.lines.iter().filter(|line| !line.name.starts_with('@')) {
        let (name, Some(value)) = (line.name.as_str(), line.value.as_deref()) else { continue };
        if let Some(((first, _), (all_but_last, last))) = value.split_once(", ").zip(value.rsplit_once(", ")) {
            if value.split(", ").all(|each| each == first) {
                guesses.rare(format_args!("{name} was signed once, and sent twice"), |it| it.set(name, first));
            }
            for (how, form) in [
                ("with only its first value", first),
                ("with only its last value", last),
                ("before a proxy added to it", all_but_last),
            ] {
                guesses.unprovable(format_args!("{name} was signed {how}"), |it| it.set(name, form));
            }
        }
        let mut signed =
            |how: &str, form: &str| guesses.rare(format_args!("{name} was signed {how}"), |it| it.set(name, form));
        signed("with its lines joined by a bare comma", &value.replace(", ", ","));
        signed("with a space after each comma", &value.replace(", ", ",").replace(',', ", "));
        signed(
            "with other spacing around `;`",
            &if value.contains("; ") { value.replace("; ", ";") } else { value.replace(';', "; ") },
        );
        signed("in lower case", &value.to_lowercase());
        signed("with a space that was then trimmed", &format!("{value} "));
        signed("with a space that was then trimmed", &format!(" {value}"));
        match name {
            "content-type" => {
                let bare = value.split(';').next().unwrap_or(value);
                for charset in ["", "; charset=utf-8", "; charset=UTF-8", ";charset=UTF-8", ";charset=utf-8"] {
                    signed(
                        "with another charset parameter, which an HTTP client then changed",
                        &format!("{bare}{charset}"),
                    );
                }
            }
            "content-digest" => {
                let (_, wrapped) = value.split_once('=').unwrap_or_default();
                signed("without its algorithm's name", wrapped);
                signed("as the bare hash", wrapped.trim_matches(':'));
            }
            "content-length" => {
                let characters = String::from_utf8_lossy(&seen.seen.request.body).encode_utf16().count();
                signed("as the body's length in characters, not in bytes", &characters.to_string());
            }
            _ => {}
        }
        let usual: &[&str] = match name {
            "content-type" => &["application/json", "text/plain;charset=UTF-8"],
            "accept-encoding" => &["gzip", "gzip, deflate", "gzip, deflate, br", "identity"],
            "accept" => &["*/*", "application/json"],
            _ => &[],
        };
        for form in usual {
            guesses
                .long_shot(format_args!("{name} was signed as {form}, which a client or proxy then replaced"), |it| {
                    it.set(name, *form)
                });
        }
    }
}
