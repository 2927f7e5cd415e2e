package rancher

import (
	"cmp"
	"context"
	"strings"
	"time"
)

// Token is what Rancher says about the client's own token.
type Token struct {
	// Name is the token's public half. User is the login of its owner.
	Name, User string
	// ExpiresAt is zero for a token that never expires.
	ExpiresAt time.Time
	// Unread says why ExpiresAt is not known, if it is not.
	Unread string
}

// tokenObject is a token of /v3, or of the API group ext.cattle.io, which Rancher has from 2.13 on.
type tokenObject struct {
	// TTL is in milliseconds. Without one, a token never expires.
	TTL       *int64 `json:"ttl"`
	ExpiresAt string `json:"expiresAt"`
	Spec      struct {
		TTL *int64 `json:"ttl"`
	} `json:"spec"`
	Status struct {
		ExpiresAt string `json:"expiresAt"`
	} `json:"status"`
}

func (c *Client) ownToken(ctx context.Context) Token {
	token := Token{User: c.ownLogin(ctx)}
	public, _, hasHalves := strings.Cut(c.connection.token, ":")
	name, isExtension := strings.CutPrefix(public, "ext/")
	if !hasHalves || !plainScope.MatchString(name) {
		token.Unread = "it is not an API key of the form NAME:SECRET"
		return token
	}
	token.Name = name
	path := "/v3/tokens/" + name
	if isExtension {
		path = "/apis/ext.cattle.io/v1/tokens/" + name
	}
	var object tokenObject
	if f := c.get(ctx, path, into(&object)); f != nil {
		token.Unread = f.reason
		return token
	}
	if ttl := cmp.Or(object.TTL, object.Spec.TTL); ttl != nil && *ttl <= 0 {
		return token
	}
	var err error
	if token.ExpiresAt, err = time.Parse(time.RFC3339, cmp.Or(object.ExpiresAt, object.Status.ExpiresAt)); err != nil {
		token.Unread = "Rancher's answer has no date"
	}
	return token
}

// ownLogin is empty if Rancher does not say.
func (c *Client) ownLogin(ctx context.Context) string {
	var users struct {
		Data []struct {
			Username string `json:"username"`
			Name     string `json:"name"`
		} `json:"data"`
	}
	f := c.get(ctx, "/v3/users?me=true", into(&users))
	if f != nil || len(users.Data) != 1 {
		return ""
	}
	return cmp.Or(users.Data[0].Username, users.Data[0].Name)
}
