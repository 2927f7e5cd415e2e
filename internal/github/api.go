package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	gogithub "github.com/google/go-github/v93/github"
)

// api is GitHub, or GitHub Enterprise Server, for one repository.
type api struct {
	connect           func() (*gogithub.Client, error)
	owner, repository string
	graphqlURL        string
}

func newAPI(e event, token string) *api {
	a := &api{graphqlURL: e.GraphqlURL}
	a.owner, a.repository = e.Repo()
	// The runner sets both URLs or neither. One that it left out must not lead an enterprise's token to github.com.
	if strings.HasPrefix(e.GraphqlURL, "https://api.github.com/") && e.APIURL != "https://api.github.com" {
		a.graphqlURL = ""
	}
	a.connect = func() (*gogithub.Client, error) {
		if token == "" {
			return nil, errors.New("github-token is empty")
		}
		return gogithub.NewClient(
			gogithub.WithTransport(newPatientTransport()), gogithub.WithDisableRateLimitCheck(),
			gogithub.WithURLs(&e.APIURL, nil), gogithub.WithAuthToken(token), gogithub.WithUserAgent("cattleguard"),
		)
	}
	return a
}

// login names the account that comments are posted as. GraphQL knows it for every kind of token;
// REST refuses to say for an installation's, which is what a workflow has by default.
func (a *api) login(ctx context.Context, client *gogithub.Client) string {
	var answer struct {
		Data struct{ Viewer struct{ Login string } }
	}
	if a.graphqlURL != "" {
		if request, err := client.NewRequest(ctx, http.MethodPost, a.graphqlURL, map[string]string{"query": "{viewer{login}}"}); err == nil {
			_, _ = client.Do(request, &answer)
		}
	}
	if answer.Data.Viewer.Login != "" {
		return answer.Data.Viewer.Login
	}
	user, _, _ := client.Users.Get(ctx, "")
	return cmp.Or(user.GetLogin(), "github-actions[bot]")
}

// explain names the permission that a refusal comes down to.
func explain(err error, permission string) error {
	if limited, ok := errors.AsType[*rateLimitError](err); ok {
		return limited
	}
	refusal, ok := errors.AsType[*gogithub.ErrorResponse](err)
	if !ok {
		return err
	}
	status := refusal.Response.StatusCode
	answer := fmt.Sprintf("GitHub answered %d %s", status, cmp.Or(refusal.Message, http.StatusText(status)))
	if status == http.StatusForbidden || status == http.StatusNotFound {
		return fmt.Errorf("%s; the job needs the permission `%s`", answer, permission)
	}
	return errors.New(answer)
}
