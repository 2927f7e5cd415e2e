package recording

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"unicode/utf8"
)

// Recorder passes GET requests on to a server, and keeps its answers.
type Recorder struct {
	proxy   httputil.ReverseProxy
	mutex   sync.Mutex
	answers map[string]Answer
}

// NewRecorder returns a handler that stands in front of server.
func NewRecorder(server *url.URL, transport http.RoundTripper) *Recorder {
	r := &Recorder{answers: map[string]Answer{}}
	r.proxy = httputil.ReverseProxy{
		Transport: transport,
		Rewrite: func(request *httputil.ProxyRequest) {
			request.SetURL(server)
			// The transport then asks for gzip itself, and unpacks it.
			request.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: r.keep,
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, err.Error(), http.StatusBadGateway)
		},
	}
	return r
}

func (r *Recorder) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if request.Method != http.MethodGet {
		http.Error(w, "the checker must only read", http.StatusMethodNotAllowed)
		return
	}
	r.proxy.ServeHTTP(w, request)
}

func (r *Recorder) keep(response *http.Response) error {
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	answer := Answer{Status: response.StatusCode, ContentType: response.Header.Get("Content-Type"), Body: pieces(string(body))}
	if !utf8.Valid(body) {
		answer.Body, answer.Base64 = []string{base64.StdEncoding.EncodeToString(body)}, true
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.answers[keyOf(response.Request)] = answer
	return nil
}

func keyOf(request *http.Request) string {
	if form := request.Header.Get("Accept"); form != "" && form != "application/json" {
		return request.URL.RequestURI() + " " + form
	}
	return request.URL.RequestURI()
}

// Answers gives the latest answer to each request so far.
func (r *Recorder) Answers() map[string]Answer {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return maps.Clone(r.answers)
}

// pieces cuts a body before and after each object of its list.
func pieces(body string) (cut []string) {
	var list struct{ Data, Items []json.RawMessage }
	if json.Unmarshal([]byte(body), &list) != nil {
		return []string{body}
	}
	for _, object := range append(list.Data, list.Items...) {
		if before, after, found := strings.Cut(body, string(object)); found {
			cut, body = append(cut, before, string(object)), after
		}
	}
	return append(cut, body)
}

// AnswerTo gives the answer that was recorded in the form that the request accepts, or else the plain one.
func (c Check) AnswerTo(request *http.Request) (answer Answer, recorded bool) {
	if answer, recorded = c.Answers[keyOf(request)]; !recorded {
		answer, recorded = c.Answers[request.URL.RequestURI()]
	}
	return answer, recorded
}

// ServeHTTP answers as the server did. What was not recorded gets 501, so that it cannot pass for an empty list.
func (c Check) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	answer, recorded := c.AnswerTo(request)
	if !recorded {
		http.Error(w, "not recorded", http.StatusNotImplemented)
		return
	}
	w.Header().Set("Content-Type", answer.ContentType)
	w.WriteHeader(answer.Status)
	var body io.Reader = strings.NewReader(strings.Join(answer.Body, ""))
	if answer.Base64 {
		body = base64.NewDecoder(base64.StdEncoding, body)
	}
	_, _ = io.Copy(w, body)
}
