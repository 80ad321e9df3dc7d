//! Sends what an endpoint must accept, and judges the answers. `variations` lists what that is.

use super::baseline::{Baseline, Standing};
use super::probe::{Probe, Tried};
use super::run::{Run, WRONG_AMOUNT};
use super::subject::Subject;
use super::verdict::{Advice, CheckResult, Judged};
use crate::check::Outcome::{Fail, Inconclusive};
use crate::emissar::checks::amounts::is_same;

pub struct Variation {
    pub id: &'static str,
    /// Completes "accepts …".
    pub summary: &'static str,
    pub scope: Scope,
    /// Given a skill's sample.
    pub cases: fn(&Subject) -> Vec<Case>,
    pub advice: Advice<'static>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// What it tests comes before the endpoint looks at the skill.
    AnySkill,
    EachSkill,
}

pub struct Case {
    /// Given the sample for a new task.
    make: Box<dyn Fn(&Subject) -> Probe>,
    /// It asks for just what the sample does, so declining it alone is a refusal in polite form.
    is_equivalent: bool,
    /// Front Door is not known to send it, so a fault is only a warning.
    is_optional: bool,
    /// Its fields are the sample's, and it holds other values elsewhere. The answer's amount must not change.
    has_decoy: bool,
    /// For a pass whose summary lists what was sent.
    name: Option<&'static str>,
    /// The field that it spoils.
    field: Option<String>,
    misread: Option<Misread>,
    /// Like `misread`, where there may be a good reason.
    suspicion: Option<Misread>,
    /// Smaller cases, tried after a fault to find its cause, and after a decline, which may hide one.
    narrower: Vec<Case>,
    /// What else it holds besides the thing that it tests. If one of those fails alone, it is not to blame.
    ingredients: Vec<Case>,
}

/// Finds in an answer that the request was misread, and says how.
type Misread = Box<dyn Fn(&Tried, &Baseline) -> Option<String>>;

impl Variation {
    pub fn applies_to(&self, subjects: &[Subject]) -> bool {
        subjects.iter().any(|subject| !(self.cases)(subject).is_empty())
    }

    pub async fn check(&self, run: &Run<'_>) -> Judged {
        let mut unknown = Vec::new();
        let mut has_passed = false;
        let mut names = indexmap::IndexSet::new();
        for base in run.skills() {
            let cases = (self.cases)(&base.subject);
            let unknown_before = unknown.len();
            for case in &cases {
                match case.examine(run, base, self.advice).await {
                    Err(verdict) if verdict.is(Inconclusive) => unknown.push(verdict),
                    other => other?,
                }
            }
            has_passed |= !cases.is_empty();
            names.extend(cases.iter().filter_map(|case| case.name));
            if self.scope == Scope::AnySkill && !cases.is_empty() && unknown.len() == unknown_before {
                unknown.clear();
                break;
            }
        }
        match unknown.into_iter().next() {
            None if !names.is_empty() => Ok(CheckResult::pass(format!("accepts {}", Vec::from_iter(names).join(", ")))),
            None if has_passed => Ok(CheckResult::pass(format!("accepts {}", self.summary))),
            None => Err(CheckResult::inconclusive(
                "the skills that it needs failed on their samples",
                "correct those first",
            )),
            Some(verdict) => Err(verdict),
        }
    }
}

impl Case {
    pub fn new(make: impl Fn(&Subject) -> Probe + 'static) -> Self {
        Self {
            make: Box::new(make),
            is_equivalent: false,
            is_optional: false,
            has_decoy: false,
            name: None,
            field: None,
            misread: None,
            suspicion: None,
            narrower: Vec::new(),
            ingredients: Vec::new(),
        }
    }

    pub fn equivalent(self) -> Self {
        Self { is_equivalent: true, ..self }
    }

    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub fn with_decoy(self) -> Self {
        Self { has_decoy: true, ..self }
    }

