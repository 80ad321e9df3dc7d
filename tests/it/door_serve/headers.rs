//! What the origin is sent, and which of its headers the client gets.

use serde_json::json;

use super::setup::{Door, JSON, PERMIT_ALL, Site, origin, receipt_id, rest_of};
use crate::support::{Received, Reply, Server, closed_port};

const FORWARDING: [&str; 8] = [
    "forwarded",
    "true-client-ip",
    "cf-connecting-ip",
    "x-client-ip",
    "x-cluster-client-ip",
    "fastly-client-ip",
    "x-forwarded-port",
    "x-forwarded-prefix",
];

/// Every line of one header.
fn lines<'a>(headers: &'a [(String, String)], name: &str) -> Vec<&'a str> {
    headers.iter().filter(|(other, _)| other == name).map(|(_, value)| value.as_str()).collect()
}

fn relayed(changes: serde_json::Value, headers: &[(&str, &str)]) -> Received {
    let origin = origin();
    assert_eq!(Door::open(&origin, changes).get("/", headers).status, 200);
    origin.received().remove(0)
}

#[test]
fn the_origin_is_sent_the_path_that_was_judged_under_its_own_prefix() {
    let origin = origin();
    let door = Site::new(&format!("{}/app/?dropped", origin.url), PERMIT_ALL, json!({})).serve("");
    for (sent, judged, route, relayed) in [
        ("//admin//x/", "/admin/x/", "admin", "/app/admin/x/"),
        ("/a/%2e%2e/%61dmin?q=a+b&q=%zz", "/admin", "admin", "/app/admin?q=a+b&q=%zz"),
        ("/../../admin\\x", "/admin/x", "admin", "/app/admin/x"),
        ("/%252e%252e/caf%c3%a9%3F%23;=", "/%2e%2e/café?#;=", "other", "/app/%252e%252e/caf%C3%A9%3F%23;="),
        ("/.%09./admin%0d%0a", "/.\t./admin\r\n", "other", "/app/.%09./admin%0D%0A"),
        ("http://elsewhere.test/admin", "/admin", "admin", "/app/admin"),
    ] {
        let arrival = door.arrival(&door.raw(format!("GET {sent} HTTP/1.1\r\nHost: h\r\n\r\n")));
        assert_eq!([&arrival["path"], &arrival["route"]], [judged, route]);
        assert_eq!(origin.received().pop().unwrap().target, relayed);
    }
}

#[test]
fn the_relayed_request_has_the_doors_headers_and_the_origins_host_and_little_else() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    let answer = door.get("/", &[("Accept", "text/html"), ("Accept-Encoding", "gzip"), ("Cookie", "a=1")]);
    let mut headers = origin.received().remove(0).headers;
    headers.sort();
    let expected = [
        ("accept", "text/html"),
        ("accept-encoding", "identity"),
        ("cookie", "a=1"),
        ("host", origin.url.trim_start_matches("http://")),
        ("via", "1.1 frontdoor"),
        ("x-agent-custody-class", "unknown"),
        ("x-agent-custody-receipt", receipt_id(&answer)),
        ("x-forwarded-for", "127.0.0.1"),
        ("x-forwarded-host", door.url.trim_start_matches("http://")),
        ("x-forwarded-proto", "http"),
        ("x-real-ip", "127.0.0.1"),
    ];
    assert_eq!(headers, expected.map(|(name, value)| (name.to_owned(), value.to_owned())));
}

