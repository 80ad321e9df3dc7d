//! What webhook signers do to the secret, the id, the timestamp and the way they are joined.

use base64::prelude::*;
use sha2::{Digest, Sha256};

use super::{Hash, WebhookTheory};
use crate::time::Time;
use crate::verify::diagnose::body::utf16;
use crate::verify::diagnose::search::{self, Odds, Row, rows};
use crate::verify::diagnose::spelling::forgiving_base64;

type Guesses<'a> = search::Guesses<'a, WebhookTheory>;

pub(super) const ROWS: [Row<WebhookTheory>; 9] = rows! {
    "other-secret" "Another of your secrets signed it, such as the notice secret for a task request"
        "use the webhook secret for task requests, the notice secret for review notices, and the webhook's own for Zendesk" => [other_secret],
    "zendesk-test-secret" "Zendesk signed it with the fixed secret for testing a webhook that is not created yet"
        "create the webhook and test it again; never accept this secret, as it is public" => [test_secret],
    "secret-not-decoded" "The key is the secret's text, or was decoded in the wrong way"
        "for `whsec_` secrets, drop the prefix and decode the rest as base64; for Zendesk, use the text as it is" => [undecoded_secret],
    SECRET_EXTRAS => [secret_with_extras],
    "webhook-id" "The id that was signed is not quite the one in the header"
        "sign exactly the text of webhook-id, and send that header once" => [other_id],
    "timestamp-signed" "The time that was signed is not the one in the header"
        "read the clock once, in whole Unix seconds, and both sign and send that text" => [other_timestamp],
    "signed-content" "The id, the timestamp and the body were joined in another way"
        "sign id.timestamp.body, with full stops between them; for Zendesk, the timestamp and then the body, with nothing between" => [other_layout],
    HASH_FUNCTION => [other_hash],
    MILLISECONDS => [other_unit],
};

/// Zendesk publishes it.
const ZENDESK_TEST_SECRET: &str = "dGhpc19zZWNyZXRfaXNfZm9yX3Rlc3Rpbmdfb25seQ==";

impl WebhookTheory {
    /// Makes each key from its secret's text, which for a `whsec_` secret is given without the prefix.
    fn rekey<K: Into<Vec<u8>>>(&mut self, make: impl Fn(&str) -> K) {
        for key in &mut self.keys {
            *key = make(&if self.seen.is_zendesk {
                String::from_utf8_lossy(key).into_owned()
            } else {
                BASE64_STANDARD.encode(&key)
            })
            .into();
        }
    }
}

fn other_secret(seen: &WebhookTheory, guesses: &mut Guesses<'_>) {
    for (name, keys) in &seen.seen.other_keys {
        guesses.likely(
            format_args!("it was signed with the {name}, which is not the one that its type calls for"),
            |it| it.keys.clone_from(keys),
        );
    }
}

fn test_secret(seen: &WebhookTheory, guesses: &mut Guesses<'_>) {
    if seen.seen.is_zendesk {
        guesses.likely("it was signed with Zendesk's public test secret", |it| it.rekey(|_| ZENDESK_TEST_SECRET));
    }
}

