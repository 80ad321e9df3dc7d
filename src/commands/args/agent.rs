//! How to call an A2A agent, and how to wait for its task.

use std::time::Duration;

use tokio::time::Instant;

use super::captures::{HeaderLine, parse_header};
use super::{SigningArgs, TargetArgs};
use crate::commands::Context;
use crate::emissar::a2a::card::{self, Card, Endpoint, Location};
use crate::emissar::a2a::client::Received;
use crate::emissar::a2a::{Client, OddState, Task, Version};
use crate::emissar::config::{EnvName, Settings, token_from_env};
use crate::emissar::contract::A2A_PATH;
use crate::error::{Code, Error, Result};
use crate::http::{self, HttpUrl};
use crate::time::parse_duration;
use crate::ui::{inert, shell};

#[derive(clap::Args)]
pub struct AgentArgs {
    /// The JSON-RPC endpoint itself, without reading the Agent Card
    #[arg(short, long, value_name = "URL", value_parser = HttpUrl::from_typed, conflicts_with = "url")]
    endpoint: Option<HttpUrl>,
    /// The tenant to name in every call [default: the one in the Agent Card]
    #[arg(long, value_name = "ID", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    tenant: Option<String>,
    #[command(flatten)]
    caller: CallerArgs,
}

/// What every request to an agent needs, the one for its card too.
#[derive(clap::Args)]
pub struct CallerArgs {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The version of A2A to speak
    #[arg(long, value_enum, default_value_t, value_name = "VERSION")]
    pub a2a_version: Version,
    /// Send the bearer token that this environment variable holds
    #[arg(long, value_name = "NAME")]
    bearer_env: Option<String>,
    /// An extra header; repeatable
    #[arg(long, short = 'H', value_name = "NAME:VALUE", value_parser = parse_header)]
    svc_param: Vec<HeaderLine>,
    /// Do not check the server's certificate
    #[arg(long)]
    insecure: bool,
    /// Sign with Web Bot Auth; any other signing flag implies it
    #[arg(long, help_heading = "Signing")]
    sign: bool,
    #[command(flatten)]
    signing: SigningArgs,
}

#[derive(clap::Args)]
pub struct WaitArgs {
    /// The time between polls [default: 100ms, doubling to 2s]
    #[arg(long, value_parser = parse_duration, value_name = "DURATION")]
    poll_interval: Option<Duration>,
}

const SHORTEST_POLL: Duration = Duration::from_millis(10);

impl AgentArgs {
    /// Finds the endpoint through the Agent Card.
    pub async fn client(&self, context: &Context) -> Result<Client> {
        self.connect(context, true).await
    }

    /// Touches no network, and so takes a server's endpoint to be where Front Door has it.
    pub async fn offline_client(&self, context: &Context) -> Result<Client> {
        self.connect(context, false).await
    }

    /// The flags that reach the same agent again, as the same caller.
    pub fn repeated_flags(&self, context: &Context, must_sign: bool) -> Vec<String> {
        let caller = &self.caller;
        let mut words = context.repeated_flags();
        words.extend(caller.target.url.iter().flat_map(|location| shell::flag("--url", location)));
        words.extend(self.endpoint.iter().flat_map(|url| shell::flag("--endpoint", url)));
        words.extend(self.tenant.iter().flat_map(|tenant| shell::flag("--tenant", tenant)));
        words.extend(
            (caller.a2a_version == Version::V03).then(|| shell::flag("--a2a-version", "0.3")).into_iter().flatten(),
        );
        words.extend(caller.bearer_env.iter().flat_map(|name| shell::flag("--bearer-env", name)));
        words.extend(
            caller.extensions().iter().flat_map(|(name, uris)| shell::flag("--svc-param", format!("{name}:{uris}"))),
        );
        words.extend(caller.insecure.then(|| "--insecure".into()));
        words.extend((must_sign || caller.signs()).then(|| "--sign".into()));
        words.extend(caller.signing.repeated_flags());
        words
    }

    async fn connect(&self, context: &Context, may_fetch: bool) -> Result<Client> {
        let caller = &self.caller;
        if self.tenant.is_some() && caller.a2a_version == Version::V03 {
            return Err(Error::usage("A2A 0.3 has no tenant.").hint("leave out --tenant or --a2a-version"));
        }
        let settings = context.settings()?;
        let http = caller.http(context)?;
        let location = match &self.endpoint {
            Some(url) => Location::Url(url.clone()),
            None => caller.target.location(&settings)?,
        };
        // Whatever is wrong on this side is said before the network is tried.
        let mut client = match location {
            Location::Url(url) if self.endpoint.is_some() => caller.client(&settings, &http, url)?,
            Location::Url(url) if !may_fetch => {
                context.ui.note(&format!(
                    "The card was not fetched, so the endpoint is taken to be {A2A_PATH}; --endpoint names another."
                ));
                caller.client(&settings, &http, url.with_target(A2A_PATH))?
            }
            Location::Url(url) => {
                let client = caller.client(&settings, &http, url.clone())?;
                let endpoint = caller.endpoint_of(context, &CallerArgs::find_card(context, &client).await?)?;
                endpoint.check_origin(
                    &url,
                    client.signer.is_some() || client.bearer.is_some() || !caller.svc_param.is_empty(),
                )?;
                Client { endpoint, card_origin: Some(url), ..client }
            }
            Location::File(path) => {
                let endpoint = caller.endpoint_of(context, &Card::read(&path)?)?;
                let client = caller.client(&settings, &http, endpoint.url.clone())?;
                Client { endpoint, ..client }
            }
        };
        client.endpoint.tenant = self.tenant.clone().or(client.endpoint.tenant);
        Ok(client)
    }
}

