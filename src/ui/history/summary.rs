//! `door receipts summary` in words, tables and a chart.

use std::time::Duration;

use super::list::caller;
use super::moment;
use crate::door::arrival::Class;
use crate::door::history::summary::{Counts, Group, Summary};
use crate::time::roughly;
use crate::ui::{Mark, Page};

const MAX_ROWS: usize = 15;
const BAR: u64 = 40;

pub fn page(summary: &Summary) -> Page {
    let mut page = Page::new();
    let (Some(first), Some(last)) = (summary.first, summary.last) else {
        page.line("No receipt matches.");
        return page;
    };
    let Counts { total, allowed, denied } = summary.counts;
    page.field("Receipts", format!("{total}, from {} to {}", moment(first), moment(last)));
    page.field("Decisions", format!("{allowed} allowed, {denied} denied"));
    let results = summary.results.iter().map(|(result, count)| format!("{count} {result}"));
    page.field("Results", Vec::from_iter(results).join(", "));
    if summary.not_enforced > 0 {
        let count = summary.not_enforced;
        page.marked(
            Mark::Warn,
            &format!("Denials that observe mode relayed, and that enforce mode would refuse: {count}."),
        );
    }
    let who = |group: &Group| {
        let class = group.class.unwrap_or(Class::Unknown);
        let name = group
            .name
            .as_ref()
            .map(|name| caller(name, class) + if class == Class::Verified { " (verified)" } else { "" });
        name.unwrap_or_else(|| format!("other {} names", class.as_str()))
    };
    table(&mut page, "WHO", &summary.agents, who);
    table(&mut page, "ROUTE", &summary.routes, |group| group.name.clone().unwrap_or("other routes".into()));

    let period = Duration::from_secs(summary.period_seconds as u64);
    let each = if period.as_secs() < 7_200 { format!("{} min", period.as_secs() / 60) } else { roughly(period) };
    page.line("").line(&format!("Each {each}, in UTC (█ allowed, ░ denied)"));
    let most = summary.periods.iter().map(|period| period.counts.total).max().unwrap_or(1);
    for period in &summary.periods {
        let [allowed, denied] =
            [period.counts.allowed, period.counts.denied].map(|count| (count * BAR).div_ceil(most) as usize);
        let start = period.start.map(|start| start.utc("%Y-%m-%d %H:%M")).unwrap_or_default();
        let count = format!("{:>width$}", period.counts.total, width = most.to_string().len());
        page.line(format!("{start}  {count}  {}{}", "█".repeat(allowed), "░".repeat(denied)).trim_end());
    }
    page
}

fn table(page: &mut Page, heading: &str, groups: &[Group], name: impl Fn(&Group) -> String) {
    let row = |name: String, Counts { total, allowed, denied }| {
        [name, total.to_string(), allowed.to_string(), denied.to_string()]
    };
    let (shown, rest) = groups.split_at(groups.len().min(MAX_ROWS));
    let mut others = Counts::default();
    rest.iter().for_each(|group| others.add(group.counts));
    let others = (!rest.is_empty()).then(|| row(format!("({} more, in -o json)", rest.len()), others));
    let rows = shown.iter().map(|group| row(name(group), group.counts)).chain(others);
    page.line("").table([heading, "RECEIPTS", "ALLOWED", "DENIED"], 0, rows);
}
