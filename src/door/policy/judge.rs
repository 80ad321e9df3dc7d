//! From a request and its arrival to what the door does with it. `door serve` and `policy eval` both come here.

use http::HeaderMap;

use super::readings::Readings;
use super::{Decision, Policy};
use crate::door::args::{Args, Body, OF_THE_BODY};
use crate::door::arrival::Arrival;
use crate::door::config::{Config, Mode};
use crate::door::target::{BadPath, Target};

/// A request, and who it came from. The method and the route are the arrival's.
pub struct Case<'a> {
    pub config: &'a Config,
    pub policy: &'a Policy,
    pub arrival: &'a Arrival,
    pub target: &'a Target,
    pub headers: &'a HeaderMap,
    /// The arrival if it had this method and target.
    pub classify: &'a dyn Fn(&str, &Target) -> Arrival,
}

#[derive(Debug, Clone)]
pub struct Judgement {
    pub args: Args,
    pub decision: Decision,
    /// How an origin may read an allowed request as one that is not.
    pub ambiguity: Option<String>,
    /// Its authorization must be in the log before it is relayed.
    pub is_committed_first: bool,
    /// It would not be allowed if its body, which is yet to come, named another method.
    pub fears_override: bool,
    /// `None` when the request is relayed.
    pub refusal: Option<Refusal>,
}

/// Why a request is not relayed, and with what text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    Denied(String),
    BadPath(BadPath),
    Ambiguous(String),
    /// The body is past this limit.
    TooLarge(u64),
}

impl Case<'_> {
    pub fn judge(&self, body: Body) -> Judgement {
        let Self { config, policy, arrival, target, headers, classify } = *self;
        let is_streamed = config.is_streamed(&arrival.route);
        let body = match body {
            _ if config.is_authz() => Body::Unseen,
            Body::Whole([_, ..]) if is_streamed => Body::Unseen,
            Body::Whole(bytes) if bytes.len() as u64 > config.max_body_bytes => Body::Oversized(bytes.len() as u64),
            body => body,
        };
        let args = Args::new(&arrival.method, target, headers, body);
        let decision = policy.decide(arrival, &args);
        let check = |body| Readings { config, policy, arrival, args: &args, target, headers, body, classify }.check();
        let readings = match body {
            _ if !decision.is_allowed || target.problem.is_some() || !config.is_served() => Default::default(),
            Body::Whole(bytes) => check(Some(bytes)),
            Body::Unseen => check(None),
            Body::Partial(_) | Body::Oversized(_) => Default::default(),
        };
        let is_enforced = config.mode == Mode::Enforce;
        let refusal = match (&target.problem, body, &readings.ambiguity) {
            _ if !decision.is_allowed && is_enforced => Some(Refusal::Denied(self.denial(&decision, &args))),
            (Some(problem), ..) => Some(Refusal::BadPath(problem.clone())),
            (_, Body::Oversized(_), _) => Some(Refusal::TooLarge(config.max_body_bytes)),
            (.., Some(why)) if is_enforced => Some(Refusal::Ambiguous(why.clone())),
            _ => None,
        };
        let may_be =
            readings.others.iter().map(|(method, route)| (method, route)).chain([(&arrival.method, &arrival.route)]);
        let is_committed_first = is_streamed
            || may_be.into_iter().any(|(method, route)| {
                !["GET", "HEAD", "OPTIONS"].contains(&method.as_str())
                    || config.precommit.iter().any(|it| it == "*" || it == route)
            });
        Judgement {
            args,
            decision,
            ambiguity: readings.ambiguity,
            is_committed_first,
            fears_override: readings.fears_override && is_enforced,
            refusal,
        }
    }

    /// Whether it is refused as denied whatever its body holds, so that there is no need to wait for that.
    pub fn is_denied_already(&self) -> bool {
        let args = Args::new(&self.arrival.method, self.target, self.headers, Body::Unseen);
        self.config.mode == Mode::Enforce
            && self.policy.decide_regardless(self.arrival, &args, &OF_THE_BODY) == Some(false)
    }

    fn denial(&self, decision: &Decision, args: &Args) -> String {
        let reads_body = self.policy.reads(&self.arrival.route).at(&["args", "body"]).is_some();
        match args.hidden_body.filter(|_| reads_body) {
            Some(hidden) => format!("{}; {}", decision.reason(), hidden.unread()),
            None if self.config.is_streamed(&self.arrival.route)
                && args.json.get("bodyBytes").is_none()
                && self.policy.reads_body_on(&self.arrival.route) =>
            {
                format!("{}; the policy did not see the body, as the route streams", decision.reason())
            }
            None => decision.reason(),
        }
    }
}

impl Refusal {
    pub fn status(&self) -> u16 {
        match self {
            Self::Denied(_) => 403,
            Self::BadPath(_) | Self::Ambiguous(_) => 400,
            Self::TooLarge(_) => 413,
        }
    }

    /// The `reason` of the answer and of the receipt.
    pub fn reason(&self) -> String {
        match self {
            Self::Denied(reason) => reason.clone(),
            Self::BadPath(problem) => format!("the path was not relayed: {problem}"),
            Self::Ambiguous(why) => format!("the request is ambiguous and was not relayed: {why}"),
            Self::TooLarge(limit) => format!("the request body is larger than {limit} bytes and was not relayed"),
        }
    }
}
