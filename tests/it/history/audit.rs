use std::fs;

use frontdoor::door::log::merkle::leaf_hash;
use serde_json::{Value, json};

use super::{door, go_accepts, keep_head, problems, traffic};
use crate::door_serve::nothing_lost::{ALL_BUT_ADMIN, work};
use crate::door_serve::setup::Site;
use crate::support::{Server, eventually, http};

type Tamper = fn(&Site, &[String; 3]);

fn edit_log(site: &Site, edit: impl FnOnce(&mut Vec<String>)) {
    let mut lines =
        Vec::from_iter(fs::read_to_string(site.sandbox.path("log.jsonl")).unwrap().lines().map(String::from));
    edit(&mut lines);
    site.sandbox.write("log.jsonl", lines.iter().flat_map(|line| [line, "\n"]).collect::<String>());
}

fn stub(line: &mut String, kind: &str) {
    *line = json!({kind: hex::encode(leaf_hash(&serde_json::from_str::<String>(line).unwrap()))}).to_string();
}

fn remove(site: &Site, id: &str) {
    fs::remove_file(site.sandbox.path(&format!("receipts/{id}.json"))).unwrap();
    fs::remove_file(site.sandbox.path(&format!("receipts/{id}.authorization.json"))).ok();
}

fn remove_marks(site: &Site) {
    fs::remove_file(site.sandbox.path("log.jsonl.signed")).unwrap();
    fs::remove_dir_all(site.sandbox.path("receipts/.state")).unwrap();
}

#[test]
fn every_way_of_taking_a_refund_out_fails_the_audit() {
    let cases: [(&[&str], Tamper); 12] = [
        (&[], |_, _| {}),
        (&["missing-file"], |site, ids| remove(site, &ids[1])),
        (&["file-differs"], |site, ids| site.sandbox.write(&format!("receipts/{}.json", ids[1]), "")),
        (&["file-differs"], |site, ids| {
            let [read, refund] = [0, 1].map(|at| site.sandbox.path(&format!("receipts/{}.json", ids[at])));
            fs::copy(read, refund).unwrap();
        }),
        (&["removed"], |site, ids| {
            remove(site, &ids[1]);
            edit_log(site, |lines| lines[1..3].iter_mut().for_each(|line| stub(line, "pruned")));
        }),
        (&["removed"], |site, ids| {
            remove(site, &ids[1]);
            edit_log(site, |lines| lines[1..3].iter_mut().for_each(|line| stub(line, "hash")));
        }),
        (&["not-as-signed", "invalid"], |site, ids| {
            remove(site, &ids[1]);
            edit_log(site, |lines| drop(lines.drain(1..3)));
        }),
        (&["not-as-signed", "no-outcome"], |site, ids| {
            ids[1..].iter().for_each(|id| remove(site, id));
            edit_log(site, |lines| lines.truncate(2));
        }),
        (&["not-as-signed", "not-in-log"], |site, _| {
            remove_marks(site);
            edit_log(site, |lines| lines.truncate(1));
        }),
        (&["not-as-signed", "damaged-line", "invalid", "no-outcome"], |site, _| {
            edit_log(site, |lines| lines[2] = "x".into())
        }),
        (&["no-statement"], |site, _| edit_log(site, |lines| lines.push("\"hello\"".into()))),
        (&["invalid"], |site, _| {
            edit_log(site, |lines| lines.push(lines[1].replace("\\\"sig\\\":\\\"", "\\\"sig\\\":\\\"AAAA")))
        }),
    ];
    for (number, (wanted, tamper)) in cases.into_iter().enumerate() {
        let (_origin, door) = door(json!({}));
        let ids = traffic(&door);
        let site = door.site.clone();
        drop(door);
        tamper(&site, &ids);
        let found = problems(&site, "");
        assert!(
            wanted.iter().all(|kind| found.contains(&kind.to_string())) && wanted.is_empty() == found.is_empty(),
            "{number}: {found:?}"
        );
    }
}

#[test]
fn a_deleted_receipt_is_named_counted_by_verify_and_written_again_by_export() {
    let (_origin, door) = door(json!({}));
    let ids = traffic(&door);
    let site = door.site.clone();
    drop(door);
    assert!(!site.sandbox.run("door verify receipts --door door.json").exits(0).stderr.contains("did not see"));
    remove(&site, &ids[1]);
    site.sandbox.run("door audit").exits(1).says(&format!("Receipt {} (refund, ", ids[1])).says("Problems: 1.");
    site.sandbox.run("door verify receipts --door door.json").exits(0).says("did not see: 2.");
    site.sandbox.run("door receipts export --out receipts").exits(0);
    site.sandbox.run("door audit").exits(0).says("nothing is missing");
}

