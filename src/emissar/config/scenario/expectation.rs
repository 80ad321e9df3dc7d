//! `expect`: what must be true after a step.

use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::emissar::a2a::{Object, TaskState};
use crate::emissar::contract::Reason;
use crate::spelling::suggest;
use crate::toml_file::JsonTable;

/// What is left out may be anything, but for a failed task or a refused call.
#[derive(Debug, Clone, Default)]
pub struct Expectation {
    pub state: Option<TaskState>,
    /// A piece of the status message, or of the refusal's.
    pub message: Option<String>,
    /// A piece of one of the artifacts' text parts.
    pub text: Option<String>,
    /// Values that the artifacts' data parts hold, among any others.
    pub data: Object,
    /// The call is refused, for this reason.
    pub error: Option<Reason>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Table {
    /// The task's state.
    #[schemars(with = "Option<String>")]
    state: Option<State>,
    /// A piece of the status message, or of the refusal's.
    message: Option<String>,
    /// A piece of one of the artifacts' text parts.
    text: Option<String>,
    /// Values that the artifacts' data parts hold, among any others.
    data: Option<JsonTable>,
    /// The call is refused, for this reason.
    #[schemars(with = "Option<String>")]
    error: Option<ExpectedError>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct State(TaskState);

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct ExpectedError(Reason);

impl Expectation {
    pub(super) fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = Table::json_schema(generator);
        schema.insert("type".into(), ["object", "string"].into());
        schema
    }
}

impl<'de> Deserialize<'de> for Expectation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StateOrTable)
    }
}

/// Unlike an untagged enum, this keeps a mistake inside the table at its own key.
struct StateOrTable;

impl<'de> Visitor<'de> for StateOrTable {
    type Value = Expectation;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a state such as \"completed\", or a table such as { state = \"completed\", data = { … } }")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Expectation, E> {
        let State(state) = name.to_owned().try_into().map_err(E::custom)?;
        Ok(Expectation { state: Some(state), ..Expectation::default() })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Expectation, A::Error> {
        let Table { state, message, text, data, error } = Table::deserialize(MapAccessDeserializer::new(map))?;
        if error.is_some() && (state.is_some() || text.is_some() || data.is_some()) {
            return Err(A::Error::custom("a refused call gives no task, so `error` goes only with `message`"));
        }
        let data = data.map(|data| data.0).unwrap_or_default();
        Ok(Expectation { state: state.map(|state| state.0), message, text, data, error: error.map(|error| error.0) })
    }
}

impl TryFrom<String> for State {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        use TaskState::{AuthRequired, Canceled, Completed, Failed, InputRequired, Rejected, Working};
        const SEEN: [TaskState; 7] = [Completed, InputRequired, AuthRequired, Working, Rejected, Failed, Canceled];
        name.parse().ok().filter(|state| SEEN.contains(state)).map(Self).ok_or_else(|| {
            let fix = match name.as_str() {
                "needs_human" => "a task under review is `working`".into(),
                _ => suggest(&name, &SEEN.map(TaskState::short_name)),
            };
            format!("Front Door has no state `{name}`; {fix}")
        })
    }
}

impl TryFrom<String> for ExpectedError {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Reason::ALL.iter().find(|reason| reason.name() == name).map(|reason| Self(*reason)).ok_or_else(|| {
            let known: Vec<_> = Reason::ALL.iter().map(|reason| reason.name()).collect();
            format!("Front Door has no error `{name}`; {}", suggest(&name, &known))
        })
    }
}
