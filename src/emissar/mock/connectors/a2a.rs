//! Pass-through to the business's own A2A agent.

use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::Instant;

use crate::emissar::a2a::card::Endpoint;
use crate::emissar::a2a::client::{CallError, Received, Reply};
use crate::emissar::a2a::{Artifact, Client, Content, Message, Object, Part, Role, Task, TaskState};
use crate::emissar::config::{Connector, ConnectorKind};
use crate::emissar::contract::answer::Breakdown;
use crate::emissar::contract::exchange::Remote;
use crate::emissar::contract::limits::{self, cut};
use crate::emissar::contract::{Exchange, fields};
use crate::emissar::delivery;
use crate::emissar::mock::engine::{CallResult, Relay};
use crate::emissar::mock::{Event, Mock, Setup};
use crate::error::Flaw;
use crate::random;
use crate::redact::Redactor;

struct Agent<'a> {
    client: Client,
    connector: &'a Connector,
}

const TOKEN_FIX: &str = "put its token in the variable that `bearerTokenEnv` names";

pub(super) async fn send(mock: &Mock, setup: &Setup, task: &Exchange) -> Result<CallResult, Breakdown> {
    let agent = Agent::new(mock, setup, task)?;
    let relay = match agent.client.send(&next_message(task), false).await.map_err(|error| agent.breakdown(error))? {
        Reply::Task(theirs) => relay(agent.redacted(theirs)?)?,
        Reply::Message(message) => {
            let message = relayable(agent.redacted(message)?.parts, limits::MESSAGE_CHARS)?;
            Relay { state: TaskState::Completed, message, artifacts: Vec::new(), remote: None }
        }
    };
    Ok(CallResult::Relayed(relay))
}

pub(in crate::emissar::mock) async fn ask_agent(mock: &Mock, setup: &Setup, task: &Exchange) -> CallResult {
    let asked = async {
        let agent = Agent::new(mock, setup, task)?;
        let theirs = agent.client.get(remote_id(task), Some(0)).await.map_err(|error| agent.breakdown(error))?;
        relay(agent.redacted(theirs)?)
    };
    asked.await.map_or_else(CallResult::Failed, CallResult::Relayed)
}

/// The caller's task is canceled whatever the agent answers, so a failure is only logged.
pub(in crate::emissar::mock) async fn cancel_agent(mock: &Mock, setup: &Setup, task: &Exchange) {
    let canceled = async {
        let agent = Agent::new(mock, setup, task)?;
        agent.client.cancel(remote_id(task)).await.map_err(|error| agent.breakdown(error))
    };
    if let Err(breakdown) = canceled.await {
        mock.events.emit(Event::warning(
            Some(&task.id),
            format!("the agent's own task was not canceled: {}", breakdown.reason),
        ));
    }
}

impl<'a> Agent<'a> {
    fn new(mock: &Mock, setup: &'a Setup, task: &Exchange) -> Result<Self, Breakdown> {
        let Some(connector @ Connector { kind: ConnectorKind::A2a(url), .. }) =
            setup.tenant.skill(&task.skill).map(|skill| &skill.connector)
        else {
            return Err(Breakdown::errored(Flaw::new(
                format!("{} no longer passes through to the agent that has this task", task.skill),
                "restore its connector, or start a new task",
            )));
        };
        let mut client = Client::new(
            mock.http.clone(),
            Endpoint { url: url.clone(), tenant: connector.tenant.clone() },
            Instant::now() + connector.budget,
        );
        client.max_bytes = limits::ANSWER_BYTES;
        client.headers.push("User-Agent", delivery::USER_AGENT);
        client.bearer = setup.bearer_tokens.get(&connector.name).cloned();
        Ok(Self { client, connector })
    }

    /// Reads what the agent sent again, without the token.
    fn redacted<T: DeserializeOwned>(&self, received: Received<T>) -> Result<T, Breakdown> {
        let read = Received::read(self.redactor().json(received.json));
        read.map(|read| read.value).map_err(|why| self.unreadable(&why))
    }

