//! The rates that `webhook load` keeps, against an endpoint that does nothing and shares the machine.

use std::net::SocketAddr;

use crate::support::Sandbox;

const RATES: [u32; 6] = [1_000, 5_000, 7_500, 10_000, 15_000, 20_000];

/// A rate counts as kept only if every check passes.
pub fn rate() {
    let sandbox = Sandbox::new();
    let endpoint = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let address = endpoint.block_on(serve());
    let mut highest = 0;
    for rate in RATES {
        let line = format!("webhook load {address} --rate {rate} --duration 10s --strict -o json");
        let mut timed = sandbox.behind(&["/usr/bin/time", "--quiet", "--format=%M %P", "--output=cost"], &line);
        let output = timed.output().expect("GNU time is installed");
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let checks = report["checks"].as_array().unwrap_or_else(|| panic!("{report}"));
        if let Some(check) = checks.iter().find(|check| check["outcome"] != "pass") {
            println!("  {rate} tasks/s: not kept: {}", check["detail"]);
            break;
        }
        let cost = std::fs::read_to_string(sandbox.path("cost")).unwrap();
        let (kilobytes, processor) = cost.trim().split_once(' ').unwrap();
        let megabytes = kilobytes.parse::<u64>().unwrap() / 1024;
        println!(
            "  {rate} tasks/s: kept, p99 {} ms, {processor} of a core, {megabytes} MB",
            report["latencyMs"]["p99"]
        );
        highest = rate;
    }
    println!("  highest rate kept: {highest} tasks/s, {:.1} times 5,000", f64::from(highest) / 5e3);
}

async fn serve() -> SocketAddr {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = socket.local_addr().unwrap();
    rlimit::increase_nofile_limit(u64::MAX).ok();
    let app = axum::Router::new().fallback(async |_: bytes::Bytes| r#"{"status":"completed"}"#);
    tokio::spawn(axum::serve(socket.listen(4_096).unwrap(), app).into_future());
    address
}
