package api

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strconv"

	"github.com/labstack/echo/v4"

	"tombola/internal/service/codes"
	"tombola/internal/service/raffle"
	"tombola/internal/sheet"
	"tombola/lottery"
)

// maxSourceBody is the size of the largest body that names a campaign to take entrants from.
const maxSourceBody = 4 << 10

// Entrant is somebody who was imported into a raffle.
type Entrant struct {
	Player  string `json:"player" doc:"Empty once erased."`
	Name    string `json:"name,omitempty"`
	Tickets int64  `json:"tickets"`
}

type importEntrantsRequest struct {
	InCampaign
	Uploading
	sheet.EntrantOptions
}

type entrantsRequest struct {
	InCampaign
	Paging
}

type withdrawEntrantsRequest struct {
	InCampaign
	OfImport
}

func (s *server) routeEntrants() {
	op := takingFile(operation(admins, "import-entrants", "POST /admin/campaigns/{id}/entrants", "Import a raffle's entrants from a file or an ended campaign"))
	op.RequestBody.Content[echo.MIMEApplicationJSON] = content[raffle.Source](s, echo.MIMEApplicationJSON)[echo.MIMEApplicationJSON]
	route(s, op, func(ctx context.Context, from *caller, in *importEntrantsRequest) (*reply[raffle.Entered], error) {
		upload, err := in.upload(from, &in.Options)
		if err != nil {
			return nil, err
		}
		source, err := readSource(&upload)
		var entered raffle.Entered
		if err == nil && source != nil {
			entered, err = s.Raffles.Take(ctx, from.tenant, in.ID, *source, from.author, in.DryRun)
		} else if err == nil {
			entered, err = s.Raffles.Import(ctx, from.tenant, in.ID, upload, in.EntrantOptions)
		}
		return &reply[raffle.Entered]{entered}, err
	})

	route(s, operation(admins, "list-entrants", "GET /admin/campaigns/{id}/entrants", "List a raffle's imported entrants"),
		func(ctx context.Context, from *caller, in *entrantsRequest) (*reply[Page[Entrant]], error) {
			var after *lottery.Digest
			if in.After != "" {
				if after = new(lottery.Digest); after.UnmarshalText([]byte(in.After)) != nil {
					return nil, errBadCursor
				}
			}
			entrants, err := s.Raffles.Entrants(ctx, from.tenant, in.ID, after, in.fetch())
			show := func(entrant lottery.Entrant) Entrant { return Entrant{entrant.PlayerID, entrant.Name, entrant.Tickets} }
			return pageOf(in.Paging, entrants, show, entrantCursor), err
		})

	route(s, operation(admins, "list-entrant-imports", "GET /admin/campaigns/{id}/entrants/imports", "List the imports of entrants, the oldest first"),
		func(ctx context.Context, from *caller, in *entrantsRequest) (*reply[Page[raffle.EntrantImport]], error) {
			after, err := in.afterNumber()
			if err != nil {
				return nil, err
			}
			imports, err := s.Raffles.Imports(ctx, from.tenant, in.ID, after, in.fetch())
			return pageOf(in.Paging, imports, func(one raffle.EntrantImport) raffle.EntrantImport { return one },
				func(one raffle.EntrantImport) string { return strconv.FormatInt(one.ID, 10) }), err
		})

	route(s, operation(admins, "withdraw-entrants", "POST /admin/campaigns/{id}/entrants/withdraw", "Take imported entrants out again, before the end"),
		func(ctx context.Context, from *caller, in *withdrawEntrantsRequest) (*reply[raffle.EntrantWithdrawal], error) {
			withdrawal, err := s.Raffles.Withdraw(ctx, from.tenant, in.ID, in.Import, from.author)
			return &reply[raffle.EntrantWithdrawal]{withdrawal}, err
		})
}

func entrantCursor(entrant lottery.Entrant) string {
	text, _ := entrant.Player.MarshalText() // It never fails.
	return string(text)
}

// readSource returns the campaign that a JSON body names, or nil for a file, which it leaves to be read.
// The content decides, since curl sends JSON as a form unless it is told otherwise.
func readSource(upload *codes.Upload) (*raffle.Source, error) {
	body := bufio.NewReaderSize(upload.Content, maxSourceBody)
	upload.Content = body
	start, err := body.Peek(maxSourceBody)
	if err != nil && err != io.EOF { // Only the reader's own end is a whole body.
		return nil, err
	}
	start = bytes.TrimSpace(start)
	if rest, braced := bytes.CutPrefix(start, []byte("{")); !braced || !bytes.ContainsAny(rest, `:"`) && !isObject(start) {
		return nil, nil // An id may stand in braces.
	} else if !isObject(start) {
		return nil, errNotAnObject
	}
	var source raffle.Source
	return &source, decodeStrictly(start, &source)
}
