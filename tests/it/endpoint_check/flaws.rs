//! Each check, seen to fail or warn on an endpoint with one flaw.

use super::quirk::Quirk::{self, *};
use super::*;

/// The check that finds it, its outcome, some of what it says, and the endpoint.
type Flawed = (&'static str, &'static str, &'static str, &'static [Quirk]);

/// Long enough that a busy machine still has the copies overlap.
const SLOW: Quirk = Takes(500);

#[rustfmt::skip]
const ANSWERS: &[Flawed] = &[
    ("answer:order_status", "fail", "a redirect to /hook/", &[Redirects]),
    ("answer:order_status", "fail", "larger than 256 KB", &[HugeAnswer]),
    ("answer:order_status", "fail", "at attempt 3 got HTTP 500", &[FailsOnce, RemembersFailures]),
    ("answer:order_status", "warn", "only at attempt 2", &[FailsOnce]),
    ("answer:order_status", "fail", "HTTP 500", &[Needs("/caller/verification/agentHost")]),
    ("answer:request_quote", "fail", "`status` is \"ok\"", &[BadAnswerFor("request_quote")]),
    ("answer:request_quote:review", "fail", "`reviewSample`", &[BadAnswerIfLarge]),
    ("answer:request_refund", "fail", "`status` is \"ok\"", &[BadAnswerFor("request_refund")]),
];

#[rustfmt::skip]
const REFUSALS: &[Flawed] = &[
    ("refuse:wrong-signature", "fail", "got HTTP 200", &[NoVerification]),
    ("refuse:wrong-signature", "fail", "got HTTP 200", &[NoVerification, Always("rejected")]),
    ("refuse:wrong-signature", "fail", "sent request_quote", &[OneSkillUnverified]),
    ("refuse:wrong-signature", "fail", "one bit off", &[ComparesHalf]),
    ("refuse:wrong-signature", "fail", "got HTTP 500", &[RefusesWith(500)]),
    ("refuse:wrong-signature", "fail", "got HTTP 429", &[RefusesWith(429)]),
    ("refuse:wrong-signature", "fail", "got HTTP 200", &[RefusesWith(200)]),
    ("refuse:wrong-signature", "fail", "the connection broke", &[DropsForgeries]),
    ("refuse:no-signature", "fail", "no webhook-signature", &[SkipsWithoutHeader]),
    ("refuse:empty-signature", "fail", "an empty", &[SkipsWhenEmpty]),
    ("refuse:wrong-length", "fail", "first 8 characters", &[ComparesAPrefix]),
    ("refuse:wrong-length", "fail", "got HTTP 500", &[ThrowsOnLength]),
    ("refuse:malformed", "fail", "got HTTP 500", &[ThrowsWithoutComma]),
    ("refuse:malformed", "fail", "got HTTP 200", &[PassesWithoutV1]),
    ("refuse:other-version", "warn", "labelled `v0`", &[IgnoresVersion]),
    ("refuse:notice-secret", "fail", "notice secret", &[TakesNoticeSecret]),
    ("refuse:changed-body", "fail", "one digit", &[ChecksOnlyTheLength]),
    ("refuse:empty-secret", "fail", "an empty secret", &[TakesEmptySecret]),
    ("refuse:missing-header", "fail", "no webhook-timestamp", &[SkipsWithoutTimestamp]),
    ("refuse:old-timestamp", "fail", "330 s ago", &[Window(600, 600)]),
    ("refuse:future-timestamp", "fail", "330 s ahead", &[Window(300, i64::MAX)]),
    ("refuse:bad-timestamp", "fail", "`now`", &[NanPasses]),
    ("refuse:forged-repeat", "fail", "PO-1001: reference", &[LooksUpFirst]),
];

