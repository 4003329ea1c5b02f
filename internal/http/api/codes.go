package api

import (
	"context"
	"strconv"

	"tombola/internal/service/codes"
	"tombola/internal/sheet"
)

// InPrize is the path of a route about one prize.
type InPrize struct {
	InCampaign
	Prize string `path:"prize" doc:"The prize's id."`
}

func (p InPrize) of(from *caller) codes.Prize {
	return codes.Prize{Tenant: from.tenant, Campaign: p.ID, ID: p.Prize}
}

// OfImport narrows a route to one import.
type OfImport struct {
	Import int64 `query:"import" minimum:"1" doc:"An import's id. Omitted: every import."`
}

// Withdrawal is the outcome of withdrawing codes.
type Withdrawal struct {
	Withdrawn int64 `json:"withdrawn" doc:"The codes that were taken out. Voucher codes stay exportable."`
}

type importCodesRequest struct {
	InPrize
	Uploading
	sheet.CodeOptions
}

type importsRequest struct {
	InPrize
	Paging
}

type withdrawRequest struct {
	InPrize
	OfImport
}

type entryCodesRequest struct {
	InCampaign
	Uploading
	sheet.CodeOptions
}

type entryImportsRequest struct {
	InCampaign
	Paging
}

type withdrawEntryCodesRequest struct {
	InCampaign
	OfImport
}

type momentsRequest struct {
	InPrize
	Uploading
	sheet.MomentOptions
}

const prizePath = "/admin/campaigns/{id}/prizes/{prize}"

func (s *server) routeCodes() {
	s.routeCodeExports()

	route(s, takingFile(operation(admins, "import-codes", "POST "+prizePath+"/codes", "Import voucher codes")),
		func(ctx context.Context, from *caller, in *importCodesRequest) (*reply[codes.Imported], error) {
			upload, err := in.upload(from, &in.Options)
			if err != nil {
				return nil, err
			}
			imported, err := s.Codes.Import(ctx, in.of(from), upload, in.CodeOptions)
			return &reply[codes.Imported]{imported}, err
		})

	route(s, operation(admins, "list-imports", "GET "+prizePath+"/imports", "List a prize's imports, the oldest first"),
		func(ctx context.Context, from *caller, in *importsRequest) (*reply[Page[codes.Import]], error) {
			after, err := in.afterNumber()
			if err != nil {
				return nil, err
			}
			imports, err := s.Codes.Imports(ctx, in.of(from), after, in.fetch())
			return pageOf(in.Paging, imports, func(one codes.Import) codes.Import { return one },
				func(one codes.Import) string { return strconv.FormatInt(one.ID, 10) }), err
		})

	route(s, operation(admins, "withdraw-codes", "POST "+prizePath+"/codes/withdraw", "Take unawarded codes out of stock"),
		func(ctx context.Context, from *caller, in *withdrawRequest) (*reply[Withdrawal], error) {
			withdrawn, err := s.Codes.Withdraw(ctx, in.of(from), in.Import, from.author)
			return &reply[Withdrawal]{Withdrawal{withdrawn}}, err
		})

	route(s, takingFile(operation(admins, "import-entry-codes", "POST /admin/campaigns/{id}/entry-codes", "Import entry codes")),
		func(ctx context.Context, from *caller, in *entryCodesRequest) (*reply[codes.Imported], error) {
			upload, err := in.upload(from, &in.Options)
			if err != nil {
				return nil, err
			}
			imported, err := s.Codes.ImportEntryCodes(ctx, from.tenant, in.ID, upload, in.CodeOptions)
			return &reply[codes.Imported]{imported}, err
		})

	route(s, operation(admins, "list-entry-imports", "GET /admin/campaigns/{id}/entry-codes/imports", "List the imports of entry codes, the oldest first"),
		func(ctx context.Context, from *caller, in *entryImportsRequest) (*reply[Page[codes.File]], error) {
			after, err := in.afterNumber()
			if err != nil {
				return nil, err
			}
			files, err := s.Codes.EntryImports(ctx, from.tenant, in.ID, after, in.fetch())
			return pageOf(in.Paging, files, func(one codes.File) codes.File { return one },
				func(one codes.File) string { return strconv.FormatInt(one.ID, 10) }), err
		})

	route(s, operation(admins, "withdraw-entry-codes", "POST /admin/campaigns/{id}/entry-codes/withdraw", "Withdraw unspent entry codes"),
		func(ctx context.Context, from *caller, in *withdrawEntryCodesRequest) (*reply[Withdrawal], error) {
			withdrawn, err := s.Codes.WithdrawEntryCodes(ctx, from.tenant, in.ID, in.Import)
			return &reply[Withdrawal]{Withdrawal{withdrawn}}, err
		})

	route(s, takingFile(operation(admins, "set-moments", "PUT "+prizePath+"/moments", "Set a listed prize's moments, before the start")),
		func(ctx context.Context, from *caller, in *momentsRequest) (*reply[codes.Listed], error) {
			upload, err := in.upload(from, &in.Options)
			if err != nil {
				return nil, err
			}
			listed, err := s.Codes.SetMoments(ctx, in.of(from), upload, in.MomentOptions)
			return &reply[codes.Listed]{listed}, err
		})
}
