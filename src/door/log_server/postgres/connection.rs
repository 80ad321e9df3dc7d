//! Reaching PostgreSQL: TLS, time limits, and a new connection after any failure.

use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use secrecy::{ExposeSecret, SecretString};
use tokio::task::AbortHandle;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres::error::SqlState;
use tokio_postgres::{Client, Config, NoTls};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::error::{Code, Error, Result};
use crate::worker::Worker;

#[derive(Clone)]
pub struct Database {
    /// The environment variable that names it.
    variable: String,
    config: Config,
    tls: Option<MakeRustlsConnect>,
}

pub struct Connection {
    database: Database,
    open: Option<Open>,
}

struct Open {
    client: Client,
    socket: AbortHandle,
}

pub enum Fault {
    Postgres(tokio_postgres::Error),
    Ours(Error),
}

pub type Outcome<T> = Result<T, Fault>;

/// A server that hangs with the lock is thrown out in time for the others to go on. The settings are the
/// transaction's own, so they also hold behind PgBouncer.
pub const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '3s';
    SET LOCAL statement_timeout = '8s';
    SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'";
const TIME_LIMIT: Duration = Duration::from_secs(10);

impl Database {
    /// `ca` is PEM.
    pub fn new(variable: &str, url: &SecretString, ca: Option<&str>) -> Result<Self> {
        let unusable = || Error::new(Code::ConfigInvalid, format!("{variable} does not name a PostgreSQL database."));
        // We check every certificate, so these two ask for nothing more.
        let url = url
            .expose_secret()
            .replace("sslmode=verify-full", "sslmode=require")
            .replace("sslmode=verify-ca", "sslmode=require");
        // The parser's own message may quote a part of the password.
        let config = url
            .parse::<Config>()
            .ok()
            .filter(|config| !config.get_hosts().is_empty() || !config.get_hostaddrs().is_empty());
        let mut config = config.ok_or_else(|| {
            unusable().hint("write postgres://USER:PASSWORD@HOST:5432/DATABASE, with special characters in %XX form; give a CA with --ca-file")
        })?;
        config.target_session_attrs(TargetSessionAttrs::ReadWrite).application_name("frontdoor");
        let mut tls = None;
        if needs_tls(&config) {
            config.ssl_mode(SslMode::Require);
            tls = Some(connector(ca).map_err(|why| {
                Error::new(Code::ConfigInvalid, "Cannot check PostgreSQL's certificate.")
                    .cause(why)
                    .hint("give its CA with --ca-file")
            })?);
        }
        Ok(Self { variable: variable.into(), config, tls })
    }

    pub fn connection(&self) -> Connection {
        Connection { database: self.clone(), open: None }
    }

    /// A thread with a connection of its own, which gives each batch of jobs to `work`.
    pub fn worker<J: Send + 'static, T: Send + 'static>(
        &self,
        name: &str,
        work: impl AsyncFn(&Client, &[J]) -> Outcome<Vec<T>> + Send + 'static,
    ) -> Result<Worker<J, T>> {
        let runtime = tokio::runtime::Handle::current();
        let mut connection = self.connection();
        Worker::start(name, move |jobs: Vec<J>| {
            match runtime.block_on(connection.run(async |client| work(client, &jobs).await)) {
                Ok(results) => results.into_iter().map(Ok).collect(),
                Err(error) => jobs.iter().map(|_| Err(error.clone())).collect(),
            }
        })
    }

    async fn connect(&self) -> Outcome<Open> {
        Ok(match self.tls.clone() {
            Some(tls) => Open::new(self.config.connect(tls).await?),
            None => Open::new(self.config.connect(NoTls).await?),
        })
    }

