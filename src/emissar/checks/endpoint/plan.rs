//! The checks for one endpoint, and the order of a run.

use std::time::Duration;

use super::baseline::Baseline;
use super::prober::{Prober, Target};
use super::run::Run;
use super::steps::{Options, Stage};
use super::subject::Subject;
use super::verdict::{CheckResult, Examined, Judged};
use super::{answers, survey};
use crate::check::Outcome::{Fail, Warn};
use crate::check::{Check, Selection};
use crate::emissar::checks::business::{Business, Samples};
use crate::emissar::config::{Skill, Tenant};
use crate::error::{Code, Error, Result};
use crate::http::Failure;

pub struct Plan<'a> {
    tenant: &'a Tenant,
    subjects: Vec<Subject<'a>>,
    /// Samples that Front Door's own rules would stop: the check's id, and why.
    unsendable: Vec<(String, String)>,
    steps: Vec<Stage>,
}

const MEND_FIRST: &str = "correct the failure above, and run this again";
const SAMPLE_FIX: &str = "give the skill a sample that passes its rules, in frontdoor.toml";
/// For what a check that ended early has set going, so that the next one is not blamed for it.
const AFTERMATH: Duration = Duration::from_millis(300);

/// The checks that `smoke` takes from here. Without an endpoint, those are the notices'.
pub fn ids_for_smoke(target: &Target, options: &Options, has_endpoint: bool) -> Vec<&'static str> {
    let steps = Stage::all(target, options).into_iter().filter(|step| step.is_for_smoke(options));
    steps.filter(|step| has_endpoint || !step.needs_sample()).map(Stage::id).collect()
}

