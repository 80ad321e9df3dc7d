//! From `door.json` to a gate. Whatever cannot work is an error now, not on the first request.

use std::sync::Arc;

use super::Gate;
use super::challenge::Challenger;
use super::event::Events;
use super::live::{self, LivePolicy, LiveRevoked, LiveShadow};
use super::rate::Rates;
use super::web_bot_auth::Verifier;
use crate::clock::Clock;
use crate::door::config::{Challenge, ConfigFile, WebBotAuth};
use crate::door::keys::VerifyingKey;
use crate::door::receipt::Issuer;
use crate::door::service::{header_name, secret, unusable};
use crate::error::Result;
use crate::http::{Client, Origin};
use crate::verify::directory;

impl Gate {
    /// It needs a Tokio runtime.
    pub fn open(file: &ConfigFile, client: &Client, clock: Clock, events: Events) -> Result<Self> {
        Self::build(file, client, clock, events, None)
    }

    /// A gate for a changed file, which goes on with this one's log, receipts, rates and nonces.
    /// After an error, nothing has changed. It may wait for a policy that is being saved.
    pub fn reload(&self, file: &ConfigFile, client: &Client) -> Result<Self> {
        let [old, new] = [&self.config, &file.config];
        let fixed = [
            ("receiptsDir", old.receipts_dir == new.receipts_dir),
            ("logFile", old.log_file == new.log_file),
            ("log", old.log == new.log),
        ];
        if let Some((key, _)) = fixed.into_iter().find(|(_, is_same)| !is_same) {
            return Err(unusable(
                file,
                key,
                "it has changed, and a running door keeps its log and its receipts",
                "restart the door, or undo that change",
            ));
        }
        let gate = Self::build(file, client, self.clock.clone(), self.events.clone(), Some(self))?;
        gate.issuer.take_over();
        Ok(gate)
    }

    fn build(file: &ConfigFile, client: &Client, clock: Clock, events: Events, before: Option<&Self>) -> Result<Self> {
        let config = &file.config;
        let challenger = config.challenge.as_ref().map(|it| challenger(file, it, client)).transpose()?;
        let principals = VerifyingKey::load_all(config.trusted_principal_keys.iter().map(|path| file.resolve(path)))
            .map_err(|error| file.blame("trustedPrincipalKeys", error))?;
        let policy = Arc::new(LivePolicy::open(file).map_err(|error| file.blame("policyFile", error))?);
        let revoked = Arc::new(LiveRevoked::open(file, &events)?);
        let shadow = LiveShadow::open(file, &events);
        let agents = config.web_bot_auth.as_ref().map(|auth| agents(file, auth)).transpose()?;
        let has_served = has_served(file);
        // Only now, so that a door whose settings cannot work has made no file.
        let issuer = match before {
            Some(before) => before.issuer.reload(file, &secret, client)?,
            None => Issuer::open(file, &secret, client, events.converting())?,
        };
        revoked.remember()?;
        let open = |(auth, agents)| {
            let verifier = Verifier::open(auth, agents, &file.state_folder(), has_served, client, &clock, &events);
            verifier.map(|verifier| verifier.sharing(issuer.remote_log(), &events))
        };
        let signatures = match before.filter(|before| before.config.web_bot_auth == config.web_bot_auth) {
            Some(before) => before.signatures.clone(),
            None => config.web_bot_auth.clone().zip(agents).map(open).transpose()?.map(Arc::new),
        };
        live::keep_current(&policy, &revoked, events.clone());
        Ok(Self {
            config: config.clone(),
            issuer,
            events,
            principals,
            policy,
            shadow,
            revoked,
            signatures,
            challenger,
            rates: before.map_or_else(|| Arc::new(Rates::new().into()), |before| before.rates.clone()),
            started: before.map_or(clock.instant(), |before| before.started),
            clock,
        })
    }
}

fn challenger(file: &ConfigFile, challenge: &Challenge, client: &Client) -> Result<Challenger> {
    let header = header_name(file, "challenge.header", &challenge.header)?;
    Challenger::new(challenge.clone(), header, secret(&challenge.secret_env)?, client.clone())
}

/// A door that has served may have accepted signatures.
fn has_served(file: &ConfigFile) -> bool {
    let log = file.config.log_file.as_ref().and_then(|path| file.resolve(path).metadata().ok());
    let receipts = file.resolve(&file.config.receipts_dir).read_dir();
    log.map_or_else(|| receipts.is_ok_and(|mut entries| entries.next().is_some()), |log| log.len() > 0)
}

fn agents(file: &ConfigFile, auth: &WebBotAuth) -> Result<Vec<Origin>> {
    let agents = auth.agents.iter().enumerate().map(|(index, agent)| {
        let origin = agent.strip_suffix(directory::PATH).unwrap_or(agent).parse();
        origin.map_err(|why: String| {
            unusable(file, &format!("webBotAuth.agents[{index}]"), &why, "give the origin alone")
        })
    });
    agents.collect()
}
