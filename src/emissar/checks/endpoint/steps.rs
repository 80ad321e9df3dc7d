//! The checks that follow the samples, in their order, and what each needs in order to be run.

use std::time::Duration;

use super::acceptance::Variation;
use super::prober::Target;
use super::refusals::{self, Forgery};
use super::run::Run;
use super::subject::Subject;
use super::variations::{self, AMOUNTS, LATER_TURN, NEW_SECRET};
use super::verdict::{Advice, CheckResult, Judged};
use super::{approval, decoys, interruption, notices, novelty, overlap, repeats};
use crate::emissar::checks::business::Effects;
use crate::emissar::config::Tenant;

#[derive(Clone, Copy)]
pub enum Stage {
    Refuse(&'static Forgery),
    UnknownValues,
    Accept(&'static Variation),
    Approved,
    Afterwards,
    Together,
    LostAnswer,
    RefusedId,
    NewTurn,
    NewTask,
    NewId,
    OtherTasks,
    OldId,
    Memory(Duration),
    NoticeAccept,
    NoticeRefuse,
    NoticeRetry,
    NoticeIds,
    NoticeApproval,
    Replica,
    Restart,
    Crash,
    Effects,
}

/// What the user has given a run.
#[derive(Default)]
pub struct Options {
    /// In place of each connector's.
    pub budget: Option<Duration>,
    /// How long to wait for the check that ids are remembered. Without it there is no such check.
    pub memory: Option<Duration>,
    pub has_process: bool,
    pub has_effects: bool,
}

pub const MEMORY_CHECK: &str = "repeat:memory";

impl Stage {
    /// Those that restart the endpoint come late, so that one which never comes back costs no other check.
    pub fn all(target: &Target, options: &Options) -> Vec<Self> {
        use Stage::*;
        let forgeries = refusals::ALL.iter().filter(|it| target.notice_secrets.is_some() || !it.needs_notice_secret());
        let variations = variations::ALL.iter().filter(|it| it.id != NEW_SECRET || target.secrets.keys().len() > 1);
        let mut steps = Vec::from_iter(forgeries.map(Refuse));
        steps.push(UnknownValues);
        steps.extend(variations.map(Accept));
        steps.extend([
            Approved, Afterwards, Together, LostAnswer, RefusedId, NewTurn, NewTask, NewId, OtherTasks, OldId,
        ]);
        steps.extend(options.memory.map(Memory));
        steps.extend(target.notices.iter().flat_map(|_| [NoticeAccept, NoticeRefuse, NoticeRetry, NoticeIds]));
        steps.extend((target.notices.is_some() && options.has_effects).then_some(NoticeApproval));
        steps.extend(target.replica.as_ref().map(|_| Replica));
        steps.extend([Restart, Crash].into_iter().filter(|_| options.has_process));
        steps.extend(options.has_effects.then_some(Effects));
        steps
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Refuse(forgery) => forgery.id,
            Self::UnknownValues => "accept:unknown-values",
            Self::Accept(variation) => variation.id,
            Self::Approved => "accept:approved",
            Self::Afterwards => "repeat:afterwards",
            Self::Together => "repeat:together",
            Self::LostAnswer => "repeat:lost-answer",
            Self::RefusedId => "repeat:refused-id",
            Self::NewTurn => "repeat:new-turn",
            Self::NewTask => "repeat:new-task",
            Self::NewId => "repeat:new-id",
            Self::OtherTasks => "repeat:other-tasks",
            Self::OldId => "repeat:old-id",
            Self::NoticeApproval => "notice:approval",
            Self::Memory(_) => MEMORY_CHECK,
            Self::NoticeAccept => "notice:accept",
            Self::NoticeRefuse => "notice:refuse",
            Self::NoticeRetry => "notice:retry",
            Self::NoticeIds => "notice:ids-apart",
            Self::Replica => "repeat:replica",
            Self::Restart => "repeat:restart",
            Self::Crash => "repeat:crash",
            Self::Effects => "effects",
        }
    }

    pub fn applies_to(self, subjects: &[Subject]) -> bool {
        match self {
            Self::UnknownValues => subjects.iter().any(|subject| !subject.unknown_values().is_empty()),
            Self::Accept(variation) => variation.applies_to(subjects),
            _ => !subjects.is_empty() || !self.needs_sample(),
        }
    }

    /// What no Front Door can be made to send, and so `smoke` sends to the endpoint itself.
    pub fn is_for_smoke(self, options: &Options) -> bool {
        match self {
            Self::Accept(variation) => variation.id == NEW_SECRET,
            Self::Afterwards | Self::Together => options.has_effects,
            Self::Refuse(forgery) => forgery.id == refusals::ALL[0].id && options.has_effects,
            Self::NoticeIds | Self::Replica | Self::Restart | Self::Crash => true,
            _ => !self.needs_sample(),
        }
    }

    pub fn needs_sample(self) -> bool {
        !matches!(self, Self::NoticeAccept | Self::NoticeRefuse | Self::NoticeRetry | Self::Effects)
    }

    /// Whether it changes a sample's fields, and so needs the survey.
    pub fn needs_survey(self) -> bool {
        match self {
            Self::Refuse(_) | Self::NoticeIds | Self::NoticeApproval => false,
            Self::Accept(variation) => variation.id != NEW_SECRET,
            _ => self.needs_sample(),
        }
    }

    /// `survey` is that of `accept:unknown-values`, which has been taken by now.
    pub async fn check(self, run: &Run<'_>, tenant: &Tenant, survey: Option<&Judged>) -> Judged {
        let process = || run.business.process.as_ref().expect("the step is planned only with a process");
        match self {
            Self::Refuse(forgery) => forgery.check(run).await,
            Self::UnknownValues => survey.expect("the step needs the survey").clone(),
            Self::Accept(variation) => accept(run, variation).await,
            Self::Approved => approval::check(run).await,
            Self::Afterwards => repeats::afterwards(run).await,
            Self::Together => overlap::together(run).await,
            Self::LostAnswer => interruption::lost_answer(run).await,
            Self::RefusedId => repeats::refused_id(run).await,
            Self::NewTurn => novelty::new_turn(run).await,
            Self::NewTask => novelty::new_task(run).await,
            Self::NewId => novelty::new_id(run).await,
            Self::OtherTasks => overlap::other_tasks(run).await,
            Self::OldId => repeats::old_id(run).await,
            Self::NoticeApproval => notices::approval(run, tenant).await,
            Self::Memory(wait) => repeats::memory(run, wait).await,
            Self::NoticeAccept => notices::accept(run, tenant).await,
            Self::NoticeRefuse => notices::refuse(run, tenant).await,
            Self::NoticeRetry => notices::retry(run, tenant).await,
            Self::NoticeIds => notices::ids_apart(run, tenant).await,
            Self::Replica => overlap::replica(run).await,
            Self::Restart => interruption::restart(run, process()).await,
            Self::Crash => interruption::crash(run, process()).await,
            Self::Effects => {
                last_count(run.business.effects.as_ref().expect("the step is planned only with them")).await
            }
        }
    }

    /// The checks whose failure this one would only repeat, with a fix that misleads.
    pub fn rests_on(self) -> &'static [Self] {
        match self {
            Self::Together | Self::LostAnswer | Self::OldId | Self::Memory(_) | Self::Replica | Self::Restart => {
                &[Self::Afterwards]
            }
            Self::Crash => &[Self::Afterwards, Self::Restart],
            _ => &[],
        }
    }

