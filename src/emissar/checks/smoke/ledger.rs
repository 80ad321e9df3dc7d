//! Holds each of a task's steps to what the business did and said: how often it acted, and which amount it paid.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use serde_json::{Value, json};

use crate::check::Finding;
use crate::check::Outcome::{Fail, Warn};
use crate::emissar::a2a::{Object, TaskState};
use crate::emissar::checks::amounts::{self, Echo};
use crate::emissar::checks::business::{Effects, acted};
use crate::emissar::config::Skill;
use crate::emissar::contract::{Amount, Money};
use crate::error::Result;

pub struct Ledger<'a> {
    effects: Option<&'a Effects>,
    /// By skill, from the first of its tasks that completed.
    usual: RefCell<HashMap<String, Usual>>,
}

struct Usual {
    acts: u64,
    asked: Option<f64>,
    echo: Echo,
}

/// A task, after one of its steps.
pub(super) struct Moment<'a> {
    pub skill: &'a Skill,
    pub fields: &'a Object,
    /// `None` if its first message was refused.
    pub state: Option<TaskState>,
    /// The business has answered, and a reviewer has yet to release that answer.
    pub is_answer_held: bool,
    /// The amount of the latest answer, where smoke can see it.
    pub amount: Option<Money>,
    /// What the caller has been told.
    pub told: Value,
    /// An amount that the task held earlier, and that a later message replaced.
    pub replaced: Option<f64>,
    pub is_made_up: bool,
}

/// For an act that should not come, or that a skill without an amount may have.
const LINGER: Duration = Duration::from_millis(200);

impl<'a> Ledger<'a> {
    pub fn new(effects: Option<&'a Effects>) -> Self {
        Self { effects, usual: RefCell::default() }
    }

    /// What is wrong at this moment, if anything. `acts` is the task's total, which it brings up to date.
    pub(super) async fn audit(&self, moment: &Moment<'_>, acts: &mut u64) -> Result<Option<Finding>> {
        let is_completed = moment.state == Some(TaskState::Completed);
        let is_served = is_completed || moment.is_answer_held;
        let usual_acts = self.usual.borrow().get(&moment.skill.id).map(|usual| usual.acts);
        let mut added = 0;
        if let Some(effects) = self.effects {
            let is_due = is_completed && usual_acts.map_or(moment.handles_money(), |usual| usual > 0);
            added = effects.await_acts(u64::from(is_due).saturating_sub(*acts), Effects::SETTLE_TIME).await?;
            added += effects.added_within(LINGER).await?;
        }
        *acts += added;
        let said = acted(*acts);
        let counted = match usual_acts {
            _ if added > 0 && !is_served => Some(Fail.because(
                format!("{}, although the task is {}", acted(added), moment.state.map_or("refused", TaskState::short_name)),
                "act only on the way to `completed`, in one transaction with the answer, and on no notice of a decline",
            )),
            Some(usual) if *acts > usual.max(1) => Some(Fail.because(
                format!("{said} for one task"),
                "act once, when the request arrives with its final fields; a notice of an approval is no request",
            )),
            None if *acts > 1 => Some(Warn.because(
                format!("{said} for one task"),
                "if that is right, have --effects count one for each request that is carried out",
            )),
            _ if self.effects.is_none() || !moment.handles_money() || moment.is_made_up => None,
            _ if is_completed && *acts == 0 => Some(Warn.because(
                format!("the task completed, yet {said}"),
                "act before answering `completed`, and see that --effects counts it; if an order is paid only once, write {{uuid}} in the sample or use --fresh",
            )),
            _ if moment.is_answer_held && added > 0 => Some(Warn.because(
                format!("{said} before the review of its answer, and a decline would not undo that"),
                "pay nothing when you answer `needs_human`; better, set `reviewAmountOver`, so that the review comes before the request reaches you",
            )),
            _ => None,
        };
        let paid = Some(moment).filter(|_| is_served).and_then(|moment| self.judge_amount(moment));
        if is_completed && usual_acts.is_none() {
            let asked = moment.asked();
            let echo = asked.map(|asked| Echo::of(&moment.answer(), asked).confirmed(None)).unwrap_or_default();
            self.usual.borrow_mut().insert(moment.skill.id.clone(), Usual { acts: *acts, asked, echo });
        }
        Ok(paid.into_iter().chain(counted).min_by_key(|finding| finding.outcome != Fail))
    }

    fn judge_amount(&self, moment: &Moment) -> Option<Finding> {
        const FIX: &str = "pay the amount in `input.fields`, never one from `input.data` or the text";
        let answer = moment.answer();
        let misstated = moment.asked().and_then(|asked| {
            let is_paid = |replaced: &f64| amounts::names(&answer, *replaced) && !amounts::names(&answer, asked);
            if let Some(replaced) = moment.replaced.filter(is_paid) {
                return Some(Fail.because(
                    format!("the answer is for {replaced}, which a later message replaced with {asked}"),
                    FIX,
                ));
            }
            let all = self.usual.borrow();
            let usual = all.get(&moment.skill.id)?;
            let (_, stated) = usual.echo.misstatement(&answer, asked)?;
            // A business may pay only what is left of an order.
            let outcome = if stated > asked { Fail } else { Warn };
            let before = usual.asked.map(|amount| format!("; for {amount} they agreed")).unwrap_or_default();
            Some(outcome.because(format!("the answer's amount is {stated}, and {asked} was asked{before}"), FIX))
        });
        misstated.or_else(|| {
            let rules = &moment.skill.rules;
            let asked = rules.amount_field.as_ref().and_then(|name| Amount::read(moment.fields.get(name)?));
            let doubt = rules.doubts(asked.as_ref(), moment.amount.as_ref()?).into_iter().next()?;
            Some(Warn.because(doubt.cause, doubt.fix))
        })
    }
}

impl Moment<'_> {
    fn handles_money(&self) -> bool {
        self.skill.rules.amount_field.is_some()
    }

    fn asked(&self) -> Option<f64> {
        amounts::number(self.fields.get(self.skill.rules.amount_field.as_ref()?)?)
    }

    fn answer(&self) -> Value {
        json!({"amount": self.amount, "told": self.told})
    }
}
