//! Why a signature failed, and what to do about it.

use std::time::Duration;

use serde::Serialize;

use super::Age;
use crate::time::roughly;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Cause {
    pub id: &'static str,
    /// Undoing this one mistake makes the signature verify. Otherwise it was only observed.
    pub proved: bool,
    pub explanation: String,
    pub fix: &'static str,
}

/// A kind of cause. `docs/causes.md` is generated from these.
#[derive(Debug, Clone, Copy)]
pub struct Mistake {
    pub id: &'static str,
    pub symptom: &'static str,
    pub fix: &'static str,
}

impl Mistake {
    pub fn observed(self, explanation: impl Into<String>) -> Cause {
        Cause { id: self.id, proved: false, explanation: explanation.into(), fix: self.fix }
    }

    pub fn proved(self, explanation: impl Into<String>) -> Cause {
        Cause { proved: true, ..self.observed(explanation) }
    }
}

impl Cause {
    /// For a mistake whose fix depends on the scheme or on what was seen.
    pub fn with_fix(self, fix: &'static str) -> Self {
        Self { fix, ..self }
    }

    pub fn is_about_time(&self) -> bool {
        [STALE, FUTURE, MILLISECONDS, EXPIRED].iter().any(|mistake| mistake.id == self.id)
    }

    /// The cause for a signature made at `signed` that is not fresh at `now`, both in Unix seconds.
    pub(super) fn untimely(age: Age, signed: i64, now: i64, allowed: i64) -> Option<Self> {
        let gap = roughly(Duration::from_secs(now.abs_diff(signed)));
        match age {
            Age::Fresh => None,
            Age::Stale => Some(STALE.observed(format!("it was signed {gap} ago, and {allowed} s is the most allowed"))),
            Age::Future if signed >= 100_000_000_000 => {
                Some(MILLISECONDS.observed(format!("its time, {signed}, is in milliseconds")))
            }
            Age::Future => {
                Some(FUTURE.observed(format!("its time is {gap} ahead, and {allowed} s is the most allowed")))
            }
        }
    }
}

macro_rules! mistakes {
    ($($name:ident $id:literal $symptom:literal $fix:literal,)*) => {
        $(pub const $name: Mistake = Mistake { id: $id, symptom: $symptom, fix: $fix };)*
        pub const ALL: &[Mistake] = &[$($name,)*];
    };
}

