//! `mock serve`, as a process on a free port.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{Answer, Sandbox, eventually, http};

/// Dropping it kills the process with SIGKILL.
pub struct Mock {
    pub url: String,
    /// The link that opens its console.
    pub console: String,
    /// The mock's sandbox, with `FRONTDOOR_URL` pointing at it.
    pub cli: Sandbox,
    child: Child,
    log: Arc<Mutex<Vec<Value>>>,
}

impl Mock {
    pub fn start(sandbox: &Sandbox, flags: &str) -> Self {
        Self::spawn(sandbox, sandbox.command(&format!("mock serve --port 0 -o json {flags}")))
    }

    /// `command` runs `mock serve -o json` in `sandbox`.
    pub fn spawn(sandbox: &Sandbox, mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let ready: Value = serde_json::from_str(&lines.next().unwrap()).unwrap();
        assert_eq!(ready["event"], "ready", "{ready}");
        let url = ready["url"].as_str().unwrap().to_owned();
        let console = ready["console"].as_str().unwrap().to_owned();
        let log = Arc::new(Mutex::new(Vec::new()));
        let written = log.clone();
        std::thread::spawn(move || {
            lines.flat_map(|line| serde_json::from_str(&line)).for_each(|event| written.lock().unwrap().push(event))
        });
        Self { cli: sandbox.with_env("FRONTDOOR_URL", &url), url, console, child, log }
    }

    /// The demo tenant, with no rate limit.
    pub fn demo() -> Self {
        Self::start(&Sandbox::new(), "--no-rate-limit")
    }

    pub fn post(&self, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Answer {
        http("POST", &format!("{}/a2a/v1", self.url), headers, body).unwrap()
    }

    /// An unsigned call's whole JSON-RPC answer.
    pub fn rpc(&self, method: &str, params: Value) -> Value {
        self.post(&[("Content-Type", "application/json")], rpc_body(method, params)).json()
    }

    /// Waits for a line of the log whose JSON holds `text`.
    #[track_caller]
    pub fn logged(&self, text: &str) -> Value {
        eventually(text, || self.log().into_iter().find(|event| event.to_string().contains(text)))
    }

    /// Sends SIGTERM, and gives the exit code once `meanwhile` has run.
    #[cfg(unix)]
    pub fn stop(&mut self, meanwhile: impl FnOnce()) -> Option<i32> {
        super::terminate(&self.child);
        eventually("the port to close", || std::net::TcpStream::connect(&self.url["http://".len()..]).err());
        meanwhile();
        self.child.wait().unwrap().code()
    }

    pub fn log(&self) -> Vec<Value> {
        self.log.lock().unwrap().clone()
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn rpc_body(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()
}

/// The params of a `SendMessage` with one data part.
pub fn message(skill: &str, data: Value) -> Value {
    let id = uuid::Uuid::new_v4().to_string();
    json!({"message": {"role": "ROLE_USER", "messageId": id, "parts": [{"data": data}], "metadata": {"skill": skill}}})
}
