//! JSON-RPC as A2A uses it: versions, method names and errors.

use serde_json::Value;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Version {
    #[default]
    V1,
    V03,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Send,
    Get,
    Cancel,
    /// Streaming, listing, or the extended card.
    Optional,
    PushNotifications,
}

/// An agent's JSON-RPC error.
#[derive(Debug, Clone)]
pub struct RpcError {
    pub code: i64,
    pub message: String,
    /// From ErrorInfo, or else the code's own name.
    pub reason: String,
    /// What `data` adds to the message.
    details: Vec<String>,
}

pub const VERSION_HEADER: &str = "A2A-Version";
pub const ERROR_INFO: &str = "type.googleapis.com/google.rpc.ErrorInfo";

const MAX_DETAILS: usize = 8;

/// Each method's name in 1.0 and in 0.3.
const METHODS: [(Method, &str, Option<&str>); 11] = [
    (Method::Send, "SendMessage", Some("message/send")),
    (Method::Get, "GetTask", Some("tasks/get")),
    (Method::Cancel, "CancelTask", Some("tasks/cancel")),
    (Method::Optional, "SendStreamingMessage", Some("message/stream")),
    (Method::Optional, "SubscribeToTask", Some("tasks/resubscribe")),
    (Method::Optional, "ListTasks", None),
    (Method::Optional, "GetExtendedAgentCard", Some("agent/getAuthenticatedExtendedCard")),
    (Method::PushNotifications, "CreateTaskPushNotificationConfig", Some("tasks/pushNotificationConfig/set")),
    (Method::PushNotifications, "GetTaskPushNotificationConfig", Some("tasks/pushNotificationConfig/get")),
    (Method::PushNotifications, "ListTaskPushNotificationConfigs", Some("tasks/pushNotificationConfig/list")),
    (Method::PushNotifications, "DeleteTaskPushNotificationConfig", Some("tasks/pushNotificationConfig/delete")),
];

