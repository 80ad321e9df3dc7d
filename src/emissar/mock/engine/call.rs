//! Reads a JSON-RPC request into one of the three calls that Front Door serves.

use serde_json::Value;

use super::Incoming;
use crate::emissar::a2a::Version;
use crate::emissar::a2a::rpc::Method;
use crate::emissar::contract::{Fault, Reason, limits};

pub struct Call {
    /// The method's name picks the shape of the answer, whatever the header says.
    pub version: Version,
    pub operation: Operation,
    pub history: Option<usize>,
}

pub enum Operation {
    Send(Box<Incoming>),
    Get(String),
    Cancel(String),
}

/// The request's `id`, or null when it has no usable one, and what it asks for.
pub fn parse(body: &[u8], version_header: Option<&[u8]>) -> (Value, Result<Call, Fault>) {
    if body.len() > limits::REQUEST_BYTES {
        return (Value::Null, Err(too_large()));
    }
    match serde_json::from_slice::<Value>(body) {
        Ok(mut request) => {
            let id = take(&mut request, "id");
            let id = if id.is_string() || id.is_number() { id } else { Value::Null };
            let call = call(request, !id.is_null(), version_header);
            (id, call)
        }
        Err(error) => (Value::Null, Err(Reason::ParseError.because(format!("The body is not JSON: {error}.")))),
    }
}

pub fn too_large() -> Fault {
    Reason::BodyTooLarge.because(format!("The body is over {} bytes.", limits::REQUEST_BYTES))
}

fn call(mut request: Value, has_id: bool, version_header: Option<&[u8]>) -> Result<Call, Fault> {
    let mut params = take(&mut request, "params");
    let Some(name) = request["method"].as_str().filter(|_| has_id && request["jsonrpc"] == "2.0") else {
        return Err(Reason::InvalidRequest.because(
            r#"Send one JSON-RPC object with "jsonrpc":"2.0", an `id` and a `method`. Batches are not served."#,
        ));
    };
    if !matches!(version_header, None | Some(b"" | b"1.0" | b"0.3")) {
        return Err(Reason::VersionNotSupported.because("A2A-Version must be exactly 1.0 or 0.3."));
    }
    let (method, version) = Method::parse(name).ok_or_else(|| {
        Reason::MethodNotFound.because("The methods are SendMessage, GetTask and CancelTask; in A2A 0.3, message/send, tasks/get and tasks/cancel.")
    })?;
    let (operation, history) = match method {
        Method::Send => {
            let message = Incoming::parse(take(&mut params, "message"))?;
            (Operation::Send(message.into()), history_length(&params["configuration"])?)
        }
        Method::Get => (Operation::Get(task_id(&params)?), history_length(&params)?),
        Method::Cancel => (Operation::Cancel(task_id(&params)?), None),
        Method::Optional => {
            return Err(
                Reason::Unsupported.because(format!("{name} is not offered. Send a message, and poll GetTask."))
            );
        }
        Method::PushNotifications => {
            return Err(Reason::PushNotSupported.because("Push notifications are not offered. Poll GetTask."));
        }
    };
    Ok(Call { version, operation, history })
}

fn task_id(params: &Value) -> Result<String, Fault> {
    let id = params["id"].as_str().filter(|id| !id.is_empty());
    id.map(Into::into).ok_or_else(|| Reason::InvalidParams.because("`params.id` must be the task's id."))
}

/// ProtoJSON may write an integer as a string, or with a zero fraction.
fn history_length(holder: &Value) -> Result<Option<usize>, Fault> {
    let number = match holder.get("historyLength").unwrap_or(&holder["history_length"]) {
        Value::Null => return Ok(None),
        Value::String(digits) => digits.parse::<u32>().ok().map(f64::from),
        other => other.as_f64(),
    };
    match number {
        Some(number) if number >= 0.0 && number.fract() == 0.0 => Ok(Some(number as usize)),
        _ => Err(Reason::InvalidParams.because("`historyLength` must be a whole number from 0.")),
    }
}

fn take(holder: &mut Value, name: &str) -> Value {
    holder.get_mut(name).map(Value::take).unwrap_or_default()
}
