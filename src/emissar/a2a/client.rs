//! A client for any A2A agent. It never repeats a message by itself: a resend may do the work twice.

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::card::Endpoint;
use super::draft::{Draft, Tree};
use super::rpc::{Method, RpcError, VERSION_HEADER};
use super::{Message, Task, Version, answer};
use crate::error::{Error, Result};
use crate::http::{self, Bounds, Failure, Headers, HttpUrl, Request, Response};
use crate::keys::Token;
use crate::sign::request::Signer;
use crate::time::Time;

#[derive(Clone)]
pub struct Client {
    pub http: http::Client,
    pub endpoint: Endpoint,
    /// Where the card that named the endpoint was asked for.
    pub card_origin: Option<HttpUrl>,
    pub version: Version,
    pub signer: Option<Signer>,
    pub bearer: Option<Token>,
    /// Sent with every call.
    pub headers: Headers,
    /// When every call and every wait must have ended.
    pub deadline: Instant,
    pub max_bytes: usize,
}

/// A value, and the JSON that it was read from.
#[derive(Debug, Clone)]
pub struct Received<T> {
    pub value: T,
    pub json: Value,
}

#[derive(Debug, Clone)]
pub enum Reply {
    Task(Received<Task>),
    Message(Received<Message>),
}

#[derive(Debug, Clone)]
pub enum CallError {
    Transport(Failure),
    Rpc(RpcError, Box<Response>),
    /// An answer that is neither a result nor a JSON-RPC error, and what is wrong with it.
    Unreadable(String, Box<Response>),
    Local(Error),
}

/// Larger than any task that Front Door can hold, with room for other agents' files.
pub const MAX_ANSWER_BYTES: usize = 64 * crate::files::MB;
const REQUEST_ID: u64 = 1;

impl Client {
    pub fn new(http: http::Client, endpoint: Endpoint, deadline: Instant) -> Self {
        Self {
            http: http.unpacking(),
            endpoint,
            card_origin: None,
            version: Version::default(),
            signer: None,
            bearer: None,
            headers: Headers::default(),
            deadline,
            max_bytes: MAX_ANSWER_BYTES,
        }
    }

    /// The request that [`Self::send_draft`] would make.
    pub fn draft_request(&self, draft: &Draft, return_immediately: bool) -> Result<Request> {
        self.send_request(draft.to_tree(self.version), return_immediately)
    }

    pub async fn send_draft(&self, draft: &Draft, return_immediately: bool) -> Result<Reply, CallError> {
        self.post_message(self.draft_request(draft, return_immediately)).await
    }

    pub async fn send(&self, message: &Message, return_immediately: bool) -> Result<Reply, CallError> {
        self.post_message(self.send_request(Tree::of_message(message, self.version), return_immediately)).await
    }

    pub async fn get(&self, id: &str, history: Option<u32>) -> Result<Received<Task>, CallError> {
        let params = history.map_or(json!({"id": id}), |length| json!({"id": id, "historyLength": length}));
        self.call(self.request(Method::Get, Tree::Built(params)), Received::read).await
    }

    pub async fn cancel(&self, id: &str) -> Result<Received<Task>, CallError> {
        self.call(self.request(Method::Cancel, Tree::Built(json!({"id": id}))), Received::read).await
    }

    /// Gets a document from the endpoint's own origin, with the credentials. Only the target of `url` counts.
    pub(super) async fn fetch(&self, url: &HttpUrl, bounds: Bounds) -> Result<Response, CallError> {
        let mut request = Request::new("GET", &self.endpoint.url.with_target(url.target()));
        request.headers.push("Accept", "application/json");
        let request = self.introduced(request).map_err(CallError::Local)?;
        let time = bounds.time.min(self.deadline.saturating_duration_since(Instant::now()));
        self.http.send(&request, Bounds { time, ..bounds }).await.map_err(CallError::Transport)
    }

