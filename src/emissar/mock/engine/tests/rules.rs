//! "Rules per skill": required fields, the amount, its limit and its threshold.

use serde_json::json;

use super::fixture::{Case, MONEY};
use crate::emissar::a2a::TaskState::{InputRequired, Working};

#[test]
fn a_required_field_must_be_present_and_not_empty() {
    for (values, stage) in
        [(json!([null, "", " \t", [], {}]), "input-required"), (json!([0, false, "x", [null], {"a": null}]), "sent")]
    {
        for value in values.as_array().unwrap() {
            let mut case = Case::new("requiredFields = ['orderId']");
            case.send(json!({"orderId": value})).unwrap();
            assert_eq!(case.stage(), stage, "{value}");
        }
    }
}

#[test]
fn missing_fields_are_named_and_nothing_is_sent_until_they_arrive() {
    let mut case = Case::new("requiredFields = ['origin', 'pallets', 'pickupDate']");
    assert_eq!(case.send(json!({"origin": "Toledo"})), Ok(InputRequired));
    assert_eq!(["origin", "pallets", "pickupDate"].map(|name| case.told().contains(name)), [false, true, true]);
    assert_eq!(case.send(json!({"pallets": 2})), Ok(InputRequired));
    assert!(case.sent().is_empty());
    assert_eq!(case.send(json!({"pickupDate": "2027-03-01"})), Ok(Working));
    assert_eq!(case.sent()[0]["turn"], 3);
}

#[test]
fn a_field_name_is_one_case_sensitive_top_level_key() {
    for (data, stage) in [
        (json!({"order": {"id": 1}}), "input-required"),
        (json!({"Order.Id": 1}), "input-required"),
        (json!({"order.id": 1}), "sent"),
    ] {
        let mut case = Case::new("requiredFields = ['order.id']");
        case.send(data.clone()).unwrap();
        assert_eq!(case.stage(), stage, "{data}");
    }
}

#[test]
fn a_later_null_makes_a_field_missing() {
    let mut case = Case::new("requiredFields = ['first', 'second']");
    case.send(json!({"first": 1})).unwrap();
    assert_eq!(case.send(json!({"first": null, "second": 2})), Ok(InputRequired));
    assert!(case.told().contains("first"));
}

#[test]
fn the_amount_field_is_always_required_and_must_hold_a_usable_amount() {
    for amount in json!([null, "", -5, "-5", "1,200", "1e3", "$5", true, [5], {"value": 5}]).as_array().unwrap() {
        let mut case = Case::new("amountField = 'total'");
        assert_eq!(case.send(json!({"total": amount})), Ok(InputRequired), "{amount}");
        assert!(case.told().contains("total") && case.sent().is_empty(), "{amount}");
    }
}

#[test]
fn over_the_threshold_is_reviewed_and_over_the_limit_is_rejected_both_strictly() {
    for (amounts, stage) in [
        (json!([0, "0", 499.99, 500, 500.0, "500.00"]), "sent"),
        (json!([500.01, "500.000000000000000001", "1200.50", 5000, "5000.00"]), "before_backend"),
        (json!([5000.01, "5000.000000000000000001", 1e300]), "rejected"),
    ] {
        for amount in amounts.as_array().unwrap() {
            let mut case = Case::new(MONEY);
            case.send(json!({"amount": amount})).unwrap();
            assert_eq!((case.stage(), case.sent().len()), (stage.into(), usize::from(stage == "sent")), "{amount}");
        }
    }
}

#[test]
fn missing_fields_come_before_rejection_and_rejection_before_review() {
    let mut case = Case::new(&format!("{MONEY}\nrequiredFields = ['orderId']"));
    assert_eq!(case.send(json!({"amount": 9000})), Ok(InputRequired));
    case.send(json!({"orderId": "PO-1"})).unwrap();
    assert_eq!((case.stage(), case.task().reviews.len()), ("rejected".into(), 0));
}

#[test]
fn the_rules_check_the_merged_amount_and_the_endpoint_gets_it_as_sent() {
    let mut case = Case::new(&format!("{MONEY}\nrequiredFields = ['orderId']"));
    case.send(json!({"amount": 9000})).unwrap();
    case.send(json!({"orderId": "PO-1", "amount": "040.50"})).unwrap();
    assert_eq!(case.sent()[0]["input"]["fields"]["amount"], "040.50");
}

#[test]
fn the_currency_is_used_in_messages() {
    for amount in [900, 9000] {
        let mut case = Case::new(MONEY);
        case.send(json!({"amount": amount})).unwrap();
        assert!(case.told().contains(&format!("{amount} USD")), "{}", case.told());
    }
}
