//! docs/getting-started.md, followed as it is written.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{Sandbox, free_port};

const PAGE: &str = include_str!("../../docs/getting-started.md");

fn blocks(language: &str) -> Vec<&'static str> {
    PAGE.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(&format!("{language}\n"))).collect()
}

/// Runs a script as GitHub Actions does, with a free port in place of 3000, and gives all that it printed.
fn follow(sandbox: &Sandbox, script: &str) -> String {
    let port = free_port().to_string();
    let binaries = Path::new(env!("CARGO_BIN_EXE_frontdoor")).parent().unwrap();
    let log = std::fs::File::create(sandbox.path("log")).unwrap();
    let mut shell = Command::new("bash")
        .args(["-e", "-c", &script.replace(":3000", &format!(":{port}"))])
        .current_dir(sandbox.path(""))
        .env_clear()
        .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
        .env("HOME", sandbox.path("home"))
        .env("PORT", port)
        .stdin(Stdio::null())
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap();
    let status = shell.wait().unwrap();
    let printed = std::fs::read_to_string(sandbox.path("log")).unwrap();
    assert!(status.success(), "{printed}");
    printed
}

#[test]
#[ignore = "needs bash, sqlite3 and Node 20"]
fn the_commands_work_and_so_do_the_workflows_checks() {
    let sandbox = Sandbox::new();
    let printed = follow(&sandbox, &blocks("sh").concat());
    for line in blocks("text").concat().lines() {
        assert!(printed.contains(line), "no {line:?} in:\n{printed}");
    }

    let last_step = blocks("yaml")[0].rsplit("run: |\n").next().unwrap();
    let script = last_step.lines().map_while(|line| line.strip_prefix("          "));
    follow(&sandbox, &Vec::from_iter(script).join("\n"));
    for report in ["reports/webhook.xml", "reports/smoke.xml"] {
        assert!(std::fs::read_to_string(sandbox.path(report)).unwrap().contains(r#"failures="0" errors="0""#));
    }
}

#[test]
#[ignore = "needs actionlint, which .ci/run installs"]
fn actionlint_accepts_the_workflow() {
    let sandbox = Sandbox::new();
    sandbox.write("frontdoor.yml", blocks("yaml")[0]);
    let output = Command::new("actionlint").arg(sandbox.path("frontdoor.yml")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
