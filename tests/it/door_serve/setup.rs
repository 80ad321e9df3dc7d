//! A door's files in a [`Site`], and the running [`Door`].

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base64::prelude::*;
use frontdoor::door::grant::{self, Grant};
use frontdoor::door::keys::SigningKey;
use frontdoor::time::Time;
use secrecy::ExposeSecret;
use serde_json::{Value, json};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use crate::support::{Answer, PATIENCE, Reply, Sandbox, Server, eventually, http, read_answer};

pub const PERMIT_ALL: &str = "permit(principal, action, resource);";
pub const JSON: (&str, &str) = ("Content-Type", "application/json");

#[derive(Clone)]
pub struct Site {
    pub sandbox: Sandbox,
    pub principal: SigningKey,
}

/// Dropping it kills the process with SIGKILL.
pub struct Door {
    pub url: String,
    pub site: Site,
    pub child: Child,
    /// Stdout and stderr.
    output: Arc<Mutex<String>>,
}

/// An origin that says "ok".
pub fn origin() -> Server {
    Server::start(|_| Reply::new(200, &[("Content-Type", "text/plain")], "ok"))
}

/// Ends TLS in front of `server`. Gives the origin and the certificate.
pub fn secure(server: &Server, runtime: &tokio::runtime::Runtime) -> (String, String) {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let builder =
        ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into()).with_safe_default_protocol_versions();
    let config = builder.unwrap().with_no_client_auth().with_single_cert(vec![made.cert.der().clone()], key.into());
    let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let (origin, behind) = (format!("https://{}", listener.local_addr().unwrap()), server.url.replace("http://", ""));
    runtime.spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            if let (Ok(mut outer), Ok(mut inner)) =
                (acceptor.accept(stream).await, tokio::net::TcpStream::connect(&behind).await)
            {
                tokio::io::copy_bidirectional(&mut outer, &mut inner).await.ok();
            }
        }
    });
    (origin, made.cert.pem())
}

impl Site {
    /// `changes` replace keys of `door.json`; those of `origin` are added to it, and null removes one.
    pub fn new(origin: &str, policy: &str, changes: Value) -> Self {
        let (sandbox, key, principal) = (Sandbox::new(), SigningKey::generate(), SigningKey::generate());
        sandbox.write("door.key", key.to_pem().expose_secret());
        sandbox.write("door.pub", key.public().to_pem());
        sandbox.write("principal.pub", principal.public().to_pem());
        sandbox.write("policy.cedar", policy);
        // A door waits at its start for a policy that was saved a moment ago.
        let saved = std::fs::File::options().write(true).open(sandbox.path("policy.cedar")).unwrap();
        saved.set_modified(std::time::UNIX_EPOCH).unwrap();
        let mut config = json!({
            "identity": {"keyFile": "door.key"},
            "origin": {},
            "routes": [
                {"name": "refund", "methods": ["POST"], "path": "/refunds"},
                {"name": "admin", "path": "/admin/*"},
            ],
            "trustedPrincipalKeys": ["principal.pub"],
            "policyFile": "policy.cedar",
            "receiptsDir": "receipts",
            "logFile": "log.jsonl",
        });
        let keys = config.as_object_mut().unwrap();
        keys.extend(changes.as_object().unwrap().clone());
        keys.retain(|_, value| !value.is_null());
        if let Some(keys) = config.get_mut("origin") {
            keys["url"] = origin.into();
        }
        sandbox.write("door.json", format!("{config:#}"));
        Self { sandbox, principal }
    }

    /// Puts a file in place by a rename.
    pub fn swap_in(&self, name: &str, text: &str) {
        self.sandbox.write("draft", text);
        std::fs::rename(self.sandbox.path("draft"), self.sandbox.path(name)).unwrap();
    }

    pub fn with_env(mut self, name: &str, value: &str) -> Self {
        self.sandbox = self.sandbox.with_env(name, value);
        self
    }

    pub fn serve(&self, flags: &str) -> Door {
        self.spawn(self.command(flags))
    }

    /// Serves under a limit of the shell's `ulimit`.
    pub fn serve_limited(&self, limit: &str, flags: &str) -> Door {
        let (door, mut shell) = (self.command(flags), Command::new("/bin/sh"));
        shell
            .args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh"])
            .arg(door.get_program())
            .args(door.get_args());
        shell.current_dir(self.sandbox.path("")).env_clear();
        self.spawn(shell)
    }

