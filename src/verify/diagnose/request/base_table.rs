//! What home-made signers do to the base as a whole, and what crypto libraries do by default.

use super::theory::{RequestTheory, Wrapping};
use crate::keys::{Algorithm, HashFunction, Variant};
use crate::verify::diagnose::search::{self, Odds, Row, permutations, rows};

type Guesses<'a> = search::Guesses<'a, RequestTheory>;

pub(super) const ROWS: [Row<RequestTheory>; 8] = rows! {
    "parameters-differ" "The parameters that were signed are not the ones that were sent"
        "build Signature-Input's text once, and use that same text in the base and in the header" => [other_parameters],
    MILLISECONDS => [other_unit],
    "parameter-order" "The parameters or components were signed in another order or spelling than they were sent"
        "build Signature-Input's text once, in canonical form, and use that same text in the base and in the header" => [other_order],
    "base-format" "The signature base is not laid out as RFC 9421 says"
        "write each line as \"name\": value, join them with LF, and end with the \"@signature-params\" line and no newline"
        => [last_line, names, separators, ending],
    "base-prehashed" "The base was hashed or encoded before it was signed"
        "give the signing function the base's ASCII bytes; it does its own hashing" => [wrapped],
    "pss-salt" "The RSA-PSS salt is not 64 bytes, as with Node's and OpenSSL's defaults"
        "set the salt length to 64; in Node, saltLength: 64" => [other_salt],
    "algorithm-differs" "Another padding or hash function was used than `alg` names"
        "use the hash function and the padding that the algorithm's name spells out" => [other_algorithm],
    KEYID => [other_key],
};

/// Alphabetical, then the orders of the RFC, the draft's examples and the common libraries.
const USUAL_ORDERS: [&str; 5] = [
    "alg created expires keyid nonce tag",
    "created expires nonce alg keyid tag",
    "created keyid alg expires nonce tag",
    "created expires keyid alg nonce tag",
    "keyid alg created expires nonce tag",
];
/// 720 orders.
const MAX_PERMUTED: usize = 6;

fn name_of(parameter: &str) -> &str {
    parameter.trim_start_matches(';').split('=').next().unwrap_or_default()
}

impl RequestTheory {
    fn adjust_times(&mut self, names: &[&str], adjust: impl Fn(i64) -> i64) {
        for parameter in self.parameters.iter_mut().filter(|parameter| names.contains(&name_of(parameter))) {
            if let Some((start, Ok(time))) =
                parameter.split_once('=').map(|(start, time)| (start, time.trim_matches('"').parse()))
            {
                *parameter = format!("{start}={}", adjust(time));
            }
        }
    }
}

fn other_parameters(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    for (index, name) in seen.parameters.iter().map(|parameter| name_of(parameter)).enumerate().take(16) {
        guesses.provable_if(name == "alg", format_args!("`{name}` was added after signing"), |it| {
            drop(it.parameters.remove(index))
        });
    }
    if seen.seen.input.text("alg").is_none() && guesses.wants(Odds::Rare) {
        for algorithm in seen.keys.first().map(|key| seen.algorithms(key)).unwrap_or_default() {
            for at in 0..=seen.parameters.len().min(8) {
                guesses.rare("`alg` was signed, and not sent", |it| {
                    it.parameters.insert(at, format!(";alg=\"{algorithm}\""))
                });
            }
        }
    }
    for names in [&["created", "expires"][..], &["created"], &["expires"]] {
        for drift in [-1, 1] {
            guesses.unprovable("the signed time is a second off the sent one, as when the clock is read twice", |it| {
                it.adjust_times(names, |time| time.saturating_add(drift))
            });
        }
    }
    guesses.rare("the parameters were signed without their quotes", |it| {
        it.parameters.iter_mut().for_each(|parameter| parameter.retain(|character| character != '"'))
    });
    guesses.rare("the last line was signed without its parameters", |it| it.parameters.clear());
}

