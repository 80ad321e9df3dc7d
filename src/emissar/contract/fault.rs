//! The JSON-RPC errors that Front Door answers with.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::emissar::a2a::rpc::ERROR_INFO;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub reason: Reason,
    pub message: String,
}

macro_rules! reasons {
    ($($variant:ident $name:literal $code:literal $status:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Reason { $($variant,)* }

        impl Reason {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn code(self) -> i32 {
                match self { $(Self::$variant => $code,)* }
            }

            pub fn http_status(self) -> u16 {
                match self { $(Self::$variant => $status,)* }
            }
        }
    };
}

reasons! {
    ParseError "PARSE_ERROR" -32700 200,
    InvalidRequest "INVALID_REQUEST" -32600 200,
    BodyTooLarge "BODY_TOO_LARGE" -32600 200,
    MethodNotFound "METHOD_NOT_FOUND" -32601 200,
    SkillRequired "SKILL_REQUIRED" -32602 200,
    InvalidParams "INVALID_PARAMS" -32602 200,
    TaskNotFound "TASK_NOT_FOUND" -32001 200,
    TaskNotCancelable "TASK_NOT_CANCELABLE" -32002 200,
    PushNotSupported "PUSH_NOTIFICATION_NOT_SUPPORTED" -32003 200,
    Unsupported "UNSUPPORTED_OPERATION" -32004 200,
    ContentTypeNotSupported "CONTENT_TYPE_NOT_SUPPORTED" -32005 200,
    VersionNotSupported "VERSION_NOT_SUPPORTED" -32009 200,
    SignatureRequired "CALLER_SIGNATURE_REQUIRED" -32000 403,
    SignatureInvalid "CALLER_SIGNATURE_INVALID" -32000 403,
    Unverified "CALLER_UNVERIFIED" -32000 403,
    BodyNotCovered "CALLER_BODY_NOT_COVERED" -32000 403,
    Mismatch "CALLER_MISMATCH" -32000 403,
    NotKnown "CALLER_NOT_KNOWN" -32000 403,
    Blocked "CALLER_BLOCKED" -32000 403,
    Reported "CALLER_REPORTED" -32000 403,
    Conflict "CONFLICT" -32603 200,
    RateLimited "RATE_LIMITED" -32603 429,
    DailyWriteLimit "DAILY_WRITE_LIMIT" -32603 429,
    Internal "INTERNAL_ERROR" -32603 200,
}

/// What a refused caller should sign. The guide gives the list; the label and the order are our guess.
const ACCEPT_SIGNATURE: &str = r#"sig1=("@method" "@authority" "@path" "content-digest" "signature-agent";key="sig1");created;expires;tag="web-bot-auth""#;

impl Reason {
    pub fn because(self, message: impl Into<String>) -> Fault {
        Fault { reason: self, message: message.into() }
    }

    pub fn domain(self) -> &'static str {
        if (-32099..=-32001).contains(&self.code()) { "a2a-protocol.org" } else { "emissar.ai" }
    }

    /// The `Accept-Signature` header, for refusals that another signature could mend.
    pub fn accept_signature(self) -> Option<&'static str> {
        let is_mendable = matches!(
            self,
            Self::SignatureRequired | Self::SignatureInvalid | Self::Unverified | Self::BodyNotCovered | Self::Mismatch
        );
        is_mendable.then_some(ACCEPT_SIGNATURE)
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Fault {
    /// The `error` member of a JSON-RPC answer.
    pub fn to_json(&self) -> Value {
        let info = json!({"@type": ERROR_INFO, "reason": self.reason, "domain": self.reason.domain()});
        json!({"code": self.reason.code(), "message": self.message, "data": [info]})
    }
}
