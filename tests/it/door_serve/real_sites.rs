//! Real frameworks and SDKs behave the same through the door as directly.

use serde_json::{Value, json};

use super::setup::{PERMIT_ALL, Site};
use crate::support::{Peer, peer_command};

/// What `visitor` sees of `server`, which must be the same both ways.
fn visit(server: &str, visitor: &str) -> Value {
    let server = Peer::serve(server, &[]);
    let routes = json!([{"name": "files", "path": "/files/*", "stream": true}]);
    let site = Site::new(&server.url, PERMIT_ALL, json!({"origin": {"preserveHost": true}, "routes": routes}));
    let mut door = site.serve("");
    let [directly, through_door] = [&server.url, &door.url].map(|url| {
        let output = peer_command(visitor).arg(url).output().unwrap();
        assert!(output.status.success(), "{url}: {}\n{}", String::from_utf8_lossy(&output.stderr), door.output());
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    });
    assert_eq!(through_door, directly);
    door.terminate();
    assert!(door.child.wait().unwrap().success());
    let verified = site.sandbox.run("door verify receipts --door door.json").exits(0);
    assert!(!verified.stderr.contains("has no receipt"), "{}", verified.stderr);
    through_door
}

#[test]
#[ignore = "needs tests/peers/install"]
fn django_logs_in_takes_an_upload_and_gives_a_download() {
    let seen = visit("py/django_site.py", "py/django_visit.py");
    assert_eq!(seen["login"], json!([200, "/account/", r#"{"user": "ada"}"#]));
    assert_eq!(json!([seen["forged"], seen["upload"][0], seen["download"][0]]), json!([403, 200, 40_960_000]));
}

#[test]
#[ignore = "needs tests/peers/install"]
fn express_streams_events_holds_a_websocket_and_reads_a_gets_body() {
    let seen = visit("js/express_site.mjs", "js/express_site.mjs");
    assert_eq!(seen["events"], json!(["data: first\n\n", "data: last\n\n"]));
    assert_eq!(seen["found"], json!([{"f": r#"{"a":1}"#}, {"size": 10}]));
    assert_eq!(json!([seen["upload"][0], seen["socket"]]), json!([201, ["chat", "hello", 3_000_000, 4000]]));
}

#[test]
#[ignore = "needs tests/peers/install"]
fn an_mcp_tool_reports_progress_as_it_goes_and_asks_its_caller() {
    assert_eq!(visit("py/mcp_live.py", "py/mcp_live.py"), json!([{"result": "done"}, {"result": "refunded 40"}]));
}
