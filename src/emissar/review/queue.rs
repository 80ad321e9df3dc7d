//! A client of the review queue. Reviews stay JSON, because a hosted queue's shape is not published.

use std::time::Duration;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::emissar::a2a::{TaskState, explain_failure};
use crate::emissar::config::{Credential, ReviewPaths};
use crate::emissar::contract::review::Decision;
use crate::error::{Code, Error, Kind, Result};
use crate::files::MB;
use crate::http::{self, Bounds, HttpUrl, Request, Response};
use crate::keys::Token;
use crate::time::Time;

#[derive(Clone)]
pub struct Queue {
    pub http: http::Client,
    pub url: HttpUrl,
    pub paths: ReviewPaths,
    pub token: Credential<Token>,
    /// For each request. A decision waits for the business's system.
    pub timeout: Duration,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Decided {
    pub review: Value,
    #[serde(default)]
    pub task: Value,
}

#[derive(Deserialize)]
struct Page {
    reviews: Vec<Value>,
    #[serde(default)]
    next: Value,
}

/// The mock's own time, which a test may have moved.
pub const TIME_HEADER: &str = "mock-time";
const MAX_ANSWER_BYTES: usize = 64 * MB;
const PAGE_SIZE: &str = "200";
/// Two million reviews. A queue that pages for longer is going in circles.
const MAX_PAGES: usize = 10_000;

impl Queue {
    /// Hands over the reviews with a status, or with `all`, oldest first, until `take` returns `false`.
    /// Each comes with the time that it is at the queue.
    pub async fn each(&self, status: &str, prefix: &str, mut take: impl FnMut(Value, Time) -> bool) -> Result<()> {
        let mut first =
            self.url.with_target(&self.paths.list).with_query("status", status).with_query("limit", PAGE_SIZE);
        if !prefix.is_empty() {
            first = first.with_query("match", prefix);
        }
        let mut url = first.clone();
        for _ in 0..MAX_PAGES {
            let response = self.send(&url, None).await?;
            let page: Page = read(&url, &response)?;
            let now = response.headers.text(TIME_HEADER).and_then(|time| time.parse().ok()).unwrap_or_else(Time::now);
            // Another queue may not know `match`.
            let matches = |review: &Value| ["id", "taskId"].iter().any(|key| text(&review[key]).starts_with(prefix));
            if !page.reviews.into_iter().filter(matches).all(|review| take(review, now)) || text(&page.next).is_empty()
            {
                return Ok(());
            }
            let next = first.clone().with_query("after", &text(&page.next));
            if next == url {
                break;
            }
            url = next;
        }
        Err(Error::new(Code::Protocol, "The review queue's pages never end.")
            .hint("check `reviewPaths` in the profile"))
    }

    /// The id of the review that `typed` means: a review's or a task's id, or the start of one.
    /// A pending review goes before decided ones, and a task means its latest.
    pub async fn resolve(&self, typed: &str) -> Result<String> {
        const SHOWN: usize = 5;
        for status in ["pending", "all"] {
            let mut found = Vec::new();
            let collect = |review: Value, _| {
                found.push((id_of(&review), text(&review["taskId"])));
                found.len() < 100
            };
            match self.each(status, typed, collect).await {
                // `all` is our own addition to the queue.
                Err(_) if status == "all" => break,
                other => other?,
            }
            if found.iter().any(|(id, task)| id == typed || task == typed) {
                found.retain(|(id, task)| id == typed || task == typed);
            }
            match found.last() {
                Some((id, task))
                    if found.iter().all(|other| other.1 == *task && (other.0 == *id || task.starts_with(typed))) =>
                {
                    return Ok(id.clone());
                }
                Some(_) => {
                    let ids: Vec<_> = found.iter().take(SHOWN).map(|(id, _)| id.as_str()).collect();
                    return Err(Error::new(Code::ReviewAmbiguous, format!("`{typed}` fits more than one review."))
                        .cause(format!("among them are {}", ids.join(", ")))
                        .hint("type more of the id"));
                }
                None => {}
            }
        }
        Ok(typed.into())
    }