    fn send_request(&self, message: Tree, return_immediately: bool) -> Result<Request> {
        let params = match self.version {
            Version::V1 if return_immediately => json!({"message": null, "configuration": {"returnImmediately": true}}),
            Version::V1 => json!({}),
            // 0.3 states no default for `blocking`, and its servers differ.
            Version::V03 => json!({"message": null, "configuration": {"blocking": !return_immediately}}),
        };
        self.request(Method::Send, Tree::Built(params).with("message", message))
    }

    async fn post_message(&self, request: Result<Request>) -> Result<Reply, CallError> {
        self.call(request, |mut result| {
            let (is_task, json) = match (result["task"].is_object(), result["message"].is_object()) {
                (true, _) => (true, result["task"].take()),
                (_, true) => (false, result["message"].take()),
                _ => (result["parts"].is_null(), result),
            };
            if is_task { Received::read(json).map(Reply::Task) } else { Received::read(json).map(Reply::Message) }
        })
        .await
    }

    fn request(&self, method: Method, mut params: Tree) -> Result<Request> {
        if let Some(tenant) = &self.endpoint.tenant {
            params = params.with("tenant", Tree::Built(tenant.as_str().into()));
        }
        let call = Tree::Built(json!({"jsonrpc": "2.0", "id": REQUEST_ID, "method": method.name(self.version)}));
        let body = serde_json::to_vec(&call.with("params", params)).expect("our JSON has only string keys");
        self.introduced(Request::post_json(&self.endpoint.url, body))
    }

    /// Adds the version, the user's headers and the credentials.
    fn introduced(&self, mut request: Request) -> Result<Request> {
        request.headers.push(VERSION_HEADER, self.version.as_str());
        request.headers.replace(&self.headers);
        if let Some(token) = &self.bearer {
            request.headers.push("Authorization", token.bearer());
        }
        if let Some(signer) = &self.signer {
            signer.sign(&mut request, Time::now())?;
        }
        Ok(request)
    }

    async fn call<T>(
        &self,
        request: Result<Request>,
        read: impl FnOnce(Value) -> Result<T, String>,
    ) -> Result<T, CallError> {
        let bounds = Bounds { time: self.deadline.saturating_duration_since(Instant::now()), bytes: self.max_bytes };
        let response =
            self.http.send(&request.map_err(CallError::Local)?, bounds).await.map_err(CallError::Transport)?;
        let mut answer: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        // An error may come under any status.
        if let Some(error) = RpcError::read(&answer["error"]) {
            return Err(CallError::Rpc(error, response.into()));
        }
        let result = if !response.is_success() {
            Err(response.summary())
        } else if !answer["result"].is_object() {
            Err(answer::without_result(&response, &answer))
        } else if answer["id"].as_f64() != Some(REQUEST_ID as f64) {
            Err("its answer carries another request's `id`".into())
        } else {
            read(answer["result"].take())
        };
        result.map_err(|why| CallError::Unreadable(why, response.into()))
    }
}

impl<T: for<'de> Deserialize<'de>> Received<T> {
    pub fn read(json: Value) -> Result<Self, String> {
        match T::deserialize(&json) {
            Ok(value) => Ok(Self { value, json }),
            Err(error) => {
                let why = answer::task_fault(&json).unwrap_or_else(|| error.to_string());
                Err(format!("its result is not a task or a message: {why}"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_json_rpc_refusal_points_at_credentials_unless_it_names_a_caller_check() {
        let endpoint = Endpoint { url: "https://agent.example/rpc".parse().unwrap(), tenant: None };
        let client = Client::new(http::Client::new(http::Trust::default()), endpoint, Instant::now());
        let names_bearer_env = |status, data: Value| {
            let error = RpcError::read(&json!({"code": -32000, "message": "No.", "data": data})).unwrap();
            let response = Response { status, headers: Headers::default(), body: Default::default() };
            let explained = client.explain(CallError::Rpc(error, response.into()));
            explained.details().hint.as_ref().unwrap().contains("--bearer-env")
        };
        assert!(names_bearer_env(401, Value::Null));
        assert!(!names_bearer_env(403, json!([{"reason": "CALLER_BLOCKED"}])));
        assert!(!names_bearer_env(200, Value::Null));
    }
}
