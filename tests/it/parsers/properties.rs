//! What holds for any input to each parser that we wrote. The tests beside this file and the fuzz targets both run these.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;
use std::sync::LazyLock;

use frontdoor::capture;
use frontdoor::door::dsse::Envelope;
use frontdoor::door::grant::{self, GrantCheck, Revoked};
use frontdoor::door::history::{Row, Statement};
use frontdoor::door::json::Json;
use frontdoor::door::keys::SigningKey;
use frontdoor::door::log::pruning::{Pruning, Spans};
use frontdoor::door::log::{self, merkle};
use frontdoor::door::policy::{Probe, Simulator};
use frontdoor::door::receipt::verify::Verifier;
use frontdoor::door::target::Target;
use frontdoor::emissar::a2a::card::Card;
use frontdoor::emissar::a2a::draft::Written;
use frontdoor::emissar::a2a::rpc::RpcError;
use frontdoor::emissar::a2a::{Task, Version};
use frontdoor::emissar::comparison::path_pattern::PathPattern;
use frontdoor::emissar::config::{Config, Placeholders, Tenant};
use frontdoor::emissar::contract::{Answer, Money, limits};
use frontdoor::emissar::mock::engine::call::{self, Operation};
use frontdoor::emissar::mock::script::FaultOrder;
use frontdoor::emissar::review::zendesk::TicketText;
use frontdoor::error::Code;
use frontdoor::http::Request;
use frontdoor::keys::{self, Algorithm, PrivateKey, WebhookSecrets};
use frontdoor::sign::base::{self, Message};
use frontdoor::time::{Time, parse_start};
use frontdoor::verify::request::{self, Status};
use frontdoor::verify::signature::Input;
use secrecy::ExposeSecret;
use serde_json::Value;

static DOOR_KEY: LazyLock<SigningKey> = LazyLock::new(SigningKey::generate);
static STRANGER: LazyLock<PrivateKey> = LazyLock::new(|| PrivateKey::generate(Algorithm::Ed25519));

// Each returns whether the input was accepted, so that a test can tell that it reaches past the first refusal.

/// A body that was read survives being written as JSON Lines and read again.
pub fn capture(input: &[u8]) -> bool {
    let found = requests(input);
    for request in found.iter().filter(|request| request.url().is_some()) {
        for again in requests(capture::to_json(request).to_string().as_bytes()) {
            assert_eq!(again.body, request.body);
        }
    }
    !found.is_empty()
}

/// No value can add a line to the base, and no request verifies with a key that never signed.
pub fn signature_base(input: &[u8]) -> bool {
    let mut is_built = false;
    for request in requests(input) {
        assert_ne!(request::verify(&request, &[STRANGER.public().clone()], Time::now()).status, Status::Verified);
        for signature in Input::all(&request.headers).unwrap_or_default() {
            if let Ok(base) = base::build(Message::Request(&request), &signature.covered) {
                assert_eq!(base.split('\n').count(), signature.covered.items.len() + 1, "{base}");
                is_built = true;
            }
        }
    }
    is_built
}

/// A message that the mock takes is within the limits, and a task that the client takes reads back the same.
pub fn json_rpc(input: &[u8]) -> bool {
    let (id, call) = call::parse(input, None);
    assert!(id.is_null() || id.is_string() || id.is_number());
    if let Ok(Operation::Send(message)) = call.as_ref().map(|call| &call.operation) {
        assert!((1..=limits::PARTS).contains(&message.parts.len()));
        assert!(limits::json_bytes(&message.parts) <= limits::TASK_BYTES);
        assert!(limits::chars(&message.message_id) <= limits::ID_CHARS);
    }
    let answer: Value = serde_json::from_slice(input).unwrap_or_default();
    let task = serde_json::from_value::<Task>(answer["result"].clone()).ok();
    if let Some(task) = &task {
        let written = serde_json::to_value(task).unwrap();
        let again: Task = serde_json::from_value(written.clone()).unwrap();
        assert_eq!(serde_json::to_value(again).unwrap(), written);
    }
    call.is_ok() || task.is_some() || RpcError::read(&answer["error"]).is_some()
}

/// An answer that is taken is within the limits, and comes back whole from the database's JSON.
pub fn answer(input: &[u8]) -> bool {
    let Ok(answer) = Answer::parse(input) else { return false };
    assert!(answer.artifacts.len() <= limits::ARTIFACTS);
    assert!(limits::chars(answer.message.as_deref().unwrap_or_default()) <= limits::MESSAGE_CHARS);
    assert_eq!(serde_json::from_str::<Answer>(&serde_json::to_string(&answer).unwrap()).unwrap(), answer);
    true
}

