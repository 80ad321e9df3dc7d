//! Which running mock a command is about.

use super::SecretArgs;
use crate::commands::Context;
use crate::emissar::a2a::card::Location;
use crate::emissar::config::{Secret, Settings};
use crate::emissar::mock::{Records, RemoteMock, presence};
use crate::emissar::store::Store;
use crate::error::{Code, Error, Result};
use crate::http::HttpUrl;

/// The secret is the reviewer token.
#[derive(clap::Args)]
pub struct MockArgs {
    /// The mock's address [env: FRONTDOOR_URL] [default: that of this project's running mock]
    #[arg(short = 'a', long, value_name = "URL", value_parser = HttpUrl::from_typed)]
    url: Option<HttpUrl>,
    #[command(flatten)]
    secret: SecretArgs,
}

impl MockArgs {
    pub fn running(&self, context: &Context) -> Result<RemoteMock> {
        let settings = context.settings()?.for_mock();
        let url = match self.named(&settings)? {
            Some(url) => url,
            None => own(&settings)?.map_or_else(Settings::local_mock, |found| found.url),
        };
        self.at(context, &settings, url)
    }

    /// Runs `job` on the mock that is running. `None` means that the project's database is to be used instead.
    pub async fn if_running<T>(
        &self,
        context: &Context,
        job: impl AsyncFn(RemoteMock) -> Result<T>,
    ) -> Result<Option<T>> {
        let settings = context.settings()?.for_mock();
        let run = async |url| job(self.at(context, &settings, url)?).await;
        if let Some(url) = self.named(&settings)? {
            let is_elsewhere = !url.is_loopback();
            match run(url).await {
                // The environment may name a hosted Front Door, or a mock that is yet to start.
                Err(error)
                    if self.url.is_none()
                        && (is_elsewhere || error.is(Code::Unreachable) || error.is(Code::Protocol)) =>
                {
                    context.ui.warn(&format!("The address in the environment or the profile was passed over. {error}"));
                }
                outcome => return outcome.map(Some),
            }
        }
        let Some(found) = own(&settings)? else {
            for other in presence::find(&settings) {
                context.ui.note(&format!("Another project's mock runs at {}; name it with --url.", other.url.origin()));
            }
            return Ok(None);
        };
        match run(found.url).await {
            Err(error) if !found.is_in_memory && (error.is(Code::AuthFailed) || error.is(Code::CredentialsMissing)) => {
                context.ui.warn(&format!(
                    "Only the running mock's database was reached, and not its memory. {}",
                    error.with_fix()
                ));
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// The running mock's tasks, or with none running those in the project's database.
    pub async fn records(&self, context: &Context) -> Result<Records> {
        let reach = async |mock: RemoteMock| mock.get("tasks?limit=1").await.map(|_| mock);
        Ok(match self.if_running(context, reach).await? {
            Some(mock) => Records::Running(mock.into()),
            None => Records::Stored(Store::open(&context.settings()?.state_folder()?)?),
        })
    }

    fn named(&self, settings: &Settings) -> Result<Option<HttpUrl>> {
        Ok(match settings.named_location(self.url.clone().map(Location::Url).as_ref())? {
            Some(Location::Url(url)) => Some(url),
            _ => None,
        })
    }

    fn at(&self, context: &Context, settings: &Settings, url: HttpUrl) -> Result<RemoteMock> {
        let token = settings.reviewer_token(self.secret.given(&context.ui, Secret::Reviewer.name())?.as_ref(), &url)?;
        Ok(RemoteMock { http: context.http()?, url, token })
    }
}

/// Makes a short id whole if `endpoint` is one of this user's mocks. Any other agent gets the id as it was typed, and
/// never the reviewer token.
pub async fn whole_task_id(context: &Context, endpoint: &HttpUrl, typed: &str) -> Result<String> {
    let is_short = (1..uuid::fmt::Hyphenated::LENGTH).contains(&typed.len())
        && typed.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    if !is_short || !endpoint.is_loopback() {
        return Ok(typed.into());
    }
    let settings = context.settings()?.for_mock();
    let is_there = |mock: &presence::Found| mock.url.as_url().port() == endpoint.as_url().port();
    let Some(mock) = presence::find(&settings).into_iter().find(is_there) else { return Ok(typed.into()) };
    let token = settings.reviewer_token(None, &mock.url)?;
    let records = Records::Running(RemoteMock { http: context.http()?, url: mock.url, token }.into());
    Ok(records.resolve(typed).await?.unwrap_or(typed.into()))
}

fn own(settings: &Settings) -> Result<Option<presence::Found>> {
    let mut found = presence::find(settings);
    found.retain(|mock| mock.is_this_projects);
    if found.len() > 1 {
        let urls = Vec::from_iter(found.iter().map(|mock| mock.url.origin()));
        return Err(Error::usage("Several mocks are running here.")
            .cause(format!("they are at {}", urls.join(", ")))
            .hint("name one with --url"));
    }
    Ok(found.pop())
}