impl<'a> Plan<'a> {
    pub async fn new(
        tenant: &'a Tenant,
        skills: &[&'a Skill],
        samples: &Samples,
        keyid: &str,
        target: &Target,
        options: &Options,
    ) -> Result<Self> {
        let mut subjects = Vec::new();
        let mut unsendable = Vec::new();
        for skill in skills {
            match Subject::of(tenant, skill, samples, keyid, options.budget).await? {
                Ok(found) => subjects.extend(found),
                Err(why) => unsendable.push((format!("answer:{}", skill.id), why)),
            }
        }
        if subjects.is_empty() && !unsendable.is_empty() {
            let reasons: Vec<_> = unsendable.into_iter().map(|(_, why)| why).collect();
            return Err(Error::usage("There is no request to send.").cause(reasons.join("; ")).hint(SAMPLE_FIX));
        }
        let steps = Stage::all(target, options).into_iter().filter(|step| step.applies_to(&subjects)).collect();
        Ok(Self { tenant, subjects, unsendable, steps })
    }

    pub fn ids(&self) -> Vec<String> {
        let answers = self.subjects.iter().map(Subject::id).chain(self.unsendable.iter().map(|(id, _)| id.clone()));
        answers.chain(self.steps.iter().map(|step| step.id().into())).collect()
    }

    /// Reports each check as it ends. It is an error if nothing takes the first connection.
    pub async fn run(
        &self,
        prober: &Prober<'_>,
        business: &Business,
        only: &Selection,
        mut report: impl FnMut(Examined),
    ) -> Result<()> {
        let mut report = |examined: Examined| match &examined.check.id {
            id if only.skips(id) => report(Check::skipped(id).into()),
            _ => report(examined),
        };
        for (id, why) in self.unsendable.iter().filter(|(id, _)| only.wants(id)) {
            report(CheckResult::inconclusive(format!("nothing was sent: {why}"), SAMPLE_FIX).named(id)?);
        }
        let mut steps: Vec<_> = self.steps.iter().copied().filter(|step| only.wants(step.id())).collect();
        let needs_samples = steps.iter().any(|step| step.needs_sample() && only.runs(step.id()));
        let mut baselines = Vec::new();
        let mut unasked = Vec::new();
        for (index, subject) in self.subjects.iter().filter(|it| needs_samples || only.wants(&it.id())).enumerate() {
            let first = answers::send(prober, business.effects.as_ref(), subject).await?;
            if let (0, Err(failure @ Failure::Connect(_))) = (index, &first.last) {
                return Err(unreachable(prober.target, failure));
            }
            let examined =
                answers::check_answer(prober, business.effects.is_some(), subject, &first).named(subject.id())?;
            if only.wants(&subject.id()) {
                report(examined);
            } else if examined.check.outcome == Fail {
                unasked.push(examined);
            }
            if first.answer.is_ok() {
                baselines.push(Baseline::new(subject.clone(), first));
            }
        }
        // The chosen checks cannot speak for a skill whose sample failed.
        unasked.into_iter().for_each(&mut report);
        let run = Run::new(prober, business, baselines);
        if run.baselines.is_empty() {
            let why = "no good request was answered, so a refusal would prove nothing";
            give_up(&mut steps, only, why, MEND_FIRST).into_iter().for_each(&mut report);
        }
        self.take_steps(&run, steps, only, report).await
    }

    async fn take_steps(
        &self,
        run: &Run<'_>,
        mut steps: Vec<Stage>,
        only: &Selection,
        mut report: impl FnMut(Examined),
    ) -> Result<()> {
        let mut survey: Option<Judged> = None;
        let mut failed = Vec::new();
        while let Some(&step) = steps.first() {
            let is_mute = || {
                run.skills().iter().all(|base| {
                    !base.subject.handles_money() || (base.first.is_served() && !answers::states_amount(&base.first))
                })
            };
            if only.skips(step.id()) {
                report(Check::skipped(steps.remove(0).id()).into());
                continue;
            }
            if step.is_about_amounts() && is_mute() {
                // `answer:` has said so. Only someone who asks for nothing else needs it said again.
                let unknown = CheckResult::inconclusive(
                    "no answer states an amount",
                    "put what was paid in the answer's `amount`",
                );
                only.is_only(steps.remove(0).id())
                    .then(|| unknown.named(step.id()))
                    .transpose()?
                    .into_iter()
                    .for_each(&mut report);
                continue;
            }
            if let Some(why) = run.prober.trouble().filter(|_| run.has_failed.get() && step.needs_sample()) {
                give_up(&mut steps, only, why, MEND_FIRST).into_iter().for_each(&mut report);
                continue;
            }
            if let Some(earlier) = step.rests_on().iter().map(|it| it.id()).find(|id| failed.contains(id)) {
                let unknown =
                    CheckResult::inconclusive(format!("not run: it would meet what failed {earlier}"), MEND_FIRST);
                report(unknown.named(steps.remove(0).id())?);
                continue;
            }
            if step.needs_survey() && survey.is_none() {
                let taken = concluded(run, survey::take(run).await).await;
                survey = Some(Ok(taken.clone()));
                taken.named(step.id())?;
            }
            let examined =
                concluded(run, step.check(run, self.tenant, survey.as_ref()).await).await.named(step.id())?;
            if examined.check.outcome == Fail && step.needs_sample() && run.is_throttled().await {
                let fix = "lift its rate limit while it is being checked, or run one group at a time with --only";
                let why = "the endpoint now answers HTTP 429 to a good request too";
                give_up(&mut steps, only, why, fix).into_iter().for_each(&mut report);
                continue;
            }
            failed.extend((examined.check.outcome == Fail).then(|| step.id()));
            run.has_failed.set(!failed.is_empty());
            report(examined);
            steps.remove(0);
        }
        Ok(())
    }
}

/// The graver of a check's own verdict and any warning that it met on its way.
async fn concluded(run: &Run<'_>, judged: Judged) -> CheckResult {
    let has_ended_early = judged.is_err();
    let (Ok(verdict) | Err(verdict)) = judged;
    let doubt = run.take_doubt();
    let verdict = CheckResult::worst([verdict.clone()].into_iter().chain(doubt)).unwrap_or(verdict);
    match has_ended_early && run.prober.trouble().is_none() && (verdict.is(Fail) || verdict.is(Warn)) {
        true => run.stray_acts(AFTERMATH).await.err().unwrap_or(verdict),
        false => verdict,
    }
}

/// Drops the steps that need the endpoint, with one line for them all.
fn give_up(steps: &mut Vec<Stage>, only: &Selection, why: &str, fix: &str) -> Option<Examined> {
    let dropped: Vec<_> = steps.extract_if(.., |step| step.needs_sample() && !only.skips(step.id())).collect();
    let id = match dropped[..] {
        [] => return None,
        [step] => step.id(),
        _ => "remaining",
    };
    CheckResult::inconclusive(format!("{} not run: {why}", dropped.len()), fix).named(id).ok()
}

fn unreachable(target: &Target, failure: &Failure) -> Error {
    let fix = "start the endpoint or correct the URL; --run starts it, and --wait 30s waits for it";
    Error::new(Code::Unreachable, format!("Cannot reach {}.", target.url))
        .cause(failure)
        .hint(failure.certificate_fix().unwrap_or(fix))
}
