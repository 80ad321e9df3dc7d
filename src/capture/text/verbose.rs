//! What `curl -v` prints. It has the headers, and never the body.

use super::{Requests, first_line, lines, starts};
use crate::capture::{CaptureFault, Held, raw};

pub(super) fn fits(file: &[u8]) -> bool {
    // After headers comes a body, which may quote such output. `Note:` is curl's own.
    let has_headers = raw::can_start_with(first_line(file)) && !starts(file, &[b"Note: ", b"Warning: "]);
    !has_headers && lines(file).any(|line| request_line(line).is_some())
}

pub(super) fn read(file: &[u8]) -> Result<Requests, CaptureFault> {
    let mut heads: Vec<Vec<u8>> = Vec::new();
    let mut is_in_head = false;
    for line in lines(file) {
        if let Some(start) = request_line(line) {
            // A proxy's tunnel is not the request.
            is_in_head = !start.starts_with(b"CONNECT ");
            heads.extend(is_in_head.then(|| start.into()));
        } else if let (true, Some(head), Some(sent)) = (is_in_head, heads.last_mut(), line.strip_prefix(b">")) {
            is_in_head = !sent.trim_ascii().is_empty();
            head.extend(sent.trim_ascii_start());
        }
    }
    let request = |head: Vec<u8>| {
        let mut capture = raw::one_request(head.into())?;
        if capture.declared_length.is_some() || capture.request.headers.contains("transfer-encoding") {
            capture.held = Held::Lost(CaptureFault::new(
                "it is the output of curl -v, which shows the headers and not the body",
                "give the body's exact bytes with --body FILE, or save the curl command itself",
            ));
        }
        Ok(capture)
    };
    Ok(heads.into_iter().map(request).collect())
}

/// The progress meter may have left its figures before it.
fn request_line(line: &[u8]) -> Option<&[u8]> {
    let mark = line.windows(2).position(|pair| pair == b"> ")?;
    let is_meter = line[..mark].iter().all(|byte| byte.is_ascii_digit() || b" \r:-.kM".contains(byte));
    Some(&line[mark + 2..]).filter(|sent| is_meter && raw::request_line(sent).is_some())
}
