//! Verdicts on signatures: what happened, how we know, and what to do.

use std::fmt::Display;

use base64::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Mark, Page, Ui};
use crate::verify::diagnose::{Diagnosis, Extent};
use crate::verify::explain::Explanation;
use crate::verify::request::{self, Status};
use crate::verify::{Age, Cause, Integrity, webhook};

/// What is printed beside either kind of verdict.
pub struct Report<'a> {
    pub source: &'a str,
    pub diagnosis: Diagnosis,
    pub explanation: Option<Explanation>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReportJson<'a, V> {
    #[serde(flatten)]
    verdict: V,
    causes: &'a [Cause],
    tried: &'a [&'static str],
    /// The older name of `tried`.
    ruled_out: &'a [&'static str],
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<Extent>,
    source: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    explain: Option<Value>,
}

#[derive(Serialize)]
struct WebhookJson {
    valid: bool,
    signature: Integrity,
    age: Option<Age>,
}

impl Report<'_> {
    /// `secret` says which one it was checked with.
    pub fn webhook(&self, ui: &Ui, verdict: &webhook::WebhookVerification, secret: impl Display) -> Page {
        if ui.is_json() {
            return self.json(WebhookJson {
                valid: verdict.is_valid(),
                signature: verdict.signature,
                age: verdict.age,
            });
        }
        let mut page = headline(self.source, verdict.is_valid(), verdict.signature, verdict.age);
        let old = if verdict.secret_index == Some(1) { "; only the second, older one matched" } else { "" };
        page.detail("Key", &format!("{secret}{old}"));
        self.finish(&mut page, &[]);
        page
    }

    pub fn request(&self, ui: &Ui, verdict: &request::RequestVerification) -> Page {
        if ui.is_json() {
            return self.json(json!({
                "status": verdict.status,
                "coversBody": verdict.covers_body,
                "agentHost": verdict.agent.as_ref().map(|agent| agent.host()),
                "keyid": verdict.keyid,
                "signature": verdict.signature,
                "age": verdict.age,
                "warnings": verdict.warnings,
            }));
        }
        let is_verified = verdict.status == Status::Verified;
        let mut page = headline(self.source, is_verified, verdict.signature, verdict.age);
        if let Some((agent, keyid)) = verdict.agent.as_ref().zip(verdict.keyid.as_ref()) {
            let standing = match (is_verified, verdict.covers_body) {
                (true, true) => "verified, body covered",
                (true, false) => "verified, body not covered",
                (false, _) => "claimed only",
            };
            page.detail("Agent", &format!("{agent} ({standing})")).detail("Key", keyid);
        }
        self.finish(&mut page, &verdict.warnings);
        page
    }

    fn json(&self, verdict: impl Serialize) -> Page {
        let explain = self.explanation.as_ref().map(|explanation| {
            let mut explain = json!({"steps": explanation.steps});
            for (name, bytes) in [("expected", &explanation.expected), ("signed", &self.diagnosis.signed)] {
                match bytes.as_deref().map(|bytes| (bytes, std::str::from_utf8(bytes))) {
                    Some((_, Ok(text))) => explain[name] = text.into(),
                    Some((bytes, Err(_))) => explain[format!("{name}Base64")] = BASE64_STANDARD.encode(bytes).into(),
                    None => {}
                }
            }
            explain
        });
        let Diagnosis { causes, tried, extent, .. } = &self.diagnosis;
        Page::json(&ReportJson {
            verdict,
            causes,
            tried,
            ruled_out: tried,
            search: *extent,
            source: self.source,
            explain,
        })
    }

    /// How far a search that found nothing went.
    fn tried(&self) -> Option<String> {
        let tried = &self.diagnosis.tried;
        let what = match self.explanation {
            Some(_) => tried.join(", "),
            None => format!("{} known mistakes (--explain lists them)", tried.len()),
        };
        Some(match self.diagnosis.extent? {
            Extent::Skipped => "nothing, because of --no-search.".into(),
            Extent::TooLarge => "no search of a body over 4 MB or a signature base over 64 KB.".into(),
            Extent::CutShort => format!("a few forms of {what}; the search was cut short at its limit of work."),
            _ if tried.is_empty() => return None,
            Extent::CombinationsCutShort => {
                format!("the usual forms of {what}, and their likelier combinations, up to the limit of work.")
            }
            Extent::Complete => format!("the usual forms of {what}, alone and combined."),
        })
    }

    fn finish(&self, page: &mut Page, warnings: &[Cause]) {
        causes(page, "Cause", &self.diagnosis.causes);
        if let Some(tried) = self.tried() {
            page.detail("Tried", &tried);
        }
        causes(page, "Note", warnings);
        let Some(explanation) = &self.explanation else { return };
        page.line("");
        for step in &explanation.steps {
            page.detail(step.step, &step.detail);
        }
        let signed = self.diagnosis.signed.as_ref().filter(|signed| explanation.expected.as_ref() != Some(signed));
        for (title, bytes) in
            [("The signature is checked against", explanation.expected.as_ref()), ("The signer signed", signed)]
        {
            let Some(bytes) = bytes else { continue };
            page.line("").line(&format!("  {title} these {} bytes:", bytes.len()));
            // Each line keeps its line end, which the page spells out.
            for line in bytes.split_inclusive(|&byte| byte == b'\n') {
                page.line(&format!(
                    "    {}",
                    std::str::from_utf8(line).map_or_else(|_| line.escape_ascii().to_string(), Into::into)
                ));
            }
        }
        page.line("");
    }
}

fn headline(source: &str, is_good: bool, signature: Integrity, age: Option<Age>) -> Page {
    let signature = match signature {
        Integrity::Valid => "the signature is valid",
        Integrity::Invalid => "the signature is invalid",
        Integrity::Missing => "the signature is missing",
        Integrity::Unchecked => "the signature could not be checked",
    };
    let age = match age {
        Some(Age::Fresh) => "; its time is fresh",
        Some(Age::Stale) => "; its time is stale",
        Some(Age::Future) => "; its time is in the future",
        None => "",
    };
    Page::with(|page| {
        page.marked(if is_good { Mark::Pass } else { Mark::Fail }, &format!("{source}: {signature}{age}."))
    })
}

fn causes(page: &mut Page, label: &str, causes: &[Cause]) {
    for cause in causes {
        page.detail(label, &format!("{}{}.", cause.explanation, if cause.proved { " (proved)" } else { "" }));
        page.detail("Fix", &format!("{}.", cause.fix));
    }
}
