//! One refused request: why, and what arrived.

use askama::Template;
use axum::extract::Path;

use super::frame::Section;
use super::{Page, Problem, Served};
use crate::emissar::a2a::rpc::RpcError;
use crate::emissar::mock::recent::{KEPT, RefusedCall};
use crate::emissar::mock::timeline::{Block, json, when};

#[derive(Template)]
#[template(path = "refused.html")]
struct View<'a> {
    refusal: &'a RefusedCall,
    when: String,
    /// The diagnosed causes, or else the usual fix for this reason.
    why: Vec<Block>,
    request: Vec<Block>,
    excerpt: String,
}

pub(super) async fn show(mock: Served, Path(number): Path<u64>) -> Result<Page, Problem> {
    let refusal = mock.recent.refusals().into_iter().find(|refusal| refusal.number == number).ok_or_else(|| {
        let advice = format!("The mock keeps the last {KEPT} refused requests, and only until it stops.");
        Problem::missing("This refused request is not kept.", advice)
    })?;
    let causes = refusal.causes();
    let is_explained = !causes.is_empty() && refusal.fault.reason.accept_signature().is_some();
    let fix = RpcError::read(&refusal.fault.to_json()).filter(|_| !is_explained).map(|error| error.hint().into());
    let request = Block::facts([
        ("Method", refusal.method.clone()),
        ("Skill", refusal.skill.clone()),
        ("Task", refusal.task_id.clone()),
        ("Signature", Some(refusal.verification().map_or("not checked".into(), ToString::to_string))),
    ]);
    let view = View {
        refusal: &refusal,
        when: when(&refusal.at),
        why: fix.map(Block::Reason).into_iter().chain(Block::causes(causes)).collect(),
        request: request.into_iter().collect(),
        excerpt: serde_json::from_str(&refusal.excerpt).map_or_else(|_| refusal.excerpt.clone(), |value| json(&value)),
    };
    Ok(Page::new(Section::Tasks, format!("Refused: {}", refusal.fault.reason.name()), &view))
}