#[rustfmt::skip]
const ACCEPTANCE: &[Flawed] = &[
    ("accept:unknown-values", "fail", "a value that it cannot know", &[ThrowsOn("orderId", "404")]),
    ("accept:two-signatures", "fail", "secret's last", &[FirstSignatureOnly]),
    ("accept:two-signatures", "fail", "secret's first", &[LastSignatureOnly]),
    ("accept:other-version", "warn", "`v1a`", &[RefusesOtherVersions]),
    ("accept:clock-skew", "warn", "270 s ago", &[Window(120, 120)]),
    ("accept:clock-skew", "fail", "45 s ago", &[Window(30, 30)]),
    ("accept:clock-skew", "fail", "45 s ahead", &[Window(300, 0)]),
    ("accept:json-spelling", "fail", "indented", &[Reserialises]),
    ("accept:json-spelling", "fail", "indented", &[Trims]),
    ("accept:any-script", "fail", "got HTTP 401", &[VerifiesLatin1]),
    ("accept:any-script", "fail", "garbled", &[ParsesLatin1]),
    ("accept:any-script", "fail", "got HTTP 200, but", &[LengthInCharacters]),
    ("accept:any-script", "fail", "the caller's name", &[KnowsItsOrders, ThrowsOnName]),
    ("accept:any-script", "fail", "quotes in its fields", &[ThrowsOn("orderId", "'")]),
    ("accept:any-script", "fail", "only a retry is answered", &[ThrowsAfterStoring]),
    ("accept:split-body", "fail", "got HTTP 401", &[DecodesEachChunk]),
    ("accept:full-size", "fail", "got HTTP 413", &[BodyLimit]),
    ("accept:new-fields", "fail", "field `addedLater`", &[StrictAt("")]),
    ("accept:new-fields", "fail", "`caller.assessment.history.addedLater`", &[StrictAt("/caller/assessment/history")]),
    ("accept:new-fields", "fail", "does not decline the plain sample", &[DeclinesNewFields]),
    ("accept:extra-data", "fail", "got HTTP 422", &[StrictAt("/input/fields")]),
    ("accept:optional-fields", "fail", "no User-Agent", &[Needs("/caller/userAgent")]),
    ("accept:optional-fields", "warn", "null as the caller's name", &[ThrowsOnNull]),
    ("accept:field-types", "fail", "an object as `pallets`", &[TrustsType("pallets")]),
    ("accept:field-types", "fail", "a string as `pallets`", &[ThrowsOn("pallets", "several")]),
    ("accept:decimal-strings", "fail", "`amount.value` is a string", &[EchoesAmount]),
    ("accept:unusual-values", "fail", "cents", &[ThrowsOn("amount", ".")]),
    ("accept:unusual-values", "fail", "0 for its numbers", &[ThrowsOn("pallets", "0")]),
    ("accept:unusual-values", "fail", "for its dates", &[ThrowsOn("pickupDate", "T")]),
    ("accept:unusual-values", "warn", "-1 for its numbers", &[ThrowsOn("pallets", "-")]),
    ("accept:unsigned-caller", "fail", "was invalid", &[KnowsTwoStatuses]),
    ("accept:signed-caller", "fail", "a verified caller", &[NeedsProviderIfVerified]),
    ("accept:approved", "fail", "approved by a reviewer", &[BadAnswerIfApproved]),
    ("accept:approved", "warn", "asks for a person again", &[Always("needs_human")]),
    ("accept:later-turn", "inconclusive", "cannot show", &[ReadsFirstPart, SameAnswerAlways]),
    ("accept:later-turn", "fail", "a later message replaced", &[ReadsFirstPart]),
];

