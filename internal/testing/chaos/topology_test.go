package chaos

import (
	"fmt"
	"net/url"
	"slices"
	"testing"

	"tombola/internal/testing/apptest"
)

// topology is a way to run Redis.
type topology interface {
	url() string
	// primary returns the server that now takes the key's writes.
	primary(key string) *node
	// mend returns once every replica follows its primary again.
	mend()
}

// replicated is a topology that can fail over.
type replicated interface {
	topology
	replica(key string) *node
	// promote has the replica take over from a primary that is still alive.
	promote(replica *node)
}

// topologies start with passwords, and with TLS if they are given a certificate.
var topologies = map[string]func(*testing.T, *certificate) topology{
	"single":   startSingle,
	"sentinel": startSentinel,
	"cluster":  startCluster,
}

func redisURL(certificate *certificate, options url.Values, nodes ...*node) string {
	address := url.URL{Scheme: "redis", User: url.UserPassword("", redisPassword), Host: nodes[0].addr()}
	for _, other := range nodes[1:] {
		options.Add("addr", other.addr())
	}
	if certificate != nil {
		address.Scheme = "rediss"
		options.Set("ca_file", certificate.file)
		options.Set("cert_file", certificate.file)
		options.Set("key_file", certificate.keyFile)
	}
	address.RawQuery = options.Encode()
	return address.String()
}

type single struct {
	certificate *certificate
	server      *node
}

func startSingle(t *testing.T, certificate *certificate) topology {
	return single{certificate, startDataNode(t, certificate)}
}

func (s single) url() string          { return redisURL(s.certificate, url.Values{}, s.server) }
func (s single) primary(string) *node { return s.server }
func (single) mend()                  {}

const masterSet = "tombola"

// sentinel is a primary and a replica under one sentinel, which needs no
// election and so fails over soonest.
type sentinel struct {
	t           *testing.T
	certificate *certificate
	watcher     *node
	pair        []*node
}

func startSentinel(t *testing.T, certificate *certificate) topology {
	s := &sentinel{t: t, certificate: certificate, pair: []*node{startDataNode(t, certificate), startDataNode(t, certificate)}}
	s.pair[1].do("REPLICAOF", loopback, s.pair[0].port)
	apptest.Eventually(t, "the replica", func() bool { return s.pair[1].follows(s.pair[0]) })

	s.watcher = s.startWatcher()
	s.mend()
	return s
}

func (s *sentinel) startWatcher() *node {
	watcher := startNode(s.t, s.certificate, sentinelPassword, "--sentinel")
	watcher.do("SENTINEL", "MONITOR", masterSet, loopback, s.pair[0].port, "1")
	// A sentinel passes over a replica that has lagged for ten times this long.
	watcher.do("SENTINEL", "SET", masterSet, "auth-pass", redisPassword, "down-after-milliseconds", "1500", "failover-timeout", "3000")
	// By default a sentinel whose machine stalls for two seconds does nothing for thirty, and the replica has then lagged too long.
	watcher.do("SENTINEL", "DEBUG", "TILT-TRIGGER", fmt.Sprint(apptest.Patience.Milliseconds()))
	return watcher
}

func (s *sentinel) url() string { return s.urlOf(s.watcher) }

func (s *sentinel) urlOf(watchers ...*node) string {
	return redisURL(s.certificate, url.Values{"master_set": {masterSet}, "sentinel_password": {sentinelPassword}}, watchers...)
}

func (s *sentinel) view() map[string]string {
	view, _ := s.watcher.try("SENTINEL", "MASTER", masterSet).AsStrMap()
	return view
}

func (s *sentinel) primaryIndex() int {
	port := s.view()["port"]
	return slices.IndexFunc(s.pair, func(n *node) bool { return n.port == port })
}

func (s *sentinel) primary(string) *node { return s.pair[s.primaryIndex()] }
func (s *sentinel) replica(string) *node { return s.pair[1-s.primaryIndex()] }

func (s *sentinel) promote(*node) {
	apptest.Eventually(s.t, "the sentinel to fail over", func() bool { return s.watcher.try("SENTINEL", "FAILOVER", masterSet).Error() == nil })
}

func (s *sentinel) mend() {
	apptest.Eventually(s.t, "the replica to follow", func() bool {
		if view := s.view(); view["flags"] != "master" || view["num-slaves"] != "1" {
			return false
		}
		primary, replica := s.primary(""), s.replica("")
		if replica.isPrimary() {
			// The sentinel would do the same, but only after several seconds.
			replica.do("REPLICAOF", loopback, primary.port)
		}
		return replica.follows(primary)
	})
}
