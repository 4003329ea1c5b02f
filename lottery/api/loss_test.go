package api

import (
	"encoding/json"
	"net/http/httptest"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tombola/lottery"
)

func TestALossIsWrittenAsItsReplyWouldBe(t *testing.T) {
	limits := rapid.Custom(func(t *rapid.T) lottery.Limit { return lottery.Limit(rapid.Int64Range(-1, 1<<32).Draw(t, "limit")) })
	rapid.Check(t, func(t *rapid.T) {
		result := lottery.Result{Draws: []lottery.Draw{{ID: uuid.New()}}, DrawsLeft: limits.Draw(t, "draws"), WinsLeft: limits.Draw(t, "wins")}
		want, err := json.Marshal(drawReplyOf(lottery.Request{Count: 1}, result))
		require.NoError(t, err)
		written := httptest.NewRecorder()

		require.NoError(t, writeLoss(written, &result))

		require.Equal(t, string(want)+"\n", written.Body.String())
	})
}