fn other_unit(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    const TIMES: &[&str] = &["created", "expires"];
    match seen.seen.input.integer("created") {
        Some(1_000_000_000_000..) => guesses
            .likely("the times were sent in milliseconds, and signed in seconds", |it| {
                it.adjust_times(TIMES, |time| time / 1000)
            }),
        _ => guesses.rare("the times were sent in seconds, and signed in milliseconds", |it| {
            it.adjust_times(TIMES, |time| time.saturating_mul(1000))
        }),
    }
}

fn other_order(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let header = seen.header("signature-input").unwrap_or_default();
    let label = format!("{}=", seen.seen.input.label);
    if let Some((_, as_sent)) = header.split_once(&label).filter(|_| header.matches("=(").count() == 1) {
        guesses.shown("Signature-Input was signed as it was written, not in its canonical form", |it| {
            (it.list, it.parameters) = (as_sent.into(), Vec::new())
        });
    }
    let reorder = |guesses: &mut Guesses<'_>, odds: Odds, order: Vec<String>| {
        let names = order.iter().map(|parameter| name_of(parameter)).collect::<Vec<_>>().join(", ");
        guesses
            .guess(odds, format_args!("the parameters were signed in the order {names}"), |it| it.parameters = order);
    };
    for usual in USUAL_ORDERS {
        let mut order = seen.parameters.clone();
        order.sort_by_key(|parameter| usual.find(name_of(parameter)));
        reorder(guesses, Odds::Likely, order);
    }
    if seen.parameters.len() <= MAX_PERMUTED && guesses.wants(Odds::Remote) {
        permutations(&seen.parameters).into_iter().for_each(|order| reorder(guesses, Odds::Remote, order));
    }
    const LINES: &str = "the base's lines are in another order than Signature-Input lists them";
    guesses.rare(LINES, |it| it.lines.sort_by(|a, b| a.name.cmp(&b.name)));
    if seen.lines.len() < MAX_PERMUTED && guesses.wants(Odds::Remote) {
        permutations(&seen.lines)
            .into_iter()
            .for_each(|lines| guesses.guess(Odds::Remote, LINES, |it| it.lines = lines));
    }
}

fn last_line(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    guesses.likely("the base lacks its \"@signature-params\" line", |it| it.layout.last = None);
    guesses.likely("the label was signed as part of \"@signature-params\"", |it| {
        it.list.insert_str(0, &format!("{}=", seen.seen.input.label))
    });
    for name in ["@signature-params", "\"signature-params\"", "\"signature-input\""] {
        guesses.rare(format_args!("the base's last line is named {name}"), |it| it.layout.last = Some(name));
    }
    guesses
        .rare("the components are unquoted in the base's last line", |it| it.list.retain(|character| character != '"'));
    guesses
        .rare("the components are joined by commas in the base's last line", |it| it.list = it.list.replace(' ', ", "));
    guesses.rare("the base has a space after each `;` of its last line", |it| {
        it.parameters.iter_mut().for_each(|parameter| parameter.insert(1, ' '))
    });
}

fn names(_: &RequestTheory, guesses: &mut Guesses<'_>) {
    guesses.likely("the names in the base are not quoted", |it| it.layout.name = |name| name.replacen('"', "", 2));
    guesses.likely("the covered names in the base are not quoted", |it| {
        it.lines.iter_mut().for_each(|line| line.identifier = line.identifier.replacen('"', "", 2))
    });
    guesses.rare("the names in the base have no quotes at all", |it| it.layout.name = |name| name.replace('"', ""));
    guesses.rare("the quotes in the base enclose a name's parameters too", |it| {
        it.layout.name = |name| format!("\"{}\"", name.replacen('"', "", 2))
    });
    guesses.rare("the header names in the base are not in lower case", |it| it.layout.name = capitalise);
    guesses.rare("the header names in the base are not in lower case", |it| {
        for line in it.lines.iter_mut().filter(|line| !line.identifier.contains(';')) {
            line.identifier = capitalise(&line.identifier);
        }
    });
    guesses.rare("the values in the base are quoted", |it| {
        it.layout.value = |value| if value.starts_with('"') { value.into() } else { format!("\"{value}\"") }
    });
}

