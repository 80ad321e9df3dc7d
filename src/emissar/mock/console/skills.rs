//! The skills with their rules, and a form that sends one a message.

use askama::Template;
use axum::Extension;
use axum::body::Body;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use http::{StatusCode, Uri};
use serde::Deserialize;
use serde_json::{Value, json};

use super::frame::Section;
use super::{Page, Problem, Served, form, query, scrub, typed};
use crate::emissar::a2a::{Message, Object, Part};
use crate::emissar::config::{Development, Skill};
use crate::emissar::contract::caller::Verification;
use crate::emissar::contract::{A2A_PATH, Callers, Exchange, fields};
use crate::emissar::mock::Mock;
use crate::emissar::mock::engine::{call, check_continuity};
use crate::emissar::mock::timeline::Block;
use crate::emissar::store::TaskQuery;
use crate::error::Result;
use crate::http::Request;
use crate::http::server::Peer;
use crate::random;
use crate::sign::request::Signer;
use crate::time::{Time, roughly};

#[derive(Template)]
#[template(path = "skills.html")]
struct List<'a> {
    skills: Vec<(&'a Skill, Vec<Block>)>,
}

#[derive(Template)]
#[template(path = "skill.html")]
struct View<'a> {
    skill: &'a Skill,
    rules: Vec<Block>,
    draft: &'a Draft,
    fields: String,
    /// What the task that is being continued asked for.
    question: Option<String>,
    problem: Option<String>,
}

#[derive(Deserialize)]
struct Asked {
    /// Starts from `reviewSample`.
    review: Option<String>,
    /// The task to continue.
    #[serde(default)]
    task: String,
}

/// The form, as it was filled in.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Draft {
    fields: String,
    text: String,
    task: String,
    signed: Option<String>,
}

/// Of the tasks that the start of an id fits.
const SIMILAR_TASKS: u32 = 5;

pub(super) async fn list(mock: Served) -> Page {
    let setup = mock.setup();
    let skills = setup.tenant.skills.iter().map(|skill| (skill, rules(skill))).collect();
    Page::new(Section::Skills, "Skills", &List { skills })
}

pub(super) async fn show(mock: Served, Path(id): Path<String>, uri: Uri) -> Result<Page, Problem> {
    let (asked, skill): (Asked, _) = (query(&uri)?, find(&mock, &id)?);
    let unanswerable = |why| Problem::new(StatusCode::CONFLICT, "This task cannot be answered from here.", why);
    let continued = named(&mock, &asked.task).await?.map_err(unanswerable)?;
    if let Some(why) = typed(&asked.task).and_then(|_| why_unanswerable(&mock, &skill, continued.as_ref())) {
        return Err(unanswerable(why));
    }
    let rules = &skill.rules;
    let blank = || {
        Object::from_iter(rules.required_fields.iter().chain(&rules.amount_field).map(|name| (name.clone(), "".into())))
    };
    let fields = match &continued {
        // Never the sample: its values would be taken for the caller's.
        Some(task) => blank().into_iter().chain(task.fields(task.turn())).collect(),
        None => {
            let drawn = skill.for_new_task(&Object::new());
            asked.review.and(drawn.review_sample).or(drawn.sample).unwrap_or_else(blank)
        }
    };
    let is_signed = rules.callers != Callers::Any || continued.as_ref().is_some_and(|task| task.agent_host().is_some());
    let draft = Draft {
        fields: format!("{:#}", Value::Object(fields)),
        text: String::new(),
        task: continued.as_ref().map(|task| task.id.clone()).unwrap_or_default(),
        signed: is_signed.then(String::new),
    };
    Ok(page(&skill, &draft, continued.as_ref(), None))
}

/// The task that `id`, or the start of one, names. The error lists those that it fits, if they are several.
async fn named(mock: &Mock, id: &str) -> Result<Result<Option<Exchange>, String>> {
    let Some(start) = typed(id) else { return Ok(Ok(None)) };
    let mut found = mock.store.tasks(TaskQuery::starting(&start), 0, SIMILAR_TASKS).await?;
    let ids = Vec::from_iter(found.iter().map(|(_, task)| task.id.as_str())).join(", ");
    Ok(match found.len() {
        0 | 1 => Ok(found.pop().map(|(_, task)| task)),
        _ => Err(format!("More than one task's id starts like that, among them {ids}. Type more of it.")),
    })
}

fn why_unanswerable(mock: &Mock, skill: &Skill, task: Option<&Exchange>) -> Option<String> {
    match task {
        None => Some("There is no task with this id. `frontdoor mock reset` forgets every task.".into()),
        Some(task) if task.skill != skill.id => Some(format!("The task is for the skill {}.", task.skill)),
        Some(task) if !task.state.is_paused() => Some(format!("The task is {}, so it takes no message.", task.state)),
        Some(task) => why_not_ours(mock, task),
    }
}

