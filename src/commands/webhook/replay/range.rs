//! A range of journal entries, as it is typed.

use crate::error::{Error, Result};

/// Both ends are included. An end that was left out is the journal's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Range {
    pub first: Option<i64>,
    pub last: Option<i64>,
}

impl Range {
    /// `None` for a text that does not look like a range, and so may be an id or a file.
    pub fn parse(text: &str) -> Option<Result<Self>> {
        let (first, last) = ["..=", "...", "..", "-", "–"].iter().find_map(|mark| text.split_once(mark))?;
        let ends = [first.trim(), last.trim()];
        if ends == ["", ""] || !ends.concat().bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let wrong = || Error::usage(format!("`{text}` is not a range of journal entries."));
        Some(match ends.map(|end| (!end.is_empty()).then(|| end.parse::<i64>()).transpose()) {
            [Ok(Some(first)), Ok(Some(last))] if first > last => {
                Err(wrong().cause("it runs backwards").hint(format!("write {last}..{first}")))
            }
            [Ok(first), Ok(last)] => Ok(Self { first, last }),
            _ => Err(wrong().cause("a number in it is too large").hint("leave the end out, as in `10..`")),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_id_or_a_file_is_no_range() {
        for text in ["12", "-", "..", "../1", "1..2.har", "1-2-3", "msg_1-2", "550e8400-1", "1..+2"] {
            assert!(Range::parse(text).is_none(), "{text}");
        }
        assert!(Range::parse("1..99999999999999999999").unwrap().is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_spelling_gives_its_ends_unless_they_run_backwards(first in 0..99i64, last in 0..99i64, mark in r"\.\.[=.]?|-") {
            let parsed = |text: String| Range::parse(&text).unwrap().ok().map(|range| (range.first, range.last));
            prop_assert_eq!(parsed(format!("{first}{mark}{last}")), (first <= last).then_some((Some(first), Some(last))));
            prop_assert_eq!(parsed(format!("{first}{mark}")), Some((Some(first), None)));
            prop_assert_eq!(parsed(format!("{mark}{last}")), Some((None, Some(last))));
        }

        #[test]
        fn any_text_that_is_a_range_has_an_end_and_runs_forwards(text in "[0-9.=–é -]{0,6}") {
            if let Some(Ok(Range { first, last })) = Range::parse(&text) {
                prop_assert!(first.or(last).is_some_and(|least| (0..=last.unwrap_or(i64::MAX)).contains(&least)));
            }
        }
    }
}
