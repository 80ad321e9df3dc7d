//! Key files, exchanged with the `openssl` and `ssh-keygen` commands.

use std::process::{Command, Stdio};

use frontdoor::keys::Algorithm;

use crate::support::Sandbox;

#[track_caller]
fn openssl(sandbox: &Sandbox, line: &str) -> String {
    let mut command = Command::new("openssl");
    let output = command.args(line.split(' ')).current_dir(sandbox.path("")).stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "openssl {line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn signs_for(sandbox: &Sandbox, private: &str, public: &str) {
    let line = format!("request sign https://shop.example/ --key {private} --signature-agent https://agent.example");
    let signed = sandbox.json(&line).to_string();
    sandbox.pipe(signed, &format!("request verify - --keys {public}")).exits(0);
}

#[test]
#[ignore = "needs the openssl command"]
fn openssl_finds_our_private_keys_sound_and_derives_the_same_public_ones() {
    for algorithm in Algorithm::ALL {
        let sandbox = Sandbox::new();
        sandbox.json(&format!("key generate --alg {algorithm} --out private.pem"));
        let public = sandbox.run("key show private.pem --pem").exits(0).stdout;
        openssl(&sandbox, "pkey -in private.pem -check -noout");
        assert_eq!(openssl(&sandbox, "pkey -in private.pem -pubout"), public, "{algorithm}");
        sandbox.write("public.pem", &public);
        assert_eq!(openssl(&sandbox, "pkey -pubin -in public.pem"), public, "{algorithm}");
    }
}

#[test]
#[ignore = "needs the openssl command"]
fn we_sign_and_verify_with_each_kind_of_key_that_openssl_writes() {
    for (make, algorithm) in [
        ("genpkey -algorithm ed25519", Some("ed25519")),
        ("genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256", Some("ecdsa-p256-sha256")),
        ("genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-384", Some("ecdsa-p384-sha384")),
        ("ecparam -genkey -name prime256v1", Some("ecdsa-p256-sha256")),
        ("ecparam -genkey -name secp384r1", Some("ecdsa-p384-sha384")),
        ("genpkey -algorithm RSA", None),
        ("genrsa -traditional", None),
        ("genpkey -algorithm RSA-PSS", Some("rsa-pss-sha512")),
        ("genpkey -algorithm RSA-PSS -pkeyopt rsa_pss_keygen_md:sha512", Some("rsa-pss-sha512")),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("private.pem", openssl(&sandbox, make));
        sandbox.write("public.pem", openssl(&sandbox, "pkey -in private.pem -pubout"));
        let [private, public] = ["private", "public"].map(|half| sandbox.json(&format!("key show {half}.pem")));
        assert_eq!(private["keyid"], public["keyid"], "{make}");
        assert_eq!([private["alg"].as_str(), public["alg"].as_str()], [algorithm; 2], "{make}");
        signs_for(&sandbox, "private.pem", "public.pem");
    }
}

#[test]
#[ignore = "needs the openssl command"]
fn openssls_other_keys_are_refused_and_not_mistaken_for_ours() {
    for make in [
        "genpkey -algorithm ed448",
        "genpkey -algorithm x25519",
        "genpkey -algorithm ed25519 -aes256 -pass pass:test",
        "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:secp256k1",
        "ecparam -genkey -name secp256k1",
        "ecparam -genkey -name secp224r1",
        "ecparam -genkey -name secp521r1",
        "genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("private.pem", openssl(&sandbox, make));
        let line = "request sign https://shop.example/ --key private.pem --signature-agent https://agent.example";
        assert_eq!(sandbox.error(line, 2)["code"], "KEY_INVALID", "{make}");
    }
}

#[track_caller]
fn shell(sandbox: &Sandbox, script: &str) {
    let mut command = Command::new("sh");
    let output = command.args(["-ec", script]).current_dir(sandbox.path("")).stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs the openssl command"]
fn openssls_der_keys_are_read_and_the_advice_for_its_containers_works_and_keeps_the_file() {
    for algorithm in ["ed25519", "EC -pkeyopt ec_paramgen_curve:P-384", "RSA"] {
        let sandbox = Sandbox::new();
        openssl(&sandbox, &format!("genpkey -algorithm {algorithm} -out key.pem"));
        openssl(&sandbox, "pkey -in key.pem -outform DER -out private.der");
        openssl(&sandbox, "pkey -in key.pem -pubout -outform DER -out public.der");
        signs_for(&sandbox, "private.der", "public.der");
        for (make, rest) in [
            ("pkcs12 -export -nocerts -inkey key.pem -passout pass:test", "-passin pass:test"),
            ("pkcs8 -topk8 -in key.pem -outform DER -passout pass:test", "-passin pass:test"),
            ("pkcs8 -topk8 -in key.pem -passout pass:test", "-passin pass:test"),
            ("req -x509 -key key.pem -subj /CN=a -outform DER", "> NEW.pem"),
            ("req -new -key key.pem -subj /CN=a", "> NEW.pem"),
        ] {
            openssl(&sandbox, &format!("{make} -out KEY"));
            let before = std::fs::read(sandbox.path("KEY")).unwrap();
            let error = sandbox.error("key show KEY", 2);
            let advice = error["hint"].as_str().unwrap().split('`').nth(1).unwrap();
            shell(&sandbox, &format!("rm -f NEW.pem; {advice} {rest}"));
            signs_for(&sandbox, "key.pem", "NEW.pem");
            assert_eq!(std::fs::read(sandbox.path("KEY")).unwrap(), before, "{advice}");
        }
    }
}

#[test]
#[ignore = "needs the ssh-keygen command"]
fn we_sign_and_verify_with_each_kind_of_key_that_ssh_keygen_writes() {
    for kind in ["ed25519", "ecdsa -b 256", "ecdsa -b 384", "rsa -b 2048"] {
        let sandbox = Sandbox::new();
        shell(&sandbox, &format!("ssh-keygen -q -t {kind} -N '' -f id; ssh-keygen -e -f id.pub > id.ssh2"));
        shell(&sandbox, "(echo '# ours'; printf 'no-pty '; cat id.pub) > authorized_keys");
        ["id.pub", "id.ssh2", "authorized_keys"].iter().for_each(|public| signs_for(&sandbox, "id", public));
        shell(&sandbox, "ssh-keygen -q -p -N passphrase -f id");
        sandbox.run("key show id").exits(2).says("OpenSSH key that is encrypted").says("-f COPY");
    }
}