    fn breakdown(&self, error: CallError) -> Breakdown {
        let url = &self.client.endpoint.url;
        match error {
            CallError::Transport(failure) => delivery::breakdown(url, &failure, self.connector.budget),
            CallError::Rpc(error, response) => {
                let message = self.redactor().text(&error.words());
                let message = cut(&message, limits::DESCRIPTION_CHARS);
                let fix = match (response.status, error.code) {
                    (401 | 403, _) => TOKEN_FIX,
                    (_, -32601 | -32009) => "it must take A2A 1.0 at that very URL",
                    _ => "its own log should say why",
                };
                Breakdown::errored(Flaw::new(format!("{url} answered JSON-RPC error {}: {message}", error.code), fix))
            }
            CallError::Unreadable(why, response) if response.is_success() => {
                self.unreadable(&why.replace(&response.summary(), &response.summary_without(&self.redactor())))
            }
            CallError::Unreadable(_, response) => {
                let fix = match response.status {
                    401 | 403 => TOKEN_FIX,
                    300..=399 => "redirects are not followed, so give the final URL",
                    404 | 405 => "`url` must be the JSON-RPC endpoint itself",
                    _ => "its own log should say why",
                };
                let summary = response.summary_without(&self.redactor());
                Breakdown::http_status(response.status, Flaw::new(format!("{url} answered {summary}"), fix))
            }
            CallError::Local(error) => Breakdown::errored(error.into()),
        }
    }

    fn unreadable(&self, why: &str) -> Breakdown {
        Breakdown::unreadable(Flaw::new(
            format!(
                "{} did not answer as an A2A agent: {}",
                self.client.endpoint.url,
                cut(&self.redactor().text(why), limits::DESCRIPTION_CHARS)
            ),
            "check that `url` is its JSON-RPC endpoint, and what it sends",
        ))
    }

    fn redactor(&self) -> Redactor<'_> {
        Redactor::for_data(self.client.bearer.as_ref().map(|token| token.expose()))
    }
}

/// The texts that the agent has not had yet, then the fields that it has not had, as the rules checked them.
fn next_message(task: &Exchange) -> Message {
    let already_sent = task.remote.as_ref().and_then(|_| task.calls.iter().nth_back(1)).map_or(0, |call| call.turn);
    let unsent = || task.turns().skip(already_sent).flat_map(|turn| &turn.parts);
    let mut parts: Vec<_> = unsent().filter_map(Part::as_text).map(Part::text).collect();
    let fields = fields::merge(unsent().filter_map(Part::as_object));
    if !fields.is_empty() || parts.is_empty() {
        parts.push(Part::data(fields));
    }
    Message {
        role: Role::User,
        parts,
        message_id: random::uuid(),
        task_id: task.remote.as_ref().map(|remote| remote.task_id.clone()),
        context_id: task.remote.as_ref().and_then(|remote| remote.context_id.clone()),
        metadata: Object::from_iter([(fields::SKILL.into(), Value::from(task.skill.as_str()))]),
    }
}

fn remote_id(task: &Exchange) -> &str {
    task.remote.as_ref().map_or("", |remote| &remote.task_id)
}

fn relay(theirs: Task) -> Result<Relay, Breakdown> {
    if theirs.id.is_empty() {
        return Err(Breakdown::unreadable(Flaw::new(
            "the agent's task has an empty `id`",
            "give it one, so that it can be continued",
        )));
    }
    let artifact = |(index, artifact): (usize, Artifact)| {
        Ok(Artifact {
            // Without an id of its own, its place is what makes a repeat recognisable.
            artifact_id: if artifact.artifact_id.is_empty() {
                format!("artifact-{}", index + 1)
            } else {
                artifact.artifact_id
            },
            name: artifact.name.map(|name| cut(&name, limits::NAME_CHARS).into()),
            description: artifact.description.map(|text| cut(&text, limits::DESCRIPTION_CHARS).into()),
            parts: relayable(artifact.parts, limits::TEXT_CHARS)?,
        })
    };
    Ok(Relay {
        state: theirs.status.state,
        message: relayable(theirs.status.message.unwrap_or_default().parts, limits::MESSAGE_CHARS)?,
        artifacts: theirs.artifacts.into_iter().enumerate().map(artifact).collect::<Result<_, _>>()?,
        remote: Some(Remote { task_id: theirs.id, context_id: theirs.context_id, asked_at: None }),
    })
}

/// Text and data only.
fn relayable(parts: Vec<Part>, text_chars: usize) -> Result<Vec<Part>, Breakdown> {
    let kept = |part: Part| match &part.content {
        Content::Text(text) => Some(Ok(Part { content: Content::Text(cut(text, text_chars).into()), ..part })),
        Content::Data(data) => Some(super::check_depth(data).map(|()| part)),
        Content::Raw(_) | Content::Url(_) => None,
    };
    parts.into_iter().filter_map(kept).take(limits::PARTS).collect()
}
