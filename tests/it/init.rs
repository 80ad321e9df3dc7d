//! `init`, with and without a terminal.

use std::fs;

use serde_json::json;

use crate::support::{Sandbox, Server};

fn files(sandbox: &Sandbox) -> Vec<String> {
    let names = fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names = Vec::from_iter(names);
    names.sort();
    names
}

fn written(sandbox: &Sandbox) -> toml::Table {
    fs::read_to_string(sandbox.path("frontdoor.toml")).unwrap().parse().unwrap()
}

#[test]
fn what_it_writes_passes_every_smoke_check_at_once() {
    for (flags, expected) in [
        ("", &["frontdoor.toml"][..]),
        ("--starter node", &["endpoint.mjs", "frontdoor.toml"]),
        ("--starter python", &["endpoint.py", "frontdoor.toml"]),
        ("--starter express", &["endpoint.mjs", "frontdoor.toml"]),
        ("--starter fastapi", &["endpoint.py", "frontdoor.toml"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("init {flags}")).exits(0).says("frontdoor smoke --mock");
        assert_eq!(files(&sandbox), expected);
        sandbox.run("smoke --mock").exits(0).says("Checks: 10 pass, 0 fail, 1 warn\n");
    }
}

#[test]
fn the_commented_lines_work_once_they_are_swapped_in() {
    let (sandbox, endpoint) = (Sandbox::new(), Server::completing());
    sandbox.run("init").exits(0);
    let text = fs::read_to_string(sandbox.path("frontdoor.toml")).unwrap();
    let is_setting = |line: &&str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
    let lines = text.lines().map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line));
    let text = Vec::from_iter(lines.filter(|line| *line != r#"kind = "demo""#)).join("\n");
    sandbox.write("frontdoor.toml", text.replace("http://127.0.0.1:3000", &endpoint.url));
    sandbox.run("smoke --mock --skip notice --strict").exits(0).says("Checks: 10 pass");
    let tasks = endpoint.received().into_iter().filter(|request| request.target == "/frontdoor/webhook");
    assert_eq!(tasks.count(), 6);
    assert!(written(&sandbox)["profiles"]["pilot"].is_table());
    assert_eq!(written(&sandbox)["notices"]["url"], format!("{}/frontdoor/notices", endpoint.url).into());
}

#[test]
fn a_name_stays_text_and_gives_the_id() {
    let sandbox = Sandbox::new();
    let name = r#"Café "my-business" \ O'Neil #1"#;
    sandbox.run(&format!("init --name {}", shlex::try_quote(name).unwrap())).exits(0);
    assert_eq!(json!(written(&sandbox)["tenant"]), json!({"id": "cafe-my-business-oneil-1", "name": name}));
}

#[test]
fn it_writes_nothing_if_any_of_its_files_is_there_or_a_flag_is_wrong() {
    for name in ["frontdoor.toml", "endpoint.py"] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "mine");
        assert!(sandbox.error("init --starter python", 2)["message"].as_str().unwrap().starts_with(name));
        assert_eq!((files(&sandbox), fs::read(sandbox.path(name)).unwrap()), (vec![name.into()], b"mine".into()));
    }
    for flags in ["--id 'Acme Inc'", "--name ' '", "--starter ruby"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("init {flags}")).exits(2);
        assert!(files(&sandbox).is_empty());
    }
}

#[test]
fn the_next_commands_name_the_file_that_config_chose() {
    let sandbox = Sandbox::new();
    let said = sandbox.json("init --config 'my conf/door.toml'");
    assert_eq!(said["files"], json!(["my conf/door.toml"]));
    let first = said["next"][0].as_str().unwrap().strip_prefix("frontdoor ").unwrap();
    sandbox.run(first).exits(0).says("My Business");
}

#[test]
fn the_next_commands_install_a_starters_packages_and_then_check_it() {
    let url = "http://127.0.0.1:3000/frontdoor/webhook";
    let effects = r#"--effects 'sqlite3 shop.db "select count(*) from refunds"'"#;
    let venv = "python3 -m venv .venv && . .venv/bin/activate && pip install fastapi uvicorn";
    for (starter, install, start) in [
        ("node", None, "node endpoint.mjs"),
        ("python", None, "python3 endpoint.py"),
        ("express", Some("npm install express"), "node endpoint.mjs"),
        ("fastapi", Some(venv), "python3 endpoint.py"),
    ] {
        let check = format!("frontdoor webhook check {url} --strict --run '{start}' {effects}");
        let smoke = format!("frontdoor smoke --mock --forward-to {url} --run '{start}'");
        let expected = [Some("frontdoor smoke --mock"), install, Some(&check), Some(&smoke)];
        let said = Sandbox::new().json(&format!("init --starter {starter}"));
        assert_eq!(said["next"], json!(Vec::from_iter(expected.into_iter().flatten())));
    }
}

#[cfg(unix)]
mod on_a_terminal {
    use rexpect::session::{PtySession, spawn_command};

    use super::*;
    use crate::support::PATIENCE;

    fn start(sandbox: &Sandbox, line: &str) -> PtySession {
        // The sandbox's own command has no standard input.
        let mut command = sandbox.command(line);
        command.stdin(std::process::Stdio::inherit()).env("TERM", "xterm");
        spawn_command(command, PATIENCE.as_millis().try_into().ok()).unwrap()
    }

    fn answer(terminal: &mut PtySession, question: &str, typed: &str) {
        terminal.exp_string(question).unwrap();
        terminal.send_line(typed).unwrap();
    }

    #[test]
    fn it_asks_offers_defaults_and_asks_again_after_a_bad_answer() {
        let sandbox = Sandbox::new();
        let mut terminal = start(&sandbox, "init");
        answer(&mut terminal, "name [My Business]", " Acme Freight ");
        answer(&mut terminal, "id [acme-freight]", "");
        answer(&mut terminal, "[none]", "ruby");
        answer(&mut terminal, "type node, python, express, fastapi or none", "Python");
        assert!(terminal.exp_eof().unwrap().contains("python3 endpoint.py"));
        assert_eq!(json!(written(&sandbox)["tenant"]), json!({"id": "acme-freight", "name": "Acme Freight"}));
        assert_eq!(files(&sandbox), ["endpoint.py", "frontdoor.toml"]);
    }

    #[test]
    fn flags_or_yes_leave_nothing_to_ask() {
        for line in ["init --yes", "init --name A --id a --starter none"] {
            let shown = start(&Sandbox::new(), line).exp_eof().unwrap();
            assert!(shown.contains("Wrote frontdoor.toml") && !shown.contains("]:"), "{shown}");
        }
    }

    #[test]
    fn ctrl_c_at_a_question_writes_nothing() {
        let sandbox = Sandbox::new();
        let mut terminal = start(&sandbox, "init");
        answer(&mut terminal, "name [", "Acme");
        terminal.exp_string("id [").unwrap();
        terminal.send_control('c').unwrap();
        terminal.exp_eof().unwrap();
        assert!(files(&sandbox).is_empty());
    }
}
