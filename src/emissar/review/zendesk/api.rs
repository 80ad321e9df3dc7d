//! The calls that we make to Zendesk's Ticketing API, and the parts of its answers that we read.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::{Client, FailedCall};
use crate::emissar::contract::limits::{self, cut};
use crate::http::{HttpUrl, Request};
use crate::time::Time;

#[derive(Debug, Clone, Deserialize)]
pub struct Ticket {
    pub id: u64,
    pub subject: Option<String>,
    /// The first comment.
    pub description: Option<String>,
    pub status: Option<String>,
    #[serde(default)]
    pub tags: Vec<String>,
    pub external_id: Option<String>,
    pub created_at: Option<Time>,
    /// Text, because a safe update sends it back.
    pub updated_at: Option<String>,
    #[serde(default)]
    via: Value,
}

/// A ticket's comments, oldest first, and their authors by id.
#[derive(Debug, Clone, Default)]
pub struct Thread {
    pub comments: Vec<Comment>,
    pub authors: HashMap<i64, Author>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Comment {
    pub author_id: i64,
    #[serde(default)]
    pub body: String,
    #[serde(default)]
    pub public: bool,
    pub created_at: Time,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Author {
    pub id: i64,
    pub name: Option<String>,
    pub role: Option<String>,
}

/// One update of a ticket.
#[derive(Debug, Clone, Deserialize)]
struct Audit {
    author_id: i64,
    #[serde(default)]
    events: Vec<Change>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct Change {
    field_name: Value,
    value: Value,
    previous_value: Value,
}

#[derive(Deserialize)]
struct One {
    ticket: Ticket,
}

#[derive(Deserialize)]
struct Page<T> {
    #[serde(alias = "comments", alias = "audits", alias = "tickets")]
    results: Vec<T>,
    #[serde(default)]
    users: Vec<Author>,
    #[serde(default)]
    meta: Cursor,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Cursor {
    has_more: bool,
    after_cursor: Option<String>,
}

const PAGE_SIZE: &str = "100";
const MAX_PAGES: usize = 1_000;

impl Ticket {
    /// A reply to a closed ticket opens one of these, with that ticket's tags.
    pub fn is_follow_up(&self) -> bool {
        self.via["source"]["rel"] == "follow_up"
    }
}

impl Client<'_> {
    /// For two hours, the same `key` and ticket get the first answer again.
    pub async fn create(&self, ticket: &Value, key: &str) -> Result<Ticket, FailedCall> {
        let mut request = Request::post_json(&self.url("tickets"), json!({"ticket": ticket}).to_string());
        request.headers.push("Idempotency-Key", key);
        Ok(self.call::<One>(request).await?.ticket)
    }

    pub async fn ticket(&self, id: u64) -> Result<Option<Ticket>, FailedCall> {
        match self.call::<One>(get(&self.url(&format!("tickets/{id}")))).await {
            Err(FailedCall { status: Some(404), .. }) => Ok(None),
            other => Ok(Some(other?.ticket)),
        }
    }

    /// The oldest ticket with this external id. Unlike a search, this does not wait for an index.
    pub async fn find(&self, external_id: &str) -> Result<Option<Ticket>, FailedCall> {
        let page: Page<Ticket> = self.call(get(&self.url("tickets").with_query("external_id", external_id))).await?;
        let same = page.results.into_iter().filter(|ticket| ticket.external_id.as_deref() == Some(external_id));
        Ok(same.min_by_key(|ticket| ticket.id))
    }

    /// The export has no cap of 1,000 results, as the plain search has.
    pub async fn search(&self, query: &str, mut take: impl FnMut(Ticket)) -> Result<(), FailedCall> {
        let url = self.url("search/export").with_query("query", query).with_query("filter[type]", "ticket");
        self.pages(url, |page| page.results.into_iter().for_each(&mut take)).await
    }

    pub async fn update(&self, id: u64, changes: &Value) -> Result<(), FailedCall> {
        self.put(&format!("tickets/{id}"), &json!({"ticket": changes})).await
    }

    pub async fn add_tag(&self, id: u64, tag: &str) -> Result<(), FailedCall> {
        self.put(&format!("tickets/{id}/tags"), &json!({"tags": [tag]})).await
    }

    /// Each comment is cut to the length of a note.
    pub async fn thread(&self, id: u64) -> Result<Thread, FailedCall> {
        let mut thread = Thread::default();
        let short =
            |comment: Comment| Comment { body: cut(comment.body.trim(), limits::MESSAGE_CHARS).into(), ..comment };
        self.pages(self.url(&format!("tickets/{id}/comments")).with_query("include", "users"), |page| {
            thread.comments.extend(page.results.into_iter().map(short));
            thread.authors.extend(page.users.into_iter().map(|author| (author.id, author)));
        })
        .await?;
        Ok(thread)
    }

    /// Who last added `tag`. `None` if the audit trail does not say, or is closed to these credentials.
    pub async fn who_added(&self, id: u64, tag: &str) -> Result<Option<i64>, FailedCall> {
        let mut author = None;
        // This route promises `has_more` only when it is asked for.
        let audits = self.url(&format!("tickets/{id}/audits")).with_query("include_boundary_indicators", "true");
        let read = self.pages(audits, |page: Page<Audit>| {
            author = page.results.iter().rfind(|audit| audit.adds(tag)).map(|audit| audit.author_id).or(author);
        });
        match read.await {
            Ok(()) => Ok(author),
            Err(FailedCall { status: Some(403 | 404), .. }) => Ok(None),
            Err(setback) => Err(setback),
        }
    }

    async fn put(&self, path: &str, body: &Value) -> Result<(), FailedCall> {
        let request = Request { method: "PUT".into(), ..Request::post_json(&self.url(path), body.to_string()) };
        self.call::<IgnoredAny>(request).await.map(drop)
    }

    /// Follows the cursor and never `links.next`, so credentials stay on the account's own origin.
    async fn pages<T: DeserializeOwned>(&self, url: HttpUrl, mut take: impl FnMut(Page<T>)) -> Result<(), FailedCall> {
        let first = url.with_query("page[size]", PAGE_SIZE);
        let mut url = first.clone();
        for _ in 0..MAX_PAGES {
            let mut page: Page<T> = self.call(get(&url)).await?;
            let cursor = std::mem::take(&mut page.meta);
            take(page);
            match cursor.after_cursor.map(|after| first.clone().with_query("page[after]", &after)) {
                _ if !cursor.has_more => return Ok(()),
                Some(next) if next != url => url = next,
                _ => break,
            }
        }
        Err(self.unreadable("its pages never end"))
    }
}

impl Audit {
    fn adds(&self, tag: &str) -> bool {
        let holds = |tags: &Value| match tags {
            Value::Array(tags) => tags.iter().any(|other| other == tag),
            other => other.as_str().is_some_and(|tags| tags.split([' ', ',']).any(|other| other == tag)),
        };
        self.events
            .iter()
            .any(|event| event.field_name == "tags" && holds(&event.value) && !holds(&event.previous_value))
    }
}

fn get(url: &HttpUrl) -> Request {
    let mut request = Request::new("GET", url);
    request.headers.push("Accept", "application/json");
    request
}
