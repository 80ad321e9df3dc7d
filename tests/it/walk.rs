//! The manual's walks, followed as they are written.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{Sandbox, Server, free_port};

const PAGE: &str = include_str!("../../docs/getting-started.md");

fn blocks(page: &'static str, language: &str) -> Vec<&'static str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(&format!("{language}\n"))).collect()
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
    let printed = follow(&sandbox, &blocks(PAGE, "sh").concat());
    for line in blocks(PAGE, "text").concat().lines() {
        assert!(printed.contains(line), "no {line:?} in:\n{printed}");
    }

    let last_step = blocks(PAGE, "yaml")[0].rsplit("run: |\n").next().unwrap();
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
    sandbox.write("frontdoor.yml", blocks(PAGE, "yaml")[0]);
    let output = Command::new("actionlint").arg(sandbox.path("frontdoor.yml")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

/// Runs a page's commands on free ports and before `site`, and requires the lines that it shows. Gives what was printed.
fn walk(page: &'static str, site: &Server) -> String {
    let mut script = blocks(page, "sh").concat().replace("http://127.0.0.1:3000", &site.url);
    for port in ["8770", "8780", "8781", "8443"] {
        script = script
            .replace(&format!(":{port}"), &format!(":@{port}"))
            .replace(&format!(" {port}"), &format!(" @{port}"));
        script = script.replace(&format!("@{port}"), &free_port().to_string());
    }
    let printed = follow(&Sandbox::new(), &format!("trap 'kill $(jobs -p) 2>/dev/null || true' EXIT\n{script}"));
    for line in blocks(page, "text").concat().lines() {
        assert!(printed.contains(line), "no {line:?} in:\n{printed}");
    }
    printed
}

#[test]
#[ignore = "needs bash and Node 20"]
fn a_first_agents_retry_is_found_and_mended() {
    assert!(walk(include_str!("../../docs/first-agent.md"), &Server::completing()).contains("✓ lost-answer:closed"));
}

#[test]
#[ignore = "needs bash"]
fn a_pilots_queue_is_worked_and_its_failure_explained() {
    assert!(walk(include_str!("../../docs/pilot.md"), &Server::completing()).contains("PO-2500"));
}

#[test]
#[ignore = "needs bash and curl"]
fn a_first_door_passes_on_only_the_refund_that_has_a_grant() {
    let site = Server::completing();
    walk(include_str!("../../docs/first-door.md"), &site);
    assert_eq!(site.received().iter().filter(|request| request.target == "/refunds").count(), 1);
}

#[test]
#[ignore = "needs bash, curl, openssl, nginx and systemd-analyze"]
fn the_door_goes_from_observing_to_a_service_behind_tls() {
    let site = Server::completing();
    let printed = walk(include_str!("../../docs/production.md"), &site);
    assert!(!printed.contains("door.service:"), "{printed}");
    assert!(site.received().iter().any(|request| request.header("x-forwarded-proto") == Some("https")));
}
