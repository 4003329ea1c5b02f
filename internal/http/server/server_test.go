package server_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tombola/internal/http/server"
)

const (
	patience = time.Minute
	brief    = 200 * time.Millisecond
)

// site is a server on a port of its own.
type site struct {
	t       testing.TB
	address string
	// stop asks for the shutdown, and stopped waits for its end.
	stop    context.CancelFunc
	stopped func() error
}

// start serves with limits that no test reaches, but for its changes.
func start(t testing.TB, handler http.HandlerFunc, changes ...func(*server.Limits)) *site {
	limits := server.Limits{Connections: 1000, Header: time.Hour, Body: time.Hour, Answer: time.Hour, Idle: time.Hour, Shutdown: time.Hour}
	for _, change := range changes {
		change(&limits)
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	result := make(chan error, 1)
	go func() { result <- server.Serve(ctx, listener, handler, limits) }()
	return &site{t, listener.Addr().String(), stop, sync.OnceValue(func() error { return <-result })}
}

// client writes requests as raw text.
type client struct {
	*net.TCPConn
	t      testing.TB
	reader *bufio.Reader
}

func (s *site) dial() *client {
	conn, err := net.Dial("tcp", s.address)
	require.NoError(s.t, err)
	s.t.Cleanup(func() { conn.Close() })
	require.NoError(s.t, conn.SetDeadline(time.Now().Add(patience)))
	return &client{conn.(*net.TCPConn), s.t, bufio.NewReader(conn)}
}

func (c *client) send(text string) *client {
	_, err := io.WriteString(c, text)
	require.NoError(c.t, err)
	return c
}

// ask sends a request line such as "GET /", and further header lines.
func (c *client) ask(line string, headers ...string) *client {
	return c.send(strings.Join(append([]string{line + " HTTP/1.1", "Host: tombola"}, headers...), "\r\n") + "\r\n\r\n")
}

// answer is a response, and why its body did not arrive whole.
type answer struct {
	status int
	header http.Header
	body   string
	err    error
}

func (c *client) answer() answer { return c.answerTo(http.MethodGet) }

func (c *client) answerTo(method string) answer {
	response, err := http.ReadResponse(c.reader, &http.Request{Method: method})
	require.NoError(c.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header, string(body), err}
}

func (c *client) requireClosed() {
	_, err := io.ReadAll(c.reader)
	require.NotErrorIs(c.t, err, os.ErrDeadlineExceeded, "the server must close the connection")
}

func hello(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hello") }

// countBody answers with the body's length, or with why it could not be read.
func countBody(w http.ResponseWriter, r *http.Request) {
	n, err := io.Copy(io.Discard, r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	fmt.Fprint(w, n)
}

// writeForever reports why it had to stop.
func writeForever(failed chan<- error) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		var err error
		for part := make([]byte, 5000); err == nil; {
			_, err = w.Write(part)
		}
		failed <- err
	}
}

func TestAHandlerSeesAndAnswersAsItWouldWithNetHTTP(t *testing.T) {
	t.Parallel()
	describe := func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		w.Header()["X-Seen"] = r.Header["X-Note"]
		w.WriteHeader(http.StatusAccepted)
		fmt.Fprintf(w, "%q\n", []any{r.Method, r.Host, r.URL.Path, r.URL.EscapedPath(), r.URL.RawQuery, r.Cookies(), fmt.Sprint(r.ContentLength, err)})
		for part := range bytes.SplitAfterSeq(body, []byte("|")) {
			_, _ = w.Write(part)
		}
	}
	standard := httptest.NewServer(http.HandlerFunc(describe))
	defer standard.Close()
	ours, theirs := start(t, describe).dial(), (&site{t: t, address: standard.Listener.Addr().String()}).dial()

	rapid.Check(t, func(t *rapid.T) {
		line := rapid.StringMatching(`(GET|POST|PUT) (/([a-c.:]|%2F|%41|%e5%bc%a0){0,3}){1,3}(\?[a=&%/?]{1,5})?`).Draw(t, "line")
		headers := rapid.SliceOfN(rapid.StringMatching(`(x-note|X-NOTE): [a-z,]{0,5}|Cookie: [a-c]=[0-9]`), 0, 4).Draw(t, "headers")
		body := strings.Repeat(strings.Repeat("x", rapid.IntRange(0, 40_000).Draw(t, "part"))+"|", rapid.IntRange(0, 3).Draw(t, "parts"))
		if body != "" && rapid.Bool().Draw(t, "chunked") {
			headers, body = append(headers, "Transfer-Encoding: chunked"), fmt.Sprintf("%x\r\n%s\r\n0\r\n\r\n", len(body), body)
		} else {
			headers = append(headers, "Content-Length: "+strconv.Itoa(len(body)))
		}

		got, want := ours.ask(line, headers...).send(body).answer(), theirs.ask(line, headers...).send(body).answer()

		require.NoError(t, got.err)
		require.Equal(t, want.status, got.status)
		require.Equal(t, want.header["X-Seen"], got.header["X-Seen"])
		require.Equal(t, want.body, got.body)
	})
}

