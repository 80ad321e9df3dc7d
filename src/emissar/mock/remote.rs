//! A client of a running mock's `/_mock` routes.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use crate::emissar::a2a::explain_failure;
use crate::emissar::config::Credential;
use crate::error::{Code, Error, Result};
use crate::files::MB;
use crate::http::{self, Bounds, HttpUrl, Request};
use crate::keys::Token;

pub struct RemoteMock {
    pub http: http::Client,
    pub url: HttpUrl,
    pub token: Credential<Token>,
}

/// A page has up to 200 records, each with its messages and answers.
const BOUNDS: Bounds = Bounds { time: Duration::from_secs(60), bytes: 512 * MB };

impl RemoteMock {
    pub async fn order(&self, route: &str, body: &impl Serialize) -> Result<Value> {
        self.exchange(Request::post_json(&self.route(route), json!(body).to_string())).await
    }

    pub async fn get(&self, route: &str) -> Result<Value> {
        self.exchange(Request::new("GET", &self.route(route))).await
    }

    /// Hands over the items of `tasks` or `deliveries` that fit a query, oldest first, until `take` returns false.
    pub async fn each(&self, route: &str, query: &str, mut take: impl FnMut(Value) -> bool) -> Result<()> {
        let mut after = 0;
        loop {
            let url = self
                .route(&format!("{route}?{query}"))
                .with_query("limit", "200")
                .with_query("after", &after.to_string());
            let mut page = self.exchange(Request::new("GET", &url)).await?;
            let Value::Array(items) = page[route].take() else { return Err(self.no_mock("its answer has no list")) };
            let is_wanted = items.into_iter().all(&mut take);
            match page["next"].as_str().and_then(|next| next.parse::<i64>().ok()) {
                Some(next) if is_wanted && next > after => after = next,
                _ => return Ok(()),
            }
        }
    }

    fn route(&self, name: &str) -> HttpUrl {
        self.url.with_target(&format!("/_mock/{name}"))
    }

    async fn exchange(&self, mut request: Request) -> Result<Value> {
        request.headers.push("Authorization", self.token.value.bearer());
        let response = self.http.send(&request, BOUNDS).await.map_err(|failure| explain_failure(failure, &self.url))?;
        let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let refused = |code, said| Error::new(code, "The mock refused it.").cause(said);
        match (response.status, body["error"]["message"].as_str()) {
            (200, _) if body.is_object() => Ok(body),
            (401, _) => Err(Error::new(Code::AuthFailed, format!("{} refused the reviewer token.", self.url.origin()))
                .cause(format!("the token came from {}", self.token.supplier))
                .hint("set FRONTDOOR_REVIEWER_TOKEN as it was set for the mock")),
            (400, Some(said)) => Err(refused(Code::Usage, said).hint("run the command with --help")),
            (500, Some(said)) => Err(refused(Code::Database, said).hint("read the mock's log")),
            _ => Err(self.no_mock(&response.summary())),
        }
    }

    pub fn no_mock(&self, why: &str) -> Error {
        Error::new(Code::Protocol, format!("{} did not answer as a mock.", self.url.origin()))
            .cause(why)
            .hint("give --url the address that `frontdoor mock serve` printed; a hosted Front Door cannot be steered")
    }
}
