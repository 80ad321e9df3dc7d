//! JavaScript's strings, and objects whose members are always in canonical order.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::Json;

/// A JavaScript string.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Text {
    Unicode(Cow<'static, str>),
    /// UTF-16 with half a surrogate pair in it, which a Rust string cannot hold.
    Broken(Box<[u16]>),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Object(Vec<(Text, Json)>);

impl Text {
    pub const fn literal(text: &'static str) -> Self {
        Self::Unicode(Cow::Borrowed(text))
    }

    pub fn from_utf16(units: Vec<u16>) -> Self {
        String::from_utf16(&units).map_or_else(|_| Self::Broken(units.into()), Self::from)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Unicode(text) = self { Some(text) } else { None }
    }

    /// With U+FFFD for each half of a pair.
    pub fn lossy(&self) -> Cow<'_, str> {
        match self {
            Self::Unicode(text) => Cow::Borrowed(text),
            Self::Broken(units) => String::from_utf16_lossy(units).into(),
        }
    }

    fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (_, Self::Unicode(other)) => self.order_against(other),
            (Self::Unicode(own), _) => other.order_against(own).reverse(),
            (Self::Broken(own), Self::Broken(other)) => own.cmp(other),
        }
    }

    /// Array indices come first, by value, as JavaScript lists them; then the rest by UTF-16 code unit.
    fn order_against(&self, other: &str) -> Ordering {
        const NO_INDEX: u32 = u32::MAX;
        let index = |key: &str| match key.as_bytes() {
            [b'0'] | [b'1'..=b'9', ..] => key.parse().unwrap_or(NO_INDEX),
            _ => NO_INDEX,
        };
        match self {
            Self::Unicode(own) => {
                index(own).cmp(&index(other)).then_with(|| match own.bytes().zip(other.bytes()).find(|(a, b)| a != b) {
                    // UTF-8 and UTF-16 sort alike up to U+E000.
                    Some((0xEE.., 0xEE..)) => own.encode_utf16().cmp(other.encode_utf16()),
                    Some((own, other)) => own.cmp(&other),
                    None => own.len().cmp(&other.len()),
                })
            }
            Self::Broken(own) => {
                NO_INDEX.cmp(&index(other)).then_with(|| own.iter().copied().cmp(other.encode_utf16()))
            }
        }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Unicode(text.into())
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Object {
    /// Keeps every member of a repeated name. Such an object is only for looking through.
    pub fn with_repeats(mut members: Vec<(Text, Json)>) -> Self {
        members.sort_by(|(one, _), (other, _)| one.order(other));
        Self(members)
    }

    pub fn get(&self, key: &str) -> Option<&Json> {
        self.position(key).map(|at| &self.0[at].1)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Json> {
        self.position(key).map(|at| &mut self.0[at].1)
    }

    /// It moves the members behind the new one, so many are better collected.
    pub fn insert(&mut self, key: impl Into<Text>, value: impl Into<Json>) {
        let key = key.into();
        match self.0.binary_search_by(|(other, _)| other.order(&key)) {
            Ok(at) => self.0[at].1 = value.into(),
            Err(at) => self.0.insert(at, (key, value.into())),
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Json> {
        self.position(key).map(|at| self.0.remove(at).1)
    }

    /// Takes out the members whose keys are wanted.
    pub fn split_off(&mut self, mut is_wanted: impl FnMut(&Text) -> bool) -> Self {
        Self(self.0.extract_if(.., |(key, _)| is_wanted(key)).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Text, &Json)> {
        self.0.iter().map(|(key, value)| (key, value))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.0.binary_search_by(|(other, _)| other.order_against(key)).ok()
    }
}

/// Of duplicate keys the last wins.
impl<K: Into<Text>, V: Into<Json>> FromIterator<(K, V)> for Object {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(members: I) -> Self {
        let Self(mut members) =
            Self::with_repeats(members.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        members.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            if is_same {
                std::mem::swap(later, kept);
            }
            is_same
        });
        Self(members)
    }
}

impl IntoIterator for Object {
    type Item = (Text, Json);
    type IntoIter = std::vec::IntoIter<(Text, Json)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
