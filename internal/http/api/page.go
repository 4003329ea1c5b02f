package api

import (
	"fmt"
	"net/url"
	"regexp"
	"strconv"

	"github.com/google/uuid"

	"tombola/lottery"
)

// Paging asks for one page of a list.
type Paging struct {
	Limit int    `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	After string `query:"after" pattern:"^[a-z0-9_-]*$" patternDescription:"the last page's next" doc:"The last page's next."`
}

// Page is one page of a list.
type Page[T any] struct {
	Items []T     `json:"items" nullable:"false"`
	Next  *string `json:"next" doc:"Pass it as after; null on the last page."`
}

var errBadCursor = invalid("after", "must be the last page's next")

// These repeat the tags of [Paging], for the routes that huma does not serve.
const defaultLimit, maxLimit = 100, 1000

var cursorPattern = regexp.MustCompile(`^[a-z0-9_-]*$`)

func parsePaging(query string) (paging Paging, err error) {
	paging.Limit = defaultLimit
	if query == "" {
		return paging, nil
	}
	values, _ := url.ParseQuery(query) // What it cannot read is passed over, as on every player's route.
	if limit := values.Get("limit"); limit != "" {
		if paging.Limit, err = strconv.Atoi(limit); err != nil || paging.Limit < 1 || paging.Limit > maxLimit {
			return paging, invalid("limit", fmt.Sprintf("must be a whole number from 1 to %d", maxLimit))
		}
	}
	if paging.After = values.Get("after"); !cursorPattern.MatchString(paging.After) {
		return paging, errBadCursor
	}
	return paging, nil
}

// pagingVariant returns the same query for all that ask for the same page, whatever else they hold.
func pagingVariant(query string) (string, error) {
	paging, err := parsePaging(query)
	if err != nil || paging == (Paging{Limit: defaultLimit}) {
		return "", err
	}
	return fmt.Sprintf("limit=%d&after=%s", paging.Limit, paging.After), nil
}

// fetch is how many items to ask for: one more than a page, to see whether it is the last.
func (p Paging) fetch() int { return p.Limit + 1 }

func (p Paging) afterID() (*lottery.ID, error) {
	if p.After == "" {
		return nil, nil
	}
	id, err := uuid.Parse(p.After)
	if err != nil {
		return nil, errBadCursor
	}
	return &id, nil
}

func (p Paging) afterNumber() (int64, error) {
	if p.After == "" {
		return 0, nil
	}
	number, err := strconv.ParseInt(p.After, 10, 64)
	if err != nil {
		return 0, errBadCursor
	}
	return number, nil
}

// pageOf shows the items that were fetched for a page.
func pageOf[Item, Shown any](paging Paging, fetched []Item, show func(Item) Shown, cursor func(Item) string) *reply[Page[Shown]] {
	var page Page[Shown]
	if len(fetched) > paging.Limit {
		fetched = fetched[:paging.Limit]
		page.Next = new(cursor(fetched[paging.Limit-1]))
	}
	page.Items = make([]Shown, len(fetched))
	for i, item := range fetched {
		page.Items[i] = show(item)
	}
	return &reply[Page[Shown]]{page}
}