func TestARequestsStringsOutliveIt(t *testing.T) {
	t.Parallel()
	kept := make(chan []string, 2)
	client := start(t, func(_ http.ResponseWriter, r *http.Request) {
		kept <- []string{r.URL.Path, r.URL.RawQuery, r.Header.Get("Idempotency-Key")}
	}).dial()

	client.ask("GET /aaa?aaa", "Idempotency-Key: aaa").answer()
	client.ask("GET /bbb?bbb", "Idempotency-Key: bbb").answer()

	require.Equal(t, []string{"/aaa", "aaa", "aaa"}, <-kept)
}

func TestPipelinedAnswersKeepTheirOrderWhateverIsLeftUnread(t *testing.T) {
	t.Parallel()
	client := start(t, func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.Atoi(r.URL.RawQuery)
		_, _ = w.Write(make([]byte, size))
	}).dial()
	sizes := []int{1, 100_000, 2, 0, 3}

	var requests strings.Builder
	for _, size := range sizes {
		fmt.Fprintf(&requests, "POST /?%d HTTP/1.1\r\nHost: tombola\r\nContent-Length: 6\r\n\r\nunread", size)
	}
	client.send(requests.String())

	for _, size := range sizes {
		require.Len(t, client.answer().body, size)
	}
}

func TestAnAnswerToHEADHasALengthAndNoBody(t *testing.T) {
	t.Parallel()
	client := start(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 100_000)) }).dial()

	require.Equal(t, "100000", client.ask("HEAD /").answerTo(http.MethodHead).header.Get("Content-Length"))
	require.Len(t, client.ask("GET /").answer().body, 100_000)
}

func TestAnUploadReachesItsHandlerWhileItArrives(t *testing.T) {
	t.Parallel()
	began := make(chan struct{})
	client := start(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.CopyN(io.Discard, r.Body, 50_000)
		close(began)
		countBody(w, r)
	}).dial()

	client.ask("POST /", "Content-Length: 10050000").send(strings.Repeat("x", 50_000))
	<-began

	require.Equal(t, "10000000", client.send(strings.Repeat("x", 10_000_000)).answer().body)
}

func TestAnUploadThatIsCutShortDoesNotPassForAWholeOne(t *testing.T) {
	t.Parallel()
	site := start(t, countBody)
	for framing, sent := range map[string]string{
		"Content-Length: 20":         "half",
		"Content-Length: 50000":      strings.Repeat("x", 20_000),
		"Transfer-Encoding: chunked": "4\r\nhalf\r\n",
	} {
		client := site.dial().ask("POST /", framing).send(sent)
		require.NoError(t, client.CloseWrite())
		require.Equal(t, http.StatusBadRequest, client.answer().status, framing)
	}
}

func TestAClientIsAskedForItsBodyOnlyIfTheHandlerReadsIt(t *testing.T) {
	t.Parallel()
	site := start(t, func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > 5 {
			http.Error(w, "too long", http.StatusRequestEntityTooLarge)
			return
		}
		countBody(w, r)
	})

	client := site.dial()
	for range 2 {
		require.Equal(t, http.StatusContinue, client.ask("POST /", "Expect: 100-continue", "Content-Length: 5").answer().status)
		require.Equal(t, "5", client.send("12345").answer().body)
	}
	refusal := client.ask("POST /", "Expect: 100-continue", "Content-Length: 6").answer()

	require.Equal(t, http.StatusRequestEntityTooLarge, refusal.status)
	require.Equal(t, "too long\n", refusal.body)
	client.requireClosed()
}

