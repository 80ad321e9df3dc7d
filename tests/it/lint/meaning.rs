//! Conditions that are valid Cedar and cannot do what their author meant, and habits from other languages.

use super::*;

/// Each condition is that of a forbid on the catalogue. It draws `rule` at its mark, or nothing if it has none.
#[track_caller]
fn forbids_draw(rule: &str, conditions: &[&str]) {
    let policies = Vec::from_iter(conditions.iter().map(|condition| {
        let condition = condition.replace("PATH", "context.args.path").replace("METHOD", "context.args.method");
        let condition = condition.replace("HEADERS", "context.args.headers").replace("BURST", "ARRIVAL.rate.burst");
        format!("{ANY_ROUTE}\nforbid(principal, action == Action::\"catalogue\", resource) when {{ {condition} }};")
    }));
    let cases = policies.iter().map(|policy| (if policy.contains('«') { rule } else { "" }, "", policy.as_str()));
    Shop::new().finds("warning", &Vec::from_iter(cases));
}

#[test]
fn a_string_that_was_meant_as_more_than_its_letters_is_a_warning() {
    forbids_draw(
        "literal-text",
        &[
            r#"PATH == «"/catalogue/drafts/*""#,
            r#"["/catalogue/a", «"/catalogue/*.pdf"].contains(ARRIVAL.path)"#,
            r#"principal == «Agent::"bot-*""#,
            r#"ARRIVAL.subject == «"*bot""#,
            r#"context has grant && context.grant.scopes.containsAny([«"admin:*"])"#,
            r#"context.args has body.email && BODY.email == «"*@spam.example""#,
            r#"«PATH like "/catalogue/[0-9]+""#,
            r#"«PATH like "/catalogue/drafts/.*""#,
            r#"«PATH like "/catalogue/%""#,
            r#"«PATH like "/catalogue/drafts/""#,
            r#"PATH == «"/catalogue/:id/price""#,
            r#"«PATH like "/catalogue/{id}/*""#,
            r#"«PATH like "/catalogue/find?all=*""#,
            r#"PATH == «"/catalogue/caf%C3%A9""#,
            r#"«PATH like "*/../*""#,
            r#"ARRIVAL.remote == «"192.0.2.0/24""#,
            r#"HEADERS has host && HEADERS.host == «"https://shop.example""#,
            r#"HEADERS has "user-agent" && «HEADERS["user-agent"] like "SomeBot""#,
            r#"HEADERS has "user-agent" && «HEADERS["user-agent"] like "*one|other*""#,
            r#"HEADERS has "content-type" && HEADERS["content-type"] == «"multipart/form-data""#,
            r#"PATH like "/catalogue/drafts/*" || PATH like "*/.*" || PATH like "*%2e*" || PATH == "/catalogue/50%""#,
            r#"HEADERS has accept && HEADERS.accept == "*/*""#,
            r#"context.args.query has fields && context.args.query.fields == "*""#,
            r#"context has grant && context.grant.scopes.contains("*")"#,
            r#"ARRIVAL.remote like "192.0.2.*" || ARRIVAL.remote == "::1" || ARRIVAL.subject == "idp|42""#,
        ],
    );
}

#[test]
fn tests_that_cannot_hold_together_are_a_warning() {
    forbids_draw(
        "contradiction",
        &[
            r#"METHOD == "GET" && «METHOD == "HEAD""#,
            r#"PATH like "/catalogue/a/*" } when { «PATH like "/catalogue/b/*""#,
            r#"PATH like "*.pdf" && «PATH == "/catalogue/a.zip""#,
            r#"PATH like "/catalogue/a/b*" } unless { «PATH like "/catalogue/a/*""#,
            "BURST > 100 && «BURST < 10",
            "BURST > 50 || (BURST == 1 && «BURST == 2)",
            r#"context.args has body.kind && BODY.kind == "a" && «BODY.kind == "b""#,
            r#"BURST > 5 && (ARRIVAL.class != "verified" || «ARRIVAL.class != "claimed")"#,
            r#"principal == Agent::"scraper" && «ARRIVAL.class == "claimed""#,
            r#"«METHOD == "DELETE""#,
            r#"«PATH like "/refunds*" || PATH == "/catalogues""#,
            r#"«PATH like "/cat""#,
            "BURST >= 10 && BURST <= 10",
            "BURST < 1 || BURST > 9",
            r#"PATH like "/cat*" && PATH like "*.pdf" && !(PATH like "/catalogue/free/*")"#,
            r#"BURST > 5 && (METHOD == "GET" || METHOD == "POST")"#,
            r#"!["GET", "HEAD"].contains(METHOD)"#,
            r#"PATH == "/catalogue" && (if BURST > 5 then METHOD == "GET" else METHOD == "HEAD")"#,
        ],
    );
}

#[test]
fn a_habit_from_another_language_gets_cedars_way_to_write_it() {
    let sandbox = Sandbox::new();
    for (condition, help) in [
        ("VERIFIED || if context has grant then true else false", "put the `if` in brackets"),
        ("ARRIVAL.rate.burst < if (VERIFIED) then 50 else 5", "put the `if` in brackets"),
        ("!if true then true else false", "put the `if` in brackets"),
        ("true && not VERIFIED", "negate a whole test"),
        (r#"context.args.path not like "/a""#, "negate a whole test"),
        (r#"ARRIVAL.class !== "verified""#, "Cedar compares with"),
        ("ARRIVAL.rate.burst => 5", "Cedar compares with"),
        ("true & true", "write `&&`"),
        ("true ? true : false", "(if a then b else c)"),
        (r#"context.args.path =~ "/a""#, "match text with `like`"),
        ("ARRIVAL.class == “verified”", "straight double quotes"),
        ("true /* why */", "with `//`"),
        ("ARRIVAL.rate.burst > 1,000", "digits alone"),
        ("ARRIVAL.declared != null", "with `has`"),
        (r#"context.args.headers.user-agent == "a""#, "quote a name"),
        (r#"context.args.method in ("GET", "HEAD")"#, "square brackets"),
        ("true } && when { true", "nothing between clauses"),
        ("true }; unless { true", "remove the `;`"),
    ] {
        sandbox.write("lone.cedar", spelt_out(&refund_when(condition)));
        let found = findings(&sandbox, "lint lone.cedar");
        let is_helped = |it: &Value| it["rule"] == "syntax" && it["help"].as_str().unwrap().contains(help);
        assert!(found.iter().any(is_helped), "{condition}: {found:?}");
    }
}