    pub fn called(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn spoiling(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn unless(self, misread: impl Fn(&Tried, &Baseline) -> Option<String> + 'static) -> Self {
        Self { misread: Some(Box::new(misread)), ..self }
    }

    pub fn warning_if(self, suspicion: fn(&Tried, &Baseline) -> Option<String>) -> Self {
        Self { suspicion: Some(Box::new(suspicion)), ..self }
    }

    pub fn narrowed_by(self, narrower: impl IntoIterator<Item = Self>) -> Self {
        Self { narrower: Vec::from_iter(narrower), ..self }
    }

    pub fn made_of(self, ingredients: impl IntoIterator<Item = Self>) -> Self {
        Self { ingredients: Vec::from_iter(ingredients), ..self }
    }

    /// `Ok` means that it was served, or declined while the plain sample is served.
    async fn examine<'a>(&self, run: &Run<'a>, base: &Baseline<'a>, advice: Advice<'_>) -> Judged<()> {
        if let Some(name) = self.field.as_ref().filter(|name| base.fragile.borrow().contains(name)) {
            return Err(CheckResult::inconclusive(
                format!(
                    "{} fails on any unknown `{name}`, so nothing else about it can be blamed",
                    base.subject.skill.id
                ),
                "correct accept:unknown-values first",
            ));
        }
        if base.standing.get() == Standing::Failing {
            base.require_served()?;
        }
        let result = self.require_accepted(run, base, advice).await;
        let is_blamed =
            result.as_ref().is_err_and(|verdict| verdict.is(Fail)) && base.standing.get() != Standing::Failing;
        if is_blamed && run.prober.trouble().is_none() {
            self.try_ingredients(run, base).await?;
        }
        if (is_blamed && run.prober.trouble().is_none()) || result.as_ref().is_ok_and(Tried::is_declined) {
            for narrower in &self.narrower {
                narrower.require_accepted(run, base, advice).await?;
            }
        }
        match result {
            Err(verdict) if self.is_optional && is_blamed => run.doubt(verdict),
            other => drop(other?),
        }
        Ok(())
    }

    async fn try_ingredients<'a>(&self, run: &Run<'a>, base: &Baseline<'a>) -> Judged<()> {
        const ADVICE: Advice =
            Advice { cost: "every such task fails", fix: "read the endpoint's log, and answer it with a 2xx" };
        for ingredient in &self.ingredients {
            let probe = ingredient.probe(run, base).await?;
            let detail = format!("a simpler request fails too: {}", probe.what);
            match run.deliver(base, probe).await.and_then(|tried| tried.answered(ADVICE)) {
                Err(verdict) if verdict.is(Fail) && run.has_failed.get() => {
                    return Err(CheckResult::inconclusive(detail, "correct the failure above, and run this again"));
                }
                other => drop(other?),
            }
        }
        Ok(())
    }

    async fn require_accepted<'a>(&self, run: &Run<'a>, base: &Baseline<'a>, advice: Advice<'_>) -> Judged<Tried> {
        let tried = run.ask(base, self.probe(run, base).await?, advice).await?;
        if tried.has_stumbled
            && let Some(unaided) = self.error_without_retry(run, base).await?
        {
            return Err(unaided.fails_as("only a retry is answered, and the plain sample needs none", advice));
        }
        if let Some(problem) = self.misread.as_ref().and_then(|misread| misread(&tried, base)) {
            return Err(tried.fails_as(&problem, advice));
        }
        if let Some(problem) = self.suspicion.as_ref().and_then(|suspicion| suspicion(&tried, base)) {
            run.doubt(tried.fails_as(&problem, advice));
        }
        if tried.is_declined() {
            run.require_still_served(base).await?;
            if self.is_equivalent && self.is_singled_out(run, base, &tried).await? {
                return Err(tried.fails_as("it does not decline the plain sample", advice));
            }
            base.is_picky.set(true);
        } else if self.has_decoy && self.changes_amount(run, base, &tried).await? {
            return Err(tried.fails_as("the same fields alone get another amount", WRONG_AMOUNT));
        }
        Ok(tried)
    }

    /// An endpoint that fails after it has stored its answer is rescued by the retry. So is one that fails by chance,
    /// but not each time, while the plain sample never does.
    async fn error_without_retry<'a>(&self, run: &Run<'a>, base: &Baseline<'a>) -> Judged<Option<Tried>> {
        let mut latest = None;
        for _ in 0..2 {
            let unaided = run.prober.send(self.probe(run, base).await?).await;
            run.acts(base.first.acts).await?;
            if !unaided.has_stumbled || run.control(base).await?.has_stumbled {
                return Ok(None);
            }
            latest = Some(unaided);
        }
        Ok(latest)
    }

    /// So that chance cannot fail an endpoint, the case must be declined twice more, between samples that are served.
    async fn is_singled_out<'a>(&self, run: &Run<'a>, base: &Baseline<'a>, tried: &Tried) -> Judged<bool> {
        for _ in 0..2 {
            if run.deliver(base, self.probe(run, base).await?).await?.status() != tried.status() {
                return Ok(false);
            }
            run.require_still_served(base).await?;
        }
        Ok(true)
    }

    /// Only where the plain sample keeps getting one amount, and the case keeps getting another.
    async fn changes_amount<'a>(&self, run: &Run<'a>, base: &Baseline<'a>, tried: &Tried) -> Judged<bool> {
        let is_usual = |tried: &Tried| tried.amount().zip(base.first.amount()).is_none_or(|(a, b)| is_same(a, b));
        for _ in 0..2 {
            if is_usual(tried)
                || !is_usual(&run.serve(base).await?)
                || is_usual(&run.deliver(base, self.probe(run, base).await?).await?)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    async fn probe<'a>(&self, run: &Run<'a>, base: &Baseline<'a>) -> Judged<Probe> {
        Ok((self.make)(&run.draw(base).await?))
    }
}
