//! The list of tasks and refused requests, newest first.

use std::collections::BTreeSet;
use std::sync::Arc;

use askama::Template;
use http::Uri;
use serde::{Deserialize, Serialize};

use super::frame::Section;
use super::{PAGE_ROWS, Page, Problem, Served, query};
use crate::emissar::a2a::TaskState;
use crate::emissar::config::DEFAULT_PORT;
use crate::emissar::contract::Exchange;
use crate::emissar::contract::caller::Agent;
use crate::emissar::contract::exchange::short_id;
use crate::emissar::contract::limits::cut;
use crate::emissar::mock::Mock;
use crate::emissar::mock::recent::RefusedCall;
use crate::emissar::mock::timeline::{Badge, Tone, when, who};
use crate::emissar::store::{Listing, TaskFilter};
use crate::time::Time;

/// An empty filter admits everything.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Asked {
    state: String,
    skill: String,
    /// Templates reserve the word `caller`.
    #[serde(rename = "caller")]
    who: String,
    /// The newest task and the newest refusal that the page may hold.
    task: Option<i64>,
    refusal: Option<u64>,
}

#[derive(Template)]
#[template(path = "tasks.html")]
struct View<'a> {
    asked: &'a Asked,
    skills: BTreeSet<&'a str>,
    callers: BTreeSet<&'a str>,
    rows: Vec<Row>,
    /// The queries of the first page and of the next.
    newest: Option<String>,
    older: Option<String>,
    /// What to try, while there is nothing at all.
    first_command: Option<String>,
}

#[derive(Template)]
#[template(path = "candidates.html")]
struct Candidates<'a> {
    typed: &'a str,
    rows: Vec<Row>,
    has_more: bool,
}

struct Row {
    id: String,
    /// Empty for a refused request.
    short_id: String,
    href: String,
    at: Time,
    badge: Badge,
    skill: String,
    who: String,
    is_verified: bool,
    gist: String,
}

const REFUSED: &str = "refused";
const UNSIGNED: &str = Agent::UNSIGNED;
const STATES: [&str; 8] =
    ["working", "input-required", "auth-required", "completed", "rejected", "failed", "canceled", REFUSED];
const GIST_CHARS: usize = 300;

pub(super) async fn list(mock: Served, uri: Uri) -> Result<Page, Problem> {
    let asked: Asked = query(&uri)?;
    let from = if asked.state == REFUSED { 0 } else { asked.task.unwrap_or(i64::MAX) };
    let (tasks, groups) = mock.store.newest_tasks(asked.filter()?, from, PAGE_ROWS).await?;
    let (refusals, setup) = (mock.recent.refusals(), mock.setup());
    let (rows, next) = merge(tasks, refusals.iter().filter(|refusal| asked.admits(refusal)));

    let skills = setup.tenant.skills.iter().map(|skill| &skill.id).chain(groups.iter().map(|group| &group.skill));
    let agents = refusals.iter().filter_map(|refusal| refusal.verification()?.agent_host());
    let callers = groups.iter().map(|group| group.caller.as_str()).chain(agents).chain([UNSIGNED, &asked.who]);
    let link =
        |task, refusal| serde_urlencoded::to_string(Asked { task, refusal, ..asked.clone() }).unwrap_or_default();
    let view = View {
        asked: &asked,
        skills: skills.chain([&asked.skill]).map(String::as_str).filter(|skill| !skill.is_empty()).collect(),
        callers: callers.filter(|caller| !caller.is_empty()).collect(),
        rows,
        newest: asked.task.map(|_| link(None, None)),
        older: next.map(|(task, refusal)| link(Some(task), Some(refusal))),
        first_command: (groups.is_empty() && refusals.is_empty()).then(|| first_command(&mock)),
    };
    Ok(Page::new(Section::Tasks, "Tasks", &view))
}

/// The tasks that the start of an id fits.
pub(super) fn candidates(typed: &str, tasks: &[Exchange]) -> Page {
    let rows = tasks.iter().take(PAGE_ROWS).map(Row::task).collect();
    Page::new(Section::Tasks, "Which task?", &Candidates { typed, rows, has_more: tasks.len() > PAGE_ROWS })
}

