use std::time::Duration;

use super::*;
use crate::door::config::ConfigFile;
use crate::door::starter;

#[tokio::test]
async fn with_no_proxy_a_burst_is_denied_and_receipted_until_its_10_seconds_have_passed() {
    let folder = tempfile::tempdir().unwrap();
    starter::write(folder.path(), &"http://127.0.0.1:3000".parse().unwrap()).unwrap();
    let file = ConfigFile::load(&folder.path().join("door.json")).unwrap();
    let clock = Clock::default();
    let gate = Gate::open(&file, &Default::default(), clock.clone(), Events::default()).unwrap();
    let browse = async || {
        let (head, ()) = http::Request::get("/catalogue/shoes").body(()).unwrap().into_parts();
        let visit = gate.arrive(head, Target::parse("/catalogue/shoes"), [192, 0, 2, 1].into());
        let observed = gate.observe(&visit, None).await;
        (gate.judge(&visit, observed, Body::Whole(b"")), visit)
    };
    for _ in 0..100 {
        assert_eq!(browse().await.0.refusal, None);
    }
    let (judged, visit) = browse().await;
    let reason = judged.refusal.as_ref().unwrap().reason();
    assert_eq!(gate.record(&visit, judged, Execution::Denied(reason), None).await.issued, Some(Issued::Logged));
    assert!(folder.path().join("receipts").join(&visit.id).with_extension("json").is_file());
    clock.advance(Duration::from_secs(11));
    assert_eq!(browse().await.0.refusal, None);
}