/// The origin is sent the path that was judged, and that has nothing left to resolve.
pub fn path(input: &[u8]) -> bool {
    let target = Target::parse(&String::from_utf8_lossy(input));
    if target.problem.is_none() {
        let Target { path, .. } = &target;
        assert!(path.starts_with('/') && !path.contains("//") && !path.contains('\\'), "{path}");
        assert!(path.split('/').all(|segment| segment != "." && segment != ".."), "{path}");
        assert_eq!(&Target::parse(&target.relay_path()).path, path);
    }
    target.problem.is_none()
}

/// We read whatever serde_json reads, and the canonical form is its own canonical form.
pub fn canonical_json(input: &[u8]) -> bool {
    let Ok(json) = Json::parse(input) else {
        assert!(serde_json::from_slice::<Value>(input).is_err());
        return false;
    };
    let canonical = json.canonical();
    assert_eq!(Json::parse(&canonical).unwrap().canonical(), canonical);
    true
}

/// Nothing verifies as it comes. Signed by the principal, it verifies only for a route among its scopes.
pub fn grant(input: &[u8]) -> bool {
    let judge = |envelope: &Json| {
        let now = "2026-06-01T00:00:00Z".parse().unwrap();
        matches!(
            grant::check(envelope, &[DOOR_KEY.public().clone()], &Revoked::default(), "refund", now),
            GrantCheck::Verified(_)
        )
    };
    assert!(!grant::from_token(&String::from_utf8_lossy(input)).is_some_and(|envelope| judge(&envelope)));
    let Ok(terms) = Json::parse(input) else { return false };
    assert!(!judge(&terms));
    let token = grant::to_token(&Envelope::sign(grant::PAYLOAD_TYPE, &terms, &DOOR_KEY).to_json());
    let is_verified = judge(&grant::from_token(&token).unwrap());
    assert!(!is_verified || terms["scopes"].as_strings().unwrap().contains(&"refund"));
    is_verified
}

/// The input is a receipt with each payload decoded. Each is signed here, so that the checks behind the signature run.
/// The log's proof was made for other bytes, so it is never valid.
pub fn receipt(input: &[u8]) -> bool {
    let Ok(opened) = Json::parse(input) else { return false };
    let key = vec![DOOR_KEY.public().clone()];
    let verifier = Verifier { issuer_keys: key.clone(), principal_keys: key, ..Verifier::default() };
    assert!(!verifier.verify(&opened, None).is_valid());
    let report = verifier.verify(&signed(&opened, 8), opened.get("disclosure"));
    assert!(!report.is_valid());
    report.receipt.is_some()
}

/// The tree has at most a leaf for each whole line, and the same root without its torn end.
pub fn log(input: &[u8]) -> bool {
    let read = |bytes: &[u8]| log::read_tree(bytes, Path::new("log"), drop).map(|(tree, _)| tree);
    let root = |tree: &merkle::Tree| tree.root_at(tree.size());
    let whole = &input[..input.iter().rposition(|byte| *byte == b'\n').map_or(0, |last| last + 1)];
    match read(input) {
        Ok(tree) => {
            assert!(tree.size() <= whole.iter().filter(|byte| **byte == b'\n').count() as u64);
            assert_eq!(root(&tree), root(&read(whole).unwrap()));
            tree.size() > 0
        }
        Err(error) => {
            assert!(error.is(Code::LogInvalid));
            false
        }
    }
}

/// No refusal quotes a key file or a secret, and a secret that is taken is written back as the same secret.
pub fn key(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let secrets = WebhookSecrets::parse_as_meant(&text).ok();
    if let Some(secrets) = &secrets {
        assert!(
            WebhookSecrets::parse(secrets.to_text().expose_secret()).unwrap().overlap(secrets) || !secrets.are_shared()
        );
    }
    let keys = keys::read_keys(input);
    if let Err(refusal) = &keys {
        let is_material = |run: &&str| run.len() >= 43 && run.chars().collect::<HashSet<_>>().len() > 20;
        let mut runs = text.split(|it: char| !it.is_ascii_alphanumeric() && !"+/".contains(it)).filter(is_material);
        assert!(runs.all(|run| !refusal.why.contains(run)), "{}", refusal.why);
    }
    keys.is_ok() || secrets.is_some()
}

