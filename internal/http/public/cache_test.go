package public

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	spring     = Key{Tenant: "shop", Campaign: "spring"}
	errMissing = errors.New("missing")
)

// site is a cache with one view, which counts its renders.
type site struct {
	Cache
	view    View
	renders atomic.Int64
}

func newSite(body func(Key) (string, error)) *site {
	s := &site{}
	s.view.Render = func(_ context.Context, key Key) (Answer, error) {
		s.renders.Add(1)
		text, err := body(key)
		return Answer{http.StatusOK, http.Header{}, []byte(text)}, err
	}
	s.view.Refuse = func(_ Key, err error) Answer {
		if errors.Is(err, errMissing) {
			return Answer{http.StatusNotFound, http.Header{}, nil}
		}
		return Answer{http.StatusServiceUnavailable, http.Header{}, []byte(err.Error())}
	}
	return s
}

// get takes headers as names and values.
func (s *site) get(key Key, headers ...string) *httptest.ResponseRecorder {
	request, answer := &http.Request{Header: http.Header{}}, httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	s.Serve(answer, request, &s.view, key)
	return answer
}

// simulate runs a test on a virtual clock.
func simulate(t *testing.T, body func(Key) (string, error), test func(*testing.T, *site)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := newSite(body)
		test(t, s)
		time.Sleep(time.Minute) // The last renders end.
		for tenant := range s.tenants.Range {
			s.of(tenant.(string)).entries.StopAllGoroutines()
		}
	})
}

func TestACrowdSharesOneRenderAndNeverWaitsForTheNext(t *testing.T) {
	slow := func(Key) (string, error) { time.Sleep(100 * time.Millisecond); return "odds", nil }
	simulate(t, slow, func(t *testing.T, s *site) {
		var crowd sync.WaitGroup
		for range 100 {
			crowd.Go(func() { assert.Equal(t, "odds", s.get(spring).Body.String()) })
		}
		crowd.Wait()
		require.EqualValues(t, 1, s.renders.Load())

		for range 1000 {
			time.Sleep(10 * time.Millisecond)
			asked := time.Now()
			s.get(spring)
			require.Zero(t, time.Since(asked))
		}
		require.InDelta(t, int64(10*time.Second/renewAge), s.renders.Load(), 2)
	})
}

func TestNoAnswerIsASecondOldOrOlderThanAChangeHere(t *testing.T) {
	pace := rand.New(rand.NewPCG(1, 2))
	readClock := func(Key) (string, error) {
		defer time.Sleep(time.Duration(pace.IntN(3)*pace.IntN(700)) * time.Millisecond)
		return strconv.FormatInt(time.Now().UnixMilli(), 10), nil
	}
	simulate(t, readClock, func(t *testing.T, s *site) {
		random := rand.New(rand.NewPCG(3, 4))
		var readers sync.WaitGroup
		var changed int64
		for range 2000 {
			time.Sleep(time.Duration(1+random.IntN(300)) * time.Millisecond)
			if random.IntN(20) == 0 {
				changed = time.Now().UnixMilli()
				s.Forget(spring.Tenant)
			}
			oldest := max(changed, time.Now().UnixMilli()-999)
			readers.Go(func() {
				read, _ := strconv.ParseInt(s.get(spring).Body.String(), 10, 64)
				assert.GreaterOrEqual(t, read, oldest)
			})
		}
		readers.Wait()
	})
}

func TestAMissIsKeptAndAFailureIsNot(t *testing.T) {
	failing := func(key Key) (string, error) {
		if key == spring {
			return "", errMissing
		}
		panic("a bug")
	}
	simulate(t, failing, func(t *testing.T, s *site) {
		for range 3 {
			require.Equal(t, http.StatusNotFound, s.get(spring, "If-None-Match", "*").Code)
			failure := s.get(Key{Tenant: "shop"})
			require.Contains(t, failure.Body.String(), "a bug")
			require.Equal(t, "no-store", failure.Header().Get("Cache-Control"))
		}
		require.EqualValues(t, 1+3, s.renders.Load())
	})
}