    pub fn is_about_amounts(self) -> bool {
        self.id() == AMOUNTS
    }
}

async fn accept(run: &Run<'_>, variation: &Variation) -> Judged {
    let verdict = variation.check(run).await?;
    if variation.id == LATER_TURN && !run.skills().into_iter().any(decoys::would_show) {
        let detail =
            "it was served, but its answers do not depend on the fields, so they cannot show which values it read";
        return Err(CheckResult::inconclusive(
            detail,
            "have the answer state the amount or the order that was acted on",
        ));
    }
    Ok(verdict)
}

/// Every other act has been put down to its request by now.
async fn last_count(effects: &Effects) -> Judged {
    const LATE: Advice = Advice {
        cost: "your system acts at a time when no request has asked it to",
        fix: "look for work that goes on after a refusal, a repeat or a restart; and count only data that nothing else is using",
    };
    let late = effects.added_within(Duration::from_secs(1)).await?;
    if late > 0 {
        return Err(CheckResult::failure(
            format!("the count rose by {late} more after the last request had been settled"),
            LATE,
        ));
    }
    match effects.total() {
        0 => Err(CheckResult::inconclusive(
            "the count never rose, so it cannot show a second act either",
            "have --effects read the data that the endpoint writes to, and give a sample that makes it act",
        )),
        total => Ok(CheckResult::pass(format!("the count rose by {total} during the run, and stood still after it"))),
    }
}
