package express_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tombola/internal/express"
)

const (
	quickRequest = "POST /quick HTTP/1.1\r\nHost: shop\r\nContent-Length: 2\r\n\r\n{}"
	otherRequest = "GET /other HTTP/1.1\r\nHost: shop\r\n\r\n"
	// enough is a run of quick requests that takes a connection.
	enough = 4
)

// mirror answers with all that it was shown, and says in a header who carried the request.
func mirror(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	_, standard := w.(http.Hijacker)
	w.Header().Set("Taken", fmt.Sprint(!standard))
	w.Header().Set("Content-Type", "text/x-mirror")
	w.WriteHeader(http.StatusAccepted)
	fmt.Fprintf(w, "%s %q %q %q %q %d %q %v", r.Method, r.URL.Path, r.URL.RawQuery, r.Host, r.Header, r.ContentLength, body, err)
}

func listen(t *testing.T, server interface{ Serve(net.Listener) error }) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = listener.Close() })
	return listener.Addr().String()
}

func start(t *testing.T, handler http.HandlerFunc, idle time.Duration) (*express.Server, string) {
	server := express.New(&http.Server{Handler: handler, IdleTimeout: idle}, func(method, path string) bool {
		return method == http.MethodPost && strings.HasPrefix(path, "/quick")
	})
	t.Cleanup(func() { _ = server.Shutdown(t.Context()) })
	return server, listen(t, server)
}

type client struct {
	*net.TCPConn
	in *bufio.Reader
	t  require.TestingT
}

