//! The figures of `webhook load`: its percentiles, and a histogram that ends at the time budget.

use super::Page;
use crate::emissar::checks::load::{Figures, Percentiles, spelt};

const BAR_WIDTH: u64 = 40;

pub fn figures(figures: &Figures) -> Page {
    let Figures { tasks, served, declined, failed, requests, .. } = figures;
    let connections = if figures.keeps_connections { "on connections kept open" } else { "each on a new connection" };
    let mut page = Page::new();
    page.line("")
        .field("Tasks", format!("{tasks} ({served} served, {declined} declined, {failed} failed)"))
        .field("Requests", format!("{requests}, {connections}"))
        .field("Latency", percentiles(&figures.latency))
        .line("");

    let tallest = figures.histogram.iter().map(|bucket| bucket.tasks).fold(*failed, u64::max).max(1);
    let digits = tallest.to_string().len();
    let bar = |label: &str, count: u64| {
        let filled = "█".repeat((count * BAR_WIDTH).div_ceil(tallest) as usize);
        format!("{label:>11}  {count:>digits$}  {filled}").trim_end().to_owned()
    };
    for bucket in figures.histogram.iter().filter(|bucket| bucket.up_to <= figures.budget) {
        page.line(&bar(&format!("≤ {}", spelt(bucket.up_to)), bucket.tasks));
    }
    page.line(&format!("  ── time budget: {} ──", spelt(figures.budget)));
    for bucket in figures.histogram.iter().filter(|bucket| bucket.up_to > figures.budget) {
        page.line(&bar(&format!("> {}", spelt(figures.budget)), bucket.tasks));
    }
    page.line(&bar("failed", *failed)).line("");

    if figures.skills.len() > 1 {
        let rows = figures.skills.iter().map(|skill| {
            let [p50, p99, budget] = [skill.latency.p50, skill.latency.p99, skill.budget].map(spelt);
            [skill.id.clone(), skill.tasks.to_string(), skill.failed.to_string(), p50, p99, budget]
        });
        page.table(["SKILL", "TASKS", "FAILED", "P50", "P99", "BUDGET"], 1, rows).line("");
    }
    page
}

fn percentiles(times: &Percentiles) -> String {
    let [p50, p90, p95, p99, max] = [times.p50, times.p90, times.p95, times.p99, times.max].map(spelt);
    format!("p50 {p50}, p90 {p90}, p95 {p95}, p99 {p99}, max {max}")
}
