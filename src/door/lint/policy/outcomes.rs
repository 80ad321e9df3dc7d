//! What a whole condition can come to, given what each of its tests can.

use super::condition::{Condition, Test};
use super::scenario::Can;

/// Whether an outcome can come about, and whether a suspect test can be what brings it about.
#[derive(Clone, Copy)]
pub enum Way<'p> {
    Never,
    Somehow,
    Through(&'p Test),
}

#[derive(Clone, Copy)]
pub struct Outcomes<'p> {
    pub holds: Way<'p>,
    pub fails: Way<'p>,
}

impl<'p> Way<'p> {
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Never)
    }

    pub fn suspect(self) -> Option<&'p Test> {
        if let Self::Through(test) = self { Some(test) } else { None }
    }

    fn when(is_open: bool) -> Self {
        if is_open { Self::Somehow } else { Self::Never }
    }

    /// One step and then another. A later suspect is the more telling: `has x && x == 1`.
    fn then(self, next: Self) -> Self {
        match (self, next) {
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (way, Self::Somehow) | (_, way) => way,
        }
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Through(_), _) | (_, Self::Never) => self,
            _ => other,
        }
    }
}

impl<'p> Outcomes<'p> {
    /// A test's own outcomes. `suspect` is the one that a rule is looking for, if any.
    pub fn of(test: &'p Test, can: Can, suspect: Option<bool>) -> Self {
        let way = |is_open, outcome| {
            if is_open && suspect == Some(outcome) { Way::Through(test) } else { Way::when(is_open) }
        };
        Self { holds: way(can.hold, true), fails: way(can.fail, false) }
    }

    fn negated(self) -> Self {
        Self { holds: self.fails, fails: self.holds }
    }
}

impl Condition {
    /// `evaluate` is asked only about the tests that evaluation can reach.
    pub fn outcomes<'p>(&'p self, evaluate: &mut dyn FnMut(&'p Test) -> Outcomes<'p>) -> Outcomes<'p> {
        match self {
            Self::Constant(value) => Outcomes { holds: Way::when(*value), fails: Way::when(!value) },
            Self::Test(test) => evaluate(test),
            Self::Not(inner) => inner.outcomes(evaluate).negated(),
            Self::All(parts) => all(parts.iter().map(|part| part.outcomes(evaluate))),
            Self::Any(parts) => all(parts.iter().map(|part| part.outcomes(evaluate).negated())).negated(),
            Self::If(parts) => {
                let [test, then, otherwise] = &**parts;
                let test = test.outcomes(evaluate);
                let [then, otherwise] = [(test.holds, then), (test.fails, otherwise)].map(|(way, branch)| {
                    if way.is_open() {
                        branch.outcomes(evaluate)
                    } else {
                        Outcomes { holds: Way::Never, fails: Way::Never }
                    }
                });
                // The test brings an outcome about only if the other branch cannot.
                let either = |one: Way<'p>, other: Way<'p>| match one.is_open() && other.is_open() {
                    true => one.or(other),
                    false => test.holds.then(one).or(test.fails.then(other)),
                };
                Outcomes { holds: either(then.holds, otherwise.holds), fails: either(then.fails, otherwise.fails) }
            }
        }
    }
}

fn all<'p>(parts: impl Iterator<Item = Outcomes<'p>>) -> Outcomes<'p> {
    let mut outcomes = Outcomes { holds: Way::Somehow, fails: Way::Never };
    for part in parts {
        outcomes = Outcomes { holds: outcomes.holds.then(part.holds), fails: outcomes.fails.or(part.fails) };
        if !outcomes.holds.is_open() {
            break;
        }
    }
    outcomes
}
