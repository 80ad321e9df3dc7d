//! `door grant`.

use frontdoor::door::grant::{self, GrantCheck, Revoked};

use super::*;

fn chain(door: &Door, token: &str) -> Chain {
    let envelope = grant::from_headers(Some(token.trim_end()), None).unwrap().envelope;
    match grant::check(&envelope, &[door.principal.public().clone()], &Revoked::default(), "refund", Time::now()) {
        GrantCheck::Verified(chain) => *chain,
        GrantCheck::Refused(refusal) => panic!("{refusal:?}"),
    }
}

#[test]
fn beside_a_door_it_needs_only_the_agent_and_the_scope_and_prints_only_the_header_value() {
    let door = Door::new(json!({}));
    let run = door.sandbox.run("door grant --agent shopper --scope refund,api").exits(0);
    let Chain { grant, digests, .. } = chain(&door, &run.stdout);
    assert_eq!((grant.principal.as_str(), grant.expires_at.since(grant.issued_at).as_secs()), ("owner", 900));
    assert!(!run.says(&digests[0]).stderr.contains('!'));
}

#[test]
fn a_grant_that_the_door_would_not_honour_gets_a_warning() {
    let sandbox = Door::new(json!({})).sandbox;
    sandbox.run("door grant --agent a --scope refunds").exits(0).says("no route \"refunds\"");
    sandbox.run("door grant --agent a --scope refund --key door.key").exits(0).says("trustedPrincipalKeys");
    sandbox.run("door grant --agent a --scope refund --ttl 48h").exits(0).says("more than a day");
    sandbox.run("door grant --agent a --scope refund --starts 1000000").exits(0).says("expired already");
    for wrong in ["--scope '*'", "--scope a,", "--scope a --ttl 0", "--scope a --key owner.pub"] {
        sandbox.error(&format!("door grant --agent a {wrong}"), 2);
    }
}

#[test]
fn an_agent_can_narrow_its_grant_and_never_widen_it() {
    let door = Door::new(json!({}));
    let sandbox = &door.sandbox;
    sandbox.run("key generate --out lead.pem").exits(0);
    let parent = sandbox.json("door grant --agent lead --scope refund,api --ttl 10m --agent-key lead.pem");
    assert!(!payload(&parent["envelope"]).to_string().contains("PRIVATE"));
    let token = parent["grant"].as_str().unwrap();
    for saved in [format!("\u{feff}{token}\r\n"), parent.to_string(), parent["envelope"].to_string()] {
        let run = sandbox.pipe(saved, "door grant --parent - --key lead.pem --agent helper --scope refund").exits(0);
        let child = chain(&door, &run.stdout);
        assert_eq!(
            (child.agents, child.grant.expires_at.to_string()),
            (vec!["lead".into(), "helper".into()], parent["expiresAt"].as_str().unwrap().into())
        );
        sandbox.write("child", run.stdout);
    }
    sandbox.write("parent", token);
    for (flags, why) in [
        ("--parent parent --key lead.pem --scope other", "does not hold: other"),
        ("--parent parent --key lead.pem --ttl 11m", "window is not inside"),
        ("--parent parent --key lead.pem --starts 4000000000", "it expired"),
        ("--parent parent --key owner.key", "not signed by lead's key"),
        ("--parent child --key lead.pem", "--agent-key"),
        ("--parent door.json --key lead.pem", "holds no grant"),
        (&format!("--parent {token} --key lead.pem"), "not taken from the command line"),
    ] {
        assert_eq!(sandbox.run(&format!("door grant --agent helper {flags}")).exits(2).says(why).stdout, "");
    }
}
