//! Which Front Door or agent to talk to, and for how long.

use std::time::Duration;

use crate::emissar::a2a::card::Location;
use crate::emissar::config::Settings;
use crate::error::{Error, Result};
use crate::http::HttpUrl;
use crate::time::parse_duration;

#[derive(clap::Args)]
pub struct TargetArgs {
    /// A host, an origin, or an Agent Card's URL or file [env: FRONTDOOR_URL] [default: the local mock]
    #[arg(short = 'a', long, visible_alias = "agent-card", value_name = "URL")]
    pub url: Option<Location>,
    /// Give up after this long, such as 30s
    #[arg(long, default_value = "5m", value_parser = parse_duration, value_name = "DURATION")]
    pub timeout: Duration,
}

impl TargetArgs {
    pub fn location(&self, settings: &Settings) -> Result<Location> {
        settings.location(self.url.as_ref())
    }

    /// For what only a server can answer.
    pub fn server(&self, settings: &Settings) -> Result<HttpUrl> {
        match self.location(settings)? {
            Location::Url(url) => Ok(url),
            Location::File(path) => {
                Err(Error::usage(format!("{} is a file, not a Front Door.", path.display()))
                    .hint("give --url its origin"))
            }
        }
    }
}
