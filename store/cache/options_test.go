package cache

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestABadURLIsExplainedWithoutItsPassword(t *testing.T) {
	for url, advice := range map[string]string{
		"redis://:12/hunter2@127.0.0.1":                       "%XX",
		"redis://:12?hunter2@127.0.0.1":                       "unknown option",
		"redis://:hunter2%@127.0.0.1":                         "%XX",
		"redis://:hunter2@127.0.0.1?master_name=m":            "master_set",
		"redis://127.0.0.1?sentinel_password=hunter2":         "add master_set",
		"redis://127.0.0.1?sentinel_password=hunter2%":        "%XX",
		"redis://:hunter2@127.0.0.1?ca_file=ca.pem":           "rediss://",
		"rediss://:hunter2@127.0.0.1?ca_file=missing.pem":     "no such file",
		"rediss://:hunter2@127.0.0.1?ca_file=options_test.go": "PEM",
		"rediss://:hunter2@127.0.0.1?cert_file=missing.pem":   "key_file",
	} {
		_, err := clientOptions(url)

		require.ErrorContains(t, err, advice, url)
		require.NotContains(t, err.Error(), "hunter2", url)
	}
}
