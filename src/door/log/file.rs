//! The log file's format: a line for each leaf, holding its text as a JSON string, or its hash alone.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;

use super::merkle::{self, Hash, Tree};
use crate::error::{Code, Error, Result};
use crate::files;

/// Of a receipt's file, and of a line of the log. The largest request makes one of a few MB.
pub const MAX_BUNDLE_BYTES: usize = 64 * files::MB;

/// How a log file ends.
pub struct End {
    /// The length of its whole lines.
    pub length: u64,
    /// What follows the last line feed: an append that was cut short, and so never answered.
    pub torn: Vec<u8>,
}

/// A line that is not blank.
pub enum Line {
    Leaf(String),
    /// The log was given no more.
    Hash(Hash),
    Pruned(Hash),
}

/// Reads whole lines in batches. At the end it can be asked again, for what has been appended since.
pub struct Lines<R> {
    reader: BufReader<R>,
    path: PathBuf,
    /// How many it has given.
    count: u64,
    pub end: End,
}

#[derive(Deserialize)]
struct HashLine {
    hash: Option<String>,
    pruned: Option<String>,
}

/// A batch has at most so many lines, or is about so large.
const BATCH_LINES: usize = 4_096;
const BATCH_BYTES: u64 = 2 * files::MB as u64;

/// The tree of a log, and whether its last line is torn. `progress` takes how many bytes have been read.
pub fn read_tree(reader: impl Read, path: &Path, progress: impl Fn(u64)) -> Result<(Tree, bool)> {
    let mut tree = Tree::default();
    let end = read(reader, path, |leaf, length| {
        tree.push(leaf);
        progress(length);
    })?;
    Ok((tree, !end.torn.trim_ascii().is_empty()))
}

/// Hands over each leaf's hash, in order, with the length up to the end of its line.
pub fn read(reader: impl Read, path: &Path, mut each: impl FnMut(Hash, u64)) -> Result<End> {
    let mut lines = Lines::new(reader, path);
    let mut number = 0;
    let mut length = 0;
    while let batch @ [_, ..] = &lines.batch()?[..] {
        let hash = |line: &Vec<u8>| (!is_blank(line)).then(|| Line::parse(line).map(|line| line.hash()));
        for (line, hash) in batch.iter().zip(batch.par_iter().map(hash).collect::<Vec<_>>()) {
            number += 1;
            length += line.len() as u64;
            if let Some(hash) = hash {
                each(hash.ok_or_else(|| damaged(path, number, NO_ENTRY))?, length);
            }
        }
    }
    Ok(lines.end)
}

const NO_ENTRY: &str = "is neither a leaf nor a leaf's hash";

impl<R: Read> Lines<R> {
    pub fn new(reader: R, path: &Path) -> Self {
        let reader = BufReader::with_capacity(256 * files::KB, reader);
        Self { reader, path: path.into(), count: 0, end: End { length: 0, torn: Vec::new() } }
    }

    /// Each with its line feed, blank ones too. None means that there are no more at present.
    pub fn batch(&mut self) -> Result<Vec<Vec<u8>>> {
        let End { length, torn } = &mut self.end;
        let full_at = *length + BATCH_BYTES;
        let mut lines = Vec::new();
        while lines.len() < BATCH_LINES && *length < full_at {
            let mut bounded = self.reader.by_ref().take((MAX_BUNDLE_BYTES - torn.len()) as u64);
            bounded.read_until(b'\n', torn).map_err(|error| files::unreadable(&self.path, &error))?;
            if !torn.ends_with(b"\n") {
                break;
            }
            *length += torn.len() as u64;
            self.count += 1;
            lines.push(std::mem::take(torn));
        }
        if lines.is_empty() && torn.len() >= MAX_BUNDLE_BYTES {
            return Err(damaged(
                &self.path,
                self.count + 1,
                &format!("is longer than {}", files::size(MAX_BUNDLE_BYTES)),
            ));
        }
        Ok(lines)
    }
}

