//! Times and durations as the wire, the command line and messages spell them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize, Serializer};

/// An instant, written in UTC with milliseconds: `2026-09-28T19:49:16.566Z`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub struct Time(Timestamp);

pub const SECONDS_PER_DAY: i64 = 86_400;

impl Time {
    pub fn now() -> Self {
        let now = Timestamp::now();
        // Whole milliseconds, so that a time is the same after it was stored.
        Self(Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now))
    }

    pub fn from_unix(seconds: i64) -> Option<Self> {
        Timestamp::from_second(seconds).ok().map(Self)
    }

    pub fn from_unix_millis(millis: i64) -> Option<Self> {
        Timestamp::from_millisecond(millis).ok().map(Self)
    }

    pub fn unix(self) -> i64 {
        self.0.as_second()
    }

    pub fn unix_millis(self) -> i64 {
        self.0.as_millisecond()
    }

    /// The UTC day, counted from 1970.
    pub fn day(self) -> i64 {
        self.unix().div_euclid(SECONDS_PER_DAY)
    }

    pub fn plus(self, duration: Duration) -> Self {
        Self(self.0.checked_add(duration).unwrap_or(Timestamp::MAX))
    }

    /// How long after `earlier` this is; zero if it is not after it.
    pub fn since(self, earlier: Self) -> Duration {
        self.0.duration_since(earlier.0).try_into().unwrap_or_default()
    }

    /// The local time of day, for log lines.
    pub fn clock(self) -> String {
        self.local("%H:%M:%S")
    }

    /// In a `strftime` format.
    pub fn utc(self, format: &'static str) -> String {
        self.0.strftime(format).to_string()
    }

    /// The local time, in a `strftime` format.
    pub fn local(self, format: &'static str) -> String {
        jiff::tz::TimeZone::system().to_datetime(self.0).strftime(format).to_string()
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}", self.0)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse::<i64>() {
            Ok(seconds) => {
                Self::from_unix(seconds).ok_or("that is too large for Unix seconds; is it in milliseconds?".into())
            }
            Err(_) => text
                .trim()
                .parse()
                .map(Self)
                .map_err(|_| "write Unix seconds, or RFC 3339 such as 2026-09-28T15:12:40Z".into()),
        }
    }
}

/// A [`Time`], the start of a day in UTC, `now`, or an age such as `7d` or `90m`.
pub fn parse_start(text: &str) -> Result<Time, String> {
    parse_bound(text, jiff::civil::Time::MIN, Time::now())
}

/// The same, but a date means the end of its day.
pub fn parse_end(text: &str) -> Result<Time, String> {
    parse_bound(text, jiff::civil::Time::MAX, Time::now())
}

fn parse_bound(text: &str, of_day: jiff::civil::Time, now: Time) -> Result<Time, String> {
    let text = text.trim();
    let in_utc = |moment: Timestamp| moment.to_zoned_datetime(jiff::tz::TimeZone::UTC);
    let day = || {
        jiff::civil::Date::strptime("%Y-%m-%d", text)
            .ok()?
            .to_datetime(of_day)
            .to_zoned_datetime(jiff::tz::TimeZone::UTC)
            .ok()
    };
    // `3M` could be months as well as minutes.
    let age =
        || in_utc(now.0).checked_sub(text.parse::<jiff::Span>().ok().filter(|_| !text.ends_with('M'))?.abs()).ok();
    match text.parse::<i64>() {
        _ if text == "now" => Ok(now),
        // Nobody means 1970 by 30, or by 20260928.
        Ok(1..100_000_000) => Err(format!("give an age its unit, as in {text}d, and write a date as 2026-09-28")),
        Ok(_) => text.parse(),
        Err(_) => text.parse().ok().or_else(|| Some(Time(day().or_else(age)?.timestamp()))).ok_or(
            "write a time with its zone (2026-09-28T15:12:40Z), a date (2026-09-28), Unix seconds, or an age (7d, 12h, 90m)".into(),
        ),
    }
}

/// Reads `20s`, `500ms`, `1m30s`, or a bare number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(30 * SECONDS_PER_DAY as u64);
    let duration = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => text.parse::<SignedDuration>().ok().and_then(|signed| signed.try_into().ok()),
    };
    duration
        .filter(|duration| *duration <= LONGEST)
        .ok_or("write a duration such as 500ms, 20s or 5m, of at most 720h".into())
}

/// The same, or days and weeks, as in `31d`.
pub fn parse_long_duration(text: &str) -> Result<Duration, String> {
    let in_days = || {
        text.parse::<jiff::Span>().ok()?.to_duration(jiff::SpanRelativeTo::days_are_24_hours()).ok()?.try_into().ok()
    };
    parse_duration(text).ok().or_else(in_days).ok_or("write a duration such as 61s, 2h or 31d".into())
}

/// A duration in its largest fitting unit, rounded down.
pub fn roughly(duration: Duration) -> String {
    match duration.as_secs() {
        0 => format!("{} ms", duration.as_millis()),
        seconds @ 1..600 => format!("{seconds} s"),
        seconds @ 600..7_200 => format!("{} min", seconds / 60),
        seconds @ 7_200..172_800 => format!("{} h", seconds / 3_600),
        seconds => format!("{} days", seconds / SECONDS_PER_DAY as u64),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_is_a_time_a_day_or_an_age_and_never_a_guess() {
        let now = "2026-10-08T12:00:00Z".parse().unwrap();
        let read = |text| parse_bound(text, jiff::civil::Time::MAX, now).ok().map(|time| time.to_string());
        for (text, wanted) in [
            ("2026-09-28T17:12:40+02:00", "2026-09-28T15:12:40.000Z"),
            (" 1790608360 ", "2026-09-28T15:12:40.000Z"),
            ("2026-09-28", "2026-09-28T23:59:59.999Z"),
            ("7d", "2026-10-01T12:00:00.000Z"),
            ("2 weeks ago", "2026-09-24T12:00:00.000Z"),
            ("90m", "2026-10-08T10:30:00.000Z"),
            ("now", "2026-10-08T12:00:00.000Z"),
        ] {
            assert_eq!(read(text).as_deref(), Some(wanted), "{text}");
        }
        for text in ["30", "20260928", "3M", "2026-09-28T15:12:40", "28/09/2026", "1790608360000", "", "99999999999d"] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn both_spellings_of_a_time_agree_and_print_with_milliseconds() {
        let time: Time = "1790608360".parse().unwrap();
        assert_eq!(time, "2026-09-28T17:12:40+02:00".parse().unwrap());
        assert_eq!(time.to_string(), "2026-09-28T15:12:40.000Z");
        assert!("1790608360000".parse::<Time>().unwrap_err().contains("milliseconds"));
    }

    #[test]
    fn durations_take_units_or_bare_seconds() {
        assert_eq!(parse_duration("1m30s"), Ok(Duration::from_secs(90)));
        assert_eq!(parse_duration("0.5"), Ok(Duration::from_millis(500)));
        for bad in ["-1s", "soon", "1e300", "NaN", "9999h"] {
            assert!(parse_duration(bad).is_err(), "{bad}");
        }
    }
}