impl Version {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::V1 => "1.0",
            Self::V03 => "0.3",
        }
    }

    /// Whether a card's `protocolVersion` is this one. A patch number does not count.
    pub fn is(self, declared: &str) -> bool {
        declared.strip_prefix(self.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

impl Method {
    /// The method, and the version that its name belongs to.
    pub fn parse(name: &str) -> Option<(Self, Version)> {
        METHODS.iter().find_map(|&(method, new, old)| {
            (new == name).then_some((method, Version::V1)).or((old == Some(name)).then_some((method, Version::V03)))
        })
    }

    pub fn name(self, version: Version) -> &'static str {
        let (_, new, old) =
            METHODS.into_iter().find(|(method, ..)| *method == self).expect("the table has every method");
        old.filter(|_| version == Version::V03).unwrap_or(new)
    }
}

impl RpcError {
    /// `data` is an array of details in 1.0, but some servers send one bare object.
    pub fn read(error: &Value) -> Option<Self> {
        let code = error["code"].as_i64()?;
        let details = error["data"].as_array().map_or(std::slice::from_ref(&error["data"]), Vec::as_slice);
        let reason = details.iter().find_map(|detail| detail["reason"].as_str()).unwrap_or(match code {
            -32700 => "PARSE_ERROR",
            -32600 => "INVALID_REQUEST",
            -32601 => "METHOD_NOT_FOUND",
            -32602 => "INVALID_PARAMS",
            -32603 => "INTERNAL_ERROR",
            -32001 => "TASK_NOT_FOUND",
            -32002 => "TASK_NOT_CANCELABLE",
            -32003 => "PUSH_NOTIFICATION_NOT_SUPPORTED",
            -32004 => "UNSUPPORTED_OPERATION",
            -32005 => "CONTENT_TYPE_NOT_SUPPORTED",
            -32006 => "INVALID_AGENT_RESPONSE",
            -32007 => "EXTENDED_AGENT_CARD_NOT_CONFIGURED",
            -32008 => "EXTENSION_SUPPORT_REQUIRED",
            -32009 => "VERSION_NOT_SUPPORTED",
            _ => "PROTOCOL_ERROR",
        });
        let message = error["message"].as_str().unwrap_or_default();
        let mut told: Vec<_> =
            details.iter().flat_map(describe).filter(|line| !message.contains(line)).take(MAX_DETAILS).collect();
        told.dedup();
        Some(Self { code, message: message.into(), reason: reason.into(), details: told })
    }

    /// The message and its details, at any length.
    pub fn words(&self) -> String {
        if self.details.is_empty() {
            self.message.clone()
        } else {
            format!("{} ({})", self.message, self.details.join("; "))
        }
    }

    /// What someone at the command line can do about it.
    pub fn hint(&self) -> &'static str {
        match self.reason.as_str() {
            "SKILL_REQUIRED" => "name one of the skills with --skill; `frontdoor card get` describes them",
            "TASK_NOT_FOUND" => "check the task's id, and that --url names the agent that made the task",
            "TASK_NOT_CANCELABLE" | "CONFLICT" => "see where the task stands with `frontdoor task get`",
            "UNSUPPORTED_OPERATION" => {
                "a task takes messages only while it waits for you; leave out --task-id to start a new one"
            }
            "CONTENT_TYPE_NOT_SUPPORTED" => "send only text, and data that is a JSON object",
            "EXTENSION_SUPPORT_REQUIRED" => {
                "`frontdoor card get` lists what it requires; declare each with -H 'A2A-Extensions: URI'"
            }
            "INTERNAL_ERROR" => "the fault is the agent's own; read its log, then try again",
            "BODY_TOO_LARGE" => "send less in one message",
            "RATE_LIMITED" => "wait a minute; the mock lifts this limit with --no-rate-limit",
            "DAILY_WRITE_LIMIT" => "wait until midnight UTC; the mock lifts this limit with --no-rate-limit",
            "CALLER_SIGNATURE_REQUIRED" => "sign the request with --sign",
            "CALLER_SIGNATURE_INVALID" => {
                "check this machine's clock, and that no proxy changes the host, the path or the body"
            }
            "CALLER_UNVERIFIED" => {
                "publish the key in your origin's key directory; for the mock, pin it under [[callers.agents]]"
            }
            "CALLER_BODY_NOT_COVERED" => "cover the body: sign without --no-digest",
            "CALLER_MISMATCH" => {
                "continue a task as the agent that started it, with --sign and the same --signature-agent, or start a new one"
            }
            "CALLER_NOT_KNOWN" => {
                "ask the business to allow your origin; for the mock, add it to `allow` under [callers]"
            }
            "CALLER_BLOCKED" => {
                "ask the business to lift the block; for the mock, see `block` under [callers] and the agent's provider"
            }
            "CALLER_REPORTED" => "reports lapse after 30 days; for the mock, `frontdoor mock reset` forgets them",
            _ => "change what the message names; `send --dry-run` shows the request",
        }
    }
}

/// One element of an error's `data`: Google's ErrorInfo or BadRequest, a complaint of Pydantic or Zod, or anything else.
fn describe(detail: &Value) -> Vec<String> {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let first = |names: [&str; 3]| names.into_iter().map(|name| &detail[name]).find(|value| !value.is_null());
    if let Some(nested) = first(["fieldViolations", "errors", "issues"]).and_then(Value::as_array) {
        return nested.iter().flat_map(describe).collect();
    }
    match (first(["field", "loc", "path"]), first(["description", "msg", "message"])) {
        (Some(Value::Array(steps)), Some(what)) => {
            vec![format!("{}: {}", Vec::from_iter(steps.iter().map(plain)).join("."), plain(what))]
        }
        (Some(place), Some(what)) => vec![format!("{}: {}", plain(place), plain(what))],
        _ => match detail {
            Value::Null => Vec::new(),
            Value::Object(members) => {
                let is_news = |name: &str| !matches!(name, "@type" | "reason" | "domain" | "metadata");
                let all = members.iter().chain(detail["metadata"].as_object().into_iter().flatten());
                all.filter(|(name, _)| is_news(name)).map(|(name, value)| format!("{name}: {}", plain(value))).collect()
            }
            other => vec![plain(other)],
        },
    }
}
