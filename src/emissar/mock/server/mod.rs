//! The mock's routes: the Agent Card, the A2A endpoint, the review queue, Zendesk's trigger, `/_mock` and the console.

mod a2a;
mod card;
mod control;
mod reviews;
mod zendesk;

use std::sync::Arc;

use axum::Router;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use http::{HeaderMap, StatusCode, header};
use serde::Serialize;
use serde_json::json;

use super::{Mock, console};
use crate::emissar::contract::A2A_PATH;
use crate::http::Scheme;

pub(super) fn router(mock: Arc<Mock>) -> Router {
    let endpoint = post(a2a::serve);
    Router::new()
        .route(crate::emissar::a2a::card::PATH, get(card::serve))
        .route(A2A_PATH, endpoint.clone())
        .route(&format!("{A2A_PATH}/"), endpoint)
        .route("/reviews", get(reviews::list))
        .route("/reviews/{id}", get(reviews::show))
        .route("/reviews/{id}/decision", post(reviews::decide))
        .route("/zendesk/webhook", post(zendesk::serve))
        .merge(control::router())
        .merge(console::router(mock.clone()))
        .fallback(async || {
            let routes = format!(
                "This is frontdoor's mock. POST A2A calls to {A2A_PATH}; the card is at {}, and the console at /console.",
                crate::emissar::a2a::card::PATH
            );
            problem(StatusCode::NOT_FOUND, "NOT_FOUND", &routes)
        })
        .with_state(mock)
}

fn json_response(status: StatusCode, body: &impl Serialize) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], serde_json::to_vec(body).unwrap_or_default()).into_response()
}

/// An error outside JSON-RPC.
fn problem(status: StatusCode, code: &str, message: &str) -> Response {
    json_response(status, &json!({"error": {"code": code, "message": message}}))
}

/// The mock speaks plain HTTP, but a tunnel in front of it may not.
fn scheme(headers: &HeaderMap) -> Scheme {
    if headers.get("x-forwarded-proto").is_some_and(|value| value == "https") { Scheme::Https } else { Scheme::Http }
}
