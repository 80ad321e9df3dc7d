//! What proxies, routers and URL libraries do to the method, the authority, the path and the query.

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::theory::RequestTheory;
use crate::verify::diagnose::search::{self, Odds, Row, permutations, rows};

type Guesses<'a> = search::Guesses<'a, RequestTheory>;

pub(super) const ROWS: [Row<RequestTheory>; 7] = rows! {
    PROXY_HOST => [forwarded_host],
    "scheme" "The signer and the verifier disagree on http and https, as when TLS ends at a proxy"
        "tell the verifier the public scheme; `request verify --scheme` takes it" => [other_scheme],
    "authority-form" "The authority was signed with a default port, without a real one, or with capitals"
        "sign the host in lower case, with its port unless that is the scheme's default" => [authority_form],
    PROXY_PATH => [forwarded_path],
    "path-form" "The path was decoded, encoded or tidied on one side"
        "take the path from the bytes on the wire, with its escapes and slashes as they are" => [path_form],
    "query" "The query was left out, misplaced or rewritten"
        "@query is `?` and the raw query; @path has no query; @target-uri and @request-target include it" => [query_form, query_placement],
    "method" "The method was signed in lower case, or is not the one that was sent"
        "sign the method exactly as it is sent" => [other_method],
};

const USUAL_PORTS: [u16; 8] = [3000, 4000, 5000, 8000, 8080, 8443, 8770, 9000];
/// Mount points, and the stages of API gateways.
const USUAL_PREFIXES: [&str; 12] =
    ["/api", "/v1", "/api/v1", "/app", "/a2a", "/agent", "/prod", "/Prod", "/dev", "/staging", "/test", "/default"];
/// 24 orders.
const MAX_PERMUTED_PAIRS: usize = 4;

impl RequestTheory {
    fn set_host(&mut self, host: &str) {
        let lower = host.to_lowercase();
        self.url.authority = lower.strip_suffix(self.url.default_port()).unwrap_or(&lower).into();
        self.url.keeps_port = false;
        self.set("host", host);
    }

    fn set_target(&mut self, target: &str) {
        let (path, query) = target.split_once('?').map_or((target, None), |(path, query)| (path, Some(query)));
        self.url.path = path.into();
        self.url.query = query.map(Into::into).or(self.url.query.take());
    }

