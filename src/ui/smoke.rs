//! What a smoke run is about to send.

use super::Page;
use crate::emissar::checks::smoke::Case;

/// Every check, with its requests that may make a system act. The `direct` ones pass through no Front Door.
pub fn plan(cases: &[Case], direct: &[&str]) -> Page {
    let mut page = Page::new();
    for case in cases {
        let what = match case.excuse() {
            Some(excuse) => excuse.into(),
            None if case.may_act() => format!("may act: {}", case.acts().join(", ")),
            None => "does not reach your systems".into(),
        };
        page.line(&format!("{:<24} {what}", case.id));
    }
    for id in direct {
        let what = direct_act(id).map_or("does not reach your systems".into(), |act| format!("may act: {act}"));
        page.line(&format!("{id:<24} {what}"));
    }
    page
}

/// Only those requests, as lines to say before a run.
pub fn acts(cases: &[Case], direct: &[&str]) -> Vec<String> {
    let acting = cases.iter().filter(|case| case.may_act()).map(|case| (case.id.as_str(), case.acts().join(", ")));
    let direct = direct.iter().filter_map(|id| Some((*id, direct_act(id)?.into())));
    let mut lines: Vec<_> = acting.chain(direct).map(|(id, what)| format!("  {id:<22} {what}")).collect();
    let head = match lines.is_empty() {
        true => "No request will make the business's systems act, if the rules are as configured.",
        false => "These requests may make the business's systems act; the configured rules stop the others:",
    };
    lines.insert(0, head.into());
    lines.push(String::new());
    lines
}

pub fn direct_act(id: &str) -> Option<&'static str> {
    match id {
        "notice:ids-apart" => Some("a made-up notice, and each `sample`, sent straight to the endpoint"),
        _ if id.starts_with("notice:") => Some("made-up notices, sent straight to their URL"),
        _ if id.contains(':') => Some("each `sample`, up to 100 times, sent straight to the endpoint"),
        _ => None,
    }
}
