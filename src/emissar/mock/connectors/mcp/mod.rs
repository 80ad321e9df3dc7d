//! Pass-through to the business's MCP server: a turn becomes one tool call, and its result the answer.
//!
//! rmcp speaks the protocol. [`session`] finds the server's revision and makes the call, and
//! [`transport`] carries rmcp's messages within Front Door's limits.

mod answer;
mod events;
mod session;
mod transport;
mod trouble;

use rmcp::model::{CallToolRequestParams, CallToolResponse, CallToolResult};
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use crate::emissar::a2a::{Artifact, Object, Part};
use crate::emissar::config::Skill;
use crate::emissar::contract::answer::{Breakdown, DEFAULT_ARTIFACT_NAME, Status};
use crate::emissar::contract::limits::{self, cut};
use crate::emissar::contract::{Answer, Input};
use crate::emissar::mock::engine::CallResult;
use crate::emissar::mock::{Mock, Setup};
use crate::error::Flaw;
use crate::http::{Failure, HttpUrl};
use transport::Transport;
use trouble::McpError;

pub(super) async fn call(
    mock: &Mock,
    setup: &Setup,
    skill: &Skill,
    url: &HttpUrl,
    input: &Input,
) -> Result<CallResult, Breakdown> {
    let (tool, budget) = (&skill.tool, skill.connector.budget);
    let deadline = Instant::now() + budget;
    let token = setup.bearer_tokens.get(&skill.connector.name).cloned();
    let transport = Transport::new(mock.http.clone(), url.clone(), token, deadline);
    let params = CallToolRequestParams::new(tool.clone()).with_arguments(arguments(skill, input));
    let outcome = timeout_at(deadline, session::call_tool(&transport, params)).await;
    tokio::spawn(transport.close());
    let response = outcome
        .unwrap_or(Err(McpError::Transport(Failure::Timeout(budget))))
        .map_err(|trouble| trouble.breakdown(url, budget))?;
    match response {
        CallToolResponse::Complete(result) => answer(tool, result).map(CallResult::Answered),
        CallToolResponse::InputRequired(_) => Err(Breakdown::errored(Flaw::new(
            format!("the tool {tool} asked for more input, which Front Door cannot give"),
            "take it as an argument, and list that in `requiredFields`",
        ))),
        _ => Err(Breakdown::unreadable(Flaw::new(
            format!("the tool {tool} started an MCP task, which Front Door does not follow"),
            "return the result itself",
        ))),
    }
}

fn arguments(skill: &Skill, input: &Input) -> Object {
    let mut arguments = input.fields.clone();
    if let Some(name) = skill.text_argument.as_ref().filter(|_| !input.text.is_empty()) {
        arguments.entry(name).or_insert_with(|| input.text.join("\n\n").into());
    }
    arguments
}

fn answer(tool: &str, result: CallToolResult) -> Result<Answer, Breakdown> {
    let texts: Vec<_> = result.content.iter().filter_map(|block| Some(block.as_text()?.text.as_str())).collect();
    if result.is_error == Some(true) {
        return Err(tool_error(tool, cut(&texts.join("\n"), limits::MESSAGE_CHARS)));
    }
    let data = match result.structured_content {
        None | Some(Value::Null) => None,
        Some(object @ Value::Object(_)) => Some(object),
        // Front Door's data parts are objects. This is the wrapper that the Python SDK uses.
        Some(other) => Some(json!({"result": other})),
    };
    data.iter().try_for_each(super::check_depth)?;
    let texts = texts.iter().take(limits::PARTS - data.iter().len());
    let parts: Vec<_> =
        texts.map(|text| Part::text(cut(text, limits::TEXT_CHARS))).chain(data.map(Part::data)).collect();
    // An artifact needs a part.
    let artifact = (!parts.is_empty()).then(|| Artifact {
        name: Some(DEFAULT_ARTIFACT_NAME.into()),
        parts,
        ..Artifact::default()
    });
    Ok(Answer { status: Status::Completed, message: None, artifacts: artifact.into_iter().collect(), amount: None })
}

fn tool_error(tool: &str, text: &str) -> Breakdown {
    if text.trim().is_empty() {
        return Breakdown::errored(Flaw::new(
            format!("the tool {tool} answered `isError` with no text"),
            "add a text block that tells the caller why",
        ));
    }
    let quoted = cut(text, limits::DESCRIPTION_CHARS);
    let reason = Flaw::new(
        format!("the tool {tool} answered `isError`: {quoted}"),
        "if that is unexpected, check the skill's `tool`, `textArgument` and `requiredFields` against the tool's arguments",
    );
    Breakdown { told: text.into(), reason }
}
