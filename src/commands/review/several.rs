//! One decision for several reviews: all are found and shown first, and then decided one at a time.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::filter::FilterArgs;
use crate::commands::{Context, Exit};
use crate::emissar::contract::review::Decision;
use crate::emissar::review::Source;
use crate::error::{Code, Error, Result};
use crate::text::counted;
use crate::ui::{self, Mark, Page};

const NOTHING: &str = "Nothing was decided.";
/// Of the reviews that the question is about.
const SHOWN: usize = 20;

pub async fn fitting(context: &Context, source: &Source, filters: &FilterArgs) -> Result<Vec<Value>> {
    let picked = filters.pick(context, source, "pending", |review, _| review).await?;
    if picked.is_empty() {
        return Err(Error::new(Code::ReviewNotFound, NOTHING)
            .cause("no pending review fits")
            .hint("`frontdoor review list` shows those that are pending"));
    }
    Ok(picked.into_iter().map(|(_, review)| review).collect())
}

/// One that is named twice, as by its own id and its task's, counts once.
pub async fn named(source: &Source, typed: &[String]) -> Result<Vec<Value>> {
    let mut reviews = IndexMap::new();
    for typed in typed {
        let about = |code, why: String| {
            Error::new(code, NOTHING).cause(why).hint(format!("leave out `{typed}`, or correct it"))
        };
        let review = match async { source.show(&source.resolve(typed).await?).await }.await {
            Err(error) if error.is(Code::ReviewNotFound) => {
                Err(about(Code::ReviewNotFound, format!("there is no review `{typed}`")))
            }
            other => other,
        }?;
        if let Some(status) = review["status"].as_str().filter(|status| *status != "pending") {
            return Err(about(Code::ReviewClosed, format!("review `{typed}` is already {status}")));
        }
        reviews.insert(source.key(&review), review);
    }
    Ok(reviews.into_values().collect())
}

pub async fn decide(context: &Context, source: &Source, reviews: Vec<Value>, decision: &Decision) -> Result<Exit> {
    let ui = &context.ui;
    agree(context, source, &reviews, decision)?;
    let count = reviews.len();
    let mut left = reviews.iter().map(|review| source.key(review)).zip(1..).peekable();
    let mut decisions = Vec::new();
    let mut overtaken = Vec::new();
    let mut stopped_by = None;
    let mut has_failed = false;
    while let Some((key, place)) = left.peek().filter(|_| !has_failed) {
        let spinner = ui.spinner().with_message(format!("{place}/{count}"));
        let outcome = source.decide(key, decision).await;
        drop(spinner);
        match outcome {
            Ok(decided) => {
                if !ui.is_json() {
                    ui.page(&ui::review::one_of(source, &decided, decision.decision, *place, count));
                }
                has_failed = decided.has_failed();
                decisions.push(decided);
            }
            Err(error) if error.is(Code::ReviewClosed) => {
                ui.warn(&format!("{place}/{count} Passed over review {key}. {error}"));
                overtaken.push(key.clone());
            }
            Err(error) => {
                ui.warn(&format!(
                    "{place}/{count} Review {key} may or may not be decided; `frontdoor review show` says."
                ));
                stopped_by = Some(error);
                break;
            }
        }
        left.next();
    }

    let undecided = Vec::from_iter(left.map(|(key, _)| key));
    let is_whole = decisions.len() == count && !has_failed;
    let mut json = json!({"decisions": decisions, "overtaken": overtaken, "undecided": undecided});
    if let Some(error) = &stopped_by {
        json["error"] = ui::errors::to_json(error)["error"].take();
    }
    ui.result(&json, || {
        let done = format!("{} of {} decided", decisions.len(), counted(count, "review"));
        let mut page = Page::new();
        match undecided.len() {
            _ if is_whole => page.line(&format!("{done}.")),
            left if has_failed => page
                .marked(Mark::Fail, &format!("Stopped at the first task that failed: {done}, {left} still pending."))
                .detail("Fix", "mend the cause, and then approve the rest; a failed task cannot be approved again"),
            _ => page.marked(Mark::Fail, &format!("Only {done}.")),
        };
        ui::review::setbacks(&mut page, &decisions, decision.decision);
        page
    });
    match stopped_by {
        Some(error) if ui.is_json() => Ok(error.details().kind.into()),
        Some(error) => Err(error),
        None => Ok(is_whole.into()),
    }
}

fn agree(context: &Context, source: &Source, reviews: &[Value], decision: &Decision) -> Result<()> {
    let is_unverified =
        |review: &&Value| review["caller"]["verification"]["status"].as_str().is_some_and(|it| it != "verified");
    if let Some(review) = reviews.iter().find(is_unverified).filter(|_| decision.report) {
        return Err(Error::new(Code::NobodyToReport, NOTHING)
            .cause(format!("the caller of review {} is not verified, so it cannot be reported", source.key(review)))
            .hint("name the agent with --agent, or decide without --report-agent"));
    }
    let consequence = ui::review::consequence(source, reviews, decision);
    if context.global.yes {
        context.ui.note(&consequence);
        return Ok(());
    }
    let mut list = ui::review::menu(source, &reviews[..reviews.len().min(SHOWN)]);
    if reviews.len() > SHOWN {
        list.line(&format!("… and {} more", reviews.len() - SHOWN));
    }
    context.ui.before_question(&list);
    context.ui.confirm(NOTHING, &consequence)
}
