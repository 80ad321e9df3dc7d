//! The entries of the rules for a Cedar policy: severity, mistake, effect, a bad example and a good one.

use super::{RuleInfo, entry};
use crate::lint::Severity::{Error, Note, Warning};

pub const TEMPLATE: RuleInfo = entry(
    Error,
    "A policy has a slot, `?principal` or `?resource`.",
    "the door refuses the whole file",
    r#"permit(principal == ?principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
    r#"permit(principal == Agent::"buyer", action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
);

pub const UNKNOWN_ATTRIBUTE: RuleInfo = entry(
    Error,
    "An attribute is not in the context. Behind `has` too.",
    "reading it is an error, which denies the request, and `has` is always false",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.clas == "verified" };"#,
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
);

pub const UNKNOWN_HEADER: RuleInfo = entry(
    Error,
    "A header is not `user-agent`, `content-type`, `accept` or `host`, in lower case.",
    "reading it is an error, which denies the request, and `has` is always false",
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args.headers has "Accept"
};"#,
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args.headers has "accept"
};"#,
);

pub const TYPE_MISMATCH: RuleInfo = entry(
    Error,
    "An operator is given a value of the wrong type.",
    "evaluation fails there, which denies the request",
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.facts.arrival.rate.minute < "60"
};"#,
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.facts.arrival.rate.minute < 60
};"#,
);

pub const UNKNOWN_ACTION: RuleInfo = entry(
    Error,
    "An action, a resource or a value of `route` is no route.",
    "the test never holds: a permit allows nothing by it, and a forbid stops nothing",
    r#"permit(principal, action == Action::"refunds", resource)
when { context.facts.arrival.class == "verified" };"#,
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
);

pub const UNKNOWN_ENTITY_TYPE: RuleInfo = entry(
    Error,
    "An entity type is not `Agent`, `Action` or `Tool`.",
    "no request has such an entity, so the test never holds",
    r#"permit(principal == User::"buyer", action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
    r#"permit(principal == Agent::"buyer", action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
);

pub const IMPOSSIBLE_VALUE: RuleInfo = entry(
    Error,
    "A field is compared with a value that it never takes.",
    "the comparison is always false, with no error to show for it",
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args.method == "post"
};"#,
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args.method == "POST"
};"#,
);

pub const NOT_CONFIGURED: RuleInfo = entry(
    Error,
    "The policy reads a signal that `door.json` does not turn on, such as `challenge`, or the body under `authz`.",
    "reading it is an error, which denies the request, and `has` is always false",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.challenge.outcome == "passed" };"#,
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
);

pub const STREAMED_BODY: RuleInfo = entry(
    Warning,
    "A rule reads the body, its size or its digest, on a route that has `\"stream\": true`.",
    "the policy sees no body there, so a request that has one is refused wherever this rule matters",
    r#"permit(principal, action == Action::"upload", resource)
when { context.facts.arrival.class == "verified" && context.args.bodyBytes <= 1000000 };"#,
    r#"permit(principal, action == Action::"upload", resource)
when { context.facts.arrival.class == "verified" };"#,
)
.given(r#""routes": [{ "name": "upload", "methods": ["PUT"], "path": "/files/*", "stream": true }]"#);

pub const NO_PERMIT: RuleInfo = entry(
    Warning,
    "There is no permit, or a forbid applies to every request.",
    "every request is denied",
    r#"forbid(principal, action == Action::"refund", resource)
when { context.facts.arrival.class != "verified" };"#,
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
);

pub const LITERAL_TEXT: RuleInfo = entry(
    Warning,
    "A string is written as a wildcard, a regular expression, a path template, a URL or an address range, and is \
     compared letter for letter.",
    "the test is false for the requests that it seems to name: a forbid does not stop them, and a permit does not \
     allow them",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };
forbid(principal, action, resource)
when { context.args.path == "/refunds*" && context.facts.arrival.rate.burst > 5 };"#,
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };
forbid(principal, action, resource)
when { context.args.path like "/refunds*" && context.facts.arrival.rate.burst > 5 };"#,
);

pub const CONTRADICTION: RuleInfo = entry(
    Warning,
    "Two tests can never both hold, or never both fail. Or a policy needs a path or a method that its route never has.",
    "the condition is false for every request, with no error to show for it",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };
forbid(principal, action, resource)
when { principal == Agent::"scraper" && principal == Agent::"crawler" };"#,
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };
forbid(principal, action, resource)
when { principal == Agent::"scraper" || principal == Agent::"crawler" };"#,
);

pub const UNGUARDED_READ: RuleInfo = entry(
    Warning,
    "An attribute that can be missing is read without `has`.",
    "a request that lacks it is denied with an evaluation error, even if another permit allows it",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };
forbid(principal, action == Action::"refund", resource)
when { context.facts.arrival.declared == "scraper" };"#,
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };
forbid(principal, action == Action::"refund", resource)
when {
  context.facts.arrival has declared &&
  context.facts.arrival.declared == "scraper"
};"#,
);

pub const MIXED_TYPES: RuleInfo = entry(
    Warning,
    "One policy uses a value of the body or the query as two types.",
    "whichever type arrives, one of the uses fails, and an error denies the request",
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args.query has tag &&
  (context.args.query.tag == "a" || context.args.query.tag.contains("a"))
};"#,
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args.query has tag &&
  context.args.query.tag == "a"
};"#,
);

