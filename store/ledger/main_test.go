package ledger_test

import (
	"testing"

	"tombola/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }
