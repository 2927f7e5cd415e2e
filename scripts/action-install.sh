#!/usr/bin/env bash
# Gets the Action its binary. `fetch` takes the release for the tag in use, if there is one, and
# sets the outputs that the later steps go by; `build` compiles the Action's own source.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]//\\//}")/.."

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# Names count as well as contents: a rule's folder is its family.
source_digest() {
  local files
  files=$(find cmd internal policies -type f \( -name '*.go' -o -name '*.rego' \) ! -name '*_test.*' | LC_ALL=C sort)
  { echo "$files" && xargs cat go.mod go.sum <<<"$files"; } | sha256
}

download() {
  local base="$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF" archive=$1 dir=$2 program=$3
  local get=(curl --fail --silent --show-error --location --retry 2 --connect-timeout 10 --max-time 120)
  "${get[@]}" --output "$dir/checksums.txt" "$base/checksums.txt" || return 1
  "${get[@]}" --output "$dir/$archive" "$base/$archive" || return 1
  if ! grep -qxF "$(sha256 <"$dir/$archive")  $archive" "$dir/checksums.txt"; then
    echo "::warning::$archive does not match its checksum, and is not used"
    return 1
  fi
  (cd "$dir" && tar -xzf "$archive" "$program")
}

fetch() {
  local os arch program=cattleguard digest dir ready=false has_go=false
  case "$RUNNER_OS" in
    Windows) os=windows program=cattleguard.exe ;;
    macOS) os=darwin ;;
    *) os=linux ;;
  esac
  case "$RUNNER_ARCH" in
    X64) arch=amd64 ;;
    ARM64) arch=arm64 ;;
    *) arch=$RUNNER_ARCH ;;
  esac
  digest=$(source_digest)
  dir="${RUNNER_TEMP//\\//}/cattleguard-bin/$digest"
  mkdir -p "$dir"
  if [[ -f "$dir/$program" ]]; then
    ready=true
  elif [[ -n "$ACTION_REPOSITORY" && "$ACTION_REF" =~ ^v[0-9]+\.[0-9]+\.[0-9]+[-.0-9A-Za-z]*$ ]]; then
    if download "cattleguard_${os}_$arch.tar.gz" "$dir" "$program"; then
      ready=true
    else
      rm -f "$dir/$program"
      echo "No usable release for $ACTION_REF; building from source."
    fi
  fi
  # From 1.21 on, Go fetches the version that go.mod asks for, and the job's own Go can stay.
  if (cd / && go version) 2>/dev/null | grep -Eq 'go1\.(2[1-9]|[3-9][0-9])'; then has_go=true; fi
  {
    echo "binary=$dir/$program"
    echo "ready=$ready"
    echo "cache-key=cattleguard-$os-$arch-$digest"
    echo "has-go=$has_go"
    echo "go-version=$(sed -n 's/^go \([0-9]*\.[0-9]*\).*/\1/p' go.mod)"
  } >>"$GITHUB_OUTPUT"
}

build() {
  unset GOOS GOARCH GOFLAGS
  GOTOOLCHAIN=auto GOWORK=off CGO_ENABLED=0 go build -buildvcs=false -ldflags '-s -w' -o "$BINARY" ./cmd/check
}

case "${1-}" in
  fetch | build) "$1" ;;
  *)
    echo "usage: $0 fetch|build" >&2
    exit 2
    ;;
esac
