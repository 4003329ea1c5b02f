package api

import (
	"context"
	"io"
	"iter"
	"log/slog"
	"mime"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"tombola/lottery/codes"
	"tombola/lottery/sheet"
)

type exportCodesRequest struct {
	InPrize
	OfImport
	Withdrawn bool `query:"withdrawn" doc:"The withdrawn codes, instead of those in stock."`
}

func (s *server) routeCodeExports() {
	export := func(format, mediaType string, open func(io.Writer) (sheet.Writer, error)) {
		route(s, operation(admins, "export-codes-"+format, "GET "+prizePath+"/codes."+format, "Export the codes that nobody has won, as "+format),
			func(ctx context.Context, from *caller, in *exportCodesRequest) (*huma.StreamResponse, error) {
				batches, err := s.Codes.Export(ctx, in.of(from), codes.Selection{Import: in.Import, Withdrawn: in.Withdrawn})
				return &huma.StreamResponse{Body: func(response huma.Context) {
					response.SetHeader("Content-Type", mediaType)
					response.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": in.Prize + "-codes." + format}))
					if err := writeCodes(from.echo.Response(), open, batches); err != nil {
						slog.Warn("an export was cut short", "error", err)
						panic(http.ErrAbortHandler) // so that the part is not taken for the whole
					}
				}}, err
			})
	}
	export("csv", sheet.CSVType, func(w io.Writer) (sheet.Writer, error) { return sheet.NewCSV(w, "code"), nil })
	export("xlsx", sheet.XLSXType, func(w io.Writer) (sheet.Writer, error) { return sheet.NewXLSX(w, "codes", "code") })
}

func writeCodes(w http.ResponseWriter, open func(io.Writer) (sheet.Writer, error), batches iter.Seq2[[]string, error]) error {
	table, err := open(w)
	if err != nil {
		return err
	}
	defer table.Close()
	for batch, err := range batches {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(importTimeout))
		for i := 0; err == nil && i < len(batch); i++ {
			err = table.Write(batch[i])
		}
		if err != nil {
			return err
		}
	}
	return table.Flush()
}
