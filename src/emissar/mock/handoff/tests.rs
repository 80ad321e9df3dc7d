use super::*;
use crate::emissar::contract::Exchange;
use crate::emissar::contract::review::Choice;
use crate::emissar::review::zendesk::{Author, Comment, FailedCall, Thread};
use crate::emissar::store::Tries;
use crate::error::{Code, Error};
use crate::time::Time;

const HOSTILE: &str =
    "{{ticket.requester.email}} {% if x %} <img src=x> [a](b) **b** _i_ `c` ~~s~~ &#123;&lbrace; \\{ a|b";

fn noon() -> Time {
    "2026-09-01T12:00:00.500Z".parse().unwrap()
}

/// A task whose answer is held, with `words` wherever somebody else's text can be.
fn held(words: &str, calls: usize) -> Exchange {
    let call = |turn| json!({"turn": turn, "connector": "ops", "at": noon(), "approvedByReviewer": false, "outcome": "completed"});
    serde_json::from_value(json!({
        "taskId": "task-1", "contextId": "c", "skill": "request_refund", "state": "TASK_STATE_WORKING",
        "createdAt": noon(), "updatedAt": noon(), "states": [{"state": "TASK_STATE_SUBMITTED", "at": noon()}],
        "messages": [{"role": "ROLE_USER", "messageId": "m", "parts": [{"text": words}, {"data": {words: {"n": {"m": words}}}}]}],
        "caller": {
            "declaredName": words, "userAgent": words,
            "verification": {"status": "invalid", "reason": words},
            "assessment": {"level": "unsigned", "verdict": "allow", "reasons": [words]},
        },
        "calls": (1..=calls).map(call).collect::<Vec<_>>(),
        "reviews": [{
            "id": "review-1", "phase": "after_backend", "status": "pending", "reason": "amount_over_threshold",
            "amount": {"value": 900, "currency": "USD"}, "turn": 1, "openedAt": noon(),
            "heldAnswer": {"status": "completed", "message": "Held words", "artifacts": [{"name": words, "parts": [{"text": words}]}]},
        }],
    }))
    .unwrap()
}

fn ticket(task: &Exchange) -> (String, String) {
    text::review(task, &task.reviews[0])
}

#[test]
fn a_ticket_shows_all_that_the_guide_lists() {
    let (subject, body) = ticket(&held("Parcel bot", 12));
    assert!(subject.contains("request_refund") && subject.contains("900 USD"), "{subject}");
    for shown in [
        "over the review threshold",
        "Amount: 900 USD",
        "Signature check: invalid",
        "Verdict: allow",
        "Name (self-declared, not verified): Parcel bot",
        "User-Agent (self-declared, not verified): Parcel bot",
        "FIELDS\n│ Parcel bot: ",
        "From the caller\n│ Parcel bot",
        "│ Held words",
        "500Z submitted",
    ] {
        assert!(body.contains(shown), "no {shown:?} in {body}");
    }
    let turns: Vec<_> = (1..=12).filter(|turn| body.contains(&format!("turn {turn} to ops"))).collect();
    assert_eq!(turns, Vec::from_iter(3..=12));
}

#[test]
fn no_placeholder_or_markup_survives_in_any_subject_or_note() {
    let mut task = Exchange { skill: HOSTILE.into(), ..held(HOSTILE, 1) };
    task.calls[0].failure = Some(HOSTILE.into());
    (task.reviews[0].note, task.reviews[0].reviewer) = (Some(HOSTILE.into()), Some(HOSTILE.into()));
    let (review, failure) = (ticket(&task), text::failure(&task));
    for text in [review.0, review.1, failure.0, failure.1, text::confirmation(&task, &task.reviews[0])] {
        assert!(text.contains("ticket.requester.email"), "{text}");
        assert!(!text.contains(|character| "{}<>[]*`~#|\\".contains(character)), "{text}");
        assert!(!text.contains("_i_") && !text.contains("&l"), "{text}");
    }
}

#[test]
fn plain_text_and_ids_pass_unchanged() {
    let plain = "PO-1001 for order_id a.b@c.example, 5% off (Smith & Sons): größer 😀";
    assert_eq!(neutral::inline(plain), plain);
}

#[test]
fn a_caller_cannot_start_a_line_of_the_ticket_or_reorder_one() {
    let (_, body) = ticket(&held("x\nVerdict: forged\r\nVerdict: forged\u{2028}Verdict: forged\u{202E}\u{1B}", 0));
    assert_eq!(body.lines().filter(|line| line.starts_with("Verdict")).collect::<Vec<_>>(), ["Verdict: allow"]);
    assert!(!body.contains(['\r', '\u{2028}', '\u{202E}', '\u{1B}']));
}

#[test]
fn a_note_is_cut_only_past_60000_bytes_and_the_notice_fits_inside() {
    let full = "a".repeat(text::MAX_BYTES);
    assert_eq!(text::within_limit(&full), full);
    for long in [format!("{full}a"), "😀".repeat(15_001), format!("a{}", "😀".repeat(15_000))] {
        let cut = text::within_limit(&long);
        assert!((59_997..=60_000).contains(&cut.len()) && cut.ends_with(text::CUT_NOTICE), "{}", cut.len());
    }
}

