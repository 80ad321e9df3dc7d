//! The plan for a hosted Front Door, which no test may send to.

use std::path::Path;

use super::plan;
use crate::emissar::config::Config;

/// Each case as `id`, with `!` if it may act and `?` if it is not run.
fn planned(text: &str, can_sign: bool) -> String {
    let config = Config::parse(Path::new("frontdoor.toml"), text.into()).unwrap();
    let tenant = config.tenant().unwrap();
    let scenarios = config.scenarios(&tenant).unwrap();
    let cases = plan(&tenant, &scenarios, can_sign, false);
    let marked = cases.iter().map(|case| match case.excuse() {
        Some(excuse) if excuse.contains("no key") => format!("{}?", case.id),
        _ => format!("{}{}", case.id, if case.may_act() { "!" } else { "" }),
    });
    Vec::from_iter(marked.filter(|case| case.contains("refund"))).join(" ").replace(":request_refund", "")
}

#[test]
fn without_a_key_only_what_needs_no_signature_is_run() {
    let scenario =
        |id, keys| format!("[[scenarios]]\nid = '{id}'\nskill = 'request_refund'\nsteps = [{{ send = {{}}{keys} }}]\n");
    let text = scenario("refund", "") + &scenario("bare-refund", ", signed = false");
    assert_eq!(
        planned(&text, true),
        "skill! review! decline missing! limit unsigned! scenario:refund! scenario:bare-refund!"
    );
    assert_eq!(
        planned(&text, false),
        "skill? review? decline? missing? limit? unsigned scenario:refund? scenario:bare-refund!"
    );
}
