//! The JSON Schemas, read by Python's `jsonschema`.

use std::path::Path;

use crate::support::{Sandbox, peer_command};

fn faults(schema: &str, file: &Path) -> Vec<String> {
    let schema = format!("{}/schemas/{schema}.schema.json", env!("CARGO_MANIFEST_DIR"));
    let output = peer_command("py/json_schema.py").arg(schema).arg(file).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

#[test]
#[ignore = "needs tests/peers/install"]
fn the_schemas_take_our_own_files() {
    let sandbox = Sandbox::new();
    sandbox.json("init");
    sandbox.json("door init");
    sandbox.write("demo.toml", include_str!("../../../src/emissar/config/demo.toml"));
    for (schema, file) in [("frontdoor", "frontdoor.toml"), ("frontdoor", "demo.toml"), ("door", "door.json")] {
        assert_eq!(faults(schema, &sandbox.path(file)), [""; 0], "{file}");
    }
}

#[test]
#[ignore = "needs tests/peers/install"]
fn the_schemas_point_at_each_mistake() {
    let sandbox = Sandbox::with_config(
        r#"
        tenant = { id = "a", provider = "Acme", nmae = "A" }
        connectors.c = { kind = "hook", timeoutSeconds = 31 }
        skills = [{ id = "s", connector = "c", currency = "usd", amountLimit = "12.50" }]
        scenarios = [{ id = "s", steps = [{ send = {}, expect = "completed" }, { expect = { stat = "x" } }] }]
        "#,
    );
    assert_eq!(
        faults("frontdoor", &sandbox.path("frontdoor.toml")),
        [
            "$.connectors.c.kind",
            "$.connectors.c.timeoutSeconds",
            "$.scenarios[0].steps[1].expect",
            "$.skills[0].currency",
            "$.tenant"
        ]
    );
    sandbox.write("door.json", r#"{"identity": {}, "policyFile": "p", "receiptsDir": "r", "mode": "watch"}"#);
    assert_eq!(faults("door", &sandbox.path("door.json")), ["$.identity", "$.mode"]);
}
