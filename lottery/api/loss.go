package api

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"tombola/lottery"
)

var jsonType = []string{echo.MIMEApplicationJSON}

// writeLoss writes the [DrawReply] of one losing draw. That is most answers, and
// holds no text of a user's, so it is spared encoding/json, the handler's dearest step.
func writeLoss(response http.ResponseWriter, result *lottery.Result) error {
	body := append(make([]byte, 0, 112), `{"id":"`...)
	body = append(append(body, result.Draws[0].ID.String()...), `","outcome":"lose","draws_left":`...)
	body = append(appendLimit(body, result.DrawsLeft), `,"wins_left":`...)
	body = append(appendLimit(body, result.WinsLeft), "}\n"...)

	response.Header()[echo.HeaderContentType] = jsonType
	_, err := response.Write(body)
	return err
}

func appendLimit(body []byte, limit lottery.Limit) []byte {
	if limit == lottery.Unlimited {
		return append(body, "null"...)
	}
	return strconv.AppendInt(body, int64(limit), 10)
}
