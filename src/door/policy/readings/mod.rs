//! One request, one meaning: the ways in which common origins may read a request that the policy has allowed.
//!
//! Each way is put to the policy as if the request had been written so. Only what a rule reads is varied, so an
//! oddity elsewhere changes nothing. No reason holds a value from the body or the query.

mod content;
mod forms;
mod methods;
mod paths;
mod sent;
mod values;

use http::HeaderMap;

use super::{Policy, Reads};
use crate::door::args::{Args, Hidden, OF_THE_BODY};
use crate::door::arrival::{Arrival, GrantStatus};
use crate::door::config::Config;
use crate::door::json::Json;
use crate::door::target::Target;
use content::Content;
pub use methods::{NEVER_RELAYED, OverrideWatch};
use values::{ParsedInput, Reading, Values, plain};

/// A request, with the door's own reading of it.
pub struct Readings<'a> {
    pub config: &'a Config,
    pub policy: &'a Policy,
    pub arrival: &'a Arrival,
    pub args: &'a Args,
    pub target: &'a Target,
    pub headers: &'a HeaderMap,
    /// `None` when the door does not see it.
    pub body: Option<&'a [u8]>,
    /// The arrival if it had this method and target. A grant holds only on the routes in its scopes.
    pub classify: &'a dyn Fn(&str, &Target) -> Arrival,
}

#[derive(Debug, Clone, Default)]
pub struct Alternatives {
    /// A reading that the policy would not allow.
    pub ambiguity: Option<String>,
    /// Each method and route that the origin may take the request for, besides the door's own.
    pub others: Vec<(String, String)>,
    /// A `_method` in the streamed body could make it a request that the policy would not allow.
    pub fears_override: bool,
}

/// Decisions for one request. An honest one needs a handful.
const MAX_READINGS: usize = 256;
const TOO_MANY: &str = "it can be read in too many ways to check them all";

