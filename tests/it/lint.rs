//! `lint`. In a case, `«` marks the place of a finding, and is not written to the file.

mod bad_input;
mod correct;
mod door;
mod examples;
mod meaning;
mod output;
mod policy;
mod project;

use serde_json::Value;

use crate::support::Sandbox;

/// A door with its keys and secrets, whose files are clean until a case changes them.
struct Shop(Sandbox);

/// A finding's rule, severity, file, line and column.
type Found = (String, String, String, u64, u64);

const MEMBERS: [&str; 7] = [
    r#""identity": { "keyFile": "keys/door.key" }"#,
    r#""origin": { "url": "http://127.0.0.1:3000" }"#,
    r#""routes": [
  { "name": "catalogue", "methods": ["GET", "HEAD"], "path": "/catalogue/*" },
  { "name": "refund", "methods": ["POST"], "path": "/refunds" }
]"#,
    r#""trustedPrincipalKeys": ["keys/principal.pub"]"#,
    r#""policyFile": "policy.cedar""#,
    r#""receiptsDir": "receipts""#,
    r#""logFile": "log.jsonl""#,
];

const CHALLENGE: &str =
    r#""challenge": { "provider": "turnstile", "siteKey": "k", "secretEnv": "SHOP_SECRET", "hostnames": ["h"] }"#;
const SIGNATURES: &str = r#""webBotAuth": { "authorities": ["shop.example"], "agents": ["https://agent.example"] }"#;
const PARTNER: &str =
    r#""partner": { "engine": "e", "url": "https://e.example", "keyFile": "keys/other.pub", "routes": ["refund"] }"#;

/// Suits any routes, and needs no key.
const ANY_ROUTE: &str = r#"permit(principal, action, resource) when { context.facts.arrival.class != "unknown" };"#;
const CHALLENGED: &str = r#"permit(principal, action, resource) when { ARRIVAL.challenge.outcome == "passed" };"#;
const BROWSE: &str = r#"permit(principal, action == Action::"catalogue", resource);"#;