/// Why a message from the console would get `CALLER_MISMATCH`, signed or not.
pub(super) fn why_not_ours(mock: &Mock, task: &Exchange) -> Option<String> {
    let setup = mock.setup();
    let own = Verification::Verified {
        agent_host: Development::origin().host().into(),
        keyid: String::new(),
        covers_body: true,
    };
    let rules = &setup.tenant.skill(&task.skill).filter(|_| task.turn() > 0)?.rules;
    let fault = check_continuity(rules, task, &own).err()?;
    Some(match task.agent_host() {
        Some(agent) => format!("Only {agent} can continue this task, and the console cannot sign as that agent."),
        None => fault.message,
    })
}

/// The message takes the way of any other, from the rate limit on, but without leaving the process.
pub(super) async fn send(
    mock: Served,
    peer: Extension<Peer>,
    Path(id): Path<String>,
    body: Body,
) -> Result<Response, Problem> {
    let (mut draft, skill): (Draft, _) = (form(body).await?, find(&mock, &id)?);
    let continued = named(&mock, &draft.task).await?.map_err(|why| format!("Nothing was sent. {why}"));
    let parts = match continued.clone().and(draft.parts()) {
        Ok(parts) => parts,
        Err(why) => {
            let page = page(&skill, &draft, continued.ok().flatten().as_ref(), Some(why));
            return Ok(page.with_status(StatusCode::BAD_REQUEST).into_response());
        }
    };
    draft.task = continued.ok().flatten().map_or(draft.task, |task| task.id);
    let request = request(&mock, &skill, &draft, parts)?;
    let (_, call) = call::parse(&request.body, None);
    let page = match mock.call(peer.address.ip(), &request, call.map(|call| call.operation)).await {
        Ok(task) => format!("/console/tasks/{}", task.id),
        Err(refused) => format!("/console/refused/{}", refused.number),
    };
    Ok(Redirect::to(&page).into_response())
}

fn request(mock: &Mock, skill: &Skill, draft: &Draft, parts: Vec<Part>) -> Result<Request> {
    let mut message =
        json!({"role": "ROLE_USER", "messageId": random::uuid(), "parts": parts, "metadata": {"skill": skill.id}});
    if let Some(task) = typed(&draft.task) {
        message["taskId"] = task.into();
    }
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}});
    let mut request = Request::post_json(&mock.url.with_target(A2A_PATH), call.to_string());
    request.headers.push("Host", mock.url.authority());
    request.headers.push("User-Agent", concat!("frontdoor-console/", env!("CARGO_PKG_VERSION")));
    if draft.signed.is_some() {
        Signer::new(mock.secrets.development_key.clone(), Development::origin()).sign(&mut request, Time::now())?;
    }
    Ok(request)
}

fn find(mock: &Mock, id: &str) -> Result<Skill, Problem> {
    let advice = "It is not in frontdoor.toml, or no longer. The Skills page lists those that are.";
    mock.setup().tenant.skill(id).cloned().ok_or_else(|| Problem::missing("There is no such skill.", advice))
}

fn page(skill: &Skill, draft: &Draft, continued: Option<&Exchange>, problem: Option<String>) -> Page {
    let question = continued.and_then(Exchange::status_message).and_then(Message::text);
    let fields = scrub::json(&draft.fields);
    Page::new(Section::Skills, &skill.name, &View { skill, rules: rules(skill), draft, fields, question, problem })
}

fn rules(skill: &Skill) -> Vec<Block> {
    let (rules, connector) = (&skill.rules, &skill.connector);
    let otherwise = if rules.step_up { "others are asked to step up" } else { "others are refused" };
    let callers = match rules.callers {
        Callers::Any => "anyone".into(),
        Callers::Signed => format!("signed; {otherwise}"),
        Callers::Known => format!("known; {otherwise}"),
    };
    let facts = Block::facts([
        ("Goes to", Some(connector.to_string())),
        ("Time budget", connector.url().map(|_| roughly(connector.budget))),
        ("Callers", Some(callers)),
        ("Required fields", Some(rules.required_fields.join(", ")).filter(|names| !names.is_empty())),
        ("Amount field", rules.amount_field.clone()),
        ("Review over", rules.threshold().map(|amount| amount.to_string())),
        ("Limit", rules.limit().map(|amount| amount.to_string())),
        ("Reports until refused", rules.refuse_after_reports.map(|count| count.to_string())),
    ]);
    facts.into_iter().collect()
}

impl Draft {
    fn parts(&self) -> Result<Vec<Part>, String> {
        let text = typed(&self.text).map(Part::text);
        let data = match typed(&self.fields).map(|fields| serde_json::from_str(&fields)) {
            None if text.is_none() => return Err("Nothing was sent: give some fields, or some text.".into()),
            None => None,
            Some(Ok(data @ Value::Object(_))) => Some(Part::data(data)),
            Some(Ok(other)) => {
                let found = fields::type_name(&other);
                return Err(format!("Nothing was sent: the fields are {found}. Write a JSON object, in braces."));
            }
            Some(Err(error)) => return Err(format!("Nothing was sent: the fields are not JSON ({error}).")),
        };
        Ok(text.into_iter().chain(data).collect())
    }
}
