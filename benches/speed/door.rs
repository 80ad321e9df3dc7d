//! The door beside nginx with OPA, the log server, and the commands that read what the door wrote.

use std::fs::File;
use std::process::{Child, Command};

use frontdoor::door::grant;
use serde_json::{Value, json};

use crate::measure::{Load, Running, compare, cost, millis};
use crate::support::{Postgres, Sandbox, closed_port, eventually, http};

struct Nginx {
    url: String,
    child: Child,
}

const PAGE: &str = "in stock";
const RECEIPTED: &str = "x-agent-custody-receipt";
const POLICY: &str = r#"permit (principal, action == Action::"catalogue", resource);
    permit (principal, action == Action::"refund", resource) when { context has grant && context.args.body.amount <= 5000 };"#;
const REGO: &str = r#"package door
    allow if { input.method == "GET"; startswith(input.path, "/catalogue/") }"#;
const CATALOGUE: &str = "/catalogue/shoes";
const RELAY: &str = r#"proxy_http_version 1.1; proxy_set_header Connection "";"#;
/// Requests a second, for the 99th percentile.
const STEADY_RATE: u32 = 1_000;

pub fn rate() {
    for keeps_files in [true, false] {
        println!("  receiptFiles: {keeps_files}");
        let sandbox = Sandbox::new();
        let origin = door_and_origin(&sandbox);
        configure(&sandbox, json!({"receiptFiles": keeps_files}));
        let (proxy, _opa) = policy_proxy(&sandbox, &origin);
        let door = Running::start(&sandbox, "door serve");
        let sides = [(format!("{}{CATALOGUE}", door.url), RECEIPTED), (format!("{}{CATALOGUE}", proxy.url), PAGE)];
        let [ours, peer] = sides.each_ref().map(|(url, proof)| Load { url, body: "", header: "", proof });
        compare("ms at the 99th percentile", 3, || ours.percentile(STEADY_RATE), || peer.percentile(STEADY_RATE));
        compare("requests/s", 3, || ours.rate(), || peer.rate());
        let receipts = sandbox.json("door head")["treeSize"].as_f64().unwrap();
        println!("  {:.1} KB of disk for each", kilobytes(&sandbox, &["receipts", "log.jsonl"]) / receipts);

        let grant = sandbox.run("door grant --agent buyer --scope refund");
        let header = format!("{}: {}", grant::HEADER, grant.exits(0).stdout.trim());
        let refunds =
            Load { url: &format!("{}/refunds", door.url), body: r#"{"amount":40}"#, header: &header, proof: RECEIPTED };
        println!("  granted POSTs: {:.0} a second", refunds.rate());
    }
}

/// Appends of the size that doors make.
pub fn shared_log() {
    let sandbox = Sandbox::new();
    let _origin = door_and_origin(&sandbox);
    let postgres = Postgres::start();
    let sandbox = sandbox.with_env("DATABASE", &postgres.url);
    let leaf = json!({"leaf": format!("%ID%{}", "receipt ".repeat(400))}).to_string();
    for (store, count) in [("--file shared.jsonl", 1), ("--postgres-env DATABASE", 1), ("--postgres-env DATABASE", 2)] {
        let start = |_| Running::start(&sandbox, &format!("door log serve --key keys/door.key {store}"));
        let servers = Vec::from_iter((0..count).map(start));
        let rate = |server: &Running| {
            Load { url: &format!("{}/append", server.url), body: &leaf, header: "", proof: "treeHead" }.rate()
        };
        let rate: f64 = std::thread::scope(|scope| {
            let loads = Vec::from_iter(servers.iter().map(|server| scope.spawn(|| rate(server))));
            loads.into_iter().map(|load| load.join().unwrap()).sum()
        });
        println!("  {store}, servers: {count}: {rate:.0} appends of 3 KB a second");
    }
}

/// It needs 8 GB of disk.
pub fn history() {
    let sandbox = Sandbox::new();
    let _origin = door_and_origin(&sandbox);
    configure(&sandbox, json!({"receiptFiles": false}));
    let door = Running::start(&sandbox, "door serve");
    Load { url: &format!("{}{CATALOGUE}", door.url), body: "", header: "", proof: RECEIPTED }.until(1_000_000);
    drop(door);
    let size = sandbox.json("door receipts summary")["total"].as_u64().unwrap() as usize;
    sandbox.write("draft.cedar", r#"permit (principal, action, resource) unless { context.args.query has debug };"#);
    for (line, proof, expected) in [
        ("door receipts list", " allow ", size),
        ("door receipts list -o json", r#""id""#, size),
        ("door receipts summary", "allowed, 0 denied", 1),
        ("policy simulate --policy draft.cedar -o json", "receiptId", size),
        ("door audit", "nothing is missing", 1),
        ("door prune --before now --archive old.gz --yes", "Deleted", 1),
    ] {
        cost(&sandbox, &format!("{line}, of {size}"), line, proof, expected);
    }
    println!("  the archive has {:.1} KB for each", kilobytes(&sandbox, &["old.gz"]) / size as f64);
}

pub fn growth() {
    for size in [10_000, 100_000] {
        let sandbox = Sandbox::new();
        let _origin = door_and_origin(&sandbox);
        let door = Running::start(&sandbox, "door serve");
        Load { url: &format!("{}{CATALOGUE}", door.url), body: "", header: "", proof: RECEIPTED }.until(size);
        println!("  door serve after {size} receipts: {:.0} MB", door.peak_megabytes());
        drop(door);
        println!("  starting again: {:.0} ms", millis(|| drop(Running::start(&sandbox, "door serve"))));
        let names = std::fs::read_dir(sandbox.path("receipts")).unwrap().map(|entry| entry.unwrap().path());
        let written = names.filter(|path| path.extension().is_some_and(|ending| ending == "json")).count();
        let verify = "door verify receipts --issuer-key keys/door.pub --log log.jsonl -o json";
        cost(&sandbox, &format!("door verify of {size}, with the log"), verify, r#""valid":true"#, written);
    }
}

fn door_and_origin(sandbox: &Sandbox) -> Nginx {
    let origin = Nginx::start(sandbox, "origin", "", &format!("return 200 '{PAGE}';"));
    sandbox.json(&format!("door init --origin {}", origin.url));
    // The starter's policy limits each caller's rate.
    sandbox.write("policy.cedar", POLICY);
    origin
}

fn configure(sandbox: &Sandbox, changes: Value) {
    let mut config: Value = serde_json::from_slice(&std::fs::read(sandbox.path("door.json")).unwrap()).unwrap();
    config.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    sandbox.write("door.json", config.to_string());
}

/// nginx asks OPA about each request, and OPA writes each decision to a file.
fn policy_proxy(sandbox: &Sandbox, origin: &Nginx) -> (Nginx, Running) {
    let address = closed_port().0.replace("http://", "");
    sandbox.write("door.rego", REGO);
    let mut opa = Command::new("opa");
    opa.args(["run", "--server", "--skip-version-check", "--log-level=error", "--set=decision_logs.console=true"]);
    opa.args(["--addr", &address])
        .arg(sandbox.path("door.rego"))
        .stderr(File::create(sandbox.path("decisions")).unwrap());
    let opa = Running { url: format!("http://{address}"), child: opa.spawn().expect("opa is installed") };
    eventually("OPA", || http("GET", &format!("{}/health", opa.url), &[], "").ok());
    let upstreams = [("origin", &origin.url), ("opa", &opa.url)];
    let upstreams = upstreams
        .map(|(name, url)| format!("upstream {name} {{ server {}; keepalive 64; }}", url.replace("http://", "")));
    let input =
        r#"{"method":"$request_method","path":"$request_uri","remote":"$remote_addr","agent":"$http_user_agent"}"#;
    let location = format!(
        "auth_request /ask; proxy_pass http://origin; {RELAY} }}
        location = /ask {{ internal; proxy_pass http://opa/v0/data/door/allow; proxy_method POST; proxy_set_body '{input}'; {RELAY}"
    );
    let proxy = Nginx::start(sandbox, "proxy", &upstreams.concat(), &location);
    assert_ne!(http("GET", &format!("{}/admin", proxy.url), &[], "").unwrap().status, 200);
    eventually("a logged decision", || {
        std::fs::read_to_string(sandbox.path("decisions")).ok().filter(|log| log.contains("/admin"))
    });
    (proxy, opa)
}

/// What the files take on the disk.
fn kilobytes(sandbox: &Sandbox, names: &[&str]) -> f64 {
    let output = Command::new("du").args(["-skc", "--"]).args(names).current_dir(sandbox.path("")).output().unwrap();
    String::from_utf8_lossy(&output.stdout).lines().last().unwrap().split('\t').next().unwrap().parse().unwrap()
}

impl Nginx {
    /// With Debian's own choice of workers, and no access log.
    fn start(sandbox: &Sandbox, name: &str, upstream: &str, location: &str) -> Self {
        let url = closed_port().0;
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path .;"));
        let config = format!(
            "daemon off; pid {name}.pid; worker_processes auto; events {{}}
            http {{ access_log off; {} {upstream} server {{ listen {}; location / {{ {location} }} }} }}",
            temporary.concat(),
            url.trim_start_matches("http://"),
        );
        sandbox.write(&format!("{name}/nginx.conf"), config);
        let mut nginx = Command::new("nginx");
        let child = nginx.arg("-p").arg(sandbox.path(name)).args(["-c", "nginx.conf", "-e", "stderr"]).spawn();
        let nginx = Self { url, child: child.expect("nginx is installed") };
        eventually("nginx", || http("GET", &format!("{}/", nginx.url), &[], "").ok());
        nginx
    }
}

impl Drop for Nginx {
    /// SIGKILL would leave its workers running.
    fn drop(&mut self) {
        Command::new("kill").arg(self.child.id().to_string()).status().ok();
        self.child.wait().ok();
    }
}