impl Readings<'_> {
    pub fn check(&self) -> Alternatives {
        let mut found = Alternatives::default();
        found.ambiguity = self.each(&mut found).err();
        found
    }

    fn each(&self, found: &mut Alternatives) -> Result<(), String> {
        let query = forms::form(self.target.query.as_deref().unwrap_or_default().as_bytes()).ok_or(TOO_MANY)?;
        let content = Content::new(self.headers, self.body, self.config.max_body_bytes);
        let mut starts = vec![plain(self.target.path.clone())];
        if self.config.is_authz() {
            sent::check_headers(self.headers, self.policy.reads(&self.arrival.route))?;
            starts.extend(sent::paths(self.target, self.headers));
        }
        let mut budget = MAX_READINGS;
        let mut check = |method: &Reading<String>| {
            for path in paths::all(self.config, self.policy, &method.value, &starts)? {
                let why = [&method.why[..], &path.why[..]].concat();
                let moved = (!why.is_empty()).then(|| self.moved(&method.value, &path.value));
                let arrival = moved.as_ref().unwrap_or(self.arrival);
                found.others.extend(moved.iter().map(|it| (it.method.clone(), it.route.clone())));
                self.decide(arrival, &why, &query, &content, &mut budget)?;
            }
            Ok::<_, String>(())
        };
        for method in methods::all(self.config, self.policy, self.arrival, self.target, self.headers, &query, &content)
        {
            if NEVER_RELAYED.contains(&method.value.as_str()) && !method.why.is_empty() {
                return Err(format!("{}, which is never relayed", method.why.join(", and ")));
            }
            check(&method)?;
        }
        if self.body.is_some() || self.arrival.method != "POST" {
            return Ok(());
        }
        let mut hidden = methods::in_unseen_body();
        if self.config.is_authz() {
            // Every form might hold one, so this counts only where the operator has set that method apart.
            let reads = self.policy.reads(&self.arrival.route);
            let is_compared = reads.at(&["args", "method"]).or(reads.at(&["facts", "arrival", "method"])).is_some();
            let is_apart = |method: &str| {
                self.config.route(method, self.target).is_some_and(|it| is_compared || it.name != self.arrival.route)
            };
            return hidden
                .filter(|it| content.is_form() && it.value != "GET" && is_apart(&it.value))
                .try_for_each(|it| check(&it));
        }
        if let Some(Err(why)) = content.has_fields().then(|| hidden.try_for_each(|method| check(&method))) {
            found.fears_override = content.is_plain().then_some(true).ok_or(why)?;
        }
        Ok(())
    }

    fn moved(&self, method: &str, path: &str) -> Arrival {
        let target = Target { path: path.into(), sent_path: path.into(), query: None, problem: None };
        let route = self.config.route_name(method, &target);
        let mut arrival = self.arrival.clone();
        if route != arrival.route && arrival.grant != GrantStatus::Absent {
            let Arrival { rate, challenge, .. } = arrival;
            arrival = Arrival { rate, challenge, ..(self.classify)(method, &target) };
        }
        Arrival { method: method.into(), path: path.into(), route: route.into(), ..arrival }
    }

    /// Every reading of the query and the body, for one method and path.
    fn decide(
        &self,
        arrival: &Arrival,
        why: &[String],
        query: &Json,
        content: &Content,
        budget: &mut usize,
    ) -> Result<(), String> {
        let reads = self.policy.reads(&arrival.route);
        let [query_reads, body_reads] = ["query", "body"].map(|part| reads.at(&["args", part]));
        let mut unknown = Vec::new();
        unknown.extend(body_reads.and_then(|_| content.doubt()).map(|_| "body"));
        if self.body.is_none() && self.policy.reads_body_on(&arrival.route) {
            unknown = OF_THE_BODY.into();
        }
        unknown.extend(query_reads.filter(|_| content.is_opaque_form()).map(|_| "query"));
        let doubt = Vec::from_iter(unknown.first().and_then(|_| content.doubt()).map(String::from));
        let queries = query_reads.map_or(Ok(vec![plain(None)]), |reads| self.queries(query, content, reads))?;
        let bodies = body_reads.map_or(Ok(vec![plain(None)]), |reads| self.bodies(arrival, query, content, reads))?;
        for query in &queries {
            for body in &bodies {
                let why = [why, &query.why, if doubt.is_empty() { &body.why } else { &doubt }].concat();
                if why.is_empty() {
                    continue;
                }
                *budget = budget.checked_sub(1).ok_or(TOO_MANY)?;
                let args = self.args.read_as(arrival, query.value.clone(), body.value.clone());
                let is_allowed = match unknown[..] {
                    [] => self.policy.decide(arrival, &args).is_allowed,
                    _ => self.policy.decide_regardless(arrival, &args, &unknown) == Some(true),
                };
                if !is_allowed {
                    return Err(self.refusal(arrival, &why, !unknown.is_empty()));
                }
            }
        }
        Ok(())
    }

    /// Rails, PHP and servlets give a handler one table, made of the query and the body.
    fn queries(&self, query: &Json, content: &Content, reads: &Reads) -> Result<Values, String> {
        let merged = content.sources().into_iter().map(|source| source.merged("is in the body too"));
        let sources = Vec::from_iter([ParsedInput::text(query)].into_iter().chain(merged));
        let all = values::all(&sources, reads, "the query")?;
        Ok(self.against_own("query", reads, all, "some origins find other names in the query"))
    }

    fn bodies(&self, arrival: &Arrival, query: &Json, content: &Content, reads: &Reads) -> Result<Values, String> {
        let takes_fields = [arrival, self.arrival].iter().any(|it| !matches!(it.method.as_str(), "GET" | "HEAD"));
        let mut sources = content.sources();
        sources.extend(takes_fields.then(|| ParsedInput::text(query).merged("is in the query too")));
        let all = values::all(&sources, reads, "the body")?;
        let otherwise = "the body has a number that the door rounds, or text that it decodes otherwise";
        let mut all = self.against_own("body", reads, all, otherwise);
        if let Some(cause) = self.args.hidden_body.map(Hidden::unread) {
            all.iter_mut().for_each(|body| body.why = vec![cause.clone()]);
        }
        if matches!(self.arrival.method.as_str(), "GET" | "HEAD") && self.body.is_some_and(|body| !body.is_empty()) {
            all.push(Reading { value: None, why: vec!["some origins take a GET or HEAD without its body".into()] });
        }
        Ok(all)
    }

    /// Gives a reason to each reading that has none, and yet is not what the door has read.
    fn against_own(&self, part: &str, reads: &Reads, mut all: Values, otherwise: &str) -> Values {
        for reading in all.iter_mut().filter(|reading| reading.why.is_empty()) {
            if !values::agree(reading.value.as_ref(), self.args.json.get(part), reads) {
                reading.why.push(otherwise.into());
            }
        }
        all
    }

    fn refusal(&self, arrival: &Arrival, why: &[String], is_unknown: bool) -> String {
        let why = Vec::from_iter(indexmap::IndexSet::<_>::from_iter(why.iter().map(String::as_str))).join(", and ");
        match &arrival.route {
            _ if is_unknown => format!("{why}; the decision depends on what it holds"),
            route if *route != self.arrival.route => format!("{why}; read so, it is denied on the route `{route}`"),
            _ => format!("{why}; read as an origin may read it, it is denied"),
        }
    }
}

#[cfg(test)]
mod tests;
