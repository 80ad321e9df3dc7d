//! What stands in a receipt for a withheld value, and the ways to get the value back.

use base64::prelude::*;
use hex::FromHex;
use sha2::{Digest, Sha256};

use crate::door::json::{Json, object};
use crate::door::keys::CaptureKey;
use crate::door::log::merkle::{Hash, parse_hash};
use crate::random;

/// Holds, beside a side's clear fields, the commitment to all its others.
pub const REST: &str = "$rest";
const KIND: &str = "$custody";
const CIPHER: &str = "A256GCM";

pub type Salt = [u8; 16];

/// A value with its salt: what opens a commitment.
#[derive(Debug, Clone)]
pub struct Opening {
    pub salt: Salt,
    pub value: Json,
}

#[derive(Debug)]
pub struct Commitment {
    sha256: Hash,
    sealed: Option<Sealed>,
}

#[derive(Debug)]
struct Sealed {
    keyid: Hash,
    iv: [u8; CaptureKey::IV_BYTES],
    /// With its tag at the end.
    ciphertext: Vec<u8>,
}

/// Where a commitment stands. An encrypted one opens nowhere else.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub receipt_id: &'a str,
    pub path: &'a [&'a str],
}

impl Opening {
    pub fn new(value: Json) -> Self {
        Self { salt: random::bytes(), value }
    }

    /// With a key, the commitment carries the value too.
    pub fn commit(self, key: Option<&CaptureKey>, site: Site) -> Json {
        let sha256 = hex::encode(self.hash());
        let Some(key) = key else { return object! { "$custody": "withheld", "sha256": sha256 } };
        let plain = object! { "salt": hex::encode(self.salt), "value": self.value };
        let (iv, sealed) = key.seal(plain.canonical().as_bytes(), site.binding().as_bytes());
        let (ciphertext, tag) = sealed.split_at(sealed.len() - CaptureKey::TAG_BYTES);
        let [iv, ciphertext, tag] = [&iv, ciphertext, tag].map(|bytes| BASE64_STANDARD.encode(bytes));
        object! {
            "$custody": "encrypted", "alg": CIPHER, "keyid": key.keyid(),
            "iv": iv, "ciphertext": ciphertext, "tag": tag, "sha256": sha256,
        }
    }

    /// As it stands in a disclosure.
    pub fn disclose(self) -> Json {
        object! { "$custody": "disclosed", "salt": hex::encode(self.salt), "value": self.value }
    }

    fn read(json: &Json) -> Option<Self> {
        Some(Self { salt: Salt::from_hex(json["salt"].as_str()?).ok()?, value: json.get("value")?.clone() })
    }

    fn hash(&self) -> Hash {
        Sha256::new_with_prefix(self.salt).chain_update(self.value.canonical()).finalize().into()
    }
}

impl Commitment {
    pub fn parse(json: &Json) -> Option<Self> {
        let hash = |key: &str| json[key].as_str().and_then(parse_hash);
        let bytes = |key: &str| BASE64_STANDARD.decode(json[key].as_str()?).ok();
        let sealed = match json[KIND].as_str()? {
            "withheld" => None,
            "encrypted" if json["alg"] == CIPHER => Some(Sealed {
                keyid: hash("keyid")?,
                iv: bytes("iv")?.try_into().ok()?,
                ciphertext: [bytes("ciphertext")?, bytes("tag").filter(|tag| tag.len() == CaptureKey::TAG_BYTES)?]
                    .concat(),
            }),
            _ => return None,
        };
        Some(Self { sha256: hash("sha256")?, sealed })
    }

    /// The id of the capture key that opens it, if it is encrypted.
    pub fn keyid(&self) -> Option<String> {
        self.sealed.as_ref().map(|sealed| hex::encode(sealed.keyid))
    }

    pub fn is_opened_by(&self, opening: &Opening) -> bool {
        opening.hash() == self.sha256
    }

    /// Takes what a disclosure holds at this commitment's path.
    pub fn open_with(&self, disclosed: &Json) -> Result<Opening, &'static str> {
        let opening = Opening::read(disclosed).filter(|_| disclosed[KIND] == "disclosed");
        let opening = opening.ok_or("its disclosure is not {\"$custody\":\"disclosed\"} with a salt and a value")?;
        self.is_opened_by(&opening).then_some(opening).ok_or("the disclosed value is not the one that was withheld")
    }

    /// `None` when it is not encrypted under this key.
    pub fn decrypt(&self, key: &CaptureKey, site: Site) -> Option<Result<Opening, &'static str>> {
        let sealed = self.sealed.as_ref().filter(|sealed| hex::encode(sealed.keyid) == key.keyid())?;
        let plain = key.open(sealed.iv, &sealed.ciphertext, site.binding().as_bytes());
        let opening = plain.and_then(|plain| Opening::read(&Json::parse_record(plain).ok()?));
        Some(
            opening
                .filter(|opening| self.is_opened_by(opening))
                .ok_or("it does not decrypt to the value that was withheld"),
        )
    }
}

impl Site<'_> {
    fn binding(self) -> String {
        object! { "receiptId": self.receipt_id, "path": self.path.to_vec() }.canonical()
    }
}

/// The digest of a value with withheld parts, which would otherwise confirm a guess at them.
pub fn salted_digest(salts: &[Salt], canonical: &str) -> String {
    let start =
        if salts.is_empty() { Sha256::new() } else { Sha256::new_with_prefix(Sha256::digest(salts.as_flattened())) };
    hex::encode(start.chain_update(canonical).finalize())
}

/// A path as the salts file names it.
pub fn path_key(path: &[&str]) -> String {
    Json::from(path.to_vec()).canonical()
}