/// The input is a request's method and target, its headers, an empty line and its body. However the door reads that, it
/// never lets through a plain JSON body whose amount the policy forbids.
pub fn readings(input: &[u8]) -> bool {
    static DOOR: LazyLock<Simulator> = LazyLock::new(|| {
        // The fuzzer's crate lies one folder down.
        let door = Path::new(env!("CARGO_MANIFEST_DIR"))
            .ancestors()
            .map(|folder| folder.join("testdata/readings/door.json"))
            .find(|it| it.exists());
        Simulator::load(&door.unwrap(), None, None).unwrap()
    });
    let Some(end) = input.windows(2).position(|pair| pair == b"\n\n") else { return false };
    let (head, body) = (String::from_utf8_lossy(&input[..end]), &input[end + 2..]);
    let Some((method, target)) = head.lines().next().and_then(|line| line.split_once(' ')) else { return false };
    let headers = head.lines().skip(1).filter_map(|line| line.split_once(": "));
    let headers = headers.map(|(name, value)| (name.into(), value.into())).collect();
    let probe =
        Probe { method: method.into(), target: target.into(), headers, body: Some(body.into()), ..Probe::default() };
    let Ok(trial) = DOOR.run(&probe) else { return false };
    let amount = serde_json::from_slice::<Value>(body).ok().and_then(|body| body["amount"].as_i64());
    if (method, target) == ("POST", "/pay") && amount.is_some_and(|amount| (5_001..1 << 53).contains(&amount)) {
        assert!(trial.judgement.refusal.is_some());
    }
    true
}

/// The input is a receipt with each payload decoded, or a pruning statement's payload. A list's row can be made of any
/// statement that is read, and a pruning that is well formed covers no leaf beyond its log.
pub fn history(input: &[u8]) -> bool {
    if let Some(pruning) = serde_json::from_slice::<Pruning>(input).ok().filter(Pruning::is_well_formed) {
        assert!(pruning.leaves.count() <= pruning.tree_size && !pruning.leaves.contains(pruning.tree_size));
        assert_eq!(Spans::union([&pruning.leaves, &pruning.leaves]).count(), pruning.leaves.count());
        return true;
    }
    let Some(statement) = Json::parse(input).ok().and_then(|it| Statement::new(signed(&it, 8)["envelope"].clone()))
    else {
        return false;
    };
    assert!(serde_json::to_string(&Row::new(0, &statement)).is_ok());
    true
}

/// What a user types as a flag, a sample or an order, a ticket's text, and an Agent Card. What is read prints as
/// something that reads back the same.
pub fn phrase(input: &[u8]) -> bool {
    static DEMO: LazyLock<Tenant> = LazyLock::new(|| Config::none().tenant().unwrap());
    let text = &*String::from_utf8_lossy(input);
    let money = text.parse::<Money>().ok();
    money.iter().for_each(|money| assert_eq!(&money.to_string().parse::<Money>().unwrap(), money));
    let pattern = text.parse::<PathPattern>().ok();
    pattern.iter().for_each(|pattern| assert!(pattern.to_string().parse::<PathPattern>().is_ok()));
    let filled = Placeholders::for_new_task(&Default::default()).fill_text(text);
    assert!(text.contains("{{") || filled == text);
    let written = Written::parse(text.into()).ok().map(|written| serde_json::to_string(&written).unwrap());
    let json = serde_json::from_str::<Value>(text).ok();
    if let Some((written, json)) = written.as_ref().zip(json.as_ref()) {
        assert_eq!(&serde_json::from_str::<Value>(written).unwrap(), json);
    }
    let ticket = TicketText(text);
    assert!(ticket.fields().len() <= text.lines().count());
    let card =
        json.clone().map(Card).filter(|card| card.faults(Version::V1).len() + card.doubts(Version::V03).len() < 9);
    let order = serde_json::from_str::<FaultOrder>(text).ok().and_then(|order| order.read(&DEMO).ok());
    let others = [parse_start(text).is_ok(), ticket.amount().is_some(), ticket.caller().is_some(), filled != text];
    money.is_some()
        || card.is_some()
        || order.is_some()
        || others.contains(&true)
        || (pattern.is_some() && text.starts_with('$'))
}

fn requests(saved: &[u8]) -> Vec<Request> {
    let captures = capture::read(Cursor::new(saved.to_vec()), Path::new("saved")).into_iter().flatten();
    captures.filter_map(|capture| Some(capture.ok()?.request)).collect()
}

/// Turns each `{payloadType, payload}` into an envelope, innermost first. Each level of base64 grows by a third,
/// so it stops at `depth`.
fn signed(json: &Json, depth: usize) -> Json {
    let mut copy = json.clone();
    for (name, member) in json.as_object().filter(|_| depth > 0).into_iter().flat_map(|object| object.iter()) {
        copy.set(name.clone(), signed(member, depth - 1));
    }
    match (copy["payloadType"].as_str(), copy.get("payload")) {
        (Some(kind), Some(payload)) => Envelope::sign(kind, payload, &DOOR_KEY).to_json(),
        _ => copy,
    }
}
