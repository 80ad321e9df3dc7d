//! Where settings, credentials and state come from. Guards on remote addresses are tried only with commands that
//! send nothing.

use serde_json::json;

use crate::support::{Mock, Sandbox, Server};

#[test]
fn the_address_is_the_flags_then_the_profiles_then_the_environments_then_the_mocks() {
    let sandbox = Sandbox::with_config("[profiles.p]\nurl = 'http://127.0.0.1:2'");
    let with_env = sandbox.with_env("FRONTDOOR_URL", "127.0.0.1:3");
    for (sandbox, flags, port) in [
        (&with_env, "--profile p --url localhost:1", 1),
        (&with_env.with_env("FRONTDOOR_PROFILE", "p"), "", 2),
        (&with_env, "", 3),
        (&sandbox.with_env("FRONTDOOR_URL", ""), "", 8770),
    ] {
        let url = sandbox.json(&format!("send --dry-run --text hi {flags}"))["url"].take();
        assert!(url.as_str().unwrap().ends_with(&format!(":{port}/a2a/v1")), "{url}");
    }
}

#[test]
fn a_profiles_token_goes_only_to_its_own_origin() {
    let [own, other] = [(); 2].map(|()| Server::answering(json!({"reviews": []})));
    let sandbox = Sandbox::with_config(&format!("[profiles.p]\nurl = '{}'\nreviewerTokenEnv = 'PILOT_TOKEN'", own.url));
    assert_eq!(sandbox.error("review list --profile p", 4)["code"], "CREDENTIALS_MISSING");
    let sandbox = sandbox.with_env("PILOT_TOKEN", "pilot-token");
    sandbox.json("review list --profile p");
    sandbox.json(&format!("review list --profile p --url {}", other.url));
    assert_eq!(own.received()[0].header("authorization"), Some("Bearer pilot-token"));
    assert_ne!(other.received()[0].header("authorization"), Some("Bearer pilot-token"));
}

#[test]
fn a_profiles_key_signs_only_toward_its_own_origin() {
    let config =
        "[profiles.p]\nurl = 'https://door.example'\nkey = 'a.jwk'\nsignatureAgent = 'https://agents.acme.example'";
    let sandbox = Sandbox::with_config(config);
    let keyid = sandbox.json("key generate --out a.jwk")["keyid"].take();
    sandbox
        .run("request sign https://door.example/x --profile p")
        .exits(0)
        .says(keyid.as_str().unwrap())
        .says("agents.acme.example");
    assert_eq!(sandbox.error("request sign https://other.example/x --profile p", 4)["code"], "CREDENTIALS_MISSING");
}

#[test]
fn development_credentials_stay_on_loopback_unless_allowed() {
    let sandbox = Sandbox::new();
    sandbox.write("body.json", "{}");
    for command in [
        "request sign https://door.example",
        "send --dry-run --sign a=b --url door.example",
        "webhook sign --body body.json --url door.example",
    ] {
        assert_eq!(sandbox.error(command, 4)["code"], "CREDENTIALS_MISSING");
        sandbox.json(&format!("{command} --dev-credentials"));
    }
}

#[test]
fn forwarding_beyond_loopback_needs_a_yes_and_a_secret_of_its_own() {
    let serve = "mock serve --port 0 --forward-to https://ops.example/hook";
    assert_eq!(Sandbox::new().error(serve, 2)["code"], "CONFIRMATION_NEEDED");
    assert_eq!(Sandbox::new().error(&format!("{serve} --yes"), 4)["code"], "CREDENTIALS_MISSING");
}

#[test]
fn commands_that_race_on_first_use_agree_on_the_development_secrets() {
    let sandbox = Sandbox::new();
    let printed: Vec<_> = std::thread::scope(|scope| {
        let racers: Vec<_> = (0..8).map(|_| scope.spawn(|| sandbox.run("mock secrets").exits(0).stdout)).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    });
    assert!(printed.iter().all(|secrets| *secrets == printed[0]));
    let values: std::collections::HashSet<_> = printed[0].lines().map(|line| line.split_once('=').unwrap().1).collect();
    assert_eq!(values.len(), 4);
    assert_eq!(sandbox.with_env("FRONTDOOR_WEBHOOK_SECRET", "whsec_AAAA").run("mock secrets").stdout, printed[0]);
}

#[test]
fn the_database_lies_beside_the_nearest_configuration_unless_a_home_is_set() {
    let sandbox = Sandbox::with_config("");
    sandbox.write("deep/er/file", "");
    assert!(sandbox.command("mock reset").current_dir(sandbox.path("deep/er")).output().unwrap().status.success());
    assert!(sandbox.path(".frontdoor/frontdoor.db").exists());
    assert_eq!(std::fs::read_to_string(sandbox.path(".frontdoor/.gitignore")).unwrap(), "*\n");

    drop(Mock::start(&sandbox.with_env("FRONTDOOR_HOME", "états"), ""));
    assert!(sandbox.path("états/frontdoor.db").exists() && sandbox.path("états/agent.jwk").exists());
}

#[cfg(unix)]
#[test]
fn keys_and_secrets_are_private_to_the_user() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new().with_env("FRONTDOOR_HOME", "state");
    for command in ["mock secrets", "key show", "key generate --out own.pem"] {
        sandbox.json(command);
    }
    for file in ["state", "state/agent.jwk", "state/webhook-secret", "state/reviewer-token", "own.pem"] {
        assert_eq!(sandbox.path(file).metadata().unwrap().permissions().mode() & 0o077, 0, "{file}");
    }
}

#[test]
fn a_proxy_in_the_environment_is_not_used_for_loopback() {
    let (mock, proxy) = (Mock::demo(), Server::completing());
    mock.cli.with_env("HTTP_PROXY", &proxy.url).with_env("ALL_PROXY", &proxy.url).json("review list");
    assert!(proxy.received().is_empty());
}

#[test]
fn a_connectors_and_the_notices_url_come_from_the_environment_before_the_file() {
    let [named, written, notices] = [(); 3].map(|()| Server::completing());
    let config = |fallback: &str| {
        format!(
            "[tenant]\nid = 't'\n[connectors.c]\nkind = 'webhook'\nurlEnv = 'HOOK'\n{fallback}\n[notices]\nurlEnv = 'NOTICES'\n\
             [[skills]]\nid = 's'\nconnector = 'c'\namountField = 'n'\nreviewAmountOver = 5"
        )
    };
    let unset = Sandbox::with_config(&config(""));
    unset.run("mock serve --port 0").exits(2).says("HOOK is not set");
    unset.run("lint").exits(1).says("HOOK is not set").says("NOTICES is not set");
    unset.run("lint --skip-environment --deny-warnings").exits(0);
    let refused =
        unset.with_env("HOOK", "ftp://a?code=hidden").run("mock serve --port 0").exits(2).says("HOOK holds no");
    assert!(!refused.stderr.contains("hidden"), "{}", refused.stderr);

    let sandbox = Sandbox::with_config(&config(&format!("url = '{}'", written.url))).with_env("NOTICES", &notices.url);
    for value in [named.url.as_str(), ""] {
        let mock = Mock::start(&sandbox.with_env("HOOK", value), "--in-memory");
        mock.cli.run("send --skill s n:=1 --expect completed").exits(0);
        mock.cli.run("send --skill s n:=9 --async").exits(0);
        mock.logged("\"notice\"");
    }
    assert_eq!([named, written, notices].map(|server| server.received().len()), [1, 1, 2]);
}
