//! Secrets in the configuration, and private data in receipts.

use super::{Review, lexical};
use crate::door::config::CaptureMode;
use crate::door::policy::schema::{Features, Shape};
use crate::lint::Rule;
use crate::spelling;

impl Review<'_> {
    pub(super) fn privacy(&mut self) {
        self.credentials();
        self.capture();
        if self.config.log.as_ref().is_some_and(|log| !log.hash_only) {
            let key = if self.file.value_span("log.hashOnly").is_some() { "log.hashOnly" } else { "log" };
            self.add(Rule::LogSeesReceipts, key, "the remote log is sent whole receipts", "set \"hashOnly\": true");
        }
    }

    fn credentials(&mut self) {
        let Some(origin) = &self.config.origin else { return };
        let help = "put the value in an environment variable, and name that under `origin.headerEnv`";
        for (name, _) in origin.headers.iter().filter(|(name, value)| lexical::is_credential(name, value)) {
            let message = format!("the header `{name}` holds a credential");
            self.add(Rule::InlineCredential, &format!("origin.headers.{name}"), message, help);
        }
        if lexical::has_user_info(origin.url.as_str()) {
            self.add(Rule::InlineCredential, "origin.url", "the URL holds a user name or password", help);
        }
    }

    fn capture(&mut self) {
        let config = self.config;
        if config.capture.get("*").is_some_and(|rule| rule.sides().all(|(_, side)| side.mode == CaptureMode::Clear)) {
            let help = "remove the rule to keep the private default, or give `args` the mode \"digest\"";
            self.add(Rule::ClearCapture, "capture.*", "this rule withholds nothing, on any route", help);
        }
        let context = Features::default().context();
        for (route, (name, side)) in
            config.capture.iter().flat_map(|(route, rule)| rule.sides().map(move |side| (route, side)))
        {
            let fields = match name {
                "args" => field_names(&context, &["args"]),
                "facts" => field_names(&context, &["facts", "arrival"]),
                _ => vec!["status", "contentType", "bodyBytes", "bodyDigest", "bodyOversized"],
            };
            for (index, field) in side.clear.iter().enumerate().filter(|(_, field)| !fields.contains(&field.as_str())) {
                let help = match field.contains('.') {
                    true => "only top-level fields can be named".into(),
                    false => spelling::advice(spelling::nearest(field, fields.iter().copied()), fields.iter().copied()),
                };
                let key = format!("capture.{route}.{name}.clear[{index}]");
                self.add(Rule::UnknownCaptureField, &key, format!("`{name}` has no field `{field}`"), help);
            }
        }
    }
}

/// The fields of the record at `path`, on any door.
fn field_names(shape: &Shape, path: &[&str]) -> Vec<&'static str> {
    let Shape::Record(fields) = shape else { return Vec::new() };
    match path {
        [] => fields.iter().map(|field| field.name).collect(),
        [name, rest @ ..] => {
            fields.iter().filter(|it| it.name == *name).flat_map(|it| field_names(&it.shape, rest)).collect()
        }
    }
}
