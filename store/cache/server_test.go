package cache

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyARedisKnownToBeTooOldIsRefused(t *testing.T) {
	require.ErrorContains(t, checkInfo("cache:6379", "# Server\r\nredis_version:6.2.14\r\n"), "6.2.14")
	require.NoError(t, checkInfo("cache:6379", "# Server\r\nredis_version:10.0.1\r\n"))
	require.NoError(t, checkInfo("cache:6379", "# Server\r\n"))
}
