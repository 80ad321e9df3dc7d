//! "What an approval covers".

use serde_json::{Value, json};

use super::fixture::{Case, MONEY, tenant};
use crate::emissar::a2a::TaskState::Rejected;

/// 900 USD, approved and on its way.
fn approved() -> Case {
    let mut case = Case::new(MONEY);
    let data = json!({"amount": 900, "orderId": "PO-1", "lines": [{"sku": 6}]});
    case.send_with(json!({"parts": [{"text": "Refund, please."}, {"data": data}]})).unwrap();
    case.approve();
    case
}

fn later_turn(part: &Value) -> Case {
    let mut case = approved();
    case.ask_for_more();
    case.send_with(json!({"parts": [part]})).unwrap();
    case
}

#[track_caller]
fn assert_reopens(case: &Case) {
    assert_eq!((case.stage(), case.task().reviews.len(), case.sent().len()), ("before_backend".into(), 2, 1));
}

#[test]
fn the_same_or_a_lower_amount_with_nothing_else_changed_is_sent_as_approved() {
    let same = json!([
        {}, {"amount": 900}, {"amount": "900.00"}, {"amount": 899.99}, {"amount": 10},
        {"skill": "refund", "orderId": "PO-1", "lines": [{"sku": 6.0}]},
    ]);
    for data in same.as_array().unwrap() {
        let case = later_turn(&json!({"data": data}));
        assert_eq!((case.stage(), case.task().reviews.len()), ("sent".into(), 1), "{data}");
        assert_eq!(case.sent()[1]["policy"]["approvedByReviewer"], true, "{data}");
    }
}

#[test]
fn a_higher_amount_opens_a_new_review() {
    for amount in [json!(900.01), json!("900.000000000000000001"), json!(5000)] {
        assert_reopens(&later_turn(&json!({"data": {"amount": amount}})));
    }
}

#[test]
fn another_currency_opens_a_new_review() {
    assert_reopens(&later_turn(&json!({"data": {"currency": "EUR"}})));
    let mut case = approved();
    case.ask_for_more();
    case.tenant = tenant(&MONEY.replace("USD", "EUR"));
    case.send(json!({})).unwrap();
    assert_reopens(&case);
}

#[test]
fn a_changed_or_added_field_opens_a_new_review_whatever_the_amount() {
    let changes = json!([{"orderId": "PO-2"}, {"lines": [{"sku": 7}]}, {"orderId": null}, {"iban": "X"}]);
    for (change, amount) in changes.as_array().unwrap().iter().flat_map(|change| [(change, 900), (change, 10)]) {
        let mut data = change.clone();
        data["amount"] = amount.into();
        assert_reopens(&later_turn(&json!({"data": data})));
    }
}

#[test]
fn any_new_text_opens_a_new_review_even_under_the_threshold() {
    for text in ["To another account.", "Refund, please.", ""] {
        let mut case = approved();
        case.ask_for_more();
        case.send_with(json!({"parts": [{"text": text}, {"data": {"amount": 10}}]})).unwrap();
        assert_reopens(&case);
    }
}

#[test]
fn an_answer_over_the_threshold_is_held_unless_the_approval_covers_it() {
    for (amount, stage) in [
        (json!({"value": 900}), "completed"),
        (json!({"value": 600, "currency": "USD"}), "completed"),
        (json!({"value": 400, "currency": "EUR"}), "completed"),
        (json!({"value": 900.01}), "after_backend"),
        (json!({"value": 600, "currency": "EUR"}), "after_backend"),
    ] {
        let mut case = approved();
        case.answer(json!({"status": "completed", "amount": amount}));
        assert_eq!(case.stage(), stage, "{amount}");
    }
}

#[test]
fn needs_human_after_an_approval_opens_a_second_review() {
    let mut case = approved();
    case.answer(json!({"status": "needs_human", "amount": {"value": 900}}));
    assert_eq!((case.stage(), case.task().reviews.len()), ("after_backend".into(), 2));
}

#[test]
fn an_amount_above_the_limit_is_rejected_whatever_was_approved() {
    let case = later_turn(&json!({"data": {"amount": 5000.01}}));
    assert_eq!((case.task().state, case.sent().len()), (Rejected, 1));

    let mut case = Case::new(MONEY);
    case.send(json!({"amount": 900})).unwrap();
    case.tenant = tenant(&MONEY.replace("5000", "800"));
    assert_eq!((case.approve(), case.sent().len()), (Rejected, 0));
}

#[test]
fn a_lower_turn_in_between_does_not_shrink_the_approval() {
    let mut case = later_turn(&json!({"data": {"amount": 600}}));
    case.ask_for_more();
    case.send(json!({"amount": 900})).unwrap();
    assert_eq!(case.sent()[2]["policy"]["approvedByReviewer"], true);
}

#[test]
fn the_amount_of_one_approval_does_not_carry_over_to_the_fields_of_the_next() {
    let mut case = later_turn(&json!({"data": {"orderId": "PO-2", "amount": 600}}));
    case.approve();
    case.ask_for_more();
    case.send(json!({"amount": 900})).unwrap();
    assert_eq!((case.stage(), case.sent().len()), ("before_backend".into(), 2));
}

#[test]
fn a_change_made_while_the_request_was_incomplete_still_opens_a_review() {
    let mut case = later_turn(&json!({"data": {"orderId": "PO-2", "amount": null}}));
    assert_eq!(case.stage(), "input-required");
    case.send(json!({"amount": 900})).unwrap();
    assert_reopens(&case);
}
