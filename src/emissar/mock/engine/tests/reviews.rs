//! "Reviews": decisions before and after the business's system, their notes, and what is counted.

use serde_json::json;

use super::fixture::{Case, MONEY};
use crate::emissar::a2a::TaskState::{Canceled, Completed, Failed, Rejected, Working};
use crate::emissar::contract::Reason;
use crate::emissar::contract::caller::Tally;
use crate::emissar::contract::review::Choice::{self, Approve, Reject};
use crate::emissar::contract::review::{Decision, Status};
use crate::emissar::mock::engine::{Effect, Undecidable};

fn held_request() -> Case {
    let mut case = Case::from("agent", MONEY);
    case.send(json!({"amount": 900})).unwrap();
    case
}

fn held_answer() -> Case {
    let mut case = Case::from("agent", MONEY);
    case.send(json!({"amount": 40})).unwrap();
    case.answer(json!({"status": "needs_human", "message": "From ops.", "artifacts": [{"parts": [{"text": "Q-1"}]}]}));
    case
}

fn noted(choice: Choice, note: Option<&str>) -> Decision {
    Decision { note: note.map(Into::into), ..Decision::new(choice, "Sam") }
}

fn reporting(choice: Choice) -> Decision {
    Decision { report: true, ..Decision::new(choice, "Sam") }
}

#[test]
fn a_task_under_review_is_working_and_says_who_reviews_and_why() {
    for case in [held_request(), held_answer()] {
        assert_eq!((case.task().state, case.review().status), (Working, Status::Pending));
        assert!(case.told().contains("Acme") && case.told().contains(&case.review().why()));
    }
}

#[test]
fn an_approved_request_is_sent_at_once_as_the_same_turn_and_cannot_be_canceled() {
    let mut case = held_request();
    assert!(case.sent().is_empty());
    assert_eq!((case.approve(), case.cancel()), (Working, Err(Reason::TaskNotCancelable)));
    let [sent] = case.sent().try_into().unwrap();
    assert_eq!(json!([sent["turn"], sent["policy"]["approvedByReviewer"]]), json!([1, true]));
}

#[test]
fn an_approved_answer_is_released_with_the_note_or_else_its_own_message() {
    for (note, told) in [(Some("Go ahead."), "Go ahead."), (None, "From ops.")] {
        let mut case = held_answer();
        assert_eq!((case.decide(noted(Approve, note)), case.told()), (Ok(Completed), told.into()));
        assert_eq!(case.seen()["artifacts"][0]["parts"], json!([{"text": "Q-1"}]));
        assert_eq!(case.sent().len(), 1);
    }
}

#[test]
fn a_rejection_gives_the_note_and_sends_and_releases_nothing() {
    for (mut case, calls) in [(held_request(), 0), (held_answer(), 1)] {
        assert_eq!((case.decide(noted(Reject, Some("Too late."))), case.told()), (Ok(Rejected), "Too late.".into()));
        assert!(!["Q-1", "From ops."].iter().any(|held| case.seen().to_string().contains(held)));
        assert_eq!(case.sent().len(), calls);
    }
}

#[test]
fn the_caller_sees_the_note_of_an_approved_request_but_not_who_decided() {
    let mut case = held_request();
    case.decide(noted(Approve, Some("This once."))).unwrap();
    case.answer(json!({"status": "completed"}));
    assert_eq!(["This once.", "Sam"].map(|text| case.seen().to_string().contains(text)), [true, false]);
    assert_eq!((case.review().reviewer.as_deref(), case.review().decided_at), (Some("Sam"), Some(case.now)));
}

#[test]
fn only_the_first_decision_or_cancel_counts_and_each_is_announced_once() {
    for start in [held_request, held_answer] {
        for (first, status) in
            [(Some(Approve), Status::Approved), (Some(Reject), Status::Rejected), (None, Status::Canceled)]
        {
            let mut case = start();
            match first {
                Some(choice) => assert!(case.decide(noted(choice, None)).is_ok()),
                None => assert_eq!(case.cancel(), Ok(Canceled)),
            }
            for second in [Approve, Reject] {
                assert_eq!(case.decide(noted(second, None)), Err(Undecidable::Closed(status)));
            }
            assert_eq!(case.cancel(), Err(Reason::TaskNotCancelable));
            let announced = case.effects.iter().filter_map(|effect| match effect {
                Effect::Review(review) => Some(review.status),
                _ => None,
            });
            assert_eq!(announced.collect::<Vec<_>>(), [Status::Pending, status]);
        }
    }
}

#[test]
fn deciding_an_earlier_review_again_does_not_decide_the_pending_one() {
    let mut case = held_request();
    case.approve();
    case.answer(json!({"status": "needs_human"}));
    let task = case.task().clone();
    for (id, why) in [(&*task.reviews[0].id, Undecidable::Closed(Status::Approved)), ("none", Undecidable::Unknown)] {
        assert_eq!(case.run(|engine| engine.decide(task.clone(), id, &noted(Approve, None))), Err(why));
    }
}

#[test]
fn a_failure_after_an_approval_fails_the_task_and_the_review_stays_approved() {
    let mut case = held_request();
    case.approve();
    assert_eq!((case.feed(|engine, step| engine.interrupted(step)), case.review().status), (Failed, Status::Approved));
}

#[test]
fn a_reviewer_sees_the_whole_exchange() {
    let case = held_answer();
    let view = serde_json::json!(case.task().view_of(case.review()));
    assert_eq!(json!([view["fields"], view["messages"]]), json!([{"amount": 40}, case.seen()["history"]]));
    assert_eq!(view["heldAnswer"]["artifacts"][0]["parts"][0]["text"], "Q-1");
    assert_eq!(view["states"].as_array().unwrap().last().unwrap()["state"], "TASK_STATE_WORKING");
    assert_eq!(view["caller"], case.sent()[0]["caller"]);
}

#[test]
fn only_a_verified_agent_can_be_reported() {
    for name in ["unsigned", "invalid", "error"] {
        let mut case = Case::from(name, MONEY);
        case.send(json!({"amount": 900})).unwrap();
        assert_eq!(case.decide(reporting(Reject)), Err(Undecidable::NobodyToReport), "{name}");
    }
}

#[test]
fn decisions_reports_and_completions_are_tallied() {
    use Tally::{Approved, Created, Declined, Reported};
    for (mut case, decision, tallies) in [
        (held_request(), noted(Approve, None), &[Created, Approved][..]),
        (held_request(), reporting(Reject), &[Created, Declined, Reported]),
        (held_answer(), noted(Reject, None), &[Created, Declined]),
        (held_answer(), reporting(Approve), &[Created, Approved, Reported, Tally::Completed]),
    ] {
        case.decide(decision).unwrap();
        assert_eq!(case.tallies, tallies);
    }
}

#[test]
fn a_task_is_tallied_once_as_created_and_as_rejected_only_by_the_rules() {
    let mut by_rules = Case::from("agent", MONEY);
    by_rules.send(json!({})).unwrap();
    by_rules.send(json!({"amount": 9000})).unwrap();
    assert_eq!(by_rules.tallies, [Tally::Created, Tally::Rejected]);

    let mut by_endpoint = Case::from("agent", MONEY);
    by_endpoint.send(json!({"amount": 40})).unwrap();
    by_endpoint.answer(json!({"status": "rejected"}));
    assert_eq!(by_endpoint.tallies, [Tally::Created]);
}
