//! Unpacks a compressed answer, within a limit.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::Headers;

/// Unpacks at most one byte more than `limit`, and removes `Content-Encoding`. A body that is in another coding, or
/// damaged, stays as it is and keeps that header.
pub(super) fn unpack(headers: &mut Headers, body: Vec<u8>, limit: usize) -> Vec<u8> {
    let coding = headers.text("content-encoding").unwrap_or_default().to_lowercase();
    let mut unpacked = Vec::new();
    let body = match coding.as_str() {
        "identity" | "" => body,
        "gzip" | "x-gzip"
            if MultiGzDecoder::new(&body[..]).take(limit as u64 + 1).read_to_end(&mut unpacked).is_ok() =>
        {
            unpacked
        }
        _ => return body,
    };
    headers.remove("content-encoding");
    body
}
