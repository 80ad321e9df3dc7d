//! The entries of the rules for `frontdoor.toml`: severity, mistake, effect, a bad example and a good one.

use super::{RuleInfo, entry};
use crate::lint::Severity::{Error, Note, Warning};

pub const INVALID_PROJECT: RuleInfo = entry(
    Error,
    "`frontdoor.toml` has a wrong value or lacks a key, such as `amountLimit` with no `amountField`.",
    "the mock, and every other command that reads the file, refuses it",
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "demo"

[[skills]]
id = "refund"
connector = "ops"
amountLimit = 5000"#,
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "demo"

[[skills]]
id = "refund"
connector = "ops"
amountField = "amount"
amountLimit = 5000"#,
);

pub const THRESHOLD_ABOVE_LIMIT: RuleInfo = entry(
    Warning,
    "`reviewAmountOver` is at or above `amountLimit`.",
    "a request that large is rejected first, so none goes to a person",
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "demo"

[[skills]]
id = "refund"
connector = "ops"
amountField = "amount"
amountLimit = 500
reviewAmountOver = 5000"#,
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "demo"

[[skills]]
id = "refund"
connector = "ops"
amountField = "amount"
amountLimit = 5000
reviewAmountOver = 500"#,
);

pub const BROKEN_SAMPLE: RuleInfo = entry(
    Warning,
    "A `sample` breaks its skill's rules or has an unknown placeholder, or a `reviewSample` would not go to review.",
    "`smoke` fails, or rehearses something else than it says",
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "demo"

[[skills]]
id = "refund"
connector = "ops"
requiredFields = ["orderId"]
sample = { order = "PO-1" }"#,
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "demo"

[[skills]]
id = "refund"
connector = "ops"
requiredFields = ["orderId"]
sample = { orderId = "PO-1" }"#,
);

pub const IDLE_SETTING: RuleInfo = entry(
    Warning,
    "A setting lacks the one that it needs: `stepUp` without `callers`, or `tool` without an MCP connector.",
    "the setting has no effect",
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "demo"

[[skills]]
id = "refund"
connector = "ops"
stepUp = true"#,
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "demo"

[[skills]]
id = "refund"
connector = "ops"
callers = "signed"
stepUp = true"#,
);

pub const UNUSED_CONNECTOR: RuleInfo = entry(
    Warning,
    "No skill uses a connector.",
    "no request reaches that system",
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "demo"

[connectors.old]
kind = "demo"

[[skills]]
id = "refund"
connector = "ops""#,
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "demo"

[[skills]]
id = "refund"
connector = "ops""#,
);

pub const LOCAL_URL: RuleInfo = entry(
    Note,
    "A connector's or the notices' URL is not HTTPS on a public name and port 443.",
    "it works with the mock, and not in the pilot",
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "webhook"
url = "http://127.0.0.1:3000/hook"

[[skills]]
id = "refund"
connector = "ops""#,
    r#"[tenant]
id = "acme"

[connectors.ops]
kind = "webhook"
url = "https://api.acme.example/hook"

[[skills]]
id = "refund"
connector = "ops""#,
);