pub const TRUSTED_CLAIM: RuleInfo = entry(
    Warning,
    "A permit rests on `declared`, an unverified `subject`, or a signature that was not checked.",
    "anyone gets in by sending a header",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.subject == "buyer" };"#,
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.facts.arrival.subject == "buyer"
};"#,
);

pub const UNVERIFIED_AGENT: RuleInfo = entry(
    Warning,
    "A permit names an agent, and nothing requires a verified arrival.",
    "it is safe only because this door gives unverified callers the principal `unknown`; elsewhere the same text \
     trusts a name",
    r#"permit(principal == Agent::"buyer", action == Action::"refund", resource);"#,
    r#"permit(principal == Agent::"buyer", action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
);

pub const NO_LOWER_BOUND: RuleInfo = entry(
    Warning,
    "A permit bounds a number in the body from above, and nothing bounds it from below.",
    "a negative number passes, and the origin gets it as it came",
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args has body.amount &&
  context.args.body.amount <= 5000
};"#,
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args has body.amount &&
  context.args.body.amount > 0 &&
  context.args.body.amount <= 5000
};"#,
);

pub const BYPASSABLE_FORBID: RuleInfo = entry(
    Warning,
    "A forbid on the body or the query is all that stops a request, and a form body, a body over 64 KiB or a \
     repeated parameter gets past it. Only for a `door.json` that needs agent-custody itself: `door serve` withholds such requests.",
    "the request is allowed as if the forbid were not there",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };
forbid(principal, action == Action::"refund", resource)
when {
  context.args has body.amount &&
  context.args.body.amount > 5000
};"#,
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args has body.amount &&
  context.args.body.amount > 0 &&
  context.args.body.amount <= 5000
};"#,
)
.given(r#""behaviour": {}"#);

pub const UNREACHABLE_ROUTE: RuleInfo = entry(
    Warning,
    "No permit can allow a request on a route. One that the policy closes by name is left alone.",
    "every request on the route is denied",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
    r#"permit(principal, action in [Action::"refund", Action::"orders"], resource)
when { context.facts.arrival.class == "verified" };"#,
)
.given(
    r#""routes": [
  { "name": "refund", "methods": ["POST"], "path": "/refunds" },
  { "name": "orders", "methods": ["POST"], "path": "/orders" }
]"#,
);

pub const NOTHING_VERIFIES: RuleInfo = entry(
    Warning,
    "The policy requires a verified arrival, and the door trusts no key that could verify one.",
    "no request ever meets this condition",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.rate.minute <= 10 };"#,
)
.given(r#""trustedPrincipalKeys": []"#);

pub const UNUSED_CHALLENGE: RuleInfo = entry(
    Warning,
    "`challenge` is configured, and the policy never reads it.",
    "tokens are checked, and the outcome changes no decision",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" ||
  context.facts.arrival.challenge.outcome == "passed"
};"#,
)
.given(
    r#""challenge": {
  "provider": "turnstile", "siteKey": "0x4A", "secretEnv": "SHOP_SECRET", "hostnames": ["shop.example"]
}"#,
);

pub const REMOTE_ADDRESS: RuleInfo = entry(
    Warning,
    "`ip` is called on `remote`.",
    "a dual-stack listener sees IPv4 callers as `::ffff:a.b.c.d`; the error denies them all",
    r#"permit(principal, action == Action::"refund", resource)
when { ip(context.facts.arrival.remote).isInRange(ip("10.0.0.0/8")) };"#,
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.remote like "10.*" ||
  context.facts.arrival.remote like "::ffff:10.*"
};"#,
);

pub const UNKNOWN_RULE: RuleInfo = entry(
    Warning,
    "A `// lint:` comment names no rule.",
    "the comment allows nothing",
    r#"// lint: allow(open-writes)
permit(principal, action == Action::"refund", resource);"#,
    r#"// lint: allow(open-write)
permit(principal, action == Action::"refund", resource);"#,
);

pub const IDLE_GUARD: RuleInfo = entry(
    Note,
    "`has` tests for a later release's signal that this door does not have, as a policy for several doors may.",
    "the test is always false on this door, so what it guards is never checked",
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" }
unless {
  context.facts.arrival has admission &&
  context.facts.arrival.admission.lists.contains("blocked")
};"#,
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" }
unless { principal == Agent::"scraper" };"#,
);

pub const DECIMAL_NUMBER: RuleInfo = entry(
    Note,
    "A number in the body is compared. One with a fraction reaches the policy as a string.",
    "a value such as 12.50 is an evaluation error, which denies the request",
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args has body.amount &&
  context.args.body.amount > 0
};"#,
    r#"permit(principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args has body.amount &&
  [500, 1000, 2000].contains(context.args.body.amount)
};"#,
);

pub const OPEN_WRITE: RuleInfo = entry(
    Note,
    "A permit lets an arrival that presents nothing use a method that writes.",
    "anyone can make the origin act",
    r#"permit(principal, action == Action::"refund", resource);"#,
    r#"permit(principal, action == Action::"refund", resource)
when { context.facts.arrival.class == "verified" };"#,
);
