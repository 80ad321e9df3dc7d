//! What stops the door from starting, beyond the types of single keys.

use std::collections::HashSet;

use super::{CaptureMode, ConfigFile, Problem, ProblemKind, Provider};
use crate::door::routes::Pattern;

struct Rules<'a> {
    file: &'a ConfigFile,
    /// Keys that already have a problem, and draw no second one.
    reported: HashSet<&'a str>,
    found: Vec<Problem>,
}

pub fn check(file: &ConfigFile) -> Vec<Problem> {
    let reported = file.problems.iter().filter(|problem| problem.is_fatal()).map(|problem| &*problem.key).collect();
    let mut rules = Rules { file, reported, found: Vec::new() };
    rules.routes();
    rules.records();
    rules.signals();
    rules.found
}

impl Rules<'_> {
    fn routes(&mut self) {
        let mut names = HashSet::new();
        for (index, route) in self.file.config.routes.iter().enumerate() {
            let (path, name) = (format!("routes[{index}].path"), &route.name);
            if Pattern::parse(&route.path).is_none() && self.has(&path) {
                let fix = match route.path.as_str() {
                    "/*" => "write \"*\" to match every path",
                    path if !path.starts_with('/') => "start the path with /",
                    _ => "write an exact path such as /refunds, a prefix such as /api/*, or *",
                };
                self.report(ProblemKind::RoutePath, &path, &format!("the door refuses the path `{}`", route.path), fix);
            }
            if !names.insert(name) && !name.is_empty() {
                let message = format!("two routes are named `{name}`");
                self.conflict(&format!("routes[{index}].name"), &message, "give each route its own name");
            }
        }
    }

    fn records(&mut self) {
        let config = &self.file.config;
        match (&config.log_file, &config.log) {
            (Some(_), Some(_)) => self.conflict("log", "both `logFile` and `log` are given", "keep one of them"),
            (None, None) if !self.is_reported("logFile") && !self.is_reported("log") => {
                let fix = "add \"logFile\": \"log.jsonl\"";
                self.report(ProblemKind::MissingKey, "logFile", "neither `logFile` nor `log` is given", fix);
            }
            (None, Some(log)) if log.keys.is_empty() && !self.is_reported("log.keys") => {
                let fix = "list the log's public key files in `log.keys`";
                self.report(ProblemKind::MissingKey, "log", "a remote log has no `keys`", fix);
            }
            _ => {}
        }
        if !config.receipt_files && config.log.as_ref().is_some_and(|log| log.hash_only) {
            let message = "with `log.hashOnly` and no files, nothing would hold the receipts";
            self.conflict("receiptFiles", message, "remove `receiptFiles` or `log.hashOnly`");
        }
        let mut sides = config.capture.iter().flat_map(|(route, rule)| rule.sides().map(move |side| (route, side)));
        if let Some((route, (side, _))) = sides.find(|(_, (_, side))| side.mode == CaptureMode::Encrypted)
            && !self.has("captureKeyEnv")
        {
            let fix = "add `captureKeyEnv`, naming a variable that holds 64 hex digits";
            self.conflict(&format!("capture.{route}.{side}.mode"), "encrypted capture has no key", fix);
        }
    }

    fn signals(&mut self) {
        let config = &self.file.config;
        if config.challenge.as_ref().is_some_and(|it| it.action.is_some() && it.provider != Provider::Turnstile) {
            self.conflict("challenge.action", "only Turnstile reports an action", "remove `action`");
        }
        if config.is_authz() && !config.trust_proxy {
            self.conflict("authz", "`authz` needs `trustProxy`", "add \"trustProxy\": true");
        }
        if let Some(header) = config.behaviour.as_ref().and_then(|behaviour| behaviour.tls_header.as_ref()) {
            let key = "behaviour.tlsHeader";
            if !(1..=64).contains(&header.len()) || !header.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-') {
                let fix = "write 1 to 64 letters, digits and hyphens";
                self.report(ProblemKind::InvalidValue, key, "`tlsHeader` is not a header's name", fix);
            } else if !config.trust_proxy {
                self.conflict(key, "`tlsHeader` needs `trustProxy`", "add \"trustProxy\": true");
            }
        }
        if config.trusted_registry_keys.as_ref().is_some_and(|keys| !keys.is_empty()) && !self.has("webBotAuth") {
            self.conflict("trustedRegistryKeys", "`trustedRegistryKeys` needs `webBotAuth`", "add `webBotAuth`");
        }
        for (index, agent) in config.web_bot_auth.iter().flat_map(|auth| &auth.agents).enumerate() {
            if url::Url::parse(agent).is_ok_and(|url| url.scheme() != "https") {
                let (key, fix) = (format!("webBotAuth.agents[{index}]"), "write one such as https://agent.example");
                self.report(ProblemKind::InvalidValue, &key, &format!("`{agent}` is not an https origin"), fix);
            }
        }
    }

    fn has(&self, key: &str) -> bool {
        self.file.value_span(key).is_some()
    }

    fn is_reported(&self, key: &str) -> bool {
        self.reported.contains(key)
    }

    fn conflict(&mut self, key: &str, message: &str, fix: &str) {
        self.report(ProblemKind::Conflict, key, message, fix);
    }

    fn report(&mut self, kind: ProblemKind, key: &str, message: &str, fix: &str) {
        if !self.is_reported(key) {
            let span = self.file.value_span(key).unwrap_or(0..0);
            self.found.push(Problem {
                kind,
                key: key.into(),
                span,
                message: message.into(),
                fix: fix.into(),
                meant: None,
            });
        }
    }
}
