//! Checks as JUnit XML, which most CI systems can show.

use std::time::Duration;

use quick_xml::escape::escape;

use super::checks::Row;
use super::inert;
use crate::check::Outcome;

/// What makes the run exit 1 is a failure. Otherwise `warn` passes with its text, and `inconclusive` is skipped.
/// `unfinished` says why the run did not reach its end.
pub fn document(suite: &str, rows: &[Row], unfinished: Option<&str>) -> String {
    let is_skipped =
        |row: &&Row| !row.is_fatal() && matches!(row.check.outcome, Outcome::Inconclusive | Outcome::Skipped);
    let (suite, errors) = (text(suite), usize::from(unfinished.is_some()));
    let totals = format!(
        r#"name="{suite}" tests="{}" failures="{}" errors="{errors}" skipped="{}" time="{:.3}""#,
        rows.len() + errors,
        rows.iter().filter(|row| row.is_fatal()).count(),
        rows.iter().filter(is_skipped).count(),
        rows.iter().map(|row| row.time).sum::<Duration>().as_secs_f64(),
    );
    let mut cases: String = rows.iter().map(|row| case(&suite, row)).collect();
    if let Some(why) = unfinished {
        cases += &format!(
            "    <testcase classname=\"{suite}\" name=\"run\" time=\"0\"><error message=\"{}\"/></testcase>\n",
            text(why)
        );
    }
    let head = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
    format!("{head}\n<testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>\n")
}

fn case(suite: &str, row: &Row) -> String {
    let (message, story) = (text(&row.check.detail), row.story().lines().map(text).collect::<Vec<_>>().join("\n"));
    let content = match row.check.outcome {
        _ if row.is_fatal() => format!(r#"<failure message="{message}">{story}</failure>"#),
        Outcome::Pass => format!("<system-out>{story}</system-out>"),
        Outcome::Warn => format!("<system-out>Warning: {story}</system-out>"),
        _ => format!(r#"<skipped message="{message}">{story}</skipped>"#),
    };
    let place = row.place.as_ref().map(|(file, line)| format!(r#" file="{}" line="{line}""#, text(file)));
    format!(
        "    <testcase classname=\"{suite}\" name=\"{}\" time=\"{:.3}\"{}>{content}</testcase>\n",
        text(&row.check.id),
        row.time.as_secs_f64(),
        place.unwrap_or_default(),
    )
}

/// XML 1.0 has no way to write most control characters, nor U+FFFE and U+FFFF.
fn text(raw: &str) -> String {
    escape(inert(raw).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    fn row(outcome: Outcome, detail: &str) -> Row {
        Check { id: "a".into(), outcome, detail: detail.into(), fix: None }.into()
    }

    #[test]
    fn only_a_failed_check_is_a_failure() {
        let rows = [Outcome::Pass, Outcome::Warn, Outcome::Inconclusive, Outcome::Fail].map(|outcome| row(outcome, ""));
        let xml = document("suite", &rows, None);
        assert!(xml.contains(r#"tests="4" failures="1" errors="0" skipped="1""#), "{xml}");
        assert_eq!(xml.matches("<failure").count(), 1);
    }

    #[test]
    fn under_strict_only_a_pass_or_a_skip_is_no_failure() {
        let rows = [Outcome::Pass, Outcome::Warn, Outcome::Inconclusive, Outcome::Skipped];
        let xml = document("suite", &rows.map(|outcome| Row { is_strict: true, ..row(outcome, "") }), None);
        assert!(xml.contains(r#"tests="4" failures="2" errors="0" skipped="1""#), "{xml}");
        assert_eq!(xml.matches("<failure").count(), 2);
    }

    #[test]
    fn other_peoples_text_stays_text() {
        let xml = document("suite", &[row(Outcome::Fail, "\"/><x>&\0\u{1b}\u{ffff}")], None);
        assert!(xml.contains("message=\"&quot;/&gt;&lt;x&gt;&amp;\\u{0}\\u{1b}\u{fffd}\""), "{xml}");
    }
}
