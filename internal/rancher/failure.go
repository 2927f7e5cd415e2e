package rancher

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/rancher/norman/httperror"

	"github.com/cattleguard/cattleguard/internal/textio"
)

// failure says why a request gave no answer. Its reason never quotes a body, which may hold anything.
type failure struct {
	status Status
	reason string
	// httpStatus is 0 where no response arrived.
	httpStatus int
	// noSchema is true where the server said that it has no such type.
	noSchema   bool
	temporary  bool
	retryAfter time.Duration
}

func (f *failure) Error() string { return f.reason }

func badResponse(format string, args ...any) *failure {
	return &failure{status: BadResponse, reason: fmt.Sprintf(format, args...)}
}

func statusFailure(response *http.Response, downstream bool) *failure {
	body, _ := io.ReadAll(io.LimitReader(response.Body, 4096))
	code := response.StatusCode
	f := &failure{status: ServerError, httpStatus: code, reason: fmt.Sprintf("Rancher answered %d %s", code, http.StatusText(code))}
	switch {
	case code == httperror.Unauthorized.Status && !downstream:
		f.status, f.reason = Unauthorized, f.reason+": the token is wrong, expired, or scoped to one cluster"
	case code == httperror.Unauthorized.Status || code == httperror.PermissionDenied.Status:
		f.status, f.reason = Forbidden, f.reason+": the token lacks read access"
	case code == httperror.NotFound.Status:
		f.noSchema = bytes.Contains(body, []byte("failed to find schema"))
		f.status, f.reason = Forbidden, f.reason+": the token lacks read access, or RANCHER_URL is not a Rancher server"
	case downstream && (bytes.Contains(body, []byte("lost connection")) || bytes.Contains(body, []byte("agent disconnected")) ||
		bytes.Contains(body, []byte(httperror.ClusterUnavailable.Code))):
		f.status, f.reason = Disconnected, "the cluster is not connected to Rancher"
	case code == http.StatusTooManyRequests || code >= httperror.ServerError.Status && code != http.StatusNotImplemented:
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		f.temporary, f.retryAfter = true, time.Duration(min(seconds, 3600))*time.Second
	}
	return f
}

// asFailure classifies an error from sending a request or reading its body.
func asFailure(ctx context.Context, err error) *failure {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	if ctx.Err() != nil {
		if f, ok := errors.AsType[*failure](context.Cause(ctx)); ok {
			return f
		}
		return &failure{status: Timeout, reason: "the run was interrupted"}
	}
	if limit, ok := errors.AsType[*textio.LimitError](err); ok {
		return badResponse("the answer does not end: %v", limit)
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &failure{status: Unreachable, reason: fmt.Sprintf("the server's TLS certificate was refused (%v); for a private CA, set RANCHER_CA_CERTS", certificate.Err)}
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return &failure{status: BadResponse, reason: "the answer was cut off", temporary: true}
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return &failure{status: Unreachable, reason: fmt.Sprintf("cannot resolve %s: %s", dns.Name, dns.Err), temporary: dns.IsTemporary}
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return &failure{status: Unreachable, reason: fmt.Sprintf("the connection to Rancher failed: %v", op.Err), temporary: !op.Timeout()}
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return &failure{status: Unreachable, reason: "RANCHER_URL says https, but the server speaks plain HTTP"}
	}
	if _, ok := errors.AsType[*url.Error](err); ok {
		return &failure{status: Unreachable, reason: "the connection failed before Rancher answered; check RANCHER_URL and any proxy", temporary: true}
	}
	return badResponse("the answer is not the JSON that Rancher sends")
}
