//! What a run knows about one skill.

use std::cell::{Cell, RefCell};
use std::time::Instant;

use super::probe::Tried;
use super::subject::Subject;
use super::verdict::{CheckResult, Judged};
use crate::emissar::checks::amounts::Echo;

/// A sample that the endpoint answered within the contract, and what has been learnt about its skill since.
pub struct Baseline<'a> {
    pub subject: Subject<'a>,
    pub first: Tried,
    pub answered_at: Instant,
    /// Two more that were served early on, for the last check of a repeat.
    pub early: RefCell<Vec<Tried>>,
    pub standing: Cell<Standing>,
    pub echo: RefCell<Echo>,
    /// See [`Subject::fragile`] and [`Subject::looked_up`].
    pub fragile: RefCell<Vec<String>>,
    pub looked_up: RefCell<Vec<String>>,
    /// It has declined some changed request, so it does read the fields.
    pub is_picky: Cell<bool>,
    pub sight: Cell<Option<Sight>>,
}

/// What the plain sample last got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Served,
    Declined,
    Failing,
}

#[derive(Clone, Copy)]
pub struct Sight {
    pub sign: Sign,
    /// It handles money, or something shows that it acts. A mere lookup does neither.
    pub may_act: bool,
}

/// What would show that a skill had acted twice for one id. Equal answers alone never do: a reference that is made
/// from the id comes out the same each time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Count,
    /// It declines what it has served before.
    OneTimeOrder,
    /// Its answer tells one request from another. So an answered id with other fields shows whether it was stored.
    OtherFields,
    /// The same, but only with fields that it declines.
    UnusableFields,
    None,
}

pub const FRESH_DATA: &str = "give the skill a sample that the endpoint completes every time: write {{uuid}} in it, or have --fresh make a new order for each task";

impl<'a> Baseline<'a> {
    pub fn new(subject: Subject<'a>, first: Tried) -> Self {
        let standing = if first.is_served() { Standing::Served } else { Standing::Declined };
        Self {
            subject,
            first,
            answered_at: Instant::now(),
            early: RefCell::default(),
            standing: standing.into(),
            echo: RefCell::default(),
            fragile: RefCell::default(),
            looked_up: RefCell::default(),
            is_picky: Cell::new(false),
            sight: Cell::new(None),
        }
    }

    /// The first task's subject, with what has been learnt about its fields.
    pub fn surveyed(&self) -> Subject<'a> {
        let mut subject = self.subject.clone();
        subject.fragile = self.fragile.borrow().clone();
        subject.looked_up = self.looked_up.borrow().clone();
        subject
    }

    /// Whether `--effects` sees this skill act.
    pub fn is_counted(&self) -> bool {
        self.first.is_served() && self.first.acts > 0
    }

    pub fn is_served(&self) -> bool {
        self.standing.get() == Standing::Served
    }

    /// Ends a check that needs this skill's logic to run.
    pub fn require_served(&self) -> Judged<()> {
        let skill = &self.subject.skill.id;
        match self.standing.get() {
            Standing::Served => Ok(()),
            Standing::Declined if self.first.is_served() => Err(CheckResult::inconclusive(
                format!("{skill} now declines its plain sample, whose order may be used up, so its logic did not run"),
                FRESH_DATA,
            )),
            Standing::Declined => Err(CheckResult::inconclusive(
                format!("{skill} declines its plain sample, so its logic did not run"),
                format!("see answer:{skill}"),
            )),
            Standing::Failing => Err(CheckResult::inconclusive(
                format!("{skill} now fails on its plain sample, so nothing else can be blamed"),
                "correct that failure, and run this again",
            )),
        }
    }
}
