use serde_json::json;

use super::{door, problems, site_on, traffic};
use crate::door_serve::setup::{origin, receipt_id};
use crate::support::RemoteLog;

#[test]
fn with_no_files_a_receipt_is_verified_disclosed_and_exported_as_with_them() {
    for keeps_files in [true, false] {
        let (_origin, door) = door(json!({"receiptFiles": keeps_files}));
        let ids = traffic(&door);
        let sandbox = &door.site.sandbox;
        let names = sandbox.path("receipts").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(
            names.filter(|name| name.to_string_lossy().ends_with(".json")).count(),
            if keeps_files { 4 } else { 0 }
        );
        assert_eq!((door.site.verify("receipts").len(), problems(&door.site, "")), (3, vec![]));
        sandbox.write("body.json", r#"{"amount":40}"#);
        for named in [ids[1].clone(), format!("receipts/{}.json", ids[1])] {
            let disclosure = sandbox.run(&format!("door disclose {named} --body body.json")).exits(0).stdout;
            sandbox.write("disclosure.json", disclosure);
            sandbox
                .run(&format!("door verify {named} --door door.json --disclosure disclosure.json"))
                .exits(0)
                .says(r#"{"amount":40}"#);
        }
        sandbox
            .run("door verify 00000000-0000-4000-8000-000000000000 --door door.json")
            .exits(2)
            .says("There is no receipt");

        assert_eq!(sandbox.json("door receipts export --out out --agent buyer")["receipts"], 1);
        let file = format!("out/{}.json", ids[1]);
        sandbox.run(&format!("door verify {file} --issuer-key door.pub --principal-key principal.pub")).exits(0);
        sandbox.run(&format!("door disclose {file} --body body.json")).exits(0);
        assert!(sandbox.path(&format!("out/{}.authorization.json", ids[1])).exists());
        sandbox.run("door receipts export --out bare --no-salts").exits(0);
        assert!(!sandbox.path("bare/salts").exists());
        sandbox.write(&file, "mine");
        sandbox.run("door receipts export --out out").exits(2).says("other contents");
    }
}

#[test]
fn a_door_may_change_between_the_two_and_still_pass_its_audit() {
    let (_origin, door) = door(json!({}));
    let site = door.site.clone();
    traffic(&door);
    drop(door);
    let config = std::fs::read_to_string(site.sandbox.path("door.json")).unwrap();
    for config in [config.replacen('{', r#"{"receiptFiles":false,"#, 1), config] {
        site.sandbox.write("door.json", config);
        traffic(&site.serve(""));
        assert_eq!(problems(&site, ""), [""; 0]);
    }
    assert_eq!(site.verify("receipts").len(), 9);
    site.sandbox.run("door verify receipts --issuer-key door.pub").exits(2).says("add --door or --log");
}

#[cfg(unix)]
#[test]
fn a_receipt_takes_under_five_kilobytes_and_its_salts_are_private() {
    use std::os::unix::fs::MetadataExt;
    let (_origin, door) = door(json!({"receiptFiles": false}));
    door.get("/shoes?colour=red", &[("User-Agent", &"a".repeat(120))]);
    let [log, salts] =
        ["log.jsonl", "receipts/salts.jsonl"].map(|name| door.site.sandbox.path(name).metadata().unwrap());
    assert!(log.len() + salts.len() < 5_000 && salts.mode() & 0o777 == 0o600);
}

#[test]
fn files_are_kept_all_the_same_when_the_log_server_cannot_give_them_back() {
    let log = RemoteLog::start();
    let logs = super::log_site();
    logs.sandbox.write("log.pub", RemoteLog::public_key());
    let origin = origin();
    let door = site_on(&logs, &log.server.url, &origin, json!({"receiptFiles": false})).serve("");
    let answer = door.get("/", &[]);
    assert_eq!(door.receipt(&answer)["receiptId"], receipt_id(&answer));
    door.logged("in spite of receiptFiles");
}
