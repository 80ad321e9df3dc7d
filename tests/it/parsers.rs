//! The quick form of fuzzing: each parser's properties, on seeded edits of the samples in `testdata/seeds`.

mod properties;

use std::cell::Cell;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

/// What means something to one of the parsers.
const PIECES: &[&str] = &[
    "",
    "\"",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    ";",
    "=",
    "(",
    ")",
    " ",
    "\r\n",
    "\n",
    "\0",
    "%",
    "%2e",
    "/",
    "..",
    "é",
    "\u{feff}",
    "\\ud800",
    "null",
    "-0",
    "1e999",
    "18446744073709551616",
];

fn holds(name: &str, property: fn(&[u8]) -> bool) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/seeds").join(name);
    let mut seeds: Vec<_> =
        folder.read_dir().unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    seeds.sort();
    for seed in &seeds {
        assert!(property(seed), "a seed is refused: {}", String::from_utf8_lossy(seed));
    }
    let edits = prop::collection::vec((any::<Index>(), 0..4usize, select(PIECES)), 1..4);
    let config =
        ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    let accepted = Cell::new(0);
    let outcome = TestRunner::new(config).run(&(select(seeds), edits), |(mut input, edits)| {
        for (place, removed, piece) in edits {
            let start = place.index(input.len() + 1);
            input.splice(start..(start + removed).min(input.len()), piece.bytes());
        }
        accepted.set(accepted.get() + u32::from(property(&input)));
        Ok(())
    });
    outcome.unwrap();
    assert!((1..500).contains(&accepted.get()), "{} of the edited inputs were accepted", accepted.get());
}

macro_rules! parsers {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            holds(stringify!($name), properties::$name);
        }
    )*};
}

mod keep_their_properties_on_edited_input {
    use super::*;

    parsers!(capture, signature_base, json_rpc, answer, path, canonical_json, grant, receipt, log);
    parsers!(key, readings, history, phrase);
}
