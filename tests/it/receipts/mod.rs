//! Receipts, from the issuer to `door verify`. The issuer runs in the test, with no proxy in front of it.

mod capture;
mod export;
#[cfg(target_os = "linux")]
mod full_disk;
mod grants;
mod local_log;
#[cfg(unix)]
mod private;
mod remote_log;
mod signed_log;
mod tampering;
mod verify;

use std::sync::{Arc, Mutex};

use base64::prelude::*;
use frontdoor::door::args::{Args, Body};
use frontdoor::door::arrival::{Arrival, Class, GrantStatus};
use frontdoor::door::config::{ConfigFile, Release};
use frontdoor::door::grant::{Chain, Order};
use frontdoor::door::keys::SigningKey;
use frontdoor::door::receipt::{Draft, Event, Execution, Issued, Issuer, OriginAnswer, Record, Ruling};
use frontdoor::door::target::Target;
use frontdoor::error::{Code, Result};
use frontdoor::time::Time;
use secrecy::ExposeSecret;
use serde_json::{Value, json};

use crate::support::{RemoteLog, Sandbox, eventually};

/// A door's folder: its keys, its principal's and its `door.json`.
pub struct Door {
    pub sandbox: Sandbox,
    key: SigningKey,
    principal: SigningKey,
}

pub struct Running {
    issuer: Issuer,
    events: Arc<Mutex<Vec<Event>>>,
    chain: Chain,
    runtime: tokio::runtime::Runtime,
}

/// What the default capture must keep out of every file.
const QUERY: &str = "coupon=private-query";
const BODY: &str = r#"{"amount":40.5,"card":"private-body"}"#;
/// The value of every variable that `door.json` names. It serves as a capture key too.
const SECRET: &str = "5ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2";

impl Door {
    /// `more` adds keys to `door.json`.
    pub fn new(more: Value) -> Self {
        let sandbox = Sandbox::new().with_env("SECRET", SECRET);
        let door = Self { sandbox, key: SigningKey::generate(), principal: SigningKey::generate() };
        for (name, key) in [("door", &door.key), ("owner", &door.principal)] {
            door.sandbox.write(&format!("{name}.key"), key.to_pem().expose_secret());
            door.sandbox.write(&format!("{name}.pub"), key.public().to_pem());
        }
        let mut config = json!({
            "identity": {"keyFile": "door.key"},
            "origin": {"url": "http://127.0.0.1:1"},
            "routes": [{"name": "refund", "path": "/refunds"}, {"name": "api", "path": "/api/*"}],
            "trustedPrincipalKeys": ["owner.pub"],
            "policyFile": "policy.cedar",
            "receiptsDir": "receipts",
        });
        if more.get("log").is_none() {
            config["logFile"] = "log.jsonl".into();
        }
        config.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        door.sandbox.write("door.json", config.to_string());
        door.sandbox.write("log.pub", RemoteLog::public_key());
        door
    }

    pub fn open(&self) -> Running {
        self.open_or_fail().unwrap()
    }

    fn open_or_fail(&self) -> Result<Running> {
        // A process that another test is starting holds a copy of the last door's lock for a moment.
        let is_free = |opened: &Result<Running>| !opened.as_ref().is_err_and(|error| error.is(Code::LogInUse));
        eventually("the log's lock", || Some(self.try_open()).filter(is_free))
    }

    fn try_open(&self) -> Result<Running> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap();
        let (events, file) = (Arc::<Mutex<Vec<Event>>>::default(), ConfigFile::load(&self.sandbox.path("door.json"))?);
        let heard = events.clone();
        let hear = frontdoor::events::Sink::new(move |event| {
            if !matches!(event, Event::Synced(_)) {
                heard.lock().unwrap().push(event);
            }
        });
        let issuer =
            runtime.block_on(async { Issuer::open(&file, &|_| Ok(SECRET.into()), &Default::default(), hear) })?;
        let order = Order {
            agent: "shopper".into(),
            scopes: vec!["refund".into()],
            starts: Time::now(),
            lifetime: None,
            agent_key: None,
        };
        let (_, envelope) = order.issue("owner".into(), &self.principal)?;
        Ok(Running {
            issuer,
            events,
            chain: Chain::verify(&envelope, &[self.principal.public().clone()]).unwrap(),
            runtime,
        })
    }

    /// Leaves the files as a door that kept no mark of what it had signed would have.
    fn forget_marks(&self) {
        std::fs::remove_file(self.sandbox.path("log.jsonl.signed")).unwrap();
        std::fs::remove_dir_all(self.sandbox.path("receipts/.state")).unwrap();
    }

    fn begin_new_log(&self) -> Value {
        let attempt =
            || Some(self.sandbox.run("door new-log -o json")).filter(|run| !run.stdout.contains("LOG_IN_USE"));
        eventually("the log's lock", attempt).exits(0).json()
    }

    /// The JSON of `receipts/<name>.json`.
    pub fn read(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(&format!("receipts/{name}.json"))).unwrap()
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.sandbox.path(name)).unwrap()
    }

    /// The report on `receipts/<name>.json`, whose exit code must agree with it.
    #[track_caller]
    fn verify(&self, name: &str, flags: &str) -> Value {
        let run = self.sandbox.run(&format!("door verify receipts/{name}.json --door door.json -o json {flags}"));
        let report = run.json();
        run.exits(i32::from(report["valid"] == false));
        report
    }
}

