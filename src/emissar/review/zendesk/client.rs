//! Signing in to Zendesk, and one exchange with its API.

use std::time::{Duration, Instant, SystemTime};

use base64::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use crate::emissar::config::{Zendesk, ZendeskMethod, token_from_env};
use crate::emissar::contract::limits::cut;
use crate::error::{Code, Error, Result};
use crate::files::MB;
use crate::http::{self, Bounds, HttpUrl, Request, Response};
use crate::keys::Token;
use crate::redact::Redactor;

pub struct Account {
    pub config: Zendesk,
    secret: Token,
    /// Held while a token is fetched, so that calls at the same moment share one.
    granted: Mutex<Option<Grant>>,
}

#[derive(Clone, Copy)]
pub struct Client<'a> {
    pub account: &'a Account,
    pub http: &'a http::Client,
    /// For each request.
    pub timeout: Duration,
    /// How long a call may spend waiting as Zendesk asks.
    pub retry_budget: Duration,
}

/// A call that failed, with what is needed to choose when to try again.
#[derive(Debug, Clone)]
pub struct FailedCall {
    pub error: Error,
    pub status: Option<u16>,
    pub retry_after: Option<Duration>,
}

struct Grant {
    token: Token,
    at: Instant,
    lifetime: Option<Duration>,
}

/// A page of 100 comments, each of 64 kB in three spellings, fits.
const MAX_ANSWER_BYTES: usize = 32 * MB;
/// Zendesk counts requests by the minute.
const USUAL_RATE_WAIT: Duration = Duration::from_secs(60);
/// So that obeying `Retry-After` never spins.
const LEAST_WAIT: Duration = Duration::from_secs(1);
const MAX_REASON_CHARS: usize = 1_000;

impl Account {
    pub fn open(config: Zendesk) -> Result<Self> {
        Ok(Self { secret: token_from_env(config.sign_in.secret.as_str())?, config, granted: Mutex::default() })
    }

    pub fn origin(&self) -> &str {
        self.config.url.origin()
    }
}

