//! `[tenant]` and `[[skills]]`: a business's Front Door.

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};
use toml::Spanned;

use super::connector::{ConnectorTable, Kind};
use super::{CallerLists, Connector, Placeholders, placeholders};
use crate::emissar::a2a::Object;
use crate::emissar::contract::answer::Status;
use crate::emissar::contract::exchange::Terms;
use crate::emissar::contract::{Amount, Answer, Callers, Currency, Rules, fields, limits};
use crate::error::Result;
use crate::http::HttpUrl;
use crate::spelling::suggest;
use crate::toml_file::{JsonTable, TomlFile};

#[derive(Clone)]
pub struct Tenant {
    pub id: String,
    pub name: String,
    pub description: Option<String>,
    pub provider: Option<Organization>,
    pub skills: Vec<Skill>,
    pub callers: CallerLists,
    pub notice_url: Option<HttpUrl>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Organization {
    pub organization: String,
    pub url: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Skill {
    pub id: String,
    pub name: String,
    pub description: Option<String>,
    pub tags: Vec<String>,
    pub examples: Vec<String>,
    pub connector: Connector,
    /// For an MCP connector: the tool, and the argument that takes the caller's text.
    pub tool: String,
    pub text_argument: Option<String>,
    pub rules: Rules,
    pub sample: Option<Object>,
    pub review_sample: Option<Object>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TenantTable {
    /// The envelope's `tenant`.
    #[schemars(with = "String")]
    id: Spanned<String>,
    /// For the Agent Card.
    name: Option<String>,
    /// For the Agent Card.
    description: Option<String>,
    /// For the Agent Card: a name, or a table with `organization` and `url`.
    #[schemars(with = "Option<ProviderTable>", transform = or_a_name)]
    provider: Option<Organization>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct SkillTable {
    /// The name that a message is routed by.
    #[schemars(with = "String")]
    id: Spanned<String>,
    /// For the Agent Card.
    name: Option<String>,
    /// For the Agent Card.
    description: Option<String>,
    /// For the Agent Card.
    #[serde(default)]
    tags: Vec<String>,
    /// For the Agent Card.
    #[serde(default)]
    examples: Vec<String>,
    /// The name of one of the connectors.
    #[schemars(with = "String")]
    connector: Spanned<String>,
    /// For mcp: the tool. By default, the skill's id.
    tool: Option<String>,
    /// For mcp: the argument that takes the caller's text.
    text_argument: Option<String>,
    /// Until these are present and not empty, the task asks for them.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    required_fields: Vec<Spanned<String>>,
    /// The field that holds the amount. It is required too.
    #[schemars(with = "Option<String>")]
    amount_field: Option<Spanned<String>>,
    /// A higher amount is rejected.
    #[schemars(with = "Option<Amount>")]
    amount_limit: Option<Spanned<Amount>>,
    /// A higher amount, in the request or in the answer, waits for a person.
    #[schemars(with = "Option<Amount>")]
    review_amount_over: Option<Spanned<Amount>>,
    /// The amounts' currency, in three capital letters.
    currency: Option<Currency>,
    /// The least that a caller must be.
    #[serde(default)]
    callers: Callers,
    /// Asks a caller who falls short for proof, in place of refusing.
    #[serde(default)]
    step_up: bool,
    /// Refuses an agent with this many reports in 30 days.
    #[schemars(with = "Option<u64>", range(min = *limits::REPORTS.start(), max = *limits::REPORTS.end()))]
    refuse_after_reports: Option<Spanned<u64>>,
    /// The fields that `smoke` and the `webhook` commands send. Strings may hold {{uuid}}, {{number}} and {{today+7}}.
    sample: Option<JsonTable>,
    /// Fields that must go to review.
    review_sample: Option<JsonTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ProviderTable {
    #[serde(alias = "name")]
    organization: String,
    url: Option<HttpUrl>,
}

impl Tenant {
    pub(super) fn build(
        source: &TomlFile,
        spanned: &Spanned<TenantTable>,
        connectors: &IndexMap<String, Spanned<ConnectorTable>>,
        skills: &[Spanned<SkillTable>],
    ) -> Result<Self> {
        let table = spanned.get_ref();
        let connectors =
            connectors.iter().map(|(name, table)| Ok((name.as_str(), Connector::build(source, name, table)?)));
        let connectors: IndexMap<_, _> = connectors.collect::<Result<_>>()?;
        let mut built = IndexMap::new();
        for skill in skills.iter().map(Spanned::get_ref) {
            if built.insert(skill.id.get_ref(), skill.build(source, &connectors)?).is_some() {
                return Err(source
                    .error(skill.id.span(), "an earlier skill has this id")
                    .hint("give each skill an id of its own"));
            }
        }
        if built.is_empty() {
            return Err(source
                .error(spanned.span(), "the tenant has no skill")
                .hint("add a [[skills]] table with an `id` and a `connector`")
                .lacking("skills"));
        }
        let id = identifier(source, &table.id)?;
        Ok(Self {
            name: table.name.clone().unwrap_or_else(|| id.clone()),
            id,
            description: table.description.clone(),
            provider: table.provider.clone(),
            skills: built.into_values().collect(),
            callers: CallerLists::default(),
            notice_url: None,
        })
    }

    pub fn skill(&self, id: &str) -> Option<&Skill> {
        self.skills.iter().find(|skill| skill.id == id)
    }

    /// Every address that serving a request may send to.
    pub fn destinations(&self) -> impl Iterator<Item = &HttpUrl> {
        self.skills.iter().filter_map(|skill| skill.connector.url()).chain(&self.notice_url)
    }

    /// Has every skill complete with no network, and sends no notice.
    pub fn stand_alone(&mut self) {
        self.notice_url = None;
        for Skill { connector, .. } in &mut self.skills {
            let completes = matches!(&connector.kind, Kind::Canned(answer) if answer.status == Status::Completed);
            if !completes && !matches!(connector.kind, Kind::Demo) {
                connector.kind = Kind::Canned(Answer::new(Status::Completed, "Done.").into());
            }
            connector.bearer_token_env = None;
        }
    }

    /// Routes every skill to one webhook. Each keeps its time budget.
    pub fn forward_to(&mut self, url: &HttpUrl) {
        for Skill { connector, .. } in &mut self.skills {
            let kind = Kind::Webhook(url.clone());
            *connector = Connector {
                name: Connector::FORWARD_TO.into(),
                kind,
                budget: connector.budget,
                bearer_token_env: None,
                tenant: None,
            };
        }
    }
}

impl Skill {
    pub fn terms(&self) -> Terms {
        let route = format!("{}\n{}\n{}", self.connector, self.tool, self.text_argument.as_deref().unwrap_or_default());
        Terms {
            route: hex::encode(&Sha256::digest(route)[..8]),
            amount_field: self.rules.amount_field.clone(),
            currency: self.rules.currency.clone(),
        }
    }

    /// The skill, with the samples for one new task. `fresh` fields replace theirs, but for the amount that sends
    /// the `reviewSample` to review.
    pub fn for_new_task(&self, fresh: &Object) -> Self {
        let values = Placeholders::for_new_task(fresh);
        let mut sample = self.sample.as_ref().map(|sample| values.fill_fields(sample));
        if !fresh.is_empty() {
            sample.get_or_insert_default().extend(fresh.clone());
        }
        let review_sample = self.review_sample.as_ref().map(|sample| {
            let mut fields = values.fill_fields(sample);
            let amount = self.rules.amount_field.as_ref().filter(|name| sample.contains_key(*name));
            fields.extend(fresh.clone().into_iter().filter(|(name, _)| Some(name) != amount));
            fields
        });
        Self { sample, review_sample, ..self.clone() }
    }

    /// Each placeholder in its samples that stands for nothing, and would be sent as it is written.
    pub fn unknown_placeholders(&self) -> Vec<String> {
        let samples = json!([self.sample, self.review_sample]);
        let unknown = placeholders::names(&samples).into_iter().filter(|name| !placeholders::is_built_in(name));
        Vec::from_iter(indexmap::IndexSet::<_>::from_iter(unknown.map(String::from)))
    }
}

impl SkillTable {
    fn build(&self, source: &TomlFile, connectors: &IndexMap<&str, Connector>) -> Result<Skill> {
        let id = identifier(source, &self.id)?;
        let wanted = self.connector.get_ref();
        let connector = connectors.get(wanted.as_str()).ok_or_else(|| {
            let known: Vec<_> = connectors.keys().copied().collect();
            source
                .error(self.connector.span(), format!("there is no [connectors.{wanted}]"))
                .hint(suggest(wanted, &known))
                .lacking(wanted)
        })?;
        Ok(Skill {
            name: self.name.clone().unwrap_or_else(|| id.clone()),
            description: self.description.clone(),
            tags: self.tags.clone(),
            examples: self.examples.clone(),
            rules: self.rules(source, connector)?,
            connector: connector.clone(),
            tool: self.tool.clone().unwrap_or_else(|| id.clone()),
            text_argument: self.text_argument.clone(),
            sample: self.sample.clone().map(|sample| sample.0),
            review_sample: self.review_sample.clone().map(|sample| sample.0),
            id,
        })
    }

    fn rules(&self, source: &TomlFile, connector: &Connector) -> Result<Rules> {
        if let Some(field) =
            self.required_fields.iter().chain(&self.amount_field).find(|field| field.get_ref() == fields::SKILL)
        {
            return Err(source
                .error(field.span(), "`skill` only routes a message, so it is never a field")
                .hint("use another name"));
        }
        let is_pass_through = matches!(connector.kind, Kind::A2a(_) | Kind::Mcp(_));
        let unenforceable = match (&self.amount_field, &self.amount_limit, &self.review_amount_over) {
            (None, Some(limit), _) => Some((limit.span(), "`amountLimit` has no amount to limit")),
            (None, _, Some(over)) if is_pass_through => {
                Some((over.span(), "an A2A agent or MCP server reports no amount to review"))
            }
            _ => None,
        };
        if let Some((span, why)) = unenforceable {
            return Err(source
                .error(span, why)
                .hint("add `amountField`, naming the request's field that holds the amount"));
        }
        let reports = source.within("refuseAfterReports", self.refuse_after_reports.as_ref(), limits::REPORTS)?;
        Ok(Rules {
            required_fields: self.required_fields.iter().map(|field| field.get_ref().clone()).collect(),
            amount_field: self.amount_field.clone().map(Spanned::into_inner),
            amount_limit: self.amount_limit.clone().map(Spanned::into_inner),
            review_amount_over: self.review_amount_over.clone().map(Spanned::into_inner),
            currency: self.currency.clone(),
            callers: self.callers,
            step_up: self.step_up,
            refuse_after_reports: reports.and_then(|count| count.try_into().ok()),
        })
    }
}

impl TryFrom<toml::Value> for Organization {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        if let toml::Value::String(organization) = value {
            return Ok(Self { organization, url: None });
        }
        let table = ProviderTable::deserialize(value).map_err(|error| error.message().to_owned())?;
        Ok(Self { organization: table.organization, url: table.url.map(|url| url.to_string()) })
    }
}

/// A provider may be a bare name, and `name` may stand for `organization`.
fn or_a_name(schema: &mut Schema) {
    schema.insert("type".into(), json!(["object", "string"]));
    schema.remove("required");
    if let Some(keys) = schema.get_mut("properties") {
        keys["name"] = keys["organization"].clone();
    }
}

pub(super) fn identifier(source: &TomlFile, id: &Spanned<String>) -> Result<String> {
    let text = id.get_ref();
    if text.is_empty() || text.trim() != text {
        return Err(source
            .error(id.span(), "the id is empty, or has a space at one end")
            .hint("write one such as \"order_status\""));
    }
    Ok(text.clone())
}
