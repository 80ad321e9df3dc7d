//! `--via zendesk`: the same commands, through the tickets and not the queue.

use std::time::Duration;

use serde_json::json;

use super::interview;
use crate::commands::{Context, Exit};
use crate::emissar::contract::review::Decision;
use crate::emissar::review::zendesk::{Account, Client, Desk};
use crate::error::{Code, Error, Result};
use crate::http;
use crate::time::Time;
use crate::ui::{self, Page};

#[derive(clap::Args)]
pub struct ViaArgs {
    /// Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket's number
    #[arg(long, value_name = "DESK", value_parser = ["zendesk"], conflicts_with_all = ["url", "secret_file", "ask_secret"])]
    via: Option<String>,
}

pub struct Session {
    account: Account,
    http: http::Client,
    timeout: Duration,
}

impl ViaArgs {
    pub fn session(&self, context: &Context, timeout: Duration) -> Result<Option<Session>> {
        if self.via.is_none() {
            return Ok(None);
        }
        let config = context.settings()?.config()?.zendesk()?.ok_or_else(|| {
            Error::new(Code::ConfigInvalid, "No Zendesk account is set up.")
                .hint("add a [zendesk] table to frontdoor.toml; docs/zendesk.md describes it")
        })?;
        Ok(Some(Session { account: Account::open(config)?, http: context.http()?, timeout }))
    }
}

impl Session {
    pub async fn list(&self, context: &Context, status: &str) -> Result<Exit> {
        let reviews = self.desk().list(status).await?;
        context.ui.result(&json!({"reviews": reviews}), || ui::review::tickets(&reviews, status, Time::now()));
        Ok(Exit::Done)
    }

    pub async fn decide(&self, context: &Context, id: Option<&str>, draft: Decision) -> Result<Exit> {
        let (ticket, Decision { decision: choice, note, .. }) = match id {
            Some(typed) => (self.desk().resolve(typed).await?, draft),
            None => self.choose(context, draft).await?,
        };
        let review = self.desk().decide(ticket, choice, note.as_deref()).await?;
        // Zendesk knows nothing else of the task.
        let task = review.task_id.as_ref().map(|id| json!({"id": id}));
        context.ui.result(&json!({"review": review, "task": task}), || ui::review::tagged(&review, choice));
        Ok(Exit::Done)
    }

    async fn choose(&self, context: &Context, draft: Decision) -> Result<(u64, Decision)> {
        let mut keyboard = interview::keyboard()?;
        let pending = self.desk().list("pending").await?;
        if pending.is_empty() {
            return Err(interview::none_pending());
        }
        keyboard.present(&ui::review::ticket_menu(&pending));
        let ticket = &pending[keyboard.choose("review", pending.len()).await.ok_or_else(interview::backed_out)?].ticket;
        keyboard.present(Page::for_stderr().optional("Subject", ticket.subject.as_ref()).field("Ticket", &ticket.url));
        let decision = interview::complete(context, &mut keyboard, &format!("ticket #{}", ticket.id), draft).await;
        Ok((ticket.id, decision.ok_or_else(interview::backed_out)?))
    }

    fn desk(&self) -> Desk<'_> {
        Desk(Client { account: &self.account, http: &self.http, timeout: self.timeout, retry_budget: self.timeout })
    }
}