// What the verifiers observe, and what more than one of the tables in `diagnose` needs.
mistakes! {
    MISMATCH "mismatch" "Nothing verifies. A wrong key and a changed message look alike"
        "check that both sides use the same key or secret, and that nothing changed the message on its way",
    UNSIGNED "unsigned" "The signature's headers are missing, or no signature is tagged web-bot-auth"
        "send the headers that `request sign` or `webhook sign` prints, and check that no proxy or logger drops them",
    OTHER_SCHEME "other-scheme" "It is signed by another scheme, such as the Cavage draft or another provider's webhooks"
        "sign requests by RFC 9421 and webhooks by Standard Webhooks; check any other scheme with its own library",
    STALE "stale" "It was signed more than five minutes ago"
        "sign each attempt afresh, and check both clocks; to judge an old capture, pass --at with the time that it arrived",
    FUTURE "future" "It was signed ahead of this clock" "check the signer's clock and this one, and that both count in UTC",
    MILLISECONDS "milliseconds" "A time is in milliseconds" "send and sign Unix time in seconds",
    EXPIRED "expired" "`expires` is more than a minute past"
        "set `expires` to a few minutes after `created`; to judge an old capture, pass --at",
    TIMESTAMP "timestamp-form" "A webhook's timestamp is not in the form that its scheme has"
        "send whole Unix seconds in plain digits; for Zendesk, ISO 8601",
    MALFORMED "malformed-header" "A signature or digest header cannot be read at all"
        "write the header as its specification does; `request sign` and `webhook sign` print correct ones",
    SYNTAX "header-syntax" "A signature or digest is right, but its header is written wrongly"
        "write the header as its specification does; `request sign` and `webhook sign` print correct ones",
    ENCODING "encoding" "A signature or digest is in base64url, hex or another encoding"
        "encode the raw bytes once, in standard base64 with padding, on one line",
    SVIX "svix-headers" "The headers are named svix-*"
        "use the names of Standard Webhooks: webhook-id, webhook-timestamp and webhook-signature",
    HEADER_NAMES "header-names" "The headers have a prefix or underscores, as CGI gives them"
        "use the names webhook-id, webhook-timestamp and webhook-signature",
    SECRET_EXTRAS "secret-extras" "The secret was pasted with quotes, a newline or a prefix"
        "store the secret alone, exactly as it was issued",
    HASH_FUNCTION "hash-function" "It is not an HMAC with SHA-256"
        "use HMAC-SHA256, with the secret as the key and the content as the message",
    PARAMETER "missing-parameter" "`created`, `expires` or `keyid` is missing or unusable"
        "give the signature `created` and a later `expires` as unquoted Unix seconds, and `keyid` as a string",
    NOT_COVERED "not-covered" "The signature leaves out the authority or the agent"
        "cover \"@authority\" or \"@target-uri\", and \"signature-agent\";key=\"LABEL\"",
    AGENT "signature-agent" "Signature-Agent is missing, is not a quoted HTTPS origin, or is not in the form that was covered"
        "send `Signature-Agent: LABEL=\"https://your-origin\"`, and cover \"signature-agent\";key=\"LABEL\"",
    LEGACY_AGENT "legacy-agent" "A warning: Signature-Agent is in the older form"
        "send the dictionary form; whether the hosted service takes the older one is not published",
    AGENT_LABEL "agent-label" "A warning: the member's name differs from the signature's label"
        "give the Signature-Agent member the same name as the signature's label",
    KEY_SET "key-set-url" "A warning: under draft -01, Signature-Agent names a URL that is not the origin's key directory"
        "trust that URL and not its host; to speak for an origin, publish the keys in its well-known directory",
    COMPONENT "component" "A covered component is missing or not allowed"
        "send every covered component unchanged, and save the whole request, with its request line",
    ALGORITHM "algorithm" "The algorithm is forbidden, unknown or not the key's, or the key is too small"
        "sign with Ed25519, ECDSA P-256 or P-384, or RSA of 2,048 bits or more, and give `alg` its name from RFC 9421",
    DER "ecdsa-der" "An ECDSA signature is in DER, as OpenSSL and most libraries write it"
        "send r and s side by side, each at its full length; in Node, dsaEncoding: \"ieee-p1363\"",
    SIGNATURE_BYTES "signature-length" "The signature has lost a leading zero, or has the message after it"
        "send the detached signature, with each number padded to its full length",
    NO_KEYS "no-keys" "The origin has no pinned keys, and its directory was not fetched"
        "pin the origin's public keys under [[callers.agents]] in frontdoor.toml, or pass them with --keys",
    DIRECTORY "directory" "The key directory is unreachable, redirects, is behind a bot wall, or breaks a rule"
        "serve it at its well-known path with status 200 and its own media type; `frontdoor key check` goes through each rule",
    UNKNOWN_KEY "unknown-key" "No listed key has that thumbprint, and none verifies"
        "publish or pin the key that signed; `frontdoor key show` prints a key's keyid",
    KEYID "keyid" "`keyid` is the JWK's `kid`, a badly made thumbprint, or another key's"
        "set `keyid` to the key's JWK thumbprint in unpadded base64url, which `frontdoor key show` prints",
    DIGEST "digest-mismatch" "The body differs from its Content-Digest"
        "hash the bytes that are sent, and keep them unchanged afterwards",
    BODY_UNCOVERED "body-not-covered" "A warning: the request verifies, but its body is not covered"
        "send a sha-256 or sha-512 Content-Digest, not Digest or Repr-Digest, and cover \"content-digest\"",
    LENGTH "content-length" "The saved body is longer or shorter than it declared"
        "save the body's bytes as they arrived, before anything parses, formats or cuts them",
    FINAL_NEWLINE "final-newline" "The body gained or lost a line end or spaces, as with `echo`, an editor or `curl -d @file`"
        "keep the body's bytes unchanged: use `printf` and `curl --data-binary`, and save captures with their Content-Length",
    LINE_ENDS_REMOVED "line-ends-removed" "The body's line ends were removed, as by `curl -d @file`, or became spaces, as in a shell"
        "send the file with `curl --data-binary @file`, and quote a shell variable that holds the body",
    COMPRESSION "compression" "The body was compressed or decompressed after it was hashed"
        "hash and verify the bytes as they are on the wire, with any Content-Encoding still applied",
    JSON_REWRITTEN "json-rewritten" "The JSON was parsed and written again: other spaces, escapes, key order or numbers"
        "verify the raw bytes, before any JSON middleware reads them; when signing, serialise once and send those bytes",
    JSON_VALUES "json-values" "The JSON was parsed and written again by a library that changes nulls, empty values, dates or long numbers"
        "verify the raw bytes, before any JSON middleware reads them; when signing, serialise once and send those bytes",
    BODY_CUT "body-cut" "The body's end is missing, as when its length is counted in characters"
        "count lengths in bytes, read the stream to its end, and take the body from the wire and not from a log",
    BODY_EDITED "body-edited" "A logger masked part of the body, or a shell took its quotes or escapes"
        "save the body's bytes as they arrived, and send them from a file with `curl --data-binary @file`",
    PROXY_HOST "proxy-host" "A proxy or tunnel changed the host"
        "have the proxy pass Host on unchanged, or verify against the public address; `request verify --url` takes it",
    PROXY_PATH "proxy-path" "A proxy or router changed the path"
        "verify the path that the client sent, before any prefix is cut or rewritten",
    CHARSET "charset" "The body's text was converted to another character set or normal form, or its byte-order mark came or went"
        "treat the body as bytes, and wherever it must be text, name UTF-8",
}