fn undecoded_secret(seen: &WebhookTheory, guesses: &mut Guesses<'_>) {
    if seen.seen.is_zendesk {
        return guesses
            .likely("the signer decoded the secret as base64, and Zendesk does not", |it| it.rekey(forgiving_base64));
    }
    for (odds, padding) in [(Odds::Likely, &[][..]), (Odds::Rare, &['='])] {
        guesses.guess(odds, "the key is the secret's whole text, not decoded", |it| {
            it.rekey(|text| format!("whsec_{}", text.trim_end_matches(padding)))
        });
        guesses.guess(odds, "the key is the secret's text after `whsec_`, not decoded", |it| {
            it.rekey(|text| text.trim_end_matches(padding).to_owned())
        });
    }
    guesses.likely("the secret was decoded with its `whsec_` prefix left on", |it| {
        it.rekey(|text| forgiving_base64(&format!("whsec_{text}")))
    });
    guesses.rare("the secret was decoded with `whsec` left on", |it| {
        it.rekey(|text| forgiving_base64(&format!("whsec{text}")))
    });
    guesses.rare("the secret was decoded with the `_` of its prefix left on", |it| {
        it.rekey(|text| forgiving_base64(&format!("_{text}")))
    });
    guesses.rare("the secret was decoded in the other base64 alphabet, which drops `+` and `/`", |it| {
        it.rekey(|text| forgiving_base64(&text.replace(['+', '/'], "")))
    });
    guesses.rare("the decoded secret was turned into a UTF-8 string", |it| {
        it.rekey(|text| String::from_utf8_lossy(&forgiving_base64(text)).into_owned())
    });
    guesses.rare("the decoded secret was turned into a Latin-1 string, as by atob", |it| {
        it.rekey(|text| forgiving_base64(text).into_iter().map(char::from).collect::<String>());
    });
    guesses.rare("the key is the decoded secret's hex text", |it| it.rekey(|text| hex::encode(forgiving_base64(text))));
    guesses.rare("the secret's text was encoded as base64, not decoded", |it| {
        it.rekey(|text| BASE64_STANDARD.encode(text))
    });
    guesses.rare("the secret's whole text was encoded as base64, not decoded", |it| {
        it.rekey(|text| BASE64_STANDARD.encode(format!("whsec_{text}")))
    });
    guesses.rare("the decoded secret lost its NUL bytes and final newlines, as in a shell's $(…)", |it| {
        it.rekey(|text| {
            let mut key = forgiving_base64(text);
            key.retain(|byte| *byte != 0);
            key.truncate(key.iter().rposition(|byte| *byte != b'\n').map_or(0, |last| last + 1));
            key
        })
    });
    guesses.rare("the decoded secret was put into a Python string, as b'…'", |it| {
        it.rekey(|text| format!("b'{}'", forgiving_base64(text).escape_ascii()).replace("\\\"", "\""))
    });
    guesses.rare("the secret's `+` became a space before it was decoded, as in a URL or a form", |it| {
        it.rekey(|text| forgiving_base64(&text.replace('+', "")))
    });
    for prefix in ["whsec_", ""] {
        guesses.rare("the key is the SHA-256 of the secret's text", |it| {
            it.rekey(|text| Sha256::digest(format!("{prefix}{text}")).to_vec())
        });
        guesses.rare("the key is the secret's text in UTF-16", |it| it.rekey(|text| utf16(&format!("{prefix}{text}"))));
    }
    // Anyone can make these.
    for printed in ["undefined", "None", "null"] {
        guesses.long_shot(format_args!("the key is `{printed}`, as when the secret's variable is unset"), |it| {
            it.rekey(|_| printed)
        });
    }
    guesses.unprovable(
        "it was signed with an empty key, as when the secret's variable is unset or is read as hex",
        |it| it.rekey(|_| ""),
    );
}

fn secret_with_extras(seen: &WebhookTheory, guesses: &mut Guesses<'_>) {
    for (before, after, name) in [
        ("", "\n", "a newline"),
        ("", "\r\n", "CRLF"),
        ("", " ", "a space"),
        ("\"", "\"", "quotes"),
        ("'", "'", "quotes"),
        ("v1,", "", "`v1,`"),
    ] {
        let explanation = format_args!("the signer's copy of the secret had {name} on it");
        let odds = if matches!(after, "\n" | "\"") { Odds::Likely } else { Odds::Rare };
        guesses.guess(odds, explanation, |it| {
            it.keys.iter_mut().for_each(|key| *key = [before.as_bytes(), key, after.as_bytes()].concat())
        });
        // A forgiving decoder skips quotes, but not these letters.
        if !seen.seen.is_zendesk && before == "v1," {
            guesses.rare(explanation, |it| it.rekey(|text| forgiving_base64(&format!("{before}whsec_{text}"))));
            guesses.rare(explanation, |it| it.rekey(|text| forgiving_base64(&format!("{before}{text}"))));
        }
    }
}

fn other_id(seen: &WebhookTheory, guesses: &mut Guesses<'_>) {
    let id = seen.id.as_str();
    if let Some((first, _)) = id.split_once(", ").filter(|(first, second)| first == second) {
        guesses.likely("the headers were sent twice, and joined with a comma", |it| {
            it.id = first.into();
            it.timestamp = seen.timestamp.split(", ").next().unwrap_or_default().into();
        });
    }
    guesses.rare("the id was signed without `msg_`", |it| it.id = id.trim_start_matches("msg_").into());
    guesses.rare("the id was signed with `msg_` before it", |it| it.id = format!("msg_{id}"));
    guesses.rare("the id's header has quotes that were not signed", |it| it.id = id.trim_matches('"').into());
    guesses.rare("the id was signed in lower case", |it| it.id = id.to_lowercase());
    guesses.rare("the id was signed in capitals", |it| it.id = id.to_uppercase());
    guesses.rare("the id was signed with quotes", |it| it.id = format!("\"{id}\""));
    if let Some(own) = &seen.seen.event_id {
        guesses.unprovable("the body's `id` was signed, and the header has another", |it| it.id.clone_from(own));
    }
    for printed in ["undefined", "None", "null"] {
        guesses.unprovable(format_args!("`{printed}` was signed in place of the id"), |it| it.id = printed.into());
    }
    guesses.unprovable("an empty id was signed", |it| it.id.clear());
}