    fn explain(&self, error: &tokio_postgres::Error) -> Error {
        let variable = &self.variable;
        let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
        let why = error
            .as_db_error()
            .map_or_else(|| Vec::from_iter(causes.map(ToString::to_string)).join(": "), |it| it.message().into());
        let (code, fix) = match error.code() {
            Some(&SqlState::INVALID_PASSWORD | &SqlState::INVALID_AUTHORIZATION_SPECIFICATION) => {
                (Code::AuthFailed, format!("check the user and the password in {variable}"))
            }
            Some(&SqlState::INVALID_CATALOG_NAME) => {
                (Code::DatabaseUnusable, "make the database with `createdb`".into())
            }
            Some(&SqlState::INSUFFICIENT_PRIVILEGE) => {
                (Code::DatabaseUnusable, format!("make the user in {variable} the database's owner"))
            }
            Some(_) => (Code::Database, "read PostgreSQL's own log".into()),
            None if self.tls.is_some() => (
                Code::Unreachable,
                format!(
                    "check the host in {variable}, and give its CA with --ca-file; `sslmode=disable` goes without TLS"
                ),
            ),
            None => (Code::Unreachable, format!("check that PostgreSQL is running where {variable} says")),
        };
        Error::new(code, "Cannot use the log in PostgreSQL.").cause(why).hint(fix)
    }
}

impl Connection {
    /// After a failure the connection is closed, which rolls back whatever it had begun.
    pub async fn run<T>(&mut self, work: impl AsyncFnOnce(&Client) -> Outcome<T>) -> Result<T> {
        let Self { database, open: kept } = self;
        let attempt = async {
            let open = match kept.take().filter(|open| !open.client.is_closed()) {
                Some(open) => open,
                None => database.connect().await?,
            };
            work(&open.client).await.inspect(|_| *kept = Some(open))
        };
        match tokio::time::timeout(TIME_LIMIT, attempt).await {
            Ok(Ok(value)) => Ok(value),
            Ok(Err(Fault::Ours(error))) => Err(error),
            Ok(Err(Fault::Postgres(error))) => Err(database.explain(&error)),
            Err(_) => {
                Err(Error::new(Code::Timeout, format!("PostgreSQL did not answer in {} s.", TIME_LIMIT.as_secs()))
                    .hint(format!("check the database that {} names, and the network to it", database.variable)))
            }
        }
    }
}

impl Open {
    fn new((client, socket): (Client, impl Future<Output: Send + 'static> + Send + 'static)) -> Self {
        Self { client, socket: tokio::spawn(socket).abort_handle() }
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        self.socket.abort();
    }
}

impl From<tokio_postgres::Error> for Fault {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Postgres(error)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Ours(error)
    }
}

/// PostgreSQL's usual default would send the log over a network in clear if anybody on the way asked it to.
fn needs_tls(config: &Config) -> bool {
    let is_local = |host: &Host| match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|address: std::net::IpAddr| address.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    };
    let is_local = config.get_hosts().iter().all(is_local) && config.get_hostaddrs().iter().all(|it| it.is_loopback());
    match config.get_ssl_mode() {
        SslMode::Disable => false,
        SslMode::Prefer => !is_local,
        _ => true,
    }
}

fn connector(ca: Option<&str>) -> Result<MakeRustlsConnect, Box<dyn std::error::Error>> {
    let roots: Vec<_> = CertificateDer::pem_slice_iter(ca.unwrap_or_default().as_bytes()).collect::<Result<_, _>>()?;
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let verifier = rustls_platform_verifier::Verifier::new_with_extra_roots(roots, provider.clone())?;
    let builder = rustls::ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    Ok(MakeRustlsConnect::new(
        builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_on_another_machine_is_reached_with_tls_unless_that_is_turned_off() {
        for (url, wanted) in [
            ("postgres://log@127.0.0.1/log", false),
            ("postgres://log@[::1]/log", false),
            ("host=localhost user=log", false),
            ("postgres://log@db.example/log", true),
            ("postgres://log@localhost,db.example/log", true),
            ("host=localhost hostaddr=192.0.2.1", true),
            ("postgres://log@db.example/log?sslmode=disable", false),
            ("postgres://log@localhost/log?sslmode=require", true),
        ] {
            assert_eq!(needs_tls(&url.parse().unwrap()), wanted, "{url}");
        }
    }
}
