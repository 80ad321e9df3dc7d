//! The entries of the rules for `door.json`: severity, mistake, effect, a bad example and a good one.

use super::{RuleInfo, entry};
use crate::lint::Severity::{Error, Note, Warning};

pub const SYNTAX: RuleInfo = entry(
    Error,
    "A file does not parse, or is past a limit of size or nesting. In `door.json` a byte-order mark, a comment \
     and a trailing comma count.",
    "the file is refused: nothing starts with it, and a running door keeps its old policy",
    r#""precommit": ["refund",]"#,
    r#""precommit": ["refund"]"#,
);

pub const UNKNOWN_KEY: RuleInfo = entry(
    Error,
    "A key that is not known, at any depth.",
    "the door drops the key without a word, and keeps the default",
    r#""maxBodyByte": 4096"#,
    r#""maxBodyBytes": 4096"#,
);

pub const REPEATED_KEY: RuleInfo = entry(
    Error,
    "An object has the same key twice.",
    "the earlier value is lost without a word",
    r#""maxBodyBytes": 4096,
"maxBodyBytes": 8192"#,
    r#""maxBodyBytes": 8192"#,
);

pub const MISSING_KEY: RuleInfo = entry(
    Error,
    "A required key is left out.",
    "the door does not start",
    r#""identity": {}"#,
    r#""identity": { "keyFile": "keys/door.key" }"#,
);

pub const INVALID_VALUE: RuleInfo = entry(
    Error,
    "A value has the wrong type, or is out of range.",
    "the door does not start",
    r#""maxBodyBytes": "4096""#,
    r#""maxBodyBytes": 4096"#,
);

pub const CONFLICTING_KEYS: RuleInfo = entry(
    Error,
    "Keys that are valid alone do not go together, such as two routes of one name, or encrypted capture with no \
     key.",
    "the door does not start",
    r#""capture": { "refund": { "args": { "mode": "encrypted" } } }"#,
    r#""capture": { "refund": { "args": { "mode": "encrypted" } } },
"captureKeyEnv": "CAPTURE_KEY""#,
);

pub const ROUTE_PATH: RuleInfo = entry(
    Error,
    "A route's path is not an exact path, a prefix ending in `/*`, or `*`.",
    "the door does not start",
    r#""routes": [
  { "name": "api", "path": "/api*" }
]"#,
    r#""routes": [
  { "name": "api", "path": "/api/*" }
]"#,
);

pub const ORIGIN_NOT_HTTP: RuleInfo = entry(
    Error,
    "The origin's scheme is not HTTP. `localhost:3000` parses as a URL whose scheme is `localhost`.",
    "the door starts, and every allowed request fails",
    r#""origin": { "url": "localhost:3000" }"#,
    r#""origin": { "url": "http://localhost:3000" }"#,
);

pub const MISSING_FILE: RuleInfo = entry(
    Error,
    "The policy, a key or the admission lists are not where the configuration says.",
    "the door does not start",
    r#""trustedPrincipalKeys": ["principal.pub"]"#,
    r#""trustedPrincipalKeys": ["keys/principal.pub"]"#,
);

pub const INVALID_KEY: RuleInfo = entry(
    Error,
    "A key does not load, is not Ed25519, or is the wrong half of its pair; or the capture key is malformed.",
    "the door does not start",
    r#""trustedPrincipalKeys": ["keys/principal.key"]"#,
    r#""trustedPrincipalKeys": ["keys/principal.pub"]"#,
);

pub const INVALID_LIST: RuleInfo = entry(
    Error,
    "The file of revoked grants or of admission lists is malformed.",
    "the door refuses the file",
    r#""revokedGrants": "admission.json""#,
    r#""revokedGrants": "revoked.json""#,
);

pub const UNSET_VARIABLE: RuleInfo = entry(
    Error,
    "A variable that the door reads at start-up is unset or empty.",
    "the door does not start",
    r#""origin": { "url": "http://127.0.0.1:3000", "headerEnv": { "x-door": "$SHOP_SECRET" } }"#,
    r#""origin": { "url": "http://127.0.0.1:3000", "headerEnv": { "x-door": "SHOP_SECRET" } }"#,
);

