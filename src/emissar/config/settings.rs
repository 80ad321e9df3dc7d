//! Chooses each setting: the flag, then the profile, then the environment, then the default.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use secrecy::{ExposeSecret, SecretString};

use super::Secret;
use super::{Config, Development, Profile, ReviewPaths, folders};
use crate::emissar::a2a::card::Location;
use crate::error::{Code, Error, Result};
use crate::files;
use crate::http::{HttpUrl, Origin};
use crate::keys::{self, PrivateKey, Token, WebhookSecrets};

pub struct Settings {
    config_path: Option<PathBuf>,
    config: OnceLock<Result<Config>>,
    profile: Option<Profile>,
    /// Development credentials may go beyond loopback.
    development_anywhere: bool,
}

/// A secret that the command line pointed to.
pub enum Given {
    File(PathBuf),
    Typed(SecretString),
}

/// A secret or a key, and where it came from.
#[derive(Clone)]
pub struct Credential<T> {
    pub value: T,
    pub supplier: Supplier,
    /// What to set in place of the development one, when that may not leave the machine.
    loopback_only: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Supplier {
    File(PathBuf),
    Prompt,
    Environment(String),
    Development,
}

#[cfg(test)]
impl<T> From<T> for Credential<T> {
    fn from(value: T) -> Self {
        Self { value, supplier: Supplier::Prompt, loopback_only: None }
    }
}

pub const DEFAULT_PORT: u16 = 8770;
const MAX_SECRET_BYTES: usize = 64 * files::KB;

impl Settings {
    /// A file that was only found is not read until something needs it.
    pub fn new(config: Option<PathBuf>, profile: Option<String>, development_anywhere: bool) -> Result<Self> {
        let named = Self::named_config(config);
        let is_named = named.is_some();
        let mut settings = Self {
            config_path: named.or_else(Config::find),
            config: OnceLock::new(),
            profile: None,
            development_anywhere,
        };
        if is_named {
            settings.config()?;
        }
        if let Some(name) = profile.or_else(|| env("FRONTDOOR_PROFILE")) {
            settings.profile = Some(settings.config()?.profile(&name)?);
        }
        Ok(settings)
    }

    pub fn named_config(flag: Option<PathBuf>) -> Option<PathBuf> {
        flag.or_else(|| env("FRONTDOOR_CONFIG").map(Into::into))
    }

    pub fn config(&self) -> Result<&Config> {
        let load = || self.config_path.as_deref().map_or_else(|| Ok(Config::none()), Config::load);
        self.config.get_or_init(load).as_ref().map_err(Error::clone)
    }

    pub fn state_folder(&self) -> Result<PathBuf> {
        folders::state(self.config_path.as_deref())
    }

    /// What tells this project's state from another's.
    pub fn project_folder(&self) -> Option<&Path> {
        folders::project(self.config_path.as_deref())
    }

    /// The settings of a mock: a hosted Front Door's profile has nothing to do with it.
    pub fn for_mock(mut self) -> Self {
        self.profile.take_if(|profile| profile.url.as_ref().is_some_and(|url| !url.is_loopback()));
        self
    }

    /// The agent to talk to.
    pub fn location(&self, flag: Option<&Location>) -> Result<Location> {
        Ok(self.named_location(flag)?.unwrap_or_else(|| Location::Url(Self::local_mock())))
    }

    pub fn named_location(&self, flag: Option<&Location>) -> Result<Option<Location>> {
        match flag.cloned().or_else(|| self.profile.as_ref()?.url.clone().map(Location::Url)) {
            None => parsed_env("FRONTDOOR_URL"),
            named => Ok(named),
        }
    }

    pub fn local_mock() -> HttpUrl {
        format!("http://127.0.0.1:{DEFAULT_PORT}").parse().expect("it is a URL")
    }

    pub fn review_paths(&self) -> ReviewPaths {
        self.profile.as_ref().map(|profile| profile.review_paths.clone()).unwrap_or_default()
    }

