use base64::prelude::*;
use proptest::prelude::*;

use super::*;

fn read_bytes(bytes: &[u8]) -> Vec<Result<Capture>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    read(file.reopen().unwrap(), file.path()).map_or_else(|error| vec![Err(error)], Iterator::collect)
}

fn only(text: &str) -> Capture {
    let [capture] = read_bytes(text.as_bytes()).try_into().unwrap();
    capture.unwrap()
}

#[test]
fn every_way_of_saving_a_request_gives_the_same_header_and_body() {
    for saved in [
        "POST /hook HTTP/1.1\r\nX-Id: a b\r\nContent-Length: 2\r\n\r\n{}",
        "POST /hook HTTP/1.1\nx-id:a b\nContent-Length: 2\n\n{}\n",
        "\u{feff}\r\n\r\nPOST /hook\r\nX-Id: a\r\n  b \r\n\r\n{}",
        "X-Id: a b\n\n{}",
        "POST /hook HTTP/1.1  \nX-Id: a b  \nContent-Length: 2  \n  \n{}  \n \n",
        "[\n{\"headers\":{\"x-id\":\"a b\"},\"body\":\"{}\"}\n]",
        "POST /hook HTTP/1.1\r\nX-Id: a b\r\nTransfer-Encoding: chunked\r\n\r\n1;x\r\n{\r\n1\r\n}\r\n0\r\n\r\n",
        "POST /hook HTTP/1.1\r\nX-Id: a b\r\nTransfer-Encoding: chunked\r\n\r\n{}",
        r#"{"method":"POST","url":"/hook","headers":{"x-id":"a b"},"body":"{}"}"#,
        "{\n \"headers\": [[\"X-Id\", \"a b\"]],\n \"bodyBase64\": \"e30=\"\n}\n",
        r#"{"log":{"entries":[{"request":{"headers":[{"name":"x-id","value":"a b"}],"postData":{"text":"{}"}}}]}}"#,
    ] {
        let request = only(saved).request;
        assert_eq!((request.headers.text("x-id").unwrap().as_ref(), &request.body[..]), ("a b", &b"{}"[..]), "{saved}");
    }
}

#[test]
fn without_a_length_a_final_newline_belongs_to_the_body() {
    assert_eq!(&only("X-Id: a\n\n{}\n").request.body[..], b"{}\n");
}

#[test]
fn a_body_that_disagrees_with_its_length_is_kept_whole_and_marked() {
    for body in ["{", "{} and more"] {
        let capture = only(&format!("Content-Length: 2\n\n{body}"));
        assert_eq!((&capture.request.body[..], capture.declared_length), (body.as_bytes(), Some(2)));
    }
}

#[test]
fn requests_saved_back_to_back_are_all_read() {
    let captures = read_bytes(b"GET /a HTTP/1.1\n\nPOST /b HTTP/1.1\nContent-Length: 1\n\nx\nGET /c HTTP/1.1\n");
    let targets: Vec<_> = captures.into_iter().map(|capture| capture.unwrap().request.target).collect();
    assert_eq!(targets, ["/a", "/b", "/c"]);
}

