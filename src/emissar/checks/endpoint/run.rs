//! What the checks share once the samples have been sent, and what every request is held to, whichever check sends it:
//! the business acts once for a request that it serves and never otherwise, and pays the amount that was asked.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use super::baseline::{Baseline, Standing};
use super::probe::{Destination, Probe, Tried};
use super::prober::Prober;
use super::subject::Subject;
use super::verdict::{Advice, CheckResult, Judged};
use crate::emissar::checks::business::{Business, Effects, acted};
use crate::emissar::comparison::difference;
use crate::emissar::contract::answer::Status;

pub struct Run<'a> {
    pub prober: &'a Prober<'a>,
    pub business: &'a Business,
    /// The skills that handle money come first.
    pub baselines: Vec<Baseline<'a>>,
    /// Whether an earlier check has failed.
    pub has_failed: Cell<bool>,
    /// The first warning of the check under way, which goes on to look for worse.
    doubt: RefCell<Option<CheckResult>>,
    /// For an act that is due. It is spent once: a business that has let it pass is not waited for again.
    settle_time: Cell<Duration>,
}

pub const ACTS_UNASKED: Advice = Advice {
    cost: "the caller is told that nothing was done, so it asks again, and your system acts again",
    fix: "check everything before acting, and return as soon as you have answered `rejected` or `input_required`",
};
pub const ACTS_TWICE: Advice = Advice {
    cost: "one request makes your system act more than once",
    fix: "act in one place, and store the answer in the same transaction, so that a failed attempt leaves nothing behind",
};
pub const DOES_NOT_ACT: Advice = Advice {
    cost: "the caller is told that it was done, and nothing was",
    fix: "act before answering `completed`, and see that --effects counts it; if an order is paid only once, write {{uuid}} in the sample or use --fresh",
};
pub const ACTS_BEFORE_REVIEW: Advice = Advice {
    cost: "the money has gone before the reviewer sees the request, and a decline does not bring it back",
    fix: "pay nothing when you answer `needs_human`; better, set `reviewAmountOver`, so that the review comes before the request reaches you",
};
pub const WRONG_AMOUNT: Advice = Advice {
    cost: "your system pays an amount that the caller did not ask for, and that no rule or reviewer has seen",
    fix: "pay the amount in `input.fields`, and never one from `input.data`, the text or the order",
};

impl<'a> Run<'a> {
    pub fn new(prober: &'a Prober<'a>, business: &'a Business, mut baselines: Vec<Baseline<'a>>) -> Self {
        baselines.sort_by_key(|base| {
            let rules = &base.subject.skill.rules;
            (rules.amount_field.is_none(), !base.is_counted(), rules.threshold().is_none())
        });
        let settle_time = Effects::SETTLE_TIME.into();
        Self { prober, business, baselines, has_failed: Cell::new(false), doubt: RefCell::default(), settle_time }
    }

