//! Answering a [`Claim`] for all requests at once, route by route.
//!
//! The policy is translated so that the solver sees the door's own semantics: errors deny, and a caller picks the
//! types in a body. A counterexample counts only once it has been replayed as an HTTP request.

mod claim;
mod invariants;
mod logic;
mod model;
mod relations;
mod solver;
mod translate;
mod witness;

use std::time::{Duration, Instant};

use cedar_policy::Context;
use cedar_policy_core::ast::Expr;
pub use claim::{Bound, Claim, Subject};
use logic::all;
use model::Model;
use solver::{Solver, Space};
use translate::Translator;

use super::schema::Features;
use super::{Policy, Probe, Simulator, Trial};
use crate::door::routes::{Method, Route};
use crate::door::target::encode_path;
use crate::error::{Code, Error, Result};
use crate::files::MB;

pub enum ProofResult {
    Proved {
        /// The routes on which it holds only because nothing is allowed there.
        closed: Vec<String>,
        /// A request that no route takes, and that an origin may take for one of those that the claim is about.
        sidestep: Option<Box<Counterexample>>,
    },
    Refuted(Box<Counterexample>),
    Inconclusive {
        route: String,
        doubt: Doubt,
    },
}

pub struct Counterexample {
    pub probe: Probe,
    /// Under the policy, which allows it.
    pub allowed: Trial,
    /// Under the claim's reference, which denies it.
    pub refused: Trial,
}

#[derive(Debug, Clone)]
pub enum Doubt {
    TimedOut,
    Solver(String),
    /// The solver's example did not replay. Holds the conditions that had to be guessed.
    NotReplayed(Vec<String>),
}

/// What holds on one route.
enum RouteResult {
    Holds,
    Closed,
    Broken(Box<Counterexample>),
}

/// One claim on one route.
struct Search<'a> {
    simulator: &'a Simulator,
    claim: &'a Claim,
    route: &'a str,
}

/// How long a counterexample that is already relayed is made plainer.
const POLISH: Duration = Duration::from_secs(2);

/// What every proof about this door takes for granted.
pub fn assumptions(simulator: &Simulator) -> Vec<String> {
    let door = format!("the door is release {}, and denies on any evaluation error", simulator.release);
    std::iter::once(door).chain(invariants::of_door(simulator).into_iter().map(|invariant| invariant.words)).collect()
}

/// It fails only when the solver cannot be started.
pub fn prove(simulator: &Simulator, claim: &Claim, routes: &[&str], limit: Duration) -> Result<ProofResult> {
    let internal = |error| Error::new(Code::Internal, "Cannot start the proof.").cause(error);
    let work = || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(internal)?;
        runtime.block_on(each_route(simulator, claim, routes, limit))
    };
    // The compiler recurses over the policy, within futures, so they get a thread with a deep stack.
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(512 * MB).spawn_scoped(scope, work).map_err(internal)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

async fn each_route(simulator: &Simulator, claim: &Claim, routes: &[&str], limit: Duration) -> Result<ProofResult> {
    let (mut solver, mut closed, mut doubted) = (Solver::start(limit)?, Vec::new(), None);
    let mut unrelayed = None;
    for &route in routes.iter().filter(|route| !has_same_rules(&simulator.policy, &claim.reference, route)) {
        match (Search { simulator, claim, route }).run(&mut solver).await {
            Ok(RouteResult::Holds) => {}
            Ok(RouteResult::Closed) => closed.push(route.into()),
            Ok(RouteResult::Broken(example)) if example.is_relayed() => return Ok(ProofResult::Refuted(example)),
            // Another route may yet give a clearer no.
            Ok(RouteResult::Broken(example)) => unrelayed = unrelayed.or(Some(example)),
            Err(doubt @ Doubt::NotReplayed(_)) => doubted = doubted.or(Some((route.into(), doubt))),
            Err(doubt) => {
                doubted = Some((route.into(), doubt));
                break;
            }
        }
    }
    Ok(match (unrelayed, doubted) {
        (Some(example), _) => ProofResult::Refuted(example),
        (None, Some((route, doubt))) => ProofResult::Inconclusive { route, doubt },
        (None, None) => ProofResult::Proved { closed, sidestep: sidestep(simulator, claim, routes) },
    })
}

/// Tries each route's path with the other methods, which some handlers do not tell apart.
fn sidestep(simulator: &Simulator, claim: &Claim, routes: &[&str]) -> Option<Box<Counterexample>> {
    let config = &simulator.file.config;
    let neighbours = |route: &Route| {
        let path = invariants::sample_path(route);
        let others = Method::ALL.iter().map(|it| it.as_str()).filter(|it| !route.takes(it));
        Vec::from_iter(others.map(|method| Probe {
            method: method.into(),
            target: encode_path(path),
            ..Probe::default()
        }))
    };
    if routes.contains(&config.unmatched_route.as_str()) {
        return None;
    }
    let mut probes = config.routes.iter().filter(|route| routes.contains(&route.name.as_str())).flat_map(neighbours);
    probes.find_map(|probe| Search { simulator, claim, route: &config.unmatched_route }.example(probe))
}