    /// `Secret::Webhook` or `Secret::Notice`. Only signatures made with it are ever sent.
    pub fn webhook_secrets(&self, secret: Secret, given: Option<&Given>) -> Result<Credential<WebhookSecrets>> {
        self.secret(secret, given, self.profile.as_ref(), WebhookSecrets::parse)
    }

    /// The same, from a text that is not quite a secret.
    pub fn webhook_secrets_as_meant(
        &self,
        secret: Secret,
        given: Option<&Given>,
    ) -> Result<Credential<WebhookSecrets>> {
        self.secret(secret, given, self.profile.as_ref(), WebhookSecrets::parse_as_meant)
    }

    /// `Secret::Reviewer` or `Secret::Zendesk`, for use on this machine.
    pub fn token(&self, secret: Secret, given: Option<&Given>) -> Result<Credential<Token>> {
        self.secret(secret, given, self.profile.as_ref(), Token::parse_alone)
    }

    pub fn reviewer_token(&self, given: Option<&Given>, toward: &HttpUrl) -> Result<Credential<Token>> {
        let token = self.secret(Secret::Reviewer, given, self.profile_for(Some(toward)), Token::parse_alone)?;
        token.toward(toward)?;
        Ok(token)
    }

    /// The signing key, and the origin that publishes it if anything names one.
    pub fn identity(
        &self,
        key: Option<&Path>,
        agent: Option<&Origin>,
        toward: Option<&HttpUrl>,
    ) -> Result<(Credential<PrivateKey>, Option<Origin>)> {
        let profile = self.profile_for(toward);
        let agent = match agent.or_else(|| profile?.signature_agent.as_ref()) {
            Some(agent) => Some(agent.clone()),
            None => parsed_env("FRONTDOOR_SIGNATURE_AGENT")?,
        };
        let key = match self.key_file(key, toward) {
            Some(path) => {
                Credential { value: keys::load_private(&path)?, supplier: Supplier::File(path), loopback_only: None }
            }
            None => self.development(Development::open()?.key()?, "--key and --signature-agent"),
        };
        if let Some(url) = toward {
            key.toward(url)?;
        }
        Ok((key, agent))
    }

    /// The file of the user's own signing key, if anything names one.
    pub fn key_file(&self, flag: Option<&Path>, toward: Option<&HttpUrl>) -> Option<PathBuf> {
        let from_profile = || self.profile_for(toward)?.key.clone();
        flag.map(Path::to_path_buf).or_else(from_profile).or_else(|| env("FRONTDOOR_KEY").map(Into::into))
    }

    /// A profile's credentials go only to its own origin.
    fn profile_for(&self, toward: Option<&HttpUrl>) -> Option<&Profile> {
        self.profile.as_ref().filter(|profile| match (toward, &profile.url) {
            (Some(toward), Some(own)) => toward.origin() == own.origin(),
            (Some(toward), None) => toward.is_loopback(),
            (None, _) => true,
        })
    }

    fn secret<T>(
        &self,
        secret: Secret,
        given: Option<&Given>,
        profile: Option<&Profile>,
        parse: impl Fn(&str) -> Result<T, &'static str>,
    ) -> Result<Credential<T>> {
        let from_profile = profile.and_then(|profile| match secret {
            Secret::Webhook => profile.webhook_secret_env.as_ref(),
            Secret::Notice => profile.notice_secret_env.as_ref(),
            Secret::Reviewer => profile.reviewer_token_env.as_ref(),
            Secret::Zendesk => None,
        });
        let read = |path: &Path| files::read_text(path, MAX_SECRET_BYTES).map(SecretString::from);
        let (text, supplier) = match (given, from_profile, env(secret.variable())) {
            (Some(Given::File(path)), ..) => (read(path)?, Supplier::File(path.clone())),
            (Some(Given::Typed(text)), ..) => (text.clone(), Supplier::Prompt),
            (_, Some(name), _) => (required_env(name.as_str())?, Supplier::Environment(name.as_str().into())),
            (.., Some(text)) => (text.into(), Supplier::Environment(secret.variable().into())),
            _ => {
                let path = Development::open()?.secret_path(secret)?;
                let value = parse(read(&path)?.expose_secret()).map_err(|why| {
                    unusable(secret.name(), &Supplier::File(path), why)
                        .hint("move that file aside, and a new one is made")
                })?;
                return Ok(self.development(value, secret.variable()));
            }
        };
        let value = parse(text.expose_secret()).map_err(|why| match &supplier {
            Supplier::File(_) => unusable(secret.name(), &supplier, why).hint(format!(
                "give it alone, exactly as it was issued: in a file of its own, or in {}",
                secret.variable()
            )),
            _ => unusable(secret.name(), &supplier, why),
        })?;
        Ok(Credential { value, supplier, loopback_only: None })
    }

