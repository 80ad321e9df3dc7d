//! `cargo bench --bench lint` times the whole command: on what `door init` and `init` write, and on several kinds
//! of set-up with 100 and with 1,000 routes and policies. Only a run with the expected findings counts.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Instant;

use serde_json::{Value, json};

/// Its name, the policy for route `#`, and how many findings that policy draws.
const KINDS: [(&str, &str, usize); 8] = [
    (
        "a permit for each route",
        r#"permit(principal, action == Action::"route#", resource) when { context.facts.arrival.class == "verified"
           && context.args has body.amount && context.args.body.amount > 0 && context.args.body.amount <= 1# };"#,
        1,
    ),
    (
        "every permit on every route",
        r#"permit(principal == Agent::"agent#", action, resource) when { context.facts.arrival.class == "verified" };"#,
        0,
    ),
    (
        "open permits on every route",
        r#"permit(principal, action, resource) when { context.args.path like "/route#/*" };"#,
        1,
    ),
    (
        "each permit on all routes but one",
        r#"permit(principal, action, resource) when { action != Action::"route#" && context has grant };"#,
        0,
    ),
    (
        "a permit for each agent, all on one route",
        r#"permit(principal == Agent::"agent#", action == Action::"route0", resource);"#,
        1,
    ),
    (
        "a permit for each agent with its own limit, all on one route",
        r#"permit(principal == Agent::"agent#", action == Action::"route0", resource) when { context has grant
           && context.args has body.amount && context.args.body.amount <= 1# };"#,
        1,
    ),
    ("every action unknown", r#"permit(principal, action == Action::"checkout#", resource);"#, 1),
    ("no policy parses", r#"permit(principal, action == Action::"route#", resource) when { };"#, 1),
];

const RUNS: usize = 11;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for init in [&["door", "init"][..], &["init"]] {
        assert!(frontdoor(folder, init).status.success());
    }
    println!(
        "an ordinary set-up: {:.1} ms",
        lint(folder, |findings| findings.iter().all(|it| it["severity"] == "note"))
    );
    fs::remove_file(folder.join("frontdoor.toml")).unwrap();
    for (name, policy, drawn) in KINDS {
        let [small, large] = [100, 1000].map(|size| {
            write(folder, policy, size);
            lint(folder, |findings| findings.len() == drawn * size)
        });
        println!("{name}: 100 in {small:.1} ms, 1,000 in {large:.1} ms, ratio {:.1}", large / small);
    }
}

fn write(folder: &Path, policy: &str, size: usize) {
    let route =
        |index| json!({"name": format!("route{index}"), "methods": ["POST"], "path": format!("/route{index}/*")});
    let mut door: Value = serde_json::from_slice(&fs::read(folder.join("door.json")).unwrap()).unwrap();
    let routes = if policy.contains("route0") { 1 } else { size };
    door["routes"] = (0..routes).map(route).collect();
    fs::write(folder.join("door.json"), format!("{door:#}")).unwrap();
    let policies = Vec::from_iter((0..size).map(|index| policy.replace('#', &index.to_string())));
    fs::write(folder.join("policy.cedar"), policies.join("\n")).unwrap();
}

/// The median, in milliseconds.
fn lint(folder: &Path, is_expected: impl Fn(&[Value]) -> bool) -> f64 {
    let mut times = [(); RUNS].map(|()| {
        let started = Instant::now();
        let output = frontdoor(folder, &["lint", "-o", "json"]);
        let time = started.elapsed();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(is_expected(report["findings"].as_array().unwrap()), "{report:#}");
        time
    });
    times.sort();
    times[RUNS / 2].as_secs_f64() * 1e3
}

fn frontdoor(folder: &Path, args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_frontdoor"));
    command.args(args).current_dir(folder).env_clear().env("HOME", folder).output().unwrap()
}
