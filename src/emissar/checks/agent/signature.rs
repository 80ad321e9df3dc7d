//! The verdict on an agent's signatures, from every run.

use super::transcript::{Signature, Transcript};
use super::verdict::Verdict;
use crate::emissar::contract::caller::Verification;
use crate::verify::cause::{self, Cause};

const COST: &str = "Front Door takes the agent for an unsigned one, and refuses it every skill that needs a signature";

/// `None` for an agent that signs nothing, unless it `must`.
pub fn of<'a>(runs: impl Iterator<Item = &'a Transcript>, must: bool) -> Option<Verdict> {
    let all = Vec::from_iter(runs.flat_map(|run| &run.signatures));
    let checked =
        || all.iter().filter_map(|signature| if let Signature::Checked(it) = signature { Some(it) } else { None });
    let causes = |were_accepted| {
        let of_one = |signature: &&'a Signature| match signature {
            Signature::Diagnosed(accepted, causes) if *accepted == were_accepted => &causes[..],
            _ => &[],
        };
        Vec::from_iter(all.iter().flat_map(of_one))
    };
    let failures = causes(false);
    let signed = checked().filter(|it| **it != Verification::Unsigned).count();
    let verified = checked().filter(|it| matches!(it, Verification::Verified { .. })).count();
    let blamed = |what: String, cause: &Cause| Verdict::fail(format!("{what}: {}", cause.explanation), COST, cause.fix);
    let lacks_keys = |cause: &&Cause| cause.id == cause::NO_KEYS.id;
    Some(if signed == 0 && failures.is_empty() {
        must.then(|| Verdict::fail("it signed no message", COST, "sign each SendMessage with Web Bot Auth"))?
    } else if let Some(cause) =
        failures.iter().find(|cause| cause.proved).or(failures.iter().find(|cause| !lacks_keys(cause)))
    {
        blamed(
            if verified == 0 {
                "its signature fails".into()
            } else {
                format!("{} of its {signed} signatures fail", signed - verified)
            },
            cause,
        )
    } else if verified < signed {
        Verdict::unknown("it signs with a key that the mock does not have", "give the agent's public key with --keys")
    } else if checked().any(|it| matches!(it, Verification::Verified { covers_body: false, .. })) {
        let fix = "send Content-Digest, and list \"content-digest\" among the signed components";
        Verdict::fail(
            "its signature does not cover the body",
            "Front Door refuses it every skill that needs a signature",
            fix,
        )
    } else if let Some(cause) = causes(true).first() {
        Verdict { cost: None, ..blamed("its signature verifies, but".into(), cause).only_warning() }
    } else {
        Verdict::pass(format!("each of its signatures verifies, and covers the body ({signed})"))
    })
}
