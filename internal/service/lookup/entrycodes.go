package lookup

import (
	"context"
	"unicode/utf8"

	"tombola/lottery"
	"tombola/store/checkpoint"
)

// CodeStatus is where an entry code stands.
type CodeStatus string

// The statuses of an entry code.
const (
	CodeUnknown   CodeStatus = "unknown"
	CodeUnused    CodeStatus = "unused"
	CodeWithdrawn CodeStatus = "withdrawn"
	CodeUsed      CodeStatus = "used"
)

// CodeUse is what became of an entry code.
type CodeUse struct {
	Status CodeStatus
	// Draw is the draw that it bought. It is nil also for a used code whose draw
	// version 1 of the rules did not note, or a restore has lost.
	Draw *Played
}

// EntryCode tells what became of a code, which it reads as a draw would.
func (s *Service) EntryCode(ctx context.Context, tenant, id, typed string) (CodeUse, error) {
	if length := utf8.RuneCountInString(typed); length == 0 || length > lottery.MaxKeyLength {
		return CodeUse{}, lottery.Faulty(lottery.Invalid, lottery.Fault{Field: "entry_code", Message: "must have 1 to 255 characters"})
	}
	campaign, err := s.ledger.Campaign(ctx, tenant, id)
	if err != nil {
		return CodeUse{}, err
	}
	code, status, err := s.codeMeant(ctx, campaign.Ref, lottery.PlainEntryCode(typed))
	if err != nil || status == CodeUnknown {
		return CodeUse{Status: status}, err
	}
	number, spent, err := checkpoint.SpentCode(ctx, s.ledger, campaign.Ref, code)
	switch {
	case err != nil || !spent:
		return CodeUse{Status: status}, err
	case number == 0:
		return CodeUse{Status: CodeUsed}, nil
	case number > campaign.Draws: // It was spent just now.
		if campaign, err = s.ledger.Current(ctx, campaign.Ref); err != nil {
			return CodeUse{}, err
		}
	}
	draw, err := s.ledger.Draw(ctx, campaign, number)
	if lottery.CodeOf(err) == lottery.NotFound {
		return CodeUse{Status: CodeUsed}, nil
	}
	return CodeUse{CodeUsed, &draw}, err
}

// codeMeant returns the imported code that was typed, or else the only one that looks like it.
// The status says whether that code is unknown, withdrawn or usable. Only the journal knows whether it was spent.
func (s *Service) codeMeant(ctx context.Context, ref lottery.Ref, plain string) (lottery.Digest, CodeStatus, error) {
	code := ref.Secret.Digest(lottery.ForEntryCode, plain)
	spellings := []lottery.Digest{code}
	for _, spelling := range lottery.OtherSpellings(plain) {
		spellings = append(spellings, ref.Secret.Digest(lottery.ForEntryCode, spelling))
	}
	known, err := s.ledger.KnownEntryCodes(ctx, ref, spellings)
	if len(known) == 1 {
		for only := range known {
			code = only
		}
	}
	switch usable, imported := known[code]; {
	case usable:
		return code, CodeUnused, err
	case imported:
		return code, CodeWithdrawn, err
	}
	return code, CodeUnknown, err
}
