use std::io::Write;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::door::config::{ConfigFile, Release};
use crate::door::policy::judge::{Judgement, Refusal};
use crate::door::policy::{Facts, Policy, Probe, Simulator};

const POLICY: &str = r#"
permit(principal, action in [Action::"api", Action::"catalogue", Action::"pay", Action::"orders", Action::"patch"], resource);
permit(principal, action == Action::"admin", resource) when { context.facts.arrival.class == "verified" };
permit(principal, action == Action::"styles", resource) when { context.args.path like "/static/Main*.css" };
permit(principal, action == Action::"refund", resource)
when { context.args has body.amount && context.args.body.amount >= 1 && context.args.body.amount <= 5000 };
forbid(principal, action == Action::"pay", resource)
when { context.args has body.amount && context.args.body.amount > 5000 && context.facts.arrival.class != "verified" };
forbid(principal, action == Action::"pay", resource)
when { context.args has body.order.payNow && context.args.body.order.payNow == true };
forbid(principal, action == Action::"api", resource) when { context.args has query.role && context.args.query.role == "admin" };
forbid(principal, action == Action::"api", resource) when { context.args.path == "/api/debug" };
permit(principal, action == Action::"tags", resource) when { ["a", "b"].containsAll(context.args.query.tag) };
"#;
const FORM: &str = "content-type: application/x-www-form-urlencoded";
const MULTIPART: &str = "content-type: multipart/form-data; boundary=XX";

fn simulator(mode: &str, origin: &str) -> Simulator {
    let route = |name: &str, methods: &[&str], path: &str| json!({"name": name, "methods": methods, "path": path});
    let routes = json!([
        route("admin", &["GET", "POST"], "/api/admin/*"),
        {"name": "console", "path": "/admin/*"},
        route("export", &["GET"], "/api/export"),
        {"name": "api", "path": "/api/*"},
        route("catalogue", &["GET", "HEAD"], "/catalogue/*"),
        route("styles", &["GET"], "/static/*"),
        route("refund", &["GET", "POST"], "/refunds"),
        route("pay", &["POST"], "/pay"),
        route("tags", &["GET"], "/tags"),
        route("orders", &["GET", "POST"], "/orders/*"),
        route("patch", &["PATCH"], "/orders/*"),
    ]);
    let config = json!({
        "identity": {"keyFile": "k"}, "origin": {"url": origin}, "routes": routes, "mode": mode,
        "policyFile": "p", "receiptsDir": "r", "logFile": "l",
    });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("door.json"), config.to_string()).unwrap();
    let file = ConfigFile::load(&folder.path().join("door.json")).unwrap();
    Simulator { file, policy: Policy::parse(Path::new("p"), POLICY).unwrap(), release: Release::Contract }
}

