//! What a calling agent may put in a task and still get past the skill's rules.

use serde_json::{Value, json};

use super::acceptance::Case;
use super::baseline::Baseline;
use super::edits::{date, wrapped};
use super::probe::Tried;
use super::subject::{Subject, holding};
use crate::emissar::a2a::Object;
use crate::emissar::contract::fields::{SKILL, type_name};
use crate::emissar::contract::{Amount, limits};
use crate::files::{self, KB};

/// The second `ë` is two code points, which normalising would make one.
const NAME: &str = "Zoë Noe\u{308}l 注文 Ольга مرحبا 📦";
const PUNCTUATION: &str = "O'Brien said \"50% off\" \\ $& {0} <b>\r\n\tnext\u{2028}line";

pub fn any_script(_: &Subject) -> Vec<Case> {
    let case = |how: &'static str, fields: fn(&Subject) -> Object| {
        let make = move |subject: &Subject| {
            let mut envelope = holding(subject.envelope.clone(), [NAME.into(), PUNCTUATION.into()], [fields(subject)]);
            envelope.caller.declared_name = Some(NAME.into());
            subject.changed(how, envelope)
        };
        Case::new(make).unless(garbled)
    };
    // A spoilt date would be turned down before the other fields were used.
    let within = case("with accents, other scripts, emoji and quotes in its fields", |subject| {
        subject.each_field(|_, value| {
            let text = value.as_str().filter(|_| date(value).is_none())?;
            Some(format!("{text} {NAME} O'Brien \"Jr\"").into())
        })
    });
    let beside = case("with accents and other scripts in its text and the caller's name", |it| it.fields().clone());
    vec![within.narrowed_by([beside]).made_of([with_text("with a line of plain text", 1, "Thank you.".into())])]
}

/// Over 64 KB, so that a server behind a buffering proxy also reads it in pieces.
pub fn split_body(_: &Subject) -> Vec<Case> {
    let make = |subject: &Subject| {
        let how = "with 70 KB of Japanese, in two pieces that divide a character";
        let probe = subject.with_input(how, 3, vec!["語".repeat(limits::TEXT_CHARS); 3], [subject.fields().clone()]);
        let split = probe.body.iter().position(|byte| !byte.is_ascii()).map_or(0, |start| start + 1);
        probe.split_at(split)
    };
    let short = with_text("with one Japanese character, in one piece", 1, "語".into());
    let long = with_text("with 70 KB of ASCII", 9, "a".repeat(limits::TEXT_CHARS));
    vec![Case::new(make).unless(garbled).made_of([short, long])]
}

/// Data makes the largest envelope, because it is in both `input.data` and `input.fields`.
pub fn full_size(_: &Subject) -> Vec<Case> {
    const PARTS: usize = limits::TURNS - 1;
    let case = |task_bytes: usize| {
        Case::new(move |subject| {
            let room = task_bytes.saturating_sub(limits::json_bytes(subject.fields())) / PARTS;
            let note = |part| Object::from_iter([(format!("notes{part}"), "lorem ".repeat(1 + room / 6).into())]);
            // The sample comes first and last, so that nothing but the size is new.
            let data =
                [subject.fields().clone()].into_iter().chain((1..=PARTS).map(note)).chain([subject.fields().clone()]);
            let mut probe = subject.with_input("", limits::TURNS, [], data);
            probe.what += &format!(
                " at turn {} with extra fields, in a body of {}",
                limits::TURNS,
                files::size(probe.body.len())
            );
            probe
        })
    };
    vec![case(limits::TASK_BYTES - 4 * KB).made_of([case(0)])]
}

pub fn extra_data(_: &Subject) -> Vec<Case> {
    vec![Case::new(|subject| {
        let mut data = subject.fields().clone();
        let details = json!({"tags": ["a", 1.5, false, {"deep": [[]]}], "reference": 9_007_199_254_740_991_u64});
        let extras = [(SKILL, json!(subject.skill.id)), ("callerNote", Value::Null), ("caller details", details)];
        data.extend(extras.map(|(name, value)| (name.into(), value)));
        subject.with_fields("with extra fields, one null and one nested", data)
    })]
}

/// The sample's fields that no rule requires: absent, and null.
pub fn without_optional(subject: &Subject) -> Vec<Case> {
    fn nulls(subject: &Subject) -> Object {
        let is_required = |name: &str| subject.skill.rules.required_fields.iter().any(|field| field == name);
        subject.each_field(|name, _| (!is_required(name)).then_some(Value::Null))
    }
    fn required(subject: &Subject) -> Object {
        nulls(subject).into_iter().filter(|(_, value)| !value.is_null()).collect()
    }
    let absent = match required(subject).is_empty() {
        true => Some(Case::new(|it| it.with_input("with text and no data", 1, ["Hello.".into()], []))),
        false => if_changed(subject, "with only its required fields", required),
    };
    absent.into_iter().chain(if_changed(subject, "with null in its optional fields", nulls)).collect()
}