func TestAHandlerThatWaitsForABodyEndsWithItsClient(t *testing.T) {
	t.Parallel()
	failed := make(chan error)
	client := start(t, func(_ http.ResponseWriter, r *http.Request) {
		_, err := io.ReadAll(r.Body)
		failed <- err
	}).dial()

	client.ask("POST /", "Expect: 100-continue", "Content-Length: 5").answer()
	client.Close()

	require.Error(t, <-failed)
}

func TestAClientThatIsStillSendingGetsItsRefusal(t *testing.T) {
	t.Parallel()
	site := start(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusRequestEntityTooLarge) })
	much := strings.Repeat("x", 1<<20)

	require.Equal(t, http.StatusRequestEntityTooLarge, site.dial().ask("POST /", "Content-Length: 999999999").send(much).answer().status)
	refusal := site.dial().ask("GET /", "X-Note: "+much).answer()
	require.Equal(t, http.StatusRequestHeaderFieldsTooLarge, refusal.status)
	require.Contains(t, refusal.body, "32768 bytes")
	require.Equal(t, http.StatusBadRequest, site.dial().ask("GET /%zz").answer().status)
}

func TestADownloadThatFailsMidwayDoesNotLookComplete(t *testing.T) {
	t.Parallel()
	site := start(t, func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.Atoi(r.URL.RawQuery)
		_, _ = w.Write(make([]byte, size))
		panic(http.ErrAbortHandler)
	})

	for _, request := range []string{"GET /?10 HTTP/1.1", "GET /?1000000 HTTP/1.1"} {
		require.ErrorIs(t, site.dial().send(request+"\r\nHost: tombola\r\n\r\n").answer().err, io.ErrUnexpectedEOF, request)
	}
	_, err := io.ReadAll(site.dial().send("GET /?1000000 HTTP/1.0\r\n\r\n"))
	require.ErrorIs(t, err, syscall.ECONNRESET)
}

func TestALongAnswerToHTTP10HasNoChunks(t *testing.T) {
	t.Parallel()
	body := strings.Repeat("0123456789", 100_000)
	site := start(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }, func(l *server.Limits) { l.Connections = 1 })

	for _, header := range []string{"", "Connection: keep-alive\r\n"} {
		whole, err := io.ReadAll(site.dial().send("GET / HTTP/1.0\r\n" + header + "\r\n"))

		require.NoError(t, err)
		head, got, _ := strings.Cut(string(whole), "\r\n\r\n")
		require.Regexp(t, `^HTTP/1.1 200 OK\r\nDate: .*\r\nConnection: close$`, head)
		require.Zero(t, strings.Compare(body, got), "%.20s", got)
	}
}

func TestADownloadThatStallsGetsNoSecondPeriod(t *testing.T) {
	t.Parallel()
	longest := make(chan time.Duration)
	start(t, func(w http.ResponseWriter, _ *http.Request) {
		var (
			err       error
			succeeded time.Duration
			control   = http.NewResponseController(w)
		)
		for part := make([]byte, 4<<10); err == nil; {
			began := time.Now()
			assert.NoError(t, control.SetWriteDeadline(began.Add(5*brief)))
			_, _ = w.Write(part) // It is only buffered.
			if err = control.Flush(); err == nil {
				succeeded = max(succeeded, time.Since(began))
			}
		}
		longest <- succeeded
	}).dial().ask("GET /")

	require.Less(t, <-longest, 4*brief, "no write may wait out the period and then succeed")
}

func TestAPanicCostsOnlyItsOwnConnection(t *testing.T) {
	t.Parallel()
	site := start(t, func(http.ResponseWriter, *http.Request) { panic("a bug") }, func(l *server.Limits) { l.Connections = 1 })

	for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodGet} {
		client := site.dial().ask(method + " /")
		require.Equal(t, http.StatusInternalServerError, client.answerTo(method).status)
		client.requireClosed()
	}
}

