//! Mistakes in the policy, typed from `door.json`.

use super::*;

/// Each case is a rule, members of `door.json`, and the condition for a refund.
#[track_caller]
fn finds_in_condition(severity: &str, cases: &[(&str, &str, &str)]) {
    let policies = Vec::from_iter(cases.iter().map(|(.., condition)| refund_when(condition)));
    let cases = cases.iter().zip(&policies).map(|((rules, members, _), policy)| (*rules, *members, policy.as_str()));
    Shop::new().finds(severity, &Vec::from_iter(cases));
}

#[test]
fn a_wrong_name_or_type_is_one_error() {
    let authz = "-origin\n\"authz\": true, \"trustProxy\": true";
    finds_in_condition(
        "error",
        &[
            ("unknown-attribute", "", r#"ARRIVAL.«clas == "verified""#),
            ("unknown-attribute", "", r#"context.«arrival.class == "verified""#),
            ("unknown-attribute", "", "VERIFIED && context.args.«amount <= 5"),
            ("unknown-attribute", "", "ARRIVAL.rate.«hour < 5"),
            ("unknown-attribute", "", r#"context has «grnt && context.grnt.principal == "a""#),
            ("unknown-attribute", "", r#"context has «grnt && context.grant.principal == "a""#),
            ("unknown-attribute", "", r#"!(ARRIVAL has «declard) || VERIFIED"#),
            ("unknown-attribute", "", "context.args has «bdy.amount && BODY.amount == 1"),
            ("unknown-attribute", "", r#"principal.«name == "a""#),
            ("unknown-attribute", "", r#"VERIFIED && ARRIVAL.«signatureAgent == "a""#),
            ("unknown-attribute", CHALLENGE, r#"context.«challenge.outcome == "passed""#),
            ("unknown-attribute", CHALLENGE, r#"ARRIVAL.«chalenge.outcome == "passed""#),
            ("unknown-header", "", r#"context.args.headers has "«x-api-key""#),
            ("unknown-header", "", r#"context.args.headers["«User-Agent"] like "a*""#),
            ("unknown-header", "", r#"context.args.headers has "«Accept" && context.args.headers["Accept"] == "a""#),
            ("type-mismatch", "", r#"ARRIVAL.rate.minute < «"60""#),
            ("type-mismatch", "", r#"ARRIVAL.rate.minute == «"60""#),
            ("type-mismatch", "", "«ARRIVAL.class"),
            ("type-mismatch", "", r#"«context.args.path.contains("a")"#),
            ("type-mismatch", "", r#"«context.args.method in ["GET", "POST"]"#),
            ("type-mismatch", "", r#"VERIFIED && principal == «"buyer""#),
            ("type-mismatch", "", r#"context has grant && context.grant.scopes == «"refund""#),
            ("type-mismatch", "", "context.args.query has n && «context.args.query.n < 5"),
            ("type-mismatch", "", r#"ARRIVAL.signature == «"verified""#),
            ("type-mismatch", SIGNATURES, "«ARRIVAL.signature == true"),
            ("type-mismatch", SIGNATURES, "«ARRIVAL.signature"),
            ("impossible-value", "", r#"ARRIVAL.class == «"verifed""#),
            ("impossible-value", "", r#"ARRIVAL.class == «"human""#),
            ("impossible-value", "", r#"«"Verified" == ARRIVAL.class"#),
            ("impossible-value", "", r#"VERIFIED && ARRIVAL.grant != «"revoked""#),
            ("impossible-value", "", r#"context.args.method == «"post""#),
            ("impossible-value", "", r#"["POST", «"put"].contains(ARRIVAL.method)"#),
            ("impossible-value", "", r#"«context.args.path like "refunds*""#),
            ("impossible-value", CHALLENGE, r#"ARRIVAL.challenge.outcome == «"pass""#),
            ("unknown-action", "", r#"«ARRIVAL.route like "refund-*""#),
            ("unknown-action", "", r#"VERIFIED && ARRIVAL.route == «"refunds""#),
            ("not-configured", "", r#"ARRIVAL.«challenge.outcome == "passed""#),
            ("not-configured", "", r#"VERIFIED || (ARRIVAL has «challenge && ARRIVAL.challenge.outcome == "passed")"#),
            ("not-configured", "", r#"ARRIVAL has «admission && ARRIVAL.admission.lists.contains("a")"#),
            ("not-configured", "", r#"ARRIVAL has «behaviour || ARRIVAL.behaviour.timing.regular"#),
            ("not-configured", authz, "context.args has «body && BODY.amount == 1"),
        ],
    );
}

#[test]
fn a_wrong_scope_is_one_error_and_leaves_no_route_reported_as_shut() {
    let scoped = |scope: &str| format!("{BROWSE}\npermit({scope}) when {{ VERIFIED }};");
    Shop::new().finds(
        "error",
        &[
            ("unknown-action", "", &scoped(r#"principal, action == «Action::"refunds", resource"#)),
            ("unknown-action", "", &scoped(r#"principal, action == «Action::"POST /refunds", resource"#)),
            ("unknown-action", "", &scoped(r#"principal, action in [Action::"refund", «Action::"pay"], resource"#)),
            ("unknown-action", "", &scoped(r#"principal, action, resource == «Tool::"Refund""#)),
            ("unknown-entity-type", "", &scoped(r#"principal == «User::"a", action, resource"#)),
            ("unknown-entity-type", "", &scoped(r#"principal is «User, action, resource"#)),
            ("unknown-entity-type", "", &scoped(r#"principal, action == «Shop::Action::"refund", resource"#)),
            ("unknown-entity-type", "", &scoped(r#"principal, action, resource in «Route::"refund""#)),
            ("type-mismatch", "", &scoped(r#"principal, action, resource == «Action::"refund""#)),
            ("template", "", &scoped(r#"principal == «?principal, action == Action::"refund", resource"#)),
        ],
    );
}

#[test]
fn a_permit_that_can_fail_or_be_fooled_is_one_warning() {
    finds_in_condition(
        "warning",
        &[
            ("unguarded-read", "", "VERIFIED && «BODY.amount > 0 && BODY.amount <= 5"),
            ("unguarded-read", "", r#"context has grant && «BODY.currency == "EUR" && BODY.kind == "a""#),
            ("unguarded-read", "", "context.args has body && «BODY.amount == 1"),
            ("unguarded-read", "", "«BODY has amount && BODY.amount == 1"),
            ("unguarded-read", "", "context.args has body.amount && BODY.amount > 0 && «BODY.amout <= 5"),
            ("unguarded-read", "", "context.args has body.amount && «BODY.amout > 0 && BODY.amount <= 5"),
            ("unguarded-read", "", r#"«context.grant.principal == "a""#),
            ("unguarded-read", "", r#"context has grant || «context.grant.principal == "a""#),
            ("unguarded-read", "", r#"«context.args.headers["user-agent"] like "a*""#),
            ("unguarded-read", "", r#"«context.args.query.q == "a""#),
            ("unguarded-read", SIGNATURES, r#"VERIFIED && «context.grant.principal == "a""#),
            ("unguarded-read", PARTNER, r#"«context.facts.partner.verdict == "human""#),
            ("trusted-claim", "", r#"ARRIVAL has declared && «ARRIVAL.declared == "buyer""#),
            ("trusted-claim", "", r#"«ARRIVAL.subject == "buyer""#),
            ("trusted-claim", "", r#"VERIFIED || «["a", "b"].contains(ARRIVAL.subject)"#),
            ("trusted-claim", "", r#"if «ARRIVAL.subject like "buyer*" then true else false"#),
            ("trusted-claim", "", "«ARRIVAL.signature"),
            ("trusted-claim", "", "«ARRIVAL.signature == true"),
            ("trusted-claim", SIGNATURES, r#"«ARRIVAL.signature != "absent""#),
            ("trusted-claim", SIGNATURES, r#"ARRIVAL has signatureAgent && «ARRIVAL.signatureAgent == "a""#),
            ("unverified-agent", "", r#"«principal == Agent::"buyer""#),
            ("no-lower-bound", "", "VERIFIED && context.args has body.amount && «BODY.amount <= 5000"),
            ("no-lower-bound", "", "context.args has body.amount && «5000 > BODY.amount"),
            ("no-lower-bound", "", "context.args has body.amount && BODY.amount != 0 && «BODY.amount < 50"),
            ("no-lower-bound", "", "context.args has body.amount && «BODY.amount <= 50 * 100"),
            ("no-lower-bound", "", "context.args has body.a.b && !(«BODY.a.b > 50)"),
            (
                "no-lower-bound unguarded-read",
                "",
                r#"context.args has body.amount && «BODY.amount < 5 && «BODY.kind == "a""#,
            ),
            ("remote-address", "", r#"«ip(ARRIVAL.remote).isInRange(ip("10.0.0.0/8"))"#),
            ("mixed-types", "", r#"context.args has body.a && BODY.a > 1 && «BODY.a like "x""#),
            ("nothing-verifies", r#""trustedPrincipalKeys": []"#, "«VERIFIED"),
            ("nothing-verifies", r#""trustedPrincipalKeys": []"#, "«context has grant"),
            ("nothing-verifies", r#""revokedGrants": "revoked.json""#, r#"«ARRIVAL.signature == "verified""#),
        ],
    );
}

#[test]
fn a_forbid_that_refuses_too_much_or_too_little_is_one_warning() {
    let cases = [
        ("unguarded-read", r#"when { «ARRIVAL.declared == "scraper" }"#),
        ("unguarded-read", "when { «BODY.amount > 500 }"),
        ("bypassable-forbid", "when { «context.args has body.amount && BODY.amount > 500 }"),
        ("bypassable-forbid", "when { «context.args has body && BODY has amount && BODY.amount > 500 }"),
        ("bypassable-forbid", "when { if «context.args has body.amount then BODY.amount > 500 else false }"),
        ("bypassable-forbid", "unless { !(«context.args has body.amount) || BODY.amount <= 500 }"),
        ("bypassable-forbid", r#"when { context.args.query has mode && «context.args.query.mode == "admin" }"#),
    ];
    let shop = Shop::new();
    for (rule, clause) in cases {
        let policy = refund_forbidden(clause);
        // Only where agent-custody itself must run the file can a request walk past a forbid.
        let is_bypass = rule == "bypassable-forbid";
        let has_it = |members| shop.lint(members, &policy.replace('«', "")).iter().any(|it| it["rule"] == rule);
        if is_bypass {
            assert!(has_it(r#""behaviour": {}"#) && !has_it(""), "{clause}");
        } else {
            shop.finds("warning", &[(rule, "", &policy)]);
        }
    }
    let effect = shop.lint("", &refund_forbidden(cases[0].1))[0]["effect"].to_string();
    assert!(effect.contains("refuses every request that lacks it"), "{effect}");
}

#[test]
fn what_the_policies_leave_out_together_is_a_warning() {
    let routes = MEMBERS[2].replace("\"refund\"", "«\"refund\"");
    let named = |scope: &str, rest: &str| format!("{BROWSE}\npermit(principal {scope}, action, resource){rest};");
    Shop::new().finds(
        "warning",
        &[
            ("no-permit", "", "«// permit(principal, action, resource);"),
            ("no-permit", "", "«forbid(REFUND);"),
            ("no-permit", "", &format!("{ANY_ROUTE}\n«forbid(principal, action, resource);")),
            ("unreachable-route", &routes, BROWSE),
            ("unreachable-route contradiction", &routes, &refund_when(r#"«context.args.method == "PUT""#)),
            ("unreachable-route contradiction", &routes, &refund_when(r#"VERIFIED && «ARRIVAL.class == "claimed""#)),
            ("unreachable-route", &routes, &refund_forbidden("when { VERIFIED }")),
            (
                "unreachable-route",
                &routes,
                &format!(
                    r#"{ANY_ROUTE} forbid(principal, action, resource) unless {{ action == Action::"catalogue" }};"#
                ),
            ),
            ("unreachable-route", &routes, r#"permit(principal, action, resource) when { ARRIVAL.route like "c*e" };"#),
            ("unused-challenge", &CHALLENGE.replacen('{', "«{", 1), &refund_when("VERIFIED")),
            ("unverified-agent", "", &named(r#"== «Agent::"buyer""#, "")),
            ("unverified-agent", "", &named(r#"in «Agent::"buyer""#, " when { ARRIVAL.rate.burst < 5 }")),
        ],
    );
}

#[test]
fn a_decimal_an_open_write_and_an_idle_guard_are_notes() {
    Shop::new().finds(
        "note",
        &[
            ("decimal-number", "", &refund_when("VERIFIED && context.args has body.n && «BODY.n > 0 && BODY.n < 9")),
            ("open-write", "", &format!("{BROWSE}\n«permit(REFUND);")),
            ("open-write", "", "«permit(principal, action, resource) when { ARRIVAL.rate.burst < 5 };"),
            (
                "idle-guard",
                "",
                &refund_forbidden("when { ARRIVAL has «behaviour && ARRIVAL.behaviour.timing.regular }"),
            ),
        ],
    );
}

#[test]
fn all_findings_come_in_one_run_even_past_policies_that_do_not_parse() {
    let members = r#"«"maxBodyByte": 1, "mode": «"observe", "precommit": [«"pay"«,]"#;
    let policy = r#"permit(principal, action == Action::"catalogue", resource) when { ARRIVAL.rate.burst < «};
permit(REFUND) when { ARRIVAL.«clas == «"verifed" && context.args has body.n && «BODY.n < 5 };
forbid(principal, action, resource) when { true }«
forbid(principal == «?principal, action, resource);
forbid(principal, action == «Action::"pay", resource);"#;
    let rules = "unknown-key observe-mode:warning unknown-route:warning syntax \
                 syntax unknown-attribute impossible-value no-lower-bound:warning syntax template unknown-action";
    Shop::new().finds("error", &[(rules, members, policy)]);
}

#[test]
fn a_finding_gives_the_nearest_name_or_the_text_to_add() {
    let shop = Shop::new();
    for (condition, help) in [
        (r#"ARRIVAL.clas == "verified""#, "did you mean `class`?"),
        (r#"context.class == "verified""#, "did you mean `context.facts.arrival.class`?"),
        (r#"context.args.method == "post""#, "did you mean `POST`?"),
        (r#"action == Action::"refunds""#, "did you mean `refund`?"),
        ("BODY.a == 1 && BODY.b.c == 2", "put `context.args has body.a && context.args has body.b.c &&` before it"),
        (r#"ARRIVAL.grant == "valid""#, "use one of `verified`"),
        ("ARRIVAL.rate < 5", "read a field of it: use one of `by`, `burst`, `minute`"),
        ("BODY.amount <= 49.99", "Cedar has only whole numbers"),
        ("true and true", "write `&&`"),
        (r#"context.args.path.startsWith("/a")"#, "match text with `like`"),
        ("context.args has body.amout && BODY.amount == 1", "the guard tests `context.args.body.amout`"),
    ] {
        let found = shop.lint("", &refund_when(condition));
        assert!(found[0]["help"].as_str().unwrap().starts_with(help), "{found:?}");
    }
}

#[test]
fn a_lone_policy_is_checked_for_all_that_needs_no_configuration() {
    let sandbox = Sandbox::new();
    let lint = |condition: &str| {
        sandbox.write("lone.cedar", spelt_out(&refund_when(condition)));
        rules(&findings(&sandbox, "lint lone.cedar")).join(" ")
    };
    assert_eq!(lint(r#"ARRIVAL.challenge.outcome == "passed" || ARRIVAL.signature == "verified""#), "");
    assert_eq!(lint("VERIFIED && ARRIVAL.signature == true"), "");
    assert_eq!(lint(r#"ARRIVAL.clas == "verified""#), "unknown-attribute");
    assert_eq!(lint(r#"ARRIVAL.subject == "a""#), "trusted-claim");
    let piped = sandbox.pipe("forbid(principal, action, resource);", "lint - -o json").exits(0).json();
    assert_eq!(piped["findings"][0]["rule"], "no-permit");
}

#[test]
fn a_policy_that_is_named_is_typed_from_the_door_json_beside_it_and_checked_once() {
    let shop = Shop::new();
    shop.write("", &refund_when(r#"ARRIVAL.challenge.outcome == "passed""#));
    for line in ["lint policy.cedar", "lint policy.cedar door.json", "lint . door.json"] {
        assert_eq!(rules(&findings(&shop.0, line)), ["not-configured"], "{line}");
    }
}

#[test]
fn a_comment_allows_a_rule_for_its_own_policy_or_for_the_file() {
    let trusting = r#"permit(principal, action, resource) when { ARRIVAL.subject == "a" };"#;
    let marked = trusting.replace("ARRIVAL", "«ARRIVAL");
    let allow = "// lint: allow(open-write, trusted-claim) until the grant is issued";
    Shop::new().finds(
        "warning",
        &[
            ("trusted-claim", "", &format!("{allow}\n@id(\"a\")\n{trusting}\n{marked}")),
            ("trusted-claim", "", &format!("{marked}\n{allow}\n{trusting}")),
            ("trusted-claim", "", &format!("{trusting} {allow}\n{marked}")),
            ("trusted-claim", "", &format!("@reason(\"{allow}\")\n{marked}")),
            ("", "", &format!("{trusting}\n{trusting}\n// lint: allow-file(trusted-claim)")),
            ("", r#""mode": "observe""#, &format!("// lint: allow-file(observe-mode, unreachable-route)\n{BROWSE}")),
            ("unknown-rule trusted-claim", "", &format!("«// lint: allow(trusted-claims)\n{marked}")),
        ],
    );
}

#[test]
fn a_flag_allows_a_rule_and_only_errors_fail_unless_warnings_are_denied() {
    let shop = Shop::new();
    shop.write(r#""mode": "observe", "trustProxy": true"#, ANY_ROUTE);
    shop.0.run("lint").exits(0).says("0 errors, 1 warning, 1 note");
    shop.0.run("lint --deny-warnings").exits(1);
    shop.0.run("lint --deny-warnings --allow observe-mode").exits(0).says("trust-proxy");
    shop.0.run("lint -A observe-mode,trust-proxy").exits(0).says("No findings");
    shop.0.run("lint --allow observe").exits(2).says("did you mean `observe-mode`?");
}
