package rancher

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/textio"
)

const (
	attempts      = 3
	maxPageBytes  = 512 << 20
	maxValueBytes = 16 << 20
	maxRetryAfter = 10 * time.Second
)

// These bound the requests at once. All that go to one cluster share its agent's tunnel.
const (
	maxInFlight   = 64
	maxPerCluster = 5
)

// Timeouts bound a Client's waiting.
type Timeouts struct {
	// Total covers one Read; Silence any wait for Rancher's own next byte.
	Total, Silence time.Duration
	// Backoff is the pause before the first retry.
	Backoff time.Duration
}

// DefaultTimeouts are those of a run with no flags.
var DefaultTimeouts = Timeouts{Total: time.Minute, Silence: 20 * time.Second, Backoff: 200 * time.Millisecond}

// Client reads from one server. It sends GET only, and to that server only.
type Client struct {
	// Progress is told how many lookups are done: at the start, and after each.
	Progress func(done, total int)
	// ProveAll also proves whole the lists that are asked for as Detail.
	ProveAll bool

	connection *Connection
	timeouts   Timeouts
	http       *http.Client
	inFlight   chan struct{}
	// perCluster holds a channel like inFlight for each cluster's id.
	perCluster sync.Map
}

// NewClient returns a client for connection.
func NewClient(connection *Connection, timeouts Timeouts) *Client {
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: connection.tls,
		ForceAttemptHTTP2: true, MaxIdleConnsPerHost: maxInFlight,
	}
	sameServer := func(next *http.Request, via []*http.Request) error {
		if next.URL.Scheme != connection.url.Scheme || next.URL.Host != connection.url.Host {
			return badResponse("the server redirects to another host or scheme, %s://%s, where the token is not sent; if that is Rancher, set RANCHER_URL to it", next.URL.Scheme, next.URL.Host)
		}
		if len(via) > 3 {
			return badResponse("the server redirects in a loop")
		}
		return nil
	}
	return &Client{
		Progress:   func(int, int) {},
		connection: connection, timeouts: timeouts, inFlight: make(chan struct{}, maxInFlight),
		http: &http.Client{Transport: transport, CheckRedirect: sameServer},
	}
}

// get fetches path and hands its JSON to decode, which may run once for each attempt.
func (c *Client) get(ctx context.Context, path string, decode func(*jsontext.Decoder) error) *failure {
	return c.getAs(ctx, "application/json", path, decode)
}

// into is the decode of get for an answer that is read whole.
func into(target any) func(*jsontext.Decoder) error {
	return func(decoder *jsontext.Decoder) error { return json.UnmarshalDecode(decoder, target) }
}

// withTotalTimeout ends the context after --timeout. The reason then starts with lead, which the duration follows.
func (c *Client) withTotalTimeout(ctx context.Context, lead string) (context.Context, context.CancelFunc) {
	late := &failure{status: Timeout, reason: fmt.Sprintf("%s %s; raise --timeout if the server is just slow", lead, c.timeouts.Total)}
	return context.WithTimeoutCause(ctx, c.timeouts.Total, late)
}

// getAs is get for one form of the answer, which a server that lacks it refuses to send.
func (c *Client) getAs(ctx context.Context, form, path string, decode func(*jsontext.Decoder) error) *failure {
	return c.download(ctx, form, path, func(body io.Reader) error { return decode(textio.NewDecoder(body, maxPageBytes, maxValueBytes)) })
}

// download hands the answer's bytes to read, which may run once for each attempt.
func (c *Client) download(ctx context.Context, form, path string, read func(io.Reader) error) *failure {
	// Requests run in goroutines of their own, where nothing else would catch a crash.
	f, err := c.retry(ctx, form, path, read)
	if err != nil {
		return &failure{status: BadResponse, reason: err.Error()}
	}
	return f
}

func (c *Client) retry(ctx context.Context, form, path string, read func(io.Reader) error) (_ *failure, err error) {
	defer crash.Catch(&err)
	for attempt := 1; ; attempt++ {
		f := c.attempt(ctx, form, path, read)
		if f == nil || !f.temporary || attempt == attempts || f.retryAfter > maxRetryAfter {
			return f, nil
		}
		select {
		case <-time.After(max(f.retryAfter, c.timeouts.Backoff<<(attempt-1))):
		case <-ctx.Done():
			return f, nil
		}
	}
}

func (c *Client) attempt(ctx context.Context, form, path string, read func(io.Reader) error) *failure {
	for _, limit := range c.limitsFor(path) {
		select {
		case limit <- struct{}{}:
			defer func() { <-limit }()
		case <-ctx.Done():
			return asFailure(ctx, ctx.Err())
		}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	patience := c.patience(path)
	watchdog := time.AfterFunc(patience, func() {
		cancel(&failure{status: Timeout, reason: fmt.Sprintf("timed out: Rancher was silent for %s", patience)})
	})
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.connection.url.String()+path, nil)
	if err != nil {
		return asFailure(ctx, err)
	}
	request.Header.Set("Authorization", "Bearer "+c.connection.token)
	request.Header.Set("Accept", form)
	request.Header.Set("User-Agent", "cattleguard")
	response, err := c.http.Do(request)
	if err != nil {
		return asFailure(ctx, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return statusFailure(response, isDownstream(path))
	}
	body := bufio.NewReader(&watchedReader{response.Body, func() { watchdog.Reset(patience) }})
	if head, _ := body.Peek(64); bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		return badResponse("the server answered with an HTML page, not JSON; a proxy may be asking for a login")
	}
	if err := read(body); err != nil {
		return asFailure(ctx, err)
	}
	return nil
}

// limitsFor has the cluster's own first, so that a slow cluster's queue holds up no other.
func (c *Client) limitsFor(path string) []chan struct{} {
	if !isDownstream(path) {
		return []chan struct{}{c.inFlight}
	}
	cluster, _, _ := strings.Cut(strings.TrimPrefix(path, downstreamPrefix), "/")
	own, _ := c.perCluster.LoadOrStore(cluster, make(chan struct{}, maxPerCluster))
	return []chan struct{}{own.(chan struct{}), c.inFlight}
}

// patience is how long path may be silent. Only connected clusters are asked, and on a busy server
// a healthy one can take long over its first list, so they get all the time that there is.
func (c *Client) patience(path string) time.Duration {
	if isDownstream(path) {
		return c.timeouts.Total
	}
	return c.timeouts.Silence
}

const downstreamPrefix = "/k8s/clusters/"

func isDownstream(path string) bool {
	return strings.HasPrefix(path, downstreamPrefix)
}

type watchedReader struct {
	io.Reader
	alive func()
}

func (w *watchedReader) Read(p []byte) (int, error) {
	w.alive()
	return w.Reader.Read(p)
}