func TestADownloadStopsWhenItsClientGoesOrStalls(t *testing.T) {
	t.Parallel()
	failed := make(chan error)

	client := start(t, writeForever(failed)).dial().ask("GET /")
	_, err := client.reader.Discard(1 << 20)
	require.NoError(t, err)
	client.Close()
	require.Error(t, <-failed)

	start(t, writeForever(failed), func(l *server.Limits) { l.Answer = brief }).dial().ask("GET /")
	require.Error(t, <-failed)
}

func TestTheContextEndsOnlyWhenTheClientGoes(t *testing.T) {
	t.Parallel()
	waited, ended := make(chan error), make(chan struct{})
	client := start(t, func(_ http.ResponseWriter, r *http.Request) {
		time.Sleep(3 * brief)
		waited <- r.Context().Err()
		<-r.Context().Done()
		close(ended)
	}).dial().ask("POST /", "Content-Length: 2").send("{}")

	require.NoError(t, <-waited)
	client.Close()
	<-ended
}

func TestSlowClientsAreCutOff(t *testing.T) {
	t.Parallel()
	slowHeader := start(t, hello, func(l *server.Limits) { l.Header = brief })
	slowHeader.dial().requireClosed()
	slowHeader.dial().send("GET / HTTP/1.1\r\n").requireClosed()

	slowBody := start(t, countBody, func(l *server.Limits) { l.Body = brief })
	slowBody.dial().ask("POST /", "Content-Length: 5").requireClosed()
	slowBody.dial().ask("POST /", "Transfer-Encoding: chunked").requireClosed()

	start(t, hello, func(l *server.Limits) { l.Idle = brief }).dial().ask("GET /").requireClosed()
}

func TestAHandlerCanGiveATransferMoreTime(t *testing.T) {
	t.Parallel()
	client := start(t, func(w http.ResponseWriter, r *http.Request) {
		control := http.NewResponseController(w)
		assert.NoError(t, control.SetReadDeadline(time.Now().Add(patience)))
		countBody(w, r)
		assert.NoError(t, control.Flush())
		assert.NoError(t, control.SetWriteDeadline(time.Now().Add(patience)))
		time.Sleep(2 * brief)
		fmt.Fprint(w, " bytes")
	}, func(l *server.Limits) { l.Body, l.Answer = brief, brief }).dial()

	client.ask("POST /", "Transfer-Encoding: chunked")
	time.Sleep(2 * brief)

	require.Equal(t, "2 bytes", client.send("2\r\nok\r\n0\r\n\r\n").answer().body)
}

func TestAConnectionPastTheLimitWaitsForAnotherToClose(t *testing.T) {
	t.Parallel()
	site := start(t, hello, func(l *server.Limits) { l.Connections = 1 })
	first := site.dial()
	first.ask("GET /").answer()

	second := site.dial().ask("GET /")
	require.NoError(t, second.SetReadDeadline(time.Now().Add(brief)))
	_, err := second.reader.Peek(1)
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)

	first.Close()
	require.NoError(t, second.SetReadDeadline(time.Now().Add(patience)))
	require.Equal(t, "hello", second.answer().body)
	site.stop()
	require.NoError(t, site.stopped())
}

func TestShutdownAnswersTheRequestsUnderWay(t *testing.T) {
	t.Parallel()
	began, finish := make(chan struct{}), make(chan struct{})
	site := start(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/slow" {
			close(began)
			<-finish
		}
		fmt.Fprint(w, r.Context().Err())
	})
	idle, busy := site.dial(), site.dial().ask("GET /slow")
	idle.ask("GET /").answer()
	<-began

	site.stop()
	idle.requireClosed()
	close(finish)

	require.Equal(t, "<nil>", busy.answer().body)
	require.NoError(t, site.stopped())
}

func TestShutdownCutsOffWhatOutlastsIt(t *testing.T) {
	t.Parallel()
	for version, cut := range map[string]error{"HTTP/1.1": io.ErrUnexpectedEOF, "HTTP/1.0": syscall.ECONNRESET} {
		failed := make(chan error)
		site := start(t, writeForever(failed), func(l *server.Limits) { l.Shutdown = brief })
		client := site.dial().send("GET / " + version + "\r\nHost: tombola\r\n\r\n")
		_, err := client.reader.Peek(1)
		require.NoError(t, err)

		site.stop()

		require.NoError(t, site.stopped())
		require.Error(t, <-failed)
		require.ErrorIs(t, client.answer().err, cut, "a part must not pass for the whole in %s", version)
	}
}

