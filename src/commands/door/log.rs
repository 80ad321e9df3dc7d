//! `frontdoor door log`.

use std::net::IpAddr;
use std::path::PathBuf;

use secrecy::ExposeSecret;
use serde_json::json;

use crate::commands::{Context, Exit};
use crate::door::keys::SigningKey;
use crate::door::log_server::{FileStore, LogServer, PostgresStore, Signer, Store};
use crate::emissar::config::required_env;
use crate::error::{Code, Error, Result};
use crate::files;
use crate::http::server;
use crate::keys::Token;
use crate::signals::{stop_gracefully, stop_signal, survive_file_size_limit};
use crate::ui::{self, Mark, Page};

#[derive(clap::Subcommand)]
pub enum Command {
    Serve(Args),
}

/// Run a log that several doors share, in a file or in PostgreSQL
///
/// It answers an append only once the entry is durable. Doors that share it also share the nonces of Web Bot Auth
/// signatures, so a signed request runs once among them. It speaks plain HTTP.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("store").required(true), after_help = "\
Examples:
  frontdoor door log serve --key log.key --file log.jsonl
  frontdoor door log serve --key log.key --postgres-env DATABASE_URL --token-env LOG_TOKEN --host 0.0.0.0")]
pub struct Args {
    /// The Ed25519 private key that signs the tree heads; doors list its public key in log.keys
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// Keep the log in this file
    #[arg(long, value_name = "FILE", group = "store")]
    file: Option<PathBuf>,
    /// Keep the log in the PostgreSQL database whose URL is in this environment variable
    #[arg(long, value_name = "NAME", group = "store")]
    postgres_env: Option<String>,
    /// Take entries, and give them out, only with the token in this environment variable; needed beyond loopback
    #[arg(long, value_name = "NAME")]
    token_env: Option<String>,
    /// The log's name, which every tree head then carries
    #[arg(long, value_name = "ID", value_parser = log_id)]
    log_id: Option<String>,
    /// Refuse `door prune`, so that no door can take an entry out
    #[arg(long)]
    append_only: bool,
    /// The port; 0 picks a free one
    #[arg(long, default_value_t = 8790)]
    port: u16,
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
}

pub async fn run(context: &Context, Command::Serve(args): Command) -> Result<Exit> {
    let ui = &context.ui;
    let signer = Signer { key: SigningKey::load(&args.key)?, name: args.log_id };
    let token = args.token_env.as_deref().map(read_token).transpose()?;
    let stop = stop_signal();
    survive_file_size_limit();
    if token.is_none() && !is_loopback(&args.host) {
        return Err(Error::usage(format!("A log server on {} needs a token.", args.host))
            .cause("without one, anybody who reaches it could fill the log, and read the grants in it")
            .hint("put one from `openssl rand -hex 32` in a variable, and name that with --token-env"));
    }
    let (listener, url) = server::listen(&args.host, args.port).await?;
    let (events, printer) = ui::log::queue(ui);
    let store = match (&args.file, &args.postgres_env) {
        (Some(path), _) => Store::File(FileStore::open(path, &signer, &events)?),
        (None, variable) => {
            let variable = variable.as_deref().unwrap_or_default();
            let ca = context.global.ca_file.as_deref().map(|path| files::read_text(path, 4 * files::MB)).transpose()?;
            Store::Postgres(
                PostgresStore::open(variable, &required_env(variable)?, ca.as_deref(), &signer, &events).await?.into(),
            )
        }
    };
    let size = store.size().await?;
    let ready = json!({ "event": "ready", "url": url.origin(), "keyid": signer.key.keyid(), "treeSize": size });
    let text = format!("The log is ready at {} (entries: {size})", url.origin());
    ui.result(&ready, || Page::with(|page| page.marked(Mark::Pass, &text)));
    let _printing = printer.start(ui.clone());
    let router = LogServer::new(store, signer, token, args.append_only, events).router();
    Ok(stop_gracefully(stop, async |stop| server::serve(listener, router, stop).await).await.into())
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

fn read_token(variable: &str) -> Result<Token> {
    Token::parse(required_env(variable)?.expose_secret()).map_err(|why| {
        Error::new(Code::SecretInvalid, format!("Cannot use the token in {variable}."))
            .cause(why)
            .hint("make one with `openssl rand -hex 32`")
    })
}

fn log_id(text: &str) -> Result<String, &'static str> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._:/-".contains(&byte));
    (is_plain && (1..=100).contains(&text.len())).then(|| text.into()).ok_or("use up to 100 letters, digits and ._:/-")
}
