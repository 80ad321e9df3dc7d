//! Requests saved as anything but JSON. [`FORMS`] says which reader takes a file; what none takes is raw HTTP.

mod browser;
mod curl;
mod shell;
mod verbose;

use bytes::Bytes;

use super::{Capture, CaptureFault, json, nth_source, raw};
use crate::error::Result;

struct Form {
    /// It is given the file from its first line that is not empty.
    fits: fn(&[u8]) -> bool,
    reader: Reader,
}

enum Reader {
    Read(fn(&[u8]) -> Result<Requests, CaptureFault>),
    /// A well-known form that we do not read: what it is, and how to get one that we read.
    Named(&'static str, &'static str),
}

type Requests = Vec<Result<Capture, CaptureFault>>;

const COPY_AS_CURL: &str = "use Copy as cURL (bash), or save a HAR file";

/// The first that fits is taken.
const FORMS: &[Form] = &[
    Form { fits: verbose::fits, reader: Reader::Read(verbose::read) },
    Form {
        fits: curl::is_for_windows,
        reader: Reader::Named("a curl command quoted for Windows, which changes a body's bytes", COPY_AS_CURL),
    },
    Form { fits: curl::fits, reader: Reader::Read(curl::read) },
    Form { fits: browser::is_fetch, reader: Reader::Read(browser::read_fetch) },
    Form { fits: browser::is_panel, reader: Reader::Read(browser::read_panel) },
    Form { fits: |file| logged_json(file).is_some(), reader: Reader::Read(read_log) },
    Form {
        fits: |file| starts(file, &[b"$session = ", b"Invoke-WebRequest", b"Invoke-RestMethod"]),
        reader: Reader::Named("a PowerShell command", COPY_AS_CURL),
    },
    Form {
        fits: |file| starts(file, &[b"== Info:", b"=> Send header"]),
        reader: Reader::Named("the output of curl --trace", "save the curl command itself"),
    },
    Form {
        fits: |file| starts(file, &[b"http ", b"https ", b"xh ", b"wget "]),
        reader: Reader::Named(
            "an HTTPie, xh or wget command",
            "save what `http --offline` prints, or write it for curl",
        ),
    },
    Form {
        // A pcapng file starts with line ends, which are gone by now.
        fits: |file| {
            starts(file, &[b"\xd4\xc3\xb2\xa1", b"\xa1\xb2\xc3\xd4", b"\x4d\x3c\xb2\xa1"])
                || file.get(4..8) == Some(b"\x4d\x3c\x2b\x1a")
        },
        reader: Reader::Named("a packet capture", "in Wireshark, use Follow > HTTP Stream and save it as raw"),
    },
    Form {
        fits: is_mitmproxy,
        reader: Reader::Named("a mitmproxy flow file", "run `mitmdump -nr FILE --set hardump=out.har`"),
    },
    Form {
        fits: |file| file.starts_with(b"PK\x03\x04"),
        reader: Reader::Named(
            "a zip archive, such as a Fiddler or Charles session",
            "export the session as HAR, or unpack it",
        ),
    },
    Form {
        fits: |file| file.starts_with(b"\x1f\x8b"),
        reader: Reader::Named("compressed with gzip", "pipe it through `gunzip -c`, and give `-` as the capture"),
    },
    Form {
        fits: |file| file.starts_with(b"<") && contains(file, b"burpVersion"),
        reader: Reader::Named("Burp Suite's XML", "in Burp, use Copy to file on the request"),
    },
    Form {
        fits: |file| file.starts_with(b"<"),
        reader: Reader::Named(
            "HTML or XML",
            "save the tool's JSON or a HAR file, not its page; give a body with --body",
        ),
    },
    Form {
        fits: |file| contains(first_line(file), b"] \"") && contains(first_line(file), b" HTTP/"),
        reader: Reader::Named(
            "an access log, which has no headers or body",
            "record the request with `frontdoor webhook listen`",
        ),
    },
];

pub(super) fn read(bytes: Bytes, file: String) -> Result<Box<dyn Iterator<Item = Result<Capture>> + Send>> {
    let start = bytes.trim_ascii_start();
    // After a request line comes a body, which may look like anything.
    let form = FORMS.iter().filter(|_| raw::request_line(first_line(start)).is_none()).find(|form| (form.fits)(start));
    let requests = match form.map(|form| &form.reader) {
        None => return Ok(Box::new(raw::Requests::new(bytes, file))),
        Some(Reader::Named(name, fix)) => Err(CaptureFault::new(format!("it is {name}"), fix)),
        Some(Reader::Read(read)) => read(start),
    };
    let requests =
        requests.and_then(|found| if found.is_empty() { Err("it holds no request".into()) } else { Ok(found) });
    let numbered = requests.map_err(|flaw| flaw.of(&file))?.into_iter().zip(1..);
    Ok(Box::new(numbered.map(move |(request, number)| {
        let source = nth_source(&file, number);
        Ok(Capture { source: source.clone(), ..request.map_err(|flaw| flaw.of(&source))? })
    })))
}

/// Whether a file with this first line is text, whatever JSON follows.
pub(super) fn can_start_with(line: &[u8]) -> bool {
    raw::can_start_with(line) || curl::fits(line) || browser::is_fetch(line)
}

/// The JSON after the time and the id that Lambda's runtimes put before what a function logs.
fn logged_json(file: &[u8]) -> Option<&[u8]> {
    let line = first_line(file);
    let start = line.iter().position(|&byte| byte == b'{')?;
    let is_dated = line.get(..10).and_then(|day| std::str::from_utf8(day).ok()?.parse::<jiff::civil::Date>().ok());
    is_dated.map(|_| &file[start..])
}

fn read_log(file: &[u8]) -> Result<Requests, CaptureFault> {
    let json = logged_json(file).unwrap_or_default();
    match serde_json::from_slice::<serde::de::IgnoredAny>(json) {
        Ok(_) => Ok(vec![json::read_request(json)]),
        Err(_) => Err(CaptureFault::new(
            "it is a log, and what follows the first line's time is not one JSON value",
            "log each event with JSON.stringify or json.dumps, and save only the JSON, one event a line",
        )),
    }
}

/// A length, and then the first key of a tnetstring's dictionary with its own.
fn is_mitmproxy(file: &[u8]) -> bool {
    let is_number = |digits: &[u8]| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    let mut parts = file.splitn(3, |&byte| byte == b':');
    parts.by_ref().take(2).all(is_number)
        && parts.next().is_some_and(|key| key.first().is_some_and(u8::is_ascii_lowercase))
}

fn lines(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    file.split_inclusive(|&byte| byte == b'\n')
}

fn first_line(file: &[u8]) -> &[u8] {
    lines(file).next().unwrap_or_default()
}

fn starts(file: &[u8], starts: &[&[u8]]) -> bool {
    starts.iter().any(|start| file.starts_with(start))
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}
