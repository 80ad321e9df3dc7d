//! Totals of many receipts: who came, on which routes, with what result and when.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::entry::Row;
use crate::door::arrival::Class;
use crate::text::shortened;
use crate::time::Time;

#[derive(Default)]
pub struct Tally {
    all: Counts,
    span: Option<(Time, Time)>,
    not_enforced: u64,
    /// Verified names are apart, so that made-up ones cannot crowd them out.
    verified: Groups,
    claimed: Groups,
    unknown: Counts,
    routes: Groups,
    results: BTreeMap<String, u64>,
    by_minute: BTreeMap<i64, Counts>,
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Counts {
    pub total: u64,
    pub allowed: u64,
    pub denied: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    #[serde(flatten)]
    pub counts: Counts,
    /// Denials in observe mode, which were relayed all the same.
    pub not_enforced: u64,
    pub first: Option<Time>,
    pub last: Option<Time>,
    pub agents: Vec<Group>,
    pub routes: Vec<Group>,
    /// By the receipt's `execution.status`, with the class of the origin's status.
    pub results: BTreeMap<String, u64>,
    pub period_seconds: i64,
    pub periods: Vec<Period>,
}

#[derive(Serialize)]
pub struct Group {
    /// `None` for all the names beyond [`MAX_NAMES`].
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    #[serde(flatten)]
    pub counts: Counts,
}

#[derive(Serialize)]
pub struct Period {
    pub start: Option<Time>,
    #[serde(flatten)]
    pub counts: Counts,
}

#[derive(Default)]
struct Groups(HashMap<Option<String>, Counts>);

/// A caller can claim a new name with each request.
const MAX_NAMES: usize = 10_000;
const MAX_NAME_CHARS: usize = 300;
const MAX_PERIODS: i64 = 32;
/// In minutes.
const PERIODS: [i64; 7] = [1, 5, 15, 60, 360, 1_440, 10_080];

impl Tally {
    pub fn add(&mut self, row: &Row) {
        let caller = match row.class {
            Class::Verified => self.verified.of(&row.agent),
            Class::Claimed => self.claimed.of(&row.agent),
            Class::Unknown => &mut self.unknown,
        };
        let one = Counts { total: 1, allowed: u64::from(!row.is_denied()), denied: u64::from(row.is_denied()) };
        let minute = self.by_minute.entry(row.timestamp.unix().div_euclid(60)).or_default();
        [&mut self.all, caller, self.routes.of(&row.route), minute].into_iter().for_each(|counts| counts.add(one));
        let (first, last) = self.span.unwrap_or((row.timestamp, row.timestamp));
        self.span = Some((first.min(row.timestamp), last.max(row.timestamp)));
        self.not_enforced += u64::from(row.is_denied() && !row.enforced);
        let status = row.status.map(|status| format!(" {}xx", status / 100)).unwrap_or_default();
        *self.results.entry(format!("{}{status}", row.execution.as_deref().unwrap_or_default())).or_default() += 1;
    }

    pub fn finish(self) -> Summary {
        let minutes = self.by_minute.keys().next().zip(self.by_minute.keys().next_back());
        let (first, last) = minutes.map_or((0, -1), |(first, last)| (*first, *last));
        let mut lengths = PERIODS.into_iter().chain((1..).map(|doublings| 10_080 << doublings));
        let length =
            lengths.find(|length| last.div_euclid(*length) - first.div_euclid(*length) < MAX_PERIODS).unwrap_or(1);
        let period = |number: i64| {
            let mut counts = Counts::default();
            self.by_minute.range(number * length..(number + 1) * length).for_each(|(_, minute)| counts.add(*minute));
            Period { start: Time::from_unix(number * length * 60), counts }
        };
        let unknown =
            Groups((self.unknown.total > 0).then(|| (Some("unknown".into()), self.unknown)).into_iter().collect());
        let callers = [(Class::Verified, self.verified), (Class::Claimed, self.claimed), (Class::Unknown, unknown)];
        Summary {
            counts: self.all,
            not_enforced: self.not_enforced,
            first: self.span.map(|(first, _)| first),
            last: self.span.map(|(_, last)| last),
            agents: busiest_first(callers.into_iter().flat_map(|(class, groups)| groups.list(Some(class)))),
            routes: busiest_first(self.routes.list(None)),
            results: self.results,
            period_seconds: length * 60,
            periods: (first.div_euclid(length)..=last.div_euclid(length)).map(period).collect(),
        }
    }
}

impl Counts {
    pub fn add(&mut self, other: Self) {
        self.total += other.total;
        self.allowed += other.allowed;
        self.denied += other.denied;
    }
}

impl Groups {
    fn of(&mut self, name: &str) -> &mut Counts {
        let name = Some(shortened(name, MAX_NAME_CHARS));
        let has_room = self.0.len() < MAX_NAMES || self.0.contains_key(&name);
        self.0.entry(name.filter(|_| has_room)).or_default()
    }

    fn list(self, class: Option<Class>) -> impl Iterator<Item = Group> {
        self.0.into_iter().map(move |(name, counts)| Group { name, class, counts })
    }
}

fn busiest_first(groups: impl Iterator<Item = Group>) -> Vec<Group> {
    let mut groups = Vec::from_iter(groups);
    groups.sort_by(|one, other| other.counts.total.cmp(&one.counts.total).then_with(|| one.name.cmp(&other.name)));
    groups
}
