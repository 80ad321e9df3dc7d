//! Which door's past a command reads, and which of its receipts.

use std::path::PathBuf;

use crate::commands::Context;
use crate::door::config::ConfigFile;
use crate::door::history::{Entry, Filter, History, Statement, archive};
use crate::door::keys::VerifyingKey;
use crate::door::receipt::verify::Verifier;
use crate::error::{Error, Result};
use crate::files;
use crate::time::{Time, parse_end, parse_start};
use crate::ui;

#[derive(clap::Args)]
pub struct HistoryArgs {
    /// The door's configuration
    #[arg(long, value_name = "FILE", default_value = ConfigFile::DEFAULT_NAME)]
    pub door: PathBuf,
    /// The public key of another door that shares the log. This and the next can be repeated
    #[arg(long, value_name = "FILE")]
    issuer_key: Vec<PathBuf>,
    /// The receipts folder of another door that shares the log
    #[arg(long, value_name = "DIR")]
    receipts: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct QueryArgs {
    #[command(flatten)]
    pub history: HistoryArgs,
    /// Read this archive of `door prune`, and not the log. It can be repeated
    #[arg(long, value_name = "FILE")]
    pub archive: Vec<PathBuf>,
    /// Only this agent, whether it proved its name or claimed it. This and the next can be repeated
    #[arg(long, value_name = "NAME")]
    agent: Vec<String>,
    /// Only this route
    #[arg(long, value_name = "NAME")]
    route: Vec<String>,
    /// Only what the policy allowed, or denied
    #[arg(long, value_parser = ["allow", "deny"], ignore_case = true)]
    decision: Option<String>,
    /// Only requests from this time on: 2026-09-28T15:12:40Z, a date in UTC, Unix seconds, or an age such as 7d or 90m
    #[arg(long, value_name = "TIME", value_parser = parse_start)]
    since: Option<Time>,
    /// Only requests up to this time; a date means its whole day
    #[arg(long, value_name = "TIME", value_parser = parse_end)]
    until: Option<Time>,
}

impl HistoryArgs {
    pub fn door(&self) -> Result<(ConfigFile, Verifier)> {
        let door = ConfigFile::load(&self.door)?;
        let mut verifier = Verifier::of_door(&door)?;
        verifier.issuer_keys.extend(VerifyingKey::load_all(&self.issuer_key)?);
        for folder in &self.receipts {
            folder.read_dir().map_err(|error| files::unreadable(folder, &error))?;
        }
        Ok((door, verifier))
    }

    pub async fn open(&self, context: &Context, door: &ConfigFile, verifier: Verifier) -> Result<History> {
        History::of_door(door, verifier, &self.receipts, &context.http()?, context.ui.steps()).await
    }

    /// The door's own, and then the others.
    pub fn folders(&self, door: &ConfigFile) -> Vec<PathBuf> {
        [&[door.resolve(&door.config.receipts_dir)], &self.receipts[..]].concat()
    }
}

impl QueryArgs {
    pub fn filter(&self) -> Result<Filter> {
        if self.since.zip(self.until).is_some_and(|(since, until)| since > until) {
            return Err(Error::usage("--since is later than --until.").hint("swap them"));
        }
        let is_allowed = self.decision.as_ref().map(|decision| decision.eq_ignore_ascii_case("allow"));
        Ok(Filter {
            agents: self.agent.clone(),
            routes: self.route.clone(),
            is_allowed,
            since: self.since,
            until: self.until,
            ids: None,
        })
    }

    /// Reads each receipt that matches on some core, and takes the results in the order of the log.
    pub async fn each<T: Send>(
        &self,
        context: &Context,
        read: impl Fn(&Entry, &Statement) -> T + Sync,
        take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let ui = &context.ui;
        let filter = self.filter()?;
        let (door, verifier) = self.history.door()?;
        let config = &door.config;
        for name in self
            .route
            .iter()
            .filter(|name| **name != config.unmatched_route && config.routes.iter().all(|route| route.name != **name))
        {
            let names =
                Vec::from_iter(config.routes.iter().map(|route| &*route.name).chain([&*config.unmatched_route]));
            ui.warn(&format!("The door has no route {name:?} now. It has {}.", names.join(", ")));
        }
        let outcome = match &self.archive[..] {
            [] => self.history.open(context, &door, verifier).await?.receipts(&filter, read, take).await,
            archives => {
                let read = |entry: &Entry, statement: &Statement, _: &_| read(entry, statement);
                archive::receipts(archives, &verifier.issuer_keys, &filter, &ui.steps(), read, take)
                    .map(|()| Default::default())
            }
        };
        ui.end_progress();
        outcome.map(|omissions| ui::history::remarks(ui, &omissions))
    }
}
