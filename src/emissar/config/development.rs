//! The credentials that make everything work with no set-up. Each is made on first use.

use std::path::PathBuf;

use secrecy::{ExposeSecret, SecretString};

use super::{Secret, folders};
use crate::error::Result;
use crate::files;
use crate::http::Origin;
use crate::keys::{self, Algorithm, PrivateKey, Token, WebhookSecrets};

pub struct Development {
    folder: PathBuf,
}

impl Development {
    pub fn open() -> Result<Self> {
        Ok(Self { folder: folders::data()? })
    }

    /// The agent that the development key signs for. `.test` never resolves.
    pub fn origin() -> Origin {
        "https://agent.frontdoor.test".parse().expect("it is an origin")
    }

    pub fn key_path(&self) -> Result<PathBuf> {
        self.ensure("agent.jwk", || PrivateKey::generate(Algorithm::Ed25519).to_jwk_text())
    }

    pub fn key(&self) -> Result<PrivateKey> {
        keys::load_private(&self.key_path()?)
            .map_err(|error| error.hint("move that file aside, and a new development key is made"))
    }

    pub fn secret_path(&self, secret: Secret) -> Result<PathBuf> {
        let generate = match secret {
            Secret::Reviewer => Token::generate_text,
            Secret::Webhook | Secret::Notice | Secret::Zendesk => WebhookSecrets::generate_text,
        };
        self.ensure(&secret.name().to_lowercase().replace(' ', "-"), generate)
    }

    pub fn secret(&self, secret: Secret) -> Result<SecretString> {
        Ok(files::read_text(&self.secret_path(secret)?, files::KB)?.trim().into())
    }

    /// When two commands race, one file wins and both read it.
    fn ensure(&self, name: &str, generate: impl FnOnce() -> SecretString) -> Result<PathBuf> {
        let path = self.folder.join(name);
        if !path.exists() {
            files::create_private(&path, generate().expose_secret().as_bytes())?;
        }
        Ok(path)
    }
}
