//! `webhook check` and `smoke` on an Express endpoint that keeps a real ledger, correct or with one bug.
#![cfg(unix)]

use serde_json::Value;

use crate::support::{Run, Sandbox, free_port, peer_line};

const EFFECTS: &str = r#"--effects "grep -c '\"refund\"' shop.jsonl || true""#;
const FRESH: &str =
    r#"--fresh 'mkdir -p orders; order=$(mktemp orders/XXXXXXXX); echo "{\"orderId\": \"${order#*/}\"}"'"#;

/// The shop's quirks, the check that finds them, its outcome, and some of what it says.
type Bug = (&'static str, &'static str, &'static str, &'static str);

struct Shop {
    sandbox: Sandbox,
    origin: String,
}

impl Shop {
    fn new(quirks: &str) -> Self {
        let port = free_port();
        let sandbox = Sandbox::new().with_path().with_env("QUIRKS", quirks).with_env("PORT", &port.to_string());
        sandbox.run("init").exits(0);
        Self { sandbox, origin: format!("http://127.0.0.1:{port}") }
    }

    fn check(&self, flags: &str) -> Run {
        self.run(&format!("webhook check {}/webhook {flags}", self.origin))
    }

    fn smoke(&self, flags: &str) -> Run {
        self.run(&format!("smoke --mock --forward-to {}/webhook {flags}", self.origin))
    }

    fn run(&self, line: &str) -> Run {
        let notices = format!("--notices-to {}/notices", self.origin);
        self.sandbox.run(&format!("{line} {notices} --strict --run '{}' -o json", peer_line("js/shop.mjs")))
    }
}

fn checks(run: &Run) -> Vec<Value> {
    run.json()["checks"].as_array().unwrap_or_else(|| panic!("{run:?}")).clone()
}

fn failures(run: &Run) -> Vec<Value> {
    checks(run).into_iter().filter(|check| check["outcome"] == "fail").collect()
}

fn assert_found(bugs: &[Bug], run: impl Fn(&Shop, &str) -> Run + Sync) {
    for some in bugs.chunks(4) {
        std::thread::scope(|scope| {
            for (quirks, id, outcome, said) in some {
                let run = &run;
                scope.spawn(move || {
                    let run = run(&Shop::new(quirks), &format!("--only {id}"));
                    let check = checks(&run).into_iter().find(|check| check["id"] == *id).unwrap_or_default();
                    let is_found = check["outcome"] == *outcome && check.to_string().contains(said);
                    assert!(is_found && check["fix"].is_string() && run.code == 1, "{quirks}: {}", run.stdout);
                });
            }
        });
    }
}

#[rustfmt::skip]
const COUNTED: &[Bug] = &[
    ("never-pays", "answer:request_refund", "warn", "the business did not act"),
    ("never-pays", "effects", "inconclusive", "never rose"),
    ("pays-twice", "answer:request_refund", "warn", "acted twice"),
    ("states-cents", "answer:request_refund", "warn", "cents"),
    ("no-return", "refuse:wrong-signature", "fail", "the business acted"),
    ("pays-then-asks", "accept:field-types", "fail", "yet the business acted once"),
    ("first-amount", "accept:later-turn", "fail", "stands for 38191"),
    ("amount-from-text", "accept:amounts", "fail", "in its text"),
    ("total-first", "accept:amounts", "fail", "in extra fields"),
    ("always-40", "accept:amounts", "fail", "stands for 40, and 39 was asked"),
    ("whole-order-for-0", "accept:amounts", "fail", "stands for 120, and 0 was asked"),
    ("approved-not-stored", "accept:approved", "fail", "acted again"),
    ("first-amount mute", "accept:later-turn", "fail", "does not decline the plain sample"),
    ("cuts-cents", "accept:unusual-values", "fail", "keep the cents"),
    ("holds-approved", "accept:approved", "warn", "asks for a person again"),
    ("rejects-approved", "accept:approved", "fail", "without the approval it is served"),
    ("skips-approved", "accept:approved", "warn", "the business did not act"),
    ("no-dedup hashed-references", "repeat:afterwards", "fail", "the same answer, and the business acted again"),
    ("first-turn-only", "repeat:afterwards", "fail", "at turn 2"),
    ("last-amount", "accept:later-turn", "fail", "does not decline the plain sample"),
    ("pays-on-notice", "notice:approval", "warn", "delivered already"),
    ("pays-repeats", "repeat:afterwards", "fail", "acted again"),
    ("no-claim awaits-the-bank hashed-references", "repeat:together", "fail", "the business acted"),
    ("ids-in-memory hashed-references", "repeat:restart", "fail", "acted again"),
    ("writes-late", "repeat:crash", "fail", "killed the endpoint"),
    ("pays-then-stores", "repeat:crash", "fail", "acted twice"),
    ("stores-then-pays", "repeat:crash", "fail", "did not act"),
    ("claims-first", "repeat:crash", "fail", "HTTP 503"),
    ("queues", "repeat:crash", "fail", "did not act"),
    ("notices-throw", "notice:accept", "fail", "TypeError"),
    ("notices-need-amount", "notice:accept", "fail", "with no amount"),
    ("notices-wrong-secret", "notice:accept", "fail", "signed with the webhook secret"),
    ("notices-unverified", "notice:refuse", "fail", "another secret's signature"),
    ("notices-409", "notice:retry", "fail", "HTTP 409"),
    ("notices-share-ids", "notice:ids-apart", "fail", "an id that a notice had used"),
];