impl Running {
    /// A verified POST, authorized and executed. Gives its receipt's id.
    pub fn refund(&self) -> String {
        let (id, mut record) = self.begin(true, BODY);
        self.runtime.block_on(self.issuer.authorize(&mut record)).unwrap();
        assert_eq!(self.finish(record, answered(200)), Issued::Logged);
        id
    }

    fn authorize(&self) -> Result<()> {
        self.runtime.block_on(self.issuer.authorize(&mut self.begin(true, BODY).1))
    }

    /// An anonymous POST that a policy's error denies.
    fn denial(&self) -> (String, Issued) {
        let (id, record) = self.begin(false, BODY);
        (id, self.finish(record, Execution::Denied("policy0: private-error".into())))
    }

    fn begin(&self, is_allowed: bool, body: &str) -> (String, Record) {
        let (id, target) = (uuid::Uuid::new_v4().to_string(), Target::parse(&format!("/refunds?{QUERY}")));
        let mut arrival = Arrival::unknown("POST", "/refunds", "refund", "203.0.113.9", Release::Contract);
        if is_allowed {
            (arrival.class, arrival.grant, arrival.subject) =
                (Class::Verified, GrantStatus::Verified, "shopper".into());
        }
        let headers = [(http::header::CONTENT_TYPE, "application/json".parse().unwrap())].into_iter().collect();
        let only = |text: &str, is_there: bool| Vec::from_iter(is_there.then(|| text.into()));
        let (reasons, errors) = (only("policy1", is_allowed), only("policy0: private-error", !is_allowed));
        let record = self.issuer.begin(Draft {
            id: &id,
            timestamp: Time::now(),
            arrival: &arrival,
            chain: is_allowed.then_some(&self.chain),
            args: Args::new("POST", &target, &headers, Body::Whole(body.as_bytes())),
            ruling: Ruling { is_allowed, reasons, errors, policy_digest: &"d".repeat(64), is_enforced: true },
        });
        (id, record)
    }

    fn finish(&self, record: Record, execution: Execution) -> Issued {
        self.runtime.block_on(self.issuer.issue(record, execution)).unwrap()
    }

    fn flush(&self) {
        self.runtime.block_on(self.issuer.flush_outbox());
    }

    /// Waits until the issuer's trouble holds `text`.
    #[track_caller]
    fn reports(&self, text: &str) -> String {
        eventually(text, || self.issuer.trouble().filter(|trouble| trouble.contains(text)))
    }

    #[track_caller]
    fn recovers(&self) {
        eventually("the trouble to clear", || self.issuer.trouble().is_none().then_some(()));
    }

    fn events(&self) -> Vec<Event> {
        self.events.lock().unwrap().clone()
    }
}

fn answered(status: u16) -> Execution {
    let (content_type, body_digest) = (Some("application/json".into()), Some("b".repeat(64)));
    Execution::Answered(OriginAnswer { status, content_type, body_bytes: 2, body_digest })
}

fn payload(envelope: &Value) -> Value {
    serde_json::from_slice(&BASE64_STANDARD.decode(envelope["payload"].as_str().unwrap()).unwrap()).unwrap()
}

pub fn predicate(bundle: &Value) -> Value {
    payload(&bundle["envelope"])["predicate"].take()
}

pub fn failures(report: &Value) -> Vec<&str> {
    let failed = report["checks"].as_array().unwrap().iter().filter(|check| check["ok"] == false);
    failed.map(|check| check["name"].as_str().unwrap()).collect()
}
