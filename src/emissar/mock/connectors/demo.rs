//! Made-up answers for the demo tenant's skills. Any other skill gets its own fields back.

use serde_json::{Value, json};

use crate::emissar::a2a::{Artifact, Object, Part};
use crate::emissar::contract::answer::Status;
use crate::emissar::contract::{Amount, Answer, Envelope, Money, limits};

const NOTICE: &str = "Demo data, made up by frontdoor's mock. Nothing was shipped, priced or paid.";

pub(super) fn answer(envelope: &Envelope) -> Answer {
    let fields = &envelope.input.fields;
    let field = |name: &str| fields.get(name).cloned().unwrap_or_default();
    let requested = envelope.policy.amount_field.as_ref().and_then(|name| Amount::read(fields.get(name)?));
    let money = |value| Money { value, currency: envelope.policy.currency.clone() };
    match (envelope.skill.as_str(), requested.map(money)) {
        ("order_status", _) => {
            let summary = format!("Order {} is in transit, and 2 business days away.", shown(&field("orderId")));
            let data = json!({"orderId": field("orderId"), "status": "In transit", "lastScan": "Toledo, OH", "businessDaysToDelivery": 2});
            completed("Order status", &summary, data, None)
        }
        ("request_quote", _) => {
            let Some(total) = price(fields).map(money) else {
                return Answer::new(Status::InputRequired, "Demo data: send pallets and weightKg as numbers from 0.");
            };
            let summary = format!("{total} from {} to {}.", shown(&field("origin")), shown(&field("destination")));
            let data = json!({"totalUsd": total.value, "pallets": field("pallets"), "weightKg": field("weightKg"), "pickupDate": field("pickupDate")});
            completed("Freight quote", &summary, data, Some(total))
        }
        ("request_refund", Some(amount)) => {
            let summary = format!("{amount} refunded on order {}.", shown(&field("orderId")));
            completed("Refund", &summary, json!({"orderId": field("orderId"), "refunded": amount.value}), Some(amount))
        }
        (_, amount) => completed("Result", "The request was received.", json!({"fields": fields}), amount),
    }
}

/// 350 for the truck, 120 a pallet and 0.45 a kilogram.
fn price(fields: &Object) -> Option<Amount> {
    let number = |name| Amount::read(fields.get(name)?)?.to_number().as_f64();
    Amount::read(&(350.0 + 120.0 * number("pallets")? + 0.45 * number("weightKg")?).round().into())
}

fn completed(name: &str, summary: &str, data: Value, amount: Option<Money>) -> Answer {
    let mut marked = Object::from_iter([("demoData".into(), true.into()), ("notice".into(), NOTICE.into())]);
    marked.extend(data.as_object().cloned().unwrap_or_default());
    let text = format!("Demo data: {summary}");
    let artifact = Artifact {
        artifact_id: String::new(),
        name: Some(format!("{name} (demo data)")),
        description: Some(NOTICE.into()),
        parts: vec![Part::text(&text), Part::data(marked)],
    };
    Answer { artifacts: vec![artifact], amount, ..Answer::new(Status::Completed, text) }
}

fn shown(value: &Value) -> String {
    limits::cut(&value.as_str().map_or_else(|| value.to_string(), Into::into), limits::ID_CHARS).into()
}
