package cache

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/redis/rueidis"
)

const (
	// silence is how long a server may say nothing before its connection is given up.
	silence = 3 * time.Second
	// topologyRefresh bounds how long a process that missed a failover stays with the old primary.
	topologyRefresh = time.Second
	// maxRedirects ends a call that a cluster's nodes pass back and forth.
	maxRedirects = 8
)

// The options that a URL may have. Any other is a mistake, which would
// otherwise pass unnoticed until a failover.
var (
	urlOptions = []string{"addr", "db", "master_set", "sentinel_username", "sentinel_password", "client_name", "dial_timeout", "write_timeout", "protocol"}
	tlsOptions = []string{"ca_file", "cert_file", "key_file", "server_name", "skip_verify"}
)

// clientOptions reads the URL. Its errors quote none of it: a password with a
// stray / or ? in it ends up in the path or the options.
func clientOptions(rawURL string) (rueidis.ClientOption, error) {
	options, err := rueidis.ParseURL(rawURL)
	if err != nil {
		return options, errors.New("cannot read it; check its database number and options, and write special characters in a password as %XX")
	}
	query, err := queryOf(rawURL, options.TLSConfig != nil)
	if err != nil {
		return options, err
	}
	if options.TLSConfig != nil {
		if err := configureTLS(options.TLSConfig, query); err != nil {
			return options, err
		}
	}

	options.DisableCache = true
	options.AlwaysPipelining = true
	options.PipelineMultiplex = -1 // calls are batches already, and one connection carries them
	options.DisableRetry = true    // callers retry, knowing whether the call may have run
	options.ConnWriteTimeout = cmp.Or(options.ConnWriteTimeout, silence)
	options.Dialer.Timeout = cmp.Or(options.Dialer.Timeout, silence)
	// It also times the pings that find a silent server, and rueidis gives the sentinels' dialer no default.
	options.Dialer.KeepAlive = rueidis.DefaultTCPKeepAlive

	options.ClusterOption.ShardsRefreshInterval = topologyRefresh
	options.ClusterOption.MaxMovedRedirections = maxRedirects

	options.Sentinel.TopologyRefreshInterval = topologyRefresh
	options.Sentinel.Username, options.Sentinel.Password = query.Get("sentinel_username"), query.Get("sentinel_password")
	options.Sentinel.Dialer, options.Sentinel.TLSConfig = options.Dialer, options.TLSConfig
	return options, nil
}

func queryOf(rawURL string, secure bool) (url.Values, error) {
	_, rawQuery, _ := strings.Cut(rawURL, "?")
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return nil, errors.New("cannot read its options; write special characters in them as %XX")
	}
	for name := range query {
		switch forTLS := slices.Contains(tlsOptions, name); {
		case forTLS && !secure:
			return nil, fmt.Errorf("%s is for TLS; start the URL with rediss://", name)
		case !forTLS && !slices.Contains(urlOptions, name):
			return nil, fmt.Errorf("has an unknown option; use only %s", strings.Join(slices.Concat(urlOptions, tlsOptions), ", "))
		case strings.HasPrefix(name, "sentinel_") && query.Get("master_set") == "":
			return nil, fmt.Errorf("%s is for Sentinel; add master_set, with the name that the sentinels monitor", name)
		}
	}
	return query, nil
}

func configureTLS(config *tls.Config, query url.Values) error {
	// Left empty, each server is checked against its own address, and not the URL's first.
	config.ServerName = query.Get("server_name")

	if query.Has("ca_file") {
		authorities, err := os.ReadFile(query.Get("ca_file"))
		if err != nil {
			return fmt.Errorf("ca_file: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authorities) {
			return errors.New("ca_file holds no certificate; give it one in PEM form")
		}
	}
	if query.Has("cert_file") || query.Has("key_file") {
		certificate, err := tls.LoadX509KeyPair(query.Get("cert_file"), query.Get("key_file"))
		if err != nil {
			return fmt.Errorf("cert_file and key_file must name a certificate and its key: %w", err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return nil
}