func TestAFoldedHeaderStaysOneHeader(t *testing.T) {
	t.Parallel()
	client := start(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, len(r.Header)) }).dial()

	require.Equal(t, "1", client.ask("GET /", "X-Note: a", " X-Forwarded-For", " 192.0.2.1").answer().body)
}

func TestAHandlerMayWriteFromAnotherGoroutine(t *testing.T) {
	t.Parallel()
	client := start(t, func(w http.ResponseWriter, _ *http.Request) {
		for range 3 {
			var writer sync.WaitGroup
			writer.Go(func() { _, _ = w.Write(make([]byte, 100_000)) })
			writer.Wait()
		}
	}).dial()

	for range 2 {
		require.Len(t, client.ask("GET /").answer().body, 300_000)
	}
}

func TestAConnectionMayIdleForLongerThanAHeaderMayTake(t *testing.T) {
	t.Parallel()
	client := start(t, hello, func(l *server.Limits) { l.Header, l.Answer = 5*brief, 5*brief }).dial()
	require.Equal(t, "hello", client.ask("GET /").answer().body)

	time.Sleep(6 * brief)

	require.Equal(t, "hello", client.ask("GET /").answer().body)
	client.send("GET / HTTP/1.1\r\n").requireClosed()
}

func TestAnAnswerThatWaitsForItsReaderPastAMovedDeadlineArrivesWhole(t *testing.T) {
	t.Parallel()
	var want bytes.Buffer
	for n := 0; want.Len() < 16<<20; n++ {
		fmt.Fprintf(&want, "%0100d\n", n)
	}
	client := start(t, func(w http.ResponseWriter, _ *http.Request) {
		// fasthttp moves this to the limit for answers.
		assert.NoError(t, http.NewResponseController(w).SetWriteDeadline(time.Now().Add(brief)))
		_, _ = w.Write(want.Bytes()) // The client sees a failure.
	}).dial().ask("GET /")

	time.Sleep(2 * brief)

	require.True(t, bytes.Equal(want.Bytes(), []byte(client.answer().body)))
}

func TestNothingOfARequestReachesAnotherConnection(t *testing.T) {
	t.Parallel()
	site := start(t, func(w http.ResponseWriter, r *http.Request) {
		if secret := r.Header.Get("Secret"); secret != "" {
			w.Header().Set("Secret", secret)
			w.WriteHeader(http.StatusAccepted)
		}
		fmt.Fprint(w, r.RemoteAddr, r.URL.RawQuery, r.Context().Err())
	})

	for range 50 {
		first, second := site.dial(), site.dial()
		require.Equal(t, "1", first.ask("POST /?mine", "Secret: 1", "Content-Length: 0").answer().header.Get("Secret"))
		first.Close()

		got := second.ask("GET /").answer()

		require.Equal(t, http.StatusOK, got.status)
		require.NotContains(t, got.header, "Secret")
		require.Equal(t, second.LocalAddr().String()+"<nil>", got.body)
	}
}

func TestTheGoroutinesOfABurstEndAfterIt(t *testing.T) {
	const clients = 200
	var arrived sync.WaitGroup
	arrived.Add(clients)
	site := start(t, func(http.ResponseWriter, *http.Request) {
		arrived.Done()
		arrived.Wait()
	})
	coroutines := func() int {
		stacks := make([]byte, 8<<20)
		return bytes.Count(stacks[:runtime.Stack(stacks, true)], []byte(" [coroutine"))
	}

	var burst [clients]*client
	for i := range burst {
		burst[i] = site.dial().ask("GET /")
	}
	for _, client := range burst {
		client.answer()
	}

	require.Greater(t, coroutines(), clients/2)
	require.Eventually(t, func() bool {
		runtime.GC()
		return coroutines() < clients/10
	}, patience, 10*time.Millisecond)
}
