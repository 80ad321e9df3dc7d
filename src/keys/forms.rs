//! The forms that a key file comes in. Each of [`FORMS`] reads its own, or names it and says how to convert it.
//!
//! No message quotes the file, and no fix writes to it: `KEY` stands for the file, and output goes to a new one.

use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use base64::prelude::*;
use serde_json::Value;

use super::Unusable;
use super::{Jwk, Key, PrivateKey, PublicKey, der, openssh};

struct File<'a> {
    bytes: &'a [u8],
    /// Without white space round it. Empty if the file is not text.
    text: &'a str,
}

/// What became of each key in a file, or `None` if the file is of another form.
type Found = Option<Vec<Result<Key, Unusable>>>;

const FORMS: [fn(&File) -> Found; 9] =
    [bare_der, escaped_pem, json, pem_blocks, marked, openssh_lines, ssh2_block, encoded, raw_bytes];

/// Forms that are only named: a mark that they hold, what they are, and the fix.
const MARKED: [(&[u8], &str, &str); 10] = [
    (
        b"PuTTY-User-Key-File-",
        "it is a PuTTY key",
        "`puttygen KEY -O private-openssh-new -o NEW` writes it to a new file in OpenSSH's form",
    ),
    (b"-----BEGIN PGP ", "it is an OpenPGP key", OWN_KEY),
    (b"AGE-SECRET-KEY-", "it is an age key, which encrypts and cannot sign", OWN_KEY),
    (b"untrusted comment:", "it is a minisign or signify key", OWN_KEY),
    (
        b"<RSAKeyValue",
        "it is an RSA key in .NET's XML",
        "load it with `FromXmlString`, and save `ExportPkcs8PrivateKeyPem` or `ExportSubjectPublicKeyInfoPem` in a new file",
    ),
    (b"\xFE\xED\xFE\xED\0\0\0", "it is a Java keystore", KEYSTORE),
    (b"\xCE\xCE\xCE\xCE\0\0\0", "it is a Java keystore", KEYSTORE),
    (b"whsec_", "it holds a webhook secret, which is no key", WEBHOOK),
    (b"whsk_", "it holds a key for webhooks, not for requests", WEBHOOK),
    (b"whpk_", "it holds a key for webhooks, not for requests", WEBHOOK),
];

const OWN_KEY: &str =
    "keep it for its own use; `frontdoor key generate --out NEW.jwk` makes a key for signing requests";
const WEBHOOK: &str = "give it to the `webhook` commands with --secret-file, and name a key's file here";
const KEYSTORE: &str = "`keytool -importkeystore -srckeystore KEY -destkeystore NEW.p12 -deststoretype PKCS12` and then \
                        `openssl pkcs12 -in NEW.p12 -nodes -nocerts -out NEW.pem` copy its key to a new file";
const UNSUPPORTED: &str = "it is not an Ed25519, P-256, P-384 or RSA key";

/// At least one key. A set's unusable keys are skipped, as in a key directory, unless none is left.
pub fn read_keys(bytes: &[u8]) -> Result<Vec<Key>, Unusable> {
    let (text, _, is_binary) = encoding_rs::UTF_8.decode(bytes);
    let file = File { bytes, text: if is_binary { "" } else { text.trim() } };
    if !is_binary && file.text.is_empty() {
        return Err("the file is empty".into());
    }
    let candidates = FORMS.iter().find_map(|read| read(&file)).unwrap_or_default();
    let first_fault = candidates.iter().find_map(|candidate| candidate.as_ref().err().cloned());
    let keys: Vec<_> = candidates.into_iter().flatten().collect();
    if keys.is_empty() {
        Err(first_fault.unwrap_or("it holds no JWK, PEM, DER or OpenSSH key".into()))
    } else {
        Ok(keys)
    }
}

