//! The two files that a running door reads again: its policy and its revoked grants.

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use frontdoor::door::grant::{self, Grant};
use frontdoor::door::keys::SigningKey;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::setup::{Door, PERMIT_ALL, Site, origin, terms};
use crate::support::eventually;

const FORBID_ALL: &str = "forbid(principal, action, resource);";
const SECOND: Duration = Duration::from_secs(1);

#[track_caller]
fn decides(door: &Door, status: u16, policy: &str) {
    let answer = door.get("/", &[]);
    let digest = hex::encode(Sha256::digest(policy));
    assert_eq!((answer.status, &door.receipt(&answer)["policy"]["policyDigest"]), (status, &json!(digest)));
    assert_eq!(door.get("/.well-known/agent-custody-door", &[]).json()["policyDigest"], digest);
}

/// `cat > policy.cedar`, which has written the permit and waits for more.
fn half_save(site: &Site) -> Child {
    let path = site.sandbox.path("policy.cedar");
    let mut cat = Command::new("cat").stdin(Stdio::piped()).stdout(fs::File::create(&path).unwrap()).spawn().unwrap();
    cat.stdin.as_mut().unwrap().write_all(PERMIT_ALL.as_bytes()).unwrap();
    eventually("the first half", || (path.metadata().unwrap().len() > 0).then_some(()));
    cat
}

/// Gives the whole policy.
fn finish_save(mut cat: Child) -> String {
    cat.stdin.take().unwrap().write_all(FORBID_ALL.as_bytes()).unwrap();
    cat.wait().unwrap();
    format!("{PERMIT_ALL}{FORBID_ALL}")
}

#[test]
fn a_renamed_policy_decides_the_next_request_and_a_broken_empty_or_missing_one_changes_nothing() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    for (policy, status) in [(FORBID_ALL, 403), (PERMIT_ALL, 200)] {
        door.site.swap_in("policy.cedar", policy);
        decides(&door, status, policy);
    }
    for unusable in ["forbid(", "", "// The rules.\n"] {
        door.site.swap_in("policy.cedar", unusable);
        decides(&door, 200, PERMIT_ALL);
    }
    fs::remove_file(door.site.sandbox.path("policy.cedar")).unwrap();
    door.logged("Cannot read");
    decides(&door, 200, PERMIT_ALL);
    assert_eq!(door.output().matches("stays in force").count(), 4, "each fault is told once");
    door.site.sandbox.write("policy.cedar", FORBID_ALL);
    sleep(SECOND);
    decides(&door, 403, FORBID_ALL);
}

#[test]
fn a_policy_that_is_saved_in_place_counts_only_once_its_writer_has_closed_it() {
    let origin = origin();
    let door = Site::new(&origin.url, FORBID_ALL, json!({})).serve("");
    for is_made_anew in [false, true] {
        door.site.swap_in("policy.cedar", FORBID_ALL);
        decides(&door, 403, FORBID_ALL);
        if is_made_anew {
            fs::rename(door.site.sandbox.path("policy.cedar"), door.site.sandbox.path("policy.cedar~")).unwrap();
        }
        let cat = half_save(&door.site);
        for _ in 0..3 {
            decides(&door, 403, FORBID_ALL);
            sleep(SECOND / 2);
        }
        let whole = finish_save(cat);
        sleep(SECOND);
        decides(&door, 403, &whole);
    }
    door.logged("still being written");
}

#[test]
fn a_door_that_starts_during_a_save_waits_for_its_end() {
    let origin = origin();
    let site = Site::new(&origin.url, FORBID_ALL, json!({}));
    let cat = half_save(&site);
    let writer = std::thread::spawn(|| {
        sleep(2 * SECOND);
        finish_save(cat)
    });
    decides(&site.serve(""), 403, &format!("{PERMIT_ALL}{FORBID_ALL}"));
    writer.join().unwrap();
}

#[test]
fn a_swapped_link_on_the_way_to_the_policy_counts_at_once() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    let path = |name: &str| door.site.sandbox.path(name);
    let point = |link: &str, target: &str| {
        symlink(target, path("..new")).unwrap();
        fs::rename(path("..new"), path(link)).unwrap();
    };
    for (folder, policy, status) in [("..1", FORBID_ALL, 403), ("..2", PERMIT_ALL, 200), ("..3", FORBID_ALL, 403)] {
        door.site.sandbox.write(&format!("{folder}/policy.cedar"), policy);
        point("..data", folder);
        if !path("policy.cedar").is_symlink() {
            point("policy.cedar", "..data/policy.cedar");
        }
        decides(&door, status, policy);
    }
}

#[test]
fn an_idle_door_takes_a_good_save_that_a_bad_one_follows() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    door.site.sandbox.write("policy.cedar", FORBID_ALL);
    door.logged("is in force");
    door.site.swap_in("policy.cedar", "forbid(");
    decides(&door, 403, FORBID_ALL);
}

#[test]
fn revoking_a_link_revokes_those_below_it_at_once_and_an_unreadable_list_revokes_all() {
    let origin = origin();
    let door = Door::open(&origin, json!({"revokedGrants": "revoked.json"}));
    let (site, key) = (&door.site, SigningKey::generate());
    let above = Grant { agent_key: Some(key.public().to_pem()), ..terms("a", "other") };
    let parent = above.sign(&site.principal);
    let child = Grant { agent: "b".into(), agent_key: None, parent: Some(parent.clone()), ..above }.sign(&key);
    let tokens = [grant::to_token(&parent), grant::to_token(&child), site.grant("c", "other")];
    let states = || {
        tokens.each_ref().map(|token| {
            let arrival = door.arrival(&door.get("/", &[("X-Agent-Custody-Grant", token)]));
            assert_eq!(arrival["class"], if arrival["grant"] == "verified" { "verified" } else { "claimed" });
            arrival["grant"].clone()
        })
    };
    assert_eq!(states(), ["verified"; 3]);
    for (list, expected) in [
        (json!([grant::digest(&child)]).to_string(), ["verified", "revoked", "verified"]),
        (json!([grant::digest(&parent)]).to_string(), ["revoked", "revoked", "verified"]),
        ("[".into(), ["revoked"; 3]),
        ("\u{feff}[]\r\n".into(), ["verified"; 3]),
    ] {
        site.sandbox.write("revoked.json", list);
        assert_eq!(states(), expected);
    }
    door.logged("every grant is refused");
    assert_eq!(door.arrival(&door.get("/", &[("Signature-Input", "x")]))["signature"], "unchecked");
}
