use std::collections::HashSet;
use std::sync::Mutex;

use serde_json::{Value, json};

use super::disk::{Disk, Kind};
use super::{cuts, load_time};
use crate::door_serve::nothing_lost::{ALL_BUT_ADMIN, authorized_in, work, writes_at};
use crate::door_serve::setup::{Site, origin, receipt_id};
use crate::support::{RemoteLog, Server, eventually};

const LOG: &str = "disk/log/log.jsonl";

fn site(disk: &Disk, origin: &Server, remote: Option<&RemoteLog>) -> Site {
    let log = remote.map(|log| json!({"url": log.server.url, "keys": ["log.pub"], "hashOnly": true}));
    let changes = json!({"receiptsDir": "disk/receipts", "logFile": log.is_none().then_some(LOG), "log": log});
    let mut site = Site::new(&origin.url, ALL_BUT_ADMIN, changes);
    site.sandbox = disk.attach(&site.sandbox);
    site.sandbox.write("log.pub", RemoteLog::public_key());
    site
}

pub fn kill_under_load(site: &Site, cut: usize, given: &Mutex<Vec<String>>) {
    let door = site.serve("--quiet");
    let url = door.url.clone();
    let before = given.lock().unwrap().len();
    std::thread::scope(|scope| {
        for worker in 0..8 {
            let url = &url;
            scope.spawn(move || work(url, worker, given));
        }
        eventually("a first answer", || (given.lock().unwrap().len() > before).then_some(()));
        std::thread::sleep(load_time(cut));
        drop(door);
    });
}

/// Starts the door, and gives those of the ids that have no valid receipt, or not all of its salts.
fn lost(site: &Site, given: &[String]) -> Vec<String> {
    let door = site.serve("--quiet");
    let is_flushed = || door.get("/.well-known/agent-custody-door", &[]).json()["pendingReceipts"] == 0;
    eventually("the outbox to empty", || is_flushed().then_some(()));
    let run = site.sandbox.run("door verify disk/receipts --door door.json -o json");
    let reports = run.json_lines();
    let valid = reports.iter().filter(|report| report["valid"] == true);
    let valid: HashSet<_> = valid.map(|report| report["file"].as_str().unwrap()).collect();
    let has_salts = |id: &str| {
        let read = |name: String| serde_json::from_slice::<Value>(&std::fs::read(site.sandbox.path(&name)).ok()?).ok();
        let predicate = crate::receipts::predicate(&read(format!("disk/receipts/{id}.json")).unwrap());
        let salts =
            read(format!("disk/receipts/salts/{id}.json")).map_or(0, |it| it["salts"].as_object().unwrap().len());
        salts == predicate["capture"]["withheld"].as_array().map_or(0, Vec::len)
    };
    let is_whole = |id: &&String| valid.contains(&*format!("disk/receipts/{id}.json")) && has_salts(id);
    let lost = Vec::from_iter(given.iter().filter(|id| !is_whole(id)).cloned());
    assert!(run.code == 0 || !lost.is_empty(), "a file that no client was told of is damaged: {}", run.stderr);
    lost
}

fn unauthorized(site: &Site, origin: &Server) -> Vec<String> {
    let log = std::fs::read_to_string(site.sandbox.path(LOG)).unwrap_or_default();
    let authorized: HashSet<_> = authorized_in(log.split('\0').next().unwrap()).into_iter().collect();
    writes_at(origin).into_iter().filter(|id| !authorized.contains(id)).collect()
}