impl CallerArgs {
    pub fn http(&self, context: &Context) -> Result<http::Client> {
        context.http_with(self.insecure)
    }

    /// Says where the card was, if not in the first place that a client looks.
    pub async fn find_card(context: &Context, client: &Client) -> Result<Card> {
        let found = Card::find(client).await?;
        match found.elsewhere {
            Some(url) if url.as_url().path().ends_with(card::OLD_PATH) => {
                context.ui.warn(&format!("The card is at {url}; since A2A 0.3, clients look for {}.", card::PATH));
            }
            Some(url) => context.ui.note(&format!("The card is at {url}.")),
            None => {}
        }
        Ok(found.card)
    }

    /// A client whose credentials are meant for `url`. Its time starts now.
    pub fn client(&self, settings: &Settings, http: &http::Client, url: HttpUrl) -> Result<Client> {
        let endpoint = Endpoint { url, tenant: None };
        let deadline = Instant::now() + self.target.timeout;
        let headers: http::Headers = self.svc_param.iter().cloned().collect();
        if headers.contains("authorization") {
            return Err(Error::usage("A credential may not be an argument.")
                .cause("arguments show in the process list and in the shell's history")
                .hint("put the token in an environment variable, and name that with --bearer-env"));
        }
        if headers.contains("host") {
            return Err(Error::usage("Host cannot be set with -H.").hint("name the address with --endpoint"));
        }
        let variable = self.bearer_env.clone().map(EnvName::try_from).transpose();
        let variable = variable.map_err(|why| {
            Error::new(Code::Usage, "--bearer-env cannot be used.").cause(why).hint("write --bearer-env NAME")
        })?;
        Ok(Client {
            version: self.a2a_version,
            signer: self.signs().then(|| self.signing.signer(settings, &endpoint.url)).transpose()?,
            bearer: variable.map(|name| token_from_env(name.as_str())).transpose()?,
            headers,
            ..Client::new(http.clone(), endpoint, deadline)
        })
    }

    /// Warns of each extension that the card requires and the request will not declare.
    fn endpoint_of(&self, context: &Context, card: &Card) -> Result<Endpoint> {
        let endpoint = card.endpoint(self.a2a_version)?;
        let declared = self.extensions();
        let is_declared =
            |uri: &str| declared.iter().flat_map(|(_, uris)| uris.split(',')).any(|each| each.trim() == uri);
        let header = if self.a2a_version == Version::V1 { "A2A-Extensions" } else { "X-A2A-Extensions" };
        for extension in card.extensions().iter().filter(|it| it.is_required && !is_declared(it.uri)) {
            let flag = shell::command(["-H", &format!("{header}: {}", extension.uri)]);
            context
                .ui
                .warn(&format!("The agent requires an extension; if your message follows it, declare it with {flag}."));
        }
        Ok(endpoint)
    }

    /// The headers that declare extensions. Unlike the others, they hold no secret.
    fn extensions(&self) -> Vec<(&str, std::borrow::Cow<'_, str>)> {
        let declaring = self.svc_param.iter().filter(|(name, _)| name.to_lowercase().ends_with("a2a-extensions"));
        declaring.map(|(name, value)| (name.as_str(), String::from_utf8_lossy(value))).collect()
    }

    fn signs(&self) -> bool {
        self.sign || self.signing.is_given()
    }
}

impl WaitArgs {
    /// Waits with a spinner. The task's id is said first, so that an interrupt does not lose it.
    pub async fn wait(
        &self,
        context: &Context,
        client: &Client,
        task: Received<Task>,
        history: Option<u32>,
    ) -> Result<Received<Task>> {
        if !task.value.status.state.is_in_flight() {
            return Ok(task);
        }
        context.ui.note(
            format!("Waiting for task {}. {}", task.value.id, task.value.status_text().unwrap_or_default()).trim_end(),
        );
        let spinner = context.ui.spinner();
        let mut has_warned = false;
        let show = |task: &Received<Task>| {
            if let Some(odd) = OddState::of(&task.json).filter(|_| !has_warned) {
                has_warned = true;
                spinner.suspend(|| context.ui.warn(&format!("The task may never be seen to end: {odd}.")));
            }
            let state = task.value.status.state;
            spinner.set_message(inert(&format!("{state}; Ctrl-C stops waiting, not the task")).into_owned())
        };
        client.wait(task, history, self.poll_interval.map(|interval| interval.max(SHORTEST_POLL)), show).await
    }
}
