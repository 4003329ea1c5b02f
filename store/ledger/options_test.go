package ledger

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// This test only reads URLs: it looks up and dials nothing.
func TestAServerElsewhereIsVerifiedUnlessTheURLSaysOtherwise(t *testing.T) {
	t.Setenv("PGSSLMODE", "")
	for url, want := range map[string]bool{
		"postgres://tombola@db.example/tombola":                 true,
		"postgres://tombola@10.0.0.1?pool_max_conns=4":          true,
		"postgres://tombola@127.0.0.1,db.example/tombola?":      true,
		"postgres://tombola@db.example/tombola?sslmode=disable": false,
		"postgres://tombola@db.example/tombola?sslmode=require": false,
		"postgres://tombola@localhost,[::1]/tombola":            false,
		"postgres://tombola@/tombola?host=/run/postgresql":      false,
	} {
		config, err := poolConfig(url)

		require.NoError(t, err, url)
		tls := config.ConnConfig.TLSConfig
		require.Equal(t, want, tls != nil && !tls.InsecureSkipVerify, url)
	}
}
