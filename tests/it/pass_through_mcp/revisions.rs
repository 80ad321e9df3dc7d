//! Revision 2026-07-28, the earlier handshake, and telling them apart.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::servers::{
    SESSION, assert_shipped, calls, current, discovery, earlier, events, handshake, method, methods, refusal, response,
    shipped, ships,
};
use crate::support::{PassThrough, Reply, Server, eventually};

#[test]
fn a_current_server_gets_a_call_that_is_complete_in_itself() {
    let server = current(ships);
    assert_shipped(&PassThrough::to("mcp", &format!("{}/mcp", server.url)).ask());
    let [_, call] = server.received().try_into().unwrap();
    let headers = ["content-type", "accept", "mcp-protocol-version", "mcp-method", "mcp-name", "mcp-session-id"];
    assert_eq!(
        json!(headers.map(|name| call.header(name))),
        json!([
            "application/json",
            "application/json, text/event-stream",
            "2026-07-28",
            "tools/call",
            "order_status",
            null
        ])
    );
    assert_eq!(call.target, "/mcp");
    let meta = &call.json()["params"]["_meta"];
    assert_eq!(meta["io.modelcontextprotocol/protocolVersion"], "2026-07-28");
    assert_eq!(meta["io.modelcontextprotocol/clientCapabilities"], json!({}));
    assert_eq!(meta.get("progressToken"), None);
}

#[test]
fn a_current_server_without_discovery_is_called_all_the_same() {
    let server = Server::start(|request| match request.header("mcp-method") {
        Some("tools/call") => ships(request),
        _ => refusal(request, 404, -32601, "Method not found"),
    });
    assert_shipped(&PassThrough::to("mcp", &server.url).ask());
    let [call] = calls(&server).try_into().unwrap();
    assert_eq!(call.json()["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"], "2026-07-28");
}

#[test]
fn an_earlier_server_gets_the_handshake_one_call_in_its_revision_and_the_end_of_its_session() {
    for revision in ["2025-11-25", "2025-06-18", "2025-03-26"] {
        let server = earlier(revision, ships);
        let door = PassThrough::to("mcp", &server.url);
        assert_shipped(&door.ask());
        let requests = server.wait_for(5);
        assert_eq!(
            methods(&server),
            ["server/discover", "initialize", "notifications/initialized", "tools/call", "DELETE"]
        );
        assert_eq!(requests[1].json()["params"]["protocolVersion"], "2025-11-25");
        for request in &requests[2..] {
            let headers = ["mcp-protocol-version", "mcp-session-id", "mcp-method"].map(|name| request.header(name));
            assert_eq!(headers, [Some(revision), Some(SESSION), None]);
        }
        assert!(!requests[3].json().to_string().contains("io.modelcontextprotocol"));
    }
}

#[test]
fn every_way_of_turning_discovery_away_leads_to_the_handshake() {
    for way in 0..8 {
        let server = Server::start(move |request| match (method(request).as_str(), way) {
            ("initialize", _) => handshake(request, "2025-06-18"),
            ("tools/call", _) => ships(request),
            ("server/discover", 0) => Reply::new(400, &[], ""),
            ("server/discover", 1) => refusal(request, 200, -32601, "Method not found"),
            ("server/discover", 2) => refusal(request, 400, -32022, "Unsupported version"),
            ("server/discover", 3) => Reply::json(200, &response(request, discovery("2025-06-18"))),
            ("server/discover", 4) => refusal(request, 500, -32603, "Internal error"),
            ("server/discover", 5) => Reply::new(501, &[], "<html>Not implemented</html>"),
            ("server/discover", 6) => Reply::new(500, &[], ""),
            _ => Reply::new(202, &[], ""),
        });
        assert_shipped(&PassThrough::to("mcp", &server.url).ask());
        assert_eq!(methods(&server)[..4], ["server/discover", "initialize", "notifications/initialized", "tools/call"]);
    }
}

#[test]
fn a_server_that_is_busy_or_refusing_the_token_gets_no_handshake() {
    const STATUSES: [u16; 3] = [401, 403, 429];
    let server = Server::start(|request| Reply::new(STATUSES[request.number], &[], ""));
    let door = PassThrough::to("mcp", &server.url);
    STATUSES.iter().for_each(|status| door.assert_failed(&door.ask(), &format!("answered HTTP {status}")));
    assert_eq!(methods(&server), ["server/discover"; 3]);
}