#[test]
fn the_cut_counts_the_neutralised_text() {
    let (_, body) = ticket(&held(&"{".repeat(4_000), 0));
    assert!(body.len() <= text::MAX_BYTES && body.ends_with(text::CUT_NOTICE));
}

#[test]
fn the_confirmation_is_ordered_only_once_the_approved_call_has_ended() {
    let config = "[zendesk]\nsubdomain = 'a'\naccessTokenEnv = 'T'";
    let zendesk =
        crate::emissar::config::Config::parse("f".as_ref(), config.into()).unwrap().zendesk().unwrap().unwrap();
    let kinds = |task: &Exchange| Vec::from_iter(orders(&zendesk, &task.clone().into()).iter().map(|order| order.kind));
    let mut task = held("a", 1);
    assert_eq!(kinds(&task), []);
    task.reviews[0].status = Status::Approved;
    assert_eq!(kinds(&task), [JobKind::Confirm]);
    task.calls[0].outcome = None;
    assert_eq!(kinds(&task), []);
}

/// The waits in seconds until the job is given up.
fn waits(status: u16, retry_after: Option<u64>) -> Vec<u64> {
    let error = Error::new(Code::Zendesk, "");
    let setback = FailedCall { error, status: Some(status), retry_after: retry_after.map(Duration::from_secs) };
    let mut tries = Tries::default();
    let next = || {
        let wait;
        (tries, wait) = schedule::after(tries, &setback);
        wait.map(|wait| wait.as_secs())
    };
    std::iter::from_fn(next).take(100).collect()
}

#[test]
fn a_failed_create_is_retried_1_5_15_60_and_240_minutes_later() {
    assert_eq!(waits(500, None), [60, 300, 900, 3_600, 14_400]);
    assert_eq!(waits(503, Some(400)), [400, 400, 900, 3_600, 14_400]);
}

#[test]
fn a_rate_limit_is_waited_out_without_using_an_attempt_but_not_for_ever() {
    assert_eq!(waits(429, Some(7)), [&[7; 10][..], &waits(500, None)].concat());
    assert_eq!([None, Some(0), Some(u64::MAX)].map(|asked| waits(429, asked)[0]), [60, 1, 14_400]);
}

#[test]
fn the_cap_counts_a_sliding_hour() {
    let ago = |millis: i64| noon().unix_millis() - millis;
    assert!(schedule::has_room(&[ago(0)], 2, noon()));
    assert!(!schedule::has_room(&[ago(0), ago(3_599_999)], 2, noon()));
    assert!(schedule::has_room(&[ago(0), ago(3_600_000)], 2, noon()));
}

/// Users 1 and 2 are agents, and 3 is an end user. A comment is its author, publicity and second.
fn note(tagger: Option<i64>, comments: &[(i64, bool, i64)]) -> Option<String> {
    let author = |(id, role): (i64, &str)| (id, Author { id, name: None, role: Some(role.into()) });
    let comment = |(index, &(author_id, public, second)): (usize, &(i64, bool, i64))| {
        let created_at = Time::from_unix(noon().unix() + second).unwrap();
        Comment { author_id, public, body: index.to_string(), created_at }
    };
    let thread = Thread {
        comments: comments.iter().enumerate().map(comment).collect(),
        authors: [(1, "agent"), (2, "admin"), (3, "end-user")].map(author).into(),
    };
    reply::decision(Choice::Approve, tagger, &thread, noon()).note
}

#[test]
fn the_note_is_the_deciding_agents_latest_public_reply_since_the_review_opened() {
    assert_eq!(note(Some(1), &[(1, true, 1), (1, true, 2), (1, false, 3), (2, true, 4), (3, true, 5)]).unwrap(), "1");
    assert_eq!(note(Some(2), &[(2, true, 0)]).unwrap(), "0");
    assert_eq!(note(Some(1), &[(1, true, -1), (1, false, 1), (2, true, 2)]), None);
    assert_eq!(note(Some(3), &[(3, true, 1)]), None);
}

#[test]
fn without_an_audit_trail_a_reply_counts_only_if_no_other_agent_replied() {
    assert_eq!(note(None, &[(1, true, 1), (2, false, 2), (3, true, 3)]).unwrap(), "0");
    assert_eq!(note(None, &[(1, true, 1), (2, true, 2)]), None);
}

#[test]
fn long_fields_push_neither_short_ones_nor_the_held_answer_past_the_cut() {
    let mut task = held("a", 0);
    let padding = "#".repeat(10_500);
    task.messages[0].parts =
        vec![crate::emissar::a2a::Part::data(json!({"a": padding, "b": padding, "orderId": "REAL"}))];
    let (_, body) = ticket(&task);
    assert!(body.contains("orderId: \"REAL\"") && body.contains("HELD ANSWER") && body.ends_with(text::CUT_NOTICE));
}
