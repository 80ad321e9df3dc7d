//! The search: undo one known mistake, then two, then three, likeliest first, until something verifies.
//! Then look for other mistakes that give the same bytes, and keep the simplest explanations.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Budget, Extent};
use crate::verify::cause::{Cause, Mistake};

/// What the signer may have signed, and how.
pub(super) trait Theory: Clone {
    /// Equal for two theories that would be checked alike.
    fn fingerprint(&self) -> u64;

    /// `Some` if the signature verifies under it, with any mistakes that checking itself had to allow.
    fn check(&self) -> Option<Vec<Cause>>;

    /// The work of making it from `from`, in the budget's units.
    fn cost_to_make(&self, from: &Self) -> usize;

    fn cost_to_check(&self) -> usize;

    /// The work of one step's look at it, which may parse the body.
    fn cost_to_read(&self) -> usize;
}

/// A mistake, and the ways to undo it. Steps combine only in the tables' order.
pub(super) struct Row<T: 'static> {
    pub mistake: Mistake,
    pub steps: &'static [Guesser<T>],
}

pub(super) type Guesser<T> = fn(&T, &mut Guesses<'_, T>);

/// A row is `"id" "symptom" "fix" => [steps]`, or `NAME => [steps]` for a mistake that `cause` defines.
macro_rules! rows {
    (@mistake $name:ident) => { crate::verify::cause::$name };
    (@mistake $id:literal $symptom:literal $fix:literal) => {
        crate::verify::cause::Mistake { id: $id, symptom: $symptom, fix: $fix }
    };
    ($($id:tt $($symptom:literal $fix:literal)? => [$($step:expr),*],)*) => {
        [$(crate::verify::diagnose::search::Row { mistake: rows!(@mistake $id $($symptom $fix)?), steps: &[$($step),*] },)*]
    };
}
pub(super) use rows;

pub(super) struct Searched<T> {
    pub found: Option<Found<T>>,
    /// The mistakes that applied to this message, and were tried.
    pub tried: Vec<&'static str>,
    pub extent: Extent,
}

pub(super) struct Found<T> {
    pub theory: T,
    pub causes: Vec<Cause>,
    /// Other mistakes that give the same bytes and are no less simple. With any, nothing is proved.
    pub rivals: Vec<Cause>,
}

/// Where a step puts its guesses. Each is followed up at once, so none is kept in memory.
pub(super) struct Guesses<'a, T> {
    search: &'a mut Search<T>,
    from: &'a T,
    fingerprint: u64,
    step: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Odds {
    /// The message itself, or the user, points to it.
    Shown,
    Likely,
    Rare,
    /// One of hundreds of like guesses.
    Remote,
}

/// How much an explanation assumes. Of two that give the same bytes, the lesser is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Shown,
    Plain,
    /// It remakes the whole input, so it also undoes many a smaller mistake.
    Sweeping,
    Unprovable,
}

/// The mistakes that lead from the message to a theory.
type Path = Vec<(Cause, Weight)>;

struct Search<T> {
    steps: Vec<(Mistake, Guesser<T>)>,
    budget: Budget,
    /// Of the present pass: how many mistakes at once, and how unlikely each may be.
    pass: (usize, Odds),
    path: Path,
    checked: HashSet<u64>,
    tried: Vec<&'static str>,
    answer: Option<Answer<T>>,
    /// The answer is known, and only other paths to it are wanted.
    seeks_rivals: bool,
}

struct Answer<T> {
    theory: T,
    fingerprint: u64,
    /// What checking itself had to allow.
    allowed: Vec<Cause>,
    /// The simplest so far, each with other mistakes in it.
    paths: Vec<Path>,
}

const PASSES: [(usize, Odds); 8] = [
    (1, Odds::Likely),
    (1, Odds::Rare),
    (2, Odds::Likely),
    (3, Odds::Shown),
    (1, Odds::Remote),
    (2, Odds::Rare),
    (3, Odds::Likely),
    (2, Odds::Remote),
];

pub(super) fn search<T: Theory>(start: T, tables: &[&[Row<T>]], budget: Budget) -> Searched<T> {
    if let Some(causes) = start.check() {
        let found = Found { theory: start, causes, rivals: Vec::new() };
        return Searched { found: Some(found), tried: Vec::new(), extent: Extent::Complete };
    }
    if budget.is_spent() {
        return Searched { found: None, tried: Vec::new(), extent: Extent::Skipped };
    }
    let rows = tables.iter().copied().flatten();
    let fingerprint = start.fingerprint();
    let mut search = Search {
        steps: rows.flat_map(|row| row.steps.iter().map(|step| (row.mistake, *step))).collect(),
        budget,
        pass: PASSES[0],
        path: Vec::new(),
        checked: HashSet::from([fingerprint]),
        tried: Vec::new(),
        answer: None,
        seeks_rivals: false,
    };
    let mut extent = Extent::Complete;
    for pass in PASSES {
        search.pass = pass;
        search.expand(&start, fingerprint, 0);
        if search.answer.is_none() && search.budget.is_spent() {
            extent = if pass <= (1, Odds::Rare) { Extent::CutShort } else { Extent::CombinationsCutShort };
            break;
        }
    }
    search.seeks_rivals = true;
    search.budget = budget;
    for pass in PASSES.into_iter().filter(|pass| *pass != (2, Odds::Remote)) {
        if search.answer.as_ref().is_some_and(|answer| pass.0 <= answer.paths[0].len()) {
            search.pass = pass;
            search.expand(&start, fingerprint, 0);
        }
    }
    Searched { found: search.answer.map(Answer::into_found), tried: search.tried, extent }
}

