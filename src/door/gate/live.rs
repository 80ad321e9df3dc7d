//! The files that a running door reads again: the policy, its shadow, and the revoked grants.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::event::Reloadable;
use super::event::{Event, Events};
use super::signature_type;
use super::watched::{Watched, WatchedFile};
use crate::door::config::{Config, ConfigFile, Mode};
use crate::door::dsse::short;
use crate::door::grant::{Revoked, RevokedFile};
use crate::door::policy::Policy;
use crate::error::{Code, Error, Place, Result};

/// A file that cannot be used leaves the last good policy in force.
pub struct LivePolicy {
    file: Watched<Arc<Policy>>,
    config: Config,
}

/// A draft must never stop the door. While its file cannot be used, nothing is compared.
pub struct LiveShadow {
    file: Option<Watched<Option<Arc<Policy>>>>,
    config: Config,
}

/// A file that cannot be used revokes every grant: it may have been meant to revoke any of them.
pub enum LiveRevoked {
    Unconfigured(Arc<Revoked>),
    File(RevokedFile, Box<Watched<Option<Arc<Revoked>>>>),
}

/// Long enough for `cp` or an editor to finish with the list, and short enough to hold every request for.
const SAVE_ALLOWANCE: Duration = Duration::from_millis(250);
const IDLE_LOOK: Duration = Duration::from_millis(100);

impl LivePolicy {
    pub fn open(file: &ConfigFile) -> Result<Self> {
        let path = file.policy_path();
        let mut source = WatchedFile::new(path.clone(), Policy::read).minding_writers();
        let text = source.wait()?;
        // A door that only observes stops nothing, and may well begin without rules.
        let policy = match file.config.mode {
            Mode::Observe => parse(&path, &text, &file.config)?,
            Mode::Enforce => fit_to_decide(&path, &text, &file.config)?,
        };
        Ok(Self { file: Watched::new(source, Ok(&text), policy.into()), config: file.config.clone() })
    }

    pub fn current(&self, events: &Events) -> Arc<Policy> {
        self.file.current(events, |path, text, in_force| {
            match text.and_then(|text| fit_to_decide(path, text, &self.config)) {
                Ok(policy) => {
                    events.emit(reloaded(
                        Reloadable::Policy,
                        path,
                        format!("policy {} is in force", short(&policy.digest)),
                    ));
                    caution(&policy).into_iter().for_each(|message| events.emit(Event::Warning { message }));
                    *in_force = policy.into();
                }
                Err(error) => {
                    let kept = short(&in_force.digest);
                    let message = format!("not reloaded, so policy {kept} stays in force. {}", error.with_fix());
                    events.emit(Event::NotReloaded { message, what: Reloadable::Policy });
                }
            }
        })
    }
}

impl LiveShadow {
    pub fn open(file: &ConfigFile, events: &Events) -> Self {
        let watch = |path: &PathBuf| {
            let path = file.resolve(path);
            let mut source = WatchedFile::new(path.clone(), Policy::read).minding_writers();
            let text = source.wait();
            let text = text.as_deref().map_err(Clone::clone);
            let policy = read_shadow(&path, text.clone(), &file.config, events);
            Watched::new(source, text, policy)
        };
        Self { file: file.config.shadow_policy_file.as_ref().map(watch), config: file.config.clone() }
    }

    pub fn current(&self, events: &Events) -> Option<Arc<Policy>> {
        self.file.as_ref()?.current(events, |path, text, in_force| {
            *in_force = read_shadow(path, text, &self.config, events);
            if let Some(policy) = in_force {
                events.emit(reloaded(
                    Reloadable::Shadow,
                    path,
                    format!("policy {} runs in the shadow", short(&policy.digest)),
                ));
            }
        })
    }
}

fn read_shadow(path: &Path, text: Result<&str>, config: &Config, events: &Events) -> Option<Arc<Policy>> {
    let report = |error: &Error| {
        let message =
            format!("shadowPolicyFile cannot be used, so nothing is compared until it is mended. {}", error.with_fix());
        events.emit(Event::NotReloaded { message, what: Reloadable::Shadow });
    };
    text.and_then(|text| fit_to_decide(path, text, config)).inspect_err(report).ok().map(Arc::new)
}

