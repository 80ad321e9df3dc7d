//! The log file's format: a line for each leaf, holding its text as a JSON string, or its hash alone.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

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

#[derive(Deserialize)]
struct HashLine {
    #[serde(alias = "pruned")]
    hash: String,
}

/// Lines are hashed on every core, in batches of at most so many, or about so large.
const BATCH_LINES: usize = 4_096;
const BATCH_BYTES: u64 = 2 * files::MB as u64;

/// The tree of a log, and whether its last line is torn.
pub fn read_tree(reader: impl Read, path: &Path) -> Result<(Tree, bool)> {
    let mut tree = Tree::default();
    let end = read(reader, path, |leaf, _| tree.push(leaf))?;
    Ok((tree, !end.torn.trim_ascii().is_empty()))
}

/// Hands over each leaf's hash, in order, with the length up to the end of its line.
pub fn read(reader: impl Read, path: &Path, mut each: impl FnMut(Hash, u64)) -> Result<End> {
    let mut reader = BufReader::with_capacity(256 * files::KB, reader);
    let (mut number, mut length) = (0, 0);
    loop {
        let mut lines = Vec::new();
        let mut torn = None;
        let full_at = length + BATCH_BYTES;
        while torn.is_none() && lines.len() < BATCH_LINES && length < full_at {
            let (mut line, mut bounded) = (Vec::new(), reader.by_ref().take(MAX_BUNDLE_BYTES as u64));
            bounded.read_until(b'\n', &mut line).map_err(|error| files::unreadable(path, &error))?;
            if line.ends_with(b"\n") {
                length += line.len() as u64;
                lines.push((line, length));
            } else {
                torn = Some(line);
            }
        }
        for (entry, end) in lines.par_iter().map(|(line, end)| (entry(line), *end)).collect::<Vec<_>>() {
            number += 1;
            entry.map_err(|why| damaged(path, number, why))?.into_iter().for_each(|leaf| each(leaf, end));
        }
        match torn {
            Some(torn) if torn.len() < MAX_BUNDLE_BYTES => return Ok(End { length, torn }),
            Some(_) => {
                return Err(damaged(path, number + 1, &format!("is longer than {}", files::size(MAX_BUNDLE_BYTES))));
            }
            None => {}
        }
    }
}

pub fn line(leaf: &str) -> Vec<u8> {
    let mut line = Vec::with_capacity(leaf.len() + 64);
    serde_json::to_writer(&mut line, leaf).expect("memory takes any string");
    line.push(b'\n');
    line
}

/// `None` for a blank line.
fn entry(line: &[u8]) -> Result<Option<Hash>, &'static str> {
    let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let hash = match text.first() {
        None => return Ok(None),
        Some(b'{') => serde_json::from_slice::<HashLine>(text).ok().and_then(|line| merkle::parse_hash(&line.hash)),
        Some(_) => serde_json::from_slice::<String>(text).ok().map(|leaf| merkle::leaf_hash(&leaf)),
    };
    hash.map(Some).ok_or("is neither a leaf nor a leaf's hash")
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
        assert!(read_tree(std::io::repeat(b'a'), Path::new("log")).unwrap_err().to_string().contains("longer than"));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_log_cut_anywhere_gives_its_whole_lines(texts in prop::collection::vec(".{0,9}", 1..6), cut: prop::sample::Index) {
            let bytes: Vec<u8> = texts.iter().flat_map(|text| line(text)).collect();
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