#[test]
fn every_way_of_saving_a_response_gives_its_status_and_body() {
    let har =
        |response: &str| format!(r#"{{"log":{{"entries":[{{"request":{{"headers":[]}},"response":{response}}}]}}}}"#);
    let entry = r#"{"body":"","attempts":[{"requestHeaders":[],"status":503},{"requestHeaders":[],"status":201,"answer":{"body":"{}"}}]}"#;
    for saved in [
        &har(r#"{"status":201,"content":{"size":2,"text":"{}"}}"#),
        &har(r#"{"status":201,"content":{"text":"e30=","encoding":"base64"}}"#),
        r#"{"headers":{},"response":{"status":201,"body":"{}"}}"#,
        r#"[{"headers":{},"response":{"statusCode":201,"body":{}}}]"#,
        r#"{"request":{"headers":{}},"response":{"status":201,"bodyBase64":"e30="}}"#,
        entry,
        &format!("{{\"delivery\":{entry}}}\n{{\"summary\":{{\"replayed\":1}}}}\n"),
        "POST / HTTP/1.1\r\nContent-Length: 1\r\n\r\nxHTTP/1.1 201 Created\r\nContent-Length: 2\r\n\r\n{}",
        "GET / HTTP/1.1\n\nHTTP/1.1 100 Continue\n\nHTTP/1.1 201\nTransfer-Encoding: chunked\n\n2\n{}\n0\n\n",
        "GET / HTTP/1.1\n\nHTTP/2 201\n\n{}\n",
    ] {
        let response = only(saved).response.expect(saved);
        assert_eq!((response.status, &response.body[..]), (201, &b"{}"[..]), "{saved}");
    }
    for partial in [r#"{"status":0,"content":{"size":0}}"#, r#"{"status":200,"content":{"size":9}}"#, "null", "7"] {
        assert!(only(&har(partial)).response.is_none(), "{partial}");
    }
}

#[test]
fn a_response_without_a_length_ends_at_the_next_request() {
    let captures = read_bytes("GET / HTTP/1.1\n\nHTTP/1.1 200 OK\n\na\nb\n\n".repeat(2).as_bytes());
    let bodies: Vec<_> = captures.into_iter().map(|capture| capture.unwrap().response.unwrap().body).collect();
    assert_eq!(bodies, ["a\nb", "a\nb"]);
}

#[test]
fn one_bad_line_does_not_end_json_lines() {
    let captures = read_bytes(b"{\"headers\":{}}\r\n\r\nnonsense\r\n{\"headers\":{}}");
    assert_eq!(captures.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert!(captures[1].as_ref().unwrap_err().to_string().contains("line 3"));
    for first in ["# exported", "{\"headers\":{\"cut", "ody\":\"\"}"] {
        let captures = read_bytes(format!("{first}\n{{\"headers\":{{}}}}\n").as_bytes());
        assert_eq!(captures.iter().map(Result::is_ok).collect::<Vec<_>>(), [false, true], "{first}");
    }
}

#[test]
fn what_is_no_capture_is_named() {
    for (saved, cause) in [
        (&b" \n"[..], "empty"),
        (b"\xff\xfeP\0", "UTF-16"),
        (b"HTTP/1.1 200 OK\n\n", "a response"),
        (b"{\"type\":\"frontdoor.task.message\"}", "a body saved alone"),
        (b"{\"statusCode\":400,\"headers\":{},\"body\":\"no\"}", "a response"),
        (b"{\"data\":[{\"id\":1}]}", "a body saved alone"),
        (b"{\"requests\":[]}", "no entries"),
        (b"{\"info\":{},\"item\":[]}", "Postman"),
        (b"{ headers: { a: 'b' } }", "not valid JSON"),
        (b"cd /tmp\n", "line 1"),
        (b"curl ^\"https://h/^\" ^\n -H ^\"a: b^\"", "Windows"),
        (b"curl.exe \"https://h/\" `\n -H \"a: b\"", "Windows"),
        (b"$session = New-Object X\nInvoke-WebRequest", "PowerShell"),
        (b"curl h -d '{\"cut", "never closed"),
        (b"curl h -H", "no value"),
        (b"curl h --unheard-of value", "an option that we do not know"),
        (b"curl h -H @headers.txt", "from a file"),
        (b"curl h -H \"webhook-signature: v1,$SIG\"", "computes its webhook-signature"),
        (b"fetch(url, {headers})", "JavaScript"),
        (b"\xd4\xc3\xb2\xa1\x02\0", "packet capture"),
        (b"\n\r\r\n\x1c\0\0\0\x4d\x3c\x2b\x1a", "packet capture"),
        (b"2301:9:websocket;0:~", "mitmproxy"),
        (b"PK\x03\x04", "zip"),
        (b"<?xml version=\"1.0\"?>\n<items burpVersion=\"1\">", "Burp"),
        (b"<!doctype html>", "HTML"),
        (b"::1 - - [29/Dec/2026:10:00:00 +0000] \"POST /hook HTTP/1.1\" 400 0", "access log"),
        (b"POST / HTTP/1.1\nHost: h\n{\"a\":1}", "line 3"),
        (b"Transfer-Encoding: chunked\n\nff\nshort", "breaks off"),
    ] {
        let error = read_bytes(saved).remove(0).unwrap_err();
        assert!(error.is(Code::CaptureInvalid) && error.to_string().contains(cause), "{error}");
    }
}

/// The method, the URL, the `x-id` header and the body.
fn parts(capture: &Capture) -> String {
    let request = &capture.request;
    let id = request.headers.text("x-id").unwrap_or_default();
    format!("{} {} {id} {}", request.method, request.url().unwrap_or_default(), String::from_utf8_lossy(&request.body))
}

#[test]
fn every_tools_form_gives_the_same_request() {
    let wire = BASE64_STANDARD.encode("POST /p/hook?a=1 HTTP/1.1\r\nHost: h\r\nX-Id: 7\r\nContent-Length: 2\r\n\r\n{}");
    let ngrok = format!(r#"{{"request":{{"method":"POST","uri":"/p/hook?a=1","headers":{{}},"raw":"{wire}"}}}}"#);
    let site =
        r#"{"uuid":"u","method":"POST","url":"https://h/p/hook?a=1","headers":{"x-id":["7"]},"content":"{}","size":2}"#;
    let v2 = r#"{"rawPath":"/p/hook","rawQueryString":"a=1","headers":{"x-id":"7"},"body":"e30=","isBase64Encoded":true,"requestContext":{"domainName":"h","http":{"method":"POST"}}}"#;
    for saved in [
        "curl 'https://h/p/hook?a=1' \\\n  -H 'x-id: 7' \\\n  --data-raw '{}'\n",
        "#!/bin/sh\r\nset -e\r\n$ curl -sSXPOST \"https://u:p@h/x/../p/hook?a=1\" \\ \r\n -Hx-id:\\ 7 -d{} -o out 2>&1 | jq .\r\n",
        "curl --location --url https://h/p/hook?a=1 --header $'x-id: \\x37' --json '{' --json '}' # sent",
        "printf '\\173}' | curl https://h/p/hook?a=1 -H 'x-id: 7' -H \"Authorization: $T\" --data-binary @-",
        "curl https://h/p/hook?a=1 -H 'x-id: 7' -d @- <<'END'\n{\n}\nEND\n",
        "fetch(\"https://h/p/hook?a=1\", {\n \"headers\": {\"x-id\": \"7\"},\n \"body\": \"{}\",\n \"method\": \"POST\"\n});\n",
        ":authority: h\n:method: POST\n:path: /p/hook?a=1\n:scheme: https\nx-id: 7\n\n{}",
        ":authority\nh\n:method\nPOST\n:path\n/p/hook?a=1\n:scheme\nhttps\nx-id\n7\n\n{}",
        ":authority:\r\nh\r\n:method:\r\nPOST\r\n:path:\r\n/p/hook?a=1\r\nx-id:\r\n7\r\n\r\n{}",
        "Request URL: https://h/p/hook?a=1\nRequest Method: POST\nStatus Code: 400\n\nResponse Headers\nx-id: 8\n\nRequest Headers\n:method: POST\nx-id: 7\nRequest Payload\n{}",
        r#"{"headers":{":method":"POST",":path":"/p/hook?a=1",":authority":"h","x-id":"7"},"body":{"type":"Buffer","data":[123,125]}}"#,
        r#"{"req":{"method":"POST","url":"https://h/p/hook?a=1","headers":{"x-id":"7"},"body":{"a":1},"rawBody":"{}"}}"#,
        r#"{"httpMethod":"POST","path":"/hook","headers":{"x-id":"8"},"multiValueHeaders":{"Host":["h"],"X-Id":["7"]},"queryStringParameters":{"a":"1"},"requestContext":{"path":"/p/hook"},"body":"{}","isBase64Encoded":false}"#,
        r#"{"httpMethod":"POST","path":"/p/hook","multiValueHeaders":{"host":["h"],"x-id":["7"]},"multiValueQueryStringParameters":{"a":["1"]},"requestContext":{"elb":{}},"body":"{}"}"#,
        r#"{"Records":[{"cf":{"request":{"method":"POST","uri":"/p/hook","querystring":"a=1","headers":{"host":[{"key":"Host","value":"h"}],"x-id":[{"value":"7"}]},"body":{"data":"e30=","encoding":"base64","inputTruncated":false}}}}]}"#,
        v2,
        &format!("2026-12-29T10:00:00.000Z\tid\tINFO\t{v2}\n"),
        &format!(r#"{{"level":"INFO","event":{v2}}}"#),
        &ngrok,
        &format!(r#"{{"uri":"/api/requests/http","requests":[{ngrok}]}}"#),
        site,
        &format!(r#"{{"data":[{site}],"total":1}}"#),
    ] {
        let capture = only(saved);
        assert_eq!(parts(&capture), "POST https://h/p/hook?a=1 7 {}", "{saved}");
        capture.check_whole_body(true).expect(saved);
    }
}

#[test]
fn a_curl_command_gives_the_bytes_that_curl_would_send() {
    for (options, body) in [
        (r"--data-raw $'it\'s\u0021\n\\é'", "it's!\n\\é"),
        (r#"-d "{\"a\":\"\$5\n\"}""#, r#"{"a":"$5\n"}"#),
        (r"-d 'it'\''s $5' -d b=2", "it's $5&b=2"),
        ("--data-raw @name", "@name"),
        ("--data-binary @- <<END\n{}\nEND", "{}\n"),
    ] {
        let capture = only(&format!("curl h {options}"));
        assert_eq!(parts(&capture), format!("POST http://h/  {body}"));
        assert_eq!(capture.request.headers.text("content-type").unwrap(), "application/x-www-form-urlencoded");
    }
    assert_eq!(parts(&only(r"curl -G 'h/a\[0\]' -d q=1")), "GET http://h/a[0]?q=1  ");
    assert!(!only("curl h -d a -H Content-Type:").request.headers.contains("content-type"));
}

#[test]
fn every_request_of_a_paste_is_read() {
    for saved in [
        "curl h/a ;\ncurl h/b",
        "fetch(\"http://h/a\", {}); ;\nawait fetch(\"http://h/b\", {});",
        "* Connected\n> CONNECT h:443 HTTP/1.1\n>\n> GET /a HTTP/2\n> Host: h\n>\n< HTTP/2 200\n\r  0  0 --:--:--  0> GET /b HTTP/2\n",
        "{\n\"url\":\"/a\",\"headers\":{}\n}\n{\n\"url\":\"/b\",\"headers\":{}\n}",
        "POST /a HTTP/1.1\nContent-Length: 99\n\n{\"cut\nGET /b HTTP/1.1\n",
    ] {
        let targets: Vec<_> =
            read_bytes(saved.as_bytes()).into_iter().map(|read| read.unwrap().request.target).collect();
        assert_eq!(targets, ["/a", "/b"], "{saved}");
    }
}

#[test]
fn a_body_that_the_capture_does_not_hold_is_named() {
    let har = |request: &str| format!(r#"{{"log":{{"entries":[{{"request":{{"headers":[],{request}}}}}]}}}}"#);
    let cut = BASE64_STANDARD.encode("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{");
    for (saved, cause) in [
        ("POST / HTTP/1.1\nContent-Length: 9\n\n\n", "9 bytes were declared, and 0 were saved"),
        ("POST / HTTP/1.1\nContent-Length: 9\n\nHTTP/1.1 400 Bad\n\nno", "and 0 were saved"),
        ("POST / HTTP/1.1\nTransfer-Encoding: chunked\n\n", "Transfer-Encoding"),
        (":method: POST\ncontent-digest: sha-256=:AAAA:\n", "Content-Digest"),
        (&har(r#""bodySize":9"#), "and 0 were saved"),
        (&har(r#""bodySize":9,"postData":{"text":"{"}"#), "and 1 were saved"),
        (&har(r#""postData":{"params":[{"name":"a"}]}"#), "the form's fields"),
        (r#"{"headers":{},"body":{}}"#, "parsed JSON"),
        (r#"{"headers":{"content-length":"2"},"body":""}"#, "and 0 were saved"),
        (r#"{"headers":{"content-length":"2"},"payload":"{}"}"#, "we do not read `payload`"),
        (r#"{"uuid":"u","headers":{},"content":"","size":4}"#, "4 bytes were declared"),
        (r#"{"uri":"/","querystring":"","headers":{},"body":{"data":"e30=","inputTruncated":true}}"#, "cut the body"),
        (&format!(r#"{{"method":"POST","uri":"/","raw":"{cut}"}}"#), "and 1 were saved"),
        ("> POST / HTTP/1.1\n> Content-Length: 2\n> \n} [2 bytes data]\n", "curl -v"),
        ("curl h -d @body.json", "drops that file's line ends"),
        ("cat body.json | curl h --data-binary @-", "from a file"),
        ("curl h -d \"$(cat \"a b\")\"", "the shell computes the body"),
        ("curl h -F a=b", "--form"),
    ] {
        let error = only(saved).check_whole_body(false).expect_err(saved);
        assert!(error.is(Code::CaptureInvalid) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_body_that_is_stated_to_be_empty_is_judged() {
    for saved in
        ["POST / HTTP/1.1\nContent-Length: 0\nContent-Digest: sha-256=:AAAA:\n\n", r#"{"headers":{},"body":""}"#]
    {
        only(saved).check_whole_body(true).expect(saved);
    }
    let silent = only("GET / HTTP/1.1\n\n");
    assert!(silent.check_whole_body(false).is_ok() && silent.check_whole_body(true).is_err());
}

#[test]
fn ngroks_response_is_kept_only_when_it_is_whole() {
    let response = |wire: &str| {
        let raw = BASE64_STANDARD.encode(format!("HTTP/1.1 201 Created\r\nContent-Length: 2\r\n\r\n{wire}"));
        let saved = format!(r#"{{"request":{{"headers":{{}}}},"response":{{"status":"201 Created","raw":"{raw}"}}}}"#);
        only(&saved).response.map(|response| (response.status, response.body))
    };
    assert_eq!([response("{}"), response("{")], [Some((201, "{}".into())), None]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_survives_a_shells_quoting(body in "[ -~é\n]{1,40}") {
        let escaped: String = body.bytes().map(|byte| format!("\\x{byte:02x}")).collect();
        for quoted in [shlex::try_quote(&body).unwrap().into_owned(), format!("$'{escaped}'")] {
            let capture = only(&format!("curl h \\\n --data-raw {quoted}"));
            prop_assert!(capture.check_whole_body(true).is_ok());
            prop_assert_eq!(&capture.request.body, body.as_bytes());
        }
    }

    #[test]
    fn any_script_gives_a_request_or_an_error(script in r#"([-'"\\$()`<>|&;#\n a-dHx0]|<<|curl |printf ){0,30}"#) {
        let mut results = read(Cursor::new(format!("curl h {script}")), Path::new("saved")).into_iter().flatten();
        prop_assert!(results.all(|result| result.map_or_else(|error| error.is(Code::CaptureInvalid), |read| !read.source.is_empty())));
    }

    #[test]
    fn any_body_survives_both_written_forms(body: Vec<u8>) {
        let request = Request::post_json(&"https://h.example/p?q".parse().unwrap(), body);
        for saved in [to_raw(&request), to_json(&request).to_string().into_bytes()] {
            let back = read_bytes(&saved).remove(0).unwrap().request;
            prop_assert_eq!((back.url(), &back.body), (request.url(), &request.body));
        }
    }
}