impl Shop {
    fn new() -> Self {
        let sandbox = Sandbox::new().with_env("SHOP_SECRET", "s").with_env("CAPTURE_KEY", &"ab".repeat(32));
        sandbox.run("door init").exits(0);
        let public = std::fs::read(sandbox.path("keys/door.pub")).unwrap();
        ["log", "registry", "other"].iter().for_each(|name| sandbox.write(&format!("keys/{name}.pub"), &public));
        sandbox.write("admission.json", r#"{"lists": {"partners": [{"agent": "https://agent.example"}]}}"#);
        sandbox.write("revoked.json", "[]");
        Self(sandbox)
    }

    /// The errors, warnings and notes.
    fn lint(&self, members: &str, policy: &str) -> Vec<Value> {
        self.write(members, policy);
        findings(&self.0, "lint")
    }

    fn write(&self, members: &str, policy: &str) {
        self.0.write("door.json", door_json(members).replace('«', ""));
        self.0.write("policy.cedar", spelt_out(policy).replace('«', ""));
    }

    /// Each case gives its rules, at its marks and in their order, and no other error or warning.
    #[track_caller]
    fn finds(&self, severity: &str, cases: &[(&str, &str, &str)]) {
        let failures = cases.iter().filter_map(|(rules, members, policy)| {
            let places = [marks("door.json", &door_json(members)), marks("policy.cedar", &spelt_out(policy))].concat();
            mismatch(rules, severity, places, &self.lint(members, policy))
                .map(|why| format!("{members}\n{policy}\n{why}"))
        });
        assert_none(failures);
    }
}

/// `members` replace the usual ones of their names, and a line `-name` leaves one out.
fn door_json(members: &str) -> String {
    let plain = members.replace('«', "");
    let is_replaced = |usual: &str| {
        let name = usual.split('"').nth(1).unwrap();
        let replaces_log_file = |line: &str| name == "logFile" && line.starts_with("\"log\":");
        plain.lines().any(|line| {
            line.starts_with(&format!("\"{name}\":")) || line == format!("-{name}") || replaces_log_file(line)
        })
    };
    let own = members.lines().filter(|line| !line.starts_with('-')).collect::<Vec<_>>().join("\n");
    let all = [own.as_str()].into_iter().chain(MEMBERS.into_iter().filter(|usual| !is_replaced(usual)));
    format!("{{\n{}\n}}\n", all.filter(|member| !member.is_empty()).collect::<Vec<_>>().join(",\n"))
}

/// Cases write a policy's most frequent phrases short.
fn spelt_out(policy: &str) -> String {
    policy
        .replace("VERIFIED", "ARRIVAL.class == \"verified\"")
        .replace("ARRIVAL", "context.facts.arrival")
        .replace("BODY", "context.args.body")
        .replace("REFUND", "principal, action == Action::\"refund\", resource")
}

/// The catalogue is open, and this is the condition for a refund.
fn refund_when(condition: &str) -> String {
    format!("{BROWSE}\npermit(REFUND)\nwhen {{ {condition} }};\n")
}

/// A verified agent may have a refund, but for this clause of a forbid.
fn refund_forbidden(clause: &str) -> String {
    format!("{}forbid(REFUND)\n{clause};\n", refund_when("VERIFIED"))
}

fn findings(sandbox: &Sandbox, line: &str) -> Vec<Value> {
    let run = sandbox.run(&format!("{line} -o json"));
    let findings = run.json()["findings"].as_array().unwrap_or_else(|| panic!("{run:?}")).clone();
    run.exits(findings.iter().any(|finding| finding["severity"] == "error").into());
    findings
}

fn rules(findings: &[Value]) -> Vec<&str> {
    findings.iter().map(|finding| finding["rule"].as_str().unwrap()).collect()
}

/// The errors and warnings.
fn alarms(findings: &[Value]) -> Vec<Value> {
    findings.iter().filter(|finding| finding["severity"] != "note").cloned().collect()
}

fn marks(file: &str, text: &str) -> Vec<(String, u64, u64)> {
    let lines = text.lines().zip(1..).flat_map(|(line, number)| {
        let column = |(at, _)| line[..at].replace(['«', '\u{feff}'], "").chars().count() as u64 + 1;
        line.match_indices('«').map(column).map(|column| (file.into(), number, column)).collect::<Vec<_>>()
    });
    lines.collect()
}

/// `severity` is that of each rule that is not written `rule:severity`. Other notes are passed over.
fn mismatch(rules: &str, severity: &str, places: Vec<(String, u64, u64)>, findings: &[Value]) -> Option<String> {
    let rules: Vec<_> = rules.split_whitespace().map(|rule| rule.split_once(':').unwrap_or((rule, severity))).collect();
    assert_eq!(rules.len(), places.len(), "{rules:?} needs a mark for each rule");
    let expected =
        rules.iter().zip(places).map(|(rule, (file, line, column))| (rule.0.into(), rule.1.into(), file, line, column));
    let found =
        findings.iter().filter(|it| it["severity"] != "note" || rules.iter().any(|(rule, _)| it["rule"] == *rule));
    let found = found.map(|it| {
        let [rule, severity, file] = ["rule", "severity", "file"].map(|key| it[key].as_str().unwrap().to_owned());
        (rule, severity, file, it["line"].as_u64().unwrap(), it["column"].as_u64().unwrap())
    });
    let (expected, found): (Vec<Found>, Vec<Found>) = (expected.collect(), found.collect());
    let messages = Vec::from_iter(findings.iter().map(|finding| finding["message"].as_str().unwrap()));
    (expected != found).then(|| format!("expected {expected:?}\n   found {found:?}\n{messages:?}"))
}

#[track_caller]
fn assert_none(failures: impl Iterator<Item = String>) {
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "\n{}\n", failures.join("\n\n"));
}