#[test]
fn without_trust_proxy_the_clients_forwarding_headers_are_dropped_in_either_spelling() {
    let others =
        ["x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "x_real_ip", "x_forwarded-for"];
    let sent: Vec<_> = FORWARDING.iter().chain(&others).map(|name| (*name, "forged")).collect();
    let request = relayed(json!({}), &sent);
    assert!(request.headers.iter().all(|(_, value)| !value.contains("forged")), "{request:?}");
}

#[test]
fn with_trust_proxy_the_proxys_headers_are_kept_and_its_address_is_appended() {
    let kept =
        FORWARDING.iter().chain(&["x-forwarded-host", "x-forwarded-proto", "x-real-ip"]).map(|name| (*name, "kept"));
    let chain = [("X-Forwarded-For", "192.0.2.1"), ("X-Forwarded-For", "192.0.2.2"), ("Connection", "x-forwarded-for")];
    let request = relayed(json!({"trustProxy": true}), &Vec::from_iter(kept.clone().chain(chain)));
    kept.for_each(|(name, value)| assert_eq!(lines(&request.headers, name), [value]));
    assert_eq!(lines(&request.headers, "x-forwarded-for"), ["192.0.2.1, 192.0.2.2, 127.0.0.1"]);
    let bare = relayed(json!({"trustProxy": true}), &[]);
    assert_eq!([bare.header("x-forwarded-proto"), bare.header("x-real-ip")], [Some("http"), None]);
}

#[test]
fn no_custody_header_of_the_clients_reaches_the_origin() {
    let names = ["class", "receipt", "log-pending", "agent", "grant", "challenge"]
        .map(|name| format!("X-Agent-Custody-{name}"));
    let sent: Vec<_> =
        names.iter().map(|name| (&**name, "forged")).chain([("X_Agent_Custody_Class", "forged")]).collect();
    let request = relayed(json!({}), &sent);
    assert!(request.headers.iter().all(|(_, value)| value != "forged"), "{request:?}");
    assert_eq!(lines(&request.headers, "x-agent-custody-class"), ["claimed"]);
}

#[test]
fn no_header_names_another_path_or_a_proxy_to_the_origin() {
    let sent = ["X-Original-URL", "X-Rewrite-URL", "X_Original_URL", "Proxy"].map(|name| (name, "/admin"));
    let request = relayed(json!({"trustProxy": true}), &sent);
    assert!(request.headers.iter().all(|(_, value)| value != "/admin"), "{request:?}");
}

#[test]
fn hop_by_hop_headers_and_those_named_in_connection_stop_at_the_door_both_ways() {
    let names = [
        "keep-alive",
        "proxy-authenticate",
        "proxy-authorization",
        "proxy-connection",
        "te",
        "trailer",
        "upgrade",
        "x-hop",
    ];
    let named = ("Connection", "X-Hop , x-agent-custody-class, x-agent-custody-receipt, content-type");
    let hops: Vec<_> = names.iter().map(|name| (*name, "hop")).chain([named, JSON]).collect();
    let sent_back = hops.clone();
    let origin = Server::start(move |_| Reply::new(200, &sent_back, ""));
    let answer = Door::open(&origin, json!({})).get("/", &hops);
    let request = origin.received().remove(0);
    for headers in [&request.headers, &answer.headers] {
        assert!(headers.iter().all(|(_, value)| !value.to_lowercase().contains("hop")), "{headers:?}");
        assert_eq!(lines(headers, "x-agent-custody-class"), ["unknown"]);
    }
    assert_eq!(request.header("content-type"), Some("application/json"), "the policy judged the body by it");
}

#[test]
fn the_origin_gets_only_the_line_that_was_judged_of_a_header_that_may_not_repeat() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    let answer =
        door.send("POST", "/", &[("Content-Type", "text/plain"), JSON, ("X-List", "a"), ("X-List", "b")], "{}");
    let headers = origin.received().remove(0).headers;
    assert_eq!([lines(&headers, "content-type"), lines(&headers, "x-list")], [vec!["text/plain"], vec!["a", "b"]]);
    assert_eq!(door.receipt(&answer)["request"]["args"]["headers"]["content-type"], "text/plain");
}

#[test]
fn configured_headers_are_set_last_and_the_environment_wins() {
    let origin = origin();
    let headers = json!({"X-Via": "door", "x-secret": "plain", "Host": "shop.test", "X-Forwarded-Proto": "https"});
    let site =
        Site::new(&origin.url, PERMIT_ALL, json!({"origin": {"headers": headers, "headerEnv": {"X-Secret": "S"}}}));
    site.with_env("S", "from-env\n")
        .serve("")
        .get("/", &[("X-Via", "client"), ("X_Secret", "client"), ("Connection", "x-secret")]);
    let headers = origin.received().remove(0).headers;
    let found =
        ["x-via", "x-secret", "x_secret", "host", "x-forwarded-proto"].map(|name| lines(&headers, name).join(","));
    assert_eq!(found, ["door", "from-env", "", "shop.test", "https"]);
}

#[test]
fn a_grant_is_stripped_and_any_other_authorization_is_relayed() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    let grant = door.site.grant("a", "admin");
    door.get("/", &[("Authorization", &format!("Bearer {grant}"))]);
    door.get("/", &[("Authorization", "Bearer api-token"), ("X-Agent-Custody-Grant", &grant)]);
    door.get("/", &[("Authorization", "Bearer api-token"), ("Authorization", &format!("Bearer {grant}"))]);
    let received = origin.received();
    assert!(!format!("{received:?}").contains(&grant));
    let relayed = Vec::from_iter(received.iter().map(|request| request.header("authorization")));
    assert_eq!(relayed, [None, Some("Bearer api-token"), Some("Bearer api-token")]);
}

#[test]
fn expect_is_answered_by_the_door_and_a_chunked_body_is_relayed_with_its_length() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    let stream = door.begin("POST / HTTP/1.1\r\nHost: h\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n");
    assert_eq!(crate::support::read_answer(&stream).unwrap().status, 100);
    std::io::Write::write_all(&mut &stream, b"2\r\nab\r\n1\r\nc\r\n0\r\n\r\n").unwrap();
    let request = origin.wait_for(1).remove(0);
    let headers = ["expect", "transfer-encoding", "content-length"].map(|name| request.header(name));
    assert_eq!((headers, &request.body[..]), ([None, None, Some("3")], &b"abc"[..]));
}

