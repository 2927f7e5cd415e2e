version: 2
project_name: cattleguard

builds:
  - main: ./cmd/check
    binary: cattleguard
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/cattleguard/cattleguard/internal/cli.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

# scripts/action-install.sh goes by these names.
archives:
  - formats: [tar.gz]
    name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"
    files: [README.md, deploy/*.yaml, deploy/terraform/*.tf, docs/**/*, docs/*.md, schema/*]

checksum:
  name_template: checksums.txt
  algorithm: sha256

release:
  prerelease: auto
