use serde_json::json;

use super::{door, listed, now, traffic};
use crate::door_serve::nothing_lost::ALL_BUT_ADMIN;
use crate::door_serve::setup::{Site, origin, receipt_id};
use crate::support::{Server, http};

#[test]
fn each_filter_takes_its_receipts_and_no_authorization_is_listed() {
    let (_origin, door) = door(json!({}));
    let first = traffic(&door);
    let between = now();
    let second = traffic(&door);
    let all = [first, second].concat();
    for (flags, wanted) in [
        (String::new(), vec![0, 1, 2, 3, 4, 5]),
        ("--agent buyer".into(), vec![1, 4]),
        ("--route admin --route refund".into(), vec![1, 2, 4, 5]),
        ("--decision deny".into(), vec![2, 5]),
        (format!("--since {between}"), vec![3, 4, 5]),
        (format!("--until {between} --decision allow"), vec![0, 1]),
        ("--since 1h --until 9999-01-01".into(), vec![0, 1, 2, 3, 4, 5]),
        ("--until 1h".into(), vec![]),
    ] {
        assert_eq!(listed(&door.site, &flags), Vec::from_iter(wanted.into_iter().map(|at| all[at].clone())), "{flags}");
    }
    let sandbox = &door.site.sandbox;
    sandbox.run("door receipts list --route refunds").exits(0).says("has no route \"refunds\"");
    sandbox.run("door receipts list --since 1h --until 2h").exits(2).says("later than");
    let table = sandbox.run("door receipts list").exits(0).says("claims \"=evil").says("POST /refunds").stdout;
    assert!(!table.contains('\u{9b}') && !table.contains("colour") && table.lines().count() == 7, "{table}");
}

#[test]
fn a_slow_request_is_listed_by_when_it_came() {
    let (origin, release) = Server::gated(json!({}));
    let door = Site::new(&origin.url, ALL_BUT_ADMIN, json!({})).serve("");
    let url = format!("{}/slow", door.url);
    let slow = std::thread::spawn(move || http("GET", &url, &[], "").unwrap());
    origin.wait_for(1);
    now();
    let quick = door.get("/admin/users", &[]);
    release.send(()).unwrap();
    let slow = slow.join().unwrap();
    assert_eq!(listed(&door.site, ""), [receipt_id(&slow), receipt_id(&quick)]);
}

#[test]
fn the_summary_counts_callers_routes_results_and_what_observe_mode_let_through() {
    let origin = origin();
    let door = Site::new(&origin.url, ALL_BUT_ADMIN, json!({"mode": "observe"})).serve("");
    door.site.sandbox.run("door receipts summary").exits(0).says("No receipt matches");
    (0..2).for_each(|_| drop(traffic(&door)));
    door.get("/", &[]);
    let summary = door.site.sandbox.json("door receipts summary");
    assert_eq!(["total", "allowed", "denied", "notEnforced"].map(|key| &summary[key]), [7, 5, 2, 2]);
    assert_eq!(
        summary["agents"][0],
        json!({"name": "unknown", "class": "unknown", "total": 3, "allowed": 3, "denied": 0})
    );
    assert_eq!(
        summary["agents"][2],
        json!({"name": "buyer", "class": "verified", "total": 2, "allowed": 2, "denied": 0})
    );
    assert_eq!(summary["routes"][1], json!({"name": "admin", "total": 2, "allowed": 0, "denied": 2}));
    assert_eq!(summary["results"], json!({"executed 2xx": 7}));
    assert_eq!(summary["periods"].as_array().unwrap().iter().map(|it| it["total"].as_u64().unwrap()).sum::<u64>(), 7);
    door.site
        .sandbox
        .run("door receipts summary")
        .says("enforce mode would refuse: 2")
        .says("buyer (verified)")
        .says("█░");
}

#[test]
fn nothing_is_said_of_a_log_that_is_not_the_signed_one() {
    let (_origin, door) = door(json!({}));
    traffic(&door);
    let site = door.site.clone();
    drop(door);
    let log = std::fs::read_to_string(site.sandbox.path("log.jsonl")).unwrap();
    site.sandbox.write("log.jsonl", log.split_once('\n').unwrap().1);
    for line in [
        "door receipts list",
        "door receipts summary",
        "door receipts export --out out",
        "policy simulate --policy policy.cedar",
        "door prune --before now --yes",
    ] {
        assert_eq!(site.sandbox.run(line).exits(1).says("not the one that was signed").stdout, "", "{line}");
    }
}
