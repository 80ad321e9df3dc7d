//! The members of an A2A 1.0 card, as `a2a.proto` defines them. Validation and signatures both read this table.

use Presence::{Optional, Plain, Required};
use Shape::{Flag, List, Map, Object, OneOf, Struct, Text, Url};

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Text,
    Url,
    Flag,
    /// An object with any members.
    Struct,
    List(&'static Shape),
    Map(&'static Shape),
    Object(&'static [Field]),
    /// An object with exactly one of these members.
    OneOf(&'static [Field]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Required,
    /// Being set to the default differs from being absent.
    Optional,
    /// The default means the same as being absent.
    Plain,
}

pub(super) type Field = (&'static str, Presence, Shape);

pub(super) const CARD: Shape = Object(&[
    ("name", Required, Text),
    ("description", Required, Text),
    ("version", Required, Text),
    ("supportedInterfaces", Required, List(&INTERFACE)),
    ("provider", Optional, PROVIDER),
    ("documentationUrl", Optional, Text),
    ("iconUrl", Optional, Text),
    ("capabilities", Required, CAPABILITIES),
    ("securitySchemes", Plain, Map(&SCHEME)),
    ("securityRequirements", Plain, List(&REQUIREMENT)),
    ("defaultInputModes", Required, TEXTS),
    ("defaultOutputModes", Required, TEXTS),
    ("skills", Required, List(&SKILL)),
]);

/// What is checked of a 0.3 card. Its lists may be empty.
pub(super) const CARD_03: Shape = Object(&[
    ("name", Required, Text),
    ("description", Required, Text),
    ("version", Required, Text),
    ("url", Required, Url),
    ("protocolVersion", Required, Text),
    ("preferredTransport", Plain, Text),
    ("additionalInterfaces", Plain, List(&Object(&[("url", Required, Text), ("transport", Required, Text)]))),
    ("supportedInterfaces", Plain, List(&INTERFACE)),
    ("provider", Optional, PROVIDER),
    ("capabilities", Required, CAPABILITIES),
    ("securitySchemes", Plain, Map(&Object(&[("type", Required, Text)]))),
    ("security", Plain, List(&Map(&TEXTS))),
    ("defaultInputModes", Required, TEXTS),
    ("defaultOutputModes", Required, TEXTS),
    ("skills", Required, List(&SKILL)),
]);

const TEXTS: Shape = List(&Text);
const DESCRIPTION: Field = ("description", Plain, Text);
const PROVIDER: Shape = Object(&[("organization", Required, Text), ("url", Required, Url)]);
const REQUIREMENT: Shape = Object(&[("schemes", Plain, Map(&Object(&[("list", Plain, TEXTS)])))]);

/// A gRPC address is a host and a port, and a custom binding may have any scheme.
const INTERFACE: Shape = Object(&[
    ("url", Required, Text),
    ("protocolBinding", Required, Text),
    ("protocolVersion", Required, Text),
    ("tenant", Plain, Text),
]);

const CAPABILITIES: Shape = Object(&[
    ("streaming", Optional, Flag),
    ("pushNotifications", Optional, Flag),
    ("extendedAgentCard", Optional, Flag),
    ("extensions", Plain, List(&EXTENSION)),
]);

const EXTENSION: Shape =
    Object(&[("uri", Plain, Text), DESCRIPTION, ("required", Plain, Flag), ("params", Optional, Struct)]);

const SKILL: Shape = Object(&[
    ("id", Required, Text),
    ("name", Required, Text),
    ("description", Required, Text),
    ("tags", Required, TEXTS),
    ("examples", Plain, TEXTS),
    ("inputModes", Plain, TEXTS),
    ("outputModes", Plain, TEXTS),
    ("securityRequirements", Plain, List(&REQUIREMENT)),
]);

const SCHEME: Shape = OneOf(&[
    ("apiKeySecurityScheme", Optional, Object(&[DESCRIPTION, ("location", Required, Text), ("name", Required, Text)])),
    (
        "httpAuthSecurityScheme",
        Optional,
        Object(&[DESCRIPTION, ("scheme", Required, Text), ("bearerFormat", Plain, Text)]),
    ),
    (
        "oauth2SecurityScheme",
        Optional,
        Object(&[DESCRIPTION, ("flows", Required, FLOWS), ("oauth2MetadataUrl", Plain, Text)]),
    ),
    ("openIdConnectSecurityScheme", Optional, Object(&[DESCRIPTION, ("openIdConnectUrl", Required, Url)])),
    ("mtlsSecurityScheme", Optional, Object(&[DESCRIPTION])),
]);

const TOKEN_URL: Field = ("tokenUrl", Required, Url);
const REFRESH_URL: Field = ("refreshUrl", Plain, Text);
const SCOPES: Field = ("scopes", Required, Map(&Text));
const OLD_SCOPES: Field = ("scopes", Plain, Map(&Text));

const FLOWS: Shape = OneOf(&[
    (
        "authorizationCode",
        Optional,
        Object(&[("authorizationUrl", Required, Url), TOKEN_URL, REFRESH_URL, SCOPES, ("pkceRequired", Plain, Flag)]),
    ),
    ("clientCredentials", Optional, Object(&[TOKEN_URL, REFRESH_URL, SCOPES])),
    ("deviceCode", Optional, Object(&[("deviceAuthorizationUrl", Required, Url), TOKEN_URL, REFRESH_URL, SCOPES])),
    ("implicit", Optional, Object(&[("authorizationUrl", Plain, Text), REFRESH_URL, OLD_SCOPES])),
    ("password", Optional, Object(&[("tokenUrl", Plain, Text), REFRESH_URL, OLD_SCOPES])),
]);

/// The path of a member, as messages name it.
pub(super) fn path(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.into() } else { format!("{parent}.{name}") }
}
