use secrecy::ExposeSecret;

use crate::commands::{Context, Exit};
use crate::emissar::config::{Development, Secret};
use crate::error::Result;
use crate::ui::Page;

/// Print the development secrets as NAME=value lines
///
/// These are the generated ones. A secret from the environment is never printed.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  env $(frontdoor mock secrets) node endpoint.js")]
pub struct Args {}

pub fn run(context: &Context, _: Args) -> Result<Exit> {
    let development = Development::open()?;
    let (mut json, mut page) = (serde_json::Map::new(), Page::new());
    for secret in Secret::ALL {
        let (name, value) = (secret.variable(), development.secret(secret)?);
        if std::env::var(name).is_ok_and(|own| !own.trim().is_empty() && own.trim() != value.expose_secret()) {
            context.ui.note(&format!(
                "{name} is set here to another value, which a mock started here uses in place of this one."
            ));
        }
        json.insert(name.into(), value.expose_secret().into());
        page.line(&format!("{name}={}", value.expose_secret()));
    }
    context.ui.result(&json, || page);
    Ok(Exit::Done)
}
