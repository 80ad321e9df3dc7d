//! A PostgreSQL server in a scratch folder, on loopback, with a password and TLS.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::{eventually, free_port};

pub struct Postgres {
    pub url: String,
    port: u16,
    folder: TempDir,
    child: Option<Child>,
}

/// PostgreSQL does not run as root.
const NOBODY: u32 = 65_534;

impl Postgres {
    pub fn start() -> Self {
        let port = free_port();
        let folder = tempfile::tempdir_in("/tmp").unwrap();
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let contents = [
            ("password", "secret".into()),
            ("cert.pem", made.cert.pem()),
            ("key.pem", made.signing_key.serialize_pem()),
        ];
        for (name, text) in &contents {
            frontdoor::files::create_private(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        if folder.path().metadata().unwrap().uid() == 0 {
            let names = contents.iter().map(|(name, _)| *name).chain([""]);
            names.for_each(|name| chown(folder.path().join(name), Some(NOBODY), Some(NOBODY)).unwrap());
        }
        let mut postgres =
            Self { url: format!("postgres://log:secret@127.0.0.1:{port}/postgres"), port, folder, child: None };
        let mut initdb = postgres.program("initdb");
        initdb.args([
            "-D",
            "data",
            "-U",
            "log",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--no-sync",
            "--locale=C",
        ]);
        assert!(initdb.status().unwrap().success());
        postgres.run();
        postgres
    }

    pub fn certificate(&self) -> PathBuf {
        self.folder.path().join("cert.pem")
    }

    pub fn sql(&self, statements: &str) {
        assert!(self.program("psql").args([&self.url, "-c", statements]).status().unwrap().success());
    }

    /// It gets no chance to write anything out, and recovers from its write-ahead log.
    pub fn crash_and_restart(&mut self) {
        self.crash();
        self.run();
    }

    fn run(&mut self) {
        let mut server = self.program("postgres");
        server.args(["-D", "data", "-h", "127.0.0.1", "-k", "", "-p", &self.port.to_string(), "-l"]);
        // The log server must not inherit `synchronous_commit`.
        server.args(["--ssl_cert_file=../cert.pem", "--ssl_key_file=../key.pem", "--synchronous_commit=off"]);
        self.child = Some(server.stderr(Stdio::null()).spawn().unwrap());
        eventually("PostgreSQL", || {
            self.program("pg_isready").args(["-d", &self.url]).status().unwrap().success().then_some(())
        });
    }

    fn crash(&mut self) {
        if let Some(mut child) = self.child.take() {
            Command::new("/bin/sh").args(["-c", &format!("kill -QUIT {}", child.id())]).status().ok();
            child.wait().ok();
        }
    }

    /// From the PATH, or from where Debian puts it.
    fn program(&self, name: &str) -> Command {
        let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let mut command =
            Command::new(versions.map(|version| version.path().join("bin").join(name)).max().unwrap_or(name.into()));
        let owner = self.folder.path().metadata().unwrap();
        command.current_dir(self.folder.path()).uid(owner.uid()).gid(owner.gid()).stdout(Stdio::null());
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}