    /// Each value that a chain of proxies has put in these headers, with the header's name.
    fn forwarded(&self, parameter: &str, names: &[&'static str]) -> Vec<(&'static str, String)> {
        let mut found = Vec::new();
        for pair in self.header("forwarded").unwrap_or_default().split([',', ';']) {
            let value = pair.trim().split_once('=').filter(|(name, _)| name.eq_ignore_ascii_case(parameter));
            found.extend(value.map(|(_, value)| ("Forwarded", value.trim_matches('"').to_owned())));
        }
        for name in names {
            found.extend(
                self.header(name)
                    .iter()
                    .flat_map(|list| list.split(", "))
                    .map(|value| (*name, value.trim().to_owned())),
            );
        }
        found.truncate(8);
        found
    }
}

fn forwarded_host(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let mut hosts = seen.forwarded(
        "host",
        &[
            "X-Forwarded-Host",
            "X-Original-Host",
            "X-Host",
            "X-Forwarded-Server",
            "Disguised-Host",
            "X-Real-Host",
            "X-Envoy-Original-Host",
            "X-Original-Forwarded-Host",
        ],
    );
    hosts.extend(seen.seen.public_url.as_ref().map(|url| ("--public-url", url.authority().into())));
    for (source, list) in hosts {
        for host in list.split(',') {
            let explanation = format!(
                "the signer used the host {host}, from {source}, and the request now has {}",
                seen.url.authority
            );
            guesses.shown(&explanation, |it| it.set_host(host));
            if host.ends_with(seen.url.default_port()) {
                guesses.shown(&explanation, |it| {
                    it.set_host(host);
                    it.url.keeps_port = true;
                });
            }
        }
    }
    let authority = &seen.url.authority;
    for (sent, signed) in [("127.0.0.1", "localhost"), ("localhost", "127.0.0.1")]
        .into_iter()
        .filter(|(sent, _)| authority.starts_with(sent))
    {
        guesses.rare(format_args!("the signer used {signed}, and the request went to {sent}"), |it| {
            it.set_host(&authority.replacen(sent, signed, 1))
        });
    }
    for name in ["Origin", "Referer"] {
        if let Some(url) = seen.header(name).and_then(|value| value.parse::<crate::http::HttpUrl>().ok()) {
            guesses.unprovable(format_args!("it was signed for {}, which {name} names", url.authority()), |it| {
                it.set_host(url.authority())
            });
        }
    }
    let other = authority.strip_prefix("www.").map_or(format!("www.{authority}"), Into::into);
    guesses.unprovable(
        format_args!("it was signed for {other}, as when a client follows a redirect without signing again"),
        |it| it.set_host(&other),
    );
}

fn other_scheme(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let (sent, signed, port) =
        if seen.url.scheme == "https" { ("https", "http", ":80") } else { ("http", "https", ":443") };
    // Under https, a `:80` that was left out of @authority alone is `authority_form`'s to name.
    if sent == "https" && !["@scheme", "@target-uri"].iter().any(|name| seen.seen.input.covers(name)) {
        return;
    }
    let told = seen.forwarded("proto", &["X-Forwarded-Proto", "X-Forwarded-Scheme", "CloudFront-Forwarded-Proto"]);
    let is_shown = told.iter().any(|(_, scheme)| scheme == signed)
        || seen.seen.public_url.as_ref().is_some_and(|url| url.scheme().as_str() == signed);
    let odds = if is_shown { Odds::Shown } else { Odds::Likely };
    let without_port = seen.url.authority.strip_suffix(port);
    for keeps_port in [without_port.is_some(), false] {
        guesses.guess(odds, format_args!("the signer used {signed}, and the verifier assumes {sent}"), |it| {
            it.url.scheme = signed.into();
            it.url.authority = without_port.unwrap_or(&seen.url.authority).into();
            it.url.keeps_port = keeps_port;
        });
    }
}

fn authority_form(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let authority = &seen.url.authority;
    let host = authority
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(authority.as_str(), |(host, _)| host);
    if host == authority {
        let (signed, sent) = if seen.url.keeps_port { ("without", "has") } else { ("with", "lacks") };
        let port = seen.url.default_port();
        guesses.likely(format_args!("@target-uri was signed {signed} {port}, which the request {sent}"), |it| {
            it.url.keeps_port = !seen.url.keeps_port
        });
        for port in USUAL_PORTS {
            guesses.long_shot(
                format_args!("it was signed for port {port}, which Host lacks, as after nginx's `Host $host`"),
                |it| it.set_host(&format!("{host}:{port}")),
            );
        }
    }
    let mut signed = |odds: Odds, form: &str| {
        guesses.guess(
            odds,
            format_args!("the authority was signed as {form}, and its proper form is {authority}"),
            |it| {
                it.url.authority = form.into();
                it.url.keeps_port = false;
            },
        );
    };
    signed(Odds::Likely, host);
    let ports =
        seen.forwarded("", &["X-Forwarded-Port"]).into_iter().map(|(_, port)| port).chain(["443".into(), "80".into()]);
    ports.for_each(|port| signed(Odds::Likely, &format!("{host}:{port}")));
    let as_sent = seen
        .seen
        .request
        .host()
        .into_iter()
        .map(Into::into)
        .chain(seen.forwarded("host", &["X-Forwarded-Host"]).into_iter().map(|(_, host)| host));
    as_sent.filter(|form: &String| form.to_lowercase().starts_with(host)).for_each(|form| signed(Odds::Likely, &form));
    signed(Odds::Rare, &host.replace(['[', ']'], ""));
    signed(Odds::Rare, &host.strip_suffix('.').map_or(format!("{host}."), Into::into));
    for unset in ["", "None", "undefined", "-1"] {
        signed(Odds::Remote, &format!("{host}:{unset}"));
    }
    guesses.rare("the authority was signed with its scheme", |it| it.set("@authority", seen.url.origin()));
    let agent = seen.header("signature-agent").unwrap_or_default();
    if let Some(own) = agent.split("https://").nth(1).and_then(|rest| rest.split(['"', '/']).next()) {
        guesses.unprovable("the signer signed its own host as the authority, not the target's", |it| {
            it.url.authority = own.into()
        });
    }
}

fn forwarded_path(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let path = &seen.url.path;
    let mut prefixes =
        seen.forwarded("", &["X-Forwarded-Prefix", "X-Script-Name", "X-Forwarded-Path-Base", "X-Ingress-Path"]);
    let mut targets = seen.forwarded(
        "",
        &[
            "X-Original-URI",
            "X-Original-URL",
            "X-Forwarded-Uri",
            "X-Forwarded-Path",
            "X-Rewrite-URL",
            "X-Replaced-Path",
            "X-Envoy-Original-Path",
            "X-Waws-Unencoded-URL",
        ],
    );
    if let Some(url) = &seen.seen.public_url {
        prefixes.push(("--public-url", url.as_url().path().into()));
        targets.push(("--public-url", url.target().into()));
    }
    for (source, prefix) in prefixes {
        guesses.shown(format_args!("the prefix {prefix}, from {source}, was cut off the path"), |it| {
            it.url.path = format!("{}{path}", prefix.trim_end_matches('/'))
        });
    }
    for (source, target) in targets {
        let target = target.parse::<crate::http::HttpUrl>().map_or(target, |url| url.target().into());
        guesses.shown(format_args!("the signer used the path {target}, from {source}"), |it| it.set_target(&target));
    }
    for prefix in USUAL_PREFIXES {
        guesses.long_shot(format_args!("it was signed with the prefix {prefix}, which the path now lacks"), |it| {
            it.url.path = format!("{prefix}{}", if path == "/" { "" } else { path })
        });
    }
    for (start, _) in path.match_indices('/').skip(1).take(3) {
        guesses.unprovable(
            format_args!("it was signed for {}, without the prefix {}", &path[start..], &path[..start]),
            |it| it.url.path = path[start..].into(),
        );
    }
}

fn path_form(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    const UNSAFE: &AsciiSet =
        &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'[').add(b']').add(b'{').add(b'}').add(b'|');
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'%');
    let path = seen.url.path.as_str();
    let mut signed = |odds: Odds, how: &str, form: String| {
        guesses.guess(odds, format_args!("the path was signed {how}, as {form}"), |it| it.url.path.clone_from(&form))
    };
    signed(Odds::Likely, "decoded", percent_decode_str(path).decode_utf8_lossy().into());
    for set in [UNSAFE, const { &RESERVED.remove(b'~') }, RESERVED] {
        signed(Odds::Likely, "encoded", utf8_percent_encode(path, set).to_string());
    }
    for (start, _) in path.match_indices('/').skip(1).take(6) {
        signed(Odds::Rare, "with an escaped slash", format!("{}%2F{}", &path[..start], &path[start + 1..]));
    }
    signed(Odds::Rare, "encoded twice", path.replace('%', "%25"));
    signed(Odds::Rare, "encoded once less", path.replace("%25", "%"));
    for recase in [str::to_uppercase, str::to_lowercase] {
        signed(Odds::Rare, "with its escapes in another case", recase_escapes(path, recase));
    }
    signed(Odds::Likely, "with another ending", path.strip_suffix('/').map_or(format!("{path}/"), Into::into));
    signed(Odds::Rare, "without its leading slash", path.trim_start_matches('/').into());
    signed(Odds::Rare, "with a doubled slash", format!("/{path}"));
    signed(Odds::Rare, "with its slashes merged", path.replace("//", "/"));
    if let Ok(tidied) = url::Url::parse(&format!("http://h{path}")) {
        signed(Odds::Rare, "as a URL parser tidies it", tidied.path().into());
    }
    guesses.unprovable("the path was signed in lower case", |it| it.url.path.make_ascii_lowercase());
    guesses.unprovable("it was signed for the path /, as when only the base URL is given to the signer", |it| {
        it.url.path = "/".into()
    });
    guesses.rare("the whole URL was signed as @request-target", |it| {
        it.set("@request-target", seen.url.origin() + &seen.url.target())
    });
    guesses.rare("@scheme was signed with its colon, as JavaScript's URL gives it", |it| {
        it.set("@scheme", format!("{}:", seen.url.scheme))
    });
    guesses.rare("the whole URL was signed as @path", |it| it.set("@path", seen.url.origin() + &seen.url.target()));
    guesses.rare("@target-uri was signed without its scheme and host", |it| it.set("@target-uri", seen.url.target()));
}

