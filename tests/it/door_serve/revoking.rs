//! `door revoke`, and what becomes of grants when the list is lost.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Stdio;

use frontdoor::door::grant;
use frontdoor::door::keys::SigningKey;
use serde_json::{Value, json};

use super::setup::{Door, PERMIT_ALL, Site, origin};
use crate::support::Sandbox;

fn status(door: &Door, token: &str) -> Value {
    door.arrival(&door.get("/", &[("X-Agent-Custody-Grant", token)]))["grant"].take()
}

fn listed(sandbox: &Sandbox) -> Vec<String> {
    serde_json::from_slice(&fs::read(sandbox.path("revoked.json")).unwrap()).unwrap()
}

fn new_door() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.json("door init");
    sandbox
}

#[test]
fn a_list_that_never_existed_revokes_nothing_and_one_that_is_lost_restores_nothing() {
    let origin = origin();
    let site = Site::new(&origin.url, PERMIT_ALL, json!({"revokedGrants": "revoked.json"}));
    let token = site.grant("a", "other");
    let door = site.serve("");
    assert_eq!(status(&door, &token), "verified");
    site.sandbox.write("revoked.json", json!([grant::digest(&grant::from_token(&token).unwrap())]).to_string());
    assert_eq!(status(&door, &token), "revoked");
    site.sandbox.write("revoked.json", "");
    assert_eq!(status(&door, &token), "revoked");
    fs::remove_file(site.sandbox.path("revoked.json")).unwrap();
    assert_eq!(status(&door, &token), "revoked");

    drop(door);
    fs::remove_dir_all(site.sandbox.path("receipts")).unwrap();
    let door = site.serve("");
    assert_eq!(status(&door, &token), "revoked");
    door.logged("are gone");
    for line in ["lint".into(), format!("door revoke {}", "a".repeat(64))] {
        let run = site.sandbox.run(&line);
        assert_ne!(run.code, 0);
        run.says("this door has had that list");
    }
    site.sandbox.write("revoked.json", "[]");
    assert_eq!(status(&door, &token), "verified");
}

#[test]
fn a_new_doors_list_is_missed_though_the_door_never_read_it() {
    let sandbox = new_door();
    let token = sandbox.run("door grant --agent a --scope other").exits(0).stdout;
    fs::remove_file(sandbox.path("revoked.json")).unwrap();
    let door = Site { principal: SigningKey::generate(), sandbox }.serve("");
    assert_eq!(status(&door, token.trim()), "revoked");
}

#[test]
fn a_running_door_refuses_the_revoked_grant_and_no_other() {
    let origin = origin();
    let door = Door::open(&origin, json!({"revokedGrants": "revoked.json"}));
    let tokens = ["a", "b"].map(|agent| door.site.grant(agent, "other"));
    door.site.sandbox.pipe(&tokens[0], "door revoke").exits(0).says("Revoked");
    assert_eq!(tokens.each_ref().map(|token| status(&door, token)), ["revoked", "verified"]);
}

#[test]
fn a_grant_is_named_by_itself_its_digest_or_a_file_of_either_and_is_listed_once() {
    let sandbox = new_door();
    let issued = sandbox.json("door grant --agent a --scope refund");
    let token = issued["grant"].as_str().unwrap();
    let digest = issued["digest"].as_str().unwrap();
    fs::set_permissions(sandbox.path("revoked.json"), fs::Permissions::from_mode(0o640)).unwrap();
    let revoked = |argument: &str| sandbox.json(&format!("door revoke {argument}"))["revoked"].take();
    assert_eq!(revoked(token), json!([{"digest": digest, "added": true}]));
    assert_eq!(revoked(&digest.to_uppercase()), json!([{"digest": digest, "added": false}]));
    for text in [
        format!("{issued:#}"),
        issued["envelope"].to_string(),
        format!("\u{feff}{digest}\r\n\r\n"),
        format!("X-Agent-Custody-Grant: {token}\n"),
        format!("Authorization: Bearer {}\n{}", &token[..76], &token[76..]),
        json!([digest]).to_string(),
    ] {
        sandbox.write("named", &text);
        assert_eq!(revoked("named")[0]["digest"], digest, "{text}");
    }
    assert_eq!(listed(&sandbox), [digest]);
    assert_eq!(sandbox.path("revoked.json").metadata().unwrap().mode() & 0o777, 0o640);

    let other = sandbox.json("door grant --agent b --scope refund");
    sandbox.write("named", format!("{token}\n{}\n", other["grant"].as_str().unwrap()));
    revoked("named");
    assert_eq!(json!(listed(&sandbox)), json!([digest, other["digest"]]));
}

#[test]
fn what_names_no_grant_revokes_nothing_and_a_damaged_list_is_left_as_it_is() {
    let sandbox = new_door();
    let token = sandbox.run("door grant --agent a --scope refund").exits(0).stdout;
    let digest = "a".repeat(64);
    sandbox.write("mixed", format!("{digest}\nabc\n"));
    for (argument, why) in [(&token[..300], "is not a digest"), ("mixed", "Item 2"), ("-", "nothing to revoke")] {
        let error = sandbox.error(&format!("door revoke {digest} {argument}"), 2).to_string();
        assert!(error.contains(why) && !error.contains(&token[..100]), "{error}");
    }
    assert_eq!(listed(&sandbox), [""; 0]);
    sandbox.write("revoked.json", "[");
    sandbox.error(&format!("door revoke {digest}"), 2);
    assert_eq!(fs::read(sandbox.path("revoked.json")).unwrap(), b"[");
    let site = Site::new("http://127.0.0.1:1", PERMIT_ALL, json!({}));
    site.sandbox.run(&format!("door revoke {digest}")).exits(2).says("has no `revokedGrants`");
}

#[test]
fn revocations_at_the_same_time_are_all_kept() {
    let sandbox = Site::new("http://127.0.0.1:1", PERMIT_ALL, json!({"revokedGrants": "revoked.json"})).sandbox;
    let digests = Vec::from_iter((0..16).map(|number| format!("{number:064x}")));
    let start = |digest| sandbox.command(&format!("door revoke {digest}")).stdout(Stdio::null()).spawn().unwrap();
    for mut child in Vec::from_iter(digests.iter().map(start)) {
        assert!(child.wait().unwrap().success());
    }
    let mut kept = listed(&sandbox);
    kept.sort();
    assert_eq!(kept, digests);
}
