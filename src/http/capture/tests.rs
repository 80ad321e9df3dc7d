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
        (b"{\"headers\":{},\"body\":{}}", "parsed JSON"),
        (b"POST / HTTP/1.1\nHost: h\n{\"a\":1}", "line 3"),
        (b"Transfer-Encoding: chunked\n\nff\nshort", "breaks off"),
    ] {
        let error = read_bytes(saved).remove(0).unwrap_err();
        assert!(error.is(Code::CaptureInvalid) && error.to_string().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_body_survives_both_written_forms(body: Vec<u8>) {
        let request = Request::post_json(&"https://h.example/p?q".parse().unwrap(), body);
        for saved in [to_raw(&request), to_json(&request).to_string().into_bytes()] {
            let back = read_bytes(&saved).remove(0).unwrap().request;
            prop_assert_eq!((back.url(), &back.body), (request.url(), &request.body));
        }
    }
}