/// One field at a time, or a handler that checks its first field would hide a crash on its second.
/// An object breaks the most code; strings and numbers then change places all at once.
pub fn wrong_types(subject: &Subject) -> Vec<Case> {
    fn swapped(value: &Value) -> Value {
        if value.is_string() { json!(1001) } else { json!("several") }
    }
    let names: Vec<_> = subject.fields().keys().filter(|name| !subject.is_amount(name)).collect();
    let one = |name: &String, change: fn(&Value) -> Value| {
        let spoilt = name.clone();
        let make = move |subject: &Subject| {
            let fields = subject.each_field(|other, value| (other == spoilt).then(|| change(value)));
            subject.with_fields(&format!("with {} as `{spoilt}`", fields.get(&spoilt).map_or("", type_name)), fields)
        };
        Case::new(make).spoiling(name)
    };
    let all = if_changed(subject, "with numbers for strings and words for numbers", |subject| {
        subject.each_field(|_, value| Some(swapped(value)))
    });
    let each = names.iter().filter(|_| names.len() > 1).map(|name| one(name, swapped));
    names.iter().map(|name| one(name, wrapped)).chain(all.map(|all| all.narrowed_by(each))).collect()
}

pub fn unusual_values(subject: &Subject) -> Vec<Case> {
    fn numbers(subject: &Subject, number: i32) -> Object {
        subject.each_field(|_, value| value.is_number().then(|| number.into()))
    }
    let undated = |it: &Subject| it.each_field(|_, value| date(value).map(|_| "next Tuesday".into()));
    let cases = [
        ("cents", with_cents(subject)),
        ("zeros", if_changed(subject, "with 0 for its numbers", |it| numbers(it, 0))),
        ("words for dates", if_changed(subject, "with \"next Tuesday\" for its dates", undated)),
        // Only a caller that sends nonsense is hurt. Front Door lets no negative amount through.
        (
            "-1 in other numbers than the amount",
            if_changed(subject, "with -1 for its numbers", |it| numbers(it, -1)).map(Case::optional),
        ),
    ];
    cases.into_iter().filter_map(|(name, case)| Some(case?.called(name))).collect()
}

fn with_cents(subject: &Subject) -> Option<Case> {
    if_changed(subject, "with cents in its amount", |it| it.with_amount(it.fields().clone(), it.amount_with_cents()))
}

pub fn decimal_strings(subject: &Subject) -> Vec<Case> {
    fn as_strings(subject: &Subject, mut fields: Object) -> Object {
        for (name, value) in fields.iter_mut().filter(|(name, _)| !subject.fragile.contains(name)) {
            if let Some(number) = Amount::read(value).filter(|_| value.is_number()) {
                let cents = if subject.is_amount(name) && value.is_u64() { ".00" } else { "" };
                *value = format!("{number}{cents}").into();
            }
        }
        fields
    }
    let whole =
        if_changed(subject, "with its numbers as strings, such as \"40.00\"", |it| as_strings(it, it.fields().clone()));
    let broken = if_changed(subject, "with cents in an amount that is a string", |it| {
        as_strings(it, it.with_amount(it.fields().clone(), it.amount_with_cents()))
    });
    whole
        .into_iter()
        .chain(broken.zip(with_cents(subject)).map(|(case, as_number)| case.made_of([as_number])))
        .collect()
}

/// The sample, with this text at each of `turns` turns.
pub fn with_text(how: &'static str, turns: usize, text: String) -> Case {
    Case::new(move |subject| subject.with_input(how, turns, vec![text.clone(); turns], [subject.fields().clone()]))
}

pub fn if_changed(subject: &Subject, how: &'static str, fields: fn(&Subject) -> Object) -> Option<Case> {
    (fields(subject) != *subject.fields()).then(|| Case::new(move |subject| subject.with_fields(how, fields(subject))))
}

/// UTF-8 read as Latin-1 or as ASCII, or one character read in two halves.
fn garbled(tried: &Tried, _: &Baseline) -> Option<String> {
    let signs = ["ZoÃ«", "ZOÃ«", "Zo\u{fffd}", "ZO\u{fffd}", "\u{fffd}語"];
    signs.iter().any(|sign| tried.quotes(sign)).then(|| "the text that it quotes is garbled".into())
}