    /// A baseline for each skill that answered.
    pub fn skills(&self) -> Vec<&Baseline<'a>> {
        let mut all: Vec<_> = self.baselines.iter().collect();
        all.dedup_by_key(|base| &base.subject.skill.id);
        all
    }

    /// The one on which a fault would cost most, of those that are served if any is.
    pub fn foremost(&self) -> &Baseline<'a> {
        self.baselines.iter().find(|base| base.is_served()).unwrap_or(&self.baselines[0])
    }

    pub fn is_counted(&self) -> bool {
        self.baselines.iter().any(Baseline::is_counted)
    }

    /// The sample for one new task.
    pub async fn draw(&self, base: &Baseline<'a>) -> Judged<Subject<'a>> {
        Ok(base.surveyed().draw(&self.business.samples).await?)
    }

    /// A request with an id of its own, with Front Door's retries.
    pub async fn deliver(&self, base: &Baseline<'a>, probe: Probe) -> Judged<Tried> {
        let tried = self.deliver_counted(base, probe).await?;
        self.judge_amount(base, &tried).await?;
        let is_like_first = tried.is_served() && tried.probe.amount() == base.first.probe.amount();
        let mut early = base.early.borrow_mut();
        if is_like_first && tried.probe.to == Destination::Endpoint && early.len() < 2 {
            early.push(tried.clone());
        }
        Ok(tried)
    }

    /// The same, for a request that must be answered. An error is blamed on it only while the plain sample gets none.
    pub async fn ask(&self, base: &Baseline<'a>, probe: Probe, advice: Advice<'_>) -> Judged<Tried> {
        let tried = self.deliver(base, probe).await?;
        if tried.answer.is_err() && self.prober.trouble().is_none() {
            self.control(base).await?;
        }
        tried.answered(advice)
    }

    /// A request that is sent only to learn from its answer. What it does is counted, and not judged.
    pub async fn observe(&self, base: &Baseline<'a>, probe: Probe) -> Judged<Tried> {
        let mut tried = self.prober.deliver(probe).await;
        tried.acts = self.acts(due(base, &tried)).await?;
        Ok(tried)
    }

    /// Sends the plain sample on a new task, to see how the skill stands. Its first error is a failure.
    pub async fn control(&self, base: &Baseline<'a>) -> Judged<Tried> {
        const ADVICE: Advice = Advice {
            cost: "a task fails because of the tasks before it, such as a second one for the same order",
            fix: "read the endpoint's log; to decline what was done already, answer 2xx with `rejected`",
        };
        if base.standing.get() == Standing::Failing {
            base.require_served()?;
        }
        let subject = self.draw(base).await?;
        let probe = subject.changed("with its plain sample, which it answered before", subject.envelope.clone());
        let tried = self.deliver_counted(base, Probe { stands_alone: false, ..probe }).await?;
        base.standing.set(match tried.status() {
            None => Standing::Failing,
            Some(_) if tried.is_served() => Standing::Served,
            Some(_) => Standing::Declined,
        });
        tried.answered(ADVICE)
    }

    /// The plain sample on a new task, which a check needs to be served.
    pub async fn serve(&self, base: &Baseline<'a>) -> Judged<Tried> {
        base.require_served()?;
        let mut tried = self.control(base).await?;
        base.require_served()?;
        tried.probe.what = base.subject.skill.id.clone();
        Ok(tried)
    }

    /// A decline says something about its request only if the plain sample is still served.
    pub async fn require_still_served(&self, base: &Baseline<'a>) -> Judged<()> {
        self.serve(base).await.map(drop)
    }

    /// Sends `again`, which has the id and the bytes of `first`. It must get the same answer, and do nothing.
    pub async fn repeat(&self, first: &Tried, again: Probe, linger: Duration, advice: Advice<'_>) -> Judged<()> {
        let repeat = self.prober.deliver(again).await;
        let acts = self.stray_acts(linger).await?;
        if acts > 0 {
            let answer = if repeat.has_answer_of(first) { "the same" } else { "another" };
            let detail = format!("sent {}; it got {answer} answer, and the business acted again", repeat.probe.what);
            return Err(CheckResult::failure(detail, advice).citing(&repeat));
        }
        require_same(first, &repeat, advice)
    }

    /// What `--effects` has counted since its last reading, once `due` acts have had the time to show.
    pub async fn acts(&self, due: u64) -> Judged<u64> {
        let Some(effects) = self.business.effects.as_ref().filter(|_| due > 0) else {
            return self.stray_acts(Duration::ZERO).await;
        };
        let acts = effects.await_acts(due, self.settle_time.get()).await?;
        if acts < due {
            self.settle_time.set(Duration::ZERO);
        }
        Ok(acts)
    }

    /// The same where none is due.
    pub async fn stray_acts(&self, linger: Duration) -> Judged<u64> {
        let Some(effects) = &self.business.effects else { return Ok(0) };
        Ok(effects.added_within(linger).await?)
    }

    /// Counts what came of one id, which was sent once or more and ended with this answer. `twice` is for too many acts.
    pub async fn count(&self, base: &Baseline<'a>, tried: &mut Tried, twice: Advice<'_>) -> Judged<()> {
        tried.acts += self.acts(due(base, tried).saturating_sub(tried.acts)).await?;
        let said = acted(tried.acts);
        match tried.status() {
            None => {}
            Some(_) if tried.is_declined() && tried.acts > 0 => {
                return Err(tried.fails_as(&format!("yet {said}"), ACTS_UNASKED));
            }
            Some(_) if tried.acts > base.first.acts.max(1) => return Err(tried.fails_as(&said, twice)),
            Some(_) if !base.subject.handles_money() => {}
            Some(Status::Completed) if tried.acts == 0 && due(base, tried) > 0 => {
                self.doubt(tried.fails_as(&format!("yet {said}"), DOES_NOT_ACT));
            }
            Some(Status::NeedsHuman) if tried.acts > 0 => {
                self.doubt(tried.fails_as(&format!("yet {said}"), ACTS_BEFORE_REVIEW));
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Holds the answer's amount to the request's, wherever the sample showed that they agree.
    pub async fn judge_amount(&self, base: &Baseline<'a>, tried: &Tried) -> Judged<()> {
        let misstatement = |tried: &Tried| {
            let asked = tried.probe.amount().filter(|_| tried.is_served())?;
            Some((asked, base.echo.borrow().misstatement(&tried.json()?, asked)?))
        };
        let Some((asked, (path, stated))) = misstatement(tried) else { return Ok(()) };
        let rules = &base.subject.skill.rules;
        let is_a_rule = [&rules.amount_limit, &rules.review_amount_over]
            .into_iter()
            .flatten()
            .any(|it| it.to_number().as_f64() == Some(stated));
        let fix = match () {
            () if is_a_rule => {
                "pay the amount in `input.fields`: those in `policy` are limits, which Front Door has applied already"
            }
            () if (stated - asked).abs() < 1.0 && asked.fract() != 0.0 => {
                "keep the cents: read the amount as a decimal, and round it to the nearest cent"
            }
            () => WRONG_AMOUNT.fix,
        };
        let fault = format!("its `{path}` stands for {stated}, and {asked} was asked");
        let verdict = tried.fails_as(&fault, Advice { fix, ..WRONG_AMOUNT });
        // A business may pay only what is left of an order.
        if stated < asked && Some(asked) > base.subject.amount() {
            self.doubt(verdict);
            return Ok(());
        }
        if stated < asked && misstatement(&self.serve(base).await?).is_some() {
            base.standing.set(Standing::Declined);
            base.require_served()?;
        }
        Err(verdict)
    }

    /// Keeps a warning for the end of the check.
    pub fn doubt(&self, verdict: CheckResult) {
        self.doubt.borrow_mut().get_or_insert(verdict.only_warns());
    }

    pub fn take_doubt(&self) -> Option<CheckResult> {
        self.doubt.take()
    }

    /// Whether the latest request met a rate limit that a good one meets too.
    pub async fn is_throttled(&self) -> bool {
        if let Some(base) = self.baselines.first().filter(|_| self.prober.was_throttled()) {
            self.prober.send(base.subject.plain()).await;
            self.stray_acts(Duration::ZERO).await.ok();
        }
        self.prober.was_throttled()
    }

    async fn deliver_counted(&self, base: &Baseline<'a>, probe: Probe) -> Judged<Tried> {
        let mut tried = self.prober.deliver(probe).await;
        self.count(base, &mut tried, ACTS_TWICE).await?;
        Ok(tried)
    }
}

pub fn require_same(first: &Tried, repeat: &Tried, advice: Advice) -> Judged<()> {
    if repeat.has_answer_of(first) {
        return Ok(());
    }
    let difference =
        first.json().zip(repeat.json()).and_then(|(was, is)| difference::between(&was, &is).into_iter().next());
    let detail = match difference {
        Some(difference) => format!("sent {}; got another answer: {difference}", repeat.probe.what),
        None => repeat.story(),
    };
    Err(CheckResult::failure(detail, advice).citing(repeat))
}

fn due(base: &Baseline, tried: &Tried) -> u64 {
    let is_for_nothing = tried.probe.amount() == Some(0.0);
    if base.is_counted() && tried.status() == base.first.status() && !is_for_nothing { base.first.acts } else { 0 }
}
