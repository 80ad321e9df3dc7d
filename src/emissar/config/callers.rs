//! `[callers]`: the business's lists, and the agents whose keys and providers the mock knows.

use std::collections::HashMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::error::Result;
use crate::http::{HttpUrl, Origin};
use crate::keys;
use crate::toml_file::TomlFile;
use crate::verify::directory::{self, Keyring};

#[derive(Clone, Default)]
pub struct CallerLists {
    pub allow: Vec<Origin>,
    pub block: Vec<Origin>,
    /// Stands in for the hosted service's registry of providers.
    pub providers: HashMap<Origin, KnownProvider>,
    pub keyring: Keyring,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KnownProvider {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub blocked: bool,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct CallersTable {
    /// Origins of the agents that count as known.
    allow: Vec<Origin>,
    /// Origins of the agents that are always refused.
    block: Vec<Origin>,
    /// Fetches the key directory of any origin that is not under `agents`, from public addresses only.
    fetch_directories: bool,
    /// Agents whose keys the mock is given.
    agents: Vec<AgentTable>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AgentTable {
    /// The agent's `Signature-Agent`.
    #[schemars(with = "Origin")]
    origin: Spanned<Origin>,
    /// A JWK Set, JWK or PEM file to pin.
    #[schemars(with = "Option<PathBuf>")]
    keys: Option<Spanned<PathBuf>>,
    /// Where to fetch its keys, in place of the origin's own directory.
    #[schemars(with = "Option<HttpUrl>")]
    directory: Option<Spanned<HttpUrl>>,
    /// Makes it a known provider's agent.
    provider: Option<KnownProvider>,
}

impl CallersTable {
    pub(super) fn key_files(&self, source: &TomlFile) -> Vec<PathBuf> {
        self.agents.iter().filter_map(|agent| Some(source.resolve(agent.keys.as_ref()?.get_ref()))).collect()
    }

    pub(super) fn build(&self, source: &TomlFile) -> Result<CallerLists> {
        let mut lists = CallerLists { allow: self.allow.clone(), block: self.block.clone(), ..CallerLists::default() };
        lists.keyring.fetches_unlisted = self.fetch_directories;
        for agent in &self.agents {
            let origin = agent.origin.get_ref();
            if lists.keyring.sources.insert(origin.clone(), agent.key_source(source)?).is_some() {
                return Err(source
                    .error(agent.origin.span(), "an earlier agent has this origin")
                    .hint("put all its keys in one JWK Set"));
            }
            lists.providers.extend(agent.provider.clone().map(|provider| (origin.clone(), provider)));
        }
        Ok(lists)
    }
}

impl AgentTable {
    fn key_source(&self, source: &TomlFile) -> Result<directory::KeySource> {
        match (&self.keys, &self.directory) {
            (Some(_), Some(url)) => {
                Err(source.error(url.span(), "the agent has both `keys` and `directory`").hint("keep one of them"))
            }
            (Some(path), None) => match keys::load_public(&source.resolve(path.get_ref())) {
                Ok(keys) => Ok(directory::KeySource::Pinned(keys.into())),
                Err(error) => {
                    Err(source.error(path.span(), error).hint("name a JWK Set, JWK or PEM file, relative to this file"))
                }
            },
            (None, Some(url)) if !url.get_ref().is_confidential() => Err(source
                .error(url.span(), "a key directory is fetched over plain http only on loopback")
                .hint("use https://")),
            (None, url) => {
                let url = url.as_ref().map_or_else(|| self.origin.get_ref().url(), |url| url.get_ref().clone());
                Ok(directory::KeySource::Directory(if url.target() == "/" {
                    url.with_target(directory::PATH)
                } else {
                    url
                }))
            }
        }
    }
}
