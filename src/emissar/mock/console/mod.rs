//! The mock in a browser: tasks, reviews and skills, rendered on the server.
//!
//! Every request passes the `gate`. A handler returns a [`Page`], which `frame` lays out and `scrub` clears of
//! secrets. The script keeps a page live by asking for it again; without it, everything else still works.

mod delivery;
mod frame;
mod gate;
mod refused;
mod reviews;
mod scrub;
mod skills;
mod task;
mod tasks;

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::middleware::from_fn_with_state;
use axum::routing::{any, get, post};
use http::{StatusCode, Uri, header};
use serde::de::DeserializeOwned;

use super::Mock;
use crate::files::{self, KB};
use crate::http::server::read_body;
use frame::{Page, Problem};
pub(super) use gate::Pass;

type Served = State<Arc<Mock>>;

const PAGE_ROWS: usize = 50;
/// Room for the largest message, percent-encoded.
const FORM_BYTES: usize = 256 * KB;

pub(super) fn router(mock: Arc<Mock>) -> Router<Arc<Mock>> {
    let asset = |kind: &'static str, text: &'static str| get(async move || ([(header::CONTENT_TYPE, kind)], text));
    Router::new()
        .route("/console", get(tasks::list))
        .route("/console/", get(tasks::list))
        .route("/console/tasks", get(tasks::list))
        .route("/console/find", get(task::find))
        .route("/console/tasks/{id}", get(task::show))
        .route("/console/refused/{number}", get(refused::show))
        .route("/console/deliveries/{number}/capture", get(delivery::capture))
        .route("/console/deliveries/{number}/replay", post(delivery::replay))
        .route("/console/reviews", get(reviews::list))
        .route("/console/reviews/{id}", get(reviews::show).post(reviews::decide))
        .route("/console/skills", get(skills::list))
        .route("/console/skills/{id}", get(skills::show).post(skills::send))
        .route("/console/{*other}", any(async || Problem::no_page()))
        .route_layer(from_fn_with_state(mock.clone(), frame::around))
        .route_layer(from_fn_with_state(mock.clone(), gate::require_cookie))
        // The page that says how to get in needs these too, and they hold nothing of this mock's.
        .route("/console/console.css", asset("text/css; charset=utf-8", include_str!("assets/console.css")))
        .route("/console/console.js", asset("text/javascript; charset=utf-8", include_str!("assets/console.js")))
        .route("/console/icon.svg", asset("image/svg+xml", include_str!("assets/icon.svg")))
        .route_layer(from_fn_with_state(mock, gate::keep_out_other_sites))
}

fn query<T: DeserializeOwned>(uri: &Uri) -> Result<T, Problem> {
    serde_urlencoded::from_str(uri.query().unwrap_or_default()).map_err(Problem::bad_address)
}

async fn form<T: DeserializeOwned>(body: Body) -> Result<T, Problem> {
    let unreadable = |why: String| Problem::new(StatusCode::BAD_REQUEST, "The form cannot be read.", why);
    let body = read_body(body, FORM_BYTES).await.map_err(|_| {
        unreadable(format!("It is incomplete, or over {}. Go back, and send less.", files::size(FORM_BYTES)))
    })?;
    serde_urlencoded::from_bytes(&body).map_err(|error| unreadable(format!("{error}. Go back, and reload the page.")))
}

/// What was typed into a field, if anything. A browser sends each line break as CRLF.
fn typed(text: &str) -> Option<String> {
    let text = text.trim_start_matches('\u{feff}').trim();
    (!text.is_empty()).then(|| text.replace("\r\n", "\n"))
}