    fn development<T>(&self, value: T, instead: &'static str) -> Credential<T> {
        Credential {
            value,
            supplier: Supplier::Development,
            loopback_only: (!self.development_anywhere).then_some(instead),
        }
    }
}

impl Credential<WebhookSecrets> {
    /// For forgeries alone, which may go anywhere: the secrets that were found, or else a random one.
    pub fn made_up(found: Option<WebhookSecrets>) -> Self {
        let random = || WebhookSecrets::parse(WebhookSecrets::generate_text().expose_secret()).expect("it is a secret");
        let value = found.filter(WebhookSecrets::are_shared).unwrap_or_else(random);
        Self { value, supplier: Supplier::Development, loopback_only: None }
    }
}

impl<T> Credential<T> {
    /// The value, if it may be used toward `url`.
    pub fn toward(&self, url: &HttpUrl) -> Result<&T> {
        match self.loopback_only {
            Some(instead) if !url.is_loopback() => Err(Error::new(
                Code::CredentialsMissing,
                format!("There are no credentials for {}.", url.origin()),
            )
            .cause("the development ones are used only toward loopback")
            .hint(format!(
                "set {instead}, or use a profile; for an endpoint of your own in a container, pass --dev-credentials"
            ))),
            _ => Ok(&self.value),
        }
    }
}

impl fmt::Display for Supplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(&files::name(path)),
            Self::Prompt => f.write_str("the prompt"),
            Self::Environment(name) => f.write_str(name),
            Self::Development => f.write_str("the development credentials"),
        }
    }
}

/// The token in a variable that the user named.
pub fn token_from_env(name: &str) -> Result<Token> {
    Token::parse(required_env(name)?.expose_secret())
        .map_err(|why| unusable("token", &Supplier::Environment(name.into()), why))
}

/// The value of a variable that the user named, without white space round it.
pub fn required_env(name: &str) -> Result<SecretString> {
    env(name).map(Into::into).ok_or_else(|| {
        // It may be the secret itself, and so is not repeated.
        if name.len() > 48 || name.contains([':', '/', '=', '+', ' ']) {
            return Error::usage("A flag that ends in -env takes a variable's name, never its value.")
                .hint("leave out the `$`");
        }
        Error::new(Code::CredentialsMissing, format!("The environment variable {name} is not set."))
            .hint(format!("export {name} with the secret as its value"))
    })
}

/// CI systems set a missing secret to the empty string, so that counts as unset.
fn env(name: &str) -> Option<String> {
    Some(std::env::var_os(name)?.to_string_lossy().trim().to_owned()).filter(|value| !value.is_empty())
}

fn parsed_env<T: std::str::FromStr<Err = String>>(name: &str) -> Result<Option<T>> {
    let parsed = env(name).map(|text| text.parse()).transpose();
    parsed.map_err(|why| {
        Error::usage(format!("{name} cannot be used.")).cause(why).hint(format!("correct {name}, or unset it"))
    })
}

fn unusable(name: &str, supplier: &Supplier, why: &str) -> Error {
    Error::new(Code::SecretInvalid, format!("Cannot use the {name} in {supplier}."))
        .cause(why)
        .hint("give it alone, exactly as it was issued")
}