#[test]
#[ignore = "needs tests/peers/install"]
fn a_correct_shop_of_any_style_passes_every_check_of_both_commands() {
    let styles = [
        ("", EFFECTS.to_owned()),
        ("hashed-references awaits-the-bank", String::new()),
        ("keyed-with-body mute hashed-references", EFFECTS.into()),
        ("knows-orders balance", format!("{EFFECTS} {FRESH}")),
        ("knows-orders one-refund", format!("{EFFECTS} {FRESH}")),
    ];
    std::thread::scope(|scope| {
        for (quirks, flags) in &styles {
            scope.spawn(move || {
                let shop = Shop::new(quirks);
                for run in [shop.check(flags), shop.smoke(&format!("{flags} --skip scenario"))] {
                    assert_eq!(run.code, 0, "{quirks}: {}", run.stdout);
                    assert!(checks(&run).iter().any(|check| check["id"] == "repeat:crash"));
                    let manual = include_str!("../../../docs/endpoint-check.md").to_owned()
                        + include_str!("../../../docs/smoke.md");
                    let ids =
                        Vec::from_iter(checks(&run).into_iter().map(|check| check["id"].as_str().unwrap().to_owned()));
                    assert!(
                        ids.iter().all(|id| id.contains('_') || id.starts_with("scenario") || manual.contains(id)),
                        "{ids:?}"
                    );
                }
            });
        }
    });
}

#[test]
#[ignore = "needs tests/peers/install"]
fn a_bug_in_what_is_paid_or_told_is_found_with_a_count() {
    assert_found(COUNTED, |shop, only| shop.check(&format!("{only} {EFFECTS}")));
}

#[test]
#[ignore = "needs tests/peers/install"]
fn without_a_count_a_reference_made_from_the_id_never_passes_for_a_stored_answer() {
    let bugs: &[Bug] = &[
        ("no-dedup hashed-references", "repeat:afterwards", "warn", "no stored answer"),
        ("no-dedup hashed-references mute", "repeat:afterwards", "inconclusive", "--effects"),
        ("no-dedup hashed-references", "repeat:lost-answer", "inconclusive", "--effects"),
        ("no-claim awaits-the-bank hashed-references", "repeat:together", "warn", "an answer of its own"),
        ("ids-in-memory hashed-references", "repeat:restart", "warn", "no stored answer"),
        ("ids-in-memory", "repeat:restart", "fail", "another answer"),
    ];
    assert_found(bugs, Shop::check);
}

#[test]
#[ignore = "needs tests/peers/install"]
fn smoke_finds_what_goes_wrong_on_the_way_through_a_front_door() {
    let bugs: &[Bug] = &[
        ("states-cents", "skill:request_refund", "warn", "cents"),
        ("never-pays", "skill:request_refund", "warn", "did not act"),
        ("first-amount", "missing:request_refund", "fail", "a later message replaced"),
        ("holds-approved", "review:request_refund", "warn", "answered `needs_human`"),
        ("rejects-approved", "review:request_refund", "warn", "nothing was paid"),
        ("skips-approved", "review:request_refund", "warn", "did not act"),
        ("pays-on-notice", "review:request_refund", "warn", "acted twice"),
        ("rejects-all", "unsigned:request_refund", "inconclusive", "never carried it out"),
        ("no-dedup hashed-references", "repeat:afterwards", "fail", "acted again"),
        ("notices-unverified", "notice:refuse", "fail", "HTTP 204"),
    ];
    assert_found(bugs, |shop, only| shop.smoke(&format!("{only} {EFFECTS}")));
}

