//! Making a disclosure, which opens some of one receipt's withheld values to somebody who has no capture key.
//!
//! In digest mode the door keeps salts and never values, so the operator brings the values.

use std::collections::HashMap;

use hex::FromHex;

use super::commitment::{Opening, REST, Salt, path_key};
use super::restore::{Part, Restored, State, at, dotted};
use super::view::Receipt;
use crate::door::json::{Json, Object, object};
use crate::door::keys::CaptureKey;
use crate::error::{Code, Error, Result};

#[derive(Default)]
pub struct Sources<'a> {
    /// The receipt's salts file.
    pub salts: Json,
    pub key: Option<&'a CaptureKey>,
    /// By dotted path.
    pub values: HashMap<String, Json>,
    /// The request's whole arguments, built again.
    pub args: Option<Json>,
    /// Dotted paths, or their starts. None means all that can be opened.
    pub only: &'a [String],
}

pub struct Disclosure {
    pub json: Json,
    pub opened: Vec<String>,
    pub closed: Vec<String>,
}

impl Sources<'_> {
    pub fn disclose(&self, predicate: &Json) -> Result<Disclosure> {
        let restored = Restored::new(predicate, None, self.key);
        let names = Vec::from_iter(restored.withheld.iter().map(|part| dotted(&part.path())));
        if names.is_empty() {
            return Err(refused("this receipt withholds nothing").hint("hand over the receipt itself"));
        }
        let unknown_value = self.values.keys().find(|path| !names.contains(path));
        let unknown_start = self.only.iter().find(|start| !names.iter().any(|name| name.starts_with(*start)));
        if let Some(path) = unknown_value.or(unknown_start) {
            return Err(refused(format!("{path} is not withheld")).hint(format!("name one of: {}", names.join(", "))));
        }
        let json = object! { "receiptId": restored.view().id.clone() };
        let mut disclosure = Disclosure { json, opened: Vec::new(), closed: Vec::new() };
        for (part, name) in restored.withheld.iter().zip(names) {
            let is_wanted = self.only.is_empty() || self.only.iter().any(|start| name.starts_with(start));
            match if is_wanted { self.open(part, &name, predicate)? } else { None } {
                Some(opening) => {
                    put(&mut disclosure.json, &part.path(), opening.disclose());
                    disclosure.opened.push(name);
                }
                None => disclosure.closed.push(name),
            }
        }
        if disclosure.opened.is_empty() {
            return Err(refused(format!("nothing opens {}", disclosure.closed.join(", ")))
                .hint("give the capture key for encrypted values, and --query, --body or --value for digests"));
        }
        Ok(disclosure)
    }

    fn open(&self, part: &Part, name: &str, predicate: &Json) -> Result<Option<Opening>> {
        part.holds().map_err(|why| refused(why).hint("run `frontdoor door verify` on the receipt"))?;
        let State::Closed(commitment) = &part.state else { return Ok(part.opening().cloned()) };
        let path = part.path();
        let salt = self.salts["salts"][&path_key(&path)].as_str().and_then(|text| Salt::from_hex(text).ok());
        let attempt = |value| Some(Opening { salt: salt?, value }).filter(|opening| commitment.is_opened_by(opening));
        let rebuilt =
            self.args.as_ref().filter(|_| path == ["request", "args", REST]).map(|args| rest_of(args, predicate));
        let Some(given) = self.values.get(name).cloned().or(rebuilt) else {
            return Ok(implied(&path, predicate).and_then(attempt));
        };
        attempt(given).map(Some).ok_or_else(|| match (salt, commitment.keyid()) {
            (_, Some(_)) => refused(format!("{name} is encrypted")).hint("give the capture key in place of the value"),
            (None, _) => refused(format!("there is no salt for {name}")).hint("give its salts/ID.json with --salts"),
            _ => refused(format!("what you gave is not the {name} that was withheld"))
                .hint("give it as the client sent it: the whole query, and the body byte for byte"),
        })
    }
}

/// The arguments that the receipt does not show.
fn rest_of(args: &Json, predicate: &Json) -> Json {
    let shown = Receipt::new(predicate).args;
    let members = args.as_object().cloned().unwrap_or_default().into_iter();
    Object::from_iter(members.filter(|(key, _)| shown.get(&key.lossy()).is_none())).into()
}

/// A withheld value that follows from what the receipt shows.
fn implied(path: &[&str], predicate: &Json) -> Option<Json> {
    match path {
        ["facts", name, "resultDigest"] => Some(at(predicate, &["facts", name, "value"])?.digest().into()),
        ["execution", "reason"] => {
            let reasons = Receipt::new(predicate).policy?.reasons.as_strings()?;
            Some(if reasons.is_empty() { "no permit policy matched".into() } else { reasons.join("; ").into() })
        }
        _ => None,
    }
}

fn put(root: &mut Json, path: &[&str], value: Json) {
    let place = path.iter().try_fold(root, |parent, &key| {
        if parent.get(key).is_none() {
            parent.set(key, object! {});
        }
        parent.get_mut(key)
    });
    if let Some(place) = place {
        *place = value;
    }
}

fn refused(why: impl std::fmt::Display) -> Error {
    Error::new(Code::ReceiptInvalid, "Cannot make the disclosure.").cause(why)
}
