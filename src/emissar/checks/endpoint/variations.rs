//! Everything that Front Door may send besides a plain sample. `fields` and `decoys` vary the caller's own data.

use serde_json::{Value, json};

use super::acceptance::Scope::{self, AnySkill, EachSkill};
use super::acceptance::{Case, Variation};
use super::run::WRONG_AMOUNT;
use super::subject::{Subject, holding, on_new_task};
use super::verdict::Advice;
use super::{decoys, fields, spelling};
use crate::emissar::contract::caller::{Provider, Verification};
use crate::emissar::contract::{Callers, Envelope, limits};
use crate::emissar::delivery::signing::Signing;

const fn variation(
    id: &'static str,
    summary: &'static str,
    scope: Scope,
    cases: fn(&Subject) -> Vec<Case>,
    cost: &'static str,
    fix: &'static str,
) -> Variation {
    Variation { id, summary, scope, cases, advice: Advice { cost, fix } }
}

pub const NEW_SECRET: &str = "accept:new-secret";
pub const AMOUNTS: &str = "accept:amounts";
pub const LATER_TURN: &str = "accept:later-turn";

/// One that is built on another comes after it, so that a fault is first met where it stands alone.
pub static ALL: &[Variation] = &[
    variation(
        "accept:two-signatures",
        "two signatures in either order",
        AnySkill,
        two_signatures,
        "every task fails while a secret is being rotated",
        "split webhook-signature on spaces, and accept the request if any entry matches",
    ),
    variation(
        NEW_SECRET,
        "the new secret's signature alone",
        AnySkill,
        new_secret,
        "every task fails as soon as the rotation ends, and the old secret's signature is left out",
        "give the endpoint the new secret, which is the first of the two, and have it try each secret that it has",
    ),
    variation(
        "accept:other-version",
        "a good signature after one of an unknown version",
        AnySkill,
        other_version,
        "none today; every task would fail if Front Door added a second scheme",
        "skip the entries that do not start with `v1,`",
    ),
    variation(
        "accept:clock-skew",
        "timestamps 270 s behind and ahead",
        AnySkill,
        clock_skew,
        "every task fails when your clock drifts from Front Door's by that much",
        "allow 300 seconds either way, and check the endpoint's clock",
    ),
    variation(
        "accept:unsigned-caller",
        "callers whose own signature is absent, invalid or unchecked",
        EachSkill,
        unsigned_callers,
        "tasks fail for callers that the skill admits",
        "read `agentHost`, `keyid` and `history` only when `caller.verification.status` is `verified`; to decline, answer 2xx with `rejected`",
    ),
    variation(
        "accept:signed-caller",
        "verified callers, with and without a provider",
        EachSkill,
        signed_callers,
        "tasks fail for the callers that you trust most",
        "expect `history` for a verified caller, `provider` only sometimes, and any text as `contextId`",
    ),
    variation(
        "accept:extra-data",
        "fields that the skill did not ask for",
        EachSkill,
        fields::extra_data,
        "a task fails when its caller sends more than the skill needs",
        "read the fields that you need from `input.fields`, and ignore the rest",
    ),
    variation(
        "accept:optional-fields",
        "optional fields left out or null",
        EachSkill,
        optional_fields,
        "a task fails when its caller leaves something out",
        "rely only on the skill's `requiredFields`; a caller's name, user agent, provider and history may all be absent",
    ),
    variation(
        "accept:field-types",
        "fields of unexpected types",
        EachSkill,
        fields::wrong_types,
        "a caller's slip fails the task, and the caller is not told what to correct",
        "check each field's type, as Front Door only checks that it is there, and answer 2xx with `input_required` or `rejected`",
    ),
    variation(
        "accept:unusual-values",
        "unusual values",
        EachSkill,
        fields::unusual_values,
        "a task fails on a value that the rules let through, and the caller is not told what to correct",
        "check each value before using it, and answer 2xx with `input_required` or `rejected`",
    ),
    variation(
        "accept:decimal-strings",
        "numbers written as strings",
        EachSkill,
        fields::decimal_strings,
        "a task fails when its caller writes \"40.50\", which Front Door takes as an amount",
        "convert the field to a number, or answer 2xx with `input_required`",
    ),
    variation(
        AMOUNTS,
        "a lower amount and 0, and pays none that stands in the text or in another field",
        EachSkill,
        decoys::amounts,
        WRONG_AMOUNT.cost,
        "pay the amount in the skill's `amountField` of `input.fields`, in `policy.currency`, and no other",
    ),
    variation(
        LATER_TURN,
        "a task that first arrives at a later turn, with a value replaced",
        EachSkill,
        decoys::later_turn,
        "a task fails, or acts on a value that the rules never checked, when its caller needed a second message",
        "act on `input.fields`, not on `input.data`, and expect any `turn` from 1 to 10 to be the first that you see",
    ),
    variation(
        "accept:any-script",
        "accents, other scripts, emoji and quotes",
        EachSkill,
        fields::any_script,
        "the first customer with an accented name gets a failed task or garbled text",
        "verify the bytes, decode them as UTF-8, write the answer with a JSON library, and count its Content-Length in bytes",
    ),
    variation(
        "accept:json-spelling",
        "other spacing, key order, escapes and forms of numbers",
        AnySkill,
        json_spelling,
        "a task fails whenever your JSON library would have written the body differently",
        "verify the raw bytes, before anything trims or parses them, and read them with a JSON parser",
    ),
    variation(
        "accept:full-size",
        "a task of full size",
        AnySkill,
        fields::full_size,
        "a long task fails at its last turn",
        "take bodies of at least 300 KB, in any proxy too: a task holds 128 KB, and the envelope has its data twice",
    ),
    variation(
        "accept:split-body",
        "a body that arrives in pieces, divided inside a character",
        AnySkill,
        fields::split_body,
        "long requests that are not all ASCII fail now and then",
        "collect every chunk as bytes, up to Content-Length and at least 300 KB, and decode only the whole",
    ),
    variation(
        "accept:new-fields",
        "unknown fields at every depth of the envelope",
        AnySkill,
        new_fields,
        "every task fails on the day that Front Door adds a field",
        "ignore the fields that you do not know, in nested objects too",
    ),
];