fn query_form(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let Some(query) = seen.url.query.as_deref() else { return };
    let pairs: Vec<_> = query.split('&').collect();
    let sorted = sorted_by_name(&pairs);
    let as_form = url::form_urlencoded::Serializer::new(String::new())
        .extend_pairs(url::form_urlencoded::parse(query.as_bytes()))
        .finish();
    for (how, form) in [
        ("decoded", percent_decode_str(query).decode_utf8_lossy().into()),
        ("with `+` for a space", query.replace("%20", "+")),
        ("with %20 for a space", query.replace('+', "%20")),
        ("as a form encoder writes it", as_form),
        (
            "with `,`, `:`, `/` and brackets escaped",
            query.replace(',', "%2C").replace(':', "%3A").replace('/', "%2F").replace('[', "%5B").replace(']', "%5D"),
        ),
        ("with its escapes in another case", recase_escapes(query, str::to_lowercase)),
        ("sorted", sorted.join("&")),
        ("with its escapes in another case", recase_escapes(query, str::to_uppercase)),
    ] {
        guesses.rare(format_args!("the query was signed {how}"), |it| it.url.query = Some(form));
    }
    if pairs.len() <= MAX_PERMUTED_PAIRS {
        for order in permutations(&pairs).into_iter().filter(|order| sorted_by_name(order) == sorted) {
            guesses.rare("the query was signed in another order", |it| it.url.query = Some(order.join("&")));
        }
    }
    for kept in (1..pairs.len()).rev().take(6) {
        guesses.unprovable(format_args!("&{} was added to the query after signing", pairs[kept..].join("&")), |it| {
            it.url.query = Some(pairs[..kept].join("&"))
        });
    }
}

