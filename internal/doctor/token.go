package doctor

import (
	"fmt"
	"time"

	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
)

func aboutToken(token rancher.Token, now time.Time, renewWithin time.Duration) remark {
	subject := "The token"
	if token.Name != "" {
		subject += " " + token.Name
	}
	if token.User != "" {
		subject += " of the user " + token.User
	}
	if token.Unread != "" {
		return remark{grade: note, message: subject + " works. When it expires could not be read: " + token.Unread + "."}
	}
	if token.ExpiresAt.IsZero() {
		return remark{message: subject + " works, and never expires."}
	}
	left := token.ExpiresAt.Sub(now)
	message := fmt.Sprintf("%s works until %s, which is %s.", subject, token.ExpiresAt.UTC().Format("2006-01-02 15:04 UTC"), inDays(left))
	if left >= renewWithin {
		return remark{message: message}
	}
	return remark{
		grade: toFix, message: message + " After that, every check that needs Rancher fails.",
		fix: "Make a new token, and put it wherever this one is kept. If deploy/terraform made this one, run the command below. " +
			"If a stack of yours calls that module, put the module's address first, as in module.cattleguard.rancher2_custom_user_token.this.",
		command: "terraform apply -replace=rancher2_custom_user_token.this",
	}
}

func inDays(left time.Duration) string {
	const day = 24 * time.Hour
	if left < day {
		return "in less than a day"
	}
	return "in " + report.Plural(int(left.Round(day)/day), "day")
}
