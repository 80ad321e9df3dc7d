use std::path::Path;

use super::*;
use crate::emissar::config::Config;

/// Lines 1 to 3. The demo tenant stands in for the rest of the file.
const HEAD: &str = "[[scenarios]]\nid = 'a'\nskill = 'request_refund'\n";

/// Each step is a header and a line for each `;`-separated key.
fn file(steps: &[&str]) -> String {
    steps.iter().fold(HEAD.into(), |text, step| format!("{text}[[scenarios.steps]]\n{}\n", step.replace("; ", "\n")))
}

fn scenarios(text: &str) -> Result<Vec<Scenario>> {
    let config = Config::parse(Path::new("frontdoor.toml"), text.into())?;
    config.scenarios(&config.tenant()?)
}

#[test]
fn each_mistake_is_shown_at_its_line_with_its_fix() {
    for (text, line, expected) in [
        (file(&[]), 2, "no step"),
        (file(&["send = {}"]).repeat(2), 7, "an earlier scenario"),
        (file(&["send = {}"]).replace("refund", "refnud"), 3, "did you mean `request_refund`?"),
        (file(&["send = {}"]).replace("skill", "#"), 4, "which skill"),
        (file(&["sned = {}"]), 5, "did you mean `send`?"),
        (file(&["text = 'hi'"]), 4, "exactly one"),
        (file(&["send = {}; cancel = true"]), 4, "exactly one"),
        (file(&["send = {}", "cancel = false"]), 6, "exactly one"),
        (file(&["send = {}; note = 'n'"]), 6, "only with `decide`"),
        (file(&["send = {}", "cancel = true; signed = true"]), 8, "only with `send` or `continue`"),
        (file(&["send = {}", "decide = 'aprove'"]), 7, "did you mean `approve`?"),
        (file(&["send = {}; expect = 'complete'"]), 6, "did you mean `completed`?"),
        (file(&["send = {}; expect = 'needs_human'"]), 6, "`working`"),
        (file(&["send = {}; expect = 5"]), 6, "a state such as"),
        (file(&["send = {}; expect.state = 'working'; expect.mesage = 'x'"]), 7, "did you mean `message`?"),
        (file(&["send = {}; expect.error = 'CALLER_BLOKED'"]), 6, "did you mean `CALLER_BLOCKED`?"),
        (file(&["send = {}; expect = { error = 'CONFLICT', state = 'failed' }"]), 6, "gives no task"),
        (file(&["send = {}; capture = { uuid = 'id' }"]), 6, "cannot name"),
        (file(&["send = {}; capture = { id = 'data..id' }"]), 6, "no path"),
        (file(&["send = { a = '{{id}}' }; capture = { id = 'id' }"]), 4, "no earlier step captures `id`"),
        (file(&["send = {}; capture = { booking = 'id' }", "send = { a = '{{bokking}}' }"]), 7, "mean `booking`?"),
        (file(&["continue = {}"]), 4, "no task to continue"),
        (file(&["send = {}; expect.error = 'CALLER_BLOCKED'", "cancel = true"]), 7, "no task to cancel"),
        (file(&["send = {}; expect = 'working'", "continue = {}"]), 7, "continue only after"),
        (file(&["send = {}; expect = 'input_required'", "decide = 'approve'"]), 7, "decide only after"),
        (file(&["send = {}", "decide = 'reject'", "cancel = true"]), 8, "leaves the task rejected"),
        (file(&["send = {}", "decide = 'reject'; expect = 'completed'"]), 6, "never completed"),
        (file(&["send = {}", "decide = 'reject'; expect.error = 'CONFLICT'"]), 6, "no `error`"),
    ] {
        let error = scenarios(&text).err().unwrap_or_else(|| panic!("accepted: {text}"));
        let said = error.with_fix();
        assert_eq!(error.details().place.as_ref().unwrap().line_and_column().0, line, "{said}\n{text}");
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_step_that_expects_its_own_refusal_is_possible_and_changes_nothing() {
    let steps = ["send = {}; expect = 'working'", "continue = {}; expect.error = 'UNSUPPORTED_OPERATION'"];
    let built = scenarios(&file(&[steps[0], steps[1], "decide = 'approve'"])).unwrap();
    assert_eq!(Vec::from_iter(built[0].steps.iter().map(|step| step.line)), [4, 7, 10]);
}

#[test]
fn steps_may_be_an_inline_array() {
    let text = format!("{HEAD}steps = [\n{{ send = {{ a = 1 }}, expect = 'working' }},\n{{ cancel = true }},\n]");
    let built = scenarios(&text).unwrap();
    let steps = built[0].steps.iter().map(|step| (step.action.key(), step.line));
    assert_eq!(Vec::from_iter(steps), [("send", 5), ("cancel", 6)]);
}