#[test]
fn a_stateless_server_that_throws_at_discovery_is_called_once_after_the_handshake() {
    let server = Server::start(|request| match method(request).as_str() {
        "initialize" => {
            let info = json!({"name": "t", "version": "1"});
            let result = json!({"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": info});
            Reply::json(200, &response(request, result))
        }
        "notifications/initialized" => Reply::new(202, &[], ""),
        "tools/call" if request.number == 3 => ships(request),
        other => Reply::json(500, &json!({"stackTrace": [], "message": format!("Missing handler for {other}")})),
    });
    let door = PassThrough::to("mcp", &server.url);
    assert_shipped(&door.ask());
    // The tool may have run, so a 500 to the call itself leads to nothing more.
    door.assert_failed(&door.ask(), "Missing handler for tools/call");
    assert_eq!(
        methods(&server),
        ["server/discover", "initialize", "notifications/initialized", "tools/call"].repeat(2)
    );
}

#[test]
fn a_failing_server_with_no_handshake_is_blamed_for_its_failure_and_not_called() {
    let server = Server::start(|request| match method(request).as_str() {
        "initialize" => refusal(request, 404, -32601, "Method not found"),
        _ => Reply::new(503, &[], "database down"),
    });
    let door = PassThrough::to("mcp", &server.url);
    door.assert_failed(&door.ask(), "HTTP 503: database down");
    assert_eq!(methods(&server), ["server/discover", "initialize"]);
}

#[test]
fn a_server_of_any_other_revision_is_not_called() {
    for revision in ["2024-11-05", "2031-01-01"] {
        let server = earlier(revision, ships);
        let door = PassThrough::to("mcp", &server.url);
        door.assert_failed(&door.ask(), revision);
        assert!(calls(&server).is_empty());
        eventually("the session's end", || methods(&server).pop().filter(|last| last == "DELETE"));
    }
}

#[test]
fn when_both_ways_in_are_refused_the_fix_is_for_the_telling_refusal() {
    for (discovery, initialize, fix) in
        [(-32022, -32020, "serve MCP"), (-32020, -32022, "x-mcp-header"), (-32600, -32602, "serve MCP")]
    {
        let server = Server::start(move |request| {
            refusal(request, 400, if method(request) == "initialize" { initialize } else { discovery }, "No")
        });
        let door = PassThrough::to("mcp", &server.url);
        door.assert_failed(&door.ask(), fix);
    }
}

#[test]
fn a_request_in_an_earlier_servers_stream_is_answered_even_under_the_calls_own_id() {
    let server = earlier("2025-03-26", |call| {
        let ping = json!({"jsonrpc": "2.0", "id": call.json()["id"], "method": "ping"});
        let roots = json!({"jsonrpc": "2.0", "id": "r", "method": "roots/list"});
        events(format!("data: {ping}\n\ndata: {}\n\n", json!([roots, shipped(call)])))
    });
    assert_shipped(&PassThrough::to("mcp", &server.url).ask());
    let [pong, refused] = [4, 5].map(|index| server.received()[index].clone());
    assert_eq!(pong.json(), response(&calls(&server)[0], json!({})));
    assert_eq!(json!([refused.json()["id"], refused.json()["error"]["code"]]), json!(["r", -32601]));
    assert_eq!(pong.header("mcp-session-id"), Some(SESSION));
}

#[test]
fn an_argument_that_the_tool_wants_in_a_header_is_repeated_there_and_the_tool_runs_once() {
    let has_run = AtomicBool::new(false);
    let server = current(move |request| {
        let schema = json!({"type": "object", "properties": {"orderId": {"type": "string", "x-mcp-header": "Order"}}});
        let page = match request.json()["params"]["cursor"].as_str() {
            None => json!({"tools": [], "nextCursor": "2"}),
            Some(_) => json!({"tools": [{"name": "order_status", "inputSchema": schema}]}),
        };
        match (method(request).as_str(), request.header("mcp-param-order")) {
            ("tools/list", _) => Reply::json(200, &response(request, page)),
            (_, Some("PO-1")) if !has_run.swap(true, Ordering::SeqCst) => ships(request),
            _ => refusal(request, 400, -32020, "Header mismatch"),
        }
    });
    let door = PassThrough::to("mcp", &server.url);
    assert_shipped(&door.ask());
    assert_eq!(methods(&server), ["server/discover", "tools/call", "tools/list", "tools/list", "tools/call"]);
    // Now it refuses even the header, and the mock gives up.
    door.assert_failed(&door.ask(), "x-mcp-header");
    assert_eq!(calls(&server).len(), 4);
}
