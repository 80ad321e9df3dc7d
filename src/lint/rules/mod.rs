//! The table of rules. `lint --explain` and `docs/lint-rules.md` are made from it, and tests run its examples.

mod door;
mod policy;
mod project;

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::Severity;
use crate::spelling;

pub struct RuleInfo {
    pub severity: Severity,
    /// The mistake.
    pub summary: &'static str,
    /// What would happen in production.
    pub effect: &'static str,
    pub example: Example,
}

/// For `door.json`, the members that matter; for the other files, the whole text.
pub struct Example {
    /// Members of `door.json` that a policy's example needs.
    pub given: Option<&'static str>,
    pub bad: &'static str,
    pub good: &'static str,
}

/// The kind of file that a rule's example is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Door,
    Policy,
    Project,
}

macro_rules! rules {
    ($($subject:ident { $($variant:ident $name:literal $entry:path,)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Rule { $($($variant,)*)* }

        impl Rule {
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            pub fn subject(self) -> Subject {
                match self { $($(Self::$variant => Subject::$subject,)*)* }
            }

            pub fn entry(self) -> &'static RuleInfo {
                match self { $($(Self::$variant => &$entry,)*)* }
            }
        }
    };
}

rules! {
    Door {
        Syntax "syntax" door::SYNTAX,
        UnknownKey "unknown-key" door::UNKNOWN_KEY,
        RepeatedKey "repeated-key" door::REPEATED_KEY,
        MissingKey "missing-key" door::MISSING_KEY,
        InvalidValue "invalid-value" door::INVALID_VALUE,
        ConflictingKeys "conflicting-keys" door::CONFLICTING_KEYS,
        RoutePath "route-path" door::ROUTE_PATH,
        OriginNotHttp "origin-not-http" door::ORIGIN_NOT_HTTP,
        MissingFile "missing-file" door::MISSING_FILE,
        InvalidKey "invalid-key" door::INVALID_KEY,
        InvalidList "invalid-list" door::INVALID_LIST,
        UnsetVariable "unset-variable" door::UNSET_VARIABLE,
        UnwritablePath "unwritable-path" door::UNWRITABLE_PATH,
        KeyPermissions "key-permissions" door::KEY_PERMISSIONS,
        InsecureOrigin "insecure-origin" door::INSECURE_ORIGIN,
        ObserveMode "observe-mode" door::OBSERVE_MODE,
        NoRoutes "no-routes" door::NO_ROUTES,
        ShadowedRoute "shadowed-route" door::SHADOWED_ROUTE,
        UnmatchablePath "unmatchable-path" door::UNMATCHABLE_PATH,
        UnmatchableHostname "unmatchable-hostname" door::UNMATCHABLE_HOSTNAME,
        UnknownRoute "unknown-route" door::UNKNOWN_ROUTE,
        UnmatchedRouteClash "unmatched-route-clash" door::UNMATCHED_ROUTE_CLASH,
        InlineCredential "inline-credential" door::INLINE_CREDENTIAL,
        ClearCapture "clear-capture" door::CLEAR_CAPTURE,
        UnknownCaptureField "unknown-capture-field" door::UNKNOWN_CAPTURE_FIELD,
        NonceNotRequired "nonce-not-required" door::NONCE_NOT_REQUIRED,
        TlsHeader "tls-header" door::TLS_HEADER,
        GetWithoutHead "get-without-head" door::GET_WITHOUT_HEAD,
        TrustProxy "trust-proxy" door::TRUST_PROXY,
        LogSeesReceipts "log-sees-receipts" door::LOG_SEES_RECEIPTS,
        Memory "memory" door::MEMORY,
        NoRevocation "no-revocation" door::NO_REVOCATION,
        UnboundRegistryKey "unbound-registry-key" door::UNBOUND_REGISTRY_KEY,
        NotServed "not-served" door::NOT_SERVED,
        NoPrincipalKeys "no-principal-keys" door::NO_PRINCIPAL_KEYS,
    }
    Policy {
        Template "template" policy::TEMPLATE,
        UnknownAttribute "unknown-attribute" policy::UNKNOWN_ATTRIBUTE,
        UnknownHeader "unknown-header" policy::UNKNOWN_HEADER,
        TypeMismatch "type-mismatch" policy::TYPE_MISMATCH,
        UnknownAction "unknown-action" policy::UNKNOWN_ACTION,
        UnknownEntityType "unknown-entity-type" policy::UNKNOWN_ENTITY_TYPE,
        ImpossibleValue "impossible-value" policy::IMPOSSIBLE_VALUE,
        StreamedBody "streamed-body" policy::STREAMED_BODY,
        NotConfigured "not-configured" policy::NOT_CONFIGURED,
        NoPermit "no-permit" policy::NO_PERMIT,
        LiteralText "literal-text" policy::LITERAL_TEXT,
        Contradiction "contradiction" policy::CONTRADICTION,
        UnguardedRead "unguarded-read" policy::UNGUARDED_READ,
        MixedTypes "mixed-types" policy::MIXED_TYPES,
        TrustedClaim "trusted-claim" policy::TRUSTED_CLAIM,
        UnverifiedAgent "unverified-agent" policy::UNVERIFIED_AGENT,
        NoLowerBound "no-lower-bound" policy::NO_LOWER_BOUND,
        BypassableForbid "bypassable-forbid" policy::BYPASSABLE_FORBID,
        UnreachableRoute "unreachable-route" policy::UNREACHABLE_ROUTE,
        NothingVerifies "nothing-verifies" policy::NOTHING_VERIFIES,
        UnusedChallenge "unused-challenge" policy::UNUSED_CHALLENGE,
        RemoteAddress "remote-address" policy::REMOTE_ADDRESS,
        UnknownRule "unknown-rule" policy::UNKNOWN_RULE,
        IdleGuard "idle-guard" policy::IDLE_GUARD,
        DecimalNumber "decimal-number" policy::DECIMAL_NUMBER,
        OpenWrite "open-write" policy::OPEN_WRITE,
    }
    Project {
        InvalidProject "invalid-project" project::INVALID_PROJECT,
        ThresholdAboveLimit "threshold-above-limit" project::THRESHOLD_ABOVE_LIMIT,
        BrokenSample "broken-sample" project::BROKEN_SAMPLE,
        IdleSetting "idle-setting" project::IDLE_SETTING,
        UnusedConnector "unused-connector" project::UNUSED_CONNECTOR,
        LocalUrl "local-url" project::LOCAL_URL,
    }
}

impl Subject {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Door => "door.json",
            Self::Policy => "policy.cedar",
            Self::Project => "frontdoor.toml",
        }
    }
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name).ok_or_else(|| {
            match spelling::nearest(name, Self::ALL.iter().map(|rule| rule.name())) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "`frontdoor lint --rules` lists the rules".into(),
            }
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

const fn entry(
    severity: Severity,
    summary: &'static str,
    effect: &'static str,
    bad: &'static str,
    good: &'static str,
) -> RuleInfo {
    RuleInfo { severity, summary, effect, example: Example { given: None, bad, good } }
}

impl RuleInfo {
    const fn given(mut self, members: &'static str) -> Self {
        self.example.given = Some(members);
        self
    }
}
