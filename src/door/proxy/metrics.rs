//! The door's events, counted for Prometheus. Every label's values come from `door.json` or from a fixed list.

use prometheus::core::Collector;
use prometheus::{Histogram, HistogramOpts, HistogramVec, IntCounterVec, IntGauge, Opts, Registry, TextEncoder};

use crate::door::gate::event::{Event, Reloadable};

pub struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    turned_away: IntCounterVec,
    reloads: IntCounterVec,
    disagreements: IntCounterVec,
    latency: HistogramVec,
    log_sync: Histogram,
}

/// In seconds.
const BUCKETS: [f64; 15] = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0];
const VALID: &str = "the names are valid, and differ";

impl Metrics {
    pub fn new() -> Self {
        let registry = Registry::new();
        let counter = |name, help, labels| registered(&registry, IntCounterVec::new(options(name, help), labels));
        let timing = |name, help| HistogramOpts::from(options(name, help)).buckets(BUCKETS.into());
        let latency = timing("request_duration_seconds", "From a request's head to its receipt. Streams are left out.");
        let log_sync =
            timing("log_sync_duration_seconds", "From giving the log an entry until it is on the log's disk.");
        let metrics = Self {
            requests: counter(
                "requests_total",
                "Requests that were decided.",
                &["route", "class", "decision", "outcome"][..],
            ),
            turned_away: counter("turned_away_total", "Requests that got no decision and no receipt.", &["status"]),
            reloads: counter("reloads_total", "Times that a changed file was read again.", &["file", "result"]),
            disagreements: counter(
                "shadow_disagreements_total",
                "Requests that the shadow policy would have decided otherwise.",
                &["route", "live", "shadow"],
            ),
            latency: registered(&registry, HistogramVec::new(latency, &["route"])),
            log_sync: registered(&registry, Histogram::with_opts(log_sync)),
            registry,
        };
        // An alert on the first failure needs the series to be there before it.
        for what in [Reloadable::Config, Reloadable::Policy, Reloadable::Shadow, Reloadable::RevokedGrants] {
            ["ok", "failed"]
                .into_iter()
                .for_each(|result| metrics.reloads.with_label_values(&[label(what), result]).reset());
        }
        metrics
    }

    pub fn count(&self, event: &Event) {
        match event {
            Event::Arrival { handled, latency, .. } => {
                let route = handled.route.as_str();
                self.requests
                    .with_label_values(&[route, handled.class.as_str(), handled.decision, handled.execution])
                    .inc();
                latency.iter().for_each(|took| self.latency.with_label_values(&[route]).observe(took.as_secs_f64()));
            }
            Event::Shadow { route, live, shadow, .. } => {
                self.disagreements.with_label_values(&[route, *live, *shadow]).inc()
            }
            Event::TurnedAway { status, .. } => self.turned_away.with_label_values(&[status.to_string()]).inc(),
            Event::LogSynced(took) => self.log_sync.observe(took.as_secs_f64()),
            Event::Reloaded { what, .. } => self.reloads.with_label_values(&[label(*what), "ok"]).inc(),
            Event::NotReloaded { what, .. } => self.reloads.with_label_values(&[label(*what), "failed"]).inc(),
            Event::Notice { .. } | Event::Warning { .. } | Event::Error { .. } | Event::Stopping { .. } => {}
        }
    }

    /// With these gauges, each a name, its help and its value now.
    pub fn to_text(&self, gauges: &[(&str, &str, usize)]) -> String {
        let present = Registry::new();
        for (name, help, value) in gauges {
            registered(&present, IntGauge::with_opts(options(name, help))).set(*value as i64);
        }
        TextEncoder::new().encode_to_string(&[self.registry.gather(), present.gather()].concat()).expect(VALID)
    }
}

fn options(name: &str, help: &str) -> Opts {
    Opts::new(name, help).namespace("frontdoor")
}

fn registered<M: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<M>) -> M {
    let metric = metric.expect(VALID);
    registry.register(Box::new(metric.clone())).expect(VALID);
    metric
}

fn label(what: Reloadable) -> &'static str {
    match what {
        Reloadable::Config => "config",
        Reloadable::Policy => "policy",
        Reloadable::Shadow => "shadow_policy",
        Reloadable::RevokedGrants => "revoked_grants",
    }
}
