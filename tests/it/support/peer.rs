//! The programs in `tests/peers`, which are built on other people's libraries.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// A peer that serves HTTP, until it is dropped.
pub struct Peer {
    pub url: String,
    child: Child,
}

/// `script` is a path such as `js/a2a_server.mjs`.
pub fn peer_command(script: &str) -> Command {
    let peers = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/peers");
    assert!(peers.join("node_modules").exists(), "run tests/peers/install first");
    let mut command = match script {
        "py/a2a_client_03.py" | "py/mcp_server_1.py" | "py/signed_card_03.py" => {
            Command::new(peers.join(".venv-03/bin/python"))
        }
        _ if script.ends_with(".py") => Command::new(peers.join(".venv/bin/python")),
        _ => Command::new("node"),
    };
    command.arg(peers.join(script)).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// The same as a line for `--run`.
pub fn peer_line(script: &str) -> String {
    let command = peer_command(script);
    let words = [command.get_program()].into_iter().chain(command.get_args());
    Vec::from_iter(words.map(|word| format!("{word:?}"))).join(" ")
}

impl Peer {
    pub fn serve(script: &str, env: &[(&str, &str)]) -> Self {
        let mut child = peer_command(script).envs(env.iter().copied()).spawn().unwrap();
        let mut ready = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut ready).unwrap();
        Self { url: serde_json::from_str::<Value>(&ready).unwrap()["url"].as_str().unwrap().into(), child }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
