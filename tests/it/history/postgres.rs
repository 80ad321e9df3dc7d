//! Log servers on a PostgreSQL of the test's own.

use std::collections::HashSet;
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::json;

use super::log_server::{follows_the_protocol, has_one_history, runs_a_signed_request_once};
use super::{TOKEN, go_accepts, keep_head, knowing, listed, log_site, serve_log, site_on};
use crate::door_serve::nothing_lost::writes_at;
use crate::door_serve::setup::{Door, Site, origin, receipt_id};
use crate::support::{Postgres, eventually, http};

const SHARED: &str = "--postgres-env DATABASE --token-env LOG_TOKEN";

fn logs_on(postgres: &Postgres) -> Site {
    log_site().with_env("DATABASE", &postgres.url)
}

/// Passes each connection to the next of the servers that takes it.
fn balance(urls: Arc<Mutex<[String; 2]>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (turn, client) in listener.incoming().flatten().enumerate() {
            let urls = urls.lock().unwrap().clone();
            let connect = |at: usize| TcpStream::connect(urls[at % 2].strip_prefix("http://")?).ok();
            let Some(server) = connect(turn).or_else(|| connect(turn + 1)) else { continue };
            for (mut from, mut to) in [(&client, &server), (&server, &client)]
                .map(|(from, to)| (from.try_clone().unwrap(), to.try_clone().unwrap()))
            {
                to.set_nodelay(true).unwrap();
                std::thread::spawn(move || {
                    std::io::copy(&mut from, &mut to).ok();
                    to.shutdown(std::net::Shutdown::Both).ok();
                });
            }
        }
    });
    url
}

