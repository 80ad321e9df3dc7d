//! `--admin-port`: `/metrics` and `/ready`, apart from the port that clients reach.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use http::StatusCode;
use http::header::CONTENT_TYPE;
use serde_json::json;

use super::{Door, answer};
use crate::door::config::Mode;

impl Door {
    pub fn admin(self: Arc<Self>) -> Router {
        let missing = async || (StatusCode::NOT_FOUND, "This is the door's admin port. It has /metrics and /ready.\n");
        Router::new().route("/metrics", get(metrics)).route("/ready", get(ready)).fallback(missing).with_state(self)
    }
}

async fn metrics(State(door): State<Arc<Door>>) -> Response {
    let front = door.front();
    let shared = &front.shared;
    let issuer = &front.gate.issuer;
    let gauges = [
        ("in_flight_requests", "Requests that count toward maxInFlight.", shared.permits.taken()),
        ("in_flight_requests_limit", "maxInFlight.", shared.permits.total()),
        ("streams", "Streams that are open.", shared.streams.taken()),
        ("streams_limit", "maxStreams.", shared.streams.total()),
        ("outbox_receipts", "Receipts that wait for the log.", issuer.pending_receipts()),
        (
            "recording",
            "1 while the log and the receipts folder take what they are given.",
            issuer.trouble().is_none().into(),
        ),
        ("enforcing", "1 in enforce mode, and 0 in observe mode.", (front.gate.config.mode == Mode::Enforce).into()),
    ];
    ([(CONTENT_TYPE, prometheus::TEXT_FORMAT)], door.metrics.to_text(&gauges)).into_response()
}

async fn ready(State(door): State<Arc<Door>>) -> Response {
    let front = door.front();
    let response = match *front.shared.is_stopping.borrow() {
        true => answer::own(StatusCode::SERVICE_UNAVAILABLE, &json!({"error": "the door is stopping"})),
        false => front.describe(),
    };
    response.map(Body::from)
}
