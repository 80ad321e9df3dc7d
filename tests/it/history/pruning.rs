use std::fs;
use std::sync::Mutex;

use serde_json::{Value, json};

use super::{door, keep_head, listed, now, problems, traffic};
use crate::door_serve::nothing_lost::work;
use crate::door_serve::setup::Site;
use crate::support::eventually;

/// Every file under the door's folder that names the id.
fn traces(site: &Site, id: &str) -> Vec<String> {
    let files = ["receipts", "receipts/salts"]
        .into_iter()
        .flat_map(|folder| site.sandbox.path(folder).read_dir().into_iter().flatten());
    let paths = files.map(|entry| entry.unwrap().path());
    let traces = paths.filter(|path| {
        fs::read_to_string(path).is_ok_and(|text| text.contains(id)) || path.to_string_lossy().contains(id)
    });
    traces.map(|path| path.display().to_string()).collect()
}

#[test]
fn a_prune_asks_first_and_leaves_every_proof_valid_and_an_archive_that_can_be_read() {
    for keeps_files in [true, false] {
        let (_origin, door) = door(json!({"receiptFiles": keeps_files}));
        let site = &door.site;
        let sandbox = &site.sandbox;
        let old = traffic(&door);
        keep_head(site);
        sandbox.run("door receipts export --out handed-out").exits(0);
        let prune = format!("door prune --before {} --archive old.gz", now());
        let new = traffic(&door);
        sandbox.run(&prune).exits(2).says("Nothing was deleted").says("This deletes 3 receipts from");
        assert_eq!(sandbox.json(&format!("{prune} --dry-run"))["entries"], 4);
        assert!(listed(site, "").len() == 6 && !sandbox.path("old.gz").exists());

        sandbox.run(&format!("{prune} --yes")).exits(0).says("Deleted 3 receipts");
        sandbox.run(&format!("{prune} --yes")).exits(0).says("nothing to prune");
        assert_eq!(Vec::from_iter(old.iter().flat_map(|id| traces(site, id))), [""; 0]);
        let newest = traffic(&door);
        assert_eq!(listed(site, ""), [&new[..], &newest].concat());
        assert_eq!(
            (problems(site, "--older head.json"), sandbox.json("door audit")["pruned"].clone()),
            (vec![], json!(4))
        );
        assert_eq!(["receipts", "handed-out", "old.gz"].map(|path| site.verify(path).len()), [6, 3, 3]);
        assert!(!sandbox.run("door verify receipts --door door.json").stderr.contains("did not see"));

        assert_eq!(listed(site, "--archive old.gz --archive old.gz"), old);
        let disclose = format!("door disclose {} --archive old.gz --query colour=red", old[0]);
        sandbox.run(&disclose).exits(0).says("It opens request.args.$rest");
        sandbox.run("door prune --before now --archive old.gz --yes").exits(0);
        assert_eq!(listed(site, "--archive old.gz"), [old, new, newest].concat());
        assert_eq!(sandbox.json("door receipts export --archive old.gz --out back --route refund")["receipts"], 3);
        assert_eq!((site.verify("back").len(), sandbox.path("back/salts").read_dir().unwrap().count()), (3, 3));

        let site = site.clone();
        drop(door);
        let after = traffic(&site.serve(""));
        assert_eq!((listed(&site, ""), problems(&site, "--older head.json")), (after.into(), vec![]));
    }
}

#[test]
fn pruning_under_load_loses_no_receipt() {
    for keeps_files in [true, false] {
        let (_origin, door) = door(json!({"receiptFiles": keeps_files}));
        let site = door.site.clone();
        let given = Mutex::default();
        let url = door.url.clone();
        std::thread::scope(|scope| {
            for worker in 0..3 {
                let (url, given) = (&url, &given);
                scope.spawn(move || work(url, worker, given));
            }
            let _door = door;
            for _ in 0..2 {
                let before = given.lock().unwrap().len();
                eventually("answers", || (given.lock().unwrap().len() > before + 5).then_some(()));
                site.sandbox.run("door prune --before now --archive old.gz --yes").exits(0).says("Deleted");
            }
        });
        let kept = [listed(&site, ""), listed(&site, "--archive old.gz")].concat();
        let salts = ["old.gz.salts", "receipts/salts.jsonl"]
            .map(|name| fs::read_to_string(site.sandbox.path(name)).unwrap_or_default())
            .concat();
        for id in given.into_inner().unwrap() {
            assert_eq!(kept.iter().filter(|kept| **kept == id).count(), 1);
            assert!(salts.contains(&id) || site.sandbox.path(&format!("receipts/salts/{id}.json")).exists());
        }
    }
}

#[test]
fn nothing_is_deleted_when_the_archive_cannot_be_written_and_a_damaged_one_never_passes() {
    let (_origin, door) = door(json!({}));
    let sandbox = &door.site.sandbox;
    traffic(&door);
    for taken in ["door.json", "log.jsonl", "receipts"] {
        sandbox
            .run(&format!("door prune --before now --archive {taken} --yes"))
            .exits(2)
            .says("give --archive a new file");
    }
    assert_eq!((door.site.verify("receipts").len(), listed(&door.site, "").len()), (3, 3));
    sandbox.run("door prune --before now --archive old.gz --yes").exits(0);
    let archive = fs::read(sandbox.path("old.gz")).unwrap();
    sandbox.write("old.gz", &archive[..archive.len() - 5]);
    sandbox.run("door verify old.gz --door door.json").exits(2).says("cut short");
    sandbox.run("door receipts list --archive old.gz").exits(2).says("cut short");
}

#[test]
fn hashes_that_no_statement_covers_fail_the_audit_until_they_are_adopted() {
    let (_origin, door) = door(json!({}));
    traffic(&door);
    let site = door.site.clone();
    drop(door);
    site.sandbox.run("door prune --before now --yes").exits(0).says("with no copy");
    let statement: Value = serde_json::from_slice(&fs::read(site.sandbox.path("log.jsonl.pruned")).unwrap()).unwrap();
    let mut forged = statement.clone();
    forged["signatures"][0]["sig"] = format!("{}==", "A".repeat(86)).into();
    site.sandbox.write("log.jsonl.pruned", forged.to_string());
    assert_eq!(problems(&site, ""), ["removed"]);
    site.sandbox.run("door prune --before now --yes").exits(0).says("nothing to prune");
    site.sandbox.run("door prune --before now --adopt --yes").exits(0).says("4 hashes");
    assert_eq!(problems(&site, ""), [""; 0]);
}
