//! What a release stored opens whole. That release's own binary wrote each folder of `testdata/released`, with keys and
//! secrets that were made for it, so never edit one.

use std::path::Path;

use serde_json::Value;

use crate::door_serve::setup::{Site, origin, receipt_id};
use crate::support::{Mock, Sandbox, all_under, eventually};

const RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/released/0.1.0");

fn stored() -> Sandbox {
    let sandbox = Sandbox::new();
    for path in all_under(Path::new(RELEASE)).iter().filter(|path| path.is_file()) {
        sandbox.write(path.strip_prefix(RELEASE).unwrap().to_str().unwrap(), std::fs::read(path).unwrap());
    }
    sandbox.with_env("FRONTDOOR_HOME", sandbox.path("home").to_str().unwrap())
}

fn text(name: &str) -> String {
    std::fs::read_to_string(Path::new(RELEASE).join(name)).unwrap()
}

/// It holds a completed task, and one that waits for a review.
#[test]
fn the_mocks_tasks_key_and_secrets_carry_on() {
    let sandbox = stored();
    let exported: Value = serde_json::from_str(&text("export.jsonl")).unwrap();
    assert_eq!(sandbox.run("mock export").exits(0).json_lines(), [exported]);
    assert_eq!(sandbox.secret("FRONTDOOR_WEBHOOK_SECRET"), text("home/webhook-secret").trim());
    let mock = Mock::start(&sandbox, "");
    mock.cli.run("review approve --all --yes").exits(0).says("1 of 1 review decided");
    mock.cli.run("send --sign --skill request_refund orderId=PO-3 amount:=40").exits(0);
    assert_eq!(mock.cli.json("task list --state completed")["tasks"].as_array().unwrap().len(), 3);
    assert_eq!(std::fs::read_to_string(sandbox.path("home/agent.jwk")).unwrap(), text("home/agent.jwk"));
}

/// It holds a read, a granted refund and a denial, and a fourth receipt in the outbox.
#[test]
fn the_doors_receipts_salts_outbox_and_log_carry_on() {
    let (sandbox, origin) = (stored(), origin());
    sandbox.run("policy test").exits(0);
    sandbox.run("lint door.json --skip-environment").exits(0);
    let valid = || sandbox.run("door verify receipts --door door.json -o json").exits(0).json_lines().len();
    assert_eq!(valid(), 3);
    let read = "receipts/478ab40d-8314-488c-be0e-6d2467e232d8.json";
    sandbox.write("shown.json", sandbox.run(&format!("door disclose {read} --query colour=red")).exits(0).stdout);
    sandbox.run(&format!("door verify {read} --door door.json --disclosure shown.json")).exits(0);

    sandbox.write("door.json", text("door.json").replace("http://127.0.0.1:18770", &origin.url));
    let site = Site { sandbox: sandbox.clone(), principal: frontdoor::door::keys::SigningKey::generate() };
    let door = site.serve("");
    let waiting = sandbox.path("receipts/outbox/2cd4bc2e-95e9-46ab-be27-1d5e258700de.json");
    eventually("the outbox", || (!waiting.exists()).then_some(()));
    let answer = door.get("/catalogue/shoes", &[]);
    assert_eq!(answer.status, 200);
    assert_eq!(valid(), 5);
    sandbox.run("door audit").exits(0).says("nothing is missing");
    sandbox.run("door receipts list -o json").exits(0).says(receipt_id(&answer));
    assert!(std::fs::read_to_string(sandbox.path("log.jsonl")).unwrap().starts_with(&text("log.jsonl")));
}
