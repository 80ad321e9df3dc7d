//! The paths that an origin may take a request for.

use icu_normalizer::ComposingNormalizerBorrowed;
use percent_encoding::percent_decode_str;

use super::TOO_MANY;
use super::values::{Reading, fold};
use crate::door::config::Config;
use crate::door::policy::{Glob, Policy};
use crate::door::routes::Pattern;

/// What it does, as it completes "some origins …".
type Rewrite = (&'static str, fn(&str) -> Option<String>);

/// These change which resource is meant.
const REWRITES: [Rewrite; 6] = [
    ("drop `;parameters` from a path", |path| {
        path.contains(';').then(|| each_segment(path, |segment| segment.split(';').next().unwrap_or_default()))
    }),
    ("end a path at `;`", |path| path.split_once(';').map(|(start, _)| start.into())),
    ("end a path at a decoded `?`, `#` or control character", |path| {
        path.split_once(|it: char| it.is_control() || "?#".contains(it)).map(|(start, _)| start.into())
    }),
    ("decode a path a second time", |path| {
        path.contains('%').then(|| percent_decode_str(path).decode_utf8_lossy().into())
    }),
    ("trim spaces and dots from a path's segments", |path| {
        Some(each_segment(path, |segment| {
            match segment.trim_matches(|it: char| it.is_whitespace() || it.is_control()) {
                dots @ ("." | "..") => dots,
                name => name.trim_end_matches(['.', ' ']),
            }
        }))
    }),
    ("normalise a path's Unicode", |path| {
        (!path.is_ascii()).then(|| ComposingNormalizerBorrowed::new_nfkc().normalize(path).into())
    }),
];

/// These only widen what a handler takes. They count where the result is a path that a route or a rule names.
const LOOSENINGS: [Rewrite; 4] = [
    ("ignore a trailing slash", |path| Some(path.strip_suffix('/').map_or_else(|| format!("{path}/"), Into::into))),
    ("take a path's extension for a format", |path| {
        let (stem, extension) = path.trim_end_matches('/').rsplit_once('.')?;
        (!extension.contains('/') && !stem.ends_with('/')).then(|| stem.into())
    }),
    ("route on what follows a PHP script's name", |path| Some(path[script_end(path)?..].into())),
    ("run the PHP script that a path starts with", |path| Some(path[..script_end(path)?].into())),
];

const MAX_PATHS: usize = 32;

/// `starts` come first.
pub fn all(
    config: &Config,
    policy: &Policy,
    method: &str,
    starts: &[Reading<String>],
) -> Result<Vec<Reading<String>>, String> {
    let mut paths = starts.to_vec();
    let mut next = 0;
    while let Some(Reading { value: path, why }) = paths.get(next).cloned() {
        let mut found = Vec::new();
        for (what, rewrite) in REWRITES {
            if let Some(changed) = rewrite(&path).filter(|changed| *changed != path) {
                let (resolved, climbs_out) = resolve(&changed);
                // No rule is about what lies outside, and servlet containers do go there.
                if climbs_out
                    && what == REWRITES[0].0
                    && config.origin.as_ref().is_some_and(|origin| origin.url.path() != "/")
                {
                    return Err(format!("some origins {what}, and this one then leads out of the origin's own"));
                }
                found.push((what, resolved));
            }
        }
        let route = config.routes.iter().find(|route| route.matches(method, &path));
        let is_named = route.is_some_and(|route| matches!(route.pattern(), Some(Pattern::Exact(_))));
        let loose = LOOSENINGS.iter().enumerate().filter(|(index, _)| *index == 0 || !is_named);
        let loose: Vec<_> = loose.filter_map(|(_, (what, loosen))| Some((*what, loosen(&path)?))).collect();
        for name in names(config, policy, method, route.map_or(&config.unmatched_route, |route| &route.name)) {
            if name.spelling(&path).is_some_and(|spelt| spelt == path) {
                continue;
            }
            let candidates =
                [("ignore the case of a path", &path)].into_iter().chain(loose.iter().map(|(what, it)| (*what, it)));
            found.extend(candidates.filter_map(|(what, path)| Some((what, name.spelling(path)?))).take(1));
        }
        for (what, value) in found {
            if paths.iter().all(|earlier| earlier.value != value) {
                paths.push(Reading { value, why: [&why[..], &[format!("some origins {what}")]].concat() });
            }
        }
        next += 1;
        if paths.len() > MAX_PATHS {
            return Err(TOO_MANY.into());
        }
    }
    Ok(paths)
}

/// A path as a route or a rule writes it.
enum Name<'a> {
    Route(Pattern<'a>),
    Rule(&'a Glob),
}

fn names<'a>(config: &'a Config, policy: &'a Policy, method: &'a str, route: &str) -> impl Iterator<Item = Name<'a>> {
    let routes = config.routes.iter().filter(move |route| route.takes(method)).filter_map(|route| route.pattern());
    let reads = policy.reads(route);
    let compared = [&["args", "path"][..], &["facts", "arrival", "path"]].into_iter().filter_map(|it| reads.at(it));
    routes.map(Name::Route).chain(compared.flat_map(|it| &it.uses.patterns).map(Name::Rule))
}

impl Name<'_> {
    /// The path in this name's capitals, if it matches but for those.
    fn spelling(&self, path: &str) -> Option<String> {
        match self {
            Self::Route(pattern @ (Pattern::Exact(stem) | Pattern::Prefix(stem))) => {
                Some(format!("{stem}{}", after(path, stem)?)).filter(|spelt| pattern.matches(spelt))
            }
            Self::Route(Pattern::Any) => None,
            Self::Rule(pieces) => {
                let (first, others) = pieces.split_first()?;
                let mut spelt = first.clone();
                let mut rest = after(path, first)?;
                for (index, piece) in others.iter().enumerate() {
                    let is_last = index + 1 == others.len();
                    let mut starts = rest.char_indices().map(|(at, _)| at).chain([rest.len()]);
                    let found =
                        |at: usize| Some((at, after(&rest[at..], piece).filter(|it| !is_last || it.is_empty())?));
                    let (at, following) = starts.find_map(found)?;
                    spelt.extend([&rest[..at], piece]);
                    rest = following;
                }
                rest.is_empty().then_some(spelt)
            }
        }
    }
}

/// What follows `start` in the text, whatever their case.
fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    start.chars().all(|wanted| rest.next().is_some_and(|it| fold(it) == fold(wanted))).then_some(rest.as_str())
}

fn each_segment(path: &str, change: fn(&str) -> &str) -> String {
    Vec::from_iter(path.split('/').map(change)).join("/")
}

fn script_end(path: &str) -> Option<usize> {
    path.to_ascii_lowercase().find(".php/").map(|at| at + ".php".len())
}

/// Without dot segments and empty ones, and whether a `..` went above the root.
pub fn resolve(path: &str) -> (String, bool) {
    let mut segments = Vec::new();
    let mut climbs_out = false;
    for segment in path.split(['/', '\\']) {
        match segment {
            "" | "." => {}
            ".." => climbs_out |= segments.pop().is_none(),
            name => segments.push(name),
        }
    }
    let slash = if path.ends_with('/') && !segments.is_empty() { "/" } else { "" };
    (format!("/{}{slash}", segments.join("/")), climbs_out)
}
