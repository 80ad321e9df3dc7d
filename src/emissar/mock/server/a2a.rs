//! The A2A endpoint.

use std::sync::Arc;

use axum::extract::{Extension, State};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http::request::Parts;
use http::{HeaderValue, StatusCode, header};
use serde::Serialize;
use serde_json::{Value, json};

use super::json_response;
use crate::emissar::a2a::rpc::VERSION_HEADER;
use crate::emissar::a2a::{Task, Version, v03};
use crate::emissar::contract::{Fault, Reason, limits};
use crate::emissar::mock::engine::call::{self, Operation};
use crate::emissar::mock::script::Mishap;
use crate::emissar::mock::{Mock, rate};
use crate::http::Request;
use crate::http::server::{BodyFault, Peer, read_body};
use crate::time::SECONDS_PER_DAY;

#[derive(Serialize)]
struct Success {
    jsonrpc: &'static str,
    id: Value,
    result: Shaped,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Shaped {
    Sent { task: Task },
    Task(Task),
    V03(Value),
}

pub(super) async fn serve(
    State(mock): State<Arc<Mock>>,
    Extension(peer): Extension<Peer>,
    request: axum::extract::Request,
) -> Response {
    let (head, body) = request.into_parts();
    let body = read_body(body, limits::REQUEST_BYTES).await;
    let (id, call) = match &body {
        Ok(body) => call::parse(body, head.headers.get(VERSION_HEADER).map(HeaderValue::as_bytes)),
        Err(BodyFault::TooLarge) => (Value::Null, Err(call::too_large())),
        Err(BodyFault::Incomplete) => (Value::Null, Err(Reason::ParseError.because("The body did not arrive whole."))),
    };
    let is_send = call.as_ref().is_ok_and(|call| matches!(call.operation, Operation::Send(_)));
    let is_v03 = call.as_ref().is_ok_and(|call| call.version == Version::V03);
    let history = call.as_ref().ok().and_then(|call| call.history);
    let request = as_signed(&head, body.unwrap_or_default());
    let (outcome, mishap) = match call {
        Ok(call) => mock.call_as_scripted(peer.address.ip(), &request, call.operation).await,
        Err(fault) => (mock.call(peer.address.ip(), &request, Err(fault)).await, None),
    };
    match mishap {
        Some(Mishap::Drop | Mishap::LoseAnswer(None)) => {
            peer.hang_up.notify_one();
            // The connection takes this future with it.
            return std::future::pending().await;
        }
        Some(Mishap::ServerError(status) | Mishap::LoseAnswer(Some(status))) => {
            return (StatusCode::from_u16(status).unwrap_or_default(), "An injected fault.\n").into_response();
        }
        Some(Mishap::Delay(time)) => drop(tokio::time::timeout(time, peer.closed()).await),
        _ => {}
    }
    let result = match outcome {
        Ok(task) if is_v03 => Shaped::V03(v03::task(&task.to_task(history))),
        Ok(task) if is_send => Shaped::Sent { task: task.to_task(history) },
        Ok(task) => Shaped::Task(task.to_task(history)),
        Err(refused) => return refuse(&mock, id, &refused.fault, mishap),
    };
    json_response(StatusCode::OK, &Success { jsonrpc: "2.0", id, result })
}

fn refuse(mock: &Mock, id: Value, fault: &Fault, mishap: Option<Mishap>) -> Response {
    let reason = fault.reason;
    let status = StatusCode::from_u16(reason.http_status()).unwrap_or_default();
    let mut response = json_response(status, &json!({"jsonrpc": "2.0", "id": id, "error": fault.to_json()}));
    let headers = response.headers_mut();
    match (reason, reason.accept_signature()) {
        (_, Some(wanted)) => headers.insert("accept-signature", HeaderValue::from_static(wanted)),
        _ if let Some(Mishap::RateLimit(seconds)) = mishap => headers.insert(header::RETRY_AFTER, seconds.into()),
        (Reason::RateLimited, _) => headers.insert(header::RETRY_AFTER, rate::WINDOW.as_secs().into()),
        (Reason::DailyWriteLimit, _) => {
            headers.insert(header::RETRY_AFTER, (SECONDS_PER_DAY - mock.clock.now().unix() % SECONDS_PER_DAY).into())
        }
        _ => None,
    };
    response
}

/// The request as its signer saw it.
fn as_signed(head: &Parts, body: Bytes) -> Request {
    Request {
        method: head.method.to_string(),
        scheme: super::scheme(&head.headers),
        target: head.uri.to_string(),
        headers: (&head.headers).into(),
        body,
        ..Request::default()
    }
}