func dial(t require.TestingT, address string) client {
	conn, err := net.Dial("tcp", address)
	require.NoError(t, err)
	require.NoError(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	return client{conn.(*net.TCPConn), bufio.NewReader(conn), t}
}

func (c client) send(text string) { _, _ = io.WriteString(c, text) } // the answers show a failure

type answer struct {
	text          string
	taken, closes bool
}

// answers reads up to n answers, and fewer if the server hangs up.
func (c client) answers(n int) (read []answer) {
	for range n {
		response, err := http.ReadResponse(c.in, nil)
		if err != nil {
			require.NotContains(c.t, err.Error(), "timeout")
			break
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		text := fmt.Sprintf("%s %s %s", response.Status, response.Header["Content-Type"], body)
		read = append(read, answer{text, response.Header.Get("Taken") == "true", response.Close})
	}
	return read
}

// isTaken makes the request, and reports whether it was answered without net/http.
func (c client) isTaken(request string) bool {
	c.send(request)
	answers := c.answers(1)
	require.Len(c.t, answers, 1)
	return answers[0].taken
}

func taken(t require.TestingT, address string) client {
	c := dial(t, address)
	for n := 1; n <= enough; n++ {
		require.Equal(t, n == enough, c.isTaken(quickRequest))
	}
	return c
}

func TestAConnectionGoesBackAndForth(t *testing.T) {
	_, address := start(t, mirror, time.Minute)
	c := taken(t, address)
	defer c.Close()

	for range 3 {
		require.True(t, c.isTaken(quickRequest))
		require.False(t, c.isTaken(otherRequest))
		for n := 1; n <= enough; n++ {
			require.Equal(t, n == enough, c.isTaken(quickRequest))
		}
	}
}

func TestMixedTrafficStaysWithNetHTTP(t *testing.T) {
	_, address := start(t, mirror, time.Minute)
	c := dial(t, address)
	defer c.Close()

	for range 3 * enough {
		require.False(t, c.isTaken(quickRequest))
		require.False(t, c.isTaken(otherRequest))
	}
}

var (
	oddLines = []string{
		"GET /other HTTP/1.1", "POST /quick?a=%41 HTTP/1.1", "POST /quick/%41 HTTP/1.1", "POST /quick/%zz HTTP/1.1", "POST /quick HTTP/1.0",
		"POST http://elsewhere/quick HTTP/1.1", "POST  /quick HTTP/1.1", "post /quick HTTP/1.1", "\r\nPOST /quick HTTP/1.1", "POST /quick HTTP/2.0",
	}
	oddHeaders = []string{
		"authorization: Bearer a", "Authorization:b ", "Idempotency-Key: 张三", "Idempotency-Key:", "Cookie: a=1;b=2", "User-Agent: curl",
		"Content-Type: text/plain", "Connection: keep-alive", "Connection: close", "Connection: keep-alive, Close",
		"Content-Length: 0", "Content-Length: +2", "Content-Length: 02", "Content-Length : 2", "Transfer-Encoding: chunked",
		"Transfer-Encoding: identity", "Expect: 100-continue", "Expect: more", "Trailer: A", "Host: other", "Host: a b", " folded",
		"A B: c", "A: b\nC: d", "A: \x00", "A: b\rc", "no colon", "Long: " + strings.Repeat("x", 5000),
	}
)

func anyRequest(t *rapid.T) string {
	lines := []string{"POST /quick HTTP/1.1"}
	if rapid.IntRange(0, 9).Draw(t, "line") == 9 {
		lines[0] = rapid.SampledFrom(oddLines).Draw(t, "odd line")
	}
	if rapid.IntRange(0, 29).Draw(t, "host") < 29 {
		lines = append(lines, "Host: shop")
	}
	body := rapid.SampledFrom([]string{"", "{}", "0\r\n\r\n", otherRequest, strings.Repeat("x", 2048), strings.Repeat("x", 2049)}).Draw(t, "body")
	if body != "" {
		lines = append(lines, fmt.Sprint("Content-Length: ", len(body)))
	}
	lines = append(lines, rapid.SliceOfN(rapid.SampledFrom(oddHeaders), 0, 2).Draw(t, "headers")...)
	return strings.Join(lines, "\r\n") + "\r\n\r\n" + body
}

func TestEveryRequestIsAnsweredAsNetHTTPWould(t *testing.T) {
	_, address := start(t, mirror, time.Minute)
	reference := listen(t, &http.Server{Handler: http.HandlerFunc(mirror)})
	takenInAll := 0

	rapid.Check(t, func(t *rapid.T) {
		stream := strings.Join(rapid.SliceOfN(rapid.Custom(anyRequest), 1, 4).Draw(t, "requests"), "")
		split := rapid.IntRange(0, len(stream)).Draw(t, "split")
		converse := func(c client) []string {
			texts := []string{}
			defer c.Close()
			c.send(stream[:split])
			c.send(stream[split:])
			_ = c.CloseWrite()
			for _, answer := range c.answers(100) {
				if answer.taken {
					takenInAll++
				}
				texts = append(texts, answer.text)
			}
			// Only net/http shows the handler a body that was cut short.
			return slices.DeleteFunc(texts, func(text string) bool { return strings.HasSuffix(text, "unexpected EOF") })
		}
		standard := dial(t, reference)
		require.False(t, standard.isTaken(quickRequest))

		require.Equal(t, converse(standard), converse(taken(t, address)))
	})

	require.Positive(t, takenInAll)
}

func TestABodyThatIsCutShortReachesNoHandler(t *testing.T) {
	_, address := start(t, mirror, time.Minute)
	c := taken(t, address)
	defer c.Close()

	c.send(strings.TrimSuffix(quickRequest, "}"))
	require.NoError(t, c.CloseWrite())

	require.Empty(t, c.answers(1))
}

func TestASilentConnectionIsClosed(t *testing.T) {
	_, address := start(t, mirror, time.Second)
	idle, stalled := taken(t, address), taken(t, address)
	defer idle.Close()
	defer stalled.Close()

	stalled.send(strings.TrimSuffix(quickRequest, "}"))

	require.Empty(t, idle.answers(1))
	require.Empty(t, stalled.answers(1))
}

func TestShutdownClosesIdleConnectionsAndAnswersTheBusy(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	server, address := start(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery == "slow" {
			close(entered)
			<-release
		}
		mirror(w, r)
	}, time.Hour)
	idle, busy := taken(t, address), taken(t, address)
	defer idle.Close()
	defer busy.Close()
	busy.send(strings.Replace(quickRequest, "/quick", "/quick?slow", 1))
	<-entered

	impatient, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	require.ErrorIs(t, server.Shutdown(impatient), context.DeadlineExceeded)
	require.Empty(t, idle.answers(1))
	close(release)

	require.NoError(t, server.Shutdown(t.Context()))
	answers := busy.answers(2)
	require.Len(t, answers, 1)
	require.True(t, answers[0].taken && answers[0].closes)
}

func TestARefusalEndsCleanlyWhileTheClientIsStillSending(t *testing.T) {
	_, address := start(t, mirror, time.Minute)
	c := taken(t, address)
	defer c.Close()

	c.send("POST /quick HTTP/1.1\r\nLong: " + strings.Repeat("x", http.DefaultMaxHeaderBytes+16<<10))

	refusal, err := io.ReadAll(c.in)
	require.NoError(t, err)
	require.Contains(t, string(refusal), "431 Request Header Fields Too Large")
}

func TestAPanicClosesOnlyItsOwnConnection(t *testing.T) {
	server, address := start(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery == "panic" {
			panic(http.ErrAbortHandler)
		}
		mirror(w, r)
	}, time.Hour)
	unlucky, other := taken(t, address), taken(t, address)
	defer unlucky.Close()
	defer other.Close()

	unlucky.send(strings.Replace(quickRequest, "/quick", "/quick?panic", 1))

	require.Empty(t, unlucky.answers(1))
	require.True(t, other.isTaken(quickRequest))
	require.NoError(t, server.Shutdown(t.Context()))
}