pub const UNWRITABLE_PATH: RuleInfo = entry(
    Error,
    "The receipts or the log cannot be written where the configuration says.",
    "no receipt can be written, so the door cannot serve",
    r#""receiptsDir": "policy.cedar/receipts""#,
    r#""receiptsDir": "data/receipts""#,
);

pub const KEY_PERMISSIONS: RuleInfo = entry(
    Warning,
    "Other users have access to the door's private key.",
    "whoever reads the key can forge receipts",
    r#""identity": { "keyFile": "keys/world-readable.key" }"#,
    r#""identity": { "keyFile": "keys/door.key" }"#,
);

pub const INSECURE_ORIGIN: RuleInfo = entry(
    Warning,
    "The origin is on another machine, and is reached over plain HTTP.",
    "requests, and the door's own secret headers, cross the network unencrypted",
    r#""origin": { "url": "http://shop.example" }"#,
    r#""origin": { "url": "https://shop.example" }"#,
);

pub const OBSERVE_MODE: RuleInfo = entry(
    Warning,
    "The door is in observe mode.",
    "every request is relayed, whatever the policy decides",
    r#""mode": "observe""#,
    r#""mode": "enforce""#,
);

pub const NO_ROUTES: RuleInfo = entry(
    Warning,
    "No route is defined.",
    "every request has the same action, so the policy cannot tell them apart by it",
    r#""routes": []"#,
    r#""routes": [
  { "name": "api", "path": "/api/*" }
]"#,
);

pub const SHADOWED_ROUTE: RuleInfo = entry(
    Warning,
    "Earlier routes take every request that this one would.",
    "its requests are decided under another name, and policies for it never apply",
    r#""routes": [
  { "name": "api", "path": "/api/*" },
  { "name": "admin", "path": "/api/admin/*" }
]"#,
    r#""routes": [
  { "name": "admin", "path": "/api/admin/*" },
  { "name": "api", "path": "/api/*" }
]"#,
);

pub const UNMATCHABLE_PATH: RuleInfo = entry(
    Warning,
    "A route's path holds `%`, `//`, `?` or a dot segment.",
    "the requests that it seems to describe fall under another route",
    r#""routes": [
  { "name": "prices", "path": "/price%20list" }
]"#,
    r#""routes": [
  { "name": "prices", "path": "/price list" }
]"#,
);

pub const UNMATCHABLE_HOSTNAME: RuleInfo = entry(
    Warning,
    "One of `challenge.hostnames` is a URL or a wildcard. They are compared whole with a bare host name.",
    "a person who solves the challenge there is recorded as `failed`",
    r#""challenge": {
  "provider": "turnstile", "siteKey": "0x4A", "secretEnv": "SHOP_SECRET", "hostnames": ["*.shop.example"]
}"#,
    r#""challenge": {
  "provider": "turnstile", "siteKey": "0x4A", "secretEnv": "SHOP_SECRET", "hostnames": ["www.shop.example"]
}"#,
);

pub const UNKNOWN_ROUTE: RuleInfo = entry(
    Warning,
    "A name in `precommit` or `capture` is no route.",
    "the setting applies to no request",
    r#""precommit": ["catalog"]"#,
    r#""precommit": ["catalogue"]"#,
);

pub const UNMATCHED_ROUTE_CLASH: RuleInfo = entry(
    Warning,
    "`unmatchedRoute` is also a route's name.",
    "whatever is permitted on that route is permitted on every path that matches none",
    r#""unmatchedRoute": "catalogue""#,
    r#""unmatchedRoute": "other""#,
);

pub const INLINE_CREDENTIAL: RuleInfo = entry(
    Warning,
    "A credential is written into `origin.headers` or `origin.url`.",
    "whoever can read the file or its history can reach the origin as the door",
    r#""origin": { "url": "http://127.0.0.1:3000", "headers": { "authorization": "Bearer abc123" } }"#,
    r#""origin": { "url": "http://127.0.0.1:3000", "headerEnv": { "authorization": "SHOP_SECRET" } }"#,
);

pub const CLEAR_CAPTURE: RuleInfo = entry(
    Warning,
    "The capture rule for `*` withholds nothing, which turns the private default off.",
    "every query and JSON body is written into receipts and the log, in clear and for good",
    r#""capture": { "*": {} }"#,
    r#""capture": { "*": { "args": { "mode": "digest" } } }"#,
);

