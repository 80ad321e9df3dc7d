//! The log file: many writers at once, restarts, and one owner.

use super::*;

#[test]
fn receipts_issued_at_once_and_across_a_restart_each_have_a_leaf_of_their_own() {
    let door = Door::new(json!({}));
    for _ in 0..2 {
        let running = door.open();
        std::thread::scope(|scope| {
            for _ in 0..24 {
                scope.spawn(|| running.refund());
            }
        });
    }
    assert_eq!(door.text("log.jsonl").lines().count(), 96);
    door.sandbox.run("door verify receipts --door door.json").exits(0).says("48 valid, 0 invalid");
}

#[test]
fn a_torn_last_line_is_set_aside_and_the_log_goes_on() {
    let door = Door::new(json!({}));
    door.open().refund();
    door.sandbox.write("log.jsonl", door.text("log.jsonl") + "\"{\\\"pay");
    door.sandbox.run("door verify receipts --door door.json").exits(0).says("no line feed");
    let running = door.open();
    assert!(matches!(running.events()[..], [Event::TornLine(frontdoor::door::log::TornLine { bytes: 7, .. })]));
    assert_eq!(door.text("log.jsonl.torn"), "\"{\\\"pay");
    assert_eq!(door.read(&running.refund())["inclusion"]["leafIndex"], 3);
    door.sandbox.run("door verify receipts --door door.json").exits(0).says("2 valid");
}

#[test]
fn a_second_door_is_refused_until_the_first_has_gone() {
    let door = Door::new(json!({}));
    let first = door.open();
    assert!(door.try_open().err().unwrap().is(Code::LogInUse));
    drop(first);
    door.open().refund();
}

#[test]
fn a_damaged_log_stops_the_door_and_is_left_as_it_is() {
    let door = Door::new(json!({}));
    door.sandbox.write("log.jsonl", "\"a\"\nnonsense\n\"b");
    assert!(door.try_open().err().unwrap().to_string().contains("line 2"));
    assert_eq!(door.text("log.jsonl"), "\"a\"\nnonsense\n\"b");
}

#[test]
fn a_receipt_that_cannot_be_written_is_an_error_and_the_next_one_is_whole() {
    let door = Door::new(json!({}));
    let running = door.open();
    std::fs::rename(door.sandbox.path("receipts"), door.sandbox.path("archive")).unwrap();
    door.sandbox.write("receipts", "in the way");
    let error = running.runtime.block_on(running.issuer.issue(running.begin(true, "").1, answered(200))).unwrap_err();
    assert!(error.is(Code::FileUnwritable) && !error.to_string().contains('/'), "a client may see it: {error}");
    running.reports("receipts folder");
    std::fs::remove_file(door.sandbox.path("receipts")).unwrap();
    running.recovers();
    assert_eq!(door.verify(&running.refund(), "")["valid"], true);
}

#[test]
fn a_log_that_is_rotated_or_edited_under_the_door_takes_nothing_and_no_receipt_is_lost() {
    type Disturbance = fn(&Door);
    let disturbances: [Disturbance; 4] = [
        |door| std::fs::rename(door.sandbox.path("log.jsonl"), door.sandbox.path("rotated")).unwrap(),
        |door| door.sandbox.write("log.jsonl", ""),
        |door| door.sandbox.write("log.jsonl", door.text("log.jsonl") + "\"another writer's\"\n"),
        |door| {
            door.sandbox.write("copy", door.text("log.jsonl"));
            std::fs::rename(door.sandbox.path("copy"), door.sandbox.path("log.jsonl")).unwrap();
        },
    ];
    for disturb in disturbances {
        let door = Door::new(json!({}));
        let running = door.open();
        running.refund();
        let whole = door.text("log.jsonl");
        disturb(&door);
        assert!(!running.reports("moved, replaced or changed").contains("log.jsonl"));
        assert!(running.authorize().unwrap_err().with_fix().contains("restart the door"));
        let (id, issued) = running.denial();
        assert_eq!(issued, Issued::Pending);
        drop(running);
        door.sandbox.write("log.jsonl", whole);
        let running = door.open();
        eventually("the flush at start", || (running.issuer.pending_receipts() == 0).then_some(()));
        assert_eq!(door.verify(&id, "")["valid"], true);
    }
}

#[test]
fn a_log_that_is_moved_back_takes_entries_again_with_no_restart() {
    let door = Door::new(json!({}));
    let running = door.open();
    std::fs::rename(door.sandbox.path("log.jsonl"), door.sandbox.path("away")).unwrap();
    running.reports("moved");
    std::fs::rename(door.sandbox.path("away"), door.sandbox.path("log.jsonl")).unwrap();
    running.recovers();
    assert_eq!(door.verify(&running.refund(), "")["valid"], true);
}

/// A log of 5,000 leaves, long enough for a checkpoint.
fn long_log(filler: &str) -> String {
    (0..5_000).map(|number| format!("\"{number} {}\"\n", filler.repeat(1_000))).collect()
}

#[test]
fn a_start_reads_only_what_follows_the_checkpoint() {
    let door = Door::new(json!({}));
    door.sandbox.write("log.jsonl", long_log("a"));
    door.open().refund();
    door.sandbox.write("log.jsonl", door.text("log.jsonl").replacen('"', "?", 1) + "\"torn");
    door.open().refund();
    door.sandbox.run("door verify receipts --door door.json").exits(2).says("line 1 is neither");
    door.sandbox.write("log.jsonl", door.text("log.jsonl").replacen('?', "\"", 1));
    door.sandbox.run("door verify receipts --door door.json").exits(0).says("2 valid");
    door.sandbox.write("log.jsonl", door.text("log.jsonl").trim_end().to_owned() + "nonsense\n");
    assert!(door.open_or_fail().err().unwrap().to_string().contains("line 5004"));
}

#[test]
fn a_checkpoint_that_is_damaged_or_of_another_log_is_passed_over() {
    let door = Door::new(json!({}));
    door.sandbox.write("log.jsonl", long_log("a"));
    drop(door.open());
    let saved: Value = serde_json::from_str(&door.text("log.jsonl.checkpoint")).unwrap();
    let mut damaged = saved.clone();
    damaged["peaks"][0] = "0".repeat(64).into();
    for (checkpoint, log) in [(&damaged, long_log("a")), (&saved, long_log("b")), (&saved, String::new())] {
        door.begin_new_log();
        door.sandbox.write("log.jsonl.checkpoint", checkpoint.to_string());
        door.sandbox.write("log.jsonl", log);
        assert_eq!(door.verify(&door.open().refund(), "")["valid"], true);
    }
}