func TestHeadersTellNothingThatTheBodyDoesNot(t *testing.T) {
	simulate(t, func(key Key) (string, error) { return key.Variant, nil }, func(t *testing.T, s *site) {
		first := s.get(spring).Header()
		s.Forget(spring.Tenant)
		time.Sleep(time.Hour)

		require.Equal(t, first, s.get(spring).Header())
		unchanged := s.get(spring, "If-None-Match", `"other", `+first.Get("ETag"))
		require.Equal(t, http.StatusNotModified, unchanged.Code)
		require.Equal(t, first.Get("ETag"), unchanged.Header().Get("ETag"))
		require.Equal(t, http.StatusOK, s.get(Key{"shop", "spring", "edited"}, "If-None-Match", first.Get("ETag")).Code)
	})
}

func TestAnAnswerIsCompressedForThoseWhoAsk(t *testing.T) {
	t.Parallel()
	text := strings.Repeat("odds ", 1000)
	s := newSite(func(Key) (string, error) { return text, nil })

	for _, offer := range []string{"", "br", "gzip;q=0", "br, gzip; q=0.0"} {
		require.Equal(t, text, s.get(spring, "Accept-Encoding", offer).Body.String(), offer)
	}
	for _, offer := range []string{"gzip", "br, GZIP;q=0.5"} {
		answer := s.get(spring, "Accept-Encoding", offer)
		require.Equal(t, "gzip", answer.Header().Get("Content-Encoding"))
		require.Equal(t, "Accept-Encoding", answer.Header().Get("Vary"))
		reader, err := gzip.NewReader(answer.Body)
		require.NoError(t, err)
		body, err := io.ReadAll(reader)
		require.NoError(t, err)
		require.Equal(t, text, string(body))
	}
}

func TestOneTenantsHugeAnswersAreBoundedAndEvictNoOthers(t *testing.T) {
	huge := strings.Repeat("x", 3<<20)
	sized := func(key Key) (string, error) { return map[string]string{"rival": huge}[key.Tenant], nil }
	simulate(t, sized, func(t *testing.T, s *site) {
		s.get(spring)
		for n := range 20 {
			s.get(Key{Tenant: "rival", Campaign: fmt.Sprint(n)})
		}
		s.of("rival").entries.CleanUp()

		held := 0
		for e := range s.of("rival").entries.Values() {
			held += len(e.plain.body)
		}
		require.Positive(t, held)
		require.LessOrEqual(t, held, maxBytes)
		s.get(spring)
		require.EqualValues(t, 21, s.renders.Load())
	})
}

func TestAFloodOfMadeUpKeysHoldsUpNeitherACampaignNorAnotherTenant(t *testing.T) {
	slowIfMadeUp := func(key Key) (string, error) {
		if key.Variant != "" {
			time.Sleep(time.Second)
		}
		return "", nil
	}
	simulate(t, slowIfMadeUp, func(t *testing.T, s *site) {
		s.get(spring)
		for n := range 100 {
			go s.get(Key{Tenant: "shop", Variant: fmt.Sprint(n)})
		}
		time.Sleep(1500 * time.Millisecond)

		asked := time.Now()
		require.Equal(t, http.StatusOK, s.get(spring).Code)
		require.Equal(t, http.StatusOK, s.get(Key{Tenant: "rival"}).Code)
		require.Zero(t, time.Since(asked))
	})
}

// discard is a response that costs nothing.
type discard http.Header

func (d discard) Header() http.Header       { return http.Header(d) }
func (discard) WriteHeader(int)             {}
func (discard) Write(p []byte) (int, error) { return len(p), nil }

func BenchmarkHit(b *testing.B) {
	s := newSite(func(Key) (string, error) { return strings.Repeat("odds ", 1000), nil })
	request, answer := &http.Request{Header: http.Header{"Accept-Encoding": {"gzip, deflate, br"}}}, discard{}
	b.ReportAllocs()
	for b.Loop() {
		clear(answer)
		s.Serve(answer, request, &s.view, spring)
	}
}