#[test]
fn only_an_older_head_shows_a_past_that_was_signed_anew() {
    let (_origin, door) = door(json!({}));
    let ids = traffic(&door);
    let site = door.site.clone();
    assert_eq!(keep_head(&site)["treeSize"], 4);
    fs::copy(site.sandbox.path(&format!("receipts/{}.json", ids[1])), site.sandbox.path("kept.json")).unwrap();
    traffic(&door);
    for older in ["head.json", "kept.json"] {
        assert_eq!(problems(&site, &format!("--older {older}")), [""; 0]);
    }
    drop(door);
    remove_marks(&site);
    fs::remove_dir_all(site.sandbox.path("receipts")).unwrap();
    fs::remove_file(site.sandbox.path("log.jsonl")).unwrap();
    let door = site.serve("");
    for _ in 0..2 {
        assert_eq!(
            (problems(&site, ""), problems(&site, "--older head.json")),
            (vec![], vec!["no-extension".to_owned()])
        );
        traffic(&door);
    }
    let (_other_origin, other) = super::door(json!({}));
    site.sandbox.write("head.json", keep_head(&other.site).to_string());
    assert_eq!(problems(&site, "--older head.json"), ["older-not-signed"]);
    site.sandbox.run("door audit --older door.json").exits(2).says("holds no tree head");
}

#[test]
fn a_write_is_under_way_while_its_door_lives_and_has_no_outcome_once_that_is_killed() {
    let (origin, _release) = Server::gated(json!({}));
    let site = Site::new(&origin.url, ALL_BUT_ADMIN, json!({}));
    let door = site.serve("");
    let url = format!("{}/refunds", door.url);
    std::thread::spawn(move || http("POST", &url, &[], ""));
    let id = origin.wait_for(1)[0].header("x-agent-custody-receipt").unwrap().to_owned();
    assert_eq!(site.sandbox.json("door audit")["underWay"], 1);
    site.sandbox.run("door prune --before now --yes").exits(0).says("nothing to prune");
    drop(door);
    site.sandbox.run("door audit").exits(1).says(&format!("Request {id} (refund, "));
    let _restarted = site.serve("");
    assert_eq!(problems(&site, ""), ["no-outcome"]);
}

#[test]
fn the_audit_passes_under_load() {
    let (_origin, door) = door(json!({}));
    let given = std::sync::Mutex::default();
    let url = door.url.clone();
    std::thread::scope(|scope| {
        (0..2).for_each(|worker| {
            drop(scope.spawn({
                let (url, given) = (&url, &given);
                move || work(url, worker, given)
            }))
        });
        eventually("answers", || (given.lock().unwrap().len() > 10).then_some(()));
        let found = [problems(&door.site, ""), problems(&door.site, "")].concat();
        drop(door);
        assert_eq!(found, [""; 0]);
    });
}

#[test]
fn a_log_with_no_marks_as_the_first_release_left_it_has_a_head_and_passes() {
    let (_origin, door) = door(json!({}));
    traffic(&door);
    let site = door.site.clone();
    drop(door);
    remove_marks(&site);
    assert_eq!(site.sandbox.json("door audit")["unsigned"], 0);
    assert_eq!(keep_head(&site)["treeSize"], 4);
    // An auditor has no private key.
    remove_marks(&site);
    fs::remove_file(site.sandbox.path("door.key")).unwrap();
    assert_eq!((keep_head(&site)["treeSize"].clone(), problems(&site, "--older head.json")), (json!(4), vec![]));
}

#[test]
#[ignore = "needs Go, and Debian's golang-golang-x-mod-dev"]
fn gos_tlog_accepts_the_audits_consistency_proofs_and_not_a_changed_one() {
    let (_origin, door) = door(json!({}));
    let ids = Vec::from_iter((0..3).flat_map(|_| traffic(&door)));
    let proof = |id| door.site.sandbox.json(&format!("door audit --older receipts/{id}.json"))["consistency"].take();
    let mut proofs: Vec<Value> = ids.iter().map(proof).collect();
    proofs.push(proofs[0].clone());
    proofs[ids.len()]["hashes"][0] = "0".repeat(64).into();
    assert_eq!(go_accepts(&proofs), [vec![true; ids.len()], vec![false]].concat());
}
