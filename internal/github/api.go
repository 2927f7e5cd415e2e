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

// explain names the permission that a refusal comes down to, if it does.
func explain(err error, permission string) error {
	if lacksPermission(err) {
		return fmt.Errorf("%w; the job needs the permission `%s`", answerOf(err), permission)
	}
	return answerOf(err)
}

// lacksPermission is false for GitHub's other uses of 403, such as a locked conversation.
func lacksPermission(err error) bool {
	refusal, ok := errors.AsType[*gogithub.ErrorResponse](err)
	return ok && (refusal.Response.StatusCode == http.StatusNotFound ||
		refusal.Response.StatusCode == http.StatusForbidden && strings.Contains(refusal.Message, "not accessible"))
}

func answerOf(err error) error {
	if limited, ok := errors.AsType[*rateLimitError](err); ok {
		return limited
	}
	if refusal, ok := errors.AsType[*gogithub.ErrorResponse](err); ok {
		status := refusal.Response.StatusCode
		return fmt.Errorf("GitHub answered %d %s", status, cmp.Or(refusal.Message, http.StatusText(status)))
	}
	return err
}