#[rustfmt::skip]
const REPEATS: &[Flawed] = &[
    ("repeat:afterwards", "fail", "`message` was", &[NoMemory]),
    ("repeat:afterwards", "fail", "`message` was", &[KeyedBySignature]),
    ("repeat:afterwards", "fail", "`status` was", &[NoMemory, ServesEachOrderOnce]),
    ("repeat:afterwards", "fail", "`duplicate` was missing", &[RepeatIsMarked, SameAnswerAlways]),
    ("repeat:afterwards", "fail", "got HTTP 409", &[RepeatGets409]),
    ("repeat:afterwards", "fail", "the answer is empty", &[RepeatGetsNothing]),
    ("repeat:afterwards", "fail", "a third time", &[ForgetsWhenRepeated]),
    ("repeat:afterwards", "fail", "that it declines", &[KnowsItsOrders, ForgetsDeclines]),
    ("repeat:afterwards", "warn", "no stored answer", &[NoMemory, QuotesItsIds]),
    ("repeat:afterwards", "inconclusive", "cannot show", &[NoMemory, SameAnswerAlways]),
    ("repeat:together", "fail", "another answer", &[ChecksThenSets, SLOW]),
    ("repeat:together", "fail", "got HTTP 409", &[BusyGets(409), SLOW]),
    ("repeat:together", "fail", "got HTTP 503", &[BusyGetsLongWait, SLOW]),
    ("repeat:together", "fail", "got HTTP 500", &[BusyGets(500), SLOW]),
    ("repeat:together", "fail", "no full answer", &[BusyHangs, SLOW]),
    ("repeat:together", "warn", "got HTTP 503", &[BusyGets(503), SLOW]),
    ("repeat:together", "inconclusive", "cannot show", &[ChecksThenSets, SameAnswerAlways]),
    ("repeat:lost-answer", "fail", "hung up", &[StuckAfterHangUp, Takes(1_000)]),
    ("repeat:refused-id", "fail", "got HTTP 401", &[RemembersRefusals]),
    ("repeat:refused-id", "fail", "never refused", &[UsesUpRefused("rejected")]),
    ("repeat:refused-id", "fail", "never refused", &[UsesUpRefused("completed")]),
    ("repeat:new-turn", "fail", "the answer to turn 1", &[KeyedByTask]),
    ("repeat:new-turn", "fail", "the answer to turn 1", &[KeyedByTask, OnlyAReference]),
    ("repeat:new-task", "fail", "other contexts", &[KeyedByContext]),
    ("repeat:new-task", "fail", "that task's id", &[KeyedByFields, QuotesItsIds]),
    ("repeat:new-task", "warn", "far sooner", &[KeyedByFields, Takes(1_000)]),
    ("repeat:new-id", "fail", "the earlier id", &[KeyedByBody, QuotesItsIds]),
    ("repeat:new-id", "fail", "far sooner", &[KeyedByBody, Takes(1_000)]),
    ("repeat:new-id", "warn", "the earlier id", &[KeyedByTurn, QuotesItsIds]),
    ("repeat:other-tasks", "fail", "about the other task", &[SharesItsVariables, SLOW]),
    ("repeat:old-id", "fail", "`message` was", &[NoMemory]),
    ("repeat:memory", "fail", "`message` was", &[Forgets]),
];

/// Most of a row's time is spent waiting, so they run side by side.
fn assert_found(table: &[Flawed], flags: &str) {
    let sandbox = sandbox();
    std::thread::scope(|scope| {
        for (id, outcome, said, quirks) in table {
            let sandbox = &sandbox;
            scope.spawn(move || {
                let url = Endpoint::start(quirks).0;
                let run = sandbox.run(&format!("webhook check {url} --only {id} {flags} -o json"));
                let checks = run.json()["checks"].take();
                let check = checks.as_array().unwrap().iter().find(|check| check["id"] == *id).unwrap_or(&checks);
                let is_found = check["outcome"] == *outcome;
                assert!(is_found && check["detail"].as_str().unwrap().contains(said), "{quirks:?}: {check}");
                assert_eq!(run.code, i32::from(*outcome == "fail"), "{quirks:?}");
                if *outcome == "fail" {
                    assert!(["cost", "fix", "replay"].iter().all(|key| check[key].is_string()), "{check}");
                }
            });
        }
    });
}

#[test]
fn an_answer_that_breaks_the_contract_fails_its_skill() {
    assert_found(ANSWERS, "");
}

#[test]
fn a_forgery_that_is_taken_or_would_be_retried_fails() {
    assert_found(REFUSALS, "");
}

#[test]
fn a_valid_request_that_is_not_answered_fails() {
    assert_found(ACCEPTANCE, "");
}

#[test]
fn a_repeat_that_is_acted_on_or_mistaken_fails() {
    assert_found(REPEATS, "--skill request_refund --slow=500ms");
    let on_another_skill: &[Flawed] = &[
        ("repeat:together", "fail", "sent request_quote", &[RacesOnQuotes, SLOW]),
        ("repeat:new-turn", "fail", "sent request_quote", &[KeyedByTask, SameAnswerForRefunds]),
    ];
    assert_found(on_another_skill, "");
}

#[test]
fn every_check_has_an_endpoint_that_trips_it() {
    let tables = [ANSWERS, REFUSALS, ACCEPTANCE, REPEATS].concat();
    let checks = check(&sandbox(), &Endpoint::start(&[]).0, "--slow=1ms").exits(0).json();
    for check in checks["checks"].as_array().unwrap() {
        let id = check["id"].as_str().unwrap();
        assert!(tables.iter().any(|(tripped, outcome, ..)| *tripped == id && *outcome != "inconclusive"), "{id}");
        assert!(
            id.starts_with("answer:") || include_str!("../../../docs/endpoint-check.md").contains(id),
            "{id} is not in the docs"
        );
    }
}
