//! A request that was built and not sent, and the answer to one that was.

use base64::prelude::*;
use serde_json::{Map, Value, json};

use super::{Page, Ui, shell};
use crate::capture;
use crate::files::KB;
use crate::http::{Headers, Request, Response};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// The signature's headers, as `curl -H @FILE` takes them
    Headers,
    /// The whole request as raw HTTP, as `verify` takes it
    Request,
    /// A command for a POSIX shell that sends the request with curl
    Curl,
}

/// A longer body is piped in: systems limit the size of an argument.
const MAX_ARGUMENT_BYTES: usize = 16 * KB;

impl Ui {
    /// In JSON it is always the whole request, as a line of a capture.
    pub fn request(&self, request: &Request, added: &Headers, form: Form) {
        match form {
            Form::Curl => {
                let (mut line, command) = (capture::to_json(request), curl(request));
                line["curl"] = command.as_str().into();
                self.result(&line, || Page::with(|page| page.line(&command)));
            }
            _ if self.is_json() => self.json(&capture::to_json(request)),
            Form::Request => self.bytes(&capture::to_raw(request)),
            Form::Headers => {
                let mut page = Page::new();
                for (name, value) in added.iter() {
                    page.line(&format!("{name}: {}", String::from_utf8_lossy(value)));
                }
                self.page(&page);
            }
        }
    }

    /// The body goes to stdout and the rest to stderr; in JSON it is all one result.
    pub fn response(&self, response: &Response, attempts: usize) {
        if !self.is_json() {
            self.note(&format!("HTTP {}", response.status));
            for (name, value) in response.headers.iter() {
                self.note(&format!("{name}: {}", String::from_utf8_lossy(value)));
            }
            return self.bytes(&response.body);
        }
        let field = |(name, _): (&str, _)| (name.to_owned(), Value::from(response.headers.text(name)));
        let headers: Map<_, _> = response.headers.iter().map(field).collect();
        let mut result = json!({"status": response.status, "attempts": attempts, "headers": headers});
        match std::str::from_utf8(&response.body) {
            Ok(text) => result["body"] = text.into(),
            Err(_) => result["bodyBase64"] = BASE64_STANDARD.encode(&response.body).into(),
        }
        self.json(&result);
    }
}

fn curl(request: &Request) -> String {
    // Without these two, curl expands brackets and removes dot segments.
    let mut command = String::from("curl --globoff --path-as-is");
    let has_body = !request.body.is_empty()
        || request.headers.contains("content-length")
        || !matches!(request.method.as_str(), "GET" | "HEAD");
    if request.method == "HEAD" && !has_body {
        command.push_str(" --head");
    }
    let mut option = |name: &str, value: &[u8]| command.extend([" ", name, " ", &shell::word(value)]);
    option("-X", request.method.as_bytes());

    let host = request.authority.clone().or_else(|| request.host().map(Into::into)).unwrap_or("localhost".into());
    let target = &request.target;
    let fits_url = target.starts_with('/')
        && !target.ends_with('?')
        && target.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'#');
    option("--url", format!("{}://{host}{}", request.scheme.as_str(), if fits_url { target } else { "/" }).as_bytes());
    if !fits_url {
        option("--request-target", target.as_bytes());
    }

    let mut headers = request.headers.unfolded();
    // curl frames the body itself.
    headers.remove("content-length");
    headers.remove("transfer-encoding");
    for (name, value) in headers.iter() {
        // To curl, `Name:` removes a header and `Name;` sends an empty one.
        option("-H", &[name.as_bytes(), if value.is_empty() { b";" } else { b": " }, value].concat());
    }
    if !has_body {
        return command;
    }
    if !headers.contains("content-type") {
        option("-H", b"Content-Type:");
    }
    if request.body.len() <= MAX_ARGUMENT_BYTES && shell::plain_text(&request.body).is_some() {
        option("--data-raw", &request.body);
        return command;
    }
    format!("{} | {command} --data-binary @-", shell::printf(&request.body))
}
