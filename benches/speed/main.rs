//! `cargo bench` measures frontdoor beside its peers, and each reader at its usual size and at ten times that.
//! `cargo bench -- door` runs only the measures with that word in their name.
//!
//! It needs `tests/peers/install`, wrk, nginx, OPA, PostgreSQL, cvc5 and GNU time. Only correct answers count.

#[allow(dead_code, unused_imports)]
#[path = "../../tests/it/support/mod.rs"]
mod support;

mod door;
mod files;
mod load;
mod measure;
mod mock;
mod verify;

const MEASURES: &[(&str, fn())] = &[
    ("peer: mock rate", mock::rate),
    ("peer: mock start", mock::start),
    ("peer: send", mock::send),
    ("peer: request verify", verify::requests),
    ("peer: webhook verify", verify::webhooks),
    ("peer: door rate", door::rate),
    ("rate: webhook load", load::rate),
    ("rate: shared log", door::shared_log),
    ("size: mock", mock::growth),
    ("size: reviews and journal", mock::queues),
    ("size: captures", verify::growth),
    ("size: door", door::growth),
    ("size: history", door::history),
    ("size: files, policies", files::policies),
    ("size: files, bodies", files::bodies),
    ("size: files, settings", files::settings),
];

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, measure) in MEASURES {
        if words.iter().all(|word| name.contains(word)) {
            println!("{name}");
            measure();
        }
    }
}
