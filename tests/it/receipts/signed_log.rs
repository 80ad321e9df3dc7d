//! A start holds the log to what the door has signed.

use std::fs;

use super::*;

#[track_caller]
fn is_refused(door: &Door, cause: &str) {
    let before = fs::read(door.sandbox.path("log.jsonl")).ok();
    let error = door.open_or_fail().err().unwrap();
    assert!(error.is(Code::LogInvalid) && error.to_string().contains(cause), "{error}");
    assert!(error.with_fix().contains("door new-log"));
    assert_eq!(fs::read(door.sandbox.path("log.jsonl")).ok(), before);
}

#[test]
fn a_missing_shorter_or_other_log_stops_the_start_whichever_witness_is_left() {
    let losses: [fn(&Door); 4] = [
        |_| {},
        |door| fs::remove_dir_all(door.sandbox.path("receipts")).unwrap(),
        |door| fs::remove_file(door.sandbox.path("log.jsonl.signed")).unwrap(),
        Door::forget_marks,
    ];
    for lose in losses {
        let door = Door::new(json!({}));
        door.open().refund();
        let whole = door.text("log.jsonl");
        lose(&door);
        fs::remove_file(door.sandbox.path("log.jsonl")).unwrap();
        is_refused(&door, "a log of 2 entries, and it is missing");
        for (log, cause) in [("", "it has 0"), (whole.trim_end(), "it has 1"), ("\"a\"\n\"b\"\n\"c\"\n", "other ones")]
        {
            door.sandbox.write("log.jsonl", log);
            is_refused(&door, cause);
        }
        door.sandbox.write("log.jsonl", whole);
        assert_eq!(door.read(&door.open().refund())["inclusion"]["leafIndex"], 3);
    }
}

#[test]
fn an_older_copy_of_the_log_and_its_mark_stops_the_start() {
    let door = Door::new(json!({}));
    door.open().refund();
    let copies = ["log.jsonl", "log.jsonl.signed"].map(|name| (name, door.text(name)));
    door.open().refund();
    copies.iter().for_each(|(name, text)| door.sandbox.write(name, text));
    is_refused(&door, "a log of 4 entries, and it has 2");
}

#[test]
fn new_log_keeps_the_old_one_and_is_refused_while_the_door_runs() {
    let door = Door::new(json!({}));
    let running = door.open();
    let old = [running.refund(), running.refund()];
    assert_eq!(door.sandbox.error("door new-log", 2)["code"], "LOG_IN_USE");
    drop(running);
    assert_eq!(door.begin_new_log()["oldLog"], "log.jsonl.old-1");
    assert_eq!(door.read(&door.open().refund())["inclusion"]["leafIndex"], 1);
    assert_eq!(door.verify(&old[1], "--log log.jsonl.old-1")["valid"], true);

    // With no mark the latest receipt speaks, though those of the earlier log name larger trees.
    door.forget_marks();
    door.open().refund();
    fs::remove_file(door.sandbox.path("log.jsonl")).unwrap();
    assert_eq!(door.begin_new_log()["oldLog"], Value::Null);
    assert_eq!(door.read(&door.open().refund())["inclusion"]["leafIndex"], 1);
}

#[test]
fn a_hole_after_the_last_signed_entry_is_set_aside_with_all_that_follows_it() {
    let door = Door::new(json!({}));
    door.open().refund();
    let unsynced = "\"a\0\0\0\"\n\"b\"\n";
    door.sandbox.write("log.jsonl", door.text("log.jsonl") + unsynced);
    assert_eq!(door.read(&door.open().refund())["inclusion"]["leafIndex"], 3);
    assert_eq!(door.text("log.jsonl.torn"), unsynced);
}