#[test]
fn after_cuts_under_load_every_given_receipt_verifies_with_its_salts_and_every_write_was_authorized() {
    let mut receipts = 0;
    let mut writes = 0;
    for cuts in cuts() {
        let mut disk = Disk::new(Kind::chosen());
        let origin = origin();
        let site = site(&disk, &origin, None);
        let given = Mutex::default();
        for cut in cuts {
            kill_under_load(&site, cut, &given);
            disk.cut();
            assert_eq!(unauthorized(&site, &origin), [""; 0], "cut {cut}");
        }
        let given = given.into_inner().unwrap();
        assert_eq!(lost(&site, &given), [""; 0]);
        receipts += given.len();
        writes += writes_at(&origin).len();
    }
    println!("{} cuts: {receipts} receipts given and verified, {writes} writes authorized", cuts().concat().len());
}

#[test]
fn without_the_syncs_the_same_checks_find_every_receipt_and_authorization_lost() {
    let mut disk = Disk::new(Kind::NeverSynced);
    let origin = origin();
    let site = site(&disk, &origin, None);
    let given = [receipt_id(&site.serve("").send("POST", "/refunds", &[], "")).to_owned()];
    disk.cut();
    assert_eq!(unauthorized(&site, &origin), given);
    assert_eq!(lost(&site, &given), given);
}

#[test]
fn with_a_remote_log_that_keeps_only_hashes_receipts_and_the_outbox_outlast_cuts() {
    let mut disk = Disk::new(Kind::chosen());
    let origin = origin();
    let log = RemoteLog::start();
    let site = site(&disk, &origin, Some(&log));
    let given = Mutex::default();
    for cut in 0..2 {
        kill_under_load(&site, cut, &given);
        disk.cut();
    }
    let mut given = given.into_inner().unwrap();
    log.go_down();
    for _ in 0..2 {
        let answer = site.serve("").get("/?a=1", &[]);
        assert_eq!(answer.header("x-agent-custody-log-pending"), Some("true"));
        given.push(receipt_id(&answer).into());
        disk.cut();
    }
    log.recover();
    assert_eq!(lost(&site, &given), [""; 0]);
    disk.cut();
    assert_eq!(lost(&site, &given), [""; 0]);
}

#[test]
fn a_receipt_that_was_moved_away_just_before_a_cut_stays_away() {
    let mut disk = Disk::new(Kind::Recorded);
    let origin = origin();
    let site = site(&disk, &origin, None);
    let door = site.serve("");
    let path = site.sandbox.path(&format!("disk/receipts/{}.json", receipt_id(&door.get("/?a=1", &[]))));
    std::fs::remove_file(&path).unwrap();
    // The next receipt syncs the folder, and so the removal.
    let kept = receipt_id(&door.get("/?a=1", &[])).to_owned();
    drop(door);
    disk.cut();
    assert_eq!(lost(&site, &[kept]), [""; 0]);
    assert!(!path.exists());
}

#[test]
fn after_a_failed_sync_nothing_is_appended_or_relayed_until_a_restart_and_nothing_given_is_lost() {
    for failing in
        ["log.jsonl", "log.jsonl.signed", ".journal", "/.state", "/receipts", "/salts", ".authorization.json"]
    {
        let mut disk = Disk::new(Kind::Recorded);
        let origin = origin();
        let site = site(&disk, &origin, None);
        let door = site.serve("");
        let mut given = Vec::new();
        let mut write = || {
            let answer = door.send("POST", "/refunds?a=1", &[], "");
            given.extend((answer.status != 500).then(|| receipt_id(&answer).to_owned()));
            answer.status
        };
        assert_eq!(write(), 200);
        disk.fail_syncs(Some(failing));
        eventually(failing, || (write() != 200).then_some(()));
        disk.fail_syncs(None);
        let progress = || (writes_at(&origin).len(), site.sandbox.path(LOG).metadata().unwrap().len());
        let before = progress();
        assert!(matches!(write(), 500 | 503) && progress() == before, "{failing}");
        door.logged("a sync failed");
        drop(door);
        disk.cut();
        assert_eq!((unauthorized(&site, &origin), lost(&site, &given)), (vec![], vec![]), "{failing}");
        assert_eq!(site.serve("").send("POST", "/refunds", &[], "").status, 200);
    }
}
