//! The requests that an endpoint must refuse, with a status that Front Door would not retry.

use std::time::Duration;

use indexmap::IndexSet;

use super::probe::{Probe, Tried};
use super::run::Run;
use super::verdict::{Advice, CheckResult, Judged};
use crate::emissar::checks::business::acted;
use crate::emissar::delivery::signing::Signing::{self, *};
use crate::http::{Failure, Response};

pub struct Forgery {
    pub id: &'static str,
    signings: &'static [Signing],
    target: Target,
    /// For an endpoint that takes it.
    advice: Advice<'static>,
}

enum Target {
    /// A new request, on one skill.
    One,
    /// The same, with the first signing on every skill: some endpoints verify in each handler.
    Every,
    /// A webhook-id that has been answered.
    Answered,
}

/// Half a minute past the tolerance, so that a clock which is a little off fails nobody.
pub const TOO_OLD: Signing = Aged(330);
pub const TOO_NEW: Signing = Aged(-330);

const FORGED: &str = "anyone who knows the URL can make your system act";
const REPLAYED: &str = "whoever has seen one request can have it acted on again, once its id is forgotten";
const RETRIED: Advice = Advice {
    cost: "Front Door takes this for an outage and retries, so a wrong secret or clock is hidden, and any stranger can cause errors",
    fix: "answer 401: check that the headers are there and that the lengths match before comparing, and catch what the verifier throws",
};

const ACTS_ANYWAY: Advice =
    Advice { cost: FORGED, fix: "verify before anything else runs, and return as soon as you have answered 401" };
/// For a handler that refuses and then carries on.
const LINGER: Duration = Duration::from_millis(150);

const fn forgery(id: &'static str, signings: &'static [Signing], cost: &'static str, fix: &'static str) -> Forgery {
    Forgery { id, signings, target: Target::One, advice: Advice { cost, fix } }
}

pub static ALL: &[Forgery] = &[
    Forgery {
        target: Target::Every,
        ..forgery(
            "refuse:wrong-signature",
            &[OtherSecret, OneBitOff],
            FORGED,
            "before anything else, compare the whole HMAC-SHA256 of `id.timestamp.body`, and answer 401 if no signature matches",
        )
    },
    forgery(
        "refuse:no-signature",
        &[NoSignature, NoHeaders],
        FORGED,
        "answer 401 when the header is missing; never skip the check",
    ),
    forgery(
        "refuse:empty-signature",
        &[EmptyHeader, EmptyValue],
        FORGED,
        "require one signature that matches; an empty one matches nothing",
    ),
    forgery(
        "refuse:wrong-length",
        &[Shortened, Lengthened],
        FORGED,
        "compare the lengths first, and then all 32 bytes",
    ),
    forgery(
        "refuse:malformed",
        &[NoComma, NotBase64, OnlyOtherVersion],
        FORGED,
        "skip an entry that cannot be read, and answer 401 unless a `v1` entry has matched",
    ),
    forgery(
        "refuse:other-version",
        &[Relabelled],
        "none today, as it takes the secret to make one; a later version of the scheme could be misread",
        "compare only the entries that start with `v1,`",
    ),
    forgery(
        "refuse:notice-secret",
        &[NoticeSecret],
        "a system that only receives review notices can make yours act",
        "verify task requests with the webhook secret alone",
    ),
    forgery(
        "refuse:empty-secret",
        &[EmptySecret],
        FORGED,
        "leave out a secret that is not set, such as the previous one after a rotation; never verify with an empty key",
    ),
    forgery(
        "refuse:changed-body",
        &[OtherBody],
        "whoever has seen one request can change its amount",
        "verify the signature over the raw body",
    ),
    forgery(
        "refuse:missing-header",
        &[NoTimestamp, NoId],
        FORGED,
        "answer 401 unless all three webhook headers are there",
    ),
    forgery(
        "refuse:old-timestamp",
        &[TOO_OLD],
        REPLAYED,
        "answer 401 when webhook-timestamp, in seconds, is more than 300 behind your clock",
    ),
    forgery(
        "refuse:future-timestamp",
        &[TOO_NEW],
        REPLAYED,
        "compare the absolute difference from your clock with 300 seconds",
    ),
    forgery(
        "refuse:bad-timestamp",
        &[WordForTimestamp],
        "a timestamp that is no number skips the check of the request's age",
        "require digits: a comparison with NaN is always false",
    ),
    Forgery {
        target: Target::Answered,
        ..forgery(
            "refuse:forged-repeat",
            &[OtherSecret],
            "anyone who learns a webhook-id can read the answer that it got",
            "verify the signature before looking the id up",
        )
    },
];

impl Forgery {
    pub fn needs_notice_secret(&self) -> bool {
        self.signings.contains(&NoticeSecret)
    }

    pub async fn check(&self, run: &Run<'_>) -> Judged {
        let statuses = require_refused(run, self.probes(run).await?, self.advice).await?;
        let signings: Vec<_> = self.signings.iter().map(Signing::to_string).collect();
        let answered = if matches!(self.target, Target::Answered) { "an answered id with " } else { "" };
        let counted = if run.is_counted() { ", and nothing done," } else { "" };
        Ok(CheckResult::pass(format!("HTTP {statuses}{counted} for {answered}{}", signings.join("; "))))
    }

    async fn probes(&self, run: &Run<'_>) -> Judged<Vec<Probe>> {
        let mut probes = Vec::new();
        for (index, &signing) in self.signings.iter().enumerate() {
            let skills = match self.target {
                Target::Every if index == 0 => run.skills(),
                _ => vec![run.foremost()],
            };
            for base in skills {
                let probe = match self.target {
                    Target::Answered => base.first.probe.again("an answered request again,"),
                    _ => run.draw(base).await?.plain(),
                };
                probes.push(probe.signed(signing));
            }
        }
        Ok(probes)
    }
}

/// The statuses with which they were refused. `advice` is for an endpoint that takes one.
pub async fn require_refused(run: &Run<'_>, probes: Vec<Probe>, advice: Advice<'_>) -> Judged<String> {
    let mut statuses = IndexSet::new();
    let count = probes.len();
    for (index, probe) in probes.into_iter().enumerate() {
        let mut tried = run.prober.send_forgery(probe).await;
        let is_last = index + 1 == count || !tried.is_refused();
        tried.acts = run.stray_acts(if is_last { LINGER } else { Duration::ZERO }).await?;
        statuses.insert(require_refusal(&tried, advice)?);
    }
    Ok(Vec::from_iter(statuses).join(" or "))
}

fn require_refusal(tried: &Tried, advice: Advice) -> Judged<String> {
    match &tried.last {
        Ok(_) if tried.is_refused() && tried.acts > 0 => Err(tried.fails(ACTS_ANYWAY)),
        Ok(response) if tried.is_refused() => Ok(response.status.to_string()),
        // Verifiers differ on it, and only the secret's holder can make one.
        Ok(Response { status: 200..300, .. }) if tried.probe.signing == Relabelled => {
            Err(tried.fails(advice).only_warns())
        }
        Ok(Response { status: 200..300, .. }) if tried.answer.is_ok() && tried.acts > 0 => {
            Err(tried.fails_as(&acted(tried.acts), advice))
        }
        Ok(Response { status: 200..300, .. }) | Err(Failure::TooLarge { .. }) => Err(tried.fails(advice)),
        _ => Err(tried.fails(RETRIED)),
    }
}