pub(super) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl<T: Theory> Search<T> {
    fn expand(&mut self, from: &T, fingerprint: u64, first_step: usize) {
        for step in first_step..self.steps.len() {
            if self.is_over() {
                return;
            }
            self.budget.charge(from.cost_to_read());
            (self.steps[step].1)(from, &mut Guesses { search: self, from, fingerprint, step });
        }
    }

    /// Judges the theory at the end of the present path.
    fn arrive(&mut self, theory: T, fingerprint: u64) {
        if let Some(answer) = &mut self.answer {
            if answer.fingerprint == fingerprint {
                answer.consider(&self.path);
            }
        } else if self.checked.insert(fingerprint) {
            self.budget.count_guess();
            self.budget.charge(theory.cost_to_check());
            if let [(cause, _)] = &self.path[..]
                && !self.tried.contains(&cause.id)
            {
                self.tried.push(cause.id);
            }
            self.answer =
                theory.check().map(|allowed| Answer { theory, fingerprint, allowed, paths: vec![self.path.clone()] });
        }
    }

    fn is_over(&self) -> bool {
        (self.answer.is_some() && !self.seeks_rivals) || self.budget.is_spent()
    }
}

impl<T> Answer<T> {
    fn consider(&mut self, path: &Path) {
        let burden = |path: &Path| (path.len(), path.iter().map(|(_, weight)| *weight as usize).sum::<usize>());
        let ids = |path: &Path| path.iter().map(|(cause, _)| cause.id).collect::<HashSet<_>>();
        match burden(path).cmp(&burden(&self.paths[0])) {
            Ordering::Less => self.paths = vec![path.clone()],
            Ordering::Equal if self.paths.iter().all(|known| ids(known) != ids(path)) => self.paths.push(path.clone()),
            _ => {}
        }
    }

    fn into_found(self) -> Found<T> {
        let mut paths = self.paths.into_iter().map(|path| path.into_iter().map(|(cause, _)| cause));
        let mut causes: Vec<_> = paths.next().into_iter().flatten().collect();
        let mut named: HashSet<_> = causes.iter().map(|cause| cause.id).collect();
        let rivals = paths.flatten().filter(|cause| named.insert(cause.id)).collect();
        causes.extend(self.allowed);
        Found { theory: self.theory, causes, rivals }
    }
}

impl<T: Theory> Guesses<'_, T> {
    pub fn shown(&mut self, explanation: impl Display, undo: impl FnOnce(&mut T)) {
        self.guess(Odds::Shown, explanation, undo);
    }

    pub fn likely(&mut self, explanation: impl Display, undo: impl FnOnce(&mut T)) {
        self.guess(Odds::Likely, explanation, undo);
    }

    pub fn rare(&mut self, explanation: impl Display, undo: impl FnOnce(&mut T)) {
        self.guess(Odds::Rare, explanation, undo);
    }

    pub fn guess(&mut self, odds: Odds, explanation: impl Display, undo: impl FnOnce(&mut T)) {
        let weight = if odds == Odds::Shown { Weight::Shown } else { Weight::Plain };
        self.follow(odds, weight, explanation, undo);
    }

    /// A guess that gives way to any smaller mistake with the same result.
    pub fn sweeping(&mut self, odds: Odds, explanation: impl Display, undo: impl FnOnce(&mut T)) {
        // It cannot better a single mistake, and is dear to make.
        if self.search.answer.as_ref().is_none_or(|answer| answer.paths[0].len() > 1) {
            self.follow(odds, Weight::Sweeping, explanation, undo);
        }
    }

    /// A mistake that an attacker's change would look exactly like. It is named, but never as proved.
    pub fn unprovable(&mut self, explanation: impl Display, undo: impl FnOnce(&mut T)) {
        self.follow(Odds::Rare, Weight::Unprovable, explanation, undo);
    }

    /// An unprovable guess that is one of very many.
    pub fn long_shot(&mut self, explanation: impl Display, undo: impl FnOnce(&mut T)) {
        self.follow(Odds::Remote, Weight::Unprovable, explanation, undo);
    }

    /// A rare guess, which is a proof only where undoing it cannot hide a changed value.
    pub fn provable_if(&mut self, is_harmless: bool, explanation: impl Display, undo: impl FnOnce(&mut T)) {
        if is_harmless { self.rare(explanation, undo) } else { self.unprovable(explanation, undo) }
    }

    /// Whether such guesses would be followed, for a step that must work to make them.
    pub fn wants(&self, odds: Odds) -> bool {
        odds <= self.search.pass.1 && !self.search.is_over()
    }

    fn follow(&mut self, odds: Odds, weight: Weight, explanation: impl Display, undo: impl FnOnce(&mut T)) {
        if !self.wants(odds) {
            return;
        }
        let search = &mut *self.search;
        let mut theory = self.from.clone();
        undo(&mut theory);
        search.budget.charge(theory.cost_to_make(self.from));
        let fingerprint = theory.fingerprint();
        if fingerprint == self.fingerprint {
            return;
        }
        let mistake = search.steps[self.step].0;
        let cause = match weight {
            Weight::Unprovable => mistake.observed(format!("{explanation}; tampering would look the same")),
            _ => mistake.proved(explanation.to_string()),
        };
        search.path.push((cause, weight));
        if search.path.len() < search.pass.0 {
            search.expand(&theory, fingerprint, self.step + 1);
        } else {
            search.arrive(theory, fingerprint);
        }
        search.path.pop();
    }
}

/// Every order of `items`. Callers keep them few.
pub(super) fn permutations<I: Clone>(items: &[I]) -> Vec<Vec<I>> {
    items.iter().fold(vec![Vec::new()], |orders, item| {
        let with_item = |order: Vec<I>| {
            (0..=order.len()).map(move |at| [&order[..at], std::slice::from_ref(item), &order[at..]].concat())
        };
        orders.into_iter().flat_map(with_item).collect()
    })
}
