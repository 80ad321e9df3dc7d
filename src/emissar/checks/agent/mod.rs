//! `agent check`: a calling agent is run once in each situation that a Front Door can put it in.
//!
//! A [`Situation`] says what the private mock does. A [`Stage`] runs the agent in it, and gives a transcript of its
//! calls and its exit, which is all that the verdicts read.

mod signature;
mod situation;
mod stage;
mod transcript;
mod verdict;

use futures_util::StreamExt;

pub use stage::Stage;

use crate::check::{Check, Outcome, Selection};
use crate::emissar::contract::Answer;
use crate::emissar::contract::answer::Status;
use crate::error::Result;
use situation::Situation;
use transcript::Transcript;
use verdict::Verdict;

pub struct Judged {
    pub check: Check,
    /// What the failure would cost with a real business.
    pub cost: Option<&'static str>,
    /// The agent's calls in brief, and what it last printed. Only for what did not pass.
    pub calls: Option<String>,
    pub output: Option<String>,
}

const PACE: &str = "review:pace";
const SIGNATURE: &str = "signature";

pub fn ids() -> Vec<&'static str> {
    let ids = Situation::ALL.into_iter().flat_map(|it| [Some(it.id()), (it == Situation::Review).then_some(PACE)]);
    ids.flatten().chain([SIGNATURE]).collect()
}

/// `needs_signature` has an agent that signs nothing get a verdict too. `at_once` agents run side by side.
pub async fn run(
    stage: &Stage<'_>,
    only: &Selection,
    at_once: usize,
    needs_signature: bool,
    mut report: impl FnMut(Judged),
) -> Result<()> {
    let mut tell = |id: &str, verdict: Verdict, run: Option<&Transcript>| {
        let run = run.filter(|_| verdict.finding.outcome != Outcome::Pass);
        let output = run.filter(|_| verdict.finding.outcome == Outcome::Fail).map(|run| run.output.clone());
        report(Judged {
            check: verdict.finding.named(id),
            cost: verdict.cost,
            calls: run.filter(|run| !run.calls.is_empty()).map(Transcript::outline),
            output: output.filter(|lines| !lines.is_empty()),
        });
    };
    let plain = stage.play(Situation::Plain, &Answer::new(Status::Completed, "")).await?;
    let verdict = verdict::of(Situation::Plain, &plain);
    let result = plain.result.clone().filter(|_| verdict.finding.outcome == Outcome::Pass);
    if only.runs(Situation::Plain.id()) || result.is_none() {
        tell(Situation::Plain.id(), verdict, Some(&plain));
    }
    let mut runs = vec![(Situation::Plain, plain)];
    let is_wanted =
        |it: &Situation| *it != Situation::Plain && (only.runs(it.id()) || *it == Situation::Review && only.runs(PACE));
    if let Some(result) = &result {
        let mut situations = Vec::from_iter(Situation::ALL.into_iter().filter(is_wanted));
        situations.sort_by_key(|situation| !situation.takes_long());
        let plays = situations.into_iter().map(async |situation| Ok((situation, stage.play(situation, result).await?)));
        let mut plays = std::pin::pin!(futures_util::stream::iter(plays).buffer_unordered(at_once));
        while let Some(played) = plays.next().await {
            let played: Result<_> = played;
            runs.push(played?);
        }
        runs.sort_by_key(|(situation, _)| Situation::ALL.iter().position(|it| it == situation));
    }
    for (situation, run) in &runs[1..] {
        if only.runs(situation.id()) {
            tell(situation.id(), verdict::of(*situation, run), Some(run));
        }
        if *situation == Situation::Review && only.runs(PACE) {
            tell(PACE, verdict::pace(run), Some(run));
        }
    }
    let signature = signature::of(runs.iter().map(|(_, run)| run), needs_signature || only.is_only(SIGNATURE));
    signature.into_iter().filter(|_| only.runs(SIGNATURE)).for_each(|verdict| tell(SIGNATURE, verdict, None));
    for id in ids()
        .into_iter()
        .filter(|id| only.wants(id) && only.skips(id) && (result.is_some() || *id != Situation::Plain.id()))
    {
        report(Judged { check: Check::skipped(id), cost: None, calls: None, output: None });
    }
    Ok(())
}