impl LiveRevoked {
    /// A list that is lost does not stop the start, so that requests without a grant are still served.
    pub fn open(file: &ConfigFile, events: &Events) -> Result<Self> {
        let Some(list) = RevokedFile::of(file) else { return Ok(Self::Unconfigured(Arc::default())) };
        let read = read_after_save(&list.path);
        let text = read.as_deref().map_err(Clone::clone);
        let revoked = match list.interpret(text.clone()) {
            Err(error) if list.is_missing() => {
                refuse_grants(events, &error);
                None
            }
            revoked => Some(revoked?.into()),
        };
        let source = WatchedFile::new(list.path.clone(), read_after_save);
        Ok(Self::File(list, Watched::new(source, text, revoked).into()))
    }

    /// Notes on the disk that there is a list, if there is.
    pub fn remember(&self) -> Result<()> {
        match self {
            Self::Unconfigured(_) => Ok(()),
            Self::File(list, _) => list.remember(),
        }
    }

    /// `None` while the file cannot be used.
    pub fn current(&self, events: &Events) -> Option<Arc<Revoked>> {
        let (list, file) = match self {
            Self::Unconfigured(none) => return Some(none.clone()),
            Self::File(list, file) => (list, file),
        };
        file.current(events, |path, text, in_force| {
            let read = list.interpret(text);
            match &read {
                Ok(revoked) => events.emit(reloaded(
                    Reloadable::RevokedGrants,
                    path,
                    format!("revoked grants: {}", revoked.count()),
                )),
                Err(error) => refuse_grants(events, error),
            }
            if let Err(error) = list.remember() {
                events.error(format!("after a restart, the loss of the list would go unnoticed. {}", error.with_fix()));
            }
            *in_force = read.ok().map(Arc::new);
        })
    }
}

/// Looks at both files between requests too, for as long as the door lives. An idle door would otherwise pass over a
/// good save that a bad one follows, and stay with the policy before both.
pub fn keep_current(policy: &Arc<LivePolicy>, revoked: &Arc<LiveRevoked>, events: Events) {
    let policy = Arc::downgrade(policy);
    let revoked = Arc::downgrade(revoked);
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(IDLE_LOOK).await;
            let Some((policy, revoked)) = policy.upgrade().zip(revoked.upgrade()) else { return };
            policy.current(&events);
            revoked.current(&events);
        }
    });
}

pub fn caution(policy: &Policy) -> Option<String> {
    (!policy.has_permit()).then(|| format!("{} has no permit, so every request is denied.", policy.path.display()))
}

fn parse(path: &Path, text: &str, config: &Config) -> Result<Policy> {
    let policy = Policy::parse(path, text).map_err(|faults| faults[0].to_error(path, text))?;
    let mut routes = config.route_names().into_iter().filter(|route| config.is_authz() && policy.reads_body_on(route));
    if let Some(rule) = routes.find_map(|route| policy.rules_that_read_body(route).first().copied()) {
        return Err(Error::new(Code::PolicyInvalid, "Cannot decide with this policy under `authz`.")
            .cause("this rule reads the request's body, which a proxy's check does not carry")
            .hint("check the body at the origin; or remove `authz`, and let the door relay")
            .at(Place { file: path.display().to_string(), text: text.into(), span: rule.span.clone() }));
    }
    Ok(policy)
}

fn fit_to_decide(path: &Path, text: &str, config: &Config) -> Result<Policy> {
    let policy = parse(path, text, config)?.unless_empty(path)?;
    signature_type::check(&policy, config.release())?;
    Ok(policy)
}

/// The last list cannot stand in for one that is half saved: a grant may have been added since it was read.
fn read_after_save(path: &Path) -> Result<String> {
    let started = Instant::now();
    loop {
        let text = Revoked::read(path)?;
        if started.elapsed() > SAVE_ALLOWANCE || Revoked::parse(&text).is_ok() {
            return Ok(text);
        }
        thread::sleep(Duration::from_millis(2));
    }
}

fn refuse_grants(events: &Events, error: &Error) {
    let message = format!("every grant is refused for now. {}", error.with_fix());
    events.emit(Event::NotReloaded { message, what: Reloadable::RevokedGrants });
}

fn reloaded(what: Reloadable, path: &Path, detail: String) -> Event {
    Event::Reloaded { file: path.display().to_string(), detail, what }
}