pub const UNKNOWN_CAPTURE_FIELD: RuleInfo = entry(
    Warning,
    "`clear` names a field that is not there.",
    "the field that was meant stays withheld",
    r#""capture": { "refund": { "args": { "mode": "digest", "clear": ["methd"] } } }"#,
    r#""capture": { "refund": { "args": { "mode": "digest", "clear": ["method"] } } }"#,
);

pub const NONCE_NOT_REQUIRED: RuleInfo = entry(
    Warning,
    "`webBotAuth.requireNonce` is off.",
    "a captured signature can be replayed until it is too old",
    r#""webBotAuth": { "authorities": ["shop.example"], "requireNonce": false }"#,
    r#""webBotAuth": { "authorities": ["shop.example"] }"#,
);

pub const TLS_HEADER: RuleInfo = entry(
    Warning,
    "`behaviour.tlsHeader` is set.",
    "unless the proxy overwrites that header, a caller chooses its own fingerprint",
    r#""trustProxy": true,
"behaviour": { "tlsHeader": "x-ja4" }"#,
    r#""behaviour": {}"#,
);

pub const GET_WITHOUT_HEAD: RuleInfo = entry(
    Note,
    "A route takes GET and not HEAD.",
    "HEAD requests, as from monitors and link checkers, fall under another route",
    r#""routes": [
  { "name": "page", "methods": ["GET"], "path": "/" }
]"#,
    r#""routes": [
  { "name": "page", "methods": ["GET", "HEAD"], "path": "/" }
]"#,
);

pub const TRUST_PROXY: RuleInfo = entry(
    Note,
    "`trustProxy` is on. The files cannot show whether a proxy stands in front.",
    "with no proxy in front, a caller chooses its own address, and so escapes rate limits",
    r#""trustProxy": true"#,
    r#""trustProxy": false"#,
);

pub const LOG_SEES_RECEIPTS: RuleInfo = entry(
    Note,
    "A remote log is not `hashOnly`.",
    "the log's operator can read all that a receipt shows",
    r#""log": { "url": "https://log.example", "keys": ["keys/log.pub"] }"#,
    r#""log": { "url": "https://log.example", "keys": ["keys/log.pub"], "hashOnly": true }"#,
);

pub const MEMORY: RuleInfo = entry(
    Note,
    "The limits that are set let bodies in flight take 4 GiB or more.",
    "the door holds each request and response whole, so a burst of large ones can exhaust its memory",
    r#""maxInFlight": 4096"#,
    r#""maxInFlight": 4096,
"maxBodyBytes": 65536,
"maxResponseBytes": 262144"#,
);

pub const NO_REVOCATION: RuleInfo = entry(
    Note,
    "A door of a later release trusts grants, and has no `revokedGrants`.",
    "a grant that leaks works until it expires",
    r#""webBotAuth": { "authorities": ["shop.example"] }"#,
    r#""webBotAuth": { "authorities": ["shop.example"] },
"revokedGrants": "revoked.json""#,
);

pub const UNBOUND_REGISTRY_KEY: RuleInfo = entry(
    Note,
    "Several registries are trusted, and a key is not bound to its own.",
    "that registry can issue passports in another's name",
    r#""webBotAuth": { "authorities": ["shop.example"] },
"trustedRegistryKeys": [
  { "key": "keys/registry.pub", "registry": "https://registry.example/" },
  "keys/other.pub"
]"#,
    r#""webBotAuth": { "authorities": ["shop.example"] },
"trustedRegistryKeys": [
  { "key": "keys/registry.pub", "registry": "https://registry.example/" },
  { "key": "keys/other.pub", "registry": "https://other.example/" }
]"#,
);

pub const NOT_SERVED: RuleInfo = entry(
    Note,
    "A key is valid on upstream's later releases, and `frontdoor door serve` does not run it.",
    "`frontdoor door serve` refuses the file",
    r#""admissionLists": "admission.json""#,
    r#""revokedGrants": "revoked.json""#,
);

pub const NO_PRINCIPAL_KEYS: RuleInfo = entry(
    Note,
    "`trustedPrincipalKeys` is empty.",
    "no grant can verify an arrival",
    r#""trustedPrincipalKeys": []"#,
    r#""trustedPrincipalKeys": ["keys/principal.pub"]"#,
);
