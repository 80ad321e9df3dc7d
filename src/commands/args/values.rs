//! How the command line spells the enums of the layers below it.

use clap::builder::PossibleValue;

use crate::door::arrival::{ChallengeOutcome, GrantStatus, SignatureStatus};
use crate::emissar::a2a::Version;
use crate::http::Scheme;
use crate::keys::Algorithm;
use crate::sign::request::{AgentForm, Draft};

/// Each variant has its word, then any aliases in brackets, then any help after a colon.
macro_rules! values {
    ($type:ty { $($variant:ident $word:literal $([$($alias:literal),+])? $(: $help:literal)?),+ $(,)? }) => {
        impl clap::ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),+]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($word)$(.aliases([$($alias),+]))?$(.help($help))?),+
                })
            }
        }
    };
}

values!(Scheme { Http "http", Https "https" });
values!(Version { V1 "1.0", V03 "0.3" });
values!(Algorithm {
    Ed25519 "ed25519" ["eddsa"],
    P256 "ecdsa-p256-sha256" ["p256", "p-256", "es256"],
    P384 "ecdsa-p384-sha384" ["p384", "p-384", "es384"],
    RsaPss "rsa-pss-sha512" ["rsa-pss", "rsa", "ps512"],
    RsaPkcs1 "rsa-v1_5-sha256" ["rs256"],
});
values!(AgentForm {
    Dictionary "dictionary": "sig1=\"https://…\", as the working group's draft has it",
    Legacy "legacy": "\"https://…\", as earlier drafts had it",
});
values!(Draft {
    V00 "00" ["0", "-00"]: "Signature-Agent names an origin, as Front Door expects",
    V01 "01" ["1", "-01"]: "Signature-Agent names the URL of the keys",
});
values!(GrantStatus {
    Verified "verified",
    OutOfScope "out-of-scope",
    Invalid "invalid",
    Absent "absent",
    Revoked "revoked",
    WrongSender "wrong-sender",
});
values!(SignatureStatus {
    Verified "verified",
    Invalid "invalid",
    Unavailable "unavailable",
    Unchecked "unchecked",
    Absent "absent",
});
values!(ChallengeOutcome { Passed "passed", Failed "failed", Unavailable "unavailable", Absent "absent" });

/// An empty id, as from an unset variable, would be the start of every id.
pub fn parse_id(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|id| !id.is_empty()).ok_or("the id is empty")
}
