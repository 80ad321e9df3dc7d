//! Putting withheld values back, from a disclosure or with the capture key.
//!
//! Only the paths in the signed note count as withheld. What looks like a commitment elsewhere is a client's data.

use super::commitment::{Commitment, Opening, REST, Site, salted_digest};
use super::view::Receipt;
use crate::door::json::Json;
use crate::door::keys::CaptureKey;

#[derive(Debug)]
pub struct Restored {
    /// With every value that could be opened in its place.
    pub predicate: Json,
    /// In the order of the note.
    pub withheld: Vec<Part>,
}

#[derive(Debug)]
pub struct Part {
    path: Vec<String>,
    pub state: State,
}

#[derive(Debug)]
pub enum State {
    Closed(Commitment),
    Disclosed(Opening),
    Decrypted(Opening),
    Broken(&'static str),
}

impl Restored {
    pub fn view(&self) -> Receipt<'_> {
        Receipt::new(&self.predicate)
    }

    pub fn new(signed: &Json, disclosure: Option<&Json>, key: Option<&CaptureKey>) -> Self {
        let mut restored = Self { predicate: signed.clone(), withheld: Vec::new() };
        let receipt = Receipt::new(signed);
        let receipt_id = receipt.id.as_str().unwrap_or_default();
        for path in receipt.withheld.iter().filter_map(Json::as_strings) {
            let state = open(signed, Site { receipt_id, path: &path }, disclosure, key);
            let part = Part { path: path.iter().map(ToString::to_string).collect(), state };
            if let Some(opening) = part.opening() {
                put_back(&mut restored.predicate, &path, opening.value.clone());
            }
            restored.withheld.push(part);
        }
        restored
    }

    /// Whether nothing contradicts the commitments under a path.
    pub fn holds(&self, path: &[&str]) -> Result<(), String> {
        self.under(path).try_for_each(Part::holds)
    }

    /// The same, and whether the value there has this digest. While a part of it stays closed, nobody can tell.
    pub fn has_digest(&self, path: &[&str], digest: &Json) -> Result<(), String> {
        self.holds(path)?;
        let Some(salts) = self.under(path).map(|part| Some(part.opening()?.salt)).collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        match at(&self.predicate, path) {
            Some(value) if *digest == salted_digest(&salts, &value.canonical()).as_str() => Ok(()),
            _ => Err(format!("{} does not hash to the signed digest", dotted(path))),
        }
    }

    fn under(&self, path: &[&str]) -> impl Iterator<Item = &Part> {
        self.withheld.iter().filter(|part| part.path.get(..path.len()).is_some_and(|start| start == &*path))
    }
}

impl Part {
    pub fn path(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }

    pub fn opening(&self) -> Option<&Opening> {
        match &self.state {
            State::Disclosed(opening) | State::Decrypted(opening) => Some(opening),
            State::Closed(_) | State::Broken(_) => None,
        }
    }

    pub fn holds(&self) -> Result<(), String> {
        if let State::Broken(why) = self.state { Err(format!("{}: {why}", dotted(&self.path()))) } else { Ok(()) }
    }
}

pub fn at<'a>(root: &'a Json, path: &[&str]) -> Option<&'a Json> {
    path.iter().try_fold(root, |value, key| value.get(key))
}

/// A path as checks and flags name it: `request.args.$rest`.
pub fn dotted(path: &[&str]) -> String {
    let is_word =
        |key: &str| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$-".contains(&byte));
    Vec::from_iter(path.iter().map(|&key| if is_word(key) { key.into() } else { Json::from(key).canonical() }))
        .join(".")
}

fn open(signed: &Json, site: Site, disclosure: Option<&Json>, key: Option<&CaptureKey>) -> State {
    let found = at(signed, site.path);
    let Some(commitment) = found.and_then(Commitment::parse) else {
        return State::Broken("the note calls it withheld, and no commitment stands there");
    };
    // A disclosure may be the whole predicate, with the commitments that it does not open left as they are.
    match disclosure.and_then(|disclosure| at(disclosure, site.path)).filter(|given| Some(*given) != found) {
        Some(given) => commitment.open_with(given).map_or_else(State::Broken, State::Disclosed),
        None => match key.and_then(|key| commitment.decrypt(key, site)) {
            Some(opened) => opened.map_or_else(State::Broken, State::Decrypted),
            None => State::Closed(commitment),
        },
    }
}

fn put_back(predicate: &mut Json, path: &[&str], value: Json) -> Option<()> {
    let (last, parents) = path.split_last()?;
    let parent = parents.iter().try_fold(predicate, |value, key| value.get_mut(key))?.as_object_mut()?;
    match value {
        // A clear field wins over a withheld one of its name, so that the digest vouches for what readers saw.
        Json::Object(rest) if *last == REST => {
            parent.remove(REST);
            *parent = rest.into_iter().chain(std::mem::take(parent)).collect();
        }
        value => parent.insert(*last, value),
    }
    Some(())
}