fn probe(request: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Probe {
    let (method, target) = request.split_once(' ').unwrap();
    let headers =
        headers.iter().map(|line| line.split_once(": ").unwrap()).map(|(name, value)| (name.into(), value.into()));
    let body = Some(body.as_ref().to_vec()).filter(|body| !body.is_empty());
    Probe { method: method.into(), target: target.into(), headers: headers.collect(), body, ..Probe::default() }
}

fn judged(probe: &Probe) -> Judgement {
    static BENCH: std::sync::LazyLock<Simulator> =
        std::sync::LazyLock::new(|| simulator("enforce", "http://127.0.0.1:1"));
    BENCH.run(probe).unwrap().judgement
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn part(head: &str, value: &str) -> String {
    format!("--XX\r\nContent-Disposition: form-data; {head}\r\n\r\n{value}\r\n--XX--\r\n")
}

fn large(amount: u32) -> String {
    json!({"note": "x".repeat(70_000), "amount": amount}).to_string()
}

#[test]
fn a_request_that_some_origin_reads_as_a_denied_one_is_withheld_and_says_why() {
    let refund = |body: &str| probe("POST /refunds", &[], body);
    let get = |target: &str| probe(&format!("GET {target}"), &[], "");
    let utf16: Vec<u8> = r#"{"amount":9000}"#.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut wrong = Vec::new();
    for (probe, why) in [
        (refund(r#"{"amount":40,"Amount":900000}"#), "`amount` in the body is given in another spelling"),
        (refund(r#"{"amount":900000,"amount":40}"#), "more than once"),
        (refund(r#"{"\u0061mount":900000,"amount":40}"#), "more than once"),
        (refund(r#"{"amount\u0000":900000,"amount":40}"#), "another spelling"),
        (refund(r#"{"amount":null,"amount":40}"#), "more than once"),
        (refund(r#"{"amount":5000.0000000000000001}"#), "rounds"),
        (probe("POST /refunds?amount=900000", &[], r#"{"amount":40}"#), "is in the query too"),
        (probe("GET /refunds", &[], r#"{"amount":40}"#), "without its body"),
        (probe("POST /refunds", &["content-type: application/json; charset=utf-7"], r#"{"amount":40}"#), "charset"),
        (
            probe(
                "POST /refunds",
                &["content-type: application/json;charset=utf-8;CHARSET=\"cp037\""],
                r#"{"amount":40}"#,
            ),
            "charset",
        ),
        (probe("POST /refunds", &["content-encoding: br"], r#"{"amount":40}"#), "Content-Encoding"),
        (
            probe(
                "POST /refunds",
                &["content-type: application/json+x-www-form-urlencoded"],
                r#"{"amount":40,"a":"&amount=9000&"}"#,
            ),
            "more than one way",
        ),
        (probe("POST /pay", &[], r#"{"AMOUNT":9000}"#), "another spelling"),
        (probe("POST /pay", &[], r#"{"order":{"pay_now":true}}"#), "`order.payNow`"),
        (probe("POST /pay", &[], r#"{"order":{"payNow":"yes"}}"#), "converted"),
        (probe("POST /pay", &[], r#"{"order":{"payNow":true},"order":{"note":1}}"#), "more than once"),
        (probe("POST /pay", &[FORM], "amount=9000"), "did not see the body"),
        (probe("POST /pay", &[FORM], "order%5BpayNow%5D=1"), "did not see the body"),
        (probe("POST /pay", &[FORM], r#"{"amount":9000}"#), "did not see the body"),
        (probe("POST /pay", &["content-type: text/plain"], r#"{"amount":9000}"#), "did not see the body"),
        (probe("POST /pay", &["content-type: image/png"], r#" {"amount":9000}"#), "did not see the body"),
        (probe("POST /pay", &["content-type: application/vnd.api+json"], r#"{"amount":9000}"#), "did not see the body"),
        (probe("POST /pay", &["content-type: application/xml"], "<amount>9000</amount>"), "a type that"),
        (probe("POST /pay", &[MULTIPART], part("name=\"amount\"", "9000")), "did not see the body"),
        (probe("POST /pay", &[MULTIPART], part("name*=UTF-8''amount", "9000")), "does not read"),
        (probe("POST /pay", &["content-encoding: gzip"], gzip(r#"{"amount":9000}"#)), "did not see the body"),
        (probe("POST /pay", &[], large(9000)), "larger than 65536"),
        (probe("POST /pay", &[], "\u{feff}{\"amount\":9000}"), "does not parse"),
        (probe("POST /pay", &[], utf16), "lenient"),
        (probe("POST /pay", &[], r#"{"amount":9000,"x":NaN}"#), "lenient"),
        (probe("POST /pay", &[], r#"{"amount":9000} x"#), "lenient"),
        (probe("POST /pay?amount=9000", &[], ""), "is in the query too"),
        (get("/api/x?role=user&role=admin"), "`role` in the query is given more than once"),
        (get("/api/x?Role=admin"), "another spelling"),
        (get("/api/x?role[]=admin"), "the query"),
        (get("/api/x?%20role=admin"), "the query"),
        (get("/api/x?a=1;role=admin"), "the query"),
        (probe("POST /api/x", &[FORM], "role=admin"), "is in the body too"),
        (get("/tags?tag=a&tag=b&tag[]=secret"), "the query"),
        (get("/catalogue/..;/admin/users"), "`;parameters`"),
        (get("/catalogue/..%3B/admin/users"), "denied on the route `console`"),
        (get("/api/admin;x/users"), "`;parameters`"),
        (get("/api/;/admin/users"), "`;parameters`"),
        (get("/api/Admin/users"), "case"),
        (get("/api/ADM%C4%B1N;x/users"), "some origins"),
        (get("/api/Debug"), "case"),
        (get("/api/debug/"), "trailing slash"),
        (get("/api/export.csv"), "extension"),
        (get("/api/admin./users"), "trim"),
        (get("/api/admin%20/users"), "trim"),
        (get("/api/admin%00/users"), "control character"),
        (get("/api/%2561dmin/users"), "second time"),
        (get("/catalogue/%252e%252e/admin/users"), "second time"),
        (get("/api/%EF%BD%81dmin/users"), "Unicode"),
        (get("/api/index.php/admin/users"), "PHP"),
        (get("/static/Main-secret;.css"), "`;"),
        (probe("HEAD /api/admin/users", &[], ""), "being HEAD"),
        (probe("POST /orders/1", &["x-http-method-override: delete"], ""), "x-http-method-override makes it DELETE"),
        (probe("POST /orders/1", &["x_method_override: PATCH, DELETE"], ""), "DELETE"),
        (probe("POST /api/x", &["x-http-method: TRACE"], ""), "never relayed"),
        (get("/orders/1?_method=DELETE"), "`_method` in the query"),
        (get("/orders/1?_method%00=DELETE"), "`_method` in the query"),
        (probe("POST /orders/1", &["content-encoding: gzip"], gzip(r#"{"_method":"DELETE"}"#)), "in the body"),
        (
            probe(
                "POST /orders/1",
                &["content-type: application/json; charset=utf-7"],
                r#"{"+AF8-+AG0-ethod":"DELETE"}"#,
            ),
            "in the body",
        ),
        (probe("POST /orders/1", &[MULTIPART], part("name=_method x", "DELETE")), "cannot read"),
        (probe("POST /pay", &[MULTIPART], part("name=\"amount\"x", "9000")), "does not read"),
        (probe("POST /api/x", &[MULTIPART], part("name*=UTF-8''role", "admin")), "does not read"),
        (probe("POST /pay", &[FORM], "a.b.c.d=&".repeat(20_000)), "more fields"),
        (get("/orders/1?.method=DELETE"), "`_method` in the query"),
        (probe("POST /orders/1", &[FORM], "a=1&%5Fmethod=delete"), "`_method` in the body"),
        (probe("POST /orders/1", &[FORM, "content-encoding: gzip"], gzip("_method=delete")), "`_method` in the body"),
        (probe("POST /orders/1", &[MULTIPART], part("name=_method", "DELETE")), "`_method` in the body"),
        (probe("POST /orders/1", &[], r#"{"\u005fmethod":"DELETE"}"#), "`_method` in the body"),
    ] {
        let judgement = judged(&probe);
        let is_withheld = matches!(&judgement.refusal, Some(Refusal::Ambiguous(said)) if said.contains(why) && !said.contains("9000"));
        wrong.extend(
            (!is_withheld).then(|| format!("{} {} ({why}): {:?}", probe.method, probe.target, judgement.refusal)),
        );
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn ordinary_traffic_passes_and_so_does_an_oddity_that_changes_no_decision() {
    let get = |target: &str| probe(&format!("GET {target}"), &[], "");
    let verified = |probe| Probe { facts: Facts { agent: Some("a".into()), ..Facts::default() }, ..probe };
    let file = part(
        "name=\"photo\"; filename=\"a;b.eml\"\r\nContent-Type: text/plain; charset=koi8-r",
        "Content-Transfer-Encoding: base64\r\n\r\nname*=x\n\n",
    );
    let probes = [
        get("/catalogue/Shoes/RED"),
        get("/catalogue/shoes;jsessionid=1A2B"),
        get("/catalogue/100%2525%20off%3F.html"),
        get("/catalogue/caf%C3%A9/?a=1&a=2&A[]=%zz;b&_method=banana"),
        get("/static/Main.min.css"),
        get("/api/x?role=user&role=guest&roles=admin"),
        get("/api/v1.2/administrators.json"),
        get("/tags?tag=a&tag=b"),
        probe("HEAD /catalogue/shoes", &[], ""),
        probe("HEAD /api/x", &[], ""),
        probe("POST /orders/1", &[FORM], "_method=patch&note=a;b"),
        probe("POST /orders/1", &["x-http-method-override: PATCH"], "{"),
        probe("POST /orders/1", &["content-type: application/xml; charset=utf-7", "content-encoding: br"], "\u{1}"),
        probe("POST /orders/1", &[MULTIPART], &file),
        probe("POST /refunds", &[], r#"{"amount":40,"note":1,"Note":2,"note":3,"_amount":9000,"a":{"amount":9000}}"#),
        probe("POST /refunds?amount=41", &[], r#"{"amount":4e1,"Amount":42,"amount":43.0}"#),
        probe("POST /refunds", &["content-type: application/json; charset=ISO-8859-1"], r#"{"amount":40,"by":"Zoë"}"#),
        probe(
            "POST /refunds",
            &["content-type: application/json;charset=\"UTF-8\"", "content-encoding: identity"],
            r#"{"amount":40}"#,
        ),
        probe("POST /pay", &[FORM], "amount=40&note=%7B"),
        probe("POST /pay", &[FORM], "note=hello"),
        probe("POST /api/x?role=user", &["content-type: application/json; charset=utf-7"], "{+"),
        probe("POST /orders/1", &[FORM, "content-encoding: gzip"], "not packed"),
        probe(
            "POST /pay",
            &["content-type: multipart/form-data; boundary=--FormBoundary7"],
            part("name=a; filename=a.txt; filename*=utf-8''a.txt", "").replace("XX", "--FormBoundary7"),
        ),
        probe("POST /pay", &[MULTIPART], part("name=\"amount\"", "40")),
        probe("POST /pay", &[MULTIPART], &file),
        probe("POST /pay", &["content-type: image/png"], b"\x89PNG{"),
        probe("POST /pay", &["content-encoding: gzip"], gzip(r#"{"amount":40}"#)),
        probe("POST /pay", &[], large(40)),
        verified(probe("POST /pay", &[FORM], "amount=9000")),
    ];
    let refused = probes.iter().enumerate().filter_map(|(index, it)| Some((index, &it.target, judged(it).refusal?)));
    assert_eq!(Vec::from_iter(refused), []);
}

#[test]
fn a_grant_holds_for_another_reading_only_if_that_route_is_in_its_scopes() {
    let with_scopes = |scopes: &[&str]| {
        let facts = Facts {
            agent: Some("a".into()),
            scopes: scopes.iter().map(|it| it.to_string()).collect(),
            ..Facts::default()
        };
        judged(&Probe { facts, ..probe("GET /api/Admin/users", &[], "") }).ambiguity
    };
    assert!(with_scopes(&[]).is_some() && with_scopes(&["admin"]).is_none());
}

#[test]
fn a_get_that_may_be_taken_for_a_write_is_committed_first() {
    let is_committed = |request| judged(&probe(request, &[], "")).is_committed_first;
    assert!(is_committed("GET /orders/1?_method=PATCH") && !is_committed("GET /orders/1"));
}

#[test]
fn observe_mode_relays_it_and_says_what_it_saw() {
    let judgement =
        simulator("observe", "http://127.0.0.1:1").run(&probe("GET /api/Admin/x", &[], "")).unwrap().judgement;
    assert!(judgement.refusal.is_none() && judgement.ambiguity.is_some());
}

#[test]
fn no_reading_may_leave_the_origins_own_path() {
    let trial = simulator("enforce", "http://127.0.0.1:1/shop").run(&probe("GET /api/..;/..;/api/x", &[], "")).unwrap();
    assert!(trial.judgement.ambiguity.unwrap().contains("leads out"));
}

#[test]
fn a_denial_says_when_the_policy_did_not_see_the_body() {
    let reason = judged(&probe("POST /refunds", &[FORM], "amount=40")).refusal.unwrap().reason();
    assert_eq!(
        reason,
        "no permit policy matched; the policy did not see the body, as its Content-Type does not start with application/json"
    );
}

#[test]
fn a_streamed_override_is_found_wherever_the_pieces_are_cut() {
    let padding = "a=1&".repeat(30);
    for (field, is_found) in
        [(r"\u005f\u006d\u0065\u0074\u0068\u006f\u0064", true), (".Method", true), ("pay_method", false)]
    {
        let body = format!("{padding}{field}=PUT&{padding}");
        for size in 1..body.len() {
            let mut watch = super::OverrideWatch::default();
            assert_eq!(body.as_bytes().chunks(size).any(|piece| watch.finds(piece)), is_found, "{field} in {size}s");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_path_query_or_body_makes_it_panic(
        path in r"(/|\.|;|%25|%2e|%00|Admin|api|\.php|İ|．| ){0,12}",
        fields in r#"(amount|role|_method|\[|\]|\.|=|&|;|%|9|--XX|\r\n|name=|"|\{|\}|:|é){0,24}"#,
        kind in prop::sample::select(&[FORM, MULTIPART, "content-type: application/json; charset=shift_jis"][..]),
    ) {
        for start in ["/api/", "/pay?"] {
            judged(&probe(&format!("POST {start}{path}?{fields}"), &[kind], &fields));
        }
    }

    #[test]
    fn no_spelling_or_order_of_a_large_amount_is_relayed(
        name in "[aA][mM]ount", is_first: bool, filler in r#"("[a-z]{1,3}":[0-9],){0,3}"#,
    ) {
        let [small, large] = [r#""amount":40"#.into(), format!(r#""{name}":900000"#)];
        let [first, last] = if is_first { [large, small] } else { [small, large] };
        let body = format!("{{{first},{filler}{last}}}");
        prop_assert!(judged(&probe("POST /refunds", &[], body)).refusal.is_some());
    }
}
