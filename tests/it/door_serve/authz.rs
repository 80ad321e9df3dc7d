//! A door that answers a proxy's checks.

use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use super::setup::{Door, PERMIT_ALL, Site, origin, receipt_id};
use crate::support::{Answer, eventually, free_port, http};

const POLICY: &str = r#"
permit(principal, action == Action::"other", resource);
permit(principal, action, resource) when { context.facts.arrival.class == "verified" };"#;
const SUBJECT: &str = "x-agent-custody-subject";

fn site(policy: &str, mut changes: Value) -> Site {
    let authz = json!({"origin": null, "authz": true, "trustProxy": true});
    changes.as_object_mut().unwrap().extend(authz.as_object().unwrap().clone());
    Site::new("", policy, changes)
}

fn check(door: &Door, method: &str, target: &str, headers: &[(&str, &str)]) -> Answer {
    door.get("/", &[&[("X-Original-Method", method), ("X-Original-URI", target)], headers].concat())
}

#[test]
fn a_check_is_decided_and_receipted_as_the_request_that_it_names() {
    let door = site(POLICY, json!({"capture": {"*": {}}})).serve("");
    let grant = door.site.grant("shöp per", "refund");
    let headers = [("X-Agent-Custody-Grant", &*grant), ("X-Forwarded-For", "198.51.100.1, 203.0.113.9")];
    let allowed = check(&door, "post", r#"/refunds?f={"a":1}"#, &headers);
    assert_eq!(allowed.json(), json!({"allowed": true, "receipt": receipt_id(&allowed)}));
    assert_eq!(allowed.header(SUBJECT), Some("sh%C3%B6p%20per"));
    let receipt = door.receipt(&allowed);
    assert_eq!(json!([receipt["issuer"]["framework"], receipt["execution"]["status"]]), json!(["authz", "withheld"]));
    let args = &receipt["request"]["args"];
    assert_eq!(json!([args["method"], args["query"]["f"]]), json!(["POST", r#"{"a":1}"#]));
    assert_eq!(Vec::from_iter(args.as_object().unwrap().keys()), ["headers", "method", "path", "query"]);
    assert!(receipt["authorization"].is_object());
    assert_eq!(door.arrival(&allowed)["remote"], "203.0.113.9");

    let denied = check(&door, "POST", "/refunds", &[(SUBJECT, "shopper"), ("X-Agent-Custody-Agent", "shopper")]);
    assert_eq!((denied.status, denied.header(SUBJECT)), (403, Some("")));
    for report in door.site.verify("receipts") {
        assert!(report["checks"].to_string().contains("door authz decided, relayed nothing"));
    }
}

#[test]
fn only_the_configured_pair_of_headers_counts_and_it_must_be_well_formed() {
    let forwarded = [("X-Forwarded-Method", "GET"), ("X-Forwarded-Uri", "/admin/a"), ("X-Forwarded-Host", "shop.test")];
    let door = site(POLICY, json!({})).serve("");
    assert_eq!(check(&door, "GET", "/page", &forwarded).status, 200);
    let twice = [("X-Original-URI", "/admin/a")];
    let malformed =
        [("G-T", "/", &[][..]), ("GET", "http://h/", &[]), ("GET", "/a#/../admin/a", &[]), ("GET", "/", &twice)];
    let answers = malformed.map(|(method, target, headers)| check(&door, method, target, headers));
    for answer in answers.into_iter().chain([door.get("/", &forwarded)]) {
        assert_eq!((answer.status, answer.header("x-agent-custody-receipt")), (400, None));
        assert!(answer.json()["error"].as_str().unwrap().contains("X-Original-"));
    }
    let health = "/.well-known/agent-custody-door";
    assert!(door.get(health, &[]).json()["keyid"].is_string());
    assert_eq!(door.get(health, &[("X-Original-Method", "GET"), ("X-Original-URI", "/admin/a")]).status, 403);

    let door = site(POLICY, json!({"authzHeaders": "forwarded"})).serve("");
    let denied = check(&door, "GET", "/page", &forwarded);
    assert_eq!(
        (denied.status, &door.receipt(&denied)["request"]["args"]["headers"]["host"]),
        (403, &json!("shop.test"))
    );
}

#[test]
fn a_request_that_the_origin_could_read_as_a_denied_one_is_refused() {
    let routes = json!([
        {"name": "admin", "path": "/admin/*"},
        {"name": "delete", "methods": ["DELETE"], "path": "/items"},
        {"name": "closed", "path": "/%61"},
    ]);
    let door = site(POLICY, json!({"routes": routes})).serve("");
    let form = ("Content-Type", "application/x-www-form-urlencoded");
    for (method, target, headers, status) in [
        ("GET", "/admin/../page", &[][..], 400),
        ("GET", "/admin/%2e%2e/page", &[], 400),
        ("GET", "/page//../admin/a", &[], 400),
        ("GET", "//page/admin/a", &[], 400),
        ("GET", "/page/..;/admin/a", &[], 400),
        ("GET", "/Admin/a", &[], 400),
        ("GET", "/%61", &[], 400),
        ("GET", "/page", &[("X-Original-URL", "/admin/a")], 400),
        ("GET", "/page", &[("X_Agent_Custody_Subject", "shopper")], 400),
        ("POST", "/items", &[("X-HTTP-Method-Override", "DELETE")], 400),
        ("POST", "/items", &[form], 400),
        ("POST", "/login", &[form], 200),
        ("GET", "/a/../caf%C3%A9//b%20c", &[("X-Original-URL", "https://shop.test/page")], 200),
    ] {
        let answer = check(&door, method, target, headers);
        assert_eq!(answer.status, status, "{target} {headers:?}: {}", answer.json());
    }
    door.site.verify("receipts");
    assert_eq!(check(&site(POLICY, json!({"mode": "observe"})).serve(""), "GET", "/admin/../a", &[]).status, 200);
}

#[test]
fn a_policy_that_needs_the_body_stops_the_start_and_is_not_reloaded() {
    let policy = format!("{PERMIT_ALL}\nforbid(principal, action, resource) when {{ context.args has body }};");
    site(&policy, json!({})).sandbox.run("door serve --port 0").exits(2).says("policy.cedar:2").says("body");
    let door = site(POLICY, json!({})).serve("");
    door.site.swap_in("policy.cedar", &policy);
    door.logged("not reloaded");
    assert_eq!(check(&door, "GET", "/admin/a", &[]).status, 403);
}

struct Proxy(Child);

impl Drop for Proxy {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
#[ignore = "needs nginx, traefik and caddy"]
fn each_shipped_configuration_works_with_its_proxy_and_no_client_can_speak_for_the_door() {
    let nginx =
        concat!("pid nginx.pid; events {} http { access_log off;\n", include_str!("../../../deploy/nginx.conf"), "}");
    let traefik = "traefik --providers.file.filename=proxy.yml --entryPoints.web.address=127.0.0.1:8080 \
        --global.checkNewVersion=false --global.sendAnonymousUsage=false";
    for (headers, name, text, line) in [
        ("original", "proxy.conf", nginx, "nginx -p . -c proxy.conf -e stderr -g 'daemon off; master_process off;'"),
        ("forwarded", "proxy.yml", include_str!("../../../deploy/traefik.yml"), traefik),
        ("forwarded", "Caddyfile", include_str!("../../../deploy/Caddyfile"), "caddy run"),
    ] {
        let origin = origin();
        let mut door = site(POLICY, json!({"authzHeaders": headers})).serve("");
        let address = format!("127.0.0.1:{}", free_port());
        let ports = [(":8080", &address), (":8780", &door.url), (":3000", &origin.url)];
        let with_ports = |text: &str| {
            ports.iter().fold(text.to_owned(), |text, (port, url)| text.replace(port, &url[url.rfind(':').unwrap()..]))
        };
        let folder = door.site.sandbox.path("");
        door.site.sandbox.write(name, with_ports(text));
        let words = shlex::split(&with_ports(line)).unwrap();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(&folder).env("HOME", &folder).stdout(Stdio::null());
        let _proxy = Proxy(command.spawn().unwrap());
        let send = |method: &str, target: &str, headers: &[(&str, &str)], body: &str| {
            http(method, &format!("http://{address}{target}"), headers, body)
        };
        eventually(name, || send("GET", "/", &[], "").ok().filter(|answer| answer.status == 200));

        let forged = [
            (SUBJECT, "forged"),
            ("X-Agent-Custody-Class", "verified"),
            ("X-Agent-Custody-Receipt", "forged"),
            ("X-Forwarded-For", "203.0.113.9"),
            ("X-Original-Method", "GET"),
            ("X-Original-URI", "/page"),
            ("X-Forwarded-Method", "GET"),
            ("X-Forwarded-Uri", "/page"),
        ];
        let grant = door.site.grant("shopper", "refund");
        let granted = [&forged[..], &[("X-Agent-Custody-Grant", &grant)]].concat();
        for (target, headers, subject, class) in
            [("/page", &forged[..], "", "unknown"), ("/refunds", &granted, "shopper", "verified")]
        {
            assert_eq!(send("POST", target, headers, "{}").unwrap().status, 200, "{name}");
            let got = origin.received().pop().unwrap();
            assert!(
                got.headers.iter().all(|(name, value)| value != "forged" && name != "x-agent-custody-grant"),
                "{got:?}"
            );
            assert_eq!(
                (got.header(SUBJECT).unwrap_or(""), got.header("x-agent-custody-class")),
                (subject, Some(class))
            );
            assert_eq!(got.body, b"{}");
            let receipt = door.site.predicate(got.header("x-agent-custody-receipt").unwrap());
            let seen =
                json!([receipt["facts"]["arrival"]["value"]["remote"], receipt["request"]["args"]["headers"]["host"]]);
            assert_eq!(seen, json!(["127.0.0.1", address]), "{name}");
        }
        let relayed = origin.received().len();
        assert_eq!(send("POST", "/refunds", &forged, "{}").unwrap().status, 403, "{name}");
        assert_eq!(send("GET", "/page/..;/admin/a", &[], "").unwrap().status, 400, "{name}");
        assert_eq!(origin.received().len(), relayed, "{name}");
        // A proxy that tidies the path before it asks relays the tidy one.
        send("GET", "/admin/../page", &[], "").unwrap();
        assert!(origin.received().iter().all(|got| !got.target.starts_with("/admin")), "{name}");
        door.site.verify("receipts");

        door.child.kill().unwrap();
        door.child.wait().unwrap();
        assert!(send("GET", "/page", &[], "").unwrap().status >= 500, "{name}");
    }
}