/// The values of a repeated name keep their order, which has a meaning.
fn sorted_by_name<'a>(pairs: &[&'a str]) -> Vec<&'a str> {
    let mut sorted = pairs.to_vec();
    sorted.sort_by_key(|pair| pair.split('=').next());
    sorted
}

fn query_placement(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    let url = &seen.url;
    guesses.likely("@query was signed without its `?`", |it| it.set("@query", url.query.clone().unwrap_or_default()));
    guesses.likely("the query was signed as part of @path", |it| it.set("@path", url.target()));
    guesses.likely("the query was left off @target-uri or @request-target, or added after signing", |it| {
        it.set("@target-uri", url.origin() + &url.path);
        it.set("@request-target", &url.path);
    });
    guesses.rare("@request-target was signed with the method before it, as older drafts had it", |it| {
        it.set("@request-target", format!("{} {}", url.method.to_lowercase(), url.target()));
    });
    guesses.unprovable("it was signed before the query was added", |it| it.url.query = None);
    for (index, line) in seen.lines.iter().enumerate().filter(|(_, line)| line.name == "@query-param") {
        let value = line.value.as_deref().unwrap_or_default();
        for form in [percent_decode_str(value).decode_utf8_lossy().into(), value.replace("%20", "+")] {
            guesses.rare("a query parameter was signed without the encoding that RFC 9421 asks for", |it| {
                it.lines[index].value = Some(form)
            });
        }
    }
}

fn other_method(seen: &RequestTheory, guesses: &mut Guesses<'_>) {
    guesses.likely("the method was signed in lower case", |it| it.url.method.make_ascii_lowercase());
    guesses.rare("the method was signed in capitals, and sent otherwise", |it| it.url.method.make_ascii_uppercase());
    for (source, method) in seen.forwarded("", &["X-Forwarded-Method", "X-Original-Method", "X-HTTP-Method-Override"]) {
        guesses.shown(format_args!("the signer used the method {method}, from {source}"), |it| {
            it.url.method.clone_from(&method)
        });
    }
    for method in ["GET", "POST", "PUT", "HEAD"] {
        guesses.unprovable(format_args!("it was signed as a {method}"), |it| it.url.method = method.into());
    }
}

fn recase_escapes(text: &str, recase: fn(&str) -> String) -> String {
    let mut pieces = text.split('%');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |done, piece| {
        let (digits, rest) = piece.split_at_checked(2).unwrap_or(("", piece));
        format!("{done}%{}{rest}", recase(digits))
    })
}