fn has_same_rules(one: &Policy, other: &Policy, route: &str) -> bool {
    fn texts<'a>(policy: &'a Policy, route: &str) -> Vec<&'a str> {
        policy.rules_on(route).into_iter().map(|position| &policy.text[policy.rules[position].span.clone()]).collect()
    }
    texts(one, route) == texts(other, route)
}

impl Search<'_> {
    async fn run(&self, solver: &mut Solver) -> Result<RouteResult, Doubt> {
        let (simulator, config) = (self.simulator, &self.simulator.file.config);
        let context = Features::new(config, simulator.release).context();
        let mut translator = Translator { model: Model::new(), context: &context, route: self.route };
        let allowed = translator.allows(&simulator.policy);
        if logic::known(&allowed) == Some(false) {
            return Ok(RouteResult::Closed);
        }
        let goal = translator.allows(&self.claim.reference);
        let invariants = invariants::of_door(simulator).into_iter().flat_map(|invariant| invariant.conditions);
        let invariants =
            invariants.map(|text| invariants::cedar(&text)).chain([invariants::on_route(config, self.route)]);
        let invariants = all(invariants.map(|invariant| translator.condition(&invariant)));
        let preferences = witness::relayed().into_iter().chain(self.claim.preferences());
        let mut preferences: Vec<_> = preferences.map(|preference| translator.condition(&preference)).collect();
        let vital = preferences.len();
        preferences.extend(witness::preferences(&mut translator, config));

        let model = translator.model;
        let (space, given) = (Space::new(&model)?, all([all(model.bounds.clone()), invariants, allowed]));
        let Some(mut solution) = solver.refute(&space, &given, &goal).await? else {
            let is_open = solver.refute(&space, &given, &Expr::val(false)).await?.is_some();
            return Ok(if is_open { RouteResult::Holds } else { RouteResult::Closed });
        };

        // Meets each preference in turn if the earlier ones leave room for it. The solver is asked only when it is not met.
        let (mut best, mut given, started) = (self.replay(&model, &solution), vec![given], Instant::now());
        for (rank, preference) in
            preferences.into_iter().enumerate().filter(|(_, preference)| logic::known(preference).is_none())
        {
            if solver::meets(&solution, &preference) {
                given.push(preference);
                continue;
            }
            if rank >= vital && started.elapsed() > POLISH && best.as_ref().is_some_and(|best| best.is_relayed()) {
                break;
            }
            given.push(preference);
            match solver.refute(&space, &all(given.clone()), &goal).await {
                Ok(Some(found)) => (best, solution) = (self.replay(&model, &found).or(best), found),
                Ok(None) => drop(given.pop()),
                Err(doubt) => return best.map(RouteResult::Broken).ok_or(doubt),
            }
        }
        best.map(RouteResult::Broken).ok_or_else(|| Doubt::NotReplayed(model.guessed().cloned().collect()))
    }

    /// Runs the solver's example as `policy eval` would.
    fn replay(&self, model: &Model, solution: &Context) -> Option<Box<Counterexample>> {
        let probes = witness::probes(model, solution, self.route);
        let inert = witness::with_inert_values(&probes[0]);
        let found = probes
            .into_iter()
            .chain(inert)
            .filter_map(|probe| self.example(probe))
            .min_by_key(|example| !example.is_relayed())?;
        Some(witness::SIMPLIFICATIONS.iter().fold(found, |example, simplify| {
            let mut probe = example.probe.clone();
            simplify(&mut probe);
            self.example(probe).unwrap_or(example)
        }))
    }

    fn example(&self, probe: Probe) -> Option<Box<Counterexample>> {
        let allowed = self.simulator.run(&probe).ok()?;
        let refused = self.simulator.run_under(&self.claim.reference, &probe).ok()?;
        let breaks_claim = allowed.arrival.route == self.route
            && allowed.judgement.decision.is_allowed
            && allowed.judgement.ambiguity.is_none()
            && !refused.judgement.decision.is_allowed;
        breaks_claim.then(|| Counterexample { probe, allowed, refused }.into())
    }
}

impl Counterexample {
    /// The door holds back an oversized body and a path that does not decode, whatever the policy says.
    pub fn is_relayed(&self) -> bool {
        self.allowed.judgement.refusal.is_none()
    }
}

#[cfg(test)]
mod tests;
