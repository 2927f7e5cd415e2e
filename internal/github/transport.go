package github

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

const (
	attempts = 3
	// apiTimeout covers all the requests of one job, such as posting the comment, with their waits.
	apiTimeout = 3 * time.Minute
	maxWait    = 75 * time.Second
)

type rateLimitError struct{ wait time.Duration }

func (e *rateLimitError) Error() string {
	return fmt.Sprintf("GitHub's rate limit is used up, and it asks to wait %s", e.wait.Round(time.Second))
}

// patientTransport waits out short rate limits and passing faults.
type patientTransport struct {
	next http.RoundTripper
}

func newPatientTransport() patientTransport {
	return patientTransport{&http.Transport{Proxy: http.ProxyFromEnvironment, ResponseHeaderTimeout: 30 * time.Second, ForceAttemptHTTP2: true}}
}

func (t patientTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		response, err := t.next.RoundTrip(request)
		if err != nil {
			return nil, err
		}
		wait, limited := rateLimit(response, time.Now())
		// A POST that failed may have been carried out, and would leave two comments.
		faulty := response.StatusCode >= http.StatusBadGateway && request.Method != http.MethodPost
		if !limited && (!faulty || attempt == attempts) {
			return response, nil
		}
		response.Body.Close()
		if wait > maxWait || attempt == attempts {
			return nil, &rateLimitError{wait}
		}
		select {
		case <-time.After(max(wait, time.Duration(attempt)*500*time.Millisecond)):
		case <-request.Context().Done():
			return nil, request.Context().Err()
		}
		if request.GetBody != nil {
			request = request.Clone(request.Context())
			if request.Body, err = request.GetBody(); err != nil {
				return nil, err
			}
		}
	}
}

// rateLimit tells a limit from a missing permission, which has the same status, and says how long it lasts.
func rateLimit(response *http.Response, now time.Time) (wait time.Duration, limited bool) {
	if response.StatusCode != http.StatusForbidden && response.StatusCode != http.StatusTooManyRequests {
		return 0, false
	}
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	reset, err := strconv.ParseInt(response.Header.Get("X-RateLimit-Reset"), 10, 64)
	if err == nil && response.Header.Get("X-RateLimit-Remaining") == "0" {
		return time.Unix(reset, 0).Sub(now), true
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	if response.StatusCode == http.StatusTooManyRequests || bytes.Contains(body, []byte("rate limit")) {
		return time.Minute, true
	}
	return 0, false
}
