package express

import (
	"bufio"
	"bytes"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/http/httpguts"
)

// Two parsers on one connection must never disagree on what a request says, or on where it ends.
func FuzzAPlainHeadMeansTheSameToNetHTTP(f *testing.F) {
	f.Add([]byte("POST /a?b HTTP/1.1\r\nHost: c\r\nContent-Length: 2\r\nCookie: d=e; f=g\r\nh-i: j \r\n\r\n{}"))
	f.Add([]byte("POST /a HTTP/1.1\r\nHost: c\r\nConnection: keep-alive\r\nUser-Agent: b\r\nContent-Type: d\r\nTrailer: e\r\n\r\n"))
	f.Add([]byte("POST /a HTTP/1.1\r\nHost: c\r\nTransfer-Encoding: chunked\r\nContent-Length: 5\r\n\r\n0\r\n\r\n"))

	f.Fuzz(func(t *testing.T, arrived []byte) {
		parsed := head{request: http.Request{Header: http.Header{}}}
		size, plain := parsed.parse(arrived)
		if !plain {
			return
		}
		in := bufio.NewReaderSize(bytes.NewReader(arrived), len(arrived))
		want, err := http.ReadRequest(in)
		require.NoError(t, err)
		require.Equal(t, len(arrived)-in.Buffered(), size)
		got := &parsed.request
		if got.Header["Cache-Control"] == nil {
			delete(want.Header, "Cache-Control") // which net/http makes of a Pragma
		}
		require.Equal(t,
			[]any{want.Method, want.URL, want.Proto, want.Host, want.Header, want.ContentLength, want.Close},
			[]any{got.Method, got.URL, "HTTP/1.1", got.Host, got.Header, got.ContentLength, got.Close})
		for name, values := range got.Header {
			require.True(t, httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(values[0]), name)
		}
	})
}