fn bare_der(file: &File) -> Found {
    // What is inside the outer SEQUENCE. Its first bytes tell the containers apart.
    let inside = match file.bytes {
        [0x30, 0x82, _, _, inside @ ..] | [0x30, 0x81, _, inside @ ..] | [0x30, 0..=0x80, inside @ ..] => inside,
        _ => return None,
    };
    const PKCS: &[u8] = b"\x2A\x86\x48\x86\xF7\x0D\x01";
    let unusable = match inside {
        _ if let Some(key) = der::any(file.bytes) => return Some(vec![Ok(key)]),
        [2, 1, 3, ..] => Unusable::new(
            "it is a PKCS #12 bundle (.p12 or .pfx)",
            "`openssl pkcs12 -in KEY -nodes -nocerts -out NEW.pem` copies its key to a new file",
        ),
        [0x30, _, 6, _, oid @ ..] if matches!(oid.strip_prefix(PKCS), Some([5 | 12, ..])) => Unusable::new(
            "it is an encrypted key in DER",
            "`openssl pkcs8 -inform DER -in KEY -out NEW.pem` decrypts it into a new file",
        ),
        [0x30, 0x81 | 0x82, ..] => Unusable::new(
            "it is a certificate, or a request for one, in DER",
            "`openssl x509 -inform DER -in KEY -pubkey -noout` prints a certificate's key",
        ),
        [2, 1, 0 | 1, ..] | [2, 0x81 | 0x82, ..] | [0x30, _, 6, ..] => Unusable::new(
            "it is DER, but damaged, or not an Ed25519, P-256, P-384 or RSA key",
            "`openssl asn1parse -inform DER -in KEY` shows what it holds",
        ),
        _ => return None,
    };
    refused(unusable)
}

/// PEM on one line, as a .env file or a service account's JSON holds it.
fn escaped_pem(file: &File) -> Found {
    let is_escaped = ["-----\\n", "-----\\r\\n"].iter().any(|mark| file.text.contains(mark));
    if !is_escaped || file.text.contains("\"kty\"") && json(file)?.iter().any(Result::is_ok) {
        return None;
    }
    refused(Unusable::new(
        "its PEM is inside a string, with a literal \\n for each line break, as in JSON or a .env file",
        "save the PEM alone in a new file, with real line breaks; from JSON, `jq -r .MEMBER KEY` prints it so",
    ))
}

fn json(file: &File) -> Found {
    file.text.starts_with(['{', '[']).then_some(())?;
    let mut document: Value = match serde_json::from_str(file.text) {
        Ok(document) => document,
        // A line of known_hosts may start with `[host]:port`.
        Err(error) => return openssh_lines(file).or_else(|| refused(format!("it is not valid JSON: {error}").into())),
    };
    let members = match document.get_mut("keys").map(Value::take).unwrap_or(document) {
        Value::Array(members) => members,
        single => vec![single],
    };
    Some(members.into_iter().map(json_member).collect())
}

fn json_member(member: Value) -> Result<Key, Unusable> {
    let is_jwk = |value: &Value| value.get("kty").is_some();
    if !is_jwk(&member) && member.as_object().is_some_and(|members| members.values().any(is_jwk)) {
        let fix = "save that member alone in a new file; `jq .MEMBER KEY` prints it";
        return Err(Unusable::new("the JWK is a member of another object", fix));
    }
    Ok(Jwk::from_value(member)?.to_key()?)
}

fn pem_blocks(file: &File) -> Found {
    (file.text.contains("-----BEGIN ") && !file.text.contains("-----BEGIN PGP ")).then_some(())?;
    let blocks = pem::parse_many(file.text).unwrap_or_default();
    if blocks.is_empty() {
        return refused("its PEM is damaged; was a line cut, or its END line lost?".into());
    }
    // `openssl ecparam -genkey` writes the curve's name in a block before the key.
    Some(blocks.iter().filter(|block| block.tag() != "EC PARAMETERS").map(pem_block).collect())
}

fn pem_block(block: &pem::Pem) -> Result<Key, Unusable> {
    let bytes = block.contents();
    let private = |key: PrivateKey| Key::Private(key.into());
    let public = |key: PublicKey| Key::Public(key.into());
    if block.tag() == "ENCRYPTED PRIVATE KEY" || block.headers().get("DEK-Info").is_some() {
        return Err(Unusable::new(
            "it is encrypted",
            "`openssl pkey -in KEY -out NEW.pem` decrypts it into a new file",
        ));
    }
    let key = match block.tag() {
        "PRIVATE KEY" => der::pkcs8(bytes).map(private),
        "RSA PRIVATE KEY" => der::pkcs1_private(bytes).map(private),
        "EC PRIVATE KEY" => der::sec1(bytes).map(private),
        "PUBLIC KEY" => der::spki(bytes).map(public),
        "RSA PUBLIC KEY" => der::pkcs1_public(bytes).map(public),
        "OPENSSH PRIVATE KEY" => return openssh::private(bytes),
        "CERTIFICATE" => {
            return Err(Unusable::new("it is a certificate", "`openssl x509 -in KEY -pubkey -noout` prints its key"));
        }
        "CERTIFICATE REQUEST" | "NEW CERTIFICATE REQUEST" => {
            let fix = "`openssl req -in KEY -pubkey -noout` prints its key";
            return Err(Unusable::new("it is a request for a certificate", fix));
        }
        other => return Err(format!("its PEM block is `{other}`, not PKCS #8, PKCS #1, SEC 1 or a public key").into()),
    };
    key.ok_or_else(|| match der::any(bytes) {
        Some(_) => Unusable::new(
            "its BEGIN line names another form than the key's own",
            "save the base64 alone in a new file, without the BEGIN and END lines",
        ),
        None => UNSUPPORTED.into(),
    })
}

