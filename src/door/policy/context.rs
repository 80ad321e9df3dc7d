//! The Cedar request for an arrival.
//!
//! Values are built directly. Cedar's own JSON reader would turn a caller's `__entity` into an entity.
//! Only what a rule reads is built: a body of 64 KB can hold 30,000 values.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use cedar_policy_core::ast::{Context, Eid, EntityType, EntityUID, EntityUIDEntry, Request, Value};

use super::reads::Reads;
use crate::door::args::{Args, Hidden};
use crate::door::arrival::Arrival;
use crate::door::json::{Json, Object, Text, number_text, object};

/// Why arguments cannot be put to Cedar.
enum Refused {
    /// With the path to the key, from the value in hand.
    Reserved(String),
    Unreadable(&'static str),
}

/// All that a policy is asked about.
pub struct Question<'a> {
    pub principal: &'a str,
    pub route: &'a str,
    /// The context but for `args`.
    pub facts: Json,
    pub args: &'a Args,
}

impl<'a> Question<'a> {
    pub fn new(arrival: &'a Arrival, args: &'a Args) -> Self {
        Self { principal: arrival.principal(), route: &arrival.route, facts: facts(arrival), args }
    }
}

/// On failure, the one entry of the decision's `errors`.
pub(super) fn request(Question { principal, route, facts, args }: &Question, reads: &Reads) -> Result<Request, String> {
    static TYPES: LazyLock<[EntityType; 3]> =
        LazyLock::new(|| ["Agent", "Action", "Tool"].map(|name| name.parse().expect("it is a plain name")));
    let entity = |kind: usize, id: &str| {
        EntityUIDEntry::known(EntityUID::from_components(TYPES[kind].clone(), Eid::new(id), None), None)
    };
    let context = context(facts, args, reads).map_err(|refused| match refused {
        Refused::Reserved(path) => format!("argument {path} uses a reserved Cedar form; it is taken only as data"),
        Refused::Unreadable(why) => format!("the arguments cannot be given to Cedar: {why}"),
    })?;
    Ok(Request::new_unchecked(entity(0, principal), entity(1, route), entity(2, route), Some(context)))
}

/// The context but for `args`.
pub(super) fn facts(arrival: &Arrival) -> Json {
    let mut context =
        object! {"facts": object! {"arrival": Json::of(arrival)}}.with("grant", arrival.granted.as_ref().map(Json::of));
    lay_over(&mut context, &arrival.overlay);
    context
}

fn lay_over(base: &mut Json, overlay: &serde_json::Map<String, serde_json::Value>) {
    for (key, value) in overlay {
        match (base.get_mut(key), value.as_object()) {
            (Some(inner @ Json::Object(_)), Some(members)) => lay_over(inner, members),
            _ => base.set(key.as_str(), value.clone()),
        }
    }
}

fn context(facts: &Json, args: &Args, reads: &Reads) -> Result<Context, Refused> {
    if args.hidden_body == Some(Hidden::TooDeep) {
        return Err(TOO_DEEP);
    }
    let members = facts.as_object().into_iter().flat_map(Object::iter).map(|(key, json)| (key.lossy(), json));
    let mut context = BTreeMap::new();
    for (key, json) in members.chain([("args".into(), &args.json)]) {
        check(json, MAX_NESTING).map_err(|refused| refused.within(&key))?;
        context.extend(reads.at(&[&key]).and_then(|reads| value(json, reads)).map(|value| (key.into(), value)));
    }
    Ok(Context::Value(Arc::new(context)))
}

/// What Cedar's own reader refuses anywhere in a context, whether or not a rule reads it.
fn check(json: &Json, room: usize) -> Result<(), Refused> {
    let inner = || room.checked_sub(1).ok_or(TOO_DEEP);
    match json {
        Json::String(string) => text(string).map(drop),
        Json::Array(items) => {
            let room = inner()?;
            let mut items = items.iter().filter(|item| !item.is_null()).enumerate();
            items.try_for_each(|(index, item)| {
                check(item, room).map_err(|refused| refused.within(&format!("[{index}]")))
            })
        }
        Json::Object(members) => {
            let room = inner()?;
            let present = || members.iter().filter(|(_, json)| !json.is_null());
            for (key, json) in present() {
                let key = text(key)?;
                if matches!(key, "__entity" | "__extn") {
                    return Err(Refused::Reserved(format!(".{key}")));
                }
                check(json, room).map_err(|refused| refused.within(&format!(".{key}")))?;
            }
            match members.get("__expr") {
                Some(Json::String(_)) if present().count() == 1 => {
                    Err(Refused::Unreadable("an object holds only the reserved key `__expr`"))
                }
                _ => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

/// Cedar has no null, which is dropped, and no fractions, which become strings.
fn value(json: &Json, reads: &Reads) -> Option<Value> {
    let member = |name: &str, json| Some((name.to_owned(), value(json, reads.at(&[name])?)?));
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => json.as_safe_integer().map_or_else(|| number_text(*number).into(), Value::from),
        Json::String(string) => string.lossy().as_ref().into(),
        Json::Array(items) => {
            Value::set(items.iter().filter(|_| reads.is_whole).filter_map(|item| value(item, reads)), None)
        }
        Json::Object(members) if reads.is_whole => {
            Value::record(members.iter().filter_map(|(key, json)| member(&key.lossy(), json)), None)
        }
        Json::Object(members) => {
            Value::record(reads.members.keys().filter_map(|name| member(name, members.get(name)?)), None)
        }
    })
}

fn text(text: &Text) -> Result<&str, Refused> {
    text.as_str().ok_or(Refused::Unreadable("a string holds half a surrogate pair"))
}

impl Refused {
    fn within(self, step: &str) -> Self {
        match self {
            Self::Reserved(path) => Self::Reserved(format!("{step}{path}")),
            other => other,
        }
    }
}

/// Cedar's JSON reader stops near 128 levels, of which the call round the context takes two.
const MAX_NESTING: usize = 125;
const TOO_DEEP: Refused = Refused::Unreadable("the body is nested too deeply");
