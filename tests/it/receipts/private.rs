//! Other users of the machine can read nothing that holds a grant.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::*;
use crate::support::all_under;

fn is_open(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.permissions().mode() & 0o077 != 0)
}

#[test]
fn all_that_the_door_writes_is_private_and_so_becomes_what_it_finds_open() {
    let door = Door::new(json!({"logFile": "logs/log.jsonl"}));
    drop(door.open());
    door.sandbox.write("logs/log.jsonl", format!("\"{}\"\n\"torn", "a".repeat(5 << 20)));
    let running = door.open();
    running.refund();
    door.sandbox.write("logs/log.jsonl", door.text("logs/log.jsonl") + "\n");
    assert_eq!(running.denial().1, Issued::Pending);
    drop(running);
    let own = || [all_under(&door.sandbox.path("logs")), all_under(&door.sandbox.path("receipts"))].concat();
    for name in ["log.jsonl.checkpoint", "log.jsonl.torn", "outbox", "salts"] {
        assert!(own().iter().any(|path| path.ends_with(name)), "{name}");
    }
    assert_eq!(own().iter().find(|path| is_open(path)), None);

    let is_state =
        |path: &PathBuf| [".state", ".signed", "salts/"].iter().any(|it| path.to_str().unwrap().contains(it));
    for path in own().iter().filter(|path| !is_state(path) && !path.ends_with("logs")) {
        fs::set_permissions(path, PermissionsExt::from_mode(if path.is_dir() { 0o755 } else { 0o644 })).unwrap();
    }
    let _running = door.open();
    assert!(!is_open(&door.sandbox.path("receipts")) && !is_open(&door.sandbox.path("logs/log.jsonl")));
    eventually("every file to be private", || (!own().iter().any(|path| is_open(path))).then_some(()));
}
