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
use super::step::Block;
use super::{Page, Problem, Served, form, query, typed};
use crate::emissar::a2a::{Object, Part};
use crate::emissar::config::{Development, Skill};
use crate::emissar::contract::{A2A_PATH, Callers, fields};
use crate::emissar::mock::Mock;
use crate::emissar::mock::engine::call;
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
    problem: Option<String>,
}

#[derive(Deserialize)]
struct Asked {
    /// Starts from `reviewSample`.
    review: Option<String>,
    /// The task to continue.
    task: Option<String>,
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

pub(super) async fn list(mock: Served) -> Page {
    let setup = mock.setup();
    let skills = setup.tenant.skills.iter().map(|skill| (skill, rules(skill))).collect();
    Page::new(Section::Skills, "Skills", &List { skills })
}

pub(super) async fn show(mock: Served, Path(id): Path<String>, uri: Uri) -> Result<Page, Problem> {
    let (asked, skill): (Asked, _) = (query(&uri)?, find(&mock, &id)?);
    let continued = match &asked.task {
        Some(id) => mock.store.task(id).await?.map(|stored| stored.task),
        None => None,
    };
    let blank = || skill.rules.required_fields.iter().map(|name| (name.clone(), "".into())).collect();
    let drawn = skill.for_new_task(&Object::new());
    let sample = asked.review.and(drawn.review_sample.as_ref()).or(drawn.sample.as_ref());
    let mut fields: Object = sample.cloned().unwrap_or_else(blank);
    fields.extend(continued.iter().flat_map(|task| task.fields(task.turn())));
    let is_signed = skill.rules.callers != Callers::Any || continued.is_some_and(|task| task.agent_host().is_some());
    let draft = Draft {
        fields: format!("{:#}", Value::Object(fields)),
        text: String::new(),
        task: asked.task.unwrap_or_default(),
        signed: is_signed.then(String::new),
    };
    Ok(page(&skill, &draft, None))
}

/// The message takes the way of any other, from the rate limit on, but without leaving the process.
pub(super) async fn send(
    mock: Served,
    peer: Extension<Peer>,
    Path(id): Path<String>,
    body: Body,
) -> Result<Response, Problem> {
    let (draft, skill): (Draft, _) = (form(body).await?, find(&mock, &id)?);
    let parts = match draft.parts() {
        Ok(parts) => parts,
        Err(why) => return Ok(page(&skill, &draft, Some(why)).with_status(StatusCode::BAD_REQUEST).into_response()),
    };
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

fn page(skill: &Skill, draft: &Draft, problem: Option<String>) -> Page {
    Page::new(Section::Skills, &skill.name, &View { skill, rules: rules(skill), draft, problem })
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