#[test]
#[ignore = "needs tests/peers/install"]
fn one_fault_is_one_failure_with_the_endpoints_own_words() {
    for (quirks, cause, output) in [
        ("throws-on-unknown", "a value that it cannot know", "the order is undefined"),
        ("small-cache", "at the end of a run", ""),
        ("no-dedup hashed-references", "acted again", ""),
        ("throws-on-second", "which it answered before", "UNIQUE constraint"),
    ] {
        let run = Shop::new(quirks).check(EFFECTS);
        let [failure] = &failures(&run)[..] else { panic!("{}", run.stdout) };
        assert!(failure["detail"].as_str().unwrap().contains(cause), "{failure}");
        assert!(failure["output"].as_str().unwrap_or_default().contains(output), "{failure}");
    }
}

#[test]
#[ignore = "needs tests/peers/install"]
fn nothing_that_needs_a_served_request_passes_on_a_shop_that_declines() {
    for quirks in ["rejects-all", "one-refund"] {
        let run = Shop::new(quirks).check("--skill request_refund --only accept --only repeat").exits(1);
        // Another order than the sample's can still be served, and the sample's own id repeated.
        let possible = ["repeat:old-id", "accept:unknown-values", "accept:any-script", "repeat:afterwards"];
        let is_possible = |id: &Value| quirks == "one-refund" && possible.iter().any(|it| id == it);
        for check in checks(&run).iter().filter(|check| !is_possible(&check["id"])) {
            assert_eq!(check["outcome"], "inconclusive", "{quirks}: {check}");
        }
    }
}

#[test]
#[ignore = "needs tests/peers/install"]
fn during_a_rotation_both_commands_warn_if_only_the_old_secret_is_known() {
    let both = "whsec_bmV3bmV3bmV3bmV3bmV3bmV3bmV3bmV3 whsec_b2xkb2xkb2xkb2xkb2xkb2xkb2xkb2xk";
    for (quirks, outcome) in [("old-secret-only", "warn"), ("", "pass")] {
        let shop = Shop::new(quirks);
        let shop = Shop { sandbox: shop.sandbox.with_env("FRONTDOOR_WEBHOOK_SECRET", both), ..shop };
        for run in [shop.check("--only accept:new-secret"), shop.smoke("--only accept:new-secret")] {
            assert_eq!(checks(&run)[0]["outcome"], outcome, "{}", run.stdout);
        }
    }
}

#[test]
#[ignore = "needs tests/peers/install"]
fn an_order_may_not_pay_more_to_tasks_that_come_at_once() {
    let bugs: &[Bug] = &[
        ("knows-orders one-refund awaits-the-bank", "repeat:other-tasks", "fail", "2 tasks at once"),
        ("knows-orders balance awaits-the-bank", "repeat:other-tasks", "fail", "the last is declined"),
    ];
    assert_found(bugs, |shop, only| shop.check(&format!("{only} {FRESH}")));
}

#[test]
#[ignore = "needs tests/peers/install"]
fn a_shops_own_review_is_held_to_its_outcome() {
    let with_own_review = |shop: &Shop| {
        let config = std::fs::read_to_string(shop.sandbox.path("frontdoor.toml")).unwrap();
        shop.sandbox.write("frontdoor.toml", config.replacen("amount = 900", "amount = 300", 1));
    };
    let bugs: &[Bug] = &[
        ("", "answer:request_refund:review", "warn", "nobody had approved it"),
        ("holds-over-100 pays-held", "answer:request_refund:review", "warn", "yet the business acted once"),
        ("holds-over-100 trusts-the-caller", "accept:approved", "fail", "approve its own request"),
    ];
    assert_found(bugs, |shop, only| {
        with_own_review(shop);
        shop.check(&format!("{only} {EFFECTS}"))
    });
    let bug = ("holds-over-100 pays-on-any-decision", "decline-answer:request_refund", "fail", "the task is rejected");
    assert_found(&[bug], |shop, only| {
        with_own_review(shop);
        shop.smoke(&format!("{only} {EFFECTS}"))
    });
}
