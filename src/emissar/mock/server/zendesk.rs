//! Where Zendesk's trigger calls. The guide publishes neither the route nor the body, so they are ours.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::response::Response;
use http::{HeaderMap, StatusCode, header};
use serde_json::json;

use super::{json_response, problem};
use crate::emissar::contract::limits;
use crate::emissar::mock::Mock;
use crate::emissar::mock::handoff::trigger::{self, TriggerRejection};
use crate::http::Headers;
use crate::http::server::read_body;

const RETRY_AFTER_SECONDS: u64 = 10;
/// Nothing else brings the decision, so Zendesk is never asked to wait so long that it might give up.
const MAX_RETRY_AFTER_SECONDS: u64 = 59;

pub(super) async fn serve(State(mock): State<Arc<Mock>>, headers: HeaderMap, body: Body) -> Response {
    let Ok(body) = read_body(body, limits::REQUEST_BYTES).await else {
        let message = format!("The body is incomplete, or over {} bytes.", limits::REQUEST_BYTES);
        return problem(StatusCode::BAD_REQUEST, "INVALID_REQUEST", &message);
    };
    // Zendesk hangs up after about ten seconds, and the decision must still be applied.
    let detached = tokio::spawn(async move { trigger::receive(&mock, &Headers::from(&headers), &body).await });
    match detached.await {
        Ok(Ok(outcome)) => json_response(StatusCode::OK, &json!({"outcome": outcome})),
        Ok(Err(refusal)) => refused(refusal),
        Err(_) => problem(StatusCode::INTERNAL_SERVER_ERROR, "INTERNAL", "The mock failed."),
    }
}

fn refused(refusal: TriggerRejection) -> Response {
    match refusal {
        TriggerRejection::NotSetUp => problem(StatusCode::NOT_FOUND, "NOT_FOUND", "This mock has no [zendesk] table."),
        TriggerRejection::Unverified => problem(
            StatusCode::UNAUTHORIZED,
            "AUTH_FAILED",
            "The signature is missing or wrong, or its timestamp is over 5 minutes off. The mock's log says which.",
        ),
        TriggerRejection::Unreadable => {
            problem(StatusCode::BAD_REQUEST, "INVALID_REQUEST", r#"Send {"ticketId":"{{ticket.id}}"}."#)
        }
        TriggerRejection::Replay => {
            problem(StatusCode::CONFLICT, "REPLAYED", "This delivery has already been received.")
        }
        TriggerRejection::Failed(setback) => {
            let message = "The ticket could not be read, or the decision not saved. Send this delivery again.";
            let mut response = problem(StatusCode::SERVICE_UNAVAILABLE, &setback.error.details().code, message);
            let seconds = setback
                .retry_after
                .map_or(RETRY_AFTER_SECONDS, |wait| wait.as_secs().clamp(1, MAX_RETRY_AFTER_SECONDS));
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
            response
        }
    }
}
