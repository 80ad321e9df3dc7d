//! Routes that can never match, or never be allowed, and names that are no route.

use std::collections::{HashMap, HashSet};

use super::Review;
use crate::door::lint::policy::Checked;
use crate::door::routes::{Method, Pattern, Route};
use crate::lint::Rule;
use crate::spelling;

/// For each pattern, the first route that takes each method. `None` is any method beyond the seven.
type Taken<'a> = HashMap<(Pattern<'a>, Option<Method>), &'a Route>;

impl<'a> Review<'a> {
    pub(super) fn routes(&mut self, policy: Option<&Checked>) {
        let config = self.config;
        if config.routes.is_empty() {
            self.add(
                Rule::NoRoutes,
                "routes",
                "no route is defined",
                "add a route for each part of the site that the policy should tell apart",
            );
        }
        let mut taken = Taken::new();
        let mut named = HashSet::new();
        for (index, route) in config.routes.iter().enumerate() {
            let key = format!("routes[{index}]");
            let is_first_of_its_name = named.insert(&route.name);
            if self.doubts.has(&key) || !self.can_match(&key, route, &mut taken) {
                continue;
            }
            if route.name == config.unmatched_route {
                let at = if self.file.value_span("unmatchedRoute").is_some() {
                    "unmatchedRoute".into()
                } else {
                    format!("{key}.name")
                };
                let message = format!("`{}` names both a route and the requests that match none", route.name);
                self.add(Rule::UnmatchedRouteClash, &at, message, "give `unmatchedRoute` a name of its own");
            } else if is_first_of_its_name && policy.is_some_and(|policy| policy.unreachable.contains(&route.name)) {
                let message = format!("no permit can allow a request on the route `{}`", route.name);
                let help =
                    format!("add a permit for `Action::{:?}`, or a forbid if it is meant to be closed", route.name);
                self.add(Rule::UnreachableRoute, &format!("{key}.name"), message, help);
            }
        }
        self.heads(&taken);
        self.route_names();
    }

    /// Adds the route to `taken`, or reports why no request gets to it.
    fn can_match(&mut self, key: &str, route: &'a Route, taken: &mut Taken<'a>) -> bool {
        let Some(pattern) = route.pattern() else { return false };
        const RESOLVED: &str = "write the path that it leads to: requests are resolved before they are matched";
        let oddities = [
            ("?", "remove the query, and test `context.args.query` in the policy"),
            ("%", "write the path decoded: requests are decoded before they are matched"),
            ("//", "write one slash: a request's empty segments are merged before it is matched"),
            ("/./", RESOLVED),
            ("/../", RESOLVED),
        ];
        if let Some((oddity, help)) = oddities.iter().find(|(oddity, _)| route.path.contains(oddity)) {
            self.add(Rule::UnmatchablePath, &format!("{key}.path"), format!("the path holds `{oddity}`"), *help);
            return false;
        }
        let methods: Vec<_> = match &route.methods {
            Some(methods) => methods.iter().copied().map(Some).collect(),
            None => Method::ALL.into_iter().map(Some).chain([None]).collect(),
        };
        let covering = covering(pattern);
        let taker = |method| covering.iter().find_map(|pattern| taken.get(&(*pattern, method)));
        if let Some(takers) = methods.iter().map(|method| taker(*method)).collect::<Option<Vec<_>>>() {
            let names: indexmap::IndexSet<_> = takers.iter().map(|route| route.name.as_str()).collect();
            let names = Vec::from_iter(names).join("` and `");
            let message = format!("every request for the route `{}` is taken first by `{names}`", route.name);
            self.add(Rule::ShadowedRoute, key, message, format!("move it above `{names}`: the first match wins"));
            return false;
        }
        for method in methods {
            taken.entry((pattern, method)).or_insert(route);
        }
        true
    }

    fn heads(&mut self, taken: &Taken) {
        for (index, route) in self.config.routes.iter().enumerate() {
            let is_its = |method| route.pattern().and_then(|pattern| taken.get(&(pattern, Some(method))));
            if is_its(Method::Get).is_some_and(|first| std::ptr::eq(*first, route)) && is_its(Method::Head).is_none() {
                let message = format!("the route `{}` takes GET and not HEAD", route.name);
                self.add(Rule::GetWithoutHead, &format!("routes[{index}].methods"), message, "add \"HEAD\"");
            }
        }
    }

    fn route_names(&mut self) {
        let (config, known) = (self.config, self.config.route_names());
        let listed = |key: &'static str, names: &'a [String]| {
            names.iter().enumerate().map(move |(index, name)| (format!("{key}[{index}]"), name))
        };
        let captured = config.capture.keys().map(|name| (format!("capture.{name}"), name));
        let asked = config.partner.iter().flat_map(|partner| listed("partner.routes", &partner.routes));
        let is_unknown = |name: &str| name != "*" && !name.is_empty() && !known.contains(name);
        let named = listed("precommit", &config.precommit).chain(captured).chain(asked);
        let are_all_known = self.door.are_routes_known;
        for (count, (key, name)) in named.filter(|(_, name)| are_all_known && is_unknown(name)).enumerate() {
            // The door checks only the partner's names, and does not start with a wrong one.
            let rule = if key.starts_with("partner.") { Rule::InvalidValue } else { Rule::UnknownRoute };
            let meant = (count < spelling::MAX_GUESSES).then(|| spelling::nearest(name, known.iter().copied()));
            let help = spelling::advice(meant.flatten(), known.iter().copied());
            let span = self.file.key_span(&key).unwrap_or(0..0);
            self.report.add(rule, &span, format!("there is no route `{name}`"), help);
        }
    }
}

/// Every pattern that takes all the paths that this one takes.
fn covering(pattern: Pattern<'_>) -> Vec<Pattern<'_>> {
    /// Hashing every stem of a path costs its length squared.
    const MAX_SEGMENTS: usize = 64;
    let (Pattern::Exact(path) | Pattern::Prefix(path)) = pattern else { return vec![Pattern::Any] };
    let stems = path.match_indices('/').skip(1).take(MAX_SEGMENTS).map(|(at, _)| &path[..at]).chain([path]);
    [pattern, Pattern::Any].into_iter().chain(stems.map(Pattern::Prefix)).collect()
}
