//! `frontdoor.toml`: finding it, and its top level.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;
use toml::de::DeTable;

use super::callers::CallersTable;
use super::connector::ConnectorTable;
use super::scenario::{self, ScenarioTable};
use super::tenant::{SkillTable, TenantTable};
use super::zendesk::ZendeskTable;
use super::{EnvName, Profile, Scenario, Tenant, Zendesk, destination};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::http::HttpUrl;
use crate::spelling::suggest;
use crate::toml_file::TomlFile;

/// A parsed file, or the lack of one.
#[derive(Debug, Clone)]
pub struct Config {
    source: Option<TomlFile>,
    tables: Tables,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "frontdoor.toml")]
struct Tables {
    /// The business. With no tenant, connectors or skills, the demo tenant serves.
    #[schemars(with = "Option<TenantTable>")]
    tenant: Option<Spanned<TenantTable>>,
    /// How requests reach the business, by name.
    #[schemars(with = "IndexMap<String, ConnectorTable>")]
    connectors: IndexMap<String, Spanned<ConnectorTable>>,
    /// What a calling agent can ask for, and the rules for each.
    #[schemars(with = "Vec<SkillTable>")]
    skills: Vec<Spanned<SkillTable>>,
    /// Who may call, and where their keys are.
    callers: CallersTable,
    /// Where review notices go.
    #[schemars(with = "Option<NoticesTable>")]
    notices: Option<Spanned<NoticesTable>>,
    /// The account that reviews are handed off to.
    #[schemars(with = "Option<ZendeskTable>")]
    zendesk: Option<Spanned<ZendeskTable>>,
    /// Front Doors that `--profile` can name.
    profiles: IndexMap<String, Profile>,
    /// Your own exchanges, for `smoke` to play.
    scenarios: Vec<ScenarioTable>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct NoticesTable {
    /// The endpoint that is told when a review opens or closes.
    url: Option<HttpUrl>,
    /// The variable that holds that URL. Where it is not set, `url` is used.
    #[schemars(with = "Option<EnvName>")]
    url_env: Option<Spanned<EnvName>>,
}

const FILE_NAME: &str = "frontdoor.toml";
const MAX_BYTES: usize = 4 * files::MB;
const DEMO: &str = include_str!("demo.toml");

impl Config {
    /// The nearest file, from the working folder upward.
    pub fn find() -> Option<PathBuf> {
        let here = std::env::current_dir().ok()?;
        let nearest = here.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.exists())?;
        Some(nearest.strip_prefix(&here).map_or(nearest.clone(), Path::to_path_buf))
    }

    /// For editors. It knows each key and its type; how the keys fit together is left to `lint`.
    pub fn json_schema() -> Schema {
        let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(without_null));
        settings.with(|settings| settings.inline_subschemas = true).into_generator().into_root_schema_for::<Tables>()
    }

    pub fn none() -> Self {
        Self { source: None, tables: Tables::default() }
    }

    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(path, Self::read(path)?)
    }

    pub fn read(path: &Path) -> Result<String> {
        files::read_text(path, MAX_BYTES)
    }

    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let source = TomlFile { path: path.into(), text };
        Ok(Self { tables: source.parse()?, source: Some(source) })
    }

    /// From a tree that was parsed from `text`, and may have been edited since.
    pub fn from_document(path: &Path, text: String, document: Spanned<DeTable>) -> Result<Self> {
        let source = TomlFile { path: path.into(), text };
        let tables = Tables::deserialize(toml::Deserializer::from(document)).map_err(|error| source.explain(&error))?;
        Ok(Self { tables, source: Some(source) })
    }

    pub fn path(&self) -> Option<&Path> {
        self.source.as_ref().map(|source| source.path.as_path())
    }

    pub fn text(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.text)
    }

    /// Whether the demo tenant stands in, as it does for a file that holds only profiles or callers.
    pub fn is_demo(&self) -> bool {
        self.tables.tenant.is_none() && self.tables.skills.is_empty() && self.tables.connectors.is_empty()
    }

    /// The files of the pinned keys.
    pub fn key_files(&self) -> Vec<PathBuf> {
        self.source.as_ref().map(|source| self.tables.callers.key_files(source)).unwrap_or_default()
    }

    /// Checks the parts against each other, and reads the pinned keys.
    pub fn tenant(&self) -> Result<Tenant> {
        let mut tenant = match &self.source {
            Some(source) if !self.is_demo() => {
                let Some(table) = &self.tables.tenant else {
                    return Err(source
                        .error(0..0, "the file has no [tenant]")
                        .hint("add a [tenant] table with an `id` and a `name`")
                        .lacking("tenant"));
                };
                Tenant::build(source, table, &self.tables.connectors, &self.tables.skills)?
            }
            _ => Self::parse(Path::new("the demo tenant"), DEMO.into())?.tenant()?,
        };
        if let Some(source) = &self.source {
            tenant.callers = self.tables.callers.build(source)?;
        }
        if let Some((source, notices)) = self.source.as_ref().zip(self.tables.notices.as_ref()) {
            let NoticesTable { url, url_env } = notices.get_ref();
            let lacking =
                || source.error(notices.span(), "[notices] has no `url`").hint("add `url` or `urlEnv`").lacking("url");
            tenant.notice_url =
                Some(destination::resolve(source, url.as_ref(), url_env.as_ref())?.ok_or_else(lacking)?);
        }
        Ok(tenant)
    }

    /// Checks each scenario against the tenant's skills, and each step against the one before it.
    pub fn scenarios(&self, tenant: &Tenant) -> Result<Vec<Scenario>> {
        self.source.as_ref().map_or(Ok(Vec::new()), |source| scenario::build(source, &self.tables.scenarios, tenant))
    }

    pub fn zendesk(&self) -> Result<Option<Zendesk>> {
        self.source
            .as_ref()
            .zip(self.tables.zendesk.as_ref())
            .map(|(source, table)| Zendesk::build(source, table))
            .transpose()
    }

    /// A profile, with its key's path made usable from the working folder.
    pub fn profile(&self, name: &str) -> Result<Profile> {
        let unknown = || Error::new(Code::ConfigInvalid, format!("There is no profile `{name}`."));
        let Some(source) = &self.source else {
            return Err(unknown()
                .cause(format!("no {FILE_NAME} is in this folder or above it"))
                .hint("name the file with --config, or leave out --profile and FRONTDOOR_PROFILE"));
        };
        let Some(profile) = self.tables.profiles.get(name) else {
            let known: Vec<_> = self.tables.profiles.keys().map(String::as_str).collect();
            return Err(unknown()
                .cause(format!("{} has no [profiles.{name}]", source.path.display()))
                .hint(suggest(name, &known)));
        };
        Ok(Profile { key: profile.key.as_deref().map(|key| source.resolve(key)), ..profile.clone() })
    }
}

/// TOML has no null: an optional key is left out.
fn without_null(schema: &mut Schema) {
    for keyword in ["type", "enum", "anyOf"] {
        if let Some(Value::Array(choices)) = schema.get_mut(keyword) {
            choices.retain(|choice| !choice.is_null() && *choice != "null" && choice["type"] != "null");
        }
    }
    if schema.get("default").is_some_and(Value::is_null) {
        schema.remove("default");
    }
}