/// The objects of an envelope that Front Door itself defines.
const OBJECTS: [&str; 8] = [
    "",
    "/input",
    "/caller",
    "/caller/verification",
    "/caller/assessment",
    "/caller/assessment/provider",
    "/caller/assessment/history",
    "/policy",
];

fn signed(signing: Signing) -> Case {
    Case::new(move |subject| subject.plain().signed(signing)).equivalent()
}

fn two_signatures(_: &Subject) -> Vec<Case> {
    vec![signed(Signing::RightOneFirst), signed(Signing::RightOneLast)]
}

fn new_secret(_: &Subject) -> Vec<Case> {
    vec![signed(Signing::NewSecretOnly).optional()]
}

fn other_version(_: &Subject) -> Vec<Case> {
    vec![signed(Signing::AfterOtherVersion).optional()]
}

/// A stricter tolerance works while both clocks are good. One that ordinary drift would break is a failure.
fn clock_skew(_: &Subject) -> Vec<Case> {
    let aged = |seconds| signed(Signing::Aged(seconds));
    [1, -1].map(|sign| aged(sign * 270).optional().narrowed_by([aged(sign * 45)])).into()
}

fn json_spelling(_: &Subject) -> Vec<Case> {
    const TEXT: &str = "Café 24/7 <&> 📦";
    let spaced = Case::new(|subject| {
        let body = spelling::spaced(json!(on_new_task(subject.envelope.clone())));
        subject.probe("indented, with its keys in another order", body)
    });
    let escaped = Case::new(|subject| {
        let envelope = on_new_task(holding(subject.envelope.clone(), [TEXT.into()], [subject.fields().clone()]));
        subject.probe(r"with escapes such as \u00e9 and \/, and 6 written as 6.0", spelling::escaped(json!(envelope)))
    });
    vec![
        spaced.equivalent(),
        escaped.made_of([fields::with_text("with an accent and an emoji in its text", 1, TEXT.into())]),
    ]
}

