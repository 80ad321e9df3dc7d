//! Finding a card, and `card get --validate`.

use serde_json::{Value, json};

use super::{card, done, result};
use crate::support::{Reply, Sandbox, Server, closed_port};

/// An agent with its card at `path`, which gives `other` to any other GET.
fn agent(path: &'static str, other: fn() -> Reply) -> Server {
    Server::start(move |request| match request.method.as_str() {
        "GET" if request.target == path => {
            Reply::json(200, &card(&format!("http://{}/rpc", request.header("host").unwrap())))
        }
        "GET" => other(),
        _ => result(json!({"task": done()})),
    })
}

fn not_found() -> Reply {
    Reply::new(404, &[], "")
}

#[test]
fn a_card_is_found_under_the_typed_path_and_under_its_old_name() {
    let others: [fn() -> Reply; 5] = [
        not_found,
        || Reply::new(405, &[], ""),
        || Reply::new(401, &[], ""),
        || Reply::new(200, &[], "<!doctype html>"),
        || Reply::json(200, &json!({"name": "shop", "status": "up"})),
    ];
    for (typed, path) in [
        ("", "/.well-known/agent.json"),
        ("/.well-known/agent.json", "/.well-known/agent-card.json"),
        ("/agents/a", "/agents/a/.well-known/agent-card.json"),
        ("/agents/a/", "/agents/a/.well-known/agent.json"),
    ] {
        for other in others {
            let server = agent(path, other);
            let sent = Sandbox::new().run(&format!("send --url {}{typed} --text hi --expect completed", server.url));
            sent.exits(0).says(&format!("The card is at {}{path}", server.url));
        }
    }
}

#[test]
fn the_origins_card_is_suggested_for_a_path_and_not_used() {
    let server = agent("/.well-known/agent-card.json", not_found);
    let sent = Sandbox::new().run(&format!("send --url {}/other --text hi", server.url));
    sent.exits(3).says("if that is the agent, pass --url");
    assert!(server.received().iter().all(|request| request.method == "GET"));
}

#[test]
fn a_card_behind_a_token_is_read_with_it() {
    let server = Server::start(|request| match request.header("authorization") {
        Some("Bearer the-right-token") => Reply::json(200, &card("https://a.example/rpc")),
        other => Reply::new(401, &[], format!("{other:?} is not welcome")),
    });
    let cli = Sandbox::new().with_env("RIGHT", "the-right-token").with_env("WRONG", "the-wrong-token");
    let get = format!("card get --url {}", server.url);
    assert_eq!(cli.error(&get, 4)["code"], "CREDENTIALS_MISSING");
    let refused = cli.error(&format!("{get} --bearer-env WRONG"), 4);
    assert!(refused["code"] == "AUTH_FAILED" && !refused.to_string().contains("the-wrong-token"), "{refused}");
    assert_eq!(cli.json(&format!("{get} --bearer-env RIGHT --sign"))["name"], "Shop");
    assert!(server.received().last().unwrap().header("signature").is_some());
}

#[test]
fn credentials_do_not_follow_a_cards_redirect() {
    let elsewhere = Server::completing();
    let location = elsewhere.url.clone();
    let server = Server::start(move |_| Reply::new(302, &[("Location", &location)], ""));
    let cli = Sandbox::new().with_env("TOKEN", "the-right-token");
    cli.run(&format!("card get --url {} --bearer-env TOKEN", server.url)).exits(3).says("redirects are not followed");
    assert!(elsewhere.received().is_empty());
}

#[test]
fn a_card_that_names_a_dead_address_is_blamed_for_it() {
    let (dead, _socket) = closed_port();
    let server = Server::answering(card(&format!("{dead}/rpc")));
    let sent = Sandbox::new().run(&format!("send --url {} --text hi", server.url));
    sent.exits(3).says("names the endpoint").says(&format!("--endpoint {}/rpc", server.url));
}

#[test]
fn a_required_extension_is_shown_and_asked_for_until_it_is_declared() {
    let server = Server::start(|_| result(json!({"task": done()})));
    let mut card = card(&server.url);
    card["capabilities"]["extensions"] = json!([{"uri": "urn:x:pay", "required": true}, {"uri": "urn:x:trace"}]);
    let cli = Sandbox::new();
    cli.write("card.json", card.to_string());
    cli.run("card get --url card.json").exits(0).says("urn:x:pay (required)").says("urn:x:trace (optional)");
    cli.run("send --url card.json --text hi").exits(0).says("-H 'A2A-Extensions: urn:x:pay'");
    assert_eq!(cli.run("send --url card.json --text hi -H 'A2A-Extensions: urn:x:a, urn:x:pay'").exits(0).stderr, "");
}

#[test]
fn validation_names_each_member_of_the_wrong_shape() {
    let cli = Sandbox::new();
    let validate = |name: &str, value: Value| {
        let mut card = card("https://a.example/rpc");
        card["securitySchemes"] = json!({"key": {"apiKeySecurityScheme": {"location": "header", "name": "X-Key"}}});
        card[name] = value;
        cli.write("card.json", card.to_string());
        cli.run("card get --validate --url card.json")
    };
    let interface = |url, binding| json!([{"url": url, "protocolBinding": binding, "protocolVersion": "1.0"}]);
    let skill = json!({"id": "a", "name": "A", "description": "A.", "tags": ["a"]});
    validate("securityRequirements", json!([{"schemes": {"key": {}}}, {}])).exits(0);
    validate("security", json!([{"key": []}])).exits(0).says("a 1.0 client ignores it");
    for (name, value, words) in [
        ("securityRequirements", json!([{"key": ["read"]}]), "lacks the `schemes` wrapper"),
        ("securityRequirements", json!([{"schemes": {"key": []}}]), "lacks the `list` wrapper"),
        ("securityRequirements", json!([{"schemes": {"oauth": {}}}]), "names `oauth`"),
        ("securityRequirements", json!({"schemes": {}}), "`securityRequirements` must be an array"),
        ("securitySchemes", json!({"b": {"type": "http", "scheme": "bearer"}}), "`type` is how A2A 0.3 says it"),
        ("securitySchemes", json!({"k": {"apiKeySecurityScheme": {"in": "header", "name": "K"}}}), ".location`"),
        ("capabilities", json!({"streaming": "true"}), "`capabilities.streaming` must be true or false"),
        ("capabilities", json!({"extensions": [{"required": true}]}), "must name the extension"),
        ("defaultInputModes", json!([{"type": "text"}]), "`defaultInputModes[0]` must be a string"),
        ("skills", json!([skill, skill]), "`skills[1].id` repeats"),
        ("supportedInterfaces", interface("https://a.example", "JSON-RPC"), "write `JSONRPC`"),
        ("supportedInterfaces", interface("/rpc", "JSONRPC"), "absolute URL"),
        ("supportedInterfaces", interface("http://0.0.0.0:8000", "JSONRPC"), "listens on"),
        (
            "supportedInterfaces",
            json!([{"url": "https://a.example", "protocol_binding": "GRPC"}]),
            "rename `protocol_binding`",
        ),
    ] {
        validate(name, value).exits(1).says(words);
    }
}
