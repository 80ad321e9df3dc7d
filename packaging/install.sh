#!/usr/bin/env bash
# The GitHub Action's one step. action.yml describes VERSION, SHA256 and DOWNLOAD_URL.
set -euo pipefail

fail() {
  printf '::error::%s\n' "$1"
  exit 1
}

version=${VERSION:-$(sed -n 's/^version = "\(.*\)"/\1/p' "$GITHUB_ACTION_PATH/Cargo.toml" | head -n 1)}
version=${version#v}
[[ $version =~ ^[0-9][0-9A-Za-z.+-]*$ ]] || fail "The input 'version' is not a version such as 0.2.0."
case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) target=x86_64-unknown-linux-gnu ending=tar.gz ;;
  Linux-ARM64) target=aarch64-unknown-linux-gnu ending=tar.gz ;;
  macOS-X64) target=x86_64-apple-darwin ending=tar.gz ;;
  macOS-ARM64) target=aarch64-apple-darwin ending=tar.gz ;;
  Windows-X64) target=x86_64-pc-windows-msvc ending=zip ;;
  *) fail "frontdoor has no release for $RUNNER_OS on $RUNNER_ARCH. Build it there with Rust." ;;
esac
name=frontdoor-$version-$target
archive=$name.$ending
from=${DOWNLOAD_URL:-$GITHUB_SERVER_URL/${ACTION_REPOSITORY:-$GITHUB_REPOSITORY}/releases/download/v$version}

download() {
  curl --fail --silent --show-error --location --retry 3 --output "$1" --url "${from%/}/$1" ||
    fail "Cannot download $1. Check that the release v$version exists and is public, or set 'download-url'."
}

folder=$(mktemp -d "$RUNNER_TEMP/frontdoor.XXXXXX")
cd "$folder"
download "$archive"
expected=${SHA256:-}
if [[ -z $expected ]]; then
  download "$archive.sha256"
  read -r expected _ <"$archive.sha256" || true
fi
if command -v sha256sum >/dev/null; then found=$(sha256sum <"$archive"); else found=$(shasum -a 256 <"$archive"); fi
found=${found%% *}
[[ $found == "$(tr 'A-F' 'a-f' <<<"$expected" | tr -d '[:space:]')" ]] ||
  fail "Nothing was installed: the checksum of $archive is $found, which is not the expected one."

if [[ $ending == zip ]]; then unzip -q "$archive"; else tar -xzf "$archive"; fi
"$name/frontdoor" --version
echo "$folder/$name" >>"$GITHUB_PATH"