impl Client<'_> {
    pub(super) fn url(&self, path: &str) -> HttpUrl {
        self.account.config.url.with_target(&format!("/api/v2/{path}"))
    }

    pub(super) async fn call<T: DeserializeOwned>(&self, request: Request) -> Result<T, FailedCall> {
        let mut retry_budget = self.retry_budget;
        loop {
            let setback = match self.signed_in(&request).await {
                Ok(response) => return self.read(&response),
                Err(setback) => setback,
            };
            let wait = setback.rate_wait().or(setback.busy_wait()).filter(|wait| *wait <= retry_budget);
            let Some(wait) = wait else { return Err(setback) };
            retry_budget -= wait;
            tokio::time::sleep(wait).await;
        }
    }

    async fn signed_in(&self, request: &Request) -> Result<Response, FailedCall> {
        let with = async |authorization: String| {
            let mut request = request.clone();
            request.headers.push("Authorization", authorization);
            self.send(&request).await
        };
        let secret = &self.account.secret;
        match &self.account.config.sign_in.method {
            ZendeskMethod::AccessToken => with(secret.bearer()).await,
            ZendeskMethod::ApiToken { email } => {
                with(format!("Basic {}", BASE64_STANDARD.encode(format!("{email}/token:{}", secret.expose())))).await
            }
            ZendeskMethod::OauthClient { id } => {
                let token = self.access_token(id, None).await?;
                match with(token.bearer()).await {
                    // It was revoked, or it ran out while this machine slept.
                    Err(FailedCall { status: Some(401), .. }) => {
                        with(self.access_token(id, Some(&token)).await?.bearer()).await
                    }
                    other => other,
                }
            }
        }
    }

    /// The client credentials grant has no refresh token: a new token is simply asked for.
    async fn access_token(&self, client_id: &str, refused: Option<&Token>) -> Result<Token, FailedCall> {
        #[derive(Deserialize)]
        struct Granted {
            access_token: String,
            expires_in: Option<u64>,
        }
        let mut granted = self.account.granted.lock().await;
        if let Some(grant) = &*granted
            && is_fresh(grant.at.elapsed(), grant.lifetime)
            && !refused.is_some_and(|refused| grant.token.matches(refused.expose()))
        {
            return Ok(grant.token.clone());
        }
        let body = json!({
            "grant_type": "client_credentials",
            "client_id": client_id,
            "client_secret": self.account.secret.expose(),
            "scope": "read write",
        });
        let request = Request::post_json(&self.account.config.url.with_target("/oauth/tokens"), body.to_string());
        let at = Instant::now();
        let response = self.send(&request).await.map_err(|setback| match setback.status {
            // Without its status, it cannot be mistaken for an answer about a ticket.
            Some(400..429) => self.refused(setback.error.details().cause.clone().unwrap_or_default()).into(),
            _ => setback,
        })?;
        let Granted { access_token, expires_in } = self.read(&response)?;
        let token = Token::parse(&access_token).map_err(|_| self.unreadable("its access token cannot be used"))?;
        *granted = Some(Grant { token: token.clone(), at, lifetime: expires_in.map(Duration::from_secs) });
        Ok(token)
    }

    async fn send(&self, request: &Request) -> Result<Response, FailedCall> {
        let bounds = Bounds { time: self.timeout, bytes: MAX_ANSWER_BYTES };
        let mut response = self.http.send(request, bounds).await.map_err(|failure| {
            let error = failure.into_error(&self.account.config.url);
            error.hint("check the address in [zendesk], and that Zendesk is up")
        })?;
        if response.is_success() {
            return Ok(response);
        }
        // The start of the body is quoted in logs and kept in the database.
        response.body =
            Redactor::for_quote([self.account.secret.expose()]).text(&String::from_utf8_lossy(&response.body)).into();
        let said = format!("{} {} got {}", request.method, request.path_and_query().0, summary(&response));
        let error = match response.status {
            401 | 403 => self.refused(said),
            status => Error::new(Code::Zendesk, "Zendesk did not do what was asked.").cause(said).hint(match status {
                409 => "someone changed the ticket at the same moment; try again",
                422 => "put that right in the ticket, or in the account's rules for tickets",
                429 => "the account's rate limit is used up; try again later",
                500.. => "try again when Zendesk is back",
                _ => "check the address in [zendesk], and that this agent may see and change the ticket",
            }),
        };
        Err(FailedCall { error, status: Some(response.status), retry_after: response.retry_after(SystemTime::now()) })
    }

    fn read<T: DeserializeOwned>(&self, response: &Response) -> Result<T, FailedCall> {
        // serde's own message would quote the answer, which may hold a token or an internal note.
        serde_json::from_slice(&response.body).map_err(|error| {
            let what = if error.is_data() { "of the expected shape" } else { "JSON" };
            self.unreadable(&format!("its answer is not {what}"))
        })
    }

    fn refused(&self, why: String) -> Error {
        let sign_in = &self.account.config.sign_in;
        let variable = sign_in.secret.as_str();
        let hint = match sign_in.method {
            ZendeskMethod::OauthClient { .. } => format!("check `clientId` and {variable}"),
            ZendeskMethod::AccessToken => format!("check that {variable} has not expired, and may read and write"),
            ZendeskMethod::ApiToken { .. } => {
                format!("check `email` and {variable}; Zendesk is retiring API tokens, so consider OAuth")
            }
        };
        Error::new(Code::AuthFailed, format!("{} refused the Zendesk credentials.", self.account.origin()))
            .cause(why)
            .hint(hint)
    }

    pub(super) fn unreadable(&self, why: &str) -> FailedCall {
        Error::new(Code::Protocol, format!("{} did not answer as Zendesk does.", self.account.origin()))
            .cause(why)
            .hint("check the address in [zendesk]")
            .into()
    }
}

impl FailedCall {
    /// The wait that a rate limit asks for.
    pub fn rate_wait(&self) -> Option<Duration> {
        (self.status == Some(429)).then(|| self.retry_after.unwrap_or(USUAL_RATE_WAIT).max(LEAST_WAIT))
    }

    /// A 503 with `Retry-After` is a timeout or deadlock in Zendesk's database, and concerns this call alone.
    fn busy_wait(&self) -> Option<Duration> {
        self.retry_after.filter(|_| self.status == Some(503)).map(|wait| wait.max(LEAST_WAIT))
    }
}

impl From<Error> for FailedCall {
    fn from(error: Error) -> Self {
        Self { error, status: None, retry_after: None }
    }
}

impl From<FailedCall> for Error {
    fn from(setback: FailedCall) -> Self {
        setback.error
    }
}

/// Zendesk gives its reasons for refusing a ticket field by field, under `details`.
fn summary(response: &Response) -> String {
    let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
    let fields = body["details"].as_object().into_iter().flat_map(|details| details.values());
    let reasons = fields.filter_map(Value::as_array).flatten().filter_map(|reason| reason["description"].as_str());
    match Vec::from_iter(reasons).join("; ") {
        reasons if reasons.is_empty() => response.summary(),
        reasons => format!("HTTP {}: {}", response.status, cut(&reasons, MAX_REASON_CHARS)),
    }
}

/// A token is replaced with a tenth of its life left, so that none runs out on its way.
fn is_fresh(age: Duration, lifetime: Option<Duration>) -> bool {
    lifetime.is_none_or(|lifetime| age < lifetime - lifetime / 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_replaced_before_it_runs_out() {
        let fresh = |age, lifetime: Option<u64>| is_fresh(Duration::from_secs(age), lifetime.map(Duration::from_secs));
        assert_eq!([fresh(1_619, Some(1_800)), fresh(1_620, Some(1_800)), fresh(99_999, None)], [true, false, true]);
    }
}