#[test]
#[ignore = "needs PostgreSQL and Go"]
fn two_servers_on_one_database_follow_the_protocol_as_one() {
    let postgres = Postgres::start();
    let logs = logs_on(&postgres);
    let servers = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| serve_log(&logs, SHARED))).map(|it| it.join().unwrap())
    });
    assert_eq!(go_accepts(&follows_the_protocol(&servers.each_ref())), [true; 190]);
    logs.sandbox
        .run(&format!("door log serve --key log.key --port 0 {SHARED} --log-id other"))
        .exits(2)
        .says("leave out --log-id");

    postgres.sql("DELETE FROM frontdoor_entries; UPDATE frontdoor_log SET size = 0, peaks = ''");
    for server in &servers {
        let append =
            server.send("POST", "/append", &[("Authorization", &format!("Bearer {TOKEN}"))], r#"{"leaf":"a"}"#);
        assert_eq!([append.status, server.get("/head", &[]).status, server.get("/health", &[]).status], [503; 3]);
        server.logged("has gone back");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn doors_on_two_servers_have_one_history_and_one_memory_of_nonces() {
    let postgres = Postgres::start();
    let logs = logs_on(&postgres);
    let servers = [(); 2].map(|()| serve_log(&logs, SHARED));
    let urls = servers.each_ref().map(|server| server.url.as_str());
    has_one_history(&logs, urls);
    runs_a_signed_request_once(&logs, urls);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn tls_is_checked_and_each_way_of_not_reaching_the_database_is_named() {
    let postgres = Postgres::start();
    let start = |url: &str, flags: &str| {
        log_site()
            .with_env("DATABASE", url)
            .sandbox
            .run(&format!("door log serve --key log.key --port 0 {SHARED} {flags}"))
    };
    let secure = format!("{}?sslmode=verify-full", postgres.url);
    start(&secure, "").exits(3).says("--ca-file");
    start(&format!("{}x", postgres.url), "").exits(2).says("createdb");
    assert!(
        !start(&postgres.url.replace("secret@", "hunter2@"), "")
            .exits(4)
            .says("the password in DATABASE")
            .stderr
            .contains("hunter2")
    );
    start("mysql://a", "").exits(2).says("does not name a PostgreSQL database");
    let server = serve_log(
        &log_site().with_env("DATABASE", &secure),
        &format!("{SHARED} --ca-file {}", postgres.certificate().display()),
    );
    assert_eq!(server.get("/health", &[]).status, 200);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn with_each_server_each_door_and_the_database_killed_in_turn_nothing_answered_is_lost() {
    let mut postgres = Postgres::start();
    let logs = logs_on(&postgres);
    let origin = origin();
    let mut servers = [(); 2].map(|()| Some(serve_log(&logs, SHARED)));
    let url_of = |running: &Option<Door>| running.as_ref().map(|it| it.url.clone()).unwrap_or_default();
    let server_urls = Arc::new(Mutex::new(servers.each_ref().map(url_of)));
    let balancer = balance(server_urls.clone());
    let sites = [true, false].map(|files| {
        site_on(&logs, &balancer, &origin, json!({"receiptFiles": files, "origin": {"timeoutMs": 5_000}}))
    });
    let mut doors = sites.each_ref().map(|site| Some(site.serve("--quiet")));
    let door_urls = Mutex::new(doors.each_ref().map(url_of));
    let given = Mutex::new(Vec::new());
    let is_over = AtomicBool::new(false);
    let load = |worker: usize| {
        for (method, path) in
            [("GET", "/"), ("POST", "/refunds")].into_iter().cycle().take_while(|_| !is_over.load(Ordering::Relaxed))
        {
            let url = door_urls.lock().unwrap()[worker % 2].clone();
            match Some(url)
                .filter(|url| !url.is_empty())
                .and_then(|url| http(method, &format!("{url}{path}"), &[], "").ok())
            {
                Some(answer) if answer.status == 200 => {
                    given.lock().unwrap().push((method, receipt_id(&answer).to_owned()))
                }
                _ => std::thread::sleep(std::time::Duration::from_millis(20)),
            }
        }
    };
    let writes = || given.lock().unwrap().iter().filter(|(method, _)| *method == "POST").count();
    let more_writes = || {
        let before = writes();
        eventually("more writes", || (writes() > before + 15).then_some(()));
    };
    std::thread::scope(|scope| {
        (0..6).for_each(|worker| drop(scope.spawn(move || load(worker))));
        let turns = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            more_writes();
            keep_head(&sites[0]);
            for turn in 0..2 {
                server_urls.lock().unwrap()[turn].clear();
                servers[turn] = None;
                more_writes();
                servers[turn] = Some(serve_log(&logs, SHARED));
                server_urls.lock().unwrap()[turn] = url_of(&servers[turn]);
                door_urls.lock().unwrap()[turn].clear();
                doors[turn] = None;
                more_writes();
                doors[turn] = Some(sites[turn].serve("--quiet"));
                door_urls.lock().unwrap()[turn] = url_of(&doors[turn]);
                more_writes();
            }
            postgres.crash_and_restart();
            more_writes();
        }));
        is_over.store(true, Ordering::Relaxed);
        turns.unwrap();
    });
    for door in doors.iter().flatten() {
        eventually("the outbox to empty", || {
            (door.get("/.well-known/agent-custody-door", &[]).json()["pendingReceipts"] == 0).then_some(())
        });
    }

    let history = listed(&sites[0], &knowing(&sites[1]));
    assert_eq!(history, listed(&sites[1], &knowing(&sites[0])));
    let mut known: HashSet<_> = history.iter().cloned().collect();
    let given: HashSet<_> = given.into_inner().unwrap().into_iter().map(|(_, id)| id).collect();
    assert!(known.len() == history.len() && given.is_subset(&known));
    // A killed door leaves requests open. The audit names those, and no request that was answered.
    let report = sites[0].sandbox.run(&format!("door audit --older head.json {} -o json", knowing(&sites[1]))).json();
    for problem in report["problems"].as_array().unwrap() {
        let id = problem["receiptId"].as_str().unwrap_or_default();
        assert!(
            ["no-outcome", "missing-file"].map(Some).contains(&problem["kind"].as_str()) && !given.contains(id),
            "{problem}"
        );
        known.insert(id.into());
    }
    assert!(report["consistency"]["oldSize"].as_u64() > Some(0) && report["unchecked"] == 0);
    assert!(writes_at(&origin).iter().all(|id| known.contains(id)), "a write reached the origin with no authorization");
    sites[0].sandbox.run("door verify receipts --door door.json").exits(0);
}
