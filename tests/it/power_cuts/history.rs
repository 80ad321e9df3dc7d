use std::sync::Mutex;

use serde_json::json;

use super::disk::{Disk, Kind};
use super::door::kill_under_load;
use crate::door_serve::nothing_lost::ALL_BUT_ADMIN;
use crate::door_serve::setup::{Site, origin};
use crate::history::{keep_head, listed, log_site, now, problems, serve_log, site_on, traffic};
use crate::support::Server;

fn site(disk: &Disk, origin: &Server, keeps_files: bool) -> Site {
    let changes = json!({"receiptsDir": "disk/receipts", "logFile": "disk/log.jsonl", "receiptFiles": keeps_files});
    let site = Site::new(&origin.url, ALL_BUT_ADMIN, changes);
    Site { sandbox: disk.attach(&site.sandbox), ..site }
}

#[test]
fn with_no_files_every_given_receipt_and_its_salts_outlast_cuts() {
    let mut disk = Disk::new(Kind::chosen());
    let origin = origin();
    let site = site(&disk, &origin, false);
    let given = Mutex::default();
    for cut in 0..3 {
        kill_under_load(&site, cut, &given);
        disk.cut();
    }
    let _door = site.serve("");
    let kept = listed(&site, "");
    let salts =
        String::from_utf8_lossy(&std::fs::read(site.sandbox.path("disk/receipts/salts.jsonl")).unwrap()).into_owned();
    assert!(given.into_inner().unwrap().iter().all(|id| kept.contains(id) && salts.contains(id)));
    assert!(problems(&site, "").iter().all(|kind| kind == "no-outcome"));
}

#[test]
fn what_a_log_server_has_answered_for_outlasts_a_cut() {
    let mut disk = Disk::new(Kind::Recorded);
    let logs = log_site();
    let logs = Site { sandbox: disk.attach(&logs.sandbox), ..logs };
    let log = serve_log(&logs, "--file disk/log.jsonl");
    let origin = origin();
    traffic(&site_on(&logs, &log.url, &origin, json!({})).serve(""));
    let root = log.get("/root", &[]).json();
    drop(log);
    disk.cut();
    assert_eq!(
        (serve_log(&logs, "--file disk/log.jsonl").get("/root", &[]).json(), &root["treeSize"]),
        (root.clone(), &json!(4))
    );
}

#[test]
fn a_cut_at_any_sync_of_a_prune_loses_nothing_and_the_next_prune_finishes_the_job() {
    for keeps_files in [true, false] {
        for syncs in 0.. {
            let mut disk = Disk::new(Kind::Recorded);
            let origin = origin();
            let site = site(&disk, &origin, keeps_files);
            let mut door = site.serve("");
            let old = traffic(&door);
            let prune = format!("door prune --before {} --archive disk/old.gz --yes", now());
            let new = traffic(&door);
            keep_head(&site);
            door.terminate();
            door.child.wait().unwrap();
            let has_ended = site
                .sandbox
                .with_env("SYNCS_LEFT", &syncs.to_string())
                .command(&prune)
                .output()
                .unwrap()
                .status
                .success();
            disk.cut();
            let archived = || {
                if site.sandbox.path("disk/old.gz").exists() {
                    listed(&site, "--archive disk/old.gz")
                } else {
                    Vec::new()
                }
            };
            let logged = listed(&site, "");
            assert!(
                logged == [&old[..], &new].concat() && !has_ended || logged == new && archived() == old,
                "after {syncs} syncs"
            );
            assert_eq!(problems(&site, "--older head.json"), [""; 0], "after {syncs} syncs");

            let _door = site.serve("");
            site.sandbox.run(&prune).exits(0);
            assert_eq!((listed(&site, ""), archived()), (new.to_vec(), old.to_vec()), "after {syncs} syncs");
            assert_eq!(site.sandbox.json("door audit")["leftovers"], 0);
            site.sandbox.run(&format!("door disclose {} --archive disk/old.gz --query colour=red", old[0])).exits(0);
            if has_ended {
                assert!(syncs > 6);
                break;
            }
        }
    }
}
