//! `mock tasks` and `mock deliveries`.

use serde::Deserialize;
use serde_json::Value;

use super::target::MockArgs;
use crate::commands::{Context, Exit};
use crate::emissar::a2a::TaskState;
use crate::error::Result;
use crate::ui::Page;
use crate::ui::listing::JsonList;

pub async fn tasks(context: &Context, mock: MockArgs) -> Result<Exit> {
    let state =
        |task: &Value| TaskState::deserialize(&task["state"]).map(|state| state.to_string()).unwrap_or_default();
    let row = |task: &Value| [text(&task["id"]), text(&task["createdAt"]), text(&task["skill"]), state(task)];
    list(context, mock, "tasks", ["ID", "CREATED", "SKILL", "STATE"], row).await
}

pub async fn deliveries(context: &Context, mock: MockArgs) -> Result<Exit> {
    let row = |delivery: &Value| ["webhookId", "at", "taskId", "outcome"].map(|key| text(&delivery[key]));
    list(context, mock, "deliveries", ["WEBHOOK-ID", "SENT", "TASK", "OUTCOME"], row).await
}

async fn list(
    context: &Context,
    mock: MockArgs,
    name: &str,
    header: [&str; 4],
    row: impl Fn(&Value) -> [String; 4],
) -> Result<Exit> {
    let ui = &context.ui;
    let mut json = JsonList::default();
    let mut rows = Vec::new();
    let mut kept = Ok(());
    let take = |item: Value| {
        match ui.is_json() {
            true => kept = json.push(&item),
            false => rows.push(row(&item)),
        }
        kept.is_ok()
    };
    mock.running(context)?.each(name, take).await?;
    kept?;
    match ui.is_json() {
        true => json.print(ui, name)?,
        false if rows.is_empty() => ui.page(Page::new().line(&format!("The mock has no {name}."))),
        false => ui.page(Page::new().table(header, 3, rows)),
    }
    Ok(Exit::Done)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}
