//! Which route a request falls under. The route's name is the policy's action.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The door answers a GET of exactly this target itself, before any route.
pub const WELL_KNOWN: &str = "/.well-known/agent-custody-door";

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Route {
    /// The policy's action, and a grant's scope.
    #[schemars(length(min = 1))]
    pub name: String,
    /// Left out, it takes every method. GET does not bring HEAD with it.
    #[schemars(length(min = 1))]
    pub methods: Option<Vec<Method>>,
    /// An exact path (/refunds), a prefix (/api/*, which takes /api too), or * for every path.
    #[schemars(pattern(r"^(\*|/[^*]*(/\*)?)$"))]
    pub path: String,
    /// Streams bodies of any size both ways, and WebSockets. The policy sees no body. Only frontdoor's door knows this key.
    #[serde(default)]
    pub stream: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    Get,
    Head,
    Post,
    Put,
    Patch,
    Delete,
    Options,
}

/// A route's path, without a trailing `/` or `/*`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pattern<'a> {
    Any,
    Prefix(&'a str),
    Exact(&'a str),
}

impl Route {
    /// `None` for a path that the door refuses to start with.
    pub fn pattern(&self) -> Option<Pattern<'_>> {
        Pattern::parse(&self.path)
    }

    pub fn takes(&self, method: &str) -> bool {
        self.methods.as_ref().is_none_or(|methods| methods.iter().any(|taken| taken.as_str() == method))
    }

    pub fn matches(&self, method: &str, path: &str) -> bool {
        self.takes(method) && self.pattern().is_some_and(|pattern| pattern.matches(path))
    }
}

impl Method {
    pub const ALL: [Self; 7] = [Self::Get, Self::Head, Self::Post, Self::Put, Self::Patch, Self::Delete, Self::Options];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Head => "HEAD",
            Self::Post => "POST",
            Self::Put => "PUT",
            Self::Patch => "PATCH",
            Self::Delete => "DELETE",
            Self::Options => "OPTIONS",
        }
    }
}

impl<'a> Pattern<'a> {
    pub fn parse(path: &'a str) -> Option<Self> {
        let is_plain = |stem: &str| stem.starts_with('/') && !stem.contains('*');
        match path.strip_suffix("/*") {
            Some(stem) => is_plain(stem).then_some(Self::Prefix(stem)),
            None if path == "*" => Some(Self::Any),
            None => is_plain(path).then(|| Self::Exact(without_trailing_slash(path))),
        }
    }

    /// `path` is decoded, as in [`Target`].
    pub fn matches(self, path: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Prefix(stem) => path.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('/')),
            Self::Exact(exact) => without_trailing_slash(path) == exact,
        }
    }
}

fn without_trailing_slash(path: &str) -> &str {
    path.strip_suffix('/').filter(|rest| !rest.is_empty()).unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_ends_at_a_segment_and_a_trailing_slash_does_not_count() {
        let matches = |pattern, path| Pattern::parse(pattern).unwrap().matches(path);
        for (pattern, path) in
            [("/api/*", "/api"), ("/api/*", "/api/"), ("/api/*", "/api/a/b"), ("/a", "/a/"), ("/", "/")]
        {
            assert!(matches(pattern, path), "{pattern} {path}");
        }
        for (pattern, path) in [("/api/*", "/apis"), ("/a", "/a/b"), ("/a", "/A"), ("/", "/a")] {
            assert!(!matches(pattern, path), "{pattern} {path}");
        }
    }

    #[test]
    fn a_star_stands_only_alone_or_as_the_last_of_several_segments() {
        assert_eq!(["/*", "/api*", "/a/*/b", "api", ""].map(Pattern::parse), [None; 5]);
    }
}