#[test]
fn a_gets_body_is_relayed_on_a_connection_that_then_ends_and_an_empty_post_with_a_length() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    door.send("GET", "/", &[], "GET /admin HTTP/1.1\r\n\r\n");
    door.send("POST", "/", &[], "");
    door.send("DELETE", "/", &[], "id");
    let received = origin.received();
    assert_eq!(
        Vec::from_iter(received.iter().map(|it| it.header("content-length"))),
        [Some("23"), Some("0"), Some("2")]
    );
    assert_eq!(received[0].header("connection"), Some("close"));
}

#[test]
fn the_origin_gets_the_clients_host_if_asked_and_the_name_of_a_verified_agent_only() {
    let origin = origin();
    let door = Door::open(&origin, json!({"origin": {"preserveHost": true}}));
    let grant = door.site.grant("shopper", "admin");
    let sent = [
        ("Host", "shop.test"),
        ("Via", "1.0 edge"),
        ("X-Agent-Custody-Subject", "forged"),
        ("X-Agent-Custody-Grant", &grant),
    ];
    let [verified, claimed] = ["/admin/a", "/page"].map(|path| {
        door.get(path, &sent);
        origin.received().pop().unwrap()
    });
    assert_eq!([verified.header("host"), verified.header("via")], [Some("shop.test"), Some("1.0 edge, 1.1 frontdoor")]);
    assert_eq!([verified, claimed].map(|it| lines(&it.headers, "x-agent-custody-subject").join(",")), ["shopper", ""]);
}

#[test]
fn a_target_that_is_not_http_gets_its_cause_also_on_a_connection_that_was_used() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    let mut client = door.begin("GET / HTTP/1.1\r\nHost: h\r\n\r\n");
    assert_eq!(crate::support::read_answer(&client).unwrap().status, 200);
    std::io::Write::write_all(&mut client, b"GET /?f={\"a\":1} HTTP/1.1\r\nHost: h\r\n\r\n").unwrap();
    let answer = crate::support::read_answer(&client).unwrap();
    assert_eq!(answer.status, 400);
    assert!(answer.json()["error"].as_str().unwrap().contains("percent-encode"));
}

#[test]
fn every_set_cookie_is_relayed_and_the_origin_cannot_speak_for_the_door() {
    let cookies = ["a=1; Expires=Wed, 21 Oct 2026 07:28:00 GMT", "b=2"];
    let forged = [("X-Agent-Custody-Class", "verified"), ("X-Agent-Custody-Log-Pending", "true")];
    let origin = Server::start(move |_| Reply::new(200, &[cookies.map(|it| ("Set-Cookie", it)), forged].concat(), ""));
    let answer = Door::open(&origin, json!({})).get("/", &[]);
    assert_eq!(lines(&answer.headers, "set-cookie"), cookies);
    assert_eq!(lines(&answer.headers, "x-agent-custody-class"), ["unknown"]);
    assert_eq!(answer.header("x-agent-custody-log-pending"), None);
}

#[test]
fn an_answer_with_hundreds_of_headers_is_relayed() {
    let origin = Server::start(|_| Reply::new(200, &[("Set-Cookie", "a=1"); 300], ""));
    let door = Door::open(&origin, json!({}));
    let whole = rest_of(door.begin("GET / HTTP/1.1\r\nHost: h\r\nConnection: close\r\n\r\n"));
    assert_eq!(whole.matches("set-cookie: a=1").count(), 300, "{whole}");
}

#[test]
fn a_redirect_is_not_followed_and_a_location_on_the_origins_host_becomes_a_path() {
    let origin = Server::start(|request| Reply::new(302, &[("Location", request.header("x-to").unwrap())], ""));
    let door = Site::new(&format!("{}/app", origin.url), PERMIT_ALL, json!({})).serve("");
    let cases = [
        ("https://127.0.0.1/app/in?a#b", "/in?a#b"),
        ("/else", "/else"),
        ("https://sso.test/app", "https://sso.test/app"),
    ];
    for (sent, expected) in cases {
        let answer = door.get("/", &[("X-To", sent)]);
        assert_eq!((answer.status, answer.header("location")), (302, Some(expected)));
    }
    assert_eq!(origin.received().len(), cases.len());
}

#[test]
fn the_proxy_variables_are_not_obeyed() {
    let (origin, (proxy, _port)) = (origin(), closed_port());
    let site =
        Site::new(&origin.url, PERMIT_ALL, json!({})).with_env("http_proxy", &proxy).with_env("ALL_PROXY", &proxy);
    assert_eq!(site.serve("").get("/", &[]).status, 200);
}