    fn command(&self, flags: &str) -> Command {
        self.sandbox.command(&format!("door serve --port 0 -o json {flags}"))
    }

    /// Also for a log server.
    pub fn spawn(&self, mut command: Command) -> Door {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        drop(command);
        let (mut reader, mut output) = (BufReader::new(reader), String::new());
        while !output.contains("\"ready\"") {
            assert_ne!(reader.read_line(&mut output).unwrap(), 0, "the door did not start: {output}");
        }
        let ready: Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
        let output = Arc::new(Mutex::new(output));
        let written = output.clone();
        std::thread::spawn(move || {
            reader.lines().map_while(Result::ok).for_each(|line| written.lock().unwrap().push_str(&(line + "\n")));
        });
        Door { url: ready["url"].as_str().unwrap().into(), site: self.clone(), child, output }
    }

    /// A header's value that lets `agent` use `scope` for an hour.
    pub fn grant(&self, agent: &str, scope: &str) -> String {
        grant::to_token(&terms(agent, scope).sign(&self.principal))
    }

    /// The predicate in a bundle under `receipts/`.
    #[track_caller]
    pub fn predicate(&self, name: &str) -> Value {
        let bundle = std::fs::read(self.sandbox.path(&format!("receipts/{name}.json"))).unwrap();
        predicate_in(&serde_json::from_slice::<Value>(&bundle).unwrap()["envelope"])
    }

    /// Every receipt passes `door verify` against the log.
    #[track_caller]
    pub fn verify(&self, paths: &str) -> Vec<Value> {
        let keys = "--issuer-key door.pub --principal-key principal.pub --log log.jsonl";
        self.sandbox.run(&format!("door verify {paths} {keys} -o json")).exits(0).json_lines()
    }
}

pub fn terms(agent: &str, scope: &str) -> Grant {
    Grant {
        principal: "acme".into(),
        agent: agent.into(),
        scopes: vec![scope.into()],
        issued_at: Time::from_unix(1_000_000).unwrap(),
        expires_at: Time::now().plus(Duration::from_secs(3_600)),
        agent_key: None,
        parent: None,
    }
}

pub fn predicate_in(envelope: &Value) -> Value {
    let payload = BASE64_STANDARD.decode(envelope["payload"].as_str().unwrap()).unwrap();
    serde_json::from_slice::<Value>(&payload).unwrap()["predicate"].take()
}

#[track_caller]
pub fn receipt_id(answer: &Answer) -> &str {
    answer.header("x-agent-custody-receipt").unwrap()
}

impl Door {
    /// A door that allows everything.
    pub fn open(origin: &Server, changes: Value) -> Self {
        Site::new(&origin.url, PERMIT_ALL, changes).serve("")
    }

    pub fn send(&self, method: &str, target: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Answer {
        http(method, &format!("{}{target}", self.url), headers, body).unwrap()
    }

    pub fn get(&self, target: &str, headers: &[(&str, &str)]) -> Answer {
        self.send("GET", target, headers, "")
    }

    /// A connection on which these bytes have been sent.
    pub fn begin(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(bytes.as_ref()).unwrap();
        stream
    }

    pub fn raw(&self, bytes: impl AsRef<[u8]>) -> Answer {
        read_answer(&self.begin(bytes)).unwrap()
    }

    #[track_caller]
    pub fn receipt(&self, answer: &Answer) -> Value {
        self.site.predicate(receipt_id(answer))
    }

    #[track_caller]
    pub fn arrival(&self, answer: &Answer) -> Value {
        self.receipt(answer)["facts"]["arrival"]["value"].take()
    }

    pub fn output(&self) -> String {
        self.output.lock().unwrap().clone()
    }

    /// Waits for a line of output that holds `text`.
    #[track_caller]
    pub fn logged(&self, text: &str) -> String {
        eventually(text, || self.output().lines().find(|line| line.contains(text)).map(String::from))
    }

    pub fn terminate(&self) {
        assert!(Command::new("/bin/sh").args(["-c", &format!("kill {}", self.child.id())]).status().unwrap().success());
    }
}

/// What the door sends before it closes the connection.
pub fn rest_of(mut stream: TcpStream) -> String {
    let mut rest = Vec::new();
    if let Err(error) = stream.read_to_end(&mut rest) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&rest).into()
}

impl Drop for Door {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