/// `Content-Digest` for `content-digest`. Derived names and parameters stay as they are.
fn capitalise(identifier: &str) -> String {
    let (name, parameters) = identifier.split_at(identifier.find(';').unwrap_or(identifier.len()));
    if name.contains('@') {
        return identifier.into();
    }
    let words = name.split_inclusive(['"', '-']).map(|word| word.split_at_checked(1).unwrap_or(("", word)));
    words.map(|(first, rest)| first.to_uppercase() + rest).collect::<String>() + parameters
}

fn separators(_: &RequestTheory, guesses: &mut Guesses<'_>) {
    guesses.likely("the base's lines end in CRLF", |it| it.layout.newline = "\r\n");
    for (newline, name) in [("\\n", "a backslash and an n"), (" ", "a space"), (", ", "a comma"), ("", "nothing")] {
        guesses.rare(format_args!("the base's lines are joined by {name}"), |it| it.layout.newline = newline);
    }
    guesses.rare("the base has no space after its colons", |it| it.layout.colon = ":");
    for width in [2, 4, 6, 8] {
        let newline = &"\n        "[..=width];
        guesses.guess(Odds::Remote, "the base's lines are indented, as in a multi-line string", |it| {
            it.layout.newline = newline
        });
    }
}

fn ending(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    guesses.likely("the base ends with a newline", |it| it.layout.ending = seen.layout.newline);
}

fn wrapped(_: &RequestTheory, guesses: &mut Guesses<'_>) {
    for (wrapping, what) in [
        (Wrapping::Sha256, "SHA-256"),
        (Wrapping::Sha512, "SHA-512"),
        (Wrapping::Sha256Hex, "SHA-256 in hex"),
        (Wrapping::Base64, "base64"),
        (Wrapping::Utf16, "UTF-16"),
    ] {
        guesses.rare(format_args!("the base's {what} was signed in place of the base"), |it| it.wrapping = wrapping);
    }
}

fn other_salt(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    if seen
        .keys
        .iter()
        .any(|key| key.can_compute(Algorithm::RsaPss) && seen.algorithms(key).contains(&Algorithm::RsaPss))
    {
        guesses.likely("the PSS salt is not 64 bytes long", |it| {
            it.variant = Some(Variant::PssAnySalt(HashFunction::Sha512))
        });
    }
}

fn other_key(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    guesses.unprovable("`keyid` names one listed key and another signed it, as after half a rotation", |it| {
        it.keys = seen.seen.listed_keys.clone()
    });
}

fn other_algorithm(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    if seen.variant.is_some() {
        return;
    }
    let has = |algorithm| seen.keys.iter().any(|key| key.can_compute(algorithm));
    let expects = |algorithm| seen.keys.iter().any(|key| seen.algorithms(key).contains(&algorithm));
    for hash in HashFunction::ALL {
        let odds = if matches!(hash, HashFunction::Sha256 | HashFunction::Sha512) { Odds::Likely } else { Odds::Rare };
        let mut signed = |odds: Odds, how: String, variant: Variant| {
            guesses.guess(odds, format_args!("it was signed with {how}"), |it| it.variant = Some(variant));
        };
        if has(Algorithm::RsaPss) && !(hash == HashFunction::Sha256 && expects(Algorithm::RsaPkcs1)) {
            signed(odds, format!("RSA PKCS #1 v1.5 and {hash}"), Variant::Pkcs1(hash));
        }
        // Another salt alone is `other_salt`'s to name.
        if has(Algorithm::RsaPss) && !(hash == HashFunction::Sha512 && expects(Algorithm::RsaPss)) {
            signed(odds, format!("RSA-PSS, {hash} and a {}-byte salt", hash.length()), Variant::Pss(hash));
            signed(Odds::Rare, format!("RSA-PSS and {hash}"), Variant::PssAnySalt(hash));
        }
        for (curve, own) in [(Algorithm::P256, HashFunction::Sha256), (Algorithm::P384, HashFunction::Sha384)] {
            if has(curve) && hash != own {
                signed(odds, format!("ECDSA and {hash}, and {curve} has {own}"), Variant::Ecdsa(hash));
            }
        }
    }
}
