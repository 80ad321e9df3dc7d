//! Plays a scenario's steps, and sets what each expects beside what it got.

use serde_json::{Value, json};

use super::Progress;
use super::conversation::Conversation;
use super::derived::overtaken;
use super::pace::Purpose;
use crate::check::Finding;
use crate::check::Outcome::{Fail, Inconclusive};
use crate::emissar::a2a::{Object, Part, Task, TaskState};
use crate::emissar::config::placeholders::{self, FRESH};
use crate::emissar::config::{Action, Expectation, Placeholders, Scenario, Skill, Step};
use crate::emissar::contract::review::Choice;
use crate::emissar::contract::{fields, limits};
use crate::error::{Error, Result};

const SHOWN_CHARS: usize = 300;

/// `line` follows the step that is being played.
pub(super) async fn play(
    task: &mut Conversation<'_>,
    scenario: &Scenario,
    line: &mut Option<usize>,
) -> Progress<Finding> {
    let mut skill = None;
    let mut story = Vec::new();
    let mut captured = Object::new();
    let mut values = Placeholders::for_new_task(&Object::new());
    for (index, step) in scenario.steps.iter().enumerate() {
        *line = Some(step.line);
        let place = format!("step {} ({}, line {}): ", index + 1, step.action.key(), step.line);
        let placed = |finding: Finding| Finding { detail: format!("{place}{}", finding.detail), ..finding };
        if let Action::Send(named, _) = &step.action {
            task.close().await?;
            task.start_anew();
            skill = Some(&**named);
            values = values_for(task, named, &scenario.steps[index..]).await.map_err(placed)?;
        }
        let skill = skill.expect("the configuration puts a `send` first");
        captured.iter().for_each(|(name, value)| values.define(name, value.clone()));
        take(task, skill, &step.filled(&values)).await.map_err(placed)?;
        task.account(skill).await.map_err(placed)?;
        captured.extend(captures(task, step).map_err(placed)?);
        story.push(step.expect.error.map_or(task.state().short_name(), |reason| reason.name()));
    }
    Ok(Finding::pass(scenario.description.clone().unwrap_or_else(|| story.join(", then "))))
}

/// For the task that the first of `steps` starts. `--fresh` is run only if that task uses it.
async fn values_for(task: &Conversation<'_>, skill: &Skill, steps: &[Step]) -> Progress<Placeholders> {
    let later = steps[1..].iter().take_while(|step| !matches!(step.action, Action::Send(..)));
    let written: Value = steps[..1].iter().chain(later).map(Step::written).collect();
    let wanted: Vec<_> = placeholders::names(&written).into_iter().filter(|name| name.starts_with(FRESH)).collect();
    let fresh = match wanted.is_empty() {
        true => Object::new(),
        false => task.smoke.business.samples.fresh(&skill.id).await.map_err(|error| task.smoke.abort(error))?,
    };
    let values = Placeholders::for_new_task(&fresh);
    match wanted.into_iter().find(|name| !values.knows(name)) {
        Some(name) => Err(Inconclusive.because(
            format!("not run: nothing gives {{{{{name}}}}}"),
            format!("give --fresh a command that prints `{}`", &name[FRESH.len()..]),
        )),
        None => Ok(values),
    }
}

fn captures(task: &Conversation, step: &Step) -> Progress<Object> {
    let parts = task.task.iter().flat_map(|task| &task.artifacts).flat_map(|artifact| &artifact.parts);
    let data: Vec<Value> = parts.filter_map(Part::as_object).map(|data| data.clone().into()).collect();
    let found = step.captures.iter().map(|capture| {
        let value = data.iter().find_map(|data| capture.find(data)).ok_or_else(|| {
            let has = if data.is_empty() { format!("no data: it is {}", task.shown()) } else { shown(&json!(data)) };
            let detail = format!("there is nothing to capture at {}; the answer has {has}", capture.path);
            Fail.because(detail, "correct the system, or the step's `capture`")
        })?;
        Ok((capture.name.clone(), value.clone()))
    });
    found.collect()
}

async fn take(task: &mut Conversation<'_>, skill: &Skill, step: &Step) -> Progress {
    let (expect, mut is_signed) = (&step.expect, false);
    let result = match &step.action {
        Action::Send(_, message) | Action::Continue(message) => {
            is_signed = message.signed != Some(false);
            task.send(skill, message).await
        }
        Action::Decide { choice, note } => {
            decide(task, *choice, note.as_deref()).await?;
            Ok(())
        }
        Action::Cancel => task.cancel(Purpose::Checking).await,
    };
    let differences = match result {
        Err(error) if error.details().a2a_code.is_none() => return Err(error.into()),
        Err(error) if expect.error.is_some() => refusal_differences(expect, &error),
        Err(error) => {
            let refused = task.refusal(skill, error);
            let expected = expect.state.map_or("a task", TaskState::short_name);
            let detail = format!("expected {expected}, got a refusal: {}", refused.detail);
            return Err(unless_overtaken(task, Finding { detail, ..refused }).await);
        }
        Ok(()) => settled_differences(task, expect).await?,
    };
    if differences.is_empty() {
        return Ok(());
    }
    let detail = differences.join("; ");
    if task.state() == TaskState::Failed && expect.state != Some(TaskState::Failed) {
        return Err(task
            .failure(&format!("expected {}, but it ", expect.state.map_or("an answer", TaskState::short_name)))
            .await);
    }
    match (is_signed && task.is_step_up()).then(|| task.step_up(skill)) {
        Some(unserved @ Finding { outcome: Inconclusive, .. }) => Err(unserved),
        _ => Err(unless_overtaken(task, Fail.because(detail, "correct the system, or the step's `expect`")).await),
    }
}

