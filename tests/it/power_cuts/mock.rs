use super::disk::{Disk, Kind};
use super::{cuts, load_time};
use crate::crashes::{self, calls_by_task, changed, holding_endpoint, kill_under_load};
use crate::support::{Mock, Sandbox, Server};

const FLAGS: &str = "--no-rate-limit --quiet";

fn sandbox(disk: &Disk, endpoint: &Server) -> Sandbox {
    disk.attach(&crashes::sandbox(endpoint)).with_env("FRONTDOOR_HOME", "disk/state/frontdoor")
}

#[test]
fn whatever_was_answered_before_a_cut_is_there_after_it_and_no_turn_is_delivered_twice() {
    let mut answered = 0;
    let mut delivered = 0;
    for cuts in cuts() {
        let mut disk = Disk::new(Kind::chosen());
        let endpoint = holding_endpoint();
        let sandbox = sandbox(&disk, &endpoint);
        let secret = sandbox.secret("FRONTDOOR_WEBHOOK_SECRET");
        let mut mock = Mock::start(&sandbox, FLAGS);
        for cut in cuts {
            let acknowledged = kill_under_load(mock, cut, load_time(cut) / 4);
            disk.cut();
            mock = Mock::start(&sandbox, FLAGS);
            assert_eq!(changed(&mock, &acknowledged), [""; 0], "cut {cut}");
            answered += acknowledged.len();
        }
        for request in endpoint.received() {
            let task = mock.rpc("GetTask", serde_json::json!({"id": request.json()["taskId"]}));
            assert!(task["result"].is_object(), "a delivery left before its task was on the disk: {task}");
        }
        assert!(calls_by_task(&endpoint).values().all(|calls| *calls == 1));
        assert_eq!(sandbox.secret("FRONTDOOR_WEBHOOK_SECRET"), secret);
        delivered += endpoint.received().len();
    }
    println!("{} cuts: {answered} answered tasks unchanged, {delivered} turns delivered once", cuts().concat().len());
}

#[test]
fn without_the_syncs_the_same_check_finds_every_answer_lost() {
    let mut disk = Disk::new(Kind::NeverSynced);
    let endpoint = holding_endpoint();
    let sandbox = sandbox(&disk, &endpoint);
    let acknowledged = kill_under_load(Mock::start(&sandbox, FLAGS), 0, load_time(0));
    disk.cut();
    assert_eq!(changed(&Mock::start(&sandbox, FLAGS), &acknowledged).len(), acknowledged.len());
}