fn marked(file: &File) -> Found {
    let holds = |mark: &[u8]| {
        file.bytes.starts_with(mark) || file.text.as_bytes().windows(mark.len()).any(|window| window == mark)
    };
    let (_, why, fix) = MARKED.iter().find(|(mark, ..)| holds(mark))?;
    refused(Unusable::new(why, fix))
}

/// A .pub file, authorized_keys or known_hosts: each key follows the name of its type.
fn openssh_lines(file: &File) -> Found {
    let key = |line: &str| {
        let is_type = |word: &str| ["ssh-", "ecdsa-sha2-"].iter().any(|name| word.contains(name));
        let mut pairs = line.split_whitespace().zip(line.split_whitespace().skip(1));
        let (_, encoded) = pairs.find(|(name, encoded)| is_type(name) && encoded.starts_with("AAAA"))?;
        Some(openssh::public(&BASE64.decode(encoded).unwrap_or_default()))
    };
    let lines = file.text.lines().filter(|line| !line.trim_start().starts_with('#') && !line.contains("@revoked"));
    Some(Vec::from_iter(lines.filter_map(key))).filter(|keys| !keys.is_empty())
}

/// RFC 4716, which PuTTY and `ssh-keygen -e` write.
fn ssh2_block(file: &File) -> Found {
    file.text.starts_with("---- BEGIN SSH2 PUBLIC KEY").then_some(())?;
    let lines = file.text.lines().map(str::trim).skip_while(|line| !line.starts_with("AAAA"));
    let encoded: String = lines.take_while(|line| !line.starts_with("----")).collect();
    Some(vec![openssh::public(&BASE64.decode(encoded).unwrap_or_default())])
}

/// Hex or base64 of DER, as a console shows a key, or of a whole key file, as a secret store holds one.
fn encoded(file: &File) -> Found {
    let digits: String = file.text.split_whitespace().collect();
    let from_hex = hex::decode(digits.trim_start_matches("0x")).ok();
    let bytes = from_hex.or_else(|| BASE64.decode(digits.replace('-', "+").replace('_', "/")).ok())?;
    if bytes.starts_with(b"-----BEGIN ") || bytes.starts_with(b"{\"") || bytes.starts_with(b"{\n") {
        return refused(Unusable::new(
            "it is a key file, encoded once more",
            "`base64 -d KEY > NEW` decodes it into a new file",
        ));
    }
    match der::any(&bytes) {
        Some(key) => Some(vec![Ok(key)]),
        None => raw(&bytes).or_else(|| {
            bare_der(&File { bytes: &bytes, text: "" })?;
            let fix = "put back the BEGIN and END lines that it came with";
            refused(Unusable::new("it is encoded DER that is damaged, encrypted, or no key of a kind that we use", fix))
        }),
    }
}

fn raw_bytes(file: &File) -> Found {
    raw(file.bytes).filter(|_| file.text.is_empty())
}

/// Nothing in these bytes says whether they are private, so a guess could publish a secret.
fn raw(bytes: &[u8]) -> Found {
    matches!(bytes.len(), 32 | 64).then_some(())?;
    refused(Unusable::new(
        "it is a raw key of 32 or 64 bytes, which says neither its algorithm nor whether it is private",
        "for Ed25519, write its first 32 bytes as hex in a new file, after 302e020100300506032b657004220420 if it is \
         private or after 302a300506032b6570032100 if it is public",
    ))
}

fn refused(unusable: Unusable) -> Found {
    Some(vec![Err(unusable)])
}