/// An approval that somebody else gave first serves as well. What follows shows whether it was one.
async fn decide(task: &mut Conversation<'_>, choice: Choice, note: Option<&str>) -> Progress {
    if task.decide(choice, note).await? {
        return Ok(());
    }
    match task.overtaken_by().await {
        Some(_) if choice == Choice::Approve => Ok(()),
        Some(other) => Err(overtaken(&other)),
        None => Err(Fail.because(
            format!("expected a review to decide, got {}", task.shown()),
            "send an amount over `reviewAmountOver`, or a request that the system answers with `needs_human`",
        )),
    }
}

async fn unless_overtaken(task: &Conversation<'_>, finding: Finding) -> Finding {
    let Some(other) = task.overtaken_by().await else { return finding };
    let overtaken = overtaken(&other);
    Finding { detail: format!("{}, but {}", finding.detail, overtaken.detail), ..overtaken }
}

async fn settled_differences(task: &mut Conversation<'_>, expect: &Expectation) -> Result<Vec<String>> {
    // `working` is judged as it was answered, since it may not last.
    if expect.state != Some(TaskState::Working) {
        task.settle().await?;
    }
    let state = task.state();
    let wanted = match (expect.error, expect.state) {
        (Some(reason), _) => Some(format!("the refusal {}", reason.name())),
        (_, Some(wanted)) => (wanted != state).then(|| format!("state {wanted}")),
        (None, None) => (state == TaskState::Failed).then(|| "an answer".into()),
    };
    Ok(match (wanted, &task.task) {
        (Some(wanted), _) => vec![format!("expected {wanted}, got {}", limits::shortened(&task.shown(), SHOWN_CHARS))],
        (None, Some(task)) => value_differences(expect, task),
        (None, None) => Vec::new(),
    })
}

fn refusal_differences(expect: &Expectation, error: &Error) -> Vec<String> {
    let details = error.details();
    match expect.error.filter(|reason| details.code != reason.name()) {
        Some(reason) => vec![format!("expected the refusal {}, got {}", reason.name(), details.code)],
        None => Vec::from_iter(lacks("message", expect.message.as_deref(), &Vec::from_iter(details.cause.as_deref()))),
    }
}

fn value_differences(expect: &Expectation, task: &Task) -> Vec<String> {
    let parts = || task.artifacts.iter().flat_map(|artifact| &artifact.parts);
    let mut found = Vec::new();
    found.extend(lacks("message", expect.message.as_deref(), &Vec::from_iter(task.status_text().as_deref())));
    found.extend(lacks("text", expect.text.as_deref(), &Vec::from_iter(parts().filter_map(Part::as_text))));
    for (name, wanted) in &expect.data {
        let path = format!("data.{name}");
        let candidates = parts().filter_map(|part| part.as_object()?.get(name));
        let nearest = candidates.map(|actual| differences(&path, wanted, Some(actual))).min_by_key(Vec::len);
        found.extend(nearest.unwrap_or_else(|| {
            let names: Vec<_> = parts().filter_map(Part::as_object).flat_map(|data| data.keys()).collect();
            vec![format!("{path}: expected {}, got nothing; the data has {}", shown(wanted), shown(&json!(names)))]
        }));
    }
    found
}

/// An object may have more members than were asked for, at any depth. An array has just the listed items.
fn differences(path: &str, wanted: &Value, actual: Option<&Value>) -> Vec<String> {
    match (wanted, actual) {
        (Value::Object(wanted), Some(Value::Object(actual))) => {
            wanted.iter().flat_map(|(name, it)| differences(&format!("{path}.{name}"), it, actual.get(name))).collect()
        }
        (Value::Array(wanted), Some(Value::Array(actual))) if wanted.len() == actual.len() => {
            let items = wanted.iter().enumerate();
            items.flat_map(|(index, it)| differences(&format!("{path}[{index}]"), it, actual.get(index))).collect()
        }
        (_, Some(actual)) if fields::same(wanted, actual) => Vec::new(),
        _ => vec![format!("{path}: expected {}, got {}", shown(wanted), actual.map_or("nothing".into(), shown))],
    }
}

fn lacks(key: &str, piece: Option<&str>, texts: &[&str]) -> Option<String> {
    let piece = piece.filter(|piece| !texts.iter().any(|text| text.contains(piece)))?;
    let actual = if texts.is_empty() { "nothing".into() } else { shown(&texts.join("\n").into()) };
    Some(format!("{key}: expected to contain {}, got {actual}", json!(piece)))
}

fn shown(value: &Value) -> String {
    limits::shortened(&value.to_string(), SHOWN_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_may_hold_more_than_is_expected_and_each_difference_has_its_path() {
        let actual = json!({"id": 7, "total": 6.0, "lines": [{"sku": "a", "n": 1}], "tags": [1, 2]});
        assert!(differences("data", &json!({"total": 6, "lines": [{"sku": "a"}]}), Some(&actual)).is_empty());
        assert_eq!(
            differences("data", &json!({"id": "7", "lines": [{"sku": "b", "kg": 1}], "tags": [1]}), Some(&actual)),
            [
                r#"data.id: expected "7", got 7"#,
                r#"data.lines[0].sku: expected "b", got "a""#,
                "data.lines[0].kg: expected 1, got nothing",
                "data.tags: expected [1], got [1,2]",
            ]
        );
    }
}
