package rancher

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

func TestOnlySettingsThatChecksCompareKeepTheirValues(t *testing.T) {
	server := ranchertest.Start(t, ranchertest.Minimal().Add("/v3/settings",
		`{"id": "password-min-length", "value": "16"}`, `{"id": "custom", "source": "env", "value": "CANARY", "default": "CANARY"}`))
	got := read(t, server, DefaultTimeouts, allSettings)[allSettings].Items
	if got["password-min-length"]["value"] != "16" || got["custom"]["source"] != "env" || strings.Contains(fmt.Sprint(got), "CANARY") {
		t.Errorf("kept %v", got)
	}
}
