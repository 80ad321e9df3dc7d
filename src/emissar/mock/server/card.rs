//! The Agent Card, built from the configuration.

use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use http::{HeaderMap, StatusCode, header};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::emissar::config::{Skill, Tenant};
use crate::emissar::contract::A2A_PATH;
use crate::emissar::mock::Mock;
use crate::http::HttpUrl;

const MODES: [&str; 2] = ["application/json", "text/plain"];

pub(super) async fn serve(State(mock): State<Arc<Mock>>, headers: HeaderMap) -> Response {
    // The address that the client used works for it, also from a container or through a tunnel.
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let used = host.and_then(|host| format!("{}://{host}", super::scheme(&headers).as_str()).parse::<HttpUrl>().ok());
    let body = card(&mock.setup().tenant, used.as_ref().unwrap_or(&mock.url).origin()).to_string();

    let etag = format!("\"{}\"", hex::encode(&Sha256::digest(&body)[..16]));
    let mut known = headers
        .get_all(header::IF_NONE_MATCH)
        .iter()
        .filter_map(|line| line.to_str().ok())
        .flat_map(|line| line.split(','));
    let is_unchanged = known.any(|tag| tag.trim() == "*" || tag.trim().trim_start_matches("W/") == etag);
    let caching = [(header::CACHE_CONTROL, "public, max-age=300".into()), (header::ETAG, etag)];
    if is_unchanged {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}

fn card(tenant: &Tenant, origin: &str) -> Value {
    let provider = tenant.provider.as_ref();
    json!({
        "name": tenant.name,
        "description": tenant.description.clone().unwrap_or_else(|| format!("Where agents reach {}.", tenant.name)),
        "provider": {
            "organization": provider.map_or(&tenant.name, |provider| &provider.organization),
            "url": provider.and_then(|provider| provider.url.as_deref()).unwrap_or(origin),
        },
        "version": env!("CARGO_PKG_VERSION"),
        "supportedInterfaces": [{"url": format!("{origin}{A2A_PATH}"), "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
        "capabilities": {"streaming": false, "pushNotifications": false, "extendedAgentCard": false},
        "defaultInputModes": MODES,
        "defaultOutputModes": MODES,
        "skills": tenant.skills.iter().map(skill).collect::<Value>(),
    })
}

/// A2A requires a description and a tag, so the name and the id stand in.
fn skill(skill: &Skill) -> Value {
    json!({
        "id": skill.id,
        "name": skill.name,
        "description": skill.description.as_ref().unwrap_or(&skill.name),
        "tags": if skill.tags.is_empty() { std::slice::from_ref(&skill.id) } else { &skill.tags },
        "examples": skill.examples,
        "inputModes": MODES,
        "outputModes": MODES,
    })
}
