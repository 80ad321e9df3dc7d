//! What every page shares: the layout, the page for a failure, and "nothing has changed".

use std::fmt::Display;

use askama::Template;
use axum::Extension;
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use http::{Method, StatusCode, header};

use super::{Served, scrub};
use crate::error::Error;

#[derive(Clone)]
pub(super) struct Page {
    status: StatusCode,
    section: Option<Section>,
    title: String,
    /// Rendered by a template, and so escaped.
    body: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Tasks,
    Reviews,
    Skills,
}

/// What went wrong, and what to do.
#[derive(Template)]
#[template(path = "problem.html")]
pub(super) struct Problem {
    status: StatusCode,
    message: String,
    advice: String,
    /// What the visitor had typed into a review's form.
    note: Option<String>,
}

#[derive(Template)]
#[template(path = "frame.html")]
struct Frame<'a> {
    page: &'a Page,
    tenant: &'a str,
    pending_reviews: u32,
    /// Empty for a page that is not kept live.
    revision: &'a str,
}

/// The count of pending reviews is shown as "99+" from here on.
const MANY: u32 = 100;

pub(super) async fn around(mock: Served, request: Request, next: Next) -> Response {
    // Read before the page, so that a change in between is fetched again and not missed.
    let in_memory = mock.recent.revision();
    let pulse = mock.store.pulse(MANY).await.ok();
    let revision = pulse.as_ref().map(|pulse| format!("\"{}.{in_memory}\"", pulse.revision)).unwrap_or_default();
    let known = request.headers().get(header::IF_NONE_MATCH).filter(|_| request.method() == Method::GET);
    if pulse.is_some() && known.is_some_and(|known| *known == revision) {
        return StatusCode::NOT_MODIFIED.into_response();
    }
    let mut response = next.run(request).await;
    // These are the router's own: a path that it cannot read, or a page that takes no such method.
    match response.status() {
        StatusCode::BAD_REQUEST => response = Problem::no_page().into_response(),
        status @ StatusCode::METHOD_NOT_ALLOWED => response = Problem { status, ..Problem::no_page() }.into_response(),
        _ => {}
    }
    let Some(page) = response.extensions_mut().remove::<Page>() else { return response };
    let setup = mock.setup();
    let frame = Frame {
        page: &page,
        tenant: &setup.tenant.name,
        pending_reviews: pulse.map_or(0, |pulse| pulse.pending_reviews),
        revision: if page.section.is_some() { &revision } else { "" },
    };
    (page.status, Html(scrub::page(&rendered(&frame), &scrub::secrets(&mock, &setup)))).into_response()
}

impl Page {
    pub fn new(section: Section, title: impl Into<String>, body: &impl Template) -> Self {
        Self { status: StatusCode::OK, section: Some(section), title: title.into(), body: rendered(body) }
    }

    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    fn is_in(&self, section: Section) -> bool {
        self.section == Some(section)
    }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        Extension(self).into_response()
    }
}

impl Problem {
    pub fn new(status: StatusCode, message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { status, message: message.into(), advice: advice.into(), note: None }
    }

    pub fn keeping(self, note: Option<String>) -> Self {
        Self { note, ..self }
    }

    pub fn no_page() -> Self {
        Self::missing("There is no such page.", "Check the address.")
    }

    pub fn missing(message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, message, advice)
    }

    pub fn bad_address(why: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "This address cannot be read.", format!("Correct its query: {why}."))
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "The mock could not do that.", error.with_fix())
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        Page { status: self.status, section: None, body: rendered(&self), title: self.message }.into_response()
    }
}

fn rendered(template: &impl Template) -> String {
    template.render().expect("writing to a string does not fail")
}