fn other_timestamp(seen: &WebhookTheory, guesses: &mut Guesses<'_>) {
    let mut signed = |explanation: &str, text: String| guesses.rare(explanation, |it| it.timestamp = text);
    let sent = seen.timestamp.trim_matches('"');
    let Some(seconds) =
        sent.parse::<f64>().ok().map(|number| number as i64).or_else(|| Some(sent.parse::<Time>().ok()?.unix()))
    else {
        return;
    };
    signed("the timestamp was signed as whole Unix seconds, and sent in another form", seconds.to_string());
    signed("the timestamp was signed with `.0`", format!("{seconds}.0"));
    if let Some(time) = Time::from_unix(seconds) {
        for text in [
            time.to_string(),
            time.to_string().replace(".000", ""),
            time.to_string().replace(".000Z", "+00:00"),
            time.to_string().replace(".000Z", "+00:00").replace('T', " "),
            time.to_string().replace(".000Z", "").replace('T', " "),
        ] {
            signed("the timestamp was signed as a date, in another form than was sent", text);
        }
    }
    if let Some(event) = seen.seen.event_time {
        guesses.unprovable("the body's `timestamp` was signed, and the header has another time", |it| {
            it.timestamp = event.unix().to_string()
        });
    }
    if guesses.wants(Odds::Remote) {
        for gap in (3..=300).flat_map(|gap| [-gap, gap]) {
            guesses.long_shot(
                format_args!(
                    "the signed time is {gap:+} s from the header's, as when a retry keeps its first signature"
                ),
                |it| it.timestamp = seconds.saturating_add(gap).to_string(),
            );
        }
        for minutes in (-720..=840).step_by(30) {
            guesses.long_shot(
                format_args!("the signed time is {minutes:+} min from the header's, as when one is local time"),
                |it| it.timestamp = seconds.saturating_add(60 * minutes).to_string(),
            );
        }
    }
    for drift in [-1, 1, -2, 2] {
        guesses
            .unprovable("the signed time is a second or two off the header's, as when the clock is read twice", |it| {
                it.timestamp = seconds.saturating_add(drift).to_string()
            });
    }
}

fn other_unit(seen: &WebhookTheory, guesses: &mut Guesses<'_>) {
    match seen.timestamp.len() {
        13 if seen.timestamp.is_ascii() => {
            guesses.likely("the header is in milliseconds, and the seconds were signed", |it| it.timestamp.truncate(10))
        }
        10 => (0..1000).for_each(|millis| {
            let odds = if millis == 0 { Odds::Likely } else { Odds::Remote };
            guesses.guess(odds, "the header is in seconds, and milliseconds were signed", |it| {
                it.timestamp.push_str(&format!("{millis:03}"))
            });
        }),
        _ => {}
    }
}

fn other_layout(seen: &WebhookTheory, guesses: &mut Guesses<'_>) {
    let odds =
        |layout| if layout == "BT" || (layout == "T.B" && !seen.seen.is_zendesk) { Odds::Likely } else { Odds::Rare };
    for layout in [
        "BT",
        "T.B",
        "TB",
        "B",
        "I.B",
        "ITB",
        "T.I.B",
        "I.B.T",
        "B.T",
        "B.I.T",
        "I:T:B",
        "I,T,B",
        "I|T|B",
        "I T B",
        "I\nT\nB",
        "I.TB",
        "IT.B",
        "I-T-B",
        "I_T_B",
        "I;T;B",
        "I. T. B",
        "T:B",
        "T\nB",
        "T.B.I",
        "B.T.I",
        "I.T.B.",
        "v1.I.T.B",
        "v0:T:B",
        "v1,I.T.B",
        "-n I.T.B\n",
    ] {
        let spelt = layout.replace('I', "{id}").replace('T', "{timestamp}").replace('B', "{body}").replace('\n', "\\n");
        guesses.guess(odds(layout), format_args!("what was signed is {spelt}"), |it| it.layout = layout);
    }
    guesses.unprovable("only the id and the timestamp were signed, not the body", |it| it.layout = "I.T");
}

fn other_hash(_: &WebhookTheory, guesses: &mut Guesses<'_>) {
    for (hash, explanation) in [
        (Hash::HmacSha512, "it is an HMAC with SHA-512"),
        (Hash::HmacSha384, "it is an HMAC with SHA-384"),
        (Hash::HmacSwapped, "the HMAC's key and message were swapped"),
        (Hash::KeyThenContent, "it is a plain SHA-256 of the secret and the content"),
        (Hash::ContentThenKey, "it is a plain SHA-256 of the content and the secret"),
    ] {
        guesses.rare(explanation, |it| it.hash = hash);
    }
}