/// A page of both lists by time, and the cursors of what is left of each.
fn merge<'a>(
    tasks: Listing<Exchange>,
    refusals: impl Iterator<Item = &'a Arc<RefusedCall>>,
) -> (Vec<Row>, Option<(i64, u64)>) {
    let (mut loaded, mut refusals) = (tasks.rows.iter().peekable(), refusals.peekable());
    let mut rows = Vec::new();
    // A task that was not loaded may be newer than the next refusal.
    while rows.len() < PAGE_ROWS && (loaded.peek().is_some() || tasks.next.is_none()) {
        let newest_task = loaded.peek().map(|(_, task)| task.created_at);
        let refusal = refusals.next_if(|refusal| newest_task.is_none_or(|at| refusal.at > at));
        match refusal.map(|refusal| Row::refusal(refusal)).or_else(|| Some(Row::task(&loaded.next()?.1))) {
            Some(row) => rows.push(row),
            None => break,
        }
    }
    let (task, refusal) = (loaded.peek().map(|(seq, _)| *seq).or(tasks.next), refusals.peek().map(|next| next.number));
    (rows, (task.is_some() || refusal.is_some()).then(|| (task.unwrap_or(0), refusal.unwrap_or(0))))
}

fn first_command(mock: &Mock) -> String {
    match mock.url.authority() == format!("127.0.0.1:{DEFAULT_PORT}") {
        true => "frontdoor smoke".into(),
        false => format!("frontdoor smoke --url {}", mock.url),
    }
}

impl Asked {
    fn filter(&self) -> Result<TaskFilter, Problem> {
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        let state = given(&self.state).filter(|state| state != REFUSED).map(|state| state.parse::<TaskState>());
        Ok(TaskFilter {
            state: state.transpose().map_err(Problem::bad_address)?,
            skill: given(&self.skill),
            caller: given(&self.who).map(|caller| if caller == UNSIGNED { String::new() } else { caller }),
        })
    }

    fn admits(&self, refusal: &RefusedCall) -> bool {
        let caller = refusal.verification().map(|check| check.agent_host().unwrap_or(UNSIGNED));
        let fits = |wanted: &str, own: Option<&str>| wanted.is_empty() || own == Some(wanted);
        self.refusal.is_none_or(|newest| refusal.number <= newest)
            && fits(&self.state, Some(REFUSED))
            && fits(&self.skill, refusal.skill.as_deref())
            && fits(&self.who, caller)
    }
}

impl Row {
    fn task(task: &Exchange) -> Self {
        Self {
            id: task.id.clone(),
            short_id: short_id(&task.id).into(),
            href: format!("/console/tasks/{}", task.id),
            at: task.created_at,
            badge: task.state.into(),
            skill: task.skill.clone(),
            who: who(&task.caller.verification).into(),
            is_verified: task.caller.verification.agent_host().is_some(),
            gist: cut(&task.gist(), GIST_CHARS).into(),
        }
    }

    fn refusal(refusal: &RefusedCall) -> Self {
        let is_about_signature = refusal.fault.reason.accept_signature().is_some();
        let cause = refusal.causes().into_iter().next().filter(|_| is_about_signature);
        let why = cause.map_or_else(|| refusal.fault.message.clone(), |cause| cause.explanation);
        let times = if refusal.count() > 1 { format!(" × {}", refusal.count()) } else { String::new() };
        Self {
            id: format!("refused-{}", refusal.number),
            short_id: String::new(),
            href: format!("/console/refused/{}", refusal.number),
            at: refusal.at,
            badge: Badge { label: REFUSED.into(), tone: Tone::Bad },
            skill: refusal.skill.clone().or_else(|| refusal.method.clone()).unwrap_or("unreadable".into()),
            who: refusal.verification().map_or("not checked", who).into(),
            is_verified: refusal.verification().is_some_and(|check| check.agent_host().is_some()),
            gist: format!("{}{times}: {}", refusal.fault.reason.name(), cut(&why, GIST_CHARS)),
        }
    }

    fn when(&self) -> String {
        when(&self.at)
    }
}