impl Line {
    pub fn parse(line: &[u8]) -> Option<Self> {
        let text = trimmed(line);
        if !text.starts_with(b"{") {
            return serde_json::from_slice(text).ok().map(Self::Leaf);
        }
        match serde_json::from_slice(text).ok()? {
            HashLine { hash: Some(hash), pruned: None } => merkle::parse_hash(&hash).map(Self::Hash),
            HashLine { hash: None, pruned: Some(hash) } => merkle::parse_hash(&hash).map(Self::Pruned),
            _ => None,
        }
    }

    /// Whether it would parse as [`Self::Hash`], found without reading a leaf.
    pub fn is_hash(line: &[u8]) -> bool {
        trimmed(line).starts_with(b"{") && matches!(Self::parse(line), Some(Self::Hash(_)))
    }

    pub fn hash(&self) -> Hash {
        match self {
            Self::Leaf(leaf) => merkle::leaf_hash(leaf),
            Self::Hash(hash) | Self::Pruned(hash) => *hash,
        }
    }

    /// With its line feed.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut line = Vec::new();
        match self {
            Self::Leaf(leaf) => {
                line.reserve(leaf.len() + 64);
                serde_json::to_writer(&mut line, leaf).expect("memory takes any string");
            }
            Self::Hash(hash) => line = format!(r#"{{"hash":"{}"}}"#, hex::encode(hash)).into(),
            Self::Pruned(hash) => line = format!(r#"{{"pruned":"{}"}}"#, hex::encode(hash)).into(),
        }
        line.push(b'\n');
        line
    }
}

pub fn is_blank(line: &[u8]) -> bool {
    trimmed(line).is_empty()
}

fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

fn damaged(path: &Path, line: u64, why: &str) -> Error {
    Error::new(Code::LogInvalid, format!("Cannot use the log in {}.", files::name(path)))
        .cause(format!("line {line} {why}"))
        .hint(
            "check that it is the door's logFile; if it is, restore it from a copy, or begin a new log with `frontdoor door new-log`",
        )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::door::json::tests::seeded;

    fn leaves(bytes: &[u8]) -> Result<(Vec<Hash>, End)> {
        let mut leaves = Vec::new();
        read(bytes, Path::new("log"), |leaf, _| leaves.push(leaf)).map(|end| (leaves, end))
    }

    #[test]
    fn a_leaf_and_its_hash_are_the_same_entry_and_blank_lines_are_none() {
        let hash = merkle::leaf_hash("a\"b");
        let text = format!(
            "\u{feff}\"a\\\"b\"\r\n\n{{\"hash\":\"{0}\"}}\n \n{{\"pruned\":\"{0}\",\"at\":1}}\n",
            hex::encode(hash)
        );
        assert_eq!(leaves(text.as_bytes()).unwrap().0, [hash; 3]);
    }

    #[test]
    fn a_damaged_line_is_named_and_an_endless_one_is_not_held() {
        let error = leaves(b"\"a\"\n\n{\"hash\":\"00\"}\n").err().unwrap();
        assert!(error.to_string().contains("line 3 is neither"), "{error}");
        assert!(
            read_tree(std::io::repeat(b'a'), Path::new("log"), drop).unwrap_err().to_string().contains("longer than")
        );
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_log_cut_anywhere_gives_its_whole_lines(texts in prop::collection::vec(".{0,9}", 1..6), cut: prop::sample::Index) {
            let bytes: Vec<u8> = texts.iter().flat_map(|text| Line::Leaf(text.clone()).to_bytes()).collect();
            let kept = &bytes[..cut.index(bytes.len() + 1)];
            let (found, end) = leaves(kept).unwrap();
            let whole = kept.iter().filter(|byte| **byte == b'\n').count();
            prop_assert_eq!(found, Vec::from_iter(texts[..whole].iter().map(|text| merkle::leaf_hash(text))));
            prop_assert_eq!(&kept[end.length as usize..], end.torn);
        }

        #[test]
        fn any_bytes_are_read_whole_or_refused(bytes in prop::collection::vec(prop_oneof![any::<u8>(), Just(b'"'), Just(b'\n')], 0..24)) {
            match leaves(&bytes) {
                Ok((_, end)) => prop_assert_eq!(end.length as usize + end.torn.len(), bytes.len()),
                Err(error) => prop_assert!(error.is(Code::LogInvalid)),
            }
        }
    }
}