    pub async fn show(&self, id: &str) -> Result<Value> {
        Ok(self.exchange(&self.route(&self.paths.show, id), None).await?.review)
    }

    pub async fn decide(&self, id: &str, decision: &Decision) -> Result<Decided> {
        self.exchange(&self.route(&self.paths.decide, id), Some(json!(decision))).await
    }

    fn route(&self, path: &str, id: &str) -> HttpUrl {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
        // A URL parser takes dots as a step up the path even when they are escaped.
        let id = if id.bytes().all(|byte| byte == b'.') { "-" } else { id };
        self.url.with_target(&path.replace("{id}", &utf8_percent_encode(id, ESCAPED).to_string()))
    }

    async fn exchange(&self, url: &HttpUrl, body: Option<Value>) -> Result<Decided> {
        read(url, &self.send(url, body).await?)
    }

    async fn send(&self, url: &HttpUrl, body: Option<Value>) -> Result<Response> {
        let mut request =
            body.map_or_else(|| Request::new("GET", url), |body| Request::post_json(url, body.to_string()));
        request.headers.push("Authorization", self.token.value.bearer());
        let bounds = Bounds { time: self.timeout, bytes: MAX_ANSWER_BYTES };
        let response = self.http.send(&request, bounds).await.map_err(|failure| explain_failure(failure, url))?;
        if !response.is_success() {
            return Err(self.explain(url, &response));
        }
        Ok(response)
    }

    fn explain(&self, url: &HttpUrl, response: &Response) -> Error {
        let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let said = body["error"]["message"].as_str().map_or_else(|| response.summary(), Into::into);
        let is_listing = url.as_url().query_pairs().any(|(name, _)| name == "status");
        match (response.status, body["error"]["code"].as_str()) {
            (401 | 403, _) => Error::new(Code::AuthFailed, format!("{} refused the reviewer token.", url.origin()))
                .cause(format!("the token came from {}, and the queue answered HTTP {}", self.token.supplier, response.status))
                .hint("set FRONTDOOR_REVIEWER_TOKEN to this Front Door's token; a mock takes its own from that variable too, or else the development one"),
            (404, _) if !is_listing => Error::new(Code::ReviewNotFound, "There is no such review.")
                .cause("no review's or task's id starts with that")
                .hint("`frontdoor review list` shows the pending ones"),
            (409, _) => Error::new(Code::ReviewClosed, "The review can no longer be decided.")
                .cause(said)
                .hint("only the first decision counts; `frontdoor review show` says who made it"),
            (400, Some("NOBODY_TO_REPORT")) => Error::new(Code::NobodyToReport, "The agent cannot be reported.").cause(said).hint("decide without --report-agent"),
            (400 | 500.., Some(code)) => Error::with_code(Kind::Failed, code.to_owned(), "The review queue refused the request.")
                .cause(said)
                .hint("`frontdoor review show` says how the review stands"),
            _ => not_a_queue(url, said),
        }
    }
}

impl Decided {
    /// `None` where the queue does not say.
    pub fn task_state(&self) -> Option<TaskState> {
        let states = [&self.task["status"]["state"], &self.review["taskState"]];
        states
            .into_iter()
            .filter_map(|state| TaskState::deserialize(state).ok())
            .find(|it| *it != TaskState::Unspecified)
    }

    pub fn has_failed(&self) -> bool {
        self.task_state() == Some(TaskState::Failed)
    }
}

fn read<T: serde::de::DeserializeOwned>(url: &HttpUrl, response: &Response) -> Result<T> {
    serde_json::from_slice(&response.body)
        .map_err(|error| not_a_queue(url, format!("its answer is not of the expected shape: {error}")))
}

fn not_a_queue(url: &HttpUrl, why: String) -> Error {
    Error::new(Code::Protocol, format!("{}{} did not answer as a review queue.", url.origin(), url.as_url().path()))
        .cause(why)
        .hint("the hosted queue's routes are not published, so ours are a guess; set the real ones with `reviewPaths` in a profile")
}

pub fn id_of(review: &Value) -> String {
    text(&review["id"])
}

/// An id or a cursor, which another queue may write as a number.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}
