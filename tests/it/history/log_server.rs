use frontdoor::door::json::Json;
use frontdoor::door::keys::VerifyingKey;
use frontdoor::door::log::SignedHead;
use frontdoor::door::log::merkle::{self, Inclusion};
use serde_json::{Value, json};

use super::{TOKEN, go_accepts, keep_head, knowing, listed, log_site, now, problems, serve_log, site_on, traffic};
use crate::door_serve::setup::{Door, Site, origin};
use crate::door_serve::web_bot_auth::{Agent, listing};
use crate::support::{Answer, Reply, Server, http};

const FILE: &str = "--file shared.jsonl --token-env LOG_TOKEN";

fn ask(log: &Door, method: &str, target: &str, body: &str) -> Answer {
    log.send(method, target, &[("Authorization", &format!("Bearer {TOKEN}"))], body)
}

fn head(log: &Door, envelope: &Value) -> SignedHead {
    let keys = VerifyingKey::load_all([log.site.sandbox.path("log.pub")]).unwrap();
    SignedHead::verify(&Json::from(envelope.clone()), &keys, None).unwrap()
}

/// Appends to an empty log through each server in turn, and gives the consistency proof of every pair of sizes.
pub fn follows_the_protocol(servers: &[&Door]) -> Vec<Value> {
    let log = servers[0];
    assert_eq!(head(log, &log.get("/head", &[]).json()["treeHead"]).size, 0);
    let mut leaves = Vec::new();
    let mut roots = vec![log.get("/root", &[]).json()["rootHash"].take()];
    for (number, server) in (0..19).zip(servers.iter().cycle()) {
        let leaf = format!("leaf \0 é\n{}", number / 2);
        let hash = merkle::leaf_hash(&leaf);
        let body = if number % 3 == 0 {
            json!({"leafHash": hex::encode(hash), "leaf": "loses"})
        } else {
            json!({"leaf": leaf})
        };
        let answer = ask(server, "POST", "/append", &body.to_string()).json();
        let head = head(log, &answer["treeHead"]);
        let proof: Inclusion = serde_json::from_value(answer["inclusion"].clone()).unwrap();
        assert_eq!(
            (proof.leaf_index, proof.tree_size, head.size, proof.root(hash)),
            (number, number + 1, number + 1, Some(head.root))
        );
        leaves.push(hex::encode(hash));
        roots.push(hex::encode(head.root).into());
    }
    assert_eq!(
        ask(log, "GET", "/leaves?since=3&limit=5", "").json(),
        json!({"since": 3, "size": 19, "leaves": leaves[3..8]})
    );
    assert_eq!(ask(log, "GET", "/leaves?since=19", "").json()["leaves"], json!([]));
    let entries = String::from_utf8(ask(log, "GET", "/entries?since=17", "").body).unwrap();
    assert_eq!(entries, format!("\"leaf \\u0000 é\\n8\"\n{{\"hash\":\"{}\"}}\n", leaves[18]));
    assert_eq!(log.get("/consistency?old=0", &[]).json(), json!({"oldSize": 0, "newSize": 19, "hashes": []}));
    let keyid = log.get("/health", &[]).json()["keyid"].take();
    assert_eq!(log.get("/.well-known/agent-custody-log.json", &[]).json()["keys"][0]["keyid"], keyid);

    let large = json!({"leaf": "a".repeat(65_536)}).to_string();
    let upper = json!({"leafHash": "A".repeat(64)}).to_string();
    for (body, status) in
        [("{", 400), ("{}", 400), (r#"{"leaf":""}"#, 400), (r#"{"leaf":1}"#, 400), (&upper, 400), (&large, 413)]
    {
        let answer = ask(log, "POST", "/append", body);
        assert_eq!((answer.status, answer.json()["error"].is_string()), (status, true));
    }
    for target in [
        "/root?size=20",
        "/root?size=-1",
        "/consistency",
        "/consistency?old=5&new=4",
        "/consistency?old=1&new=20",
        "/leaves?since=x",
    ] {
        assert_eq!(ask(log, "GET", target, "").status, 400, "{target}");
    }
    for (method, target) in
        [("POST", "/append"), ("GET", "/leaves"), ("GET", "/entries"), ("POST", "/nonces"), ("POST", "/prune")]
    {
        for headers in [&[][..], &[("Authorization", "Bearer wrong")]] {
            assert_eq!(log.send(method, target, headers, r#"{"leaf":"a"}"#).status, 401, "{target}");
        }
    }
    let mut proofs = Vec::new();
    for new in 1..roots.len() {
        assert_eq!(log.get(&format!("/root?size={new}"), &[]).json(), json!({"treeSize": new, "rootHash": roots[new]}));
        for old in 1..=new {
            let mut proof = log.get(&format!("/consistency?old={old}&new={new}"), &[]).json();
            proof["oldRoot"] = roots[old].clone();
            proof["newRoot"] = roots[new].clone();
            proofs.push(proof);
        }
    }
    proofs
}

/// Two doors, one with files and one without, on an empty log.
pub fn has_one_history(logs: &Site, urls: [&str; 2]) {
    let origin = origin();
    let first = site_on(logs, urls[0], &origin, json!({}));
    let second =
        Site { principal: first.principal.clone(), ..site_on(logs, urls[1], &origin, json!({"receiptFiles": false})) };
    second.sandbox.write("principal.pub", first.principal.public().to_pem());
    let doors = [&first, &second].map(|site| site.serve(""));
    let old = doors.each_ref().map(traffic).concat();
    keep_head(&first);
    let cutoff = now();
    let new = doors.each_ref().map(traffic).concat();
    assert_eq!(listed(&second, ""), [&old[..], &new].concat());
    first.sandbox.run("door receipts list").says("another door's key signed them: 6");
    assert_eq!(first.sandbox.json("door audit")["unchecked"], 8);
    assert_eq!(second.sandbox.run("door verify receipts --door door.json -o json").exits(0).json_lines().len(), 6);
    second.sandbox.run(&format!("door disclose {} --query colour=red", old[3])).exits(0);

    let other_key = format!("--issuer-key {}", first.sandbox.path("door.pub").display());
    let pruned = second.sandbox.json(&format!("door prune --before {cutoff} {other_key} --archive old.gz --yes"));
    assert_eq!([&pruned["receipts"], &pruned["logKeepsThem"]], [&json!(6), &json!(false)]);
    assert_eq!(
        (listed(&first, ""), listed(&second, &format!("--archive old.gz {other_key}"))),
        (new.clone(), old.clone())
    );
    assert_eq!(first.sandbox.json("door audit")["leftovers"], 4);
    assert_eq!(first.sandbox.json(&format!("door prune --before {cutoff} --yes"))["leftovers"], 4);
    let report = first.sandbox.json(&format!("door audit --older head.json {}", knowing(&second)));
    assert_eq!(["receipts", "pruned", "unchecked", "leftovers"].map(|key| &report[key]), [6, 8, 0, 0]);
    std::fs::remove_file(first.sandbox.path(&format!("receipts/{}.json", new[0]))).unwrap();
    assert_eq!(problems(&second, &knowing(&first)), ["missing-file"]);
    assert_eq!(second.sandbox.json(&format!("door audit {other_key}"))["filedElsewhere"], 3);
}

pub fn runs_a_signed_request_once(logs: &Site, urls: [&str; 2]) {
    let origin = origin();
    let agent = Agent::new(listing);
    let doors = urls.map(|url| {
        let site = site_on(logs, url, &origin, json!({"webBotAuth": agent.settings()}));
        site.sandbox.write("ca.pem", &agent.certificate);
        site.serve("--ca-file ca.pem")
    });
    for _ in 0..4 {
        let request = &agent.request();
        let send = |door: &Door| door.arrival(&door.raw(request))["class"].take();
        let classes = std::thread::scope(|scope| {
            doors.each_ref().map(|door| scope.spawn(move || send(door))).map(|it| it.join().unwrap())
        });
        assert_eq!(classes.iter().filter(|class| *class == "verified").count(), 1, "{classes:?}");
    }
}

#[test]
fn a_file_server_follows_the_protocol_and_goes_on_after_a_kill() {
    let logs = log_site();
    let log = serve_log(&logs, FILE);
    follows_the_protocol(&[&log]);
    logs.sandbox.run(&format!("door log serve --key log.key --port 0 {FILE}")).exits(2).says("PostgreSQL");
    let root = log.get("/root", &[]).json();
    drop(log);
    assert_eq!(serve_log(&logs, FILE).get("/root", &[]).json(), root);
    logs.sandbox.write("shared.jsonl", "");
    logs.sandbox
        .run(&format!("door log serve --key log.key --port 0 {FILE}"))
        .exits(2)
        .says("signed a log of 19 entries");
}

#[test]
#[ignore = "needs Go, and Debian's golang-golang-x-mod-dev"]
fn gos_tlog_accepts_the_servers_consistency_proofs() {
    assert_eq!(go_accepts(&follows_the_protocol(&[&serve_log(&log_site(), FILE)])), [true; 190]);
}

#[test]
fn doors_that_share_a_file_server_have_one_history_and_one_memory_of_nonces() {
    let logs = log_site();
    let log = serve_log(&logs, &format!("{FILE} --log-id shop"));
    has_one_history(&logs, [&log.url; 2]);
    runs_a_signed_request_once(&logs, [&log.url; 2]);
}

#[test]
fn with_no_token_it_serves_only_loopback_and_no_web_page_and_a_secret_is_never_repeated() {
    let logs = log_site();
    let log = serve_log(&logs, "--file shared.jsonl");
    let append = |headers: &str| {
        log.raw(format!("POST /append HTTP/1.1\r\n{headers}\r\nContent-Length: 12\r\n\r\n{{\"leaf\":\"a\"}}")).status
    };
    assert_eq!(
        ["Host: localhost:1", "Host: rebound.example", "Host: localhost\r\nOrigin: https://a.example"].map(append),
        [200, 403, 403]
    );
    logs.sandbox
        .run("door log serve --key log.key --file other.jsonl --port 0 --host 0.0.0.0")
        .exits(2)
        .says("needs a token");
    let run =
        logs.sandbox.run("door log serve --key log.key --port 0 --postgres-env postgres://a:hunter2@db/a").exits(2);
    assert!(!run.stderr.contains("hunter2") && !logs.sandbox.path("other.jsonl").exists());
}

#[test]
fn a_log_that_keeps_only_hashes_is_read_through_the_files_and_pruned_in_the_folder_alone() {
    let logs = log_site();
    let log = serve_log(&logs, FILE);
    let url = log.url.clone();
    let upstreams = Server::start(move |request| match request.target.split('?').next().unwrap() {
        "/entries" | "/nonces" | "/prune" | "/pruned" => Reply::json(404, &json!({"error": "not found"})),
        _ => {
            let token = [("Authorization", request.header("authorization").unwrap_or_default())];
            let answer = http(&request.method, &format!("{url}{}", request.target), &token, &request.body).unwrap();
            Reply::new(answer.status, &[], answer.body)
        }
    });
    let origin = origin();
    let door = site_on(&logs, &upstreams.url, &origin, json!({"log": {"hashOnly": true}})).serve("");
    let site = &door.site;
    let old = traffic(&door);
    let cutoff = now();
    let new = traffic(&door);
    assert_eq!((listed(site, ""), problems(site, "")), ([old, new.clone()].concat(), vec![]));
    site.sandbox.run(&format!("door prune --before {cutoff} --yes")).exits(0).says("only the files are gone");
    assert_eq!((listed(site, ""), problems(site, "")), (new.to_vec(), vec![]));
    std::fs::remove_file(site.sandbox.path(&format!("receipts/{}.json", new[0]))).unwrap();
    assert_eq!(problems(site, ""), ["missing-file"]);
}

#[test]
fn an_append_only_server_keeps_what_a_door_prunes() {
    let logs = log_site();
    let log = serve_log(&logs, &format!("{FILE} --append-only"));
    let origin = origin();
    let door = site_on(&logs, &log.url, &origin, json!({})).serve("");
    let ids = traffic(&door);
    assert_eq!(door.site.sandbox.json("door prune --before now --yes")["logKeepsThem"], true);
    assert_eq!((listed(&door.site, ""), problems(&door.site, "")), (ids.to_vec(), vec![]));
}