fn new_fields(_: &Subject) -> Vec<Case> {
    let case = |how: String, pointers: Vec<&'static str>| {
        let make = move |subject: &Subject| {
            let mut envelope = json!(on_new_task(from_provider(subject)));
            for pointer in &pointers {
                if let Some(Value::Object(members)) = envelope.pointer_mut(pointer) {
                    members.insert("addedLater".into(), json!({"list": [1, "two", null], "flag": true}));
                }
            }
            subject.probe(&how, envelope.to_string().into())
        };
        Case::new(make).equivalent()
    };
    let one = |pointer| {
        case(format!("with the new field `{}`", &format!("{pointer}/addedLater")[1..].replace('/', ".")), vec![pointer])
    };
    let all = case("with a new field in every object".into(), OBJECTS.into());
    vec![all.narrowed_by(OBJECTS.map(one)).made_of([with_provider()])]
}

fn optional_fields(subject: &Subject) -> Vec<Case> {
    let bare = Case::new(|subject| {
        let mut envelope = subject.envelope.clone();
        envelope.caller.user_agent = None;
        subject.changed("from a caller with no name and no User-Agent", envelope)
    });
    // The guide does not say whether these are left out or null.
    let nulls = Case::new(|subject| {
        let mut envelope = json!(on_new_task(subject.envelope.clone()));
        envelope["caller"]["declaredName"] = Value::Null;
        envelope["caller"]["userAgent"] = Value::Null;
        subject.probe("with null as the caller's name and User-Agent", envelope.to_string().into())
    });
    [bare, nulls.optional()].into_iter().chain(fields::without_optional(subject)).collect()
}

/// Each sample already comes from an unsigned caller where its skill admits one.
fn unsigned_callers(subject: &Subject) -> Vec<Case> {
    let kinds = [
        ("from a caller whose signature was invalid", Verification::Invalid { reason: None }),
        ("from a caller whose signature could not be checked", Verification::Error { reason: None }),
    ];
    let cases = kinds.into_iter().map(|(how, verification)| {
        Case::new(move |subject| {
            let mut envelope = subject.envelope.clone();
            envelope.caller.verification = verification.clone();
            subject.changed(how, envelope)
        })
    });
    cases.filter(|_| subject.skill.rules.callers == Callers::Any).collect()
}

fn signed_callers(subject: &Subject) -> Vec<Case> {
    let uncovered = Case::new(|subject| {
        let mut envelope = subject.signed.clone();
        if let Verification::Verified { covers_body, .. } = &mut envelope.caller.verification {
            *covers_body = false;
        }
        subject.changed("from a verified caller whose signature leaves out the body", envelope)
    });
    let allowed = Case::new(|subject| {
        let mut envelope = on_new_task(subject.known.clone());
        envelope.context_id =
            format!("{:x<width$}", format!("chat {}/", envelope.context_id), width = limits::ID_CHARS);
        subject
            .probe("from a verified caller on the allow list, with a contextId of its own making", envelope.to_bytes())
    });
    let uncovered = (subject.skill.rules.callers == Callers::Any).then_some(uncovered);
    uncovered.into_iter().chain([with_provider(), allowed]).collect()
}

fn with_provider() -> Case {
    Case::new(|subject| subject.changed("from a known provider's agent", from_provider(subject)))
}

/// The fullest caller that there is.
fn from_provider(subject: &Subject) -> Envelope {
    let mut envelope = subject.known.clone();
    envelope.caller.declared_name = Some("frontdoor webhook check".into());
    envelope.caller.assessment.provider = Some(Provider { id: "example".into(), name: "Example Agents".into() });
    envelope
}
